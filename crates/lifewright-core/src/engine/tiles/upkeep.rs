//! What happens between two passes: empty tiles are thrown away, and ships leave the tiles or come back.

use super::HEIGHT;
use super::Tiles;
use super::grid::{Place, READS, locate};
use super::store::Cell;
use crate::RunError;
use crate::pattern::set_bits;

impl Tiles {
    /// Throws away the tiles that are not in use, and sets ships aside.
    pub(super) fn compact(&mut self) -> Result<(), RunError> {
        let mut in_use: Vec<_> = (0..self.store.grid.len()).map(|tile| self.store.is_in_use(tile)).collect();
        let found = self.ships.find(&self.store, self.phase, self.offset(), self.odd, &mut in_use);
        let kept: Vec<usize> = (1..self.store.grid.len()).filter(|&tile| in_use[tile]).collect();
        let ships = self.ships.len() + found.len();
        let wanted = next_compaction(kept.len(), ships);
        self.store.keep(kept, ships, wanted)?;
        self.ships.set_aside(found);
        Ok(())
    }

    /// Puts back the ships that something may touch in the next pass, and gives cells to every tile.
    pub(super) fn put_ships_back(&mut self, generations: u32) -> Result<(), RunError> {
        let offset = self.offset();
        while let Some(cells) = self.ships.next_unsafe(generations, &self.store.grid.places[1..], offset) {
            self.add(&cells)?;
            self.ships.remove_unsafe();
        }
        self.store.make_room()
    }

    /// Adds cells where there are none. After an error none has changed.
    fn add(&mut self, cells: &[Cell]) -> Result<(), RunError> {
        let mut places: Vec<_> = cells.iter().map(|&(at, _)| locate(at).0).collect();
        places.dedup();
        places.into_iter().for_each(|place| self.prepare_edit(place));
        self.store.make_room()?;
        for &(at, state) in cells {
            let (place, x, y) = locate(at);
            let start = self.store.grid.tile_at(place) as usize * self.store.tile_words() + y;
            set_bits(state.into()).for_each(|plane| self.store.cells[self.phase][start + plane * HEIGHT] |= 1 << x);
        }
        Ok(())
    }

    /// Wakes what must be computed once the cells of a tile have been changed.
    fn prepare_edit(&mut self, (column, row): Place) {
        self.edited.push((column, row));
        for (dx, dy) in [(0, 0)].iter().chain(&READS[1 - self.phase]) {
            self.store.grid.wake((column + dx, row + dy));
        }
    }
}

/// The number of tiles at which to compact again. The cost of that grows with the ships too.
pub(super) fn next_compaction(tiles: usize, ships: usize) -> usize {
    tiles + (tiles + ships) / 4 + 64
}
