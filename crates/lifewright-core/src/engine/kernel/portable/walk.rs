//! One column of a sweep, in each of the three layouts.

use fearless_simd::prelude::*;

use super::gates::{Neighbourhood, Triple};
use crate::engine::kernel::logic::Sweep;
use crate::engine::kernel::vectors::{Bits, lanes, load, store};
use crate::engine::words::prefetch;

/// Cells that are replaced in place, a vector at a time.
pub(super) trait Walk<S: Simd>: Sized {
    /// The number of vectors.
    fn len(&self) -> usize;
    /// Vectors must be read in order.
    fn read(&mut self, index: usize) -> Neighbourhood<S>;
    fn write(&mut self, index: usize, cells: Bits<S>);

    /// Replaces every vector. `rule` must be marked to be inlined, or it is not compiled for the vector unit.
    #[inline(always)]
    fn map(mut self, mut rule: impl FnMut(Neighbourhood<S>) -> Bits<S>) {
        for index in 0..self.len() {
            let next = rule(self.read(index));
            self.write(index, next);
        }
    }
}

/// Rows of a square, a word for each, with nothing below them. A vector holds adjacent rows.
pub(super) struct Rows<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) rows: &'a mut [u64],
}

impl<S: Simd> Walk<S> for Rows<'_, S> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.rows.len() / lanes::<S>()
    }

    #[inline(always)]
    fn read(&mut self, index: usize) -> Neighbourhood<S> {
        let top = load(self.simd, self.rows, index * lanes::<S>());
        let further = match index + 1 < self.len() {
            true => load(self.simd, self.rows, (index + 1) * lanes::<S>()),
            false => Bits::<S>::splat(self.simd, 0),
        };
        let west = Triple::new(self.simd, [top, top.slide::<1>(further), top.slide::<2>(further)]);
        Neighbourhood::from_columns([west, west.shifted(1), west.shifted(2)])
    }

    #[inline(always)]
    fn write(&mut self, index: usize, cells: Bits<S>) {
        store::<S>(cells, self.rows, index * lanes::<S>());
    }
}

/// An even number of rows that are a vector each, with a different piece of the world in each lane.
/// The last two are only read.
pub(super) struct Column<'a, S: Simd> {
    simd: S,
    cells: &'a mut [u64],
    above: Above<S>,
}

impl<'a, S: Simd> Column<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, cells: &'a mut [u64]) -> Self {
        Self { simd, above: Above([Self::row(simd, cells, 0), Self::row(simd, cells, 1)]), cells }
    }

    #[inline(always)]
    fn row(simd: S, cells: &[u64], index: usize) -> Triple<S> {
        let cells = load(simd, cells, index * lanes::<S>());
        Triple::new(simd, [cells, cells >> 1, cells >> 2])
    }
}

impl<S: Simd> Walk<S> for Column<'_, S> {
    #[inline(always)]
    fn len(&self) -> usize {
        (self.cells.len() / lanes::<S>()).saturating_sub(2)
    }

    #[inline(always)]
    fn read(&mut self, index: usize) -> Neighbourhood<S> {
        self.above.descend(Self::row(self.simd, self.cells, index + 2))
    }

    #[inline(always)]
    fn write(&mut self, index: usize, cells: Bits<S>) {
        store::<S>(cells, self.cells, index * lanes::<S>());
    }

    /// Two rows at a time, through a window of fixed size: that spares bounds checks and moves between registers.
    #[inline(always)]
    fn map(self, mut rule: impl FnMut(Neighbourhood<S>) -> Bits<S>) {
        let (Self { simd, mut cells, mut above }, lanes) = (self, lanes::<S>());
        while let Some(window) = cells.get_mut(..4 * lanes) {
            let upper = above.descend(Self::row(simd, window, 2));
            store::<S>(rule(upper), window, 0);
            store::<S>(rule(above.descend(Self::row(simd, window, 3)).below(&upper)), window, lanes);
            cells = &mut cells[2 * lanes..];
        }
    }
}

/// An even number of rows of the banded layout, one vector wide. It reads two more rows, and a few more bytes of each.
pub(super) struct Strip<'a, S: Simd> {
    simd: S,
    cells: &'a mut [u8],
    /// Its small type lets the compiler see that offsets do not overflow.
    pitch: u16,
    rows: usize,
    above: Above<S>,
}

impl<'a, S: Simd> Strip<'a, S> {
    const BYTES: usize = 8 * lanes::<S>();
    /// The bytes that it reads past a vector. Every unaligned load of a whole cache line is slow, so then it makes only one.
    const FURTHER: usize = if Self::BYTES == 64 { 16 } else { 2 };

    #[inline(always)]
    pub(super) fn new(simd: S, cells: &'a mut [u8], pitch: u16, rows: usize) -> Self {
        let above = Above([Self::row(simd, cells, 0), Self::row(simd, cells, pitch.into())]);
        Self { simd, cells, pitch, rows, above }
    }

    #[inline(always)]
    fn row(simd: S, cells: &[u8], at: usize) -> Triple<S> {
        let bytes = &cells[at..at + Self::BYTES + Self::FURTHER];
        let mut triple = [S::u8s::from_slice(simd, &bytes[..Self::BYTES]); 3];
        if Self::FURTHER == 2 {
            triple[1] = S::u8s::from_slice(simd, &bytes[1..=Self::BYTES]);
            triple[2] = S::u8s::from_slice(simd, &bytes[2..]);
        } else {
            let further = S::u8s::from_slice(simd, &bytes[Self::FURTHER..]);
            triple[1] = triple[0].slide_within_blocks::<1>(further);
            triple[2] = triple[0].slide_within_blocks::<2>(further);
        }
        Triple::new(simd, [triple[0].bitcast(), triple[1].bitcast(), triple[2].bitcast()])
    }
}

impl<S: Simd> Walk<S> for Strip<'_, S> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    fn read(&mut self, index: usize) -> Neighbourhood<S> {
        self.above.descend(Self::row(self.simd, self.cells, (index + 2) * usize::from(self.pitch)))
    }

    #[inline(always)]
    fn write(&mut self, index: usize, cells: Bits<S>) {
        let at = index * usize::from(self.pitch);
        cells.to_bytes().store_slice(&mut self.cells[at..at + Self::BYTES]);
    }

    /// As for a [`Column`].
    #[inline(always)]
    fn map(self, mut rule: impl FnMut(Neighbourhood<S>) -> Bits<S>) {
        let Self { simd, mut cells, pitch, rows, mut above } = self;
        let pitch = usize::from(pitch);
        for _ in 0..rows / 2 {
            let window = &mut cells[..3 * pitch + Self::BYTES + Self::FURTHER];
            [2, 3].into_iter().for_each(|row| prefetch(window.as_ptr().wrapping_add(row * pitch + Sweep::AHEAD)));
            let upper = above.descend(Self::row(simd, window, 2 * pitch));
            rule(upper).to_bytes().store_slice(&mut window[..Self::BYTES]);
            let lower = above.descend(Self::row(simd, window, 3 * pitch)).below(&upper);
            rule(lower).to_bytes().store_slice(&mut window[pitch..pitch + Self::BYTES]);
            cells = &mut cells[2 * pitch..];
        }
    }
}

/// The last two rows that were read.
struct Above<S: Simd>([Triple<S>; 2]);

impl<S: Simd> Above<S> {
    #[inline(always)]
    fn descend(&mut self, row: Triple<S>) -> Neighbourhood<S> {
        let [top, middle] = self.0;
        self.0 = [middle, row];
        Neighbourhood::from_rows([top, middle, row])
    }
}
