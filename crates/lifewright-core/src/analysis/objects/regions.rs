//! Takes a pattern apart into regions that keep to themselves, and finds which of them repeat.

use std::collections::BTreeMap;

use num_integer::lcm;

use super::cache::{ObjectCache, Recognised, SMALL_PERIOD};
use super::constellation::{Placed, cells_at};
use crate::Pattern;
use crate::analysis::cells::{CellList, Clusters, Partition};
use crate::geometry::{Area, Point, Velocity};
use crate::memory::Reservation;
use crate::periodic::{Limits, LiveCell, MAX_CELLS, Replay, Stop};

/// Splits the cells at `start` into regions that do not interact for `length` generations, and runs each alone.
#[derive(Debug)]
pub(crate) struct RegionSearch {
    start: i64,
    length: i64,
    /// The pattern is watched from something that moves like this. Ships of that velocity then leave no smear.
    velocity: Velocity,
    /// Every place that had a cell in the first `watched` generations.
    envelope: Pattern,
    watched: i64,
    regions: Option<Regions>,
    /// How many regions have been run, and those of them that repeat.
    tried: usize,
    periodic: Vec<Placed>,
}

#[derive(Debug)]
struct Regions {
    /// The smallest first, because a small one shows sooner that the pattern is not ash.
    clusters: Clusters,
    _memory: Reservation,
}

impl RegionSearch {
    pub(crate) fn new(start: i64, length: i64, velocity: Velocity) -> Self {
        let envelope = Pattern::empty();
        Self { start, length, velocity, envelope, watched: 0, regions: None, tried: 0, periodic: Vec::new() }
    }

    /// The pattern as ash, if every region repeats and those of one velocity keep apart for ever.
    pub(crate) fn ash(&mut self, replay: &mut Replay, cache: &mut ObjectCache) -> Result<Option<Vec<Placed>>, Stop> {
        if !self.run(replay, cache, |_| true, true)? {
            return Ok(None);
        }
        // What stays in place has shown all of its envelope. Ships of one velocity have only if they have all been
        // seen through a common period.
        let mut periods = BTreeMap::new();
        let keep_apart = self.periodic.iter().filter(|placed| !placed.velocity().is_zero()).all(|ship| {
            let period = periods.entry(ship.velocity()).or_insert(1);
            *period = lcm(*period, ship.orbit().period());
            *period <= self.length
        });
        Ok(keep_apart.then(|| std::mem::take(&mut self.periodic)))
    }

    /// Those of the `wanted` regions that repeat, whatever the others do.
    pub(crate) fn periodic(
        &mut self,
        replay: &mut Replay,
        cache: &mut ObjectCache,
        wanted: impl Fn(&[LiveCell]) -> bool,
    ) -> Result<Vec<Placed>, Stop> {
        self.run(replay, cache, wanted, false)?;
        Ok(std::mem::take(&mut self.periodic))
    }

    /// Returns false if the pattern is too large to take apart, or `needs_all` and a region does not repeat.
    fn run(
        &mut self,
        replay: &mut Replay,
        cache: &mut ObjectCache,
        wanted: impl Fn(&[LiveCell]) -> bool,
        needs_all: bool,
    ) -> Result<bool, Stop> {
        if self.regions.is_none() {
            self.regions = self.find_regions(replay, cache.rule.interaction_distance())?;
        }
        let Some(regions) = &self.regions else { return Ok(false) };
        let odd = replay.is_odd(self.start);
        for region in regions.clusters.starting_at(self.tried) {
            if wanted(region) {
                match cache.find(region, odd, self.length, &mut replay.limits)? {
                    None if needs_all => return Ok(false),
                    found => self.periodic.extend(found),
                }
            }
            self.tried += 1;
        }
        Ok(true)
    }

    fn find_regions(&mut self, replay: &mut Replay, distance: i64) -> Result<Option<Regions>, Stop> {
        let first = replay.keep(self.start)?;
        while self.watched < self.length.max(1) {
            let (frame, moved) = (replay.pattern(self.start + self.watched)?, self.velocity.after(self.watched));
            replay.check_room_for_frames(2)?;
            self.envelope = &self.envelope | &frame.translate(-moved.x, -moved.y);
            if self.envelope.population() > MAX_CELLS {
                return Ok(None);
            }
            self.watched += 1;
            replay.limits.pause_if_due()?;
        }

        let limits = &mut replay.limits;
        let Some(cells) = CellList::of(&first, limits)? else { return Ok(None) };
        let _cells_memory = limits.reserve(cells.len(), LiveCell::BYTES + size_of::<usize>())?;
        let Some(envelope) = CellList::of(&std::mem::take(&mut self.envelope), limits)? else { return Ok(None) };
        let envelope_memory = limits.reserve(envelope.len(), LiveCell::BYTES + Partition::BYTES)?;
        let partition = envelope.partition(distance);
        let (count, numbers) = (partition.count(), partition.numbers());
        let region_of: Vec<usize> =
            cells.iter().map(|cell| envelope.index_of(cell.at).map_or(0, |at| numbers[at])).collect();
        drop((envelope, partition, numbers, envelope_memory));

        // The regions' cells, and for each region its range and its constellation.
        let memory = limits.reserve(cells.len() + 3 * count, LiveCell::BYTES)?;
        let mut clusters = cells.split(count, &region_of);
        clusters.sort_by_size();
        Ok(Some(Regions { clusters, _memory: memory }))
    }
}

/// The cells of an even generation as ash, if they are all small constellations.
/// It needs no engine, so for a few hundred cells it is far quicker than a [`RegionSearch`].
pub(crate) fn small_ash(
    cells: &CellList,
    cache: &mut ObjectCache,
    limits: &mut Limits,
) -> Result<Option<Vec<Placed>>, Stop> {
    let Recognised { placed, rest } = cache.recognise(cells, false, limits)?;
    if rest.is_empty() { join_neighbours(placed, cache, limits) } else { Ok(None) }
}

/// Constellations of an even generation that come near each other in another phase must be run as one.
/// `None` if they are then no small constellation.
pub(crate) fn join_neighbours(
    mut ash: Vec<Placed>,
    cache: &mut ObjectCache,
    limits: &mut Limits,
) -> Result<Option<Vec<Placed>>, Stop> {
    while let Some(partition) = neighbours(&ash, cache.rule.interaction_distance()) {
        let mut groups = vec![Vec::new(); partition.count()];
        ash.drain(..).zip(partition.numbers()).for_each(|(placed, number)| groups[number].push(placed));
        for group in groups {
            if group.len() == 1 {
                ash.extend(group);
                continue;
            }
            match cache.find_at_once(&cells_at(&group, 0, limits)?, false, SMALL_PERIOD, limits)? {
                Some(whole) => ash.push(whole),
                None => return Ok(None),
            }
        }
    }
    Ok(Some(ash))
}

/// Joins the constellations of one velocity that come within `distance` of each other, if any do.
/// Two still lifes were already seen not to.
fn neighbours(ash: &[Placed], distance: i64) -> Option<Partition> {
    let mut partition = None;
    let changes = |placed: &Placed| placed.orbit().period() > 1;
    let hulls: Vec<Area> = ash.iter().map(Placed::hull).collect();
    for (a, placed) in ash.iter().enumerate().filter(|(_, placed)| changes(placed)) {
        let reach = hulls[a].grow(distance);
        for (b, _) in hulls.iter().enumerate().filter(|(_, hull)| hull.offsets_from(reach).contains(Point::ZERO)) {
            let other = &ash[b];
            if (b < a || !changes(other))
                && placed.velocity() == other.velocity()
                && placed.is_ever_near(other, distance)
            {
                partition.get_or_insert_with(|| Partition::new(ash.len())).join(a, b);
            }
        }
    }
    partition
}
