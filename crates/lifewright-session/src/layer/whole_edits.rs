//! Edits of the whole board: a new board, random cells, the rule and the edges.

use lifewright_core::{Document, Int, Pattern, Rect, Rule, Topology};

use super::Layer;
use super::slow_edit::{Computed, PendingEdit, RandomFor, SlowEdit};
use crate::command::Play;
use crate::document::{DocumentState, Snapshot};
use crate::frame::{Level, UndoAction};
use crate::geometry::{self, has_states_for, with_an_ant, without_edges};
use crate::speed::Speed;
use crate::text::{self, sentence};
use crate::theme::Theme;

/// A grid with more cells than this is filled only where it is in view.
const MAX_RANDOM_GRID: u64 = 1 << 30;
/// The least and the most cells along a side of a random patch that is sized by the view.
const PATCH_SIDES: (u32, u32) = (48, 4096);

impl Layer {
    pub(crate) fn clear(&mut self) {
        self.pause();
        self.new_board(UndoAction::Clear, &Pattern::empty(), self.present().rule.clone());
        self.viewport.make_drawable(self.document.present());
    }

    pub(crate) fn random_board(&mut self, density: f64) {
        let rule = self.present().rule.clone();
        let grid = rule.topology().rect().filter(|grid| grid.width() * grid.height() <= MAX_RANDOM_GRID);
        self.start_random(RandomFor::Board(rule), grid.unwrap_or_else(|| self.patch_in_view()), density);
    }

    pub(crate) fn classroom_board(&mut self, density: f64) {
        // A 64×24 board whose outer ring stays dead.
        let Ok(rule) = Topology::walls(62, 22).and_then(|walls| Rule::default().with_topology(walls)) else { return };
        let Some(grid) = rule.topology().rect() else { return };
        self.start_random(RandomFor::Classroom(rule), grid, density);
    }

    pub(crate) fn fill_selection(&mut self, density: f64) {
        if let Some(rect) = self.require_selection() {
            self.start_random(RandomFor::Selection, rect, density);
        }
    }

    /// Keeps the present edges, unless `rule` has its own.
    pub(crate) fn set_rule(&mut self, rule: Rule) {
        match if rule.topology().is_endless() { rule.with_topology(self.present().rule.topology()) } else { Ok(rule) } {
            Ok(rule) => self.change_rule(UndoAction::ChangeRule, rule),
            Err(error) => self.notify(Level::Error, sentence(error) + " Change the edges first."),
        }
    }

    pub(crate) fn set_edges(&mut self, topology: Topology) {
        match self.present().rule.with_topology(topology) {
            Ok(rule) => self.change_rule(UndoAction::ChangeEdges, rule),
            Err(error) => self.notify(Level::Error, sentence(error)),
        }
    }

    pub(super) fn change_rule(&mut self, action: UndoAction, rule: Rule) {
        if rule != self.present().rule {
            let edit = SlowEdit::Rule { action, rule, from: self.present().clone() };
            // The converted cells would be out of date if the run went on meanwhile.
            if edit.busy_text().is_some() {
                self.pause();
            }
            self.start_edit(edit);
        }
    }

    pub(crate) fn advance_part(&mut self, inside: bool) {
        if let Some(rect) = self.require_selection() {
            self.pause();
            self.start_edit(SlowEdit::Advance { rect, inside, from: self.present().clone() });
        }
    }

    fn patch_in_view(&self) -> Rect {
        let view = self.viewport.view().rect();
        let side = |cells: Int| ((cells * 3) >> 2).clamp(PATCH_SIDES.0.into(), PATCH_SIDES.1.into());
        let patch = Rect::new(0, 0, side(view.width()), side(view.height()));
        let centred = |(x, y): (Int, Int)| patch.translate(x - (patch.width() >> 1), y - (patch.height() >> 1));
        let in_view = centred(geometry::centre(&view));
        match geometry::grid(&self.present().rule) {
            Some(grid) if !geometry::encloses(&grid, &in_view) => centred((Int::ZERO, Int::ZERO)),
            _ => in_view,
        }
    }

    fn start_random(&mut self, purpose: RandomFor, rect: Rect, density: f64) {
        // Making the cells cannot be stopped, so a held key must not start one thread after another.
        if self.slow_edit.is_none() {
            self.start_edit(SlowEdit::Random { purpose, rect, density, seed: self.host.next_seed() });
        }
    }

    pub(super) fn start_edit(&mut self, edit: SlowEdit) {
        // An edit that is still being computed would undo this one when it ends.
        self.slow_edit = None;
        let Some(text) = edit.busy_text() else { return self.finish_edit(edit.compute()) };
        self.release_engine();
        self.slow_edit = Some(PendingEdit { text, task: self.host.runner.start_once(|_| edit.compute()) });
    }

    pub(super) fn tick_slow_edit(&mut self) {
        let Some(result) = self.slow_edit.as_mut().and_then(|edit| edit.task.poll()) else { return };
        self.slow_edit = None;
        match result {
            Ok(computed) => self.finish_edit(computed),
            Err(lost) => self.notify(Level::Error, sentence(lost)),
        }
    }

    fn finish_edit(&mut self, computed: Computed) {
        match computed {
            (_, Err(error)) => self.notify(Level::Error, sentence(error)),
            (SlowEdit::Random { purpose, rect, .. }, Ok(cells)) => self.use_random_cells(purpose, &rect, cells),
            (SlowEdit::Rule { action, rule, from }, Ok(cells)) => self.use_rule(action, rule, &from, &cells),
            (SlowEdit::Advance { from, .. } | SlowEdit::Replace { from, .. }, _) if from.id != self.present().id => {
                self.notify(Level::Warning, "Nothing was done, because the pattern changed meanwhile.");
            }
            (SlowEdit::Advance { rect, inside, from }, Ok(cells)) => {
                // The selection grows with its cells, so that a ship can be advanced again and again.
                let grown =
                    (&cells - &from.pattern.erase(&rect)).bounds().filter(|_| inside).map(|moved| moved.union(&rect));
                self.edit_cells(UndoAction::Advance, &cells);
                self.select(grown.or(Some(rect)));
            }
            (SlowEdit::Replace { found, new, .. }, Ok(cells)) => {
                self.edit_cells(UndoAction::Replace, &cells);
                let verb = if new.pattern().is_empty() { "Removed" } else { "Replaced" };
                self.notify(
                    Level::Info,
                    format!("{verb} it in {}.", text::counted(&found.places().len().into(), "place")),
                );
            }
        }
    }

    fn use_random_cells(&mut self, purpose: RandomFor, rect: &Rect, cells: Pattern) {
        match purpose {
            RandomFor::Selection => {
                let cells = if self.tools.pen == 1 { cells } else { &Pattern::filled(rect, self.tools.pen) & &cells };
                self.edit_cells(UndoAction::RandomFill, &(&self.present().pattern.erase(rect) | &cells));
            }
            RandomFor::Board(rule) => {
                self.new_board(UndoAction::RandomBoard, &cells, rule);
                if !geometry::encloses(&self.viewport.view().rect(), rect) || self.viewport.scale() < 1.0 {
                    self.viewport.fit_pattern(self.document.present());
                }
            }
            RandomFor::Classroom(rule) => {
                self.new_board(UndoAction::ClassroomBoard, &cells, rule);
                self.preset_theme = Some(Theme::Classroom);
                self.viewport.stop_following().fit_pattern(self.document.present());
                self.play(Play::Speed(Speed::per_second(10)));
                self.play(Play::Run);
            }
        }
    }

    fn use_rule(&mut self, action: UndoAction, rule: Rule, from: &Snapshot, cells: &Pattern) {
        if from.id != self.present().id {
            return self.notify(Level::Warning, "The rule is as it was, because the pattern changed meanwhile.");
        }
        let reason = if has_states_for(&rule, &from.pattern) {
            "outside the new edges"
        } else if from.rule.without_marks().is_some() && rule.states() == 2 {
            "of trails and marks"
        } else {
            "in states that this rule lacks"
        };
        let has_new_edges = rule.topology() != from.rule.topology();
        let cells = rule.topology().crop(cells);
        let lost = &from.population - cells.population();
        // The pause keeps the run from becoming an undo step after this one.
        if lost > 0 {
            self.pause();
        }
        let is_new_rule = without_edges(&rule) != without_edges(&from.rule);
        let ant_at = geometry::centre(&self.patch_in_view());
        self.edit(action, &if is_new_rule { with_an_ant(cells, &rule, ant_at) } else { cells }, rule);
        if has_new_edges {
            self.select(None);
            self.viewport.fit_pattern(self.document.present());
        }
        if lost > 0 {
            self.notify(Level::Warning, format!("Left out {} {reason}. Undo brings them back.", text::cells(&lost)));
        }
    }

    fn new_board(&mut self, action: UndoAction, cells: &Pattern, rule: Rule) {
        let cells = with_an_ant(rule.topology().crop(cells), &rule, geometry::centre(&self.patch_in_view()));
        self.switch_state(|document| document.replace(action, DocumentState::new(Document::new(cells, rule))));
    }
}
