//! Patterns: immutable sets of cells, independent of any rule or engine.

mod algebra;
mod array;
mod block;
mod bounds;
mod build;
mod compare;
mod find;
mod find_any;
mod iter;
mod neighbourhoods;
mod node;
mod random;
mod select;
mod shape;
#[cfg(test)]
mod tests;
mod transform;
mod window;

use std::fmt;

pub(crate) use block::{BLOCK_LEVEL, Block, Plane, low_bits, planes_for, set_bits};
pub(crate) use build::Builder;
pub(crate) use find_any::Match;
pub use iter::Cell;
pub(crate) use node::Node;
pub use random::TooLarge;
pub use transform::Transform;

use crate::run_error::RUN_BITS;
use crate::{Int, Rect, RunError};

/// Cells on the endless plane, each with a state from 0 (empty) to 255. x grows to the right and y downward.
///
/// A pattern never changes and is cheap to clone. Repeated parts are stored once, so it may hold
/// far more cells than there is memory. Two patterns are equal when the same cells have the same states.
///
/// | Operator | Cells of the result |
/// |---|---|
/// | `&a \| &b` | those of either, with `b`'s state where they overlap |
/// | `&a & &b` | those of `a` that `b` covers |
/// | `&a - &b` | those of `a` that `b` does not cover |
/// | `&a ^ &b` | those that only one of them covers |
///
/// ```
/// use lifewright_core::{Pattern, Rect};
///
/// let block = Pattern::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)]);
/// let bi_block = &block | &block.translate(3, 0);
/// assert_eq!(bi_block.population(), 8);
/// assert_eq!(bi_block.bounds(), Some(Rect::new(0, 0, 5, 2)));
/// assert_eq!(bi_block.crop(&Rect::new(0, 0, 3, 3)), block);
/// ```
#[derive(Clone)]
pub struct Pattern {
    root: Node,
    level: u32,
    /// The root's top-left cell. It may be anywhere, so moving a pattern never touches its tree.
    x: Int,
    y: Int,
}

impl Default for Pattern {
    fn default() -> Self {
        Self { root: Node::EMPTY, level: BLOCK_LEVEL, x: Int::ZERO, y: Int::ZERO }
    }
}

impl Pattern {
    /// The pattern with no cells.
    pub fn empty() -> Self {
        Self::default()
    }

    /// The pattern whose cells at these (x, y) have state 1.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self::from_states(cells.into_iter().map(|(x, y)| (x, y, 1)))
    }

    /// The pattern with these (x, y, state). Of two states for one cell, the later counts.
    pub fn from_states(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Self {
        let mut builder = Builder::default();
        for (x, y, state) in cells {
            builder.set(x, y, state);
        }
        builder.finish()
    }

    /// Whether every cell has state 0.
    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// The number of cells whose state is not 0.
    pub fn population(&self) -> Int {
        self.root.population(&mut Default::default())
    }

    /// The highest state of any cell.
    pub fn highest_state(&self) -> u8 {
        self.root.highest_state()
    }

    /// About how many bytes of memory the pattern holds. Clones and edited copies share most of them.
    pub fn heap_bytes(&self) -> u64 {
        self.root.heap_bytes(&mut Default::default())
    }

    /// The state of one cell.
    pub fn get(&self, x: impl Into<Int>, y: impl Into<Int>) -> u8 {
        let (x, y) = (x.into() - &self.x, y.into() - &self.y);
        let leaf = self.node_at(&(&x >> BLOCK_LEVEL), &(&y >> BLOCK_LEVEL), BLOCK_LEVEL);
        leaf.block().get(within_block(&x), within_block(&y))
    }

    /// The same pattern with one cell changed. For many cells, combine patterns instead.
    #[must_use]
    pub fn with_cell(&self, x: impl Into<Int>, y: impl Into<Int>, state: u8) -> Self {
        let cell = Self::from_states([(0, 0, state.max(1))]).translate(x, y);
        if state == 0 { self - &cell } else { self | &cell }
    }

    /// The same cells, moved.
    #[must_use]
    pub fn translate(&self, dx: impl Into<Int>, dy: impl Into<Int>) -> Self {
        Self { root: self.root.clone(), level: self.level, x: &self.x + dx, y: &self.y + dy }
    }

    /// The pattern under `root`, a node of this level whose top-left cell is (`x`, `y`).
    /// Empty margins are cut off, so that the level follows the pattern's extent.
    pub(crate) fn from_tree(root: Node, level: u32, x: Int, y: Int) -> Self {
        if root.is_empty() {
            return Self::empty();
        }
        let mut pattern = Self { root, level, x, y };
        while let Some((root, column, row)) = pattern.occupied_half() {
            pattern.level -= 1;
            pattern.root = root;
            pattern.x += Int::from(column) << (pattern.level - 1);
            pattern.y += Int::from(row) << (pattern.level - 1);
        }
        pattern
    }

    /// A square of half the root's side that holds every cell, and its place in quarters of that side.
    fn occupied_half(&self) -> Option<(Node, usize, usize)> {
        let mut children = self.root.children().iter().enumerate().filter(|(_, child)| !child.is_empty());
        if let (Some((quadrant, only)), None) = (children.next(), children.next()) {
            return Some((only.clone(), quadrant % 2 * 2, quadrant / 2 * 2));
        }
        let occupied = (0..16).filter(|at| !self.root.grandchild(at % 4, at / 4).is_empty());
        let (columns, rows) =
            occupied.fold((0u8, 0u8), |(columns, rows), at| (columns | 1 << (at % 4), rows | 1 << (at / 4)));
        let first = |lines: u8| (0..3).find(|first| lines != 0 && lines & !(0b11 << first) == 0);
        let (column, row) = (first(columns)?, first(rows)?);
        let quadrants = std::array::from_fn(|at| self.root.grandchild(column + at % 2, row + at / 2).clone());
        Some((Node::branch(quadrants), column, row))
    }

    /// Fails unless it can be run in a rule with this many states.
    pub(crate) fn check_for(&self, states: u16) -> Result<(), RunError> {
        let (state, bits) = (self.highest_state(), self.x.bits().max(self.y.bits()).max(u64::from(self.level) + 1));
        if u16::from(state) >= states {
            return Err(RunError::NoSuchState { state, states });
        }
        if bits > (RUN_BITS + 4).into() { Err(RunError::TooFar) } else { Ok(()) }
    }

    pub(crate) fn root(&self) -> &Node {
        &self.root
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    /// The square that the root covers.
    pub(crate) fn root_rect(&self) -> Rect {
        Rect::new(&self.x, &self.y, Int::pow2(self.level), Int::pow2(self.level))
    }
}

fn within_block(offset: &Int) -> usize {
    (0..BLOCK_LEVEL).map(|bit| usize::from(offset.bit(bit)) << bit).sum()
}

/// The bounds, and a picture of a small pattern.
impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else { return write!(formatter, "Pattern (empty)") };
        write!(formatter, "Pattern ({} cells in {bounds:?})", self.population())?;
        let (Some(width @ ..=100), Some(height @ ..=100)) = (bounds.width().to_u64(), bounds.height().to_u64()) else {
            return Ok(());
        };
        for y in 0..height {
            let symbol = |x| match self.get(bounds.x() + x, bounds.y() + y) {
                0 => '.',
                1 => 'O',
                state => char::from_digit(state.into(), 36).unwrap_or('#'),
            };
            write!(formatter, "\n{}", (0..width).map(symbol).collect::<String>())?;
        }
        Ok(())
    }
}
