//! What one trimmed line looks like: the mark of a format, cells, a program, or words.

use super::error::quoted;
use super::header::Header;
use super::{Format, ReadError};
use crate::Rule;

/// The marks of a picture. `#`, `1` and `0` are live too where these are not used.
pub(super) const LIVE: &str = "Oo*Xx@█■●◼⬛▓▪•⚫🟩🟥🟦🟨";
pub(super) const DEAD: &str = "._-·□○◻⬜░▫⚪";

/// The format that a line announces.
pub(super) fn announced_format(line: &str) -> Option<Format> {
    let starts = |mark: &str| line.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
    let opens_object = line.strip_prefix('{').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('"'));
    Some(match () {
        _ if starts("[M2]") => Format::Macrocell,
        _ if starts("#MCell") => Format::MCell,
        _ if starts("#Life 1.06") => Format::Life106,
        _ if starts("#Life 1") || line.eq_ignore_ascii_case("#Life") => Format::Life105,
        _ if opens_object => Format::Pygol,
        _ => Header::parse(line).map(|_| Format::Rle)?,
    })
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// Whether a line can only be meant as runs, and so may start an RLE that has no header.
pub(super) fn is_runs(line: &str) -> bool {
    let (runs, has_end) = line.split_once('!').map_or((line, false), |(runs, _)| (runs, true));
    let made_of = |is_tag: fn(u8) -> bool| runs.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'$') || is_tag(byte));
    let two_states = made_of(|byte| b"boxyz ".contains(&byte)) && runs.contains('o');
    let many_states = made_of(|byte| matches!(byte, b'.' | b'A'..=b'X' | b'p'..=b'y'));
    let has_count = || runs.as_bytes().array_windows().any(|&[count, tag]| count.is_ascii_digit() && tag > b'9');
    // A word such as `boo!` has the right letters, but a program would have written `b2o!`.
    let is_shortest = || runs.ends_with('o') && !["oo", "bb", " "].iter().any(|pair| runs.contains(pair));
    (two_states || many_states && runs.contains(char::is_uppercase))
        && (runs.contains('$') || has_count() && (has_end || runs.len() >= 20) || has_end && is_shortest())
}

/// The code and the rule, if any, of a line that is an apgcode or a link to one on Catagolue.
pub(super) fn split_apgcode(line: &str) -> Option<(&str, &str)> {
    let path = line.split_once("/object/").filter(|(site, _)| !site.contains(' ')).map_or(line, |(_, path)| path);
    let path = path.split(['?', '#']).next()?;
    let (code, rule) = path.split_once(['/', ' ', '\t']).unwrap_or((path, ""));
    let (kind, number) = code.split_once('_')?.0.split_at_checked(2)?;
    let is_known = match kind.to_ascii_lowercase().as_str() {
        "xs" | "xp" | "xq" | "yl" => number.parse::<u64>().is_ok(),
        other => number.is_empty() && matches!(other, "zz" | "ov"),
    };
    is_known.then(|| (code, rule.trim_matches([' ', '\t', '/'])))
}

/// Whether a line has only the marks of pictures, and spaces.
pub(super) fn is_drawn(line: &str) -> bool {
    let is_common = |mark| matches!(mark, '.' | 'O' | '#' | '0' | '1' | ' ' | '\t');
    line.chars().all(|mark| is_common(mark) || LIVE.contains(mark) || DEAD.contains(mark))
}

/// Whether a line could be a row of a picture with a live cell in it.
pub(super) fn is_live_row(line: &str) -> bool {
    is_drawn(line) && (line.contains(|mark| LIVE.contains(mark) || "#1".contains(mark)) || line.contains(".0"))
}

/// Whether `line` is all dead cells in one mark, each just where `row` has a mark.
pub(super) fn is_empty_row_like(line: &str, row: &str) -> bool {
    let gaps = |line: &str| line.trim_end().chars().map(char::is_whitespace).collect::<Vec<_>>();
    let dead = line.trim().chars().next().filter(|&mark| DEAD.contains(mark) || mark == '0');
    dead.is_some_and(|dead| line.trim().trim_matches([dead, ' ']).is_empty()) && gaps(line) == gaps(row)
}

/// Whether a line has live cells among dots, which no prose has.
pub(super) fn is_dotted_row(line: &str) -> bool {
    is_drawn(line) && line.contains('.') && line.contains(|mark| LIVE.contains(mark) || mark == '#')
}

/// The rule of a line such as `rule = HighLife`, `Rule: HighLife` or `B36/S23`.
pub(super) fn stated_rule(line: &str) -> Option<&str> {
    match line.split_once(['=', ':']) {
        Some((key, rule)) if key.trim_end().eq_ignore_ascii_case("rule") => Some(rule),
        _ => (line.starts_with(['B', 'b']) && line.contains('/') && line.parse::<Rule>().is_ok()).then_some(line),
    }
}

/// Whether a line imports a module, calls a function, or opens a string or a list.
pub(super) fn is_program(line: &str) -> bool {
    let is_import = line.starts_with("import ") || line.starts_with("from ") && line.contains(" import ");
    let is_call = line.match_indices('(').any(|(at, _)| {
        line[..at].ends_with(char::is_alphanumeric) && line[at + 1..].starts_with(['"', '\'', ')', '['])
    });
    let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
    let is_literal = ["\"\"\"", "'''", "[", "{"].iter().any(|opener| value.starts_with(opener));
    line.starts_with("#!/") || !is_comment(line) && (is_import || is_call || is_literal)
}

/// Whether a line is a title, a signature, a rule, a separator or blank. A reader has to take any other line as cells
/// or refuse it, so that a damaged row never becomes a comment.
pub(super) fn is_prose(line: &str) -> bool {
    let is_letter = |symbol: char| symbol.is_alphabetic() && !"OoXx".contains(symbol);
    let has_letters = || {
        let letters = line.matches(is_letter).count();
        letters > 1 && 3 * letters >= line.chars().count()
    };
    let mut words = line.split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let starts_with_cells = first.len() > 1 && (first.starts_with(['.', '$']) || is_drawn(first))
        || !first.contains(is_letter) && !second.contains(is_letter);
    !starts_with_cells && has_letters()
        || line.bytes().all(|byte| b"-=_`{} ".contains(&byte))
        || stated_rule(line).is_some()
}

/// Refuses a line beside the cells that holds a piece of a pattern, which would be lost if it became a comment.
pub(super) fn check_words(line: &str) -> Result<(), ReadError> {
    let mut words = line.split(|symbol: char| !symbol.is_ascii_alphanumeric() && !".$!".contains(symbol));
    let what = match () {
        _ if line.starts_with("@RULE") => {
            return Err(ReadError::not_a_pattern("this is a rule file; put it beside a pattern that names the rule"));
        }
        _ if announced_format(line).is_some() => return Err(ReadError::malformed("a second pattern starts here")),
        _ if is_comment(line) => return Ok(()),
        _ if Header::is_in(line) => "an RLE header that is damaged, or that has other text around it",
        _ if words.any(|word| word.contains('$') && word.len() > 4 && is_runs(word)) => "runs of RLE among other text",
        _ if is_runs(line) || is_dotted_row(line) || split_apgcode(line).is_some() => "cells in a second format",
        _ => return Ok(()),
    };
    Err(ReadError::malformed(format!("{} holds {what}", quoted(line))))
}
