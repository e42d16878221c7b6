//! Edits of the selection.

use std::sync::Arc;

use lifewright_core::{Int, Pattern, Rect, Transform};

use super::Session;
use super::chores::Kind;
use super::open::Purpose;
use crate::geometry::{self, Piece};
use crate::history::Moment;
use crate::{Edit, Level};

/// Selected cells that are being moved or turned. They pass over the others without harming them.
pub(super) struct Lifted {
    piece: Piece,
    beneath: Pattern,
    /// The moment in which the piece was last put down. In any other it is just cells again.
    within: Arc<Moment>,
}

impl Session {
    pub(super) fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Clear => self.clear(),
            Edit::Random => self.randomise(),
            Edit::Classroom => self.classroom(),
            Edit::Rule(rule) => self.set_rule(rule),
            Edit::Edges(topology) => self.set_edges(topology),
            Edit::SelectAll => self.select_all(),
            Edit::Deselect => _ = self.deselect(),
            Edit::Copy => self.copy(false),
            Edit::Cut => self.copy(true),
            Edit::Paste(text) => self.paste(text),
            Edit::PasteCopied => self.paste_copied(),
            Edit::Stamp(source) => self.fetch(source, Purpose::Stamp),
            Edit::Transform(transform) => self.transform(transform),
            Edit::Move(dx, dy) => self.move_selection("moving the selection", dx.into(), dy.into()),
            Edit::RandomFill => self.fill_selection(),
            Edit::ClearInside => self.edit_selection("clearing the selection", Pattern::erase),
            Edit::ClearOutside => self.edit_selection("clearing outside", Pattern::crop),
        }
    }

    /// Sets the selection to the part of `rect` that is in the world.
    pub(super) fn select(&mut self, rect: Option<Rect>) {
        self.desk.work.selection = match geometry::world(&self.present().rule) {
            Some(world) => rect.and_then(|rect| rect.intersection(&world)),
            None => rect,
        };
    }

    fn select_all(&mut self) {
        let bounds = self.present().pattern.bounds();
        if bounds.is_none() {
            self.notify(Level::Info, "There are no cells to select.");
        } else if bounds != self.work().selection {
            self.desk.begin("selecting all");
            self.select(bounds);
        }
    }

    pub(super) fn deselect(&mut self) -> bool {
        let had_selection = self.work().selection.is_some();
        if had_selection {
            self.desk.begin("deselecting");
            self.select(None);
        }
        had_selection
    }

    /// The selection, or a hint on how to make one.
    pub(super) fn need_selection(&mut self) -> Option<Rect> {
        if self.work().selection.is_none() {
            self.notify(Level::Info, "Nothing is selected. Drag with the Select tool (S), or press Ctrl+A.");
        }
        self.work().selection.clone()
    }

    pub(super) fn edit_selection(&mut self, action: &'static str, edit: impl FnOnce(&Pattern, &Rect) -> Pattern) {
        if let Some(rect) = self.need_selection() {
            self.desk.begin(action);
            self.change_cells(edit(&self.present().pattern, &rect));
        }
    }

    fn fill_selection(&mut self) {
        let Some(rect) = self.need_selection() else { return };
        self.with_random_cells(rect.clone(), move |session, cells| {
            let cells =
                if session.hand.pen() == 1 { cells } else { &Pattern::filled(&rect, session.hand.pen()) & &cells };
            session.desk.begin("the random fill");
            session.change_cells(&session.present().pattern.erase(&rect) | &cells);
        });
    }

    /// Makes a new pattern and then uses it: at once if that is quick, and else in the background.
    pub(super) fn compute(
        &mut self,
        slow: Option<&str>,
        make: impl FnOnce() -> Result<Pattern, String> + Send + 'static,
        then: impl FnOnce(&mut Self, Pattern) + 'static,
    ) {
        let origin = self.work().origin.clone();
        let finish = move |session: &mut Self, made: Result<Pattern, String>| match made {
            // The user has turned to another pattern meanwhile.
            _ if !std::rc::Rc::ptr_eq(&origin, &session.work().origin) => {}
            Ok(cells) => then(session, cells),
            Err(problem) => session.notify(Level::Error, problem),
        };
        match slow {
            Some(text) => self.run_chore(Kind::Fetch, text, |_| make(), finish),
            None => finish(self, make()),
        }
    }

    fn transform(&mut self, transform: Transform) {
        if let Some(stamp) = &mut self.hand.stamp {
            *stamp = stamp.transformed(transform);
            return;
        }
        let action = if matches!(transform, Transform::FlipX | Transform::FlipY) { "the flip" } else { "the turn" };
        let selection = self.work().selection.clone();
        let Some(rect) = selection.clone().or_else(|| self.present().pattern.bounds()) else { return };
        self.desk.begin(action);
        self.rearrange(rect, |piece| piece.transformed(transform));
        if selection.is_none() {
            self.select(None);
        }
    }

    pub(super) fn move_selection(&mut self, action: &'static str, dx: Int, dy: Int) {
        if let Some(rect) = self.need_selection() {
            self.pause();
            self.desk.carry_on(action);
            self.rearrange(rect, |piece| piece.moved(dx, dy));
        }
    }

    /// Lifts the cells in `rect`, puts them down as `rearrange` says, and selects them there.
    fn rearrange(&mut self, rect: Rect, rearrange: impl FnOnce(&Piece) -> Piece) {
        let present = self.present().clone();
        let selection = &self.desk.work.selection;
        let still_lifted = |lifted: &Lifted| {
            Arc::ptr_eq(&lifted.within, &present) && selection.as_ref().is_none_or(|rect| *rect == lifted.piece.rect)
        };
        let lifted = self
            .hand
            .lifted
            .take()
            .filter(still_lifted)
            .filter(|lifted| selection.is_some() || lifted.beneath.is_empty());
        let (piece, beneath) = match lifted {
            Some(Lifted { piece, beneath, .. }) => (piece, beneath),
            None => (Piece { cells: present.pattern.crop(&rect), rect: rect.clone() }, present.pattern.erase(&rect)),
        };
        let piece = rearrange(&piece);
        self.change_cells(&beneath | &piece.cells);
        // Not cut to the world, so that what has gone over the rim can be brought back.
        self.desk.work.selection = Some(piece.rect.clone());
        self.hand.lifted = Some(Lifted { piece, beneath, within: self.present().clone() });
    }
}
