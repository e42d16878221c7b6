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

#[cfg(any(feature = "gui", feature = "tui"))]
impl Args {
    /// What a session needs in order to work as these options say.
    pub fn host(&self) -> Result<lifewright_session::Host> {
        let rules = self.pattern.options.reading.rule_folders.sources()?;
        Ok(lifewright_session::Host::native().with_rule_sources(rules))
    }

    /// The pattern to open in place of the first screen.
    pub fn source(&self) -> Result<Option<lifewright_session::Source>> {
        if !self.pattern.is_given() {
            return Ok(None);
        }
        let document = Box::new(self.pattern.load()?);
        Ok(Some(lifewright_session::Source::Document(document, self.pattern.whole_file())))
    }
}

pub fn main(args: Args) -> Result<()> {
    #[cfg(feature = "gui")]
    match crate::gui::obstacle() {
        None => return crate::gui::main(args),
        Some(obstacle) => note!("No window, because {obstacle}."),
    }
    crate::batch(run::main, run::Args::plain(args.pattern.or_default(), args.machine))
}
