//! Gives the values of a loop's body their registers, and memory where those run out.
//!
//! The register that is given up is the one whose value is read last. The first few kept lines have registers of their
//! own, and the others go round a ring of three rows in memory.

use super::body::{Body, Operation, Value};
use super::circuit::Gate;

pub(super) type Register = u8;

/// Where a vector is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Register(Register),
    /// As for [`Operation::Load`].
    Cells(i32),
    Output,
    Ring {
        row: usize,
        line: usize,
    },
    Spill(usize),
}

/// One instruction. At most one of its places is in memory.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Copy {
        to: Place,
        from: Place,
    },
    ShiftRight {
        to: Register,
        from: Register,
        by: u8,
    },
    Binary {
        function: Binary,
        to: Register,
        first: Register,
        second: Place,
    },
    /// The result replaces the first input. The table is a [`Gate`]'s.
    Ternary {
        table: u8,
        first: Register,
        second: Register,
        third: Place,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Binary {
    And,
    Or,
    Xor,
    /// The first input is the one that is inverted.
    NotAnd,
}

/// The registers that one instruction may need at once.
const LEAST_FREE: usize = 4;

/// The steps for each of the bodies, and the vectors that they spill.
pub(super) fn allocate(bodies: &[Body; 2], registers: usize) -> ([Vec<Step>; 2], usize) {
    let with = |pinned: usize| {
        let [first, later] = bodies.each_ref().map(|body| Allocator::new(body, registers, pinned).map(Allocator::run));
        let (first, later) = (first?, later?);
        Some(([first.steps, later.steps], first.spills.max(later.spills)))
    };
    let choices = (0..=bodies[1].kept.len()).filter_map(with);
    choices
        .min_by_key(|([_, later], _)| later.iter().map(|step| step.cost()).sum::<u32>())
        .expect("none need be pinned")
}

impl Step {
    /// A processor does twice as many loads as stores, and twice as many gates as loads.
    fn cost(self) -> u32 {
        let reading = |place: Place| if matches!(place, Place::Register(_)) { 0 } else { 1 };
        match self {
            Self::Copy { to: Place::Register(_), from } => 1 + reading(from),
            Self::Copy { .. } => 4,
            Self::ShiftRight { .. } => 2,
            Self::Binary { second: last, .. } | Self::Ternary { third: last, .. } => 2 + reading(last),
        }
    }
}

struct Allocator<'a> {
    body: &'a Body,
    steps: Vec<Step>,
    /// The operation that is being given its steps.
    now: Value,
    /// For each value: the operations that read it, its register, and its copy in memory.
    readers: Vec<Vec<Value>>,
    register: Vec<Option<Register>>,
    memory: Vec<Option<Place>>,
    /// What each register holds, but for the pinned ones, which come after these.
    holds: Vec<Option<Value>>,
    /// For each pinned line, its registers from the highest row down.
    pinned: Vec<Vec<Register>>,
    spills: usize,
}

impl<'a> Allocator<'a> {
    fn new(body: &'a Body, registers: usize, pinned: usize) -> Option<Self> {
        let mut spare = (0..registers as Register).rev();
        let pinned: Vec<Vec<_>> =
            body.kept[..pinned].iter().map(|kept| spare.by_ref().take(2 - kept.row).collect()).collect();
        let end = body.operations.len();
        let mut readers = vec![Vec::new(); end];
        for (reader, operation) in body.operations.iter().enumerate() {
            operation.inputs().iter().for_each(|&input| readers[input].push(reader));
        }
        for value in body.kept[..pinned.len()].iter().map(|kept| kept.value).chain(body.output) {
            readers[value].push(end);
        }
        readers.iter_mut().for_each(Vec::dedup);
        let (register, memory, holds) = (vec![None; end], vec![None; end], vec![None; spare.len()]);
        let allocator = Self { body, steps: Vec::new(), now: 0, readers, register, memory, holds, pinned, spills: 0 };
        (spare.len() >= LEAST_FREE).then_some(allocator)
    }

    fn run(mut self) -> Self {
        let (pinned, in_ring) = self.body.kept.split_at(self.pinned.len());
        for (value, &operation) in self.body.operations.iter().enumerate() {
            self.now = value;
            match operation {
                Operation::Load(offset) => self.memory[value] = Some(Place::Cells(offset)),
                Operation::Kept { row, line } => match pinned.iter().position(|kept| kept.line == line) {
                    Some(index) => self.register[value] = Some(self.pinned[index][row - pinned[index].row]),
                    None => self.memory[value] = Some(Place::Ring { row, line }),
                },
                Operation::ShiftRight(input, by) => {
                    let from = self.in_register(input, &[]);
                    let to = self.result();
                    self.steps.push(Step::ShiftRight { to, from, by });
                }
                Operation::Gate(gate) => self.gate(gate),
            }
            if let Some(kept) = in_ring.iter().find(|kept| kept.value == value) {
                let to = Place::Ring { row: 2, line: kept.line };
                self.store(value, to);
                self.memory[value] = Some(to);
            }
        }
        self.now = self.body.operations.len();
        if let Some(output) = self.body.output {
            self.store(output, Place::Output);
        }
        for (kept, registers) in pinned.iter().zip(&self.pinned) {
            let registers = registers.iter().copied().map(Place::Register);
            let sources = registers.clone().skip(1).chain([self.place(kept.value)]);
            self.steps.extend(registers.zip(sources).map(|(to, from)| Step::Copy { to, from }));
        }
        self
    }

    fn gate(&mut self, gate: Gate) {
        let mut inputs = gate.inputs.to_vec();
        inputs.sort_unstable();
        inputs.dedup();
        // Only the last input may be in memory, and the first is overwritten if there are three.
        inputs.sort_by_key(|&input| (self.register[input].is_none(), !self.is_last_read(input)));
        match inputs[..] {
            [a, b, c] => self.ternary(gate.reordered([a, b, c])),
            [a, b] => self.binary(gate.reordered([a, b, b])),
            _ => self.binary(gate),
        }
    }

    fn binary(&mut self, gate: Gate) {
        let [a, b, _] = gate.inputs;
        let (function, a, b) = match gate.reordered(gate.inputs).table {
            0x88 => (Binary::And, a, b),
            0xEE => (Binary::Or, a, b),
            0x66 => (Binary::Xor, a, b),
            0x44 => (Binary::NotAnd, a, b),
            0x22 => (Binary::NotAnd, b, a),
            0xAA => (Binary::Or, a, a),
            0xCC => (Binary::Or, b, b),
            0x00 => (Binary::Xor, a, a),
            table => unreachable!("the table {table:#x} is not normalised"),
        };
        let first = self.in_register(a, &[b]);
        let second = self.last_input(b, &[a]);
        let to = self.result();
        self.steps.push(Step::Binary { function, to, first, second });
    }

    fn ternary(&mut self, Gate { inputs: [a, b, c], table }: Gate) {
        let second = self.in_register(b, &[a, c]);
        let third = self.last_input(c, &[a, b]);
        let first = match self.register[a] {
            Some(register) if self.is_last_read(a) => register,
            _ => {
                let register = self.free_register(&[a, b, c]);
                self.steps.push(Step::Copy { to: Place::Register(register), from: self.place(a) });
                register
            }
        };
        self.assign(self.now, first);
        self.steps.push(Step::Ternary { table, first, second, third });
    }

    /// Whether a value's register is free after this operation.
    fn is_last_read(&self, value: Value) -> bool {
        let is_pinned = self.register[value].is_some_and(|register| usize::from(register) >= self.holds.len());
        !is_pinned && self.next_read(value, self.now + 1).is_none()
    }

    fn next_read(&self, value: Value, from: Value) -> Option<Value> {
        self.readers[value].iter().copied().find(|&reader| reader >= from)
    }

    fn place(&self, value: Value) -> Place {
        self.register[value].map(Place::Register).or(self.memory[value]).expect("a value that is still read is kept")
    }

    /// An input that may stay in memory. It is loaded if it will be read again and there is plenty of room.
    fn last_input(&mut self, value: Value, others: &[Value]) -> Place {
        let is_free = |held: &&Option<Value>| held.is_none_or(|held| self.next_read(held, self.now).is_none());
        if !self.is_last_read(value) && self.holds.iter().filter(is_free).count() >= LEAST_FREE {
            self.in_register(value, others);
        }
        self.place(value)
    }

    /// `others` keep their registers.
    fn in_register(&mut self, value: Value, others: &[Value]) -> Register {
        self.register[value].unwrap_or_else(|| {
            let register = self.free_register(others);
            self.steps.push(Step::Copy { to: Place::Register(register), from: self.place(value) });
            self.assign(value, register);
            register
        })
    }

    fn store(&mut self, value: Value, to: Place) {
        let from = Place::Register(self.in_register(value, &[]));
        self.steps.push(Step::Copy { to, from });
    }

    /// The register for this operation's value, which may be that of an input.
    fn result(&mut self) -> Register {
        self.now += 1;
        let register = self.free_register(&[]);
        self.now -= 1;
        self.assign(self.now, register);
        register
    }

    fn free_register(&mut self, keep: &[Value]) -> Register {
        let wait = |held: &Option<Value>| held.and_then(|held| self.next_read(held, self.now)).unwrap_or(Value::MAX);
        let candidates =
            self.holds.iter().enumerate().filter(|(_, held)| held.is_none_or(|held| !keep.contains(&held)));
        let (register, &held) = candidates.max_by_key(|(_, held)| wait(held)).expect("some registers are not pinned");
        if let Some(value) = held.filter(|&value| wait(&held) != Value::MAX && self.memory[value].is_none()) {
            self.store(value, Place::Spill(self.spills));
            self.memory[value] = Some(Place::Spill(self.spills));
            self.spills += 1;
        }
        register as Register
    }

    fn assign(&mut self, value: Value, register: Register) {
        if let Some(old) = self.holds[usize::from(register)].replace(value) {
            self.register[old] = None;
        }
        self.register[value] = Some(register);
    }
}
