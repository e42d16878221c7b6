//! What analysis needs to know of a rule, on the endless plane.

use super::cells::{Cells, Dot, Neighbourhood};
use super::geometry::Point;
use super::pace::Stop;
use crate::rule::{BitRule, Transition};
use crate::{Document, Options, Rule, Universe};

/// The centre's place in a [`Neighbourhood`].
pub(super) const CENTRE: usize = 4;

/// A linear map of the grid: where (1, 0) and (0, 1) go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry(Point, Point);

impl Symmetry {
    pub(super) fn apply(self, at: Point) -> Point {
        self.0 * at.x + self.1 * at.y
    }
}

#[derive(Debug)]
pub(super) struct Physics {
    rule: Rule,
    /// The places of the 3×3 neighbourhood that count.
    counted: [bool; 9],
    symmetries: Vec<Symmetry>,
}

impl Physics {
    pub(super) fn new(rule: &Rule) -> Self {
        let counts = |bit: usize| match rule.transition() {
            Transition::Bits(rule) => (0..512)
                .any(|cells| [false, true].iter().any(|&odd| rule.lives(cells, odd) != rule.lives(cells ^ bit, odd))),
            _ => true,
        };
        Self {
            rule: rule.on_plane(),
            counted: std::array::from_fn(|place| place == CENTRE || counts(bit_of(place))),
            symmetries: symmetries(rule),
        }
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.rule
    }

    pub(super) fn bits(&self) -> Option<&BitRule> {
        if let Transition::Bits(rule) = self.rule.transition() { Some(rule) } else { None }
    }

    /// The speed of light.
    pub(super) fn range(&self) -> i64 {
        self.rule.range().into()
    }

    /// Cells that are farther apart than this have no neighbour in common.
    pub(super) fn reach(&self) -> i64 {
        2 * self.range()
    }

    /// Every period is a multiple of this. It is 2 where the background flashes.
    pub(super) fn beat(&self) -> i64 {
        1 + i64::from(self.rule.alternates())
    }

    /// The turns and flips that the rule cannot tell apart.
    pub(super) fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    /// The cells of a neighbourhood that count, each with its bit of a table's index.
    pub(super) fn counted(&self, near: &Neighbourhood) -> impl Iterator<Item = (usize, usize)> {
        (0..9).filter(|&place| self.counted[place]).filter_map(|place| Some((near[place]? as usize, bit_of(place))))
    }

    /// The next generation. Starting an engine would cost far more than these few cells do.
    pub(super) fn step(&self, cells: &Cells, odd: bool) -> Result<Cells, Stop> {
        match self.rule.transition() {
            Transition::Bits(rule) => Ok(step_each(cells, |near| rule.next(near, odd))),
            Transition::Cells(rule) => Ok(step_each(cells, |near| rule.next(near))),
            Transition::Range(_) => self.step_in_engine(cells, odd),
        }
    }

    fn step_in_engine(&self, cells: &Cells, odd: bool) -> Result<Cells, Stop> {
        let document = Document::new(cells.to_pattern(), self.rule.clone()).with_generation(u32::from(odd));
        let mut universe = Universe::with_options(&document, &Options::default().with_threads(1))?;
        universe.advance(1)?;
        Cells::of(&universe.pattern()).ok_or(Stop::Limit)
    }

    /// The effort of [`step`](Self::step), in cells.
    pub(super) fn step_cost(&self, cells: &Cells) -> usize {
        cells.len() + if matches!(self.rule.transition(), Transition::Range(_)) { 1000 } else { 0 }
    }
}

fn step_each(cells: &Cells, rule: impl Fn(&[u8; 9]) -> u8) -> Cells {
    let mut next = Vec::with_capacity(cells.len() + 8);
    cells.each_neighbourhood(|at, near| {
        let mut states = [0; 9];
        for (state, cell) in states.iter_mut().zip(near) {
            *state = cell.map_or(0, |cell| cells[cell as usize].state);
        }
        let state = rule(&states);
        if state != 0 {
            next.push(Dot { at, state });
        }
    });
    next.into_iter().collect()
}

fn symmetries(rule: &Rule) -> Vec<Symmetry> {
    let sides = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)].map(|(x, y)| Point::new(x, y));
    if !rule.is_isotropic() {
        vec![Symmetry(sides[0], sides[2])]
    } else if rule.is_hexagonal() {
        (0..6).flat_map(|turn| [2, 4].map(|apart| Symmetry(sides[turn], sides[(turn + apart) % 6]))).collect()
    } else {
        let turns = [0, 2, 3, 5].map(|turn| sides[turn]).into_iter();
        turns.flat_map(|side| [Symmetry(side, side.normal()), Symmetry(side, -side.normal())]).collect()
    }
}

fn bit_of(place: usize) -> usize {
    256 >> place
}
