//! Tiles for one small two-state pattern after another, which keep count of their population.

use std::ops::RangeInclusive;

use fearless_simd::dispatch;

use super::grid::{Place, locate, members};
use super::{HEIGHT, STRIDE, Tiles, WIDTH};
use crate::engine::kernel::Kernel;
use crate::geometry::Point;
use crate::pattern::set_bits;
use crate::rule::BitRule;
use crate::{Options, Pattern, RunError};

/// The column of its tile where a pattern starts: about the middle in both phases, where no neighbour reads it.
const INSET: usize = (WIDTH + STRIDE as usize - 16) / 2;

/// Tiles go by their numbers, which hold until the next [`load`](Self::load).
#[derive(Debug)]
pub(crate) struct SoupRunner {
    tiles: Tiles,
    populations: Vec<u32>,
    population: u32,
    /// A bit for each tile that has a live cell.
    occupied: Vec<u64>,
    /// The tiles that the second pass of a round computes.
    rewritten: Vec<u64>,
    generation: i64,
}

impl SoupRunner {
    /// The generations in one [`advance`](Self::advance).
    pub(crate) const ROUND: i64 = 2 * STRIDE as i64;

    pub(crate) fn new(rule: &BitRule) -> Result<Self, RunError> {
        Ok(Self {
            tiles: Tiles::new(&Kernel::new(rule), &Pattern::empty(), false, &Options::default().with_threads(1))?,
            populations: Vec::new(),
            population: 0,
            occupied: Vec::new(),
            rewritten: Vec::new(),
            generation: 0,
        })
    }

    /// Starts again at generation 0 with these 16×16 cells.
    pub(crate) fn load(&mut self, soup: [u16; 16]) -> Result<(), RunError> {
        let tiles = &mut self.tiles;
        for cells in &mut tiles.store.cells {
            let used = cells.len().min(tiles.store.grid.len() * HEIGHT);
            cells[..used].fill(0);
        }
        tiles.store.grid.clear();
        // Tiles must keep their numbers, and the first passes need not look for tiles to wake.
        (tiles.compact_at, tiles.last_pass) = (usize::MAX, [Some((STRIDE, false)); 2]);
        self.populations.clear();
        self.occupied.clear();
        self.tiles.edited.clear();
        (self.population, self.generation) = (0, 0);
        self.edit((0, 0), |rows| rows.iter_mut().zip(soup).for_each(|(row, cells)| *row = u64::from(cells) << INSET))
    }

    /// Turns a live cell dead, or a dead cell alive.
    pub(crate) fn flip(&mut self, x: i64, y: i64) -> Result<(), RunError> {
        let (place, x, y) = locate(Point::new(x, y));
        self.edit(place, |rows| rows[y] ^= 1 << x)
    }

    fn edit(&mut self, place: Place, change: impl FnOnce(&mut [u64])) -> Result<(), RunError> {
        if self.tiles.edited.last() != Some(&place) {
            self.tiles.prepare_edit(place);
            self.tiles.store.make_room()?;
            self.count_new_tiles();
        }
        let tile = self.tiles.store.grid.tile_at(place) as usize;
        change(&mut self.tiles.store.cells[0][tile * HEIGHT..][..HEIGHT]);
        self.recount(tile);
        Ok(())
    }

    pub(crate) fn advance(&mut self) -> Result<(), RunError> {
        // A pass that found no room would renumber the tiles.
        self.tiles.store.make_room()?;
        self.tiles.pass(STRIDE)?;
        self.tiles.store.make_room()?;
        self.rewritten.clone_from(&self.tiles.store.grid.awake);
        self.tiles.pass(STRIDE)?;
        self.generation += Self::ROUND;
        self.count_new_tiles();
        // Dispatch lets the compiler use the machine's instruction for counting bits.
        dispatch!(self.tiles.kernel.level(), _simd => for word in 0..self.rewritten.len() {
            for bit in set_bits(self.rewritten[word]) {
                self.recount(64 * word + bit);
            }
        });
        Ok(())
    }

    fn count_new_tiles(&mut self) {
        self.populations.resize(self.tiles.store.grid.len(), 0);
        self.occupied.resize(self.tiles.store.grid.awake.len(), 0);
    }

    #[inline(always)]
    fn recount(&mut self, tile: usize) {
        let count = self.rows(tile).iter().map(|row| u64::from(row.count_ones())).sum::<u64>() as u32;
        let before = std::mem::replace(&mut self.populations[tile], count);
        self.population = self.population - before + count;
        self.occupied[tile / 64] ^= u64::from((before == 0) != (count == 0)) << (tile % 64);
    }

    #[inline(always)]
    fn rows(&self, tile: usize) -> &[u64; HEIGHT] {
        &self.tiles.store.cells[0].as_chunks().0[tile]
    }

    pub(crate) fn generation(&self) -> i64 {
        self.generation
    }

    pub(crate) fn population(&self) -> u32 {
        self.population
    }

    /// The cells of the tiles that are not at rest, dead ones included.
    pub(crate) fn restless_area(&self) -> usize {
        self.tiles.awake_cells()
    }

    pub(crate) fn occupied_tiles(&self) -> impl Iterator<Item = usize> {
        members(&self.occupied)
    }

    /// The restless tiles of at most `largest` cells whose linked neighbours are empty.
    pub(crate) fn lonely_tiles(&self, largest: u32) -> impl Iterator<Item = usize> {
        self.occupied_tiles().filter(move |&tile| {
            let is_empty = |&other: &u32| self.populations[other as usize] == 0;
            let is_small = self.tiles.store.grid.is_awake(tile) && self.populations[tile] <= largest;
            is_small && self.tiles.store.grid.links[tile].as_flattened().iter().all(is_empty)
        })
    }

    /// No live cell is fewer cells than this, along either axis, from these columns and rows.
    pub(crate) fn distance_from(&self, x: RangeInclusive<i64>, y: RangeInclusive<i64>) -> i64 {
        let gap = |cells: &RangeInclusive<i64>, start: i64, size: usize| {
            (start - cells.end()).max(cells.start() - (start + size as i64 - 1))
        };
        let corners = self.occupied_tiles().map(|tile| self.tiles.store.grid.corner(tile));
        corners.fold(i64::from(i32::MAX), |least, Point { x: left, y: top }| {
            least.min(gap(&x, left, WIDTH).max(gap(&y, top, HEIGHT)))
        })
    }

    /// Visits the (x, y) of each live cell of a tile, in reading order.
    pub(crate) fn each_cell(&self, tile: usize, mut visit: impl FnMut(i64, i64)) {
        let (rows, Point { x: left, y: top }) = (self.rows(tile), self.tiles.store.grid.corner(tile));
        let occupied = rows.iter().enumerate().fold(0, |bits, (y, &word)| bits | u64::from(word != 0) << y);
        for y in set_bits(occupied) {
            set_bits(rows[y]).for_each(|x| visit(left + x as i64, top + y as i64));
        }
    }
}
