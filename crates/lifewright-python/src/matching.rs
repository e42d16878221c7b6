//! A pattern in any orientation and phase.

use lifewright_core::analysis::{self, Comparison};
use lifewright_core::{self as core, Pattern};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::number::{Number, rectangle};
use crate::pattern::Document;
use crate::work::{list, on_thread};

/// The phase, the flip, the degrees, the shift, and the cells that only the first has and only the second has.
type Fit = (i64, bool, u32, (Number, Number), Document, Document);

#[pyfunction]
pub fn occurrences<'py>(py: Python<'py>, part: &Document, whole: &Document) -> PyResult<Bound<'py, PyList>> {
    let (part, whole) = (part.0.clone(), whole.0.clone());
    let found = on_thread(py, "Finding", move |job| Ok(analysis::occurrences(&part, &whole, &job.budget())?))?;
    let places = found.places().iter().map(|place| {
        let orientation = place.orientation();
        (rectangle(place.bounds()), orientation.is_flipped(), orientation.degrees(), place.phase())
    });
    list(py, places)
}

#[pyfunction]
pub fn replace_occurrences(py: Python, part: &Document, whole: &Document, new: &Document) -> PyResult<Document> {
    let (part, whole, new) = (part.0.clone(), whole.0.clone(), new.0.clone());
    on_thread(py, "Replacing", move |job| {
        Ok(Document(analysis::occurrences(&part, &whole, &job.budget())?.replace(&new)?))
    })
}

#[pyfunction]
pub fn compare(py: Python, first: &Document, second: &Document, exact: bool) -> PyResult<Fit> {
    let (first, second) = (first.0.clone(), second.0.clone());
    on_thread(py, "Comparing", move |job| {
        let fit = if exact {
            Comparison::in_place(&first, &second)
        } else {
            analysis::compare(&first, &second, &job.budget())
        }?;
        let (rule, (ours, theirs), (dx, dy)) =
            (lifewright_session::without_edges(first.rule()), fit.patterns(), fit.shift());
        let only = |one: &Pattern, other| Document(core::Document::new(one.unlike(other), rule.clone()));
        let (is_flipped, degrees) = (fit.orientation().is_flipped(), fit.orientation().degrees());
        Ok((fit.phase(), is_flipped, degrees, (Number(dx), Number(dy)), only(ours, theirs), only(theirs, ours)))
    })
}
