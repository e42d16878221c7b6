//! Which tiles exist, how they are linked, and which are awake.

use rustc_hash::FxHashMap;

use super::{HEIGHT, WIDTH};
use crate::geometry::Point;
use crate::pattern::set_bits;

/// A tile's number. Tile 0 stands for every tile that does not exist: it is always empty and never wakes.
pub(super) type Tile = u32;

/// A tile's column and row.
pub(super) type Place = (i64, i64);

/// The offsets of the three tiles that a pass reads besides the tile itself, in each phase:
/// beside it, above or below it, and diagonally.
pub(super) const READS: [[Place; 3]; 2] = [[(1, 0), (0, 1), (1, 1)], [(-1, 0), (0, -1), (-1, -1)]];

#[derive(Debug)]
pub(super) struct Grid {
    pub(super) places: Vec<Place>,
    /// The tiles at [`READS`].
    pub(super) links: Vec<[[Tile; 3]; 2]>,
    /// A bit for each tile that the next pass must compute.
    pub(super) awake: Vec<u64>,
    tiles: FxHashMap<Place, Tile>,
}

impl Grid {
    /// What a tile costs here, with the slack of its tables.
    pub(super) const BYTES_PER_TILE: u64 = 128;

    pub(super) fn new() -> Self {
        Self { places: vec![(0, 0)], links: vec![[[0; 3]; 2]], awake: vec![0], tiles: FxHashMap::default() }
    }

    pub(super) fn reserve(&mut self, tiles: usize) {
        self.places.reserve(tiles);
        self.links.reserve(tiles);
        self.tiles.reserve(tiles);
    }

    /// Keeps these tiles alone, numbered from 1 in this order.
    pub(super) fn keep(&mut self, kept: &[usize]) {
        let mut numbers = vec![0; self.len()];
        kept.iter().zip(1..).for_each(|(&old, new)| numbers[old] = new);
        let mut awake = vec![0; (kept.len() + 1).div_ceil(64)];
        for new in self.awake_tiles().map(|old| numbers[old] as usize).filter(|&new| new != 0) {
            awake[new / 64] |= 1 << (new % 64);
        }
        let old = || [0].iter().chain(kept);
        self.links = old().map(|&old| self.links[old].map(|links| links.map(|tile| numbers[tile as usize]))).collect();
        (self.places, self.awake) = (old().map(|&old| self.places[old]).collect(), awake);
        self.tiles.clear();
        self.tiles.shrink_to(4 * kept.len());
        self.tiles.extend(self.places.iter().copied().zip(0..).skip(1));
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    /// The tile at `place`, made if it is new.
    pub(super) fn tile_at(&mut self, place: Place) -> Tile {
        let tile = self.len() as Tile;
        let known = *self.tiles.entry(place).or_insert(tile);
        if known != tile {
            return known;
        }
        self.add_unplaced(self.len() + 1);
        self.link(place, tile);
        self.awake.resize(self.len().div_ceil(64), 0);
        tile
    }

    pub(super) fn get(&self, place: Place) -> Option<Tile> {
        self.tiles.get(&place).copied()
    }

    /// Makes tiles that have no place yet, until there are `len`.
    pub(super) fn add_unplaced(&mut self, len: usize) {
        self.places.resize(len, (0, 0));
        self.links.resize(len, [[0; 3]; 2]);
    }

    /// Puts a tile that has no place where there is none.
    pub(super) fn insert(&mut self, place: Place, tile: Tile) {
        self.tiles.insert(place, tile);
        self.link(place, tile);
    }

    /// Takes a tile's place away. The same must be done to all that it is linked with.
    pub(super) fn remove(&mut self, tile: Tile) {
        self.tiles.remove(&self.places[tile as usize]);
    }

    fn link(&mut self, place: Place, tile: Tile) {
        let links = READS.map(|reads| reads.map(|(dx, dy)| self.get((place.0 + dx, place.1 + dy)).unwrap_or(0)));
        for (phase, links) in links.iter().enumerate() {
            for (side, &other) in links.iter().enumerate().filter(|&(_, &other)| other != 0) {
                self.links[other as usize][1 - phase][side] = tile;
            }
        }
        (self.places[tile as usize], self.links[tile as usize]) = (place, links);
    }

    /// A tile's top-left cell.
    pub(super) fn corner(&self, tile: usize) -> Point {
        let (column, row) = self.places[tile];
        Point::new(column * WIDTH as i64, row * HEIGHT as i64)
    }

    /// The eight tiles around one.
    pub(super) fn around(&self, tile: usize) -> impl Iterator<Item = usize> {
        let (column, row) = self.places[tile];
        let unlinked = [(column + 1, row - 1), (column - 1, row + 1)].into_iter();
        let linked = self.links[tile].as_flattened().iter();
        linked.chain(unlinked.filter_map(|place| self.tiles.get(&place))).map(|&tile| tile as usize)
    }

    pub(super) fn wake(&mut self, place: Place) {
        let tile = self.tile_at(place);
        self.wake_tile(tile as usize);
    }

    pub(super) fn wake_tile(&mut self, tile: usize) {
        self.awake[tile / 64] |= 1 << (tile % 64);
    }

    /// Wakes the tile at one of a tile's [`READS`].
    pub(super) fn wake_link(&mut self, tile: usize, phase: usize, side: usize) {
        let ((column, row), (dx, dy)) = (self.places[tile], READS[phase][side]);
        match self.links[tile][phase][side] {
            0 => self.wake((column + dx, row + dy)),
            linked => self.wake_tile(linked as usize),
        }
    }

    pub(super) fn is_awake(&self, tile: usize) -> bool {
        self.awake[tile / 64] >> (tile % 64) & 1 == 1
    }

    pub(super) fn awake_tiles(&self) -> impl Iterator<Item = usize> {
        members(&self.awake)
    }

    #[inline(always)]
    pub(super) fn awake_count(&self) -> usize {
        self.awake.iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// The place of the tile that holds a cell, and where the cell is in it.
pub(super) fn locate(Point { x, y }: Point) -> (Place, usize, usize) {
    let (width, height) = (WIDTH as i64, HEIGHT as i64);
    ((x.div_euclid(width), y.div_euclid(height)), x.rem_euclid(width) as usize, y.rem_euclid(height) as usize)
}

/// The tiles of a set that has a bit for each.
#[inline(always)]
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(at, &word)| set_bits(word).map(move |bit| 64 * at + bit))
}
