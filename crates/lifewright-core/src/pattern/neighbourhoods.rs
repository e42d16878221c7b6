//! Which 3×3 neighbourhoods occur in a pattern.

use rustc_hash::FxHashSet;

use super::window::quadrants_at;
use super::{BLOCK_LEVEL, Block, Node, Pattern, set_bits};

impl Pattern {
    /// Marks the neighbourhood of each cell in state 0 or 1, as nine bits for the cells in state 1, with NW as 256.
    pub(crate) fn mark_neighbourhoods(&self, occurs: &mut [bool; 512]) {
        // A neighbourhood may begin above or to the left of every cell.
        let (padded, empty) = (self.root.clone().in_quadrant(3), &Node::EMPTY);
        occurs[0] = true;
        walk([&padded, empty, empty, empty], self.level + 1, occurs, &mut FxHashSet::default());
    }
}

/// Takes those that begin in the first of 2×2 nodes.
fn walk(around: [&Node; 4], level: u32, occurs: &mut [bool; 512], seen: &mut FxHashSet<[usize; 4]>) {
    if around.iter().all(|node| node.is_empty()) || !seen.insert(around.map(Node::address)) {
    } else if level == BLOCK_LEVEL {
        mark(around.map(Node::block), occurs);
    } else {
        (0..4).for_each(|at| walk(quadrants_at(around, at % 2, at / 2), level - 1, occurs, seen));
    }
}

#[inline(never)] // Keeps the rows out of the recursion's stack frames.
fn mark(around: [&Block; 4], occurs: &mut [bool; 512]) {
    let aged = |block: &Block, y: usize| block.planes().iter().skip(1).fold(0, |any, plane| any | plane[y]);
    let row = |y: usize, cells: &dyn Fn(&Block, usize) -> u64| {
        u128::from(cells(around[y / 64 * 2], y % 64)) | u128::from(cells(around[y / 64 * 2 + 1], y % 64)) << 64
    };
    let alive: [u128; 66] = std::array::from_fn(|y| row(y, &|block, y| block.word(0, y) & !aged(block, y)));
    for (y, rows) in alive.windows(3).enumerate() {
        let any = rows[0] | rows[1] | rows[2];
        for x in set_bits(((any | any >> 1 | any >> 2) & !(row(y + 1, &aged) >> 1)) as u64) {
            let cells = rows.iter().rev().fold(0, |cells, row| cells << 3 | (row >> x) as u16 & 7);
            occurs[usize::from(cells.reverse_bits() >> 7)] = true;
        }
    }
}
