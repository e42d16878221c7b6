//! Counts of what soups left, and which soups they were.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rangemap::RangeSet;

use sha2::{Digest, Sha256};

use super::given::Given;
use super::{Record, RecordKind, Symmetry};
use crate::rule::Transition;
use crate::{Int, Rule};

/// The version of how soups are classified. It must rise whenever a soup could count differently.
///
/// The first had no `yl` codes, no `zz_REPLICATOR` and no records, and used `ov_` only for far larger objects.
pub(super) const CLASSIFIER: u32 = 2;
/// Catagolue's name for the symmetry of soups that are given.
pub(super) const GIVEN: &str = "stdin";

/// How many soups are remembered for each object and seed.
const SAMPLES: usize = 3;

/// Why a census cannot be read, or two cannot be added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The text is not a census, or is damaged.
    #[error("not a census: {0}")]
    Malformed(String),
    /// A later version of the program wrote it.
    #[error("the census is in format {0}, which needs a newer Lifewright")]
    Newer(u64),
    /// The two are of different rules.
    #[error("censuses of different rules cannot be added: {0} and {1}")]
    DifferentRules(String, String),
    /// The two are of different kinds of soup.
    #[error("censuses of different symmetries cannot be added: {0} and {1}")]
    DifferentSymmetries(String, String),
    /// One was classified in a way that this version does not know, and the other was not.
    #[error("a census that a newer Lifewright has classified (in version {0}) can be added only to its like")]
    UnknownClassifier(u32),
    /// Both hold the same soups.
    #[error("the censuses overlap: soups {:#} to {:#} of the seed \"{seed}\" would count twice", Int::from(soups.start), Int::from(soups.end - 1))]
    #[non_exhaustive]
    Overlap {
        /// The seed of those soups.
        seed: String,
        /// The first run of numbers that both hold.
        soups: Range<u64>,
    },
    /// A sum would reach 2^64.
    #[error("the counts are too large to add")]
    TooLarge,
}

/// What the soups of one rule left behind. [`to_json`](Self::to_json) and [`from_json`](Self::from_json) store it.
///
/// ```
/// use lifewright_core::analysis::{Census, Search};
/// use lifewright_core::{Budget, Rule};
///
/// let shard = |soups| -> Result<Census, Box<dyn std::error::Error>> {
///     let mut search = Search::new(&Rule::default(), "abc", soups)?;
///     let _ = search.work(&Budget::unlimited())?;
///     Ok(search.census().clone())
/// };
/// let mut sum = Census::from_json(&shard(0..10)?.to_json())?;
/// sum.merge(&shard(10..20)?)?;
/// assert_eq!(sum, shard(0..20)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(super) rule: String,
    /// Tells apart rule files that have one name.
    pub(super) rule_digest: Option<String>,
    /// `None` if the soups were given.
    pub(super) symmetry: Option<Symmetry>,
    /// How many soups each version has classified. The counts and records below leave out those of the first.
    pub(super) classifiers: BTreeMap<u32, u64>,
    pub(super) died: u64,
    pub(super) unsettled: u64,
    pub(super) records: BTreeMap<RecordKind, Record>,
    /// By seed.
    pub(super) given: BTreeMap<String, Given>,
    /// For each seed, the numbers of its soups: in order, with a gap between any two runs. There is always a seed.
    pub(super) numbers: BTreeMap<String, Vec<Range<u64>>>,
    pub(super) rows: BTreeMap<String, CensusRow>,
}

/// One kind of object in a [`Census`], or one kind of soup that does not settle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CensusRow {
    pub(super) apgcode: String,
    pub(super) name: Option<String>,
    pub(super) count: u64,
    /// For each seed, the lowest numbers of soups that gave it.
    pub(super) samples: BTreeMap<String, Vec<u64>>,
}

/// A count that is being made.
#[derive(Debug, Default)]
pub(super) struct Count {
    count: u64,
    samples: Vec<u64>,
}

impl Count {
    pub(super) fn add(&mut self, count: u64, soup: u64) {
        self.count += count;
        if self.samples.get(SAMPLES - 1).is_none_or(|&last| soup < last) {
            keep_lowest(&mut self.samples, &[soup]);
        }
    }
}

fn keep_lowest(samples: &mut Vec<u64>, more: &[u64]) {
    samples.extend(more);
    samples.sort_unstable();
    samples.dedup();
    samples.truncate(SAMPLES);
}

/// Of the truth table of a rule file with two states.
fn digest_of(rule: &Rule) -> Option<String> {
    let Transition::Cells(table) = rule.transition() else { return None };
    let next = |cells: u32| table.next(&std::array::from_fn(|place| (cells >> place & 1) as u8));
    Some(format!("{:.16x}", Sha256::digest((0..512).map(next).collect::<Vec<_>>())))
}

impl Census {
    pub(super) fn new(rule: &Rule, symmetry: Option<Symmetry>, seed: &str) -> Self {
        Self {
            rule: rule.to_string(),
            rule_digest: digest_of(rule),
            symmetry,
            classifiers: BTreeMap::new(),
            died: 0,
            unsettled: 0,
            records: BTreeMap::new(),
            given: BTreeMap::new(),
            numbers: [(seed.to_owned(), Vec::new())].into(),
            rows: BTreeMap::new(),
        }
    }

    /// One of the same kind for these soups, with nothing counted yet.
    pub(super) fn of_soups(&self, seed: &str, soups: Range<u64>) -> Self {
        Self {
            rule: self.rule.clone(),
            rule_digest: self.rule_digest.clone(),
            classifiers: [(CLASSIFIER, soups.end.saturating_sub(soups.start))].into(),
            numbers: [(seed.to_owned(), vec![soups])].into(),
            ..Self::new(&Rule::default(), self.symmetry, seed)
        }
    }

    pub(super) fn add(&mut self, apgcode: &str, name: Option<&str>, seed: &str, count: &Count) {
        let samples = [(seed.to_owned(), count.samples.clone())].into();
        self.add_row(&CensusRow {
            apgcode: apgcode.to_owned(),
            name: name.map(str::to_owned),
            count: count.count,
            samples,
        });
    }

    fn add_row(&mut self, row: &CensusRow) {
        let empty = || CensusRow { apgcode: row.apgcode.clone(), name: None, count: 0, samples: BTreeMap::new() };
        let own = self.rows.entry(row.apgcode.clone()).or_insert_with(empty);
        own.name = own.name.take().or_else(|| row.name.clone());
        own.count += row.count;
        for (seed, more) in &row.samples {
            keep_lowest(own.samples.entry(seed.clone()).or_default(), more);
        }
    }

    /// Fails unless the two count the same kind of thing.
    ///
    /// # Errors
    /// If the rules or the symmetries differ, or only one is from a newer version.
    pub fn check_alike(&self, other: &Self) -> Result<(), CensusError> {
        let digests = self.rule_digest.as_ref().zip(other.rule_digest.as_ref());
        let versions: BTreeSet<u32> = self.classifiers.keys().chain(other.classifiers.keys()).copied().collect();
        match versions.last().filter(|&&newest| newest > CLASSIFIER) {
            _ if self.rule != other.rule => Err(CensusError::DifferentRules(self.rule.clone(), other.rule.clone())),
            _ if digests.is_some_and(|(own, others)| own != others) => {
                Err(CensusError::DifferentRules(self.rule.clone(), "another rule file of that name".into()))
            }
            _ if self.symmetry != other.symmetry => {
                Err(CensusError::DifferentSymmetries(self.symmetry().into(), other.symmetry().into()))
            }
            Some(&newest) if !self.classifiers.keys().eq(other.classifiers.keys()) => {
                Err(CensusError::UnknownClassifier(newest))
            }
            _ => Ok(()),
        }
    }

    /// Adds another census, of other soups of the same seed or of another seed. The sum may be [mixed](Self::is_mixed).
    ///
    /// # Errors
    /// If the two are not [alike](Self::check_alike), or a soup is in both. Then nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<(), CensusError> {
        self.check_alike(other)?;
        let mut numbers = self.numbers.clone();
        for (seed, more) in &other.numbers {
            let runs = numbers.entry(seed.clone()).or_default();
            *runs = joined(runs.iter().chain(more).cloned(), seed)?;
        }
        let fits =
            |row: &CensusRow| self.rows.get(&row.apgcode).is_none_or(|own| own.count.checked_add(row.count).is_some());
        if self.soups().checked_add(other.soups()).is_none() || !other.rows.values().all(fits) {
            return Err(CensusError::TooLarge);
        }
        self.numbers = numbers;
        other.rows.values().for_each(|row| self.add_row(row));
        // None of these counts is above that of the soups.
        other.classifiers.iter().for_each(|(&version, soups)| *self.classifiers.entry(version).or_default() += soups);
        (self.died, self.unsettled) = (self.died + other.died, self.unsettled + other.unsettled);
        self.rule_digest = self.rule_digest.take().or_else(|| other.rule_digest.clone());
        for (&kind, record) in &other.records {
            if self.records.get(&kind).is_none_or(|own| own.rank() < record.rank()) {
                self.records.insert(kind, record.clone());
            }
        }
        other.given.iter().for_each(|(seed, more)| self.add_given(seed, more));
        Ok(())
    }

    fn add_given(&mut self, seed: &str, more: &Given) {
        let own = self.given.entry(seed.to_owned()).or_default();
        own.digest = own.digest.wrapping_add(more.digest);
        own.soups.extend(more.soups.clone());
        let named: BTreeSet<_> = self.named_soups().map(|(seed, number)| (seed.to_owned(), number)).collect();
        for (seed, given) in &mut self.given {
            given.soups.retain(|&number, _| named.contains(&(seed.clone(), number)));
        }
    }

    /// The samples and the records.
    pub(super) fn named_soups(&self) -> impl Iterator<Item = (&str, u64)> {
        self.rows.values().flat_map(CensusRow::samples).chain(self.records.values().map(Record::soup))
    }

    /// The name of its [`Symmetry`], or `stdin` if the soups were [given](super::Search::give).
    pub fn symmetry(&self) -> &'static str {
        self.symmetry.map_or(GIVEN, Symmetry::name)
    }

    /// Each version of the classification that has counted some of its soups, with their number.
    pub fn classifiers(&self) -> impl Iterator<Item = (u32, u64)> {
        self.classifiers.iter().map(|(&version, &soups)| (version, soups))
    }

    /// Whether it has soups of several [`classifiers`](Self::classifiers). The first of those counted growth under other
    /// codes, and kept no records.
    pub fn is_mixed(&self) -> bool {
        self.classifiers.len() > 1
    }

    /// How many soups left nothing.
    pub fn died(&self) -> u64 {
        self.died
    }

    /// How many soups did not settle.
    pub fn unsettled(&self) -> u64 {
        self.unsettled
    }

    /// The record of this kind, if any soup qualifies.
    pub fn record(&self, kind: RecordKind) -> Option<&Record> {
        self.records.get(&kind)
    }

    /// A sample or a record by a name that Lifewright's programs open: `soup:SEED:NUMBER`, with `:SYMMETRY` after it
    /// unless that is C1, or `soup:RLE` for a soup that was given.
    pub fn soup_name(&self, seed: &str, number: u64) -> String {
        match (self.given.get(seed).and_then(|given| given.soups.get(&number)), self.symmetry) {
            (Some(rle), _) => format!("soup:{rle}"),
            (_, Some(symmetry)) if symmetry == Symmetry::default() => format!("soup:{seed}:{number}"),
            _ => format!("soup:{seed}:{number}:{}", self.symmetry()),
        }
    }

    /// The rule, as [`Rule`] displays it.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The seeds, in order. Only a merged census has more than one.
    pub fn seeds(&self) -> impl Iterator<Item = &str> {
        self.numbers.keys().map(String::as_str)
    }

    /// The numbers of this seed's soups that were counted, in order.
    pub fn numbers(&self, seed: &str) -> &[Range<u64>] {
        self.numbers.get(seed).map_or(&[], Vec::as_slice)
    }

    /// The first run of these soups of the seed that were not counted.
    pub(super) fn first_missing(&self, seed: &str, soups: Range<u64>) -> Option<Range<u64>> {
        self.numbers(seed).iter().cloned().collect::<RangeSet<u64>>().gaps(&soups).next()
    }

    /// How many soups were counted.
    pub fn soups(&self) -> u64 {
        self.numbers.values().flatten().map(|run| run.end - run.start).sum()
    }

    /// The rows, the commonest first.
    pub fn rows(&self) -> Vec<&CensusRow> {
        let mut rows: Vec<&CensusRow> = self.rows.values().collect();
        rows.sort_by_key(|row| Reverse(row.count));
        rows
    }
}

impl CensusRow {
    /// The object's apgcode, or as on Catagolue a code that begins `ov_` if it is oversized or `yl` if it grows linearly.
    /// Other soups that do not settle have a code that begins `zz_`, or `PATHOLOGICAL`.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// The object's name in the [`library`](crate::library), or what the soups do.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Whether it counts still lifes, oscillators or spaceships.
    pub fn is_object(&self) -> bool {
        self.apgcode.starts_with('x') || self.apgcode.starts_with("ov_")
    }

    /// How often it was found.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The seed and number of the first few [`soup`](super::soup())s that gave it.
    pub fn samples(&self) -> impl Iterator<Item = (&str, u64)> {
        self.samples.iter().flat_map(|(seed, numbers)| numbers.iter().map(move |&number| (seed.as_str(), number)))
    }
}

/// The runs in order, with those that touch made one.
pub(super) fn joined(runs: impl Iterator<Item = Range<u64>>, seed: &str) -> Result<Vec<Range<u64>>, CensusError> {
    let mut joined = RangeSet::new();
    for run in runs.filter(|run| !run.is_empty()) {
        if let Some(Range { start, end }) = joined.overlapping(&run).next() {
            return Err(CensusError::Overlap {
                seed: seed.to_owned(),
                soups: run.start.max(*start)..run.end.min(*end),
            });
        }
        joined.insert(run);
    }
    Ok(joined.into_iter().collect())
}
