//! The line `x = 3, y = 3, rule = B3/S23`, in all its spellings, and GtkLife's variant of it.

use super::body::is_body;
use crate::Int;

#[derive(Debug, Default, PartialEq)]
pub(in crate::format) struct Header<'a> {
    pub(super) size: (Int, Int),
    /// Only GtkLife has a position here.
    pub(super) position: Option<(Int, Int)>,
    pub(super) generation: Option<Int>,
    pub(super) rule: &'a str,
    /// The start of the body, if that is on the same line.
    pub(super) rest: &'a str,
}

impl<'a> Header<'a> {
    pub(in crate::format) fn parse(line: &'a str) -> Option<Self> {
        let (mut header, mut text) = (Self::default(), line);
        let [mut x, mut y, mut width, mut height] = [const { None }; 4];
        while let Some((key, value)) = key_and_rest(text) {
            let slot = match key.as_str() {
                "x" => &mut x,
                "y" => &mut y,
                "width" | "w" => &mut width,
                "height" => &mut height,
                "gen" | "generation" => &mut header.generation,
                "rule" | "rules" | "r" => {
                    (header.rule, text) = split_rule(value);
                    continue;
                }
                // Other programs add numbers, such as `h`, `v` and `color`, that mean nothing here.
                _ if number(value).is_some() => &mut None,
                _ => break,
            };
            (*slot, text) = number(value).map(|(number, rest)| (Some(number), rest))?;
        }
        (header.size, header.position) = match (x.zip(y), width.zip(height)) {
            (position, Some(size)) => (size, position),
            (size, None) => (size?, None),
        };
        header.rest = text.trim_start_matches(is_separator);
        if header.rule.is_empty() && header.rest.contains('/') && !header.rest.starts_with(['#', '/']) {
            (header.rule, header.rest) = split_rule(header.rest);
        }
        // "x = 3, y = 4 is where it lands" is a sentence.
        let is_sentence = header.rest.starts_with(char::is_alphabetic) && !header.rest.contains(['$', '!']);
        (!is_sentence || is_body(header.rest)).then_some(header)
    }
}

/// The rule of a line such as `rule = B36/S23` or of the end of a damaged header, and the body that follows it there.
pub(in crate::format) fn rule_line(line: &str) -> Option<(&str, &str)> {
    let after_commas = line.match_indices(',').take(4).map(|(at, _)| &line[at..]).filter(|rest| rest.contains('='));
    let mut keys = [line].into_iter().chain(after_commas).filter_map(key_and_rest);
    keys.find(|(key, _)| key == "rule").map(|(_, value)| split_rule(value))
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"')
}

fn key_and_rest(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start_matches(is_separator);
    let (key, rest) = text.split_at(text.bytes().take(12).position(|byte| !byte.is_ascii_alphabetic())?);
    let value = rest.trim_start().strip_prefix(['=', ':']).filter(|_| !key.is_empty())?;
    Some((key.to_ascii_lowercase(), value.trim_start_matches('=').trim_start()))
}

/// A whole number, perhaps with commas between its thousands, and what follows it.
fn number(text: &str) -> Option<(Int, &str)> {
    let digits_end = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits_end(usize::from(text.starts_with(['-', '+'])));
    while text[end..].starts_with(',') && digits_end(end + 1) == end + 4 && !text[end + 4..].starts_with('/') {
        end += 4;
    }
    Some((text[..end].parse().ok()?, &text[end..]))
}

/// A rule may hold commas and spaces, so it runs up to the next key, comment or body.
fn split_rule(text: &str) -> (&str, &str) {
    let boundaries = text.char_indices().take(1000).filter(|&(_, symbol)| is_separator(symbol));
    let mut ends = boundaries.map(|(at, _)| text.split_at(at)).filter(|(rule, rest)| {
        let rest = rest.trim_start_matches(is_separator);
        let is_key = |(_, value): (String, &str)| rest.contains('=') && number(value).is_some();
        let is_comment = ["#", "(", "[[", "// "].iter().any(|mark| rest.starts_with(mark));
        let word = rest.split(is_separator).next().unwrap_or(rest);
        let goes_on = rule.trim_end().ends_with(['/', ':', ',']) && !word.contains(['$', '!'])
            || word.starts_with(['B', 'S', 'C']) && word[1..].bytes().all(|byte| byte.is_ascii_digit());
        let starts_body = !goes_on && (rest.contains(['$', '!']) || rest.contains(['b', 'o'])) && is_body(rest);
        starts_body || is_comment || key_and_rest(rest).is_some_and(is_key)
    });
    let (rule, rest) = ends.next().unwrap_or((text, ""));
    (rule.trim_matches(|symbol| is_separator(symbol) || symbol == '\'').trim_end_matches('.'), rest)
}
