//! `lifewright search`: count what random soups leave behind.

mod file;
mod input;
pub mod merge;
mod report;
pub mod survey;

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueHint;
use lifewright_core::analysis::{Search, SearchError, Symmetry};
use lifewright_core::{Budget, Cancel, Int, Progress, ReadOptions, Rule, RuleSources};
use lifewright_session::store::census::seed_of_given;

use self::file::CensusFile;
use self::input::Soups;
use crate::error::{Context, Error, Result};
use crate::progress::Bar;
use crate::source::RuleFolders;
use crate::{interrupt, memory, values};

/// A kill loses at most this much work.
const BETWEEN_SAVES: Duration = Duration::from_secs(2);
/// A large page takes long to draw, so there is this much more time between two saves than one takes.
const WORK_PER_SAVE: u32 = 20;
/// At the end of each slice the threads wait for their last soups, so slices are longer than the bar's.
const SLICE: Duration = Duration::from_millis(500);
const DEFAULT_SOUPS: u64 = 10_000;
/// More than any search will run, and few enough for any reader of JSON.
const ENDLESS: u64 = 1_000_000_000_000_000;

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  lifewright search --seed abc --soups 100,000
  lifewright search --seed abc --soups 1e9 --shard 3/100 -o part3.json
  lifewright search --rule HighLife --symmetry D8_1 --time 10m -o finds.html
  make-soups | lifewright search --input -")]
pub struct Args {
    /// Any text: the same seed gives the same soups, here and on Catagolue [default: that of -o, or a new one]
    #[arg(long, value_name = "TEXT", value_hint = ValueHint::Other)]
    seed: Option<String>,
    /// How many soups to run, in all shards together [default: 10000, or no limit with --time or --input]
    #[arg(long, value_name = "N", value_parser = values::count::<u64>)]
    soups: Option<u64>,
    /// End after this long, such as 90s, 10m or 1h30m
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    time: Option<Duration>,
    /// Catagolue's name for the kind of soup, such as C2_4, D8_1 or 8x32
    #[arg(long, value_name = "NAME", default_value = "C1", value_hint = ValueHint::Other)]
    symmetry: Symmetry,
    /// Take the soups from a file of patterns; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["symmetry", "shard"], value_hint = ValueHint::FilePath)]
    input: Option<PathBuf>,
    /// Any rule with two states, or a Generations rule [default: B3/S23, or that of --input]
    #[arg(long, value_hint = ValueHint::Other)]
    rule: Option<String>,
    #[command(flatten)]
    rule_folders: RuleFolders,
    /// Run only part I of N equal parts, counted from 1, and add them up with `lifewright merge`
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "seed")]
    shard: Option<Shard>,
    /// Save the census here as it grows: as JSON, or as CSV or a page if the name ends in .csv or .html.
    /// Except from CSV, the same command then goes on from it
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
        let soups =
            self.soups.unwrap_or(if self.time.is_some() || self.input.is_some() { ENDLESS } else { DEFAULT_SOUPS });
        let border = |part: u64| (u128::from(soups) * u128::from(part) / u128::from(parts)) as u64;
        border(part - 1)..border(part)
    }
}

pub fn main(args: Args) -> Result<()> {
    let (started, sources) = (Instant::now(), args.rule_folders.sources()?);
    let out = CensusFile::open(args.output.as_deref(), sources.clone())?;
    let file = out.as_ref().filter(|out| out.is_file());
    let (mut search, mut input) = start(&args, sources, file)?;
    let before = search.census().soups();
    let outcome = work(&mut search, input.as_mut(), file, started, &args);
    // After an error, only new soups are a reason to write the file.
    if outcome.is_ok() || search.census().soups() > before {
        out.iter().try_for_each(|out| out.save(search.census()))?;
    }
    let progress = outcome?;
    report::show(search.census(), args.json, args.output.as_deref())?;
    if progress == Progress::Done {
        return Ok(());
    }
    let advice = match file.filter(|file| file.is_resumable()) {
        Some(_) => "The same command goes on from there",
        None => "With -o FILE.json, a search can be resumed",
    };
    note!("Stopped after {:#} soups. {advice}.", Int::from(search.census().soups()));
    Err(Error::Interrupted)
}

/// The search, with the soups that `out` already holds, and the soups to give it.
fn start(args: &Args, sources: RuleSources, out: Option<&CensusFile>) -> Result<(Search, Option<Soups>)> {
    let rule = memory::while_reading(|| args.rule.as_ref().map(|rule| Rule::parse_in(rule, &sources)).transpose());
    let (rule, earlier) = (rule.about("--rule")?, out.map(CensusFile::earlier).transpose()?.flatten());
    let seed = args.seed.clone().or_else(|| Some(earlier.as_ref()?.seeds().next()?.to_owned()));
    let options = rule.iter().cloned().fold(ReadOptions::default().with_rule_sources(sources), ReadOptions::with_rule);
    let mut input = args.input.as_ref().map(|path| Soups::open(path, options, args.numbers().end)).transpose()?;
    let search = match input.as_mut().map(|input| input.first(&interrupt::watch())).transpose()? {
        Some(first) => Search::of_given_soups(first.rule(), &seed.unwrap_or_else(|| seed_of_given(&first)))?,
        None => {
            let seed = seed.unwrap_or_else(|| format!("{:08x}", RandomState::new().hash_one(()) as u32));
            Search::new(&rule.unwrap_or_default(), &seed, args.numbers())?.with_symmetry(args.symmetry)
        }
    };
    let search = search.with_threads(args.threads.unwrap_or(0));
    let Some((path, earlier)) = out.map(CensusFile::path).zip(earlier) else { return Ok((search, input)) };
    let search = search.resuming(earlier).about(path.display()).map_err(file::left_as_it_is)?;
    note!("Going on from the {:#} soups in {}.", Int::from(search.census().soups()), path.display());
    Ok((search, input))
}

/// Runs until all soups are counted, the time is up or a signal comes, and saves to `out` as it goes.
fn work(
    search: &mut Search,
    mut input: Option<&mut Soups>,
    out: Option<&CensusFile>,
    started: Instant,
    args: &Args,
) -> Result<Progress> {
    let (cancel, mut bar, before) = (interrupt::watch(), Bar::start(), search.census().soups());
    let (numbers, time) = (args.numbers(), args.time.unwrap_or(Duration::MAX));
    let (mut next_save, mut saved, mut given) = (Instant::now() + BETWEEN_SAVES, before, 0);
    loop {
        let budget = slice(&cancel, time.saturating_sub(started.elapsed()));
        let mut is_done = search.work(&budget)? == Progress::Done;
        if let Some(input) = input.as_mut().filter(|_| is_done) {
            match input.take()? {
                Some(soups) => {
                    (given, is_done) = (given + soups.len() as u64, false);
                    match (search.give(soups.iter().map(|soup| soup.pattern().clone())), out) {
                        (other @ Err(SearchError::OtherSearch(_)), Some(out)) => {
                            other.about(out.path().display()).map_err(file::left_as_it_is)
                        }
                        (result, _) => result.about(input.name()),
                    }?;
                }
                None if given < before => {
                    return Err(Error::Failed(format!("{} has fewer soups than the census has counted", input.name())));
                }
                None => {}
            }
        }
        if is_done || started.elapsed() >= time {
            return Ok(Progress::Done);
        } else if cancel.is_cancelled() {
            return Ok(Progress::Paused);
        }
        let done = search.census().soups();
        let share = (done as f64 / (numbers.end - numbers.start) as f64).max(started.elapsed().div_duration_f64(time));
        bar.set(share, || {
            let speed = (done - before) as f64 / started.elapsed().as_secs_f64();
            format!("{:#} soups, {:#} a second", Int::from(done), Int::from(speed as u64))
        });
        if let Some((out, began)) = out.zip(Some(Instant::now())).filter(|&(_, now)| now >= next_save && done > saved) {
            out.save(search.census())?;
            (next_save, saved) = (began + BETWEEN_SAVES.max(began.elapsed() * WORK_PER_SAVE), done);
        }
    }
}

fn slice(cancel: &Cancel, time_left: Duration) -> Budget {
    Budget::unlimited().with_cancel(cancel).with_time(SLICE.min(time_left))
}
