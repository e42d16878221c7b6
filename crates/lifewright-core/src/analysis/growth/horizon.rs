//! How long a [`Model`] must be seen to hold, so that it holds for ever.
//!
//! A cell's next period depends only on what is within a period's light of it. As the nodes draw apart, there comes a
//! time after which the model shows no surroundings that it has not shown before. If it is right then, it stays right.

use std::collections::BTreeMap;

use num_integer::{gcd, lcm};

use super::model::Model;
use crate::analysis::cells::Dot;
use crate::analysis::geometry::{Area, Point};
use crate::analysis::pace::{Pace, Stop};

/// Arms that take longer than this to run through their ways of crossing are not followed.
const MOST_PHASES: i128 = 256;

/// Cells are boxed by squares of this side at least, so that distant parts of a node are judged apart.
const LEAST_PIECE: i64 = 256;

/// After `periods`, only surroundings of the next `phases` periods ever occur.
#[derive(Debug)]
pub(super) struct Horizon {
    pub(super) periods: i64,
    pub(super) phases: i64,
}

/// After k periods, its cells are in `area` moved by k times a shift that lies between `ends`.
struct Piece {
    area: Area,
    ends: (Point, Point),
}

/// `None` if no horizon is in sight.
pub(super) async fn horizon(model: &Model, light: i64, pace: &mut Pace) -> Result<Option<Horizon>, Stop> {
    let nodes = model.nodes.iter().map(|(shift, dots)| ((*shift, *shift), dots));
    let mut pieces = Vec::new();
    for (ends, dots) in nodes.chain(model.arms.iter().map(|(ends, seed)| (*ends, seed))) {
        // A seed appears one period late, so its copies lie back from it by as much as light travels.
        let margin = if ends.0 == ends.1 { light } else { 2 * light };
        pieces.extend(boxes(dots, light).into_iter().map(|area| Piece { area: area.grown(margin), ends }));
    }
    let (mut periods, mut phases) = (2f64, 1);
    for (index, a) in pieces.iter().enumerate() {
        pace.spend_on_cells(index).await?;
        for b in &pieces[..=index] {
            // The two are near each other when `offsets` meets the parallelogram `closing`, scaled by the time.
            let offsets = b.area.offsets_from(a.area);
            let closing = [a.ends.0 - b.ends.0, a.ends.1 - b.ends.0, a.ends.1 - b.ends.1, a.ends.0 - b.ends.1];
            if closing == [Point::ZERO; 4] || never_near(offsets, closing) {
                continue;
            }
            let farthest = offsets.corners().map(norm).into_iter().fold(0.0, f64::max);
            periods = periods.max(farthest / clearance(closing));
            if !stays_clear_of_origin(closing) {
                phases = lcm(phases, crossing_phases(a, b));
                if phases > MOST_PHASES {
                    return Ok(None);
                }
            }
        }
    }
    Ok(Some(Horizon { periods: (periods as i64).saturating_add(1), phases: phases as i64 }))
}

/// Boxes that cover the cells.
pub(super) fn boxes(dots: &[Dot], light: i64) -> Vec<Area> {
    let side = light.max(LEAST_PIECE);
    let mut boxes: BTreeMap<Point, Area> = BTreeMap::new();
    for dot in dots {
        let area =
            boxes.entry(Point::new(dot.at.x.div_euclid(side), dot.at.y.div_euclid(side))).or_insert(Area::at(dot.at));
        *area = area.union(Area::at(dot.at));
    }
    boxes.into_values().collect()
}

fn norm(point: Point) -> f64 {
    (point.dot(point) as f64).sqrt()
}

fn edges(corners: [Point; 4]) -> impl Iterator<Item = (Point, Point)> {
    (0..4).map(move |index| (corners[index], corners[(index + 1) % 4]))
}

/// The directions of which one parts two shapes, if any does.
fn axes(closing: [Point; 4]) -> impl Iterator<Item = Point> {
    let sides = edges(closing).flat_map(|(from, to)| [from, to - from]).chain([Point::new(1, 0)]);
    sides.flat_map(|side| [side, -side, side.normal(), -side.normal()])
}

/// Whether `offsets` misses `closing` at every scale.
fn never_near(offsets: Area, closing: [Point; 4]) -> bool {
    axes(closing).any(|axis| offsets.along(axis).1 < 0 && closing.iter().all(|corner| corner.dot(axis) >= 0))
}

/// Whether the two pieces part for good, rather than cross or touch for ever.
fn stays_clear_of_origin(closing: [Point; 4]) -> bool {
    axes(closing).any(|axis| closing.iter().all(|corner| corner.dot(axis) > 0))
}

/// The distance from the origin to the nearest corner or edge that is not on it.
fn clearance(closing: [Point; 4]) -> f64 {
    let distances = edges(closing).flat_map(|(from, to)| {
        let is_abreast = from.dot(to - from) < 0 && to.dot(to - from) > 0;
        [norm(from), if is_abreast { from.cross(to).abs() as f64 / norm(to - from) } else { 0.0 }]
    });
    distances.filter(|&distance| distance > 0.0).fold(f64::INFINITY, f64::min)
}

/// After how many periods two pieces that stay together are placed as before.
fn crossing_phases(a: &Piece, b: &Piece) -> i128 {
    let (along_a, along_b, drift) = (a.ends.1 - a.ends.0, b.ends.1 - b.ends.0, a.ends.0 - b.ends.0);
    let cell = along_a.cross(along_b).abs();
    if cell != 0 {
        return cell / gcd(cell, gcd(drift.cross(along_a), drift.cross(along_b)));
    }
    // All three lie on one line.
    let [along_a, along_b, drift] = [along_a, along_b, drift].map(|shift| i128::from(gcd(shift.x, shift.y)));
    let beat = if along_a == 0 || along_b == 0 { along_a + along_b } else { lcm(along_a, along_b) };
    beat / gcd(gcd(along_a, along_b), drift)
}
