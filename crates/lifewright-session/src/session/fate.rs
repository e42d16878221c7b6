//! Noticing that a small board has died or entered a cycle.
//!
//! A run may skip any number of generations, so its pictures cannot show where a cycle begins. The last edit is
//! identified instead, in the background and only a little ahead of the run.

use std::sync::{Arc, Weak};
use std::time::Duration;

use lifewright_core::analysis::{Identification, Identifier, Kind};
use lifewright_core::{Document, Int, Rect, RunError};

use super::Session;
use crate::Level;
use crate::history::Moment;
use crate::task::{Task, take_result, wait_for};
use crate::words::short_number;

/// The most cells in a small board, or in the bounds of a small pattern on a large one.
const SMALL_AREA: u32 = 256 * 256;
/// A small pattern that has grown past this population is followed no further.
const SMALL_POPULATION: u32 = SMALL_AREA / 2;
/// A cycle is found by four times the generation at which it begins. This is added for the shortest runs.
const LEAD: u32 = 256;
/// The most generations to follow at a time, which bounds the work that is left when a run is paused.
const STRETCH: u32 = 1 << 15;
/// How often the work looks whether it has gone far enough.
const GLANCE: Duration = Duration::from_millis(4);

pub(super) struct Forecast {
    cause: Weak<Moment>,
    /// `None` while the task has it, and for good once it has answered.
    identifier: Option<Identifier>,
    task: Option<Task<Stretch>>,
    /// The generation that was shown when the last stretch began.
    asked_at: Option<Int>,
    fate: Option<Fate>,
}

enum Stretch {
    Unfinished(Box<Identifier>),
    Finished(Option<Fate>),
}

struct Fate {
    generation: Int,
    text: String,
}

impl Fate {
    fn of(answer: Result<Identification, RunError>) -> Option<Self> {
        let answer = answer.ok()?;
        let generation = answer.settles_at()?;
        let when = short_number(&generation);
        let is_still = answer.census().iter().all(|tally| tally.species().kind() == Kind::StillLife);
        let text = match (answer.kind(), answer.period()) {
            (Kind::Spaceship, _) => return None,
            (Kind::Dies, _) => format!("Died out at generation {when}"),
            (_, Some(period)) if period > 1 => {
                format!("In a cycle of {} since generation {when}", short_number(&period))
            }
            (_, None) if !is_still => format!("Settled at generation {when}"),
            _ => format!("Still since generation {when}"),
        };
        Some(Self { generation, text })
    }
}

impl Session {
    fn foreseen(&self) -> Option<&Fate> {
        self.current_forecast()?.fate.as_ref()
    }

    fn current_forecast(&self) -> Option<&Forecast> {
        self.forecast.as_ref().filter(|forecast| forecast.cause.as_ptr() == Arc::as_ptr(self.work().cause()))
    }

    /// What the status line says of the board, once the run has come that far.
    pub(super) fn fate(&self) -> Option<String> {
        let present = self.present();
        match self.foreseen() {
            Some(fate) => (fate.generation <= present.generation).then(|| fate.text.clone()),
            None => (present.pattern.is_empty() && !self.work().cause().pattern.is_empty()).then(|| "Died out".into()),
        }
    }

    /// The generation at which the run is to stop. One that began there or later goes on.
    pub(super) fn stopping_place(&self) -> Option<Int> {
        let (since, fate) = (self.player.running_since()?, self.foreseen()?);
        let is_ahead = fate.generation > *since && fate.generation > self.work().cause().generation;
        (self.settings.stop_at_cycle && is_ahead).then(|| fate.generation.clone())
    }

    pub(super) fn tick_forecast(&mut self, wait: bool) -> Option<Duration> {
        if self.current_forecast().is_none() {
            self.forecast = self.new_forecast();
        }
        self.collect_stretch(wait);
        self.start_stretch();
        if wait {
            self.collect_stretch(wait);
        }
        if let Some(stop) = self.stopping_place().filter(|stop| *stop <= self.present().generation) {
            let news = format!("{}, so the run has stopped.", self.fate().unwrap_or_default());
            self.notify(Level::Info, news);
            self.stop_at(stop);
        }
        wait_for(&self.forecast.as_ref()?.task)
    }

    /// None until time has begun to pass, or each cell that is drawn would start one.
    fn new_forecast(&self) -> Option<Forecast> {
        let cause = self.work().cause();
        if self.hand.is_drawing() || !self.player.is_running() && Arc::ptr_eq(cause, self.present()) {
            return None;
        }
        let is_small = |bounds: Rect| bounds.width() * bounds.height() <= SMALL_AREA;
        let identifier = || Identifier::new(&cause.put_in(Document::default())).with_options(self.host.options.clone());
        Some(Forecast {
            cause: Arc::downgrade(cause),
            identifier: cause.pattern.bounds().is_some_and(is_small).then(identifier),
            task: None,
            asked_at: None,
            fate: None,
        })
    }

    fn start_stretch(&mut self) {
        let (start, present) = (self.work().cause().generation.clone(), self.present().clone());
        let Some(forecast) = &mut self.forecast else { return };
        let goal = (&present.generation - &start) * 4 + start + LEAD;
        let is_due = forecast.asked_at.as_ref() != Some(&present.generation) && present.population <= SMALL_POPULATION;
        let mut slot = forecast.identifier.take_if(|identifier| is_due && identifier.generation() <= goal);
        let Some(goal) = slot.as_ref().map(|identifier| goal.min(identifier.generation() + STRETCH)) else { return };
        forecast.asked_at = Some(present.generation.clone());
        forecast.task = Some(self.host.runner.start(move |budget| {
            match slot.as_mut()?.work(&budget.clone().with_time(GLANCE)).transpose() {
                Some(answer) => Some(Stretch::Finished(Fate::of(answer))),
                None => {
                    slot.take_if(|identifier| identifier.generation() > goal).map(Box::new).map(Stretch::Unfinished)
                }
            }
        }));
    }

    fn collect_stretch(&mut self, wait: bool) {
        let Some(forecast) = &mut self.forecast else { return };
        match take_result(&mut forecast.task, wait) {
            Some(Ok(Stretch::Unfinished(identifier))) => forecast.identifier = Some(*identifier),
            Some(Ok(Stretch::Finished(fate))) => forecast.fate = fate,
            Some(Err(_)) | None => {}
        }
    }
}
