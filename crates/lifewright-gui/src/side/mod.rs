//! The side panel: the library, Identify, and what is known about the pattern.

mod about;
mod identify;
mod library;

use eframe::egui::{Button, Ui, vec2};
use lifewright_session::Request;

use crate::desk::Desk;
use crate::icons::Icon;
use crate::style::Room;
use crate::widgets::{from_right, quiet_icon};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Library,
    Identify,
    About,
}

#[derive(Default)]
pub(crate) struct SidePanel {
    library: library::Library,
}

impl SidePanel {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, label) in [(Tab::Library, "Library"), (Tab::Identify, "Identify"), (Tab::About, "About")] {
                if ui.add(Button::selectable(desk.side == Some(tab), label).min_size(vec2(0.0, 28.0))).clicked() {
                    desk.side = Some(tab);
                    if tab == Tab::Identify && desk.session.report().is_none_or(|report| report.stale) {
                        desk.act(Request::Identify);
                    }
                }
            }
            if desk.room == Room::Phone
                && from_right(ui, |ui| quiet_icon(ui, Icon::CLOSE, "Back to the board")).clicked()
            {
                desk.side = None;
            }
        });
        match desk.side {
            Some(Tab::Library) => self.library.show(ui, desk),
            Some(Tab::Identify) => identify::show(ui, desk),
            Some(Tab::About) => about::show(ui, desk),
            None => {}
        }
    }
}
