//! What floats above the bar of a selection or a stamp: the answer of Find, and the aids for placing a stamp.

use eframe::egui::{Align, Button, Label, Layout, Popup, RichText, Ui, vec2};
use lifewright_session::{Edit, Forecast, Inspect, PasteMode, StampStatus, keys};

use crate::control::Control;
use crate::icons::Icon;
use crate::state::AppState;
use crate::style::GAP;
use crate::widgets::{bar_caption, divider, key_cap};

pub(super) fn found(ui: &mut Ui, app: &mut AppState, found: &str, is_roomy: bool) {
    bar_caption(ui, found);
    let has_places = app.status.can_replace;
    let next = Control::new("Next", Inspect::NextPlace).icon(Icon::SEARCH).tip("Show the next place");
    next.enabled(has_places).show_label(is_roomy).flat_button(ui, app);
    let replace = match app.status.stamping() {
        true => Control::new("Replace all", Edit::Replace).icon(Icon::STAMP).tip("Put the stamp in each place"),
        false => Control::new("Delete all", Edit::Replace)
            .icon(Icon::CLEAR)
            .tip("To replace them instead, first pick up the new part as a stamp"),
    };
    replace.enabled(has_places).show_label(is_roomy).flat_button(ui, app);
    Control::new("Done", Inspect::EndFind)
        .icon(Icon::CLOSE)
        .tip("Take the marks away")
        .show_label(false)
        .flat_button(ui, app);
}

pub(super) fn stamp(ui: &mut Ui, app: &mut AppState, stamp: &StampStatus, is_roomy: bool) {
    if is_roomy {
        forecast(ui, app, stamp.forecast);
        divider(ui);
    }
    let step = |label, steps, icon| Control::new(label, Edit::Phase(steps)).icon(icon).show_label(false);
    step("Earlier", -1, Icon::BACK).tip("An earlier phase of the stamp").flat_button(ui, app);
    ui.label(format!("Phase {}", stamp.phase));
    step("Later", 1, Icon::STEP).tip("A later phase of the stamp").flat_button(ui, app);
    divider(ui);
    let modes = ui.add(Button::new((stamp.mode.name(), Icon::DOWN.atom())).frame_when_inactive(false));
    Popup::menu(&modes.accessible_name("Paste mode").on_hover_text("What it does to the cells beneath")).show(|ui| {
        for mode in PasteMode::ALL {
            let label = format!("{}: {}", mode.name(), mode.description().to_lowercase());
            Control::new(&label, Edit::PasteMode(mode)).selected(mode == stamp.mode).menu_item(ui, app);
        }
    });
    let find = Control::new("Find", Inspect::Find).icon(Icon::SEARCH).tip("Mark each place where this part occurs");
    find.show_label(is_roomy).flat_button(ui, app);
}

/// It has a fixed width, so that the buttons beside it stay still.
pub(super) fn forecast(ui: &mut Ui, app: &mut AppState, forecast: Option<Forecast>) {
    ui.add_space(GAP);
    ui.allocate_ui_with_layout(vec2(126.0, 28.0), Layout::left_to_right(Align::Center), |ui| {
        ui.take_available_width();
        let text = RichText::new(forecast.map(|forecast| forecast.to_string()).unwrap_or_default());
        ui.add(
            Label::new(match forecast {
                Some(Forecast::Collides) => text.color(ui.visuals().warn_fg_color),
                Some(forecast) if forecast.is_clean() => text.color(ui.visuals().selection.stroke.color),
                _ => text.weak(),
            })
            .truncate(),
        );
    });
    // A mouse would take the stamp along on its way to a button.
    match keys::shortcut(Edit::LineUp).filter(|_| !app.uses_fingers()) {
        Some(key) => {
            key_cap(ui, &key);
            ui.weak(" lines it up ");
        }
        None => drop(Control::new("Line up", Edit::LineUp).icon(Icon::FOLLOW).show_label(true).flat_button(ui, app)),
    }
}
