//! Running a universe away from the interface, one leg at a time.

use std::sync::Arc;
use std::time::Duration;

use lifewright_core::{Budget, Document, Int, Progress, RunError, Universe};
use web_time::Instant;

use crate::history::Moment;
use crate::host::Host;
use crate::task::{Task, take_result};

/// Cancelled legs may take a while to notice. With this many of them about, a new one waits.
const MAX_ABANDONED: usize = 2;

/// One stretch of a run, short enough that the picture stays alive.
pub(crate) struct Leg {
    /// The generation not to pass, if there is one.
    pub(crate) target: Option<Int>,
    /// The most generations to ask of the engine at once.
    pub(crate) stride: Option<Int>,
    /// When to stop short and report, if the way there is to be seen.
    pub(crate) time: Option<Duration>,
}

/// Where a leg ended.
pub(crate) struct Arrival {
    pub(crate) moment: Arc<Moment>,
    /// Why the run cannot go on from there.
    pub(crate) error: Option<String>,
}

struct Finish {
    universe: Option<Universe>,
    arrival: Arrival,
    copy_time: Duration,
}

#[derive(Default)]
pub(crate) struct Simulation {
    /// The universe between legs, which keeps what its engine has learnt, and the moment that it is at.
    idle: Option<(Universe, Arc<Moment>)>,
    leg: Option<Task<Finish>>,
    abandoned: Vec<Task<Finish>>,
    /// How long it took to copy the cells out after the last leg.
    copy_time: Duration,
}

impl Simulation {
    pub(crate) fn is_ready(&self) -> bool {
        self.leg.is_none() && self.abandoned.len() < MAX_ABANDONED
    }

    pub(crate) fn needs_slices(&self) -> bool {
        self.leg.as_ref().is_some_and(Task::is_sliced)
    }

    pub(crate) fn start(&mut self, host: &Host, from: &Arc<Moment>, mut leg: Leg) {
        let mut universe = self.idle.take().filter(|(_, at)| Arc::ptr_eq(at, from)).map(|(universe, _)| universe);
        // A large pattern gets longer legs, so that copying it out stays a small part of the work.
        leg.time = leg.time.map(|time| time.max(self.copy_time * 4));
        let (from, options, mut began) = (from.clone(), host.options.clone(), None);

        self.leg = Some(host.runner.start(move |budget| {
            let mut running = match universe
                .take()
                .map_or_else(|| Universe::with_options(&from.put_in(Document::default()), &options), Ok)
            {
                Ok(running) => running,
                Err(error) => return Some(Finish::failed(&from, &error)),
            };
            let began = *began.get_or_insert_with(Instant::now);
            let time_left = || leg.time.map(|time| time.saturating_sub(began.elapsed()));
            let budget = time_left().map_or_else(|| budget.clone(), |time| budget.clone().with_time(time));
            match leg.run(&mut running, &budget) {
                Ok(Progress::Paused) if time_left() != Some(Duration::ZERO) => {
                    universe = Some(running);
                    None
                }
                result => Some(Finish::new(&from, running, result.err())),
            }
        }));
    }

    /// Where the leg ended, once it has.
    pub(crate) fn collect(&mut self, from: &Arc<Moment>, wait: bool) -> Option<Arrival> {
        self.abandoned.retain_mut(|task| task.collect(wait).is_none());
        let finish = take_result(&mut self.leg, wait)?.unwrap_or_else(|lost| Finish::failed(from, &lost));
        self.idle = finish.universe.map(|universe| (universe, finish.arrival.moment.clone()));
        self.copy_time = finish.copy_time;
        Some(finish.arrival)
    }

    /// Cancels the leg, whose result is no longer wanted.
    pub(crate) fn abandon(&mut self) {
        self.abandoned.extend(self.leg.take().inspect(Task::cancel).filter(|task| !task.is_sliced()));
    }

    /// Also frees the engine's memory.
    pub(crate) fn forget(&mut self) {
        self.abandon();
        (self.idle, self.copy_time) = (None, Duration::ZERO);
    }
}

impl Leg {
    fn run(&self, universe: &mut Universe, budget: &Budget) -> Result<Progress, RunError> {
        loop {
            let next = self.stride.as_ref().map(|stride| universe.generation() + stride);
            let Some(next) = next.into_iter().chain(self.target.clone()).min() else { return Ok(Progress::Done) };
            let progress = universe.advance_to(&next, budget)?;
            if progress == Progress::Done && Some(&next) == self.target.as_ref() {
                return Ok(Progress::Done);
            }
            if progress == Progress::Paused || budget.is_spent() {
                return Ok(Progress::Paused);
            }
        }
    }
}

impl Finish {
    fn new(from: &Arc<Moment>, universe: Universe, error: Option<RunError>) -> Self {
        let began = Instant::now();
        // A long leap may take several legs, in which the engine learns but does not move.
        let moment = if universe.generation() == from.generation {
            from.clone()
        } else {
            Moment::new(universe.pattern(), universe.rule().clone(), universe.generation())
        };
        let arrival = Arrival { moment, error: error.map(|error| error.to_string()) };
        Self { universe: arrival.error.is_none().then_some(universe), arrival, copy_time: began.elapsed() }
    }

    fn failed(from: &Arc<Moment>, error: &impl ToString) -> Self {
        let arrival = Arrival { moment: from.clone(), error: Some(error.to_string()) };
        Self { universe: None, arrival, copy_time: Duration::ZERO }
    }
}
