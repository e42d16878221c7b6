//! One thread's part of a pass over the tiles.

use fearless_simd::{dispatch, prelude::*};

use super::grid::{Grid, Place, READS, Tile};
use super::{HEIGHT, MARGIN, WIDTH};
use crate::engine::kernel::{Kernel, Matrix, Stepper, lanes, load, store, transpose};
use crate::engine::words::Words;
use crate::pattern::{low_bits, set_bits};

/// Tiles that go through each stage together: with one group alone, each step would wait for the last.
const BATCH: usize = 16;

/// A tile with its margin.
const PADDED_ROWS: usize = HEIGHT + MARGIN;

/// One plane of a tile.
type Rows = [u64; HEIGHT];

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
    stepper: Stepper,
    groups: Words,
    tiles: Vec<Tile>,
    /// A bit for each tile that must be awake in the next pass.
    pub(super) woken: Vec<u64>,
    /// Tiles that must be awake, and do not exist yet.
    pub(super) missing: Vec<Place>,
}

impl Worker {
    pub(super) fn new(kernel: &Kernel) -> Self {
        Self {
            stepper: Stepper::new(kernel),
            groups: Words::zeroed(BATCH * kernel.working_planes() * PADDED_ROWS),
            tiles: Vec::new(),
            woken: Vec::new(),
            missing: Vec::new(),
        }
    }

    /// Computes the tiles in `awake`. That and `next`, which gets their cells, both start at tile `first`.
    pub(super) fn run(&mut self, pass: &Pass<'_>, first: usize, awake: &[u64], next: &mut [u64]) {
        self.woken.resize(pass.grid.awake.len(), 0);
        self.tiles.clear();
        for (index, &word) in awake.iter().enumerate() {
            self.tiles.extend(set_bits(word).map(|bit| (first + index * 64 + bit) as Tile));
        }
        let next = next.as_chunks_mut().0;
        // With the phase and the number of planes known to the compiler, a tile takes no loop and few checks.
        dispatch!(self.stepper.kernel.level(), simd => match (pass.phase, self.stepper.kernel.planes()) {
            (0, 1) => self.run_with(simd, 0, 1, pass, first, next),
            (_, 1) => self.run_with(simd, 1, 1, pass, first, next),
            (phase, planes) => self.run_with(simd, phase, planes, pass, first, next),
        });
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
        let (lanes, Some(&last)) = (lanes::<S>(), self.tiles.last()) else { return };
        // To compute a tile again changes nothing.
        self.tiles.resize(self.tiles.len().next_multiple_of(lanes), last);
        let (cells, links, woken) = (pass.cells.as_chunks().0, &pass.grid.links[..], &mut self.woken[..]);
        let plane_len = PADDED_ROWS * lanes;
        for batch in self.tiles.chunks(BATCH) {
            let (front, len) = (usize::from(planes > 1), batch.len() * PADDED_ROWS);
            let groups = &mut self.groups[..(front + planes) * len];
            for (index, tiles) in batch.chunks_exact(lanes).enumerate() {
                for plane in 0..planes {
                    let group = &mut groups[(front + plane) * len + index * plane_len..][..plane_len];
                    let mut sources = [[&[0; HEIGHT]; 4]; 8];
                    for (sources, &tile) in sources.iter_mut().zip(tiles) {
                        let [beside, vertical, diagonal] = links[tile as usize][phase];
                        let of = |tile: Tile| &cells[tile as usize * planes + plane];
                        *sources = match phase {
                            0 => [of(tile), of(beside), of(vertical), of(diagonal)],
                            _ => [of(diagonal), of(vertical), of(beside), of(tile)],
                        };
                    }
                    gather(simd, &sources, phase, group);
                }
            }
            self.stepper.evolve_interleaved(groups, batch.len() / lanes, PADDED_ROWS, pass.generations, pass.odd);
            for (index, tiles) in batch.chunks_exact(lanes).enumerate() {
                let mut change = Change::<S>::none(simd);
                for plane in 0..planes {
                    let group = &groups[(front + plane) * len + index * plane_len..][..plane_len];
                    let mut targets = [0; 8];
                    for (target, &tile) in targets.iter_mut().zip(tiles) {
                        *target = (tile as usize - first) * planes + plane;
                    }
                    change.scatter(simd, group, phase, next, &targets);
                }
                let (rims, alls) = change.by_lane(simd);
                for ((&tile, &rim), &all) in tiles.iter().zip(rims.as_slice()).zip(alls.as_slice()) {
                    // The next pass looks the other way, so the tiles that will read this one are those that it read.
                    let (tile, columns) = (tile as usize, low_bits(MARGIN as u32) << ((1 - phase) * (WIDTH - MARGIN)));
                    let seen = [all & columns != 0, rim != 0, rim & columns != 0];
                    woken[tile / 64] |= u64::from(all != 0) << (tile % 64);
                    for side in 0..3 {
                        let reader = links[tile][phase][side] as usize;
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
}

/// Fills each lane of `group` from 2×2 tiles: from their top-left corner in phase 0, and up to the opposite one in phase 1.
#[inline(always)]
fn gather<S: Simd>(simd: S, sources: &[[&Rows; 4]; 8], phase: usize, group: &mut [u64]) {
    let (left, top) = (phase * (WIDTH - MARGIN), phase * (HEIGHT - MARGIN));
    let (upper, lower) = group.split_at_mut((HEIGHT - top) * lanes::<S>());
    join(simd, sources, 0, (left, top), upper);
    join(simd, sources, 2, (left, 0), lower);
}

/// Fills `group` from the tiles at `west` and after it, from a column and a row on.
#[inline(always)]
fn join<S: Simd>(simd: S, sources: &[[&Rows; 4]; 8], west: usize, (left, top): (usize, usize), group: &mut [u64]) {
    let lanes = lanes::<S>();
    for index in 0..group.len() / (lanes * lanes) {
        let (at, mut rows) = (top + index * lanes, [S::u64s::splat(simd, 0); 8]);
        for (rows, tiles) in rows[..lanes].iter_mut().zip(sources) {
            *rows =
                load(simd, tiles[west], at) >> left as u32 | load(simd, tiles[west + 1], at) << (WIDTH - left) as u32;
        }
        for (row, cells) in transpose(simd, rows)[..lanes].iter().enumerate() {
            store::<S>(*cells, group, (index * lanes + row) * lanes);
        }
    }
}

/// For the tile of each lane, the columns that changed: in the rows that the tile above or below will read,
/// and in the others.
struct Change<S: Simd> {
    rim: Matrix<S>,
    inner: Matrix<S>,
}

impl<S: Simd> Change<S> {
    #[inline(always)]
    fn none(simd: S) -> Self {
        Self { rim: [S::u64s::splat(simd, 0); 8], inner: [S::u64s::splat(simd, 0); 8] }
    }

    /// Writes each lane of `group` over its target in `tiles`.
    #[inline(always)]
    fn scatter(&mut self, simd: S, group: &[u64], phase: usize, tiles: &mut [Rows], targets: &[usize; 8]) {
        let (lanes, rim) = (lanes::<S>(), if phase == 0 { HEIGHT - MARGIN..HEIGHT } else { 0..MARGIN });
        for index in 0..HEIGHT / lanes {
            let (at, mut rows) = (index * lanes, [S::u64s::splat(simd, 0); 8]);
            for (row, cells) in rows[..lanes].iter_mut().enumerate() {
                *cells = load(simd, group, (at + row) * lanes) & low_bits(WIDTH as u32);
            }
            for (lane, &cells) in transpose(simd, rows)[..lanes].iter().enumerate() {
                let difference = cells ^ load(simd, &tiles[targets[lane]], at);
                store::<S>(cells, &mut tiles[targets[lane]], at);
                if rim.contains(&at) {
                    self.rim[lane] |= difference;
                } else {
                    self.inner[lane] |= difference;
                }
            }
        }
    }

    /// The changed columns of the rim and of the whole, with each tile in its own lane.
    #[inline(always)]
    fn by_lane(&self, simd: S) -> (S::u64s, S::u64s) {
        let (rims, inners) = (transpose(simd, self.rim), transpose(simd, self.inner));
        let (mut rim, mut inner) = (rims[0], inners[0]);
        for index in 1..lanes::<S>() {
            rim |= rims[index];
            inner |= inners[index];
        }
        (rim, rim | inner)
    }
}
