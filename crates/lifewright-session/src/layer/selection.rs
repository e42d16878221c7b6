//! The selection, and the edits that act on it.

use lifewright_core::{Document, Int, Pattern, Rect, Tiling, Transform};

use super::Layer;
use super::tools::Floating;
use crate::frame::{Level, UndoAction};
use crate::geometry::{self, Piece, without_edges};
use crate::messages::Hint;

/// They are turned one by one, while the user waits.
const MAX_TURNED_HEXAGONS: u32 = 1_000_000;

impl Layer {
    pub(crate) fn selection(&self) -> Option<&Rect> {
        self.document.selection.as_ref()
    }

    /// Selects the part of `rect` that is on the grid.
    pub(crate) fn select(&mut self, rect: Option<Rect>) {
        self.document.end(UndoAction::Move);
        self.document.selection = match geometry::grid(&self.present().rule) {
            Some(grid) => rect.and_then(|rect| rect.intersection(&grid)),
            None => rect,
        };
    }

    pub(crate) fn select_all(&mut self) {
        match self.present().pattern.bounds() {
            None => self.notify(Level::Info, "There are no cells to select."),
            bounds => self.select(bounds),
        }
    }

    /// The selection. If there is none, the user is told how to make one.
    pub(crate) fn require_selection(&mut self) -> Option<Rect> {
        if self.selection().is_none() {
            self.hint(Hint::NoSelection, "Nothing is selected. Drag over some cells with the Select tool first.");
        }
        self.selection().cloned()
    }

    /// The selected cells as a document of their own, or the whole pattern if there is no selection.
    pub(crate) fn selected_document(&self) -> Document {
        let Some(selection) = self.selection() else { return self.document().clone() };
        let present = self.present();
        Document::new(present.pattern.crop(selection), without_edges(&present.rule))
            .with_generation(&present.generation)
    }

    pub(crate) fn edit_selection(&mut self, action: UndoAction, edit: impl FnOnce(&Pattern, &Rect) -> Pattern) {
        if let Some(rect) = self.require_selection() {
            self.edit_cells(action, &edit(&self.present().pattern, &rect));
        }
    }

    /// Turns or flips the stamp, or else the selection, or else everything.
    pub(crate) fn transform(&mut self, transform: Transform) {
        let tiling = self.viewport.tiling();
        let cells = || {
            self.tools
                .stamp
                .as_ref()
                .map_or_else(|| self.selected_document().pattern().population(), |stamp| stamp.cells.population())
        };
        if tiling == Tiling::Hexagonal && cells() > MAX_TURNED_HEXAGONS {
            self.notify(Level::Info, "There are too many hexagons to turn. Select fewer.");
        } else if let Some(stamp) = self.tools.stamp.take() {
            (self.tools.stamp, self.aids.lining_up) = (Some(stamp.transformed(tiling, transform)), None);
            self.tools.unpin();
        } else if let Some(rect) = self.selection().cloned().or_else(|| self.present().pattern.bounds()) {
            let is_flip = matches!(transform, Transform::FlipX | Transform::FlipY);
            let action = if is_flip { UndoAction::Flip } else { UndoAction::Rotate };
            self.rearrange(action, rect, |piece| piece.transformed_as(tiling, transform));
        }
    }

    /// Moves the stamp, or else the selection.
    pub(crate) fn move_by(&mut self, dx: i64, dy: i64) {
        if !self.move_stamp(dx, dy) {
            self.move_selection(UndoAction::Move, dx.into(), dy.into());
        }
    }

    pub(super) fn move_selection(&mut self, action: UndoAction, dx: Int, dy: Int) {
        if let Some(rect) = self.require_selection() {
            self.pause();
            self.rearrange(action, rect, |piece| piece.moved(dx, dy));
        }
    }

    /// Lifts the cells in `rect` and puts them down as `rearrange` says. The selection goes with them.
    /// No cell goes over a rim: the piece stops there, and a turn that cannot fit is refused.
    fn rearrange(&mut self, action: UndoAction, rect: Rect, rearrange: impl FnOnce(&Piece) -> Piece) {
        let present = self.present().clone();
        let is_same_piece = |floating: &Floating| match &self.document.selection {
            Some(selection) => *selection == floating.piece.rect,
            None => floating.beneath.is_empty(),
        };
        let floating = self.tools.floating.take().filter(|floating| floating.shown_in == present.id);
        let (piece, beneath) = match floating.filter(is_same_piece) {
            Some(Floating { piece, beneath, .. }) => (piece, beneath),
            None => (Piece { cells: present.pattern.crop(&rect), rect: rect.clone() }, present.pattern.erase(&rect)),
        };
        let piece = match rearrange(&piece).kept_on_grid(&present.rule) {
            Some(moved) => {
                self.edit_cells(action, &(&beneath | &moved.cells));
                moved
            }
            None => {
                self.notify(Level::Info, "Turned that way, the cells would not fit on the board.");
                piece
            }
        };
        // The selection is not cut to the grid, so that its empty margin comes back with it.
        self.document.selection = self.selection().map(|_| piece.rect.clone());
        self.tools.floating = Some(Floating { piece, beneath, shown_in: self.present().id });
    }
}
