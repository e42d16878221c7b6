//! What is drawn over the cells: the selection, the stamp's outline, highlights and labels.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, StrokeKind, vec2};
use lifewright_core::Edges;
use lifewright_session::{Frame, Tool};

use super::Canvas;
use crate::state::AppState;
use crate::style::color;

pub(super) fn paint(painter: &Painter, canvas: Canvas, frame: &Frame, app: &AppState) {
    let colors = app.workspace.theme().colors();
    let accent = color(colors.accent);
    let line = Stroke::new(1.5, accent);

    paint_joined_rim(painter, canvas, frame, app);
    if let Some(corners) = frame.selection.and_then(|area| canvas.corners(area, 3.0, 0.75)) {
        painter.add(Shape::convex_polygon(corners.into(), accent.gamma_multiply(0.14), line));
    }
    if let Some([first, second, third, fourth]) = frame.stamp.and_then(|area| canvas.corners(area, 3.0, 0.0)) {
        painter.extend(Shape::dashed_line(&[first, second, third, fourth, first], line, 5.0, 4.0));
    } else if frame.scale >= f64::from(4.0 * canvas.pixels_per_point) && app.status.tool != Tool::Pan {
        painter.add(Shape::closed_line(frame.hover.iter().map(|&corner| canvas.point(corner)).collect(), line));
    }
    for corners in frame.highlights.iter().filter_map(|&area| canvas.corners(area, 6.0, 4.0)) {
        painter.add(Shape::convex_polygon(corners.into(), accent.gamma_multiply(0.2), Stroke::new(2.0, accent)));
    }
    paint_labels(painter, canvas, frame);
    if painter.ctx().input(|input| !input.raw.hovered_files.is_empty()) {
        painter.rect_filled(canvas.rect, 0, Color32::from_black_alpha(170));
        painter.text(
            canvas.rect.center(),
            Align2::CENTER_CENTER,
            "Drop to open",
            FontId::proportional(26.0),
            Color32::WHITE,
        );
    }
}

/// A wall is a solid line. Where the edges are joined, the line is broken and has arrows that point across it.
fn paint_joined_rim(painter: &Painter, canvas: Canvas, frame: &Frame, app: &AppState) {
    let has_walls = app.workspace.layer().document().rule().topology().edges() == Edges::Walls;
    // The painted rim is two pixels wide, and lies outside the board.
    let (pixel, colors) = (1.0 / canvas.pixels_per_point, app.workspace.theme().colors());
    let rim = frame.rim.filter(|&rim| !has_walls && canvas.points(rim).size().min_elem() >= 24.0);
    let Some(corners) = rim.and_then(|rim| canvas.corners(rim, 0.0, pixel)) else { return };
    let corners = [&corners[..], &corners[..1]].concat();
    for side in corners.windows(2) {
        painter.extend(Shape::dashed_line(side, Stroke::new(2.0 * pixel, color(colors.outside)), 7.0, 7.0));
        let along = (side[1] - side[0]).normalized();
        let (middle, out) = (side[0].lerp(side[1], 0.5), along.rot90());
        let arrow = vec![middle + out * 5.0 - along * 7.0, middle + out * 12.0, middle + out * 5.0 + along * 7.0];
        painter.line(arrow, Stroke::new(2.0, color(colors.rim)));
    }
}

/// Puts each name above its object, and leaves out those that would cover an earlier one.
fn paint_labels(painter: &Painter, canvas: Canvas, frame: &Frame) {
    let visuals = &painter.ctx().global_style().visuals;
    let mut taken: Vec<Rect> = Vec::new();
    for label in &frame.labels {
        let text = painter.layout_no_wrap(label.text.clone(), FontId::proportional(12.0), visuals.text_color());
        let anchor = canvas.points(label.area).center_top() - vec2(0.0, 5.0);
        let rect = Align2::CENTER_BOTTOM.anchor_size(anchor, text.size());
        let plate = rect.expand2(vec2(5.0, 1.5));
        if !taken.iter().any(|other| other.intersects(plate)) {
            painter.rect(plate, 4, visuals.window_fill.gamma_multiply(0.9), visuals.window_stroke, StrokeKind::Inside);
            painter.galley(rect.min, text, visuals.text_color());
            taken.push(plate);
        }
    }
}
