//! RLE, and GtkLife's GLF, which is RLE with another header. One text may hold several patterns and their rule files.

mod body;
mod write;

pub(super) use body::{Alphabet, Body};
pub(in crate::format) use write::write;

use crate::format::context::Context;
use crate::format::error::quoted;
use crate::format::header::Header;
use crate::format::lines::Lines;
use crate::format::parsed::{Entries, ParsedPattern};
use crate::format::paste::FENCE;
use crate::format::place::Anchor;
use crate::format::signature::{is_runs, stated_rule};
use crate::format::{Format, ReadError, Warning};

pub(in crate::format) fn read(lines: &mut Lines, context: &Context) -> Result<Entries, ReadError> {
    let mut entries = Entries { opens_first_by_default: true, ..Entries::default() };
    let mut parsed = ParsedPattern::new(Format::Rle);
    // What follows the `!` of an RLE with a header is a comment, unless it states a rule or a pattern starts in it.
    let mut is_below_whole_rle = false;
    // The error to give if runs with no header follow.
    let mut damaged_line_error = None;
    while let Some(line) = lines.next()? {
        let (text, number) = (line.text.trim(), line.number);
        let header = Header::parse(text);
        let is_short_word = entries.list.is_empty() && text.ends_with("o!") && !text.contains(['#', ' ']);
        let is_asked_for = is_short_word && context.options.format == Some(Format::Rle);
        if text.starts_with("@RULE") {
            read_rule_file(text.into(), lines, context)?;
        } else if header.is_some() || is_runs(text) || is_asked_for {
            if let Some(error) = damaged_line_error.take().filter(|_| header.is_none()) {
                return Err(error);
            }
            let is_quoted = !parsed.comments.is_empty() && parsed.name.is_none();
            entries.opens_first_by_default &= header.is_some() && (entries.list.is_empty() || is_quoted);
            is_below_whole_rle = header.is_some();
            let (opening, parsed) = (text.to_owned(), std::mem::replace(&mut parsed, ParsedPattern::new(Format::Rle)));
            let name = parsed.name.clone().unwrap_or_default();
            match read_pattern(parsed, &opening, lines, context).map_err(|error| error.at(lines.number())) {
                Err(error) if entries.list.is_empty() && context.options.entry.is_none() => return Err(error),
                result => entries.push(name, result, context)?,
            }
        } else if !text.is_empty() {
            entries.opens_first_by_default &= text.starts_with('#');
            if may_be_damaged_rle(text) {
                let cause = format!("{} may be a damaged part of the RLE below it", quoted(text));
                damaged_line_error = Some(ReadError::malformed(cause).at(number));
            }
            match is_below_whole_rle || text.starts_with('#') {
                true => parsed.add_line(&line, context)?,
                false => parsed.add_words(&line, context)?,
            }
        }
    }
    match entries.list.is_empty() {
        true => Err(ReadError::only_comments()),
        false => Ok(entries.with_closing_lines(parsed)),
    }
}

/// Whether a line that is neither a header nor runs is close to being one of them.
fn may_be_damaged_rle(line: &str) -> bool {
    let is_mostly_runs = 2 * line.matches(|symbol| "0123456789bo$".contains(symbol)).count() > line.len();
    Header::is_in(line) || is_mostly_runs && !line.starts_with('#') && stated_rule(line).is_none()
}

/// Reads from a header, or from the first runs if there is none, to the `!`.
fn read_pattern(
    mut parsed: ParsedPattern,
    opening: &str,
    lines: &mut Lines,
    context: &Context,
) -> Result<ParsedPattern, ReadError> {
    let header = Header::parse(opening).unwrap_or_else(|| Header { rest: opening, ..Header::default() });
    parsed.set_rule(header.rule, lines.number());
    parsed.generation = header.generation.unwrap_or(parsed.generation);
    parsed.size = Some((header.width.clone(), header.height.clone()));
    if let Some((x, y)) = header.position {
        (parsed.format, parsed.anchor) = (Format::Glf, Anchor::Corner(x, y));
    } else if !matches!(parsed.anchor, Anchor::Corner(..)) {
        parsed.anchor = Anchor::HeaderBox(header.width.clone(), header.height.clone());
    }
    if !header.rest.is_empty() {
        lines.put_back(header.rest.into());
    }
    let mut body = Body::new(context);
    if !read_runs(&mut body, &mut parsed, lines, context)? {
        let (columns, rows) = body.extent();
        if !body.is_in_run() && (header.width > columns || header.height > rows) {
            let (width, height) = (header.width, header.height);
            let sign = format!("the header says {width}x{height}, but the cells end at {columns}x{rows}, with no !");
            return Err(ReadError::cut_short(sign));
        }
        parsed.warnings.push(Warning::NoEndMark);
    }
    body.finish(&mut parsed)?;
    Ok(parsed)
}

/// Reads the body and the comments in it, and says whether it ended with `!`.
fn read_runs(
    body: &mut Body,
    parsed: &mut ParsedPattern,
    lines: &mut Lines,
    context: &Context,
) -> Result<bool, ReadError> {
    let mut alphabet = None;
    loop {
        body.read_plain_lines(lines)?;
        let Some(line) = lines.next()? else { return Ok(false) };
        let text = line.text.trim();
        let is_wrapped_rule = text.get(..4).is_some_and(|key| key.eq_ignore_ascii_case("rule")) && text.contains('=');
        if text == FENCE || text.starts_with("@RULE") || Header::parse(text).is_some() {
            let next = text.into();
            lines.put_back(next);
            return Ok(false);
        } else if text.starts_with('#') || is_wrapped_rule {
            parsed.add_line(&line, context)?;
        } else if !text.is_empty() {
            let alphabet = *alphabet.get_or_insert_with(|| match context.expected_states(parsed.rule.as_ref()) {
                2 => Alphabet::TwoStates,
                _ => Alphabet::ManyStates,
            });
            if let Some(rest) = body.read_line(text, line.number, alphabet)? {
                let rest = rest.trim_start_matches('!').into();
                lines.put_back(rest);
                return Ok(true);
            }
        }
    }
}

/// Reads a rule file that stands beside the pattern, from its `@RULE` line on.
fn read_rule_file(mut text: String, lines: &mut Lines, context: &Context) -> Result<(), ReadError> {
    let mut sections = RuleSections::default();
    while let Some(line) = lines.next()? {
        if sections.is_ended_by(line.text.trim()) {
            let next = line.text.into_owned();
            lines.put_back(next);
            break;
        }
        context.reserve(4 * (line.text.len() + 1))?;
        text.extend(["\n", &line.text]);
    }
    context.add_rule_file(|sources| sources.with_text(text + "\n"));
    Ok(())
}

/// Finds the end of a rule file within a longer text.
#[derive(Default)]
struct RuleSections {
    /// The description, which comes before the other sections, may show sample patterns.
    is_past_description: bool,
}

impl RuleSections {
    /// To be called with each trimmed line after the `@RULE` line.
    fn is_ended_by(&mut self, line: &str) -> bool {
        self.is_past_description |= line.starts_with('@');
        line.starts_with("@RULE") || self.is_past_description && (line == FENCE || Header::parse(line).is_some())
    }
}
