//! The constellations of a soup that has settled, straight from the runner's words.

use rustc_hash::FxHashMap;

use crate::analysis::objects::{ObjectCache, Placed};
use crate::engine::{Clusters, SoupRunner};
use crate::geometry::Point;
use crate::memory::Reservation;
use crate::pattern::set_bits;
use crate::periodic::{Limits, LiveCell, Stop};

/// With this many shapes it starts afresh.
const MOST_SHAPES: usize = 1 << 15;
/// What a shape takes besides its rows. Its constellation is counted by the cache.
const SHAPE_BYTES: usize = 96;

#[derive(Debug, Default)]
pub(super) struct AshReader {
    clusters: Clusters,
    /// By its rows: what a cluster is when the corner of its bounds is at the origin, if it is a small constellation.
    shapes: FxHashMap<Box<[u64]>, Option<Placed>>,
    memory: Reservation,
}

impl AshReader {
    /// The constellations of a slot that has been counted. `None` unless each cluster is one by itself.
    pub(super) fn read(
        &mut self,
        runner: &SoupRunner,
        slot: usize,
        cache: &mut ObjectCache,
    ) -> Result<Option<Vec<Placed>>, Stop> {
        if self.shapes.len() >= MOST_SHAPES {
            *self = Self::default();
        }
        let (mut ash, mut failure) = (Vec::with_capacity(64), None);
        let is_all = self.clusters.each(runner, slot, |corner, rows| {
            let placed = self.shapes.get(rows).cloned().unwrap_or_else(|| {
                let placed = learn(rows, cache, &mut self.memory).map_err(|stop| failure = Some(stop)).ok()?;
                self.shapes.insert(rows.into(), placed.clone());
                placed
            });
            placed.map(|placed| ash.push(placed.moved(corner))).is_some()
        });
        failure.map_or(Ok(is_all.then_some(ash)), Err)
    }
}

fn learn(rows: &[u64], cache: &mut ObjectCache, memory: &mut Reservation) -> Result<Option<Placed>, Stop> {
    memory.grow((size_of_val(rows) + SHAPE_BYTES) as u64)?;
    let places = rows.iter().zip(0..).flat_map(|(&row, y)| set_bits(row).map(move |x| Point::new(x as i64, y)));
    cache.find_small(&places.map(|at| LiveCell { at, state: 1 }).collect::<Vec<_>>(), false, &mut Limits::default())
}
