//! Running a pattern, and identifying it.

use lifewright_core::analysis::Identifier;
use lifewright_core::{EngineChoice, Options, Progress, Universe};
use lifewright_session::store::{self, MyPatterns, OwnNames};
use lifewright_session::{json, short_number};
use pyo3::prelude::*;

use crate::error::{Class, Error, Result};
use crate::number::Number;
use crate::pattern::Document;
use crate::work::{in_place, is_small, moment, on_thread};

/// The name of an engine, and the most threads, of which 0 is one for each core.
pub type Machine = (String, usize);

pub fn options((engine, threads): Machine) -> Result<Options> {
    let engine = match &*engine.to_lowercase() {
        "auto" => EngineChoice::Auto,
        "tiles" => EngineChoice::Tiles,
        "hashlife" => EngineChoice::HashLife,
        "streamlife" => EngineChoice::StreamLife,
        _ => {
            return Err(Error::input(format!(
                "unknown engine {engine:?}; the engines are auto, tiles, hashlife and streamlife"
            )));
        }
    };
    Ok(Options::default().with_engine(engine).with_threads(threads))
}

/// A universe that keeps its engine from one call to the next.
#[pyclass(module = "lifewright._native")]
pub struct Run {
    /// It goes with work that fails or is interrupted.
    universe: Option<Universe>,
    is_small: bool,
}

#[pymethods]
impl Run {
    #[new]
    fn new(start: &Document, machine: Machine) -> Result<Self> {
        Ok(Self { universe: Some(Universe::with_options(&start.0, &options(machine)?)?), is_small: is_small(&start.0) })
    }

    fn advance(&mut self, py: Python, steps: Number) -> PyResult<Document> {
        let mut universe = self.universe.take().ok_or_else(|| Error::new(Class::Internal, "the run has ended"))?;
        let first = universe.generation();
        let target = &first + &steps.0;
        let mut quickly =
            || Ok((universe.advance_to(&target, &moment())? == Progress::Done).then(|| universe.document()));
        let (universe, document) = match if self.is_small { in_place(py, &mut quickly)? } else { None } {
            Some(document) => (universe, document),
            None => on_thread(py, "Running", move |job| {
                let document = job.in_slices(|budget| {
                    let is_done = universe.advance_to(&target, budget)? == Progress::Done;
                    let share = (universe.generation() - &first).to_f64() / steps.0.to_f64();
                    let words = format!("generation {}", short_number(&universe.generation()));
                    job.report(Some(share).filter(|share| share.is_finite()), words);
                    Ok(is_done.then(|| universe.document()))
                })?;
                Ok((universe, document))
            })?,
        };
        (self.universe, self.is_small) = (Some(universe), is_small(&document));
        Ok(Document(document))
    }
}

/// The JSON of `lifewright identify`.
#[pyfunction]
pub fn identify(py: Python, document: &Document, limit: Option<Number>, machine: Machine) -> PyResult<String> {
    let (document, options) = (document.0.clone(), options(machine)?);
    on_thread(py, "Identifying", move |job| {
        let identifier = Identifier::new(&document).with_options(options);
        let mut identifier = limit.into_iter().fold(identifier, |identifier, limit| identifier.with_limit(limit.0));
        let answer = job.in_slices(|budget| {
            let answer = identifier.work(budget)?;
            job.report(Some(identifier.progress()), format!("generation {}", short_number(&identifier.generation())));
            Ok(answer)
        })?;
        let answer = OwnNames::new(MyPatterns::new(store::user_storage())).name(answer, document.rule());
        Ok(json::identification(document.name().unwrap_or_default(), None, &document, &answer).to_string())
    })
}
