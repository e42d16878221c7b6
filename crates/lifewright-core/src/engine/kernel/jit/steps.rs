//! Vector instructions with their registers, but not yet their encoding.

pub(super) type Register = u8;

/// Where a vector is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Register(Register),
    /// As for a [`Load`](super::body::Operation::Load).
    Cells(i32),
    Output,
    /// A kept line signal in the scratch space, which has a ring of three rows of them.
    Ring {
        row: usize,
        line: usize,
    },
    /// In the scratch space, after the ring.
    Spill(usize),
}

/// One instruction. At most one of its places is in memory.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Load {
        to: Register,
        from: Place,
    },
    Store {
        to: Place,
        from: Register,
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
    /// The result replaces the first input. The table is a [`Gate`](super::circuit::Gate)'s.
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

impl Step {
    /// A processor does twice as many loads as stores, and twice as many gates as loads.
    pub(super) fn cost(self) -> u32 {
        let reading = |place: Place| u32::from(!matches!(place, Place::Register(_)));
        match self {
            Self::Load { from, .. } => 1 + reading(from),
            Self::Store { .. } => 4,
            Self::ShiftRight { .. } => 2,
            Self::Binary { second: last, .. } | Self::Ternary { third: last, .. } => 2 + reading(last),
        }
    }

    /// The same step some rows later, when the ring and each of these cycles of registers have turned as often.
    pub(super) fn turned(self, turns: usize, cycles: &[[Register; 3]]) -> Self {
        let register = |register: Register| match cycles.as_flattened().iter().position(|&other| other == register) {
            Some(at) => cycles[at / 3][(at + turns) % 3],
            None => register,
        };
        let place = |place: Place| match place {
            Place::Register(old) => Place::Register(register(old)),
            Place::Ring { row, line } => Place::Ring { row: (row + turns) % 3, line },
            _ => place,
        };
        match self {
            Self::Load { to, from } => Self::Load { to: register(to), from: place(from) },
            Self::Store { to, from } => Self::Store { to: place(to), from: register(from) },
            Self::ShiftRight { to, from, by } => Self::ShiftRight { to: register(to), from: register(from), by },
            Self::Binary { function, to, first, second } => {
                Self::Binary { function, to: register(to), first: register(first), second: place(second) }
            }
            Self::Ternary { table, first, second, third } => {
                Self::Ternary { table, first: register(first), second: register(second), third: place(third) }
            }
        }
    }
}
