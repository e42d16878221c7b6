//! Ships in free flight, which are taken out of the runner and followed by arithmetic.
//!
//! Gliders would otherwise be nearly half of all the work. Nothing is assumed of them: a ship goes back into the runner
//! before anything can touch it.

use crate::RunError;
use crate::analysis::objects::{ObjectCache, Placed};
use crate::engine::SoupRunner;
use crate::geometry::{Area, Velocity, may_meet};
use crate::periodic::{Limits, LiveCell, Stop};

/// Trying a cluster that is no ship costs more than running it. The smallest are few, and soon all known, so they are
/// always tried. Larger ones are tried only when the caller asks.
const SMALLEST: u32 = 6;
const LARGEST: u32 = 24;

#[derive(Debug)]
struct Ship {
    placed: Placed,
    /// The generation at which it was taken out.
    since: i64,
    safe_until: i64,
}

impl Ship {
    /// Its hull, and its velocity.
    fn flight(&self, now: i64) -> (Area, Velocity) {
        (self.placed.hull().moved(self.placed.velocity().after(now - self.since)), self.placed.velocity())
    }

    /// Takes it out of the runner, or puts it back.
    fn flip(&self, runner: &mut SoupRunner, slot: usize, now: i64) -> Result<(), RunError> {
        self.placed.cells_at(now - self.since).try_for_each(|cell| runner.flip(slot, cell.at, cell.state))
    }

    /// For how many generations nothing that spreads from these areas at the speed of light can touch it.
    fn time_clear_of(&self, areas: impl Iterator<Item = Area>, now: i64) -> i64 {
        let (own, Velocity { shift, time }) = self.flight(now);
        // A step needs two empty cells between the two, and the hull's place is rounded.
        let speeds = [-shift.x, shift.x, -shift.y, shift.y].map(|toward| time as f32 / (time + toward).max(1) as f32);
        let time_to = |area: Area| {
            let gaps = [own.left - area.right, area.left - own.right, own.top - area.bottom, area.top - own.bottom];
            gaps.into_iter().zip(speeds).map(|(gap, slowness)| (gap - 4) as f32 * slowness).fold(0.0, f32::max)
        };
        areas.map(time_to).fold(1e6, f32::min) as i64
    }
}

/// The ships of one slot. No two of them ever meet.
#[derive(Debug, Default)]
pub(super) struct EscapingShips {
    ships: Vec<Ship>,
    /// No ship has to be checked for a round that ends by then.
    safe_until: i64,
}

impl EscapingShips {
    pub(super) fn clear(&mut self) {
        self.ships.clear();
    }

    /// Takes out the small ships that have a tile to themselves, with empty ones around it. The slot must be counted.
    pub(super) fn take_out(
        &mut self,
        (runner, slot): (&mut SoupRunner, usize),
        now: i64,
        tries_larger: bool,
        cache: &mut ObjectCache,
    ) -> Result<(), Stop> {
        let (known, largest) = (self.ships.len(), if tries_larger { LARGEST } else { SMALLEST });
        let mut lonely: Vec<_> = runner.restless_tiles(slot).filter(|&tile| runner.is_lonely(tile, largest)).collect();
        // The tiles' numbers depend on the slot's earlier soups.
        lonely.sort_unstable_by_key(|&tile| runner.area(slot, tile).corners()[0]);
        for tile in lonely {
            let mut cells = Vec::with_capacity(LARGEST as usize);
            runner.each_cell(slot, tile, |at, state| cells.push(LiveCell { at, state }));
            let found = cache.find_at_once(&cells, false, SoupRunner::ROUND, &mut Limits::default())?;
            let Some(placed) = found.filter(|placed| !placed.velocity().is_zero()) else { continue };
            let (ship, distance) = (Ship { placed, since: now, safe_until: now }, cache.rule.interaction_distance());
            if !self.ships.iter().any(|other| may_meet(ship.flight(now), other.flight(now), distance)) {
                self.ships.push(ship);
                self.safe_until = now;
            }
        }
        Ok(self.ships[known..].iter().try_for_each(|ship| ship.flip(runner, slot, now))?)
    }

    /// Puts back the ships that something may touch in the next round. Returns how many it checked.
    #[inline]
    pub(super) fn put_back(&mut self, runner: &mut SoupRunner, slot: usize, now: i64) -> Result<usize, RunError> {
        if self.safe_until >= now + SoupRunner::ROUND { Ok(0) } else { self.check(runner, slot, now) }
    }

    fn check(&mut self, runner: &mut SoupRunner, slot: usize, now: i64) -> Result<usize, RunError> {
        let mut checks = 0;
        while let Some(index) = self.ships.iter().position(|ship| ship.safe_until < now + SoupRunner::ROUND) {
            runner.count(slot);
            let areas = runner.occupied_tiles(slot).map(|tile| runner.area(slot, tile));
            self.ships[index].safe_until = now + self.ships[index].time_clear_of(areas, now);
            checks += 1;
            if self.ships[index].safe_until < now + SoupRunner::ROUND {
                self.ships.swap_remove(index).flip(runner, slot, now)?;
            }
        }
        self.safe_until = self.ships.iter().map(|ship| ship.safe_until).min().unwrap_or(i64::MAX);
        Ok(checks)
    }

    /// Whether none of them ever comes near an area that stays where it is.
    pub(super) fn all_miss(&self, area: Area, now: i64, distance: i64) -> bool {
        self.ships.iter().all(|ship| !may_meet(ship.flight(now), (area, Velocity::ZERO), distance))
    }

    /// As they were when they were taken out.
    pub(super) fn as_taken(&self) -> impl Iterator<Item = &Placed> {
        self.ships.iter().map(|ship| &ship.placed)
    }

    /// The cells of each.
    pub(super) fn cells(&self, now: i64) -> impl Iterator<Item = impl Iterator<Item = LiveCell>> {
        self.ships.iter().map(move |ship| ship.placed.cells_at(now - ship.since))
    }

    pub(super) fn population(&self, now: i64) -> u32 {
        self.ships.iter().map(|ship| ship.placed.population_at(now - ship.since) as u32).sum()
    }
}
