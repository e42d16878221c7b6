//! Writing RLE as Golly does.

use std::io::{self, Write};

use super::Header;
use crate::Document;
use crate::format::WriteError;
use crate::format::notes::write_hash_lines;
use crate::format::output::Output;
use crate::format::rows::{Row, Rows};
use crate::format::text::{bare, tidy};
use crate::pattern::{Block, set_bits};

const LINE_LENGTH: usize = 70;

pub(in crate::format) fn write(document: &Document, rows: &Rows, out: &mut Output) -> Result<(), WriteError> {
    let (rule, generation, (x, y)) = (document.rule(), document.generation(), (rows.bounds.x(), rows.bounds.y()));
    // Golly heeds this line only if it comes first.
    if generation != 0 {
        writeln!(out, "#CXRLE Pos={x},{y} Gen={generation}")?;
    } else if x != 0 || y != 0 || !rule.topology().is_endless() {
        writeln!(out, "#CXRLE Pos={x},{y}")?;
    }
    write_hash_lines(document, out)?;
    writeln!(out, "x = {}, y = {}, rule = {rule}", rows.width, rows.height)?;
    let two_states = rule.states() == 2 && document.pattern().highest_state() <= 1;
    let (mut runs, mut y) = (Runs { out, column: 0 }, 0);
    rows.each(|row| {
        runs.put(row.y - std::mem::replace(&mut y, row.y), Tag::of(b'$'))?;
        Ok(if two_states { runs.row::<true>(row) } else { runs.row::<false>(row) }?)
    })?;
    runs.put(1, Tag::of(b'!'))?;
    writeln!(out)?;
    Ok(rule.source().map_or(Ok(()), |text| write_rule(text, out))?)
}

/// Appends a rule file. A line of its prose that a reader would take for the rule's end becomes a comment.
fn write_rule(text: &str, out: &mut Output) -> io::Result<()> {
    writeln!(out)?;
    for line in text[text.find("@RULE").unwrap_or(0)..].trim_end().replace("\r\n", "\n").split(['\n', '\r']) {
        let ends_rule = tidy(line.as_bytes()).is_none_or(|line| Header::parse(bare(&line)).is_some());
        writeln!(out, "{}{line}", if ends_rule { "# " } else { "" })?;
    }
    Ok(())
}

/// One or two letters, the first in the low byte.
#[derive(Clone, Copy)]
struct Tag {
    letters: u64,
    length: usize,
}

impl Tag {
    fn of(letter: u8) -> Self {
        Self { letters: letter.into(), length: 1 }
    }

    #[inline]
    fn of_state<const TWO_STATES: bool>(state: u8) -> Self {
        match state {
            _ if TWO_STATES => Self::of(b'b' + state * (b'o' - b'b')),
            0 => Self::of(b'.'),
            1..=24 => Self::of(b'A' + state - 1),
            _ => Self {
                letters: u16::from_le_bytes([b'o' + (state - 1) / 24, b'A' + (state - 1) % 24]).into(),
                length: 2,
            },
        }
    }
}

/// The digits of each count up to 64, the first in the low byte, and how many they are. A count of 1 has none.
static COUNTS: [(u16, u8); 65] = {
    let mut counts = [(0, 0); 65];
    let mut count = 2;
    while count <= 64 {
        let (tens, ones) = (b'0' + count / 10, b'0' + count % 10);
        counts[count as usize] = if count < 10 { (ones as u16, 1) } else { (u16::from_le_bytes([tens, ones]), 2) };
        count += 1;
    }
    counts
};

struct Runs<'a, 'b> {
    out: &'a mut Output<'b>,
    column: usize,
}

impl Runs<'_, '_> {
    fn row<const TWO_STATES: bool>(&mut self, row: &Row) -> io::Result<()> {
        // The run that is open: where it starts, its state, and how far it is known to reach.
        let (mut start, mut state, mut end) = (0, 0, 0);
        for &(left, block) in row.blocks {
            if left > end && state != 0 {
                self.put(end - start, Tag::of_state::<TWO_STATES>(state))?;
                (start, state) = (end, 0);
            }
            end = left + 64;
            let changes = block.planes().iter().enumerate().fold(0, |changes, (plane, words)| {
                changes | words[row.index] ^ (words[row.index] << 1 | u64::from(state >> plane & 1))
            });
            // The block may lack the planes of the state that is open.
            let changes = changes | u64::from(block.get(0, row.index) != state);
            if changes != 0 {
                let (first, last) = (changes.trailing_zeros(), changes.ilog2());
                self.put(left + i64::from(first) - start, Tag::of_state::<TWO_STATES>(state))?;
                self.runs_between::<TWO_STATES>(changes, block, row.index)?;
                (start, state) = (left + i64::from(last), block.get(last as usize, row.index));
            }
        }
        if state == 0 { Ok(()) } else { self.put(end - start, Tag::of_state::<TWO_STATES>(state)) }
    }

    /// Writes the runs between the set bits of `changes`. Nearly all of a large file is written here.
    #[inline]
    fn runs_between<const TWO_STATES: bool>(&mut self, changes: u64, block: &Block, y: usize) -> io::Result<()> {
        let (room, word) = (self.out.room()?, block.word(0, y));
        let (mut at, mut column, mut start) = (0, self.column, changes.trailing_zeros() as usize);
        for end in set_bits(changes & (changes - 1)) {
            let tag =
                Tag::of_state::<TWO_STATES>(if TWO_STATES { (word >> start & 1) as u8 } else { block.get(start, y) });
            let (digits, count) = COUNTS[end - start];
            let length = usize::from(count) + tag.length;
            if column + length > LINE_LENGTH {
                (room[at], at, column) = (b'\n', at + 1, 0);
            }
            room[at..at + 8].copy_from_slice(&(u64::from(digits) | tag.letters << (8 * count)).to_le_bytes());
            (at, column, start) = (at + length, column + length, end);
        }
        self.column = column;
        self.out.advance(at);
        Ok(())
    }

    /// Writes one run of any length. A count of 0 writes nothing.
    fn put(&mut self, count: i64, tag: Tag) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let digits = if count == 1 { 0 } else { count.ilog10() as usize + 1 };
        let room = self.out.room()?;
        let start = usize::from(self.column + digits + tag.length > LINE_LENGTH);
        room[0] = b'\n';
        room[start..start + digits].iter_mut().rev().fold(count, |rest, digit| {
            *digit = b'0' + (rest % 10) as u8;
            rest / 10
        });
        room[start + digits..][..8].copy_from_slice(&tag.letters.to_le_bytes());
        self.column = if start == 1 { 0 } else { self.column } + digits + tag.length;
        self.out.advance(start + digits + tag.length);
        Ok(())
    }
}
