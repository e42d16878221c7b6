//! Runs one patch of a board, which is small enough to stay in the cache.
//!
//! Along each axis it has a margin of a cell for each generation, on both sides. But where it goes all the way round a
//! torus it needs none: before each generation, its first two lines are copied behind its last.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::bands::{BANDS, from_banded, to_banded};
use super::grid::Grid;
use crate::engine::kernel::{Kernel, Stepper, lanes};
use crate::engine::words::Words;
use crate::geometry::Area;
use crate::pattern::low_bits;

/// The first band's bit of each byte.
const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;

/// What all patches of a pass share.
pub(super) struct Pass<'a> {
    pub(super) grid: &'a Grid,
    /// Where the new cells are in the world.
    pub(super) area: Area,
    pub(super) generations: usize,
    pub(super) odd: bool,
    /// Whether a patch wraps round, across and down.
    pub(super) wraps: [bool; 2],
}

/// Scratch space for one thread.
#[derive(Clone, Debug)]
pub(super) struct Patch {
    stepper: Stepper,
    /// The cells as the kernel takes them.
    banded: Words,
    /// One plane of one column, its rows in order.
    rows: Words,
}

impl Patch {
    pub(super) fn new(kernel: &Kernel) -> Self {
        Self { stepper: Stepper::new(kernel), banded: Words::default(), rows: Words::default() }
    }

    /// Computes these `rows` of the columns in `next`, which start at the new column `first`.
    pub(super) fn run(&mut self, pass: &Pass<'_>, first: usize, rows: Range<usize>, next: &mut [u64]) {
        dispatch!(self.stepper.kernel.level(), simd => self.run_with(simd, pass, first, rows, next));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, pass: &Pass<'_>, first: usize, rows: Range<usize>, next: &mut [u64]) {
        let (grid, generations, width, height) = (pass.grid, pass.generations, pass.area.width(), pass.area.height());
        let [margin_x, margin_y] = pass.wraps.map(|wraps| if wraps { 0 } else { generations });
        let own_width = (next.len() / (grid.planes * height) * 64).min(width - first * 64);
        let band = (rows.len() + 2 * margin_y).div_ceil(BANDS).max(lanes::<S>()).next_multiple_of(2);
        let columns = (own_width + 2 * margin_x).div_ceil(64);
        // An odd number of cache lines spreads a strip's rows over the cache.
        let pitch = ((columns + 1) | 1) * 8;
        let (plane_len, planes) = ((band + 2) * pitch, self.stepper.kernel.working_planes());
        let states_at = (planes - grid.planes) * plane_len;
        self.banded.grow_to(planes * plane_len);
        self.rows.grow_to(BANDS * band);
        let (banded, in_order) = (&mut self.banded[..planes * plane_len], &mut self.rows[..BANDS * band]);

        let mut x = pass.area.left - grid.area.left + (first * 64) as i64 - generations as i64;
        let mut y = pass.area.top - grid.area.top + rows.start as i64 - generations as i64;
        for (plane, cells) in banded[states_at..].chunks_exact_mut(plane_len).enumerate() {
            for column in 0..columns {
                grid.read(x + column as i64 * 64, y, plane, in_order);
                to_banded(simd, in_order, &mut cells[column * 8..], pitch);
            }
        }
        self.stepper.prepare(banded);

        for generation in 0..generations {
            for plane in banded.chunks_exact_mut(plane_len) {
                // Below each band lie the first two rows of the next.
                let (top, below) = plane.split_at_mut(band * pitch);
                below.iter_mut().zip(top).for_each(|(below, top)| *below = *top >> 1);
                if pass.wraps[1] {
                    wrap_rows(plane, pitch, height);
                }
                if pass.wraps[0] {
                    wrap_columns(plane, pitch, width);
                }
            }
            let valid = own_width + 2 * margin_x.saturating_sub(generation + 1);
            self.stepper.step_banded(banded, (pitch * 8) as u16, valid, pass.odd ^ (generation % 2 == 1));
            (x, y) = (x + 1, y + 1);
            if grid.topology.has_walls() {
                for plane in banded.chunks_exact_mut(plane_len) {
                    clear_walls(plane, pitch, [-1 - x, width as i64 - x], [-1 - y, height as i64 - y]);
                }
            }
        }

        for (index, next) in next.chunks_exact_mut(height).enumerate() {
            let (column, plane) = (index / grid.planes, index % grid.planes);
            from_banded(simd, &banded[states_at + plane * plane_len + column * 8..], pitch, in_order);
            let inside = low_bits((own_width - column * 64).min(64) as u32);
            next[rows.clone()].iter_mut().zip(&*in_order).for_each(|(next, word)| *next = word & inside);
        }
    }
}

/// Copies the first two columns of a plane to those after `width`. Its rows are `pitch` words apart.
#[inline(always)]
fn wrap_columns(plane: &mut [u64], pitch: usize, width: usize) {
    for row in bytemuck::cast_slice_mut::<_, u8>(plane).chunks_exact_mut(8 * pitch) {
        row[width] = row[0];
        row[width + 1] = row[1];
    }
}

/// The same for rows. One of the first two of a band also lies below the band before.
#[inline(always)]
fn wrap_rows(plane: &mut [u64], pitch: usize, height: usize) {
    let band = plane.len() / pitch - 2;
    for y in [height, height + 1] {
        let holders =
            (0..BANDS).filter_map(|bit| Some((bit, y.checked_sub(bit * band).filter(|&row| row < band + 2)?)));
        for (bit, row) in holders {
            let (from, mask) = ((y - height) % height, LOWEST_BITS << bit);
            // The first band gives the row, and that may be the same row of the plane.
            for at in 0..pitch {
                let (source, word) = (plane[from * pitch + at], &mut plane[row * pitch + at]);
                *word = *word & !mask | source << bit & mask;
            }
        }
    }
}

/// Empties those of these columns and rows that a plane has. Its rows are `pitch` words apart.
#[inline(always)]
fn clear_walls(plane: &mut [u64], pitch: usize, columns: [i64; 2], rows: [i64; 2]) {
    let band = plane.len() / pitch - 2;
    let within = |wall: i64, len: usize| usize::try_from(wall).ok().filter(|&wall| wall < len);
    for x in columns.into_iter().filter_map(|wall| within(wall, pitch * 8)) {
        plane.chunks_exact_mut(pitch).for_each(|row| row[x / 8] &= !(0xFF << (x % 8 * 8)));
    }
    for y in rows.into_iter().filter_map(|wall| within(wall, BANDS * band)) {
        plane[y % band * pitch..][..pitch].iter_mut().for_each(|word| *word &= !(LOWEST_BITS << (y / band)));
    }
}
