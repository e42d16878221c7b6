//! Rules that are a truth table over the 3×3 neighbourhood.
//!
//! A neighbourhood is nine bits in reading order, with NW as 256, the centre as 16 and SE as 1.

use super::cells::place;
use super::error::ParseError;
use super::{Definition, Transition};

pub(super) const NW: usize = 256;
pub(super) const N: usize = 128;
pub(super) const NE: usize = 64;
pub(super) const W: usize = 32;
pub(crate) const CENTRE: usize = 16;
pub(super) const E: usize = 8;
pub(super) const SW: usize = 4;
pub(super) const S: usize = 2;
pub(super) const SE: usize = 1;
const ALL: usize = 511;

/// Which of the eight cells around count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Neighbours {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbours {
    pub(super) fn mask(self) -> usize {
        match self {
            Self::Moore => ALL - CENTRE,
            Self::Hexagonal => ALL - CENTRE - NE - SW,
            Self::VonNeumann => N | E | S | W,
        }
    }

    fn places(self) -> &'static [usize] {
        match self {
            Self::Moore => place::MOORE,
            Self::Hexagonal => place::HEXAGONAL,
            Self::VonNeumann => place::VON_NEUMANN,
        }
    }
}

/// A rule in which only the state-1 cells of the 3×3 neighbourhood count, so that it runs on bit planes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitRule {
    /// For the step from an even generation, and from an odd one. They differ only where B0 is emulated.
    /// Bit `i % 64` of word `i / 64` says whether the centre lives, where `i` is the neighbourhood in
    /// reading order with NW as 256, the centre as 16 and SE as 1. Bit 0 is always clear.
    pub(crate) tables: [[u64; 8]; 2],
    /// Above 2, a cell that does not survive ages through the other states, as in Generations.
    pub(crate) states: u16,
}

impl BitRule {
    /// Whether the centre of this neighbourhood is born or survives.
    #[inline]
    pub(crate) fn lives(&self, cells: usize, odd: bool) -> bool {
        self.tables[usize::from(odd)][cells / 64 % 8] >> (cells % 64) & 1 == 1
    }

    /// The next state of the centre of these cells, which are in reading order.
    pub(crate) fn next(&self, cells: &[u8; 9], odd: bool) -> u8 {
        match cells[place::CENTRE] {
            0 | 1 if self.lives(pack(cells, |state| state == 1), odd) => 1,
            0 => 0,
            state => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    fn is_invariant(&self, cycles: &[&[usize]]) -> bool {
        let same = |cells, odd| self.lives(cells, odd) == self.lives(permute(cells, cycles), odd);
        (0..=ALL).all(|cells| same(cells, false) && same(cells, true))
    }
}

/// The nine bits that say which of `cells` are `alive`.
pub(super) fn pack(cells: &[u8; 9], alive: impl Fn(u8) -> bool) -> usize {
    cells.iter().fold(0, |bits, &state| bits * 2 + usize::from(alive(state)))
}

/// How a step treats the background, in a rule where empty space may give birth.
///
/// Like Golly, we store how cells differ from the background, so that a pattern stays finite.
#[derive(Clone, Copy)]
pub(super) struct Background {
    pub(super) alive_before: bool,
    pub(super) alive_after: bool,
}

impl Background {
    /// For the step from an even generation and from an odd one, given what empty and full space become.
    pub(super) fn steps(empty_lives: bool, full_lives: bool, states: u16) -> Result<[Self; 2], ParseError> {
        if empty_lives && states > 2 {
            return Err("a rule with more than two states cannot have birth on 0 neighbours".into());
        }
        let (even, odd) = (empty_lives && full_lives, empty_lives);
        Ok([Self { alive_before: even, alive_after: odd }, Self { alive_before: odd, alive_after: even }])
    }
}

/// The rule in which the centre is born or survives in the neighbourhoods where `lives`.
pub(super) fn define(
    name: String,
    neighbours: Neighbours,
    states: u16,
    lives: impl Fn(usize) -> bool,
) -> Result<Definition, ParseError> {
    let tables = Background::steps(lives(0), lives(ALL), states)?.map(|background| {
        let inversion = if background.alive_before { ALL } else { 0 };
        let bit = |cells: usize| u64::from(lives(cells ^ inversion) != background.alive_after) << (cells % 64);
        std::array::from_fn(|word| (word * 64..word * 64 + 64).map(bit).sum())
    });
    let rule = BitRule { tables, states };
    let isotropic = match neighbours == Neighbours::Hexagonal {
        true => rule.is_invariant(HEXAGONAL_TURN) && rule.is_invariant(HEXAGONAL_MIRROR),
        false => rule.is_invariant(TURN) && rule.is_invariant(MIRROR),
    };
    Ok(Definition {
        isotropic,
        background: lives(0),
        ..Definition::new(name, Transition::Bits(rule)).with_neighbours(neighbours.places())
    })
}

pub(super) const TURN: &[&[usize]] = &[&[N, E, S, W], &[NE, SE, SW, NW]];
pub(super) const MIRROR: &[&[usize]] = &[&[E, W], &[NE, NW], &[SE, SW]];
pub(super) const HEXAGONAL_TURN: &[&[usize]] = &[&[N, E, SE, S, W, NW]];
pub(super) const HEXAGONAL_MIRROR: &[&[usize]] = &[&[N, W], &[E, S]];

/// Moves each cell that is in one of the `cycles` to the next place in it.
pub(super) fn permute(cells: usize, cycles: &[&[usize]]) -> usize {
    let moves = cycles.iter().flat_map(|cycle| cycle.iter().zip(cycle.iter().cycle().skip(1)));
    moves.fold(cells, |moved, (from, to)| if cells & from == 0 { moved & !to } else { moved | to })
}
