//! Reading, saving and showing a census.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use lifewright_core::analysis::{Census, CensusRow};
use lifewright_core::{Int, Rule};

use crate::error::{Context, Error, Result};
use crate::output;
use crate::terminal::{Stream, safe};

/// About a million kinds of object.
const LARGEST_FILE: u64 = 256 << 20;

/// The rows shown under each heading. The JSON has them all.
const COMMON_ROWS: usize = 12;
const RARE_ROWS: usize = 12;

pub fn read(path: &Path) -> Result<Census> {
    let read = || -> Result<Census> {
        let input: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        if input.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
            return Err(Error::Failed(format!("a census may have at most {} MiB", LARGEST_FILE >> 20)));
        }
        let text = String::from_utf8(bytes).map_err(|_| Error::Failed("not a census: it is not text".into()))?;
        Ok(Census::from_json(&text)?)
    };
    read().about(path.display())
}

/// Where a census goes.
pub struct Report {
    output: Option<PathBuf>,
    json: bool,
}

impl Report {
    /// Fails now if the output cannot be written.
    pub fn new(output: Option<PathBuf>, json: bool) -> Result<Self> {
        output.as_deref().map(output::check).transpose()?;
        let is_stdout = output.as_deref().is_some_and(output::is_stdout);
        Ok(Self { output: output.filter(|_| !is_stdout), json: json || is_stdout })
    }

    pub fn save(&self, census: &Census) -> Result<()> {
        self.output.iter().try_for_each(|path| output::write(path, |out| Ok(writeln!(out, "{}", census.to_json())?)))
    }

    /// Saves the census and shows it.
    pub fn finish(&self, census: &Census) -> Result<()> {
        self.save(census)?;
        if self.json {
            return Stream::Stdout.json(&serde_json::from_str::<serde_json::Value>(&census.to_json())?);
        }
        say!("{}", summary(census))
    }
}

fn summary(census: &Census) -> String {
    let (objects, unsettled): (Vec<_>, Vec<_>) = census.rows().into_iter().partition(|row| row.is_object());
    let total = objects.iter().fold(Int::ZERO, |total, row| total + row.count());
    let seeds: Vec<String> = census.seeds().map(|seed| format!("\"{}\"", safe(seed))).collect();
    let mut text = format!(
        "{} of {} with {} {} left {} of {}.",
        counted(census.soups().into(), "soup"),
        safe(census.rule()),
        if seeds.len() == 1 { "the seed" } else { "the seeds" },
        seeds.join(", "),
        counted(total, "object"),
        counted(objects.len().into(), "kind"),
    );
    let (common, rest) = objects.split_at(objects.len().min(COMMON_ROWS));
    let mut rare = rest.to_vec();
    rare.sort_by_key(|row| interest(row));
    rare.truncate(RARE_ROWS);
    text += &table("Commonest", common, false);
    text += &table("Rare finds", &rare, true);
    text += &table("Soups that do not settle", &unsettled, true);
    if let Some((seed, number)) = rare.iter().chain(&unsettled).find_map(|row| row.samples().next()) {
        let is_life = census.rule() == Rule::default().to_string();
        let rule = if is_life { String::new() } else { format!(" --rule {}", safe(census.rule())) };
        text += &format!("\n\nTo watch a soup: lifewright {}{rule}", soup_name(seed, number));
    }
    if rest.len() > rare.len() {
        text += &format!("\n\n--json lists the other {}.", counted((rest.len() - rare.len()).into(), "kind"));
    }
    text
}

/// The rarest first, where what moves counts as far rarer than a still life, and then the largest.
fn interest(row: &CensusRow) -> (u64, usize) {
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

/// In quotes where a shell would take it apart.
fn soup_name(seed: &str, number: u64) -> String {
    let name = safe(format!("soup:{seed}:{number}"));
    let is_plain = seed.chars().all(|symbol| symbol.is_alphanumeric() || "_-.:".contains(symbol));
    if is_plain { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}

fn counted(count: Int, noun: &str) -> String {
    format!("{count:#} {noun}{}", if count == 1 { "" } else { "s" })
}
