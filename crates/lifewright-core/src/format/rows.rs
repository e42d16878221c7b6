//! A pattern row by row, for the formats that spell out every cell.

use super::cells::MAX_EXTENT;
use super::{Format, WriteError};
use crate::memory::Reservation;
use crate::pattern::{Block, set_bits};
use crate::{Document, Pattern, Rect};

/// The most cells, and the most blocks of 64×64 with a cell in them, that are written one by one.
const MAX_CELLS: u64 = 4_000_000_000;
const MAX_BLOCKS: u64 = 1 << 24;
/// The longest side of a pattern whose dead cells are written one by one too.
pub(super) const PICTURE_SIDE: i64 = 1_000_000;
/// So much needs no reservation, so that a run that has used up the memory can still be saved.
const FREE_BYTES: u64 = 8 << 20;

/// A picture of a grid with more cells than this holds only the pattern, and says where that is.
const LARGEST_WHOLE_GRID: u64 = 1 << 28;

/// The grid, if `format` is a picture that holds all of it.
pub(super) fn whole_grid(document: &Document, format: Format) -> Option<Rect> {
    let grid = document.rule().topology();
    let is_held = matches!(format, Format::Plaintext | Format::Matrix)
        && document.pattern().bounds().is_none_or(|bounds| grid.holds(&bounds));
    grid.rect().filter(|rect| {
        is_held && rect.width() * rect.height() <= LARGEST_WHOLE_GRID && rect.width().max(rect.height()) <= PICTURE_SIDE
    })
}

/// A pattern that is small enough to be spelled out. Places count from the corner of its `bounds`.
pub(super) struct Rows<'a> {
    pattern: &'a Pattern,
    pub(super) bounds: Rect,
    /// Whether those are its grid's, with the empty margins.
    pub(super) is_whole_grid: bool,
    pub(super) width: i64,
    pub(super) height: i64,
    /// Covers the lists of the blocks that a row crosses, and the copies of them that Life 1.05 makes.
    _bands: Reservation,
}

/// A row that has cells.
pub(super) struct Row<'a> {
    pub(super) y: i64,
    /// The blocks that it crosses, each with its x, which is negative for one that overhangs the bounds.
    pub(super) blocks: &'a [(i64, &'a Block)],
    /// Its index within those blocks.
    pub(super) index: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(document: &'a Document, format: Format) -> Result<Self, WriteError> {
        let (pattern, grid) = (document.pattern(), whole_grid(document, format));
        let (is_whole_grid, bounds) = (grid.is_some(), grid.or(pattern.bounds()).unwrap_or(Rect::new(0, 0, 0, 0)));
        let [width, height] = [bounds.width(), bounds.height()].map(|side| side.to_i64().unwrap_or(i64::MAX));
        if width.max(height) > MAX_EXTENT || pattern.population() > MAX_CELLS {
            return Err(WriteError::TooLarge(format));
        }
        let blocks = pattern.block_count();
        if blocks > MAX_BLOCKS {
            return Err(WriteError::TooLarge(format));
        }
        let mut bands = Reservation::default();
        let bytes_per_block = if format == Format::Life105 { 2560 } else { 256 };
        bands.grow((blocks.min(width as u64 / 64) * bytes_per_block).saturating_sub(FREE_BYTES))?;
        Ok(Self { pattern, bounds, is_whole_grid, width, height, _bands: bands })
    }

    /// Visits the rows that have cells, from the top.
    pub(super) fn each(&self, mut visit: impl FnMut(&Row) -> Result<(), WriteError>) -> Result<(), WriteError> {
        let (left, top) = (self.bounds.x(), self.bounds.y());
        for (y, blocks) in self.pattern.bands().filter(|_| !self.pattern.is_empty()) {
            let near = |offset: crate::Int| offset.to_i64().expect("the extent was checked");
            let blocks: Vec<_> = blocks.into_iter().map(|(x, block)| (near(x - &left), block)).collect();
            let y = near(y - &top);
            let rows_of = |block: &Block| (0..64).fold(0, |rows, y| rows | u64::from(block.occupied(y) != 0) << y);
            for index in set_bits(blocks.iter().fold(0, |rows, (_, block)| rows | rows_of(block))) {
                visit(&Row { y: y + index as i64, blocks: &blocks, index })?;
            }
        }
        Ok(())
    }

    /// Visits each cell's own x and y, which must fit in an `i64`, and its state.
    pub(super) fn each_cell(
        &self,
        mut visit: impl FnMut(i64, i64, u8) -> std::io::Result<()>,
    ) -> Result<(), WriteError> {
        let [left, top] = [self.bounds.x(), self.bounds.y()].map(|at| at.to_i64().expect("the reach was checked"));
        self.each(|row| Ok(row.cells().try_for_each(|(x, state)| visit(left + x, top + row.y, state))?))
    }

    /// Visits the states of every row, empty ones included, in at least one row and `columns` columns.
    pub(super) fn each_full_row(
        &self,
        columns: i64,
        mut visit: impl FnMut(&[u8]) -> std::io::Result<()>,
    ) -> Result<(), WriteError> {
        let (mut states, mut next) = (vec![0; self.width.max(columns) as usize], 0);
        self.each(|row| {
            (std::mem::replace(&mut next, row.y + 1)..row.y).try_for_each(|_| visit(&states))?;
            row.cells().for_each(|(x, state)| states[x as usize] = state);
            visit(&states)?;
            states.fill(0);
            Ok(())
        })?;
        Ok((next..self.height.max(1)).try_for_each(|_| visit(&states))?)
    }
}

impl Row<'_> {
    /// The x and the state of each cell, from the left.
    pub(super) fn cells(&self) -> impl Iterator<Item = (i64, u8)> {
        let y = self.index;
        self.blocks.iter().flat_map(move |&(left, block)| {
            set_bits(block.occupied(y)).map(move |x| (left + x as i64, block.get(x, y)))
        })
    }
}
