//! Larger than Life: takes the running totals that a rule's [`Stencil`] asks for, and adds up its terms.
//!
//! The window counts as one long row, so a direction is a distance in it and there are no edges to treat. Totals wrap
//! around, which changes no count as long as the possible ones fit in their type. The narrowest such type is used.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};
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
    take_totals(simd, totals, stencil, rule.state_weights.as_deref(), window, top);

    let [birth, survival] = &rule.counts[usize::from(odd)];
    for (y, row) in next.chunks_exact_mut(window.pitch()).enumerate() {
        for (x, next) in (0..).step_by(LANES).zip(row.chunks_exact_mut(LANES)) {
            let centre = top + (y + reach) * window.stride + x + reach;
            let mut counts = count(totals, centre, &stencil.terms[0], window.stride);
            if let Some(terms) = stencil.terms.get(1) {
                let (flipped, first) =
                    (count(totals, centre, terms, window.stride), (y + usize::from(!window.is_odd)) % 2);
                for lane in 0..LANES {
                    counts[lane] = if lane % 2 == first { flipped[lane] } else { counts[lane] };
                }
            }
            let cells = window.lanes(simd, x + reach, y + reach);
            let [born, survives] = [among(counts, birth), among(counts, survival)];
            let lives = cells.simd_eq(0).select(u8x32::from_slice(simd, &born), u8x32::from_slice(simd, &survives));
            age(simd, cells, lives.simd_ne(0), rule.states).store_slice(next);
        }
    }
}

/// The counts of the cells from `centre` on.
#[inline(always)]
fn count<T: Total>(totals: &[T], centre: usize, terms: &[(i32, Vec<Offset>)], stride: usize) -> [T; LANES]
where
    i64: AsPrimitive<T>,
{
    let mut counts = [T::default(); LANES];
    for (weight, places) in terms {
        let (mut sum, weight): (_, T) = ([T::default(); LANES], i64::from(*weight).as_());
        for &(x, y) in places {
            sum = add(sum, lanes(totals, centre.wrapping_add_signed(y as isize * stride as isize + x as isize)));
        }
        for lane in 0..LANES {
            counts[lane] = counts[lane].wrapping_add(&sum[lane].wrapping_mul(&weight));
        }
    }
    counts
}

#[inline(always)]
fn take_totals<S: Simd, T: Total>(
    simd: S,
    totals: &mut Vec<T>,
    stencil: &Stencil,
    state_weights: Option<&[u8]>,
    window: Window,
    top: usize,
) {
    let end = top + window.cells.len();
    let missing = (end + LANES).saturating_sub(totals.len());
    totals.reserve_exact(missing);
    totals.resize(totals.len() + missing, T::default());
    totals[..top].fill(T::default());

    let later = stencil.directions.strip_prefix(&[(1, 0)]).filter(|_| state_weights.is_none());
    match state_weights {
        Some(weights) => totals[top..]
            .iter_mut()
            .zip(window.cells)
            .for_each(|(total, &state)| *total = weights[usize::from(state)].into()),
        None => live_cells(simd, window.cells, later.is_some(), &mut totals[top..]),
    }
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

/// 1 for each cell in state 1, or if `is_running` the number of those so far.
#[inline(always)]
fn live_cells<S: Simd, T: Total>(simd: S, cells: &[u8], is_running: bool, totals: &mut [T]) {
    let (mut before, mut bytes) = (T::default(), [0; LANES]);
    for (cells, totals) in cells.as_chunks::<LANES>().0.iter().zip(totals.as_chunks_mut::<LANES>().0) {
        let mut live: u8x32<S> = (u8x32::from_slice(simd, cells).simd_eq(1).to_vector() & 1).bitcast();
        if is_running {
            // Within each eight cells, as the bytes of a word, and then from those before.
            let mut words: u64x4<S> = live.bitcast();
            for shift in [8, 16, 32] {
                words += words << shift;
            }
            live = words.bitcast();
            for step in [8, 16] {
                let earlier = u8x32::from_fn(simd, |lane| ((lane | 7) as u8).wrapping_sub(step) % LANES as u8);
                let has_earlier = u8x32::from_fn(simd, |lane| lane as u8).simd_ge(step);
                live += has_earlier.select(live.swizzle_dyn(earlier), u8x32::splat(simd, 0));
            }
        }
        live.store_slice(&mut bytes);
        for lane in 0..LANES {
            totals[lane] = before.wrapping_add(&bytes[lane].into());
        }
        before = before.wrapping_add(&(bytes[LANES - 1] * u8::from(is_running)).into());
    }
}

#[inline(always)]
fn lanes<T: Total>(totals: &[T], at: usize) -> [T; LANES] {
    *totals[at..].first_chunk().expect("the totals end in spare numbers")
}

#[inline(always)]
fn add<T: Total>(mut a: [T; LANES], b: [T; LANES]) -> [T; LANES] {
    for lane in 0..LANES {
        a[lane] = a[lane].wrapping_add(&b[lane]);
    }
    a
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
        for lane in 0..LANES {
            found[lane] |= u8::from(counts[lane].wrapping_sub(&low) <= span);
        }
    }
    found
}
