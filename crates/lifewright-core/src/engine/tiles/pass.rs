//! One thread's part of a pass over the tiles.

use fearless_simd::{dispatch, prelude::*};

use super::grid::{Grid, Place, READS, members};
use super::{MARGIN, SIDE};
use crate::engine::kernel::{Kernel, lanes, load, store};
use crate::engine::words::Words;
use crate::pattern::low_bits;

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
    square: Words,
    /// A bit for each tile that must be awake in the next pass.
    pub(super) woken: Vec<u64>,
    /// Tiles that must be awake, and do not exist yet.
    pub(super) missing: Vec<Place>,
}

impl Worker {
    pub(super) fn new(kernel: &Kernel) -> Self {
        Self {
            kernel: kernel.clone(),
            square: Words::zeroed(kernel.planes() * 64),
            woken: Vec::new(),
            missing: Vec::new(),
        }
    }

    /// Computes the tiles in `awake`. That and `next`, which gets their cells, both start at tile `first`.
    pub(super) fn run(&mut self, pass: &Pass<'_>, first: usize, awake: &[u64], next: &mut [u64]) {
        self.woken.resize(pass.grid.awake.len(), 0);
        dispatch!(self.kernel.level(), simd => self.run_with(simd, pass, first, awake, next));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, pass: &Pass<'_>, first: usize, awake: &[u64], next: &mut [u64]) {
        let (cells, next) = (pass.cells.as_chunks::<SIDE>().0, next.as_chunks_mut::<SIDE>().0);
        let square = self.square.as_chunks_mut::<64>().0;
        let planes = square.len();
        for tile in members(awake, first) {
            let [beside, vertical, diagonal] = pass.grid.links[tile][pass.phase].map(|tile| tile as usize);
            for (plane, rows) in square.iter_mut().enumerate() {
                let of = |tile: usize| &cells[tile * planes + plane];
                let (top, bottom) = rows.split_at_mut(if pass.phase == 0 { SIDE } else { MARGIN });
                if pass.phase == 0 {
                    join(simd, top, of(tile), of(beside), 0);
                    join(simd, bottom, of(vertical), of(diagonal), 0);
                } else {
                    join(simd, top, &of(diagonal)[SIDE - MARGIN..], &of(vertical)[SIDE - MARGIN..], SIDE - MARGIN);
                    join(simd, bottom, of(beside), of(tile), SIDE - MARGIN);
                }
            }
            self.kernel.evolve_square(square, pass.generations, pass.odd);

            let mut changed = Change::<S>::none(simd);
            for (rows, old) in square.iter().zip(&mut next[(tile - first) * planes..]) {
                changed.replace(simd, old, rows, pass.phase);
            }
            let (anywhere, near_rim) = changed.columns();
            if anywhere == 0 {
                continue;
            }
            // The next pass looks the other way, so the tiles that will read this one are those that it read.
            let rim = low_bits(MARGIN as u32) << if pass.phase == 0 { SIDE - MARGIN } else { 0 };
            self.woken[tile / 64] |= 1 << (tile % 64);
            let readers = [(beside, anywhere & rim), (vertical, near_rim), (diagonal, near_rim & rim)];
            for ((reader, seen), (dx, dy)) in readers.into_iter().zip(READS[pass.phase]) {
                self.woken[reader / 64] |= u64::from(seen != 0) << (reader % 64);
                if (reader == 0) & (seen != 0) {
                    let (column, row) = pass.grid.places[tile];
                    self.missing.push((column + dx, row + dy));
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
        let rim = if phase == 0 { SIDE - MARGIN..SIDE } else { 0..MARGIN };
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

    /// Those of all rows, and those of the rim's rows.
    #[inline(always)]
    fn columns(&self) -> (u64, u64) {
        let any = |bits: S::u64s| bits.as_slice().iter().fold(0, |any, word| any | word);
        (any(self.rim | self.inner), any(self.rim))
    }
}
