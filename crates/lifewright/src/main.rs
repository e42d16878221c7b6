//! The `lifewright` command. Each subcommand is a module with its `Args` and its `main`.

#[macro_use]
mod terminal;

mod advice;
mod completions;
mod convert;
mod diff;
mod error;
mod find;
mod gui;
mod identify;
mod interrupt;
mod machine;
mod memory;
mod output;
mod overwrite;
mod patterns;
mod progress;
mod render;
mod run;
mod search;
mod shell;
mod sketch;
mod source;
mod start;
mod tui;
mod usage;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::source::OnePattern;

/// Conway's Game of Life and its relatives: exact, fast, to any generation.
/// With no command it opens the window; with no display, the terminal view; with neither, it does `run`
#[derive(Parser, Debug)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 120)]
#[command(after_help = "Examples:
  lifewright
  lifewright run r-pentomino -g 1103
  lifewright identify acorn
  lifewright render pulsar -o pulsar.gif
  lifewright patterns gun")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    pattern: OnePattern,
    /// The most memory to use, such as 64MiB [default: half of what the process may use]
    #[arg(long, global = true, value_name = "SIZE", value_parser = values::bytes, help_heading = "Speed and memory")]
    memory: Option<u64>,
}

#[derive(Subcommand, Debug)]
enum Command {
    /// Open the window
    #[command(hide = cfg!(not(feature = "gui")))]
    Gui(OnePattern),
    /// Open the terminal view
    #[command(hide = cfg!(not(feature = "tui")))]
    Tui(OnePattern),
    /// Evolve a pattern, report on it and save it
    Run(run::Args),
    /// Save a pattern in another format
    Convert(convert::Args),
    /// Find what a pattern is, and what becomes of it
    Identify(identify::Args),
    /// Say whether two patterns are the same, or where they differ
    Diff(diff::Args),
    /// List the places where a part occurs, or replace it
    Find(find::Args),
    /// Draw a PNG or SVG picture, or an animated GIF
    Render(render::Args),
    /// Count what random soups leave behind
    Search(search::Args),
    /// Say what each of some rules does with soups
    Survey(search::survey::Args),
    /// Add censuses up
    Merge(search::merge::Args),
    /// List the library and your own patterns, or add to your own
    Patterns(patterns::Args),
    /// Print the script that makes a shell complete these commands
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return usage::explain(&error),
    };
    env_logger::init_from_env(env_logger::Env::new().filter_or("LIFEWRIGHT_LOG", "off"));
    cli.memory.into_iter().for_each(memory::set);
    let result = match cli.command {
        None => start::main(cli.pattern),
        Some(Command::Gui(pattern)) => gui::WINDOW.main(pattern),
        Some(Command::Tui(pattern)) => tui::TERMINAL_VIEW.main(pattern),
        Some(Command::Run(args)) => with_signals(run::main, args),
        Some(Command::Convert(args)) => with_signals(convert::main, args),
        Some(Command::Identify(args)) => with_signals(identify::main, args),
        Some(Command::Diff(args)) => with_signals(diff::main, args),
        Some(Command::Find(args)) => with_signals(find::main, args),
        Some(Command::Render(args)) => with_signals(render::main, args),
        Some(Command::Search(args)) => with_signals(search::main, args),
        Some(Command::Survey(args)) => with_signals(search::survey::main, args),
        Some(Command::Merge(args)) => with_signals(search::merge::main, args),
        Some(Command::Patterns(args)) => with_signals(patterns::main, args),
        Some(Command::Completions(args)) => with_signals(completions::main, args),
    };
    result.map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
}

/// Runs a command with our signal handlers. The window and the terminal view have their own.
fn with_signals<A>(main: fn(A) -> error::Result<()>, args: A) -> error::Result<()> {
    interrupt::install();
    main(args)
}
