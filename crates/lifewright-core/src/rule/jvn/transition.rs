//! The states, and what each becomes.

use Cell::{Arrow, Confluent, Crossing, Ground, Sensitised};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    VonNeumann,
    Nobili,
    Hutton,
}

/// Quarter turns anticlockwise from east.
pub(super) type Direction = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Ground,
    /// The bits that have arrived, of which the first is always 1.
    Sensitised(u8),
    Arrow {
        special: bool,
        excited: bool,
        to: Direction,
    },
    /// Whether it gives a signal in this step, and in the next.
    Confluent {
        now: bool,
        next: bool,
    },
    /// A confluent cell through which signals pass straight.
    Crossing {
        across: bool,
        down: bool,
    },
}

const IDLE_CONFLUENT: Cell = Confluent { now: false, next: false };

impl Cell {
    pub(super) fn of(state: u8) -> Self {
        let bit = |first: u8, place: u8| (state - first) >> place & 1 == 1;
        match state {
            0 => Ground,
            1..=8 => Sensitised(state),
            9..=24 => Arrow { special: bit(9, 3), excited: bit(9, 2), to: (state - 9) % 4 },
            25..=28 => Confluent { now: bit(25, 1), next: bit(25, 0) },
            _ => Crossing { across: bit(28, 0), down: bit(28, 1) },
        }
    }

    fn state(self) -> u8 {
        match self {
            Ground => 0,
            Sensitised(bits) => bits,
            Arrow { special, excited, to } => 9 + 8 * u8::from(special) + 4 * u8::from(excited) + to % 4,
            Confluent { now, next } => 25 + 2 * u8::from(now) + u8::from(next),
            Crossing { across: false, down: false } => IDLE_CONFLUENT.state(),
            Crossing { across, down } => 28 + u8::from(across) + 2 * u8::from(down),
        }
    }

    /// What a sensitised cell is after these bits. An arrow is turned by `turn`.
    fn built(bits: u8, turn: Direction) -> Self {
        let idle = |special: bool, to: Direction| Arrow { special, excited: false, to: to + turn };
        match bits {
            0b10000 => idle(false, 0),
            0b10001 => idle(false, 1),
            0b1001 => idle(false, 2),
            0b1010 => idle(false, 3),
            0b1011..=0b1110 => idle(true, bits - 0b1011),
            0b1111 => IDLE_CONFLUENT,
            _ => Sensitised(bits),
        }
    }
}

/// A neighbouring arrow that points at the centre.
#[derive(Clone, Copy)]
struct Input {
    special: bool,
    excited: bool,
    to: Direction,
}

/// The neighbour in each direction.
struct Around([Cell; 4]);

impl Around {
    fn at(&self, side: Direction) -> Cell {
        self.0[usize::from(side % 4)]
    }

    fn inputs(&self) -> impl Iterator<Item = Input> {
        (0..4).filter_map(|way| match self.at(way + 2) {
            Arrow { special, excited, to } if to == way => Some(Input { special, excited, to }),
            _ => None,
        })
    }

    fn ordinary_inputs(&self) -> impl Iterator<Item = Input> {
        self.inputs().filter(|input| !input.special)
    }

    fn has_signal(&self, special: bool) -> bool {
        self.inputs().any(|input| input.excited && input.special == special)
    }

    /// The arrows that a confluent cell in the centre would excite.
    fn outputs(&self) -> usize {
        (0..4).filter(|&side| matches!(self.at(side), Arrow { to, .. } if to != (side + 2) % 4)).count()
    }

    /// Whether an arrow of this kind and direction is excited. Nothing enters by its tip.
    fn excites(&self, special: bool, to: Direction) -> bool {
        (0..4).filter(|&side| side != to).any(|side| match self.at(side) {
            Arrow { special: kind, excited, to } => excited && kind == special && to == (side + 2) % 4,
            Confluent { now, .. } => now,
            Crossing { across, down } => [across, down][usize::from(side % 2)],
            Ground | Sensitised(_) => false,
        })
    }
}

/// The next state of a cell whose neighbours to the east, north, west and south have the states `around`.
pub(super) fn next(variant: Variant, state: u8, around: [u8; 4]) -> u8 {
    let (cell, around) = (Cell::of(state), Around(around.map(Cell::of)));
    let next = match variant {
        Variant::VonNeumann => von_neumann(cell, &around),
        Variant::Nobili => nobili(cell, &around),
        Variant::Hutton => hutton(cell, &around),
    };
    next.state()
}

fn von_neumann(cell: Cell, around: &Around) -> Cell {
    let has_signal = around.has_signal(false) || around.has_signal(true);
    match cell {
        Ground if has_signal => Sensitised(1),
        Ground => Ground,
        Sensitised(bits) => Cell::built(2 * bits + u8::from(has_signal), 0),
        Arrow { special, .. } if around.has_signal(!special) => Ground,
        Arrow { special, to, .. } => Arrow { special, excited: around.excites(special, to), to },
        Confluent { .. } | Crossing { .. } if around.has_signal(true) => Ground,
        Confluent { .. } | Crossing { .. } => Confluent {
            now: matches!(cell, Confluent { next: true, .. }),
            next: has_signal && around.ordinary_inputs().all(|input| input.excited),
        },
    }
}

fn nobili(cell: Cell, around: &Around) -> Cell {
    let plain = von_neumann(cell, around);
    match (cell, plain) {
        (Confluent { .. } | Crossing { .. }, Confluent { .. }) if is_crossing(around) => crossing(around),
        // With nowhere to send its signal, it keeps it.
        (Confluent { .. }, Confluent { next: false, .. }) if around.outputs() == 0 => cell,
        _ => plain,
    }
}

fn is_crossing(around: &Around) -> bool {
    let along = |axis: u8| around.ordinary_inputs().any(|input| input.to % 2 == axis);
    along(0) && along(1) && around.outputs() == 2
}

fn crossing(around: &Around) -> Cell {
    let along = |axis: u8| around.ordinary_inputs().any(|input| input.excited && input.to % 2 == axis);
    Crossing { across: along(0), down: along(1) }
}

/// The last arrow of an ordinary wire, while it writes, is an excited ordinary arrow for 1 and an excited special one for 0.
fn hutton(cell: Cell, around: &Around) -> Cell {
    let writer = around.inputs().find(|input| input.excited);
    match (cell, writer) {
        (Ground, Some(Input { to, .. })) if !around.has_signal(false) => Arrow { special: false, excited: false, to },
        (Sensitised(bits), _) => hutton_sensitised(2 * bits + u8::from(around.has_signal(false)), writer),
        (Arrow { special: false, excited, to }, _) if !around.has_signal(true) => hutton_ordinary(excited, to, around),
        (Arrow { special: true, excited: true, to }, _) => hutton_special(cell, to, around),
        (IDLE_CONFLUENT, _) if !around.has_signal(true) && around.inputs().count() == 2 && around.outputs() == 2 => {
            crossing(around)
        }
        (Crossing { .. }, _) if !around.has_signal(true) => crossing(around),
        _ => von_neumann(cell, around),
    }
}

/// Directions are relative to the writer's. No working pattern loses its writer, or has two that disagree.
fn hutton_sensitised(bits: u8, writer: Option<Input>) -> Cell {
    match (bits, writer) {
        (0b1011, Some(Input { special: true, to, .. })) => Cell::of(IDLE_CONFLUENT.state() + to),
        (_, Some(Input { to, .. })) => Cell::built(bits, to),
        (0b10000, None) => Sensitised(0b1000),
        (0b1010, None) => Sensitised(0b111),
        (0b1100, None) => Arrow { special: true, excited: false, to: 0 },
        (0b1110, None) => Arrow { special: false, excited: true, to: 2 },
        (_, None) => Cell::built(bits, 0),
    }
}

fn hutton_ordinary(excited: bool, to: Direction, around: &Around) -> Cell {
    let (signal, ahead) = (around.excites(false, to), around.at(to));
    let built = if let Sensitised(bits) = ahead { Cell::built(2 * bits + u8::from(excited), 0) } else { Ground };
    match (ahead, built) {
        (_, Arrow { special: false, .. }) | (Arrow { special: true, excited: false, .. }, _) if signal => Ground,
        (_, IDLE_CONFLUENT) if signal => Sensitised(1),
        (_, IDLE_CONFLUENT) => Ground,
        (Ground, _) | (_, Sensitised(_)) if excited && !signal => Arrow { special: true, excited: true, to },
        _ => Arrow { special: false, excited: signal, to },
    }
}

fn hutton_special(cell: Cell, to: Direction, around: &Around) -> Cell {
    let ends_ordinary_wire = around.ordinary_inputs().next().is_some();
    match around.at(to) {
        Sensitised(bits) if ends_ordinary_wire => match (Cell::built(2 * bits, 0), around.has_signal(false)) {
            (Sensitised(_), signal) => Arrow { special: !signal, excited: true, to },
            (_, true) => Ground,
            (_, false) => Arrow { special: false, excited: false, to },
        },
        Ground => Arrow { special: true, excited: around.has_signal(true), to },
        _ => von_neumann(cell, around),
    }
}
