//! Cells to and from NumPy. The package cuts a large array into pieces, so that it can be interrupted between them.

use lifewright_core::{Int, Pattern, memory_limit};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{Error, Result};
use crate::number::Number;
use crate::pattern::Document;
use crate::work::{in_place, list};

/// What a cell takes in an array, and as the largest of Python's integers.
const BYTES_IN_ARRAY: u64 = 24;
const BYTES_IN_LIST: u64 = 1024;

/// `document` with these rows of states, from (`x`, `y`) on.
#[pyfunction]
pub fn add_rows(py: Python, document: &Document, rows: PyReadonlyArray2<u8>, x: Number, y: Number) -> Result<Document> {
    let (states, width) = (rows.as_slice().map_err(Error::input)?, rows.shape()[1]);
    in_place(py, || add(document, Pattern::from_array(states, width).translate(x.0, y.0)))
}

/// `document` with a cell for each row of x, y and state, moved by (`dx`, `dy`).
#[pyfunction]
pub fn add_cells(
    py: Python,
    document: &Document,
    cells: PyReadonlyArray2<i64>,
    dx: Number,
    dy: Number,
) -> Result<Document> {
    let (cells, _) = cells.as_slice().map_err(Error::input)?.as_chunks();
    let cells = cells.iter().map(|&[x, y, state]| (x, y, state as u8));
    in_place(py, || add(document, Pattern::from_states(cells).translate(dx.0, dy.0)))
}

fn add(Document(document): &Document, cells: Pattern) -> Result<Document> {
    Ok(Document(document.try_with_pattern(document.pattern() | &cells)?))
}

/// Writes the cells from (`x`, `y`) on into rows of zeros.
#[pyfunction]
pub fn copy_rows(py: Python, document: &Document, mut rows: PyReadwriteArray2<u8>, x: Number, y: Number) -> Result<()> {
    let width = rows.shape()[1];
    let states = rows.as_slice_mut().map_err(Error::input)?;
    in_place(py, || {
        document.0.pattern().copy_to_array(x.0, y.0, states, width);
        Ok(())
    })
}

/// The x and y of one cell after another, and its state if that is asked for. `None` if they do not fit the type.
#[pyfunction]
pub fn cell_array<'py>(
    py: Python<'py>,
    document: &Document,
    states: bool,
) -> PyResult<Option<Bound<'py, PyArray1<i64>>>> {
    let numbers = document.apply(py, move |document| {
        let (count, columns) = (count_within(document.pattern(), BYTES_IN_ARRAY)?, 2 + usize::from(states));
        Ok(document.pattern().cells_i64().map(|cells| {
            let mut numbers = Vec::with_capacity(count * columns);
            cells.for_each(|(x, y, state)| numbers.extend(&[x, y, state.into()][..columns]));
            numbers
        }))
    })?;
    Ok(numbers.map(|numbers| numbers.into_pyarray(py)))
}

#[pyfunction]
pub fn cell_list<'py>(py: Python<'py>, document: &Document) -> PyResult<Bound<'py, PyList>> {
    document.apply(py, |document| count_within(document.pattern(), BYTES_IN_LIST))?;
    list(py, document.0.pattern().cells().map(|cell| (Number(cell.x), Number(cell.y), cell.state)))
}

/// The population, if that many times `bytes` fit in memory.
fn count_within(pattern: &Pattern, bytes: u64) -> Result<usize> {
    let population: Int = pattern.population();
    let count = population.to_u64().filter(|&count| count <= memory_limit() / bytes);
    count.map(|count| count as usize).ok_or_else(|| Error::out_of_memory(&format!("a list of {population:#} cells")))
}
