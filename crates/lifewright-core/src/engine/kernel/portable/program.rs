//! A decision tree as a program for a machine with one accumulator, which is several vectors wide.
//!
//! The width spreads the cost of interpreting, and the accumulator spares most loads and stores.

use fearless_simd::prelude::*;

use super::Gates;
use super::gates::select;
use super::walk::Walk;
use crate::engine::kernel::tree::{ALWAYS, Choice, FIRST_INPUT, NEVER, Tree};
use crate::engine::kernel::truth::Truth;
use crate::engine::kernel::vectors::{Bits, lanes, load, store};
use crate::engine::words::Words;

/// The tree's inputs are the nine cells and the four digits of their sum. Its choices come after them.
const CELLS: usize = FIRST_INPUT;
const DIGITS: usize = CELLS + 9;
const INPUTS: usize = DIGITS + 4;

/// The vectors in the accumulator: half of the registers of AVX2.
const WIDTH: usize = 8;
/// The words that a signal takes with the widest vectors.
const SIGNAL: usize = WIDTH * 8;

/// The numbers are signals.
#[derive(Clone, Copy, Debug)]
enum Step {
    Load(usize),
    Store(usize),
    And(usize),
    AndNot(usize),
    Or(usize),
    OrNot(usize),
    /// Takes the second signal where the first is set.
    ReplaceWhere(usize, usize),
    /// Takes the second signal where the first is clear.
    ReplaceUnless(usize, usize),
}

impl Step {
    /// The step for a choice, and the signal that it needs in the accumulator: `held`, if that will do.
    fn for_choice(Choice { by: choice, if_set, if_clear }: Choice, held: usize) -> (Self, usize) {
        match (if_set, if_clear) {
            (other, NEVER) if choice == held => (Self::And(other), held),
            (ALWAYS, other) if choice == held => (Self::Or(other), held),
            (other, NEVER) => (Self::And(choice), other),
            (ALWAYS, other) => (Self::Or(choice), other),
            (NEVER, other) => (Self::AndNot(choice), other),
            (other, ALWAYS) => (Self::OrNot(choice), other),
            _ if if_clear == held => (Self::ReplaceWhere(choice, if_set), held),
            _ => (Self::ReplaceUnless(choice, if_clear), if_set),
        }
    }

    fn reads(self, signal: usize) -> bool {
        match self {
            Self::Store(_) => false,
            Self::Load(a) | Self::And(a) | Self::AndNot(a) | Self::Or(a) | Self::OrNot(a) => a == signal,
            Self::ReplaceWhere(a, b) | Self::ReplaceUnless(a, b) => a == signal || b == signal,
        }
    }

    /// In half cycles a vector.
    fn cost(self) -> u32 {
        match self {
            Self::Store(_) | Self::ReplaceWhere(..) | Self::ReplaceUnless(..) => 2,
            _ => 1,
        }
    }
}

/// Leaves the tree's output in the accumulator.
fn compile(tree: &Tree) -> Vec<Step> {
    let (mut steps, mut held) = (Vec::new(), NEVER);
    for (index, &choice) in tree.choices.iter().enumerate() {
        let (step, needed) = Step::for_choice(choice, held);
        steps.extend((needed != held).then_some(Step::Load(needed)));
        held = INPUTS + index;
        steps.extend([step, Step::Store(held)]);
    }
    steps.extend((tree.output != held).then_some(Step::Load(tree.output)));
    let unread = |step: &Step| matches!(*step, Step::Store(signal) if !steps.iter().any(|step| step.reads(signal)));
    steps.iter().copied().filter(|step| !unread(step)).collect()
}

#[derive(Debug)]
pub(super) struct Program {
    steps: Vec<Step>,
    signals: usize,
}

impl Program {
    /// Takes the best of a few trees, since no one way of splitting is best for every rule.
    pub(super) fn new(rule: Truth) -> Self {
        let digits = (0..4).map(|digit| Truth::from_fn(|cells| cells.count_ones() >> digit & 1 == 1));
        let inputs: Vec<_> = (0..9).map(Truth::cell).chain(digits).collect();
        let by_count = [DIGITS + 3, DIGITS + 2, DIGITS + 1, DIGITS, CELLS + 4];
        let by_cell = [4, 1, 7, 3, 5, 0, 8, 2, 6].map(|cell| CELLS + cell);
        let orders = [&by_count[..], &[CELLS + 4, DIGITS, DIGITS + 1, DIGITS + 2], &by_cell, &by_cell[..1], &[]];
        let trees = orders.map(|order| Tree::new(rule, &inputs, order));
        let programs = trees.iter().map(|tree| Self { steps: compile(tree), signals: INPUTS + tree.choices.len() });
        programs.min_by_key(Self::cost).expect("there are some orders")
    }

    /// In gates of two inputs. Counting the cells and storing the inputs comes first.
    pub(super) fn cost(&self) -> u32 {
        40 + 2 * self.steps.iter().map(|step| step.cost()).sum::<u32>()
    }
}

impl Gates for Program {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, mut walk: impl Walk<S>, scratch: &mut Words) {
        scratch.grow_to(self.signals * SIGNAL);
        let (signals, _) = scratch.as_chunks_mut::<SIGNAL>();
        for index in 0..WIDTH {
            store::<S>(Bits::<S>::splat(simd, 0), &mut signals[NEVER], index * lanes::<S>());
            store::<S>(Bits::<S>::splat(simd, u64::MAX), &mut signals[ALWAYS], index * lanes::<S>());
        }
        for first in (0..walk.len()).step_by(WIDTH) {
            let count = WIDTH.min(walk.len() - first);
            let inputs = &mut signals[..INPUTS];
            for index in 0..count {
                let (around, at) = (walk.read(first + index), index * lanes::<S>());
                for (signal, cell) in inputs[CELLS..DIGITS].iter_mut().zip(around.cells) {
                    store::<S>(cell, signal, at);
                }
                for (signal, digit) in inputs[DIGITS..].iter_mut().zip(around.count(simd)) {
                    store::<S>(digit, signal, at);
                }
            }
            let next = run(simd, &self.steps, signals);
            for (index, &cells) in next.iter().enumerate() {
                if index < count {
                    walk.write(first + index, cells);
                }
            }
        }
    }
}

#[inline(always)]
fn run<S: Simd>(simd: S, steps: &[Step], signals: &mut [[u64; SIGNAL]]) -> [Bits<S>; WIDTH] {
    let mut accumulator = [Bits::<S>::splat(simd, 0); WIDTH];
    macro_rules! each {
        (|$held:pat_param, $($signal:ident),+| $value:expr) => {
            for index in 0..WIDTH {
                let $held = accumulator[index];
                $(let $signal = load(simd, &signals[$signal], index * lanes::<S>());)+
                accumulator[index] = $value;
            }
        };
    }
    for &step in steps {
        match step {
            Step::Load(a) => each!(|_, a| a),
            Step::And(a) => each!(|held, a| held & a),
            Step::AndNot(a) => each!(|held, a| held & !a),
            Step::Or(a) => each!(|held, a| held | a),
            Step::OrNot(a) => each!(|held, a| held | !a),
            Step::ReplaceWhere(a, b) => each!(|held, a, b| select(simd, a, b, held)),
            Step::ReplaceUnless(a, b) => each!(|held, a, b| select(simd, a, held, b)),
            Step::Store(a) => {
                for (index, &held) in accumulator.iter().enumerate() {
                    store::<S>(held, &mut signals[a], index * lanes::<S>());
                }
            }
        }
    }
    accumulator
}
