//! A pattern's bounding box.

use super::{BLOCK_LEVEL, Node, Pattern};
use crate::{Int, Rect};

impl Pattern {
    /// The smallest rectangle that holds every cell, or `None` if there is no cell.
    pub fn bounds(&self) -> Option<Rect> {
        if self.is_empty() {
            return None;
        }
        let columns = |leaf: &Node| (0..64).fold(0, |columns, y| columns | leaf.block().occupied(y));
        let rows = |leaf: &Node| (0..64).fold(0, |rows, y| rows | u64::from(leaf.block().occupied(y) != 0) << y);
        let left = self.margin([0, 2], |leaf| columns(leaf).trailing_zeros());
        let right = self.margin([1, 3], |leaf| columns(leaf).leading_zeros());
        let top = self.margin([0, 1], |leaf| rows(leaf).trailing_zeros());
        let bottom = self.margin([2, 3], |leaf| rows(leaf).leading_zeros());
        let side = Int::pow2(self.level);
        Some(Rect::new(&self.x + &left, &self.y + &top, &side - left - right, side - top - bottom))
    }

    /// The empty lines between the cells and the root's edge along the quadrants `near`.
    fn margin(&self, near: [usize; 2], leaf_margin: impl Fn(&Node) -> u32) -> Int {
        let mut margin = Int::ZERO;
        let mut front = vec![&self.root];
        for level in (BLOCK_LEVEL..self.level).rev() {
            let half = |quadrants: [usize; 2]| -> Vec<&Node> {
                let children = front.iter().flat_map(|node| quadrants.map(|at| &node.children()[at]));
                children.filter(|child| !child.is_empty()).collect()
            };
            let mut next = half(near);
            if next.is_empty() {
                next = half(near.map(|at| 3 - at));
                margin += Int::pow2(level);
            }
            next.sort_unstable_by_key(|node| node.address());
            next.dedup_by_key(|node| node.address());
            front = next;
        }
        margin + front.into_iter().map(leaf_margin).min().unwrap_or(0)
    }
}
