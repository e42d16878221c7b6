//! Turning and flipping.

use rustc_hash::FxHashMap;

use super::{BLOCK_LEVEL, Block, Node, Pattern, Plane};
use crate::Int;

/// One of the eight ways to turn and flip the plane. The cell (0, 0) stays where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Transform {
    /// No change.
    #[default]
    Identity,
    /// A quarter turn clockwise: (x, y) goes to (-y, x).
    RotateRight,
    /// A half turn: (x, y) goes to (-x, -y).
    RotateHalf,
    /// A quarter turn anticlockwise: (x, y) goes to (y, -x).
    RotateLeft,
    /// Swaps left and right: (x, y) goes to (-x, y).
    FlipX,
    /// Swaps top and bottom: (x, y) goes to (x, -y).
    FlipY,
    /// (x, y) goes to (y, x).
    Transpose,
    /// (x, y) goes to (-y, -x).
    AntiTranspose,
}

impl Transform {
    /// All eight.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::RotateRight,
        Self::RotateHalf,
        Self::RotateLeft,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Whether to swap the axes, then to negate x, then to negate y.
    pub(crate) fn steps(self) -> (bool, bool, bool) {
        match self {
            Self::Identity => (false, false, false),
            Self::RotateRight => (true, true, false),
            Self::RotateHalf => (false, true, true),
            Self::RotateLeft => (true, false, true),
            Self::FlipX => (false, true, false),
            Self::FlipY => (false, false, true),
            Self::Transpose => (true, false, false),
            Self::AntiTranspose => (true, true, true),
        }
    }

    fn node(self, node: &Node, level: u32, seen: &mut FxHashMap<usize, Node>) -> Node {
        if node.is_empty() {
            return Node::EMPTY;
        }
        if let Some(done) = seen.get(&node.address()) {
            return done.clone();
        }
        let done = if level == BLOCK_LEVEL {
            self.leaf(node.block())
        } else {
            let (swap, flip_x, flip_y) = self.steps();
            let mut children = [Node::EMPTY; 4];
            for (at, child) in node.children().iter().enumerate() {
                let swapped = if swap { at % 2 * 2 + at / 2 } else { at };
                children[swapped ^ usize::from(flip_x) ^ (usize::from(flip_y) * 2)] = self.node(child, level - 1, seen);
            }
            Node::branch(children)
        };
        seen.insert(node.address(), done.clone());
        done
    }

    #[inline(never)] // Keeps the planes out of the recursion's stack frames.
    fn leaf(self, block: &Block) -> Node {
        let (swap, flip_x, flip_y) = self.steps();
        let mut planes = block.planes().to_vec();
        for plane in &mut planes {
            if swap {
                transpose(plane);
            }
            if flip_x {
                *plane = plane.map(u64::reverse_bits);
            }
            if flip_y {
                plane.reverse();
            }
        }
        Node::leaf(Block::from_planes(planes))
    }
}

/// Swaps the NE and SW quadrants of every square, from the whole plane down to 2×2.
fn transpose(plane: &mut Plane) {
    let mut west = u64::from(u32::MAX);
    for half in [32, 16, 8, 4, 2, 1] {
        for y in (0..64).filter(|y| y & half == 0) {
            let difference = (plane[y] >> half ^ plane[y + half]) & west;
            plane[y] ^= difference << half;
            plane[y + half] ^= difference;
        }
        west ^= west << (half / 2);
    }
}

impl Pattern {
    /// The pattern turned or flipped about the cell (0, 0). States are not changed.
    #[must_use]
    pub fn transform(&self, transform: Transform) -> Self {
        let (swap, flip_x, flip_y) = transform.steps();
        let (x, y) = if swap { (&self.y, &self.x) } else { (&self.x, &self.y) };
        let corner = |at: &Int, flip: bool| if flip { -(at + Int::pow2(self.level) - 1) } else { at.clone() };
        let root = transform.node(&self.root, self.level, &mut FxHashMap::default());
        Self { root, level: self.level, x: corner(x, flip_x), y: corner(y, flip_y) }
    }
}
