//! The bottom of HashLife's tree, where the rule is applied.

use super::bit_leaves::BitLeaves;
use super::table::Id;
use crate::Rule;
use crate::pattern::Block;
use crate::rule::Transition;

#[derive(Debug)]
pub(super) enum Leaves {
    /// 32×32 cells, for the rules that the kernel runs.
    Bits(BitLeaves),
    /// 2×2 cells, for the rules that are looked up a cell at a time. A leaf's id is its four states.
    Bytes(Rule),
}

impl Leaves {
    /// A leaf's side is 2 to this power.
    pub(super) fn level(&self) -> u32 {
        match self {
            Self::Bits(_) => 5,
            Self::Bytes(_) => 1,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Bits(leaves) => leaves.bytes(),
            Self::Bytes(_) => 0,
        }
    }

    /// Appends the centre of each four leaves after some generations: from 1 to half a leaf's side.
    pub(super) fn evolve(&mut self, quads: &[[Id; 4]], generations: u32, odd: bool, centres: &mut Vec<Id>) {
        match self {
            Self::Bits(leaves) => leaves.evolve(quads, generations, odd, centres),
            Self::Bytes(rule) => centres.extend(quads.iter().map(|&quad| {
                step_bytes(quad, |around| match rule.transition() {
                    Transition::Cells(rule) => rule.next(around),
                    _ => around[4],
                })
            })),
        }
    }

    /// The centre of four leaves as it is.
    pub(super) fn centre(&mut self, quad: [Id; 4]) -> Id {
        match self {
            Self::Bits(leaves) => leaves.centre(quad),
            Self::Bytes(_) => step_bytes(quad, |around| around[4]),
        }
    }

    /// The leaf whose top-left cell is (`x`, `y`) in `block`.
    pub(super) fn read(&mut self, block: &Block, x: usize, y: usize) -> Id {
        match self {
            Self::Bits(leaves) => leaves.read(block, x, y),
            Self::Bytes(_) => Id::from_le_bytes(std::array::from_fn(|at| block.get(x + at % 2, y + at / 2))),
        }
    }

    /// Puts a leaf's top-left cell at (`x`, `y`) in `block`, which is empty there.
    pub(super) fn write(&self, leaf: Id, block: &mut Block, x: usize, y: usize) {
        match self {
            Self::Bits(leaves) => leaves.write(leaf, block, x, y),
            Self::Bytes(_) => {
                for (at, state) in leaf.to_le_bytes().into_iter().enumerate().filter(|&(_, state)| state != 0) {
                    block.paint(y + at / 2, 1 << (x + at % 2), state);
                }
            }
        }
    }
}

#[inline(always)]
fn step_bytes(quad: [Id; 4], next: impl Fn(&[u8; 9]) -> u8) -> Id {
    let [nw, ne, sw, se] = quad.map(Id::to_le_bytes);
    Id::from_le_bytes([
        next(&[nw[0], nw[1], ne[0], nw[2], nw[3], ne[2], sw[0], sw[1], se[0]]),
        next(&[nw[1], ne[0], ne[1], nw[3], ne[2], ne[3], sw[1], se[0], se[1]]),
        next(&[nw[2], nw[3], ne[2], sw[0], sw[1], se[0], sw[2], sw[3], se[2]]),
        next(&[nw[3], ne[2], ne[3], sw[1], se[0], se[1], sw[3], se[2], se[3]]),
    ])
}
