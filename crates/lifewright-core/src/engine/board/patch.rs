//! A piece of a board on its way through the cache.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::grid::Grid;
use crate::engine::kernel::{Kernel, lanes, load, store, transpose};
use crate::engine::words::Words;
use crate::pattern::low_bits;

/// What all patches of a pass share.
pub(super) struct Pass<'a> {
    pub(super) grid: &'a Grid,
    pub(super) generations: usize,
    pub(super) odd: bool,
}

/// Scratch space for one thread.
#[derive(Clone, Debug)]
pub(super) struct Patch {
    kernel: Kernel,
    /// Columns as the kernel takes them: the rows are cut into a band for each lane.
    columns: Words,
    /// One plane of one column, its rows in order.
    rows: Words,
}

impl Patch {
    pub(super) fn new(kernel: &Kernel) -> Self {
        Self { kernel: kernel.clone(), columns: Words::default(), rows: Words::default() }
    }

    /// Computes these `rows` of the columns in `next`, which start at the grid's column `first`.
    pub(super) fn run(&mut self, pass: &Pass<'_>, first: usize, rows: Range<usize>, next: &mut [u64]) {
        dispatch!(self.kernel.level(), simd => self.run_with(simd, pass, first, rows, next));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, pass: &Pass<'_>, first: usize, rows: Range<usize>, next: &mut [u64]) {
        let (grid, margin, lanes) = (pass.grid, pass.generations, lanes::<S>());
        let own_columns = next.len() / (grid.planes * grid.height);
        let own_width = (own_columns * 64).min(grid.width - first * 64);
        let band = (rows.len() + 2 * margin).div_ceil(lanes).max(lanes).next_multiple_of(2);
        let plane_len = (band + 2) * lanes;
        let column_len = plane_len * self.kernel.column_planes();
        let states_at = column_len - plane_len * grid.planes;
        // The kernel reads one column more than it writes.
        let columns_for = |generations_left: usize| (own_width + 2 * generations_left).div_ceil(64) + 1;
        self.columns.grow_to(columns_for(margin) * column_len);
        self.rows.grow_to(band * lanes);
        let (columns, in_order) = (&mut *self.columns, &mut self.rows[..band * lanes]);

        let (mut x, mut y) = ((first * 64) as i64 - margin as i64, rows.start as i64 - margin as i64);
        for (index, column) in columns.chunks_exact_mut(column_len).take(columns_for(margin) - 1).enumerate() {
            for (plane, banded) in column[states_at..].chunks_exact_mut(plane_len).enumerate() {
                grid.read(x + index as i64 * 64, y, plane, in_order);
                regroup(simd, band, in_order, (band, 1), banded, (1, lanes));
            }
            self.kernel.prepare_column(column);
        }

        for generation in 0..margin {
            let columns = &mut columns[..columns_for(margin - generation - 1) * column_len];
            for plane in columns.chunks_exact_mut(plane_len) {
                // Below each band lie the first two rows of the next.
                for row in 0..2 {
                    let words = load(simd, plane, row * lanes);
                    store::<S>(words.slide::<1>(words), plane, (band + row) * lanes);
                }
            }
            self.kernel.step_columns(columns, column_len, pass.odd ^ (generation % 2 == 1));
            (x, y) = (x + 1, y + 1);
            if grid.has_walls() {
                for wall in [-1 - x, grid.width as i64 - x].into_iter().filter_map(|wall| usize::try_from(wall).ok()) {
                    let column = columns.chunks_exact_mut(column_len).nth(wall / 64).unwrap_or_default();
                    column.iter_mut().for_each(|word| *word &= !(1 << (wall % 64)));
                }
                let walls = [-1 - y, grid.height as i64 - y].into_iter().filter_map(|wall| usize::try_from(wall).ok());
                for wall in walls.filter(|&wall| wall < band * lanes) {
                    columns.chunks_exact_mut(plane_len).for_each(|plane| plane[wall % band * lanes + wall / band] = 0);
                }
            }
        }

        let planes = columns.chunks_exact(column_len).flat_map(|column| column[states_at..].chunks_exact(plane_len));
        for (index, (next, banded)) in next.chunks_exact_mut(grid.height).zip(planes).enumerate() {
            regroup(simd, band, banded, (1, lanes), in_order, (band, 1));
            let inside = low_bits((own_width - index / grid.planes * 64).min(64) as u32);
            next[rows.clone()].iter_mut().zip(&*in_order).for_each(|(next, word)| *next = word & inside);
        }
    }
}

/// Copies a table of a band for each lane by `band` rows, between a layout in which a vector holds adjacent rows
/// and one in which it holds all bands. The pairs give the distance between bands and between rows.
#[inline(always)]
fn regroup<S: Simd>(
    simd: S,
    band: usize,
    from: &[u64],
    source: (usize, usize),
    to: &mut [u64],
    target: (usize, usize),
) {
    let lanes = lanes::<S>();
    for first in (0..band).step_by(lanes) {
        let first = first.min(band - lanes);
        let place = |(bands, rows): (usize, usize), index: usize| first * rows + index * bands.max(rows);
        let mut vectors = [S::u64s::splat(simd, 0); 8];
        for (index, vector) in vectors[..lanes].iter_mut().enumerate() {
            *vector = load(simd, from, place(source, index));
        }
        for (index, vector) in transpose(simd, vectors)[..lanes].iter().enumerate() {
            store::<S>(*vector, to, place(target, index));
        }
    }
}
