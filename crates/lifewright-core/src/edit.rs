//! Building with documents: the algebra of patterns, within a rule and its grid.

use crate::memory::Reservation;
use crate::{Document, Int, Pattern, Rect, RunError, Topology, Transform};

/// Why a document cannot be changed, searched or taken apart as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A cell would be outside this grid.
    #[error("some cells would be outside the grid {0}, whose centre is at (0, 0)")]
    OffGrid(Topology),
    /// Two documents have these rules.
    #[error("patterns of different rules cannot be combined: {0} and {1}")]
    DifferentRules(String, String),
    /// The rule [alternates](crate::Rule::alternates), so the cells of the two would not mean the same.
    #[error("in a rule whose background flashes, an odd generation cannot be combined with an even one")]
    DifferentBackgrounds,
    /// The part to find has no cells.
    #[error("the part to find is empty")]
    EmptyPart,
    /// The pattern has more than this many cells.
    #[error("a pattern of more than {:#} cells cannot be taken apart", Int::from(*.0))]
    TooManyCells(u64),
    /// The places of a part cannot be listed within this many bytes.
    #[error("out of memory: the part occurs too often for the limit of {} MiB", .0 >> 20)]
    TooManyPlaces(u64),
    /// The part or the whole is past the limits of [`occurrences`](crate::analysis::occurrences).
    #[error(
        "this is too large to search: the whole may have 268 million cells, and the part 4 million in all of its orientations and phases"
    )]
    TooLargeToSearch,
    /// The result could not be run: it has a state that the rule lacks, lies too far out, or does not fit in memory.
    #[error(transparent)]
    Run(#[from] RunError),
}

/// Building. Each result has only the rule's states, and all of its cells on the grid.
///
/// A torus or a tube with no shift continues across its edges. Any other grid ends at them.
impl Document {
    /// Replaces the cells, as [`with_pattern`](Self::with_pattern) does.
    ///
    /// # Errors
    /// If a cell has a state that the rule lacks, or is off the grid or too far out, or if the memory is full.
    pub fn try_with_pattern(&self, pattern: Pattern) -> Result<Self, EditError> {
        pattern.check_for(self.rule().states())?;
        Reservation::default().check(1).map_err(RunError::from)?;
        let grid = self.rule().topology();
        if !grid.is_endless() && pattern.bounds().is_some_and(|bounds| !grid.holds(&bounds)) {
            return Err(EditError::OffGrid(grid));
        }
        Ok(self.clone().with_pattern(pattern))
    }

    /// The cells, moved.
    ///
    /// # Errors
    /// If a cell would leave the grid.
    pub fn translate(&self, dx: impl Into<Int>, dy: impl Into<Int>) -> Result<Self, EditError> {
        self.check_room_for(self.pattern())?;
        self.try_with_pattern(self.rule().topology().wrap(&self.pattern().translate(dx, dy)))
    }

    /// The cells on the endless plane. A torus is cut open along its widest empty bands, so that what crosses an edge is
    /// in one piece.
    #[must_use]
    pub fn without_edges(&self) -> Self {
        self.clone().with_rule(self.rule().on_plane()).with_pattern(self.rule().topology().unwrap(self.pattern()))
    }

    /// The cells, turned or flipped about (0, 0). A bounded grid turns with them, about its middle.
    ///
    /// # Errors
    /// If a cell was off the grid.
    pub fn transform(&self, transform: Transform) -> Result<Self, EditError> {
        let ((swap, flip_x, flip_y), grid) = (transform.steps(), self.rule().topology());
        let grid = if swap { grid.transposed() } else { grid };
        // An even side has one more line before the origin than after it.
        let back = |flip: bool, side: Option<u64>| -i64::from(flip && side.is_some_and(|side| side % 2 == 0));
        let cells =
            self.pattern().transform(transform).translate(back(flip_x, grid.width()), back(flip_y, grid.height()));
        self.clone().with_rule(self.rule().on_grid(grid)).try_with_pattern(cells)
    }

    /// What one of [`Pattern`]'s operators makes of the cells of both. It has this generation, and no name or comments.
    /// If only one of the two has a bounded grid, the result is on that.
    ///
    /// ```
    /// use lifewright_core::library;
    ///
    /// let glider = library::find("glider")?;
    /// let pair = glider.combine(&glider.translate(10, 0)?, |a, b| a | b)?;
    /// assert_eq!(pair.find(glider.pattern(), 1)?, [(0.into(), 0.into()), (10.into(), 0.into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rules differ, or a cell would be off the grid.
    pub fn combine(&self, other: &Self, operator: impl Fn(&Pattern, &Pattern) -> Pattern) -> Result<Self, EditError> {
        let (ours, theirs) = (self.rule(), other.rule());
        let rule = if ours.topology().is_endless() { ours.on_grid(theirs.topology()) } else { ours.clone() };
        if rule != *theirs && rule.on_plane() != *theirs {
            return Err(EditError::DifferentRules(ours.to_string(), theirs.to_string()));
        }
        if self.has_flashed() != other.has_flashed() {
            return Err(EditError::DifferentBackgrounds);
        }
        let header = Self::new(Pattern::empty(), rule).with_generation(self.generation());
        header.try_with_pattern(operator(self.pattern(), other.pattern()))
    }

    /// Whether the two have the same cells in the same places and the same rule, so that they evolve alike.
    /// The generation counts only in a rule that [alternates](crate::Rule::alternates), and there only its parity.
    pub fn evolves_like(&self, other: &Self) -> bool {
        self.rule() == other.rule() && self.has_flashed() == other.has_flashed() && self.pattern() == other.pattern()
    }

    /// The shifts (dx, dy) at which `part` occurs with no other cell within `margin` of its cells, in reading order.
    /// In History and Super rules trails and marks do not count, unless `part` has some.
    ///
    /// # Errors
    /// If `part` is empty, or the list would not fit in memory.
    pub fn find(&self, part: &Pattern, margin: u32) -> Result<Vec<(Int, Int)>, EditError> {
        let (bounds, grid) = (part.bounds().ok_or(EditError::EmptyPart)?, self.rule().topology());
        if !grid.has_room_for(&bounds) {
            return Ok(Vec::new());
        }
        let depth = (bounds.width().max(bounds.height()) + margin).to_u64().unwrap_or(u64::MAX);
        let is_alive = self.rule().without_marks().is_some() && part.odd_cells(1).population() == part.population();
        let cells = if is_alive { self.pattern() & &self.pattern().odd_cells(1) } else { self.pattern().clone() };
        let places = grid.with_margin(&cells, depth).places_of(part, margin);
        let mut places = places.map_err(|error| EditError::TooManyPlaces(error.limit))?;
        // What crosses an edge is found on both sides.
        let corner = Rect::new(bounds.x(), bounds.y(), 1, 1);
        places.retain(|(dx, dy)| grid.holds(&corner.translate(dx, dy)) && !self.rule().turns_triangles(dx, dy));
        Ok(places)
    }

    /// Takes `old` away wherever it is [found](Self::find), and then adds `new` with each of the same shifts.
    ///
    /// # Errors
    /// As for [`find`](Self::find) and [`try_with_pattern`](Self::try_with_pattern).
    pub fn replace(&self, old: &Pattern, new: &Pattern, margin: u32) -> Result<Self, EditError> {
        self.check_room_for(new)?;
        let places = self.find(old, margin)?;
        let [old, new] = [old, new].map(|part| copies(part, &places).map(|all| self.rule().topology().wrap(&all)));
        self.try_with_pattern(&(self.pattern() - &old?) | &new?)
    }

    /// On a torus, a larger pattern would be laid over itself.
    pub(crate) fn check_room_for(&self, pattern: &Pattern) -> Result<(), EditError> {
        let grid = self.rule().topology();
        let fits = grid.is_endless() || pattern.bounds().is_none_or(|bounds| grid.has_room_for(&bounds));
        if fits { Ok(()) } else { Err(EditError::OffGrid(grid)) }
    }

    fn has_flashed(&self) -> bool {
        self.rule().alternates() && self.generation().bit(0)
    }
}

/// `part` at each of the shifts. Halves are joined, so that no copy is moved more often than the logarithm of their number.
fn copies(part: &Pattern, shifts: &[(Int, Int)]) -> Result<Pattern, RunError> {
    Reservation::default().check(1)?;
    Ok(match shifts {
        [] => Pattern::empty(),
        [(dx, dy)] => part.translate(dx, dy),
        _ => {
            let (first, second) = shifts.split_at(shifts.len() / 2);
            &copies(part, first)? | &copies(part, second)?
        }
    })
}
