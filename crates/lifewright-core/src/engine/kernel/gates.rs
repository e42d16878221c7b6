//! Arithmetic on whole vectors of cells, one cell a bit.

use fearless_simd::prelude::*;

/// The machine's widest vector, as 64-bit lanes.
pub(super) type Bits<S> = <S as Simd>::u64s;

/// A Boolean formula of three vectors. AVX-512 does any such formula in one instruction, but the compiler
/// seldom finds it. The instruction's truth table is the same formula, applied to three constants.
macro_rules! gate {
    ($simd:ident, $a:ident $b:ident $c:ident => $formula:expr) => {
        $crate::engine::kernel::gates::fused::<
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

/// The vector that starts at word `at`.
#[inline(always)]
pub(in crate::engine) fn load<S: Simd>(simd: S, words: &[u64], at: usize) -> Bits<S> {
    Bits::<S>::from_slice(simd, &words[at..at + lanes::<S>()])
}

#[inline(always)]
pub(in crate::engine) fn store<S: Simd>(bits: Bits<S>, words: &mut [u64], at: usize) {
    bits.store_slice(&mut words[at..at + lanes::<S>()]);
}

/// Words in a vector: 2, 4 or 8.
pub(in crate::engine) const fn lanes<S: Simd>() -> usize {
    Bits::<S>::LEN
}

#[inline(always)]
pub(super) fn select<S: Simd>(simd: S, choice: Bits<S>, if_set: Bits<S>, if_clear: Bits<S>) -> Bits<S> {
    gate!(simd, choice if_set if_clear => if_clear ^ (choice & (if_set ^ if_clear)))
}

/// The two binary digits of a + b + c.
#[inline(always)]
fn add<S: Simd>(simd: S, [a, b, c]: [Bits<S>; 3]) -> [Bits<S>; 2] {
    [gate!(simd, a b c => a ^ b ^ c), gate!(simd, a b c => (a & b) | (c & (a ^ b)))]
}

/// Three cells in a line, and their sum. Three neighbourhoods share it.
#[derive(Clone, Copy)]
pub(super) struct Trio<S: Simd> {
    pub(super) cells: [Bits<S>; 3],
    pub(super) sum: [Bits<S>; 2],
}

impl<S: Simd> Trio<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, cells: [Bits<S>; 3]) -> Self {
        Self { cells, sum: add(simd, cells) }
    }

    /// The parallel line `by` cells to the right.
    #[inline(always)]
    pub(super) fn shifted(self, by: u32) -> Self {
        let ([a, b, c], [ones, twos]) = (self.cells, self.sum);
        Self { cells: [a >> by, b >> by, c >> by], sum: [ones >> by, twos >> by] }
    }
}

/// A vector of 3×3 neighbourhoods. The compiler drops whatever a rule does not read.
#[derive(Clone, Copy)]
pub(super) struct Neighbourhood<S: Simd> {
    /// In reading order.
    pub(super) cells: [Bits<S>; 9],
    /// The sum of all nine is `ones + 2 * (carry + twos) + 4 * fours`.
    ones: Bits<S>,
    carry: Bits<S>,
    twos: Bits<S>,
    fours: Bits<S>,
}

impl<S: Simd> Neighbourhood<S> {
    #[inline(always)]
    pub(super) fn from_rows(simd: S, [top, middle, bottom]: [Trio<S>; 3]) -> Self {
        let [ones, carry] = add(simd, [top.sum[0], middle.sum[0], bottom.sum[0]]);
        let [twos, fours] = add(simd, [top.sum[1], middle.sum[1], bottom.sum[1]]);
        let ([nw, n, ne], [w, centre, e], [sw, s, se]) = (top.cells, middle.cells, bottom.cells);
        Self { cells: [nw, n, ne, w, centre, e, sw, s, se], ones, carry, twos, fours }
    }

    #[inline(always)]
    pub(super) fn from_columns(simd: S, columns: [Trio<S>; 3]) -> Self {
        let transposed = Self::from_rows(simd, columns);
        let [nw, w, sw, n, centre, s, ne, e, se] = transposed.cells;
        Self { cells: [nw, n, ne, w, centre, e, sw, s, se], ..transposed }
    }

    #[inline(always)]
    pub(super) fn centre(&self) -> Bits<S> {
        self.cells[4]
    }

    /// The binary digits of the sum of all nine cells, from the lowest.
    #[inline(always)]
    pub(super) fn count(&self, simd: S) -> [Bits<S>; 4] {
        let Self { ones, carry, twos, fours, .. } = *self;
        [
            ones,
            carry ^ twos,
            gate!(simd, carry twos fours => (carry & twos) ^ fours),
            gate!(simd, carry twos fours => carry & twos & fours),
        ]
    }

    /// Conway's rule in three gates: the sum is 3, or it is 4 and the centre lives.
    #[inline(always)]
    pub(super) fn life(&self, simd: S) -> Bits<S> {
        let (Self { ones, carry, twos, fours, .. }, centre) = (*self, self.centre());
        // Clear for the sums 0, 1, 4 and 5. With a live centre the sum is not 0.
        let other = gate!(simd, carry twos fours => (carry ^ twos) | (carry & fours));
        let decider = select(simd, ones, fours, centre);
        gate!(simd, other ones decider => !(other ^ ones) & (decider ^ ones))
    }
}
