//! The dialogs. One is open at a time, and a question of the session's comes before it.

mod edges;
mod export;
mod files;
mod help;
mod rule;
mod small;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Button, Context, Frame, Id, Key, Label, Modal, Popup, RichText, ScrollArea, Ui, vec2};
use lifewright_session::Command;

use crate::desk::Desk;
use crate::style::GAP;
use crate::widgets::{centred, from_right, primary_button, text_field};

pub(crate) use edges::EdgesDialog;
pub(crate) use export::ExportDialog;
pub(crate) use files::{FileJob, PathDialog};
pub(crate) use help::HelpDialog;
pub(crate) use rule::RuleDialog;
pub(crate) use small::{GoToDialog, LastWarning, NameDialog};

pub(crate) trait Dialog {
    fn title(&self) -> &str;

    fn width(&self) -> f32 {
        400.0
    }

    /// What stands between the title and the buttons. It scrolls if the window is small.
    fn body(&mut self, ui: &mut Ui, desk: &mut Desk);

    /// The label of the button that does the dialog's job, and whether it can be done as things stand.
    fn confirmation(&self) -> (&str, bool);

    fn confirm(&mut self, desk: &mut Desk);

    /// The label of the button that backs out, if there is one.
    fn refusal(&self) -> Option<&str> {
        Some("Cancel")
    }

    fn cancel(&mut self, _desk: &mut Desk) {}
}

pub(crate) fn is_open(desk: &Desk) -> bool {
    desk.dialog.is_some() || desk.session.question().is_some()
}

pub(crate) fn show(ctx: &Context, desk: &mut Desk) {
    if let Some(mut question) = desk.session.question().cloned() {
        run(ctx, desk, &mut question);
    } else if let Some(mut dialog) = desk.dialog.take()
        && run(ctx, desk, dialog.as_mut())
    {
        desk.dialog.get_or_insert(dialog);
    }
}

/// Shows `dialog`, and says whether it stays open.
fn run(ctx: &Context, desk: &mut Desk, dialog: &mut dyn Dialog) -> bool {
    const MARGIN: f32 = 18.0;
    const TITLE_AND_BUTTONS: f32 = 90.0;
    let room = ctx.content_rect().size() - vec2(2.0, 2.0) * (MARGIN + GAP) - vec2(0.0, TITLE_AND_BUTTONS);
    // Enter belongs to a button that has the keyboard, and to an open menu.
    let takes_enter = (ctx.text_edit_focused() || !ctx.egui_wants_keyboard_input()) && !Popup::is_any_open(ctx);

    let frame = Frame::popup(&ctx.global_style()).inner_margin(MARGIN).corner_radius(12);
    let modal = Modal::new(Id::unique(("dialog", dialog.title()))).frame(frame).show(ctx, |ui| {
        ui.set_width(dialog.width().min(room.x));
        ui.heading(dialog.title());
        ui.add_space(GAP / 2.0);
        let body = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).auto_shrink([false, true]);
        body.content_margin(1).show(ui, |ui| dialog.body(ui, desk));
        ui.add_space(GAP);
        ui.horizontal(|ui| from_right(ui, |ui| buttons(ui, dialog, takes_enter))).inner
    });
    match modal.inner.or(modal.should_close().then_some(false)) {
        Some(true) => dialog.confirm(desk),
        Some(false) => dialog.cancel(desk),
        None => return true,
    }
    ctx.request_repaint();
    false
}

/// Yes or no, once one of them is chosen.
fn buttons(ui: &mut Ui, dialog: &dyn Dialog, takes_enter: bool) -> Option<bool> {
    let size = vec2(84.0, 30.0);
    let (label, possible) = dialog.confirmation();
    let entered = takes_enter && ui.input(|input| input.key_pressed(Key::Enter));
    // Faded, white on blue could not be read in a light theme.
    let button = if possible { primary_button(label) } else { Button::new(centred(label)) };
    let confirmed = ui.add_enabled(possible, button.min_size(size)).clicked() || (entered && possible);
    let cancelled = dialog.refusal().is_some_and(|label| ui.add(Button::new(centred(label)).min_size(size)).clicked());
    (confirmed || cancelled).then_some(confirmed)
}

/// The answer to a question about what the user means. The others ask for leave to do something, and name it.
const YES: &str = "Yes";

impl Dialog for lifewright_session::Question {
    fn title(&self) -> &str {
        if self.yes == YES { "Which is meant?" } else { "Are you sure?" }
    }

    fn body(&mut self, ui: &mut Ui, _: &mut Desk) {
        ui.label(&self.text);
    }

    fn confirmation(&self) -> (&str, bool) {
        (self.yes, true)
    }

    fn confirm(&mut self, desk: &mut Desk) {
        desk.act(Command::Answer(true));
    }

    fn refusal(&self) -> Option<&str> {
        Some(if self.yes == YES { "No" } else { "Cancel" })
    }

    fn cancel(&mut self, desk: &mut Desk) {
        desk.act(Command::Answer(false));
    }
}

/// The text field of a dialog. It takes the keyboard when it appears, with its text selected.
struct Field {
    text: String,
    started: bool,
}

impl Field {
    fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), started: false }
    }

    /// Says whether the text has changed.
    fn show(&mut self, ui: &mut Ui, label: &str, hint: &str) -> bool {
        let label = ui.label(label).id;
        let length = self.text.chars().count();
        // Enter is the dialog's, and the field keeps the keyboard if the dialog cannot take it.
        let mut field = text_field(&mut self.text, hint).return_key(None).show(ui);
        if !ui.is_sizing_pass() && !std::mem::replace(&mut self.started, true) {
            field.response.request_focus();
            field.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(length))));
            field.state.store(ui, field.response.id);
        }
        field.response.response.labelled_by(label).changed()
    }
}

/// The line below a field: what the text means, or what is wrong with it.
fn verdict(ui: &mut Ui, verdict: Result<&str, &str>) {
    let color = if verdict.is_ok() { ui.visuals().weak_text_color() } else { ui.visuals().error_fg_color };
    let (Ok(text) | Err(text)) = verdict;
    ui.add(Label::new(RichText::new(text).size(13.0).color(color)).wrap());
}
