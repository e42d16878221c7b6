//! The sizes of a tube, and how its segments lie in the world.

use crate::engine::Setup;
use crate::pattern::{BLOCK_LEVEL, Node};
use crate::{Int, Pattern};

/// On a broader grid, little repeats before memory runs out.
const BROADEST: u64 = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    is_horizontal: bool,
    /// The first row of a horizontal grid or column of a vertical one, and how many there are.
    first: i64,
    pub(super) breadth: u64,
    pub(super) leaf_level: u32,
    /// The shortest step is 2 to this power. It is even, so every step starts at the same parity.
    pub(super) step_level: u32,
}

impl Shape {
    pub(super) fn of(setup: &Setup) -> Option<Self> {
        let topology = setup.rule.topology();
        let span = topology.span_x().xor(topology.span_y())?;
        let (breadth, range_level) = (span.end.abs_diff(span.start), setup.rule.range().next_power_of_two().ilog2());
        let leaf_level = breadth.next_power_of_two().ilog2().max(BLOCK_LEVEL + 1).max(range_level + 2);
        let (is_horizontal, step_level) = (topology.width().is_none(), leaf_level - 1 - range_level);
        (breadth <= BROADEST && setup.rule.is_uniform()).then_some(Self {
            is_horizontal,
            first: span.start,
            breadth,
            leaf_level,
            step_level,
        })
    }

    /// Turns (along, across) into (x, y).
    pub(super) fn xy<T>(self, along: T, across: T) -> (T, T) {
        if self.is_horizontal { (along, across) } else { (across, along) }
    }

    /// The quadrant of a segment's square that holds its second half.
    pub(super) fn second_half(self) -> usize {
        if self.is_horizontal { 1 } else { 2 }
    }

    /// The cells of a square of this level that starts at `along`.
    pub(super) fn pattern(self, cells: &Node, level: u32, along: Int) -> Pattern {
        let (x, y) = self.xy(along, self.first.into());
        Pattern::from_tree(cells.clone(), level, x, y)
    }

    /// The reverse of [`Self::pattern`].
    pub(super) fn cells(self, pattern: &Pattern, level: u32, along: Int) -> Node {
        let (x, y) = self.xy(along, self.first.into());
        pattern.window(&x, &y, level)
    }
}
