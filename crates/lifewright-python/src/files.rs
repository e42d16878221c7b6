//! Saving patterns, and the library and My patterns.

use std::io::Write;
use std::path::{Path, PathBuf};

use lifewright_core::{Format, WriteError, WriteOptions, library};
use lifewright_session::json::{Listed, OWN_CATEGORY};
use lifewright_session::store::{self, AtomicFile, Imported, MyPatterns, save_atomically};
use pyo3::prelude::*;

use crate::error::{Class, Error, Result, warn};
use crate::pattern::Document;
use crate::work::{cancellable, is_small, on_thread};

pub fn cannot_write(path: &Path, error: impl Into<Error>) -> Error {
    error.into().about(format!("cannot write {}", path.display()))
}

#[pyfunction]
pub fn to_text(py: Python, document: &Document, format: &str) -> PyResult<String> {
    let (document, format) = (document.0.clone(), format.parse::<Format>().map_err(Error::from)?);
    cancellable(py, "Writing", is_small(&document), move |budget| Ok(document.to_text_within(format, budget)?))
}

#[pyfunction]
pub fn save(py: Python, document: &Document, path: PathBuf, format: Option<&str>) -> PyResult<()> {
    let (document, subject) = (document.0.clone(), path.display().to_string());
    let options = write_options(&path, format)?;
    let warnings = on_thread(py, "Saving", move |job| {
        let saved = save_atomically(&path, |out| document.write_with(out, &options.with_budget(job.budget())));
        saved.map_err(|error: WriteError| cannot_write(&path, error))
    })?;
    warn(py, &subject, &warnings)
}

fn write_options(path: &Path, format: Option<&str>) -> Result<WriteOptions> {
    let is_gzip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let has_extension =
        if is_gzip { path.with_extension("").extension().is_some() } else { path.extension().is_some() };
    let named = if has_extension {
        Format::from_path(path).filter(|it| Format::WRITABLE.contains(it))
    } else {
        Some(Format::Rle)
    };
    let format = format.map(str::parse).transpose()?.or(named).ok_or_else(|| {
        let mut known: Vec<_> = Format::WRITABLE.iter().map(|format| format.extension()).collect();
        known.dedup();
        let advice = format!("end the name in .{}, or choose with format=; render() makes pictures", known.join(", ."));
        Error::input(advice).about(path.display())
    })?;
    Ok(WriteOptions::new(format).with_gzip(is_gzip))
}

/// Fails now if `path` cannot be written, so that no long work is wasted.
#[pyfunction]
pub fn check_writable(path: PathBuf) -> Result<()> {
    AtomicFile::check(&path).map_err(|error| cannot_write(&path, error))
}

#[pyfunction]
pub fn save_bytes(py: Python, path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    let bytes = bytes.to_vec();
    on_thread(py, "Saving", move |_| {
        save_atomically(&path, |out| out.write_all(&bytes)).map_err(|error| cannot_write(&path, error))
    })
}

fn mine() -> MyPatterns {
    MyPatterns::new(store::user_storage())
}

/// The lines of `lifewright patterns --json`, as one list.
#[pyfunction]
pub fn patterns(py: Python, query: String) -> PyResult<String> {
    on_thread(py, "Listing", move |_| {
        let own = mine().search(if query.eq_ignore_ascii_case(OWN_CATEGORY) { "" } else { &query })?;
        let all =
            library::search(&query).into_iter().map(Listed::entry).chain(own.iter().map(|name| Listed::own(name)));
        serde_json::to_string(&all.collect::<Vec<_>>()).map_err(|error| Error::new(Class::Internal, error))
    })
}

/// Returns the name that it has in My patterns.
#[pyfunction]
pub fn add_pattern(py: Python, document: &Document, name: String) -> PyResult<String> {
    let document = document.0.clone();
    on_thread(py, "Saving", move |_| {
        let (Imported::New(name) | Imported::Known(name)) = mine().import(&name, &document)?;
        Ok(name)
    })
}

#[pyfunction]
pub fn delete_pattern(py: Python, name: String) -> PyResult<()> {
    on_thread(py, "Deleting", move |_| Ok(mine().delete(&name)?))
}
