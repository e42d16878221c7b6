//! Langton's ant, which is drawn as an arrowhead on the cell that it stands on.

use lifewright_core::{Raster, Rule};

use super::Rgb;

pub(crate) const COLOR: Rgb = [240, 56, 64];

/// Below this many pixels a cell the ant is a plain square.
const LEAST_SCALE: f64 = 6.0;

pub(super) fn lives_in(rule: &Rule) -> bool {
    rule.states() == 10 && rule.to_string().split(':').next() == Some("Langtons-Ant")
}

pub(super) fn has_heading(raster: &Raster, rule: &Rule) -> bool {
    raster.view().scale() >= LEAST_SCALE && lives_in(rule)
}

/// The state of the cell under an ant. States 2 to 5 are ants on 0, and 6 to 9 ants on 1.
pub(super) fn ground(state: u8) -> u8 {
    u8::from(state == 1 || state >= 6)
}

/// The corners of each ant's triangle, in pixels and clockwise.
pub(crate) fn triangles(raster: &Raster, rule: &Rule) -> Vec<[(f64, f64); 3]> {
    if !has_heading(raster, rule) {
        return Vec::new();
    }
    let (origin, scale) = (raster.origin(), raster.view().scale());
    let (left, top) = raster.view().pixel_of(origin.0, origin.1);
    let triangle = |(at, &state): (usize, &u8)| {
        let (column, row) = ((at % raster.stride()) as f64 + 0.5, (at / raster.stride()) as f64 + 0.5);
        let facing_north = [(0.0, -0.48), (0.45, 0.45), (-0.45, 0.45)];
        let turned = (0..(state - 2) % 4).fold(facing_north, |corners, _| corners.map(|(x, y)| (-y, x)));
        turned.map(|(x, y)| (left + (column + x) * scale, top + (row + y) * scale))
    };
    raster.samples().iter().enumerate().filter(|&(_, &state)| state >= 2).map(triangle).collect()
}

/// The pixels whose middles are inside a triangle.
pub(super) fn pixels(corners: [(f64, f64); 3]) -> impl Iterator<Item = (usize, usize)> {
    let span = |[a, b, c]: [f64; 3]| a.min(b).min(c) as usize..a.max(b).max(c).ceil() as usize;
    let (columns, rows) = (span(corners.map(|corner| corner.0)), span(corners.map(|corner| corner.1)));
    rows.flat_map(move |y| columns.clone().map(move |x| (x, y))).filter(move |&(x, y)| {
        (0..3).all(|side| {
            let (from, to) = (corners[side], corners[(side + 1) % 3]);
            (to.0 - from.0) * (y as f64 + 0.5 - from.1) >= (to.1 - from.1) * (x as f64 + 0.5 - from.0)
        })
    })
}
