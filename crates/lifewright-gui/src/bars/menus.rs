//! The menus, and the pattern's title.

use eframe::egui::{Button, Label, MenuBar, RichText, ScrollArea, Style, Ui, containers::menu, gui_zoom, vec2};
use lifewright_core::{Format, Transform};
use lifewright_session::keys::Action;
use lifewright_session::{
    Command, Edit, File, Inspect, Layers, Look, Play, Request, Setting, Source, Theme, capitalised,
};

use crate::control::Control;
use crate::file_purpose::FilePurpose;
use crate::focus;
use crate::icons::Icon;
use crate::state::{AppState, DialogKind, Tab, heading};
use crate::style::Breakpoint;
use crate::widgets::{from_right, undo_label};

type Items = fn(&mut Ui, &mut AppState);

pub(crate) fn menus(ui: &mut Ui, app: &mut AppState) {
    let config = menu::MenuConfig::new().style(menu_style);
    MenuBar::new().style(menu_style).config(config).ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let all: [(_, Items); 4] = [("File", file), ("Edit", edit), ("Go", go), ("View", view)];
        for (name, items) in all {
            ui.menu_button(name, |ui| {
                ui.set_min_width(210.0);
                let height = ui.content_rect().height() - 64.0;
                let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
                focus::scroll(area, ui, false, |ui| items(ui, app));
            });
        }
        Control::new("Help", Request::Help).text_button(ui, app);
        from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if app.breakpoint == Breakpoint::Phone {
                return side_panel_button(ui, app);
            }
            if let Some(page) = app.platform.page_address() {
                let tip = "Copy a link that opens this pattern, with its rule and view";
                Control::new("Copy link", File::CopyLink(page)).icon(Icon::COPY).tip(tip).flat_button(ui, app);
            }
            if app.status.unsaved {
                ui.label(RichText::new("edited").small().weak());
            }
            ui.add(Label::new(app.title()).truncate());
        });
    });
}

fn menu_style(style: &mut Style) {
    menu::menu_style(style);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.item_spacing.y = 0.0;
}

fn side_panel_button(ui: &mut Ui, app: &mut AppState) {
    let open = app.side.is_some();
    if ui.add(Button::new((Icon::PANEL.atom(), "Patterns")).selected(open)).clicked() {
        app.side = (!open).then_some(Tab::Library);
    }
}

fn item(ui: &mut Ui, app: &mut AppState, label: &str, action: impl Into<Action>) {
    Control::new(label, action).menu_item(ui, app);
}

fn switch(ui: &mut Ui, app: &mut AppState, label: &str, on: bool, action: impl Into<Action>) {
    Control::new(label, action).selected(on).menu_item(ui, app);
}

/// A switch for the window's own state, which has no command. Returns whether it was clicked.
fn window_switch(ui: &mut Ui, label: &str, on: bool) -> bool {
    ui.button((if on { Icon::TICK } else { Icon::NONE }.atom(), label)).clicked()
}

fn file(ui: &mut Ui, app: &mut AppState) {
    item(ui, app, "New empty board", Edit::Clear);
    item(ui, app, "New random board", Edit::Random);
    item(ui, app, "New classroom board", Edit::Classroom);
    ui.separator();
    item(ui, app, "New tab", Layers::Add);
    ui.menu_button("Tabs", |ui| tabs(ui, app));
    ui.separator();
    item(ui, app, "Open…", Request::Open);
    if ui.add_enabled(!app.workspace.unsaved_work().is_empty(), Button::new("Unsaved work…")).clicked() {
        app.is_offer_hidden = false;
    }
    if app.in_browser() {
        ui.separator();
        item(ui, app, "Download…", File::Save);
    } else {
        if ui.button("Open a typed path…").clicked() {
            app.open(DialogKind::Path(FilePurpose::Open));
        }
        ui.add_enabled_ui(!app.workspace.settings().recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| recent(ui, app))
        });
        ui.separator();
        item(ui, app, "Save", File::Save);
        item(ui, app, "Save as…", Request::SaveAs);
        if ui.button("Save to a typed path…").clicked() {
            app.act(Play::Pause);
            app.open(DialogKind::Path(FilePurpose::Save));
        }
    }
    item(ui, app, "Save to My patterns…", Request::SaveToMyPatterns);
    item(ui, app, "Export a picture…", Request::Export);
    ui.separator();
    match app.platform.page_address() {
        Some(page) => item(ui, app, "Copy link", File::CopyLink(page)),
        None => item(ui, app, "Quit", Request::Quit),
    }
}

fn tabs(ui: &mut Ui, app: &mut AppState) {
    switch(ui, app, "Duplicate this tab", false, Layers::Duplicate);
    switch(ui, app, "Close this tab", false, Layers::CloseCurrent);
    Control::new("Reopen a closed tab", Layers::Reopen)
        .selected(false)
        .enabled(app.workspace.has_closed_tab())
        .menu_item(ui, app);
    for tab in app.workspace.tabs().into_iter().filter(|tab| !tab.is_current) {
        let is_compared = app.workspace.compared_layer() == Some(tab.id);
        let label = format!("Compare with {}", heading(&tab.title));
        switch(ui, app, &label, is_compared, Layers::Compare((!is_compared).then_some(tab.id)));
    }
}

fn recent(ui: &mut Ui, app: &mut AppState) {
    for path in app.workspace.settings().recent.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
            app.act(File::Open(Source::Path(path)));
        }
    }
    ui.separator();
    item(ui, app, "Clear this list", File::ClearRecent);
}

fn edit(ui: &mut Ui, app: &mut AppState) {
    for (verb, action, command) in [("Undo", app.status.undo, Command::Undo), ("Redo", app.status.redo, Command::Redo)]
    {
        Control::new(&undo_label(verb, action), command).enabled(action.is_some()).menu_item(ui, app);
    }
    ui.separator();
    let selected = app.status.selection.is_some();
    Control::new("Cut", Edit::Cut).enabled(selected).menu_item(ui, app);
    item(ui, app, "Copy", Edit::Copy);
    ui.menu_button("Copy as", |ui| {
        for &format in Format::WRITABLE {
            item(ui, app, &capitalised(format), File::CopyAs(format));
        }
    });
    item(ui, app, "Paste", Request::Paste);
    ui.separator();
    item(ui, app, "Select all", Edit::SelectAll);
    Control::new("Deselect", Edit::Deselect).enabled(selected).menu_item(ui, app);
    ui.separator();
    item(ui, app, "Flip left to right", Edit::Transform(Transform::FlipX));
    item(ui, app, "Flip top to bottom", Edit::Transform(Transform::FlipY));
    item(ui, app, "Rotate left", Edit::Transform(Transform::RotateLeft));
    item(ui, app, "Rotate right", Edit::Transform(Transform::RotateRight));
    ui.separator();
    for (label, edit) in [
        ("Fill at random", Edit::RandomFill),
        ("Clear inside", Edit::ClearInside),
        ("Clear outside", Edit::ClearOutside),
        ("Advance inside", Edit::AdvanceInside),
        ("Advance outside", Edit::AdvanceOutside),
    ] {
        Control::new(label, edit).enabled(selected).menu_item(ui, app);
    }
    ui.separator();
    item(ui, app, "Find", Inspect::Find);
    Control::new("Replace what was found", Edit::Replace).enabled(app.status.can_replace).menu_item(ui, app);
}

fn go(ui: &mut Ui, app: &mut AppState) {
    let step = |ui: &mut Ui, app: &mut AppState, label: &str, action: Action| switch(ui, app, label, false, action);
    step(ui, app, if app.status.running { "Pause" } else { "Run" }, Play::Toggle.into());
    step(ui, app, "Step", Play::Step.into());
    step(ui, app, "Big step", Play::BigStep.into());
    step(ui, app, "Step back", Play::StepBack.into());
    step(ui, app, "Reset", Play::Reset.into());
    step(ui, app, "Go to generation…", Request::GoTo.into());
    ui.separator();
    step(ui, app, "Faster", Play::Faster.into());
    step(ui, app, "Slower", Play::Slower.into());
    let stop = app.workspace.settings().stop_at_cycle;
    switch(ui, app, "Stop when it dies or repeats", stop, Setting::StopAtCycle(!stop));
    ui.separator();
    step(ui, app, "Rule…", Request::Rule.into());
    step(ui, app, "Edges…", Request::Edges.into());
    step(ui, app, "Identify", Request::Identify.into());
}

fn view(ui: &mut Ui, app: &mut AppState) {
    switch(ui, app, "Zoom in", false, Look::ZoomIn);
    switch(ui, app, "Zoom out", false, Look::ZoomOut);
    switch(ui, app, "Fit the pattern", false, Look::Fit);
    let selected = app.status.selection.is_some();
    Control::new("Fit the selection", Look::FitSelection).selected(false).enabled(selected).menu_item(ui, app);
    switch(ui, app, "Follow the pattern", app.status.following, Look::ToggleFollow);
    ui.separator();
    let settings = app.workspace.settings().clone();
    switch(ui, app, "Grid", settings.grid, Setting::ToggleGrid);
    switch(ui, app, "Labels", settings.labels, Setting::ToggleLabels);
    app.graph ^= window_switch(ui, "Population graph", app.graph);
    if window_switch(ui, "Side panel", app.side.is_some()) {
        app.side = app.side.is_none().then_some(Tab::Library);
    }
    ui.separator();
    for theme in Theme::ALL {
        switch(ui, app, &format!("{} theme", theme.label()), app.workspace.theme() == theme, Setting::Theme(theme));
    }
    switch(ui, app, "Reduce flashing", settings.reduced_flashing, Setting::ReducedFlashing(!settings.reduced_flashing));
    if !app.in_browser() {
        ui.separator();
        if window_switch(ui, "Larger controls", false) {
            gui_zoom::zoom_in(ui);
        }
        if window_switch(ui, "Smaller controls", false) {
            gui_zoom::zoom_out(ui);
        }
    }
}
