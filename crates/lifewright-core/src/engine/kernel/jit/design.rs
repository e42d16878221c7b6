//! First circuits for a rule: adders that count cells, and a decision tree over the counts and the cells.

use super::circuit::{Arity, Circuit, ENDS, Gate, LINES, SUM, Signal, inputs};
use crate::engine::kernel::tree::{self, Choice, FIRST_INPUT, Tree};
use crate::engine::kernel::truth::Truth;

const CENTRE: usize = 4;
const EDGES: [usize; 4] = [1, 7, 3, 5];
const CORNERS: [usize; 4] = [0, 8, 2, 6];

/// A few circuits, since no one way of splitting is best for every rule. They have gates that nothing reads.
pub(super) fn circuits(rule: Truth, arity: Arity) -> Vec<Circuit> {
    let matters = |&place: &usize| (0..512).any(|cells| rule.get(cells) != rule.get(cells ^ 256 >> place));
    let places: Vec<usize> = (0..9).filter(matters).collect();
    let among = |some: &[usize]| some.iter().copied().filter(|place| places.contains(place)).collect::<Vec<_>>();
    let neighbours = among(&[EDGES, CORNERS].concat());
    let start = Design { arity, gates: Vec::new(), signals: inputs().to_vec() };

    let mut circuits = Vec::new();
    for counted in [&places, &neighbours] {
        let mut design = start.clone();
        let digits = design.count(counted);
        let downward: Vec<_> = digits.iter().copied().rev().chain([cell(CENTRE)]).collect();
        let upward: Vec<_> = [cell(CENTRE)].into_iter().chain(digits).collect();
        circuits.extend([&downward[..], &upward, &[]].map(|order| design.clone().decide(rule, order)));
    }
    // The symmetries of an isotropic rule keep edges apart from corners.
    let mut design = start.clone();
    let digits = [design.count(&among(&EDGES)), design.count(&among(&CORNERS))].concat();
    circuits.extend([&digits[..], &[]].map(|order| design.clone().decide(rule, order)));
    circuits.push(start.decide(rule, &[]));
    circuits
}

fn cell(place: usize) -> Signal {
    place / 3 * LINES + place % 3
}

#[derive(Clone)]
struct Design {
    arity: Arity,
    gates: Vec<Gate>,
    signals: Vec<Truth>,
}

impl Design {
    fn add(&mut self, gate: Gate) -> Signal {
        self.signals.push(gate.output_from(&self.signals));
        self.gates.push(gate);
        self.signals.len() - 1
    }

    fn xor(&mut self, a: Signal, b: Signal) -> Signal {
        self.add(Gate::binary(a, b, |a, b| a ^ b))
    }

    fn and(&mut self, a: Signal, b: Signal) -> Signal {
        self.add(Gate::binary(a, b, |a, b| a & b))
    }

    fn select(&mut self, by: Signal, if_set: Signal, if_clear: Signal) -> Signal {
        if self.arity == Arity::Three {
            return self.add(Gate::ternary([by, if_set, if_clear], |by, set, clear| by & set | !by & clear));
        }
        let difference = self.xor(if_set, if_clear);
        let change = self.and(by, difference);
        self.xor(if_clear, change)
    }

    /// The two binary digits of a + b + c.
    fn full_adder(&mut self, [a, b, c]: [Signal; 3]) -> [Signal; 2] {
        if self.arity == Arity::Three {
            let low = self.add(Gate::ternary([a, b, c], |a, b, c| a ^ b ^ c));
            return [low, self.add(Gate::ternary([a, b, c], |a, b, c| a & b | c & (a ^ b)))];
        }
        let odd = self.xor(a, b);
        let (both, carried) = (self.and(a, b), self.and(odd, c));
        [self.xor(odd, c), self.xor(both, carried)]
    }

    /// The binary digits of the number of live cells at these places, from the lowest.
    fn count(&mut self, places: &[usize]) -> Vec<Signal> {
        let (mut terms, mut carries) = (Vec::new(), Vec::new());
        for row in 0..3 {
            let [ones, twos] = match [0, 1, 2].map(|column| places.contains(&(3 * row + column))) {
                [true, true, true] => SUM,
                [true, false, true] => ENDS,
                _ => {
                    terms.extend(places.iter().filter(|&place| place / 3 == row).map(|&place| cell(place)));
                    continue;
                }
            };
            terms.push(row * LINES + ones);
            carries.push(row * LINES + twos);
        }
        let mut digits = Vec::new();
        while let Some(a) = terms.pop() {
            let [sum, carry] = match (terms.pop(), terms.pop()) {
                (Some(b), Some(c)) => self.full_adder([a, b, c]),
                (Some(b), None) => [self.xor(a, b), self.and(a, b)],
                _ => {
                    digits.push(a);
                    terms = std::mem::take(&mut carries);
                    continue;
                }
            };
            terms.insert(0, sum);
            carries.insert(0, carry);
        }
        digits
    }

    /// Finishes with a decision tree that starts with the signals in `order`.
    fn decide(mut self, rule: Truth, order: &[Signal]) -> Circuit {
        let order: Vec<_> = order.iter().map(|signal| FIRST_INPUT + signal).collect();
        let tree = Tree::new(rule, &self.signals, &order);
        // What each of the tree's signals is here.
        let constants = [0, u8::MAX].map(|table| self.add(Gate { inputs: [0; 3], table }));
        let mut signals: Vec<Signal> = constants.into_iter().chain(0..constants[0]).collect();
        for Choice { by, if_set, if_clear } in tree.choices {
            let [by, set, clear] = [by, if_set, if_clear].map(|signal| signals[signal]);
            signals.push(match (if_set, if_clear) {
                (_, tree::NEVER) => self.and(by, set),
                (tree::NEVER, _) => self.add(Gate::binary(by, clear, |by, clear| !by & clear)),
                (tree::ALWAYS, _) => self.add(Gate::binary(by, clear, |by, clear| by | clear)),
                (_, tree::ALWAYS) => self.add(Gate::binary(by, set, |by, set| !by | set)),
                _ => self.select(by, set, clear),
            });
        }
        Circuit { gates: self.gates, output: signals[tree.output] }
    }
}
