//! Tiles for many small patterns at once.
//!
//! A soup has only a few tiles awake, too few to fill the lanes of a vector or to pay for a pass. So each of several soups
//! has a *slot*, far from the others on one grid, and one pass computes them all. A slot owns its tiles by whole words of
//! the sets of tiles, and keeps them for its next soup.

mod clusters;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::dispatch;

pub(crate) use self::clusters::Clusters;
use super::grid::{Grid, Place, READS, Tile, locate};
use super::pass::{Pass, Worker};
use super::store::cells_of_row;
use super::{HEIGHT, STRIDE, WIDTH, union};
use crate::engine::kernel::Kernel;
use crate::engine::words::Words;
use crate::geometry::{Area, Point};
use crate::memory::Reservation;
use crate::pattern::{low_bits, set_bits};
use crate::rule::BitRule;
use crate::{Pattern, RunError};

/// The columns of tiles from one slot to the next.
const SPACING: i64 = 1 << 32;
/// A slot with more words of tiles gives them back when its soup has ended.
const KEPT_WORDS: usize = 4;

#[derive(Debug, Default)]
struct Slot {
    words: Vec<usize>,
    /// The tiles of its last word that have no place yet.
    spare: std::ops::Range<Tile>,
    population: u32,
}

/// What is known of 64 tiles, as a bit for each.
#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    /// Computed or edited since they were last counted.
    stale: u64,
    /// Computed or edited since the soup was loaded.
    used: u64,
    occupied: u64,
}

/// Places count from the corner of their slot. A tile's number holds until its slot is loaded again.
#[derive(Debug)]
pub(crate) struct SoupRunner {
    kernel: Kernel,
    worker: Worker,
    grid: Grid,
    cells: [Words; 2],
    tile_words: usize,
    marks: Vec<Marks>,
    populations: Vec<u32>,
    /// Tiles whose cells were edited. The pass after the next overwrites them, whether or not its input has changed.
    edited: Vec<Tile>,
    slots: Vec<Slot>,
    free_words: BinaryHeap<Reverse<usize>>,
    memory: Reservation,
}

impl SoupRunner {
    /// The generations in one [`advance`](Self::advance).
    pub(crate) const ROUND: i64 = 2 * STRIDE as i64;
    pub(crate) const TILE_CELLS: usize = WIDTH * HEIGHT;

    pub(crate) fn new(rule: &BitRule, slots: usize) -> Result<Self, RunError> {
        let kernel = Kernel::new(rule);
        let mut runner = Self {
            worker: Worker::new(&kernel),
            grid: Grid::new(),
            cells: Default::default(),
            tile_words: kernel.planes() * HEIGHT,
            marks: Vec::new(),
            populations: Vec::new(),
            edited: Vec::new(),
            slots: (0..slots).map(|_| Slot::default()).collect(),
            free_words: BinaryHeap::new(),
            memory: Reservation::default(),
            kernel,
        };
        // The first word has the tile that stands for all that do not exist.
        runner.add_word()?;
        Ok(runner)
    }

    /// Starts an empty slot with these cells, which must lie near the origin, and returns how far it has moved them.
    pub(crate) fn load(&mut self, slot: usize, soup: &Pattern) -> Result<Point, RunError> {
        let (square, blocks) = (soup.root_rect(), soup.blocks(u64::MAX).unwrap_or_default());
        let corner = Point::new(square.x().to_i64().unwrap_or_default(), square.y().to_i64().unwrap_or_default());
        // About the middle of a tile in both phases, where no neighbour reads it.
        let columns = blocks.first().map_or(0, |(_, _, block)| union(block.planes().as_flattened()));
        let moved = Point::new((i64::from(columns.leading_zeros()) - i64::from(STRIDE)).max(0) / 2, 0);
        for (x, y, block) in blocks {
            for (plane, rows) in block.planes().iter().enumerate() {
                for (row, &cells) in rows.iter().enumerate().filter(|(_, cells)| **cells != 0) {
                    self.flip_row(slot, corner + moved + Point::new(x, y + row as i64), plane, cells)?;
                }
            }
        }
        Ok(moved)
    }

    /// Takes all cells out of a slot.
    pub(crate) fn clear(&mut self, slot: usize) {
        let Slot { words, spare, population } = &mut self.slots[slot];
        for &word in &*words {
            let Marks { stale, used, .. } = std::mem::take(&mut self.marks[word]);
            for tile in set_bits(stale | used).map(|bit| 64 * word + bit) {
                self.cells.iter_mut().for_each(|cells| cells[tile * self.tile_words..][..self.tile_words].fill(0));
                self.populations[tile] = 0;
            }
            self.grid.awake[word] = 0;
        }
        self.edited.retain(|&tile| !words.contains(&(tile as usize / 64)));
        *population = 0;
        if words.len() > KEPT_WORDS {
            let tiles = words.iter().flat_map(|&word| 64 * word as Tile..64 * (word as Tile + 1));
            tiles.filter(|tile| !spare.contains(tile)).for_each(|tile| self.grid.remove(tile));
            self.free_words.extend(words.drain(..).map(Reverse));
            *spare = 0..0;
            let last = self.slots.iter().flat_map(|slot| &slot.words).max();
            self.grid.awake.truncate(last.map_or(1, |last| last + 1));
        }
    }

    /// Adds a cell where there is none, or takes it away.
    pub(crate) fn flip(&mut self, slot: usize, at: Point, state: u8) -> Result<(), RunError> {
        set_bits(state.into()).try_for_each(|plane| self.flip_row(slot, at, plane, 1))
    }

    fn flip_row(&mut self, slot: usize, mut start: Point, plane: usize, mut cells: u64) -> Result<(), RunError> {
        while cells != 0 {
            let ((column, row), x, y) = locate(start);
            let part = cells << x & low_bits(WIDTH as u32);
            if part != 0 {
                let tile = self.edit((column + slot as i64 * SPACING, row))?;
                self.cells[0][tile * self.tile_words + plane * HEIGHT + y] ^= part;
            }
            (start.x, cells) = (start.x + (WIDTH - x) as i64, cells >> (WIDTH - x));
        }
        Ok(())
    }

    /// Wakes what must be computed once the cells of a tile have been changed.
    fn edit(&mut self, place: Place) -> Result<usize, RunError> {
        let tile = match self.edited.last() {
            Some(&tile) if self.grid.places[tile as usize] == place => tile as usize,
            _ => {
                READS[1].iter().try_for_each(|(dx, dy)| self.wake((place.0 + dx, place.1 + dy)).map(drop))?;
                let tile = self.wake(place)?;
                self.edited.push(tile as Tile);
                tile
            }
        };
        self.marks[tile / 64].stale |= 1 << (tile % 64);
        Ok(tile)
    }

    fn wake(&mut self, place: Place) -> Result<usize, RunError> {
        let tile = match self.grid.get(place) {
            Some(tile) => tile,
            None => {
                let tile = self.spare_tile((place.0 + SPACING / 2).div_euclid(SPACING) as usize)?;
                self.grid.insert(place, tile);
                tile
            }
        } as usize;
        self.grid.wake_tile(tile);
        Ok(tile)
    }

    fn spare_tile(&mut self, slot: usize) -> Result<Tile, RunError> {
        if self.slots[slot].spare.is_empty() {
            let word = self.free_words.pop().map_or_else(|| self.add_word(), |Reverse(word)| Ok(word))?;
            self.grid.awake.resize(self.grid.awake.len().max(word + 1), 0);
            self.slots[slot].words.push(word);
            self.slots[slot].spare = 64 * word as Tile..64 * (word as Tile + 1);
        }
        Ok(self.slots[slot].spare.next().unwrap_or_default())
    }

    fn add_word(&mut self) -> Result<usize, RunError> {
        let (word, tiles) = (self.marks.len(), 64 * (self.marks.len() + 1));
        // Both phases, with the slack of their growth, and a copy of one.
        self.memory.resize(tiles as u64 * (5 * 8 * self.tile_words as u64 + Grid::BYTES_PER_TILE))?;
        self.cells.iter_mut().for_each(|cells| cells.grow_to(tiles * self.tile_words));
        self.grid.add_unplaced(tiles);
        self.marks.push(Marks::default());
        self.populations.resize(tiles, 0);
        Ok(word)
    }

    /// Takes every slot through a round.
    pub(crate) fn advance(&mut self) -> Result<(), RunError> {
        for phase in 0..2 {
            self.marks.iter_mut().zip(&self.grid.awake).for_each(|(marks, awake)| marks.stale |= awake);
            let [even, odd] = &mut self.cells;
            let (cells, next) = if phase == 0 { (&**even, &mut **odd) } else { (&**odd, &mut **even) };
            let pass = Pass { grid: &self.grid, cells, phase, generations: STRIDE, odd: false };
            self.worker.run(&pass, 0, &self.grid.awake, next);
            std::mem::swap(&mut self.grid.awake, &mut self.worker.woken);
            self.worker.woken.clear();
            while let Some(place) = self.worker.missing.pop() {
                self.wake(place)?;
            }
            self.edited.drain(..).for_each(|tile| self.grid.wake_tile(tile as usize));
        }
        Ok(())
    }

    /// Counts the cells of a slot. The methods below are right only after this.
    pub(crate) fn count(&mut self, slot: usize) {
        let (Slot { words, population, .. }, cells) = (&mut self.slots[slot], self.cells[0].as_chunks::<HEIGHT>().0);
        let planes = self.tile_words / HEIGHT;
        // Dispatch lets the compiler use the machine's instructions for counting bits.
        dispatch!(self.kernel.level(), _simd => for &word in &*words {
            let marks = &mut self.marks[word];
            marks.used |= marks.stale;
            for bit in set_bits(std::mem::take(&mut marks.stale)) {
                let (tile, mut rows) = (64 * word + bit, cells[(64 * word + bit) * planes]);
                for plane in 1..planes {
                    rows.iter_mut().zip(&cells[tile * planes + plane]).for_each(|(row, more)| *row |= more);
                }
                let count = rows.iter().map(|row| u64::from(row.count_ones())).sum::<u64>() as u32;
                *population = *population + count - std::mem::replace(&mut self.populations[tile], count);
                marks.occupied = marks.occupied & !(1 << bit) | u64::from(count != 0) << bit;
            }
        });
    }

    pub(crate) fn population(&self, slot: usize) -> u32 {
        self.slots[slot].population
    }

    /// The tiles that the next pass computes.
    pub(crate) fn awake_count(&self, slot: usize) -> usize {
        self.slots[slot].words.iter().map(|&word| self.grid.awake[word].count_ones() as usize).sum()
    }

    fn tiles(&self, slot: usize, wanted: impl Fn(usize) -> u64) -> impl Iterator<Item = usize> {
        self.slots[slot].words.iter().flat_map(move |&word| set_bits(wanted(word)).map(move |bit| 64 * word + bit))
    }

    pub(crate) fn occupied_tiles(&self, slot: usize) -> impl Iterator<Item = usize> {
        self.tiles(slot, |word| self.marks[word].occupied)
    }

    /// The occupied tiles that are not at rest.
    pub(crate) fn restless_tiles(&self, slot: usize) -> impl Iterator<Item = usize> {
        self.tiles(slot, |word| self.marks[word].occupied & self.grid.awake[word])
    }

    /// Whether a tile has at most `largest` cells, and its linked neighbours have none.
    pub(crate) fn is_lonely(&self, tile: usize, largest: u32) -> bool {
        let around = self.grid.links[tile].as_flattened().iter().map(|&other| self.populations[other as usize]);
        (self.populations[tile] <= largest) & (around.fold(0, |any, cells| any | cells) == 0)
    }

    pub(crate) fn area(&self, slot: usize, tile: usize) -> Area {
        let corner = self.grid.corner(tile) - Point::new(slot as i64 * SPACING * WIDTH as i64, 0);
        Area::new(0..WIDTH as i64, 0..HEIGHT as i64).moved(corner)
    }

    fn rows(&self, tile: usize) -> &[u64] {
        &self.cells[0][tile * self.tile_words..][..self.tile_words]
    }

    /// Visits each live cell of a tile, in reading order.
    pub(crate) fn each_cell(&self, slot: usize, tile: usize, mut visit: impl FnMut(Point, u8)) {
        let (rows, Area { left, top, .. }) = (self.rows(tile), self.area(slot, tile));
        let occupied = rows.iter().enumerate().fold(0, |bits, (y, &row)| bits | u64::from(row != 0) << (y % HEIGHT));
        for y in set_bits(occupied) {
            let cells = cells_of_row(rows[y..].iter().copied().step_by(HEIGHT));
            cells.for_each(|(x, state)| visit(Point::new(left + x, top + y as i64), state));
        }
    }
}
