//! How to sum a weighted neighbourhood in a few look-ups.
//!
//! If cells are replaced by their running totals along some direction, the weights may be replaced by their differences
//! along it, and the sum stays the same. Differences vanish along a straight line of equal weights. So after totals
//! across and down a square has four weights left, a hexagon a dozen after a third total, and a Gaussian nine after
//! two of each. Every combination is tried, and the cheapest is taken. For scattered weights that is no total at all.

use std::collections::BTreeMap;

use super::neighbourhood::{Neighbourhood, Tiling, places};

/// An (x, y) from a cell.
pub(crate) type Offset = (i32, i32);

/// The directions of running totals, in the order in which they are taken.
const DIRECTIONS: [Offset; 8] = [(1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (0, 2), (1, 1), (-1, 1)];
/// The most that they all move a weight, in any direction.
const MARGIN: i32 = 6;

#[derive(Debug)]
pub(crate) struct Stencil {
    pub(crate) directions: Vec<Offset>,
    /// The places in the totals that have each weight. Triangles have a second list, for those that point up.
    pub(crate) terms: Vec<Vec<(i32, Vec<Offset>)>>,
}

/// Weights in reading order, with the margin on all sides.
struct Weights {
    values: Vec<i32>,
    reach: i32,
}

impl Stencil {
    pub(super) fn new(neighbourhood: &Neighbourhood) -> Self {
        let reach = neighbourhood.reach + MARGIN;
        let flips: &[i32] = if neighbourhood.tiling == Tiling::Triangular { &[1, -1] } else { &[1] };
        let flipped = |flip: &i32| Weights {
            values: places(reach).map(|(x, y)| neighbourhood.weight(x, y * flip) as i32).collect(),
            reach,
        };
        let all: Vec<_> = flips.iter().map(flipped).collect();
        let (_, directions) = cheapest(&all[0], &[], &DIRECTIONS);
        let terms =
            |weights: Weights| directions.iter().fold(weights, |weights, &way| weights.differences(way)).terms();
        Self { terms: all.into_iter().map(terms).collect(), directions }
    }
}

/// The least cost, in look-ups, of `weights` after any more of the `untried` directions, and all that were then taken.
fn cheapest(weights: &Weights, taken: &[Offset], untried: &[Offset]) -> (usize, Vec<Offset>) {
    // Vectors take a total along a row only from the cells themselves.
    let pass_cost = |(at, direction): (usize, &Offset)| match (at, direction) {
        (0, (1, 0)) => 6,
        (_, (_, 0)) => 24,
        _ => 4,
    };
    let look_ups = weights.values.iter().filter(|&&weight| weight != 0).count();
    let mut best = (look_ups + taken.iter().enumerate().map(pass_cost).sum::<usize>(), taken.to_vec());
    for (at, &direction) in untried.iter().enumerate().filter(|(at, direction)| !untried[..*at].contains(direction)) {
        best = best.min(cheapest(&weights.differences(direction), &[taken, &[direction]].concat(), &untried[at + 1..]));
    }
    best
}

impl Weights {
    fn differences(&self, (x, y): Offset) -> Self {
        let (mut values, step) = (self.values.clone(), (y * (2 * self.reach + 1) + x) as usize);
        values.iter_mut().zip(&self.values[step..]).for_each(|(weight, next)| *weight -= next);
        Self { values, reach: self.reach }
    }

    fn terms(&self) -> Vec<(i32, Vec<Offset>)> {
        let mut terms = BTreeMap::<i32, Vec<Offset>>::new();
        for (place, &weight) in places(self.reach).zip(&self.values).filter(|(_, weight)| **weight != 0) {
            terms.entry(weight).or_default().push(place);
        }
        terms.into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_with_straight_edges_costs_the_same_at_any_range() {
        for code in ["m", "n", "b", "d", "+", "x", "*", "#", "h", "a", "3", "l", "g"] {
            let look_ups = |range| {
                let stencil = Stencil::new(&Neighbourhood::parse(code, range).unwrap());
                stencil.terms[0].iter().map(|(_, places)| places.len()).sum::<usize>()
            };
            assert!(look_ups(30) == look_ups(50) && look_ups(50) <= 100, "N{code}: {}", look_ups(50));
        }
    }
}
