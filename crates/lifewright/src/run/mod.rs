//! `lifewright run`: evolve, report, save.

mod partial;
mod report;
mod stats;

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueHint;
use lifewright_core::{Budget, Document, Format, Int, Progress, RunError, Universe};

use self::report::{Report, Seconds};
use self::stats::Stats;
use crate::error::{Error, Result};
use crate::output::{PatternFile, is_stdout};
use crate::progress::Bar;
use crate::source::OnePattern;
use crate::terminal::{self, Stream};
use crate::{interrupt, values};

const DEFAULT_GENERATIONS: u32 = 100;
/// If a run this long cannot be saved as asked, it is kept in another way.
const COSTLY: Duration = Duration::from_secs(30);

#[derive(clap::Args, Debug, Default)]
#[command(after_help = "Examples:
  lifewright run r-pentomino -g 1103
  lifewright run glider -g 10^30 -o far.mc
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
    /// The generations between rows of the log [default: 1]
    #[arg(long, value_name = "N", requires = "stats", value_parser = values::positive)]
    every: Option<Int>,
    /// Reports as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pattern: OnePattern,
}

impl Args {
    fn report_stream(&self) -> Result<Stream> {
        match (self.output.as_deref(), self.stats.as_deref()) {
            (Some(output), Some(stats)) if output == stats || is_stdout(output) && is_stdout(stats) => {
                Err(Error::Usage("--output and --stats cannot both go to the same place".into()))
            }
            (output, stats) if output.into_iter().chain(stats).any(is_stdout) => Ok(Stream::Stderr),
            _ => Ok(Stream::Stdout),
        }
    }
}

/// Why a run ended before its last generation.
enum Stop {
    Interrupted,
    Engine(RunError),
    Log(Error),
}

pub fn main(args: Args) -> Result<()> {
    run(&args, || args.pattern.load())
}

/// Runs `document`, which came from `pattern`, with every other option at its default.
pub fn plain(document: Document, pattern: OnePattern) -> Result<()> {
    run(&Args { pattern, ..Args::default() }, || Ok(document))
}

fn run(args: &Args, load: impl FnOnce() -> Result<Document>) -> Result<()> {
    let started = Instant::now();
    let steps = args.generations.clone().unwrap_or(DEFAULT_GENERATIONS.into());
    let stream = args.report_stream()?;
    let out = args.output.as_deref().map(|path| PatternFile::new(path, args.format)).transpose()?;
    let mut stats = args.stats.as_deref().map(|path| Stats::open(path, args.every.clone(), &steps)).transpose()?;
    let document = load()?;
    let loaded = Instant::now();

    // Never freed: the process is about to end, and does that faster.
    let mut universe = ManuallyDrop::new(Universe::with_options(&document, &args.pattern.options.machine.options())?);
    drop(document);
    let target = universe.generation() + steps;
    let (outcome, logged) = match evolve(&mut universe, &target, stats.as_mut()) {
        // The log's reader has seen enough, but the result is still wanted.
        Err(Stop::Log(Error::ClosedPipe)) if out.is_some() => (evolve(&mut universe, &target, None), Ok(())),
        Err(stop @ Stop::Log(_)) => (Err(stop), Ok(())),
        outcome => (outcome, stats.map_or(Ok(()), Stats::commit)),
    };
    if let Err(stop) = outcome {
        logged.unwrap_or_else(|error| error.show());
        return Err(partial::stopped(stop, ManuallyDrop::into_inner(universe), &target, out.as_ref(), args));
    }
    let document = &*ManuallyDrop::new(universe.document());
    let report = Report::of(document);
    let evolved = Instant::now();

    if let Some(out) = &out {
        // The engine's memory is needed for the save.
        drop(ManuallyDrop::into_inner(universe));
        // A first Ctrl-C lets this finish, since the work is done.
        match out.save(document, &Budget::unlimited()) {
            Ok(warnings) => warnings.iter().for_each(terminal::warning),
            Err(error @ Error::Failed(_)) if evolved - loaded > COSTLY => {
                return Err(partial::unsaved(&error, document, out));
            }
            Err(error) => return Err(error),
        }
    }
    logged?;
    let seconds = Seconds::new(loaded - started, evolved - loaded, evolved.elapsed());
    match args.json {
        true => stream.json(&report.json(seconds)),
        false => stream.line(report.summary(document, out.as_ref(), stream)),
    }
}

fn evolve(universe: &mut Universe, target: &Int, mut stats: Option<&mut Stats>) -> Result<(), Stop> {
    let cancel = interrupt::watch();
    let first = universe.generation();
    let mut bar = Bar::start();
    let mut stop = if stats.is_some() { first.clone() } else { target.clone() };
    loop {
        if universe.advance_to(&stop, &bar.slice(&cancel)).map_err(Stop::Engine)? == Progress::Done {
            if let Some(stats) = &mut stats {
                stats.record(universe).map_err(Stop::Log)?;
                stop = (stop + stats.every()).min(target.clone());
            }
            if universe.generation() == *target {
                return Ok(());
            }
        }
        if cancel.is_cancelled() {
            return Err(Stop::Interrupted);
        }
        let now = universe.generation();
        let thousandths = ((&now - &first) * 1000).div_rem(target - &first).unwrap_or_default().0;
        bar.set(thousandths.to_f64() / 1000.0, || format!("generation {now:#} of {target:#}"));
    }
}
