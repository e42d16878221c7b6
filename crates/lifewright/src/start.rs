//! `lifewright` with no command: the best front end that can work here.

use crate::error::Result;
use crate::machine::Machine;
use crate::run;
use crate::source::OnePattern;

/// What every front end takes.
#[derive(clap::Args, Debug)]
#[group(id = "start")]
pub struct Args {
    #[command(flatten)]
    pub pattern: OnePattern,
    #[command(flatten)]
    pub machine: Machine,
}

pub fn main(args: Args) -> Result<()> {
    crate::batch(run::main, run::Args::plain(args.pattern.or_default(), args.machine))
}
