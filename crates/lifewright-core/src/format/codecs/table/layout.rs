//! What a table's columns mean, told from its heading or else from its first rows.

use rustc_hash::FxHashSet;

use super::record::{Field, Record};
use crate::format::error::quoted;
use crate::format::{Format, ReadError};

pub(super) enum Layout {
    List(List),
    Matrix(Matrix),
}

/// The columns of a list of cells.
pub(super) struct List {
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) state: Option<usize>,
    /// The other columns, with their names. They may hold remarks, but no numbers, which could be states.
    pub(super) unknown: Vec<(usize, String)>,
    /// The number of columns.
    pub(super) width: usize,
}

pub(super) struct Matrix {
    /// The columns that hold cells.
    pub(super) columns: std::ops::Range<usize>,
    /// Whether the first row of numbers only labels the columns.
    pub(super) has_labels: bool,
    /// Whether dead cells are left empty, so that a line of delimiters is a row.
    pub(super) is_sparse: bool,
}

impl List {
    /// The columns that a heading such as `x,y`, `# x y` or `"Row";"Column";"State"` names.
    pub(super) fn named(line: &str, record: &mut Record) -> Result<Option<Self>, ReadError> {
        // The labels of a wide matrix and the words of a sentence may also be such letters.
        let is_short = line.len() < 1000 && line.contains(char::is_alphabetic);
        let heading = is_short.then(|| record.split(line.trim_start_matches(' ').strip_prefix("# ").unwrap_or(line)));
        Ok(heading.transpose()?.filter(|heading| heading.filled().count() <= 8).and_then(Self::of_heading))
    }

    fn of_heading(heading: &Record) -> Option<Self> {
        let count = heading.fields.len();
        let names: Vec<_> = (0..count).map(|column| short_name(heading.text(column))).collect();
        let find = |known: &[&str]| names.iter().position(|name| known.contains(&name.as_str()));
        let by_row = || find(&["col", "column", "c", "j"]).zip(find(&["row", "r", "i"]));
        let (x, y) = find(&["x"]).zip(find(&["y"])).or_else(by_row)?;
        let state = find(&["state", "value", "alive", "live", "status"]);
        let is_unknown = |&column: &usize| {
            ![Some(x), Some(y), state].contains(&Some(column)) && !["", "id"].contains(&&*names[column])
        };
        let unknown = (0..count).filter(is_unknown).map(|column| (column, heading.text(column).into())).collect();
        Some(Self { x, y, state, unknown, width: count })
    }

    fn of(columns: &[usize]) -> Layout {
        let (state, width) = (columns.get(2).copied(), columns[columns.len() - 1] + 1);
        Layout::List(Self { x: columns[0], y: columns[1], state, unknown: Vec::new(), width })
    }
}

/// A column's name without its unit and its filler words: `x` for `cell_x`, `XPos` or `X (px)`.
fn short_name(name: &str) -> String {
    const FILLERS: &[&str] = &["cell", "position", "pos", "coordinate", "coord", "index"];
    let name = name.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    FILLERS.iter().fold(name.replace([' ', '_', '-', '.', '#'], ""), |name, filler| name.replace(filler, ""))
}

/// The first rows of a table whose heading, if it has one, names no x and y.
#[derive(Default)]
pub(super) struct Sample {
    rows: Vec<Vec<Field>>,
    /// The line of words right above the rows, and its fields.
    heading: Option<(String, Vec<Field>)>,
    /// The number of rows above each blank line.
    gaps: Vec<usize>,
    has_empty_row: bool,
}

impl Sample {
    pub(super) fn add(&mut self, line: &str, record: &Record) {
        self.has_empty_row |= record.is_empty_row();
        if record.is_row() {
            self.rows.push(record.fields.clone());
        } else if self.rows.is_empty() {
            self.heading = (!line.trim_start().starts_with('#')).then(|| (line.trim().into(), record.fields.clone()));
        } else if line.trim().is_empty() {
            self.gaps.push(self.rows.len());
        }
    }

    /// The one layout that fits the rows, in a rule of `states` states. `wanted` decides between two.
    pub(super) fn layout(mut self, states: u16, wanted: Option<Format>) -> Result<Layout, ReadError> {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        // One very long row among many short ones must not make the checks below slow.
        self.rows.truncate(2 + (1 << 22) / width.max(1));
        let has_labels = self.has_numbered_columns(states);
        let has_corner = match self.heading.as_ref().map(|(_, fields)| &fields[..]) {
            _ if has_labels => self.rows.remove(0)[0] == Field::Empty,
            heading => matches!(heading, Some([Field::Empty, Field::Text, ..])),
        };
        let first = usize::from(has_corner && counts_up(self.column(0)));
        let used: Vec<_> = (first..width).filter(|&at| self.column(at).any(|field| field != Field::Empty)).collect();
        let values = || used.iter().flat_map(|&at| self.column(at));
        let could_be_matrix = values().all(|field| field.is_below(states));
        let is_each_row_new = || self.rows.iter().collect::<FxHashSet<_>>().len() == self.rows.len();
        let could_be_list = !has_labels
            && match used[..] {
                [_, _] => {
                    !could_be_matrix || values().all(|field| matches!(field, Field::Number(_))) && is_each_row_new()
                }
                [_, _, _] => !values().all(|field| field.is_below(2)),
                _ => false,
            };
        let has_states = || used.get(2).is_none_or(|&at| self.column(at).all(|field| field.is_below(states)));
        match wanted {
            Some(Format::Csv) if (2..=3).contains(&used.len()) => return Ok(List::of(&used)),
            Some(Format::Csv) => return Err(ReadError::malformed("a list of cells needs columns headed x and y")),
            None if could_be_list && !could_be_matrix && has_states() => {
                return self.check_heading().map(|()| List::of(&used));
            }
            None if could_be_list => {
                let cause = "the table could be a list of x,y or a matrix of cells; head a list with x,y";
                return Err(ReadError::ambiguous(cause, &[Format::Csv, Format::Matrix]));
            }
            None if self.gaps.iter().any(|&above| above > 1 && above + 1 < self.rows.len()) => {
                let cause = "a blank line could stand within one matrix, or between two patterns";
                return Err(ReadError::ambiguous(cause, &[Format::Matrix]));
            }
            _ => {}
        }
        let has_dead_cells = values().any(|field| matches!(field, Field::Number(0) | Field::Mark(false)));
        let has_margin = self.has_empty_row || first + used.len() < width;
        let is_sparse = !has_dead_cells && (has_margin || values().any(|field| field == Field::Empty));
        let columns = match used.first().zip(used.last()) {
            Some((&left, &right)) if !is_sparse => left..right + 1,
            _ => first..width,
        };
        Ok(Layout::Matrix(Matrix { columns, has_labels, is_sparse }))
    }

    fn column(&self, at: usize) -> impl Iterator<Item = Field> + Clone {
        self.rows.iter().map(move |row| row.get(at).copied().unwrap_or(Field::Empty))
    }

    /// Whether the first row numbers the columns, as in a matrix that pandas has saved.
    fn has_numbered_columns(&self, states: u16) -> bool {
        match self.rows.first().map(Vec::as_slice) {
            Some([Field::Empty, labels @ ..]) => {
                labels.len() > 1 && counts_up(labels.iter().copied()) && counts_up(self.column(0).skip(1))
            }
            labels => labels.is_some_and(|labels| states == 2 && labels.len() > 3 && counts_up(labels.iter().copied())),
        }
    }

    /// A list with no heading is x,y. Under a heading that is not known, it could be anything.
    fn check_heading(&self) -> Result<(), ReadError> {
        match &self.heading {
            Some((line, fields)) if fields.iter().filter(|&&field| field != Field::Empty).count() > 1 => {
                let cause =
                    format!("the heading {} does not say which column is x; write x,y or row,column", quoted(line));
                Err(ReadError::ambiguous(cause, &[Format::Csv]))
            }
            _ => Ok(()),
        }
    }
}

/// Whether the fields are 0, 1, 2 and so on, or 1, 2, 3 and so on.
fn counts_up(fields: impl Iterator<Item = Field> + Clone) -> bool {
    (0..2).any(|first| fields.clone().zip(first..).all(|(field, number)| field == Field::Number(number)))
}
