//! Truth tables over the 3×3 neighbourhood.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A signal's value for each of the 512 neighbourhoods, or a set of them. They are numbered as in a rule's table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Truth(pub(super) [u64; 8]);

impl Truth {
    pub(super) const NEVER: Self = Self([0; 8]);
    pub(super) const ALWAYS: Self = Self([u64::MAX; 8]);

    pub(super) fn from_fn(value: impl Fn(usize) -> bool) -> Self {
        Self(from_fn(|word| (0..64).fold(0, |bits, bit| bits | u64::from(value(word * 64 + bit)) << bit)))
    }

    /// The cell at this place in reading order.
    pub(super) fn cell(place: usize) -> Self {
        Self::from_fn(|cells| cells >> (8 - place) & 1 == 1)
    }

    pub(super) fn get(self, cells: usize) -> bool {
        self.0[cells / 64] >> (cells % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The part of this set where `signal` is clear, and the part where it is set.
    #[inline(always)]
    pub(super) fn split(self, signal: Self) -> [Self; 2] {
        [self & !signal, self & signal]
    }

    #[inline(always)]
    pub(super) fn select(self, if_set: Self, if_clear: Self) -> Self {
        if_clear ^ (self & (if_set ^ if_clear))
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Truth {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..8 {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )+};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Truth {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALWAYS
    }
}
