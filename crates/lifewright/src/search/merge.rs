//! `lifewright merge`: add censuses up.

use std::path::PathBuf;

use clap::ValueHint;
use lifewright_core::analysis::{Census, CensusError};
use lifewright_session::store;

use super::file::{self, CensusFile};
use super::report;
use crate::error::{Context, Error, Result};

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  lifewright merge part*.json -o all.json
  lifewright merge all.json -o all.html
  lifewright merge all.json")]
pub struct Args {
    /// Censuses of one rule and symmetry from `lifewright search`, with no soup in two of them; - is standard input
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Save the sum here, as JSON, or as CSV or a page if the name ends in .csv or .html; a file that holds anything that the sum lacks is not replaced
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Print the sum as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn main(args: Args) -> Result<()> {
    let mut sum: Option<Census> = None;
    for path in &args.files {
        let census = file::read(path)?;
        match &mut sum {
            Some(sum) => add(sum, &census).about(path.display())?,
            None => sum = Some(census),
        }
    }
    let sum = sum.expect("clap requires a file");
    if let Some(out) = CensusFile::open(args.output.as_deref(), store::rule_sources())? {
        out.check_nothing_lost(&sum)?;
        out.save(&sum)?;
    }
    report::show(&sum, args.json, args.output.as_deref())
}

fn add(sum: &mut Census, census: &Census) -> Result<()> {
    sum.merge(census).map_err(|error| match error {
        CensusError::Overlap { .. } if census.symmetry() == "stdin" => Error::from(error).with_advice(
            "given soups are told apart by their seed, so if these are others, search with another --seed",
        ),
        _ => error.into(),
    })
}
