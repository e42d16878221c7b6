//! Rectangles of cells.

use crate::Int;

/// A rectangle of cells. y points down, and the right and bottom edges are just outside.
///
/// ```
/// use lifewright_core::Rect;
///
/// let rect = Rect::new(-1, 0, 3, 2);
/// assert!(rect.contains(1, 1));
/// assert!(!rect.contains(rect.right(), 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    x: Int,
    y: Int,
    width: Int,
    height: Int,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`). A negative side counts as 0.
    pub fn new(x: impl Into<Int>, y: impl Into<Int>, width: impl Into<Int>, height: impl Into<Int>) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into().max(Int::ZERO), height: height.into().max(Int::ZERO) }
    }

    /// The first column.
    pub fn x(&self) -> Int {
        self.x.clone()
    }

    /// The first row.
    pub fn y(&self) -> Int {
        self.y.clone()
    }

    /// The number of columns.
    pub fn width(&self) -> Int {
        self.width.clone()
    }

    /// The number of rows.
    pub fn height(&self) -> Int {
        self.height.clone()
    }

    /// The column after the last.
    pub fn right(&self) -> Int {
        &self.x + &self.width
    }

    /// The row after the last.
    pub fn bottom(&self) -> Int {
        &self.y + &self.height
    }

    /// Whether the cell is inside.
    pub fn contains(&self, x: impl Into<Int>, y: impl Into<Int>) -> bool {
        (self.x()..self.right()).contains(&x.into()) && (self.y()..self.bottom()).contains(&y.into())
    }

    /// The cells that are in both, if there are any.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let (x, y) = (self.x().max(other.x()), self.y().max(other.y()));
        let (width, height) = (self.right().min(other.right()) - &x, self.bottom().min(other.bottom()) - &y);
        (width > 0 && height > 0).then_some(Self { x, y, width, height })
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: &Self) -> Self {
        let (x, y) = (self.x().min(other.x()), self.y().min(other.y()));
        let (width, height) = (self.right().max(other.right()) - &x, self.bottom().max(other.bottom()) - &y);
        Self { x, y, width, height }
    }

    /// The same rectangle, moved.
    pub fn translate(&self, dx: impl Into<Int>, dy: impl Into<Int>) -> Self {
        Self::new(&self.x + dx, &self.y + dy, &self.width, &self.height)
    }
}
