//! A board's cells, and what is seen beyond its edges.

use std::ops::Range;

use crate::engine::thread_pool::ThreadPool;
use crate::engine::words::Words;
use crate::geometry::Area;
use crate::pattern::{BLOCK_LEVEL, Block, Node, low_bits};
use crate::rule::Topology;

/// Coordinates count from the top-left cell.
#[derive(Debug)]
pub(super) struct Grid {
    pub(super) topology: Topology,
    /// Where it is in the world.
    pub(super) area: Area,
    pub(super) planes: usize,
    /// For each column 64 cells wide, for each plane, a word for each row. There may be room for more.
    cells: Words,
}

impl Grid {
    pub(super) fn new(topology: Topology, planes: usize) -> Self {
        Self { topology, area: Area::default(), planes, cells: Words::default() }
    }

    /// Makes room for an area of this size, which holds the present one, and keeps the cells.
    pub(super) fn reserve(&mut self, area: Area) {
        self.cells.set_len(area.width().div_ceil(64) * self.planes * area.height());
    }

    /// The columns, this many at a time.
    pub(super) fn strips_mut(&mut self, columns: usize) -> impl Iterator<Item = &mut [u64]> {
        let (len, column_len) = (self.columns(), self.planes * self.area.height());
        self.cells[..len * column_len].chunks_mut(columns * column_len)
    }

    /// Fills an empty grid from a node whose top-left cell is the grid's.
    pub(super) fn load(&mut self, node: &Node, level: u32, pool: ThreadPool, shares: usize) {
        let height = self.area.height();
        pool.share_out(&mut vec![(); shares], self.strips_mut(1).enumerate().collect(), |(), (column, cells)| {
            load_column(node, level, (column, 0), cells, height);
        });
    }

    /// The bounds of the live cells, in the world. It is quick if they are near the edges.
    pub(super) fn live_area(&self) -> Option<Area> {
        let planes = |column: usize| (0..self.planes).map(move |plane| self.column(column, plane));
        let occupied = |column: usize| (column as i64, planes(column).flatten().fold(0, |any, word| any | word));
        let mut columns = (0..self.columns()).map(occupied).filter(|&(_, cells)| cells != 0);
        let (first, last) = (columns.clone().next()?, columns.next_back()?);
        let mut rows =
            (0..self.area.height()).filter(|&y| (0..self.columns()).flat_map(planes).any(|rows| rows[y] != 0));
        let (top, bottom) = (rows.clone().next()? as i64, rows.next_back()? as i64 + 1);
        let across = 64 * first.0 + i64::from(first.1.trailing_zeros())..64 * last.0 + i64::from(last.1.ilog2()) + 1;
        Some(Area::new(across, top..bottom).moved(self.area.corners()[0]))
    }

    /// The leaves of one column, each with its row.
    pub(super) fn leaves(&self, column: usize) -> impl Iterator<Item = (usize, Node)> {
        (0..self.area.height().div_ceil(64)).map(move |row| {
            let planes = (0..self.planes).map(|plane| {
                let (mut rows, words) = ([0; 64], &self.column(column, plane)[row * 64..]);
                rows[..words.len().min(64)].copy_from_slice(&words[..words.len().min(64)]);
                rows
            });
            (row, Node::leaf(Block::from_planes(planes.collect())))
        })
    }

    pub(super) fn columns(&self) -> usize {
        self.area.width().div_ceil(64)
    }

    #[inline(always)]
    pub(super) fn column(&self, column: usize, plane: usize) -> &[u64] {
        &self.cells[(column * self.planes + plane) * self.area.height()..][..self.area.height()]
    }

    /// Whether [`Self::read`] is right at any distance from the grid. On a twisted grid, a cell
    /// seen from across an edge would have to evolve by a mirrored rule.
    pub(super) fn has_deep_margin(&self) -> bool {
        self.topology.has_walls() || self.topology.is_plain_torus() || self.topology.is_endless()
    }

    /// Fills `words` with the 64 cells from `x` on, of the rows from `y` on.
    #[inline(always)]
    pub(super) fn read(&self, x: i64, y: i64, plane: usize, words: &mut [u64]) {
        let wraps = self.topology.is_plain_torus();
        words.fill(0);
        for (bit, cells) in stretches(x, 64, self.area.width(), wraps, 64) {
            let (source, mask) = (self.column(cells.start / 64, plane), low_bits(cells.len() as u32));
            for (at, rows) in stretches(y, words.len(), self.area.height(), wraps, usize::MAX) {
                for (word, source) in words[at..].iter_mut().zip(&source[rows]) {
                    *word |= (source >> (cells.start % 64) & mask) << bit;
                }
            }
        }
        if !self.has_deep_margin() {
            self.read_ring(x, y, plane, words);
        }
    }

    /// Adds the cells that are seen just outside a twisted grid.
    fn read_ring(&self, x: i64, y: i64, plane: usize, words: &mut [u64]) {
        let (width, height) = (self.area.width() as i64, self.area.height() as i64);
        let (across, down) = (x.max(-1)..(x + 64).min(width + 1), y.max(-1)..(y + words.len() as i64).min(height + 1));
        let mut copy = |u: i64, v: i64| {
            if let Some((source_x, source_y)) = self.topology.source(self.area.left + u, self.area.top + v) {
                let (column, row) = ((source_x - self.area.left) as usize, (source_y - self.area.top) as usize);
                words[(v - y) as usize] |= (self.column(column / 64, plane)[row] >> (column % 64) & 1) << (u - x);
            }
        };
        for u in [-1, width].into_iter().filter(|u| across.contains(u)) {
            down.clone().for_each(|v| copy(u, v));
        }
        for v in [-1, height].into_iter().filter(|v| down.contains(v)) {
            across.clone().for_each(|u| copy(u, v));
        }
    }
}

/// Copies one column of blocks out of a node that starts at this row of blocks, into planes of `height` words.
fn load_column(node: &Node, level: u32, (column, row): (usize, usize), cells: &mut [u64], height: usize) {
    for (rows, words) in node.block().planes().iter().zip(cells.chunks_exact_mut(height)) {
        words[row * 64..].iter_mut().zip(rows).for_each(|(word, row)| *word = *row);
    }
    if level > BLOCK_LEVEL && !node.is_empty() {
        let half = 1 << (level - 1 - BLOCK_LEVEL);
        for down in 0..2 {
            load_column(
                &node.children()[2 * down + column / half],
                level - 1,
                (column % half, row + down * half),
                cells,
                height,
            );
        }
    }
}

/// Cuts the `len` places from `start` into stretches that lie together on an axis of `size` and cross no
/// multiple of `unit`. Each comes with its offset from `start`. Places off the axis wrap round or are left out.
#[inline(always)]
fn stretches(
    start: i64,
    len: usize,
    size: usize,
    wraps: bool,
    unit: usize,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    let mut offset = if wraps { 0 } else { (-start).max(0) as usize };
    std::iter::from_fn(move || {
        let place = start + offset as i64;
        let first = if wraps { place.rem_euclid(size as i64) } else { place } as usize;
        (offset < len && first < size).then(|| {
            let count = (len - offset).min(size - first).min(unit - first % unit);
            offset += count;
            (offset - count, first..first + count)
        })
    })
}
