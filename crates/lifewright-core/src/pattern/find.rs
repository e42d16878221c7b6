//! Where one pattern occurs in another.
//!
//! A *template* is 64×64 cells of the part and its margin. It is tried at 64 places at once, in each distinct 2×2 blocks
//! of the whole. If the part is larger than that, each place that passes is then compared in full.

use rustc_hash::FxHashMap;

use super::window::quadrants_at;
use super::{BLOCK_LEVEL, Block, Node, Pattern, set_bits};
use crate::memory::{OutOfMemory, Reservation};
use crate::{Int, Rect};

/// What a place takes in the list, and in the caller's copy of it.
const BYTES_PER_PLACE: u64 = 256;

impl Pattern {
    /// The shifts that put `part` on cells of the same states, with no other cell within `margin` of those.
    /// They are in reading order. An empty part has none.
    pub(crate) fn places_of(&self, part: &Self, margin: u32) -> Result<Vec<(Int, Int)>, OutOfMemory> {
        let area = part.with_margin(margin);
        let [Some(bounds), Some(inner), Some(outer)] = [&area, part, self].map(Self::bounds) else {
            return Ok(Vec::new());
        };
        let fits = bounds.width().max(bounds.height()) <= 64;
        let (x, y) = if fits { (bounds.x(), bounds.y()) } else { part.corner_of_a_full_block() };
        let [cells, mask] = [part, &area].map(|pattern| pattern.window(&x, &y, BLOCK_LEVEL));
        let shifts = Template::new(cells.block(), mask.block()).corners_in(self).translate(-x, -y);
        let (across, down) = (outer.width() - inner.width() + 1, outer.height() - inner.height() + 1);
        let shifts = shifts.crop(&Rect::new(outer.x() - inner.x(), outer.y() - inner.y(), across, down));

        let count = shifts.population().to_u64().unwrap_or(u64::MAX);
        Reservation::default().check(count.saturating_mul(BYTES_PER_PLACE))?;
        let is_whole = |(dx, dy): &(Int, Int)| fits || &self.translate(-dx.clone(), -dy.clone()) & &area == *part;
        Ok(shifts.cells().map(|cell| (cell.x, cell.y)).filter(is_whole).collect())
    }

    /// Every place within `margin` of a cell, in some state.
    pub(crate) fn with_margin(&self, margin: u32) -> Self {
        let (mut area, mut side, wanted) = (self.clone(), 1, 2 * i64::from(margin) + 1);
        while side < wanted {
            let more = side.min(wanted - side);
            area = &area | &area.translate(more, 0);
            area = &area | &area.translate(0, more);
            side += more;
        }
        area.translate(-i64::from(margin), -i64::from(margin))
    }

    /// The more cells a template has, the fewer places pass it by chance.
    fn corner_of_a_full_block(&self) -> (Int, Int) {
        let (mut node, mut x, mut y) = (&self.root, self.x.clone(), self.y.clone());
        for level in (BLOCK_LEVEL..self.level).rev() {
            let weight = |at: &usize| node.children()[*at].weight();
            let at = (0..4).max_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap_or(0);
            (node, x, y) = (&node.children()[at], x + (Int::from(at % 2) << level), y + (Int::from(at / 2) << level));
        }
        (x, y)
    }
}

struct Template {
    /// The (x, y, state) that must be found. Live cells come first, as they rule out most places.
    cells: Vec<(usize, usize, u8)>,
    planes: usize,
    seen: FxHashMap<[usize; 4], Node>,
}

impl Template {
    /// `block` must have a cell, or it would be found everywhere.
    fn new(block: &Block, mask: &Block) -> Self {
        let places = (0..64).flat_map(|y| set_bits(mask.occupied(y)).map(move |x| (x, y)));
        let mut cells: Vec<_> = places.map(|(x, y)| (x, y, block.get(x, y))).collect();
        cells.sort_by_key(|&(_, _, state)| state == 0);
        Self { cells, planes: block.planes().len(), seen: FxHashMap::default() }
    }

    /// The places of its top-left corner, as cells.
    fn corners_in(mut self, whole: &Pattern) -> Pattern {
        // The corner may lie above or to the left of every cell.
        let (padded, side, empty) = (whole.root.clone().in_quadrant(3), Int::pow2(whole.level), &Node::EMPTY);
        let corners = self.corners([&padded, empty, empty, empty], whole.level + 1);
        Pattern::from_tree(corners, whole.level + 1, &whole.x - &side, &whole.y - side)
    }

    /// Those in the first of 2×2 nodes.
    fn corners(&mut self, around: [&Node; 4], level: u32) -> Node {
        let key = around.map(Node::address);
        if let Some(known) = self.seen.get(&key).cloned().or((key == [0; 4]).then_some(Node::EMPTY)) {
            return known;
        }
        let node = if level == BLOCK_LEVEL {
            self.corners_in_block(around.map(Node::block))
        } else {
            let mut children = [Node::EMPTY; 4];
            for (at, child) in children.iter_mut().enumerate() {
                *child = self.corners(quadrants_at(around, at % 2, at / 2), level - 1);
            }
            Node::branch(children)
        };
        self.seen.insert(key, node.clone());
        node
    }

    #[inline(never)] // Keeps the plane out of the recursion's stack frames.
    fn corners_in_block(&self, around: [&Block; 4]) -> Node {
        let planes = around.iter().map(|block| block.planes().len()).fold(self.planes, usize::max);
        let bits = |plane: usize, x: usize, y: usize| {
            let [west, east] = [0, 1].map(|column| around[y / 64 * 2 + column].word(plane, y % 64));
            west >> x | east.unbounded_shl(64 - x as u32)
        };
        let row = |top: usize| {
            let passing = self.cells.iter().try_fold(!0, |passing, &(x, y, state)| {
                let agree = |plane: usize| bits(plane, x, top + y) ^ u64::from(state >> plane & 1).wrapping_sub(1);
                Some((0..planes).fold(passing, |passing, plane| passing & agree(plane))).filter(|&left| left != 0)
            });
            passing.unwrap_or(0)
        };
        Node::leaf(Block::from_planes(vec![std::array::from_fn(row)]))
    }
}
