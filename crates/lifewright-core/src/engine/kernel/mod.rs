//! The one vector kernel, which the board, the tiles and HashLife's base case all run on.
//!
//! It works in place and knows nothing of edges. A step stores each new cell where the top-left cell of
//! its neighbourhood was. So the cells *drift* one cell up and one to the left, and two more rows at the
//! bottom and two more columns on the right become invalid. Callers bring a margin and cut that off afterwards.
//!
//! A rule becomes a [`Logic`]: machine code from `jit` where that can be had, and else one from `portable`.
//! A [`Stepper`] runs it on three layouts: banded for the board, interleaved for the tiles, and squares for HashLife.

mod ageing;
#[cfg(target_arch = "x86_64")]
mod jit;
mod logic;
mod portable;
mod squares;
mod stages;
mod stepper;
mod tree;
mod truth;
mod vectors;

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use logic::Logic;
pub(super) use stepper::Stepper;
use truth::Truth;
pub(super) use vectors::{Matrix, lanes, load, store, transpose, transpose_each};

use crate::pattern::planes_for;
use crate::rule::BitRule;

/// A rule, ready to run on this machine's vectors. Clones share its code.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    level: Level,
    vector_bytes: u16,
    /// One logic, or one for even generations and one for odd.
    logic: Vec<Arc<dyn Logic>>,
    states: u16,
}

impl Kernel {
    pub(crate) fn new(rule: &BitRule) -> Self {
        Self::at_level(rule, Level::new())
    }

    pub(super) fn at_level(rule: &BitRule, level: Level) -> Self {
        Self::with_logic(rule, level, |table, level| {
            #[cfg(target_arch = "x86_64")]
            if let Some(jit) = jit::Jit::for_rule(table, level) {
                return jit;
            }
            portable::any_rule(table, level)
        })
    }

    /// As on a system that forbids making machine code.
    #[cfg(test)]
    pub(super) fn portable(rule: &BitRule, level: Level) -> Self {
        Self::with_logic(rule, level, portable::any_rule)
    }

    /// Life has its smallest circuit built in. `other` makes the logic for any other table.
    fn with_logic(rule: &BitRule, level: Level, other: impl Fn(Truth, Level) -> Arc<dyn Logic>) -> Self {
        fn unit<S: Simd>(simd: S) -> (Level, u16) {
            (simd.level(), 8 * lanes::<S>() as u16)
        }
        // A build's flags can have one level dispatched to another, and the machine code must be for that one.
        let (level, vector_bytes) = dispatch!(level, simd => unit(simd));
        let phases = if rule.tables[0] == rule.tables[1] { 1 } else { 2 };
        let tables = rule.tables[..phases].iter().map(|&table| Truth(table));
        let logic = tables.map(|table| portable::life(table, level).unwrap_or_else(|| other(table, level))).collect();
        Self { level, vector_bytes, logic, states: rule.states }
    }

    pub(super) fn level(&self) -> Level {
        self.level
    }

    /// The bit planes that a cell's state takes.
    pub(crate) fn planes(&self) -> usize {
        planes_for((self.states - 1) as u8)
    }

    /// The planes that a [`Stepper`] works on.
    pub(super) fn working_planes(&self) -> usize {
        self.planes() + usize::from(self.has_ageing())
    }

    /// Roughly how many instructions a vector of cells takes in a generation.
    pub(super) fn cost(&self) -> u32 {
        self.logic[0].cost() + 6 * (self.working_planes() as u32 - 1)
    }

    fn has_ageing(&self) -> bool {
        self.states > 2
    }

    /// Whether steps from odd and even generations differ.
    pub(super) fn alternates(&self) -> bool {
        self.logic.len() > 1
    }
}
