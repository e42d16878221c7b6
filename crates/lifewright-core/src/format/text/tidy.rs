//! Takes off what mail, forums, web pages and word processors put on a line.

use super::decode::line_text;

const FORUM_TAGS: &[&str] =
    &["code", "quote", "pre", "tt", "spoiler", "viewer", "rle", "b", "i", "u", "font", "size", "color", "center"];

/// The line without quoting, tags and odd characters, or `None` if it is nothing but those.
/// Indentation is kept, and so is every character of a comment.
pub(in crate::format) fn tidy(bytes: &[u8]) -> Option<String> {
    let suspect = |byte: u8| !matches!(byte, b' '..=b'}') || b"<>[&`\\\"".contains(&byte);
    let text = line_text(bytes);
    if !bytes.iter().any(|&byte| suspect(byte)) {
        return Some(text.trim_end_matches(' ').into());
    }
    let (rest, opened) = without_margin(&text);
    let content = rest.trim_start_matches(is_blank);
    if content.starts_with(['#', '!']) {
        let indent = plain(&rest[..rest.len() - content.len()]);
        return Some(indent + content.trim_end_matches(|symbol: char| symbol.is_whitespace() || symbol.is_control()));
    }
    let (line, tagged) = without_tags(rest);
    let line = plain(&line);
    let fenced = content.starts_with("```") || content.starts_with("~~~");
    let line = if fenced { line.trim_start_matches([' ', '~']) } else { &line }.trim_end_matches(' ');
    let names_language = fenced && line.len() > 1 && line.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_wrapping = names_language || (opened || tagged || fenced) && line.trim().is_empty();
    (!is_wrapping).then(|| line.into())
}

/// What follows the quote marks and tags at the start, and whether there was a tag.
fn without_margin(mut text: &str) -> (&str, bool) {
    let mut tagged = false;
    loop {
        let content = text.trim_start_matches(is_blank);
        if let Some(rest) = content.strip_prefix('>').or_else(|| content.strip_prefix("&gt;")) {
            text = rest.strip_prefix([' ', '\u{A0}']).unwrap_or(rest);
        } else if let Some(rest) = after_tag(content).or_else(|| after_opener(content)) {
            (text, tagged) = (rest, true);
        } else {
            return (text, tagged);
        }
    }
}

/// What follows the start of a string of several lines in a program, or a byte order mark that was taken for letters.
fn after_opener(text: &str) -> Option<&str> {
    let string = || {
        let (name, value) = text.split_once('=')?;
        let is_variable = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" _".contains(&byte));
        ["\"\"\"", "`"].iter().find_map(|quote| value.trim_start().strip_prefix(quote)).filter(|_| is_variable)
    };
    text.strip_prefix("ï»¿").or_else(string)
}

fn without_tags(mut text: &str) -> (String, bool) {
    let (mut kept, mut tagged) = (String::new(), false);
    while let Some(at) = text.find(['<', '[', '\x1B']) {
        let after = after_tag(&text[at..]);
        kept.push_str(&text[..at + usize::from(after.is_none())]);
        tagged |= after.is_some();
        text = after.unwrap_or(&text[at + 1..]);
    }
    (kept + text, tagged)
}

/// What follows the HTML tag, the forum tag or the terminal's colour code that the text starts with.
fn after_tag(text: &str) -> Option<&str> {
    if let Some(code) = text.strip_prefix("\x1B[") {
        return code.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == ';').strip_prefix('m');
    }
    let inside = text.strip_prefix(['<', '['])?;
    let close = if text.starts_with('<') { b'>' } else { b']' };
    let (tag, rest) = inside.split_at(inside.bytes().take(400).position(|byte| byte == close)?);
    let name = tag.trim_start_matches('/').split([' ', '=', ':', '/']).next()?;
    let known = match close {
        b'>' => name.starts_with(char::is_alphabetic) && name.bytes().all(|byte| byte.is_ascii_alphanumeric()),
        _ => FORUM_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name)),
    };
    known.then(|| &rest[1..])
}

/// The text with entities and escapes resolved, look-alikes made ASCII and invisible marks gone.
pub(in crate::format) fn plain(mut text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    while let Some(first) = text.chars().next() {
        let symbol;
        (symbol, text) = entity(text).unwrap_or((first, &text[first.len_utf8()..]));
        match symbol {
            '\t' => result.push('\t'),
            '`' => {}
            '\\' if text.is_empty() || text.starts_with(|next: char| next.is_ascii_punctuation()) => {}
            '…' => result.push_str("..."),
            '−' | '‐'..='―' => result.push('-'),
            '“' | '”' | '„' => result.push('"'),
            '∕' | '⁄' => result.push('/'),
            '‘' | '’' => result.push('\''),
            '！'..='～' => result.push(char::from((u32::from(symbol) - 0xFEE0) as u8)),
            _ if symbol.is_whitespace() => result.push(' '),
            _ if is_invisible(symbol) => {}
            _ => result.push(symbol),
        }
    }
    result
}

/// The character that an HTML entity at the start stands for, and what follows it.
fn entity(text: &str) -> Option<(char, &str)> {
    let inside = text.strip_prefix('&')?;
    let (name, rest) = inside.split_at(inside.bytes().take(10).position(|byte| byte == b';')?);
    let symbol = match name {
        "nbsp" | "ensp" | "emsp" | "thinsp" => ' ',
        "shy" | "zwnj" | "zwj" | "ZeroWidthSpace" => '\u{200B}',
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" => '\'',
        "dollar" => '$',
        "excl" => '!',
        "equals" => '=',
        "comma" => ',',
        "sol" => '/',
        "num" => '#',
        "period" => '.',
        "ast" => '*',
        "minus" => '-',
        "hellip" => '…',
        _ => {
            let number = name.strip_prefix('#')?;
            let hex = number.strip_prefix(['x', 'X']);
            char::from_u32(hex.map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16)).ok()?)?
        }
    };
    Some((symbol, &rest[1..]))
}

/// Zero-width marks, soft hyphens, marks of direction, emoji selectors, and the padding of old file systems.
fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\0' | '\x1A' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(symbol, '\u{2060}'..='\u{2069}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}')
}

fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || is_invisible(symbol)
}

/// A tidy line without what source code and spreadsheets put around it: quotes, comment marks and empty fields.
/// No format whose lines can start or end with those may use this.
pub(in crate::format) fn bare(line: &str) -> &str {
    let line = line.trim_start_matches(|symbol: char| symbol.is_whitespace() || "\"'|/+:%;".contains(symbol));
    if line.starts_with('#') {
        return line;
    }
    line.trim_end_matches(|symbol: char| symbol.is_whitespace() || "\"'|+,;".contains(symbol))
}
