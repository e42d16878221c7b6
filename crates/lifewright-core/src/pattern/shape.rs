//! Hashing, and patterns whatever their position and orientation.

use std::hash::{Hash, Hasher};

use super::{BLOCK_LEVEL, Node, Pattern, Transform};
use crate::{Int, Rect};

impl Pattern {
    /// The same cells, moved so that their bounds begin at (0, 0).
    #[must_use]
    pub fn at_origin(&self) -> Self {
        self.bounds().map_or_else(Self::empty, |bounds| self.translate(-bounds.x(), -bounds.y()))
    }

    /// One of the eight orientations, [at the origin](Self::at_origin). It is the same for all of them, so two patterns
    /// differ only in position and orientation exactly if their canonical forms are equal.
    ///
    /// ```
    /// use lifewright_core::{Pattern, Transform};
    ///
    /// let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    /// assert_eq!(glider.transform(Transform::FlipX).translate(7, 1).canonical(), glider.canonical());
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        let Some(bounds) = self.bounds() else { return Self::empty() };
        let (width, height) = (bounds.width(), bounds.height());
        let lies_flat = |transform: &Transform| if transform.steps().0 { height >= width } else { width >= height };
        let turned = Transform::ALL.into_iter().filter(lies_flat).map(|transform| self.transform(transform));
        let least = turned.filter_map(|turned| Some(turned.aligned_to(&turned.bounds()?))).min().unwrap_or_default();
        Self::from_tree(least, level_for(&bounds), Int::ZERO, Int::ZERO)
    }

    /// A tree that depends only on the cells, where the pattern's own depends on how it was made.
    fn aligned_to(&self, bounds: &Rect) -> Node {
        self.window(&bounds.x(), &bounds.y(), level_for(bounds))
    }
}

fn level_for(bounds: &Rect) -> u32 {
    ((bounds.width().max(bounds.height()) - 1).bits() as u32).max(BLOCK_LEVEL)
}

/// Position counts, as it does for `==`.
impl Hash for Pattern {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.bounds().map(|bounds| (self.aligned_to(&bounds), bounds)).hash(hasher);
    }
}
