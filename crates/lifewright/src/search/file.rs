//! Reading and saving a census.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lifewright_core::analysis::Census;
use lifewright_session::store::census::{self, Lock};

use crate::error::{Context, Error, Result};
use crate::{interrupt, memory, output};

pub fn read(path: &Path) -> Result<Census> {
    let read = || if path == Path::new("-") { census::read(io::stdin()) } else { census::read(File::open(path)?) };
    memory::while_reading(read).about(path.display())
}

/// The file of `-o`. No other search or merge can write it while this lives.
pub struct CensusFile {
    path: PathBuf,
    _lock: Option<Lock>,
}

impl CensusFile {
    /// `None` for standard output. Fails now if the file cannot be written, so that no long work is wasted.
    pub fn open(path: Option<&Path>) -> Result<Option<Self>> {
        let Some(path) = path.filter(|path| !output::is_stdout(path)) else { return Ok(None) };
        output::check(path)?;
        // From here on a signal must let the lock's file be removed.
        interrupt::watch();
        Ok(Some(Self { path: path.to_owned(), _lock: Lock::take(path)? }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it can be written again and again, and read back. A pipe or a device cannot.
    pub fn is_resumable(&self) -> bool {
        output::is_file(&self.path)
    }

    /// The census that the file holds now.
    pub fn earlier(&self) -> Result<Option<Census>> {
        memory::while_reading(|| census::earlier(&self.path)).about(self.path.display()).map_err(left_as_it_is)
    }

    pub fn save(&self, census: &Census) -> Result<()> {
        output::write(&self.path, |out| writeln!(out, "{}", census.to_json()))
    }
}

/// Adds to a reason why the file of `-o` cannot be replaced.
pub fn left_as_it_is(error: Error) -> Error {
    error.with_advice("it was left as it is, so name another file with -o")
}
