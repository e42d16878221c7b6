//! `lifewright merge`: add censuses up.

use std::path::PathBuf;

use clap::ValueHint;
use lifewright_core::analysis::Census;

use super::report::{self, Report};
use crate::error::{Context, Result};

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  lifewright merge part*.json -o all.json
  lifewright merge all.json")]
pub struct Args {
    /// Censuses of one rule from `lifewright search`, with no soup in two of them; - is standard input
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Save the sum here
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Print the sum as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn main(args: Args) -> Result<()> {
    let report = Report::new(args.output, args.json)?;
    let mut sum: Option<Census> = None;
    for path in &args.files {
        let census = report::read(path)?;
        match &mut sum {
            Some(sum) => sum.merge(&census).about(path.display())?,
            None => sum = Some(census),
        }
    }
    sum.iter().try_for_each(|sum| report.finish(sum))
}
