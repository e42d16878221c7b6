//! Finding the objects in view, to name them or to mark those of one kind.

use std::sync::{Arc, Weak};
use std::time::Duration;

use lifewright_core::analysis::{Labeler, Species};
use lifewright_core::{Rect, Rule};
use web_time::Instant;

use super::Session;
use crate::history::Moment;
use crate::task::{Task, take_result, wait_for};
use crate::{Level, geometry};

/// Cells this far outside the view are looked at too, so that its edge cuts no object into another.
const MARGIN: u32 = 48;
/// The names of more cells than this could not be read, nor found between two pictures.
const MAX_CELLS: u32 = 10_000;
/// With no threads a look holds up the interface, since it cannot pause.
const MAX_CELLS_UNTHREADED: u32 = 2_500;
/// During a run, looks begin at least this many times as far apart as they take.
const SPACING: u32 = 4;

#[derive(Default)]
pub(super) struct Labels {
    /// It remembers the shapes that it has seen, so it is kept from one look to the next.
    labeler: Option<(Labeler, Rule)>,
    /// The moment and the view of the last look.
    subject: Option<(Weak<Moment>, Rect)>,
    task: Option<Task<Look>>,
    objects: Vec<(Species, Rect)>,
    is_crowded: bool,
    rests_until: Duration,
}

struct Look {
    labeler: (Labeler, Rule),
    /// `None` if there were too many cells.
    objects: Option<Vec<(Species, Rect)>>,
    took: Duration,
}

impl Labels {
    pub(super) fn places_of(&self, wanted: &Species) -> impl Iterator<Item = &Rect> {
        self.objects.iter().filter(move |(species, _)| species == wanted).map(|(_, place)| place)
    }
}

impl Session {
    /// Names and places. They may be of a moment ago, which is better than a flicker.
    pub(super) fn labelled(&self) -> impl Iterator<Item = (String, &Rect)> {
        let objects = self.labels.objects.iter().filter(|_| self.settings.labels);
        objects.map(|(species, place)| (species.to_string(), place))
    }

    pub(super) fn tick_labels(&mut self, wait: bool) -> Option<Duration> {
        if !self.settings.labels && self.highlighted_species().is_none() {
            self.labels = Labels::default();
            return None;
        }
        self.collect_look(wait);
        if !wait && self.player.is_running() && self.now < self.labels.rests_until {
            return Some(self.labels.rests_until - self.now);
        }
        self.start_look();
        if wait || wait_for(&self.labels.task).is_some() {
            self.collect_look(wait);
        }
        None
    }

    fn start_look(&mut self) {
        let (moment, view) = (self.present().clone(), self.camera.view().rect());
        let labels = &mut self.labels;
        let is_seen = |(seen, rect): &(Weak<Moment>, Rect)| seen.as_ptr() == Arc::as_ptr(&moment) && *rect == view;
        if labels.task.is_some() || labels.subject.as_ref().is_some_and(is_seen) {
            return;
        }
        labels.subject = Some((Arc::downgrade(&moment), view.clone()));
        let known = labels.labeler.take().filter(|(_, rule)| *rule == moment.rule);
        let most = if self.host.runner.threads { MAX_CELLS } else { MAX_CELLS_UNTHREADED };
        labels.task = Some(self.host.runner.start_whole(move |_| {
            let began = Instant::now();
            let (mut labeler, rule) = known.unwrap_or_else(|| (Labeler::new(&moment.rule), moment.rule.clone()));
            let objects = objects_in(&view, &moment, most, &mut labeler);
            Look { objects, labeler: (labeler, rule), took: began.elapsed() }
        }));
    }

    fn collect_look(&mut self, wait: bool) {
        let Some(Ok(Look { labeler, objects, took })) = take_result(&mut self.labels.task, wait) else { return };
        if objects.is_none() && !self.labels.is_crowded && self.settings.labels && self.message().is_none() {
            self.notify(Level::Info, "Zoom in to see the names of the objects.");
        }
        self.labels.labeler = Some(labeler);
        self.labels.rests_until = self.now + took * SPACING;
        self.labels.is_crowded = objects.is_none();
        self.labels.objects = objects.unwrap_or_default();
    }
}

fn objects_in(view: &Rect, moment: &Moment, most_cells: u32, labeler: &mut Labeler) -> Option<Vec<(Species, Rect)>> {
    let around = geometry::widened(view, &MARGIN.into());
    let cells = Some(moment.pattern.crop(&around)).filter(|cells| cells.population() <= most_cells)?;
    let objects = labeler.objects(&cells, &moment.generation).into_iter();
    let placed = objects.map(|object| (object.species().clone(), object.bounds()));
    Some(placed.filter(|(_, place)| place.intersection(view).is_some()).collect())
}
