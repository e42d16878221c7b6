//! The row of tabs, and under it the key to a comparison. With one pattern open there is neither.

use eframe::egui::{Align, AtomExt, Button, Label, Layout, ScrollArea, Sense, Ui, Vec2, vec2};
use lifewright_session::{Difference, Layers, Rgb, Tab, short_number};

use crate::control::Control;
use crate::icons::Icon;
use crate::state::{AppState, heading};
use crate::style::{GAP, color};
use crate::widgets::{divider, flat_icon_button, from_right};

const WIDEST_TAB: f32 = 190.0;

pub(crate) fn tabs(ui: &mut Ui, app: &mut AppState) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        from_right(ui, |ui| {
            let tip = "Lay the tab that you came from over this one, and run the two in step";
            let compare = Control::new("Compare", Layers::ToggleCompare).icon(Icon::COPY).tip(tip);
            compare.selected(app.status.difference.is_some()).flat_button(ui, app);
            Control::new("New tab", Layers::Add).icon(Icon::PLUS).show_label(false).flat_button(ui, app);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ScrollArea::horizontal().show(ui, |ui| app.workspace.tabs().iter().for_each(|each| tab(ui, app, each)));
            });
        });
    });
    if let Some(difference) = &app.status.difference {
        ui.horizontal_wrapped(|ui| key(ui, app, difference));
    }
}

fn tab(ui: &mut Ui, app: &mut AppState, tab: &Tab) {
    let title = heading(&tab.title);
    let mut atoms = eframe::egui::Atoms::new(title.as_str().atom_max_width(WIDEST_TAB));
    if tab.running {
        atoms.push_left(Icon::RUN.atom());
    }
    if tab.unsaved {
        atoms.push_right("*");
    }
    let button = Button::new(atoms).truncate().selected(tab.is_current).frame_when_inactive(tab.is_current);
    let response = ui.allocate_ui(vec2(WIDEST_TAB + 64.0, ui.spacing().interact_size.y), |ui| ui.add(button)).inner;
    let response = response.accessible_name(format!("Tab {title}"));
    if response.clicked() {
        app.act(Layers::Select(tab.id));
    }
    let close = flat_icon_button(ui, Icon::CLOSE, &format!("Close {title}"));
    if close.clicked() || response.middle_clicked() {
        app.act(Layers::Close(tab.id));
    }
    if tab.is_current && app.tab_in_view.replace(tab.id) != Some(tab.id) {
        ui.scroll_to_rect(response.rect.union(close.rect), None);
    }
    divider(ui);
}

fn key(ui: &mut Ui, app: &AppState, difference: &Difference) {
    let (colors, Difference { other, counts, shift: (dx, dy) }) = (app.workspace.theme().colors(), difference);
    ui.spacing_mut().interact_size.y = 20.0;
    ui.add_space(GAP);
    match counts.as_ref().filter(|counts| counts.iter().any(|count| *count != 0)) {
        Some([here, there]) => {
            entry(ui, colors.only_here, format!("{} only here", short_number(here)));
            entry(ui, colors.only_there, format!("{} only in {}", short_number(there), heading(other)));
        }
        None => drop(ui.add(Label::new(difference.to_string()).truncate())),
    }
    if *dx != 0 || *dy != 0 {
        ui.weak(format!("moved by {}, {} to fit", short_number(dx), short_number(dy)));
    }
}

fn entry(ui: &mut Ui, fill: Rgb, text: String) {
    let (swatch, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
    ui.painter().rect_filled(swatch, 2, color(fill));
    ui.add(Label::new(text).truncate());
    ui.add_space(GAP);
}
