//! Tables from spreadsheets and scripts: lists of cells, and matrices with a field for each cell.

mod layout;
mod record;

use std::io::Write;

use layout::{Layout, List, Matrix, Sample};
use record::{Field, Record};

use crate::Document;
use crate::format::cells::{Cells, within_extent};
use crate::format::comments::TrailingText;
use crate::format::context::{Context, RuleLine};
use crate::format::error::quoted;
use crate::format::lines::{Lines, first_lines};
use crate::format::output::Output;
use crate::format::parsed::ParsedPattern;
use crate::format::place::Anchor;
use crate::format::rows::Rows;
use crate::format::signature::{is_prose, stated_rule};
use crate::format::{Format, Marks, ReadError, WriteError};

/// But for a whole grid, a matrix is written at least this wide, so that it cannot be taken for a list of cells.
const NARROWEST_MATRIX: i64 = 4;

/// Whether lines, of which none is blank, hold a table.
pub(in crate::format) fn is_in(lines: &[&str], context: &Context) -> Result<bool, ReadError> {
    Ok(find_delimiter(lines, context)?.is_some())
}

/// The first delimiter that gives a known heading, two rows close together, or one row among comments.
/// Semicolons and tabs come before commas, which may then be within numbers.
fn find_delimiter(lines: &[&str], context: &Context) -> Result<Option<Record>, ReadError> {
    let is_alone = lines.iter().filter(|line| !line.trim_start().starts_with('#') || !is_prose(line)).count() == 1;
    let needs_one_row = is_alone || context.options.format.is_some();
    for delimiter in *b";\t,| " {
        let mut record = Record::new(delimiter, context.reservation());
        record.is_framed =
            delimiter == b'|' && lines.iter().all(|line| !line.contains('|') || record::within_bars(line).is_some());
        let is_empty_row =
            |at: usize| lines.get(at).is_some_and(|line| line.trim_matches([char::from(delimiter), ' ']).is_empty());
        let mut last_row = None;
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| line.contains(char::from(delimiter))) {
            let is_found = if record.split(line)?.is_row() {
                last_row.replace(at).map_or(needs_one_row, |last| at - last <= 2)
                    || is_empty_row(at + 1)
                    || is_empty_row(at.wrapping_sub(1))
            } else {
                let has_numbers = lines[at..].iter().skip(1).take(2).any(|line| line.contains(char::is_numeric));
                (has_numbers || is_alone && delimiter != b' ') && List::named(line, &mut record)?.is_some()
            };
            // Tabs before a line may only indent it.
            let is_one_cell = line.ends_with('\t') && line.trim().chars().count() == 1;
            if is_found && (line.trim().contains(char::from(delimiter)) || is_one_cell) {
                return Ok(Some(record));
            }
        }
    }
    Ok(None)
}

pub(in crate::format) fn read(lines: &mut Lines, context: &Context) -> Result<ParsedPattern, ReadError> {
    let (mut record, layout) = inspect(&lines.whole_head()?, context)?;
    let mut table =
        Table { parsed: ParsedPattern::new(Format::Csv), cells: Cells::new(context), rows: 0, marks: [None, None] };
    let is_sparse = matches!(layout, Layout::Matrix(Matrix { is_sparse: true, .. }));
    let (mut trailing, mut has_started) = (TrailingText::default(), false);
    while let Some(line) = lines.next()? {
        // Nearly all lines of a large list are two plain numbers.
        if matches!(layout, Layout::List(List { x: 0, y: 1, state: None, width: 2, .. }))
            && let Some(at) = line.text.bytes().position(|byte| byte == record.delimiter)
            && let (Ok(x), Ok(y)) = (line.text[..at].parse(), line.text[at + 1..].parse())
        {
            trailing.check()?;
            table.cells.set(within_extent(Some(x))?, within_extent(Some(y))?, 1)?;
            has_started = true;
            continue;
        }
        record.split(&line.text)?;
        if is_data(line.text.trim(), &record) {
            trailing.check()?;
            match &layout {
                Layout::List(list) => table.read_cell(&record, list, line.number)?,
                Layout::Matrix(matrix) if matrix.has_labels && !has_started => {}
                Layout::Matrix(matrix) => table.read_row(&record, matrix, line.number)?,
            }
            has_started = true;
        } else if record.filled().next().is_none() {
            table.rows += i64::from(is_sparse && record.is_empty_row());
        } else if let Some(column) = lone_word(&record).filter(|_| table.rows > 0 && is_sparse) {
            return Err(record.unexpected(column, "a state, such as 0 or 1,"));
        } else if has_started || !is_above_cells(&line.text, &mut record)? {
            if has_started {
                trailing.add(&line);
            } else {
                // Empty rows above a title are no part of the board.
                table.rows = 0;
            }
            table.parsed.add_words(&line, context)?;
        } else if record.is_framed {
            // The empty row above Markdown's rule was its heading.
            table.rows = 0;
        }
    }
    let (format, anchor) = match layout {
        Layout::List(_) => (Format::Csv, Anchor::Fixed),
        Layout::Matrix(matrix) => (Format::Matrix, Anchor::Picture(matrix.columns.len().into(), table.rows.into())),
    };
    let ([dead, live], separator) = (table.marks, char::from(record.delimiter).into());
    let marks = (format == Format::Matrix).then(|| Marks {
        live: live.unwrap_or("1".into()),
        dead: dead.unwrap_or("0".into()),
        separator,
    });
    Ok(ParsedPattern { format, anchor, marks, pattern: table.cells.finish(), ..table.parsed })
}

/// Finds the delimiter and the layout from the first lines.
fn inspect(head: &str, context: &Context) -> Result<(Record, Layout), ReadError> {
    let (all, wanted) = (first_lines(head), context.options.format);
    let lines: Vec<_> = all.iter().copied().filter(|line| !line.trim().is_empty()).collect();
    let no_table = || ReadError::not_a_pattern("the text has no table of cells");
    let mut record = find_delimiter(&lines, context)?.ok_or_else(no_table)?;
    let mut sample = Sample::default();
    for line in all {
        sample.add(line, record.split(line)?);
        if let Some(list) = List::named(line, &mut record)?.filter(|_| wanted != Some(Format::Matrix)) {
            return Ok((record, Layout::List(list)));
        }
    }
    let rule =
        lines.iter().find_map(|line| stated_rule(line.trim())).map(|text| RuleLine { text: text.into(), line: 0 });
    let states = context.expected_states(rule.as_ref());
    Ok((record, sample.layout(states, wanted)?))
}

/// Whether a line is meant as cells, even if a field is wrong. A spreadsheet's `#DIV/0!` is such a field.
fn is_data(line: &str, record: &Record) -> bool {
    let is_damaged = || match record.delimiter {
        _ if line.starts_with('#') && !record.text(0).ends_with(['!', '?', 'A']) => false,
        b' ' => !is_prose(line) && line.contains(char::is_numeric),
        _ => {
            record.filled().any(|field| matches!(field, Field::Number(_) | Field::BadNumber))
                || record.filled().filter(|&field| field != Field::Text).count() > 1
        }
    };
    record.is_row() || is_damaged()
}

/// The column of the only field that is filled, unless that is the first. Among empty fields it is a damaged cell.
fn lone_word(record: &Record) -> Option<usize> {
    record
        .fields
        .iter()
        .position(|&field| field != Field::Empty)
        .filter(|&column| column > 0 && record.filled().count() == 1)
}

/// Whether a line is a heading, the rule under one in Markdown, or Excel's `sep=`, which are not worth a comment.
fn is_above_cells(line: &str, record: &mut Record) -> Result<bool, ReadError> {
    let is_markup = line.starts_with("sep=") || line.trim_matches(['|', '-', ':', ' ']).is_empty();
    Ok(is_markup || List::named(line, record)?.is_some())
}

struct Table<'a> {
    parsed: ParsedPattern,
    cells: Cells<'a>,
    rows: i64,
    /// The first field of a matrix that stood for a dead cell, and for a live one.
    marks: [Option<String>; 2],
}

impl Table<'_> {
    fn read_cell(&mut self, record: &Record, list: &List, line: u64) -> Result<(), ReadError> {
        let is_value = |column: usize| !matches!(record.get(column), Field::Empty | Field::Text);
        if let Some((_, name)) = list.unknown.iter().find(|(column, _)| is_value(*column)) {
            let cause =
                format!("the column {} could hold the cells' states; name it state, or remove it", quoted(name));
            return Err(ReadError::malformed(cause));
        }
        if let Some(column) = (list.width..record.fields.len()).find(|&column| is_value(column)) {
            return Err(record.unexpected(column, "nothing"));
        }
        let state = list.state.map_or(Ok(1), |column| record.state(column))?;
        self.parsed.state_lines.add(state, line);
        self.cells.set(record.coordinate(list.x)?, record.coordinate(list.y)?, state)
    }

    fn read_row(&mut self, record: &Record, matrix: &Matrix, line: u64) -> Result<(), ReadError> {
        for column in matrix.columns.start..matrix.columns.end.max(record.fields.len()) {
            let is_inside = matrix.is_sparse || column < matrix.columns.end;
            match record.get(column) {
                Field::Empty if !is_inside => {}
                Field::Empty if matrix.is_sparse => _ = self.marks[0].get_or_insert_default(),
                _ if !is_inside => return Err(record.unexpected(column, "nothing")),
                _ => {
                    let state = record.state(column)?;
                    self.parsed.state_lines.add(state, line);
                    if let Some(mark) = self.marks.get_mut(usize::from(state)) {
                        mark.get_or_insert_with(|| record.text(column).trim().into());
                    }
                    self.cells.set((column - matrix.columns.start) as i64, self.rows, state)?;
                }
            }
        }
        self.rows += 1;
        Ok(())
    }
}

pub(in crate::format) fn write_cells(document: &Document, rows: &Rows, out: &mut Output) -> Result<(), WriteError> {
    if document.rule().states() == 2 && document.pattern().highest_state() <= 1 {
        writeln!(out, "x,y")?;
        return rows.each_cell(|x, y, _| writeln!(out, "{x},{y}"));
    }
    writeln!(out, "x,y,state")?;
    rows.each_cell(|x, y, state| writeln!(out, "{x},{y},{state}"))
}

pub(in crate::format) fn write_matrix(_: &Document, rows: &Rows, out: &mut Output) -> Result<(), WriteError> {
    rows.each_full_row(if rows.is_whole_grid { 1 } else { NARROWEST_MATRIX }, |states| {
        let ends = std::iter::repeat_n(',', states.len() - 1).chain(['\n']);
        states.iter().zip(ends).try_for_each(|(state, end)| write!(out, "{state}{end}"))
    })
}
