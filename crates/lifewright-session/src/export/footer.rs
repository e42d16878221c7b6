//! What a picture has below the cells: a caption, the generation, and the population over time.

use std::io::{self, Write};

use lifewright_core::Int;
use vello_cpu::color::OpaqueColor;
use vello_cpu::kurbo::{Affine, BezPath, Point};
use vello_cpu::{Pixmap, RenderContext, Resources};

use super::svg_shapes::{escape, hex};
use super::{ExportOptions, font};
use crate::text::{brief_number, short_number};
use crate::theme::{Colors, Rgb, mix};

/// The edges of letters and lines get this many shades. More would crowd a GIF's palette.
const SHADES: f64 = 7.0;
/// In heights of a letter.
const LINE: f64 = 1.5;
const GRAPH: f64 = 9.0;

/// A generation and its population.
pub(super) type Count = (Int, Int);

#[derive(Clone, Debug)]
pub(super) struct Footer {
    width: u32,
    pub(super) height: u32,
    /// Of the letters, in pixels.
    size: f64,
    caption: Vec<String>,
    shows_generation: bool,
    shows_graph: bool,
    colors: Colors,
}

enum Shape {
    /// From its left end, or with `is_right` up to that point.
    Text {
        text: String,
        at: Point,
        size: f64,
        is_right: bool,
    },
    Line {
        points: Vec<Point>,
        width: f64,
    },
}

impl Footer {
    /// For a picture of this width. It has no height if nothing is asked for.
    pub(super) fn new(width: u32, options: &ExportOptions) -> Self {
        let size = (f64::from(width) / 34.0).clamp(12.0, 40.0).round();
        let caption = wrap(options.caption.as_deref().unwrap_or_default(), size, f64::from(width) - 2.0 * size);
        let (shows_generation, shows_graph) = (options.shows_generation, options.shows_graph);
        let rows =
            LINE * (caption.len() + usize::from(shows_generation)) as f64 + if shows_graph { GRAPH } else { 0.0 };
        let height = if rows > 0.0 { ((rows + 1.0) * size) as u32 } else { 0 };
        Self { width, height, size, caption, shows_generation, shows_graph, colors: options.theme.colors() }
    }

    fn shapes(&self, generation: &Int, counts: &[Count]) -> Vec<(Shape, Rgb)> {
        let lines = self
            .caption
            .iter()
            .cloned()
            .chain(self.shows_generation.then(|| format!("Generation {}", short_number(generation))));
        let text = |(text, row)| Shape::Text {
            text,
            at: Point::new(self.size, LINE * self.size * f64::from(row)),
            size: self.size,
            is_right: false,
        };
        let mut shapes: Vec<_> = lines.zip(1..).map(|line| (text(line), self.colors.live)).collect();
        if self.shows_graph {
            shapes.extend(self.graph(generation, counts));
        }
        shapes
    }

    /// The axes are for all of `counts`, and the line goes as far as `generation`.
    fn graph(&self, generation: &Int, counts: &[Count]) -> Vec<(Shape, Rgb)> {
        let (Some((first, _)), Some((last, _))) = (counts.first(), counts.last()) else { return Vec::new() };
        let most = counts.iter().map(|(_, population)| population.clone()).fold(Int::from(1), Int::max);
        let (size, faint) = (0.75 * self.size, mix(self.colors.background, self.colors.live, 0.65));
        let left = self.size + font::outline(&brief_number(&most), size).1 + size / 2.0;
        let (right, bottom) = (f64::from(self.width) - self.size, f64::from(self.height) - 2.0 * self.size);
        let top = bottom - (GRAPH - 3.0) * self.size;
        let share = |part: &Int, whole: &Int| {
            (part << 20u32).div_rem(whole).map_or(0.0, |(share, _)| share.to_f64() / f64::from(1 << 20))
        };
        let place = |(at, population): &Count| {
            Point::new(
                left + (right - left) * share(&(at - first), &(last - first)),
                bottom - (bottom - top) * share(population, &most),
            )
        };
        let so_far = &counts[..counts.partition_point(|(at, _)| at <= generation)];
        let label = |text: String, x, y, is_right| (Shape::Text { text, at: Point::new(x, y), size, is_right }, faint);
        let now = so_far
            .last()
            .filter(|(at, _)| at == generation)
            .map(|(_, population)| format!(" {}", short_number(population)));
        vec![
            (
                Shape::Line {
                    points: [(left, top), (left, bottom), (right, bottom)].map(Point::from).into(),
                    width: 1.0,
                },
                faint,
            ),
            (
                Shape::Line { points: so_far.iter().map(place).collect(), width: (self.size / 9.0).max(1.5) },
                self.colors.accent,
            ),
            label(format!("Population{}", now.unwrap_or_default()), left, top - 0.6 * size, false),
            label(brief_number(&most), left - size / 2.0, top + 0.7 * size, true),
            label("0".into(), left - size / 2.0, bottom, true),
            label(brief_number(first), left, bottom + 1.4 * size, false),
            label(format!("generation {}", brief_number(last)), right, bottom + 1.4 * size, true),
        ]
    }

    /// Its pixels in reading order. `to_pixel` is called for each colour, not for each pixel.
    pub(super) fn paint<T: Copy>(
        &self,
        generation: &Int,
        counts: &[Count],
        mut to_pixel: impl FnMut(Rgb) -> T,
    ) -> Vec<T> {
        let (width, height) = (self.width as u16, self.height as u16);
        let mut pixels = vec![to_pixel(self.colors.background); usize::from(width) * usize::from(height)];
        for shapes in self.shapes(generation, counts).chunk_by(|one, other| one.1 == other.1) {
            let (mut context, mut coverage) = (RenderContext::new(width, height), Pixmap::new(width, height));
            context.set_paint(OpaqueColor::<vello_cpu::color::Srgb>::WHITE);
            shapes.iter().for_each(|(shape, _)| context.fill_path(&shape.outline()));
            context.flush();
            context.render(&mut coverage, &mut Resources::new());
            let shades: Vec<T> = (0..=SHADES as u32)
                .map(|shade| to_pixel(mix(self.colors.background, shapes[0].1, f64::from(shade) / SHADES)))
                .collect();
            for (pixel, covered) in pixels.iter_mut().zip(coverage.data()).filter(|(_, covered)| covered.a > 0) {
                // The font is thin, so its edges are drawn stronger than they are.
                *pixel = shades[((f64::from(covered.a) / 255.0).powf(0.7) * SHADES).round() as usize];
            }
        }
        pixels
    }

    /// It begins `top` pixels down the picture.
    pub(super) fn write_svg(
        &self,
        out: &mut impl Write,
        top: u32,
        generation: &Int,
        counts: &[Count],
    ) -> io::Result<()> {
        let Self { width, height, .. } = self;
        writeln!(out, r#"<g transform="translate(0 {top})" font-family="Ubuntu, sans-serif" shape-rendering="auto">"#)?;
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(self.colors.background))?;
        for (shape, color) in self.shapes(generation, counts) {
            match (shape, hex(color)) {
                (Shape::Text { text, at: Point { x, y }, size, is_right }, color) => {
                    let (anchor, text) = (if is_right { "end" } else { "start" }, escape(&text));
                    writeln!(
                        out,
                        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" text-anchor="{anchor}" fill="{color}">{text}</text>"#
                    )?;
                }
                (Shape::Line { points, width }, color) => {
                    let points =
                        points.iter().map(|Point { x, y }| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
                    writeln!(
                        out,
                        r#"<polyline points="{points}" fill="none" stroke="{color}" stroke-width="{width:.1}" stroke-linejoin="round"/>"#
                    )?;
                }
            }
        }
        writeln!(out, "</g>")
    }
}

impl Shape {
    fn outline(&self) -> BezPath {
        match self {
            Self::Text { text, at, size, is_right } => {
                let (letters, width) = font::outline(text, *size);
                Affine::translate(((at.x - if *is_right { width } else { 0.0 }).round(), at.y.round())) * letters
            }
            // A strip along each piece, a little longer than it, so that the corners are closed.
            Self::Line { points, width } => {
                let mut path = BezPath::new();
                for &[from, to] in points.array_windows().filter(|[from, to]| from != to) {
                    let along = (to - from).normalize() * (width / 2.0);
                    let (from, to, aside) = (from - along / 2.0, to + along / 2.0, along.turn_90());
                    path.move_to(from + aside);
                    [to + aside, to - aside, from - aside].into_iter().for_each(|corner| path.line_to(corner));
                    path.close_path();
                }
                path
            }
        }
    }
}

/// Lines no wider than `width`, broken at spaces where there are any.
fn wrap(text: &str, size: f64, width: f64) -> Vec<String> {
    // A viewer of an SVG may have a wider font.
    let fits = |line: &str| font::outline(line, size).1 <= 0.9 * width;
    let mut lines = Vec::new();
    for paragraph in text.trim().lines() {
        let mut line = String::new();
        for letter in paragraph.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
            line.push(letter);
            if !fits(&line) && line.len() > letter.len_utf8() {
                let rest = line.split_off(line.rfind(' ').unwrap_or(line.len() - letter.len_utf8()));
                lines.push(std::mem::replace(&mut line, rest.trim_start().into()));
            }
        }
        lines.push(line);
    }
    lines
}
