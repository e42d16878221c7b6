//! Moving through time: running, stepping and going to a generation.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use lifewright_core::Int;

use super::Session;
use super::chores::PATIENCE;
use crate::history::Moment;
use crate::simulation::{Arrival, Leg, Simulation};
use crate::speed::Pace;
use crate::words::{self, short_number};
use crate::{Busy, Level, Play, Speed, Timeline};

/// The shortest time between two pictures.
pub(super) const FRAME: Duration = Duration::from_micros(16_000);
/// How often a long trip shows where it is.
const TRIP_LEG: Duration = Duration::from_millis(150);
/// Running flat out asks for this many generations at a time: enough for the engines to be at their best.
const FLAT_OUT_STRIDE: u32 = 64;
/// A run that has fallen further behind than this gives up on catching up.
const MAX_BACKLOG: Duration = Duration::from_millis(100);
/// The actual speed is the mean over about this long.
const SPEED_WINDOW: Duration = Duration::from_secs(2);

pub(super) const RUNNING: &str = "the run";
const SCRUBBING: &str = "scrubbing";

#[derive(Default)]
pub(super) struct Player {
    speed: Speed,
    run: Option<Run>,
    trip: Option<Trip>,
    simulation: Simulation,
}

/// Running on, with no end in view.
struct Run {
    /// The generation at which it began, or its speed was last changed.
    from: Int,
    /// When the next generation is due.
    due: Option<Duration>,
    /// When recent generations were reached.
    arrivals: VecDeque<(Duration, Int)>,
}

/// Going to one generation.
struct Trip {
    action: &'static str,
    from: Int,
    target: Int,
    began: Option<Duration>,
}

impl Run {
    fn new(from: Int) -> Self {
        Self { from, due: None, arrivals: VecDeque::new() }
    }

    /// How many generations are due at `rate` a second, or else how long until one is.
    fn take_due(&mut self, rate: u32, now: Duration) -> Result<u32, Duration> {
        let interval = Duration::from_secs(1) / rate;
        // A fast run takes several generations a picture.
        let batch = (FRAME.as_nanos() / interval.as_nanos()).max(1) as u32;
        let due = self.due.unwrap_or(now).max(now.saturating_sub(MAX_BACKLOG));
        self.due = Some(due);
        let Some(late) = now.checked_sub(due + interval * (batch - 1)) else {
            return Err(due + interval * (batch - 1) - now);
        };
        let count = batch + (late.as_nanos() / interval.as_nanos()) as u32;
        self.due = Some(due + interval * count);
        Ok(count)
    }

    fn record(&mut self, now: Duration, generation: &Int) {
        self.arrivals.push_back((now, generation.clone()));
        while self.arrivals.len() > 2 && self.arrivals[1].0 + SPEED_WINDOW < now {
            self.arrivals.pop_front();
        }
    }
}

impl Player {
    pub(super) fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub(super) fn is_travelling(&self) -> bool {
        self.trip.is_some()
    }

    pub(super) fn wants_to_start(&self) -> bool {
        self.trip.is_some() && self.simulation.is_ready()
    }

    pub(super) fn speed(&self) -> Speed {
        self.speed
    }

    /// The generation since which it has been running.
    pub(super) fn running_since(&self) -> Option<&Int> {
        self.run.as_ref().map(|run| &run.from)
    }

    pub(super) fn actual_speed(&self) -> Option<f64> {
        let arrivals = &self.run.as_ref()?.arrivals;
        let (first, last) = (arrivals.front()?, arrivals.back()?);
        (last.0 > first.0).then(|| (&last.1 - &first.1).to_f64() / (last.0 - first.0).as_secs_f64())
    }

    /// Forgets what was learnt about a pattern that has gone.
    pub(super) fn forget(&mut self) {
        self.simulation.forget();
        self.run = self.run.take().map(|_| Run::new(Int::ZERO));
    }
}

impl Session {
    pub(super) fn play(&mut self, play: Play) {
        // Steps that come faster than they are computed add up.
        let aim = self.player.trip.as_ref().map_or(&self.present().generation, |trip| &trip.target).clone();
        let speed = self.player.speed;
        match play {
            Play::Toggle if self.player.is_running() || self.slow_trip().is_some() => self.pause(),
            Play::Run | Play::Toggle => self.run(),
            Play::Pause => self.pause(),
            Play::Step => self.travel("the step", aim + 1),
            Play::BigStep => self.travel("the big step", aim + speed.big_step()),
            Play::StepBack => self.travel("the step back", aim - 1),
            Play::GoTo(generation) => self.travel("going to a generation", generation),
            Play::Scrub(position) => self.scrub(position),
            Play::Reset => self.reset(),
            Play::Faster => self.play(Play::Speed(Speed::from_index(speed.index() + 1))),
            Play::Slower => self.play(Play::Speed(Speed::from_index(speed.index().saturating_sub(1)))),
            Play::Speed(new) if new == speed => {}
            Play::Speed(new) => {
                self.player.speed = new;
                self.player.run = self.player.run.take().map(|_| Run::new(aim));
            }
        }
    }

    /// The generations of this run that can be scrubbed through.
    pub fn timeline(&self) -> Timeline {
        let history = &self.work().history;
        let (first, last) = (history.first().clone(), history.last().clone());
        let at = self.player.trip.as_ref().map_or(&self.present().generation, |trip| &trip.target);
        Timeline { position: share(&first, at, &last).unwrap_or(1.0), first, last }
    }

    /// Generation and population, from the start of the run to the present. A long run is thinned out.
    pub fn populations(&self) -> &[[f64; 2]] {
        self.work().history.populations(&self.present().generation)
    }

    fn run(&mut self) {
        if !self.player.is_running() {
            self.pause();
            self.player.run = Some(Run::new(self.present().generation.clone()));
        }
    }

    pub(super) fn pause(&mut self) {
        self.interrupt();
        self.player.run = None;
        if self.desk.is_doing(RUNNING) {
            self.desk.end_action();
        }
    }

    /// Stops computing a future that will not come. A run goes on from whatever is the present at the next tick.
    pub(super) fn interrupt(&mut self) {
        self.player.simulation.abandon();
        self.end_trip();
    }

    pub(super) fn cancel_trip(&mut self) -> bool {
        self.player.is_travelling().then(|| self.interrupt()).is_some()
    }

    fn end_trip(&mut self) {
        if self.player.trip.take().is_some_and(|trip| trip.action != SCRUBBING && self.desk.is_doing(trip.action)) {
            self.desk.end_action();
        }
    }

    pub(super) fn slow_trip(&self) -> Option<Busy> {
        let trip =
            self.player.trip.as_ref().filter(|trip| trip.began.is_some_and(|began| self.now >= began + PATIENCE))?;
        let progress = share(&trip.from, &self.present().generation, &trip.target);
        Some(Busy { text: format!("Going to generation {}", short_number(&trip.target)), progress })
    }

    fn scrub(&mut self, position: f64) {
        let Timeline { first, last, .. } = self.timeline();
        let Some(parts) = Int::from_f64(position.clamp(0.0, 1.0) * 2f64.powi(52)) else { return };
        let offset = ((last - &first) * parts + (1u64 << 51)) >> 52;
        self.travel(SCRUBBING, first + offset);
    }

    pub(super) fn travel(&mut self, action: &'static str, target: Int) {
        let first = self.work().history.first();
        if target < *first {
            let text = format!("This run goes back only to generation {}.", short_number(first));
            self.pause();
            return self.notify(Level::Info, text);
        }
        // A leg that is on the way to the new target is left to finish, or a held key would never get anywhere.
        let present = self.present().generation.clone();
        match &mut self.player.trip {
            Some(trip) if trip.action == action && present <= trip.target && trip.target <= target => {
                trip.target = target
            }
            _ => {
                self.pause();
                self.player.trip = Some(Trip { action, from: present, target, began: None });
            }
        }
        self.finish_known_trip();
    }

    /// Ends the run at `generation`, which it may have passed.
    pub(super) fn stop_at(&mut self, generation: Int) {
        self.player.run = None;
        self.interrupt();
        self.player.trip = Some(Trip { action: RUNNING, from: generation.clone(), target: generation, began: None });
        self.finish_known_trip();
    }

    /// Ends a trip at once if its target has been kept.
    fn finish_known_trip(&mut self) {
        let Some(trip) = &self.player.trip else { return };
        let known = self.departure(&trip.target).clone();
        if known.generation == trip.target {
            self.player.simulation.abandon();
            self.arrive(known);
        }
    }

    /// The latest known moment from which the rule alone leads to `target`.
    fn departure(&self, target: &Int) -> &Arc<Moment> {
        let (kept, present) = (self.work().history.nearest(target), self.present());
        if kept.generation <= present.generation && present.generation <= *target { present } else { kept }
    }

    fn reset(&mut self) {
        self.pause();
        let (present, history) = (self.present().clone(), &self.work().history);
        let beginning = history.beginning(&present.generation).clone();
        let is_start = Arc::ptr_eq(&beginning, history.start());
        if beginning.generation == present.generation {
            return;
        }
        self.desk.begin("the reset");
        self.desk.work.history.branch(&beginning.generation);
        self.show(beginning.clone());
        // Whoever changes the rule or the edges and then resets wants to see the pattern under the new ones.
        if beginning.rule != present.rule {
            self.move_to_world(None, present.rule.clone());
        }
        self.follow();
        if !is_start {
            let generation = short_number(&beginning.generation);
            self.notify(
                Level::Info,
                format!("Back at your edit in generation {generation}. Reset again to go further."),
            );
        }
    }

    pub(super) fn tick_player(&mut self, wait: bool) -> Option<Duration> {
        // A slice is done in the tick that starts it. A thread's result is collected first, so that its next leg starts now.
        if !self.player.simulation.needs_slices() {
            self.collect_leg(wait);
        }
        let due = self.start_leg();
        if wait || self.player.simulation.needs_slices() {
            self.collect_leg(wait);
        }
        let Player { run, trip, simulation, .. } = &self.player;
        let has_next_leg = (run.is_some() || trip.is_some()) && simulation.is_ready();
        let soon = (simulation.needs_slices() || has_next_leg).then_some(Duration::ZERO);
        due.or(soon).or(trip.as_ref().map(|_| PATIENCE))
    }

    /// Starts a leg if one is due, or says how long until one is.
    fn start_leg(&mut self) -> Option<Duration> {
        let now = self.now;
        self.player.trip.iter_mut().for_each(|trip| trip.began = trip.began.or(Some(now)));
        if !self.player.simulation.is_ready() {
            return None;
        }
        let (from, leg) = if let Some(trip) = &self.player.trip {
            let from = self.departure(&trip.target).clone();
            // The way is shown only when it leads forward from what is on the screen.
            let time = (from.generation >= self.present().generation).then_some(TRIP_LEG);
            (from, Leg { target: Some(trip.target.clone()), stride: None, time })
        } else {
            match self.next_leg_of_run()? {
                Ok(leg) => (self.present().clone(), leg),
                Err(wait) => return Some(wait),
            }
        };
        self.player.simulation.start(&self.host, &from, leg);
        None
    }

    fn next_leg_of_run(&mut self) -> Option<Result<Leg, Duration>> {
        let (generation, stop, now) = (self.present().generation.clone(), self.stopping_place(), self.now);
        let run = self.player.run.as_mut()?;
        let (steps, stride) = match self.player.speed.pace() {
            Pace::PerSecond(rate) => (Some(run.take_due(rate, now).map(Int::from)), None),
            Pace::Growing => {
                (Some(run.take_due(60, now).map(|_| (&generation - &run.from).abs() >> 4).map(|steps| steps + 1)), None)
            }
            Pace::FlatOut => (None, Some(FLAT_OUT_STRIDE.into())),
            Pace::Jumps(power) => (None, Some(Int::from(1) << power)),
        };
        Some(steps.transpose().map(|steps| {
            let stop = stop.filter(|stop| *stop > generation);
            let target = steps.map(|steps| generation + steps).into_iter().chain(stop).min();
            // Threads work through a whole frame and more, since the next leg starts only at the next tick.
            Leg { target, stride, time: Some(if self.host.runner.threads { FRAME * 2 } else { FRAME / 4 }) }
        }))
    }

    /// Takes the leg's result if it is there.
    pub(super) fn collect_leg(&mut self, wait: bool) {
        let present = self.present().clone();
        let Some(Arrival { moment, error }) = self.player.simulation.collect(&present, wait) else { return };
        // A trip back that fails on the way leaves the present as it was.
        if error.is_none() || moment.generation > present.generation {
            self.arrive(moment);
        }
        if let Some(error) = error {
            self.pause();
            self.notify(Level::Error, words::sentence(&error));
        }
        self.finish_known_trip();
    }

    fn arrive(&mut self, moment: Arc<Moment>) {
        let departed = self.present().generation.clone();
        if moment.generation != departed {
            // A run goes on under a stroke without cutting that in two for undo.
            match &self.player.trip {
                Some(trip) => self.desk.carry_on(trip.action),
                None if self.hand.is_drawing() && self.desk.is_doing(super::pointer::DRAWING) => {}
                None => self.desk.carry_on(RUNNING),
            }
            if let Some(run) = &mut self.player.run {
                run.record(self.now, &moment.generation);
                self.desk.work.history.branch(&departed);
            }
            self.desk.work.history.reach(&moment);
            self.show(moment.clone());
            self.follow();
        }
        if self.player.trip.as_ref().is_some_and(|trip| trip.target == moment.generation) {
            self.end_trip();
        }
    }
}

/// How far `at` is on the way from `first` to `last`, from 0 to 1.
fn share(first: &Int, at: &Int, last: &Int) -> Option<f64> {
    let (parts, _) = ((at - first) << 52).div_rem(last - first).filter(|_| last > first)?;
    Some((parts.to_f64() / 2f64.powi(52)).clamp(0.0, 1.0))
}
