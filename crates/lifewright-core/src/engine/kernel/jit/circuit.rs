//! A rule as gates of two inputs, or of three.
//!
//! Its inputs are *line signals*: functions of one row of the neighbourhood, such as the digits of its sum. A sweep
//! computes those once for each row, and three neighbourhoods use them.

use crate::engine::kernel::truth::Truth;

/// The number of an input or of a gate. Input `row * LINES + line` is that line signal of that row.
pub(super) type Signal = usize;

/// The line signals of a row.
pub(super) const LINES: usize = 7;
pub(super) const INPUTS: usize = 3 * LINES;

/// The first three are the row's cells. These are the binary digits of the sum of its two ends, and of all three.
pub(super) const ENDS: [usize; 2] = [3, 4];
pub(super) const SUM: [usize; 2] = [5, 6];

/// The most inputs that one instruction takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arity {
    Two = 2,
    Three = 3,
}

/// A gate of fewer than three inputs repeats its last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gate {
    pub(super) inputs: [Signal; 3],
    /// Bit `a + 2 * b + 4 * c` is the output for the inputs a, b and c.
    pub(super) table: u8,
}

impl Gate {
    pub(super) fn binary(a: Signal, b: Signal, function: impl Fn(u8, u8) -> u8) -> Self {
        Self::ternary([a, b, b], |a, b, _| function(a, b))
    }

    /// `function` must work bit by bit.
    pub(super) fn ternary(inputs: [Signal; 3], function: impl Fn(u8, u8, u8) -> u8) -> Self {
        Self { inputs, table: function(0xAA, 0xCC, 0xF0) }
    }

    /// The gate's function, applied to each bit.
    pub(super) fn apply(self, [a, b, c]: [u8; 3]) -> u8 {
        let index = |bit: u8| (a >> bit & 1) + 2 * (b >> bit & 1) + 4 * (c >> bit & 1);
        (0..8).fold(0, |bits, bit| bits | (self.table >> index(bit) & 1) << bit)
    }

    /// The same function, if `signal` is to be replaced by `by`, or by its inverse.
    pub(super) fn replace(self, signal: Signal, by: Signal, inverted: bool) -> Self {
        let [x, y, z] = self.inputs.map(|input| if input == signal && inverted { u8::MAX } else { 0 });
        let inputs = self.inputs.map(|input| if input == signal { by } else { input });
        Self::ternary(inputs, |a, b, c| self.apply([a ^ x, b ^ y, c ^ z]))
    }

    /// The same function, with its inputs in this order.
    pub(super) fn reordered(self, inputs: [Signal; 3]) -> Self {
        let place = |input: Signal| inputs.iter().position(|&other| other == input).expect("no input is left out");
        Self::ternary(inputs, |a, b, c| self.apply(self.inputs.map(|input| [a, b, c][place(input)])))
    }

    #[inline(always)]
    pub(super) fn output(self, [a, b, c]: [Truth; 3]) -> Truth {
        let mut entries = [Truth::NEVER; 8];
        for (index, entry) in entries.iter_mut().enumerate() {
            *entry = Truth([u64::from(self.table >> index & 1).wrapping_neg(); 8]);
        }
        let low = b.select(a.select(entries[3], entries[2]), a.select(entries[1], entries[0]));
        let high = b.select(a.select(entries[7], entries[6]), a.select(entries[5], entries[4]));
        c.select(high, low)
    }

    /// `truths` has the table of each signal.
    #[inline(always)]
    pub(super) fn output_from(self, truths: &[Truth]) -> Truth {
        self.output([truths[self.inputs[0]], truths[self.inputs[1]], truths[self.inputs[2]]])
    }
}

/// Signal `INPUTS + i` is gate `i`, which reads only earlier signals. The output may be the rule's inverse.
#[derive(Clone, Debug)]
pub(super) struct Circuit {
    pub(super) gates: Vec<Gate>,
    pub(super) output: Signal,
}

impl Circuit {
    /// The table of every signal.
    pub(super) fn truths(&self) -> Vec<Truth> {
        let mut truths = inputs().to_vec();
        self.gates.iter().for_each(|gate| truths.push(gate.output_from(&truths)));
        truths
    }

    /// The same circuit with every signal clear for an empty neighbourhood. Since a rule's table is clear there too,
    /// the output is then the rule itself. And no gate of two inputs needs an inverter.
    pub(super) fn normalised(mut self) -> Self {
        for index in 0..self.gates.len() {
            if self.gates[index].table & 1 == 1 {
                self.gates[index].table ^= u8::MAX;
                let signal = INPUTS + index;
                self.gates[index + 1..].iter_mut().for_each(|gate| *gate = gate.replace(signal, signal, true));
            }
        }
        self
    }
}

/// The truth tables of the inputs.
pub(super) fn inputs() -> [Truth; INPUTS] {
    let row = |row: usize| {
        let [west, centre, east] = [0, 1, 2].map(|column| Truth::cell(3 * row + column));
        [west, centre, east, west ^ east, west & east, west ^ east ^ centre, (west ^ east).select(centre, west)]
    };
    let rows = [row(0), row(1), row(2)];
    std::array::from_fn(|input| rows[input / LINES][input % LINES])
}
