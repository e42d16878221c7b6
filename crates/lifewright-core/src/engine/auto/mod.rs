//! Chooses between the direct engine and HashLife, by timing them as the run goes.
//!
//! The direct engine's cost is steady and quick to measure. HashLife starts at about twice that cost, and then either
//! becomes far cheaper or does not. So HashLife gets trials, each with an *allowance*: the time that it may lose against
//! the direct engine. It wins on most patterns that people build, so those start with a long trial.
//! A soup gets only short trials, and so does a pattern that has failed its long one and has not grown since.

mod costs;
mod trial;

use std::sync::Mutex;
use std::time::Duration;

use costs::{BIT_COSTS, BYTE_COSTS, Costs};
use trial::Trial;
use web_time::Instant;

use super::bytes::ByteEngine;
use super::direct::Direct;
use super::hashlife::HashLife;
use super::{Engine, Setup};
use crate::{Budget, EngineChoice, Int, Pattern, RunError};

/// The shortest time that is worth measuring.
const SHORTEST_SLICE: f64 = 1e-4;
/// A loss that is too short to notice.
const FREE_LOSS: f64 = 0.01;
/// What HashLife may hold while it is losing, and what it may keep between trials.
const TRIAL_BYTES: f64 = 16e6;
/// With no room for results, HashLife is a hundred times slower than the direct engine, and would only put off the
/// error by hours. So it then takes no more generations than this.
const LAST_STEPS: u32 = 256;

/// The engine for the endless plane.
pub(super) fn on_plane(setup: &Setup, pattern: &Pattern, odd: bool) -> Result<Box<dyn Engine>, RunError> {
    match setup.options.engine() {
        _ if !setup.suits_hashlife() => direct(setup, pattern, odd),
        EngineChoice::Tiles => direct(setup, pattern, odd),
        EngineChoice::Auto => Ok(Box::new(Auto::new(setup, pattern, odd))),
        EngineChoice::HashLife => {
            let mut hashlife = HashLife::new(setup);
            hashlife.load(pattern, odd)?;
            Ok(Box::new(hashlife))
        }
    }
}

/// The engine that computes every generation.
fn direct(setup: &Setup, pattern: &Pattern, odd: bool) -> Result<Box<dyn Engine>, RunError> {
    match &setup.kernel {
        Some(kernel) => Ok(Box::new(Direct::new(setup, kernel, pattern, odd)?)),
        None => Ok(Box::new(ByteEngine::new(setup, pattern, odd)?)),
    }
}

#[derive(Debug)]
enum Current {
    Unstarted(Pattern),
    Direct(Box<dyn Engine>),
    HashLife(Box<HashLife>, Trial),
}

impl Current {
    fn pattern(&self) -> Pattern {
        match self {
            Self::Unstarted(pattern) => pattern.clone(),
            Self::Direct(engine) => engine.pattern(),
            Self::HashLife(hashlife, _) => hashlife.pattern(),
        }
    }
}

/// How HashLife's cost compares with the direct engine's.
enum Standing {
    /// Or it was not measured.
    NotBehind,
    Behind,
    /// It was faster once, and now takes more than twice as long.
    FarBehind,
}

/// All times are in seconds, and a cost is the time for one generation.
#[derive(Debug)]
struct Auto {
    setup: Setup,
    costs: Costs,
    current: Current,
    odd: bool,
    /// HashLife between trials, with the results that it knows.
    idle_hashlife: Option<Box<HashLife>>,
    direct_cost: f64,
    /// The time that the run has taken, and the part of it that failed trials lost.
    spent: f64,
    lost: f64,
    /// The allowance that the next trial needs.
    least_trial: f64,
    /// Whether the present trial is a long one.
    is_long_trial: bool,
    /// The direct cost at which a pattern that failed its long trial has grown enough to get another.
    next_long_trial_at: f64,
    has_run_direct: bool,
    /// The time that the caller has spent on copies of the cells since the last slice. It counts as the engine's,
    /// because in a run that is watched at every generation it is most of the work, and far less with HashLife.
    copy_time: Mutex<f64>,
}

impl Auto {
    fn new(setup: &Setup, pattern: &Pattern, odd: bool) -> Self {
        Self {
            setup: setup.clone(),
            costs: if setup.kernel.is_some() { BIT_COSTS } else { BYTE_COSTS },
            current: Current::Unstarted(pattern.clone()),
            odd,
            idle_hashlife: None,
            direct_cost: 0.0,
            spent: 0.0,
            lost: 0.0,
            least_trial: 2.0 * SHORTEST_SLICE,
            is_long_trial: false,
            next_long_trial_at: f64::INFINITY,
            has_run_direct: false,
            copy_time: Mutex::default(),
        }
    }

    fn allowance(&self, steps: &Int) -> f64 {
        let direct_time = self.direct_cost * steps.to_f64().min(1e30);
        if self.is_long_trial {
            let (seconds, share) = self.costs.long_trial;
            return seconds + share * (direct_time + self.spent);
        }
        // A small share of the time so far, since a soup calms down and `direct_time` may be far too long.
        // But the share has no bound, so trials take over when the direct engine would never finish.
        let share = 0.02 + 0.003 * (direct_time / self.spent.max(SHORTEST_SLICE)).powf(0.75);
        share * self.spent + (0.02 * direct_time).min(FREE_LOSS) - self.lost
    }

    fn start(&mut self, pattern: &Pattern, steps: &Int) -> Result<(), RunError> {
        let blocks = pattern.block_count() as f64;
        (self.direct_cost, self.spent) = (blocks * self.costs.step, blocks * self.costs.load);
        self.is_long_trial = self.costs.is_promising(pattern, steps);
        let first_step = self.costs.first_step(pattern);
        let needed = first_step * if self.is_long_trial { 0.25 } else { 4.0 };
        let hash_first = self.allowance(steps) > self.least_trial.max(needed);
        self.spent = self.spent.min(1.0);
        if hash_first && self.use_hashlife(pattern).is_ok() {
            return Ok(());
        }
        (self.is_long_trial, self.least_trial) = (false, self.least_trial.max(4.0 * first_step));
        match direct(&self.setup, pattern, self.odd) {
            Ok(engine) => self.current = Current::Direct(engine),
            Err(_) => self.use_hashlife(pattern)?,
        }
        Ok(())
    }

    fn use_hashlife(&mut self, pattern: &Pattern) -> Result<(), RunError> {
        let mut hashlife = self.idle_hashlife.take().unwrap_or_else(|| Box::new(HashLife::new(&self.setup)));
        let (loaded, time) = timed(|| hashlife.load(pattern, self.odd));
        loaded?;
        self.current = Current::HashLife(hashlife, Trial::new(time));
        Ok(())
    }

    fn use_direct(&mut self, engine: Box<dyn Engine>) {
        if let Current::HashLife(hashlife, trial) = std::mem::replace(&mut self.current, Current::Direct(engine)) {
            if std::mem::take(&mut self.is_long_trial) {
                self.next_long_trial_at = 2.0 * self.direct_cost;
            } else {
                self.lost += trial.loss;
            }
            self.least_trial = self.least_trial.max(2.0 * trial.loss);
            self.idle_hashlife = Some(hashlife).filter(|hashlife| (hashlife.bytes() as f64) < TRIAL_BYTES);
        }
    }

    fn consider_trial(&mut self, steps: &Int) {
        self.is_long_trial = self.direct_cost >= self.next_long_trial_at;
        if self.allowance(steps) >= self.least_trial {
            let pattern = self.current.pattern();
            self.least_trial = self.least_trial.max(4.0 * self.costs.first_step(&pattern));
            if self.allowance(steps) >= self.least_trial && self.use_hashlife(&pattern).is_err() {
                self.least_trial = f64::INFINITY;
            }
        }
        self.is_long_trial &= matches!(self.current, Current::HashLife(..));
    }

    /// Whether HashLife has used up the time or the memory that a trial may take.
    fn is_losing(&self, steps: &Int) -> bool {
        let Current::HashLife(hashlife, trial) = &self.current else { return false };
        let trial_bytes = TRIAL_BYTES * (1.0 + self.direct_cost * steps.to_f64() / 2.0);
        trial.loss >= self.allowance(steps).max(self.least_trial)
            || (!trial.has_been_faster && hashlife.bytes() as f64 > trial_bytes)
    }

    /// Times the direct engine when HashLife seems to be losing, and now and then besides.
    fn consider_return(&mut self, steps: &Int, budget: &Budget) {
        let seemed_losing = self.is_losing(steps);
        let Current::HashLife(hashlife, trial) = &mut self.current else { return };
        if !seemed_losing && trial.time < trial.review_at {
            return;
        }
        trial.review_at = 4.0 * trial.time;
        let pattern = hashlife.pattern();
        let standing = self.compare_with_direct(&pattern, seemed_losing, steps, budget);
        let is_losing = self.is_losing(steps);
        let should_return = match standing {
            Standing::NotBehind => false,
            Standing::Behind => is_losing,
            Standing::FarBehind => is_losing || !self.is_long_trial,
        };
        if should_return {
            return direct(&self.setup, &pattern, self.odd).map_or((), |engine| self.use_direct(engine));
        }
        if let (true, Current::HashLife(_, trial)) = (is_losing, &mut self.current) {
            (trial.loss, trial.has_been_faster) = (0.0, true);
            self.least_trial = self.least_trial.max(trial.time / 2.0);
        }
    }

    /// Measures the direct engine on `pattern`, unless loading it would cost more than the answer is worth.
    fn compare_with_direct(
        &mut self,
        pattern: &Pattern,
        seemed_losing: bool,
        steps: &Int,
        budget: &Budget,
    ) -> Standing {
        let Current::HashLife(_, trial) = &mut self.current else { return Standing::NotBehind };
        let load_time = pattern.block_count() as f64 * self.costs.load;
        let affordable = if seemed_losing { 2.0 * trial.time } else { trial.time / 40.0 };
        let is_worth_loading = load_time < affordable && load_time < trial.cost() * steps.to_f64();
        if !is_worth_loading {
            return Standing::NotBehind;
        }
        // A short trial is judged by the cost that was measured just before it.
        if seemed_losing && self.has_run_direct && !trial.has_been_faster && load_time > trial.time / 40.0 {
            return Standing::Behind;
        }
        let is_watched = self.copy_time.get_mut().is_ok_and(|time| *time > 0.0);
        let engine = direct(&self.setup, pattern, self.odd).ok();
        let Some(cost) = engine.and_then(|mut engine| measure(&mut *engine, is_watched.then_some(steps), budget))
        else {
            return Standing::NotBehind;
        };
        trial.correct_loss(cost - std::mem::replace(&mut self.direct_cost, cost));
        if trial.has_been_faster && 2.0 * cost < trial.cost() {
            Standing::FarBehind
        } else if cost < trial.cost() {
            Standing::Behind
        } else {
            Standing::NotBehind
        }
    }

    /// One slice of work on the current engine.
    fn slice(&mut self, steps: &Int, budget: &Budget) -> Result<Int, RunError> {
        let allowance = self.allowance(steps).max(self.least_trial);
        let within = |time: f64| budget.clone().with_time(Duration::from_secs_f64(time.clamp(SHORTEST_SLICE, 60.0)));
        let (taken, time) = match &mut self.current {
            Current::Unstarted(_) => return Ok(Int::ZERO),
            Current::Direct(engine) => timed(|| engine.advance(steps, &within(self.spent / 4.0))),
            Current::HashLife(hashlife, trial) => {
                if *steps > LAST_STEPS {
                    hashlife.check_room_for_results()?;
                }
                // Often enough to see the memory grow, and seldom enough that little is done twice.
                let between_checks = if trial.has_been_faster { trial.time } else { trial.time / 4.0 } + 0.002;
                let time = (allowance - trial.loss).max(between_checks / 8.0).min(between_checks);
                timed(|| hashlife.advance(steps, &within(time)))
            }
        };
        let (taken, time) = (taken?, time + self.copy_time.get_mut().map_or(0.0, std::mem::take));
        self.spent += time;
        self.odd ^= taken.bit(0);
        match &mut self.current {
            Current::HashLife(_, trial) => trial.record(time, taken.to_f64().min(1e300), self.direct_cost),
            _ => (self.direct_cost, self.has_run_direct) = (time / taken.to_f64(), true),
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
            let pattern = self.current.pattern();
            let was_direct = matches!(self.current, Current::Direct(_));
            (self.current, self.idle_hashlife) = (Current::Unstarted(pattern.clone()), None);
            (self.least_trial, self.is_long_trial) = (f64::INFINITY, false);
            if was_direct {
                self.use_hashlife(&pattern)?;
            } else {
                self.current = Current::Direct(direct(&self.setup, &pattern, self.odd)?);
            }
            self.slice(steps, budget)
        })
    }

    fn pattern(&self) -> Pattern {
        let (pattern, time) = timed(|| self.current.pattern());
        if let Ok(mut copy_time) = self.copy_time.lock() {
            *copy_time += time;
        }
        pattern
    }
}

/// The cost of a fresh direct engine, once its quiet parts have had time to fall asleep.
fn measure(engine: &mut dyn Engine, steps_between_copies: Option<&Int>, budget: &Budget) -> Option<f64> {
    let mut cost = 0.0;
    for _ in 0..2 {
        let (taken, time) = timed(|| engine.advance(&32.into(), budget));
        cost = time / taken.ok()?.to_f64();
    }
    Some(cost + steps_between_copies.map_or(0.0, |steps| timed(|| engine.pattern()).1 / steps.to_f64()))
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}
