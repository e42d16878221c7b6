//! Remembers what clusters of cells do when they are left alone.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::constellation::{Constellation, Placed};
use super::orbit::{self, OrbitSearch};
use crate::Rule;
use crate::analysis::cells::{CellList, Partition, RuleInfo};
use crate::memory::Reservation;
use crate::periodic::{Limits, LiveCell, Stop};

/// When the cache holds this many bytes, it starts afresh. It is a constant because effort depends on what is cached,
/// and must not depend on the memory limit.
const CAPACITY: u64 = 32 << 20;

/// A small object has at most this many cells, and this period.
const SMALL_POPULATION: usize = 400;
pub(crate) const SMALL_PERIOD: i64 = 48;

/// The sparks of an object may lie this far from the rest of it.
pub(crate) const SPARK_DISTANCE: i64 = 7;

#[derive(Debug)]
pub(crate) struct ObjectCache {
    pub(crate) rule: RuleInfo,
    /// The rule without its boundary cells, if it has them.
    plain_rule: Option<RuleInfo>,
    known: FxHashMap<Key, Known>,
    memory: Reservation,
    /// The last key that was looked up. Keeping it spares an allocation for each cluster.
    key: Key,
    /// The search for that key, if it was paused.
    paused: Option<OrbitSearch>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Key {
    /// With the first one at the origin.
    cells: CellList,
    odd: bool,
}

#[derive(Debug)]
enum Known {
    Periodic(Arc<Constellation>),
    /// It does not come back within this many generations.
    NotWithin(i64),
}

/// The small constellations among some cells, and the other cells.
#[derive(Debug)]
pub(crate) struct Recognised {
    pub(crate) placed: Vec<Placed>,
    pub(crate) rest: CellList,
}

impl ObjectCache {
    pub(crate) fn new(rule: &Rule, limits: &Limits) -> Self {
        Self {
            rule: RuleInfo::new(rule),
            plain_rule: rule.without_marks().as_ref().map(RuleInfo::new),
            known: FxHashMap::default(),
            memory: limits.options().reservation(),
            key: Key::default(),
            paused: None,
        }
    }

    /// `cells`, which are in reading order, as a constellation, if they come back within `longest_period`.
    /// What is remembered never changes the answer. After a pause, ask for the same cells next.
    pub(super) fn find(
        &mut self,
        cells: &[LiveCell],
        odd: bool,
        longest_period: i64,
        limits: &mut Limits,
    ) -> Result<Option<Placed>, Stop> {
        let place = self.key.cells.set_to_shape_of(cells);
        self.key.odd = odd && self.rule.background_period() == 2;
        let constellation = match self.known.get(&self.key) {
            Some(Known::Periodic(known)) => (known.orbit.period() <= longest_period).then(|| known.clone()),
            Some(&Known::NotWithin(tried)) if tried >= longest_period => None,
            _ => self.learn(longest_period, limits)?,
        };
        Ok(constellation.map(|constellation| Placed { constellation, place }))
    }

    /// As [`find`](Self::find), but it does not pause.
    pub(crate) fn find_at_once(
        &mut self,
        cells: &[LiveCell],
        odd: bool,
        longest_period: i64,
        limits: &mut Limits,
    ) -> Result<Option<Placed>, Stop> {
        loop {
            match self.find(cells, odd, longest_period, limits) {
                Err(Stop::Paused) => {}
                result => return result,
            }
        }
    }

    /// As [`find_at_once`](Self::find_at_once), for a small constellation.
    pub(crate) fn find_small(
        &mut self,
        cells: &[LiveCell],
        odd: bool,
        limits: &mut Limits,
    ) -> Result<Option<Placed>, Stop> {
        if cells.len() <= SMALL_POPULATION { self.find_at_once(cells, odd, SMALL_PERIOD, limits) } else { Ok(None) }
    }

    fn learn(&mut self, longest_period: i64, limits: &mut Limits) -> Result<Option<Arc<Constellation>>, Stop> {
        let Key { cells, odd } = &self.key;
        let mut search =
            self.paused.take().unwrap_or_else(|| OrbitSearch::new(cells.clone(), *odd, longest_period, limits));
        let constellation = match search.run(&self.rule, limits) {
            Ok(Some(orbit)) => Some(Arc::new(Constellation::new(orbit, &self.rule, self.plain_rule.as_ref(), limits)?)),
            Ok(None) => None,
            Err(stop) => {
                self.paused = matches!(stop, Stop::Paused).then_some(search);
                return Err(stop);
            }
        };
        drop(search);
        if self.memory.bytes() > CAPACITY {
            self.known = FxHashMap::default();
            self.memory.resize(0)?;
        }
        let bytes = orbit::bytes(cells.len(), 1) + constellation.as_ref().map_or(0, |new| new.bytes());
        self.memory.grow(bytes as u64)?;
        self.known
            .insert(self.key.clone(), constellation.clone().map_or(Known::NotWithin(longest_period), Known::Periodic));
        Ok(constellation)
    }

    /// The small constellations that stand free among `cells`, whatever may hit them later. It does not pause.
    pub(crate) fn recognise(&mut self, cells: &CellList, odd: bool, limits: &mut Limits) -> Result<Recognised, Stop> {
        // Shapes are remembered whatever their place.
        if !self.rule.rule().is_uniform() {
            return Ok(Recognised { placed: Vec::new(), rest: cells.clone() });
        }
        let distance = self.rule.interaction_distance();
        self.recognise_at(&[distance, distance.max(SPARK_DISTANCE)], cells, odd, limits)
    }

    /// As [`recognise`](Self::recognise). It takes the cells within the first of `distances` of each other for one
    /// cluster, and tries what is left over with the next.
    pub(crate) fn recognise_at(
        &mut self,
        distances: &[i64],
        cells: &CellList,
        odd: bool,
        limits: &mut Limits,
    ) -> Result<Recognised, Stop> {
        // The caller's list, what was left of it, its clusters, what is left of those, and the result.
        let _memory = limits.reserve(cells.len(), 5 * LiveCell::BYTES + Partition::BYTES)?;
        let (mut placed, mut rest) = (Vec::new(), None);
        for &distance in distances {
            let cells = rest.as_ref().unwrap_or(cells);
            limits.spend_on_cells(cells.len())?;
            let partition = cells.partition(distance);
            let (clusters, mut others) = (cells.split(partition.count(), &partition.numbers()), Vec::new());
            placed.reserve(clusters.len());
            for cluster in clusters.iter() {
                match self.find_small(cluster, odd, limits)? {
                    Some(found) => placed.push(found),
                    None => others.extend_from_slice(cluster),
                }
            }
            rest = Some(others.into_iter().collect());
        }
        Ok(Recognised { placed, rest: rest.unwrap_or_default() })
    }
}
