//! The outlines of a line of text.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use vello_cpu::kurbo::{Affine, BezPath};

/// The window's font too. As a static it is in a program only once.
pub static FONT: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;

fn font() -> FontRef<'static> {
    FontRef::new(FONT).expect("the font is compiled in")
}

/// The first character of `text` that the font lacks.
pub(super) fn missing(text: &str) -> Option<char> {
    let map = font().charmap();
    text.chars().find(|&letter| map.map(letter).is_none())
}

/// The letters, from the origin along the x axis, and their width. One that the font lacks counts as a square.
pub(super) fn outline(text: &str, size: f64) -> (BezPath, f64) {
    let (font, size_in_pixels) = (font(), Size::new(size as f32));
    let (map, glyphs, metrics) =
        (font.charmap(), font.outline_glyphs(), font.glyph_metrics(size_in_pixels, LocationRef::default()));
    let (mut path, mut width) = (BezPath::new(), 0.0);
    for id in text.chars().map(|letter| map.map(letter)) {
        let mut pen = Pen::default();
        if let Some(glyph) = id.and_then(|id| glyphs.get(id))
            && glyph.draw(size_in_pixels, &mut pen).is_ok()
        {
            path.extend(Affine::translate((width, 0.0)) * Affine::FLIP_Y * pen.0);
        }
        width += id.and_then(|id| metrics.advance_width(id)).map_or(size, f64::from);
    }
    (path, width)
}

#[derive(Default)]
struct Pen(BezPath);

fn point(x: f32, y: f32) -> (f64, f64) {
    (x.into(), y.into())
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(point(x, y));
    }

    fn quad_to(&mut self, by_x: f32, by_y: f32, x: f32, y: f32) {
        self.0.quad_to(point(by_x, by_y), point(x, y));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.0.curve_to(point(first_x, first_y), point(second_x, second_y), point(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
