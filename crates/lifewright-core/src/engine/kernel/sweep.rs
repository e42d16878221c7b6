//! The two shapes of memory that the kernel walks over.

use fearless_simd::prelude::*;

use super::gates::{Bits, Neighbourhood, Trio, lanes, load, store};

/// One plane of cells that is replaced in place, a vector at a time.
///
/// Each new cell is stored where the top-left cell of its neighbourhood was, so a write never spoils a later read.
pub(super) trait Sweep<S: Simd> {
    /// The number of vectors.
    fn len(&self) -> usize;
    /// Vectors must be read in order.
    fn read(&mut self, index: usize) -> Neighbourhood<S>;
    fn write(&mut self, index: usize, cells: Bits<S>);
}

/// Rows of a square, a word for each, with nothing below them. A vector holds adjacent rows.
pub(super) struct Rows<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) rows: &'a mut [u64],
}

impl<S: Simd> Sweep<S> for Rows<'_, S> {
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
        let west = Trio::new(self.simd, [top, top.slide::<1>(further), top.slide::<2>(further)]);
        Neighbourhood::from_columns(self.simd, [west, west.shifted(1), west.shifted(2)])
    }

    #[inline(always)]
    fn write(&mut self, index: usize, cells: Bits<S>) {
        store::<S>(cells, self.rows, index * lanes::<S>());
    }
}

/// A column one word wide, with the column to its east. Each lane of a vector holds another band of rows,
/// so the row below is simply the next vector. The last two vectors are there to be read.
pub(super) struct Column<'a, S: Simd> {
    simd: S,
    cells: &'a mut [u64],
    east: &'a [u64],
    above: [Trio<S>; 2],
}

impl<'a, S: Simd> Column<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, cells: &'a mut [u64], east: &'a [u64]) -> Self {
        let east = &east[..cells.len()];
        let above = [row(simd, cells, east, 0), row(simd, cells, east, 1)];
        Self { simd, cells, east, above }
    }
}

#[inline(always)]
fn row<S: Simd>(simd: S, cells: &[u64], east: &[u64], index: usize) -> Trio<S> {
    let (cells, east) = (load(simd, cells, index * lanes::<S>()), load(simd, east, index * lanes::<S>()));
    Trio::new(simd, [cells, cells >> 1 | east << 63, cells >> 2 | east << 62])
}

impl<S: Simd> Sweep<S> for Column<'_, S> {
    #[inline(always)]
    fn len(&self) -> usize {
        (self.cells.len() / lanes::<S>()).saturating_sub(2)
    }

    #[inline(always)]
    fn read(&mut self, index: usize) -> Neighbourhood<S> {
        let ([top, middle], bottom) = (self.above, row(self.simd, self.cells, self.east, index + 2));
        self.above = [middle, bottom];
        Neighbourhood::from_rows(self.simd, [top, middle, bottom])
    }

    #[inline(always)]
    fn write(&mut self, index: usize, cells: Bits<S>) {
        store::<S>(cells, self.cells, index * lanes::<S>());
    }
}

/// Moves the cells as a step would, without changing them.
#[inline(always)]
pub(super) fn drift<S: Simd>(mut sweep: impl Sweep<S>) {
    for index in 0..sweep.len() {
        let centre = sweep.read(index).centre();
        sweep.write(index, centre);
    }
}
