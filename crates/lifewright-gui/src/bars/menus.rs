//! The menus, and the pattern's title.

use eframe::egui::{Button, Label, MenuBar, RichText, ScrollArea, Style, Ui, containers::menu, gui_zoom, vec2};
use lifewright_core::{Format, Transform};
use lifewright_session::keys::Action;
use lifewright_session::{Command, Edit, File, Look, Play, Request, Setting, Source, Theme, capitalised};

use crate::control::Control;
use crate::desk::Desk;
use crate::dialogs::FileJob;
use crate::icons::Icon;
use crate::side::Tab;
use crate::style::Room;
use crate::widgets::from_right;

type Items = fn(&mut Ui, &mut Desk);

pub(crate) fn menus(ui: &mut Ui, desk: &mut Desk) {
    let config = menu::MenuConfig::new().style(menu_style);
    MenuBar::new().style(menu_style).config(config).ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let all: [(_, Items); 4] = [("File", file), ("Edit", edit), ("Go", go), ("View", view)];
        for (name, items) in all {
            ui.menu_button(name, |ui| {
                ui.set_min_width(210.0);
                let height = ui.content_rect().height() - 64.0;
                ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| items(ui, desk));
            });
        }
        Control::new("Help", Request::Help).text_button(ui, desk);
        from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if desk.room == Room::Phone {
                return side_panel_button(ui, desk);
            }
            if let Some(page) = desk.platform.page_address() {
                let tip = "Copy a link that opens this pattern, with its rule and view";
                Control::new("Copy link", File::CopyLink(page)).icon(Icon::COPY).tip(tip).quiet_button(ui, desk);
            }
            if desk.status.unsaved {
                ui.label(RichText::new("edited").small().weak());
            }
            ui.add(Label::new(desk.title()).truncate());
        });
    });
}

fn menu_style(style: &mut Style) {
    menu::menu_style(style);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.item_spacing.y = 0.0;
}

fn side_panel_button(ui: &mut Ui, desk: &mut Desk) {
    let open = desk.side.is_some();
    if ui.add(Button::new((Icon::PANEL.atom(), "Patterns")).selected(open)).clicked() {
        desk.side = (!open).then_some(Tab::Library);
    }
}

fn item(ui: &mut Ui, desk: &mut Desk, label: &str, action: impl Into<Action>) {
    Control::new(label, action).menu_item(ui, desk);
}

fn switch(ui: &mut Ui, desk: &mut Desk, label: &str, on: bool, action: impl Into<Action>) {
    Control::new(label, action).selected(on).menu_item(ui, desk);
}

/// A switch that is the window's own, and no command. Says whether it was clicked.
fn window_switch(ui: &mut Ui, label: &str, on: bool) -> bool {
    ui.button((if on { Icon::TICK } else { Icon::NONE }.atom(), label)).clicked()
}

fn file(ui: &mut Ui, desk: &mut Desk) {
    item(ui, desk, "New empty board", Edit::Clear);
    item(ui, desk, "New random board", Edit::Random);
    item(ui, desk, "New classroom board", Edit::Classroom);
    ui.separator();
    item(ui, desk, "Open…", Request::Open);
    if desk.in_browser() {
        ui.separator();
        item(ui, desk, "Download…", File::Save);
    } else {
        if ui.button("Open a typed path…").clicked() {
            desk.ask_for_path(FileJob::Open);
        }
        ui.add_enabled_ui(!desk.session.settings().recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| recent(ui, desk))
        });
        ui.separator();
        item(ui, desk, "Save", File::Save);
        item(ui, desk, "Save as…", Request::SaveAs);
        if ui.button("Save to a typed path…").clicked() {
            desk.ask_for_path(FileJob::Save);
        }
    }
    item(ui, desk, "Save to My patterns…", Request::Keep);
    item(ui, desk, "Export a picture…", Request::Export);
    ui.separator();
    match desk.platform.page_address() {
        Some(page) => item(ui, desk, "Copy link", File::CopyLink(page)),
        None => item(ui, desk, "Quit", Request::Quit),
    }
}

fn recent(ui: &mut Ui, desk: &mut Desk) {
    for path in desk.session.settings().recent.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
            desk.act(File::Open(Source::Path(path)));
        }
    }
    ui.separator();
    item(ui, desk, "Clear this list", File::ClearRecent);
}

fn edit(ui: &mut Ui, desk: &mut Desk) {
    for (verb, what, command) in [("Undo", desk.status.undo, Command::Undo), ("Redo", desk.status.redo, Command::Redo)]
    {
        let label = what.map_or(verb.to_owned(), |what| format!("{verb} {what}"));
        Control::new(&label, command).enabled(what.is_some()).menu_item(ui, desk);
    }
    ui.separator();
    let selected = desk.status.selection.is_some();
    Control::new("Cut", Edit::Cut).enabled(selected).menu_item(ui, desk);
    item(ui, desk, "Copy", Edit::Copy);
    ui.menu_button("Copy as", |ui| {
        for &format in Format::WRITABLE {
            item(ui, desk, &capitalised(&format.to_string()), File::CopyAs(format));
        }
    });
    item(ui, desk, "Paste", Request::Paste);
    ui.separator();
    item(ui, desk, "Select all", Edit::SelectAll);
    Control::new("Select nothing", Edit::Deselect).enabled(selected).menu_item(ui, desk);
    ui.separator();
    item(ui, desk, "Flip left to right", Edit::Transform(Transform::FlipX));
    item(ui, desk, "Flip top to bottom", Edit::Transform(Transform::FlipY));
    item(ui, desk, "Rotate left", Edit::Transform(Transform::RotateLeft));
    item(ui, desk, "Rotate right", Edit::Transform(Transform::RotateRight));
    ui.separator();
    for (label, edit) in [
        ("Fill at random", Edit::RandomFill),
        ("Clear inside", Edit::ClearInside),
        ("Clear outside", Edit::ClearOutside),
    ] {
        Control::new(label, edit).enabled(selected).menu_item(ui, desk);
    }
}

fn go(ui: &mut Ui, desk: &mut Desk) {
    let step = |ui: &mut Ui, desk: &mut Desk, label: &str, action: Action| switch(ui, desk, label, false, action);
    step(ui, desk, if desk.status.running { "Pause" } else { "Run" }, Play::Toggle.into());
    step(ui, desk, "Step", Play::Step.into());
    step(ui, desk, "Big step", Play::BigStep.into());
    step(ui, desk, "Step back", Play::StepBack.into());
    step(ui, desk, "Reset", Play::Reset.into());
    step(ui, desk, "Go to generation…", Request::GoTo.into());
    ui.separator();
    step(ui, desk, "Faster", Play::Faster.into());
    step(ui, desk, "Slower", Play::Slower.into());
    let stop = desk.session.settings().stop_at_cycle;
    switch(ui, desk, "Stop when it dies or repeats", stop, Setting::StopAtCycle(!stop));
    ui.separator();
    step(ui, desk, "Rule…", Request::Rule.into());
    step(ui, desk, "Edges…", Request::Edges.into());
    step(ui, desk, "Identify", Request::Identify.into());
}

fn view(ui: &mut Ui, desk: &mut Desk) {
    switch(ui, desk, "Zoom in", false, Look::ZoomIn);
    switch(ui, desk, "Zoom out", false, Look::ZoomOut);
    switch(ui, desk, "Fit the pattern", false, Look::Fit);
    let selected = desk.status.selection.is_some();
    Control::new("Fit the selection", Look::FitSelection).selected(false).enabled(selected).menu_item(ui, desk);
    switch(ui, desk, "Follow the pattern", desk.status.following, Look::ToggleFollow);
    ui.separator();
    let settings = desk.session.settings().clone();
    switch(ui, desk, "Grid", settings.grid, Setting::ToggleGrid);
    switch(ui, desk, "Labels", settings.labels, Setting::ToggleLabels);
    desk.graph ^= window_switch(ui, "Population graph", desk.graph);
    if window_switch(ui, "Side panel", desk.side.is_some()) {
        desk.side = desk.side.is_none().then_some(Tab::Library);
    }
    ui.separator();
    for theme in Theme::ALL {
        switch(ui, desk, &format!("{} theme", theme.label()), desk.session.theme() == theme, Setting::Theme(theme));
    }
    switch(
        ui,
        desk,
        "Reduce flashing",
        settings.reduced_flashing,
        Setting::ReducedFlashing(!settings.reduced_flashing),
    );
    if !desk.in_browser() {
        ui.separator();
        if window_switch(ui, "Larger controls", false) {
            gui_zoom::zoom_in(ui);
        }
        if window_switch(ui, "Smaller controls", false) {
            gui_zoom::zoom_out(ui);
        }
    }
}
