//! Runs soups, and counts what they leave.
//!
//! Each thread's [`worker`] has a [`stabilise`]r, which runs several soups at once and reads their [`ash`]. An old soup
//! is searched for [`growth`], and one that is still not understood goes the [`slow`] way.

mod ash;
mod census;
mod escaping_ships;
mod file;
mod given;
mod growth;
mod outcome;
mod records;
mod slow;
mod soup;
mod stabilise;
mod survey;
mod worker;

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub use census::{Census, CensusError, CensusRow};
pub use records::{Record, RecordKind};
pub use soup::{Symmetry, UnknownSymmetry, soup};
pub use survey::{Behaviour, Survey};

use crate::engine::thread_pool::ThreadPool;
use crate::{Budget, Int, Pattern, Progress, Rule, RunError};
use stabilise::Soup;
use worker::Worker;

/// A rule is refused if more than half of the seed's first so many soups do not settle.
const TRIAL: u64 = 16;
/// The most soups that are run before their findings are added to the census.
const MOST_AT_ONCE: u64 = 1 << 18;
/// The search for records cannot pause. So there are fewer soups at once where it has run more than this many again.
const MOST_RUN_AGAIN: u64 = 2048;
/// A given soup is allowed as much work as one ordinary soup for each so many cells.
const CELLS_PER_SOUP: u64 = 128;

/// Why a search cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The rule has more than two states, and is no Generations rule.
    #[error("a search needs a rule with two states or a Generations rule, and {0} is neither")]
    ManyStates(String),
    /// The cells of the rule are triangles.
    #[error("a search needs squares or hexagons, and the cells of {0} are triangles")]
    Triangular(String),
    /// The rule names a bounded board.
    #[error("soups run on the endless plane, and {0} is on a bounded board")]
    Bounded(String),
    /// Most soups grow or stay chaotic.
    #[error("{0} explodes: most soups grow or never settle, so there is nothing to count")]
    Explodes(String),
    /// The census to go on from is not a part of this search.
    #[error("it holds {0}, which is no part of this search")]
    OtherSearch(String),
    /// The given soup of this number is too large to be kept as text.
    #[error("soup {:#} is too large", Int::from(*.0) + 1)]
    TooLarge(u64),
    /// A soup could not be run.
    #[error(transparent)]
    Run(#[from] RunError),
    /// The counts could not be added up.
    #[error(transparent)]
    Census(#[from] CensusError),
}

/// Counts what numbered [`soup`]s leave. The result never depends on threads, pauses or shards.
///
/// ```
/// use lifewright_core::analysis::Search;
/// use lifewright_core::{Budget, Progress, Rule};
///
/// let mut search = Search::new(&Rule::default(), "abc", 0..100)?;
/// assert_eq!(search.work(&Budget::unlimited())?, Progress::Done);
/// assert_eq!(search.census().soups(), 100);
/// assert!(search.census().rows().iter().any(|row| row.name() == Some("glider")));
/// # Ok::<(), lifewright_core::analysis::SearchError>(())
/// ```
#[derive(Debug)]
pub struct Search {
    rule: Rule,
    seed: String,
    source: Source,
    soups: Range<u64>,
    census: Census,
    pool: ThreadPool,
    at_once: u64,
    /// There are none until the rule has passed its trial.
    workers: Vec<Worker>,
}

#[derive(Debug)]
enum Source {
    Hashed(Symmetry),
    /// The last soups that were given, each with its text. `digest` is that of all that the census had already counted.
    Given {
        first: u64,
        soups: Vec<(Pattern, String)>,
        digest: u32,
    },
}

impl Source {
    fn soup(&self, seed: &str, number: u64) -> Soup {
        match self {
            Self::Hashed(symmetry) => {
                Soup { number, cells: symmetry.soup(&format!("{seed}{number}")), size: symmetry.copies() }
            }
            Self::Given { first, soups, .. } => {
                let cells = soups[(number - first) as usize].0.clone();
                let size = cells.population().to_u64().unwrap_or(u64::MAX).min(u32::MAX.into()) / CELLS_PER_SOUP;
                Soup { number, cells, size: size.clamp(1, 4096) as usize }
            }
        }
    }
}

impl Search {
    /// A search of the soups of this seed that have these numbers.
    ///
    /// # Errors
    /// If the rule has a bounded board or triangles, or has more than two states and is no Generations rule.
    pub fn new(rule: &Rule, seed: &str, soups: Range<u64>) -> Result<Self, SearchError> {
        if !rule.is_uniform() {
            return Err(SearchError::Triangular(rule.to_string()));
        }
        if !rule.has_apgcodes() {
            return Err(SearchError::ManyStates(rule.to_string()));
        }
        if !rule.topology().is_endless() {
            return Err(SearchError::Bounded(rule.to_string()));
        }
        let (symmetry, pool) = (Symmetry::default(), ThreadPool::new(None));
        let (source, census) = (Source::Hashed(symmetry), Census::new(rule, Some(symmetry), seed));
        Ok(Self {
            rule: rule.clone(),
            seed: seed.to_owned(),
            source,
            soups,
            census,
            pool,
            at_once: MOST_RUN_AGAIN,
            workers: Vec::new(),
        })
    }

    /// A search of the soups that it is [given](Self::give). `seed` only tells them from those of another census.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn of_given_soups(rule: &Rule, seed: &str) -> Result<Self, SearchError> {
        let source = Source::Given { first: 0, soups: Vec::new(), digest: 0 };
        Ok(Self { source, census: Census::new(rule, None, seed), ..Self::new(rule, seed, 0..0)? })
    }

    /// Sets the kind of soup. The default is C1. What was counted is forgotten.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        let census = Census::new(&self.rule, Some(symmetry), &self.seed);
        Self { source: Source::Hashed(symmetry), census, workers: Vec::new(), ..self }
    }

    /// Sets the most threads to use. The default, and 0, is one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { pool: ThreadPool::new(Some(threads).filter(|&threads| threads > 0)), workers: Vec::new(), ..self }
    }

    /// Goes on from an earlier census, whose soups are not run again. Given soups must be given again from the first.
    ///
    /// # Errors
    /// If it is of another rule, symmetry or seed, or holds a soup that this search does not.
    pub fn resuming(self, census: Census) -> Result<Self, SearchError> {
        let last = if matches!(self.source, Source::Given { .. }) { u64::MAX } else { self.soups.end };
        let is_outside = |done: &&Range<u64>| done.start < self.soups.start || done.end > last;
        let other = match self.census.check_alike(&census) {
            Err(CensusError::DifferentRules(..)) if census.rule() != self.census.rule() => {
                format!("a census of {}", census.rule())
            }
            Err(CensusError::DifferentSymmetries(_, symmetry)) => format!("a census of the symmetry {symmetry}"),
            Err(error) => return Err(error.into()),
            Ok(()) if let Some(seed) = census.seeds().find(|&seed| seed != self.seed) => {
                format!("a census of the seed \"{seed}\"")
            }
            Ok(()) if let Some(done) = census.numbers(&self.seed).iter().find(is_outside) => {
                format!("a census of soups {:#} to {:#}", Int::from(done.start), Int::from(done.end - 1))
            }
            Ok(()) => return Ok(Self { census, ..self }),
        };
        Err(SearchError::OtherSearch(other))
    }

    /// Adds soups to a search [of given soups](Self::of_given_soups), numbered on from the last. Any other ignores them.
    ///
    /// # Errors
    /// If a soup cannot be run in the rule, or they are not those that the census has counted.
    pub fn give(&mut self, more: impl IntoIterator<Item = Pattern>) -> Result<(), SearchError> {
        let (done, counted) = (self.next_gap().map_or(self.soups.end, |gap| gap.start), self.census.soups());
        let Source::Given { first, soups, digest } = &mut self.source else { return Ok(()) };
        soups.drain(..(done - *first) as usize);
        *first = done;
        for soup in more {
            let (number, soup) = (self.soups.end, soup.at_origin());
            soup.check_for(self.rule.states())?;
            let text = given::text(&soup, &self.rule).map_err(|_| SearchError::TooLarge(number))?;
            *digest = digest.wrapping_add(if number < counted { given::digest(number, &text) } else { 0 });
            if number + 1 == counted && self.census.given.get(&self.seed).is_none_or(|given| given.digest != *digest) {
                return Err(SearchError::OtherSearch("a census of other soups".into()));
            }
            soups.push((soup, text));
            self.soups.end += 1;
        }
        Ok(())
    }

    /// Runs soups until all are counted or the budget is spent: at least one, if any is left.
    ///
    /// # Errors
    /// If the rule explodes, or memory runs out.
    pub fn work(&mut self, budget: &Budget) -> Result<Progress, SearchError> {
        while let Some(soups) = self.next_gap() {
            let soups = soups.start..soups.end.min(soups.start.saturating_add(self.at_once));
            let part = self.start_workers().and_then(|()| Ok(self.count(soups, budget)?));
            self.census.merge(&part.inspect_err(|_| self.workers.clear())?)?;
            if budget.is_spent() && self.next_gap().is_some() {
                return Ok(Progress::Paused);
            }
        }
        Ok(Progress::Done)
    }

    /// What has been counted so far.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// The first run of soups that are still to do.
    fn next_gap(&self) -> Option<Range<u64>> {
        self.census.first_missing(&self.seed, self.soups.clone())
    }

    /// Every shard tries the same soups, so that all or none of them refuse the rule.
    fn start_workers(&mut self) -> Result<(), SearchError> {
        if self.workers.is_empty() {
            self.workers.push(Worker::new(&self.rule)?);
            let trial = if matches!(self.source, Source::Hashed(_)) { 0..TRIAL } else { 0..0 };
            // Half of them are enough if they all end alike.
            let (mut unsettled, half) = (0, TRIAL / 2);
            for soups in [trial.start..trial.end.min(half + 1), half + 1..trial.end] {
                if unsettled <= half && (unsettled > 1 || soups.start == 0) {
                    unsettled += self.run(soups, &Budget::unlimited())?.0.unsettled();
                }
            }
            if unsettled > half {
                return Err(SearchError::Explodes(self.rule.to_string()));
            }
        }
        let threads = self.pool.shares(usize::try_from(self.soups.end - self.soups.start).unwrap_or(usize::MAX), 1);
        (self.workers.len()..threads)
            .try_for_each(|_| Worker::new(&self.rule).map(|worker| self.workers.push(worker)))?;
        Ok(())
    }

    /// The census of the first of these soups, without records, and the soups that settled.
    fn run(&mut self, soups: Range<u64>, budget: &Budget) -> Result<(Census, Vec<records::Candidate>), RunError> {
        let (next, seed, source) = (AtomicU64::new(soups.start), &self.seed, &self.source);
        let may_start = |number: u64| number < soups.end && (number == soups.start || !budget.is_spent());
        let take = || next.fetch_update(Relaxed, Relaxed, |number| may_start(number).then(|| number + 1)).ok();
        self.pool.for_each(self.workers.iter_mut().collect(), |worker| worker.run(|| Some(source.soup(seed, take()?))));
        let (mut part, mut settled) = (self.census.of_soups(seed, soups.start..next.into_inner()), Vec::new());
        self.workers.iter_mut().try_for_each(|worker| worker.add_to(&mut part, seed, &mut settled))?;
        Ok((part, settled))
    }

    fn count(&mut self, soups: Range<u64>, budget: &Budget) -> Result<Census, RunError> {
        let (mut part, settled) = self.run(soups, budget)?;
        let (seed, source) = (&self.seed, &self.source);
        let mut records: Vec<_> = RecordKind::ALL.iter().map(|&kind| (kind, Ok(None))).collect();
        let run_again = AtomicU64::new(1);
        let soup = |number| {
            run_again.fetch_add(1, Relaxed);
            source.soup(seed, number).cells
        };
        self.pool.for_each(records.iter_mut().collect(), |(kind, record)| {
            let least = self.census.record(*kind).map_or(0, Record::value);
            *record = records::best_of(&settled, *kind, least, (&self.rule, seed), soup);
        });
        self.at_once = (part.soups() * MOST_RUN_AGAIN / run_again.into_inner()).clamp(MOST_RUN_AGAIN, MOST_AT_ONCE);
        for (kind, record) in records {
            part.records.extend(record?.map(|record| (kind, record)));
        }
        if let Source::Given { first, soups, .. } = source {
            let text = |number: u64| &soups[(number - first) as usize].1;
            let numbers = part.numbers(seed).iter().cloned().flatten();
            let digest = numbers.fold(0u32, |sum, number| sum.wrapping_add(given::digest(number, text(number))));
            let soups = part.named_soups().map(|(_, number)| (number, text(number).clone())).collect();
            part.given.insert(seed.clone(), given::Given { digest, soups });
        }
        Ok(part)
    }
}
