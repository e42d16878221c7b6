//! In History and Super rules only the odd states are alive. Trails and marks are no part of an object.
//!
//! Of the dead states only the boundary, which kills its neighbours, changes what the live cells do. So a pattern
//! without one is analysed in the plain rule. One with a boundary is analysed in the Super rule, with its live cells in
//! a state that leaves no trail.

use crate::periodic::{Limits, Stop};
use crate::rule::BOUNDARY;
use crate::{Document, Pattern, Universe};

/// In a Super rule, cells in this state give birth to their like, and die to state 0.
const UNTRACED: u8 = 13;

/// A document whose live cells evolve as this one's do, and that has no other cells but the boundary.
pub(crate) fn without_marks(document: &Document, limits: &Limits) -> Result<Document, Stop> {
    let Some(plain) = document.rule().without_marks() else { return Ok(document.clone()) };
    limits.options().reservation().check(3 * document.pattern().heap_bytes())?;
    let boundary = boundary(document.pattern());
    let (pattern, rule) = match (!boundary.is_empty()).then(|| document.rule().with_marks("Super")).flatten() {
        Some(rule) => (&document.pattern().odd_cells(UNTRACED) | &boundary, rule),
        None => (document.pattern().odd_cells(1), plain),
    };
    Ok(Document::new(pattern, rule).with_generation(document.generation()))
}

/// As [`without_marks`], but a generation later if a mark changes the first step. In a Super rule a boundary wipes out
/// some marks beside it, and no cell is born there as it does so.
pub(crate) fn without_marks_for_running(document: &Document, limits: &Limits) -> Result<Document, Stop> {
    let start = without_marks(document, limits)?;
    if document.pattern().highest_state() <= BOUNDARY || start.rule().without_marks().is_none() {
        return Ok(start);
    }
    let step = |document: &Document| {
        let mut universe = Universe::with_options(document, limits.options())?;
        universe.advance(1)?;
        without_marks(&universe.document(), limits)
    };
    let next = step(document)?;
    Ok(if next == step(&start)? { start } else { next })
}

/// The cells in the boundary state.
pub(crate) fn boundary(pattern: &Pattern) -> Pattern {
    pattern.cells_in(BOUNDARY, BOUNDARY)
}
