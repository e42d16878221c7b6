//! `lifewright convert`: the same pattern in another format.

use std::path::PathBuf;

use clap::ValueHint;
use lifewright_core::{Budget, Format};

use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::output::PatternFile;
use crate::source::OnePattern;
use crate::{interrupt, terminal, values};

#[derive(clap::Args, Debug)]
#[command(
    override_usage = "lifewright convert [OPTIONS] <PATTERN> <OUT>\n       lifewright convert [OPTIONS] --random <WxH> <OUT>",
    allow_missing_positional = true,
    after_help = "Examples:
  lifewright convert gun.lif gun.rle
  lifewright convert glider - --format cells
  lifewright convert --random 256x256 --seed 1 soup.mc.gz"
)]
pub struct Args {
    /// The format to save in [default: from the extension, or rle]
    #[arg(long, value_parser = values::Formats(Format::WRITABLE))]
    format: Option<Format>,
    #[command(flatten)]
    pattern: OnePattern,
    /// The file to save, or - for standard output
    #[arg(value_hint = ValueHint::FilePath, help_heading = None)]
    out: PathBuf,
    #[command(flatten)]
    _machine: Machine,
}

pub fn main(args: Args) -> Result<()> {
    if !args.pattern.is_given() {
        return Err(Error::Usage(
            "name the pattern and the file to save, as in `lifewright convert gun.lif gun.rle`".into(),
        ));
    }
    let out = PatternFile::new(&args.out, args.format)?;
    let document = args.pattern.load()?;
    out.save(&document, &Budget::unlimited().with_cancel(&interrupt::watch()))?.iter().for_each(terminal::warning);
    // The process is about to end, which frees a large pattern faster.
    std::mem::forget(document);
    Ok(())
}
