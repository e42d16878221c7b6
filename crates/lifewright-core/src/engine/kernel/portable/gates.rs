//! Arithmetic on whole vectors of cells, one cell a bit.

use fearless_simd::prelude::*;

use crate::engine::kernel::vectors::Bits;

/// A Boolean formula of three vectors. AVX-512 does any such formula in one instruction, but the compiler
/// seldom finds it. The instruction's truth table is the same formula, applied to three constants.
macro_rules! gate {
    ($simd:ident, $a:ident $b:ident $c:ident => $formula:expr) => {
        $crate::engine::kernel::portable::gates::fused::<
            _,
            {
                let ($a, $b, $c): (i32, i32, i32) = (0xF0, 0xCC, 0xAA);
                $formula & 0xFF
            },
        >($simd, [$a, $b, $c], $formula)
    };
}

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn fused<S: Simd, const TABLE: i32>(simd: S, inputs: [Bits<S>; 3], spelled_out: Bits<S>) -> Bits<S> {
    #[cfg(target_arch = "x86_64")]
    if let fearless_simd::Level::Avx512(avx512) = simd.level() {
        use fearless_simd::{Avx512, u64x8};

        fearless_simd::kernel!(
            #[inline(always)]
            fn ternary<const TABLE: i32>(
                avx512: Avx512,
                a: u64x8<Avx512>,
                b: u64x8<Avx512>,
                c: u64x8<Avx512>,
            ) -> u64x8<Avx512> {
                std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()).simd_into(avx512)
            }
        );
        let a = u64x8::from_slice(avx512, inputs[0].as_slice());
        let b = u64x8::from_slice(avx512, inputs[1].as_slice());
        let c = u64x8::from_slice(avx512, inputs[2].as_slice());
        return Bits::<S>::from_slice(simd, ternary::<TABLE>(avx512, a, b, c).as_slice());
    }
    spelled_out
}

/// Whether a gate of three inputs is one instruction.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn fuses<S: Simd>(simd: S) -> bool {
    #[cfg(target_arch = "x86_64")]
    return matches!(simd.level(), fearless_simd::Level::Avx512(_));
    #[cfg(not(target_arch = "x86_64"))]
    false
}

#[inline(always)]
pub(super) fn select<S: Simd>(simd: S, choice: Bits<S>, if_set: Bits<S>, if_clear: Bits<S>) -> Bits<S> {
    gate!(simd, choice if_set if_clear => if_clear ^ (choice & (if_set ^ if_clear)))
}

/// `base`, flipped where both `a` and `b` are set.
#[inline(always)]
pub(super) fn flip<S: Simd>(simd: S, base: Bits<S>, a: Bits<S>, b: Bits<S>) -> Bits<S> {
    gate!(simd, base a b => base ^ (a & b))
}

/// The two binary digits of a + b + c.
#[inline(always)]
fn add<S: Simd>(simd: S, [a, b, c]: [Bits<S>; 3]) -> [Bits<S>; 2] {
    [gate!(simd, a b c => a ^ c ^ b), gate!(simd, a b c => (a & c) | (b & (a ^ c)))]
}

/// Three cells in a line. Three neighbourhoods share it.
#[derive(Clone, Copy)]
pub(super) struct Triple<S: Simd> {
    cells: [Bits<S>; 3],
    /// The binary digits of the sum of all three, and whether both ends live.
    sum: [Bits<S>; 2],
    ends: Bits<S>,
}

impl<S: Simd> Triple<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, cells: [Bits<S>; 3]) -> Self {
        Self { cells, sum: add(simd, cells), ends: cells[0] & cells[2] }
    }

    /// The parallel line `by` cells to the right.
    #[inline(always)]
    pub(super) fn shifted(self, by: u32) -> Self {
        let Self { cells: [a, b, c], sum, ends } = self;
        Self { cells: [a >> by, b >> by, c >> by], sum: [sum[0] >> by, sum[1] >> by], ends: ends >> by }
    }
}

/// A vector of 3×3 neighbourhoods. The compiler drops whatever a rule does not read.
#[derive(Clone, Copy)]
pub(super) struct Neighbourhood<S: Simd> {
    /// In reading order.
    pub(super) cells: [Bits<S>; 9],
    lines: [Triple<S>; 3],
    /// The digits in which the middle line's sum differs from the last's, which the next neighbourhood can use too.
    pair: [Bits<S>; 2],
}

impl<S: Simd> Neighbourhood<S> {
    #[inline(always)]
    pub(super) fn from_rows(lines: [Triple<S>; 3]) -> Self {
        let ([nw, n, ne], [w, centre, e], [sw, s, se]) = (lines[0].cells, lines[1].cells, lines[2].cells);
        Self { cells: [nw, n, ne, w, centre, e, sw, s, se], lines, pair: Self::pair(lines) }
    }

    #[inline(always)]
    pub(super) fn from_columns(lines: [Triple<S>; 3]) -> Self {
        let ([nw, w, sw], [n, centre, s], [ne, e, se]) = (lines[0].cells, lines[1].cells, lines[2].cells);
        Self { cells: [nw, n, ne, w, centre, e, sw, s, se], lines, pair: Self::pair(lines) }
    }

    #[inline(always)]
    fn pair([_, middle, last]: [Triple<S>; 3]) -> [Bits<S>; 2] {
        [middle.sum[0] ^ last.sum[0], middle.sum[1] ^ last.sum[1]]
    }

    /// Shares gates with the neighbourhood above. A count is the same upside down.
    #[inline(always)]
    pub(super) fn below(self, above: &Self) -> Self {
        Self { lines: [self.lines[2], self.lines[1], self.lines[0]], pair: above.pair, ..self }
    }

    #[inline(always)]
    pub(super) fn centre(&self) -> Bits<S> {
        self.cells[4]
    }

    /// The binary digits of the sum of all nine cells, from the lowest.
    #[inline(always)]
    pub(super) fn count(&self, simd: S) -> [Bits<S>; 4] {
        let [a, b, c] = self.lines;
        let [ones, carry] = add(simd, [a.sum[0], b.sum[0], c.sum[0]]);
        let [twos, fours] = add(simd, [a.sum[1], b.sum[1], c.sum[1]]);
        [ones, carry ^ twos, flip(simd, fours, carry, twos), gate!(simd, carry twos fours => carry & twos & fours)]
    }

    /// Conway's rule, in 6 gates of three inputs or 13 of two, of which a pair of rows shares 2.
    /// They were found by annealing, and have no plain reading.
    #[inline(always)]
    pub(super) fn life(&self, simd: S) -> Bits<S> {
        let ([a, high_a], [b, high_b], [c, high_c]) = (self.lines[0].sum, self.lines[1].sum, self.lines[2].sum);
        let centre = self.centre();
        if fuses(simd) {
            let odd = gate!(simd, a b c => a ^ b ^ c);
            let first = gate!(simd, b odd high_b => (b | odd) & high_b);
            let second = flip(simd, first, a, c);
            let one = gate!(simd, high_a second high_c => (high_a ^ second ^ high_c) & !(high_a & high_c));
            let likely = gate!(simd, one odd centre => one & (odd | centre));
            gate!(simd, first second likely => likely & (second | !first))
        } else {
            let [pair, high_pair] = self.pair;
            let mixed = pair | (a ^ b);
            let likely = (centre | (a ^ pair)) & !(high_a & high_c);
            likely & !((high_a ^ (high_pair ^ mixed)) | (self.lines[1].ends & !mixed))
        }
    }
}
