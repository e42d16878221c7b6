//! Choosing cells by their states.

use rustc_hash::FxHashMap;

use super::{BLOCK_LEVEL, Block, Node, Pattern, planes_for};

/// Picks cells from a row of a block, as a bit for each.
type Picker<'a> = &'a dyn Fn(&Block, usize) -> u64;

impl Pattern {
    /// The cells that `pick` picks, all in `state`.
    pub(crate) fn select(&self, state: u8, pick: Picker) -> Self {
        let mut seen = FxHashMap::from_iter([(Node::EMPTY.address(), Node::EMPTY)]);
        Self::from_tree(
            walk(&self.root, self.level, state, pick, &mut seen),
            self.level,
            self.x.clone(),
            self.y.clone(),
        )
    }

    /// The cells whose state is `wanted`, which is not 0, all in `state`.
    pub(crate) fn cells_in(&self, wanted: u8, state: u8) -> Self {
        let has_bit = |block: &Block, y, plane| block.word(plane, y) ^ if wanted >> plane & 1 == 1 { 0 } else { !0 };
        self.select(state, &|block, y| (0..8).fold(!0, |cells, plane| cells & has_bit(block, y, plane)))
    }

    /// The cells whose state is odd, which in History and Super rules are the live ones, all in `state`.
    pub(crate) fn odd_cells(&self, state: u8) -> Self {
        self.select(state, &|block, y| block.word(0, y))
    }
}

fn walk(node: &Node, level: u32, state: u8, pick: Picker, seen: &mut FxHashMap<usize, Node>) -> Node {
    if let Some(done) = seen.get(&node.address()) {
        return done.clone();
    }
    let done = if level == BLOCK_LEVEL {
        let plane = |bit| std::array::from_fn(|y| pick(node.block(), y) * u64::from(state >> bit & 1));
        Node::leaf(Block::from_planes((0..planes_for(state)).map(plane).collect()))
    } else {
        Node::branch(node.children().each_ref().map(|child| walk(child, level - 1, state, pick, seen)))
    };
    seen.insert(node.address(), done.clone());
    done
}
