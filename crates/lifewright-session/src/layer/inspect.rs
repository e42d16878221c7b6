//! What a layer knows about its pattern: the report of Identify, the highlights, the labels and the fate.

use std::time::Duration;

use lifewright_core::{Int, Rect};

use super::Layer;
use super::fate::{Fate, FateSearch};
use super::inspection::Inspection;
use super::labels::Labels;
use crate::command::Inspect;
use crate::frame::{Level, Report, UndoAction};
use crate::geometry;
use crate::messages::Hint;
use crate::settings::Settings;

impl Layer {
    /// The answer to the last [`Inspect::Identify`].
    pub fn report(&self) -> Option<&Report> {
        self.inspection.as_ref().map(|inspection| &inspection.report)
    }

    pub(crate) fn inspect(&mut self, inspect: Inspect) {
        match inspect {
            Inspect::Identify => {
                self.release_engine();
                let (is_selection, base) = (self.document.selection.is_some(), self.state().base().id);
                self.inspection = Some(Inspection::start(&self.host, &self.selected_document(), is_selection, base));
            }
            Inspect::Highlight(row) => self.highlight(row),
            Inspect::Graph(is_shown) => self.graph.is_shown = is_shown,
            Inspect::Find => self.find(),
            Inspect::NextPlace => self.show_next_place(),
            Inspect::EndFind => self.finding = None,
            Inspect::Close => self.inspection = None,
        }
    }

    pub(crate) fn is_identifying(&self) -> bool {
        self.inspection.as_ref().is_some_and(Inspection::is_working)
    }

    fn highlight(&mut self, row: Option<usize>) {
        let Some(inspection) = &mut self.inspection else { return };
        inspection.follow(self.document.state());
        inspection.report.highlighted = row.filter(|&row| row < inspection.report.census.len());
        let Some(tally) = inspection.highlighted() else { return };
        // The ships that a gun emits have no places in the census, and are highlighted wherever they are in view.
        let Some(extent) = tally.places().iter().cloned().reduce(|all, place| all.union(&place)) else { return };
        let generation = inspection.generation();
        self.try_with_player(|player, document| player.seek(document, UndoAction::GoToObjects, generation));
        if !geometry::encloses(&self.viewport.view().rect(), &extent) {
            self.viewport.stop_following().fit(&extent);
        }
    }

    /// Returns whether there were any.
    pub(super) fn clear_highlights(&mut self) -> bool {
        let had_highlights = self.has_highlights();
        self.highlight(None);
        had_highlights
    }

    fn has_highlights(&self) -> bool {
        self.inspection.as_ref().is_some_and(|inspection| inspection.highlighted().is_some())
    }

    /// The places that the census gives or, in another generation, those of the same kind of object in view.
    pub(super) fn highlights(&self) -> Vec<&Rect> {
        let Some(inspection) = &self.inspection else { return Vec::new() };
        let species = inspection.highlighted().map(|tally| tally.species());
        let in_view = self.labels.objects.iter().filter(|object| Some(&object.species) == species);
        match inspection.places_at(&self.present().generation) {
            Some(places) => places.iter().collect(),
            None => in_view.map(|object| &object.bounds).collect(),
        }
    }

    fn known_fate(&self) -> Option<&Fate> {
        self.fate_search.as_ref().filter(|search| search.base == self.state().base().id)?.fate.as_ref()
    }

    /// What the status line says of the pattern, once the run has come that far.
    pub(super) fn fate_text(&self) -> Option<String> {
        let present = self.present();
        match self.known_fate() {
            Some(fate) => (fate.generation <= present.generation).then(|| fate.text.clone()),
            None => (present.pattern.is_empty() && !self.state().base().pattern.is_empty()).then(|| "Died out".into()),
        }
    }

    /// The generation at which the run is to stop. A run that began there or later goes on.
    pub(super) fn stop_generation(&self, settings: &Settings) -> Option<Int> {
        let (run, fate) = (self.player.run.as_ref()?, self.known_fate()?);
        let is_ahead = fate.generation > run.since && fate.generation > self.state().base().generation;
        (settings.stop_at_cycle && is_ahead).then(|| fate.generation.clone())
    }

    pub(super) fn tick_fate(&mut self, settings: &Settings) {
        let (base, present) = (self.document.state().base(), self.document.present());
        self.fate_search.take_if(|search| search.base != base.id);
        // No search starts until time passes, or each cell that is drawn would start one.
        if self.fate_search.is_none() && !self.tools.is_drawing() && (self.player.is_running() || base.id != present.id)
        {
            self.fate_search = Some(FateSearch::new(&self.host, base));
        }
        if let Some(search) = &mut self.fate_search {
            search.tick(&self.host, &base.generation, present);
        }
        if let Some(stop) = self.stop_generation(settings).filter(|stop| *stop <= present.generation) {
            self.notify(Level::Info, format!("{}, so the run has stopped.", self.fate_text().unwrap_or_default()));
            self.with_player(|player, document| player.stop_at(document, stop));
        }
    }

    pub(super) fn tick_inspection(&mut self) {
        if let Some(inspection) = &mut self.inspection {
            inspection.poll();
            inspection.follow(self.document.state());
        }
    }

    pub(super) fn tick_labels(&mut self, settings: &Settings) -> Option<Duration> {
        if !settings.labels && !self.has_highlights() {
            self.labels = Labels::default();
            return None;
        }
        let (view, had_too_many_cells) = (self.viewport.projection().plane.rect(), self.labels.has_too_many_cells);
        let rest = self.labels.tick(&self.host, self.document.present(), view, self.player.is_running());
        if settings.labels && self.labels.has_too_many_cells && !had_too_many_cells {
            self.hint(Hint::TooManyCellsToLabel, "Zoom in to see the names of the objects.");
        }
        rest
    }
}
