//! A census for a spreadsheet. It does not say which soups were counted, so it cannot be read back.

use std::io::{self, Read, Write};

use lifewright_core::Rule;
use lifewright_core::analysis::Census;
use serde::{Deserialize, Serialize};

use crate::export::CensusLine;

/// The columns of a [`Row`].
pub(super) const HEADER: &str = "apgcode,name,count,period,speed,sample,rule,symmetry,seed,soups";

#[derive(Serialize, Deserialize)]
struct Row {
    apgcode: String,
    name: String,
    count: u64,
    period: String,
    speed: String,
    sample: String,
    rule: String,
    symmetry: String,
    seed: String,
    soups: u64,
}

fn rows(census: &Census, rule: Option<&Rule>) -> impl Iterator<Item = Row> {
    census.rows().into_iter().map(move |row| {
        let line = CensusLine::new(census, row, rule);
        Row {
            apgcode: as_text(row.apgcode()),
            name: as_text(row.name().unwrap_or_default()),
            count: row.count(),
            period: line.period.map(|period| period.to_string()).unwrap_or_default(),
            speed: line.speed.unwrap_or_default(),
            sample: line.sample.unwrap_or_default(),
            rule: as_text(census.rule()),
            symmetry: census.symmetry().to_owned(),
            seed: as_text(&census.seeds().collect::<Vec<_>>().join(" ")),
            soups: census.soups(),
        }
    })
}

/// A spreadsheet would take some texts for a formula, and others, such as the rule 23/3/3, for a number or a date.
fn as_text(text: &str) -> String {
    if text.starts_with(|first: char| !first.is_alphabetic()) { format!("'{text}") } else { text.to_owned() }
}

pub(super) fn write(mut out: impl Write, census: &Census, rule: Option<&Rule>) -> io::Result<()> {
    writeln!(out, "{HEADER}")?;
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    rows(census, rule).try_for_each(|row| writer.serialize(row))?;
    writer.flush()
}

/// Whether `earlier` is such a table of these seeds, and has no count above that of `sum`.
pub(super) fn is_within(earlier: impl Read, sum: &Census) -> bool {
    let rows: std::collections::HashMap<_, _> = rows(sum, None).map(|row| (row.apgcode.clone(), row)).collect();
    csv::Reader::from_reader(earlier).deserialize::<Row>().all(|old| {
        let pair = old.ok().and_then(|old| Some((rows.get(&old.apgcode)?, old)));
        pair.is_some_and(|(new, old)| {
            (&new.rule, &new.symmetry, &new.seed) == (&old.rule, &old.symmetry, &old.seed)
                && old.count <= new.count
                && old.soups <= new.soups
        })
    })
}
