//! One generation of a rectangle of cells.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x32};

use super::patches::Patches;
use super::sums::Sums;
use crate::rule::{BitRule, Transition};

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

/// What the kernels keep from one window to the next.
#[derive(Default)]
pub(super) struct Kernels {
    patches: Patches,
    sums: Sums,
}

impl Kernels {
    /// Writes the next generation of `window` to `next`.
    pub(super) fn run(&mut self, simd: Level, rule: &Transition, odd: bool, window: Window, next: &mut [u8]) {
        match rule {
            Transition::Bits(rule) => dispatch!(simd, simd => by_bits(simd, rule, odd, window, next)),
            Transition::Cells(rule) => self.patches.run(rule, window, next),
            Transition::Range(rule) => dispatch!(simd, simd => self.sums.run(simd, rule, odd, window, next)),
        }
    }
}

/// For each lane, the cells of the 3×3 from (`x`, `y`) that have state 1, spelt as in [`BitRule`] but for the first.
#[inline(always)]
fn spell<S: Simd>(simd: S, window: Window, x: usize, y: usize) -> u8x32<S> {
    let mut spelt = u8x32::splat(simd, 0);
    for place in 1..9 {
        spelt = window.lanes(simd, x + place % 3, y + place / 3).simd_eq(1).select(spelt | 1 << (8 - place), spelt);
    }
    spelt
}

#[inline(always)]
fn by_bits<S: Simd>(simd: S, rule: &BitRule, odd: bool, window: Window, next: &mut [u8]) {
    // The table in two halves of 32 bytes, without the north-west cell and with it.
    let bytes = rule.tables[usize::from(odd)].map(u64::to_le_bytes);
    let (without, with) = bytes.as_flattened().split_at(LANES);
    let (without, with) = (u8x32::from_slice(simd, without), u8x32::from_slice(simd, with));
    let single_bits = u8x32::from_fn(simd, |lane| 1 << (lane % 8));
    for (y, row) in next.chunks_exact_mut(window.pitch()).enumerate() {
        for (x, next) in (0..).step_by(LANES).zip(row.chunks_exact_mut(LANES)) {
            let spelt = spell(simd, window, x, y);
            let north_west = window.lanes(simd, x, y).simd_eq(1);
            let byte = north_west.select(with.swizzle_dyn(spelt >> 3), without.swizzle_dyn(spelt >> 3));
            let lives = (byte & single_bits.swizzle_dyn_within_blocks(spelt & 7)).simd_ne(0);
            age(simd, window.lanes(simd, x + 1, y + 1), lives, rule.states).store_slice(next);
        }
    }
}
