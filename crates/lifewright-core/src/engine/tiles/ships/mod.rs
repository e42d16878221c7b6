//! Spaceships in free flight, in any rule. They are *set aside*: taken out of the tiles and followed by arithmetic.
//!
//! No two of them ever meet. And nothing travels faster than a cell a generation, so a ship at a distance d from the
//! nearest tile is safe for about d/2 generations. Then it is checked again, and if a tile is near it goes back in.
//! As a ship escapes, its checks become ever rarer.
//!
//! Places here count from the engine's corner. The tiles' own are less by the drift.

mod islands;
mod meetings;
mod regions;
mod species;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use regions::{Regions, TOP_LEVEL};
use species::{Species, SpeciesCache};

use super::grid::Place;
use super::store::{Cell, Store};
use crate::engine::kernel::Kernel;
use crate::geometry::{Area, Point};

/// From this time on no ship is set aside, so that no coordinate comes near overflowing.
const LAST_TIME: i64 = 1 << 48;
/// The least generations between two searches. To find a ship costs a third as much as to run it for so long, and in a
/// crowded pattern it comes straight back.
const LEAST_WAIT: i64 = 768;
const FIRST_SEARCH: i64 = 256;

#[derive(Debug)]
pub(super) struct Ship {
    species: Arc<Species>,
    /// Its corner at the time when it was set aside.
    corner: Point,
    since: i64,
    /// The level of the regions at which it was last found clear. `None` if it must go back at once.
    clear_at: Option<u32>,
}

impl Ship {
    fn area(&self, time: i64) -> Area {
        self.species.hull.moved(self.corner + self.species.velocity.after(time - self.since))
    }

    fn cells(&self, time: i64) -> impl Iterator<Item = Cell> {
        self.species.cells_at(time - self.since).map(|(at, state)| (at + self.corner, state))
    }
}

#[derive(Debug)]
pub(super) struct Ships {
    /// A slot is empty once its ship has gone back.
    slots: Vec<Option<Ship>>,
    /// The time up to which each ship is safe, and its slot.
    checks: BinaryHeap<Reverse<(i64, usize)>>,
    /// The generations that the engine has run. What it skips while there are no ships does not count.
    time: i64,
    next_search: i64,
    regions: Regions,
    species: SpeciesCache,
}

impl Ships {
    pub(super) fn new(kernel: &Kernel) -> Self {
        let species = SpeciesCache::new(kernel);
        Self {
            slots: Vec::new(),
            checks: BinaryHeap::new(),
            time: 0,
            next_search: FIRST_SEARCH,
            regions: Regions::default(),
            species,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.checks.len()
    }

    pub(super) fn advance(&mut self, generations: u64) {
        self.time += generations as i64;
    }

    /// The generations for which every ship is safe, if there are any ships.
    pub(super) fn safe_for(&self) -> Option<u64> {
        self.checks.peek().map(|&Reverse((until, _))| (until - self.time).max(0) as u64)
    }

    pub(super) fn areas(&self) -> impl Iterator<Item = Area> {
        self.slots.iter().flatten().map(|ship| ship.area(self.time))
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.slots.iter().flatten().flat_map(|ship| ship.cells(self.time))
    }

    /// The ships of the islands that hold nothing else. Their tiles are marked as no longer in use.
    pub(super) fn find(
        &mut self,
        store: &Store,
        phase: usize,
        drift: Point,
        odd: bool,
        in_use: &mut [bool],
    ) -> Vec<Ship> {
        let mut found = Vec::new();
        if !(self.next_search..LAST_TIME).contains(&self.time) {
            return found;
        }
        self.next_search = self.time + LEAST_WAIT;
        for island in islands::sparse_islands(store, phase, in_use) {
            let cells = island.iter().flat_map(|&tile| store.live_cells(phase, tile));
            let ships = islands::objects(cells).map(|object| {
                let (species, corner) = self.species.find(&object, odd)?;
                Some(Ship { species, corner: corner + drift, since: self.time, clear_at: Some(0) })
            });
            if let Some(ships) = ships.collect::<Option<Vec<_>>>() {
                found.extend(ships);
                island.into_iter().for_each(|tile| in_use[tile] = false);
            }
        }
        found
    }

    /// Takes over what [`Self::find`] found, once the tiles have been renumbered without it.
    pub(super) fn set_aside(&mut self, mut new: Vec<Ship>) {
        self.regions.clear();
        if new.is_empty() {
            return;
        }
        let old = self.checks.drain().filter_map(|Reverse((until, slot))| Some((until, self.slots[slot].take()?)));
        let (mut safe_until, mut ships): (Vec<_>, Vec<_>) = old.unzip();
        let flights: Vec<_> =
            ships.iter().chain(&new).map(|ship| (ship.area(self.time), ship.species.velocity)).collect();
        for (ship, meets) in new.iter_mut().zip(meetings::meetings(&flights, ships.len())) {
            // It goes back before any other is checked, since those must see it in the tiles.
            safe_until.push(self.time - i64::from(meets));
            ship.clear_at = ship.clear_at.filter(|_| !meets);
        }
        ships.append(&mut new);
        self.checks = safe_until.into_iter().zip(0..).map(Reverse).collect();
        self.slots = ships.into_iter().map(Some).collect();
    }

    /// The cells of a ship that something may touch in the next `generations`, with the tiles at these `places`.
    /// It stays here until [`Self::remove_unsafe`] is called.
    pub(super) fn next_unsafe(&mut self, generations: u32, places: &[Place], drift: Point) -> Option<Vec<Cell>> {
        loop {
            let mut check = self.checks.peek_mut().filter(|check| check.0.0 < self.time + i64::from(generations))?;
            let ship = self.slots[check.0.1].as_mut().expect("a ship that is checked is here");
            self.regions.update(places);
            let area = ship.area(self.time).moved(-drift);
            let highest = ship.clear_at.filter(|_| self.time < LAST_TIME).map(|level| (level + 1).min(TOP_LEVEL));
            ship.clear_at =
                highest.and_then(|highest| (0..=highest).rev().find(|&level| self.regions.is_clear(area, level)));
            match ship.clear_at {
                // Both may close in at the speed of light, and each step needs two empty cells between them.
                Some(level) => check.0.0 = self.time + (Regions::radius(level) - 2) / 2,
                None => return Some(ship.cells(self.time).map(|(at, state)| (at - drift, state)).collect()),
            }
        }
    }

    pub(super) fn remove_unsafe(&mut self) {
        if let Some(Reverse((_, slot))) = self.checks.pop() {
            self.slots[slot] = None;
        }
    }
}
