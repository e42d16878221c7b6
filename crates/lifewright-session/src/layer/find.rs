//! Find: marking the places of a part, going from one to the next, and replacing them.

use std::sync::Arc;

use lifewright_core::analysis::{Occurrences, occurrences};
use lifewright_core::{Document, EditError, Int, Pattern, Rect};

use super::Layer;
use super::slow_edit::SlowEdit;
use crate::document::SnapshotId;
use crate::frame::Level;
use crate::geometry::{self, without_edges};
use crate::task::{Task, take_result};
use crate::text::{counted, sentence};

/// More marks than this in view could not be told apart.
const MAX_MARKS: usize = 4000;

pub(super) struct Finding {
    part: Document,
    /// The board that is searched, or was. When the board is another, it is searched again.
    searched: Option<SnapshotId>,
    task: Option<Task<Result<Occurrences, EditError>>>,
    found: Option<Arc<Occurrences>>,
    /// The index of the place that was shown last.
    shown: Option<usize>,
}

impl Finding {
    pub(super) fn is_working(&self) -> bool {
        self.task.is_some()
    }
}

impl Layer {
    pub(super) fn find(&mut self) {
        let part = match (self.tools.stamp.take(), self.selection()) {
            (Some(stamp), _) => self.with_cells(&stamp.cells),
            (None, Some(_)) => self.selected_document(),
            (None, None) => return self.notify(Level::Info, "Select the part to find, or pick it up as a stamp."),
        };
        self.pause();
        self.select(None);
        self.finding = Some(Finding { part, searched: None, task: None, found: None, shown: None });
    }

    /// These cells on the endless plane, in the present rule and generation.
    pub(super) fn with_cells(&self, cells: &Pattern) -> Document {
        Document::new(cells.clone(), without_edges(&self.present().rule)).with_generation(&self.present().generation)
    }

    pub(super) fn tick_finding(&mut self) {
        let (present, is_still) =
            (self.present().id, !self.player.is_running() && !self.player.is_seeking() && self.tools.gesture.is_none());
        let Some(finding) = &mut self.finding else { return };
        match take_result(&mut finding.task) {
            Some(Ok(Ok(found))) => finding.found = Some(Arc::new(found)),
            Some(Ok(Err(error))) => return self.end_finding(sentence(error)),
            Some(Err(lost)) => return self.end_finding(sentence(lost)),
            None => {}
        }
        if finding.searched != Some(present) && is_still && finding.task.is_none() {
            let (part, whole) = (finding.part.clone(), self.document.state().document().clone());
            (finding.searched, finding.found, finding.shown) = (Some(present), None, None);
            finding.task = Some(self.host.runner.start_once(move |budget| occurrences(&part, &whole, budget)));
        }
    }

    fn end_finding(&mut self, cause: String) {
        self.finding = None;
        self.notify(Level::Error, cause);
    }

    /// The places on the board as it is now, once they are known.
    pub(super) fn found(&self) -> Option<&Arc<Occurrences>> {
        self.finding.as_ref().filter(|finding| finding.searched == Some(self.present().id))?.found.as_ref()
    }

    pub(super) fn found_text(&self) -> Option<String> {
        let count = self.found().map(|found| Int::from(found.places().len()));
        Some(match (count, self.finding.as_ref()?.shown) {
            (Some(count), Some(shown)) => format!("Place {:#} of {count:#}", Int::from(shown + 1)),
            (Some(count), None) => format!("Found in {}", counted(&count, "place")),
            (None, _) if self.player.is_running() => "Pause to find it again".into(),
            (None, _) => "Finding…".into(),
        })
    }

    pub(super) fn marks(&self, view: &Rect) -> Vec<Rect> {
        let places = self.found().into_iter().flat_map(|found| found.places()).map(|place| place.bounds());
        places.filter(|bounds| bounds.intersection(view).is_some()).take(MAX_MARKS).collect()
    }

    pub(super) fn show_next_place(&mut self) {
        let Some((found, finding)) =
            self.found().cloned().filter(|found| !found.places().is_empty()).zip(self.finding.as_mut())
        else {
            return;
        };
        let next = *finding.shown.insert(finding.shown.map_or(0, |shown| (shown + 1) % found.places().len()));
        let bounds = found.places()[next].bounds();
        self.viewport.stop_following().fit(&geometry::widened(&bounds, &bounds.width().max(bounds.height())));
    }

    pub(crate) fn replace(&mut self) {
        let Some(found) = self.found().cloned().filter(|found| !found.places().is_empty()) else {
            return self.notify(Level::Info, "Find has marked no place to replace.");
        };
        let new = self.tools.stamp.take().map(|stamp| stamp.cells).unwrap_or_default();
        self.finding = None;
        self.start_edit(SlowEdit::Replace {
            found,
            new: Box::new(self.with_cells(&new)),
            from: self.present().clone(),
        });
    }
}
