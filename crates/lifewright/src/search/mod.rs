//! `lifewright search`: count what random soups leave behind.

pub mod merge;
mod report;

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::ValueHint;
use lifewright_core::analysis::{Census, Search};
use lifewright_core::{Int, Progress, Rule};
use lifewright_session::store::AtomicFile;

use crate::error::{Context, Error, Result};
use crate::progress::Bar;
use crate::source::RuleFolders;
use crate::{interrupt, output, values};
use report::Report;

/// A kill loses at most this much work.
const BETWEEN_SAVES: Duration = Duration::from_secs(2);

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  lifewright search --seed abc --soups 100,000
  lifewright search --seed abc --soups 1e9 --shard 3/100 -o part3.json
  lifewright search --rule HighLife")]
pub struct Args {
    /// Any text: the same seed gives the same soups, here and on Catagolue [default: that of -o, or a new one]
    #[arg(long, value_name = "TEXT", value_hint = ValueHint::Other)]
    seed: Option<String>,
    /// How many soups to run, in all shards together
    #[arg(long, value_name = "N", value_parser = values::count::<u64>, default_value = "10000")]
    soups: u64,
    /// Any rule with two states [default: B3/S23]
    #[arg(long, value_hint = ValueHint::Other)]
    rule: Option<String>,
    #[command(flatten)]
    rule_folders: RuleFolders,
    /// Run only part I of N equal parts, counted from 1, and add them up with `lifewright merge`
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "seed")]
    shard: Option<(u64, u64)>,
    /// Save the census here as it grows; the same command then goes on from it
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Print the census as one line of JSON
    #[arg(long)]
    json: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::count::<usize>)]
    threads: Option<usize>,
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let numbers =
        text.split_once('/').and_then(|(part, parts)| Some((values::count(part).ok()?, values::count(parts).ok()?)));
    numbers.filter(|(part, parts)| part <= parts).ok_or_else(|| "expected I/N with I from 1 to N, such as 3/100".into())
}

impl Args {
    fn numbers(&self) -> Range<u64> {
        let (part, parts) = self.shard.unwrap_or((1, 1));
        let border = |part: u64| (u128::from(self.soups) * u128::from(part) / u128::from(parts)) as u64;
        border(part - 1)..border(part)
    }

    /// The output, if it can be written again and again, and read back.
    fn checkpoint(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !output::is_stdout(path) && AtomicFile::is_regular(path))
    }
}

pub fn main(args: Args) -> Result<()> {
    let report = Report::new(args.output.clone(), args.json)?;
    let mut search = start(&args)?;
    let (numbers, before) = (args.numbers(), search.census().soups());
    let (cancel, mut bar) = (interrupt::watch(), Bar::start());
    let (started, mut saved) = (Instant::now(), Instant::now());
    while search.work(&bar.slice(&cancel).with_time(BETWEEN_SAVES))? == Progress::Paused && !cancel.is_cancelled() {
        let done = search.census().soups();
        bar.set(done as f64 / (numbers.end - numbers.start) as f64, || {
            let speed = (done - before) as f64 / started.elapsed().as_secs_f64();
            format!("{:#} soups, {:#} a second", Int::from(done), Int::from(speed as u64))
        });
        if args.checkpoint().is_some() && saved.elapsed() >= BETWEEN_SAVES {
            report.save(search.census())?;
            saved = Instant::now();
        }
    }
    drop(bar);
    report.finish(search.census())?;
    if search.census().soups() == numbers.end - numbers.start {
        return Ok(());
    }
    let advice = if args.checkpoint().is_some() {
        "The same command goes on from there"
    } else {
        "With -o FILE, a search can be resumed"
    };
    note!("Stopped after {:#} soups. {advice}.", Int::from(search.census().soups()));
    Err(Error::Interrupted)
}

/// The search, with what the output already holds of it.
fn start(args: &Args) -> Result<Search> {
    let sources = args.rule_folders.sources()?;
    let rule =
        args.rule.as_ref().map(|rule| Rule::parse_in(rule, &sources)).transpose().about("--rule")?.unwrap_or_default();
    // An empty file, as `mktemp` makes it, has nothing to lose.
    let path = args.checkpoint().filter(|path| path.metadata().is_ok_and(|file| file.len() > 0));
    let earlier = path.map(report::read).transpose().map_err(keep_file)?;
    let seed = args.seed.clone().or_else(|| Some(earlier.as_ref()?.seeds().next()?.to_owned()));
    let seed = seed.unwrap_or_else(|| format!("{:08x}", RandomState::new().hash_one(()) as u32));
    let search = Search::new(&rule, &seed, args.numbers())?.with_threads(args.threads.unwrap_or(0));
    match path.zip(earlier) {
        Some((path, earlier)) => resume(search, path, earlier),
        None => Ok(search),
    }
}

fn resume(search: Search, path: &Path, earlier: Census) -> Result<Search> {
    let search = search.resuming(earlier).about(path.display()).map_err(keep_file)?;
    note!("Going on from the {:#} soups in {}.", Int::from(search.census().soups()), path.display());
    Ok(search)
}

fn keep_file(error: Error) -> Error {
    match error {
        Error::Failed(message) => {
            Error::Failed(format!("{message}; it was left as it is, so name another file with -o"))
        }
        other => other,
    }
}
