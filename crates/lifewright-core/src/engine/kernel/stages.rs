//! Which rows of a square are worth computing. Most squares of a sparse pattern hold a glider or less.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::vectors::{Bits, lanes, load};
use crate::pattern::Plane;

/// Generations in a stage, and the rows that cells can spread upward in them, drift included.
const GENERATIONS: u32 = 4;
const ROWS: usize = 8;

/// A bit for each group of rows that has a cell in some plane.
#[inline(always)]
pub(super) fn occupied_rows<S: Simd>(simd: S, planes: &[Plane]) -> u8 {
    let nothing = Bits::<S>::splat(simd, 0);
    let mut groups = nothing;
    for plane in planes {
        for index in 0..64 / lanes::<S>() {
            let at = index * lanes::<S>();
            groups = load(simd, plane, at).simd_eq(nothing).select(groups, groups | 1 << (at / ROWS));
        }
    }
    groups.as_slice().iter().fold(0, |any, word| any | word) as u8
}

/// Cuts a run into stages: the rows to compute, and for how many generations.
/// Because of the drift, no cell reaches a lower row. The rows at the bottom drop out as they become invalid.
pub(super) struct Stages {
    rows: Range<usize>,
    valid_rows: usize,
    generations: u32,
}

impl Stages {
    #[inline(always)]
    pub(super) fn new(occupied: u8, generations: u32) -> Self {
        let (above, below) = (occupied.trailing_zeros() as usize, occupied.leading_zeros() as usize);
        let rows = above * ROWS..64 - below * ROWS;
        Self { rows, valid_rows: 64, generations: if occupied == 0 { 0 } else { generations } }
    }
}

impl Iterator for Stages {
    type Item = (Range<usize>, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let generations = Some(self.generations.min(GENERATIONS)).filter(|&generations| generations > 0)?;
        self.rows = self.rows.start.saturating_sub(ROWS)..self.rows.end.min(self.valid_rows);
        self.valid_rows = self.valid_rows.saturating_sub(ROWS);
        self.generations -= generations;
        Some((self.rows.clone(), generations))
    }
}
