//! Whether two patterns are the same but for position, orientation and phase.

use super::phases::{phases, without_marks};
use crate::analysis::cells::history::boundary;
use crate::{Budget, Document, EditError, Int, Orientation, Pattern};

/// The best fit of two that differ is sought until about this many cells have been compared.
const EFFORT: u64 = 2_000_000;
/// What a try costs beside its cells.
const TRY_EFFORT: u64 = 500;

/// The answer of [`compare`]: how the second pattern fits the first, as well as it was found to.
#[derive(Clone, Debug)]
pub struct Comparison {
    first: Pattern,
    second: Pattern,
    phase: i64,
    orientation: Orientation,
    shift: (Int, Int),
}

impl Comparison {
    /// Whether it fits with no difference.
    pub fn is_same(&self) -> bool {
        self.first == self.second
    }

    /// The cells of the first, and those of the second after it was run, turned and moved.
    pub fn patterns(&self) -> (&Pattern, &Pattern) {
        (&self.first, &self.second)
    }

    /// The generations that the second was run for. If it is negative, the first was run instead.
    pub fn phase(&self) -> i64 {
        self.phase
    }

    /// How the second was then turned, about (0, 0).
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// How far it was then moved.
    pub fn shift(&self) -> (Int, Int) {
        self.shift.clone()
    }

    /// The two as they lie: nothing is run, turned or moved.
    ///
    /// # Errors
    /// If the rules differ in more than their edges, trails and marks.
    pub fn in_place(first: &Document, second: &Document) -> Result<Self, EditError> {
        let ([ours, theirs], [first, second]) = ([first, second].map(walls), comparable(first, second)?);
        let (first, second) = (first.pattern() | &ours, second.pattern() | &theirs);
        Ok(Self { first, second, phase: 0, orientation: Orientation::default(), shift: Default::default() })
    }
}

/// Compares two patterns in any position, in any of their phases, and in any orientation if the rule is isotropic.
/// In History and Super rules only the live cells and the walls count. The phases are those that [`period`](super::period) finds.
///
/// ```
/// use lifewright_core::{Budget, Document, analysis};
///
/// let fit = analysis::compare(&Document::parse("bo$2bo$3o!")?, &Document::parse("xq4_163")?, &Budget::unlimited())?;
/// assert!(fit.is_same());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the rules differ in more than their edges, trails and marks, or if a pattern cannot be run.
pub fn compare(first: &Document, second: &Document, budget: &Budget) -> Result<Comparison, EditError> {
    let (given, walls) = ([first, second], [first, second].map(walls));
    let documents = comparable(first, second)?;
    let whole = |side: usize, cells: &Pattern| {
        documents[side].clone().with_pattern(cells | &walls[side]).without_edges().pattern().clone()
    };
    let rule = documents[0].rule();
    let orientations = Orientation::all_of(rule);
    let (mut best, mut effort) = (None::<(Int, Comparison)>, 0);
    // Only one of them may repeat, and a gun's later phase leads to none of the earlier ones.
    for (running, other) in [(1, 0), (0, 1)] {
        let still = whole(other, documents[other].pattern());
        for phase in phases(&documents[running], documents[other].generation().bit(0), budget) {
            let (phase, cells) = phase?;
            let (ours, theirs, phase) = match running {
                0 => (whole(0, &cells), still.clone(), -(phase as i64)),
                _ => (still.clone(), whole(1, &cells), phase as i64),
            };
            let may_be_same = ours.population() == theirs.population();
            for &orientation in &orientations {
                let has_effort_left = effort < EFFORT;
                if !may_be_same && !has_effort_left {
                    break;
                }
                let turned = orientation.apply(&theirs);
                let shift = if has_effort_left { ours.best_shift(&turned) } else { corner_to_corner(&ours, &turned) };
                effort += TRY_EFFORT + ours.population().to_u64().unwrap_or(EFFORT).min(EFFORT);
                let turns_triangles = rule.turns_triangles(&shift.0, &shift.1);
                let shift = (shift.0 + u32::from(turns_triangles), shift.1);
                let fit = Comparison {
                    first: ours.clone(),
                    second: turned.translate(&shift.0, &shift.1),
                    phase,
                    orientation,
                    shift,
                };
                if fit.is_same() {
                    return Ok(fit);
                }
                let distance = has_effort_left.then(|| fit.first.distance(&fit.second));
                if let Some(distance) =
                    distance.filter(|distance| best.as_ref().is_none_or(|(least, _)| distance < least))
                {
                    best = Some((distance, fit));
                }
            }
        }
    }
    best.map_or_else(|| Comparison::in_place(given[0], given[1]), |(_, fit)| Ok(fit))
}

/// Unlike trails and marks, they act on the live cells.
fn walls(document: &Document) -> Pattern {
    document.rule().without_marks().map(|_| boundary(document.pattern())).unwrap_or_default()
}

fn comparable(first: &Document, second: &Document) -> Result<[Document; 2], EditError> {
    let [first, second] = [first, second].map(without_marks);
    match first.rule().on_plane() == second.rule().on_plane() {
        true => Ok([first, second]),
        false => Err(EditError::DifferentRules(first.rule().to_string(), second.rule().to_string())),
    }
}

fn corner_to_corner(ours: &Pattern, theirs: &Pattern) -> (Int, Int) {
    ours.bounds().zip(theirs.bounds()).map(|(to, from)| (to.x() - from.x(), to.y() - from.y())).unwrap_or_default()
}
