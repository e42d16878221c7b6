//! The ways to turn and flip a pattern of squares or of hexagons.

use std::fmt;

use crate::{Pattern, Rule, Tiling, Transform};

/// Perhaps a flip from left to right, and then a turn clockwise, both as they look on the screen.
///
/// ```
/// use lifewright_core::{Orientation, Pattern, Tiling};
///
/// let sixth = Orientation::new(Tiling::Hexagonal, false, 1);
/// assert_eq!(sixth.apply(&Pattern::from_cells([(1, 0)])), Pattern::from_cells([(1, 1)]));
/// assert_eq!(sixth.to_string(), "turned by 60°");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    is_flipped: bool,
    degrees: u32,
    is_hexagonal: bool,
}

impl Orientation {
    /// `turns` are sixths of a circle among hexagons, and else quarters.
    pub fn new(tiling: Tiling, is_flipped: bool, turns: u32) -> Self {
        let is_hexagonal = tiling == Tiling::Hexagonal;
        Self { is_flipped, degrees: if is_hexagonal { turns % 6 * 60 } else { turns % 4 * 90 }, is_hexagonal }
    }

    /// All in which a pattern is known to evolve alike. The first changes nothing.
    pub(crate) fn all_of(rule: &Rule) -> Vec<Self> {
        let turns = if rule.is_hexagonal() { 6 } else { 4 };
        let count = if rule.is_isotropic() { 2 * turns } else { 1 };
        (0..count).map(|at| Self::new(rule.tiling(), at >= turns, at)).collect()
    }

    /// Whether left and right are swapped.
    pub fn is_flipped(self) -> bool {
        self.is_flipped
    }

    /// The turn that follows, from 0 to 359.
    pub fn degrees(self) -> u32 {
        self.degrees
    }

    /// The pattern in this orientation. The cell (0, 0) stays where it is. Hexagons are moved one by one.
    pub fn apply(self, pattern: &Pattern) -> Pattern {
        if !self.is_flipped && self.degrees.is_multiple_of(180) || !self.is_hexagonal {
            let turns = [Transform::Identity, Transform::RotateRight, Transform::RotateHalf, Transform::RotateLeft];
            let flipped = if self.is_flipped { &pattern.transform(Transform::FlipX) } else { pattern };
            return flipped.transform(turns[self.degrees as usize / 90]);
        }
        let bands =
            pattern.bands().flat_map(|(y, blocks)| blocks.into_iter().map(move |(x, block)| (x, y.clone(), block)));
        let pieces = bands.map(|(x, y, block)| {
            let cells = (0..64 * 64)
                .map(|at| (at % 64, at / 64))
                .map(|(x, y)| (self.move_hexagon(x as i64, y as i64), block.get(x, y)));
            let (x, y) = self.move_hexagon(x, y);
            Pattern::from_states(cells.filter(|cell| cell.1 != 0).map(|((x, y), state)| (x, y, state))).translate(x, y)
        });
        pieces.fold(Pattern::empty(), |all, piece| &all | &piece)
    }

    fn move_hexagon<T: Clone + std::ops::Sub<Output = T>>(self, x: T, y: T) -> (T, T) {
        let flipped = if self.is_flipped { (y.clone() - x, y) } else { (x, y) };
        (0..self.degrees / 60).fold(flipped, |(x, y), _| (x.clone() - y, x))
    }
}

/// Such as "as given" or "flipped, then turned by 90°".
impl fmt::Display for Orientation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match (self.is_flipped, self.degrees) {
            (false, 0) => "as given".into(),
            (true, 0) => "flipped".into(),
            (false, degrees) => format!("turned by {degrees}°"),
            (true, degrees) => format!("flipped, then turned by {degrees}°"),
        })
    }
}
