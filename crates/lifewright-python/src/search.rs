//! Searches, censuses and their files. The package drives them, on this machine or on a cluster.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use lifewright_core::{Progress, Rule, analysis};
use lifewright_session::export::census_table;
use lifewright_session::store::census::{self, Lock};
use lifewright_session::store::{self, AtomicFile, save_atomically};
use pyo3::prelude::*;

use crate::error::{Class, Error, Result};
use crate::files::{cannot_write, check_writable};
use crate::pattern::Document;
use crate::work::{in_place, on_thread};

const LEFT_AS_IT_IS: &str = "it was left as it is, so name another file";

#[pyclass(frozen, eq, module = "lifewright._native")]
#[derive(PartialEq)]
pub struct Census(analysis::Census);

#[pymethods]
impl Census {
    #[staticmethod]
    fn from_json(py: Python, text: &str) -> Result<Self> {
        in_place(py, || Ok(Self(analysis::Census::from_json(text)?)))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        on_thread(py, "Reading", move |_| {
            let census = File::open(&path).map_err(Into::into).and_then(census::read);
            census.map(Self).map_err(|error| Error::from(error).about(path.display()))
        })
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn rule(&self) -> &str {
        self.0.rule()
    }

    fn soups(&self) -> u64 {
        self.0.soups()
    }

    /// For each seed, the first number of each run of soups and the number after its last.
    fn ranges(&self) -> Vec<(&str, Vec<(u64, u64)>)> {
        self.0
            .seeds()
            .map(|seed| (seed, self.0.numbers(seed).iter().map(|run| (run.start, run.end)).collect()))
            .collect()
    }

    #[expect(clippy::type_complexity, reason = "these are the fields of `CensusRow` in Python")]
    fn rows(&self) -> Vec<(&str, Option<&str>, u64, Vec<(&str, u64)>)> {
        self.0.rows().into_iter().map(|row| (row.apgcode(), row.name(), row.count(), row.samples().collect())).collect()
    }

    fn plus(&self, py: Python, other: &Self) -> Result<Self> {
        in_place(py, || {
            let mut sum = self.0.clone();
            sum.merge(&other.0)?;
            Ok(Self(sum))
        })
    }

    fn html(&self, py: Python, most_rows: usize) -> PyResult<String> {
        let census = self.0.clone();
        on_thread(py, "Drawing", move |_| {
            Ok(census_table(&census, Rule::parse_in(census.rule(), &store::rule_sources()).ok().as_ref(), most_rows))
        })
    }
}

/// No other search or merge can write the file until this is closed.
#[pyclass(module = "lifewright._native")]
pub struct CensusFile {
    path: PathBuf,
    lock: Option<Lock>,
}

#[pymethods]
impl CensusFile {
    #[new]
    fn new(path: PathBuf) -> Result<Self> {
        check_writable(path.clone())?;
        // The working folder may change during a long search.
        let path = std::path::absolute(path)?;
        Ok(Self { lock: Lock::take(&path)?, path })
    }

    /// Whether it can be written again and again. A pipe or a device cannot.
    fn is_resumable(&self) -> bool {
        matches!(AtomicFile::target(&self.path), Ok(Some(_)))
    }

    fn earlier(&self, py: Python) -> PyResult<Option<Census>> {
        let path = self.path.clone();
        on_thread(py, "Reading", move |_| match census::earlier(&path) {
            Ok(census) => Ok(census.map(Census)),
            Err(error) => Err(Error::from(error).about(path.display()).with_advice(LEFT_AS_IT_IS)),
        })
    }

    fn check_nothing_lost(&self, earlier: &Census, sum: &Census) -> Result<()> {
        census::check_nothing_lost(&self.path, &earlier.0, &sum.0)
            .map_err(|error| Error::from(error).with_advice(LEFT_AS_IT_IS))
    }

    /// It is done in place, since a save that went on after Ctrl-C could replace a later one.
    fn save(&self, py: Python, census: &Census) -> Result<()> {
        let save = || save_atomically(&self.path, |out| writeln!(out, "{}", census.0.to_json()));
        in_place(py, || save().map_err(|error| cannot_write(&self.path, error)))
    }

    fn close(&mut self) {
        self.lock = None;
    }
}

/// It goes with work that fails or is interrupted.
#[pyclass(module = "lifewright._native")]
pub struct Search(Option<analysis::Search>);

impl Search {
    fn take(&mut self) -> Result<analysis::Search> {
        self.0.take().ok_or_else(|| Error::new(Class::Internal, "the search has ended"))
    }
}

#[pymethods]
impl Search {
    /// It is in the rule of `world`.
    #[new]
    fn new(world: &Document, seed: &str, start: u64, stop: u64, threads: usize) -> Result<Self> {
        Ok(Self(Some(analysis::Search::new(world.0.rule(), seed, start..stop)?.with_threads(threads))))
    }

    fn resume(&mut self, file: &CensusFile, earlier: &Census) -> Result<()> {
        let search = self.take()?.resuming(earlier.0.clone());
        self.0 =
            Some(search.map_err(|error| Error::from(error).about(file.path.display()).with_advice(LEFT_AS_IT_IS))?);
        Ok(())
    }

    fn census(&mut self) -> Result<Census> {
        let search = self.take()?;
        Ok(Census(self.0.insert(search).census().clone()))
    }

    /// Works for about this long, and says whether all soups are counted.
    fn work(&mut self, py: Python, seconds: f64) -> PyResult<bool> {
        let (mut search, time) = (self.take()?, Duration::from_secs_f64(seconds));
        let (search, progress) = on_thread(py, "Searching", move |job| {
            let progress = search.work(&job.budget().with_time(time))?;
            Ok((search, progress))
        })?;
        self.0 = Some(search);
        Ok(progress == Progress::Done)
    }
}
