//! The bars that float over the bottom of the board while there is a selection, a stamp or a Find.

use eframe::egui::{Align2, Area, Context, Frame, Id, Order, Popup, Rect, Ui, vec2};
use lifewright_core::Transform;
use lifewright_session::{Command, Edit, Forecast, Inspect, Pointer, Request, brief_number};

use super::building;
use crate::control::Control;
use crate::icons::Icon;
use crate::state::AppState;
use crate::style::GAP;
use crate::widgets::{bar_caption, divider, flat_icon_button};

pub(crate) fn selection(ctx: &Context, app: &mut AppState, board: Rect) {
    let (is_roomy, mut bottom) = (board.width() >= 700.0, board.center_bottom() - vec2(0.0, GAP));
    let mut bar = |name: &str, add: &mut dyn FnMut(&mut Ui)| {
        let area = Area::new(Id::unique(name)).order(Order::Middle).movable(false).pivot(Align2::CENTER_BOTTOM);
        let shown = area.fixed_pos(bottom).show(ctx, |ui| {
            Frame::popup(ui.style()).inner_margin(4).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.horizontal(add);
            });
        });
        bottom.y -= shown.response.rect.height() + GAP / 2.0;
    };
    if let Some(caption) = caption(app) {
        bar("selection", &mut |ui| {
            // The buttons of a selection take the whole width of a small phone.
            if board.width() >= 460.0 || app.status.stamping() {
                bar_caption(ui, &caption);
            }
            buttons(ui, app, is_roomy);
        });
    }
    if let Some(stamp) = app.status.stamp.clone() {
        bar("stamp", &mut |ui| building::stamp(ui, app, &stamp, is_roomy));
        if !is_roomy && stamp.forecast.is_some_and(|forecast| forecast != Forecast::Apart) {
            bar("forecast", &mut |ui| building::forecast(ui, app, stamp.forecast));
        }
    }
    if let Some(found) = app.status.found.clone() {
        bar("found", &mut |ui| building::found(ui, app, &found, is_roomy));
    }
}

fn caption(app: &AppState) -> Option<String> {
    match &app.status.selection {
        _ if app.status.stamping() && app.uses_fingers() => Some("Drag, or tap".to_owned()),
        _ if app.status.stamping() => Some("Click or Enter to place".to_owned()),
        rect => rect.as_ref().map(|rect| format!("{} × {}", brief_number(&rect.width()), brief_number(&rect.height()))),
    }
}

fn buttons(ui: &mut Ui, app: &mut AppState, show_labels: bool) {
    for (label, icon, tip, transform) in [
        ("Rotate", Icon::ROTATE, "Rotate right", Transform::RotateRight),
        ("Flip X", Icon::FLIP_X, "Flip left to right", Transform::FlipX),
        ("Flip Y", Icon::FLIP_Y, "Flip top to bottom", Transform::FlipY),
    ] {
        Control::new(label, Edit::Transform(transform))
            .icon(icon)
            .tip(tip)
            .show_label(show_labels)
            .flat_button(ui, app);
    }
    divider(ui);
    if app.status.stamping() {
        let place = Control::new("Place", Pointer::PlaceStamp).icon(Icon::TICK).tip("Put it down where it is shown");
        place.show_label(show_labels).flat_button(ui, app);
        Control::new("Cancel", Command::Escape)
            .icon(Icon::CLOSE)
            .tip("Put the stamp away")
            .show_label(show_labels)
            .flat_button(ui, app);
        return;
    }
    Control::new("Cut", Edit::Cut).icon(Icon::CUT).show_label(show_labels).flat_button(ui, app);
    Control::new("Copy", Edit::Copy).icon(Icon::COPY).tip("Copy as RLE").show_label(show_labels).flat_button(ui, app);
    Popup::menu(&flat_icon_button(ui, Icon::MORE, "More for the selection")).show(|ui| {
        Control::new("Fill at random", Edit::RandomFill).menu_item(ui, app);
        Control::new("Clear inside", Edit::ClearInside).menu_item(ui, app);
        Control::new("Clear outside", Edit::ClearOutside).menu_item(ui, app);
        Control::new("Advance inside", Edit::AdvanceInside).menu_item(ui, app);
        Control::new("Advance outside", Edit::AdvanceOutside).menu_item(ui, app);
        Control::new("Find", Inspect::Find).menu_item(ui, app);
        Control::new("Identify", Request::Identify).menu_item(ui, app);
    });
    Control::new("Deselect", Edit::Deselect).icon(Icon::CLOSE).show_label(false).flat_button(ui, app);
}
