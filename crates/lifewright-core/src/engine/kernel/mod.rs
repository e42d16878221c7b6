//! The one vector kernel, which the board, the tiles and HashLife's base case all run on.
//!
//! It works in place and knows nothing of edges. A step stores each new cell where the top-left cell of
//! its neighbourhood was. So the picture *drifts* one cell up and one to the left, and two more rows at the
//! bottom and two more columns on the right turn to rubbish. Callers bring a margin and cut the rubbish off.

mod ageing;
mod circuit;
mod gates;
mod logic;
mod stages;
mod sweep;

use fearless_simd::{Level, Simd, dispatch};

pub(super) use gates::{lanes, load, store};
use logic::Logic;
use stages::{Stages, occupied_rows};
use sweep::{Column, Rows, drift};

use crate::pattern::{Plane, planes_for};
use crate::rule::BitRule;

/// The most squares in one call.
pub(super) const BATCH: usize = 16;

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
    #[inline]
    pub(crate) fn evolve_square(&mut self, planes: &mut [Plane], generations: u32, odd: bool) {
        self.evolve_squares(planes, generations, odd);
    }

    /// Runs up to [`BATCH`] squares as [`Self::evolve_square`] does. Their waits for memory overlap.
    #[inline]
    pub(super) fn evolve_squares(&mut self, squares: &mut [Plane], generations: u32, odd: bool) {
        match (self.states, &self.logic[..]) {
            (2, [Logic::Life]) => dispatch!(self.level, simd => life_squares(simd, squares, generations)),
            _ => dispatch!(self.level, simd => {
                for planes in squares.chunks_exact_mut(self.planes()) {
                    self.any_square(simd, planes, generations, odd);
                }
            }),
        }
    }

    #[inline(always)]
    fn any_square<S: Simd>(&mut self, simd: S, planes: &mut [Plane], generations: u32, mut odd: bool) {
        let (occupied, mut alive) = (occupied_rows(simd, planes), [0; 64]);
        for (rows, generations) in Stages::new(occupied, generations) {
            for _ in 0..generations {
                let cells = if let [only] = planes {
                    only
                } else {
                    ageing::find_alive(&mut alive, planes.as_flattened());
                    &mut alive
                };
                self.logic(odd).apply(simd, Rows { simd, rows: &mut cells[rows.clone()] });
                if planes.len() > 1 {
                    for plane in planes.iter_mut() {
                        drift(Rows { simd, rows: &mut plane[rows.clone()] });
                    }
                    ageing::age(simd, self.states, &mut alive, planes.as_flattened_mut());
                }
                odd = !odd;
            }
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

/// With a fixed number of rows, Life keeps them all in registers from one generation to the next.
#[inline(always)]
fn life_squares<S: Simd>(simd: S, squares: &mut [Plane], generations: u32) {
    let mut occupied = [0; BATCH];
    for (index, square) in squares.chunks_exact(1).enumerate() {
        occupied[index] = occupied_rows(simd, square);
    }
    for (plane, occupied) in squares.iter_mut().zip(occupied) {
        life_square(simd, plane, occupied, generations);
    }
}

#[inline(always)]
fn life_square<S: Simd>(simd: S, plane: &mut Plane, occupied: u8, generations: u32) {
    #[inline(always)]
    fn fixed<S: Simd, const ROWS: usize>(simd: S, rows: &mut [u64], generations: u32) {
        let Some(rows) = rows.first_chunk_mut::<ROWS>() else { return };
        let mut copy = *rows;
        for _ in 0..generations {
            logic::life(simd, Rows { simd, rows: &mut copy });
        }
        *rows = copy;
    }
    for (rows, generations) in Stages::new(occupied, generations) {
        // Rows that are added to make up a size are empty or rubbish already.
        let rows_from = |size: usize| rows.start.min(64 - size);
        match rows.len() {
            0..=24 => fixed::<S, 24>(simd, &mut plane[rows_from(24)..], generations),
            25..=40 => fixed::<S, 40>(simd, &mut plane[rows_from(40)..], generations),
            41..=48 => fixed::<S, 48>(simd, &mut plane[rows_from(48)..], generations),
            _ => fixed::<S, 64>(simd, plane, generations),
        }
    }
}
