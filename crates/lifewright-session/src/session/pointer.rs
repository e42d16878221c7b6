//! What the pointer does: drawing, selecting, moving, panning and stamping.

use std::mem;

use lifewright_core::{Int, Rule};

use super::Session;
use super::edit::Lifted;
use crate::camera::Point;
use crate::geometry::{self, Piece, Place};
use crate::{Level, Pointer, Tool};

pub(super) const DRAWING: &str = "drawing";
const SELECTING: &str = "selecting";
const MOVING: &str = "the move";

#[derive(Default)]
pub(super) struct Hand {
    tool: Tool,
    /// One less than the state that drawing gives.
    pen: u8,
    place: Option<Point>,
    gesture: Option<Gesture>,
    /// What the next press puts down. Where it lies does not matter.
    pub(super) stamp: Option<Piece>,
    pub(super) lifted: Option<Lifted>,
}

/// A press that has not been released.
enum Gesture {
    Draw { state: u8, last: Place },
    Select { anchor: Place, dragged: bool },
    Move { last: Place },
    Pan { last: Point },
}

impl Hand {
    pub(super) fn tool(&self) -> Tool {
        self.tool
    }

    pub(super) fn pen(&self) -> u8 {
        self.pen + 1
    }

    pub(super) fn place(&self) -> Option<Point> {
        self.place
    }

    pub(super) fn is_drawing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Draw { .. }))
    }

    pub(super) fn let_go(&mut self) {
        self.gesture = None;
    }

    /// Drops whatever has a state that `rule` lacks.
    pub(super) fn fit_pen(&mut self, rule: &Rule) {
        let lacks = |state: u8| u16::from(state) >= rule.states();
        if lacks(self.pen()) {
            (self.pen, self.gesture) = (0, None);
        }
        self.gesture.take_if(|gesture| matches!(gesture, Gesture::Draw { state, .. } if lacks(*state)));
        self.stamp.take_if(|stamp| lacks(stamp.cells.highest_state()));
    }
}

impl Session {
    pub(super) fn point(&mut self, pointer: Pointer) {
        let highest = (self.present().rule.states() - 1) as u8;
        match pointer {
            Pointer::Press(x, y) | Pointer::PressWith(_, x, y) | Pointer::Move(x, y) if !(x + y).is_finite() => {}
            Pointer::Press(x, y) if self.hand.stamp.is_some() => {
                self.hand.place = Some((x, y));
                self.put_stamp_down();
            }
            Pointer::Press(x, y) => self.press(self.hand.tool, (x, y)),
            Pointer::PressWith(tool, x, y) => self.press(tool, (x, y)),
            Pointer::Move(x, y) => self.drag((x, y)),
            Pointer::Release => self.release(),
            Pointer::Abort => self.abort(),
            Pointer::Leave => self.hand.place = None,
            Pointer::Tool(tool) => (self.hand.tool, self.hand.stamp) = (tool, None),
            Pointer::Pen(0) => self.point(Pointer::Tool(Tool::Erase)),
            Pointer::Pen(state) => {
                self.hand.pen = state.min(highest) - 1;
                self.point(Pointer::Tool(Tool::Draw));
            }
            Pointer::NextPen => self.point(Pointer::Pen(self.hand.pen() % highest + 1)),
        }
    }

    fn press(&mut self, tool: Tool, at: Point) {
        self.release();
        self.hand.place = Some(at);
        let cell = self.camera.cell_at(at);
        let on_selection = self.work().selection.as_ref().is_some_and(|rect| rect.contains(&cell.0, &cell.1));
        self.hand.gesture = match tool {
            Tool::Pan => Some(Gesture::Pan { last: at }),
            Tool::Select if on_selection => Some(Gesture::Move { last: cell }),
            Tool::Select => Some(Gesture::Select { anchor: cell, dragged: false }),
            Tool::Draw | Tool::Erase if self.camera.scale() < 1.0 => {
                self.notify(Level::Info, "Zoom in to draw: a cell is smaller than a pixel here.");
                None
            }
            Tool::Draw | Tool::Erase => {
                let erases = tool == Tool::Erase || self.present().pattern.get(&cell.0, &cell.1) == self.hand.pen();
                let state = if erases { 0 } else { self.hand.pen() };
                self.draw(&cell, &cell, state);
                Some(Gesture::Draw { state, last: cell })
            }
        };
    }

    fn drag(&mut self, to: Point) {
        self.hand.place = Some(to);
        let cell = self.camera.cell_at(to);
        match &mut self.hand.gesture {
            None => {}
            Some(Gesture::Draw { last, .. } | Gesture::Move { last }) if *last == cell => {}
            Some(Gesture::Select { anchor, dragged: false }) if *anchor == cell => {}
            Some(Gesture::Pan { last }) => {
                let from = mem::replace(last, to);
                self.by_hand().pan(to.0 - from.0, to.1 - from.1);
            }
            Some(Gesture::Draw { state, last }) => {
                let (state, from) = (*state, mem::replace(last, cell.clone()));
                self.draw(&from, &cell, state);
            }
            Some(Gesture::Move { last }) => {
                let from = mem::replace(last, cell.clone());
                self.move_selection(MOVING, cell.0 - from.0, cell.1 - from.1);
            }
            Some(Gesture::Select { anchor, dragged }) => {
                *dragged = true;
                let rect = geometry::spanning(anchor, &cell);
                // While running, the selection rides with the run's entry, or each generation would add two.
                if !self.player.is_running() {
                    self.desk.carry_on(SELECTING);
                }
                self.select(Some(rect));
            }
        }
    }

    fn release(&mut self) {
        let Some(gesture) = self.hand.gesture.take() else { return };
        if self.has_gesture_entry() {
            self.desk.end_action();
        }
        if matches!(gesture, Gesture::Select { dragged: false, .. }) {
            self.deselect();
        }
    }

    fn abort(&mut self) {
        if self.hand.gesture.take().is_some() && self.has_gesture_entry() {
            self.retract();
        }
    }

    fn has_gesture_entry(&self) -> bool {
        [DRAWING, SELECTING, MOVING].into_iter().any(|action| self.desk.is_doing(action))
    }

    fn draw(&mut self, from: &Place, to: &Place, state: u8) {
        // A stroke abandons the leg that is under way, so a finished one is taken first or the run would stand still.
        if self.player.is_running() && self.host.runner.threads {
            self.collect_leg(false);
        }
        let present = self.present().clone();
        let line = present.rule.topology().crop(&geometry::line(from, to, state.max(1)));
        let changes = if state == 0 { !(&line & &present.pattern).is_empty() } else { !line.is_empty() };
        if changes {
            self.desk.carry_on(DRAWING);
            self.change_cells(if state == 0 { &present.pattern - &line } else { &present.pattern | &line });
        }
    }

    /// The cell under the pointer, with its state.
    pub(super) fn pointed_cell(&self) -> Option<(Int, Int, u8)> {
        let (x, y) = self.camera.cell_at(self.hand.place?);
        let state = self.present().pattern.get(&x, &y);
        Some((x, y, state))
    }

    /// The stamp, where a press would put it.
    pub(super) fn placed_stamp(&self) -> Option<Piece> {
        let at = self.hand.place.unwrap_or_else(|| self.camera.middle());
        Some(self.hand.stamp.as_ref()?.centred_on(&self.camera.cell_at(at)))
    }

    fn put_stamp_down(&mut self) {
        let Some(Piece { cells, rect }) = self.placed_stamp() else { return };
        let world = geometry::world(&self.present().rule);
        self.drop_stamp();
        self.desk.begin("the stamp");
        self.change_cells(&self.present().pattern | &cells);
        if world.is_some_and(|world| !geometry::encloses(&world, &rect)) {
            self.notify(Level::Warning, "Cells that fell outside the board were left out.");
        }
    }

    pub(super) fn drop_stamp(&mut self) -> bool {
        self.hand.stamp.take().is_some()
    }
}
