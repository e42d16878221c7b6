//! `lifewright search`: count what random soups leave behind.

mod file;
pub mod merge;
mod report;

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueHint;
use lifewright_core::analysis::Search;
use lifewright_core::{Int, Progress, Rule};

use self::file::CensusFile;
use crate::error::{Context, Error, Result};
use crate::progress::Bar;
use crate::source::RuleFolders;
use crate::{interrupt, memory, values};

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
    shard: Option<Shard>,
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

#[derive(Clone, Copy, Debug)]
struct Shard {
    /// Counted from 1.
    part: u64,
    parts: u64,
}

fn shard(text: &str) -> Result<Shard, String> {
    let parse = |(part, parts)| Some(Shard { part: values::count(part).ok()?, parts: values::count(parts).ok()? });
    let shard = text.split_once('/').and_then(parse);
    shard
        .filter(|shard| shard.part <= shard.parts)
        .ok_or_else(|| "expected I/N with I from 1 to N, such as 3/100".into())
}

impl Args {
    /// The soups of this shard.
    fn numbers(&self) -> Range<u64> {
        let Shard { part, parts } = self.shard.unwrap_or(Shard { part: 1, parts: 1 });
        let border = |part: u64| (u128::from(self.soups) * u128::from(part) / u128::from(parts)) as u64;
        border(part - 1)..border(part)
    }
}

pub fn main(args: Args) -> Result<()> {
    let out = CensusFile::open(args.output.as_deref())?;
    let resumable = out.as_ref().filter(|out| out.is_resumable());
    let mut search = start(&args, resumable)?;
    let (numbers, before) = (args.numbers(), search.census().soups());
    let outcome = work(&mut search, numbers.end - numbers.start, resumable);
    // After an error, only new soups are a reason to write the file.
    if outcome.is_ok() || search.census().soups() > before {
        out.iter().try_for_each(|out| out.save(search.census()))?;
    }
    let progress = outcome?;
    report::show(search.census(), args.json, args.output.as_deref())?;
    if progress == Progress::Done {
        return Ok(());
    }
    let advice = match resumable {
        Some(_) => "The same command goes on from there",
        None => "With -o FILE, a search can be resumed",
    };
    note!("Stopped after {:#} soups. {advice}.", Int::from(search.census().soups()));
    Err(Error::Interrupted)
}

/// The search, with the soups that `out` already holds.
fn start(args: &Args, out: Option<&CensusFile>) -> Result<Search> {
    let sources = args.rule_folders.sources()?;
    let rule = memory::while_reading(|| args.rule.as_ref().map(|rule| Rule::parse_in(rule, &sources)).transpose());
    let rule = rule.about("--rule")?.unwrap_or_default();
    let earlier = out.map(CensusFile::earlier).transpose()?.flatten();
    let seed = args.seed.clone().or_else(|| Some(earlier.as_ref()?.seeds().next()?.to_owned()));
    let seed = seed.unwrap_or_else(|| format!("{:08x}", RandomState::new().hash_one(()) as u32));
    let search = Search::new(&rule, &seed, args.numbers())?.with_threads(args.threads.unwrap_or(0));
    let Some((path, earlier)) = out.map(CensusFile::path).zip(earlier) else { return Ok(search) };
    let search = search.resuming(earlier).about(path.display()).map_err(file::left_as_it_is)?;
    note!("Going on from the {:#} soups in {}.", Int::from(search.census().soups()), path.display());
    Ok(search)
}

/// Runs until all `soups` are counted or a signal comes, and saves to `out` as it goes.
fn work(search: &mut Search, soups: u64, out: Option<&CensusFile>) -> Result<Progress> {
    let (cancel, mut bar, before) = (interrupt::watch(), Bar::start(), search.census().soups());
    let (started, mut saved) = (Instant::now(), Instant::now());
    loop {
        let progress = search.work(&bar.slice(&cancel).with_time(BETWEEN_SAVES))?;
        if progress == Progress::Done || cancel.is_cancelled() {
            return Ok(progress);
        }
        let done = search.census().soups();
        bar.set(done as f64 / soups as f64, || {
            let speed = (done - before) as f64 / started.elapsed().as_secs_f64();
            format!("{:#} soups, {:#} a second", Int::from(done), Int::from(speed as u64))
        });
        if let Some(out) = out.filter(|_| saved.elapsed() >= BETWEEN_SAVES) {
            out.save(search.census())?;
            saved = Instant::now();
        }
    }
}
