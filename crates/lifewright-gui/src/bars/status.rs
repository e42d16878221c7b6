//! The status line.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, FontId, FontSelection, Label, RichText, Sense, Ui, Vec2};
use lifewright_core::{Int, Rule};
use lifewright_session::{Answers, PointedCell, Setting, Status, brief_number, short_number, short_rate};

use crate::notices::OFFER;
use crate::state::AppState;
use crate::style::{Breakpoint, GAP};
use crate::widgets::from_right;

const TEXT: FontId = FontId::proportional(13.0);

pub(crate) fn status(ui: &mut Ui, app: &mut AppState) {
    let status = app.status.clone();
    let activity = if status.running { "Running" } else { "Paused" };
    let number = if app.breakpoint == Breakpoint::Wide { short_number } else { brief_number };
    let [generation, population] = [&status.generation, &status.population].map(number);
    announce(app, &format!("{}. {activity}. Generation {generation}. Population {population}.", status.title));

    ui.spacing_mut().interact_size.y = 20.0;
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().override_font_id = Some(TEXT);
    let wide = app.breakpoint == Breakpoint::Wide;
    if !wide && status.fate.is_some() {
        ui.horizontal_wrapped(|ui| fate(ui, app));
    }
    ui.horizontal(|ui| {
        let (dot, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
        let visuals = ui.visuals();
        let color = if status.running { visuals.selection.stroke.color } else { visuals.weak_text_color() };
        ui.painter().circle(dot.center(), 3.5, color.gamma_multiply(f32::from(status.running)), (1.2, color));

        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        field(ui, "", activity, None);
        field(ui, "Generation", &generation, Some(&status.generation));
        field(ui, "Population", &population, Some(&status.population));
        if app.breakpoint != Breakpoint::Phone {
            if let Some(rate) = status.actual_speed {
                field(ui, "Speed", &short_rate(rate), None);
            }
            field(ui, "Rule", &status.rule, None);
            if wide {
                fate(ui, app);
            }
            from_right(ui, |ui| view(ui, &status, app.workspace.layer().document().rule()));
        }
    });
}

/// Gives a screen reader the `summary`, and then whatever floats over the board, and the answer of Identify.
fn announce(app: &mut AppState, summary: &str) {
    let message = app.workspace.message().map(|message| format!("{:?}: {}", message.level, message.text));
    let busy = app.status.busy.as_ref().map(|busy| format!("{}.", busy.text));
    let answer =
        app.workspace.layer().report().filter(|report| !report.stale).and_then(|report| report.sentence.clone());
    let question = app.workspace.question().map(|question| match &question.answers {
        Answers::OneOf(labels) => format!("{} {}.", question.text, labels.join("; ")),
        Answers::YesOrNo { .. } => question.text.clone(),
    });
    let unsaved: Vec<_> = app.workspace.unsaved_work().iter().map(|work| &*work.summary).collect();
    let offer = (!unsaved.is_empty() && !app.is_offer_hidden).then(|| format!("{OFFER}: {}.", unsaved.join("; ")));
    let parts: Vec<_> = [Some(summary.to_owned()), question, offer, message, busy, answer]
        .into_iter()
        .flatten()
        .chain(building(app))
        .collect();
    app.platform.announce(&parts.join(" "));
}

/// The tabs, the comparison, the stamp and Find, as sentences.
fn building(app: &AppState) -> impl Iterator<Item = String> {
    let Status { stamp, found, difference, .. } = &app.status;
    let parts = [
        app.workspace.tab_number().map(|(number, count)| format!("Tab {number} of {count}")),
        difference.as_ref().map(ToString::to_string),
        stamp.as_ref().map(|stamp| format!("Stamp in phase {}, mode {}", stamp.phase, stamp.mode.name())),
        stamp.as_ref().and_then(|stamp| stamp.forecast).map(|forecast| forecast.to_string()),
        found.clone(),
    ];
    parts.into_iter().flatten().map(|part| part + ".")
}

fn view(ui: &mut Ui, status: &Status, rule: &Rule) {
    if let Some(PointedCell { x, y, state }) = &status.pointer {
        let state = match (state, rule.states()) {
            _ if let Some(name) = rule.state_name(*state) => format!("state {state}, {name}"),
            (0, 2) => "dead".to_owned(),
            (_, 2) => "alive".to_owned(),
            _ => format!("state {state}"),
        };
        ui.add(Label::new(format!("x {}, y {}: {state}", short_number(x), short_number(y))).truncate());
        ui.add_space(GAP * 1.5);
    }
    if ui.available_width() > 110.0 {
        ui.weak(&status.zoom);
    }
}

fn fate(ui: &mut Ui, app: &mut AppState) {
    if let Some(fate) = &app.status.fate {
        ui.colored_label(ui.visuals().selection.stroke.color, fate);
        ui.add_space(GAP / 2.0);
        let mut stop = app.workspace.settings().stop_at_cycle;
        if ui.checkbox(&mut stop, "Stop there").on_hover_text("Pause when a small board dies or repeats").changed() {
            app.act(Setting::StopAtCycle(stop));
        }
    }
}

/// A name and its value. If that is a shortened number, the tooltip has it `in_full`.
fn field(ui: &mut Ui, name: &str, value: &str, in_full: Option<&Int>) {
    let mut job = LayoutJob::default();
    let name = if name.is_empty() { String::new() } else { format!("{name} ") };
    for text in [RichText::new(name).weak(), RichText::new(value).color(ui.visuals().text_color())] {
        text.append_to(&mut job, ui.style(), FontSelection::FontId(TEXT), Align::Center);
    }
    job.wrap.max_width = 240.0;
    let label = ui.add(Label::new(job).truncate());
    // The width goes up in steps, so that the fields to the right do not move as the digits change.
    let width = label.rect.width();
    ui.add_space(((width + GAP) / 12.0).ceil() * 12.0 - width);
    if let Some(number) = in_full {
        label.on_hover_ui(|ui| drop(ui.label(format!("{number:#}"))));
    }
}
