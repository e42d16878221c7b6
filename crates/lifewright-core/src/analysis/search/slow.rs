//! Full identification, for a soup that the runner cannot take or cannot finish.

use super::growth::{self, options};
use super::outcome::{End, Outcome, Unsettled};
use crate::analysis::cells::CellList;
use crate::analysis::identify::{Classifier, Identification};
use crate::analysis::objects::{Kind, ObjectCache};
use crate::geometry::Area;
use crate::periodic::{Limits, Stop};
use crate::{Budget, Document, Pattern, Rule, RunError, Universe};

/// The effort for one soup: a fraction of a second.
const EFFORT: u64 = 20_000_000;

/// `cells` are the soup at the generation `age`, which is even.
pub(super) fn identify(cells: &Pattern, age: i64, cache: &mut ObjectCache) -> Result<Outcome, Stop> {
    let document = Document::new(cells.clone(), cache.rule.rule().clone());
    let mut limits = Limits::new(options(), Some(EFFORT));
    limits.charges_repeats = true;
    let answer = Classifier::new(&document, i64::MAX, limits).run(&Budget::unlimited())?.ok_or(Stop::Paused)?;
    let [period, time] =
        [answer.period(), Some(answer.generation())].map(|it| it.and_then(|it| it.to_i64()).unwrap_or(0));
    let reason = match answer.kind() {
        Kind::Gun => Unsettled::Gun { period },
        Kind::Puffer => Unsettled::Puffer { period },
        Kind::Grows if answer.source().is_some() => Unsettled::Grows,
        Kind::Grows => return Ok(Outcome::unsettled(Vec::new(), vec![Unsettled::Grows])),
        _ if !answer.census_is_complete() => return Ok(Outcome::unsettled(Vec::new(), vec![Unsettled::Unknown])),
        _ => {
            let counted = answer.census().iter().map(|tally| (tally.species().clone(), tally.count())).collect();
            // If it had settled before, that may have been in another phase.
            let is_exact = time > 0 || age == 0 || answer.kind() == Kind::Dies;
            let most_population = answer.population().to_u64().filter(|_| is_exact).unwrap_or(u64::MAX);
            return Ok(Outcome { ash: Vec::new(), counted, end: End::Settled { by: age + time, most_population } });
        }
    };
    let mut universe = Universe::with_options(&document, &options())?;
    universe.advance(time + time % 2)?;
    let limits = &mut Limits::default();
    let cells = CellList::of(&universe.pattern(), limits)?.ok_or(Stop::Limit)?;
    let found = cache.recognise(&cells, false, limits)?;
    let active = found.rest.iter().map(|cell| Area::at(cell.at)).collect();
    Ok(growth::outcome(&cells, active, 0, cache)?.unwrap_or_else(|| Outcome::unsettled(found.placed, vec![reason])))
}

/// What `identify` says of a soup that is known to have settled `by` some generation.
pub(super) fn describe(soup: Pattern, rule: &Rule, by: i64) -> Result<Option<Identification>, RunError> {
    let limits = Limits::new(options(), None);
    // Long periods take some epochs to show, and an end is needed should one never do so.
    let classifier = Classifier::new(&Document::new(soup, rule.clone()), by.saturating_add(1 << 20), limits);
    // A long wait for a collision is skipped, where running through it could take days.
    classifier.starting_at(by.min(1 << 17)).run(&Budget::unlimited())
}
