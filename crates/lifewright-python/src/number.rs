//! Python's `int` as an [`Int`], and back.

use lifewright_core::{Int, Rect};
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::error::Error;

pub struct Number(pub Int);

/// x, y, width and height.
pub type Rectangle = (Number, Number, Number, Number);

pub fn rect((x, y, width, height): Rectangle) -> Rect {
    Rect::new(x.0, y.0, width.0, height.0)
}

pub fn rectangle(rect: Rect) -> Rectangle {
    [rect.x(), rect.y(), rect.width(), rect.height()].map(Number).into()
}

impl FromPyObject<'_, '_> for Number {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match number.extract::<i64>() {
            Ok(small) => Ok(Self(small.into())),
            Err(_) => Ok(Self(number.str()?.to_cow()?.parse().map_err(Error::input)?)),
        }
    }
}

impl<'py> IntoPyObject<'py> for Number {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0.to_i64() {
            Some(small) => Ok(PyInt::new(py, small).into_any()),
            None => py.get_type::<PyInt>().call1((self.0.to_string(),)),
        }
    }
}
