//! The parts of an SVG that are not upright rectangles: hexagons, triangles and icons.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::Range;

use lifewright_core::{Document, Raster, Rule};

use crate::geometry;
use crate::theme::cell_map::shows_shapes;
use crate::theme::lines::{Grid, Style, gap_and_outline};
use crate::theme::projection::{Point, Projection, points_up};
use crate::theme::{Painter, Rgb, Theme, icons};

/// XML parsers refuse a very long attribute, so a path holds no more shapes than this.
pub(super) const LONGEST_PATH: usize = 20_000;

pub(super) fn write_tiling(
    out: &mut impl Write,
    projection: &Projection,
    raster: &Raster,
    document: &Document,
    painter: &mut Painter,
) -> io::Result<()> {
    let (rule, theme, scale) = (document.rule(), painter.theme(), raster.view().scale());
    let (style, grid, origin) = (painter.style(scale), geometry::grid(rule), raster.origin());
    let shading = painter.shade(raster, rule, &document.generation());
    let side = scale * f64::from(raster.level()).exp2();
    let shape = |at: usize| {
        let (x, y) = corner(raster, at);
        let (column, row) = (&origin.0 + at % raster.stride(), &origin.1 + at / raster.stride());
        let corners = match shows_shapes(raster) {
            true if grid.as_ref().is_some_and(|grid| !grid.contains(&column, &row)) => return None,
            true => projection.outline((x, y), points_up(rule, &column, &row)),
            false => [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]
                .map(|corner| projection.to_screen(corner))
                .into(),
        };
        let [width, height] = projection.size.map(|pixels| -side..f64::from(pixels) + side);
        corners.iter().any(|(x, y)| width.contains(x) && height.contains(y)).then_some(corners)
    };

    let mut fills: BTreeMap<Rgb, Vec<usize>> = BTreeMap::new();
    for (at, &mark) in shading.marks.iter().enumerate().filter(|(_, mark)| **mark != 0) {
        fills.entry(shading.colors[usize::from(mark)]).or_default().push(at);
    }
    for (color, samples) in fills {
        write_polygons(out, &format!(r#"fill="{}""#, hex(color)), samples.into_iter().filter_map(shape))?;
    }
    write_icons(out, projection, raster, rule, theme)?;
    let stroke = |color: Rgb, width: f64| format!(r#"fill="none" stroke="{}" stroke-width="{width}""#, hex(color));
    if style != Style::Lines(Grid::Off) {
        let width = if style == Style::Squares { gap_and_outline(scale).1 } else { 1.0 };
        write_polygons(out, &stroke(theme.colors().grid, width), (0..raster.samples().len()).filter_map(shape))?;
    }
    let rim = grid.iter().map(|grid| projection.corners(grid, 8.0).into());
    write_polygons(out, &stroke(theme.colors().rim, 2.0), rim)
}

/// Each icon is written once, and used for each cell in its state.
pub(super) fn write_icons(
    out: &mut impl Write,
    projection: &Projection,
    raster: &Raster,
    rule: &Rule,
    theme: Theme,
) -> io::Result<()> {
    if !icons::are_shown(raster, rule, theme) {
        return Ok(());
    }
    for state in raster.samples().iter().copied().collect::<BTreeSet<u8>>() {
        let side = rule.icon(state).map_or(0, |icon| icon.side());
        let Some(pixels) = theme.icon(rule, state, side) else { continue };
        let (unit, origin) = (raster.view().scale() / side as f64, projection.to_screen((0.0, 0.0)));
        let [(a, b), (c, d)] = [(unit, 0.0), (0.0, unit)]
            .map(|axis| projection.to_screen(axis))
            .map(|(x, y)| (x - origin.0, y - origin.1));
        write!(
            out,
            r#"<defs><g id="state{state}" transform="matrix({a:.5} {b:.5} {c:.5} {d:.5} 0 0)" shape-rendering="auto">"#
        )?;
        let mut paths: BTreeMap<Rgb, String> = BTreeMap::new();
        for (y, row) in pixels.chunks(side).enumerate() {
            for (color, columns) in runs(row).filter(|(color, _)| *color != theme.colors().background) {
                *paths.entry(color).or_default() += &format!("M{} {y}h{}v1H{0}z", columns.start, columns.len());
            }
        }
        paths.iter().try_for_each(|(&color, path)| write!(out, r#"<path fill="{}" d="{path}"/>"#, hex(color)))?;
        writeln!(out, "</g></defs>")?;
        for (at, _) in raster.samples().iter().enumerate().filter(|(_, other)| **other == state) {
            let (x, y) = projection.to_screen(corner(raster, at));
            writeln!(out, r##"<use href="#state{state}" x="{x:.1}" y="{y:.1}"/>"##)?;
        }
    }
    Ok(())
}

/// The pixel of the plane at which the sample with this index begins.
fn corner(raster: &Raster, at: usize) -> Point {
    let ((x, y), side) = (raster.origin(), raster.view().scale() * f64::from(raster.level()).exp2());
    let (left, top) = raster.view().pixel_of(x, y);
    (left + (at % raster.stride()) as f64 * side, top + (at / raster.stride()) as f64 * side)
}

fn write_polygons(
    out: &mut impl Write,
    attributes: &str,
    polygons: impl Iterator<Item = Vec<Point>>,
) -> io::Result<()> {
    let mut polygons = polygons.peekable();
    while polygons.peek().is_some() {
        write!(out, r#"<path {attributes} shape-rendering="auto" d=""#)?;
        for corners in polygons.by_ref().take(LONGEST_PATH) {
            write!(out, "M{}z", corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" "))?;
        }
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}

/// Each run of equal values, and where it lies.
pub(super) fn runs<T: Copy + PartialEq>(values: &[T]) -> impl Iterator<Item = (T, Range<usize>)> {
    values.chunk_by(|a, b| a == b).scan(0, |end, run| {
        *end += run.len();
        Some((run[0], *end - run.len()..*end))
    })
}

pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Escapes markup, and replaces the characters that XML does not allow at all.
pub(super) fn escape(text: &str) -> String {
    let forbidden = |symbol: char| symbol.is_control() && symbol != '\n' || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_text(&text.replace(forbidden, " ")).into_owned()
}
