//! The controls that a class needs: run, speed, a new board, the rule and the edges.

use eframe::egui::{Label, Popup, PopupCloseBehavior, Slider, Ui, vec2};
use lifewright_session::{Edit, Play, Request, Setting, Speed, capitalised};

use crate::control::Control;
use crate::desk::Desk;
use crate::icons::Icon;
use crate::style::Room;
use crate::widgets::{bare_slider, divider, icon_button, tooltip};

/// The least width that holds all of them in one row, with their words.
const ONE_ROW: f32 = 1240.0;
/// The same with icons only, for a phone on its side.
const ONE_ROW_OF_ICONS: f32 = 640.0;

pub(crate) fn playback(ui: &mut Ui, desk: &mut Desk) {
    if ui.available_width() >= if desk.room == Room::Phone { ONE_ROW_OF_ICONS } else { ONE_ROW } {
        ui.horizontal(|ui| {
            time(ui, desk);
            divider(ui);
            world(ui, desk);
        });
    } else {
        ui.horizontal(|ui| time(ui, desk));
        ui.horizontal(|ui| world(ui, desk));
    }
}

fn time(ui: &mut Ui, desk: &mut Desk) {
    let (label, icon) = if desk.status.running { ("Pause", Icon::PAUSE) } else { ("Run", Icon::RUN) };
    Control::new(label, Play::Toggle).icon(icon).tip("Run or pause").primary_button(ui, desk);
    let back = Control::new("Back", Play::StepBack).icon(Icon::BACK).tip("Go back one generation");
    back.enabled(desk.status.can_step_back).button(ui, desk);
    Control::new("Step", Play::Step).icon(Icon::STEP).tip("Go on one generation").button(ui, desk);
    Control::new("Reset", Play::Reset).icon(Icon::RESET).tip("Go back to where the run began").button(ui, desk);
    speed(ui, desk);
}

fn speed(ui: &mut Ui, desk: &mut Desk) {
    const WORDS: f32 = 92.0;
    if desk.room != Room::Phone {
        divider(ui);
        ui.weak("Speed");
    }
    let widest = if desk.room == Room::Phone { 64.0 } else { 130.0 };
    let width = (ui.available_width() - WORDS - ui.spacing().item_spacing.x).clamp(40.0, widest);
    let mut rung = desk.status.speed.index();
    let slider = bare_slider(ui, Slider::new(&mut rung, 0..=Speed::COUNT - 1), width, true);
    if tooltip(slider.accessible_name("Speed"), "Generations a second, then jumps", || Some("+ -".into())).changed() {
        desk.act(Play::Speed(Speed::from_index(rung)));
    }
    // Of a fixed width, so that what follows stays still while the slider moves.
    ui.allocate_ui(vec2(WORDS.min(ui.available_width()), 28.0), |ui| {
        ui.take_available_width();
        ui.add(Label::new(desk.status.speed.to_string()).truncate());
    });
}

fn world(ui: &mut Ui, desk: &mut Desk) {
    Control::new("Clear", Edit::Clear).icon(Icon::CLEAR).tip("Start with an empty board").button(ui, desk);
    random(ui, desk);
    let tip = "A random board inside walls, in black and white, at 10 generations a second";
    Control::new("Classroom", Edit::Classroom).icon(Icon::CLASSROOM).tip(tip).button(ui, desk);
    if desk.room != Room::Phone {
        divider(ui);
    }
    let (rule, edges) = (desk.status.rule.clone(), capitalised(&desk.status.edges));
    Control::new("Rule", Request::Rule).tip("Choose how cells are born and survive").picker(
        ui,
        desk,
        &rule,
        (ui.available_width() * 0.48).min(280.0),
    );
    Control::new("Edges", Request::Edges).tip("Choose an endless, walled or wrapping board").picker(
        ui,
        desk,
        &edges,
        ui.available_width(),
    );
}

/// One button in two parts: the second opens the density.
fn random(ui: &mut Ui, desk: &mut Desk) {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
    Control::new("Random", Edit::Random).icon(Icon::RANDOM).tip("Fill the board at random").button(ui, desk);
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 2.0);
    ui.spacing_mut().item_spacing.x = gap;
    let arrow = ui.add(icon_button(Icon::DOWN)).accessible_name("Density").on_hover_text("How full a random board is");
    ui.spacing_mut().button_padding.x = padding;

    Popup::from_toggle_button_response(&arrow).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(4.0).show(
        |ui| {
            let name = ui.label("Share of cells that start alive").id;
            let mut percent = (desk.session.settings().density * 100.0).round();
            ui.horizontal(|ui| {
                if bare_slider(ui, Slider::new(&mut percent, 1.0..=100.0).integer(), 160.0, true)
                    .labelled_by(name)
                    .changed()
                {
                    desk.act(Setting::Density(percent / 100.0));
                }
                ui.label(format!("{percent}%"));
            });
            Control::new("Fill again", Edit::Random).text_button(ui, desk);
        },
    );
}
