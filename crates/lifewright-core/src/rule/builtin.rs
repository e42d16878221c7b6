//! Rules with many states that need no file.

use super::appearance::Appearance;
use super::cells::{CellRule, place};
use super::{Definition, Transition, jvn, loops};

pub(super) const ANT: &str = "Langtons-Ant";
pub(super) const LOOPS: &str = "Langtons-Loops";
pub(super) const WIREWORLD: &str = "WireWorld";

/// The way that an ant faces. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

/// The rule with exactly this name.
pub(super) fn define(name: &str) -> Option<Definition> {
    match name {
        ANT => {
            let rule = CellRule::new(10, place::VON_NEUMANN, ant);
            let colors = [None, None].into_iter().chain([Some([235, 60, 50]); 8]);
            let ants = ["an empty", "a filled"].iter().flat_map(|cell| {
                ["north", "east", "south", "west"].map(|way| format!("ant facing {way} on {cell} cell"))
            });
            let names = ["empty".into(), "filled".into()].into_iter().chain(ants).map(Some).collect();
            let appearance = Appearance { names, ..Appearance::new(colors, &[]) };
            Some(Definition { appearance, ..Definition::new(ANT.into(), Transition::Cells(rule)) })
        }
        LOOPS => {
            let rule = CellRule::new(8, place::VON_NEUMANN, loops::next);
            let colors = [
                [60, 110, 230],
                [190, 60, 60],
                [60, 200, 90],
                [240, 200, 40],
                [230, 100, 220],
                [160, 160, 160],
                [40, 210, 220],
            ];
            let names = [
                "empty",
                "core",
                "sheath",
                "turning",
                "signal to turn",
                "signal to part",
                "signal to sprout",
                "signal to extend",
            ];
            let appearance = Appearance::new([None].into_iter().chain(colors.map(Some)), &names);
            Some(Definition { appearance, ..Definition::new(LOOPS.into(), Transition::Cells(rule)) })
        }
        WIREWORLD => {
            let rule = CellRule::new(4, place::MOORE, wireworld);
            let colors = [None, Some([50, 140, 255]), Some([235, 70, 60]), Some([215, 160, 40])];
            let appearance = Appearance::new(colors, &["empty", "electron head", "electron tail", "wire"]);
            Some(Definition {
                appearance,
                isotropic: true,
                ..Definition::new(WIREWORLD.into(), Transition::Cells(rule))
            })
        }
        _ => jvn::define(name),
    }
}

fn wireworld(cells: &[u8; 9]) -> u8 {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    match cells[place::CENTRE] {
        0 => 0,
        HEAD => TAIL,
        WIRE if matches!(cells.iter().filter(|&&state| state == HEAD).count(), 1 | 2) => HEAD,
        _ => WIRE,
    }
}

/// States 0 and 1 are the colours. 2 to 5 are an ant on colour 0 that faces N, E, S or W, and 6 to 9 on colour 1.
pub(super) fn ant_heading(state: u8) -> Option<Heading> {
    let headings = [Heading::North, Heading::East, Heading::South, Heading::West];
    (2..10).contains(&state).then(|| headings[usize::from(state - 2) % 4])
}

fn ant(cells: &[u8; 9]) -> u8 {
    // An ant turns right on colour 0 and left on colour 1. Directions count clockwise from north.
    let leaves_to = |state: u8| ant_heading(state).map(|heading| (heading as u8 + if state < 6 { 1 } else { 3 }) % 4);
    let color = match cells[place::CENTRE] {
        color @ (0 | 1) => color,
        ant => u8::from(ant < 6),
    };
    let mut arrivals =
        place::VON_NEUMANN.iter().zip([2, 3, 0, 1]).filter(|&(&at, to)| leaves_to(cells[at]) == Some(to));
    match (arrivals.next(), arrivals.next()) {
        (Some((_, heading)), None) => 2 + 4 * color + heading,
        // As in Golly, ants that step onto one cell destroy each other.
        _ => color,
    }
}
