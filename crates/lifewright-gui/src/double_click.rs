//! Keeps the second click of a double click from acting on what the first has put under the pointer.

use eframe::egui::{Context, Event, LayerId, Plugin, PointerButton, Pos2, RawInput};

/// The usual limits of a double click on a desktop, in seconds and in points. A finger is less exact than a mouse.
const LONGEST_GAP: f64 = 0.5;
const FARTHEST: f32 = 12.0;

/// What decides the meaning of a click, besides the layer of egui that it lands on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Mode {
    pub is_stamping: bool,
    pub is_board_hidden: bool,
    /// When a row of the offer of unsaved work goes, the next one takes its place.
    pub offers: usize,
    /// Likewise when a tab is closed.
    pub tabs: usize,
}

#[derive(Default)]
pub(crate) struct DoubleClickGuard {
    /// The app sets it at the end of each repaint.
    pub mode: Mode,
    last: Option<Press>,
    is_ignoring: bool,
}

struct Press {
    time: f64,
    at: Pos2,
    target: (Option<LayerId>, Mode),
}

impl Plugin for DoubleClickGuard {
    fn debug_name(&self) -> &'static str {
        "double click guard"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let time = input.time.unwrap_or_else(|| ctx.input(|input| input.time));
        input.events.retain(|event| {
            let &Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } = event else { return true };
            if pressed {
                let press = Press { time, at: pos, target: (ctx.layer_id_at(pos), self.mode) };
                self.is_ignoring = self.last.as_ref().is_some_and(|last| last.was_for_another_target(&press));
                self.last = Some(press).filter(|_| !self.is_ignoring);
            }
            !self.is_ignoring
        });
    }
}

impl Press {
    fn was_for_another_target(&self, next: &Self) -> bool {
        next.time - self.time < LONGEST_GAP && next.at.distance(self.at) < FARTHEST && next.target != self.target
    }
}
