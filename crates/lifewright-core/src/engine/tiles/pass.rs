//! One thread's part of a pass over the tiles.

use fearless_simd::{dispatch, prelude::*};

use super::grid::{Grid, Place, READS, Tile};
use super::{MARGIN, SIDE};
use crate::engine::kernel::{BATCH, Kernel, lanes, load, store};
use crate::engine::words::Words;
use crate::pattern::{low_bits, set_bits};

/// Where the margin on the right, and at the bottom, of a tile begins.
const INNER: usize = SIDE - MARGIN;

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
pub(super) struct Worker {
    kernel: Kernel,
    squares: Words,
    tiles: Vec<usize>,
    /// A bit for each tile that must be awake in the next pass.
    pub(super) woken: Vec<u64>,
    /// Tiles that must be awake, and do not exist yet.
    pub(super) missing: Vec<Place>,
}

impl Worker {
    pub(super) fn new(kernel: &Kernel) -> Self {
        Self {
            kernel: kernel.clone(),
            squares: Words::zeroed(BATCH * kernel.planes() * 64),
            tiles: Vec::new(),
            woken: Vec::new(),
            missing: Vec::new(),
        }
    }

    /// Computes the tiles in `awake`. That and `next`, which gets their cells, both start at tile `first`.
    pub(super) fn run(&mut self, pass: &Pass<'_>, first: usize, awake: &[u64], next: &mut [u64]) {
        self.woken.resize(pass.grid.awake.len(), 0);
        // With the phase and the number of planes known to the compiler, a tile takes no loop and few checks.
        dispatch!(self.kernel.level(), simd => match (pass.phase, self.kernel.planes()) {
            (0, 1) => self.run_with(simd, 0, 1, pass, first, awake, next),
            (_, 1) => self.run_with(simd, 1, 1, pass, first, awake, next),
            (phase, planes) => self.run_with(simd, phase, planes, pass, first, awake, next),
        });
    }

    /// Goes in batches, a stage at a time: one tile alone is a long chain in which each step waits for the last.
    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        phase: usize,
        planes: usize,
        pass: &Pass<'_>,
        first: usize,
        awake: &[u64],
        next: &mut [u64],
    ) {
        let (cells, next) = (pass.cells.as_chunks::<SIDE>().0, next.as_chunks_mut::<SIDE>().0);
        let (squares, woken) = (self.squares.as_chunks_mut::<64>().0, &mut self.woken[..]);
        self.tiles.clear();
        for (index, &word) in awake.iter().enumerate() {
            self.tiles.extend(set_bits(word).map(|bit| first + index * 64 + bit));
        }
        for batch in self.tiles.chunks(BATCH) {
            for (&tile, square) in batch.iter().zip(squares.chunks_exact_mut(planes)) {
                let [beside, vertical, diagonal] = pass.grid.links[tile][phase];
                for (plane, rows) in square.iter_mut().enumerate() {
                    let of = |tile: Tile| &cells[tile as usize * planes + plane][..];
                    if phase == 0 {
                        join(simd, &mut rows[..SIDE], of(tile as Tile), of(beside), 0);
                        join(simd, &mut rows[SIDE..], of(vertical), of(diagonal), 0);
                    } else {
                        join(simd, &mut rows[..MARGIN], &of(diagonal)[INNER..], &of(vertical)[INNER..], INNER);
                        join(simd, &mut rows[MARGIN..], of(beside), of(tile as Tile), INNER);
                    }
                }
            }
            self.kernel.evolve_squares(&mut squares[..batch.len() * planes], pass.generations, pass.odd);
            for (&tile, square) in batch.iter().zip(squares.chunks_exact(planes)) {
                let mut change = Change::<S>::none(simd);
                for (plane, rows) in square.iter().enumerate() {
                    change.replace(simd, &mut next[(tile - first) * planes + plane], rows, phase);
                }
                // The next pass looks the other way, so the tiles that will read this one are those that it read.
                let (changed, seen) = change.seen(phase);
                woken[tile / 64] |= u64::from(changed) << (tile % 64);
                for side in 0..3 {
                    let reader = pass.grid.links[tile][phase][side] as usize;
                    woken[reader / 64] |= u64::from(seen[side]) << (reader % 64);
                    if reader < usize::from(seen[side]) {
                        let ((column, row), (dx, dy)) = (pass.grid.places[tile], READS[phase][side]);
                        self.missing.push((column + dx, row + dy));
                    }
                }
            }
        }
    }
}

/// Fills `rows` from two tiles side by side, leaving out the first `skip` columns.
#[inline(always)]
fn join<S: Simd>(simd: S, rows: &mut [u64], west: &[u64], east: &[u64], skip: usize) {
    for index in 0..rows.len() / lanes::<S>() {
        let at = index * lanes::<S>();
        store::<S>(load(simd, west, at) >> skip as u32 | load(simd, east, at) << (SIDE - skip) as u32, rows, at);
    }
}

/// The columns in which a tile changed: in the rows that the tile above or below will read, and in the others.
struct Change<S: Simd> {
    rim: S::u64s,
    inner: S::u64s,
}

impl<S: Simd> Change<S> {
    #[inline(always)]
    fn none(simd: S) -> Self {
        Self { rim: S::u64s::splat(simd, 0), inner: S::u64s::splat(simd, 0) }
    }

    #[inline(always)]
    fn replace(&mut self, simd: S, old: &mut [u64; SIDE], new: &[u64; 64], phase: usize) {
        let rim = if phase == 0 { INNER..SIDE } else { 0..MARGIN };
        for index in 0..SIDE / lanes::<S>() {
            let at = index * lanes::<S>();
            let cells = load(simd, new, at) & low_bits(SIDE as u32);
            let difference = cells ^ load(simd, old, at);
            store::<S>(cells, old, at);
            if rim.contains(&at) {
                self.rim |= difference;
            } else {
                self.inner |= difference;
            }
        }
    }

    /// Whether anything changed, and whether each of the tiles at [`READS`] can see it.
    #[inline(always)]
    fn seen(&self, phase: usize) -> (bool, [bool; 3]) {
        let columns = low_bits(MARGIN as u32) << if phase == 0 { INNER } else { 0 };
        let all = self.rim | self.inner;
        (any::<S>(all), [any::<S>(all & columns), any::<S>(self.rim), any::<S>(self.rim & columns)])
    }
}

#[inline(always)]
fn any<S: Simd>(bits: S::u64s) -> bool {
    !bits.simd_eq(0).all_true()
}
