//! One generation of a rectangle of cells.

use std::array::from_fn;

use super::sums::Sums;
use crate::rule::{BitRule, CellRule, Transition, age};

/// Rows are worked this many cells at a time, in loops that the compiler turns into vector code.
pub(super) const LANES: usize = 32;

/// A rectangle of cells with a margin of the rule's range on every side.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) cells: &'a [u8],
    /// The distance between rows. It is [`Self::pitch`] and the two margins.
    pub(super) stride: usize,
    /// Without the margins.
    pub(super) width: usize,
}

impl Window<'_> {
    /// The distance between rows of the result.
    pub(super) fn pitch(self) -> usize {
        self.width.next_multiple_of(LANES)
    }
}

#[inline(always)]
pub(super) fn lanes<T>(values: &[T], at: usize) -> &[T; LANES] {
    values[at..].first_chunk().expect("rows are padded to whole lanes")
}

/// What is worked out once for a rule, and space to work in.
pub(super) struct Kernel {
    /// For a rule that only counts its eight neighbours, and each parity: the keys at which a cell lives.
    /// A key is the count, plus 16 if the cell itself is alive.
    keys: Option<[Vec<u8>; 2]>,
    sums: Sums,
}

impl Kernel {
    pub(super) fn new(transition: &Transition) -> Self {
        let keys = match transition {
            Transition::Bits(rule) => living_keys(rule, false).zip(living_keys(rule, true)).map(Into::into),
            _ => None,
        };
        Self { keys, sums: Sums::default() }
    }

    /// Writes the next generation of `window` to `next`.
    #[inline(always)]
    pub(super) fn run(&mut self, transition: &Transition, odd: bool, window: Window, next: &mut [u8]) {
        match (transition, &self.keys) {
            (Transition::Bits(rule), Some(keys)) => by_count(&keys[usize::from(odd)], rule.states, window, next),
            (Transition::Bits(rule), None) => by_arrangement(rule, odd, window, next),
            (Transition::Cells(rule), _) => by_states(rule, window, next),
            (Transition::Range(rule), _) => self.sums.run(rule, odd, window, next),
        }
    }
}

fn living_keys(rule: &BitRule, odd: bool) -> Option<Vec<u8>> {
    let key = |cells: usize| (cells & !16).count_ones() as u8 + (cells & 16) as u8;
    let living = (0..512).filter(|&cells| rule.lives(cells, odd)).fold(0u32, |keys, cells| keys | 1 << key(cells));
    let only_counts = (0..512).all(|cells| rule.lives(cells, odd) == (living >> key(cells) & 1 == 1));
    only_counts.then(|| (0..32).filter(|key| living >> key & 1 == 1).collect())
}

/// For each of `LANES` cells, the sum of the weights of those of its 3×3 cells that have state 1.
#[inline(always)]
fn weigh(window: Window, at: usize, weights: [u8; 9]) -> [u8; LANES] {
    let mut sums = [0; LANES];
    for (place, weight) in weights.into_iter().enumerate() {
        let cells = lanes(window.cells, at + place / 3 * window.stride + place % 3);
        sums = from_fn(|x| sums[x] + if cells[x] == 1 { weight } else { 0 });
    }
    sums
}

#[inline(always)]
fn by_count(keys: &[u8], states: u16, window: Window, next: &mut [u8]) {
    for (y, row) in next.chunks_exact_mut(window.pitch()).enumerate() {
        for (index, next) in row.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let at = y * window.stride + index * LANES;
            let found = weigh(window, at, [1, 1, 1, 1, 16, 1, 1, 1, 1]);
            let mut lives = [0u8; LANES];
            for &key in keys {
                lives = from_fn(|x| lives[x] | if found[x] == key { 255 } else { 0 });
            }
            let cells = lanes(window.cells, at + window.stride + 1);
            *next = from_fn(|x| age(cells[x], lives[x] != 0, states));
        }
    }
}

#[inline(always)]
fn by_arrangement(rule: &BitRule, odd: bool, window: Window, next: &mut [u8]) {
    for (y, row) in next.chunks_exact_mut(window.pitch()).enumerate() {
        for (index, next) in row.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let at = y * window.stride + index * LANES;
            let (rest, north_west) = (weigh(window, at, [0, 128, 64, 32, 16, 8, 4, 2, 1]), lanes(window.cells, at));
            let spelt: [u16; LANES] = from_fn(|x| u16::from(north_west[x] == 1) << 8 | u16::from(rest[x]));
            let lives: [bool; LANES] = from_fn(|x| rule.lives(spelt[x].into(), odd));
            let cells = lanes(window.cells, at + window.stride + 1);
            *next = from_fn(|x| age(cells[x], lives[x], rule.states));
        }
    }
}

#[inline(always)]
fn by_states(rule: &CellRule, window: Window, next: &mut [u8]) {
    /// A word holds the three columns around each of this many cells.
    const CELLS: usize = 6;
    for (y, row) in next.chunks_exact_mut(window.pitch()).enumerate() {
        for (index, next) in row[..window.width].chunks_mut(CELLS).enumerate() {
            let [mut top, mut middle, mut bottom] = from_fn(|line| {
                let bytes = window.cells[(y + line) * window.stride + index * CELLS..].first_chunk();
                u64::from_le_bytes(*bytes.expect("the window ends in spare bytes"))
            });
            if top | middle | bottom == 0 {
                continue;
            }
            for cell in next {
                *cell =
                    rule.next_packed(top & 0xFF_FFFF | (middle & 0xFF_FFFF) << 24 | bottom << 48, (bottom >> 16) as u8);
                [top, middle, bottom] = [top >> 8, middle >> 8, bottom >> 8];
            }
        }
    }
}
