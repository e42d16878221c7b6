//! Cells as rows of text.

use lifewright_core::{Marks, Pattern, Rect};

use crate::terminal::{self, Stream};

/// A picture may be taller than a small terminal, which scrolls, but never wider.
const MOST_ROWS: usize = 50;

/// Whether a picture that nobody asked for has room, with so many columns for a cell.
pub fn fits(frame: &Rect, cell_width: usize) -> bool {
    let (columns, rows) = terminal::size(Stream::Stdout);
    frame.width() * cell_width <= columns && frame.height() <= rows.max(MOST_ROWS)
}

/// The states in each row of `frame`, which is small enough to be printed.
pub fn rows<'a>(pattern: &'a Pattern, frame: &'a Rect) -> impl Iterator<Item = Vec<u8>> + 'a {
    let [width, height] = [frame.width(), frame.height()].map(|side| side.to_u64().unwrap_or(0));
    (0..height).map(move |y| {
        let mut states = vec![0; width as usize];
        pattern.copy_to_array(frame.x(), frame.y() + y, &mut states, width as usize);
        states
    })
}

/// The text of each state of a rule.
pub struct Alphabet {
    symbols: Vec<String>,
    separator: String,
}

impl Alphabet {
    /// More than two states are numbered in a table, and elsewhere lettered as in RLE, as far as one letter goes.
    pub fn new(marks: &Marks, states: u16) -> Self {
        let is_table = !marks.separator().is_empty() && marks.live() == "1";
        let symbol = |state| match state {
            0 => marks.dead().into(),
            1 if states == 2 => marks.live().into(),
            _ if is_table => state.to_string(),
            1..=24 => char::from(b'A' + state - 1).into(),
            _ => "#".into(),
        };
        Self { symbols: (0..=u8::MAX).take(states.into()).map(symbol).collect(), separator: marks.separator().into() }
    }

    pub fn cell_width(&self) -> usize {
        self.symbols.iter().map(|symbol| symbol.chars().count()).max().unwrap_or(1) + self.separator.len()
    }

    pub fn line(&self, states: &[u8]) -> String {
        let symbols: Vec<_> = states.iter().map(|&state| &*self.symbols[usize::from(state)]).collect();
        symbols.join(&self.separator)
    }
}
