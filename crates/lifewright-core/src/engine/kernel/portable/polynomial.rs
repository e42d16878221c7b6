//! Totalistic rules.

use fearless_simd::prelude::*;

use super::Gates;
use super::gates::flip;
use super::walk::Walk;
use crate::engine::kernel::truth::Truth;
use crate::engine::kernel::vectors::Bits;
use crate::engine::words::Words;
use crate::rule::CENTRE;

/// A rule as a polynomial, modulo 2, in the digits of the sum. Each coefficient is a function of the centre:
/// its bit 0 is the value for a dead centre, and its bit 1 for a live one.
#[derive(Debug)]
pub(super) struct Polynomial {
    /// The bits of an index say which of the three low digits the term has. The last term is the high digit.
    coefficients: [u8; 9],
}

impl Polynomial {
    /// `None` unless only the centre and the sum of all nine cells matter.
    pub(super) fn new(rule: Truth) -> Option<Self> {
        let mut outcomes = [[None; 2]; 10];
        for cells in 0..512_usize {
            let outcome = &mut outcomes[cells.count_ones() as usize][usize::from(cells & CENTRE != 0)];
            if *outcome.get_or_insert(rule.get(cells)) != rule.get(cells) {
                return None;
            }
        }
        let by_sum = outcomes.map(|[dead, live]| u8::from(dead == Some(true)) | u8::from(live == Some(true)) << 1);
        // The sums 8 and 9 share low digits with 0 and 1. No live centre has the sum 0, and no dead one 9.
        let high = by_sum[8] & 0b01 | (by_sum[9] ^ by_sum[1]) & 0b10;
        let low = |sum: usize| if sum == 0 { by_sum[8] ^ high } else { by_sum[sum] };
        let term = |digits: usize| (0..8).filter(|sum| sum & !digits == 0).fold(0, |term, sum| term ^ low(sum));
        Some(Self { coefficients: std::array::from_fn(|digits| if digits == 8 { high } else { term(digits) }) })
    }
}

impl Gates for Polynomial {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, walk: impl Walk<S>, _: &mut Words) {
        // Looking a coefficient up in memory leaves the vector units free.
        let mut functions = [Bits::<S>::splat(simd, 0); 4];
        functions[0b11] = !functions[0];
        // With a copy, the compiler sees that no store to the cells changes them.
        let coefficients = self.coefficients;
        walk.map(
            #[inline(always)]
            |around| {
                (functions[0b01], functions[0b10]) = (!around.centre(), around.centre());
                let [ones, twos, fours, eights] = around.count(simd);
                let mut terms = [ones; 9];
                for (term, coefficient) in terms.iter_mut().zip(coefficients) {
                    *term = functions[usize::from(coefficient) % 4];
                }
                let [a, b, c, d, e, f, g, h, high] = terms;
                let without_fours = flip(simd, flip(simd, a, b, ones), flip(simd, c, d, ones), twos);
                let with_fours = flip(simd, flip(simd, e, f, ones), flip(simd, g, h, ones), twos);
                flip(simd, flip(simd, without_fours, high, eights), with_fours, fours)
            },
        );
    }
}
