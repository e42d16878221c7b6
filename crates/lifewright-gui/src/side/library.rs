//! The library and My patterns, with search and thumbnails.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    self, Align, Button, ComboBox, FontId, Frame, Key, Layout, Margin, Panel, Popup, Rect, RichText, Role, ScrollArea,
    Sense, TextureHandle, TextureOptions, Ui, UiBuilder, Vec2, WidgetInfo, emath::GuiRounding, vec2,
};
use lifewright_session::{Edit, File, Image, Request, ShelfItem, Source};

use super::about;
use crate::control::Control;
use crate::desk::Desk;
use crate::dialogs::NameDialog;
use crate::icons::Icon;
use crate::style::{GAP, Room};
use crate::widgets::{color_image, from_right, icon_button, quiet_icon, section_heading, text_field};

const THUMBNAIL: f32 = 48.0;
const ROW_MARGIN: f32 = 4.0;
const ALL: &str = "All categories";

#[derive(Default)]
pub(super) struct Library {
    query: String,
    category: Option<String>,
    /// By category and name, each with the image that it was made from.
    thumbnails: HashMap<(String, String), (Arc<Image>, TextureHandle)>,
}

impl Library {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let search = text_field(&mut self.query, "Search by name, kind or finder").prefix(Icon::SEARCH.atom());
        let search = ui.add(search).accessible_name("Search the library");
        if std::mem::take(&mut desk.start_search) {
            search.request_focus();
        }
        if search.changed() {
            self.category = None;
        }
        let mut items = desk.session.shelf(&self.query);
        let category = self.category.clone();
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                let keep = Control::new("Add your own", Request::Keep).tip("Save the board to My patterns");
                keep.text_button(ui, desk);
                self.choose_category(ui, &items);
            });
        });
        items.retain(|item| self.category.as_ref().is_none_or(|category| *category == item.category));
        if search.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !self.query.is_empty()
            && let Some(best) = items.first()
        {
            open(desk, best);
        }

        if ui.available_height() > 300.0 && !desk.session.document().comments().is_empty() {
            let frame = Frame::new().inner_margin(Margin { top: 6, bottom: 2, ..Margin::ZERO });
            Panel::bottom("about").show_separator_line(false).frame(frame).show(ui, |ui| about::card(ui, desk));
        }
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if search.changed() || category != self.category {
            list = list.vertical_scroll_offset(0.0);
        }
        list.show(ui, |ui| self.list(ui, desk, &items));
    }

    fn choose_category(&mut self, ui: &mut Ui, items: &[ShelfItem]) {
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

    fn list(&mut self, ui: &mut Ui, desk: &mut Desk, items: &[ShelfItem]) {
        if items.is_empty() {
            ui.add_space(GAP);
            ui.weak(format!("Nothing matches “{}”.", self.query.trim()));
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for group in items.chunk_by(|one, other| one.category == other.category) {
            section_heading(ui, &group[0].category);
            for item in group {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), THUMBNAIL + 2.0 * ROW_MARGIN));
                if ui.is_rect_visible(rect) {
                    let builder = UiBuilder::new().id_salt((&item.category, &item.name)).max_rect(rect);
                    self.row(&mut ui.new_child(builder.layout(Layout::right_to_left(Align::Center))), desk, item);
                } else {
                    ui.skip_ahead_auto_ids(1);
                }
            }
            ui.add_space(GAP / 2.0);
        }
    }

    fn row(&mut self, ui: &mut Ui, desk: &mut Desk, item: &ShelfItem) {
        let rect = ui.max_rect();
        let mine = matches!(item.source, Source::Mine(_));
        let name = &item.name;
        let row = ui.interact(rect, ui.make_persistent_id("row"), Sense::click());
        row.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {name}")));
        if name.eq_ignore_ascii_case(&desk.status.title) {
            ui.painter().rect_filled(rect, GAP, ui.visuals().selection.bg_fill);
        } else if row.contains_pointer() || row.has_focus() {
            ui.painter().rect_filled(rect, GAP, ui.visuals().widgets.inactive.weak_bg_fill);
        }

        ui.spacing_mut().item_spacing.x = 0.0;
        ui.add_space(ROW_MARGIN);
        if mine {
            Popup::menu(&quiet_icon(ui, Icon::MORE, &format!("Rename or delete {name}"))).show(|ui| {
                if ui.button("Rename…").clicked() {
                    desk.open(NameDialog::rename(&item.name));
                }
                Control::new("Delete…", File::Delete(item.name.clone())).menu_item(ui, desk);
            });
        }
        // The word is there for the row under the pointer, and always for a finger, which cannot point.
        let stamp = if row.contains_pointer() || desk.room == Room::Phone {
            Button::new((Icon::STAMP.atom(), "Stamp"))
        } else {
            icon_button(Icon::STAMP)
        };
        let stamp = ui.add(stamp.frame_when_inactive(false)).accessible_name(format!("Stamp {name} into the pattern"));
        if stamp.on_hover_text("Add it to the board, where you click").clicked() {
            desk.act(Edit::Stamp(item.source.clone()));
            desk.reveal_board();
        }

        let picture = Rect::from_min_size(rect.min + Vec2::splat(ROW_MARGIN), Vec2::splat(THUMBNAIL));
        self.paint_thumbnail(ui, desk, item, picture.round_to_pixels(ui.pixels_per_point()));
        let words = Rect::from_x_y_ranges(picture.right() + 10.0..=ui.cursor().right(), rect.y_range());
        paint_words(ui, words, name, if item.credit.is_empty() { &item.about } else { &item.credit });

        let tip = |ui: &mut Ui| {
            ui.label(RichText::new(name).size(15.0));
            for text in [&item.credit, &item.about].into_iter().filter(|text| !text.is_empty()) {
                ui.weak(text);
            }
        };
        if row.on_hover_ui(tip).clicked() {
            open(desk, item);
        }
    }

    fn paint_thumbnail(&mut self, ui: &Ui, desk: &mut Desk, item: &ShelfItem, rect: Rect) {
        let side = (THUMBNAIL * ui.pixels_per_point()).round() as u32;
        if let Some(image) = desk.session.thumbnail(&item.source, side) {
            let load = || (image.clone(), ui.load_texture("thumbnail", color_image(&image), TextureOptions::NEAREST));
            let known = self.thumbnails.entry((item.category.clone(), item.name.clone())).or_insert_with(load);
            if !Arc::ptr_eq(&known.0, &image) {
                *known = load();
            }
            egui::Image::new(&known.1).corner_radius(6).paint_at(ui, rect);
        }
        ui.painter().rect_stroke(rect, 6, ui.visuals().window_stroke, egui::StrokeKind::Inside);
    }
}

fn open(desk: &mut Desk, item: &ShelfItem) {
    desk.act(File::Open(item.source.clone()));
    desk.reveal_board();
}

/// A name with a lesser line below it, each cut to the width of `rect`.
fn paint_words(ui: &Ui, rect: Rect, name: &str, detail: &str) {
    let line = |text: &str, size, color| {
        let job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), color);
        ui.painter().layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(rect.width()), ..job })
    };
    let (strong, weak) = (ui.visuals().text_color(), ui.visuals().weak_text_color());
    let top = rect.left_center() - vec2(0.0, if detail.is_empty() { 8.0 } else { 17.0 });
    ui.painter().galley(top, line(name, 14.0, strong), strong);
    ui.painter().galley(top + vec2(0.0, 20.0), line(detail, 12.0, weak), weak);
}
