//! Moving vectors of cells.

use fearless_simd::prelude::*;

/// The machine's widest vector, as 64-bit lanes.
pub(in crate::engine) type Bits<S> = <S as Simd>::u64s;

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

/// As many vectors as a vector has lanes, at the front.
pub(in crate::engine) type Matrix<S> = [Bits<S>; 8];

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(in crate::engine) fn transpose<S: Simd>(simd: S, mut vectors: Matrix<S>) -> Matrix<S> {
    // AVX2 cannot interleave across its halves, and the portable way takes it three times the instructions.
    #[cfg(target_arch = "x86_64")]
    if let fearless_simd::Level::Avx2(avx2) = simd.level() {
        use std::arch::x86_64::{_mm256_permute2x128_si256 as halves, _mm256_unpackhi_epi64, _mm256_unpacklo_epi64};

        use fearless_simd::{Avx2, u64x4};

        fearless_simd::kernel!(
            #[inline(always)]
            fn four(avx2: Avx2, rows: [u64x4<Avx2>; 4]) -> [u64x4<Avx2>; 4] {
                let [a, b, c, d] = [rows[0].into(), rows[1].into(), rows[2].into(), rows[3].into()];
                let even = [_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)];
                let odd = [_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)];
                [
                    halves::<0x20>(even[0], even[1]).simd_into(avx2),
                    halves::<0x20>(odd[0], odd[1]).simd_into(avx2),
                    halves::<0x31>(even[0], even[1]).simd_into(avx2),
                    halves::<0x31>(odd[0], odd[1]).simd_into(avx2),
                ]
            }
        );
        let mut rows = [u64x4::splat(avx2, 0); 4];
        for (row, vector) in rows.iter_mut().zip(&vectors) {
            *row = u64x4::from_slice(avx2, vector.as_slice());
        }
        for (vector, row) in vectors.iter_mut().zip(&four(avx2, rows)) {
            *vector = Bits::<S>::from_slice(simd, row.as_slice());
        }
        return vectors;
    }
    let half = lanes::<S>() / 2;
    for _ in 0..lanes::<S>().ilog2() {
        let before = vectors;
        for index in 0..half {
            (vectors[2 * index], vectors[2 * index + 1]) = before[index].interleave(before[index + half]);
        }
    }
    vectors
}

/// Transposes, where they are, the matrices that lie one after another in `words`.
#[inline(always)]
pub(in crate::engine) fn transpose_each<S: Simd>(simd: S, words: &mut [u64]) {
    let (lanes, mut vectors) = (lanes::<S>(), [Bits::<S>::splat(simd, 0); 8]);
    for matrix in words.chunks_exact_mut(lanes * lanes) {
        for (row, vector) in vectors[..lanes].iter_mut().enumerate() {
            *vector = load(simd, matrix, row * lanes);
        }
        for (row, &vector) in transpose(simd, vectors)[..lanes].iter().enumerate() {
            store::<S>(vector, matrix, row * lanes);
        }
    }
}
