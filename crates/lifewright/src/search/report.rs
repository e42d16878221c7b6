//! Showing a census.

use std::path::Path;

use lifewright_core::analysis::{Census, CensusRow, Symmetry};
use lifewright_core::{Int, Rule};
use lifewright_session::counted;
use lifewright_session::export::{census_caveat, census_records};

use crate::error::Result;
use crate::terminal::{self, Stream, safe};
use crate::{output, shell};

/// The rows shown under each heading. The JSON has them all.
const COMMON_ROWS: usize = 12;
const RARE_ROWS: usize = 12;
/// The name of a given soup holds its cells, and does not widen its column.
const WIDEST_SOUP: usize = 60;

/// Prints a summary, or JSON if that is asked for or the `output` is standard output.
pub fn show(census: &Census, json: bool, output: Option<&Path>) -> Result<()> {
    census_caveat(census).into_iter().for_each(terminal::warning);
    match json || output.is_some_and(output::is_stdout) {
        true => Stream::Stdout.json_text(&census.to_json()),
        false => say!("{}", summary(census)),
    }
}

fn summary(census: &Census) -> String {
    let (objects, unsettled): (Vec<_>, Vec<_>) = census.rows().into_iter().partition(|row| row.is_object());
    let total = objects.iter().fold(Int::ZERO, |total, row| total + row.count());
    let seeds: Vec<String> = census.seeds().map(|seed| format!("\"{}\"", safe(seed))).collect();
    let kind = match census.symmetry().parse::<Symmetry>() {
        Ok(symmetry) if symmetry == Symmetry::default() => "soup".to_owned(),
        Ok(symmetry) => format!("{symmetry} soup"),
        Err(_) => "given soup".to_owned(),
    };
    let mut text = format!(
        "{} of {} with {} {} left {} of {}.",
        counted(&census.soups().into(), &kind),
        safe(census.rule()),
        if seeds.len() == 1 { "the seed" } else { "the seeds" },
        seeds.join(", "),
        counted(&total, "object"),
        counted(&objects.len().into(), "kind"),
    );
    let (common, rest) = objects.split_at(objects.len().min(COMMON_ROWS));
    let mut rare = rest.to_vec();
    rare.sort_by_key(|row| rarity(row));
    rare.truncate(RARE_ROWS);
    text += &table("Commonest", common, None);
    text += &table("Rare finds", &rare, Some(census));
    text += &table("Soups that do not settle", &unsettled, Some(census));
    let records = census_records(census);
    text += if records.is_empty() { "" } else { "\n\nRecords:" };
    let width = records.iter().map(|(_, value, _)| value.len()).max().unwrap_or(0);
    for (what, value, soup) in records {
        text += &format!("\n  {what:<15}  {value:<width$}  {}", safe(shell::quote(soup)));
    }
    if let Some((seed, number)) = rare.iter().chain(&unsettled).find_map(|row| row.samples().next()) {
        let is_life = census.rule() == Rule::default().to_string();
        let rule = if is_life { String::new() } else { format!(" --rule {}", shell::quote(census.rule())) };
        text += &format!("\n\nTo watch a soup: lifewright {}{rule}", safe(soup_name(census, seed, number)));
    }
    if rest.len() > rare.len() {
        text += &format!("\n\n--json lists the other {}.", counted(&(rest.len() - rare.len()).into(), "kind"));
    }
    text
}

/// Sorts the rarest first, and then the largest. A still life counts as 100 times commoner than it is.
fn rarity(row: &CensusRow) -> (u64, usize) {
    let is_still = row.apgcode().starts_with("xs");
    (row.count().saturating_mul(if is_still { 100 } else { 1 }), usize::MAX - row.apgcode().len())
}

/// It names a soup for each row if the `census` is given.
fn table(heading: &str, rows: &[&CensusRow], census: Option<&Census>) -> String {
    let cells = |row: &&CensusRow| {
        let soup = census.zip(row.samples().next()).map(|(census, (seed, number))| soup_name(census, seed, number));
        let count = format!("{:#}", Int::from(row.count()));
        [&count, row.name().unwrap_or_default(), &soup.unwrap_or_default(), row.apgcode()].map(safe)
    };
    let rows: Vec<[String; 4]> = rows.iter().map(cells).collect();
    let [counts, names, soups] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let soups = soups.min(WIDEST_SOUP);
    let gap = if census.is_some() { "  " } else { "" };
    let lines = rows
        .iter()
        .map(|[count, name, soup, code]| format!("\n  {count:>counts$}  {name:<names$}  {soup:<soups$}{gap}{code}"));
    if rows.is_empty() { String::new() } else { format!("\n\n{heading}:{}", lines.collect::<String>()) }
}

/// The soup as a PATTERN argument.
fn soup_name(census: &Census, seed: &str, number: u64) -> String {
    shell::quote(census.soup_name(seed, number))
}
