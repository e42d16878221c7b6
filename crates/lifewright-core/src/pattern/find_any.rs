//! Where any of many small patterns stands free in a large one, in a single pass.
//!
//! Each has an *anchor* cell. The 3×3 cells around each cell of the whole say which anchors it could be, the 8×8 cells
//! rule out nearly all of those, and the few that are left are compared in full.

use rustc_hash::FxHashMap;

use super::{Block, Pattern, set_bits};
use crate::Int;
use crate::memory::{OutOfMemory, Reservation};

/// What a match takes in the list, and in what the caller makes of it.
const BYTES_PER_MATCH: u64 = 384;
/// An 8×8 window begins this far left of its anchor, and above it.
const BEFORE: i64 = 3;

/// The part with this index occurs when it is moved by `shift`.
pub(crate) struct Match {
    pub(crate) part: usize,
    pub(crate) shift: (Int, Int),
}

struct Template {
    /// The anchor, in the part.
    anchor: (Int, Int),
    /// The states that must be found, with their places from the anchor. Those of the margin are 0, and come last.
    cells: Vec<(i64, i64, u8)>,
    /// Of the window around the anchor, a byte a row: the cells that matter, and those of them that are occupied.
    known: u64,
    occupied: u64,
}

impl Template {
    /// `None` for a part that is empty, or too wide to lie in any whole.
    fn new(part: &Pattern) -> Option<Self> {
        let corner = part.bounds()?;
        let places = part
            .at_origin()
            .cells()
            .map(|cell| Some(((cell.x.to_i64()?, cell.y.to_i64()?), cell.state)))
            .collect::<Option<Vec<_>>>()?;
        let mut states: FxHashMap<(i64, i64), u8> = places.iter().copied().collect();
        let around = |(x, y): (i64, i64)| (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
        let (x, y) = places
            .iter()
            .map(|cell| cell.0)
            .max_by_key(|&place| around(place).filter(|near| states.contains_key(near)).count())?;
        places.iter().flat_map(|cell| around(cell.0)).for_each(|near| _ = states.entry(near).or_default());

        let mut cells: Vec<_> = states.into_iter().map(|(place, state)| (place.0 - x, place.1 - y, state)).collect();
        cells.sort_unstable_by_key(|&(x, y, state)| (state == 0, y, x));
        let bit = |&(x, y, _): &(i64, i64, u8)| match [x, y].map(|along| along + BEFORE) {
            [x @ 0..8, y @ 0..8] => 1 << (8 * y + x),
            _ => 0,
        };
        let (known, occupied) = (cells.iter().map(bit).sum(), cells.iter().filter(|cell| cell.2 != 0).map(bit).sum());
        Some(Self { anchor: (corner.x() + x, corner.y() + y), cells, known, occupied })
    }
}

/// The 3×3 cells around a window's anchor, as a number below 512.
fn middle(window: u64) -> usize {
    let row = |y: i64| (window >> (8 * (BEFORE + y) + BEFORE - 1) & 7) as usize;
    row(-1) | row(0) << 3 | row(1) << 6
}

impl Pattern {
    /// Every place where one of `parts` lies on cells of the same states, with no other cell beside it.
    /// `None` if the pattern has more than `most_blocks` blocks, or they are too far apart.
    pub(crate) fn matches(&self, parts: &[Self], most_blocks: u64) -> Result<Option<Vec<Match>>, OutOfMemory> {
        let mut memory = Reservation::default();
        memory.grow(
            self.block_count().min(most_blocks) * 64
                + parts.iter().map(|part| part.population().to_f64() as u64 * 256).sum::<u64>(),
        )?;
        let Some(list) = self.blocks(most_blocks) else { return Ok(None) };
        let blocks: FxHashMap<(i64, i64), &Block> =
            list.iter().map(|&(x, y, block)| ((x >> 6, y >> 6), block)).collect();
        let state = |x: i64, y: i64| {
            blocks.get(&(x >> 6, y >> 6)).map_or(0, |block| block.get(x as usize % 64, y as usize % 64))
        };
        let mut by_middle: Vec<Vec<(usize, Template)>> = (0..512).map(|_| Vec::new()).collect();
        for (index, template) in
            parts.iter().enumerate().filter_map(|(index, part)| Some((index, Template::new(part)?)))
        {
            by_middle[middle(template.occupied)].push((index, template));
        }

        let (root, mut found) = (self.root_rect(), Vec::new());
        for &(left, top, block) in &list {
            let rows = rows_around(&blocks, left >> 6, top >> 6);
            for (x, y) in (0..64).flat_map(|y| set_bits(block.occupied(y)).map(move |x| (x, y))) {
                let window = u64::from_le_bytes(std::array::from_fn(|row| (rows[y + row] >> x) as u8));
                let (x, y) = (left + x as i64, top + y as i64);
                for (part, template) in &by_middle[middle(window)] {
                    let is_there = |&(dx, dy, wanted): &(i64, i64, u8)| {
                        state(x.saturating_add(dx), y.saturating_add(dy)) == wanted
                    };
                    if window & template.known == template.occupied && template.cells.iter().all(is_there) {
                        memory.grow(BYTES_PER_MATCH)?;
                        found.push(Match {
                            part: *part,
                            shift: (root.x() + x - &template.anchor.0, root.y() + y - &template.anchor.1),
                        });
                    }
                }
            }
        }
        Ok(Some(found))
    }
}

/// The occupied cells of a block and of as much around it as a window reaches.
fn rows_around(blocks: &FxHashMap<(i64, i64), &Block>, column: i64, row: i64) -> [u128; 71] {
    let around = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| blocks.get(&(column + dx, row + dy))));
    std::array::from_fn(|at| {
        let y = at + 64 - BEFORE as usize;
        let [west, centre, east] =
            around[y / 64].map(|block| u128::from(block.map_or(0, |block| block.occupied(y % 64))));
        west >> (64 - BEFORE) | centre << BEFORE | east << (64 + BEFORE)
    })
}
