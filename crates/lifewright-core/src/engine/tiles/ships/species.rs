//! Tells whether a few cells are a spaceship, by running them alone.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::kernel::{Kernel, Stepper};
use crate::engine::tiles::store::{Cell, cells_of_row};
use crate::geometry::{Area, Point, Velocity};
use crate::pattern::{Plane, set_bits};

/// The largest ship that is recognised, in each of its phases.
pub(super) const MOST_CELLS: usize = 64;
const LONGEST_SIDE: usize = 32;
const LONGEST_PERIOD: i64 = 64;
/// The shapes that are remembered.
const MOST_SHAPES: usize = 256;

/// Cells in reading order, as (y, x, state) from the top-left corner of their bounds.
type Shape = Vec<[u8; 3]>;

/// A spaceship from one of its phases on. Places count from the top-left corner of that phase.
#[derive(Debug)]
pub(super) struct Species {
    phases: Vec<(Point, Shape)>,
    shift: Point,
    pub(super) velocity: Velocity,
    /// Moved along at the velocity, this holds every phase.
    pub(super) hull: Area,
}

impl Species {
    pub(super) fn cells_at(&self, time: i64) -> impl Iterator<Item = Cell> {
        let period = self.phases.len() as i64;
        let (corner, shape) = &self.phases[(time % period) as usize];
        let corner = *corner + self.shift * (time / period);
        shape.iter().map(move |&[y, x, state]| (corner + Point::new(x.into(), y.into()), state))
    }
}

#[derive(Debug)]
pub(super) struct SpeciesCache {
    stepper: Stepper,
    /// By parity, where that matters, and shape.
    known: FxHashMap<(bool, Shape), Option<Arc<Species>>>,
}

impl SpeciesCache {
    pub(super) fn new(kernel: &Kernel) -> Self {
        Self { stepper: Stepper::new(kernel), known: FxHashMap::default() }
    }

    /// The species of these cells and their top-left corner, if they are a ship.
    pub(super) fn find(&mut self, cells: &[Cell], odd: bool) -> Option<(Arc<Species>, Point)> {
        let (bounds, shape) = normalise(cells)?;
        let key = (odd && self.stepper.kernel.alternates(), shape);
        if !self.known.contains_key(&key) {
            if self.known.len() == MOST_SHAPES {
                self.known.clear();
            }
            let species = self.follow(&key.1, key.0).map(Arc::new);
            self.known.insert(key.clone(), species);
        }
        Some((self.known[&key].clone()?, bounds.corners()[0]))
    }

    fn follow(&mut self, first: &Shape, odd: bool) -> Option<Species> {
        let (mut phases, mut areas) = (Vec::new(), Vec::new());
        let (mut corner, mut shape) = (Point::ZERO, first.clone());
        for time in 1..=LONGEST_PERIOD {
            let (bounds, next) = normalise(&self.step(&shape, odd ^ (time % 2 == 0)))?;
            phases.push((corner, std::mem::replace(&mut shape, next)));
            areas.push(bounds.moved(corner));
            corner = corner + bounds.corners()[0];
            if shape == *first && (time % 2 == 0 || !self.stepper.kernel.alternates()) {
                let velocity = Velocity::new(corner, time);
                let hull = areas.into_iter().zip(1..).map(|(area, time)| area.moved(-velocity.after(time)));
                let species = Species { phases, shift: corner, velocity, hull: hull.reduce(Area::union)? };
                return (!velocity.is_zero()).then_some(species);
            }
        }
        None
    }

    /// The next generation, counted from the shape's corner.
    fn step(&mut self, shape: &Shape, odd: bool) -> Vec<Cell> {
        // With a margin of two, the cells that are born outside the shape are in the square after its drift.
        let mut planes: Vec<Plane> = vec![[0; 64]; self.stepper.kernel.planes()];
        for &[y, x, state] in shape {
            set_bits(state.into()).for_each(|plane| planes[plane][usize::from(y) + 2] |= 4 << x);
        }
        self.stepper.evolve_squares(&mut planes, 1, odd);
        let mut cells = Vec::new();
        for y in 0..LONGEST_SIDE + 2 {
            let row = planes.iter().map(|plane| plane[y]);
            cells.extend(cells_of_row(row).map(|(x, state)| (Point::new(x - 1, y as i64 - 1), state)));
        }
        cells
    }
}

/// The bounds and the shape, unless there are no cells or too many.
fn normalise(cells: &[Cell]) -> Option<(Area, Shape)> {
    let bounds = Area::around(cells.iter().map(|&(at, _)| at))?;
    let is_small = cells.len() <= MOST_CELLS && bounds.width().max(bounds.height()) <= LONGEST_SIDE;
    is_small.then(|| {
        let relative = |&(at, state): &Cell| [(at.y - bounds.top) as u8, (at.x - bounds.left) as u8, state];
        let mut shape: Shape = cells.iter().map(relative).collect();
        shape.sort_unstable();
        (bounds, shape)
    })
}
