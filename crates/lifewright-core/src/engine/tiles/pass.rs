//! One thread's part of a pass over the tiles.
//!
//! A batch of tiles goes through each stage together. The stages that reach into the store are short loops over
//! single tiles, so that the processor has many of them in flight while it waits for memory.

use fearless_simd::{dispatch, prelude::*};

use super::grid::{Grid, Place, READS, Tile};
use super::{HEIGHT, MARGIN, PADDED_ROWS, WIDTH};
use crate::engine::kernel::{Kernel, Stepper, lanes, load, store, transpose_each};
use crate::engine::words::{Words, prefetch};
use crate::pattern::{low_bits, set_bits};

const BATCH: usize = 16;

/// One plane of a tile.
type Rows = [u64; HEIGHT];

/// One working plane of a batch. Before it is transposed, a tile has one vector in each square of its group.
type Batch = [u64; BATCH * PADDED_ROWS];

/// What all threads of a pass read.
pub(super) struct Pass<'a> {
    pub(super) grid: &'a Grid,
    pub(super) cells: &'a [u64],
    pub(super) phase: usize,
    pub(super) generations: u32,
    pub(super) odd: bool,
}

/// A thread's scratch space, and what it found.
#[derive(Debug)]
#[repr(align(128))] // Threads that wrote to one cache line would slow each other.
pub(super) struct Worker {
    stepper: Stepper,
    batch: Words,
    tiles: Vec<Tile>,
    /// A bit for each tile that must be awake in the next pass. The engine empties it.
    pub(super) woken: Vec<u64>,
    /// Tiles that must be awake, and do not exist yet.
    pub(super) missing: Vec<Place>,
}

impl Worker {
    pub(super) fn new(kernel: &Kernel) -> Self {
        Self {
            stepper: Stepper::new(kernel),
            batch: Words::zeroed(kernel.working_planes() * BATCH * PADDED_ROWS),
            tiles: Vec::new(),
            woken: Vec::new(),
            missing: Vec::new(),
        }
    }

    /// Computes the tiles in `awake`. That and `next`, which gets their cells, both start at tile `first`.
    pub(super) fn run(&mut self, pass: &Pass<'_>, first: usize, awake: &[u64], next: &mut [u64]) {
        self.woken.resize(pass.grid.awake.len(), 0);
        let next = next.as_chunks_mut().0;
        // With the phase and the number of planes known to the compiler, a tile takes no loop and few checks.
        macro_rules! run {
            ($phase:expr, $planes:expr) => {
                dispatch!(self.stepper.kernel.level(), simd => {
                    self.list(first, awake);
                    self.run_with(simd, $phase, $planes, pass, first, next);
                })
            };
        }
        match (pass.phase, self.stepper.kernel.planes()) {
            (0, 1) => run!(0, 1),
            (_, 1) => run!(1, 1),
            (phase, planes) => run!(phase, planes),
        }
    }

    #[inline(always)]
    fn list(&mut self, first: usize, awake: &[u64]) {
        self.tiles.clear();
        for (index, words) in awake.chunks(8).enumerate() {
            let occupied = words.iter().enumerate().fold(0, |bits, (at, &word)| bits | u64::from(word != 0) << at);
            for at in set_bits(occupied) {
                let (mut word, start) = (words[at], (first + 64 * (8 * index + at)) as Tile);
                self.tiles.extend((0..word.count_ones()).map(|_| {
                    let tile = start + word.trailing_zeros();
                    word &= word - 1;
                    tile
                }));
            }
        }
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        phase: usize,
        planes: usize,
        pass: &Pass<'_>,
        first: usize,
        next: &mut [Rows],
    ) {
        let (cells, links, woken): (&[Rows], _, _) =
            (pass.cells.as_chunks().0, &pass.grid.links[..], &mut self.woken[..]);
        let (work, front) = (&mut self.batch[..], usize::from(planes > 1));
        for (index, tiles) in self.tiles.chunks(BATCH).enumerate() {
            let groups = tiles.len().div_ceil(lanes::<S>());
            for plane in 0..planes {
                let batch: &mut Batch = &mut work.as_chunks_mut().0[front + plane];
                for (slot, &tile) in tiles.iter().enumerate().take(BATCH) {
                    let [beside, vertical, diagonal] = links[tile as usize][phase];
                    let of = |tile: Tile| &cells[tile as usize * planes + plane];
                    let square = match phase {
                        0 => [of(tile), of(beside), of(vertical), of(diagonal)],
                        _ => [of(diagonal), of(vertical), of(beside), of(tile)],
                    };
                    gather(simd, square, phase, batch, slot);
                    prefetch_rows(next.as_ptr().wrapping_add((tile as usize - first) * planes + plane));
                }
                transpose_each(simd, &mut batch[..groups * lanes::<S>() * PADDED_ROWS]);
            }
            for &tile in self.tiles.iter().skip((index + 1) * BATCH).take(BATCH) {
                prefetch_rows(cells.as_ptr().wrapping_add(tile as usize * planes));
                prefetch(links.as_ptr().wrapping_add(tile as usize));
            }

            self.stepper.evolve_interleaved(work, groups, PADDED_ROWS, pass.generations, pass.odd);

            let batches: &mut [Batch] = &mut work.as_chunks_mut().0[front..][..planes];
            for batch in &mut *batches {
                for group in batch.chunks_exact_mut(lanes::<S>() * PADDED_ROWS).take(groups) {
                    transpose_each(simd, &mut group[..lanes::<S>() * HEIGHT]);
                }
            }
            for (slot, &tile) in tiles.iter().enumerate().take(BATCH) {
                let (tile, readers) = (tile as usize, links[tile as usize][phase]);
                let (mut rim, mut all) = (S::u64s::splat(simd, 0), S::u64s::splat(simd, 0));
                for (batch, rows) in batches.iter().zip(&mut next[(tile - first) * planes..][..planes]) {
                    let [in_rim, inside] = scatter(simd, batch, slot, phase, rows);
                    (rim, all) = (rim | in_rim, all | in_rim | inside);
                }
                // The next pass looks the other way, so the tiles that will read this one are those that it read.
                let columns = low_bits(MARGIN as u32) << ((1 - phase) * (WIDTH - MARGIN));
                let seen = [any::<S>(all & columns), any::<S>(rim), any::<S>(rim & columns)];
                woken[tile / 64] |= u64::from(any::<S>(all)) << (tile % 64);
                for (reader, seen) in readers.into_iter().zip(seen) {
                    woken[reader as usize / 64] |= u64::from(seen) << (reader % 64);
                }
                // A reader that does not exist is tile 0.
                if woken[0] & 1 == 1 {
                    woken[0] ^= 1;
                    find_missing(pass, tile, seen, &mut self.missing);
                }
            }
        }
    }
}

/// Adds the places of the readers that have `seen` a tile change, and do not exist.
#[cold]
fn find_missing(pass: &Pass<'_>, tile: usize, seen: [bool; 3], missing: &mut Vec<Place>) {
    let ((column, row), readers) = (pass.grid.places[tile], pass.grid.links[tile][pass.phase]);
    let sides = (0..3).filter(|&side| seen[side] && readers[side] == 0);
    missing.extend(sides.map(|side| READS[pass.phase][side]).map(|(dx, dy)| (column + dx, row + dy)));
}

/// Where the tile in this slot of a batch has the vector that starts at `row`.
#[inline(always)]
fn offset<S: Simd>(slot: usize, row: usize) -> usize {
    let (slot, lanes) = (slot % BATCH, lanes::<S>());
    (slot / lanes * PADDED_ROWS + row + slot % lanes) * lanes
}

/// Fills a slot from 2×2 tiles: from their top-left corner in phase 0, and up to the opposite one in phase 1.
#[inline(always)]
fn gather<S: Simd>(simd: S, square: [&Rows; 4], phase: usize, batch: &mut Batch, slot: usize) {
    let (left, top) = (phase * (WIDTH - MARGIN), phase * (HEIGHT - MARGIN));
    for index in 0..PADDED_ROWS / lanes::<S>() {
        let row = top + index * lanes::<S>();
        let (west, east) = if row < HEIGHT { (square[0], square[1]) } else { (square[2], square[3]) };
        let (west, east) = (load(simd, west, row % HEIGHT), load(simd, east, row % HEIGHT));
        store::<S>(west >> left as u32 | east << (WIDTH - left) as u32, batch, offset::<S>(slot, row - top));
    }
}

/// Writes a slot over `rows`. Returns the columns that changed: in the rows that the tile above or below will read,
/// and in the others.
#[inline(always)]
fn scatter<S: Simd>(simd: S, batch: &Batch, slot: usize, phase: usize, rows: &mut Rows) -> [S::u64s; 2] {
    let rim = if phase == 0 { HEIGHT - MARGIN..HEIGHT } else { 0..MARGIN };
    let mut changes = [S::u64s::splat(simd, 0); 2];
    for index in 0..HEIGHT / lanes::<S>() {
        let row = index * lanes::<S>();
        let cells = load(simd, batch, offset::<S>(slot, row)) & low_bits(WIDTH as u32);
        changes[usize::from(!rim.contains(&row))] |= cells ^ load(simd, rows, row);
        store::<S>(cells, rows, row);
    }
    changes
}

#[inline(always)]
fn any<S: Simd>(bits: S::u64s) -> bool {
    !bits.simd_eq(0).all_true()
}

#[inline(always)]
fn prefetch_rows(rows: *const Rows) {
    prefetch(rows);
    prefetch(rows.wrapping_byte_add(64));
}
