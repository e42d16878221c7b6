//! Macrocell: a quadtree with a line for each distinct node.

mod numbers;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::Int;

/// A two-state leaf is 8×8 cells.
const LEAF_LEVEL: u32 = 3;

/// The top-left cell of a root of this level. Golly counts y upward inside, which leaves the centre a row low.
fn corner(level: u32) -> (Int, Int) {
    let half = Int::pow2(level - 1);
    (-&half, -half + 1)
}
