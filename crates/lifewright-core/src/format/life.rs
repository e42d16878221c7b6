//! Life 1.05, which has pictures with positions, and Life 1.06, which has coordinates. One reader takes both.

use std::io::Write;

use super::canvas::{Canvas, MAX_EXTENT, too_wide};
use super::context::Context;
use super::draft::Draft;
use super::error::quoted;
use super::notes::split_tag;
use super::output::Output;
use super::place::Anchor;
use super::remarks::{Stray, has_words, position, write_labelled};
use super::rows::Rows;
use super::text::{Lines, bare, plain};
use super::{Format, ReadError, WriteError, table};
use crate::pattern::BLOCK_LEVEL;
use crate::{Document, Int, Pattern, Rule};

pub(super) fn read(lines: &mut Lines, format: Format, context: &Context) -> Result<Draft, ReadError> {
    let (mut draft, mut canvas, mut stray) = (Draft::new(format), Canvas::new(context), Stray::default());
    let (mut left, mut y, mut has_cells) = (0, 0, false);
    while let Some(line) = lines.next()? {
        let (text, number) = (bare(&line), lines.number());
        if let Some((tag, value)) = text.strip_prefix('#').map(split_tag) {
            match (tag.to_ascii_uppercase().as_str(), value.trim()) {
                ("LIFE", _) if has_cells => return Err(ReadError::malformed("a second pattern starts here")),
                ("LIFE", rest) if rest.contains('*') || table::is_row(rest) => {
                    return Err(ReadError::malformed("the cells are on the first line: the line ends have been lost"));
                }
                ("LIFE", _) => {}
                ("N", "") => draft.set_rule("B3/S23", number),
                ("R", rule) => draft.set_rule(&plain(rule), number),
                ("P", "") => (left, y) = (0, 0),
                ("P", corner) => (left, y) = block_corner(corner)?,
                ("D" | "C", _) => draft.labelled(value, number, context)?,
                _ => draft.remark(text, context)?,
            }
            continue;
        }
        if text.bytes().all(|byte| b".*Oo".contains(&byte)) {
            let mut live = text.bytes().zip(left..).filter(|&(byte, _)| byte != b'.');
            live.try_for_each(|(_, x)| canvas.run(x, y, 1, 1))?;
            y += i64::from(!text.is_empty());
        } else if let Some((x, y)) = table::pair(line.split(" #").next().unwrap_or_default().trim())? {
            canvas.run(x, y, 1, 1)?;
        } else if has_cells && stray.takes(text, lines) {
            stray.note(text, number, &mut draft, context)?;
            continue;
        } else if has_words(text) {
            draft.preamble(text, number, context)?;
            continue;
        } else {
            let cause = format!("expected a row of . and * or the x and y of a cell, but found {}", quoted(text));
            return Err(ReadError::malformed(cause));
        }
        if !text.is_empty() {
            has_cells = stray.check().map(|()| true)?;
        }
    }
    Ok(Draft { pattern: canvas.finish(), anchor: Anchor::Fixed, ..draft })
}

fn block_corner(text: &str) -> Result<(i64, i64), ReadError> {
    let (x, y) = position(text).ok_or_else(|| ReadError::malformed("bad position: expected #P x y"))?;
    let near = |at: Int| at.to_i64().filter(|_| at.abs() <= MAX_EXTENT).ok_or_else(too_wide);
    Ok((near(x)?, near(y)?))
}

fn write_top(version: &str, document: &Document, out: &mut Output) -> Result<(), WriteError> {
    writeln!(out, "#Life {version}")?;
    write_labelled(document, "#D ", &[], out)?;
    if *document.rule() != Rule::default() {
        writeln!(out, "#R {}", document.rule())?;
    }
    Ok(())
}

/// Life 1.05. Its lines may have 80 characters, so each block of 64×64 cells is a picture.
pub(super) fn write_blocks(document: &Document, rows: &Rows, out: &mut Output) -> Result<(), WriteError> {
    write_top("1.05", document, out)?;
    if *document.rule() == Rule::default() {
        writeln!(out, "#N")?;
    }
    // With the blocks lined up with its corner, a small pattern is one picture.
    let (x, y) = (rows.bounds.x(), rows.bounds.y());
    let level = (Int::from(rows.width.max(rows.height)).bits() as u32).max(BLOCK_LEVEL);
    let aligned = Pattern::from_tree(rows.pattern.window(&x, &y, level), level, x, y);
    for (top, blocks) in aligned.bands().filter(|_| !aligned.is_empty()) {
        for (left, block) in blocks {
            let words = &block.planes()[0];
            let first = words.iter().position(|&word| word != 0).unwrap_or(0);
            let last = words.iter().rposition(|&word| word != 0).unwrap_or(0);
            writeln!(out, "#P {left} {}", &top + first)?;
            for word in &words[first..=last] {
                let row: Vec<_> =
                    (0..=(word | 1).ilog2()).map(|x| b".*"[(word >> x & 1) as usize]).chain([b'\n']).collect();
                out.write_all(&row)?;
            }
        }
    }
    Ok(())
}

/// Life 1.06.
pub(super) fn write_cells(document: &Document, rows: &Rows, out: &mut Output) -> Result<(), WriteError> {
    write_top("1.06", document, out)?;
    rows.each_cell(|x, y, _| writeln!(out, "{x} {y}"))
}
