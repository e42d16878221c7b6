//! The census as JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::census::{CLASSIFIER, Census, CensusError, CensusRow, GIVEN, joined};
use super::given::Given;
use super::{Record, RecordKind};

/// The first format has none of the keys that may be left out here, and all of its soups are of the first classifier.
const FORMAT: u64 = 2;

/// Read first, so that a later format is never taken for a damaged file.
#[derive(Deserialize)]
struct Version {
    format: u64,
}

/// The ranges and samples of the first seed have keys of their own. Only a merged census has those of other seeds.
#[derive(Serialize, Deserialize)]
struct File {
    format: u64,
    rule: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule_digest: Option<String>,
    symmetry: String,
    seed: String,
    soups: u64,
    /// Each is the number of a soup and the number after a later one. Without them the soups are the first ones.
    ranges: Option<Vec<(u64, u64)>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    other_ranges: BTreeMap<String, Vec<(u64, u64)>>,
    classifiers: Option<BTreeMap<u32, u64>>,
    #[serde(default)]
    died: u64,
    #[serde(default)]
    unsettled: u64,
    #[serde(default)]
    records: BTreeMap<RecordKind, Record>,
    census: Vec<Row>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    given: BTreeMap<String, Given>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    apgcode: String,
    name: Option<String>,
    count: u64,
    #[serde(default)]
    samples: Vec<u64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    other_samples: BTreeMap<String, Vec<u64>>,
}

impl Census {
    /// The census as one line of JSON. Equal censuses give equal text.
    pub fn to_json(&self) -> String {
        let pairs = |seed: &str| (seed.to_owned(), self.numbers(seed).iter().map(|run| (run.start, run.end)).collect());
        let mut other_ranges: BTreeMap<String, Vec<_>> = self.seeds().map(pairs).collect();
        let (seed, ranges) = other_ranges.pop_first().unwrap_or_default();
        let row = |row: &CensusRow| {
            let CensusRow { apgcode, name, count, samples: mut other_samples } = row.clone();
            Row { apgcode, name, count, samples: other_samples.remove(&seed).unwrap_or_default(), other_samples }
        };
        let file = File {
            census: self.rows().into_iter().map(row).collect(),
            format: FORMAT,
            rule: self.rule.clone(),
            rule_digest: self.rule_digest.clone(),
            symmetry: self.symmetry().to_owned(),
            seed,
            soups: self.soups(),
            ranges: Some(ranges),
            other_ranges,
            classifiers: Some(self.classifiers.clone()),
            died: self.died,
            unsettled: self.unsettled,
            records: self.records.clone(),
            given: self.given.clone(),
        };
        serde_json::to_string(&file).expect("strings and numbers always have a JSON form")
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    ///
    /// # Errors
    /// If the text is anything else, or contradicts itself.
    pub fn from_json(text: &str) -> Result<Self, CensusError> {
        let text = text.trim_start_matches('\u{feff}');
        let malformed = |error: serde_json::Error| CensusError::Malformed(error.to_string());
        match serde_json::from_str::<Version>(text).map_err(malformed)?.format {
            1..=FORMAT => serde_json::from_str::<File>(text).map_err(malformed)?.into_census(),
            0 => Err(CensusError::Malformed("there is no format 0".to_owned())),
            newer => Err(CensusError::Newer(newer)),
        }
    }
}

impl File {
    fn into_census(self) -> Result<Census, CensusError> {
        let malformed = |cause: String| Err(CensusError::Malformed(cause));
        let symmetry = Some(&self.symmetry).filter(|&name| name != GIVEN).map(|name| name.parse()).transpose();
        let Ok(symmetry) = symmetry else {
            return malformed(format!("its soups have the unknown symmetry {}", self.symmetry));
        };
        let mut classifiers =
            self.classifiers.unwrap_or_else(|| [(if self.format == 1 { 1 } else { CLASSIFIER }, self.soups)].into());
        classifiers.retain(|_, soups| *soups > 0);
        let classified: u128 = classifiers.values().map(|&soups| u128::from(soups)).sum();
        let own = (self.seed.clone(), self.ranges.unwrap_or(vec![(0, self.soups)]));
        let (mut numbers, mut soups) = (BTreeMap::new(), 0u128);
        for (seed, pairs) in self.other_ranges.into_iter().chain([own]) {
            let is_forward = pairs.iter().all(|(start, end)| start <= end);
            let runs = match joined(pairs.into_iter().map(|(start, end)| start..end), &seed) {
                Ok(runs) if is_forward => runs,
                _ => return malformed("its ranges of soups overlap or run backwards".to_owned()),
            };
            soups += runs.iter().map(|run| u128::from(run.end - run.start)).sum::<u128>();
            if numbers.insert(seed, runs).is_some() {
                return malformed("a seed is listed twice".to_owned());
            }
        }
        if soups != u128::from(self.soups) {
            return malformed(format!("it counts {} soups, but its ranges hold {soups}", self.soups));
        }
        if classified != soups || u128::from(self.died) + u128::from(self.unsettled) > soups {
            return malformed(format!("what it says of its {soups} soups does not add up"));
        }
        let mut rows = BTreeMap::new();
        for Row { apgcode, name, count, samples, mut other_samples } in self.census {
            other_samples.insert(self.seed.clone(), samples);
            other_samples.retain(|_, samples| !samples.is_empty());
            let row = CensusRow { apgcode: apgcode.clone(), name, count, samples: other_samples };
            if let Some(twice) = rows.insert(apgcode, row) {
                return malformed(format!("{} is listed twice", twice.apgcode));
            }
        }
        let Self { rule, rule_digest, died, unsettled, records, given, .. } = self;
        Ok(Census { rule, rule_digest, symmetry, classifiers, died, unsettled, records, given, numbers, rows })
    }
}
