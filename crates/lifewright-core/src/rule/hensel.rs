//! One half of a birth and survival rule: counts of neighbours, with Alan Hensel's letters for their arrangements.

use std::fmt;
use std::sync::LazyLock;

use super::bits::{CENTRE, E, MIRROR, N, NE, NW, Neighbours, S, SE, SW, TURN, W, permute};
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

/// For each set of live neighbours, the index of its letter in [`arrangements`].
static LETTER_OF: LazyLock<[u8; 512]> = LazyLock::new(|| {
    let mut places = [0; 512];
    for count in 0..=8 {
        for (&(_, fewer), place) in arrangements(count).iter().zip(0..) {
            let mut cells = if count > 4 { Neighbours::Moore.mask() - fewer } else { fewer };
            for _ in 0..4 {
                cells = permute(cells, TURN);
                places[cells] = place;
                places[permute(cells, MIRROR)] = place;
            }
        }
    }
    places
});

fn arrangements(count: usize) -> &'static [(char, usize)] {
    ARRANGEMENTS[count.min(8 - count)]
}

fn every_letter(count: usize) -> u16 {
    (1 << arrangements(count).len()) - 1
}

/// The letters of `count` whose bits are set in `chosen`.
fn letters(count: usize, chosen: u16) -> String {
    arrangements(count).iter().zip(0..).filter(|(_, place)| chosen >> place & 1 == 1).map(|(pair, _)| pair.0).collect()
}

/// For each count of neighbours, a bit for each of its letters that is included.
#[derive(Clone, Copy, Default)]
pub(super) struct Conditions([u16; 9]);

impl Conditions {
    /// Reads lower-case text such as `2-a34q` or `2,3`.
    pub(super) fn parse(text: &str, neighbours: Neighbours) -> Result<Self, ParseError> {
        if text.contains(',') && text.split(',').all(|count| count.len() == 1) {
            return Self::parse(&text.replace(',', ""), neighbours);
        }
        let most = neighbours.mask().count_ones();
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
            let (text, all) = (&rest[1..end], every_letter(count));
            chosen[count] = Some(match text.strip_prefix('-') {
                None if text.is_empty() => chosen[count].unwrap_or(all),
                None => chosen[count].unwrap_or(0) | choose(count, text, neighbours)?,
                Some("") => return Err(ParseError::new(format!("letters must follow {count}-"))),
                Some(letters) => chosen[count].unwrap_or(all) & !choose(count, letters, neighbours)?,
            });
            rest = &rest[end..];
        }
        Ok(Self(chosen.map(|letters| letters.unwrap_or(0))))
    }

    /// Every arrangement.
    pub(super) fn all() -> Self {
        Self(std::array::from_fn(every_letter))
    }

    /// Adds or removes the arrangement of the neighbours in `cells`.
    pub(super) fn set(&mut self, cells: usize, holds: bool) {
        let around = cells & !CENTRE;
        let (chosen, letter) = (&mut self.0[around.count_ones() as usize], 1 << LETTER_OF[around]);
        *chosen = if holds { *chosen | letter } else { *chosen & !letter };
    }

    /// Whether the neighbours in `cells` meet a condition.
    pub(super) fn holds(&self, cells: usize) -> bool {
        let around = cells & !CENTRE;
        let chosen = self.0[around.count_ones() as usize];
        chosen != 0 && chosen >> LETTER_OF[around] & 1 == 1
    }
}

/// The arrangements of `count` neighbours that have the `listed` letters.
fn choose(count: usize, listed: &str, neighbours: Neighbours) -> Result<u16, ParseError> {
    let mut chosen = 0;
    for letter in listed.chars() {
        chosen |= match arrangements(count).iter().position(|pair| pair.0 == letter) {
            _ if !letter.is_ascii_alphabetic() => {
                return Err(ParseError::new(format!("{letter:?} has no meaning after {count}")));
            }
            _ if neighbours != Neighbours::Moore => {
                return Err(ParseError::unsupported("letters cannot be used with H or V"));
            }
            Some(place) => 1 << place,
            None if count.is_multiple_of(8) => return Err(ParseError::new(format!("{count} takes no letters"))),
            None => {
                return Err(ParseError::new(format!("{count} takes the letters {}, not {letter}", letters(count, !0))));
            }
        };
    }
    Ok(chosen)
}

impl fmt::Display for Conditions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (count, &chosen) in self.0.iter().enumerate().filter(|(_, chosen)| **chosen != 0) {
            match (letters(count, chosen), letters(count, !chosen)) {
                (_, others) if others.is_empty() => write!(formatter, "{count}")?,
                (plain, others) if plain.len() <= others.len() + 1 => write!(formatter, "{count}{plain}")?,
                (_, others) => write!(formatter, "{count}-{others}")?,
            }
        }
        Ok(())
    }
}
