//! Von Neumann's automaton of 29 states, and the two of 32 that Renato Nobili and Tim Hutton made from it.
//!
//! Arrows (*transmission states*) carry a signal one cell a step. Ordinary and special arrows destroy each other.
//! A *confluent* cell passes on the AND of the ordinary arrows that point at it, two steps later, to all arrows that do
//! not. A signal that reaches empty space makes a *sensitised* cell, and the next three or four bits decide what that
//! becomes. Nobili lets two wires cross in a confluent cell. Hutton lets a single wire both write a cell and retract.
//!
//! The states have Golly's numbers. Where the published rules are silent, the result is the one that Golly gives.

mod transition;

use transition::{Cell, Variant};

use super::appearance::{Appearance, Icon};
use super::cells::{CellRule, place};
use super::{Definition, Transition};

/// The rule with exactly this name.
pub(super) fn define(name: &str) -> Option<Definition> {
    let (variant, states) = match name {
        "JvN29" => (Variant::VonNeumann, 29),
        "Nobili32" => (Variant::Nobili, 32),
        "Hutton32" => (Variant::Hutton, 32),
        _ => return None,
    };
    let rule = CellRule::new(states.into(), place::VON_NEUMANN, move |cells| {
        transition::next(variant, cells[place::CENTRE], [place::E, place::N, place::W, place::S].map(|at| cells[at]))
    });
    let cells = || (0..states).map(Cell::of);
    let names = cells().map(|cell| Some(state_name(cell))).collect();
    let appearance = Appearance { colors: cells().map(color).collect(), names, icons: cells().map(icon).collect() };
    Some(Definition { appearance, ..Definition::new(name.into(), Transition::Cells(rule)) })
}

fn state_name(cell: Cell) -> String {
    match cell {
        Cell::Ground => "empty".into(),
        Cell::Sensitised(bits) => format!("sensitised by {bits:b}"),
        Cell::Arrow { special, excited, to } => {
            let (kind, way) =
                (if special { "special" } else { "ordinary" }, ["right", "up", "left", "down"][usize::from(to)]);
            format!("{kind} arrow {way}{}", if excited { ", excited" } else { "" })
        }
        Cell::Confluent { now, next } => format!("confluent, giving {} and then {}", u8::from(now), u8::from(next)),
        Cell::Crossing { across: true, down: true } => "crossing, excited both ways".into(),
        Cell::Crossing { across, .. } => format!("crossing, excited {}", if across { "across" } else { "up or down" }),
    }
}

fn color(cell: Cell) -> Option<[u8; 3]> {
    Some(match cell {
        Cell::Ground => return None,
        Cell::Sensitised(_) => [255, 140, 30],
        Cell::Arrow { special: false, excited: false, .. } => [70, 110, 220],
        Cell::Arrow { special: false, excited: true, .. } => [40, 220, 110],
        Cell::Arrow { special: true, excited: false, .. } => [205, 65, 65],
        Cell::Arrow { special: true, excited: true, .. } => [255, 110, 240],
        Cell::Confluent { now: false, next: false } => [200, 170, 40],
        Cell::Confluent { .. } | Cell::Crossing { .. } => [30, 205, 205],
    })
}

/// Shapes tell the states apart too: a special arrow has two heads, and a signal makes an arrow bold.
fn icon(cell: Cell) -> Option<Icon> {
    let holds = |x: f32, y: f32| match cell {
        Cell::Ground => false,
        Cell::Sensitised(bits) => x.hypot(y) <= 0.35 + 0.15 * bits.ilog2() as f32,
        Cell::Arrow { special, excited, to } => {
            let (ahead, aside) = ([x, -y, -x, y][usize::from(to)], [y, x][usize::from(to % 2)].abs());
            let (shaft, breadth) = if excited { (0.3, 0.85) } else { (0.13, 0.6) };
            let head = |tip: f32| ahead >= tip - 0.85 && aside <= (tip - ahead) * breadth / 0.85;
            head(0.95) || special && head(0.2) || (-0.9..0.2).contains(&ahead) && aside <= shaft
        }
        Cell::Confluent { now, next } => {
            (if [next, now][usize::from(x > 0.0)] { 0.0 } else { 0.6 }..=0.95).contains(&(x.abs() + y.abs()))
        }
        Cell::Crossing { across, down } => {
            y.abs() <= if across { 0.3 } else { 0.1 } || x.abs() <= if down { 0.3 } else { 0.1 }
        }
    };
    (cell != Cell::Ground).then(|| Icon::of_shape(holds))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The digests are FNV-1a of what bgolly 3.3 makes of every (centre, north, east, south, west), in that order.
    #[test]
    fn every_neighbourhood_gives_what_golly_gives() {
        for (variant, states, expected) in [
            (Variant::VonNeumann, 29, 0xbbd8_ccff_089c_dbce),
            (Variant::Nobili, 32, 0xad20_701a_8153_b16b),
            (Variant::Hutton, 32, 0x8a29_dc4a_f215_00fc),
        ] {
            let digest = (0..u32::pow(states, 5)).fold(0xcbf2_9ce4_8422_2325, |digest: u64, number| {
                let [centre, north, east, south, west] =
                    [4, 3, 2, 1, 0].map(|at| (number / states.pow(at) % states) as u8);
                (digest ^ u64::from(transition::next(variant, centre, [east, north, west, south])))
                    .wrapping_mul(0x100_0000_01b3)
            });
            assert_eq!(digest, expected, "{variant:?}");
        }
    }
}
