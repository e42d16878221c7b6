//! A census in HTML, with a picture of each object.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use html_escape::encode_text;
use lifewright_core::analysis::{Census, CensusRow, Identifier, RecordKind};
use lifewright_core::{Budget, Document, Format, Int, ReadOptions, Rule};

use super::{Export, ExportOptions, PictureFormat, Size};
use crate::text::counted;
use crate::theme::Theme;

/// The side of a picture, in pixels.
const SIDE: u64 = 64;
/// The speed of a ship is given if its period is at most this.
const LONGEST_PERIOD: u64 = 4096;

/// A page holds its census as JSON between these.
const DATA: [&str; 2] = ["<script type=\"application/json\" id=\"census\">", "</script>"];
const STYLE: &str = "body{font:15px/1.4 system-ui,sans-serif;color:#222;background:#fff;max-width:72em;margin:2em auto;padding:0 1em}\
    table{border-collapse:collapse;width:100%}caption{text-align:left;padding:.5em 0}\
    th,td{padding:.3em .7em;border-bottom:1px solid #ddd}img{display:block}li{overflow-wrap:anywhere}";

/// What a table says of a row besides its code, name and count.
pub(crate) struct CensusLine {
    object: Option<Document>,
    pub(crate) period: Option<u64>,
    pub(crate) speed: Option<String>,
    pub(crate) sample: Option<String>,
}

impl CensusLine {
    /// Without the `rule` there are no speeds.
    pub(crate) fn new(census: &Census, row: &CensusRow, rule: Option<&Rule>) -> Self {
        let options = rule.into_iter().cloned().fold(ReadOptions::default(), ReadOptions::with_rule);
        let object = Document::read(row.apgcode().as_bytes(), &options.with_format(Format::Apgcode));
        let object = object.ok().map(|loaded| loaded.into_document());
        let prefix = row.apgcode().trim_start_matches("ov_").trim_start_matches(['x', 'y']).split('_').next();
        let (period, is_ship) = match prefix.and_then(|prefix| prefix.split_at_checked(1)) {
            Some(("s", _)) => (Some(1), false),
            Some((kind @ ("p" | "q" | "l"), period)) => (period.parse().ok(), kind == "q"),
            _ => (None, false),
        };
        let ship = object.as_ref().filter(|_| is_ship && rule.is_some() && period <= Some(LONGEST_PERIOD));
        let speed = ship.and_then(|ship| Identifier::new(ship).with_limit(4 * LONGEST_PERIOD).finish().ok()?.speed());
        let sample = row.samples().next().map(|(seed, number)| census.soup_name(seed, number));
        Self { object, period, speed, sample }
    }
}

/// One page that needs no other file, and from which [`census_in_page`] gets the census back.
pub fn census_page(census: &Census, rule: Option<&Rule>) -> String {
    let title = encode_text(&format!("Census of {}, {}", census.rule(), census.symmetry())).into_owned();
    let records = census_records(census)
        .into_iter()
        .map(|(what, value, soup)| format!("<li>{what}: {value}, <code>{}</code></li>\n", encode_text(&soup)));
    let caveat = census_caveat(census).map(|text| format!("<p>{}.</p>\n", crate::text::capitalised(&text)));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         <h1>{title}</h1>\n{}<ul>\n{}</ul>\n{}\n<p>Give a soup's name to <code>lifewright</code> to watch it.</p>\n\
         {}{}{}\n</html>",
        caveat.unwrap_or_default(),
        records.collect::<String>(),
        census_table(census, rule, usize::MAX),
        DATA[0],
        census.to_json().replace('<', "\\u003c"),
        DATA[1],
    )
}

/// The JSON in a [`census_page`].
pub fn census_in_page(page: &str) -> Option<&str> {
    Some(page.split_once(DATA[0])?.1.split_once(DATA[1])?.0)
}

/// For each record: what it is, its value, and the name of its soup.
pub fn census_records(census: &Census) -> Vec<(&'static str, String, String)> {
    let kinds = [
        (RecordKind::LongestLived, "Longest-lived", "generation"),
        (RecordKind::LongestDiehard, "Longest diehard", "generation"),
        (RecordKind::LargestAsh, "Largest ash", "cell"),
    ];
    let line = |(kind, what, unit)| {
        let record = census.record(kind)?;
        Some((what, counted(&record.value().into(), unit), census.soup_name(record.soup().0, record.soup().1)))
    };
    kinds.into_iter().filter_map(line).collect()
}

/// What must be said of a census whose soups were not all classified alike.
pub fn census_caveat(census: &Census) -> Option<String> {
    let (_, soups) = census.classifiers().next().filter(|_| census.is_mixed())?;
    Some(format!(
        "{:#} of the {:#} soups were classified by an earlier Lifewright, which kept no records, and counted linear \
         growth and replicators under zz_ codes and oversized objects under their apgcodes",
        Int::from(soups),
        Int::from(census.soups())
    ))
}

/// The table has at most `most_rows`: the commonest and the rarest.
pub fn census_table(census: &Census, rule: Option<&Rule>, most_rows: usize) -> String {
    let rows = census.rows();
    let (common, rest) = rows.split_at(rows.len().min(most_rows.div_ceil(2)));
    let (left_out, rare) = rest.split_at(rest.len().saturating_sub(most_rows / 2));
    let lines = |rows: &[&CensusRow]| rows.iter().map(|row| line(census, row, rule)).collect::<String>();
    let gap = match left_out.len() {
        0 => String::new(),
        kinds => format!(
            "<tr><td colspan=\"6\" style=\"text-align:center\">{} left out</td></tr>\n",
            counted(&kinds.into(), "kind")
        ),
    };
    let seeds: Vec<String> = census.seeds().map(|seed| format!("\"{seed}\"")).collect();
    let (soups, symmetry) = (counted(&census.soups().into(), "soup"), census.symmetry());
    let caption = format!("{soups} of {}, {symmetry}, seed {}", census.rule(), seeds.join(", "));
    let headings = ["", "Count", "Name", "Period or speed", "Sample soup", "apgcode"];
    format!(
        "<table>\n<caption>{}</caption>\n<thead><tr>{}</tr></thead>\n<tbody>\n{}{gap}{}</tbody>\n</table>",
        encode_text(&caption),
        headings.map(|heading| cell("th", heading, heading == "Count")).concat(),
        lines(common),
        lines(rare),
    )
}

fn line(census: &Census, row: &CensusRow, rule: Option<&Rule>) -> String {
    let CensusLine { object, period, speed, sample } = CensusLine::new(census, row, rule);
    let picture = object.as_ref().and_then(picture).unwrap_or_default();
    let period = period.map(|period| if period == 1 { "still".into() } else { format!("period {period}") });
    let texts = [row.name(), speed.or(period).as_deref(), sample.as_deref(), Some(row.apgcode())]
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
