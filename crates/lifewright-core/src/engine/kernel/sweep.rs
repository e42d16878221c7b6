//! The two shapes of memory that the kernel walks over.

use fearless_simd::prelude::*;

use super::gates::{Bits, Neighbourhood, Trio, lanes, load, store};

/// One plane of cells that is replaced in place, a vector at a time.
///
/// Each new cell is stored where the top-left cell of its neighbourhood was, so a write never spoils a later read.
pub(super) trait Sweep<S: Simd>: Sized {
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
        Neighbourhood::from_columns([west, west.shifted(1), west.shifted(2)])
    }

    #[inline(always)]
    fn write(&mut self, index: usize, cells: Bits<S>) {
        store::<S>(cells, self.rows, index * lanes::<S>());
    }
}

/// Rows that are a vector each, with a different piece of the world in each lane. The last two are only read.
/// Their number is even.
pub(super) struct Column<'a, S: Simd, E: East> {
    simd: S,
    cells: &'a mut [u64],
    east: E,
    above: [Trio<S>; 2],
}

/// Where a column finds the two cells to the right of each cell.
pub(super) trait East: Copy {
    /// For the `cells` that start at word `at`.
    fn beside<S: Simd>(self, simd: S, cells: Bits<S>, at: usize) -> [Bits<S>; 2];
    /// The first `len` words, and all that come after the first `skip`.
    fn split(self, len: usize, skip: usize) -> (Self, Self);
}

/// In the same word: the column stands alone.
impl East for () {
    #[inline(always)]
    fn beside<S: Simd>(self, _: S, cells: Bits<S>, _: usize) -> [Bits<S>; 2] {
        [cells >> 1, cells >> 2]
    }

    #[inline(always)]
    fn split(self, _: usize, _: usize) -> (Self, Self) {
        ((), ())
    }
}

/// In the same word, and then in the next column.
impl East for &[u64] {
    #[inline(always)]
    fn beside<S: Simd>(self, simd: S, cells: Bits<S>, at: usize) -> [Bits<S>; 2] {
        let east = load(simd, self, at);
        [cells >> 1 | east << 63, cells >> 2 | east << 62]
    }

    #[inline(always)]
    fn split(self, len: usize, skip: usize) -> (Self, Self) {
        (&self[..len], &self[skip..])
    }
}

impl<'a, S: Simd, E: East> Column<'a, S, E> {
    #[inline(always)]
    pub(super) fn new(simd: S, cells: &'a mut [u64], east: E) -> Self {
        let above = [row(simd, cells, east, 0), row(simd, cells, east, 1)];
        Self { simd, cells, east, above }
    }
}

#[inline(always)]
fn row<S: Simd>(simd: S, cells: &[u64], east: impl East, index: usize) -> Trio<S> {
    let cells = load(simd, cells, index * lanes::<S>());
    let [next, last] = east.beside(simd, cells, index * lanes::<S>());
    Trio::new(simd, [cells, next, last])
}

impl<S: Simd, E: East> Sweep<S> for Column<'_, S, E> {
    #[inline(always)]
    fn len(&self) -> usize {
        (self.cells.len() / lanes::<S>()).saturating_sub(2)
    }

    #[inline(always)]
    fn read(&mut self, index: usize) -> Neighbourhood<S> {
        let ([top, middle], bottom) = (self.above, row(self.simd, self.cells, self.east, index + 2));
        self.above = [middle, bottom];
        Neighbourhood::from_rows([top, middle, bottom])
    }

    #[inline(always)]
    fn write(&mut self, index: usize, cells: Bits<S>) {
        store::<S>(cells, self.cells, index * lanes::<S>());
    }

    /// Two rows at a time, through a window of fixed size: that spares the bounds checks and the moves between registers.
    #[inline(always)]
    fn map(self, mut rule: impl FnMut(Neighbourhood<S>) -> Bits<S>) {
        let (Self { simd, mut cells, mut east, mut above }, lanes) = (self, lanes::<S>());
        while let Some(window) = cells.get_mut(..4 * lanes) {
            let (beside, rest) = east.split(4 * lanes, 2 * lanes);
            for index in 0..2 {
                let below = row(simd, window, beside, index + 2);
                store::<S>(rule(Neighbourhood::from_rows([above[0], above[1], below])), window, index * lanes);
                above = [above[1], below];
            }
            (cells, east) = (&mut cells[2 * lanes..], rest);
        }
    }
}

/// Moves the cells as a step would, without changing them.
#[inline(always)]
pub(super) fn drift<S: Simd>(sweep: impl Sweep<S>) {
    sweep.map(
        #[inline(always)]
        |around| around.centre(),
    );
}
