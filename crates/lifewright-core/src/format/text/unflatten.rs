//! Gives a short text back the line ends that a web page, a string in a program, a mail or a chat box took away.

use super::tidy::plain;
use crate::format::rle::Header;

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
    if let Some(rows) = bracketed_rows(&result) {
        return rows;
    }
    let lines =
        result.lines().map(|line| if is_comment(line) && !only_comments { line.into() } else { free_header(line) });
    lines.collect::<Vec<_>>().join("\n")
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

/// Puts an RLE header that stands in the middle of a line on its own, and likewise the comments before it.
fn free_header(line: &str) -> String {
    let text = plain(line);
    let starts = text.match_indices(['x', 'X']).map(|(at, _)| at);
    let mut starts = starts.filter(|&at| text[at + 1..].trim_start().starts_with('=')).take(16);
    let is_header = |&at: &usize| Header::parse(&text[at..]).is_some();
    match starts.find(is_header).filter(|&at| at > 0).map(|at| text.split_at(at)) {
        Some((before, header)) => format!("{}\n{header}", before.replace(" #", "\n#")),
        None => line.into(),
    }
}

/// The rows of nested lists, such as `[[0, 1], [1, 1]]`, `(0, 1) (1, 1)` or `[0 1; 1 1]`, a line each.
fn bracketed_rows(text: &str) -> Option<String> {
    let is_bracket = |symbol: char| "()[]{}".contains(symbol);
    let (start, end) = (text.find(is_bracket)?, text.rfind(is_bracket)?);
    let list = plain(&text[start..=end]).to_lowercase();
    let values = list.replace("true", "1").replace("false", "0");
    let is_list = values.chars().all(|symbol| is_bracket(symbol) || "0123456789+-.,; \t".contains(symbol));
    let is_mostly_list =
        text.len() - (end - start) < 80 && !text[..start].contains('\n') || text[..start].starts_with("```");
    let rows = values.split(|symbol| is_bracket(symbol) || symbol == ';').map(|row| row.trim_matches([' ', '\t', ',']));
    let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
    let is_alone = !text[end..].contains(|symbol: char| symbol.is_ascii_digit());
    (is_list && is_mostly_list && is_alone && rows.len() > 1).then(|| rows.join("\n"))
}
