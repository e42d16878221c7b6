//! Showing a census.

use std::path::Path;

use lifewright_core::analysis::{Census, CensusRow};
use lifewright_core::{Int, Rule};
use lifewright_session::counted;

use crate::error::Result;
use crate::terminal::{Stream, safe};
use crate::{output, shell};

/// The rows shown under each heading. The JSON has them all.
const COMMON_ROWS: usize = 12;
const RARE_ROWS: usize = 12;

/// Prints a summary, or JSON if that is asked for or the `output` is standard output.
pub fn show(census: &Census, json: bool, output: Option<&Path>) -> Result<()> {
    match json || output.is_some_and(output::is_stdout) {
        true => Stream::Stdout.json_text(&census.to_json()),
        false => say!("{}", summary(census)),
    }
}

fn summary(census: &Census) -> String {
    let (objects, unsettled): (Vec<_>, Vec<_>) = census.rows().into_iter().partition(|row| row.is_object());
    let total = objects.iter().fold(Int::ZERO, |total, row| total + row.count());
    let seeds: Vec<String> = census.seeds().map(|seed| format!("\"{}\"", safe(seed))).collect();
    let mut text = format!(
        "{} of {} with {} {} left {} of {}.",
        counted(&census.soups().into(), "soup"),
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
    text += &table("Commonest", common, false);
    text += &table("Rare finds", &rare, true);
    text += &table("Soups that do not settle", &unsettled, true);
    if let Some((seed, number)) = rare.iter().chain(&unsettled).find_map(|row| row.samples().next()) {
        let is_life = census.rule() == Rule::default().to_string();
        let rule = if is_life { String::new() } else { format!(" --rule {}", shell::quote(census.rule())) };
        text += &format!("\n\nTo watch a soup: lifewright {}{rule}", soup_name(seed, number));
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

fn table(heading: &str, rows: &[&CensusRow], with_soups: bool) -> String {
    let cells = |row: &&CensusRow| {
        let soup = row.samples().next().filter(|_| with_soups).map(|(seed, number)| soup_name(seed, number));
        let count = format!("{:#}", Int::from(row.count()));
        [&count, row.name().unwrap_or_default(), &soup.unwrap_or_default(), row.apgcode()].map(safe)
    };
    let rows: Vec<[String; 4]> = rows.iter().map(cells).collect();
    let [counts, names, soups] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let gap = if with_soups { "  " } else { "" };
    let lines = rows
        .iter()
        .map(|[count, name, soup, code]| format!("\n  {count:>counts$}  {name:<names$}  {soup:<soups$}{gap}{code}"));
    if rows.is_empty() { String::new() } else { format!("\n\n{heading}:{}", lines.collect::<String>()) }
}

/// The soup as a PATTERN argument.
fn soup_name(seed: &str, number: u64) -> String {
    shell::quote(format!("soup:{seed}:{number}"))
}
