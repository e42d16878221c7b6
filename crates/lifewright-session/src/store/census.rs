//! Census files: reading one, and keeping two searches from losing each other's soups.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use lifewright_core::analysis::{Census, CensusError};
use lifewright_core::{Int, memory_limit};
use same_file::Handle;

use super::AtomicFile;

/// About a million kinds of object.
const LARGEST_FILE: u64 = 256 << 20;
/// A row takes about this many times the bytes in memory that it takes in the file.
const GROWTH_IN_MEMORY: u64 = 16;

#[derive(Debug, thiserror::Error)]
pub enum CensusFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Census(#[from] CensusError),
    #[error("a census may have at most {} MiB", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("the census is too large for {} MiB of memory", .0 >> 20)]
    OutOfMemory(u64),
    #[error("another search is writing {}", .0.display())]
    Locked(PathBuf),
    #[error("{} holds {}, which the sum lacks", .0.display(), .1)]
    WouldLose(PathBuf, String),
}

pub fn read(input: impl Read) -> Result<Census, CensusFileError> {
    let (mut bytes, most) = (Vec::new(), LARGEST_FILE.min(memory_limit() / GROWTH_IN_MEMORY));
    if input.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(match most {
            LARGEST_FILE => CensusFileError::TooLarge,
            _ => CensusFileError::OutOfMemory(memory_limit()),
        });
    }
    let text = String::from_utf8(bytes).map_err(|_| CensusError::Malformed("it is not text".into()))?;
    Ok(Census::from_json(&text)?)
}

/// The census that a save would replace. A pipe holds none, and nor does an empty file, as `mktemp` makes it.
pub fn earlier(path: &Path) -> Result<Option<Census>, CensusFileError> {
    let is_file = matches!(AtomicFile::target(path), Ok(Some(_)));
    let has_content = is_file && path.metadata().is_ok_and(|file| file.len() > 0);
    has_content.then(|| read(File::open(path)?)).transpose()
}

/// Fails if `earlier`, which is in `path`, has counted soups that `sum` has not.
pub fn check_nothing_lost(path: &Path, earlier: &Census, sum: &Census) -> Result<(), CensusFileError> {
    let lost = |soups: String| Err(CensusFileError::WouldLose(path.to_owned(), soups));
    if earlier.rule() != sum.rule() && earlier.soups() > 0 {
        return lost(format!("soups of {}", earlier.rule()));
    }
    let mut runs = earlier.seeds().flat_map(|seed| earlier.numbers(seed).iter().map(move |run| (seed, run)));
    // Runs that touch are joined, so one that the sum covers lies within a single run of the sum.
    let missing =
        runs.find(|(seed, run)| !sum.numbers(seed).iter().any(|it| it.start <= run.start && run.end <= it.end));
    missing.map_or(Ok(()), |(seed, run)| {
        lost(format!("soups among {:#} to {:#} of the seed \"{seed}\"", Int::from(run.start), Int::from(run.end - 1)))
    })
}

/// A lock on the file `.NAME.lock` beside the census. The census itself cannot carry it, as each save is a new file.
/// The system lets go of it when the process ends, so a file that a kill left behind stops nobody.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// `None` where the disk has no locks, which is no reason to refuse the work.
    pub fn take(census: &Path) -> Result<Option<Self>, CensusFileError> {
        let Ok(Some(target)) = AtomicFile::target(census) else { return Ok(None) };
        let name = [".".as_ref(), target.file_name().unwrap_or_default(), ".lock".as_ref()];
        let path = target.with_file_name(OsString::from_iter(name));
        loop {
            let Ok(file) = File::options().write(true).create(true).truncate(false).open(&path) else {
                return Ok(None);
            };
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(CensusFileError::Locked(census.to_owned()));
            }
            // The last holder may have deleted the file between the two calls above.
            let file = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == file) {
                return Ok(Some(Self { path, _file: file }));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
