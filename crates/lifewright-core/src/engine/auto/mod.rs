//! Chooses between the direct engine and HashLife, by timing them as the run goes.
//!
//! The direct engine's pace is steady and quick to measure. HashLife's is not: it starts at about half of
//! that pace, and then either takes off or does not. So HashLife gets trials, with an *allowance* of time
//! that it may lose. Most patterns that people build do take off, so they open with a generous trial.
//! A soup does not. It, and a pattern that has failed and has not grown since, gets only short trials.

mod costs;
mod stint;

use std::time::Duration;

use costs::{BIT_COSTS, BYTE_COSTS, Costs};
use stint::Stint;
use web_time::Instant;

use super::hashlife::HashLife;
use super::{Engine, Setup};
use crate::{Budget, Int, Pattern, RunError};

/// The shortest time that is worth measuring.
const TICK: f64 = 1e-4;
/// A loss that nobody would feel.
const UNNOTICED: f64 = 0.01;
/// What HashLife may hold while it is losing, and what it may keep between trials.
const TRIAL_BYTES: f64 = 16e6;

#[derive(Debug)]
enum Current {
    Unstarted(Pattern),
    Direct(Box<dyn Engine>),
    HashLife(Box<HashLife>, Stint),
}

/// All times are in seconds, and a pace is the time for one generation.
#[derive(Debug)]
pub(super) struct Auto {
    setup: Setup,
    costs: Costs,
    current: Current,
    odd: bool,
    /// What the last trial learnt.
    parked: Option<Box<HashLife>>,
    direct_pace: f64,
    /// The time that the run has taken, and the part of it that failed trials lost.
    spent: f64,
    lost: f64,
    /// The allowance that the next trial needs.
    least_trial: f64,
    /// Whether the present trial is a generous one.
    opening: bool,
    /// The direct pace at which a pattern that failed its opening has grown enough to get another.
    reopen_at: f64,
    has_run_direct: bool,
}

impl Auto {
    pub(super) fn new(setup: &Setup, pattern: &Pattern, odd: bool) -> Self {
        Self {
            setup: setup.clone(),
            costs: if setup.kernel.is_some() { BIT_COSTS } else { BYTE_COSTS },
            current: Current::Unstarted(pattern.clone()),
            odd,
            parked: None,
            direct_pace: 0.0,
            spent: 0.0,
            lost: 0.0,
            least_trial: 2.0 * TICK,
            opening: false,
            reopen_at: f64::INFINITY,
            has_run_direct: false,
        }
    }

    fn allowance(&self, steps: &Int) -> f64 {
        let direct_time = self.direct_pace * steps.to_f64().min(1e30);
        if self.opening {
            let (seconds, share) = self.costs.opening;
            return seconds + share * (direct_time + self.spent);
        }
        // A small share of the time so far, since a soup calms down and `direct_time` may be far too long.
        // But the share has no bound, so trials take over when the direct engine would never finish.
        let share = 0.02 + 0.003 * (direct_time / self.spent.max(TICK)).powf(0.75);
        share * self.spent + (0.02 * direct_time).min(UNNOTICED) - self.lost
    }

    fn start(&mut self, pattern: &Pattern, steps: &Int) -> Result<(), RunError> {
        let blocks = pattern.block_count() as f64;
        (self.direct_pace, self.spent) = (blocks * self.costs.step, blocks * self.costs.load);
        self.opening = self.costs.is_promising(pattern, steps);
        let needed = self.costs.first_leap(pattern) * if self.opening { 0.25 } else { 4.0 };
        let hash_first = self.allowance(steps) > self.least_trial.max(needed);
        self.spent = self.spent.min(1.0);
        if hash_first && self.use_hashlife(pattern).is_ok() {
            return Ok(());
        }
        self.opening = false;
        match self.setup.direct(pattern, self.odd) {
            Ok(engine) => self.current = Current::Direct(engine),
            Err(_) => self.use_hashlife(pattern)?,
        }
        Ok(())
    }

    fn use_hashlife(&mut self, pattern: &Pattern) -> Result<(), RunError> {
        let mut hashlife = self.parked.take().unwrap_or_else(|| Box::new(self.setup.hashlife()));
        let (loaded, time) = timed(|| hashlife.load(pattern, self.odd));
        loaded?;
        self.current = Current::HashLife(hashlife, Stint::new(time));
        Ok(())
    }

    fn use_direct(&mut self, engine: Box<dyn Engine>) {
        if let Current::HashLife(hashlife, stint) = std::mem::replace(&mut self.current, Current::Direct(engine)) {
            if std::mem::take(&mut self.opening) {
                self.reopen_at = 2.0 * self.direct_pace;
            } else {
                self.lost += stint.loss;
            }
            self.least_trial = self.least_trial.max(2.0 * stint.loss);
            self.parked = Some(hashlife).filter(|hashlife| (hashlife.bytes() as f64) < TRIAL_BYTES);
        }
    }

    fn consider_trial(&mut self, steps: &Int) {
        self.opening = self.direct_pace >= self.reopen_at;
        if self.allowance(steps) >= self.least_trial {
            let pattern = self.pattern();
            self.least_trial = self.least_trial.max(4.0 * self.costs.first_leap(&pattern));
            if self.allowance(steps) >= self.least_trial && self.use_hashlife(&pattern).is_err() {
                self.least_trial = f64::INFINITY;
            }
        }
        self.opening &= matches!(self.current, Current::HashLife(..));
    }

    /// Whether HashLife has used up the time or the memory that a trial may take.
    fn is_losing(&self, steps: &Int) -> bool {
        let Current::HashLife(hashlife, stint) = &self.current else { return false };
        let trial_bytes = TRIAL_BYTES * (1.0 + self.direct_pace * steps.to_f64() / 2.0);
        stint.loss >= self.allowance(steps).max(self.least_trial)
            || (!stint.has_won && hashlife.bytes() as f64 > trial_bytes)
    }

    /// Times the direct engine when HashLife seems to be losing, and now and then besides.
    fn consider_return(&mut self, steps: &Int, budget: &Budget) {
        let seemed_losing = self.is_losing(steps);
        let Current::HashLife(hashlife, stint) = &mut self.current else { return };
        if !seemed_losing && stint.time < stint.review_at {
            return;
        }
        let pattern = hashlife.pattern();
        let load_time = pattern.block_count() as f64 * self.costs.load;
        stint.review_at = 4.0 * stint.time;
        let affordable = if seemed_losing { 2.0 * stint.time } else { stint.time / 40.0 };
        let worth_it = load_time < affordable && load_time < stint.pace() * steps.to_f64();
        // A short trial ends on the pace that was measured just before it.
        let short = seemed_losing && worth_it && self.has_run_direct && !stint.has_won && load_time > stint.time / 40.0;
        let engine = (worth_it && !short).then(|| self.setup.direct(&pattern, self.odd).ok()).flatten();
        let (mut behind, mut far_behind) = (short, false);
        if let Some(pace) = engine.and_then(|mut engine| measure(&mut *engine, budget)) {
            stint.reprice(pace - std::mem::replace(&mut self.direct_pace, pace));
            (behind, far_behind) = (pace < stint.pace(), stint.has_won && 2.0 * pace < stint.pace());
        }
        let losing = self.is_losing(steps);
        if (losing && behind) || (far_behind && !self.opening) {
            return self.setup.direct(&pattern, self.odd).map_or((), |engine| self.use_direct(engine));
        }
        if let (true, Current::HashLife(_, stint)) = (losing, &mut self.current) {
            (stint.loss, stint.has_won) = (0.0, true);
            self.least_trial = self.least_trial.max(stint.time / 2.0);
        }
    }

    /// One slice of work on the current engine.
    fn slice(&mut self, steps: &Int, budget: &Budget) -> Result<Int, RunError> {
        let allowance = self.allowance(steps).max(self.least_trial);
        let within = |time: f64| budget.clone().with_time(Duration::from_secs_f64(time.clamp(TICK, 60.0)));
        let (taken, time) = match &mut self.current {
            Current::Unstarted(_) => return Ok(Int::ZERO),
            Current::Direct(engine) => timed(|| engine.advance(steps, &within(self.spent / 4.0))),
            Current::HashLife(hashlife, stint) => {
                // Often enough to see the memory grow, and seldom enough that little is done twice.
                let look = if stint.has_won { stint.time } else { stint.time / 4.0 } + 0.002;
                let time = (allowance - stint.loss).max(look / 8.0).min(look);
                timed(|| hashlife.advance(steps, &within(time)))
            }
        };
        let taken = taken?;
        self.spent += time;
        self.odd ^= taken.bit(0);
        match &mut self.current {
            Current::HashLife(_, stint) => stint.record(time, taken.to_f64().min(1e300), self.direct_pace),
            _ => (self.direct_pace, self.has_run_direct) = (time / taken.to_f64(), true),
        }
        Ok(taken)
    }
}

impl Engine for Auto {
    fn advance(&mut self, steps: &Int, budget: &Budget) -> Result<Int, RunError> {
        match &self.current {
            Current::Unstarted(pattern) => self.start(&pattern.clone(), steps)?,
            Current::Direct(_) => self.consider_trial(steps),
            Current::HashLife(..) => self.consider_return(steps, budget),
        }
        self.slice(steps, budget).or_else(|_| {
            // One engine is out of memory. The other may need less.
            let pattern = self.pattern();
            let was_direct = matches!(self.current, Current::Direct(_));
            (self.current, self.parked) = (Current::Unstarted(pattern.clone()), None);
            (self.least_trial, self.opening) = (f64::INFINITY, false);
            if was_direct {
                self.use_hashlife(&pattern)?;
            } else {
                self.current = Current::Direct(self.setup.direct(&pattern, self.odd)?);
            }
            self.slice(steps, budget)
        })
    }

    fn pattern(&self) -> Pattern {
        match &self.current {
            Current::Unstarted(pattern) => pattern.clone(),
            Current::Direct(engine) => engine.pattern(),
            Current::HashLife(hashlife, _) => hashlife.pattern(),
        }
    }
}

/// The pace of a fresh direct engine, once its quiet parts have had time to fall asleep.
fn measure(engine: &mut dyn Engine, budget: &Budget) -> Option<f64> {
    let mut pace = None;
    for _ in 0..2 {
        let (taken, time) = timed(|| engine.advance(&32.into(), budget));
        pace = Some(time / taken.ok()?.to_f64());
    }
    pace
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}
