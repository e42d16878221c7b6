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
    if let Some(lines) = without_prefixes(&result) {
        return lines;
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
