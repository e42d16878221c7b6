//! `lifewright run`: evolve, report, save.

mod command;
mod job;
mod partial;
mod print;
mod report;
mod schedule;
mod span;
mod stats;

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::ValueHint;
use lifewright_core::{Budget, Format, Int, Universe};

use self::job::Job;
use self::partial::PartialFiles;
pub use self::partial::saved_rule;
use self::print::Printer;
use self::report::{Report, Seconds};
use self::span::Span;
use self::stats::Log;
use crate::error::{Error, Result};
use crate::output::{self, PatternFile, is_stdout};
use crate::overwrite::{self, Content};
use crate::source::{Input, OnePattern};
use crate::terminal::Stream;
use crate::{memory, shell, values};

const DEFAULT_GENERATIONS: u32 = 100;
/// If a run this long cannot be saved as asked, it is kept as a partial file.
const LONG_RUN: Duration = Duration::from_secs(30);

#[derive(clap::Args, Debug, Default)]
#[command(group(clap::ArgGroup::new("each").args(["stats", "print"]).multiple(true)))]
#[command(after_help = "Examples:
  lifewright run r-pentomino -g 1103
  lifewright run glider -g 10^30 -o far.mc
  lifewright run board.txt --edges walls -g 4 --print
  lifewright run --random 64x24 --edges wrap -g 500 --stats log.csv --every 10")]
pub struct Args {
    /// The number of steps to take: 1000, 1,000, 1e12, 10^30 or 2^64 [default: 100]
    #[arg(short, long, value_name = "N", value_parser = values::natural, allow_negative_numbers = true)]
    generations: Option<Int>,
    /// Saves the result; with - it goes to standard output, and the report to standard error
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// The format to save in [default: from the extension, or rle]
    #[arg(long, requires = "output", value_parser = values::Formats(Format::WRITABLE))]
    format: Option<Format>,
    /// Logs the population and the bounds as CSV
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    stats: Option<PathBuf>,
    /// Prints each generation as a grid, in the marks that the input used; the report goes to standard error
    #[arg(long)]
    print: bool,
    /// The generations between rows of the log, and between printed grids [default: 1]
    #[arg(long, value_name = "N", requires = "each", value_parser = values::positive)]
    every: Option<Int>,
    /// Goes on from a partial file: -g and --every count from this generation, and the log is continued
    #[arg(long, value_name = "GEN", value_parser = str::parse::<Int>, allow_negative_numbers = true, conflicts_with = "random")]
    resume: Option<Int>,
    /// The log to continue, if the earlier run kept it under another name than that of --stats
    #[arg(long, value_name = "FILE", requires = "resume", requires = "stats", value_hint = ValueHint::FilePath)]
    resume_stats: Option<PathBuf>,
    /// Reports as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pattern: OnePattern,
}

impl Args {
    fn steps(&self) -> Int {
        self.generations.clone().unwrap_or(DEFAULT_GENERATIONS.into())
    }

    fn every(&self) -> Int {
        self.every.clone().unwrap_or(1.into())
    }

    /// The generations of a run whose pattern is at `generation`.
    fn span(&self, generation: Int) -> Result<Span> {
        let origin = self.resume.clone().unwrap_or(generation.clone());
        let target = &origin + self.steps();
        if generation < origin || generation > target {
            return Err(Error::Usage(format!(
                "the pattern is at generation {generation:#}, but --resume and -g are for {origin:#} to {target:#}"
            )));
        }
        Ok(Span { origin, every: self.every(), target })
    }

    /// Fails now if the log cannot be written, so that no long work is wasted.
    fn check_stats(&self) -> Result<()> {
        let Some(stats) = &self.stats else { return Ok(()) };
        let mut logs = [stats].into_iter().chain(&self.resume_stats);
        if self.output.as_ref().is_some_and(|output| logs.any(|log| overwrite::is_same_output(output, log))) {
            return Err(Error::Usage("--output and --stats cannot both go to the same place".into()));
        }
        stats::check_length(&self.steps(), &self.every())?;
        output::check(stats)
    }

    fn report_stream(&self) -> Stream {
        if self.print || self.has_file_on_stdout() { Stream::Stderr } else { Stream::Stdout }
    }

    fn has_file_on_stdout(&self) -> bool {
        self.output.iter().chain(&self.stats).any(|path| is_stdout(path))
    }
}

pub fn main(args: Args) -> Result<()> {
    run(&args, || args.pattern.load())
}

/// Runs `input`, which came from `pattern`, with every other option at its default.
pub fn plain(input: Input, pattern: OnePattern) -> Result<()> {
    run(&Args { pattern, ..Args::default() }, || Ok(input))
}

fn run(args: &Args, load: impl FnOnce() -> Result<Input>) -> Result<()> {
    let started = Instant::now();
    let out = args.output.as_deref().map(|path| PatternFile::new(path, args.format)).transpose()?;
    args.check_stats()?;
    if args.print && args.has_file_on_stdout() {
        return Err(Error::Usage("--print takes standard output, so name a file for --output and --stats".into()));
    }
    let resumed = args.resume.as_ref().and(args.pattern.pattern.as_deref()).map(Path::new);
    let partial = out.as_ref().and_then(|out| PartialFiles::new(out, resumed));
    let input = load()?;
    let loaded = Instant::now();
    for (output, content) in [(&args.output, Content::Pattern), (&args.stats, Content::Other)] {
        output.iter().try_for_each(|output| overwrite::check_input(output, content, &args.pattern, &input))?;
    }

    let mut universe = Universe::with_options(&input.document, &args.pattern.options.machine.options())?;
    let span = args.span(universe.generation())?;
    let (printer, marks, random) = (args.print.then(|| Printer::new(&input, &span)), input.marks.clone(), input.random);
    drop(input);
    let log = args.stats.as_deref().map(|path| Log::open(path, args, &span, &universe.generation())).transpose()?;
    if let Some(script) = partial.as_ref().and_then(PartialFiles::earlier_command) {
        note!("Starting afresh. `sh {}` would go on from an earlier run.", shell::quote(script));
    }
    let mut job = Job { args, span, log, printer, partial };
    if let Err(stop) = job.evolve(&mut universe, loaded - started) {
        return Err(job.stop(stop, universe));
    }
    // The process is about to end, and the system frees a large pattern or engine faster than we could.
    let document = &*ManuallyDrop::new(universe.document());
    // A save, though, needs the engine's memory.
    if out.is_some() {
        drop(universe)
    } else {
        std::mem::forget(universe)
    }
    let report = Report::of(document);
    let evolved = Instant::now();

    // A signal lets the save finish, since the work is done.
    let saved = out.iter().try_for_each(|out| out.save(document, &Budget::unlimited()));
    let logged = job.finish_log();
    if let Err(error) = saved {
        let error = error.shown();
        logged.unwrap_or_else(|error| error.show());
        if evolved - loaded > LONG_RUN || job.partial.as_ref().is_some_and(|partial| !partial.is_empty()) {
            job.keep(document, memory::requested())?;
        }
        return Err(error);
    }
    job.partial.iter_mut().for_each(PartialFiles::remove_all);
    logged?;
    let (seconds, stream) = (Seconds::new(loaded - started, evolved - loaded, evolved.elapsed()), args.report_stream());
    match args.json {
        true => stream.json(&report.json(seconds, random)),
        false => stream.line(report.summary(document, &marks, out.as_ref(), stream)),
    }
}
