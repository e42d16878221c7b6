//! Goes through every phase of a periodic pattern, for its range of populations, its heat, its rules and its name.

use super::report::Identification;
use crate::geometry::Velocity;
use crate::periodic::{CanonicalCode, Prefix, Replay, Stop};
use crate::{Int, Pattern, Rule, library};

pub(super) struct PhaseWalk {
    period: i64,
    prefix: Prefix,
    boundary: Pattern,
    /// The next phase to be counted, without the boundary.
    time: i64,
    phase: Pattern,
    least: Int,
    most: Int,
    changes: Int,
    /// Only a pattern that may have an apgcode has this.
    code: Option<CanonicalCode>,
    /// For the step from an even and from an odd generation, whether each neighbourhood has occurred.
    neighbourhoods: Box<[[bool; 512]; 2]>,
}

impl PhaseWalk {
    /// `first` is the pattern at time 0. An apgcode is made only if its rule is given.
    pub(super) fn new(first: &Pattern, period: i64, velocity: Velocity, boundary: Pattern, rule: Option<Rule>) -> Self {
        let phase = live_cells(first, &boundary);
        let (least, most) = (phase.population(), phase.population());
        let prefix = Prefix::new(period, velocity, least.to_f64() as usize);
        let code = rule.as_ref().map(CanonicalCode::new);
        Self {
            period,
            prefix,
            boundary,
            time: 0,
            phase,
            least,
            most,
            changes: Int::ZERO,
            code,
            neighbourhoods: Box::new([[false; 512]; 2]),
        }
    }

    /// Adds what it finds to `answer`.
    pub(super) fn run(&mut self, answer: &mut Identification, replay: &mut Replay) -> Result<(), Stop> {
        while self.time < self.period {
            let next = live_cells(&replay.pattern(self.time + 1)?, &self.boundary);
            replay.check_room_for_frames(3)?;
            if let Some(code) = &mut self.code {
                code.add_pattern(&self.phase, replay.is_odd(self.time), self.period, &mut replay.limits)?;
                self.phase.mark_neighbourhoods(&mut self.neighbourhoods[usize::from(replay.is_odd(self.time))]);
            }
            self.least = self.least.clone().min(next.population());
            self.most = self.most.clone().max(next.population());
            self.changes += changed_cells(&self.phase, &next);
            (self.time, self.phase) = (self.time + 1, next);
            replay.limits.pause_if_due()?;
        }
        answer.population_range = Some((self.least.clone(), self.most.clone()));
        answer.heat = Some(self.changes.to_f64() / self.period as f64);
        if let Some(code) = &self.code {
            answer.rule_range = code.rule().isotropic_range(&self.neighbourhoods).map(Box::new);
            answer.apgcode = code.finish(self.prefix);
            answer.name =
                answer.apgcode.as_ref().and_then(|text| library::name_of(text, code.rule())).map(str::to_owned);
        }
        Ok(())
    }
}

/// Beside a boundary, live cells are run in a state that leaves no trail. The plain rule has them in state 1.
fn live_cells(pattern: &Pattern, boundary: &Pattern) -> Pattern {
    if boundary.is_empty() { pattern.clone() } else { pattern.odd_cells(1) }
}

fn changed_cells(before: &Pattern, after: &Pattern) -> Int {
    let appeared_or_vanished = (before ^ after).population();
    if before.highest_state() <= 1 && after.highest_state() <= 1 {
        return appeared_or_vanished;
    }
    let (was, is) = (before & after, after & before);
    appeared_or_vanished + was.cells().zip(is.cells()).filter(|(was, is)| was.state != is.state).count()
}
