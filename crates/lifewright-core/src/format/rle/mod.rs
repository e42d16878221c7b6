//! RLE, and GtkLife's GLF, which is RLE with another header. One text may hold several patterns and their rules.

mod body;
mod header;
mod write;

use body::starts_plain;
pub(super) use body::{Alphabet, Body, could_start_body, is_body};
pub(super) use header::{Header, rule_line};
pub(super) use write::write;

use super::context::Context;
use super::draft::{Draft, Found};
use super::place::Anchor;
use super::text::{Lines, bare};
use super::{Format, ReadError, Warning};
use crate::Int;

/// Reads every pattern of the text. The first starts on line `start`, with or without a header.
pub(super) fn read(lines: &mut Lines, mut start: u64, context: &mut Context) -> Result<Found, ReadError> {
    let mut drafts: Vec<Result<Draft, ReadError>> = Vec::new();
    loop {
        let (remarks, opening) = remarks(lines, std::mem::replace(&mut start, u64::MAX), context)?;
        let Some(opening) = opening else {
            if let Some(Ok(last)) = drafts.last_mut() {
                remarks.iter().try_for_each(|(line, _)| last.remark(line, context))?;
            }
            break;
        };
        context.spend(Draft::BYTES)?;
        match pattern(&remarks, opening, lines, context).map_err(|error| error.at(lines.number())) {
            Err(error) if error.ends_reading() || drafts.is_empty() && context.options.entry.is_none() => {
                return Err(error);
            }
            draft => drafts.push(draft),
        }
    }
    if drafts.is_empty() {
        return Err(ReadError::cut_short("it has comments but no cells"));
    }
    Ok(Found::in_order(drafts))
}

type Remarks = Vec<(String, u64)>;

/// The numbered lines up to the next pattern, and that pattern's first line. Rule files among them go to the context.
fn remarks(lines: &mut Lines, start: u64, context: &mut Context) -> Result<(Remarks, Option<String>), ReadError> {
    let (mut remarks, mut rules, mut is_in_rule) = (Vec::new(), Vec::<String>::new(), false);
    let opening = loop {
        let Some(line) = lines.next()? else { break None };
        if lines.number() >= start || Header::parse(bare(&line)).is_some() {
            break Some(line);
        }
        is_in_rule &= !lines.follows_wrapping();
        if line.trim_start().starts_with("@RULE") {
            is_in_rule = true;
            rules.push(String::new());
        }
        if line.trim().is_empty() && !is_in_rule {
            continue;
        }
        context.spend(2 * line.len() as u64 + 128)?;
        match rules.last_mut().filter(|_| is_in_rule) {
            Some(rule) => rule.extend([line.trim_start(), "\n"]),
            None => remarks.push((line, lines.number())),
        }
    };
    rules.into_iter().for_each(|rule| context.add_rule(&rule));
    Ok((remarks, opening))
}

fn pattern(remarks: &Remarks, opening: String, lines: &mut Lines, context: &Context) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(Format::Rle);
    for (line, number) in remarks {
        draft.preamble(line, *number, context).map_err(|error| error.at(*number))?;
    }
    let header = Header::parse(bare(&opening)).unwrap_or_else(|| Header { rest: &opening, ..Header::default() });
    draft.set_rule(header.rule, lines.number());
    draft.generation = header.generation.unwrap_or(draft.generation);
    match header.position {
        Some((x, y)) => (draft.format, draft.anchor) = (Format::Glf, Anchor::Corner(x, y)),
        None if matches!(draft.anchor, Anchor::Corner(..)) => {}
        None => draft.anchor = Anchor::Frame(header.size.0.clone(), header.size.1.clone()),
    }
    match header.rest {
        rest if rest.starts_with(['(', '[', '/']) => draft.notes.comment(rest, context)?,
        "" => below_header(bare(&opening), lines, &mut draft, context)?,
        rest => lines.put_back(rest.into()),
    }
    let two_states = context.expected_states(draft.rule.as_ref()) == 2;
    let mut body = Body::new(if two_states { Alphabet::TwoStates } else { Alphabet::ManyStates }, context);
    if !runs(&mut body, lines, &mut draft, context)? {
        check_complete(&body, &header.size)?;
        draft.warnings.push(Warning::NoEndMark);
    }
    body.finish(&mut draft)?;
    Ok(draft)
}

/// Takes what stands between the header and the runs: comments, and the rule if a narrow window has wrapped it.
fn below_header(header: &str, lines: &mut Lines, draft: &mut Draft, context: &Context) -> Result<(), ReadError> {
    // A body of one vast line must not be read whole.
    while !starts_plain(lines.ahead()?)
        && let Some(line) = lines.next()?
    {
        let text = bare(&line);
        if text.is_empty() || text.starts_with('#') {
            draft.preamble(text, lines.number(), context)?;
            continue;
        }
        let joined = match header.ends_with('=') && !is_body(text) {
            true => format!("rule = {text}"),
            false => text.into(),
        };
        let rule = rule_line(&joined).filter(|_| Header::parse(text).is_none());
        let rest = rule.map_or(line.as_str(), |(rule, rest)| {
            draft.set_rule(rule, lines.number());
            rest
        });
        lines.put_back(rest.into());
        break;
    }
    Ok(())
}

/// Reads the body, and says whether it ended with `!`.
fn runs(body: &mut Body, lines: &mut Lines, draft: &mut Draft, context: &Context) -> Result<bool, ReadError> {
    loop {
        body.plain_lines(lines)?;
        let Some(line) = lines.next()? else { return Ok(false) };
        let text = bare(&line);
        let is_past_fence = lines.follows_wrapping() && !text.is_empty() && !is_body(text) && body.extent().1 > 0;
        if text.starts_with('#') {
            draft.remark(text, context)?;
        } else if text.starts_with("@RULE") || Header::parse(text).is_some() || is_prose(text) || is_past_fence {
            lines.put_back(line);
            return Ok(false);
        } else if let Some(rest) = body.line(text, lines.number())? {
            lines.put_back(rest.into());
            return Ok(true);
        }
    }
}

/// Whether a line where runs could be is words instead, such as a signature after a body that lacks its `!`.
fn is_prose(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or(line);
    let foreign = runs.bytes().filter(|byte| matches!(byte, b'c'..=b'n' | b'-' | b'=' | b'[' | 0x80..)).count();
    let is_name = matches!(runs.as_bytes(), [b'A'..=b'Z', rest @ ..] if rest.len() > 1 && rest.iter().all(u8::is_ascii_lowercase));
    is_name || !runs.contains('$') && foreign >= 2 && foreign * 5 >= runs.len()
}

/// Without its `!`, a body is taken as whole only if it is as large as its header says.
fn check_complete(body: &Body, (width, height): &(Int, Int)) -> Result<(), ReadError> {
    let (columns, rows) = body.extent();
    if body.is_in_run() {
        return Err(ReadError::cut_short("it ends in the middle of a run"));
    }
    if *height > rows || *width > columns {
        let sign = format!("the header says {width}x{height}, but the cells end at {columns}x{rows}, with no !");
        return Err(ReadError::cut_short(sign));
    }
    Ok(())
}
