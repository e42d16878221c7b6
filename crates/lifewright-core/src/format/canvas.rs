//! Collects a file's cells straight into bit blocks, within the memory limit.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::ReadError;
use super::context::Context;
use crate::Pattern;
use crate::pattern::{BLOCK_LEVEL, Block, Node, Plane, low_bits, planes_for};

/// The most that a count, or a coordinate counted from the pattern's own corner, may be in a format that lists cells.
pub(super) const MAX_EXTENT: i64 = 1_000_000_000_000_000_000;

/// What a block takes besides its planes: its place in the table, its leaf and its share of the branches.
pub(super) const BLOCK_OVERHEAD: u64 = 320;
const PLANE_BYTES: u64 = size_of::<Plane>() as u64;
/// A branch of the tree, with the allocator's header.
pub(super) const BRANCH_BYTES: u64 = 96;

/// Cells in any order. Coordinates stay within a few times [`MAX_EXTENT`], so sums of them cannot overflow.
pub(super) struct Canvas<'a> {
    context: &'a Context<'a>,
    blocks: FxHashMap<(i64, i64), Block>,
    newest: Option<(i64, i64)>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Self {
        Self { context, blocks: FxHashMap::default(), newest: None }
    }

    /// Gives `state` to `length` cells from (`x`, `y`) rightward. State 0 changes nothing.
    pub(super) fn run(&mut self, mut x: i64, y: i64, length: i64, state: u8) -> Result<(), ReadError> {
        let end = x + length;
        if state != 0 && length > 64 {
            self.context.check_room((length as u64 / 64).saturating_mul(PLANE_BYTES))?;
        }
        while state != 0 && x < end {
            let part = (64 - (x & 63)).min(end - x);
            self.word(x, y, low_bits(part as u32) << (x & 63), state)?;
            x += part;
        }
        Ok(())
    }

    /// Gives `state` to the cells that `mask` selects, in the row of a block that holds (`x`, `y`).
    #[inline]
    pub(super) fn word(&mut self, x: i64, y: i64, mask: u64, state: u8) -> Result<(), ReadError> {
        if mask == 0 {
            return Ok(());
        }
        let place = (x >> BLOCK_LEVEL, y >> BLOCK_LEVEL);
        let block = match self.blocks.entry(place) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                // A block far from the others hangs from a chain of branches of its own.
                let (column, row) = self.newest.replace(place).unwrap_or(place);
                let distance = place.0.abs_diff(column).max(place.1.abs_diff(row)).max(1);
                self.context.spend(BLOCK_OVERHEAD + BRANCH_BYTES * u64::from(distance.ilog2()))?;
                entry.insert(Block::default())
            }
        };
        if block.planes().len() < planes_for(state) {
            self.context.spend((planes_for(state) - block.planes().len()) as u64 * PLANE_BYTES)?;
        }
        block.paint((y & 63) as usize, mask, state);
        Ok(())
    }

    pub(super) fn finish(self) -> Pattern {
        Pattern::from_leaves(self.blocks.into_iter().map(|((column, row), block)| (column, row, Node::leaf(block))))
    }
}

pub(super) fn too_wide() -> ReadError {
    ReadError::too_large("a count or a distance is too large: the limit is 10^18, except in macrocell")
}
