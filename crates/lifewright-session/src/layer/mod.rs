//! One open pattern: its document with the undo, its player, its view and its tools.
//!
//! A layer knows nothing of files, of other layers or of the workspace. It is given the settings that it needs, and
//! leaves its messages for the workspace to collect.

// The parts of a layer.
mod fate;
mod forecast;
mod graph;
mod inspection;
mod labels;
mod player;
mod run;
mod screen;
mod simulation;
mod slow_edit;
mod tools;
mod viewport;

// What a layer does with them.
mod display;
mod find;
mod inspect;
mod pointer;
mod selection;
mod stamp;
mod stamp_aids;
mod whole_edits;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use fate::FateSearch;
use find::Finding;
use graph::Graph;
use inspection::Inspection;
use labels::Labels;
use lifewright_core::{Document, Int, Pattern, Rect, Rule};
use player::{BeforeTimeline, Player};
use screen::Screen;
pub(crate) use screen::{Overlay, thumbnail};
pub(crate) use simulation::SimulationError;
use slow_edit::PendingEdit;
use stamp_aids::Aids;
use tools::Tools;
use viewport::Viewport;

use crate::command::{LayerId, Look, Play};
use crate::document::{DocumentState, Snapshot, SnapshotId, UndoableDocument};
use crate::frame::{Level, UndoAction};
use crate::host::Host;
use crate::messages::{Hint, Notice};
use crate::settings::Settings;
use crate::task::BUSY_DELAY;
use crate::text::{sentence, short_number};
use crate::theme::Theme;

pub struct Layer {
    id: LayerId,
    host: Rc<Host>,
    pub(crate) document: UndoableDocument,
    player: Player,
    viewport: Viewport,
    screen: Screen,
    /// A theme that is shown in place of the user's, and is not stored.
    pub(crate) preset_theme: Option<Theme>,
    tools: Tools,
    aids: Aids,
    finding: Option<Finding>,
    slow_edit: Option<PendingEdit>,
    inspection: Option<Inspection>,
    fate_search: Option<FateSearch>,
    labels: Labels,
    graph: Graph,
    pub(crate) notices: Vec<Notice>,
    /// The state before an edit or a reset took its last edit off the timeline, until the workspace has collected it.
    pub(crate) dropped: Option<DocumentState>,
    /// The snapshot at which the player last failed.
    pub(crate) failed_at: Option<SnapshotId>,
}

impl Layer {
    pub(crate) fn new(id: LayerId, host: &Rc<Host>) -> Self {
        Self {
            id,
            host: host.clone(),
            document: UndoableDocument::new(host.history_bytes()),
            player: Player::new(host.clone()),
            viewport: Viewport::new(host.coarse_pixels),
            screen: Screen::default(),
            preset_theme: None,
            tools: Tools::new(),
            aids: Aids::default(),
            finding: None,
            slow_edit: None,
            inspection: None,
            fate_search: None,
            labels: Labels::default(),
            graph: Graph::default(),
            notices: Vec::new(),
            dropped: None,
            failed_at: None,
        }
    }

    pub fn id(&self) -> LayerId {
        self.id
    }

    /// The pattern as it is now.
    pub fn document(&self) -> &Document {
        self.state().document()
    }

    pub(crate) fn state(&self) -> &DocumentState {
        self.document.state()
    }

    pub(crate) fn present(&self) -> &Arc<Snapshot> {
        self.document.present()
    }

    fn notify(&mut self, level: Level, text: impl Into<String>) {
        self.notices.push(Notice::new(level, text));
    }

    fn hint(&mut self, hint: Hint, text: impl Into<String>) {
        self.notices.push(Notice { hint: Some(hint), ..Notice::new(Level::Info, text) });
    }

    /// Whether the state that `hint` describes is still the case.
    pub(crate) fn holds(&self, hint: Hint) -> bool {
        let present = self.present().id;
        match hint {
            Hint::HoldingStamp => self.tools.stamp.is_some(),
            Hint::StampTooLarge => {
                self.placed_stamp().is_some_and(|stamp| stamp.kept_on_grid(&self.present().rule).is_none())
            }
            Hint::NoSelection => self.selection().is_none(),
            Hint::AtEdit => present == self.state().base().id && present != self.state().history().start().id,
            Hint::TooManyCellsToLabel => self.labels.has_too_many_cells,
        }
    }

    /// Every change to the cells or the rule comes through here.
    fn edit(&mut self, action: UndoAction, cells: &Pattern, rule: Rule) {
        self.player.interrupt(&mut self.document);
        self.tools.restrict_to(&rule);
        self.report_dropped_edit(self.state().history().edit_after(&self.present().generation).cloned());
        self.viewport.set_rule(&rule);
        self.document.edit(action, cells, rule, !self.player.is_running());
    }

    /// An edit or a reset gives the timeline another future, in which a later edit has no place.
    fn report_dropped_edit(&mut self, edit: Option<Arc<Snapshot>>) {
        if let Some(generation) = edit.map(|edit| short_number(&edit.generation)) {
            let text = format!("Your change at generation {generation} has left the timeline. Undo brings it back.");
            self.notify(Level::Info, text);
            self.dropped = Some(self.state().clone());
        }
    }

    /// What changes no cell is no edit: it leaves Redo and the timeline as they are.
    fn edit_cells(&mut self, action: UndoAction, cells: &Pattern) {
        if *cells != self.present().pattern {
            self.edit(action, cells, self.present().rule.clone());
        }
    }

    /// Every move through time comes through here, so that the tools and the view keep up with it.
    fn with_player<T>(&mut self, act: impl FnOnce(&mut Player, &mut UndoableDocument) -> T) -> T {
        let before = self.present().id;
        let result = act(&mut self.player, &mut self.document);
        let present = self.document.present();
        if present.id != before {
            // The timeline may cross a change of rule.
            self.tools.restrict_to(&present.rule);
            self.viewport.set_rule(&present.rule);
            self.viewport.follow_pattern(present);
        }
        result
    }

    fn try_with_player(&mut self, act: impl FnOnce(&mut Player, &mut UndoableDocument) -> Result<(), BeforeTimeline>) {
        if let Err(refusal) = self.with_player(act) {
            self.notify(Level::Info, sentence(refusal));
        }
    }

    /// Every jump to another state comes through here: undo, redo, and replacing the pattern.
    fn switch_state<T>(&mut self, switch: impl FnOnce(&mut UndoableDocument) -> T) -> T {
        let before = self.state().origin.id.clone();
        self.player.interrupt(&mut self.document);
        let result = switch(&mut self.document);
        self.tools.gesture = None;
        self.tools.restrict_to(&self.document.present().rule);
        self.viewport.set_rule(&self.document.present().rule);
        if self.state().origin.id != before {
            self.player.restart();
            self.screen.painter.forget();
            (self.labels, self.slow_edit, self.finding) = (Labels::default(), None, None);
        }
        result
    }

    pub(crate) fn play(&mut self, play: Play) {
        let is_reset = play == Play::Reset;
        self.try_with_player(|player, document| player.apply(document, play));
        if is_reset {
            self.reset();
        }
    }

    fn reset(&mut self) {
        let rule = self.present().rule.clone();
        self.report_dropped_edit(self.state().history().lost_by_reset(&self.present().generation).cloned());
        if !self.with_player(|_, document| document.reset()) {
            return;
        }
        // A user who changes the rule or the edges and then resets wants to see the start under the new ones.
        self.change_rule(UndoAction::Reset, rule);
        if self.holds(Hint::AtEdit) {
            let generation = short_number(&self.present().generation);
            self.hint(
                Hint::AtEdit,
                format!("Back at your edit in generation {generation}. Reset again to go further."),
            );
        }
    }

    pub(crate) fn pause(&mut self) {
        self.player.pause(&mut self.document);
    }

    pub(crate) fn is_running(&self) -> bool {
        self.player.is_running()
    }

    pub(crate) fn is_seeking(&self) -> bool {
        self.player.is_seeking()
    }

    /// Goes as near to `generation` as its timeline reaches back, to keep up with another layer.
    pub(crate) fn keep_in_step(&mut self, generation: Int) {
        let generation = generation.max(self.state().history().first().clone());
        if generation != self.present().generation {
            self.try_with_player(|player, document| player.seek(document, UndoAction::InStep, generation));
        }
    }

    pub(crate) fn look(&mut self, look: Look) {
        self.viewport.apply(look, self.document.present(), self.document.selection.as_ref(), self.tools.pointer);
    }

    /// Replaces the pattern, and shows `view` or else all of it.
    pub(crate) fn open(&mut self, state: DocumentState, view: Option<&Rect>) {
        if self.state().unsaved_edit().is_some() {
            self.notify(Level::Info, format!("Your unsaved work on {} is one Undo away.", self.state().title()));
        }
        self.pause();
        self.tools.stamp = None;
        self.switch_state(|document| document.replace(UndoAction::Open, state));
        self.viewport.stop_following().fit_pattern(self.document.present());
        view.into_iter().for_each(|view| self.viewport.show(view));
    }

    pub(crate) fn undo(&mut self) {
        let undone = self.step_through_undo(UndoableDocument::undo);
        self.notify(Level::Info, undone.map_or("Nothing to undo.".into(), |action| format!("Undid {action}.")));
    }

    pub(crate) fn redo(&mut self) {
        let redone = self.step_through_undo(UndoableDocument::redo);
        self.notify(Level::Info, redone.map_or("Nothing to redo.".into(), |action| format!("Redid {action}.")));
    }

    fn step_through_undo(&mut self, step: fn(&mut UndoableDocument) -> Option<UndoAction>) -> Option<UndoAction> {
        let before = self.state().origin.id.clone();
        self.pause();
        let action = self.switch_state(step)?;
        if self.state().origin.id != before {
            self.viewport.fit_pattern(self.document.present());
        }
        self.viewport.follow_pattern(self.document.present());
        Some(action)
    }

    /// Drops the stamp, or else the marks of Find, or else the highlights, or else the selection. Returns whether there was one of them.
    pub(crate) fn escape(&mut self) -> bool {
        self.tools.stamp.take().is_some()
            || self.finding.take().is_some()
            || self.clear_highlights()
            || self.document.selection.take().is_some()
    }

    /// Cancels the slow edit, or else the lining up, or else the seek, or else Identify. Returns whether there was one of them.
    pub(crate) fn cancel(&mut self) -> bool {
        self.slow_edit.take().is_some()
            || self.aids.lining_up.take().map(|_| self.tools.unpin()).is_some()
            || self.player.is_seeking().then(|| self.pause()).is_some()
            || self.inspection.take_if(|inspection| inspection.is_working()).is_some()
    }

    /// Frees an idle engine, whose cache may fill the memory limit, for other work. Returns whether there was one.
    pub(crate) fn release_engine(&mut self) -> bool {
        self.player.simulation.release_engine()
    }

    /// Collects and starts work, and returns how long the next tick can wait.
    /// After an error the player tries again at the next tick, unless the caller pauses it.
    pub(crate) fn tick(&mut self, settings: &Settings) -> Result<Option<Duration>, SimulationError> {
        self.tick_slow_edit();
        let stop = self.stop_generation(settings);
        self.with_player(|player, document| player.tick(document, stop))?;
        self.tick_fate(settings);
        self.tick_inspection();
        self.tick_finding();
        self.tick_aids();
        self.graph.tick(&self.host, &mut self.document, !self.player.is_running() && !self.player.is_seeking());
        let waits = [
            self.tick_labels(settings),
            self.player.next_tick(),
            self.is_fading(settings).then_some(run::FRAME_TIME * 2),
            (self.slow_edit.is_some() || self.aids.lining_up.is_some()).then_some(BUSY_DELAY),
        ];
        Ok(waits.into_iter().flatten().min())
    }

    /// Whether it has work that will end without more time passing.
    pub(crate) fn is_working(&self) -> bool {
        self.player.is_seeking()
            || self.player.simulation.has_target()
            || self.slow_edit.is_some()
            || self.is_identifying()
            || self.fate_search.as_ref().is_some_and(FateSearch::is_working)
            || self.labels.is_working()
            || self.aids.is_working()
            || self.finding.as_ref().is_some_and(Finding::is_working)
            || self.graph.is_working()
    }
}
