//! What a `lifewright.Pattern` holds, and its algebra.

use std::hash::{DefaultHasher, Hash, Hasher};

use lifewright_core::{self as core, Pattern, Transform, analysis};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{Error, Result};
use crate::number::{Number, Rectangle, rect, rectangle};
use crate::work::{by_size, is_small, list, on_thread};

/// The first line of a bounded grid along one axis, and their number.
type Span = Option<(i64, i64)>;

#[pyclass(frozen, module = "lifewright._native")]
pub struct Document(pub core::Document);

impl Document {
    /// Calls `work` with the document, in place if that is small.
    pub fn apply<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&core::Document) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let document = self.0.clone();
        by_size(py, is_small(&document), move || work(&document))
    }

    fn apply_with<T: Send + 'static>(
        &self,
        py: Python,
        other: &Self,
        work: impl FnOnce(&core::Document, &core::Document) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (ours, theirs) = (self.0.clone(), other.0.clone());
        by_size(py, is_small(&ours) && is_small(&theirs), move || work(&ours, &theirs))
    }

    fn edit(&self, py: Python, change: impl FnOnce(&Pattern) -> Pattern + Send + 'static) -> PyResult<Self> {
        self.apply(py, |old| Ok(Self(old.try_with_pattern(change(old.pattern()))?)))
    }

    /// A shape has no position, so it is on no grid.
    fn shape(&self, py: Python, shape: fn(&Pattern) -> Pattern) -> PyResult<Self> {
        self.apply(py, move |old| {
            let plane = old.without_edges();
            Ok(Self(plane.clone().with_pattern(shape(plane.pattern()))))
        })
    }
}

#[pymethods]
impl Document {
    fn population(&self, py: Python) -> PyResult<Number> {
        self.apply(py, |document| Ok(Number(document.pattern().population())))
    }

    fn is_empty(&self) -> bool {
        self.0.pattern().is_empty()
    }

    fn bounds(&self, py: Python) -> PyResult<Option<Rectangle>> {
        let bounds = self.apply(py, |document| Ok(document.pattern().bounds()))?;
        Ok(bounds.map(rectangle))
    }

    fn grid(&self) -> (Span, Span) {
        let topology = self.0.rule().topology();
        [topology.span_x(), topology.span_y()].map(|span| span.map(|span| (span.start, span.end - span.start))).into()
    }

    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    fn rule_file(&self) -> Option<&str> {
        self.0.rule().source()
    }

    fn states(&self) -> u16 {
        self.0.rule().states()
    }

    fn generation(&self) -> Number {
        Number(self.0.generation())
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn author(&self) -> Option<&str> {
        self.0.author()
    }

    fn comments(&self) -> Vec<String> {
        self.0.comments().to_vec()
    }

    fn with_notes(&self, name: &str, author: &str, comments: Vec<String>, generation: Number) -> Self {
        Self(self.0.clone().with_name(name).with_author(author).with_comments(comments).with_generation(generation.0))
    }

    fn get(&self, x: Number, y: Number) -> u8 {
        self.0.pattern().get(x.0, y.0)
    }

    fn with_cell(&self, py: Python, x: Number, y: Number, state: u8) -> PyResult<Self> {
        self.edit(py, move |cells| cells.with_cell(x.0, y.0, state))
    }

    fn crop(&self, py: Python, area: Rectangle) -> PyResult<Self> {
        self.edit(py, |cells| cells.crop(&rect(area)))
    }

    fn erase(&self, py: Python, area: Rectangle) -> PyResult<Self> {
        self.edit(py, |cells| cells.erase(&rect(area)))
    }

    fn shift(&self, py: Python, dx: Number, dy: Number) -> PyResult<Self> {
        self.apply(py, |document| Ok(Self(document.translate(dx.0, dy.0)?)))
    }

    /// `index` is a place in [`Transform::ALL`].
    fn transform(&self, py: Python, index: usize) -> PyResult<Self> {
        self.apply(py, move |document| Ok(Self(document.transform(Transform::ALL[index])?)))
    }

    fn at_origin(&self, py: Python) -> PyResult<Self> {
        self.shape(py, Pattern::at_origin)
    }

    fn canonical(&self, py: Python) -> PyResult<Self> {
        self.shape(py, Pattern::canonical)
    }

    fn combine(&self, py: Python, operator: char, other: &Self) -> PyResult<Self> {
        let operator: fn(&Pattern, &Pattern) -> Pattern = match operator {
            '|' => |a, b| a | b,
            '&' => |a, b| a & b,
            '^' => |a, b| a ^ b,
            '-' => |a, b| a - b,
            _ => return Err(Error::input("no such operator").into()),
        };
        self.apply_with(py, other, move |ours, theirs| Ok(Self(ours.combine(theirs, operator)?)))
    }

    fn equals(&self, py: Python, other: &Self) -> PyResult<bool> {
        self.apply_with(py, other, |ours, theirs| Ok(ours.evolves_like(theirs)))
    }

    fn hash(&self, py: Python) -> PyResult<i64> {
        self.apply(py, |document| {
            let mut hasher = DefaultHasher::new();
            (document.pattern(), document.rule()).hash(&mut hasher);
            Ok(hasher.finish().cast_signed())
        })
    }

    fn find<'py>(&self, py: Python<'py>, part: &Self, margin: u32) -> PyResult<Bound<'py, PyList>> {
        let (whole, part) = (self.0.clone(), part.0.clone());
        let places = on_thread(py, "Finding", move |_| Ok(whole.find(part.without_edges().pattern(), margin)?))?;
        list(py, places.into_iter().map(|(dx, dy)| (Number(dx), Number(dy))))
    }

    fn replace(&self, py: Python, old: &Self, new: &Self, margin: u32) -> PyResult<Self> {
        let (whole, old, new) = (self.0.clone(), old.0.clone(), new.0.clone());
        on_thread(py, "Replacing", move |_| {
            Ok(Self(whole.replace(old.without_edges().pattern(), new.without_edges().pattern(), margin)?))
        })
    }

    fn objects<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (whole, header) = (self.0.clone(), core::Document::new(Pattern::empty(), self.0.rule().clone()));
        let objects = on_thread(py, "Separating objects", move |_| Ok(analysis::split(&whole)?))?;
        let header = header.with_generation(self.0.generation());
        list(py, objects.into_iter().map(|cells| Self(header.clone().with_pattern(cells))))
    }
}
