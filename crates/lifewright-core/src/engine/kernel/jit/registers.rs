//! Gives the values of a loop's body their registers, and memory where those run out.
//!
//! The register that is given up is the one whose value is read last. The first few kept lines are *pinned* in
//! registers, and the others go round a ring in memory. The bottom row's lines become the middle row's, and those the
//! top row's, without being moved: the next row's code has other names for them, and after three rows they come round.

use super::body::{Body, Operation, Value};
use super::circuit::Gate;
use super::steps::{Binary, Place, Register, Step};

/// The registers that one instruction may need at once.
const LEAST_FREE: usize = 4;

pub(super) struct Allocation {
    /// The steps of the first two rows, and of each three after them.
    pub(super) opening: [Vec<Step>; 2],
    pub(super) repeated: [Vec<Step>; 3],
    /// The vectors that are spilled.
    pub(super) spills: usize,
}

pub(super) fn allocate([first, later]: &[Body; 2], registers: usize) -> Allocation {
    // Starting from the most lines that can be pinned, it pins fewer for as long as that saves spills.
    let mut choices =
        (0..=later.kept.len()).rev().filter_map(|pinned| Allocator::new(later, registers, pinned).map(Allocator::run));
    let cost = |choice: &Allocator<'_>| choice.steps.iter().map(|step| step.cost()).sum::<u32>();
    let mut later = choices.next().expect("no line need be pinned");
    while later.spills > 0
        && let Some(fewer) = choices.next().filter(|fewer| cost(fewer) <= cost(&later))
    {
        later = fewer;
    }
    let first = Allocator::new(first, registers, later.pinned.len()).expect("it keeps the same lines").run();

    // A line that only the middle row reads takes any free register into its cycle.
    let mut free = (0..).filter(|register| !later.pinned.iter().any(|registers| registers.contains(register)));
    let cycle = |registers: &Vec<Register>| {
        std::array::from_fn(|at| {
            registers.get(at).copied().or_else(|| free.next()).expect("there are three for each line")
        })
    };
    let cycles: Vec<_> = later.pinned.iter().map(cycle).collect();
    let moves = first.pinned.iter().flat_map(|registers| registers.windows(2));
    let moves = moves.map(|pair| Step::Load { to: pair[0], from: Place::Register(pair[1]) });
    Allocation {
        opening: [1, 2]
            .map(|turns| first.steps.iter().map(|step| step.turned(turns, &[])).chain(moves.clone()).collect()),
        repeated: [0, 1, 2].map(|turns| later.steps.iter().map(|step| step.turned(turns, &cycles)).collect()),
        spills: first.spills.max(later.spills),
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
    /// For each pinned line, its registers from the highest row down. That of the bottom row is added at the end.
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
        (spare.len() >= LEAST_FREE && 3 * allocator.pinned.len() <= registers).then_some(allocator)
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
        let values: Vec<_> = pinned.iter().map(|kept| kept.value).collect();
        for (index, &value) in values.iter().enumerate() {
            let register = self.in_register(value, &values);
            self.pinned[index].push(register);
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
                self.steps.push(Step::Load { to: register, from: self.place(a) });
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
            self.steps.push(Step::Load { to: register, from: self.place(value) });
            self.assign(value, register);
            register
        })
    }

    fn store(&mut self, value: Value, to: Place) {
        let from = self.in_register(value, &[]);
        self.steps.push(Step::Store { to, from });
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
