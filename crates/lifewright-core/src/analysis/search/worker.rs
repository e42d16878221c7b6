//! One thread's part in a search.

use rustc_hash::FxHashMap;

use super::census::{Census, Count};
use super::outcome::{End, Outcome, Unsettled};
use super::records::Candidate;
use super::stabilise::{Soup, Stabiliser};
use crate::analysis::objects::Species;
use crate::{Rule, RunError};

#[derive(Debug)]
#[repr(align(128))] // No two workers share a cache line.
pub(super) struct Worker {
    stabiliser: Stabiliser,
    findings: Findings,
    error: Option<RunError>,
}

/// What has been found since it was last added to a census.
#[derive(Debug, Default)]
struct Findings {
    /// By address. A species may be there several times.
    species: FxHashMap<usize, (Species, Count)>,
    reasons: FxHashMap<Unsettled, Count>,
    settled: Vec<Candidate>,
    unsettled: u64,
}

impl Worker {
    pub(super) fn new(rule: &Rule) -> Result<Self, RunError> {
        Ok(Self { stabiliser: Stabiliser::new(rule)?, findings: Findings::default(), error: None })
    }

    pub(super) fn run(&mut self, take: impl FnMut() -> Option<Soup>) {
        self.error = self.stabiliser.run(take, |number, outcome| self.findings.add(number, &outcome)).err();
    }

    /// Also adds the soups that settled to `settled`. After an error it cannot be used again.
    pub(super) fn add_to(
        &mut self,
        census: &mut Census,
        seed: &str,
        settled: &mut Vec<Candidate>,
    ) -> Result<(), RunError> {
        let findings = &mut self.findings;
        for (_, (species, count)) in findings.species.drain() {
            census.add(&species.census_code(), species.name(), seed, &count);
        }
        for (reason, count) in findings.reasons.drain() {
            let (code, name) = reason.row();
            census.add(&code, Some(&name), seed, &count);
        }
        census.unsettled += std::mem::take(&mut findings.unsettled);
        census.died += findings.settled.iter().filter(|soup| soup.most_population == 0).count() as u64;
        settled.append(&mut findings.settled);
        self.error.take().map_or(Ok(()), Err)
    }
}

impl Findings {
    fn add(&mut self, number: u64, outcome: &Outcome) {
        for (species, count) in outcome.objects() {
            self.species
                .entry(species.address())
                .or_insert_with(|| (species.clone(), Count::default()))
                .1
                .add(count, number);
        }
        match &outcome.end {
            &End::Settled { by, most_population } => self.settled.push(Candidate { number, by, most_population }),
            End::Unsettled(reasons) => {
                self.unsettled += 1;
                reasons.iter().for_each(|reason| self.reasons.entry(reason.clone()).or_default().add(1, number));
            }
        }
    }
}
