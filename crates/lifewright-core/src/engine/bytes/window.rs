//! What the kernels of the byte engine share.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

/// Rows are worked this many cells at a time.
pub(super) const LANES: usize = 32;

/// A rectangle of cells with a margin of the rule's range on every side.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) cells: &'a [u8],
    /// The distance between rows. It is [`Self::pitch`] and the two margins. [`LANES`] spare bytes follow the last.
    pub(super) stride: usize,
    /// Without the margins.
    pub(super) width: usize,
    /// Whether the first cell within the margins would be a triangle that points up.
    pub(super) is_odd: bool,
}

impl Window<'_> {
    /// The distance between rows of the result.
    pub(super) fn pitch(self) -> usize {
        self.width.next_multiple_of(LANES)
    }

    #[inline(always)]
    pub(super) fn lanes<S: Simd>(self, simd: S, x: usize, y: usize) -> u8x32<S> {
        u8x32::from_slice(simd, &self.cells[y * self.stride + x..][..LANES])
    }
}

/// What cells become in a rule where only state 0 is born, only state 1 survives, and the rest grow older.
#[inline(always)]
pub(super) fn age<S: Simd>(simd: S, cells: u8x32<S>, lives: mask8x32<S>, states: u16) -> u8x32<S> {
    let older = (cells.simd_eq(0) | cells.simd_eq((states - 1) as u8)).select(u8x32::splat(simd, 0), cells + 1);
    (lives & cells.simd_le(1)).select(u8x32::splat(simd, 1), older)
}
