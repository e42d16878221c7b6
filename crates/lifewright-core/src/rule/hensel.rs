//! One half of a birth and survival rule: counts of neighbours, with letters for their arrangements. Those are Alan
//! Hensel's, or on hexagons Paul Callahan's ortho, meta and para.

use std::fmt;
use std::sync::LazyLock;

use super::bits::{
    CENTRE, E, HEXAGONAL_MIRROR, HEXAGONAL_TURN, MIRROR, N, NE, NW, Neighbours, S, SE, SW, TURN, W, permute,
};
use super::error::ParseError;

/// One arrangement for each letter, for up to four neighbours.
/// For n from 5 to 8, a letter is the complement of the same letter for 8 - n.
#[rustfmt::skip]
const ARRANGEMENTS: [&[(char, usize)]; 5] = [
    &[(' ', 0)],
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', NE | E | SE), ('j', N | E | SE),
        ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW), ('r', N | NE | S), ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W), ('i', N | NE | SE | S),
        ('j', N | E | S | SW), ('k', N | E | SE | SW), ('n', NE | E | SE | SW), ('q', N | NE | E | SW),
        ('r', N | NE | E | S), ('t', N | SE | S | SW), ('w', NE | E | S | SW), ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// The same for up to three of six neighbours.
const HEXAGONAL_ARRANGEMENTS: [&[(char, usize)]; 4] = [
    &[(' ', 0)],
    &[(' ', N)],
    &[('o', N | E), ('m', N | SE), ('p', N | S)],
    &[('o', N | E | SE), ('m', N | E | S), ('p', N | SE | W)],
];

/// The letters of one neighbourhood.
struct Letters {
    neighbours: Neighbours,
    /// For each set of live neighbours, the index of its letter among the arrangements of so many.
    of_cells: [u8; 512],
}

static MOORE: LazyLock<Letters> = LazyLock::new(|| Letters::new(Neighbours::Moore, TURN, MIRROR));
static HEXAGONAL: LazyLock<Letters> =
    LazyLock::new(|| Letters::new(Neighbours::Hexagonal, HEXAGONAL_TURN, HEXAGONAL_MIRROR));

impl Letters {
    fn new(neighbours: Neighbours, turn: &[&[usize]], mirror: &[&[usize]]) -> Self {
        let (mut letters, most) = (Self { neighbours, of_cells: [0; 512] }, neighbours.mask().count_ones() as usize);
        for count in 0..=most {
            for (&(_, fewer), place) in letters.arrangements(count).iter().zip(0..) {
                let mut cells = if 2 * count > most { neighbours.mask() - fewer } else { fewer };
                for _ in 0..most {
                    cells = permute(cells, turn);
                    letters.of_cells[cells] = place;
                    letters.of_cells[permute(cells, mirror)] = place;
                }
            }
        }
        letters
    }

    fn arrangements(&self, count: usize) -> &'static [(char, usize)] {
        match self.neighbours {
            Neighbours::Hexagonal => HEXAGONAL_ARRANGEMENTS[count.min(6 - count)],
            _ => ARRANGEMENTS[count.min(8 - count)],
        }
    }

    fn all(&self, count: usize) -> u16 {
        (1 << self.arrangements(count).len()) - 1
    }

    /// The letters of `count` whose bits are set in `chosen`.
    fn spell(&self, count: usize, chosen: u16) -> String {
        self.arrangements(count)
            .iter()
            .zip(0..)
            .filter(|(_, place)| chosen >> place & 1 == 1)
            .map(|(pair, _)| pair.0)
            .collect()
    }

    /// The arrangements of `count` neighbours that have the `listed` letters.
    fn choose(&self, count: usize, listed: &str) -> Result<u16, ParseError> {
        listed.chars().try_fold(0, |chosen, letter| {
            match self.arrangements(count).iter().position(|pair| pair.0 == letter) {
                _ if !letter.is_ascii_alphabetic() => {
                    Err(ParseError::new(format!("{letter:?} has no meaning after {count}")))
                }
                Some(place) => Ok(chosen | 1 << place),
                None if self.all(count) == 1 => Err(ParseError::new(format!("{count} takes no letters"))),
                None => {
                    Err(ParseError::new(format!("{count} takes the letters {}, not {letter}", self.spell(count, !0))))
                }
            }
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Conditions {
    letters: &'static Letters,
    /// For each count of neighbours, a bit for each of its letters that is included.
    chosen: [u16; 9],
}

impl Default for Conditions {
    fn default() -> Self {
        Self { letters: &MOORE, chosen: [0; 9] }
    }
}

impl Conditions {
    /// Reads lower-case text such as `2-a34q` or `2,3`.
    pub(super) fn parse(text: &str, neighbours: Neighbours) -> Result<Self, ParseError> {
        if text.contains(',') && text.split(',').all(|count| count.len() == 1) {
            return Self::parse(&text.replace(',', ""), neighbours);
        }
        let most = neighbours.mask().count_ones();
        let letters: &Letters = if neighbours == Neighbours::Hexagonal { &HEXAGONAL } else { &MOORE };
        let mut chosen = [None; 9];
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let count = match first.to_digit(10) {
                Some(count) if count <= most => count as usize,
                Some(count) => {
                    return Err(ParseError::new(format!(
                        "a cell has {most} neighbours here, so it cannot have {count} alive"
                    )));
                }
                None => return Err(ParseError::new(format!("expected a digit from 0 to {most}, not {first:?}"))),
            };
            let end = rest[1..].find(|symbol: char| symbol.is_ascii_digit()).map_or(rest.len(), |at| at + 1);
            // As in Golly, a digit that comes again adds or removes its letters, and alone does nothing.
            let (text, all) = (&rest[1..end], letters.all(count));
            if neighbours == Neighbours::VonNeumann && text.contains(char::is_alphabetic) {
                return Err(ParseError::unsupported("letters cannot be used with V"));
            }
            chosen[count] = Some(match text.strip_prefix('-') {
                None if text.is_empty() => chosen[count].unwrap_or(all),
                None => chosen[count].unwrap_or(0) | letters.choose(count, text)?,
                Some("") => return Err(ParseError::new(format!("letters must follow {count}-"))),
                Some(listed) => chosen[count].unwrap_or(all) & !letters.choose(count, listed)?,
            });
            rest = &rest[end..];
        }
        Ok(Self { letters, chosen: chosen.map(|letters| letters.unwrap_or(0)) })
    }

    /// Every arrangement.
    pub(super) fn all() -> Self {
        Self { letters: &MOORE, chosen: std::array::from_fn(|count| MOORE.all(count)) }
    }

    /// Adds or removes the arrangement of the neighbours in `cells`.
    pub(super) fn set(&mut self, cells: usize, holds: bool) {
        let around = cells & !CENTRE;
        let (chosen, letter) = (&mut self.chosen[around.count_ones() as usize], 1 << self.letters.of_cells[around]);
        *chosen = if holds { *chosen | letter } else { *chosen & !letter };
    }

    /// Whether the neighbours in `cells` meet a condition.
    pub(super) fn holds(&self, cells: usize) -> bool {
        let around = cells & !CENTRE;
        self.chosen[around.count_ones() as usize] >> self.letters.of_cells[around] & 1 == 1
    }
}

impl fmt::Display for Conditions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (count, &chosen) in self.chosen.iter().enumerate().filter(|(_, chosen)| **chosen != 0) {
            match (self.letters.spell(count, chosen), self.letters.spell(count, !chosen)) {
                (_, others) if others.is_empty() => write!(formatter, "{count}")?,
                (plain, others) if plain.len() <= others.len() + 1 => write!(formatter, "{count}{plain}")?,
                (_, others) => write!(formatter, "{count}-{others}")?,
            }
        }
        Ok(())
    }
}
