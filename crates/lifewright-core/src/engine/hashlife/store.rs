//! The nodes: each distinct square once, with what it becomes.

use super::leaves::Leaves;
use super::table::{BYTES_PER_ENTRY, Id, Table, append, mix};
use crate::engine::words::prefetch;

/// A square above the leaves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// NW, NE, SW, SE. Just above the leaves' level, these are leaves.
    pub(super) children: [Id; 4],
    /// The centre after a step of `size`, if that is not [`StepSize::NONE`].
    pub(super) result: Id,
    pub(super) size: StepSize,
    pub(super) level: u16,
}

/// A power of two of generations, and whether it starts from an odd one in a rule where that matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StepSize(u16);

impl StepSize {
    pub(super) const NONE: Self = Self(u16::MAX);

    pub(super) fn new(exponent: u32, odd: bool) -> Self {
        Self((exponent as u16) << 1 | u16::from(odd))
    }

    pub(super) fn exponent(self) -> u32 {
        (self.0 >> 1).into()
    }

    pub(super) fn odd(self) -> bool {
        self.0 & 1 == 1
    }

    /// As much of this step as a node of this level can take: a quarter of its side.
    pub(super) fn within(self, level: u32) -> Self {
        Self::new(self.exponent().min(level - 2), self.odd())
    }
}

#[derive(Debug)]
pub(super) struct Store {
    pub(super) nodes: Vec<Node>,
    pub(super) table: Table,
    pub(super) leaves: Leaves,
    /// The level of the nodes whose children are leaves.
    pub(super) bottom: u32,
}

impl Store {
    pub(super) const BYTES_PER_NODE: usize = size_of::<Node>() + BYTES_PER_ENTRY;

    pub(super) fn new(leaves: Leaves) -> Self {
        let empty = Node { children: [0; 4], result: 0, size: StepSize::NONE, level: 0 };
        Self { nodes: vec![empty], table: Table::with_room_for(0), bottom: leaves.level() + 1, leaves }
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.nodes.len() * Self::BYTES_PER_NODE + self.leaves.bytes()) as u64
    }

    #[inline(always)]
    pub(super) fn children(&self, node: Id) -> [Id; 4] {
        self.nodes[node as usize].children
    }

    #[inline(always)]
    pub(super) fn result(&self, node: Id) -> Id {
        self.nodes[node as usize].result
    }

    #[inline(always)]
    fn prefetch(&self, node: Id) {
        prefetch(self.nodes.as_ptr().wrapping_add(node as usize));
    }

    #[inline(always)]
    pub(super) fn prefetch_children(&self, node: Id, level: u32) {
        match &self.leaves {
            _ if level > self.bottom => self.children(node).into_iter().for_each(|child| self.prefetch(child)),
            Leaves::Bits(leaves) => self.children(node).into_iter().for_each(|leaf| leaves.prefetch(leaf)),
            Leaves::Bytes(_) => {}
        }
    }

    /// The node of this level with these children.
    #[inline(always)]
    pub(super) fn join(&mut self, children: [Id; 4], level: u32) -> Id {
        self.join_hashed(children, level, hash(children, level))
    }

    /// Appends the node for each of `quads` to `nodes`. All slots are fetched first, and then the nodes that they name.
    pub(super) fn join_all(&mut self, quads: &[[Id; 4]], level: u32, nodes: &mut Vec<Id>) {
        let start = nodes.len();
        nodes.extend(quads.iter().map(|&children| hash(children, level)).inspect(|&hash| self.table.prefetch(hash)));
        let hashes = &mut nodes[start..];
        if quads.len() > 1 {
            hashes.iter().for_each(|&hash| self.prefetch(self.table.guess(hash)));
        }
        for (hash, &children) in hashes.iter_mut().zip(quads) {
            *hash = self.join_hashed(children, level, *hash);
        }
    }

    #[inline(always)]
    fn join_hashed(&mut self, children: [Id; 4], level: u32, hash: u32) -> Id {
        if children == [0; 4] {
            return 0;
        }
        let (new, level) = (self.nodes.len() as Id, level as u16);
        let same = |node: Id| {
            let node = &self.nodes[node as usize];
            node.children == children && node.level == level
        };
        let node = self.table.find_or_add(hash, new, same);
        if node == new {
            append(&mut self.nodes, &[Node { children, result: 0, size: StepSize::NONE, level }]);
        }
        node
    }

    /// The middle of a node, one level down.
    pub(super) fn centre(&mut self, node: Id, level: u32) -> Id {
        let [nw, ne, sw, se] = self.children(node);
        match node {
            0 => 0,
            _ if level == self.bottom => self.leaves.centre([nw, ne, sw, se]),
            _ => self.join(
                [self.children(nw)[3], self.children(ne)[2], self.children(sw)[1], self.children(se)[0]],
                level - 1,
            ),
        }
    }

    /// A node in the middle of an empty one, one level up.
    pub(super) fn surround(&mut self, node: Id, level: u32) -> Id {
        let [nw, ne, sw, se] = self.children(node);
        let quadrants = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]].map(|quad| self.join(quad, level));
        self.join(quadrants, level + 1)
    }
}

#[inline(always)]
pub(super) fn hash([nw, ne, sw, se]: [Id; 4], level: u32) -> u32 {
    let mixed = mix(u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32);
    (mixed.wrapping_add(level.into()).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}
