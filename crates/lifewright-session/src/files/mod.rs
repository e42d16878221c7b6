//! Reading and writing. These are functions from plain values to plain values, for the workspace to run as tasks.

pub(crate) mod read;
pub(crate) mod recovery;
pub(crate) mod tabs;
pub(crate) mod write;

use std::path::{Path, PathBuf};

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A path that stays right in the list of recent files, whatever the working folder.
pub(crate) fn full_path(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
