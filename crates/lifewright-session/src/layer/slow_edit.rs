//! The edits whose cells may take long to compute, as values that a task can be given.

use std::sync::Arc;

use lifewright_core::analysis::Occurrences;
use lifewright_core::{Document, Int, Pattern, Rect, Rule, RunError, TooLarge, Universe};

use crate::document::Snapshot;
use crate::frame::UndoAction;
use crate::geometry::{self, Piece, has_states_for};
use crate::task::Task;

/// A random patch of up to this many cells is made at once.
const QUICK_RANDOM_CELLS: u64 = 1 << 22;
/// Up to this population, an edit that goes cell by cell is done at once.
const QUICK_CONVERT_CELLS: u64 = 20_000;
/// Past this population, removing states is refused.
const MAX_CONVERT_CELLS: u64 = 1 << 26;

pub(super) enum SlowEdit {
    Random {
        purpose: RandomFor,
        rect: Rect,
        density: f64,
        seed: u64,
    },
    /// Gives the cells of `from` another rule or other edges.
    Rule {
        action: UndoAction,
        rule: Rule,
        from: Arc<Snapshot>,
    },
    /// Runs the cells of `from` that are in `rect`, or else the others.
    Advance {
        rect: Rect,
        inside: bool,
        from: Arc<Snapshot>,
    },
    Replace {
        found: Arc<Occurrences>,
        new: Box<Document>,
        from: Arc<Snapshot>,
    },
}

pub(super) enum RandomFor {
    Selection,
    Board(Rule),
    Classroom(Rule),
}

#[derive(Debug, thiserror::Error)]
pub(super) enum EditError {
    #[error(transparent)]
    Random(#[from] TooLarge),
    #[error("the pattern has states that this rule lacks, and is too large to convert")]
    TooLargeToConvert,
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Replace(#[from] lifewright_core::EditError),
}

/// An edit, and the cells that were computed for it.
pub(super) type Computed = (SlowEdit, Result<Pattern, EditError>);

pub(super) struct PendingEdit {
    /// For the status line.
    pub(super) text: &'static str,
    pub(super) task: Task<Computed>,
}

impl SlowEdit {
    /// What the status line says while it is computed, or `None` if it is quick enough to be done at once.
    pub(super) fn busy_text(&self) -> Option<&'static str> {
        match self {
            Self::Random { rect, .. } => {
                (rect.width() * rect.height() > QUICK_RANDOM_CELLS).then_some("Making a random board")
            }
            Self::Rule { rule, from, .. } => (!has_states_for(rule, &from.pattern)
                && from.population > QUICK_CONVERT_CELLS)
                .then_some("Changing the rule"),
            Self::Advance { from, .. } => (from.population > QUICK_CONVERT_CELLS).then_some("Advancing"),
            Self::Replace { from, .. } => (from.population > QUICK_CONVERT_CELLS).then_some("Replacing"),
        }
    }

    pub(super) fn compute(self) -> Computed {
        let cells = match &self {
            Self::Random { rect, density, seed, .. } => random(rect, *density, *seed),
            Self::Rule { rule, from, .. } => {
                with_states_of(rule, &from.rule.convert(&from.pattern, rule)).map(|cells| moved_onto_grid(cells, rule))
            }
            Self::Advance { rect, inside, from } => advanced(from, rect, *inside),
            Self::Replace { found, new, .. } => {
                found.replace(new).map(|whole| whole.pattern().clone()).map_err(Into::into)
            }
        };
        (self, cells)
    }
}

fn random(rect: &Rect, density: f64, seed: u64) -> Result<Pattern, EditError> {
    let [width, height] = [rect.width(), rect.height()].map(|side| side.to_u64().unwrap_or(u64::MAX));
    Ok(Pattern::random(width, height, density, seed)?.translate(rect.x(), rect.y()))
}

fn advanced(from: &Snapshot, rect: &Rect, inside: bool) -> Result<Pattern, EditError> {
    let (selected, others) = (from.pattern.crop(rect), from.pattern.erase(rect));
    let (moving, resting) = if inside { (selected, others) } else { (others, selected) };
    let mut universe = Universe::new(&from.put_in(Document::default()).with_pattern(moving))?;
    // Where the background flashes, one step would leave the two parts on different backgrounds.
    universe.advance(1 + u32::from(from.rule.alternates()))?;
    Ok(&resting | &universe.pattern())
}

/// The cells where they are if they all lie on `rule`'s grid, and else at its centre.
fn moved_onto_grid(cells: Pattern, rule: &Rule) -> Pattern {
    match geometry::grid(rule).zip(Piece::whole(&cells)) {
        Some((grid, piece)) if !geometry::encloses(&grid, &piece.rect) => {
            piece.centred_on(&(Int::ZERO, Int::ZERO)).cells
        }
        _ => cells,
    }
}

/// `pattern` without the cells whose states `rule` lacks.
fn with_states_of(rule: &Rule, pattern: &Pattern) -> Result<Pattern, EditError> {
    if has_states_for(rule, pattern) {
        return Ok(pattern.clone());
    }
    let is_small =
        |bounds: &Rect| bounds.width().max(bounds.height()) < i64::MAX && pattern.population() <= MAX_CONVERT_CELLS;
    let bounds = pattern.bounds().filter(is_small).ok_or(EditError::TooLargeToConvert)?;
    let (x, y) = (bounds.x(), bounds.y());
    let kept = pattern.cells().filter(|cell| u16::from(cell.state) < rule.states());
    let placed = kept.filter_map(|cell| Some(((&cell.x - &x).to_i64()?, (&cell.y - &y).to_i64()?, cell.state)));
    Ok(Pattern::from_states(placed).translate(&x, &y))
}
