//! Cells kept a byte each, in square chunks that exist only where something lives.

use rustc_hash::FxHashMap;

use super::area::Area;
use crate::Pattern;
use crate::pattern::{BLOCK_LEVEL, Block, Node, planes_for, set_bits};

const SIDE: usize = 1 << BLOCK_LEVEL;

/// A chunk, with its share of the map and of the lists of areas.
pub(super) const CHUNK_BYTES: u64 = (SIDE * SIDE + 256) as u64;

type Chunk = [[u8; SIDE]; SIDE];

#[derive(Default)]
pub(super) struct Store {
    chunks: FxHashMap<(i64, i64), Box<Chunk>>,
}

/// Which cells a write reports.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Report {
    Changed,
    ChangedOrOccupied,
}

impl Store {
    pub(super) fn bytes(&self) -> u64 {
        self.chunks.len() as u64 * CHUNK_BYTES
    }

    /// The most that writing to `area` can add to [`Self::bytes`].
    pub(super) fn growth(&self, area: Area) -> u64 {
        let mut missing = 0;
        area.for_each_square(BLOCK_LEVEL, |place, _| missing += u64::from(!self.chunks.contains_key(&place)));
        missing * CHUNK_BYTES
    }

    /// Copies `area` to `rows`, which are `stride` apart and hold zeros.
    #[inline]
    pub(super) fn read(&self, area: Area, rows: &mut [u8], stride: usize) {
        area.for_each_square(BLOCK_LEVEL, |place, part| {
            let Some(chunk) = self.chunks.get(&place) else { return };
            let (x, y, width) = (part.left as usize % SIDE, part.top as usize % SIDE, part.width());
            let pairs = chunk[y..y + part.height()].iter().zip(rows[area.offset_of(part, stride)..].chunks_mut(stride));
            // The two usual widths are worth a copy without a call.
            match width {
                1 => pairs.for_each(|(from, to)| to[0] = from[x]),
                SIDE => pairs.for_each(|(from, to)| to[..SIDE].copy_from_slice(from)),
                _ => pairs.for_each(|(from, to)| to[..width].copy_from_slice(&from[x..x + width])),
            }
        });
    }

    /// Replaces `area` by `rows`, and adds to `reported` an area for each chunk that has cells to report.
    #[inline]
    pub(super) fn write(&mut self, area: Area, rows: &[u8], stride: usize, report: Report, reported: &mut Vec<Area>) {
        area.for_each_square(BLOCK_LEVEL, |place, part| {
            let rows = rows[area.offset_of(part, stride)..].chunks(stride).take(part.height());
            let rows = rows.map(|row| &row[..part.width()]);
            let erases = rows.clone().all(is_zero);
            if erases && !self.chunks.contains_key(&place) {
                return;
            }
            let chunk = self.chunks.entry(place).or_insert_with(|| Box::new([[0; SIDE]; SIDE]));
            let differences = replace(chunk, part, rows, report);
            if erases && differences.is_some() && chunk.iter().all(|row| is_zero(row)) {
                self.chunks.remove(&place);
            }
            reported.extend(differences);
        });
    }

    /// Adds a block whose top-left cell is `corner`, where there are no cells yet.
    pub(super) fn add(&mut self, corner: (i64, i64), block: &Block, occupied: &mut Vec<Area>) {
        let mut cells = [[0; SIDE]; SIDE];
        for (bit, plane) in block.planes().iter().enumerate() {
            for (row, &word) in cells.iter_mut().zip(plane) {
                set_bits(word).for_each(|x| row[x] |= 1 << bit);
            }
        }
        let area = Area::new(0..SIDE as i64, 0..SIDE as i64).moved_to(corner);
        self.write(area, cells.as_flattened(), SIDE, Report::Changed, occupied);
    }

    pub(super) fn pattern(&self) -> Pattern {
        Pattern::from_leaves(self.chunks.iter().map(|(&(column, row), chunk)| {
            let bits = chunk.as_flattened().iter().fold(0, |bits, state| bits | state);
            let planes = (0..planes_for(bits)).map(|bit| std::array::from_fn(|y| plane_of(&chunk[y], bit)));
            (column, row, Node::leaf(Block::from_planes(planes.collect())))
        }))
    }
}

#[inline(always)]
fn is_zero(cells: &[u8]) -> bool {
    cells.iter().fold(0, |any, state| any | state) == 0
}

/// One bit of each cell of a row.
#[inline(always)]
fn plane_of(row: &[u8; SIDE], bit: usize) -> u64 {
    // The product gathers the lowest bit of each byte in the highest byte.
    let gather = |bytes: &[u8; 8]| {
        (u64::from_le_bytes(*bytes) >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    row.as_chunks().0.iter().rev().fold(0, |word, bytes| word << 8 | gather(bytes))
}

/// Writes `rows` to `part` of a chunk, and gives the bounds of the cells to report.
#[inline(always)]
fn replace<'a>(chunk: &mut Chunk, part: Area, rows: impl Iterator<Item = &'a [u8]>, report: Report) -> Option<Area> {
    let (x, y) = (part.left as usize % SIDE, part.top as usize % SIDE);
    let remembered = if report == Report::Changed { 255 } else { 0 };
    let (mut columns, mut reported_rows) = ([0; SIDE], 0u64);
    for (at, (row, new)) in chunk[y..].iter_mut().zip(rows).enumerate() {
        let old = *row;
        row[x..x + new.len()].copy_from_slice(new);
        let mut any = 0;
        for ((column, old), new) in columns.iter_mut().zip(old).zip(*row) {
            let difference = (old ^ new) | (new & !remembered);
            *column |= difference;
            any |= difference;
        }
        reported_rows |= u64::from(any != 0) << at;
    }
    let columns = plane_of(&columns.map(|any| any.min(1)), 0);
    let span =
        |start: i64, set: u64| start + i64::from(set.trailing_zeros())..start + 64 - i64::from(set.leading_zeros());
    (columns != 0).then(|| Area::new(span(part.left - x as i64, columns), span(part.top, reported_rows)))
}
