//! A rule's table as the cheapest bit logic that computes it.

use fearless_simd::prelude::*;

use super::circuit::Circuit;
use super::gates::{Bits, Neighbourhood, select};
use super::sweep::Sweep;

/// The centre's bit in the index of a rule table.
const CENTRE: usize = 16;

/// Decides which cells are alive in the next generation.
#[derive(Clone, Debug)]
pub(super) enum Logic {
    Life,
    /// Only the centre and the sum of all nine cells matter. `masks[sum][centre]` is all ones or all zeros.
    Counts {
        masks: [[u64; 2]; 10],
    },
    Circuit(Circuit),
}

impl Logic {
    pub(super) fn new(table: &[u64; 8]) -> Self {
        let mut outcomes = [[None; 2]; 10];
        for cells in 0..512_usize {
            let lives = table[cells / 64] >> (cells % 64) & 1 == 1;
            let outcome = &mut outcomes[cells.count_ones() as usize][usize::from(cells & CENTRE != 0)];
            if *outcome.get_or_insert(lives) != lives {
                return Self::Circuit(Circuit::new(table));
            }
        }
        let masks = outcomes.map(|pair| pair.map(|lives| if lives == Some(true) { u64::MAX } else { 0 }));
        let life = std::array::from_fn(|sum| match sum {
            3 => [u64::MAX; 2],
            4 => [0, u64::MAX],
            _ => [0; 2],
        });
        if masks == life { Self::Life } else { Self::Counts { masks } }
    }

    /// Replaces every cell of the sweep.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&mut self, simd: S, mut sweep: impl Sweep<S>) {
        match self {
            Self::Life => life(simd, sweep),
            Self::Counts { masks } => {
                for at in 0..sweep.len() {
                    let next = by_count(simd, masks, &sweep.read(at));
                    sweep.write(at, next);
                }
            }
            Self::Circuit(circuit) => circuit.apply(simd, sweep),
        }
    }
}

#[inline(always)]
pub(super) fn life<S: Simd>(simd: S, mut sweep: impl Sweep<S>) {
    for at in 0..sweep.len() {
        let next = sweep.read(at).life(simd);
        sweep.write(at, next);
    }
}

/// Picks the mask with a tree of choices, a level for the centre and for each digit of the sum.
#[inline(always)]
fn by_count<S: Simd>(simd: S, masks: &[[u64; 2]; 10], around: &Neighbourhood<S>) -> Bits<S> {
    let [ones, twos, fours, eights] = around.count(simd);
    macro_rules! sums {
        ($sum:expr) => {
            select(
                simd,
                around.centre(),
                Bits::<S>::splat(simd, masks[$sum][1]),
                Bits::<S>::splat(simd, masks[$sum][0]),
            )
        };
    }
    // A sum of 0 never gives birth, and a sum of 9 has a live centre.
    let up_to_1 = ones & sums!(1);
    let up_to_3 = select(simd, twos, select(simd, ones, sums!(3), sums!(2)), up_to_1);
    let from_4 = select(simd, twos, select(simd, ones, sums!(7), sums!(6)), select(simd, ones, sums!(5), sums!(4)));
    let from_8 = select(simd, ones, Bits::<S>::splat(simd, masks[9][1]), sums!(8));
    select(simd, eights, from_8, select(simd, fours, from_4, up_to_3))
}
