//! What a table's columns mean, told from its heading or else from its first rows.

use rustc_hash::FxHashSet;

use super::field::{Field, Record};
use crate::format::{Format, ReadError, ReadErrorKind};

pub(super) enum Layout {
    Cells(Columns),
    Matrix(Matrix),
}

/// The columns of a list of cells.
pub(super) struct Columns {
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) state: Option<usize>,
    pub(super) generation: Option<usize>,
}

pub(super) struct Matrix {
    /// The columns on the left and the rows on top that hold labels.
    pub(super) margin: (usize, usize),
    /// Whether dead cells are left empty, so that a line of delimiters is a row.
    pub(super) is_sparse: bool,
}

impl Columns {
    /// The columns that a heading such as `x,y` or `"Row";"Column";"State"` names.
    pub(super) fn named(line: &str) -> Option<Self> {
        let heading = Record::new(line.trim_start().strip_prefix("# ").unwrap_or(line));
        let find = |names: &[&str]| heading.texts.iter().position(|text| names.contains(&gist(text).as_str()));
        let columns = ["col", "cols", "column", "columns", "c", "j", "spalte", "colonne", "columna"];
        let rows = ["row", "rows", "r", "i", "zeile", "ligne", "fila"];
        let (x, y) = find(&["x"]).zip(find(&["y"])).or_else(|| find(&columns).zip(find(&rows)))?;
        // Such letters are also the labels of a wide matrix, and words of a sentence.
        let is_alphabet = heading.texts.len() > 8;
        let state = find(&["state", "value", "alive", "live", "status"]);
        (!is_alphabet).then(|| Self { x, y, state, generation: find(&["generation", "gen", "step", "tick", "time"]) })
    }
}

/// A column's name without its unit and the words that say nothing: `x` for `cell_x`, `XPos` or `X (px)`.
fn gist(name: &str) -> String {
    const FILLERS: &[&str] = &["cell", "position", "pos", "coordinate", "coord", "index", "idx", "number"];
    let name = name.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    FILLERS.iter().fold(name.replace([' ', '_', '-', '.', '#', '\t'], ""), |name, filler| name.replace(filler, ""))
}

impl Layout {
    /// For a table whose columns have no known names. `has_index` says that its heading starts with an empty field.
    pub(super) fn of(rows: &[Record], has_index: bool, states: u16, wanted: Option<Format>) -> Result<Self, ReadError> {
        let filled: Vec<_> = rows.iter().filter(|row| !row.is_blank()).collect();
        let is_used = |column: &usize| filled.iter().any(|row| row.get(*column) != Field::Empty);
        let used: Vec<_> = (0..filled.iter().map(|row| row.fields.len()).max().unwrap_or(0)).filter(is_used).collect();
        let values = |columns: &[usize]| -> Vec<_> {
            filled.iter().flat_map(|row| columns.iter().filter_map(|&column| row.fields.get(column).copied())).collect()
        };
        let is_flag = |field: &Field| matches!(field, Field::Empty | Field::Mark(_) | Field::Number(0 | 1));
        let counts_up = |fields: &[Field]| {
            (0..2).any(|first| fields.iter().zip(first..).all(|(field, at)| *field == Field::Number(at)))
        };
        let all = values(&used);
        let is_sparse = !all.iter().any(|field| matches!(field, Field::Number(0) | Field::Mark(false)));
        let first = used.first().copied().unwrap_or(0);
        let matrix = |margin: (usize, usize), is_sparse| Ok(Self::Matrix(Matrix { margin, is_sparse }));
        let plain_matrix = matrix((if is_sparse { 0 } else { first }, 0), is_sparse);
        let cells = |columns: &[usize]| {
            Ok(Self::Cells(Columns { x: columns[0], y: columns[1], state: columns.get(2).copied(), generation: None }))
        };
        let is_numbered = has_index && counts_up(&values(&used[..used.len().min(1)]));
        let data = &used[usize::from(is_numbered).min(used.len())..];
        match wanted {
            Some(Format::Csv) if (2..=3).contains(&data.len()) => return cells(data),
            Some(Format::Csv) => return Err(ReadError::malformed("a list of cells needs columns headed x and y")),
            _ => {}
        }
        if all.iter().all(is_flag) && !is_numbered {
            let mut seen = FxHashSet::default();
            let is_list = used.len() == 2
                && all.iter().all(|field| matches!(field, Field::Number(_)))
                && filled.iter().all(|row| row.fields.len() > used[1] && seen.insert(&row.fields));
            return if is_list && wanted.is_none() { Err(ambiguous()) } else { plain_matrix };
        }
        if data.len() == 2 && wanted.is_none() {
            return cells(data);
        }
        if let [size, rest @ ..] = &filled[..]
            && let (Some(row), [Field::Number(a), Field::Number(b)]) = (rest.first(), &size.fields[..])
            && [[*a, *b], [*b, *a]].contains(&[rest.len() as i64, row.fields.len() as i64])
        {
            return matrix((0, 1), false);
        }
        // In two states, any other number can only be a label.
        for (left, top) in [(first + 1, 0), (first, 1), (first + 1, 1)] {
            let columns: Vec<_> = used.iter().copied().filter(|&column| column >= left).collect();
            let inside: Vec<_> =
                filled[top..].iter().flat_map(|row| columns.iter().map(|&column| row.get(column))).collect();
            let side: Vec<_> = filled[top..].iter().map(|row| row.get(first)).collect();
            let heading: Vec<_> = filled[0].fields.iter().copied().filter(|&field| field != Field::Empty).collect();
            if (states == 2 || is_numbered)
                && !inside.is_empty()
                && inside.iter().all(is_flag)
                && (left == first || counts_up(&side) && (columns.len() > 2 || is_numbered))
                && (top == 0 || counts_up(&heading))
            {
                return matrix((left, top), !inside.contains(&Field::Number(0)));
            }
        }
        let is_state = |field: &Field| {
            is_flag(field) || matches!(field, Field::Number(state) if (0..states.into()).contains(state))
        };
        match data {
            [_, _, last] if wanted.is_none() && !all.iter().all(is_state) && values(&[*last]).iter().all(is_state) => {
                cells(data)
            }
            [_, _, _] if wanted.is_none() => Err(ambiguous()),
            _ => plain_matrix,
        }
    }
}

fn ambiguous() -> ReadError {
    let cause = "the table could be a list of x,y or a matrix of cells; \
                 choose with --input-format csv or --input-format matrix, or add the heading x,y";
    ReadError::new(ReadErrorKind::Ambiguous, cause).with_formats(&[Format::Csv, Format::Matrix])
}
