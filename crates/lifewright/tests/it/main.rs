//! The command line, used as a person or a script would use it.

mod calls;
mod convert;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod faults;
#[cfg(target_os = "linux")]
mod identify;
mod matching;
mod memory;
#[cfg(unix)]
mod overwriting;
mod patterns;
mod render;
#[cfg(unix)]
mod resume;
mod run;
mod sandbox;
mod search;
mod source;

mod whole_boards;

use sandbox::{Outcome, Sandbox};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
