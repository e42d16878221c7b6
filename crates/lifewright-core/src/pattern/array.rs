//! Patterns as arrays with a byte for each cell.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use super::{Block, Node, Pattern};
use crate::{Int, Rect};

impl Pattern {
    /// The pattern whose rows have these states, `width` in each, with its top-left cell at (0, 0).
    ///
    /// ```
    /// use lifewright_core::Pattern;
    ///
    /// let pattern = Pattern::from_array(&[0, 1, 0, 2, 0, 0], 3);
    /// assert_eq!(pattern, Pattern::from_states([(1, 0, 1), (0, 1, 2)]));
    /// let mut states = [0; 4];
    /// pattern.copy_to_array(0, 0, &mut states, 2);
    /// assert_eq!(states, [0, 1, 2, 0]);
    /// ```
    pub fn from_array(states: &[u8], width: usize) -> Self {
        if width == 0 {
            return Self::empty();
        }
        let mut leaves = Vec::new();
        for (band, row) in states.chunks(width.saturating_mul(64)).zip(0..) {
            let mut blocks = vec![Block::default(); width.min(band.len()).div_ceil(64)];
            dispatch!(Level::new(), simd => pack(simd, band, width, &mut blocks));
            let occupied = blocks.into_iter().zip(0..).filter(|(block, _)| !block.planes().is_empty());
            leaves.extend(occupied.map(|(block, column)| (column, row, Node::leaf(block))));
        }
        Self::from_leaves(leaves)
    }

    /// Writes the cells from (`x`, `y`) on into the rows of `states`, `width` in each.
    /// It should hold zeros, because large empty areas are left as they are.
    pub fn copy_to_array(&self, x: impl Into<Int>, y: impl Into<Int>, states: &mut [u8], width: usize) {
        let Some(height) = states.len().checked_div(width) else { return };
        let rect = Rect::new(x, y, width, height);
        let cells = self.crop(&rect).translate(-rect.x(), -rect.y());
        // A block has a cell in the array, so it begins at most 63 cells before that.
        let offset = |at: &Int| at.to_i64().unwrap_or_default() as isize;
        for (top, blocks) in cells.bands().filter(|_| !cells.is_empty()) {
            let (top, blocks): (_, Vec<_>) =
                (offset(&top), blocks.iter().map(|(x, block)| (offset(x), *block)).collect());
            let lines = states.chunks_exact_mut(width).skip(top.max(0) as usize).zip((-top).max(0) as usize..64);
            dispatch!(Level::new(), simd => for (line, y) in lines {
                unpack(simd, &blocks, y, line);
            });
        }
    }
}

/// Fills a row of blocks from up to 64 lines.
#[inline(always)]
fn pack<S: Simd>(simd: S, band: &[u8], width: usize, blocks: &mut [Block]) {
    for (y, line) in band.chunks(width).enumerate() {
        let (whole, rest) = line.as_chunks::<64>();
        let last = (!rest.is_empty()).then(|| std::array::from_fn(|x| rest.get(x).copied().unwrap_or(0)));
        for (block, states) in blocks.iter_mut().zip(whole.iter().chain(&last)) {
            let (mut states, mut plane) = (u8x64::from_slice(simd, states), 0);
            while !states.simd_eq(0).all_true() {
                block.plane_mut(plane)[y] = (states & 1).simd_eq(1).to_bitmask();
                (states, plane) = (states >> 1, plane + 1);
            }
        }
    }
}

/// Writes row `y` of the blocks, each with the column where it begins, as far as it lies on the line.
#[inline(always)]
fn unpack<S: Simd>(simd: S, blocks: &[(isize, &Block)], y: usize, line: &mut [u8]) {
    for &(left, block) in blocks {
        let mut states = u8x64::splat(simd, 0);
        for (index, plane) in block.planes().iter().enumerate() {
            states = mask8x64::from_bitmask(simd, plane[y]).select(states | 1u8 << index, states);
        }
        let (line, states) = (&mut line[left.max(0) as usize..], &states.as_slice()[(-left).max(0) as usize..]);
        match (line.first_chunk_mut::<64>(), states.first_chunk()) {
            (Some(line), Some(states)) => *line = *states,
            _ => line.iter_mut().zip(states).for_each(|(cell, &state)| *cell = state),
        }
    }
}
