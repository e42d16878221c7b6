//! The phases of a pattern that repeats, by itself or while it emits something.

use crate::periodic::{Limits, Replay, Stop, cycle_from_start};
use crate::{Budget, Document, Options, Pattern, Progress, RunError, Universe};

/// However large a pattern is, a period up to this is found.
const ALWAYS_FOUND: u64 = 256;
/// A gun is followed for at most so many generations, and for so many generations times its cells.
const LONGEST_GUN: u64 = 4096;
const GUN_EFFORT: u64 = 2_000_000;

/// The number of phases of a still life, an oscillator, a spaceship or a gun. It is `None` for anything else, and when the
/// budget is spent.
///
/// A period is found if it is at most 256, or if it times the population is at most 4 million.
/// A gun's may be at most 4,096, and half of that product.
///
/// ```
/// use lifewright_core::{Budget, analysis, library};
///
/// let period = |name| analysis::period(&library::find(name).unwrap(), &Budget::unlimited());
/// assert_eq!([period("glider")?, period("Gosper glider gun")?, period("acorn")?], [Some(4), Some(30), None]);
/// # Ok::<(), lifewright_core::RunError>(())
/// ```
///
/// # Errors
/// If the pattern cannot be run in its rule, or memory runs out.
pub fn period(document: &Document, budget: &Budget) -> Result<Option<u64>, RunError> {
    let mut universe = Universe::new(document)?;
    let Some(population) = document.pattern().population().to_u64().filter(|&cells| cells > 0) else { return Ok(None) };
    // A pattern that explodes would make the longer search slow, so it is ruled out on the way.
    let mut has_exploded = false;
    for time in 1..=LONGEST_GUN.min(GUN_EFFORT / population) {
        if universe.advance_to(document.generation() + time, budget)? == Progress::Paused || budget.is_spent() {
            return Ok(None);
        }
        let now = universe.pattern();
        if (time % 2 == 0 || !document.rule().alternates()) && stands_free_in(document.pattern(), &now) {
            // A spark beside an oscillator would pass so far, but not be emitted again.
            let mut again = Universe::new(&universe.document())?;
            again.advance(time)?;
            if stands_free_in(document.pattern(), &again.pattern())
                && again.population() + population == now.population() * 2
            {
                return Ok(Some(time));
            }
        }
        let has_moved =
            time <= ALWAYS_FOUND && now.population() == population && now.at_origin() == document.pattern().at_origin();
        has_exploded = now.population() > 20 * population + 2000;
        if has_moved || has_exploded || now.is_empty() {
            break;
        }
    }
    if has_exploded || universe.pattern().is_empty() {
        return Ok(None);
    }
    let mut limits = Limits::new(Options::default(), None);
    limits.budget = budget.clone();
    let mut replay = Replay::new(document.rule(), document.generation(), i64::MAX, limits);
    match replay.insert(0, document.pattern().clone()).and_then(|()| cycle_from_start(&mut replay, ALWAYS_FOUND)) {
        Ok(cycle) => Ok(cycle.map(|cycle| cycle.period as u64)),
        Err(Stop::Failed(error)) => Err(error),
        Err(Stop::Limit | Stop::Paused) => Ok(None),
    }
}

fn stands_free_in(part: &Pattern, whole: &Pattern) -> bool {
    part.unlike(whole).is_empty() && whole & &part.with_margin(1) == *part
}

/// Each phase with its number, from the given one on. Where the background flashes, only those on the `odd` or the even one.
/// The period is sought only when a later phase is asked for, as that is slow in a large pattern.
pub(super) fn phases(
    document: &Document,
    odd: bool,
    budget: &Budget,
) -> impl Iterator<Item = Result<(u64, Pattern), RunError>> {
    let (start, alternates) = (document.generation(), document.rule().alternates());
    let (mut times, mut later) =
        ((0..).filter(move |&time| !alternates || (document.generation() + time).bit(0) == odd), None);
    let mut next = move || {
        let time = times.next().unwrap_or(u64::MAX);
        if time == 0 {
            return Ok(Some((0, document.pattern().clone())));
        }
        let (count, universe) = match &mut later {
            Some(later) => later,
            None => {
                later.insert((period(document, budget)?.unwrap_or(1 + u64::from(alternates)), Universe::new(document)?))
            }
        };
        (time < *count)
            .then(|| universe.advance_to(&start + time, &Budget::unlimited()).map(|_| (time, universe.pattern())))
            .transpose()
    };
    std::iter::from_fn(move || next().transpose())
}

/// The live cells alone in the plain rule, if `document` is in a History or Super rule.
pub(super) fn without_marks(document: &Document) -> Document {
    let Some(plain) = document.rule().without_marks() else { return document.clone() };
    document.clone().with_pattern(document.rule().convert(document.pattern(), &plain)).with_rule(plain)
}
