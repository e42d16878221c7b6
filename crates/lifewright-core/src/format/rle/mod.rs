//! RLE, and GtkLife's GLF, which is RLE with another header. One text may hold several patterns and their rules.

mod body;
mod header;
mod write;

pub(super) use body::{Alphabet, Body, is_body};
pub(super) use header::Header;
pub(super) use write::write;

use super::context::Context;
use super::draft::{Draft, Found};
use super::notes::split_tag;
use super::place::Anchor;
use super::text::{Lines, bare, plain};
use super::{Format, ReadError, ReadErrorKind, Warning};
use crate::{Int, Rule};

/// What a pattern takes before it has any cells.
const DRAFT_BYTES: u64 = 1024;

/// Reads every pattern of the text. The first starts on line `start`, with or without a header.
pub(super) fn read(lines: &mut Lines, mut start: u64, context: &mut Context) -> Result<Found, ReadError> {
    let mut drafts: Vec<Result<Draft, ReadError>> = Vec::new();
    loop {
        let (remarks, opening) = remarks(lines, std::mem::replace(&mut start, u64::MAX), context)?;
        let Some(opening) = opening else {
            if let Some(Ok(last)) = drafts.last_mut() {
                remarks.iter().try_for_each(|(line, _)| remark(line, last, context))?;
            }
            break;
        };
        context.spend(DRAFT_BYTES)?;
        match pattern(&remarks, opening, lines, context).map_err(|error| error.at(lines.number())) {
            Err(error) if ends_reading(&error) || drafts.is_empty() && context.options.entry.is_none() => {
                return Err(error);
            }
            draft => drafts.push(draft),
        }
    }
    if drafts.is_empty() {
        return Err(ReadError::cut_short("it has comments but no cells"));
    }
    let name = |draft: &Result<Draft, _>| draft.as_ref().ok().and_then(|draft| draft.notes.name.clone());
    let drafts = drafts.into_iter().map(|draft| (name(&draft).unwrap_or_default(), draft)).collect();
    Ok(Found { drafts, first_leads: true })
}

fn ends_reading(error: &ReadError) -> bool {
    matches!(error.kind(), ReadErrorKind::Io | ReadErrorKind::Cancelled | ReadErrorKind::TooLarge)
}

type Remarks = Vec<(String, u64)>;

/// The numbered lines up to the next pattern, and that pattern's first line. Rule files among them go to the context.
fn remarks(lines: &mut Lines, start: u64, context: &mut Context) -> Result<(Remarks, Option<String>), ReadError> {
    let (mut remarks, mut rules) = (Vec::new(), Vec::<String>::new());
    let opening = loop {
        let Some(line) = lines.next()? else { break None };
        if lines.number() >= start || Header::parse(bare(&line)).is_some() {
            break Some(line);
        }
        if line.trim_start().starts_with("@RULE") {
            rules.push(String::new());
        }
        if line.trim().is_empty() && rules.is_empty() {
            continue;
        }
        context.spend(2 * line.len() as u64 + 128)?;
        match rules.last_mut() {
            Some(rule) => rule.extend([line.trim_start(), "\n"]),
            None => remarks.push((line, lines.number())),
        }
    };
    rules.into_iter().for_each(|rule| context.add_rule(&rule));
    Ok((remarks, opening))
}

/// Keeps a line that says nothing about the cells.
fn remark(line: &str, draft: &mut Draft, context: &Context) -> Result<(), ReadError> {
    let text = bare(line);
    match text.strip_prefix('#') {
        Some(comment) => draft.notes.hash_line(comment, context),
        None if text.is_empty() || text.to_ascii_lowercase().starts_with("code: select all") => Ok(()),
        None => draft.notes.comment(line.trim(), context),
    }
}

/// Takes a line above the header, which may give the rule, the position or the generation.
fn preamble(line: &str, number: u64, draft: &mut Draft, context: &Context) -> Result<(), ReadError> {
    let text = bare(line);
    let Some((tag, value)) = text.strip_prefix('#').map(split_tag) else {
        let is_bare_rule = text.starts_with(['B', 'b']) && text.contains('/') && text.parse::<Rule>().is_ok();
        return match header::rule_line(text).map(|(rule, _)| rule).or(is_bare_rule.then_some(text)) {
            Some(rule) => Ok(draft.set_rule(rule, number)),
            None => remark(line, draft, context),
        };
    };
    match (tag.to_ascii_uppercase().as_str(), position(value)) {
        ("CXRLE", _) => extended(&plain(value), draft)?,
        ("GLF", _) => draft.format = Format::Glf,
        ("P" | "R", Some((x, y))) => draft.anchor = Anchor::Corner(x, y),
        ("R" | "RULE", None) if tag == "r" || context.is_rule(value) => draft.set_rule(&plain(value), number),
        _ => remark(line, draft, context)?,
    }
    Ok(())
}

/// Two whole numbers, with a comma or spaces between them.
pub(super) fn position(text: &str) -> Option<(Int, Int)> {
    let text = plain(text);
    let mut numbers = text.split([',', ' ', '\t']).filter(|part| !part.is_empty()).map(str::parse);
    match (numbers.next()?, numbers.next()?, numbers.next()) {
        (Ok(x), Ok(y), None) => Some((x, y)),
        _ => None,
    }
}

/// Reads `Pos=x,y Gen=n`.
fn extended(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let text = text.to_ascii_lowercase();
    let value = |key: &str| {
        let rest = text.split_once(key)?.1.trim_start().strip_prefix('=')?;
        rest.split(char::is_alphabetic).next().map(|value| value.trim_matches([' ', '\t', ',', ';', '"']))
    };
    if let Some(text) = value("pos") {
        let (x, y) = position(text).ok_or_else(|| ReadError::malformed("bad position: expected Pos=x,y"))?;
        draft.anchor = Anchor::Corner(x, y);
    }
    value("gen").map_or(Ok(()), |text| draft.set_generation(text))
}

fn pattern(remarks: &Remarks, opening: String, lines: &mut Lines, context: &Context) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(Format::Rle);
    for (line, number) in remarks {
        preamble(line, *number, &mut draft, context).map_err(|error| error.at(*number))?;
    }
    let header = Header::parse(bare(&opening)).unwrap_or_else(|| Header { rest: &opening, ..Header::default() });
    draft.set_rule(header.rule, lines.number());
    match header.position {
        Some((x, y)) => (draft.format, draft.anchor) = (Format::Glf, Anchor::Corner(x, y)),
        None if matches!(draft.anchor, Anchor::Corner(..)) => {}
        None => draft.anchor = Anchor::Frame(header.size.0.clone(), header.size.1.clone()),
    }
    match header.rest {
        rest if rest.starts_with(['(', '[']) => draft.notes.comment(rest, context)?,
        "" => wrapped_rule(bare(&opening), lines, &mut draft)?,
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

/// Takes the rule from the next line, if a narrow window has wrapped the header.
fn wrapped_rule(header: &str, lines: &mut Lines, draft: &mut Draft) -> Result<(), ReadError> {
    let Some(line) = lines.next()? else { return Ok(()) };
    let is_open = header.ends_with('=') && !is_body(bare(&line));
    let joined = format!("{}{}", if is_open { "rule = " } else { "" }, bare(&line));
    let rest = header::rule_line(&joined).map_or(line.as_str(), |(rule, rest)| {
        draft.set_rule(rule, lines.number());
        rest
    });
    lines.put_back(rest.into());
    Ok(())
}

/// Reads the body, and says whether it ended with `!`.
fn runs(body: &mut Body, lines: &mut Lines, draft: &mut Draft, context: &Context) -> Result<bool, ReadError> {
    loop {
        body.plain_lines(lines)?;
        let Some(line) = lines.next()? else { return Ok(false) };
        let text = bare(&line);
        if text.starts_with('#') {
            remark(text, draft, context)?;
        } else if text.starts_with("@RULE") || Header::parse(text).is_some() || is_prose(text) {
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
    !runs.contains('$') && foreign >= 2 && foreign * 5 >= runs.len()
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
