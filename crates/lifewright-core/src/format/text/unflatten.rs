//! Gives a short text back the line ends that a web page, a string in a program, a mail or a chat box took away.

use super::tidy::plain;
use crate::format::plaintext::could_be_row;
use crate::format::rle::{Header, is_body};

/// What stands for a line end. A longer one comes before its beginning.
const BREAKS: &[&str] = &[
    "<br>",
    "<br/>",
    "<br />",
    "<BR>",
    "</p>",
    "</div>",
    "</li>",
    "</tr>",
    "&#13;&#10;",
    "&#10;",
    "&#xA;",
    "\\r\\n",
    "\\n",
    "\u{2028}",
    "\u{2029}",
    "\u{85}",
    "\x0B",
];

pub(super) fn has_break(line: &str) -> bool {
    BREAKS.iter().any(|mark| line.contains(mark))
}

/// Comments are left alone unless the rest of the text shows that it was flattened as a whole.
pub(super) fn unflatten(text: &str) -> String {
    let is_comment = |line: &str| line.trim_start().starts_with(['#', '!']);
    let only_comments = text.lines().all(|line| is_comment(line) || line.trim().is_empty());
    let in_use = |mark: &str| text.lines().any(|line| (only_comments || !is_comment(line)) && line.contains(mark));
    let mut result = text.to_string();
    if in_use("=3D") {
        result = unescape(&result.replace("=\n", ""), b'=');
    } else if in_use("%3D") || in_use("%24") {
        result = unescape(&result.replace('+', " "), b'%');
    }
    for mark in BREAKS.iter().filter(|mark| in_use(mark)) {
        result = result.replace(&format!("{mark}\n"), "\n").replace(mark, "\n");
    }
    if let Some(lines) = bracketed_rows(&result).or_else(|| spaced_rows(&result)).or_else(|| without_prefixes(&result))
    {
        return lines;
    }
    let (mut mended, mut lines) = (Vec::new(), result.lines().peekable());
    while let Some(line) = lines.next() {
        let is_above_runs = line.starts_with('#') && lines.peek().is_some_and(|next| is_body(next));
        let mut line =
            if is_comment(line) && !only_comments && !is_above_runs { line.into() } else { free_header(line) };
        while let Some(next) = lines.next_if(|next| is_wrapped_header(&line, next)) {
            line = format!("{line} {next}");
        }
        mended.push(line);
    }
    mended.join("\n")
}

/// Whether a narrow window has broken an RLE header between these lines.
fn is_wrapped_header(line: &str, next: &str) -> bool {
    let opens = line.trim_start().strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='));
    opens && line.len() < 100 && (line.trim_end().ends_with([',', '=']) || next.trim_start().starts_with('='))
}

/// The rows of a picture whose line ends have become spaces.
fn spaced_rows(text: &str) -> Option<String> {
    let is_one_line = !text.trim().contains('\n') && text.contains('.') && could_be_row(text);
    let rows: Vec<_> = is_one_line.then(|| text.split_whitespace().collect())?;
    rows.iter().any(|row| row.chars().count() > 1).then(|| rows.join("\n"))
}

/// Resolves the `=3D` of mail, or the `%3D` of links.
fn unescape(text: &str, escape: u8) -> String {
    let (mut bytes, mut at) = (Vec::new(), 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        let code = text.get(at + 1..at + 3).filter(|_| byte == escape).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        bytes.push(code.unwrap_or(byte));
        at += if code.is_some() { 3 } else { 1 };
    }
    String::from_utf8_lossy(&bytes).replace('\r', "")
}

/// What stands before an RLE header in the middle of a line, and the rest.
fn split_header(line: &str) -> Option<(&str, &str)> {
    let starts = line.match_indices(['x', 'X']).map(|(at, _)| at);
    let mut starts = starts.filter(|&at| line[at + 1..].trim_start().starts_with('=')).take(16);
    starts.find(|&at| Header::parse(&line[at..]).is_some()).filter(|&at| at > 0).map(|at| line.split_at(at))
}

/// Puts such a header on its own line, and likewise the comments before it.
fn free_header(line: &str) -> String {
    split_header(&plain(line))
        .map_or(line.into(), |(before, header)| format!("{}\n{header}", before.replace(" #", "\n#")))
}

/// Takes off what stands before both an RLE header and the next line: a bullet, a speaker's name, a line number.
fn without_prefixes(text: &str) -> Option<String> {
    let lines: Vec<_> = text.lines().map(plain).collect();
    let (prefix, next) = lines.windows(2).find_map(|pair| Some((split_header(&pair[0])?.0.trim(), &pair[1])))?;
    let strip = |line: &str| {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        let rest = prefix.chars().try_fold(line.trim_start(), |rest, symbol| match is_digit(symbol) {
            true => Some(rest.trim_start_matches(is_digit)),
            false => rest.strip_prefix(symbol),
        });
        // A number without a space after it is the first count.
        rest.filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t']) || !prefix.ends_with(is_digit))
            .map(String::from)
    };
    strip(next)
        .map(|_| lines.iter().map(|line| strip(line).unwrap_or_else(|| line.clone())).collect::<Vec<_>>().join("\n"))
}

/// The rows of nested lists, such as `[[0, 1], [1, 1]]`, `(0, 1) (1, 1)` or `[0 1; 1 1]`, a line each.
fn bracketed_rows(text: &str) -> Option<String> {
    ["{}", "[]", "()"].iter().find_map(|pair| {
        let (before, rest) = text.split_at(text.find(&pair[..1])?);
        let (list, after) = rest.split_at(rest.rfind(&pair[1..])?);
        let is_bracket = |symbol: char| "()[]{}".contains(symbol);
        let values = plain(list).to_lowercase().replace("true", "1").replace("false", "0");
        let is_list = values.chars().all(|symbol| is_bracket(symbol) || "0123456789+-.,; \t".contains(symbol));
        let is_mostly_list =
            before.len() + after.len() < 80 && !before.contains(['\n', '{']) || before.starts_with("```");
        let mut words = after.split(|symbol: char| !symbol.is_alphanumeric());
        let is_alone = !words.any(|word| word.starts_with(|first: char| first.is_ascii_digit()));
        let rows = values.split(|symbol| is_bracket(symbol) || symbol == ';');
        let rows: Vec<_> = rows.map(|row| row.trim_matches([' ', '\t', ','])).filter(|row| !row.is_empty()).collect();
        (is_list && is_mostly_list && is_alone && rows.len() > 1).then(|| rows.join("\n"))
    })
}
