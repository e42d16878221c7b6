//! The lines around the cells. Most are only comments, but some give the rule, the position or the generation.

use std::io::{self, Write};

use super::ReadError;
use super::context::Context;
use super::draft::Draft;
use super::error::quoted;
use super::notes::{safe_lines, single_line, split_tag};
use super::place::Anchor;
use super::rle::rule_line;
use super::text::{Lines, bare, plain};
use crate::{Document, Int, Rule};

impl Draft {
    /// Keeps a line as a comment.
    pub(super) fn remark(&mut self, line: &str, context: &Context) -> Result<(), ReadError> {
        let text = bare(line);
        match text.strip_prefix('#') {
            Some(comment) => self.notes.hash_line(comment, context),
            None if text.is_empty() || text.to_ascii_lowercase().starts_with("code: select all") => Ok(()),
            None => self.notes.comment(line.trim(), context),
        }
    }

    /// Takes a line above the cells.
    pub(super) fn preamble(&mut self, line: &str, number: u64, context: &Context) -> Result<(), ReadError> {
        let text = bare(line);
        let Some((tag, value)) = text.strip_prefix('#').map(split_tag) else {
            let is_bare_rule = text.starts_with(['B', 'b']) && text.contains('/') && text.parse::<Rule>().is_ok();
            let Some(rule) = rule_line(text).map(|(rule, _)| rule).or(is_bare_rule.then_some(text)) else {
                return self.remark(line, context);
            };
            self.set_rule(rule, number);
            return Ok(());
        };
        // Golly ignores `#R`, so one that is no rule is left as a comment.
        match (tag.to_ascii_uppercase().as_str(), position(value)) {
            ("CXRLE", _) => self.extended(&plain(value))?,
            ("GLF" | "LIFE", _) => {}
            ("P" | "R", Some((x, y))) => self.anchor = Anchor::Corner(x, y),
            ("R" | "RULE", None) if tag == "r" || context.is_rule(value) => self.set_rule(&plain(value), number),
            _ => self.remark(line, context)?,
        }
        Ok(())
    }

    /// Reads `Pos=x,y Gen=n`.
    fn extended(&mut self, text: &str) -> Result<(), ReadError> {
        let text = text.to_ascii_lowercase();
        let value = |key: &str| {
            let rest = text.split_once(key)?.1.trim_start().strip_prefix('=')?;
            let end = ["pos", "gen"].iter().filter_map(|key| rest.find(key)).min().unwrap_or(rest.len());
            Some(rest[..end].trim_matches([' ', '\t', ',', ';', '"']))
        };
        if let Some(text) = value("pos") {
            let (x, y) = position(text).ok_or_else(|| ReadError::malformed("bad position: expected Pos=x,y"))?;
            self.anchor = Anchor::Corner(x, y);
        }
        value("gen").map_or(Ok(()), |text| self.set_generation(text))
    }

    /// Takes the text of a comment of plaintext or Life 1.05, in which a label such as `Name:` marks a field.
    pub(super) fn labelled(&mut self, text: &str, number: u64, context: &Context) -> Result<(), ReadError> {
        match label(text) {
            Some(_) if text.starts_with(' ') => self.notes.comment(&text[1..], context)?,
            Some(("name", name)) if self.notes.name.is_none() => self.notes.name = Some(name.into()),
            Some(("author", author)) if self.notes.author.is_none() => self.notes.author = Some(author.into()),
            Some(("rule", rule)) if context.is_rule(rule) || !rule.contains(' ') => self.set_rule(rule, number),
            Some(("generation", generation)) if generation.parse::<Int>().is_ok() => self.set_generation(generation)?,
            Some(("position", at)) if let Some((x, y)) = position(at) => self.anchor = Anchor::Corner(x, y),
            _ => self.notes.comment(text, context)?,
        }
        Ok(())
    }
}

fn label(text: &str) -> Option<(&'static str, &str)> {
    let (key, value) = text.trim_start_matches(' ').split_once(':')?;
    let known = ["name", "author", "rule", "generation", "position"].into_iter();
    known.into_iter().find(|known| known.eq_ignore_ascii_case(key)).map(|key| (key, value.trim()))
}

/// Writes the name, the author, the generation, `more` fields and the comments for [`Draft::labelled`].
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

/// Two whole numbers, with a comma or spaces between them.
pub(super) fn position(text: &str) -> Option<(Int, Int)> {
    let text = plain(text);
    let mut numbers = text.split([',', ' ', '\t']).filter(|part| !part.is_empty()).map(str::parse);
    match (numbers.next()?, numbers.next()?, numbers.next()) {
        (Ok(x), Ok(y), None) => Some((x, y)),
        _ => None,
    }
}

/// Whether a line among numbers or stars is words, or the rule above a signature, and not a damaged line of cells.
pub(super) fn has_words(line: &str) -> bool {
    let letters = line.chars().filter(|symbol| symbol.is_alphabetic()).count();
    letters >= 3 && line.starts_with(|first: char| !first.is_ascii_digit() && !".*$-".contains(first))
        || letters >= 8
        || line.len() > 1 && line.bytes().all(|byte| b"-=_}".contains(&byte))
        || line.starts_with("---") && letters >= 3
}

/// Words after the cells are a remark, but between them they are a fault.
#[derive(Default)]
pub(super) struct Stray(Option<ReadError>);

impl Stray {
    /// Whether the line that was read last, which is no cells, is a remark. Set apart from the cells, any word is.
    pub(super) fn takes(&self, text: &str, lines: &Lines) -> bool {
        let has_word = text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() >= 3);
        has_words(text) || has_word && (lines.follows_gap() || self.0.is_some())
    }

    pub(super) fn note(
        &mut self,
        text: &str,
        line: u64,
        draft: &mut Draft,
        context: &Context,
    ) -> Result<(), ReadError> {
        self.0.get_or_insert_with(|| ReadError::malformed(format!("{} stands among the cells", quoted(text))).at(line));
        draft.remark(text, context)
    }

    /// To be called when there are more cells.
    pub(super) fn check(&self) -> Result<(), ReadError> {
        self.0.clone().map_or(Ok(()), Err)
    }
}
