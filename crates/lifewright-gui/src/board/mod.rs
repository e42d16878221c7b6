//! The board: the workspace's picture, with what is drawn over it.

mod overlay;
mod pointer;

use eframe::egui::{Color32, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, emath::GuiRounding, pos2, vec2};
use lifewright_session::{Area, Look};

use crate::state::AppState;
use crate::widgets::ImageTexture;

#[derive(Default)]
pub(crate) struct Board {
    pointer: pointer::Tracker,
    size: (u32, u32),
    texture: ImageTexture,
}

/// Converts between egui's points and the pixels of the workspace's frame.
#[derive(Clone, Copy)]
struct Canvas {
    rect: Rect,
    pixels_per_point: f32,
}

impl Canvas {
    fn pixel(self, point: Pos2) -> (f64, f64) {
        let offset = (point - self.rect.min) * self.pixels_per_point;
        (offset.x.into(), offset.y.into())
    }

    fn point(self, (x, y): (f64, f64)) -> Pos2 {
        self.rect.min + vec2(x as f32, y as f32) / self.pixels_per_point
    }

    /// The corners of `area`, clockwise from the top left, with `margin` around it and at least `least` across.
    fn corners(self, area: Area, least: f32, margin: f32) -> Option<[Pos2; 4]> {
        let (rect, slant) = (self.points(area), vec2(area.slant / self.pixels_per_point, 0.0));
        let rect = rect.expand2((Vec2::splat(least) - rect.size()).max(Vec2::ZERO) / 2.0).expand(margin);
        // Trimmed to a little beyond the board, so that the dashes of a long side cost no more than those in view.
        let rect = if area.slant == 0.0 { rect.intersect(self.rect.expand(32.0)) } else { rect };
        rect.is_positive()
            .then(|| [rect.left_top() + slant, rect.right_top(), rect.right_bottom() - slant, rect.left_bottom()])
    }

    fn points(self, area: Area) -> Rect {
        let pixels = Rect::from_min_max(pos2(area.left, area.top), pos2(area.right, area.bottom));
        (pixels / self.pixels_per_point).translate(self.rect.min.to_vec2())
    }
}

impl Board {
    /// Fills `ui` and returns the area that it took. While a menu or dialog has `covered` it, it takes no input.
    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState, covered: bool) -> Rect {
        let pixels_per_point = ui.pixels_per_point();
        let rect = ui.available_rect_before_wrap().round_to_pixels(pixels_per_point);
        let canvas = Canvas { rect, pixels_per_point };
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));

        let largest = ui.input(|input| input.max_texture_side) as f32;
        let pixels = |points: f32| (points * pixels_per_point).round().clamp(1.0, largest) as u32;
        let size = (pixels(rect.width()), pixels(rect.height()));
        if std::mem::replace(&mut self.size, size) != size {
            app.act(Look::Resize(size.0, size.1));
        }
        self.pointer.read(ui, app, canvas, covered);

        let frame = app.workspace.frame();
        let texture = self.texture.update(ui, &frame.image);
        let painter = ui.painter_at(rect);
        let place = Rect::from_min_size(rect.min, texture.resolution_vec2() / pixels_per_point);
        painter.image(texture.id(), place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        overlay::paint(&painter, canvas, &frame, app);
        rect
    }
}
