//! MCell's `.mcl`.

use super::rle::{Alphabet, Body};
use crate::format::comments::split_tag;
use crate::format::context::Context;
use crate::format::lines::Lines;
use crate::format::parsed::ParsedPattern;
use crate::format::place::Anchor;
use crate::format::signature::is_prose;
use crate::format::{Format, ReadError, ReadErrorKind};
use crate::rule::mcell::{Translated, translate};

/// The lines above the cells that together give the rule.
#[derive(Default)]
struct Settings {
    family: String,
    /// The `#RULE` lines, joined.
    rule: String,
    /// The rule's name in Golly, which some files add.
    golly_rule: Option<String>,
    /// The last line that spoke of the rule.
    line: u64,
    board: Option<(u64, u64)>,
    wraps: bool,
}

impl Settings {
    /// Gives `parsed` its rule, and says what the letters of the cells mean.
    fn apply(&self, parsed: &mut ParsedPattern, context: &Context) -> Result<Alphabet, ReadError> {
        let translated = match &self.golly_rule {
            Some(name) => Ok(Translated::named(name)),
            None => translate(&self.family, &self.rule),
        };
        match translated {
            Ok(Translated { mut name, rule_file }) => {
                if let Some((width, height)) = self.board.filter(|_| !name.contains(':')) {
                    name += &format!(":{}{width},{height}", if self.wraps { 'T' } else { 'P' });
                }
                context.add_rule_file(|sources| {
                    rule_file.into_iter().fold(sources, |sources, text| sources.with_text(text))
                });
                parsed.set_rule(&name, self.line);
            }
            Err(cause) if context.options.rule.is_none() => {
                return Err(ReadError::new(ReadErrorKind::Rule, cause).at(self.line));
            }
            Err(_) => {}
        }
        let has_ages =
            context.expected_states(parsed.rule.as_ref()) == 2 && !self.family.eq_ignore_ascii_case("Rules table");
        Ok(if has_ages { Alphabet::MCellAges } else { Alphabet::MCell })
    }
}

pub(in crate::format) fn read(lines: &mut Lines, context: &Context) -> Result<ParsedPattern, ReadError> {
    let mut parsed = ParsedPattern::new(Format::MCell);
    parsed.read_to_announcement(lines, context)?;
    let (mut settings, mut body, mut alphabet) = (Settings::default(), Body::new(context), None);
    if let Some(above) = parsed.rule.take() {
        (settings.golly_rule, settings.line) = (Some(above.text), above.line);
    }
    while let Some(line) = lines.next()? {
        let (text, number) = (line.text.trim(), line.number);
        let (tag, value) = text.strip_prefix('#').map_or(("", ""), split_tag);
        match (tag.to_ascii_uppercase().as_str(), value.trim()) {
            ("GAME" | "RULE" | "GOLLY" | "BOARD" | "WRAP", _) if alphabet.is_some() => {
                return Err(ReadError::malformed(format!("#{tag} has to come before the cells")));
            }
            ("GAME", family) => (settings.family, settings.line) = (family.into(), number),
            ("RULE", part) => {
                context.reserve(64 * part.len())?;
                settings.rule += part;
                settings.line = number;
            }
            ("GOLLY", name) => (settings.golly_rule, settings.line) = (Some(name.into()), number),
            ("BOARD", size) => {
                settings.board = Some(board(size).ok_or_else(|| ReadError::malformed("expected #BOARD WxH"))?)
            }
            ("WRAP", flag) => settings.wraps = flag != "0",
            ("DIV", input) if input.starts_with("#SYSTEM,act=1") && context.options.rule.is_none() => {
                let cause = "MCell's diversities, which add cells while a pattern runs, are not supported";
                return Err(ReadError::new(ReadErrorKind::Rule, cause));
            }
            ("L", runs) => {
                let letters = alphabet.map_or_else(|| settings.apply(&mut parsed, context), Ok)?;
                alphabet = Some(letters);
                if body.read_line(runs, number, letters)?.is_some_and(|rest| !rest.is_empty()) {
                    return Err(ReadError::unexpected('!'));
                }
            }
            ("SPEED" | "CCOLORS" | "COLORING" | "PALETTE" | "DIV", _) => {}
            ("", _)
                if alphabet.is_some()
                    && !text.starts_with('#')
                    && (!is_prose(text) || !text.contains(char::is_lowercase) && text.contains(char::is_uppercase)) =>
            {
                return Err(ReadError::malformed("a line of cells lacks its #L"));
            }
            _ => parsed.add_words(&line, context)?,
        }
    }
    alphabet.ok_or_else(|| ReadError::cut_short("it has no #L line with cells"))?;
    body.finish(&mut parsed)?;
    Ok(ParsedPattern { anchor: Anchor::MCell, ..parsed })
}

fn board(text: &str) -> Option<(u64, u64)> {
    let (width, height) = text.split_once(['x', 'X'])?;
    width.trim().parse().ok().zip(height.trim().parse().ok())
}
