//! The soups that went furthest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::slow;
use crate::analysis::{Identification, Kind};
use crate::{Pattern, Rule, RunError};

/// What a census keeps a [`Record`] of. Each value is as [`identify`](crate::analysis::identify()) gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RecordKind {
    /// The generation at which a soup settles or dies.
    LongestLived,
    /// The generation at which a soup dies.
    LongestDiehard,
    /// The population when a soup has settled.
    LargestAsh,
}

impl RecordKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::LongestLived, Self::LongestDiehard, Self::LargestAsh];

    /// Its key in a census file, such as `longest_lived`.
    pub fn name(self) -> &'static str {
        match self {
            Self::LongestLived => "longest_lived",
            Self::LongestDiehard => "longest_diehard",
            Self::LargestAsh => "largest_ash",
        }
    }

    /// 0 is no record.
    fn value(self, generation: u64, population: u64) -> u64 {
        match self {
            Self::LongestDiehard if population > 0 => 0,
            Self::LongestLived | Self::LongestDiehard => generation,
            Self::LargestAsh => population,
        }
    }
}

/// The soup with the greatest value of some [`RecordKind`]. Of equals, it is the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    value: u64,
    seed: String,
    soup: u64,
}

impl Record {
    /// Its generations or cells.
    pub fn value(&self) -> u64 {
        self.value
    }

    /// The seed and the number of its soup.
    pub fn soup(&self) -> (&str, u64) {
        (&self.seed, self.soup)
    }

    pub(super) fn rank(&self) -> impl Ord {
        (self.value, Reverse(self.soup()))
    }
}

/// A soup that has settled `by` some generation, with at most this population from then on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) number: u64,
    pub(super) by: i64,
    pub(super) most_population: u64,
}

/// The record among these soups, unless it is below `least`. To find a value takes another run, so soups are tried in the
/// order of their bounds, until no other can win.
pub(super) fn best_of(
    candidates: &[Candidate],
    kind: RecordKind,
    least: u64,
    (rule, seed): (&Rule, &str),
    soup: impl Fn(u64) -> Pattern,
) -> Result<Option<Record>, RunError> {
    let bounded = candidates.iter().map(|it| (kind.value(it.by as u64, it.most_population), Reverse(it.number), it.by));
    let mut left: BinaryHeap<_> = bounded.filter(|&(bound, ..)| bound >= least.max(1)).collect();
    let mut best = (least.max(1), Reverse(u64::MAX));
    while let Some((_, number, by)) = left.pop().filter(|&(bound, number, _)| (bound, number) > best) {
        let exact = |answer: Identification| {
            let population = if answer.kind() == Kind::Dies { 0 } else { answer.population().to_u64()? };
            Some(kind.value(answer.settles_at()?.to_u64()?, population))
        };
        best = best.max((slow::describe(soup(number.0), rule, by)?.and_then(exact).unwrap_or(0), number));
    }
    let (value, Reverse(soup)) = best;
    Ok((soup != u64::MAX).then(|| Record { value, seed: seed.to_owned(), soup }))
}
