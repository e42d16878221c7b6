//! Tiles for one small two-state pattern after another, with the population always at hand.

use fearless_simd::dispatch;

use super::{HEIGHT, STRIDE, Tiles, WIDTH};
use crate::engine::crew::Crew;
use crate::engine::kernel::Kernel;
use crate::pattern::set_bits;
use crate::{Pattern, RunError};

/// The column of its tile where a pattern starts: about the middle in both phases, where no neighbour reads it.
const INSET: usize = (WIDTH + STRIDE as usize - 16) / 2;

#[derive(Debug)]
pub(crate) struct Dish {
    tiles: Tiles,
    populations: Vec<u32>,
    population: u32,
    /// The tiles that the second pass of a round computes.
    rewritten: Vec<u64>,
    generation: i64,
}

impl Dish {
    /// The generations in one [`advance`](Self::advance).
    pub(crate) const ROUND: i64 = 2 * STRIDE as i64;

    pub(crate) fn new(kernel: &Kernel) -> Result<Self, RunError> {
        let tiles = Tiles::new(kernel, &Pattern::empty(), false, Crew::new(Some(1)), u64::MAX)?;
        Ok(Self { tiles, populations: Vec::new(), population: 0, rewritten: Vec::new(), generation: 0 })
    }

    /// Starts again at generation 0 with these 16×16 cells.
    pub(crate) fn sow(&mut self, rows: [u16; 16]) -> Result<(), RunError> {
        let tiles = &mut self.tiles;
        for cells in &mut tiles.cells {
            let used = cells.len().min(tiles.grid.len() * HEIGHT);
            cells[..used].fill(0);
        }
        tiles.grid.clear();
        // Tiles must keep their numbers, and the first passes need not look for tiles to wake.
        (tiles.tidy_at, tiles.last_pass) = (usize::MAX, [Some((STRIDE, false)); 2]);
        let first = tiles.grid.tile_at((0, 0)) as usize;
        tiles.make_room(0)?;
        tiles.cells[0][first * HEIGHT..].iter_mut().zip(rows).for_each(|(cells, row)| *cells = u64::from(row) << INSET);
        self.populations.clear();
        (self.population, self.generation) = (0, 0);
        Ok(())
    }

    pub(crate) fn advance(&mut self) -> Result<(), RunError> {
        for phase in 0..2 {
            if self.generation == 0 && phase == 0 {
                self.tiles.grid.wake((0, -1));
            }
            if self.generation == 0 {
                self.tiles.grid.wake((0, 0));
            }
            self.rewritten.clone_from(&self.tiles.grid.awake);
            self.tiles.pass(STRIDE)?;
        }
        self.generation += Self::ROUND;
        self.populations.resize(self.tiles.grid.len(), 0);
        // Dispatch only lends the machine's own instruction for counting bits.
        dispatch!(self.tiles.kernel.level(), _simd => self.recount());
        Ok(())
    }

    #[inline(always)]
    fn recount(&mut self) {
        let cells = self.tiles.cells[0].as_chunks::<HEIGHT>().0;
        for tile in
            self.rewritten.iter().enumerate().flat_map(|(at, &word)| set_bits(word).map(move |bit| at * 64 + bit))
        {
            let count = cells[tile].iter().map(|row| u64::from(row.count_ones())).sum::<u64>() as u32;
            self.population = self.population - std::mem::replace(&mut self.populations[tile], count) + count;
        }
    }

    pub(crate) fn generation(&self) -> i64 {
        self.generation
    }

    /// As of the last [`advance`](Self::advance).
    pub(crate) fn population(&self) -> u32 {
        self.population
    }

    /// The cells of the tiles that are not at rest, dead ones included.
    pub(crate) fn restless_area(&self) -> usize {
        self.tiles.grid.awake_count() * WIDTH * HEIGHT
    }

    /// Visits the (x, y) of each live cell, as of the last [`advance`](Self::advance).
    pub(crate) fn each_cell(&self, mut visit: impl FnMut(i64, i64)) {
        for (((column, row), rows), _) in self.tiles.tiles(0).zip(&self.populations).filter(|(_, count)| **count > 0) {
            let occupied = rows.iter().enumerate().fold(0, |bits, (y, &word)| bits | u64::from(word != 0) << y);
            for y in set_bits(occupied) {
                set_bits(rows[y]).for_each(|x| visit(column * WIDTH as i64 + x as i64, row * HEIGHT as i64 + y as i64));
            }
        }
    }
}
