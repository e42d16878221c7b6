//! Searches, censuses and their files. The package drives them, on this machine or on a cluster.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use lifewright_core::analysis::{self, RecordKind};
use lifewright_core::{Progress, Rule};
use lifewright_session::export::{census_caveat, census_table};
use lifewright_session::json;
use lifewright_session::store::census::{self, CensusFileError, CensusFormat, Lock};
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

    fn symmetry(&self) -> &str {
        self.0.symmetry()
    }

    fn caveat(&self) -> Option<String> {
        census_caveat(&self.0)
    }

    fn soup_name(&self, seed: &str, number: u64) -> String {
        self.0.soup_name(seed, number)
    }

    /// The kind, the value and the name of the soup.
    fn records(&self) -> Vec<(&str, u64, String)> {
        let records = RecordKind::ALL.iter().filter_map(|&kind| Some((kind.name(), self.0.record(kind)?)));
        records.map(|(kind, it)| (kind, it.value(), self.0.soup_name(it.soup().0, it.soup().1))).collect()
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
    format: CensusFormat,
    lock: Option<Lock>,
}

#[pymethods]
impl CensusFile {
    #[new]
    fn new(path: PathBuf) -> Result<Self> {
        check_writable(path.clone())?;
        // The working folder may change during a long search.
        let path = std::path::absolute(path)?;
        Ok(Self { lock: Lock::take(&path)?, format: CensusFormat::of(&path), path })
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

    fn check_nothing_lost(&self, py: Python, sum: &Census) -> PyResult<()> {
        let (path, sum) = (self.path.clone(), sum.0.clone());
        on_thread(py, "Reading", move |_| {
            let error = |error| match error {
                CensusFileError::WouldLose(..) => Error::from(error),
                _ => Error::from(error).about(path.display()),
            };
            census::check_nothing_lost(&path, &sum).map_err(|cause| error(cause).with_advice(LEFT_AS_IT_IS))
        })
    }

    /// It is done in place, since a save that went on after Ctrl-C could replace a later one.
    fn save(&self, py: Python, census: &Census) -> Result<()> {
        let save = || save_atomically(&self.path, |out| self.format.write(out, &census.0, &store::rule_sources()));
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
    /// It is in the rule of `world`. With no symmetry, its soups are given.
    #[new]
    fn new(world: &Document, seed: &str, symmetry: Option<&str>, soups: (u64, u64), threads: usize) -> Result<Self> {
        let search = match symmetry {
            Some(name) => analysis::Search::new(world.0.rule(), seed, soups.0..soups.1)?.with_symmetry(name.parse()?),
            None => analysis::Search::of_given_soups(world.0.rule(), seed)?,
        };
        Ok(Self(Some(search.with_threads(threads))))
    }

    fn give(&mut self, py: Python, soups: Vec<PyRef<Document>>) -> PyResult<()> {
        let (mut search, soups): (_, Vec<_>) = (self.take()?, soups.iter().map(|it| it.0.pattern().clone()).collect());
        self.0 = Some(on_thread(py, "Searching", move |_| Ok(search.give(soups).map(|()| search)?))?);
        Ok(())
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

#[pyfunction]
pub fn seed_of_given(py: Python, first: &Document) -> Result<String> {
    in_place(py, || Ok(census::seed_of_given(&first.0)))
}

/// The JSON of `lifewright survey`, for the rule of `world`. `soups` are a seed, a symmetry and a number.
#[pyfunction]
pub fn survey(
    py: Python,
    world: &Document,
    source: String,
    soups: (String, String, u64),
    threads: usize,
) -> PyResult<String> {
    let (seed, symmetry, soups) = soups;
    let rule = world.0.rule().clone();
    on_thread(py, "Surveying", move |job| {
        let mut survey = analysis::Survey::new(&rule, &seed, soups, symmetry.parse()?)?.with_threads(threads);
        let _ = survey.work(&job.budget())?;
        Ok(json::survey(&source, &survey).to_string())
    })
}
