//! Tables from spreadsheets and scripts: lists of cells, and matrices with a field for each cell.

mod field;
mod layout;

use std::io::Write;

use super::canvas::{Canvas, MAX_EXTENT};
use super::context::Context;
use super::draft::Draft;
use super::output::Output;
use super::place::Anchor;
use super::remarks::Stray;
use super::rows::Rows;
use super::text::Lines;
use super::{Format, ReadError, Warning, WriteError};
use crate::Document;
use field::{Field, Record};
use layout::{Columns, Layout, Matrix};

/// A matrix is written at least this wide, so that it cannot be taken for a list of cells.
const NARROWEST_MATRIX: i64 = 4;
/// What the fields of a line take for each of its bytes.
const FIELD_BYTES: u64 = 64;

/// Whether a line has two or more values. Marks with spaces between them are a picture instead.
pub(super) fn is_row(line: &str) -> bool {
    let record = Record::new(line);
    let has_number = record.fields.iter().any(|field| matches!(field, Field::Number(_) | Field::BadNumber));
    let is_delimited = line.trim().contains([',', ';', '\t']) || line.matches('|').count() > 2;
    record.is_row()
        && !record.is_blank()
        && (has_number || is_delimited || record.texts.iter().any(|text| text.len() > 3))
}

/// Whether a line is a row of a matrix but for a slip, so that to pass over it as a title would lose cells.
fn is_damaged_row(line: &str) -> bool {
    let fields = Record::new(line).fields;
    let flags = fields.iter().filter(|field| matches!(field, Field::Number(0 | 1))).count();
    // A spreadsheet's `#DIV/0!` is no comment.
    let is_comment =
        line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_uppercase) || rest.contains(' '));
    !is_comment && 3 * flags >= 2 * fields.len().max(3)
}

/// Whether a line names the columns of a list of cells.
pub(super) fn is_heading(line: &str) -> bool {
    line.len() < 1000 && Columns::named(line).is_some()
}

fn is_unknown_heading(line: &str) -> bool {
    line.contains([',', ';', '\t']) && Record::new(line).fields.starts_with(&[Field::Text; 2])
}

/// The two numbers of a line that has just those.
pub(super) fn pair(line: &str) -> Result<Option<(i64, i64)>, ReadError> {
    let plain = |text: &str| text.parse().ok().filter(|number| (-MAX_EXTENT..=MAX_EXTENT).contains(number));
    if let Some(pair) = line.split_once(' ').and_then(|(x, y)| plain(x).zip(plain(y))) {
        return Ok(Some(pair));
    }
    let record = Record::new(if line.len() < 1000 { line.trim_end_matches([',', ';']) } else { "" });
    let is_pair = record.fields.len() == 2 && record.is_row();
    is_pair.then(|| Ok((record.coordinate(0)?, record.coordinate(1)?))).transpose()
}

/// Reads a table whose heading, or else whose first row, is on line `start`.
pub(super) fn read(lines: &mut Lines, start: u64, context: &Context) -> Result<Draft, ReadError> {
    let (mut draft, mut has_index) = (Draft::new(Format::Csv), false);
    let preview: Vec<_> = lines.preview().collect();
    // The empty rows at the top of a matrix come before its first value.
    let is_empty_row = |line: &str| Record::new(line).is_row() && Record::new(line).is_blank();
    let above = preview.iter().take_while(|(_, number)| *number < start).count();
    let is_title = |line: &str| !is_empty_row(line) && !is_damaged_row(line);
    let top = preview[..above].iter().rposition(|(line, _)| is_title(line)).map_or(0, |at| at + 1);
    for (line, number) in &preview[..top] {
        let record = Record::new(line);
        has_index = record.fields.len() > 2 && record.fields[0] == Field::Empty && record.fields[1] != Field::Empty;
        draft.preamble(line, *number, context).map_err(|error| error.at(*number))?;
    }
    let named = preview.get(above).and_then(|(line, _)| Columns::named(line));
    lines.skip_to(if named.is_some() { start + 1 } else { preview.get(top).map_or(start, |(_, number)| *number) })?;
    let layout = match named {
        Some(columns) => Layout::Cells(columns),
        None => {
            let rows: Vec<_> =
                preview[top..].iter().map(|(line, _)| Record::new(line)).filter(Record::is_row).collect();
            let states = context.expected_states(draft.rule.as_ref());
            let layout = Layout::of(&rows, has_index, states, context.options.format)?;
            if matches!(layout, Layout::Cells(_)) && context.options.format.is_none() {
                let heading = preview[..top].last().filter(|(line, _)| is_unknown_heading(line));
                draft.warnings.extend(heading.map(|_| Warning::ColumnsAssumed));
            }
            layout
        }
    };
    let mut table =
        Table { draft, canvas: Canvas::new(context), size: (0, 0), widths: Widths::default(), generation: None };
    table.read(lines, &layout, context).map_err(|error| error.at(lines.number()))?;
    let (format, anchor) = match layout {
        Layout::Cells(_) => (Format::Csv, Anchor::Fixed),
        Layout::Matrix(_) => (Format::Matrix, Anchor::Picture(table.size.0.into(), table.size.1.into())),
    };
    Ok(Draft { format, anchor, pattern: table.canvas.finish(), ..table.draft })
}

struct Table<'a> {
    draft: Draft,
    canvas: Canvas<'a>,
    size: (i64, i64),
    widths: Widths,
    generation: Option<Field>,
}

/// How wide a matrix's rows have been.
#[derive(Default)]
struct Widths {
    rows: usize,
    last: usize,
    /// How many rows were as wide as the first.
    even: usize,
    first: usize,
}

impl Table<'_> {
    fn read(&mut self, lines: &mut Lines, layout: &Layout, context: &Context) -> Result<(), ReadError> {
        let mut stray = Stray::default();
        while let Some(line) = lines.next()? {
            context.check_room(FIELD_BYTES * line.len() as u64)?;
            let (record, text, number) = (Record::new(&line), line.trim(), lines.number());
            let is_data = match layout {
                Layout::Cells(columns) => {
                    let numbers = [columns.x, columns.y].map(|at| matches!(record.get(at), Field::Number(_)));
                    numbers == [true; 2] || numbers.contains(&true) && !(lines.follows_gap() && text.contains(' '))
                }
                Layout::Matrix(_) => record.is_row() || is_damaged_row(&line),
            };
            match layout {
                _ if !is_data && text.starts_with('#') => self.draft.remark(text, context)?,
                Layout::Matrix(matrix) if record.is_blank() => self.size.1 += i64::from(is_data && matrix.is_sparse),
                _ if record.is_blank() || text.bytes().all(|byte| b"|-: ".contains(&byte)) || is_heading(text) => {}
                _ if !is_data && stray.takes(text, lines) => stray.note(text, number, &mut self.draft, context)?,
                Layout::Cells(columns) => stray.check().and_then(|()| self.cell(&record, columns, number))?,
                Layout::Matrix(matrix) => stray.check().and_then(|()| self.row(&record, matrix, number))?,
            }
        }
        let Widths { rows, last, even, first } = self.widths;
        if rows > 2 && even == rows - 1 && last < first {
            return Err(ReadError::cut_short(format!("the last row has {last} fields, and the others {first}")));
        }
        Ok(())
    }

    fn cell(&mut self, record: &Record, columns: &Columns, line: u64) -> Result<(), ReadError> {
        let generation = columns.generation.map(|column| record.get(column));
        if std::mem::replace(&mut self.generation, generation).is_some_and(|before| Some(before) != generation) {
            return Err(ReadError::malformed("the table holds more than one generation; keep the rows of one"));
        }
        let state = columns.state.filter(|&column| record.get(column) != Field::Empty);
        let state = state.map_or(Ok(1), |column| record.state(column))?;
        self.draft.peaks.note(state, line);
        self.canvas.run(record.coordinate(columns.x)?, record.coordinate(columns.y)?, 1, state)
    }

    fn row(&mut self, record: &Record, matrix: &Matrix, line: u64) -> Result<(), ReadError> {
        let (left, top) = matrix.margin;
        let widths = &mut self.widths;
        widths.rows += 1;
        if widths.rows <= top {
            widths.even += 1;
            return Ok(());
        }
        widths.last = record.fields.iter().rposition(|&field| field != Field::Empty).map_or(0, |last| last + 1);
        if widths.first == 0 && !matrix.is_sparse {
            widths.first = widths.last;
        }
        widths.even += usize::from(widths.last == widths.first);
        for (column, x) in (left..record.fields.len()).zip(0..) {
            let state = record.state(column)?;
            self.draft.peaks.note(state, line);
            self.canvas.run(x, self.size.1, 1, state)?;
            self.size.0 = self.size.0.max(x + 1);
        }
        self.size.1 += 1;
        Ok(())
    }
}

pub(super) fn write_cells(document: &Document, rows: &Rows, out: &mut Output) -> Result<(), WriteError> {
    if document.rule().states() == 2 && document.pattern().highest_state() <= 1 {
        writeln!(out, "x,y")?;
        return rows.each_cell(|x, y, _| writeln!(out, "{x},{y}"));
    }
    writeln!(out, "x,y,state")?;
    rows.each_cell(|x, y, state| writeln!(out, "{x},{y},{state}"))
}

pub(super) fn write_matrix(_: &Document, rows: &Rows, out: &mut Output) -> Result<(), WriteError> {
    rows.each_full_row(NARROWEST_MATRIX, |states| {
        let ends = std::iter::repeat_n(',', states.len() - 1).chain(['\n']);
        states.iter().zip(ends).try_for_each(|(state, end)| write!(out, "{state}{end}"))
    })
}
