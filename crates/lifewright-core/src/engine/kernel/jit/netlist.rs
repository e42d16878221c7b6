//! A circuit that is being changed, with the truth table of every signal.

use super::circuit::{Arity, Circuit, Gate, INPUTS, LINES, Signal};
use crate::engine::kernel::truth::Truth;

/// To keep a line signal for one more row costs 1.
pub(super) const GATE_COST: u32 = 4;

#[derive(Debug)]
pub(super) struct Netlist {
    arity: Arity,
    /// By signal. Gates keep their numbers, and the numbers of dropped ones are used again.
    gates: Vec<Gate>,
    truths: Vec<Truth>,
    output: Signal,
    /// The gates that the output needs, each after its inputs, and whether it needs each signal.
    order: Vec<Signal>,
    needed: Vec<bool>,
    /// After [`Self::care`]: whether each signal depends on that gate, and its table if the gate is inverted.
    depends: Vec<bool>,
    inverted: Vec<Truth>,
}

impl Netlist {
    pub(super) fn new(circuit: &Circuit, arity: Arity) -> Self {
        let (truths, gates) = (circuit.truths(), [&[Gate::default(); INPUTS], &circuit.gates[..]].concat());
        let (needed, depends, inverted) = (vec![false; gates.len()], vec![false; gates.len()], truths.clone());
        let mut netlist =
            Self { arity, gates, truths, output: circuit.output, order: vec![], needed, depends, inverted };
        netlist.sort();
        netlist
    }

    pub(super) fn arity(&self) -> Arity {
        self.arity
    }

    pub(super) fn order(&self) -> &[Signal] {
        &self.order
    }

    pub(super) fn gate(&self, signal: Signal) -> &Gate {
        &self.gates[signal]
    }

    #[inline(always)]
    pub(super) fn truth(&self, signal: Signal) -> Truth {
        self.truths[signal]
    }

    pub(super) fn circuit(&self) -> Circuit {
        let mut numbers: Vec<Signal> = (0..self.gates.len()).collect();
        self.order.iter().zip(INPUTS..).for_each(|(&signal, number)| numbers[signal] = number);
        let renumbered = |gate: Gate| Gate { inputs: gate.inputs.map(|input| numbers[input]), ..gate };
        let gates = self.order.iter().map(|&signal| renumbered(self.gates[signal])).collect();
        Circuit { gates, output: numbers[self.output] }
    }

    /// Roughly the time that a row takes.
    pub(super) fn cost(&self) -> u32 {
        // With two inputs, the sum of the ends is on the way to the sum of all three.
        let line_gates = if self.arity == Arity::Three { [0, 0, 0, 1, 1, 1, 1] } else { [0, 0, 0, 0, 0, 1, 2] };
        let line_cost = |line: usize| match [0, 1, 2].iter().position(|row| self.needed[row * LINES + line]) {
            Some(row) => GATE_COST * line_gates[line] + 2 - row as u32,
            None => 0,
        };
        GATE_COST * self.order.len() as u32 + (0..LINES).map(line_cost).sum::<u32>()
    }

    /// The neighbourhoods in which the gate at this place in the order decides the output. `independent` is set to
    /// the signals that do not depend on the gate. This must come before any change to it.
    #[inline(always)]
    pub(super) fn care(&mut self, at: usize, independent: &mut Vec<Signal>) -> Truth {
        let signal = self.order[at];
        self.depends.fill(false);
        (self.depends[signal], self.inverted[signal]) = (true, !self.truths[signal]);
        independent.clear();
        independent.extend(0..INPUTS);
        independent.extend(&self.order[..at]);
        for &later in &self.order[at + 1..] {
            let [a, b, c] = self.gates[later].inputs;
            if self.depends[a] | self.depends[b] | self.depends[c] {
                let of = |input: Signal| if self.depends[input] { &self.inverted[input] } else { &self.truths[input] };
                self.inverted[later] = self.gates[later].output([*of(a), *of(b), *of(c)]);
                self.depends[later] = true;
            } else {
                independent.push(later);
            }
        }
        self.truths[self.output] ^ self.inverted[self.output]
    }

    /// Has the readers of the gate at this place in the order read `other`, or its inverse.
    #[inline(always)]
    pub(super) fn bypass(&mut self, at: usize, other: Signal, inverted: bool) {
        let signal = self.order[at];
        for &reader in &self.order[at + 1..] {
            if self.gates[reader].inputs.contains(&signal) {
                self.gates[reader] = self.gates[reader].replace(signal, other, inverted);
            }
        }
        if self.output == signal {
            self.output = other;
        }
        self.sort();
        self.simulate();
    }

    /// Replaces a gate, unless the cost would then be above `most`.
    #[inline(always)]
    pub(super) fn try_replace(&mut self, signal: Signal, gate: Gate, most: u32) -> bool {
        let old = std::mem::replace(&mut self.gates[signal], gate);
        self.sort();
        let is_kept = self.cost() <= most;
        if is_kept {
            self.simulate();
        } else {
            self.gates[signal] = old;
            self.sort();
        }
        is_kept
    }

    /// A gate that nothing reads yet. The next one may take its number.
    #[inline(always)]
    pub(super) fn add(&mut self, gate: Gate) -> Signal {
        let signal = (INPUTS..self.gates.len()).find(|&signal| !self.needed[signal]).unwrap_or_else(|| self.grow());
        (self.gates[signal], self.depends[signal]) = (gate, false);
        self.truths[signal] = gate.output_from(&self.truths);
        signal
    }

    fn grow(&mut self) -> Signal {
        self.gates.push(Gate::default());
        self.truths.push(Truth::NEVER);
        self.inverted.push(Truth::NEVER);
        self.depends.push(false);
        self.needed.push(false);
        self.gates.len() - 1
    }

    fn sort(&mut self) {
        fn visit(signal: Signal, gates: &[Gate], needed: &mut [bool], order: &mut Vec<Signal>) {
            for input in gates[signal].inputs {
                if !std::mem::replace(&mut needed[input], true) & (input >= INPUTS) {
                    visit(input, gates, needed, order);
                }
            }
            order.push(signal);
        }
        self.needed.fill(false);
        self.order.clear();
        self.needed[self.output] = true;
        if self.output >= INPUTS {
            visit(self.output, &self.gates, &mut self.needed, &mut self.order);
        }
    }

    #[inline(always)]
    fn simulate(&mut self) {
        for &signal in &self.order {
            if self.depends[signal] {
                self.truths[signal] = self.gates[signal].output_from(&self.truths);
            }
        }
    }
}
