//! A census as an HTML table, with a picture of each object.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use html_escape::encode_text;
use lifewright_core::analysis::{Census, CensusRow, Identifier, Kind};
use lifewright_core::{Budget, Document, Format, Int, ReadOptions, Rule};

use super::{Export, ExportOptions, PictureFormat, Size};
use crate::text::counted;
use crate::theme::Theme;

/// The side of a picture, in pixels.
const SIDE: u64 = 64;
/// The speed of a ship is given if its period is at most this.
const LONGEST_PERIOD: u32 = 4096;

/// The table has at most `most_rows`: the commonest and the rarest. There are pictures only if the `rule` is given.
pub fn census_table(census: &Census, rule: Option<&Rule>, most_rows: usize) -> String {
    let rows = census.rows();
    let (common, rest) = rows.split_at(rows.len().min(most_rows.div_ceil(2)));
    let (left_out, rare) = rest.split_at(rest.len().saturating_sub(most_rows / 2));
    let lines = |rows: &[&CensusRow]| rows.iter().map(|row| line(row, rule)).collect::<String>();
    let gap = match left_out.len() {
        0 => String::new(),
        kinds => format!(
            "<tr><td colspan=\"6\" style=\"text-align:center\">{} left out</td></tr>\n",
            counted(&kinds.into(), "kind")
        ),
    };
    let seeds: Vec<String> = census.seeds().map(|seed| format!("\"{seed}\"")).collect();
    let caption =
        format!("{} of {}, seed {}", counted(&census.soups().into(), "soup"), census.rule(), seeds.join(", "));
    let headings = ["", "Count", "Name", "Period or speed", "Sample soup", "apgcode"];
    format!(
        "<table>\n<caption>{}</caption>\n<thead><tr>{}</tr></thead>\n<tbody>\n{}{gap}{}</tbody>\n</table>",
        encode_text(&caption),
        headings.map(|heading| cell("th", heading, heading == "Count")).concat(),
        lines(common),
        lines(rare),
    )
}

fn line(row: &CensusRow, rule: Option<&Rule>) -> String {
    let object = rule.and_then(|rule| {
        let options = ReadOptions::default().with_rule(rule.clone()).with_format(Format::Apgcode);
        Some(Document::read(row.apgcode().as_bytes(), &options).ok()?.into_document())
    });
    let picture = object.as_ref().and_then(picture).unwrap_or_default();
    let soup = row.samples().next().map(|(seed, number)| format!("soup:{seed}:{number}"));
    let texts = [row.name(), object.as_ref().and_then(motion).as_deref(), soup.as_deref(), Some(row.apgcode())]
        .map(|text| cell("td", text.unwrap_or_default(), false));
    format!(
        "<tr><td>{picture}</td>{}{}</tr>\n",
        cell("td", &format!("{:#}", Int::from(row.count())), true),
        texts.concat()
    )
}

fn cell(tag: &str, text: &str, is_number: bool) -> String {
    let style = if is_number { "text-align:right" } else { "text-align:left;max-width:24em;overflow-wrap:anywhere" };
    format!("<{tag} style=\"{style}\">{}</{tag}>", encode_text(text))
}

fn picture(object: &Document) -> Option<String> {
    let size = Size::Pixels { width: SIDE, height: SIDE };
    let (options, mut png) =
        (ExportOptions { size, theme: Theme::Light, ..ExportOptions::new(PictureFormat::Png) }, Vec::new());
    let _ = Export::new(object, &options).ok()?.work(&mut png, &Budget::unlimited()).ok()?;
    let data = BASE64_STANDARD.encode(png);
    Some(format!("<img alt=\"\" width=\"{SIDE}\" style=\"max-width:none\" src=\"data:image/png;base64,{data}\">"))
}

fn motion(object: &Document) -> Option<String> {
    let found = Identifier::new(object).with_limit(LONGEST_PERIOD).finish().ok()?;
    match found.kind() {
        Kind::StillLife => Some("still".into()),
        Kind::Oscillator => Some(format!("period {:#}", found.period()?)),
        _ => found.speed(),
    }
}
