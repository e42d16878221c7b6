//! A circuit as a program for a machine with one accumulator, which is several vectors wide.
//!
//! The width spreads the cost of interpreting, and the accumulator spares most loads and stores.

use fearless_simd::prelude::*;

use super::circuit::{ALWAYS, CELLS, Circuit, DIGITS, Gate, INPUTS, NEVER, circuits};
use super::gates::{Bits, lanes, load, select, store};
use super::sweep::Sweep;
use crate::engine::words::Words;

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
    /// The step for a gate, and the signal that it needs in the accumulator: `held`, if that will do.
    fn for_gate(Gate { choice, if_set, if_clear }: Gate, held: usize) -> (Self, usize) {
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
    fn cost(self) -> usize {
        match self {
            Self::Store(_) | Self::ReplaceWhere(..) | Self::ReplaceUnless(..) => 2,
            _ => 1,
        }
    }
}

/// Leaves the circuit's output in the accumulator.
fn compile(circuit: &Circuit) -> Vec<Step> {
    let (mut steps, mut held) = (Vec::new(), NEVER);
    for (index, &gate) in circuit.gates.iter().enumerate() {
        let (step, needed) = Step::for_gate(gate, held);
        steps.extend((needed != held).then_some(Step::Load(needed)));
        held = INPUTS + index;
        steps.extend([step, Step::Store(held)]);
    }
    steps.extend((circuit.output != held).then_some(Step::Load(circuit.output)));
    let unread = |step: &Step| matches!(*step, Step::Store(signal) if !steps.iter().any(|step| step.reads(signal)));
    steps.iter().copied().filter(|step| !unread(step)).collect()
}

#[derive(Clone, Debug)]
pub(super) struct Program {
    steps: Vec<Step>,
    signals: Words,
}

impl Program {
    pub(super) fn new(table: &[u64; 8]) -> Self {
        let programs = circuits(table).map(|circuit| (compile(&circuit), circuit.gates.len()));
        let cost = |steps: &[Step]| steps.iter().map(|step| step.cost()).sum::<usize>();
        let (steps, gates) = programs.into_iter().min_by_key(|(steps, _)| cost(steps)).unwrap_or_default();
        let mut signals = Words::zeroed((INPUTS + gates) * SIGNAL);
        signals[ALWAYS * SIGNAL..][..SIGNAL].fill(u64::MAX);
        Self { steps, signals }
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(&mut self, simd: S, mut sweep: impl Sweep<S>) {
        let (signals, _) = self.signals.as_chunks_mut::<SIGNAL>();
        for first in (0..sweep.len()).step_by(WIDTH) {
            let count = WIDTH.min(sweep.len() - first);
            let inputs = &mut signals[..INPUTS];
            for index in 0..count {
                let (around, at) = (sweep.read(first + index), index * lanes::<S>());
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
                    sweep.write(first + index, cells);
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
