//! `lifewright patterns`: the library and the user's own patterns.

mod import;
mod list;

use std::path::PathBuf;

use clap::ValueHint;
use lifewright_session::store::{self, MyPatterns};

use crate::error::Result;
use crate::source::Reading;
use crate::terminal::safe;

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  lifewright patterns
  lifewright patterns period 3 oscillator
  lifewright patterns --import ~/Downloads/patterns")]
pub struct Args {
    /// Words to look for in names, categories, discoverers and descriptions
    #[arg(conflicts_with_all = ["import", "delete"], value_hint = ValueHint::Other)]
    query: Vec<String>,
    /// Lists as JSON, one line for each pattern
    #[arg(long, conflicts_with_all = ["import", "delete"])]
    json: bool,
    /// Adds the patterns in a file or a folder to your own; none of yours is replaced
    #[arg(long, value_name = "PATH", num_args = 1.., value_hint = ValueHint::AnyPath)]
    import: Vec<PathBuf>,
    /// Deletes one of your own patterns
    #[arg(long, value_name = "NAME", conflicts_with = "import", value_hint = ValueHint::Other)]
    delete: Option<String>,
    #[command(flatten, next_help_heading = "Reading for --import")]
    reading: Reading,
}

pub fn main(args: Args) -> Result<()> {
    let mine = MyPatterns::new(store::user_storage());
    if let Some(name) = &args.delete {
        mine.delete(name)?;
        say!("Deleted {}.", safe(name))
    } else if !args.import.is_empty() {
        import::all(&args.import, &args.reading.options()?, &mine)
    } else if args.json {
        list::json(&args.query.join(" "), &mine)
    } else {
        list::table(&args.query.join(" "), &mine)
    }
}
