//! Chooses between the direct engine, HashLife and StreamLife as the run goes.
//!
//! [`Auto`] holds the engines and the clock. It does what the [`Policy`] decides, and tells it what came of that.
//! The two engines need not be at one generation: HashLife keeps its place and its unfinished step while the direct
//! engine goes ahead, and if it is going to win, it soon passes that.

mod costs;
mod forecast;
mod hashing;
mod messages;
mod policy;
mod streams;
#[cfg(test)]
mod tests;

use std::sync::Mutex;
use std::time::Duration;

use costs::{Cells, Costs};
use hashing::Hashing;
use messages::{Contender, Decision, Measurement, Outcome};
use policy::Policy;
use web_time::Instant;

use super::bytes::ByteEngine;
use super::direct::Direct;
use super::{Engine, Setup};
use crate::{Budget, EngineChoice, Int, Pattern, RunError};

/// With no room for results, HashLife is a hundred times slower than the direct engine, and would only put off the
/// error by hours. So it then takes no more generations than this.
const LAST_STEPS: u32 = 256;

/// The engine that ran out of memory.
type Failure = (Contender, RunError);

/// The engine for the endless plane.
pub(super) fn on_plane(setup: &Setup, pattern: &Pattern, odd: bool) -> Result<Box<dyn Engine>, RunError> {
    let kind = match setup.options.engine() {
        _ if !setup.suits_hashlife() => return direct(setup, pattern, odd),
        EngineChoice::Tiles => return direct(setup, pattern, odd),
        EngineChoice::Auto => return Ok(Box::new(Auto::new(setup, pattern, odd))),
        EngineChoice::StreamLife if setup.suits_streamlife() => Contender::StreamLife,
        EngineChoice::HashLife | EngineChoice::StreamLife => Contender::HashLife,
    };
    Ok(Box::new(Hashing::load(setup, kind, None, pattern, odd)?))
}

/// The engine that computes every generation.
fn direct(setup: &Setup, pattern: &Pattern, odd: bool) -> Result<Box<dyn Engine>, RunError> {
    match &setup.kernel {
        Some(kernel) => Ok(Box::new(Direct::new(setup, kernel, pattern, odd)?)),
        None => Ok(Box::new(ByteEngine::new(setup, pattern, odd)?)),
    }
}

/// The latest generation is in `cells`, in `direct`, or else in `hashing`.
#[derive(Debug)]
struct Auto {
    setup: Setup,
    policy: Policy,
    cells: Option<Pattern>,
    direct: Option<Box<dyn Engine>>,
    /// With the generations that it is behind.
    hashing: Option<(Hashing, Int)>,
    odd: bool,
    /// What the policy has not been told yet, and the seconds that it took.
    unreported: Option<(Outcome, f64)>,
    is_watched: bool,
    /// The time that the caller has spent on copies of the cells since the last call. It counts as the engine's,
    /// because in a run that is watched at every generation it is most of the work, and far less with HashLife.
    copy_time: Mutex<f64>,
}

impl Auto {
    fn new(setup: &Setup, pattern: &Pattern, odd: bool) -> Self {
        let costs = match setup.kernel {
            Some(_) if setup.suits_streamlife() => Costs::LIFE_LIKE,
            Some(_) => Costs::BITS,
            None => Costs::BYTES,
        };
        Self {
            setup: setup.clone(),
            policy: Policy::new(costs),
            cells: Some(pattern.clone()),
            direct: None,
            hashing: None,
            odd,
            unreported: None,
            is_watched: false,
            copy_time: Mutex::default(),
        }
    }

    fn latest(&self) -> Pattern {
        let hashing = self.hashing.as_ref().map(|(hashing, _)| hashing as &dyn Engine);
        self.cells.clone().or_else(|| Some(self.direct.as_deref().or(hashing)?.pattern())).unwrap_or_default()
    }

    fn decide(&mut self, steps: &Int) -> Decision {
        let Some((outcome, seconds)) = self.unreported else { return Decision::Look };
        let measurement = Measurement {
            outcome,
            seconds: seconds + self.copy_time.get_mut().map_or(0.0, std::mem::take),
            left: approximately(steps),
            is_watched: self.is_watched,
            behind: self.hashing.as_ref().map(|(_, behind)| approximately(behind)),
            has_direct: self.direct.is_some(),
        };
        let decision = self.policy.next(measurement);
        let level = if matches!(decision, Decision::Run(..)) { log::Level::Trace } else { log::Level::Debug };
        log::log!(level, "{decision:?} after {measurement:?}");
        decision
    }

    /// Adds to `gained` the generations by which the latest moves on. Only to load or to run an engine can fail.
    fn carry_out(
        &mut self,
        decision: Decision,
        steps: &Int,
        budget: &Budget,
        gained: &mut Int,
    ) -> Result<Outcome, Failure> {
        Ok(match decision {
            Decision::Look => Outcome::Looked(Cells::of(self.cells.insert(self.latest()))),
            Decision::Survey => Outcome::Surveyed { share: self.hashing.as_ref().map_or(0.0, |(it, _)| it.survey()) },
            Decision::Load(engine) => {
                self.load(engine).map_err(|error| (engine, error))?;
                Outcome::Loaded(engine)
            }
            Decision::Forget => {
                self.hashing = None;
                Outcome::Forgotten
            }
            Decision::Run(engine, seconds) => {
                let budget = budget.clone().with_time(Duration::from_secs_f64(seconds));
                let (taken, new) = self.run(engine, steps, &budget).map_err(|error| (engine, error))?;
                self.odd ^= new.bit(0);
                self.is_watched |= new == *steps;
                *gained += &new;
                let bytes = self.hashing.as_ref().map_or(0, |(hashing, _)| hashing.bytes());
                Outcome::Ran { engine, generations: approximately(&taken), new: approximately(&new), bytes }
            }
        })
    }

    /// A look has come first, so `cells` holds them if this fails.
    fn load(&mut self, engine: Contender) -> Result<(), RunError> {
        let cells = self.latest();
        if engine == Contender::Direct {
            self.direct = Some(direct(&self.setup, &cells, self.odd)?);
        } else {
            let old = self.hashing.take().map(|(hashing, _)| hashing);
            self.hashing = Some((Hashing::load(&self.setup, engine, old, &cells, self.odd)?, Int::ZERO));
        }
        Ok(())
    }

    /// Returns the generations that the engine took, and those of them that are new.
    fn run(&mut self, engine: Contender, steps: &Int, budget: &Budget) -> Result<(Int, Int), RunError> {
        // The engine may need the memory of this copy.
        if self.direct.is_some() || self.hashing.as_ref().is_some_and(|(_, behind)| *behind == 0) {
            self.cells = None;
        }
        match (engine, &mut self.direct, &mut self.hashing) {
            (Contender::Direct, Some(direct), hashing) => {
                let taken = direct.advance(steps, budget)?;
                hashing.iter_mut().for_each(|(_, behind)| *behind += &taken);
                Ok((taken.clone(), taken))
            }
            (Contender::HashLife | Contender::StreamLife, _, Some((hashing, behind))) => {
                if *steps > LAST_STEPS {
                    hashing.check_room_for_results()?;
                }
                let taken = hashing.advance(&(steps + &*behind), budget)?;
                let new = (&taken - &*behind).max(Int::ZERO);
                *behind -= &taken - &new;
                if new > 0 {
                    (self.direct, self.cells) = (None, None);
                }
                Ok((taken, new))
            }
            _ => unreachable!("the policy loads an engine before it runs it"),
        }
    }

    /// Drops an engine after one has `failed` for lack of memory, and says which.
    fn make_room(&mut self, failed: Contender) -> Contender {
        let hashing = self.hashing.as_ref().map(|(hashing, _)| hashing.contender());
        if self.direct.is_some() && (hashing.is_some() || failed != Contender::Direct) {
            // Whichever failed, the direct engine has the latest cells and goes on alone.
            self.hashing = None;
            return hashing.unwrap_or(failed);
        }
        // If only a probe could not be loaded, the other engine goes on.
        if failed != Contender::Direct || hashing.is_none() {
            (self.cells, self.direct, self.hashing) = (Some(self.latest()), None, None);
        }
        failed
    }
}

impl Engine for Auto {
    fn advance(&mut self, steps: &Int, budget: &Budget) -> Result<Int, RunError> {
        let (mut gained, mut has_failed_alone) = (Int::ZERO, false);
        loop {
            let (decision, start) = (self.decide(steps), Instant::now());
            let result = self.carry_out(decision, steps, budget, &mut gained);
            let outcome =
                result.as_ref().map_or_else(|&(failed, _)| Outcome::Dropped(self.make_room(failed)), |it| *it);
            self.unreported = Some((outcome, start.elapsed().as_secs_f64()));
            let is_alone = self.direct.is_none() && self.hashing.is_none();
            match result {
                Ok(Outcome::Ran { .. }) => return Ok(gained),
                // Each engine may fail once with all of the memory to itself.
                Err((_, error)) if is_alone && has_failed_alone => return Err(error),
                Err(_) => has_failed_alone |= is_alone,
                Ok(_) => {}
            }
        }
    }

    fn pattern(&self) -> Pattern {
        let (start, pattern) = (Instant::now(), self.latest());
        if let Ok(mut copy_time) = self.copy_time.lock() {
            *copy_time += start.elapsed().as_secs_f64();
        }
        pattern
    }
}

/// Small enough that a forecast stays finite.
fn approximately(generations: &Int) -> f64 {
    generations.to_f64().min(1e100)
}
