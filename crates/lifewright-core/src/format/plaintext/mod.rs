//! Pictures made of characters: `.cells`, dblife, and whatever people type.

mod style;

use std::io::Write;

pub(super) use style::{could_be_row, could_have_cells, has_counts};

use super::canvas::Canvas;
use super::context::Context;
use super::draft::{Draft, Found};
use super::output::Output;
use super::place::Anchor;
use super::remarks::write_labelled;
use super::rows::Rows;
use super::text::Lines;
use super::{Format, ReadError, WriteError};
use crate::{Document, Rule};
use style::Style;

/// One picture of a text, as far as it has been read.
struct Picture<'a> {
    draft: Draft,
    canvas: Canvas<'a>,
    width: i64,
    height: i64,
    /// The blank lines since the last row. They are rows only if another follows.
    blanks: i64,
    /// Whether a `!` line stands right above, after which blank lines count from the start.
    is_under_comment: bool,
    has_cells: bool,
    /// The lines since words ended the picture. They belong to the next picture, if there is one.
    after: Vec<(String, u64)>,
}

impl<'a> Picture<'a> {
    fn new(context: &'a Context<'a>) -> Self {
        let (draft, canvas) = (Draft::new(Format::Plaintext), Canvas::new(context));
        Self {
            draft,
            canvas,
            width: 0,
            height: 0,
            blanks: 0,
            is_under_comment: false,
            has_cells: false,
            after: Vec::new(),
        }
    }

    fn note(&mut self, line: &str, number: u64, context: &Context) -> Result<(), ReadError> {
        let comment = without_margin(line).strip_prefix('!');
        if !self.has_cells {
            (self.height, self.blanks, self.is_under_comment) = (0, 0, comment.is_some());
        }
        match comment {
            Some(text) => self.draft.labelled(text.strip_prefix(' ').unwrap_or(text), number, context),
            None => self.draft.preamble(line, number, context),
        }
    }

    fn add_row(&mut self, runs: &[(i64, i64)], width: i64) -> Result<(), ReadError> {
        let y = self.height + if self.height > 0 || self.is_under_comment { self.blanks } else { 0 };
        (self.width, self.height, self.blanks) = (self.width.max(width), y + 1, 0);
        self.has_cells |= !runs.is_empty();
        runs.iter().try_for_each(|&(x, length)| self.canvas.run(x, y, length, 1))
    }

    fn finish(mut self) -> Draft {
        if !matches!(self.draft.anchor, Anchor::Corner(..)) {
            self.draft.anchor = Anchor::Picture(self.width.into(), self.height.into());
        }
        Draft { pattern: self.canvas.finish(), ..self.draft }
    }
}

pub(super) fn read(lines: &mut Lines, context: &Context) -> Result<Found, ReadError> {
    let style = Style::of(&lines.preview().map(|(line, _)| line).collect::<Vec<_>>());
    let (mut drafts, mut picture, mut runs) = (Vec::new(), Picture::new(context), Vec::new());
    while let Some(line) = lines.next()? {
        context.check_room(16 * line.len() as u64)?;
        let (text, number) = (line.trim(), lines.number());
        let is_comment = text.starts_with(['!', '#']) && !text.starts_with("!Name:");
        match style.row(&line, &mut runs) {
            _ if text.is_empty() => picture.blanks += i64::from(!style.double_spaced),
            Some(_) if runs.is_empty() && !picture.after.is_empty() => {}
            Some(width) => {
                if !picture.after.is_empty() {
                    context.spend(Draft::BYTES)?;
                    let after = std::mem::take(&mut picture.after);
                    drafts.push(Ok(std::mem::replace(&mut picture, Picture::new(context)).finish()));
                    after.iter().try_for_each(|(line, number)| picture.note(line, *number, context))?;
                }
                picture.add_row(&runs, width)?;
            }
            None if is_dblife_move(text) && picture.has_cells => {
                return Err(ReadError::malformed("dblife's commands are not understood between rows"));
            }
            None if is_dblife_move(text) => picture.blanks += 1,
            None if let Some(flaw) = style.flaw(&line).filter(|_| !text.starts_with(['!', '#'])) => {
                return Err(ReadError::malformed(format!("unexpected character {flaw:?} among the cells")));
            }
            None if !picture.has_cells || is_comment && picture.after.is_empty() => {
                picture.note(&line, number, context)?
            }
            None => {
                context.spend(line.len() as u64 + 128)?;
                picture.after.push((line, number));
            }
        }
    }
    std::mem::take(&mut picture.after).iter().try_for_each(|(line, _)| picture.draft.remark(line, context))?;
    drafts.push(Ok(picture.finish()));
    Ok(Found::in_order(drafts))
}

fn without_margin(line: &str) -> &str {
    line.trim_start_matches(|symbol: char| symbol.is_whitespace() || "|/".contains(symbol))
}

/// A command such as `5k10h@`, which only moves the pattern.
fn is_dblife_move(line: &str) -> bool {
    line.contains('@') && line.contains(['h', 'k']) && line.bytes().all(|byte| b"-0123456789hk@!".contains(&byte))
}

pub(super) fn write(document: &Document, rows: &Rows, out: &mut Output) -> Result<(), WriteError> {
    let (rule, x, y) = (document.rule(), rows.bounds.x(), rows.bounds.y());
    let is_placed = x != 0 || y != 0 || !rule.topology().is_endless();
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
