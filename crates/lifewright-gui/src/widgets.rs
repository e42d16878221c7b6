//! Small pieces that several parts of the window use.

use std::sync::Arc;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Atom, Atoms, Button, Color32, ColorImage, FontId, Frame, Label, Layout, Margin, Response, RichText,
    Sense, Slider, Stroke, TextEdit, TextFormat, TextureHandle, TextureOptions, Ui, vec2,
};
use lifewright_session::{Image, UndoAction};

use crate::icons::Icon;
use crate::style::{GAP, PRIMARY};

pub(crate) fn icon_button(icon: Icon) -> Button<'static> {
    Button::new(icon.atom())
}

/// An icon above its name, in about the width of the icon's own button.
pub(crate) fn captioned_button(ui: &Ui, icon: Icon, name: &str) -> Button<'static> {
    let caption = ui.painter().layout_no_wrap(name.into(), FontId::proportional(10.5), Color32::PLACEHOLDER);
    // The caption reaches into the button's padding.
    let size = vec2((caption.size().x - GAP).max(16.0), 26.0);
    Button::new(Atom::paint(size, move |ui, args| {
        let (rect, color) = (args.rect, args.fallback_text_color);
        icon.paint(ui.painter(), rect.translate(vec2(0.0, -7.0)), color);
        ui.painter().galley(rect.center_bottom() - vec2(caption.size().x / 2.0, 10.0), caption.clone(), color);
    }))
}

/// A frameless button with only an icon, whose `name` is its tooltip.
pub(crate) fn flat_icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    ui.add(icon_button(icon).frame_when_inactive(false)).accessible_name(name).on_hover_text(name)
}

pub(crate) fn primary_button(label: &str) -> Button<'static> {
    Button::new(centred(RichText::new(label).color(Color32::WHITE))).fill(PRIMARY).stroke(Stroke::new(1.0, PRIMARY))
}

/// The text of a button that may be wider than it.
pub(crate) fn centred(text: impl Into<RichText>) -> Atoms<'static> {
    Atoms::new((Atom::grow(), text.into(), Atom::grow()))
}

/// The text of a choice: its name, a note beside it, and a line about it.
pub(crate) fn two_lines(ui: &Ui, name: &str, aside: &str, about: &str) -> LayoutJob {
    let format = |size, color| TextFormat::simple(FontId::proportional(size), color);
    let secondary = format(12.5, ui.visuals().weak_text_color());
    let mut job = LayoutJob::default();
    job.append(name, 0.0, format(14.0, ui.visuals().text_color()));
    job.append(aside, GAP, secondary.clone());
    job.append(&format!("\n{about}"), 0.0, TextFormat { line_height: Some(17.0), ..secondary });
    job
}

/// Says what a control does and which key does the same, even while it is disabled.
pub(crate) fn tooltip(response: Response, text: &str, keys: impl Fn() -> Option<String>) -> Response {
    let content = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(text);
            if let Some(keys) = keys() {
                key_cap(ui, &keys);
            }
        });
    };
    response.on_hover_ui(content).on_disabled_hover_ui(content)
}

/// Such as "Undo drawing", or only the verb if there is no action.
pub(crate) fn undo_label(verb: &str, action: Option<UndoAction>) -> String {
    action.map_or(verb.to_owned(), |action| format!("{verb} {action}"))
}

pub(crate) fn key_cap(ui: &mut Ui, keys: &str) {
    let widget = ui.visuals().widgets.inactive;
    Frame::new().fill(widget.weak_bg_fill).corner_radius(4).inner_margin(Margin::symmetric(6, 2)).show(ui, |ui| {
        ui.add(Label::new(RichText::new(keys).monospace()).extend());
    });
}

pub(crate) fn section_heading(ui: &mut Ui, text: &str) {
    ui.add_space(GAP / 2.0);
    ui.label(RichText::new(text.to_uppercase()).size(11.5).extra_letter_spacing(0.8).weak());
}

/// A name on the left and its value on the right.
pub(crate) fn fact(ui: &mut Ui, name: &str, value: &str) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(92.0, 0.0), Layout::top_down(Align::Min), |ui| {
            ui.take_available_width();
            ui.weak(name);
        });
        ui.add(Label::new(value).wrap().selectable(true));
    });
}

/// A row of a form: a label in a column of its own, and the controls that it names.
pub(crate) fn form_row(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(72.0, 28.0), Layout::left_to_right(Align::Center), |ui| {
            ui.take_available_width();
            ui.weak(name);
        });
        ui.horizontal_wrapped(add);
    });
}

/// A field of one line, as wide as there is room for.
pub(crate) fn text_field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint.to_owned()).desired_width(f32::INFINITY).align(Align2::LEFT_CENTER)
}

/// A slider with no number beside it. Its handle would otherwise be as tall as a button.
pub(crate) fn bare_slider(ui: &mut Ui, slider: Slider, width: f32, enabled: bool) -> Response {
    let add = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().slider_width = width;
        ui.visuals_mut().selection.bg_fill = PRIMARY;
        ui.add(slider.show_value(false).smart_aim(false))
    };
    ui.add_enabled_ui(enabled, add).inner
}

/// Lays `add` out from the right end of a row.
pub(crate) fn from_right<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), add).inner
}

/// A line between groups of controls in a row.
pub(crate) fn divider(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(5.0, 20.0), Sense::hover());
    ui.painter().vline(rect.center().x, rect.y_range(), ui.visuals().widgets.noninteractive.bg_stroke);
}

/// The words at the start of a floating bar.
pub(crate) fn bar_caption(ui: &mut Ui, text: &str) {
    ui.add_space(GAP);
    ui.label(text);
    ui.add_space(GAP / 2.0);
    divider(ui);
}

/// A texture, and the image that it was made from.
#[derive(Default)]
pub(crate) struct ImageTexture(Option<(TextureHandle, Arc<Image>)>);

impl ImageTexture {
    /// The texture of `image`, which is uploaded only if it is not the one from the last call.
    pub fn update(&mut self, ui: &Ui, image: &Arc<Image>) -> &TextureHandle {
        let load = || (ui.load_texture("image", color_image(image), TextureOptions::NEAREST), image.clone());
        let (texture, shown) = self.0.get_or_insert_with(load);
        if !Arc::ptr_eq(&std::mem::replace(shown, image.clone()), image) {
            texture.set(color_image(image), TextureOptions::NEAREST);
        }
        texture
    }
}

fn color_image(image: &Image) -> ColorImage {
    let pixels = bytemuck::try_cast_slice(&image.pixels).map_or_else(
        |_| image.pixels.iter().map(|&[red, green, blue, _]| Color32::from_rgb(red, green, blue)).collect(),
        <[Color32]>::to_vec,
    );
    ColorImage::new([image.width as usize, image.height as usize], pixels)
}
