//! The timeline and the population graph, below the board.

use eframe::egui::{Button, Slider, Ui, vec2};
use egui_plot::{GridMark, HoverPosition, Line, Plot};
use lifewright_core::Int;
use lifewright_session::{Play, Request, short_number};

use crate::control::Control;
use crate::desk::Desk;
use crate::icons::Icon;
use crate::style::Room;
use crate::widgets::{bare_slider, from_right, icon_button};

pub(crate) fn timeline(ui: &mut Ui, desk: &mut Desk) {
    if desk.graph {
        graph(ui, desk);
    }
    let timeline = desk.session.timeline();
    ui.horizontal(|ui| {
        if desk.room != Room::Phone {
            ui.weak("Timeline");
        }
        ui.small(short_number(&timeline.first));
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
                ui.small(short_number(&timeline.last));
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

fn graph(ui: &mut Ui, desk: &Desk) {
    let points = desk.session.populations();
    let first = points.first().map_or(0.0, |point| point[0]);
    let line = Line::new("Population", points.to_vec()).color(ui.visuals().selection.stroke.color).width(1.5);
    let size = vec2(ui.available_width(), (ui.content_rect().height() * 0.18).clamp(90.0, 220.0));
    Plot::new("population")
        .height(size.y)
        .include_x(first + 10.0)
        .include_y(0.0)
        .include_y(5.0)
        .set_margin_fraction(vec2(0.01, 0.08))
        .show_background(false)
        .y_axis_min_width(36.0)
        .grid_spacing(4.0..=20.0)
        .x_grid_spacer(move |axis| round_marks(axis.bounds, size.x / 110.0))
        .y_grid_spacer(move |axis| round_marks(axis.bounds, size.y / 40.0))
        .grid_color(ui.visuals().window_stroke.color)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .x_axis_formatter(|mark, _| whole_number(mark.value))
        .y_axis_formatter(|mark, _| whole_number(mark.value))
        .label_formatter(|hover| match hover {
            HoverPosition::NearDataPoint { position, .. } => {
                Some(format!("Population {} at generation {}", whole_number(position.y), whole_number(position.x)))
            }
            _ => None,
        })
        .show(ui, |plot| plot.line(line.fill(0.0).fill_alpha(0.12)))
        .response
        .accessible_name("Population graph");
}

/// At most about `count` marks, at whole multiples of 1, 2 or 5 times a power of ten.
fn round_marks((low, high): (f64, f64), count: f32) -> Vec<GridMark> {
    let least = ((high - low) / f64::from(count)).max(1.0);
    let power = 10f64.powf(least.log10().floor());
    let step_size =
        [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power);
    let first = (low.max(0.0) / step_size).ceil();
    (0..=count as u32).map(|index| GridMark { value: (first + f64::from(index)) * step_size, step_size }).collect()
}

/// Nothing for a value that is no count.
fn whole_number(value: f64) -> String {
    Int::from_f64(value).filter(|_| value >= 0.0 && value.fract() == 0.0).as_ref().map(short_number).unwrap_or_default()
}
