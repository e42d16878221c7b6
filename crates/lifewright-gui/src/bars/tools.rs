//! The row above the board: what the pointer does, and how the board is shown.

use eframe::egui::Ui;
use lifewright_session::{Command, Look, Pointer, Setting, Tool};

use super::state_picker::state_picker;
use crate::control::Control;
use crate::icons::Icon;
use crate::state::AppState;
use crate::widgets::{divider, from_right, undo_label};

const TOOLS: [(Tool, &str, Icon, &str); 4] = [
    (Tool::Draw, "Draw", Icon::DRAW, "Click to switch a cell, and drag to draw"),
    (Tool::Erase, "Erase", Icon::ERASE, "Drag to erase"),
    (Tool::Select, "Select", Icon::SELECT, "Drag to select, and drag the selection to move it"),
    (Tool::Pan, "Pan", Icon::PAN, "Drag the view, as the right button always does"),
];

pub(crate) fn tools(ui: &mut Ui, app: &mut AppState) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        // The side panel may have taken some of the window, so this row is laid out by its own width.
        let width = ui.available_width();

        for (tool, label, icon, tip) in TOOLS {
            let chosen = app.status.tool == tool;
            let control = Control::new(label, Pointer::Tool(tool)).icon(icon).tip(tip).selected(chosen);
            control.show_label(width >= if chosen { 500.0 } else { 700.0 }).flat_button(ui, app);
        }
        if app.workspace.layer().document().rule().states() > 2 {
            state_picker(ui, app);
        }
        divider(ui);
        for (label, icon, action, command) in
            [("Undo", Icon::UNDO, app.status.undo, Command::Undo), ("Redo", Icon::REDO, app.status.redo, Command::Redo)]
        {
            let tip = undo_label(label, action);
            let control = Control::new(label, command).icon(icon).tip(&tip).enabled(action.is_some());
            control.show_label(false).flat_button(ui, app);
        }

        from_right(ui, |ui| {
            if width >= 500.0 {
                let settings = app.workspace.settings();
                let switches = [
                    Control::new("Labels", Setting::ToggleLabels)
                        .icon(Icon::LABELS)
                        .tip("Name the objects on the board")
                        .selected(settings.labels),
                    Control::new("Grid", Setting::ToggleGrid)
                        .icon(Icon::GRID)
                        .tip("Show the grid")
                        .selected(settings.grid),
                    Control::new("Follow", Look::ToggleFollow)
                        .icon(Icon::FOLLOW)
                        .tip("Keep the pattern in view as it runs")
                        .selected(app.status.following),
                ];
                for switch in switches {
                    switch.show_label(width >= 860.0).flat_button(ui, app);
                }
                divider(ui);
            }
            let fit = Control::new("Fit", Look::Fit).icon(Icon::FIT).tip("Show the whole pattern");
            fit.show_label(width >= 700.0).flat_button(ui, app);
            if ui.available_width() >= if app.uses_fingers() { 108.0 } else { 72.0 } {
                Control::new("Zoom in", Look::ZoomIn).icon(Icon::ZOOM_IN).show_label(false).flat_button(ui, app);
                Control::new("Zoom out", Look::ZoomOut).icon(Icon::ZOOM_OUT).show_label(false).flat_button(ui, app);
            }
        });
    });
}
