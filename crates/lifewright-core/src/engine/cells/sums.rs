//! Larger than Life, at a cost a cell that does not grow with the area of the neighbourhood.
//!
//! With running totals along each row, the count of a neighbourhood is the sum of the totals down its right edge, less
//! those down its left edge. With running totals of those along a line's slope, a straight stretch of an edge is the
//! difference of two numbers. A square has two such stretches, a diamond four, and a circle about twice its range.

use std::array::from_fn;

use super::kernel::{LANES, Window, lanes};
use crate::rule::{RangeRule, Shape, age};

/// The bytes of totals for each cell of a window, at most.
pub(super) const BYTES_PER_CELL: u64 = 8;

#[derive(Default)]
pub(super) struct Sums {
    /// A table for each slope. It has a spare row on top, and a spare column on each side of those of `along_row`.
    totals: Vec<u32>,
    /// The straight stretches of the two edges. They depend only on the rule.
    stretches: Vec<Stretch>,
}

/// Two places in a table of totals, as (column, row) from the neighbourhood's corner. The second is subtracted.
struct Stretch {
    table: usize,
    ends: [(isize, isize); 2],
}

fn slopes(shape: Shape) -> &'static [isize] {
    if shape == Shape::Diamond { &[1, -1] } else { &[0] }
}

fn stretches(rule: &RangeRule) -> Vec<Stretch> {
    let range = rule.range as isize;
    let reach = |row: isize| rule.shape.reach(rule.range, row.abs_diff(range) as u32) as isize;
    // How much farther this row reaches than the one above, if they are to be in one stretch.
    let widening = |row: isize| {
        if rule.shape != Shape::Diamond {
            0
        } else if row <= range {
            1
        } else {
            -1
        }
    };
    let rows: Vec<_> = (0..=2 * range).collect();
    let straight = rows.chunk_by(|&a, &b| widening(a) == widening(b) && reach(b) - reach(a) == widening(b));
    let edges = straight.flat_map(|rows| {
        let (first, last, slope) = (rows[0], rows[rows.len() - 1], widening(rows[0]));
        let (before, after) = (reach(first) - slope, reach(last));
        [
            Stretch {
                table: usize::from(slope < 0),
                ends: [(range + 1 + after, last + 1), (range + 1 + before, first)],
            },
            Stretch { table: usize::from(slope > 0), ends: [(range - before, first), (range - after, last + 1)] },
        ]
    });
    edges.collect()
}

impl Sums {
    #[inline(always)]
    pub(super) fn run(&mut self, rule: &RangeRule, odd: bool, window: Window, next: &mut [u8]) {
        if self.stretches.is_empty() {
            self.stretches = stretches(rule);
        }
        let range = rule.range as usize;
        let (stride, rows) = (window.stride + 3, next.len() / window.pitch() + 2 * range);
        let table_len = (rows + 1) * stride;
        self.total(window, table_len, slopes(rule.shape));
        let offsets = self.stretches.iter().map(|stretch| {
            stretch.ends.map(|(column, row)| stretch.table * table_len + (row * stride as isize + column + 1) as usize)
        });
        let offsets: Vec<_> = offsets.collect();
        for (y, row) in next.chunks_exact_mut(window.pitch()).enumerate() {
            for (index, next) in row.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                let mut counts = [0u32; LANES];
                for ends in &offsets {
                    let at = y * stride + index * LANES;
                    let (added, taken) = (lanes(&self.totals, at + ends[0]), lanes(&self.totals, at + ends[1]));
                    counts = from_fn(|x| counts[x].wrapping_add(added[x]).wrapping_sub(taken[x]));
                }
                *next = decide(
                    rule,
                    odd,
                    lanes(window.cells, (y + range) * window.stride + range + index * LANES),
                    &counts,
                );
            }
        }
    }

    /// Fills the tables. The spare cells hold anything and the totals wrap around: neither changes a difference.
    #[inline(always)]
    fn total(&mut self, window: Window, table_len: usize, slopes: &[isize]) {
        let stride = window.stride + 3;
        self.totals.resize(self.totals.len().max(table_len * slopes.len()), 0);
        let mut along_row = vec![0; window.stride + 1];
        for (start, cells) in (stride..table_len).step_by(stride).zip(window.cells.chunks(window.stride)) {
            let mut total = 0;
            for (sum, &cell) in along_row[1..].iter_mut().zip(cells) {
                total += u32::from(cell == 1);
                *sum = total;
            }
            for (table, &slope) in self.totals.chunks_exact_mut(table_len).zip(slopes) {
                let (above, row) = table[start - stride..start + stride].split_at_mut(stride);
                for ((sum, above), along) in row[1..].iter_mut().zip(&above[(1 - slope) as usize..]).zip(&along_row) {
                    *sum = above.wrapping_add(*along);
                }
            }
        }
    }
}

#[inline(always)]
fn decide(rule: &RangeRule, odd: bool, cells: &[u8; LANES], counts: &[u32; LANES]) -> [u8; LANES] {
    let mut lives = [0u8; LANES];
    for (state, runs) in (0..).zip(&rule.counts[usize::from(odd)]) {
        for run in runs {
            let (low, high) = (*run.start() as i32, *run.end() as i32);
            let fits: [u8; LANES] =
                from_fn(|x| if (counts[x] as i32 >= low) & (counts[x] as i32 <= high) { 255 } else { 0 });
            lives = from_fn(|x| lives[x] | if cells[x] == state { fits[x] } else { 0 });
        }
    }
    from_fn(|x| age(cells[x], lives[x] != 0, rule.states))
}
