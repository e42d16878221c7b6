//! The tiles with their cells, and the memory that they take.

use rustc_hash::FxHashSet;

use super::grid::{Grid, Place};
use super::{HEIGHT, WIDTH, union};
use crate::engine::words::Words;
use crate::geometry::Point;
use crate::memory::Reservation;
use crate::pattern::{BLOCK_LEVEL, Plane, low_bits, set_bits};
use crate::{Pattern, RunError};

/// What a ship that is set aside costs, with the slack of its tables and what is needed to find its meetings.
const BYTES_PER_SHIP: u64 = 256;

/// A live cell and its state.
pub(super) type Cell = (Point, u8);

#[derive(Debug)]
pub(super) struct Store {
    pub(super) grid: Grid,
    /// For each phase, the rows of every plane of every tile. New tiles have none until [`Self::make_room`].
    pub(super) cells: [Words; 2],
    planes: usize,
    memory: Reservation,
    /// The tiles that have cells and reserved memory, and the ships that have reserved memory.
    capacity: usize,
    ships: usize,
    /// How many blocks a copy as a pattern takes for each tile, as it was last counted.
    blocks_per_tile: f64,
}

impl Store {
    /// The cells go into phase 0, with the top-left corner of the pattern's root at that of the tile (0, 0).
    pub(super) fn new(pattern: &Pattern, planes: usize, memory: Reservation) -> Result<Self, RunError> {
        let (grid, cells) = (Grid::new(), Default::default());
        let mut store = Self { grid, cells, planes, memory, capacity: 0, ships: 0, blocks_per_tile: 0.0 };
        let blocks = pattern.blocks(store.most_tiles(0) as u64).ok_or(store.memory.refusal())?;
        // A block reaches into the tiles beside it, and the first pass wakes some more.
        store.set_capacity((blocks.len() * 64 * 64 / (WIDTH * HEIGHT) * 9 / 8).min(store.most_tiles(0)))?;
        store.grid.reserve(store.capacity);
        for (x, y, block) in blocks {
            for (index, plane) in block.planes().iter().enumerate() {
                store.load(x, y, index, plane)?;
            }
        }
        store.blocks_per_tile = pattern.block_count() as f64 / store.grid.len() as f64;
        store.set_capacity(store.capacity.min(store.most_tiles(0)).max(store.grid.len()))?;
        Ok(store)
    }

    /// Adds one plane of a block whose top-left cell is (`x`, `y`).
    fn load(&mut self, x: i64, y: i64, plane: usize, rows: &Plane) -> Result<(), RunError> {
        let (width, height) = (WIDTH as i64, HEIGHT as i64);
        for row in y / height..=(y + 63) / height {
            let (top, bottom) = (y.max(row * height), (y + 64).min((row + 1) * height));
            let rows = &rows[(top - y) as usize..(bottom - y) as usize];
            let columns = union(rows);
            for column in x / width..=(x + 63) / width {
                let (left, right) = ((x - column * width).max(0), (column * width - x).max(0));
                let part = |word: u64| word >> right << left & low_bits(WIDTH as u32);
                if part(columns) != 0 {
                    let tile = self.grid.tile_at((column, row)) as usize;
                    self.make_room()?;
                    let start = tile * self.tile_words() + plane * HEIGHT + (top - row * height) as usize;
                    self.cells[0][start..].iter_mut().zip(rows).for_each(|(cells, &word)| *cells |= part(word));
                }
            }
        }
        Ok(())
    }

    pub(super) fn tile_words(&self) -> usize {
        self.planes * HEIGHT
    }

    /// The planes of a tile. They are empty if it has no room yet.
    pub(super) fn rows(&self, phase: usize, tile: usize) -> &[u64] {
        self.cells[phase].get(tile * self.tile_words()..(tile + 1) * self.tile_words()).unwrap_or_default()
    }

    /// The bits that are set in a tile: its population, if there are two states.
    pub(super) fn weight(&self, phase: usize, tile: usize) -> usize {
        self.rows(phase, tile).iter().map(|row| row.count_ones() as usize).sum()
    }

    pub(super) fn live_cells(&self, phase: usize, tile: usize) -> impl Iterator<Item = Cell> {
        let (rows, corner) = (self.rows(phase, tile), self.grid.corner(tile));
        (0..HEIGHT.min(rows.len())).flat_map(move |y| {
            let cells = cells_of_row(rows[y..].iter().copied().step_by(HEIGHT));
            cells.map(move |(x, state)| (corner + Point::new(x, y as i64), state))
        })
    }

    /// Whether a tile is awake, or has cells in either phase.
    pub(super) fn is_in_use(&self, tile: usize) -> bool {
        self.grid.is_awake(tile) || union(self.rows(0, tile)) | union(self.rows(1, tile)) != 0
    }

    /// Both phases and the grid, and as much again as it takes to copy one phase or to make a pattern.
    fn bytes_per_tile(&self) -> u64 {
        let phase = (self.tile_words() * size_of::<u64>()) as u64;
        let as_pattern = self.blocks_per_tile * Pattern::bytes_to_build(1, self.planes) as f64;
        2 * phase + Grid::BYTES_PER_TILE + (phase + Grid::BYTES_PER_TILE).max(as_pattern as u64)
    }

    fn bytes_of_ships(&self, ships: usize) -> u64 {
        ships as u64 * (BYTES_PER_SHIP + Pattern::bytes_to_build(2, self.planes))
    }

    /// How many tiles could be had beside this many ships.
    fn most_tiles(&self, ships: usize) -> usize {
        let bytes = (self.memory.bytes() + self.memory.room()).saturating_sub(self.bytes_of_ships(ships));
        (bytes / self.bytes_per_tile()).min(u64::from(u32::MAX / 4)) as usize
    }

    /// Gives cells to every tile of the grid.
    #[inline]
    pub(super) fn make_room(&mut self) -> Result<(), RunError> {
        match self.grid.len() {
            tiles if tiles <= self.capacity => Ok(()),
            tiles => self.set_capacity((tiles + tiles / 2).min(self.most_tiles(self.ships)).max(tiles)),
        }
    }

    fn set_capacity(&mut self, tiles: usize) -> Result<(), RunError> {
        self.memory.resize(tiles as u64 * self.bytes_per_tile() + self.bytes_of_ships(self.ships))?;
        let words = tiles * self.tile_words();
        self.cells.iter_mut().for_each(|cells| cells.set_len(words));
        self.capacity = tiles;
        Ok(())
    }

    /// Throws away all other tiles, and puts neighbours near each other in memory. It reserves memory for `ships`, and
    /// for `wanted` tiles if it can. After an error nothing has changed.
    pub(super) fn keep(&mut self, mut kept: Vec<usize>, ships: usize, wanted: usize) -> Result<(), RunError> {
        // Most of them are still in order, which a stable sort makes use of.
        kept.sort_by_key(|&tile| (self.grid.places[tile].1, self.grid.places[tile].0));
        self.blocks_per_tile = blocks_per_tile(kept.iter().map(|&tile| self.grid.places[tile]));
        // New memory is slow to touch, so the old serves unless it is far too much.
        let wanted = if (wanted..4 * wanted).contains(&self.capacity) { self.capacity } else { wanted + wanted / 4 };
        // With less than an eighth to spare, compacting would take most of the time.
        let capacity = wanted.min(self.most_tiles(ships)).max(kept.len() + kept.len() / 8 + 1);
        self.memory.resize(capacity as u64 * self.bytes_per_tile() + self.bytes_of_ships(ships))?;
        (self.capacity, self.ships) = (capacity, ships);

        let words = self.tile_words();
        let mut copy = Vec::with_capacity((kept.len() + 1) * words);
        for phase in 0..2 {
            copy.clear();
            for (index, &tile) in [0].iter().chain(&kept).enumerate() {
                copy.extend_from_slice(self.rows(phase, tile));
                copy.resize((index + 1) * words, 0);
            }
            let cells = &mut self.cells[phase];
            let used = cells.len().min(self.grid.len() * words);
            cells[copy.len().min(used)..used].fill(0);
            cells.set_len(capacity * words);
            cells[..copy.len()].copy_from_slice(&copy);
        }
        self.grid.keep(&kept);
        Ok(())
    }
}

/// The column and the state of each live cell of a row, which is given as its planes.
pub(super) fn cells_of_row(planes: impl DoubleEndedIterator<Item = u64> + Clone) -> impl Iterator<Item = (i64, u8)> {
    let live = planes.clone().fold(0, |any, word| any | word);
    set_bits(live).map(move |x| (x as i64, planes.clone().rfold(0, |state, word| 2 * state + (word >> x & 1) as u8)))
}

/// The blocks that tiles at these places reach into, for each of them. The places are sorted by row.
fn blocks_per_tile(places: impl ExactSizeIterator<Item = Place>) -> f64 {
    let (tiles, mut blocks, mut band, mut columns) = (places.len(), 0, None, FxHashSet::default());
    for (column, row) in places {
        let block_row = Some((row * HEIGHT as i64) >> BLOCK_LEVEL);
        if std::mem::replace(&mut band, block_row) != block_row {
            columns.clear();
        }
        for x in [column * WIDTH as i64, (column + 1) * WIDTH as i64 - 1] {
            blocks += usize::from(columns.insert(x >> BLOCK_LEVEL));
        }
    }
    blocks as f64 / tiles.max(1) as f64
}
