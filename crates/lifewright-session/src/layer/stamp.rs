//! The stamp: cells that are held over the board until they are put down.

use lifewright_core::{Document, Rect};

use super::Layer;
use super::tools::Stamp;
use crate::command::PasteMode;
use crate::frame::{Level, UndoAction};
use crate::geometry::{Piece, Position, has_states_for, is_same_rule, without_edges};
use crate::messages::Hint;

const TOO_LARGE: &str = "That pattern does not fit on this board. Turn it, choose larger edges, or open it by itself.";

impl Layer {
    /// Whether pasted cells should become a stamp, and not replace the pattern. Unsaved work is never replaced.
    pub(crate) fn accepts_paste(&self, pasted: &Document, was_copied_here: bool) -> bool {
        let (present, rule) = (self.present(), &self.present().rule);
        let is_blank = present.pattern.is_empty() && rule.topology().is_endless() && self.document.selection.is_none();
        // Life's patterns are often tried in other rules.
        let is_life = *pasted.rule() == Default::default();
        // A post in a History rule is opened, so that its marks are seen.
        let suits = is_life
            || without_edges(rule) == without_edges(pasted.rule())
            || was_copied_here && is_same_rule(rule, pasted.rule());
        !is_blank && (suits || self.has_work()) && has_states_for(rule, &pasted.rule().convert(pasted.pattern(), rule))
    }

    /// Whether the pattern has unsaved edits, and the board still shows cells or edges.
    pub(crate) fn has_work(&self) -> bool {
        let present = self.present();
        let shows_nothing = present.pattern.is_empty() && present.rule.topology().is_endless();
        !shows_nothing && self.state().unsaved_edit().is_some()
    }

    /// `outline` is the selection that it was copied from, with its empty margins.
    pub(crate) fn pick_up_stamp(&mut self, stamp: &Document, outline: Option<Rect>) {
        let (rule, own_rule) = (stamp.rule(), self.present().rule.clone());
        let cells = rule.convert(stamp.pattern(), &own_rule);
        if !has_states_for(&own_rule, &cells) {
            let text = format!("That pattern needs the rule {rule}. Open it, or change the rule first.");
            return self.notify(Level::Error, text);
        }
        let start = Piece::whole(&cells).map(|piece| Piece { rect: outline.unwrap_or(piece.rect), ..piece });
        self.tools.stamp = start.map(|start| Stamp { start, phase: 0, cells, at: self.tools.pointer, pinned: None });
        self.aids = Default::default();
        if self.tools.stamp.is_none() {
            self.notify(Level::Info, "That pattern has no cells.");
        } else if is_same_rule(rule, &own_rule) {
            self.hint(Hint::HoldingStamp, "Choose where to place it. It can be turned and flipped first.");
        } else {
            let text = format!("Choose where to place it. It was made for {rule}, and may act differently here.");
            self.hint(Hint::HoldingStamp, text);
        }
    }

    /// Moves the stamp by this many cells. Returns whether there is one.
    pub(super) fn move_stamp(&mut self, dx: i64, dy: i64) -> bool {
        let (middle, (across, down)) = (self.viewport.middle(), self.viewport.pixels_of(dx, dy));
        let Some(stamp) = &mut self.tools.stamp else { return false };
        match (&mut stamp.pinned, stamp.at.unwrap_or(middle)) {
            (Some((x, y)), _) => (*x, *y) = (&*x + dx, &*y + dy),
            (None, (x, y)) => stamp.at = Some((x + across, y + down)),
        }
        true
    }

    /// The cell of the stamp's centre.
    pub(super) fn stamp_cell(&self) -> Option<Position> {
        let Stamp { at, pinned, .. } = self.tools.stamp.as_ref()?;
        Some(pinned.clone().unwrap_or_else(|| self.viewport.cell_at(at.unwrap_or_else(|| self.viewport.middle()))))
    }

    pub(crate) fn set_paste_mode(&mut self, mode: Option<PasteMode>) {
        let mode = mode.unwrap_or(PasteMode::ALL[(self.tools.paste_mode as usize + 1) % PasteMode::ALL.len()]);
        self.tools.paste_mode = mode;
        if self.tools.stamp.is_none() {
            self.notify(Level::Info, format!("The paste mode is {}. {}.", mode.name(), mode.description()));
        }
    }

    /// The stamp, where it would be put down. At a rim it stays on the board, if it fits there.
    pub(super) fn placed_stamp(&self) -> Option<Piece> {
        let piece = self.tools.stamp.as_ref()?.piece().centred_on(&self.stamp_cell()?);
        let piece =
            Piece { rect: piece.cells.bounds().iter().fold(piece.rect, |rect, cells| rect.union(cells)), ..piece };
        Some(piece.kept_on_grid(&self.present().rule).unwrap_or(piece))
    }

    pub(super) fn put_stamp_down(&mut self) {
        let Some(piece) = self.placed_stamp() else { return };
        let Some(Piece { cells, rect }) = piece.kept_on_grid(&self.present().rule) else {
            return self.hint(Hint::StampTooLarge, TOO_LARGE);
        };
        self.tools.stamp = None;
        let board = &self.present().pattern;
        let pasted = match self.tools.paste_mode {
            PasteMode::Or => board | &cells,
            PasteMode::Copy => &board.erase(&rect) | &cells,
            PasteMode::Xor => board ^ &cells,
            PasteMode::And => &board.erase(&rect) | &(board & &cells),
        };
        self.edit_cells(UndoAction::Stamp, &pasted);
    }
}
