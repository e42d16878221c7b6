//! The state of the pointer: its tool, the drag in progress, and the cells that it holds.

use lifewright_core::{Pattern, Rect, Rule, Tiling, Transform};

use super::viewport::Point;
use crate::command::{PasteMode, Tool};
use crate::document::SnapshotId;
use crate::geometry::{Piece, Position, has_states_for};

pub(super) struct Tools {
    pub(super) tool: Tool,
    /// The state that drawing gives.
    pub(super) pen: u8,
    /// Where the pointer is, if it is over the board.
    pub(super) pointer: Option<Point>,
    pub(super) gesture: Option<Gesture>,
    pub(super) stamp: Option<Stamp>,
    pub(super) paste_mode: PasteMode,
    pub(super) floating: Option<Floating>,
}

/// A press that has not been released.
pub(super) enum Gesture {
    Draw {
        state: u8,
        last: Position,
    },
    Select {
        anchor: Position,
        dragged: bool,
        before: Option<Rect>,
    },
    Move {
        last: Position,
    },
    Pan {
        last: Point,
    },
    /// The stamp is put down at the release, so that a press which turns into a pinch leaves it held.
    Stamp,
}

#[derive(Clone)]
pub(super) struct Stamp {
    /// As it was picked up, but turned. Its rectangle stays the same in every phase, so that a ship is seen to move.
    pub(super) start: Piece,
    pub(super) phase: i64,
    /// Those of that phase.
    pub(super) cells: Pattern,
    /// Its centre: where the pointer last was, or else the middle of the frame.
    pub(super) at: Option<Point>,
    /// The cell of its centre, once it has been lined up. It then leaves the pointer, which may go to a button.
    pub(super) pinned: Option<Position>,
}

impl Stamp {
    pub(super) fn piece(&self) -> Piece {
        Piece { cells: self.cells.clone(), rect: self.start.rect.clone() }
    }

    pub(super) fn transformed(self, tiling: Tiling, transform: Transform) -> Self {
        let (start, cells) =
            (self.start.transformed_as(tiling, transform), self.piece().transformed_as(tiling, transform).cells);
        Self { start, cells, ..self }
    }
}

/// Selected cells that are being moved or turned. They are kept apart so that they do not erase what they pass over.
pub(super) struct Floating {
    pub(super) piece: Piece,
    pub(super) beneath: Pattern,
    /// The snapshot that shows the piece. Once the board is any other, the piece is part of the pattern again.
    pub(super) shown_in: SnapshotId,
}

impl Tools {
    pub(super) fn new() -> Self {
        Self {
            tool: Tool::default(),
            pen: 1,
            pointer: None,
            gesture: None,
            stamp: None,
            paste_mode: PasteMode::default(),
            floating: None,
        }
    }

    pub(super) fn point_at(&mut self, at: Point) {
        self.pointer = Some(at);
        self.stamp.iter_mut().for_each(|stamp| stamp.at = Some(at));
    }

    /// Lets a stamp that was lined up follow the pointer again.
    pub(super) fn unpin(&mut self) {
        self.stamp.iter_mut().for_each(|stamp| stamp.pinned = None);
    }

    pub(super) fn is_drawing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Draw { .. }))
    }

    /// Resets the pen, and drops the stroke and the stamp, if they use a state that `rule` lacks.
    pub(super) fn restrict_to(&mut self, rule: &Rule) {
        let lacks = |state: u8| u16::from(state) >= rule.states();
        if lacks(self.pen) {
            (self.pen, self.gesture) = (1, None);
        }
        self.gesture.take_if(|gesture| matches!(gesture, Gesture::Draw { state, .. } if lacks(*state)));
        self.stamp.take_if(|stamp| !has_states_for(rule, &stamp.cells));
    }
}
