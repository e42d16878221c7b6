//! Help, the version, and what is said about a wrong call.

use std::process::ExitCode;

use crate::error::Context;
use crate::terminal;

pub fn explain(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        let printed = error.print().about("cannot write to standard output");
        return printed.map_or_else(|error| error.report(), |()| ExitCode::SUCCESS);
    }
    // The message quotes the argument, which may be a file's name that a shell filled in.
    if std::env::args_os().any(|word| word.to_string_lossy().contains(terminal::is_control)) {
        note!("{}", error.render().to_string().trim_end());
    } else {
        let _ = error.print();
    }
    ExitCode::from(2)
}
