//! Turns key presses into the workspace's key map.

use std::collections::VecDeque;

use eframe::egui::{self, Context, Event, FocusDirection, Modifiers};
use lifewright_session::Edit;
use lifewright_session::keys::{self, Action, Key};

use crate::state::AppState;

/// Moves the keyboard from the board to the controls, where Tab then goes from one to the next, and back.
pub(crate) const TO_CONTROLS: egui::Key = egui::Key::F6;

/// How many repaints a dialog takes to appear and take the keyboard, or to give it back.
const FOCUS_DELAY: u8 = 2;

#[derive(Default)]
pub(crate) struct Keyboard {
    /// What was typed ahead of a dialog that is opening or closing. It waits, so that it goes where it was meant to.
    queue: VecDeque<Event>,
    repaints_to_wait: u8,
    /// Whether Shift+Delete is down, and no cut has come for it.
    was_shift_delete: bool,
}

impl Keyboard {
    /// Acts on the keys, unless a control has the keyboard or a menu or dialog has `covered` the board.
    pub fn read(&mut self, ctx: &Context, app: &mut AppState, covered: bool) {
        let focused = ctx.memory(|memory| memory.focused());
        let for_board = !covered && focused.is_none();
        if for_board {
            // egui would move its focus on Tab and the arrows, which belong to the board here.
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        ctx.input_mut(|input| self.queue.extend(input.events.extract_if(.., |event| is_typed(event))));
        self.repaints_to_wait = self.repaints_to_wait.saturating_sub(1);

        while self.repaints_to_wait == 0
            && let Some(event) = self.queue.pop_front()
        {
            if !covered && is_press(&event, TO_CONTROLS) {
                ctx.memory_mut(|memory| match focused {
                    Some(id) => memory.surrender_focus(id),
                    None => memory.move_focus(FocusDirection::Next),
                });
            } else if !for_board {
                if is_press(&event, egui::Key::Enter) || is_press(&event, egui::Key::Escape) {
                    self.repaints_to_wait = FOCUS_DELAY;
                }
                ctx.input_mut(|input| input.events.push(event));
            } else if let Some(action) = self.action(ctx, &event, app.workspace.status().stamping()) {
                app.was_touched = false;
                if matches!(action, Action::Request(_)) {
                    self.repaints_to_wait = FOCUS_DELAY;
                }
                app.act(action);
            } else {
                // egui has keys of its own, such as Ctrl and + for larger controls.
                ctx.input_mut(|input| input.events.push(event));
            }
        }
        if self.repaints_to_wait > 0 {
            ctx.request_repaint();
        }
    }

    fn action(&mut self, ctx: &Context, event: &Event, is_stamping: bool) -> Option<Action> {
        let held = ctx.input(|input| input.modifiers);
        let key = match event {
            // Systems take Shift+Delete for Cut. A browser sends the key and then a cut, and Windows only the cut.
            Event::Cut if std::mem::take(&mut self.was_shift_delete) => return None,
            Event::Cut if held.shift_only() => Key::ShiftDelete,
            Event::Cut => return Some(Edit::Cut.into()),
            Event::Copy => return Some(Edit::Copy.into()),
            Event::Paste(text) => return Some(Edit::Paste(text.clone()).into()),
            Event::Text(text) => Key::Char(text.parse().ok()?),
            Event::Key { key, pressed, modifiers, .. } => {
                let key = named_key(*key, *modifiers).filter(|_| *pressed);
                self.was_shift_delete = key == Some(Key::ShiftDelete);
                key?
            }
            _ => return None,
        };
        if is_stamping { keys::action_with_stamp(key) } else { keys::action(key) }
    }
}

fn is_typed(event: &Event) -> bool {
    matches!(event, Event::Key { .. } | Event::Text(_) | Event::Ime(_) | Event::Copy | Event::Cut | Event::Paste(_))
}

fn is_press(event: &Event, wanted: egui::Key) -> bool {
    matches!(event, Event::Key { key, pressed: true, .. } if *key == wanted)
}

/// A key that types no character. Those that do come as text, so that they work in any keyboard layout.
fn named_key(key: egui::Key, modifiers: Modifiers) -> Option<Key> {
    use egui::Key as K;
    if modifiers.alt {
        return None;
    }
    let arrow = if modifiers.shift { Key::ShiftArrow } else { Key::Arrow };
    Some(match key {
        // A browser sends these beside the clipboard's own events.
        K::C | K::X | K::V => return None,
        _ if modifiers.command && modifiers.shift => Key::CtrlShift(key.name().parse().ok()?),
        _ if modifiers.command => Key::Ctrl(key.name().parse().ok()?),
        K::Enter => Key::Enter,
        K::Tab => Key::Tab,
        K::Backspace => Key::Backspace,
        K::Delete if modifiers.shift => Key::ShiftDelete,
        K::Delete => Key::Delete,
        K::Escape => Key::Escape,
        K::F1 => Key::F1,
        K::ArrowLeft => arrow(-1, 0),
        K::ArrowRight => arrow(1, 0),
        K::ArrowUp => arrow(0, -1),
        K::ArrowDown => arrow(0, 1),
        _ => return None,
    })
}

/// Keys as this system writes them.
pub(crate) fn localise(ctx: &Context, keys: &str) -> String {
    if ctx.os().is_mac() { keys.replace("Ctrl", "Cmd") } else { keys.to_owned() }
}
