//! The timeline, below the board.

use eframe::egui::{Button, Slider, Ui, vec2};
use lifewright_session::{Play, Request};

use super::graph::graph;
use crate::control::Control;
use crate::desk::Desk;
use crate::icons::Icon;
use crate::style::Room;
use crate::widgets::{bare_slider, brief_number, from_right, icon_button};

pub(crate) fn timeline(ui: &mut Ui, desk: &mut Desk) {
    if desk.graph {
        graph(ui, desk);
    }
    let timeline = desk.session.timeline();
    ui.horizontal(|ui| {
        if desk.room != Room::Phone {
            ui.weak("Timeline");
        }
        ui.small(brief_number(&timeline.first));
        from_right(ui, |ui| {
            let switch = match desk.room {
                Room::Phone => icon_button(Icon::GRAPH),
                _ => Button::new((Icon::GRAPH.atom(), "Graph")),
            };
            let switch = ui.add(switch.selected(desk.graph)).accessible_name("Graph");
            desk.graph ^= switch.on_hover_text("Show the population over time").clicked();
            Control::new("Go to…", Request::GoTo).tip("Go to any generation").text_button(ui, desk);
            // Room for the digits to come, so that the slider keeps its length during a run.
            ui.allocate_ui(vec2(44.0, 28.0), |ui| {
                ui.take_available_width();
                ui.small(brief_number(&timeline.last));
            });

            let mut position = timeline.position;
            let slider = Slider::new(&mut position, 0.0..=1.0);
            let slider = bare_slider(ui, slider, ui.available_width(), timeline.first != timeline.last)
                .accessible_name("Timeline");
            if slider.on_hover_text("Drag to go back and forth in this run").changed() {
                desk.act(Play::Scrub(position));
            }
        });
    });
}
