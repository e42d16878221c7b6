//! Larger than Life: takes the running totals that a rule's [`Stencil`] asks for, and adds up its terms.
//!
//! The window counts as one long row, so a direction is a distance in it and there are no edges to treat. Totals wrap
//! around, which changes no count as long as the possible ones fit in their type. The narrowest such type is used.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use num_traits::{AsPrimitive, WrappingAdd, WrappingMul, WrappingSub};

use super::window::{LANES, Window, age};
use crate::rule::{Counts, Offset, RangeRule, Stencil};

/// The bytes of totals for each cell of a window, at most.
pub(super) const BYTES_PER_CELL: u64 = 4;

/// The rows of zeros before the totals, which is more than a stencil reaches beyond its neighbourhood.
const TOP_ROWS: usize = 8;

trait Total: Copy + Default + PartialOrd + From<u8> + WrappingAdd + WrappingSub + WrappingMul + 'static {}
impl Total for u8 {}
impl Total for u16 {}
impl Total for u32 {}

/// Only one of these is used for a rule.
#[derive(Default)]
pub(super) struct Sums {
    narrow: Vec<u8>,
    medium: Vec<u16>,
    wide: Vec<u32>,
}

impl Sums {
    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, rule: &RangeRule, odd: bool, window: Window, next: &mut [u8]) {
        match rule.possible.end() - rule.possible.start() {
            ..=0xFF => step(simd, &mut self.narrow, rule, odd, window, next),
            0x100..=0xFFFF => step(simd, &mut self.medium, rule, odd, window, next),
            _ => step(simd, &mut self.wide, rule, odd, window, next),
        }
    }
}

#[inline(always)]
fn step<S: Simd, T: Total>(simd: S, totals: &mut Vec<T>, rule: &RangeRule, odd: bool, window: Window, next: &mut [u8])
where
    i64: AsPrimitive<T>,
{
    let (stencil, reach, top) = (rule.stencil(), rule.neighbourhood.reach as usize, TOP_ROWS * window.stride);
    let distance = |(x, y): Offset| y as isize * window.stride as isize + x as isize;
    take_totals(totals, stencil, rule.state_weights.as_deref(), window, top);

    let [birth, survival] = &rule.counts[usize::from(odd)];
    for (y, row) in next.chunks_exact_mut(window.pitch()).enumerate() {
        for (x, next) in (0..).step_by(LANES).zip(row.chunks_exact_mut(LANES)) {
            let centre = top + (y + reach) * window.stride + x + reach;
            let mut counts = [T::default(); LANES];
            for (points_up, terms) in stencil.terms.iter().enumerate() {
                let mut count = [T::default(); LANES];
                for (&weight, places) in terms {
                    let (mut sum, weight): (_, T) = ([T::default(); LANES], i64::from(weight).as_());
                    for &place in places {
                        sum = add(sum, lanes(totals, centre.wrapping_add_signed(distance(place))));
                    }
                    count = add(count, from_fn(|lane| sum[lane].wrapping_mul(&weight)));
                }
                let is_other =
                    |lane: usize| points_up == 1 && (lane + y + usize::from(window.is_odd)).is_multiple_of(2);
                counts = from_fn(|lane| if is_other(lane) { counts[lane] } else { count[lane] });
            }
            let cells = window.lanes(simd, x + reach, y + reach);
            let [born, survives] = [among(counts, birth), among(counts, survival)];
            let lives = cells.simd_eq(0).select(u8x32::from_slice(simd, &born), u8x32::from_slice(simd, &survives));
            age(simd, cells, lives.simd_ne(0), rule.states).store_slice(next);
        }
    }
}

#[inline(always)]
fn take_totals<T: Total>(
    totals: &mut Vec<T>,
    stencil: &Stencil,
    state_weights: Option<&[u8]>,
    window: Window,
    top: usize,
) {
    let (cells, _) = window.cells.as_chunks::<8>();
    let missing = (top + window.cells.len() + LANES).saturating_sub(totals.len());
    totals.reserve_exact(missing);
    totals.resize(totals.len() + missing, T::default());

    let later = stencil.directions.strip_prefix(&[(1, 0)]);
    let mut before = T::default();
    totals[..top].fill(before);
    for (cells, totals) in cells.iter().zip(totals[top..].as_chunks_mut::<8>().0) {
        let weights = match state_weights {
            Some(weights) => u64::from_le_bytes(from_fn(|at| weights[usize::from(cells[at])])),
            None => ones(u64::from_le_bytes(*cells)),
        };
        // Eight weights fit in a byte, so one product gives their running totals.
        let within = weights.wrapping_mul(if later.is_some() { 0x0101_0101_0101_0101 } else { 1 }).to_le_bytes();
        *totals = from_fn(|at| before.wrapping_add(&within[at].into()));
        before = before.wrapping_add(&(within[7] * u8::from(later.is_some())).into());
    }

    let end = top + window.cells.len();
    for &(x, y) in later.unwrap_or(&stencil.directions) {
        let distance = (y * window.stride as i32 + x) as usize;
        if y == 0 {
            (top..end).for_each(|at| totals[at] = totals[at].wrapping_add(&totals[at - distance]));
            continue;
        }
        for at in (top..end).step_by(LANES) {
            let sum = add(lanes(totals, at), lanes(totals, at - distance));
            totals[at..at + LANES].copy_from_slice(&sum);
        }
    }
}

/// 1 in each byte that is 1, and 0 in the others.
#[inline(always)]
fn ones(bytes: u64) -> u64 {
    const LOW: u64 = 0x0101_0101_0101_0101;
    let higher = bytes >> 1 & (LOW * 0x7F);
    bytes & LOW & !((higher + LOW * 0x7F) >> 7)
}

#[inline(always)]
fn lanes<T: Total>(totals: &[T], at: usize) -> [T; LANES] {
    *totals[at..].first_chunk().expect("the totals end in spare numbers")
}

#[inline(always)]
fn add<T: Total>(a: [T; LANES], b: [T; LANES]) -> [T; LANES] {
    from_fn(|lane| a[lane].wrapping_add(&b[lane]))
}

#[inline(always)]
fn among<T: Total>(counts: [T; LANES], runs: &Counts) -> [u8; LANES]
where
    i64: AsPrimitive<T>,
{
    let mut found = [0; LANES];
    for run in runs {
        // A count below the run wraps around to far above it.
        let (low, span): (T, T) = (run.start().as_(), (run.end() - run.start()).as_());
        found = from_fn(|lane| found[lane] | u8::from(counts[lane].wrapping_sub(&low) <= span));
    }
    found
}
