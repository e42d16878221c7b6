//! Reading and saving a census.

use std::path::{Path, PathBuf};

use lifewright_core::RuleSources;
use lifewright_core::analysis::Census;
use lifewright_session::store::census::{self, CensusFileError, CensusFormat, Lock};

use crate::error::{Context, Error, Result};
use crate::{interrupt, memory, output, source, terminal};

pub fn read(path: &Path) -> Result<Census> {
    let (name, input) = source::open_stream(path)?;
    memory::while_reading(|| census::read(input)).about(name)
}

/// The file of `-o`. No other search or merge can write it while this lives.
pub struct CensusFile {
    path: PathBuf,
    format: CensusFormat,
    sources: RuleSources,
    _lock: Option<Lock>,
}

impl CensusFile {
    /// `None` for standard output. Fails now if the file cannot be written, so that no long work is wasted.
    pub fn open(path: Option<&Path>, sources: RuleSources) -> Result<Option<Self>> {
        let Some(path) = path.filter(|path| !output::is_stdout(path)) else { return Ok(None) };
        output::check(path)?;
        // From here on a signal must let the lock's file be removed.
        interrupt::watch();
        let (_lock, format) = (Lock::take(path)?, memory::while_reading(|| CensusFormat::of(path)));
        if format != CensusFormat::named(path) {
            terminal::warning(format_args!("{} holds JSON and stays so; for CSV, name a new file", path.display()));
        }
        Ok(Some(Self { path: path.to_owned(), format, sources, _lock }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it can be written again and again. A pipe or a device cannot.
    pub fn is_file(&self) -> bool {
        output::is_file(&self.path)
    }

    pub fn is_resumable(&self) -> bool {
        self.is_file() && self.format != CensusFormat::Csv
    }

    pub fn check_nothing_lost(&self, sum: &Census) -> Result<()> {
        match memory::while_reading(|| census::check_nothing_lost(&self.path, sum)) {
            lost @ Err(CensusFileError::WouldLose(..)) => lost.map_err(Error::from),
            other => other.about(self.path.display()),
        }
        .map_err(left_as_it_is)
    }

    /// The census that the file holds now.
    pub fn earlier(&self) -> Result<Option<Census>> {
        memory::while_reading(|| census::earlier(&self.path)).about(self.path.display()).map_err(left_as_it_is)
    }

    pub fn save(&self, census: &Census) -> Result<()> {
        output::write(&self.path, |out| self.format.write(out, census, &self.sources))
    }
}

/// Adds to a reason why the file of `-o` cannot be replaced.
pub fn left_as_it_is(error: Error) -> Error {
    error.with_advice("it was left as it is, so name another file with -o")
}
