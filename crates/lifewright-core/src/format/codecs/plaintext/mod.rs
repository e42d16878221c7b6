//! Pictures made of characters: `.cells`, dblife, and whatever people type.

mod style;

use std::io::Write;

use style::Style;

use crate::format::cells::Cells;
use crate::format::comments::write_labelled;
use crate::format::context::Context;
use crate::format::lines::{Lines, first_lines};
use crate::format::output::Output;
use crate::format::parsed::{Entries, ParsedPattern};
use crate::format::place::Anchor;
use crate::format::rows::Rows;
use crate::format::signature::{is_dotted_row, is_drawn, is_empty_row_like, is_live_row, is_prose};
use crate::format::{Format, ReadError, WriteError};
use crate::{Document, Rule};

/// Whether lines, of which none is blank, hold a picture. In prose, one line such as `* * *` is none.
pub(in crate::format) fn is_in(lines: &[&str]) -> bool {
    let has_few_words = lines.iter().filter(|line| !is_drawn(line) && !line.starts_with('#')).count() <= 2;
    let has_neighbour = |at: usize| {
        let mut around = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| lines.get(at));
        around.any(|line| {
            !is_prose(line.trim())
                || line.contains('-') && lines[at].contains('-')
                || has_few_words && is_empty_row_like(line, lines[at])
        })
    };
    let is_last = |at: usize| at + 1 == lines.len() && (at == 0 || !lines[at].starts_with('#'));
    let is_alone = |at: usize| is_last(at) && lines[..at].iter().all(|line| line.starts_with('#'));
    let is_empty_row = |line: &&str| {
        line.trim().trim_matches('.').is_empty() || !is_prose(line.trim()) && is_empty_row_like(line, lines[0])
    };
    let is_empty_picture = lines.len() > 1 && lines.iter().all(is_empty_row);
    let starts_picture =
        |at: usize| is_dotted_row(lines[at]) || is_live_row(lines[at]) && (has_neighbour(at) || is_alone(at));
    is_empty_picture || (0..lines.len()).any(starts_picture)
}

/// A picture, as far as it has been read.
struct Picture<'a> {
    cells: Cells<'a>,
    width: i64,
    height: i64,
}

/// Reads every picture. Words or a comment between two rows start another.
pub(in crate::format) fn read(lines: &mut Lines, context: &Context) -> Result<Entries, ReadError> {
    let is_literal = context.options.format == Some(Format::Plaintext);
    let (style, padded_width) = {
        let head = lines.whole_head()?;
        let head = first_lines(&head);
        let style = Style::of(&head, is_literal)?;
        // Spaces at the ends of lines are mostly chance, so they count only where the picture is to be the board.
        let padded_width = style.padded_width(&head).filter(|_| context.options.wraps.is_some());
        (if padded_width.is_some() { style.with_gaps() } else { style }, padded_width)
    };
    let (mut entries, mut parsed) = (Entries::default(), ParsedPattern::new(Format::Plaintext));
    let mut picture = None;
    // Blank lines are empty rows once a row follows them. Above the first row, they are so only under a `!` line.
    let mut blank_lines = None;
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        let is_padding = text.is_empty() && padded_width == Some(line.text.len());
        if text.is_empty() && !is_padding || is_dblife_move(text) && picture.is_none() {
            blank_lines = blank_lines.map(|count| count + 1);
        } else if is_padding || style.is_row(text) {
            let picture = picture.get_or_insert_with(|| Picture { cells: Cells::new(context), width: 0, height: 0 });
            parsed.marks.get_or_insert_with(|| style.marks());
            let y = picture.height + blank_lines.replace(0).unwrap_or(0);
            let width = style.read_row(&line.text, |x, length| picture.cells.set_run(x, y, length, 1))?;
            (picture.width, picture.height) = (picture.width.max(width).max(padded_width.unwrap_or(0) as i64), y + 1);
        } else {
            if let Some(picture) = picture.take() {
                picture.add_to(&mut entries, &mut parsed, context)?;
            }
            blank_lines = text.starts_with('!').then_some(0);
            parsed.add_words(&line, context)?;
        }
    }
    if let Some(picture) = picture {
        picture.add_to(&mut entries, &mut parsed, context)?;
    }
    if entries.list.is_empty() { Err(ReadError::only_comments()) } else { Ok(entries.with_closing_lines(parsed)) }
}

impl Picture<'_> {
    /// Makes an entry of the picture and of what the lines above it said.
    fn add_to(self, entries: &mut Entries, above: &mut ParsedPattern, context: &Context) -> Result<(), ReadError> {
        let mut parsed = std::mem::replace(above, ParsedPattern::new(Format::Plaintext));
        parsed.size = Some((self.width.into(), self.height.into()));
        if !matches!(parsed.anchor, Anchor::Corner(..)) {
            parsed.anchor = Anchor::Picture(self.width.into(), self.height.into());
        }
        parsed.pattern = self.cells.finish();
        entries.push(parsed.name.clone().unwrap_or_default(), Ok(parsed), context)
    }
}

/// Whether a line is a command of dblife such as `5k10h@!`, which only moves the pattern.
/// Golly takes it for an empty row.
fn is_dblife_move(line: &str) -> bool {
    line.contains('@') && line.contains(['h', 'k']) && line.bytes().all(|byte| b"-0123456789hk@!".contains(&byte))
}

pub(in crate::format) fn write(document: &Document, rows: &Rows, out: &mut Output) -> Result<(), WriteError> {
    let (rule, x, y) = (document.rule(), rows.bounds.x(), rows.bounds.y());
    let is_placed = !rows.is_whole_grid && (x != 0 || y != 0 || !rule.topology().is_endless());
    let more = [
        ("Rule", (*rule != Rule::default()).then(|| rule.to_string())),
        ("Position", is_placed.then(|| format!("{x},{y}"))),
    ];
    let mut top = Vec::new();
    write_labelled(document, "!", &more, &mut top)?;
    // Programs know the format by its first `!`.
    out.write_all(if top.is_empty() { b"!Name:\n" } else { &top })?;
    rows.each_full_row(1, |states| {
        out.write_all(
            &states.iter().map(|&state| if state == 0 { b'.' } else { b'O' }).chain([b'\n']).collect::<Vec<_>>(),
        )
    })
}
