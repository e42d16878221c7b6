//! Moving a document through time: running it, or seeking one generation, as Step, Go to and the timeline do.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use lifewright_core::Int;

use super::run::Run;
use super::simulation::{Interval, IntervalEnd, Simulation, SimulationError};
use crate::command::Play;
use crate::document::{Snapshot, UndoableDocument};
use crate::frame::{Busy, Timeline, UndoAction};
use crate::host::Host;
use crate::speed::Speed;
use crate::task::BUSY_DELAY;
use crate::text::short_number;

/// How often a long seek shows the generation that it has reached.
const SEEK_INTERVAL: Duration = Duration::from_millis(150);
/// A position on the timeline is a fraction with this many bits, which is all that an `f64` holds.
const POSITION_BITS: u32 = 52;

/// At most one of `run` and `seek` is set.
pub(super) struct Player {
    host: Rc<Host>,
    pub(super) speed: Speed,
    pub(super) run: Option<Run>,
    seek: Option<Seek>,
    pub(super) simulation: Simulation,
}

struct Seek {
    action: UndoAction,
    from: Int,
    target: Int,
    started: Duration,
}

#[derive(Debug, thiserror::Error)]
#[error("this run goes back only to generation {}", short_number(.0))]
pub(super) struct BeforeTimeline(Int);

impl Player {
    pub(super) fn new(host: Rc<Host>) -> Self {
        Self { host, speed: Speed::default(), run: None, seek: None, simulation: Simulation::default() }
    }

    pub(super) fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub(super) fn is_seeking(&self) -> bool {
        self.seek.is_some()
    }

    pub(super) fn apply(&mut self, document: &mut UndoableDocument, play: Play) -> Result<(), BeforeTimeline> {
        // Steps count from the target, so that those that come faster than they are computed add up.
        let (target, level) = (self.target(document).clone(), self.speed.index());
        match play {
            Play::Step => self.seek(document, UndoAction::Step, target + 1)?,
            Play::BigStep => self.seek(document, UndoAction::BigStep, target + self.speed.big_step())?,
            Play::StepBack => self.seek(document, UndoAction::StepBack, target - 1)?,
            Play::GoTo(generation) => self.seek(document, UndoAction::GoTo, generation)?,
            Play::Scrub(position) => self.scrub(document, position)?,
            Play::Toggle if self.is_running() || self.busy(document).is_some() => self.pause(document),
            Play::Run | Play::Toggle => self.start(document),
            // The layer does the rest of a reset, which may be an edit.
            Play::Pause | Play::Reset => self.pause(document),
            Play::Faster => self.set_speed(Speed::from_index(level + 1), target),
            Play::Slower => self.set_speed(Speed::from_index(level.saturating_sub(1)), target),
            Play::Speed(speed) => self.set_speed(speed, target),
        }
        Ok(())
    }

    /// The generation that is being sought, or else the present one.
    fn target<'a>(&'a self, document: &'a UndoableDocument) -> &'a Int {
        self.seek.as_ref().map_or(&document.present().generation, |seek| &seek.target)
    }

    fn set_speed(&mut self, speed: Speed, generation: Int) {
        if std::mem::replace(&mut self.speed, speed) != speed {
            self.run = self.run.take().map(|_| Run::new(generation));
        }
    }

    fn start(&mut self, document: &mut UndoableDocument) {
        if !self.is_running() {
            self.pause(document);
            self.run = Some(Run::new(document.present().generation.clone()));
        }
    }

    pub(super) fn pause(&mut self, document: &mut UndoableDocument) {
        self.interrupt(document);
        self.run = None;
        document.end(UndoAction::Run);
    }

    /// Cancels the interval and the seek. A run goes on at the next tick, from whatever is then the present.
    pub(super) fn interrupt(&mut self, document: &mut UndoableDocument) {
        self.simulation.cancel();
        self.end_seek(document);
    }

    /// Starts again with a new engine, because the document holds another pattern.
    pub(super) fn restart(&mut self) {
        self.simulation.release_engine();
        self.run = self.run.take().map(|_| Run::new(Int::ZERO));
    }

    pub(super) fn seek(
        &mut self,
        document: &mut UndoableDocument,
        action: UndoAction,
        target: Int,
    ) -> Result<(), BeforeTimeline> {
        let first = document.state().history().first().clone();
        if target < first {
            self.pause(document);
            return Err(BeforeTimeline(first));
        }
        let present = &document.present().generation;
        // An interval that leads toward the new target is left to finish. Otherwise a held key would cancel every one.
        let leads_there = |seek: &&mut Seek| seek.action == action && *present <= seek.target && seek.target <= target;
        match self.seek.as_mut().filter(leads_there) {
            Some(seek) => seek.target = target,
            None => {
                self.pause(document);
                self.begin_seek(document, action, target);
            }
        }
        self.finish_seek_if_cached(document);
        Ok(())
    }

    /// Ends the run at `generation`, which it may have passed. That is part of the run's undo step.
    pub(super) fn stop_at(&mut self, document: &mut UndoableDocument, generation: Int) {
        self.run = None;
        self.interrupt(document);
        self.begin_seek(document, UndoAction::Run, generation);
        self.finish_seek_if_cached(document);
    }

    fn begin_seek(&mut self, document: &UndoableDocument, action: UndoAction, target: Int) {
        self.seek =
            Some(Seek { action, from: document.present().generation.clone(), target, started: self.host.now() });
    }

    fn end_seek(&mut self, document: &mut UndoableDocument) {
        // A drag along the timeline is many seeks and one undo step, and so is running in step.
        if let Some(seek) =
            self.seek.take().filter(|seek| !matches!(seek.action, UndoAction::Scrub | UndoAction::InStep))
        {
            document.end(seek.action);
        }
    }

    fn finish_seek_if_cached(&mut self, document: &mut UndoableDocument) {
        let Some(seek) = &self.seek else { return };
        let nearest = nearest_before(document, &seek.target);
        if nearest.generation == seek.target {
            self.simulation.cancel();
            self.show(document, nearest);
        }
    }

    fn scrub(&mut self, document: &mut UndoableDocument, position: f64) -> Result<(), BeforeTimeline> {
        let Timeline { first, last, .. } = self.timeline(document);
        let Some(parts) = Int::from_f64(position.clamp(0.0, 1.0) * (1u64 << POSITION_BITS) as f64) else {
            return Ok(());
        };
        let offset = ((last - &first) * parts + (1u64 << (POSITION_BITS - 1))) >> POSITION_BITS;
        self.seek(document, UndoAction::Scrub, first + offset)
    }

    pub(super) fn timeline(&self, document: &UndoableDocument) -> Timeline {
        let history = document.state().history();
        let (first, last) = (history.first().clone(), history.last().clone());
        Timeline { position: position(&first, self.target(document), &last).unwrap_or(1.0), first, last }
    }

    /// The seek, once it has taken long enough to be shown.
    pub(super) fn busy(&self, document: &UndoableDocument) -> Option<Busy> {
        let seek = self.seek.as_ref().filter(|seek| self.host.now() >= seek.started + BUSY_DELAY)?;
        let progress = position(&seek.from, &document.present().generation, &seek.target);
        Some(Busy { text: format!("Going to generation {}", short_number(&seek.target)), progress })
    }

    /// Collects and starts intervals. A run does not pass `stop`. After an error it tries again unless it is paused.
    pub(super) fn tick(&mut self, document: &mut UndoableDocument, stop: Option<Int>) -> Result<(), SimulationError> {
        // A thread's result is collected first, so that its next interval starts in this tick.
        if !self.simulation.is_sliced() {
            self.collect(document)?;
        }
        if self.simulation.can_start() {
            self.start_interval(document, stop);
        }
        if self.simulation.is_sliced() { self.collect(document) } else { Ok(()) }
    }

    /// How long the next tick can wait.
    pub(super) fn next_tick(&self) -> Option<Duration> {
        match (&self.run, self.simulation.can_start()) {
            (Some(run), true) => Some(run.next_picture.saturating_sub(self.host.now())),
            (Some(_), false) => None,
            (None, can_start) => self.is_seeking().then_some(if can_start { Duration::ZERO } else { BUSY_DELAY }),
        }
    }

    fn start_interval(&mut self, document: &UndoableDocument, stop: Option<Int>) {
        let present = document.present();
        // A run that comes to a later edit of the timeline goes on from that edit.
        let next_edit = document.state().history().edit_after(&present.generation).map(|edit| edit.generation.clone());
        let stop = stop.filter(|stop| *stop > present.generation).into_iter().chain(next_edit).min();
        if let Some(seek) = &self.seek {
            let from = nearest_before(document, &seek.target);
            // The generations on the way are shown only if they come after the one on the screen.
            let time = (from.generation >= present.generation).then_some(SEEK_INTERVAL);
            self.simulation.start(&self.host, from, Interval { target: Some(seek.target.clone()), step: None, time });
        } else if let Some(run) = &mut self.run
            && let Some(interval) = run.next_interval(&self.host, self.speed, &present.generation, stop)
        {
            self.simulation.start(&self.host, present.clone(), interval);
        }
    }

    /// Shows the end of the interval, if it has come.
    pub(super) fn collect(&mut self, document: &mut UndoableDocument) -> Result<(), SimulationError> {
        let Some(IntervalEnd { snapshot, error }) = self.simulation.poll() else { return Ok(()) };
        // A seek backward that fails on the way leaves the present as it was.
        let is_wanted =
            |snapshot: &Arc<Snapshot>| error.is_none() || snapshot.generation > document.present().generation;
        if let Some(snapshot) = snapshot.filter(is_wanted) {
            self.show(document, snapshot);
        }
        self.finish_seek_if_cached(document);
        error.map_or(Ok(()), Err)
    }

    fn show(&mut self, document: &mut UndoableDocument, snapshot: Arc<Snapshot>) {
        let generation = snapshot.generation.clone();
        match (&self.seek, &mut self.run) {
            _ if generation == document.present().generation => {}
            (Some(seek), _) => document.seek_to(seek.action, snapshot),
            (None, Some(run)) => {
                run.record(self.host.now(), &generation);
                document.run_to(snapshot);
            }
            (None, None) => {}
        }
        if self.seek.as_ref().is_some_and(|seek| seek.target == generation) {
            self.end_seek(document);
        }
    }
}

/// The latest known snapshot from which the rule alone leads to `target`.
fn nearest_before(document: &UndoableDocument, target: &Int) -> Arc<Snapshot> {
    let (kept, present) = (document.state().history().nearest(target), document.present());
    if kept.generation <= present.generation && present.generation <= *target { present } else { kept }.clone()
}

/// How far `at` is on the way from `first` to `last`, from 0 to 1.
fn position(first: &Int, at: &Int, last: &Int) -> Option<f64> {
    let (parts, _) = ((at - first) << POSITION_BITS).div_rem(last - first).filter(|_| last > first)?;
    Some((parts.to_f64() / (1u64 << POSITION_BITS) as f64).clamp(0.0, 1.0))
}
