//! The logics that are compiled with the program, for every vector unit: Life, and for other rules a polynomial in the
//! neighbour count or a small interpreted program.

mod gates;
mod polynomial;
mod program;
mod walk;

use std::fmt::Debug;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use polynomial::Polynomial;
use program::Program;
use walk::{Column, Rows, Strip, Walk};

use super::logic::{Layout, Logic, Scratch, Sweep};
use super::truth::Truth;
use super::vectors::lanes;
use crate::engine::words::Words;
use crate::rule::CENTRE;

/// `None` if the rule is not Life.
pub(super) fn life(rule: Truth, level: Level) -> Option<Arc<dyn Logic>> {
    const LIFE: Truth = {
        let (mut table, mut cells) = ([0; 8], 0usize);
        while cells < 512 {
            let lives = cells.count_ones() == 3 || (cells.count_ones() == 4 && cells & CENTRE != 0);
            table[cells / 64] |= (lives as u64) << (cells % 64);
            cells += 1;
        }
        Truth(table)
    };
    (rule == LIFE).then(|| Arc::new(Portable { gates: Life, level, cost: 17 }) as _)
}

pub(super) fn any_rule(rule: Truth, level: Level) -> Arc<dyn Logic> {
    match Polynomial::new(rule) {
        Some(gates) => Arc::new(Portable { gates, level, cost: 38 }),
        None => {
            let gates = Program::new(rule);
            Arc::new(Portable { cost: gates.cost(), gates, level })
        }
    }
}

/// A rule as code that is generic in the vector unit and the layout.
trait Gates: Debug + Send + Sync {
    /// Whether there are so few that a square can stay in registers beside them.
    const ARE_FEW: bool = false;

    fn apply<S: Simd>(&self, simd: S, walk: impl Walk<S>, scratch: &mut Words);
}

#[derive(Debug)]
struct Life;

impl Gates for Life {
    const ARE_FEW: bool = true;

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, walk: impl Walk<S>, _: &mut Words) {
        walk.map(
            #[inline(always)]
            |around| around.life(simd),
        );
    }
}

#[derive(Debug)]
struct Portable<G> {
    gates: G,
    level: Level,
    /// In gates of two inputs.
    cost: u32,
}

impl<G: Gates> Logic for Portable<G> {
    fn run(&self, sweep: Sweep, generations: u32, cells: &mut [u64], scratch: &mut Scratch) {
        // In a function of its own, each layout has the registers to itself.
        let scratch = &mut scratch.signals;
        match sweep.layout {
            Layout::Interleaved => {
                dispatch!(self.level, simd => self.interleaved(simd, sweep, generations, cells, scratch));
            }
            Layout::Banded => dispatch!(self.level, simd => self.banded(simd, sweep, generations, cells, scratch)),
            Layout::Square => dispatch!(self.level, simd => self.squares(simd, sweep, generations, cells, scratch)),
        }
    }

    fn cost(&self) -> u32 {
        if dispatch!(self.level, simd => gates::fuses(simd)) { self.cost / 2 } else { self.cost }
    }
}

impl<G: Gates> Portable<G> {
    #[inline(always)]
    fn interleaved<S: Simd>(
        &self,
        simd: S,
        mut sweep: Sweep,
        generations: u32,
        cells: &mut [u64],
        scratch: &mut Words,
    ) {
        for _ in 0..generations {
            for start in sweep.starts() {
                let column = &mut cells[start / 8..][..(usize::from(sweep.rows) + 2) * lanes::<S>()];
                self.gates.apply(simd, Column::new(simd, column), scratch);
            }
            sweep = sweep.next_generation();
        }
    }

    #[inline(always)]
    fn banded<S: Simd>(&self, simd: S, mut sweep: Sweep, generations: u32, cells: &mut [u64], scratch: &mut Words) {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(cells);
        for _ in 0..generations {
            for start in sweep.starts() {
                self.gates.apply(simd, Strip::new(simd, &mut bytes[start..], sweep.pitch, sweep.rows.into()), scratch);
            }
            sweep = sweep.next_generation();
        }
    }

    #[inline(always)]
    fn squares<S: Simd>(&self, simd: S, sweep: Sweep, generations: u32, cells: &mut [u64], scratch: &mut Words) {
        for start in sweep.starts() {
            let rows = &mut cells[start / 8..][..usize::from(sweep.rows) * lanes::<S>()];
            // With a fixed number of rows, AVX-512 keeps them all in registers from one generation to the next.
            macro_rules! in_registers {
                ($($len:literal)+) => {$(
                    if G::ARE_FEW && lanes::<S>() == 8 && let Ok(rows) = <&mut [u64; $len]>::try_from(&mut *rows) {
                        let mut copy = *rows;
                        for _ in 0..generations {
                            self.gates.apply(simd, Rows { simd, rows: &mut copy }, scratch);
                        }
                        *rows = copy;
                        continue;
                    }
                )+};
            }
            in_registers!(8 16 24 32 40 48 56 64);
            for _ in 0..generations {
                self.gates.apply(simd, Rows { simd, rows }, scratch);
            }
        }
    }
}
