//! Writing an SVG: the painter's picture as layers of rectangles.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::ops::Range;

use lifewright_core::{Document, Raster, Tiling};

use super::footer::{Count, Footer};
use super::svg_shapes::{self, LONGEST_PATH, escape, hex, runs};
use crate::theme::lines::{Lines, Part};
use crate::theme::projection::Projection;
use crate::theme::{Painter, Rgb, Shading, ant};

/// Columns and rows of pixels.
type Rectangle = (Range<usize>, Range<usize>);

pub(super) fn write(
    out: &mut dyn Write,
    document: &Document,
    projection: &Projection,
    raster: &Raster,
    painter: &mut Painter,
    (footer, counts): (&Footer, &[Count]),
) -> io::Result<()> {
    let out = &mut BufWriter::new(out);
    let (rule, width, height) = (document.rule(), projection.size[0], projection.size[1] + footer.height);
    let (theme, lines) = (painter.theme(), painter.lines(raster, rule));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" shape-rendering="crispEdges" role="img">"#
    )?;
    writeln!(out, "<title>{}</title>", escape(document.name().unwrap_or("A pattern of cells")))?;
    let facts = format!("Generation {:#} in the rule {rule}.", document.generation());
    let notes = document.comments().iter().map(String::as_str).chain(document.author());
    writeln!(out, "<desc>{}</desc>", escape(&notes.chain([facts.as_str()]).collect::<Vec<_>>().join("\n")))?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(theme.colors().background))?;

    if projection.tiling == Tiling::Square {
        // Later shapes cover earlier ones, so they are written in the order of `Part`. Live cells come after their outlines.
        write_path(out, theme.part_color(Part::Outline), &stripes(&lines, Part::Outline))?;
        write_cells(out, raster, &painter.shade(raster, rule, &document.generation()))?;
        svg_shapes::write_icons(out, projection, raster, rule, theme)?;
        for part in Part::ALL.into_iter().filter(|&part| part > Part::Outline) {
            write_path(out, theme.part_color(part), &stripes(&lines, part))?;
        }
    } else {
        svg_shapes::write_tiling(out, projection, raster, document, painter)?;
    }
    for triangle in ant::triangles(raster, rule) {
        let points = triangle.map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
        writeln!(out, r#"<polygon points="{points}" fill="{}" shape-rendering="auto"/>"#, hex(ant::COLOR))?;
    }
    if footer.height > 0 {
        footer.write_svg(out, projection.size[1], &document.generation(), counts)?;
    }
    writeln!(out, "</svg>")?;
    out.flush()
}

fn write_cells(out: &mut impl Write, raster: &Raster, shading: &Shading) -> io::Result<()> {
    let mut paths: BTreeMap<Rgb, Vec<Rectangle>> = BTreeMap::new();
    for (row, rows) in runs(raster.rows()) {
        let marks = &shading.marks[row as usize * raster.stride()..];
        let marks: Vec<_> = raster.columns().iter().map(|&column| marks[column as usize]).collect();
        for (mark, columns) in runs(&marks).filter(|&(mark, _)| mark != 0) {
            let color = shading.colors[usize::from(mark)];
            let path = paths.entry(color).or_default();
            path.push((columns, rows.clone()));
            if path.len() == LONGEST_PATH {
                write_path(out, color, &std::mem::take(path))?;
            }
        }
    }
    paths.iter().try_for_each(|(&color, path)| write_path(out, color, path))
}

fn stripes(lines: &Lines, part: Part) -> Vec<Rectangle> {
    let spans = |parts| runs(parts).filter(|&(other, _)| other == part).map(|(_, span)| span);
    let upright = spans(&lines.columns).map(|columns| (columns, 0..lines.rows.len()));
    upright.chain(spans(&lines.rows).map(|rows| (0..lines.columns.len(), rows))).collect()
}

fn write_path(out: &mut impl Write, color: Rgb, rectangles: &[Rectangle]) -> io::Result<()> {
    if rectangles.is_empty() {
        return Ok(());
    }
    write!(out, r#"<path fill="{}" d=""#, hex(color))?;
    for (columns, rows) in rectangles {
        write!(out, "M{} {}h{}v{}H{0}z", columns.start, rows.start, columns.len(), rows.len())?;
    }
    writeln!(out, r#""/>"#)
}
