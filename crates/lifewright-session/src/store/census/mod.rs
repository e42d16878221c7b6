//! Census files: reading and writing one, and keeping two searches from losing each other's soups.

mod csv;

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use lifewright_core::analysis::{Census, CensusError, CensusRow, Record, RecordKind};
use lifewright_core::{Document, Format, Int, Rule, RuleSources, memory_limit};
use same_file::Handle;

use super::AtomicFile;
use crate::export::{census_in_page, census_page};
use crate::random;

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
    #[error(
        "a CSV file does not say which soups were counted, so only a .json or .html census can be resumed or merged"
    )]
    Csv,
}

/// What a census file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CensusFormat {
    Json,
    Csv,
    Html,
}

impl CensusFormat {
    /// What the name says.
    pub fn named(path: &Path) -> Self {
        match path.extension().map(|end| end.to_string_lossy().to_lowercase()).as_deref() {
            Some("csv") => Self::Csv,
            Some("html" | "htm") => Self::Html,
            _ => Self::Json,
        }
    }

    /// What to save in `path`. JSON under the name of a CSV file stays JSON, as CSV would hold less.
    pub fn of(path: &Path) -> Self {
        let named = Self::named(path);
        if named == Self::Csv && matches!(earlier(path), Ok(Some(_))) { Self::Json } else { named }
    }

    /// The rule is looked up in `sources`, for the speeds of ships.
    pub fn write(self, mut out: impl Write, census: &Census, sources: &RuleSources) -> io::Result<()> {
        let rule = || Rule::parse_in(census.rule(), sources).ok();
        match self {
            Self::Json => writeln!(out, "{}", census.to_json()),
            Self::Csv => csv::write(out, census, rule().as_ref()),
            Self::Html => writeln!(out, "{}", census_page(census, rule().as_ref())),
        }
    }
}

/// The seed of given soups if the user names none. It is made from the first, so a file is not counted twice by mistake.
pub fn seed_of_given(first: &Document) -> String {
    let cells = Document::new(first.pattern().at_origin(), first.rule().clone());
    format!("{:016x}", random::seed(&cells.to_text(Format::Macrocell).unwrap_or_default()))
}

pub fn read(input: impl Read) -> Result<Census, CensusFileError> {
    let (mut bytes, most) = (Vec::new(), LARGEST_FILE.min(memory_limit() / GROWTH_IN_MEMORY));
    if input.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(match most {
            LARGEST_FILE => CensusFileError::TooLarge,
            _ => CensusFileError::OutOfMemory(memory_limit()),
        });
    }
    let (text, _, false) = encoding_rs::UTF_8.decode(&bytes) else {
        return Err(CensusError::Malformed("it is not text".into()).into());
    };
    if text.starts_with(csv::HEADER) {
        return Err(CensusFileError::Csv);
    }
    let in_page = text.starts_with('<').then(|| census_in_page(&text)).flatten();
    Ok(Census::from_json(in_page.unwrap_or(&text))?)
}

/// The census that a save would replace. A pipe holds none, and nor does an empty file, as `mktemp` makes it.
pub fn earlier(path: &Path) -> Result<Option<Census>, CensusFileError> {
    let is_file = matches!(AtomicFile::target(path), Ok(Some(_)));
    let has_content = is_file && path.metadata().is_ok_and(|file| file.len() > 0);
    has_content.then(|| read(File::open(path)?)).transpose()
}

/// Fails if `path` holds anything but a census whose soups `sum` has counted too.
pub fn check_nothing_lost(path: &Path, sum: &Census) -> Result<(), CensusFileError> {
    let lost = |soups: String| Err(CensusFileError::WouldLose(path.to_owned(), soups));
    let earlier = match earlier(path) {
        Ok(Some(earlier)) if earlier.soups() > 0 => earlier,
        Err(CensusFileError::Csv) if csv::is_within(File::open(path)?, sum) => return Ok(()),
        Err(CensusFileError::Csv) => return lost("counts".into()),
        other => return other.map(drop),
    };
    if earlier.check_alike(sum).is_err() {
        return lost(format!("soups of {}, {}", earlier.rule(), earlier.symmetry()));
    }
    let mut runs = earlier.seeds().flat_map(|seed| earlier.numbers(seed).iter().map(move |run| (seed, run)));
    // Runs that touch are joined, so one that the sum covers lies within a single run of the sum.
    let missing =
        runs.find(|(seed, run)| !sum.numbers(seed).iter().any(|it| it.start <= run.start && run.end <= it.end));
    if let Some((seed, run)) = missing {
        let (first, last) = (Int::from(run.start), Int::from(run.end - 1));
        return lost(format!("soups among {first:#} to {last:#} of the seed \"{seed}\""));
    }
    // The same numbers may stand for other given soups, or have been classified by another version.
    let value = |census: &Census, kind| census.record(kind).map(Record::value);
    if RecordKind::ALL.iter().any(|&kind| value(&earlier, kind) > value(sum, kind)) {
        return lost("a record".into());
    }
    let rows: HashMap<_, _> = sum.rows().into_iter().map(|row| (row.apgcode(), row)).collect();
    let is_kept = |old: &CensusRow| {
        let is_same = |(seed, number)| earlier.soup_name(seed, number) == sum.soup_name(seed, number);
        rows.get(old.apgcode()).is_some_and(|new| new.count() >= old.count()) && old.samples().all(is_same)
    };
    earlier
        .rows()
        .into_iter()
        .find(|row| !is_kept(row))
        .map_or(Ok(()), |row| lost(format!("finds of {}", row.apgcode())))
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
