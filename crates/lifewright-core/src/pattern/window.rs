//! Cuts a square out of a pattern, at a place that need not line up with its tree.

use rustc_hash::FxHashMap;

use super::{BLOCK_LEVEL, Block, Node, Pattern, within_block};
use crate::Int;

impl Pattern {
    /// The square of side 2^`level` whose top-left cell is (`x`, `y`).
    /// The cost follows the number of distinct nodes in it, and is nothing if it lines up with the tree.
    pub(crate) fn window(&self, x: &Int, y: &Int, level: u32) -> Node {
        let (dx, dy) = (x - &self.x, y - &self.y);
        let (column, row) = (&dx >> level, &dy >> level);
        let around: [Node; 4] = std::array::from_fn(|at| self.node_at(&(&column + at % 2), &(&row + at / 2), level));
        let aligned = (0..level).find(|&bit| dx.bit(bit) || dy.bit(bit)).unwrap_or(level);
        Shift { dx, dy, aligned, seen: FxHashMap::default() }.cut(around.each_ref(), level)
    }

    /// The square at this place in a grid of side 2^`level` that starts at the root's corner.
    pub(super) fn node_at(&self, column: &Int, row: &Int, level: u32) -> Node {
        let depth = self.level.saturating_sub(level);
        if [column, row].iter().any(|at| **at < 0 || at.bits() > depth.into()) {
            return Node::EMPTY;
        }
        let quadrant = |bit| usize::from(row.bit(bit)) * 2 + usize::from(column.bit(bit));
        let node = (0..depth).rev().fold(&self.root, |node, bit| &node.children()[quadrant(bit)]);
        (self.level..level).fold(node.clone(), |node, _| node.in_quadrant(0))
    }
}

/// Cuts squares out of 2×2 nodes, all at one offset.
struct Shift {
    dx: Int,
    dy: Int,
    /// Up to this level the offset is a multiple of a node's side.
    aligned: u32,
    seen: FxHashMap<[usize; 4], Node>,
}

impl Shift {
    fn cut(&mut self, around: [&Node; 4], level: u32) -> Node {
        let key = around.map(Node::address);
        if level <= self.aligned || key == [0; 4] {
            return around[0].clone();
        }
        if let Some(node) = self.seen.get(&key) {
            return node.clone();
        }
        let node = if level == BLOCK_LEVEL {
            self.cut_leaf(around.map(Node::block))
        } else {
            let (left, top) = (usize::from(self.dx.bit(level - 1)), usize::from(self.dy.bit(level - 1)));
            let mut children = [Node::EMPTY; 4];
            for (at, child) in children.iter_mut().enumerate() {
                *child = self.cut(quadrants_at(around, left + at % 2, top + at / 2), level - 1);
            }
            Node::branch(children)
        };
        self.seen.insert(key, node.clone());
        node
    }

    #[inline(never)] // Keeps the planes out of the recursion's stack frames.
    fn cut_leaf(&self, around: [&Block; 4]) -> Node {
        let (dx, dy) = (within_block(&self.dx) as u32, within_block(&self.dy));
        let planes = (0..around.iter().map(|block| block.planes().len()).max().unwrap_or(0)).map(|plane| {
            std::array::from_fn(|y| {
                let (west, y) = ((y + dy) / 64 * 2, (y + dy) % 64);
                around[west].word(plane, y) >> dx | around[west + 1].word(plane, y).unbounded_shl(64 - dx)
            })
        });
        Node::leaf(Block::from_planes(planes.collect()))
    }
}

/// 2×2 of the 4×4 children of four nodes.
pub(super) fn quadrants_at(around: [&Node; 4], left: usize, top: usize) -> [&Node; 4] {
    std::array::from_fn(|at| {
        let (column, row) = (left + at % 2, top + at / 2);
        &around[row / 2 * 2 + column / 2].children()[row % 2 * 2 + column % 2]
    })
}
