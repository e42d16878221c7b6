//! Patterns that come back as a whole: their period, and their canonical apgcode.
//!
//! # Pausing
//!
//! Long work here and in analysis returns [`Stop::Paused`] when the budget is spent, and is then called again.
//! Work that has a loop keeps the loop's state in a struct with a `run` method, such as [`CycleSearch`]. Effort is
//! charged once for each piece of work, so an answer never depends on where the pauses fell.

mod cells;
mod code;
mod cycle;
mod limits;
mod replay;
mod size;

pub(crate) use cells::{FARTHEST, LiveCell, MAX_CELLS, list_cells};
pub(crate) use code::{CanonicalCode, Prefix};
pub(crate) use cycle::{Cycle, CycleSearch};
pub(crate) use limits::{Limits, Stop};
pub(crate) use replay::Replay;

use crate::{Budget, Document, Options, RunError, Universe};

/// Why a pattern gets no apgcode.
#[derive(Debug)]
pub(crate) enum NoApgcode {
    /// It does not come back as it is, within the limits of [`apgcode`].
    NotPeriodic,
    Cancelled,
    Run(RunError),
}

/// The code of a still life, oscillator or spaceship on the plane, which has to be run to find it.
///
/// It must be at most 8,192 cells wide and high, and its population times its period at most [`MAX_CELLS`].
/// So the more cells a pattern has, the sooner the search ends.
pub(crate) fn apgcode(document: &Document, budget: &Budget) -> Result<String, NoApgcode> {
    match find_apgcode(document, budget) {
        Ok(Some(code)) => Ok(code),
        Ok(None) | Err(Stop::Limit) => Err(NoApgcode::NotPeriodic),
        Err(Stop::Paused) => Err(NoApgcode::Cancelled),
        Err(Stop::Failed(error)) => Err(NoApgcode::Run(error)),
    }
}

fn find_apgcode(document: &Document, budget: &Budget) -> Result<Option<String>, Stop> {
    let (pattern, rule) = (document.pattern(), document.rule());
    // A pattern that cannot be run is an error, whatever else is wrong with it.
    Universe::new(document)?;
    if !rule.topology().is_endless() || !rule.has_apgcodes() || pattern.is_empty() || !code::fits(pattern) {
        return Ok(None);
    }
    let mut limits = Limits::new(Options::default(), None);
    limits.budget = budget.clone();
    let mut replay = Replay::new(rule, document.generation(), i64::MAX, limits);
    replay.insert(0, pattern.clone())?;
    let Some(cycle) = cycle_from_start(&mut replay, 0)? else { return Ok(None) };
    let mut code = CanonicalCode::new(rule);
    for time in 0..cycle.period {
        code.add_pattern(&replay.pattern(time)?, replay.is_odd(time), cycle.period, &mut replay.limits)?;
        replay.limits.pause_if_due()?;
    }
    Ok(code.finish(Prefix::new(cycle.period, cycle.velocity(), pattern.population().to_f64() as usize)))
}

/// The cycle that the pattern is in at time 0, if it is short enough for an apgcode or no longer than `least`.
pub(crate) fn cycle_from_start(replay: &mut Replay, least: u64) -> Result<Option<Cycle>, Stop> {
    let (mut tried, mut peak) = (0, replay.pattern(0)?.population());
    loop {
        let longest = (MAX_CELLS / peak.to_u64().unwrap_or(u64::MAX)).max(least);
        let length = (2 * tried + 2).min(longest as i64);
        if length <= tried {
            return Ok(None);
        }
        let mut search = CycleSearch::new(0, length, replay.rule());
        if let Some(cycle) = search.run(replay)? {
            return Ok(cycle.holds_at(0, replay)?.then_some(cycle));
        }
        (tried, peak) = (length, peak.max(search.peak_population()));
    }
}
