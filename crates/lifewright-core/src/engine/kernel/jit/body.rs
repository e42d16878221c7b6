//! The body of a sweep's loop as straight-line code: a circuit, and how its inputs come from the layout.

use super::circuit::{Arity, Circuit, ENDS, Gate, INPUTS, LINES, SUM, Signal};
use crate::engine::kernel::logic::Layout;

/// The number of the operation that computes a value.
pub(super) type Value = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operation {
    /// The vector this many bytes after the start of the bottom row. For a square, it is after the top row.
    Load(i32),
    /// A line signal of the top row (0) or the middle row (1), which was kept when that was the bottom row.
    Kept {
        row: usize,
        line: usize,
    },
    ShiftRight(Value, u8),
    Gate(Gate),
}

impl Operation {
    pub(super) fn inputs(&self) -> &[Value] {
        match self {
            Self::Load(_) | Self::Kept { .. } => &[],
            Self::ShiftRight(value, _) => std::slice::from_ref(value),
            Self::Gate(gate) => &gate.inputs,
        }
    }
}

#[derive(Debug)]
pub(super) struct Body {
    layout: Layout,
    arity: Arity,
    pub(super) operations: Vec<Operation>,
    /// The new cells. There are none before the third row.
    pub(super) output: Option<Value>,
    pub(super) kept: Vec<KeptLine>,
}

/// A line signal of the bottom row that later rows read.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeptLine {
    pub(super) line: usize,
    /// The highest row as which it is read.
    pub(super) row: usize,
    pub(super) value: Value,
}

impl Body {
    /// The code for each of the first two rows, and for every later row. The circuit must be normalised.
    pub(super) fn pair(circuit: &Circuit, layout: Layout, arity: Arity) -> [Self; 2] {
        let new = || Self { layout, arity, operations: Vec::new(), output: None, kept: Vec::new() };
        let (mut first, mut later) = (new(), new());
        let mut depths = vec![0; INPUTS];
        for gate in &circuit.gates {
            depths.push(1 + gate.inputs.iter().map(|&input| depths[input]).max().unwrap_or(0));
        }
        later.output = Some(later.signal(circuit.output, circuit, &depths, &mut vec![None; depths.len()]));
        // The sums are read most, so they are the first to get registers.
        for line in SUM.into_iter().chain([1]).chain(ENDS).chain([0, 2]) {
            if let Some(row) = (0..2).find(|&row| later.operations.contains(&Operation::Kept { row, line })) {
                for body in [&mut first, &mut later] {
                    let value = body.line(2, line);
                    body.kept.push(KeptLine { line, row, value });
                }
            }
        }
        [first, later]
    }

    /// Deep inputs are computed first, so that few values wait in registers.
    fn signal(&mut self, signal: Signal, circuit: &Circuit, depths: &[u32], known: &mut [Option<Value>]) -> Value {
        if let Some(value) = known[signal] {
            return value;
        }
        let value = match signal.checked_sub(INPUTS).map(|index| circuit.gates[index]) {
            None => self.line(signal / LINES, signal % LINES),
            Some(gate) => {
                let (mut places, mut inputs) = ([0, 1, 2], [0; 3]);
                places.sort_by_key(|&place| std::cmp::Reverse(depths[gate.inputs[place]]));
                for place in places {
                    inputs[place] = self.signal(gate.inputs[place], circuit, depths, known);
                }
                self.add(Operation::Gate(Gate { inputs, ..gate }))
            }
        };
        *known[signal].insert(value)
    }

    fn line(&mut self, row: usize, line: usize) -> Value {
        if row < 2 && self.layout != Layout::Square {
            return self.add(Operation::Kept { row, line });
        }
        if line < 3 {
            return self.cell(row, line as u8);
        }
        let [west, east] = [0, 2].map(|line| self.line(row, line));
        let gate = match (line, self.arity) {
            _ if line == ENDS[0] => Gate::binary(west, east, |a, b| a ^ b),
            _ if line == ENDS[1] => Gate::binary(west, east, |a, b| a & b),
            (_, Arity::Three) if line == SUM[0] => Gate::ternary([west, self.line(row, 1), east], |a, b, c| a ^ b ^ c),
            (_, Arity::Three) => Gate::ternary([west, self.line(row, 1), east], |a, b, c| a & c | b & (a ^ c)),
            _ if line == SUM[0] => Gate::binary(self.line(row, ENDS[0]), self.line(row, 1), |a, b| a ^ b),
            _ => {
                let carry = Gate::binary(self.line(row, ENDS[0]), self.line(row, 1), |a, b| a & b);
                Gate::binary(self.add(Operation::Gate(carry)), self.line(row, ENDS[1]), |a, b| a | b)
            }
        };
        self.add(Operation::Gate(gate))
    }

    fn cell(&mut self, row: usize, column: u8) -> Value {
        let word = match self.layout {
            Layout::Banded => return self.add(Operation::Load(column.into())),
            Layout::Interleaved => self.add(Operation::Load(0)),
            Layout::Square => self.add(Operation::Load(8 * row as i32)),
        };
        if column == 0 { word } else { self.add(Operation::ShiftRight(word, column)) }
    }

    fn add(&mut self, operation: Operation) -> Value {
        self.operations.iter().position(|&known| known == operation).unwrap_or_else(|| {
            self.operations.push(operation);
            self.operations.len() - 1
        })
    }
}
