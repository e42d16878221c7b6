//! One thread's use of a kernel.
//!
//! It works on *working planes* of equal length, one after another: the planes of the states and, if there are several,
//! one more in front that marks the cells in state 1.

use fearless_simd::dispatch;

use super::logic::{Layout, Scratch, Sweep};
use super::{Kernel, ageing};
use crate::engine::words::Words;

const _: () = assert!(cfg!(target_endian = "little"), "the banded layout's bytes are filled through words");

/// Rows of the banded layout that are swept at a time: few enough that the next column finds them in the nearest cache.
const RUN: usize = 48;

#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    pub(in crate::engine) kernel: Kernel,
    scratch: Scratch,
    /// The working planes of the squares that are being run.
    pub(super) squares: Words,
}

impl Stepper {
    pub(crate) fn new(kernel: &Kernel) -> Self {
        Self { kernel: kernel.clone(), scratch: Scratch::default(), squares: Words::default() }
    }

    /// Fills in the front plane once the states have been set.
    #[inline(always)]
    pub(in crate::engine) fn prepare(&self, cells: &mut [u64]) {
        if self.kernel.has_ageing() {
            let (alive, planes) = cells.split_at_mut(cells.len() / self.kernel.working_planes());
            ageing::find_alive(alive, planes);
        }
    }

    /// Runs the interleaved layout. A plane holds *groups*, each with a piece 64 cells wide in each lane and a vector
    /// for each row. This many of them are run. `rows` is even, and more than twice the generations.
    #[inline(always)]
    pub(in crate::engine) fn evolve_interleaved(
        &mut self,
        cells: &mut [u64],
        groups: usize,
        rows: usize,
        generations: u32,
        odd: bool,
    ) {
        let pitch = self.kernel.vector_bytes;
        let (columns, spacing) = (groups as u16, rows as u32 * u32::from(pitch));
        let sweep = Sweep { layout: Layout::Interleaved, rows: rows as u16 - 2, pitch, columns, spacing };
        let len = if self.kernel.has_ageing() { cells.len() / self.kernel.working_planes() } else { 0 };
        self.prepare(cells);
        self.evolve(sweep, generations, odd, cells, len);
    }

    /// Runs the first `width` cells of each row of the banded layout for one generation. A byte holds a cell of each of
    /// eight bands of rows, and adjacent bytes hold adjacent cells, so nothing is shifted.
    ///
    /// A plane has an even number of rows, of which the last two are only read. A row has `pitch` bytes: a multiple of 64,
    /// and at least 64 more than `width`.
    pub(in crate::engine) fn step_banded(&mut self, cells: &mut [u64], pitch: u16, width: usize, odd: bool) {
        let (len, row, vector) =
            (cells.len() / self.kernel.working_planes(), usize::from(pitch) / 8, self.kernel.vector_bytes);
        let (rows, columns) = (len / row - 2, width.div_ceil(vector.into()) as u16);
        for top in (0..rows).step_by(RUN) {
            let rows = RUN.min(rows - top) as u16;
            let sweep = Sweep { layout: Layout::Banded, rows, pitch, columns, spacing: vector.into() };
            self.evolve(sweep, 1, odd, &mut cells[top * row..], len);
        }
    }

    /// The planes start `len` words apart.
    #[inline(always)]
    pub(super) fn evolve(&mut self, sweep: Sweep, generations: u32, odd: bool, cells: &mut [u64], len: usize) {
        match &self.kernel.logic[..] {
            [logic] if !self.kernel.has_ageing() => logic.run(sweep, generations, cells, &mut self.scratch),
            _ => self.one_by_one(sweep, generations, odd, cells, len),
        }
    }

    fn one_by_one(&mut self, mut sweep: Sweep, generations: u32, odd: bool, cells: &mut [u64], len: usize) {
        let kernel = &self.kernel;
        for logic in kernel.logic.iter().cycle().skip(odd.into()).take(generations as usize) {
            logic.run(sweep, 1, cells, &mut self.scratch);
            if kernel.has_ageing() {
                dispatch!(kernel.level, simd => ageing::age(simd, kernel.states, sweep, cells, len));
            }
            sweep = sweep.next_generation();
        }
    }
}
