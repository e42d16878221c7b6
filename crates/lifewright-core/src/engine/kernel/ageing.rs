//! The many states of Generations rules, as a binary counter across bit planes.

use fearless_simd::prelude::*;

use super::logic::Sweep;
use super::vectors::{Bits, lanes, load, store};

/// Sets `alive` to the cells in state 1. `planes` holds planes of the same length, one after another.
#[inline(always)]
pub(super) fn find_alive(alive: &mut [u64], planes: &[u64]) {
    let (lowest, higher) = planes.split_at(alive.len());
    alive.copy_from_slice(lowest);
    for plane in higher.chunks_exact(alive.len()) {
        for (alive, word) in alive.iter_mut().zip(plane) {
            *alive &= !word;
        }
    }
}

/// Steps the states after `sweep` has run on the first plane, and has them drift with it. That plane holds the cells
/// that are born or survive, and afterwards those in state 1. The planes start `len` words apart.
#[inline(always)]
pub(super) fn age<S: Simd>(simd: S, states: u16, sweep: Sweep, cells: &mut [u64], len: usize) {
    // Most rules have few states, and with a known depth their digits stay in registers.
    match (states - 1).ilog2() + 1 {
        2 => age_with(simd, 2, states, sweep, cells, len),
        3 => age_with(simd, 3, states, sweep, cells, len),
        depth => age_with(simd, depth as usize, states, sweep, cells, len),
    }
}

#[inline(always)]
fn age_with<S: Simd>(simd: S, depth: usize, states: u16, sweep: Sweep, cells: &mut [u64], len: usize) {
    let (nothing, (bytes, bits)) = (Bits::<S>::splat(simd, 0), sweep.diagonal());
    let oldest_digit = |plane: usize| u64::from((states - 1) >> plane & 1).wrapping_neg();
    let mut digits = [nothing; 8];
    for index in 0..=sweep.last() as usize / (8 * lanes::<S>()) {
        let at = index * lanes::<S>();
        let (mut dying, mut not_oldest) = (nothing, nothing);
        for (plane, digit) in digits[..depth].iter_mut().enumerate() {
            let from: &[u8] = &bytemuck::cast_slice(cells)[8 * ((plane + 1) * len + at) + bytes..];
            *digit = S::u8s::from_slice(simd, &from[..8 * lanes::<S>()]).bitcast::<Bits<S>>() >> bits;
            dying |= if plane == 0 { nothing } else { *digit };
            not_oldest |= *digit ^ oldest_digit(plane);
        }
        let lives = load(simd, cells, at) & !dying;
        let (ages, mut carry) = ((digits[0] | dying) & !lives & not_oldest, digits[0]);
        store::<S>(lives, cells, at);
        store::<S>(!carry & ages | lives, cells, len + at);
        for (plane, &digit) in digits[..depth].iter().enumerate().skip(1) {
            store::<S>((digit ^ carry) & ages, cells, (plane + 1) * len + at);
            carry &= digit;
        }
    }
}
