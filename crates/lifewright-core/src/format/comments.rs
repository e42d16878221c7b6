//! The lines around the cells. Most are comments, but some give the name, the rule, the position or the generation.

use std::io::{self, Write};

use super::ReadError;
use super::context::Context;
use super::error::quoted;
use super::lines::{Line, Lines};
use super::parsed::ParsedPattern;
use super::paste::FENCE;
use super::place::Anchor;
use super::signature::{announced_format, check_words, stated_rule};
use crate::{Document, Int};

/// Golly cuts lines at 20,000 bytes, and would take the rest of a comment for cells.
const LONGEST_COMMENT: usize = 16_000;

impl ParsedPattern {
    /// Reads the title and the comments above the line that announces the format, and gives that line.
    pub(super) fn read_to_announcement(&mut self, lines: &mut Lines, context: &Context) -> Result<String, ReadError> {
        while let Some(line) = lines.next()? {
            if announced_format(line.text.trim()).is_some() {
                return Ok(line.text.trim().into());
            }
            self.add_words(&line, context)?;
        }
        Ok(String::new())
    }

    /// Takes a line that is not cells, unless it holds a piece of a pattern.
    pub(super) fn add_words(&mut self, line: &Line, context: &Context) -> Result<(), ReadError> {
        check_words(line.text.trim())?;
        self.add_line(line, context)
    }

    /// Takes a line that is not cells.
    pub(super) fn add_line(&mut self, line: &Line, context: &Context) -> Result<(), ReadError> {
        let text = line.text.trim();
        if let Some(comment) = text.strip_prefix('#') {
            self.add_hash_line(comment, line.number, context)?;
        } else if let Some(comment) = text.strip_prefix('!') {
            self.add_labelled(comment.strip_prefix(' ').unwrap_or(comment), line.number, context)?;
        } else if let Some(rule) = stated_rule(text) {
            self.set_rule(rule, line.number);
        } else if !text.is_empty() && text != FENCE && !text.eq_ignore_ascii_case("Code: Select all") {
            self.add_comment(text, context)?;
        }
        Ok(())
    }

    /// Takes what follows a `#`.
    fn add_hash_line(&mut self, text: &str, line: u64, context: &Context) -> Result<(), ReadError> {
        let (tag, value) = split_tag(text);
        match tag.to_ascii_uppercase().as_str() {
            "N" if self.name.is_none() => self.name = Some(value.trim().into()),
            "O" if self.author.is_none() => self.author = Some(value.trim().into()),
            "C" | "D" | "N" | "O" => self.add_comment(value, context)?,
            "P" | "R" if let Some((x, y)) = position(value) => self.anchor = Anchor::Corner(x, y),
            "R" if let Ok(row @ [_, _, _, ..]) =
                value.split_whitespace().map(str::parse).collect::<Result<Vec<i8>, _>>().as_deref() =>
            {
                context.reserve(8 * row.len())?;
                self.weights.extend(row);
            }
            "CXRLE" => self.set_position_and_generation(value)?,
            "GLF" | "LIFE" => {}
            _ if let Some(rule) = stated_rule(text.trim_start()) => self.set_rule(rule, line),
            "R" | "RULE" => self.set_rule(value, line),
            _ => self.add_comment(text.strip_prefix(['C', ' ']).unwrap_or(text), context)?,
        }
        Ok(())
    }

    /// Reads `Pos=x,y Gen=n`.
    fn set_position_and_generation(&mut self, text: &str) -> Result<(), ReadError> {
        let text = text.to_ascii_lowercase();
        let value = |key: &str| {
            let rest = text.split_once(key)?.1.trim_start().strip_prefix('=')?;
            Some(&rest[..rest.find(['p', 'g']).unwrap_or(rest.len())])
        };
        if let Some(text) = value("pos") {
            let (x, y) = position(text).ok_or_else(|| ReadError::malformed("bad position: expected Pos=x,y"))?;
            self.anchor = Anchor::Corner(x, y);
        }
        value("gen").map_or(Ok(()), |text| self.set_generation(text))
    }

    pub(super) fn set_generation(&mut self, text: &str) -> Result<(), ReadError> {
        self.generation = text.parse().map_err(|error| ReadError::malformed(format!("bad generation: {error}")))?;
        Ok(())
    }

    /// Takes a comment of plaintext or Life 1.05, in which a label such as `Name:` marks a field.
    pub(super) fn add_labelled(&mut self, text: &str, line: u64, context: &Context) -> Result<(), ReadError> {
        match label(text) {
            Some(_) if text.starts_with(' ') => self.add_comment(&text[1..], context)?,
            Some(("name", name)) if self.name.is_none() => self.name = Some(name.into()),
            Some(("author", author)) if self.author.is_none() => self.author = Some(author.into()),
            Some(("rule", rule)) => self.set_rule(rule, line),
            Some(("generation", number)) if let Ok(generation) = number.parse() => self.generation = generation,
            Some(("position", at)) if let Some((x, y)) = position(at) => self.anchor = Anchor::Corner(x, y),
            _ => self.add_comment(text, context)?,
        }
        Ok(())
    }

    pub(super) fn add_comment(&mut self, text: &str, context: &Context) -> Result<(), ReadError> {
        context.reserve(text.len() + 128)?;
        self.comments.push(text.into());
        Ok(())
    }
}

/// The first word of what follows a `#`, and the rest. A position, a generation or a rule needs no space before it.
pub(super) fn split_tag(text: &str) -> (&str, &str) {
    match text.as_bytes() {
        [b'P' | b'G' | b'R' | b'r', b'0'..=b'9' | b'-' | b'/', ..]
        | [b'R' | b'r', b'B' | b'b' | b'S' | b's', b'0'..=b'9', ..] => text.split_at(1),
        _ => text.split_once(char::is_whitespace).unwrap_or((text, "")),
    }
}

fn label(text: &str) -> Option<(&'static str, &str)> {
    let (key, value) = text.trim_start_matches(' ').split_once(':')?;
    let mut known = ["name", "author", "rule", "generation", "position"].into_iter();
    known.find(|known| known.eq_ignore_ascii_case(key)).map(|key| (key, value.trim()))
}

/// Two whole numbers, with a comma or spaces between them.
pub(super) fn position(text: &str) -> Option<(Int, Int)> {
    let parts = text.split(|symbol: char| symbol == ',' || symbol.is_whitespace());
    let mut numbers = parts.filter(|part| !part.is_empty()).map(str::parse);
    match (numbers.next()?, numbers.next()?, numbers.next()) {
        (Ok(x), Ok(y), None) => Some((x, y)),
        _ => None,
    }
}

/// The first line of words below the cells. It is an error only if more cells follow it.
#[derive(Default)]
pub(super) struct TrailingText(Option<ReadError>);

impl TrailingText {
    pub(super) fn add(&mut self, line: &Line) {
        let text = line.text.trim();
        if self.0.is_none() && !text.is_empty() && !text.starts_with('#') {
            self.0 = Some(ReadError::malformed(format!("{} stands among the cells", quoted(text))).at(line.number));
        }
    }

    /// To be called before more cells are read.
    pub(super) fn check(&self) -> Result<(), ReadError> {
        self.0.clone().map_or(Ok(()), Err)
    }
}

/// Writes the `#N`, `#O` and `#C` lines of RLE and macrocell.
pub(super) fn write_hash_lines(document: &Document, out: &mut impl Write) -> io::Result<()> {
    for (tag, text) in [("#N", document.name()), ("#O", document.author())] {
        if let Some(text) = text {
            writeln!(out, "{tag} {}", single_line(text))?;
        }
    }
    let mut lines = document.comments().iter().flat_map(|comment| safe_lines(comment));
    lines.try_for_each(|line| writeln!(out, "{}", format!("#C {line}").trim_end()))
}

/// Writes the name, the author, the generation, `more` fields and the comments for [`ParsedPattern::add_labelled`].
/// A comment that looks like a field is indented.
pub(super) fn write_labelled(
    document: &Document,
    marker: &str,
    more: &[(&str, Option<String>)],
    out: &mut impl Write,
) -> io::Result<()> {
    let generation = Some(document.generation()).filter(|generation| *generation != 0);
    let fields = [
        ("Name", document.name().map(single_line)),
        ("Author", document.author().map(single_line)),
        ("Generation", generation.map(|generation| generation.to_string())),
    ];
    for (key, value) in fields.iter().chain(more).filter_map(|(key, value)| Some((key, value.as_ref()?))) {
        writeln!(out, "{marker}{key}: {value}")?;
    }
    for line in document.comments().iter().flat_map(|comment| safe_lines(comment)) {
        let indent = if label(&line).is_some() { " " } else { "" };
        writeln!(out, "{}", format!("{} {indent}{line}", marker.trim_end()).trim_end())?;
    }
    Ok(())
}

fn single_line(text: &str) -> String {
    safe_lines(text).collect::<Vec<_>>().join(" ").chars().take(LONGEST_COMMENT / 4).collect::<String>().trim().into()
}

/// The lines of a comment, without anything that some program could take for a line end or the end of the file.
fn safe_lines(comment: &str) -> impl Iterator<Item = String> {
    let ends_line = |symbol| matches!(symbol, '\n' | '\r' | '\x0B' | '\x0C' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut lines = vec![String::new()];
    for symbol in comment.replace("\r\n", "\n").chars() {
        if ends_line(symbol) || lines.last().is_some_and(|line| line.len() >= LONGEST_COMMENT) {
            lines.push(String::new());
        }
        if let Some(line) = lines.last_mut().filter(|_| !ends_line(symbol)) {
            line.push(if symbol.is_control() && symbol != '\t' { ' ' } else { symbol });
        }
    }
    lines.into_iter().map(|line| line.trim_end().into())
}
