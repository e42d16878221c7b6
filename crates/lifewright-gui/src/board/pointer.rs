//! Turns the mouse, the wheel and fingers over the board into commands.

use eframe::egui::{CursorIcon, Event, Modifiers, PointerButton, Pos2, TouchPhase, Ui, Vec2};
use lifewright_session::{Look, Pointer, Tool};

use super::Canvas;
use crate::state::AppState;

/// How far the wheel scrolls, in points, to zoom by a factor of two.
const SCROLL_TO_DOUBLE: f32 = 120.0;

/// A finger that moves farther than this many points has dragged, and not tapped.
const TAP_DISTANCE: f32 = 10.0;

#[derive(Default)]
pub(super) struct Tracker {
    gesture: Gesture,
    /// Whether the workspace has been told that the pointer is over the board.
    inside: bool,
    fingers: usize,
    /// Where a finger came down while a stamp was held, and whether it has strayed from there.
    stamp_touch: Option<(Pos2, bool)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    Press(PointerButton),
    /// It lasts until every finger has lifted, so that the last one does not draw.
    Pinch,
}

impl Tracker {
    pub fn read(&mut self, ui: &Ui, app: &mut AppState, canvas: Canvas, covered: bool) {
        let on_board = |point| {
            !covered && canvas.rect.contains(point) && ui.layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
        };
        // Every event is used, and not only the last position, so that a fast stroke keeps its shape on a slow machine.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers } if on_board(pos) => {
                    self.stamp_touch =
                        (ui.input(|input| input.any_touches()) && app.status.stamping()).then_some((pos, false));
                    self.press(app, canvas.pixel(pos), button, modifiers);
                }
                Event::PointerButton { button, pressed: false, .. } if self.gesture == Gesture::Press(button) => {
                    self.gesture = Gesture::None;
                    // A finger hides the stamp that it drags, so the stamp stays held until it can be seen.
                    let has_dragged_stamp = self.stamp_touch.take().is_some_and(|(_, has_strayed)| has_strayed);
                    app.act(if has_dragged_stamp { Pointer::Abort } else { Pointer::Release });
                }
                Event::PointerMoved(point) if self.gesture != Gesture::Pinch => {
                    if let Some((start, has_strayed)) = &mut self.stamp_touch {
                        *has_strayed |= start.distance(point) > TAP_DISTANCE;
                    }
                    self.move_to(app, (self.gesture != Gesture::None || on_board(point)).then(|| canvas.pixel(point)));
                }
                Event::PointerGone if self.gesture == Gesture::None => self.move_to(app, None),
                Event::Touch { phase, .. } => self.touch(app, phase),
                _ => {}
            }
        }

        if let Some(touch) = ui.multi_touch().filter(|_| self.gesture == Gesture::Pinch) {
            move_view(app, canvas, touch.translation_delta, touch.zoom_delta, touch.center_pos);
        } else if let Some(point) = ui.pointer_hover_pos().filter(|&point| on_board(point)) {
            let (scroll, zoom) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            move_view(app, canvas, scroll * Vec2::X, zoom * (scroll.y / SCROLL_TO_DOUBLE).exp2(), point);
            ui.set_cursor_icon(self.cursor(app.status.tool));
        }
    }

    fn press(&mut self, app: &mut AppState, (x, y): (f64, f64), button: PointerButton, modifiers: Modifiers) {
        if self.gesture == Gesture::None {
            (self.gesture, self.inside) = (Gesture::Press(button), true);
            app.act(match button {
                PointerButton::Primary if modifiers.shift => Pointer::PressWith(Tool::Select, x, y),
                PointerButton::Primary => Pointer::Press(x, y),
                _ => Pointer::PressWith(Tool::Pan, x, y),
            });
        }
    }

    fn move_to(&mut self, app: &mut AppState, pixel: Option<(f64, f64)>) {
        match (pixel, std::mem::replace(&mut self.inside, pixel.is_some())) {
            (Some((x, y)), _) => app.act(Pointer::Move(x, y)),
            (None, true) => app.act(Pointer::Leave),
            (None, false) => {}
        }
    }

    /// The first finger also comes as a pointer. A second one turns its press into a pinch.
    fn touch(&mut self, app: &mut AppState, phase: TouchPhase) {
        match phase {
            TouchPhase::Start => self.fingers += 1,
            TouchPhase::End | TouchPhase::Cancel => self.fingers = self.fingers.saturating_sub(1),
            TouchPhase::Move => return,
        }
        if matches!(self.gesture, Gesture::Press(_)) && (self.fingers > 1 || phase == TouchPhase::Cancel) {
            self.gesture = Gesture::Pinch;
            app.act(Pointer::Abort);
            self.move_to(app, None);
        }
        if self.gesture == Gesture::Pinch && self.fingers == 0 {
            self.gesture = Gesture::None;
        }
    }

    fn cursor(&self, tool: Tool) -> CursorIcon {
        match (self.gesture, tool) {
            (Gesture::Press(PointerButton::Secondary | PointerButton::Middle), _) | (Gesture::Press(_), Tool::Pan) => {
                CursorIcon::Grabbing
            }
            (_, Tool::Pan) => CursorIcon::Grab,
            _ => CursorIcon::Crosshair,
        }
    }
}

fn move_view(app: &mut AppState, canvas: Canvas, pan: Vec2, zoom: f32, about: Pos2) {
    if pan != Vec2::ZERO {
        let pixels = pan * canvas.pixels_per_point;
        app.act(Look::Pan(pixels.x.into(), pixels.y.into()));
    }
    if zoom != 1.0 {
        app.act(Look::Zoom { factor: zoom.into(), at: canvas.pixel(about) });
    }
}
