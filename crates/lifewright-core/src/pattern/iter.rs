//! Visiting a pattern's cells and blocks.

use rustc_hash::FxHashMap;

use super::{BLOCK_LEVEL, Block, Node, Pattern, set_bits};
use crate::Int;

/// A cell whose state is not 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: Int,
    /// The row.
    pub y: Int,
    /// The state.
    pub state: u8,
}

impl Pattern {
    /// The cells whose state is not 0, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.bands().flat_map(|(top, blocks)| {
            (0..64).flat_map(move |y| {
                let cells = blocks.iter().flat_map(|(left, block)| {
                    set_bits(block.occupied(y)).map(|x| Cell {
                        x: left.clone() + x,
                        y: &top + y,
                        state: block.get(x, y),
                    })
                });
                cells.collect::<Vec<_>>()
            })
        })
    }

    /// The (x, y, state) of [`cells`](Self::cells), many times faster. `None` if a coordinate has more than 62 bits.
    pub fn cells_i64(&self) -> Option<impl Iterator<Item = (i64, i64, u8)>> {
        let edges = self.bounds().map(|bounds| [bounds.x(), bounds.y(), bounds.right(), bounds.bottom()]);
        let small = |at: &Int| at.to_i64().unwrap_or_default();
        let cells = self.bands().flat_map(move |(top, blocks)| {
            let (top, blocks): (_, Vec<_>) =
                (small(&top), blocks.iter().map(|(x, block)| (small(x), *block)).collect());
            (0..64 * blocks.len()).flat_map(move |at| {
                let (y, (left, block)) = (at / blocks.len(), blocks[at % blocks.len()]);
                set_bits(block.occupied(y)).map(move |x| (left + x as i64, top + y as i64, block.get(x, y)))
            })
        });
        edges.iter().flatten().all(|edge| edge.bits() <= 62).then_some(cells)
    }

    /// The rows of blocks from the top: the y of each, and its blocks from the left with their x.
    pub(crate) fn bands(&self) -> impl Iterator<Item = (Int, Vec<(Int, &Block)>)> {
        let mut strips = vec![(self.level, self.y.clone(), vec![(self.x.clone(), &self.root)])];
        std::iter::from_fn(move || {
            loop {
                let (level, y, nodes) = strips.pop()?;
                if level == BLOCK_LEVEL {
                    return Some((y, nodes.into_iter().map(|(x, leaf)| (x, leaf.block())).collect()));
                }
                let half = Int::pow2(level - 1);
                for (west, y) in [(2, &y + &half), (0, y)] {
                    let halves = nodes.iter().flat_map(|(x, node)| {
                        [(x.clone(), &node.children()[west]), (x + &half, &node.children()[west + 1])]
                    });
                    let strip: Vec<_> = halves.filter(|(_, node)| !node.is_empty()).collect();
                    if !strip.is_empty() {
                        strips.push((level - 1, y, strip));
                    }
                }
            }
        })
    }

    /// Every block with the place of its top-left cell, counted from the corner of [`Self::root_rect`].
    /// `None` if there are more than `most`, or if the places would leave an `i64` little room.
    pub(crate) fn blocks(&self, most: u64) -> Option<Vec<(i64, i64, &Block)>> {
        if self.level > 60 || self.block_count() > most {
            return None;
        }
        let (mut blocks, mut pending) = (Vec::new(), vec![(0, 0, self.level, &self.root)]);
        while let Some((x, y, level, node)) = pending.pop() {
            if node.is_empty() {
                continue;
            }
            if level == BLOCK_LEVEL {
                blocks.push((x, y, node.block()));
                continue;
            }
            let half = 1 << (level - 1);
            let children = [0, 1, 2, 3].into_iter().zip(node.children()).rev();
            pending.extend(children.map(|(at, child)| (x + at % 2 * half, y + at / 2 * half, level - 1, child)));
        }
        Some(blocks)
    }

    /// How many blocks hold a cell, counting a shared one each time. It saturates.
    pub(crate) fn block_count(&self) -> u64 {
        count_blocks(&self.root, self.level, &mut FxHashMap::default())
    }
}

fn count_blocks(node: &Node, level: u32, seen: &mut FxHashMap<usize, u64>) -> u64 {
    if node.is_empty() || level == BLOCK_LEVEL {
        return u64::from(!node.is_empty());
    }
    if let Some(&count) = seen.get(&node.address()) {
        return count;
    }
    let mut count: u64 = 0;
    for child in node.children() {
        count = count.saturating_add(count_blocks(child, level - 1, seen));
    }
    seen.extend(node.is_shared().then_some((node.address(), count)));
    count
}
