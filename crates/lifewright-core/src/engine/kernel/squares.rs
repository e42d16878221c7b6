//! Squares of 64×64 cells, a word for each row.

use fearless_simd::{dispatch, prelude::*};

use super::logic::{Layout, Sweep};
use super::stages::{Stages, occupied_rows};
use super::{Stepper, lanes, load, store, transpose};
use crate::pattern::Plane;

/// The words of a square's working plane: a step may read a little below the last row.
const PADDED: usize = 64 + 8;

impl Stepper {
    /// Runs squares, given as their planes, from an `odd` or even generation. After g generations, up to 31,
    /// the top-left square of side 64 - 2g is right, and shows the cells that lay from (g, g) on.
    #[inline(never)]
    pub(crate) fn evolve_squares(&mut self, squares: &mut [Plane], generations: u32, odd: bool) {
        let mut work = std::mem::take(&mut self.squares);
        work.grow_to(self.kernel.working_planes() * 64 * 8);
        dispatch!(self.kernel.level, simd => self.in_groups(simd, squares, generations, odd, &mut work));
        self.squares = work;
    }

    #[inline(always)]
    fn in_groups<S: Simd>(&mut self, simd: S, squares: &mut [Plane], generations: u32, odd: bool, work: &mut [u64]) {
        let (planes, working) = (self.kernel.planes(), self.kernel.working_planes());
        for group in squares.chunks_mut(lanes::<S>() * planes) {
            // Interleaved squares need no shuffles, so that is the faster way if few of its lanes are idle.
            if 4 * group.len() >= 3 * lanes::<S>() * planes {
                self.as_interleaved(simd, group, generations, odd, &mut work[..working * 64 * lanes::<S>()]);
            } else {
                for square in group.chunks_exact_mut(planes) {
                    self.alone(simd, square, generations, odd, &mut work[..working * PADDED]);
                }
            }
        }
    }

    #[inline(always)]
    fn as_interleaved<S: Simd>(
        &mut self,
        simd: S,
        squares: &mut [Plane],
        generations: u32,
        odd: bool,
        work: &mut [u64],
    ) {
        let (planes, lanes) = (self.kernel.planes(), lanes::<S>());
        let (states_at, last) = (work.len() - planes * 64 * lanes, squares.len() / planes - 1);
        // Idle lanes repeat the last square.
        let square = |lane: usize, plane: usize| lane.min(last) * planes + plane;
        let mut vectors = [S::u64s::splat(simd, 0); 8];
        for (plane, group) in work[states_at..].chunks_exact_mut(64 * lanes).enumerate() {
            for (index, rows) in group.chunks_exact_mut(lanes * lanes).enumerate() {
                for (lane, vector) in vectors[..lanes].iter_mut().enumerate() {
                    *vector = load(simd, &squares[square(lane, plane)], index * lanes);
                }
                for (row, &vector) in transpose(simd, vectors)[..lanes].iter().enumerate() {
                    store::<S>(vector, rows, row * lanes);
                }
            }
        }
        self.evolve_interleaved(work, 1, 64, generations, odd);
        let valid = (64 - 2 * generations as usize).div_ceil(lanes);
        for (plane, group) in work[states_at..].chunks_exact(64 * lanes).enumerate() {
            for (index, rows) in group.chunks_exact(lanes * lanes).enumerate().take(valid) {
                for (row, vector) in vectors[..lanes].iter_mut().enumerate() {
                    *vector = load(simd, rows, row * lanes);
                }
                for (lane, &vector) in transpose(simd, vectors)[..lanes].iter().enumerate() {
                    store::<S>(vector, &mut squares[square(lane, plane)], index * lanes);
                }
            }
        }
    }

    #[inline(always)]
    fn alone<S: Simd>(&mut self, simd: S, planes: &mut [Plane], generations: u32, odd: bool, work: &mut [u64]) {
        let states_at = work.len() - planes.len() * PADDED;
        for (padded, plane) in work[states_at..].as_chunks_mut::<PADDED>().0.iter_mut().zip(&*planes) {
            padded[..64].copy_from_slice(plane);
        }
        self.prepare(work);
        // A stage has an even number of generations, unless it is the last.
        for (rows, generations) in Stages::new(occupied_rows(simd, planes), generations) {
            let (vectors, pitch) = ((rows.len() / lanes::<S>()) as u16, 8 * lanes::<S>() as u16);
            let sweep = Sweep { layout: Layout::Square, rows: vectors, pitch, columns: 1, spacing: 0 };
            self.evolve(sweep, generations, odd, &mut work[rows.start..], PADDED);
        }
        for (padded, plane) in work[states_at..].as_chunks::<PADDED>().0.iter().zip(planes) {
            plane.copy_from_slice(&padded[..64]);
        }
    }
}
