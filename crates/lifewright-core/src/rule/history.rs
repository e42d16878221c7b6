//! History and Super: a two-state rule with more states for trails and marks. Odd states are alive.

use super::appearance::Appearance;
use super::bits::pack;
use super::cells::{CellRule, place};
use super::error::ParseError;
use super::{Definition, Transition};

/// The state that never changes, and kills its neighbours.
pub(crate) const BOUNDARY: u8 = 6;

const NAMES: [&str; 7] = ["empty", "alive", "trail", "alive on a mark", "mark", "alive at the start", "boundary"];

#[rustfmt::skip]
const COLORS: [[u8; 3]; 25] = [
    [40, 220, 70], [30, 50, 140], [215, 255, 215], [220, 50, 50], [250, 230, 60], [120, 120, 120],
    [250, 120, 230], [110, 40, 110], [60, 210, 240], [20, 90, 110], [250, 160, 40], [120, 70, 20],
    [170, 130, 250], [70, 60, 110], [160, 230, 130], [60, 100, 60], [250, 150, 150], [120, 60, 70],
    [130, 180, 250], [50, 80, 130], [230, 210, 150], [110, 100, 60], [120, 240, 200], [40, 110, 90],
    [235, 235, 235],
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marking {
    History,
    Super,
}

/// The two-state rule and the marking that a lower-case text names, if it ends in one.
pub(super) fn split(text: &str) -> Option<(&str, Marking)> {
    let ending = |word, marking| text.strip_suffix(word).map(|base| (base, marking));
    ending("history", Marking::History).or(ending("super", Marking::Super))
}

pub(super) fn define(base: Definition, marking: Marking) -> Result<Definition, ParseError> {
    let (word, states) = if marking == Marking::History { ("History", 7) } else { ("Super", 26) };
    let bits = match base.transition {
        Transition::Bits(bits) if bits.states == 2 && !base.background => bits,
        _ => return Err(ParseError::new(format!("{word} needs a rule with two states and no birth on 0 neighbours"))),
    };
    let neighbours = base.neighbours;
    let rule = CellRule::new(states, neighbours, move |cells| {
        let lives = bits.lives(pack(cells, |state| state % 2 == 1), false);
        let around = States(neighbours.iter().fold(0, |set, &at| set | 1 << cells[at]));
        let next = if marking == Marking::History { history } else { super_history };
        next(cells[place::CENTRE], lives, around)
    });
    Ok(Definition {
        name: format!("{}{word}", if base.name == "B3/S23" { "Life" } else { &base.name }),
        transition: Transition::Cells(rule),
        appearance: Appearance::new([None].into_iter().chain(COLORS.map(Some)).take(states.into()), &NAMES),
        ..base
    })
}

/// What a state of a Super rule is in the History rule. Cells that leave no trail leave none there either, if they are dead.
pub(super) fn from_super(state: u8) -> u8 {
    match state {
        ..=BOUNDARY => state,
        7 | 8 => state - 4,
        10 | 12 => 2,
        _ => state % 2,
    }
}

/// The states that occur among a cell's neighbours, a bit for each.
#[derive(Clone, Copy)]
struct States(u32);

impl States {
    fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    fn alive(self) -> Vec<u8> {
        (1..26).step_by(2).filter(|&state| self.has(state)).collect()
    }
}

fn history(state: u8, lives: bool, around: States) -> u8 {
    match state {
        0 | 2 if lives => 1,
        4 if lives => 3,
        _ if state.is_multiple_of(2) || lives && !around.has(BOUNDARY) => state,
        1 | 7 | 9 | 11 => state + 1,
        3 | 5 => 4,
        _ => 0,
    }
}

fn super_history(state: u8, lives: bool, around: States) -> u8 {
    let beside_life = around.0 & 0xAAAA_AAAA != 0;
    match state {
        7 | 8 | 13.. if around.has(BOUNDARY) => 0,
        _ if state % 2 == 1 || state == 4 || state == BOUNDARY => history(state, lives, around),
        8 if lives => 7,
        _ if lives => inherited(&around.alive()),
        14 => 0,
        16 if beside_life || around.has(14) => 14,
        24 if beside_life || around.has(14) || around.has(18) => 18,
        18 if around.has(22) => 22,
        20 if around.has(18) => 18,
        22 if around.has(20) => 20,
        _ => state,
    }
}

/// The state of a cell born to parents in these states, which are in rising order.
fn inherited(parents: &[u8]) -> u8 {
    match *parents {
        [state @ (9..)] | [3, state @ (13..)] | [7, state @ (9 | 11)] => state,
        [_, ..] if parents.iter().all(|&state| state == 7 || state >= 13) => 13,
        _ => 1,
    }
}
