//! Tells a text's format from its first megabyte.

use super::decode::line_text;
use super::lines::Lines;
use super::tidy::bare;
use super::{foreign, unflatten};
use crate::format::rle::{self, Header};
use crate::format::{Format, ReadError, apgcode, plaintext, pygol, table};

/// A format, and the number of the line on which the pattern starts.
type Opening = (Format, u64);

pub(super) fn sniff(lines: &mut Lines, wanted: Option<Format>) -> Result<Opening, ReadError> {
    foreign::check(lines.head())?;
    let mut marked = marker(lines);
    let is_flat = |(format, number): Opening| {
        let line = lines.head().split(|&byte| byte == b'\n').nth(number as usize - 1).unwrap_or_default();
        format != Format::Pygol && unflatten::has_break(&line_text(line))
    };
    if lines.has_ended() && marked.is_none_or(is_flat) {
        let text: Vec<_> = lines.head().split(|&byte| byte == b'\n').map(line_text).collect();
        lines.replace_head(unflatten::unflatten(&text.join("\n")));
        marked = marker(lines);
    }
    let found = marked.or_else(|| unmarked(lines, wanted));
    // The list and the matrix are told apart later, and one reader takes each of the other pairs.
    let family = |format| match format {
        Format::Matrix => Format::Csv,
        Format::Life106 => Format::Life105,
        Format::Glf => Format::Rle,
        other => other,
    };
    match (found, wanted) {
        (Some((format, _)), Some(wanted)) if family(format) != family(wanted) => {
            Err(ReadError::malformed(format!("this is {format}, not {wanted}; leave out --input-format")))
        }
        (Some(opening), _) => Ok(opening),
        (None, Some(wanted)) => Err(ReadError::not_a_pattern(format!("no {wanted} was found in the text"))),
        (None, None) => Err(no_cells(lines)),
    }
}

fn no_cells(lines: &Lines) -> ReadError {
    let content = || lines.preview().map(|(line, _)| line).filter(|line| !line.trim().is_empty());
    if content().any(|line| line.trim_start().starts_with("@RULE")) {
        ReadError::not_a_pattern("this is a rule file; put it beside a pattern that names the rule")
    } else if content().next().is_some() && content().all(|line| line.trim_start().starts_with(['#', '!'])) {
        ReadError::not_a_pattern("it has only comments, so it may be cut short")
    } else {
        ReadError::not_a_pattern("the text has no RLE, no picture of cells and no table of them")
    }
}

/// The first line that announces a format.
fn marker(lines: &Lines) -> Option<Opening> {
    let starts = |line: &str, mark: &str| line.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
    // Each try at JSON reads the text again.
    let (mut life, mut json_tries) = (None, 0..4);
    for (line, number) in lines.preview() {
        let text = bare(&line);
        let rest =
            || lines.preview().filter(|line| line.1 >= number).flat_map(|line| line.0.chars().collect::<Vec<_>>());
        let format = if Header::parse(text).is_some() {
            Format::Rle
        } else if life.is_some() && !text.is_empty() && !text.starts_with('#') {
            break;
        } else if starts(text, "#Life 1") || text.eq_ignore_ascii_case("#Life") {
            // Some RLE files start so too.
            life = life.or(Some((if text.contains("1.06") { Format::Life106 } else { Format::Life105 }, number)));
            continue;
        } else if starts(text, "[M2]") {
            Format::Macrocell
        } else if starts(text, "#MCell") {
            Format::MCell
        } else if text.starts_with('{') && json_tries.next().is_some() && pygol::opens(rest()) {
            Format::Pygol
        } else {
            continue;
        };
        return Some((format, number));
    }
    life
}

/// The format that most of the lines are in, where they are enough not to be a chance in prose.
fn unmarked(lines: &Lines, wanted: Option<Format>) -> Option<Opening> {
    let all: Vec<_> = lines
        .preview()
        .take_while(|(line, _)| !line.trim_start().starts_with("@RULE"))
        .filter(|(line, _)| !line.trim().is_empty())
        .collect();
    let is_comment = |line: &str| line.trim_start().starts_with(['#', '!']);
    let is_cells = all.first().is_some_and(|(line, _)| line.trim_start().starts_with('!'));
    let is_remark =
        |line: &str| is_comment(line) && (!plaintext::could_be_row(line) || line == "#") && !table::is_heading(line);
    let content: Vec<_> =
        all.iter().filter(|(line, _)| !is_remark(line)).map(|(line, number)| (line.as_str(), *number)).collect();
    let Some(&(_, first)) = content.first() else {
        return (!lines.has_ended() && !all.is_empty() && !is_cells).then_some((Format::Rle, u64::MAX));
    };
    let vote = |format: Format, fits: &dyn Fn(&str) -> bool| {
        let voters: Vec<_> = (0..content.len()).filter(|&at| fits(content[at].0)).collect();
        let start = *voters.first()?;
        let is_alone = content.iter().all(|(line, _)| fits(line) || plaintext::could_be_row(line));
        let is_block = voters.windows(2).any(|pair| pair[1] <= pair[0] + 1 + usize::from(format == Format::Csv));
        let is_plain = match format {
            Format::Rle => content[start].0.contains(|symbol: char| symbol == '$' || symbol.is_ascii_digit()),
            Format::Plaintext => is_cells || content[start].0.contains('.'),
            other => other == Format::Apgcode,
        };
        let size: usize = voters.iter().map(|&at| content[at].0.len()).sum();
        (is_alone || is_block || is_plain || wanted.is_some()).then_some((size, format, start))
    };
    let heading = (0..content.len()).find(|&at| {
        let has_numbers = |(line, _): &(&str, u64)| line.contains(|symbol: char| symbol.is_ascii_digit());
        let is_followed =
            content[at + 1..].iter().take(3).any(has_numbers) || content[at].0.len() < 12 && content.len() == 1;
        is_followed && table::is_heading(content[at].0)
    });
    // A row with one mark has tabs only at its ends, where they could be a margin.
    let has_tabs = content.iter().any(|(line, _)| line.trim().contains('\t') && table::is_row(line));
    let is_table_row =
        |line: &str| table::is_row(line) || has_tabs && line.contains('\t') && plaintext::could_be_row(line);
    let votes = [
        vote(Format::Plaintext, &|line| plaintext::could_have_cells(line) || is_cells && plaintext::has_counts(line)),
        vote(Format::Csv, &is_table_row),
        heading.map(|at| (usize::MAX, Format::Csv, at)),
        vote(Format::Rle, &|line| rle::is_body(bare(line))),
        vote(Format::Apgcode, &|line| apgcode::find(bare(line)).is_some()),
    ];
    let is_wanted = |format| match wanted {
        Some(Format::Matrix | Format::Life106) => format == Format::Csv,
        Some(Format::Life105) => format == Format::Plaintext,
        wanted => wanted == Some(format),
    };
    let Some((_, format, mut start)) = votes.into_iter().flatten().max_by_key(|vote| (is_wanted(vote.1), vote.0))
    else {
        let is_empty_picture = content.iter().all(|(line, _)| line.trim().bytes().all(|byte| byte == b'.'));
        return (is_empty_picture && (is_cells || content.len() > 1)).then_some((Format::Plaintext, first));
    };
    let is_block = |(line, _): &(String, u64)| bare(line).split_whitespace().next() == Some("#P");
    match format {
        Format::Plaintext if all.iter().any(is_block) || wanted == Some(Format::Life105) => Some((Format::Life105, 1)),
        Format::Csv if wanted == Some(Format::Life106) => Some((Format::Life106, content[start].1)),
        Format::Rle => {
            // A wrapped body may start with lines that have no count and no `$`.
            while start > 0 && rle::could_start_body(bare(content[start - 1].0)) {
                start -= 1;
            }
            Some((format, content[start].1))
        }
        _ => Some((format, content[start].1)),
    }
}
