//! The stamp: cells that are held over the board until they are put down.

use lifewright_core::Document;

use super::Layer;
use super::tools::Stamp;
use crate::frame::{Level, UndoAction};
use crate::geometry::{Piece, has_states_for, is_same_rule};
use crate::messages::Hint;

const TOO_LARGE: &str = "That pattern does not fit on this board. Turn it, choose larger edges, or open it by itself.";

impl Layer {
    /// Whether pasted cells should become a stamp, and not replace the pattern. Unsaved work is never replaced.
    pub(crate) fn accepts_paste(&self, pasted: &Document) -> bool {
        let (present, rule) = (self.present(), &self.present().rule);
        let is_blank = present.pattern.is_empty() && rule.topology().is_endless() && self.document.selection.is_none();
        // Life's patterns are often tried in other rules.
        let suits = is_same_rule(rule, pasted.rule()) || *pasted.rule() == Default::default();
        !is_blank && (suits || self.has_work()) && has_states_for(rule, &pasted.rule().convert(pasted.pattern(), rule))
    }

    /// Whether the pattern has unsaved edits, and the board still shows cells or edges.
    pub(crate) fn has_work(&self) -> bool {
        let present = self.present();
        let shows_nothing = present.pattern.is_empty() && present.rule.topology().is_endless();
        !shows_nothing && self.state().unsaved_edit().is_some()
    }

    pub(crate) fn pick_up_stamp(&mut self, stamp: &Document) {
        let (rule, own_rule) = (stamp.rule(), self.present().rule.clone());
        let cells = rule.convert(stamp.pattern(), &own_rule);
        if !has_states_for(&own_rule, &cells) {
            let text = format!("That pattern needs the rule {rule}. Open it, or change the rule first.");
            return self.notify(Level::Error, text);
        }
        self.tools.stamp = Piece::whole(&cells).map(|piece| Stamp { piece, at: self.tools.pointer });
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
        let (middle, (dx, dy)) = (self.viewport.middle(), self.viewport.pixels_of(dx, dy));
        let Some(stamp) = &mut self.tools.stamp else { return false };
        let (x, y) = stamp.at.unwrap_or(middle);
        stamp.at = Some((x + dx, y + dy));
        true
    }

    /// The stamp, where it would be put down. At a rim it stays on the board, if it fits there.
    pub(super) fn placed_stamp(&self) -> Option<Piece> {
        let Stamp { piece, at } = self.tools.stamp.as_ref()?;
        let piece = piece.centred_on(&self.viewport.cell_at(at.unwrap_or_else(|| self.viewport.middle())));
        Some(piece.kept_on_grid(&self.present().rule).unwrap_or(piece))
    }

    pub(super) fn put_stamp_down(&mut self) {
        let Some(piece) = self.placed_stamp() else { return };
        let Some(Piece { cells, .. }) = piece.kept_on_grid(&self.present().rule) else {
            return self.hint(Hint::StampTooLarge, TOO_LARGE);
        };
        self.tools.stamp = None;
        self.edit_cells(UndoAction::Stamp, &(&self.present().pattern | &cells));
    }
}
