//! The marks with which a picture draws its cells. They differ from file to file.

use crate::format::signature::{DEAD, LIVE, is_dotted_row, is_drawn, is_empty_row_like, is_live_row, is_prose};
use crate::format::{Format, Marks, ReadError};

pub(super) struct Style {
    live: char,
    /// `None` if dead cells are spaces.
    dead: Option<char>,
    /// Whether a space follows each mark.
    is_spaced: bool,
    /// Whether any row has a space in it.
    has_gaps: bool,
    /// Whether a number repeats the mark after it, as in dblife's `2.3O`.
    has_counts: bool,
}

impl Style {
    /// The style of the first lines. It is an error if they have two readings, unless `is_literal` says that each
    /// character is a cell and each line a row.
    pub(super) fn of(lines: &[&str], is_literal: bool) -> Result<Self, ReadError> {
        let is_cells_file = lines.iter().any(|line| line.trim_start().starts_with('!'));
        if is_cells_file && lines.iter().any(|line| has_counts(line.trim())) {
            return Ok(Self { live: 'O', dead: Some('.'), is_spaced: false, has_gaps: false, has_counts: true });
        }
        let live = live_mark(lines);
        let has_cells = |line: &&str| line.contains(live) && is_drawn(line);
        let first = lines.iter().position(has_cells).unwrap_or(0);
        let end = lines.iter().rposition(has_cells).map_or(lines.len(), |last| last + 1);
        let span = &lines[first..end];
        let rows: Vec<_> = span.iter().copied().filter(|line| is_drawn(line) && !line.trim().is_empty()).collect();
        // The rows that have live cells may have no dead one.
        let beside = [first.wrapping_sub(1), end].into_iter().filter_map(|at| lines.get(at));
        let empty_rows = beside.filter(|line| rows.iter().all(|row| is_empty_row_like(line, row)));
        let dead = rows
            .iter()
            .chain(empty_rows)
            .flat_map(|row| row.chars())
            .find(|&mark| DEAD.contains(mark) || mark == '0' && live != '0');
        let is_spaced = dead.is_some()
            && rows.iter().all(|row| row.trim().chars().skip(1).step_by(2).all(|mark| mark == ' '))
            && rows.iter().any(|row| row.trim().contains(' '));
        let style =
            Self { live, dead, is_spaced, has_gaps: rows.iter().any(|row| row.contains(' ')), has_counts: false };
        style.check_margin(&rows)?;
        let has_blank_line = !is_cells_file && span.iter().any(|line| line.trim().is_empty());
        let is_under_comment = lines[..first].last().is_some_and(|line| line.trim_start().starts_with('#'));
        match style.second_reading(&rows, has_blank_line, is_under_comment).filter(|_| !is_literal) {
            Some(cause) => Err(ReadError::ambiguous(cause, &[Format::Plaintext]).at(first as u64 + 1)),
            None => Ok(style),
        }
    }

    /// The length of every row, if dead cells are spaces and those fill each row up to it.
    pub(super) fn padded_width(&self, lines: &[&str]) -> Option<usize> {
        let rows = || lines.iter().filter(|line| !line.is_empty() && is_drawn(line));
        let width = rows().next()?.chars().count();
        let is_padded = rows().all(|row| row.chars().count() == width) && rows().any(|row| row.ends_with(' '));
        (self.dead.is_none() && is_padded).then_some(width)
    }

    pub(super) fn with_gaps(self) -> Self {
        Self { has_gaps: true, ..self }
    }

    pub(super) fn marks(&self) -> Marks {
        // A picture that is all alive has no mark for the dead, and spaces would hide its edges.
        let dead = self.dead.unwrap_or(if self.live == '1' {
            '0'
        } else if self.has_gaps {
            ' '
        } else {
            '.'
        });
        Marks { live: self.live.into(), dead: dead.into(), separator: " ".repeat(self.is_spaced.into()) }
    }

    /// Indentation is no part of a row, so it has to be even, unless the rows' equal lengths show how they line up.
    fn check_margin(&self, rows: &[&str]) -> Result<(), ReadError> {
        let differ = |measure: &dyn Fn(&str) -> usize| rows.array_windows().any(|[a, b]| measure(a) != measure(b));
        let margin = |row: &str| row.trim_end().len() - self.trim(row).len();
        if differ(&margin) && (self.dead.is_none() || differ(&|row| row.trim().chars().count())) {
            return Err(ReadError::malformed("the rows are indented unevenly; draw every dead cell as a dot"));
        }
        Ok(())
    }

    /// How the picture could be meant otherwise than a character for each cell and a line for each row.
    fn second_reading(&self, rows: &[&str], has_blank_line: bool, is_under_comment: bool) -> Option<&'static str> {
        let has_banner =
            matches!(rows, [top, next, ..] if top.trim().trim_matches('#').is_empty() && top.len() != next.len());
        let cells = |row: &&str| self.trim(row).chars().map(|mark| self.is_live(mark)).collect();
        let rows: Vec<Vec<bool>> = rows.iter().map(cells).collect();
        let skips_columns = |first| rows.iter().all(|row| row.iter().skip(first).step_by(2).all(|&is_live| !is_live));
        let has_gap = rows.iter().any(|row| row.windows(3).any(|cells| cells == [true, false, true]));
        let is_solid = rows.iter().flatten().all(|&is_live| is_live);
        let is_standard = "Oo*".contains(self.live) && (self.dead == Some('.') || is_solid);
        if self.dead.is_none() && has_gap && (skips_columns(0) || skips_columns(1)) {
            Some("the spaces could be dead cells, or only stand between the cells; draw dead cells as dots")
        } else if !is_standard && rows.iter().all(|row| is_in_pairs(row)) && !is_in_pairs(&rows) {
            Some("each cell could be one character wide or two; draw each cell as one . or O")
        } else if has_blank_line && rows.iter().any(|row| row.last() == Some(&false)) {
            // Whoever writes out the dead ends of rows would write out an empty row too.
            Some("a blank line could be an empty row, or only stand between rows or pictures; draw empty rows as dots")
        } else if is_under_comment && has_banner {
            Some("a line of # could end the comments or be the first row; start comments with !")
        } else {
            None
        }
    }

    /// Where dead cells are spaces, those at the start count.
    fn trim<'a>(&self, line: &'a str) -> &'a str {
        if self.dead.is_some() { line.trim() } else { line.trim_end().trim_start_matches('\t') }
    }

    /// Old files on dots use `O`, `o` and `*` side by side.
    fn is_live(&self, mark: char) -> bool {
        mark == self.live || self.dead == Some('.') && "Oo*".contains(mark) && "Oo*".contains(self.live)
    }

    /// Whether a trimmed line that is not blank is meant as a row, even if it has a wrong mark in it.
    pub(super) fn is_row(&self, line: &str) -> bool {
        let is_numbers = line.contains(' ') && line.chars().all(|mark| mark.is_ascii_digit() || mark == ' ');
        let is_size = is_numbers && (self.live != '1' || !is_drawn(line));
        match line.chars().next() {
            Some('!') => false,
            Some('#') if self.live != '#' => is_drawn(line) && !line.trim_matches(['#', ' ', '-']).is_empty(),
            first => first == self.dead && is_drawn(line) || !is_size && !is_prose(line),
        }
    }

    /// Calls `live_run` with the x and the length of each run of live cells, and gives the row's width.
    pub(super) fn read_row(
        &self,
        line: &str,
        mut live_run: impl FnMut(i64, i64) -> Result<(), ReadError>,
    ) -> Result<i64, ReadError> {
        let (mut x, mut run_start, mut count) = (0, 0, 0);
        for mark in self.trim(line).chars().step_by(1 + usize::from(self.is_spaced)) {
            if let Some(digit) = mark.to_digit(10).filter(|_| self.has_counts && count < 1 << 28) {
                count = count * 10 + i64::from(digit);
                continue;
            }
            let end = x + std::mem::take(&mut count).max(1);
            if mark == '.' || mark == self.dead.unwrap_or(' ') {
                live_run(run_start, x - run_start)?;
                run_start = end;
            } else if !self.is_live(mark) {
                return Err(ReadError::unexpected(mark));
            }
            x = end;
        }
        let skipped = self.is_spaced.then(|| self.trim(line).chars().skip(1).step_by(2).find(|&mark| mark != ' '));
        match skipped.flatten() {
            Some(mark) => Err(ReadError::unexpected(mark)),
            None if count > 0 => Err(ReadError::cut_short("a row ends in the middle of a run")),
            None => live_run(run_start, x - run_start).map(|()| x),
        }
    }
}

/// A line of `#` may be a comment, and one of digits a size, so those marks are live only if there is no other.
fn live_mark(lines: &[&str]) -> char {
    let sure_rows = lines.iter().filter(|line| is_dotted_row(line) || is_drawn(line) && !line.contains('#'));
    let is_used =
        |&mark: &char| lines.iter().any(|line| line.contains(mark) && is_live_row(line) && line.trim() != "#");
    let first = sure_rows.flat_map(|row| row.chars()).find(|&mark| LIVE.contains(mark) || mark == '#');
    first.or_else(|| "#10".chars().find(is_used)).unwrap_or('O')
}

fn has_counts(line: &str) -> bool {
    let is_count = |byte: u8| matches!(byte, b'1'..=b'9');
    line.bytes().all(|byte| is_count(byte) || b"0.O".contains(&byte))
        && line.ends_with('O')
        && line.bytes().any(is_count)
}

fn is_in_pairs<T: PartialEq>(items: &[T]) -> bool {
    items.chunks(2).all(|pair| pair.get(1) == Some(&pair[0]))
}
