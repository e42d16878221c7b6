//! The seam between what a rule computes and where the cells lie.
//!
//! A layout describes its cells as a [`Sweep`], and a [`Logic`] runs any sweep. Neither knows the kinds of the other.

use std::fmt::Debug;

use crate::engine::words::Words;

/// Decides which cells are alive in the next generation, for one vector unit.
pub(super) trait Logic: Debug + Send + Sync {
    /// Replaces the cells of the sweep, and of its next generations. `cells` must hold all that it reads.
    fn run(&self, sweep: Sweep, generations: u32, cells: &mut [u64], scratch: &mut Scratch);

    /// Roughly how many instructions a vector takes.
    fn cost(&self) -> u32;
}

/// What a logic keeps for each thread.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    pub(super) signals: Words,
    /// Vectors that were computed, and not yet counted towards a better circuit.
    #[cfg(target_arch = "x86_64")]
    pub(super) vectors: u64,
}

/// How a cell reaches its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// The next cell is the next bit, and the next row is the next vector.
    Interleaved,
    /// The next cell is in the next byte, and the next row is a pitch further on.
    Banded,
    /// The next cell is the next bit, and the next row is the next word.
    Square,
}

/// Columns of vectors that are replaced in place, from left to right and each from the top down.
///
/// A new cell is stored where the top-left cell of its neighbourhood was, so a write never changes what a later read needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    pub(super) layout: Layout,
    /// The vectors that are written in each column, and the bytes from one to the next. But for a square, `rows` is even.
    pub(super) rows: u16,
    pub(super) pitch: u16,
    /// The columns, and the bytes from one to the next.
    pub(super) columns: u16,
    pub(super) spacing: u32,
}

impl Sweep {
    /// In the banded layout, a row fetches the cells this many bytes further right, for the columns to come.
    pub(super) const AHEAD: usize = 128;

    /// The byte at which each column starts.
    #[inline(always)]
    pub(super) fn starts(self) -> impl Iterator<Item = usize> {
        (0..usize::from(self.columns)).map(move |column| column * self.spacing as usize)
    }

    /// The byte at which the last vector is written. The sweep must not be empty.
    #[inline(always)]
    pub(super) fn last(self) -> u64 {
        u64::from(self.columns - 1) * u64::from(self.spacing) + u64::from(self.rows - 1) * u64::from(self.pitch)
    }

    /// From a cell to its neighbour on the right and below: bytes, and then bits. A step reads twice as far.
    #[inline(always)]
    pub(super) fn diagonal(self) -> (usize, u32) {
        match self.layout {
            Layout::Interleaved => (self.pitch.into(), 1),
            Layout::Banded => (usize::from(self.pitch) + 1, 0),
            Layout::Square => (size_of::<u64>(), 1),
        }
    }

    /// Without the rows that have become invalid, where they are whole vectors.
    #[inline(always)]
    pub(super) fn next_generation(self) -> Self {
        if self.layout == Layout::Square { self } else { Self { rows: self.rows.saturating_sub(2), ..self } }
    }
}
