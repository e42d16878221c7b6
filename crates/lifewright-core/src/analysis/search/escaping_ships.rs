//! Ships in free flight, which are taken out of the runner and followed by arithmetic.
//!
//! Gliders would otherwise be nearly half of all the work. Nothing is assumed of them: a ship goes back into the runner
//! before anything can touch it.

use crate::RunError;
use crate::analysis::cells::CellList;
use crate::analysis::objects::{ObjectCache, Placed};
use crate::engine::SoupRunner;
use crate::geometry::{Area, Point, may_meet};
use crate::periodic::{Limits, LiveCell, Stop};

/// Trying a cluster that is no ship costs more than running it, so only one this small is tried.
const LARGEST: u32 = 20;

#[derive(Debug)]
struct Ship {
    placed: Placed,
    /// The generation at which it was taken out.
    since: i64,
    safe_until: i64,
}

impl Ship {
    fn area(&self, generation: i64) -> Area {
        self.placed.hull().moved(self.placed.velocity().after(generation - self.since))
    }

    fn may_meet(&self, other: &Self, generation: i64, distance: i64) -> bool {
        let [own, others] = [self, other].map(|ship| (ship.area(generation), ship.placed.velocity()));
        may_meet(own, others, distance)
    }

    fn cells(&self, runner: &SoupRunner) -> impl Iterator<Item = LiveCell> + use<'_> {
        self.placed.cells_at(runner.generation() - self.since)
    }

    /// Takes it out of the runner, or puts it back.
    fn flip(&self, runner: &mut SoupRunner) -> Result<(), RunError> {
        self.cells(runner).try_for_each(|cell| runner.flip(cell.at.x, cell.at.y))
    }
}

/// No two of them ever meet.
#[derive(Debug, Default)]
pub(super) struct EscapingShips {
    ships: Vec<Ship>,
}

impl EscapingShips {
    pub(super) fn clear(&mut self) {
        self.ships.clear();
    }

    /// Takes out the small ships that have a tile to themselves, with empty ones around it.
    pub(super) fn take_out(&mut self, runner: &mut SoupRunner, cache: &mut ObjectCache) -> Result<(), Stop> {
        let (now, known, distance) = (runner.generation(), self.ships.len(), cache.rule.interaction_distance());
        let limits = &mut Limits::default();
        for tile in runner.lonely_tiles(LARGEST) {
            let mut cells = Vec::with_capacity(LARGEST as usize);
            runner.each_cell(tile, |x, y| cells.push(LiveCell { at: Point::new(x, y), state: 1 }));
            let Some(placed) = cache.find_at_once(&cells, false, SoupRunner::ROUND, limits)? else { continue };
            let ship = Ship { placed, since: now, safe_until: now };
            if !ship.placed.velocity().is_zero() && !self.ships.iter().any(|other| ship.may_meet(other, now, distance))
            {
                self.ships.push(ship);
            }
        }
        Ok(self.ships[known..].iter().try_for_each(|ship| ship.flip(runner))?)
    }

    /// Puts back the ships that something may touch in the next round.
    pub(super) fn put_back(&mut self, runner: &mut SoupRunner) -> Result<(), RunError> {
        let now = runner.generation();
        for index in (0..self.ships.len()).rev() {
            let ship = &mut self.ships[index];
            if ship.safe_until < now + SoupRunner::ROUND {
                // The ship and what is in the runner may both close in at the speed of light.
                let Area { left, top, right, bottom } = ship.area(now);
                ship.safe_until = now + (runner.distance_from(left..=right - 1, top..=bottom - 1) - 1) / 2;
                if ship.safe_until < now + SoupRunner::ROUND {
                    self.ships.swap_remove(index).flip(runner)?;
                }
            }
        }
        Ok(())
    }

    /// The cells of the runner and of these ships.
    pub(super) fn all_cells(&self, runner: &SoupRunner) -> CellList {
        let mut cells = Vec::with_capacity(runner.population() as usize + LARGEST as usize * self.ships.len());
        for tile in runner.occupied_tiles() {
            runner.each_cell(tile, |x, y| cells.push(LiveCell { at: Point::new(x, y), state: 1 }));
        }
        cells.extend(self.ships.iter().flat_map(|ship| ship.cells(runner)));
        cells.into_iter().collect()
    }
}
