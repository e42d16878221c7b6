//! Asking what the pattern is, and marking the objects of the answer on the board.

use std::sync::{Arc, Weak};
use std::time::Duration;

use lifewright_core::analysis::{Identification, Identifier, Species, Tally};
use lifewright_core::{Int, Rect, RunError};

use super::Session;
use crate::history::Moment;
use crate::task::{Task, take_result, wait_for};
use crate::words::{sentence, short_number};
use crate::{CensusRow, Inspect, Report, geometry};

pub(super) struct Inspection {
    report: Report,
    /// The edit that the subject has come from. After any other, the answer is stale.
    cause: Weak<Moment>,
    /// The generation of a subject that is only part of the board. The rest may disturb it in any other.
    part_at: Option<Int>,
    task: Option<Task<Result<Identification, RunError>>>,
    answer: Identification,
}

impl Inspection {
    fn chosen(&self) -> Option<&Tally> {
        self.answer.census().get(self.report.highlighted.filter(|_| !self.report.stale)?)
    }

    /// Where the chosen objects are at the answer's generation, if the board is sure to have them there.
    fn places(&self) -> &[Rect] {
        let holds = self.part_at.as_ref().is_none_or(|generation| *generation == self.answer.generation());
        self.chosen().filter(|_| holds).map_or(&[], Tally::places)
    }

    fn conclude(&mut self, outcome: Result<Identification, String>) {
        match outcome {
            Ok(answer) => {
                self.report.sentence = Some(answer.to_string());
                self.report.facts = facts(&answer);
                self.report.census = answer.census().iter().map(census_row).collect();
                self.answer = answer;
            }
            Err(problem) => self.report.sentence = Some(sentence(&problem)),
        }
    }
}

impl Session {
    /// The answer to the last [`Inspect::Identify`].
    pub fn report(&self) -> Option<&Report> {
        self.inspection.as_ref().map(|inspection| &inspection.report)
    }

    pub(super) fn inspect(&mut self, inspect: Inspect) {
        match inspect {
            Inspect::Identify => self.identify(),
            Inspect::Highlight(row) => self.highlight(row),
            Inspect::Close => self.inspection = None,
        }
    }

    fn identify(&mut self) {
        let (document, is_part) = (self.selected_document(), self.work().selection.is_some());
        let subject = format!(
            "The {} at generation {}",
            if is_part { "selection" } else { "pattern" },
            short_number(&document.generation())
        );
        let mut identifier = Identifier::new(&document).with_options(self.host.options.clone());
        self.inspection = Some(Inspection {
            report: Report { subject, ..Report::default() },
            cause: Arc::downgrade(self.work().cause()),
            part_at: is_part.then(|| document.generation()),
            task: Some(self.host.runner.start(move |budget| identifier.work(budget).transpose())),
            answer: Identification::default(),
        });
    }

    fn highlight(&mut self, row: Option<usize>) {
        self.check_report();
        let Some(inspection) = &mut self.inspection else { return };
        inspection.report.highlighted = row.filter(|&row| row < inspection.report.census.len());
        let Some(tally) = inspection.chosen() else { return };
        // What a gun emits has no places, and is marked wherever it is seen.
        let Some(extent) = tally.places().iter().cloned().reduce(|all, place| all.union(&place)) else { return };
        let generation = inspection.answer.generation();
        self.travel("going to the objects", generation);
        if !geometry::encloses(&self.camera.view().rect(), &extent) {
            self.by_hand().fit(&extent);
        }
    }

    /// The kind of object that is marked.
    pub(super) fn highlighted_species(&self) -> Option<&Species> {
        self.inspection.as_ref()?.chosen().map(Tally::species)
    }

    /// The places that the census gives, or in another generation those of the same objects in view.
    pub(super) fn highlights(&self) -> Vec<&Rect> {
        let Some((inspection, species)) = self.inspection.as_ref().zip(self.highlighted_species()) else {
            return Vec::new();
        };
        match inspection.places() {
            places @ [_, ..] if self.present().generation == inspection.answer.generation() => places.iter().collect(),
            _ => self.labels.places_of(species).collect(),
        }
    }

    pub(super) fn clear_highlights(&mut self) -> bool {
        let is_marked = self.highlighted_species().is_some();
        self.highlight(None);
        is_marked
    }

    pub(super) fn is_identifying(&self) -> bool {
        self.inspection.as_ref().is_some_and(|inspection| inspection.task.is_some())
    }

    pub(super) fn cancel_inspection(&mut self) -> bool {
        self.is_identifying().then(|| self.inspection = None).is_some()
    }

    fn check_report(&mut self) {
        if let Some(inspection) = &mut self.inspection {
            inspection.report.stale = inspection.cause.as_ptr() != Arc::as_ptr(self.desk.work.cause());
        }
    }

    pub(super) fn tick_inspection(&mut self, wait: bool) -> Option<Duration> {
        self.check_report();
        let inspection = self.inspection.as_mut()?;
        match take_result(&mut inspection.task, wait) {
            Some(Ok(outcome)) => inspection.conclude(outcome.map_err(|error| error.to_string())),
            Some(Err(lost)) => inspection.conclude(Err(lost.to_string())),
            None => {}
        }
        wait_for(&inspection.task)
    }
}

fn facts(answer: &Identification) -> Vec<(&'static str, String)> {
    let population = match answer.population_range() {
        Some((least, most)) if least < most => format!("{} to {}", short_number(&least), short_number(&most)),
        Some((only, _)) => short_number(&only),
        None => format!("{} at generation {}", short_number(&answer.population()), short_number(&answer.generation())),
    };
    let shift = answer.displacement().filter(|shift| *shift != Default::default());
    let known = [
        ("Period", answer.period().as_ref().map(short_number)),
        ("Speed", answer.speed()),
        ("Moves by", shift.map(|(dx, dy)| format!("({dx}, {dy})"))),
        ("Population", Some(population)),
        ("Heat", answer.heat().filter(|&heat| heat > 0.0).map(|heat| format!("{heat:.1}"))),
        ("apgcode", answer.apgcode().map(String::from)),
    ];
    known.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

fn census_row(tally: &Tally) -> CensusRow {
    let species = tally.species();
    CensusRow { name: species.to_string(), apgcode: species.apgcode().unwrap_or_default().into(), count: tally.count() }
}
