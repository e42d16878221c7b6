//! `lifewright tui`: the terminal view.

use lifewright_tui::Exit;
pub use lifewright_tui::obstacle;

use crate::error::{Error, Result};
use crate::start::Args;

pub fn main(args: Args) -> Result<()> {
    if let Some(obstacle) = obstacle() {
        return Err(Error::Failed(format!("cannot show the terminal view: {obstacle}; try `lifewright run`")));
    }
    match lifewright_tui::run(args.host()?, args.source()?)? {
        Exit::Quit => Ok(()),
        Exit::Signal(signal) => std::process::exit(128 + signal),
    }
}
