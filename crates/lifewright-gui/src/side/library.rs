//! The library and My patterns, with search and thumbnails.

use std::collections::HashMap;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    self, Align, Button, ComboBox, FontId, Frame, Key, Layout, Margin, Panel, Popup, Rect, RichText, Role, ScrollArea,
    Sense, Ui, UiBuilder, Vec2, WidgetInfo, emath::GuiRounding, vec2,
};
use lifewright_session::{Edit, File, LibraryItem, Request, Source};

use super::about;
use crate::control::Control;
use crate::focus;
use crate::icons::Icon;
use crate::state::{AppState, DialogKind};
use crate::style::GAP;
use crate::widgets::{ImageTexture, flat_icon_button, from_right, icon_button, section_heading, text_field};

const THUMBNAIL: f32 = 48.0;
const ROW_MARGIN: f32 = 4.0;
const ALL: &str = "All categories";

#[derive(Default)]
pub(super) struct Library {
    query: String,
    category: Option<String>,
    /// By category and name.
    thumbnails: HashMap<(String, String), ImageTexture>,
}

impl Library {
    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) {
        let reveals = std::mem::take(&mut app.reveal_my_patterns);
        if reveals {
            (self.query, self.category) = Default::default();
        }
        if app.start_search {
            self.query.clear();
        }
        let search = text_field(&mut self.query, "Search by name, kind or finder").prefix(Icon::SEARCH.atom());
        let search = ui.add(search).accessible_name("Search the library");
        if std::mem::take(&mut app.start_search) {
            search.request_focus();
        }
        if search.changed() {
            self.category = None;
        }
        let mut items = app.workspace.library(&self.query);
        let category = self.category.clone();
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                let add = Control::new("Add your own", Request::SaveToMyPatterns).tip("Save the board to My patterns");
                add.text_button(ui, app);
                self.choose_category(ui, &items);
            });
        });
        items.retain(|item| self.category.as_ref().is_none_or(|category| *category == item.category));
        if search.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !self.query.is_empty()
            && let Some(best) = items.first()
        {
            open(app, best);
        }

        if ui.available_height() > 300.0 && !app.workspace.layer().document().comments().is_empty() {
            let frame = Frame::new().inner_margin(Margin { top: 6, bottom: 2, ..Margin::ZERO });
            Panel::bottom("about").show_separator_line(false).frame(frame).show(ui, |ui| about::card(ui, app));
        }
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if reveals || search.changed() || category != self.category {
            list = list.vertical_scroll_offset(0.0);
        }
        focus::scroll(list, ui, !app.has_dialog(), |ui| self.list(ui, app, &items));
    }

    fn choose_category(&mut self, ui: &mut Ui, items: &[LibraryItem]) {
        let groups = || items.chunk_by(|one, other| one.category == other.category);
        self.category.take_if(|category| groups().all(|group| group[0].category != *category));
        let menu = ComboBox::from_id_salt("category").width(ui.available_width()).truncate();
        let menu = menu.icon(|ui, rect, visuals, _| Icon::DOWN.paint(ui.painter(), rect, visuals.text_color()));
        let menu = menu.selected_text(self.category.clone().unwrap_or(ALL.into())).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.selectable_value(&mut self.category, None, ALL);
            for group in groups() {
                let name = &group[0].category;
                ui.selectable_value(&mut self.category, Some(name.clone()), name.as_str());
            }
        });
        menu.response.accessible_name("Category");
    }

    fn list(&mut self, ui: &mut Ui, app: &mut AppState, items: &[LibraryItem]) {
        if items.is_empty() {
            ui.add_space(GAP);
            ui.weak(format!("Nothing matches “{}”.", self.query.trim()));
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for group in items.chunk_by(|one, other| one.category == other.category) {
            section_heading(ui, &group[0].category);
            for item in group {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), THUMBNAIL + 2.0 * ROW_MARGIN));
                // The rows just out of view are there too, for Tab to reach.
                if ui.is_rect_visible(rect.expand(2.0 * rect.height())) {
                    let builder = UiBuilder::new().id_salt((&item.category, &item.name)).max_rect(rect);
                    self.row(&mut ui.new_child(builder.layout(Layout::right_to_left(Align::Center))), app, item);
                } else {
                    ui.skip_ahead_auto_ids(1);
                }
            }
            ui.add_space(GAP / 2.0);
        }
    }

    fn row(&mut self, ui: &mut Ui, app: &mut AppState, item: &LibraryItem) {
        let rect = ui.max_rect();
        let mine = matches!(item.source, Source::MyPattern(_));
        let name = &item.name;
        let row = ui.interact(rect, ui.make_persistent_id("row"), Sense::click());
        row.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {name}")));
        if name.eq_ignore_ascii_case(&app.status.title) {
            ui.painter().rect_filled(rect, GAP, ui.visuals().selection.bg_fill);
        } else if row.contains_pointer() || row.has_focus() {
            ui.painter().rect_filled(rect, GAP, ui.visuals().widgets.inactive.weak_bg_fill);
        }

        ui.spacing_mut().item_spacing.x = 0.0;
        ui.add_space(ROW_MARGIN);
        if mine {
            Popup::menu(&flat_icon_button(ui, Icon::MORE, &format!("Rename or delete {name}"))).show(|ui| {
                if ui.button("Rename…").clicked() {
                    app.open(DialogKind::Rename(item.name.clone()));
                }
                Control::new("Delete…", File::Delete(item.name.clone())).menu_item(ui, app);
            });
        }
        // The label is shown for the row under the pointer, and always for a finger, which cannot hover.
        let stamp = if row.contains_pointer() || app.uses_fingers() {
            Button::new((Icon::STAMP.atom(), "Stamp"))
        } else {
            icon_button(Icon::STAMP)
        };
        let stamp = ui.add(stamp.frame_when_inactive(false)).accessible_name(format!("Stamp {name} into the pattern"));
        let stamp = stamp.on_hover_text("Add it to the board, where you choose");
        if stamp.clicked() {
            // The keys that move and place a stamp are the board's.
            stamp.surrender_focus();
            app.act(Edit::Stamp(item.source.clone()));
            app.reveal_board();
        }

        let picture = Rect::from_min_size(rect.min + Vec2::splat(ROW_MARGIN), Vec2::splat(THUMBNAIL));
        self.paint_thumbnail(ui, app, item, picture.round_to_pixels(ui.pixels_per_point()));
        let caption = Rect::from_x_y_ranges(picture.right() + 10.0..=ui.cursor().right(), rect.y_range());
        paint_caption(ui, caption, name, if item.credit.is_empty() { &item.about } else { &item.credit });

        let tip = |ui: &mut Ui| {
            ui.label(RichText::new(name).size(15.0));
            for text in [&item.credit, &item.about].into_iter().filter(|text| !text.is_empty()) {
                ui.weak(text);
            }
        };
        if row.on_hover_ui(tip).clicked() {
            open(app, item);
        }
    }

    fn paint_thumbnail(&mut self, ui: &Ui, app: &mut AppState, item: &LibraryItem, rect: Rect) {
        let side = (THUMBNAIL * ui.pixels_per_point()).round() as u32;
        if let Some(image) = app.workspace.thumbnail(&item.source, side) {
            let texture = self.thumbnails.entry((item.category.clone(), item.name.clone())).or_default();
            egui::Image::new(texture.update(ui, &image)).corner_radius(6).paint_at(ui, rect);
        }
        ui.painter().rect_stroke(rect, 6, ui.visuals().window_stroke, egui::StrokeKind::Inside);
    }
}

fn open(app: &mut AppState, item: &LibraryItem) {
    app.act(File::Open(item.source.clone()));
    app.reveal_board();
}

/// A name with a second line below it, each cut to the width of `rect`.
fn paint_caption(ui: &Ui, rect: Rect, name: &str, detail: &str) {
    let line = |text: &str, size, color| {
        let job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), color);
        ui.painter().layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(rect.width()), ..job })
    };
    let (strong, weak) = (ui.visuals().text_color(), ui.visuals().weak_text_color());
    let top = rect.left_center() - vec2(0.0, if detail.is_empty() { 8.0 } else { 17.0 });
    ui.painter().galley(top, line(name, 14.0, strong), strong);
    ui.painter().galley(top + vec2(0.0, 20.0), line(detail, 12.0, weak), weak);
}
