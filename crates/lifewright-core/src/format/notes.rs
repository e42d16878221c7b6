//! Names, authors and comments: reading them, and writing them so that they cannot change a file's meaning.

use std::io::Write;

use super::ReadError;
use super::context::Context;
use crate::Document;

/// Golly cuts lines at 20,000 bytes and would take the rest of a comment for cells.
const LONGEST_COMMENT: usize = 16_000;

/// What people wrote about a pattern.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) name: Option<String>,
    pub(super) author: Option<String>,
    pub(super) comments: Vec<String>,
}

impl Notes {
    pub(super) fn of(document: &Document) -> Self {
        let (name, author) = (document.name().map(Into::into), document.author().map(Into::into));
        Self { name, author, comments: document.comments().to_vec() }
    }

    pub(super) fn attach(self, document: Document) -> Document {
        let named = document.with_name(self.name.unwrap_or_default()).with_author(self.author.unwrap_or_default());
        named.with_comments(self.comments)
    }

    pub(super) fn comment(&mut self, text: &str, context: &Context) -> Result<(), ReadError> {
        context.spend(text.len() as u64 + 128)?;
        self.comments.push(text.into());
        Ok(())
    }

    /// Takes what follows the `#` of a comment line of RLE or macrocell.
    pub(super) fn hash_line(&mut self, text: &str, context: &Context) -> Result<(), ReadError> {
        let (tag, rest) = split_tag(text);
        match tag {
            "N" | "n" if self.name.is_none() => self.name = Some(rest.trim().into()),
            "O" | "o" if self.author.is_none() => self.author = Some(rest.trim().into()),
            "" | "C" | "c" | "D" | "d" | "N" | "n" | "O" | "o" => self.comment(rest, context)?,
            _ => self.comment(text.strip_prefix('C').unwrap_or(text), context)?,
        }
        Ok(())
    }
}

/// The first word, and what follows the one space after it. A position, a generation or a rule needs no space.
pub(super) fn split_tag(text: &str) -> (&str, &str) {
    match text.as_bytes() {
        [b'P' | b'G' | b'R' | b'r', b'0'..=b'9' | b'-' | b'/', ..]
        | [b'R' | b'r', b'B' | b'b' | b'S' | b's', b'0'..=b'9', ..] => text.split_at(1),
        _ => text.split_once(char::is_whitespace).unwrap_or((text, "")),
    }
}

/// The text on one line.
pub(super) fn single_line(text: &str) -> String {
    safe_lines(text).collect::<Vec<_>>().join(" ").chars().take(LONGEST_COMMENT / 4).collect::<String>().trim().into()
}

/// The lines of a comment, free of anything that a reader could take for a line end or the end of the file.
pub(super) fn safe_lines(comment: &str) -> impl Iterator<Item = String> {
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

/// The `#N`, `#O` and `#C` lines of RLE and macrocell.
pub(super) fn write_hash_lines(document: &Document, out: &mut impl Write) -> std::io::Result<()> {
    for (tag, text) in [("#N", document.name()), ("#O", document.author())] {
        if let Some(text) = text {
            writeln!(out, "{tag} {}", single_line(text))?;
        }
    }
    let mut lines = document.comments().iter().flat_map(|comment| safe_lines(comment));
    lines.try_for_each(|line| writeln!(out, "{}", format!("#C {line}").trim_end()))
}
