//! The bar that floats over the foot of the board while there is a selection or a stamp.

use eframe::egui::{Align2, Area, Context, Frame, Id, Order, Popup, Rect, Ui, vec2};
use lifewright_core::Transform;
use lifewright_session::{Command, Edit, Request};

use crate::control::Control;
use crate::desk::Desk;
use crate::icons::Icon;
use crate::style::{GAP, Room};
use crate::widgets::{brief_number, divider, quiet_icon};

pub(crate) fn selection(ctx: &Context, desk: &mut Desk, board: Rect) {
    let caption = match &desk.status.selection {
        _ if desk.status.stamping && desk.room == Room::Phone => "Tap to place".to_owned(),
        _ if desk.status.stamping => "Click to place".to_owned(),
        Some(rect) => format!("{} × {}", brief_number(&rect.width()), brief_number(&rect.height())),
        None => return,
    };
    let area = Area::new(Id::unique("selection")).order(Order::Middle).movable(false).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(board.center_bottom() - vec2(0.0, GAP)).show(ctx, |ui| {
        Frame::popup(ui.style()).inner_margin(4).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.add_space(GAP);
                ui.label(caption);
                ui.add_space(GAP / 2.0);
                divider(ui);
                buttons(ui, desk, board.width() >= 700.0);
            });
        });
    });
}

fn buttons(ui: &mut Ui, desk: &mut Desk, words: bool) {
    for (label, icon, tip, transform) in [
        ("Rotate", Icon::ROTATE, "Rotate right", Transform::RotateRight),
        ("Flip X", Icon::FLIP_X, "Flip left to right", Transform::FlipX),
        ("Flip Y", Icon::FLIP_Y, "Flip top to bottom", Transform::FlipY),
    ] {
        Control::new(label, Edit::Transform(transform)).icon(icon).tip(tip).words(words).quiet_button(ui, desk);
    }
    divider(ui);
    if desk.status.stamping {
        Control::new("Cancel", Command::Escape)
            .icon(Icon::CLOSE)
            .tip("Put the stamp away")
            .words(words)
            .quiet_button(ui, desk);
        return;
    }
    Control::new("Cut", Edit::Cut).icon(Icon::CUT).words(words).quiet_button(ui, desk);
    Control::new("Copy", Edit::Copy).icon(Icon::COPY).tip("Copy as RLE").words(words).quiet_button(ui, desk);
    Popup::menu(&quiet_icon(ui, Icon::MORE, "More for the selection")).show(|ui| {
        Control::new("Fill at random", Edit::RandomFill).menu_item(ui, desk);
        Control::new("Clear inside", Edit::ClearInside).menu_item(ui, desk);
        Control::new("Clear outside", Edit::ClearOutside).menu_item(ui, desk);
        Control::new("Identify", Request::Identify).menu_item(ui, desk);
    });
    Control::new("Select nothing", Edit::Deselect).icon(Icon::CLOSE).words(false).quiet_button(ui, desk);
}
