//! The one vector kernel, which the board, the tiles and HashLife's base case all run on.
//!
//! It works in place and knows nothing of edges. A step stores each new cell where the top-left cell of
//! its neighbourhood was. So the picture *drifts* one cell up and one to the left, and two more rows at the
//! bottom and two more columns on the right turn to rubbish. Callers bring a margin and cut the rubbish off.

mod ageing;
mod circuit;
mod gates;
mod logic;
mod sweep;

use fearless_simd::{Level, Simd, dispatch};

pub(super) use gates::{lanes, load, store};
use logic::Logic;
use sweep::{Column, Square, drift};

use crate::pattern::{Plane, planes_for};
use crate::rule::BitRule;

/// A rule, ready to run on this machine's vectors. It holds scratch space, so each thread needs a clone.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    level: Level,
    /// One logic, or one for even generations and one for odd.
    logic: Vec<Logic>,
    states: u16,
}

impl Kernel {
    pub(crate) fn new(rule: &BitRule) -> Self {
        Self::at_level(rule, Level::new())
    }

    pub(super) fn at_level(rule: &BitRule, level: Level) -> Self {
        let phases = if rule.tables[0] == rule.tables[1] { 1 } else { 2 };
        Self { level, logic: rule.tables[..phases].iter().map(Logic::new).collect(), states: rule.states }
    }

    pub(super) fn level(&self) -> Level {
        self.level
    }

    /// The bit planes that a cell's state takes.
    pub(crate) fn planes(&self) -> usize {
        planes_for((self.states - 1) as u8)
    }

    /// Whether steps from odd and even generations differ.
    pub(super) fn alternates(&self) -> bool {
        self.logic.len() > 1
    }

    fn logic(&mut self, odd: bool) -> &mut Logic {
        let phase = usize::from(odd && self.alternates());
        &mut self.logic[phase]
    }

    /// Runs a 64×64 square, given as its planes, from an `odd` or even generation. After g generations the
    /// top-left square of side 64 - 2g is right, and shows the cells that lay from (g, g) on.
    pub(crate) fn evolve_square(&mut self, planes: &mut [Plane], generations: u32, odd: bool) {
        match (planes, &self.logic[..]) {
            ([rows], [Logic::Life]) => dispatch!(self.level, simd => life_square(simd, rows, generations)),
            (planes, _) => dispatch!(self.level, simd => self.any_square(simd, planes, generations, odd)),
        }
    }

    #[inline(always)]
    fn any_square<S: Simd>(&mut self, simd: S, planes: &mut [Plane], generations: u32, odd: bool) {
        let mut alive = [0; 64];
        ageing::find_alive(&mut alive, planes.as_flattened());
        for generation in 0..generations {
            self.logic(odd ^ (generation % 2 == 1)).apply(simd, Square::<S, 64> { simd, rows: &mut alive });
            if planes.len() > 1 {
                for rows in planes.iter_mut() {
                    drift(Square::<S, 64> { simd, rows });
                }
                ageing::age(simd, self.states, &mut alive, planes.as_flattened_mut());
            }
        }
        if let [only] = planes {
            *only = alive;
        }
    }

    /// The planes that a column has: with many states, one more in front that marks the cells in state 1.
    pub(super) fn column_planes(&self) -> usize {
        self.planes() + usize::from(self.states > 2)
    }

    /// Fills in the front plane of a column whose states have been set.
    pub(super) fn prepare_column(&self, column: &mut [u64]) {
        if self.states > 2 {
            let (alive, planes) = column.split_at_mut(column.len() / self.column_planes());
            ageing::find_alive(alive, planes);
        }
    }

    /// Runs adjacent columns of `len` words for one generation. See [`Column`] for the layout of their planes.
    pub(super) fn step_columns(&mut self, columns: &mut [u64], len: usize, odd: bool) {
        dispatch!(self.level, simd => self.any_columns(simd, columns, len, odd));
    }

    /// The last column is only read.
    #[inline(always)]
    fn any_columns<S: Simd>(&mut self, simd: S, mut columns: &mut [u64], len: usize, odd: bool) {
        let plane_len = len / self.column_planes();
        while columns.len() > len {
            let (column, east) = columns.split_at_mut(len);
            let (alive, planes) = column.split_at_mut(plane_len);
            self.logic(odd).apply(simd, Column::new(simd, alive, east));
            if !planes.is_empty() {
                for (plane, east) in planes.chunks_exact_mut(plane_len).zip(east[plane_len..].chunks_exact(plane_len)) {
                    drift(Column::new(simd, plane, east));
                }
                ageing::age(simd, self.states, alive, planes);
            }
            columns = east;
        }
    }
}

/// Life alone leaves the whole square in registers. Rows that have turned to rubbish are left out.
#[inline(always)]
fn life_square<S: Simd>(simd: S, plane: &mut Plane, generations: u32) {
    let mut rows = *plane;
    for _ in 0..generations.min(8) {
        Logic::Life.apply(simd, Square::<S, 64> { simd, rows: &mut rows });
    }
    for _ in 8..generations {
        Logic::Life.apply(simd, Square::<S, 48> { simd, rows: &mut rows });
    }
    *plane = rows;
}
