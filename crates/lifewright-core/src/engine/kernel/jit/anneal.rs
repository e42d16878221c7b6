//! Makes a circuit smaller by simulated annealing.
//!
//! A *move* picks a gate and finds its *care set*: the neighbourhoods in which its value reaches the output. Anything
//! that agrees with the gate there can replace it: another signal, a gate over other signals, or two gates.
//! Whatever only the old gate read is then dropped. So every circuit on the way is right, and a search can stop anywhere.

use fastrand::Rng;

use super::circuit::{Arity, Circuit, Gate, INPUTS, Signal};
use super::netlist::{GATE_COST, Netlist};
use crate::engine::kernel::truth::Truth;

/// Replacements that a move tries before it gives up.
const TRIES: usize = 8;
/// The chance that a replacement is one gate and not two, and that an input is picked near the old gate.
const ONE_GATE: f32 = 0.4;
const NEAR: f32 = 0.8;
/// The mean of the rise in cost that a move may make.
const TEMPERATURE: f32 = GATE_COST as f32 / 4.0;

#[derive(Debug)]
pub(super) struct Annealer {
    netlist: Netlist,
    rng: Rng,
    best: Circuit,
    best_cost: u32,
    /// The signals that a replacement may read, and those of them that are at most two gates from the old one.
    usable: Vec<Signal>,
    near: Vec<Signal>,
}

/// A function that matters only in some neighbourhoods. Its inverse would do as well.
#[derive(Clone, Copy)]
struct Goal {
    values: Truth,
    care: Truth,
}

impl Goal {
    #[inline(always)]
    fn is_met_by(self, signal: Truth) -> bool {
        let difference = signal ^ self.values;
        (difference & self.care).is_empty() || (!difference & self.care).is_empty()
    }
}

/// All inputs of a gate but the last, and the parts of the care set that they leave undecided.
struct Partial {
    inputs: [Signal; 2],
    parts: [Truth; 4],
    len: usize,
}

impl Annealer {
    pub(super) fn new(circuit: &Circuit, arity: Arity) -> Self {
        let netlist = Netlist::new(circuit, arity);
        let (best, best_cost) = (netlist.circuit(), netlist.cost());
        Self { netlist, rng: Rng::with_seed(0), best, best_cost, usable: Vec::new(), near: Vec::new() }
    }

    pub(super) fn best(&self) -> &Circuit {
        &self.best
    }

    pub(super) fn best_cost(&self) -> u32 {
        self.best_cost
    }

    /// Makes moves until they have looked at about this many signals.
    #[inline(always)]
    pub(super) fn run(&mut self, effort: usize) {
        for _ in 0..effort / (INPUTS + self.netlist.order().len()) {
            if self.netlist.order().is_empty() {
                return;
            }
            self.make_move();
            if self.netlist.cost() < self.best_cost {
                (self.best, self.best_cost) = (self.netlist.circuit(), self.netlist.cost());
            }
        }
    }

    #[inline(always)]
    fn make_move(&mut self) {
        let at = self.rng.usize(..self.netlist.order().len());
        let signal = self.netlist.order()[at];
        let goal = Goal { care: self.netlist.care(at, &mut self.usable), values: self.netlist.truth(signal) };
        for &other in &self.usable {
            let truth = self.netlist.truth(other);
            if goal.is_met_by(truth) {
                return self.netlist.bypass(at, other, !((truth ^ goal.values) & goal.care).is_empty());
            }
        }
        self.find_near(signal);
        let old = self.netlist.gate(signal).inputs;
        let most = self.netlist.cost() + (-(1.0 - self.rng.f32()).ln() * TEMPERATURE) as u32;
        for _ in 0..TRIES {
            let inputs = if self.rng.f32() < ONE_GATE { self.one_gate(goal) } else { self.two_gates(goal) };
            if let Some(inputs) = inputs.filter(|inputs| !old.iter().all(|input| inputs.contains(input))) {
                let gate = self.gate(goal, inputs);
                if self.netlist.try_replace(signal, gate, most) {
                    return;
                }
            }
        }
    }

    fn find_near(&mut self, signal: Signal) {
        let (netlist, arity) = (&self.netlist, self.netlist.arity() as usize);
        self.near.clear();
        for &input in &netlist.gate(signal).inputs[..arity] {
            self.near.push(input);
            if input >= INPUTS {
                self.near.extend(&netlist.gate(input).inputs[..arity]);
            }
        }
    }

    #[inline(always)]
    fn pick(&mut self) -> Signal {
        let signals = if self.rng.f32() < NEAR { &self.near } else { &self.usable };
        signals[self.rng.usize(..signals.len())]
    }

    #[inline(always)]
    fn pick_partial(&mut self, goal: Goal) -> Partial {
        let first = self.pick();
        let second = if self.netlist.arity() == Arity::Three { self.pick() } else { first };
        let mut partial = Partial { inputs: [first, second], parts: [Truth::NEVER; 4], len: 0 };
        for half in goal.care.split(self.netlist.truth(first)) {
            for care in half.split(self.netlist.truth(second)) {
                partial.parts[partial.len % 4] = care;
                partial.len += usize::from(!Goal { care, ..goal }.is_met_by(Truth::NEVER));
            }
        }
        partial
    }

    #[inline(always)]
    fn complete(&self, Partial { inputs: [first, second], .. }: &Partial, last: Signal) -> [Signal; 3] {
        [*first, if self.netlist.arity() == Arity::Three { *second } else { last }, last]
    }

    /// Inputs that decide the goal.
    #[inline(always)]
    fn one_gate(&mut self, goal: Goal) -> Option<[Signal; 3]> {
        let partial = self.pick_partial(goal);
        if partial.len == 0 {
            return Some(self.complete(&partial, partial.inputs[1]));
        }
        let (before, after) = self.usable.split_at(self.rng.usize(..self.usable.len()));
        for signals in [after, before] {
            'signals: for &last in signals {
                for &care in &partial.parts[..partial.len] {
                    if !(Goal { care, ..goal }).is_met_by(self.netlist.truth(last)) {
                        continue 'signals;
                    }
                }
                return Some(self.complete(&partial, last));
            }
        }
        None
    }

    /// The same, where the last input is a new gate.
    #[inline(always)]
    fn two_gates(&mut self, goal: Goal) -> Option<[Signal; 3]> {
        let partial = self.pick_partial(goal);
        if partial.len == 0 {
            return Some(self.complete(&partial, partial.inputs[1]));
        }
        // The outer gate can invert the inner one in each part.
        let mut inner = Goal { values: goal.values, care: Truth::NEVER };
        for &part in &partial.parts[..partial.len] {
            inner.care = inner.care | part;
            if self.rng.bool() {
                inner.values = inner.values ^ part;
            }
        }
        let inputs = self.one_gate(inner)?;
        let gate = self.gate(inner, inputs);
        let last = self.netlist.add(gate);
        Some(self.complete(&partial, last))
    }

    /// The gate over these inputs that meets the goal. Where the goal leaves its table open, chance decides.
    #[inline(always)]
    fn gate(&mut self, goal: Goal, inputs: [Signal; 3]) -> Gate {
        let mut table = self.rng.u8(..);
        for entry in 0..8 {
            let mut care = goal.care;
            for (bit, &input) in inputs.iter().enumerate() {
                care = care.split(self.netlist.truth(input))[entry >> bit & 1];
            }
            let known = u8::from(!care.is_empty()) << entry;
            table = table & !known | u8::from(!(care & goal.values).is_empty()) << entry;
        }
        Gate { inputs, table }
    }
}
