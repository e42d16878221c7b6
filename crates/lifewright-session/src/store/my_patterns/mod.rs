//! The user's own patterns: a plain RLE file each, named after the pattern.
//!
//! There is no index, so two copies of the app have nothing to overwrite, and a file put in the folder just appears.

mod own_names;

use std::io::{self, ErrorKind};
use std::sync::Arc;

use lifewright_core::{
    Document, Format, Loaded, Marks, ReadError, ReadErrorKind, ReadOptions, Rect, Warning, WriteError,
};

pub use self::own_names::OwnNames;
use super::home::{PATTERNS, read_options};
use super::names;
use super::storage::Storage;

/// Macrocell is for what is too large for RLE.
const FORMATS: [Format; 2] = [Format::Rle, Format::Macrocell];

/// A pattern, with what its reader has to say about it.
#[derive(Clone, Debug)]
pub struct Found {
    /// The pattern.
    pub document: Document,
    /// What the user should be told.
    pub warnings: Vec<Warning>,
    /// How its file drew the cells, and which it drew on the endless plane, if it was a picture in text.
    pub marks: Option<Marks>,
    pub picture: Option<Rect>,
}

impl Found {
    /// Whether its file quotes other patterns after it, which saving it there would lose.
    pub fn is_first_of_several(&self) -> bool {
        self.warnings.iter().any(|warning| matches!(warning, Warning::SeveralPatterns(_)))
    }
}

impl From<Loaded> for Found {
    fn from(loaded: Loaded) -> Self {
        Self {
            warnings: loaded.warnings().to_vec(),
            marks: loaded.marks().cloned(),
            picture: loaded.picture(),
            document: loaded.into_document(),
        }
    }
}

/// Whether the user has agreed to replace a pattern of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Fail with [`StoreError::Exists`].
    No,
    /// Replace it.
    Yes,
}

/// Why My patterns could not be read or changed.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The name is taken, in this or another letter case. Ask, and call again with [`Overwrite::Yes`].
    #[error("My patterns already has \"{0}\"")]
    Exists(String),
    /// No pattern has the name.
    #[error("My patterns has no \"{0}\"")]
    Missing(String),
    /// The name is blank.
    #[error("the pattern needs a name")]
    EmptyName,
    /// The name is too long for a file.
    #[error("the name is too long: the limit is {} bytes", names::MAX_STEM_BYTES)]
    LongName,
    /// The file is damaged, and has been moved out of the way.
    #[error("your pattern \"{name}\" is damaged ({cause}), and was set aside as {place}")]
    Damaged {
        /// The pattern's name.
        name: String,
        /// What is wrong with the file.
        cause: ReadError,
        /// Where the file is now.
        place: String,
    },
    /// The file stays, but cannot be opened now, for example because its rule file is missing.
    #[error("{0}: {1}")]
    Read(String, ReadError),
    /// No format can hold the pattern.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The storage failed, at this place.
    #[error("{0}: {1}")]
    Storage(String, io::Error),
}

/// What became of a pattern given to [`MyPatterns::import`], and under what name it is found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Imported {
    /// It was saved.
    New(String),
    /// The same pattern was there already.
    Known(String),
}

/// The user's own patterns. Names that differ only in letter case are one name.
#[derive(Clone, Debug)]
pub struct MyPatterns {
    storage: Arc<dyn Storage>,
}

#[derive(Clone)]
struct Saved {
    name: String,
    key: String,
    format: Format,
}

impl Saved {
    fn new(name: &str, format: Format) -> Result<Self, StoreError> {
        let name = names::tidy(name);
        let stem = names::to_stem(&name);
        match stem.len() {
            0 => Err(StoreError::EmptyName),
            1..=names::MAX_STEM_BYTES => {
                Ok(Self { name, key: format!("{PATTERNS}/{stem}.{}", format.extension()), format })
            }
            _ => Err(StoreError::LongName),
        }
    }

    fn from_file_name(file: &str) -> Option<Self> {
        let (stem, extension) = file.rsplit_once('.').filter(|_| !file.starts_with('.'))?;
        let format = FORMATS.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))?;
        Some(Self { name: names::from_stem(stem), key: format!("{PATTERNS}/{file}"), format })
    }
}

impl MyPatterns {
    /// The patterns in `storage`. Nothing is read until it is asked for.
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self { storage }
    }

    /// Where a person finds the files.
    pub fn place(&self) -> String {
        self.storage.locate(PATTERNS)
    }

    /// Every name, in alphabetical order.
    pub fn names(&self) -> Result<Vec<String>, StoreError> {
        let mut all: Vec<_> = self.all()?.into_iter().map(|saved| saved.name).collect();
        all.sort_by_cached_key(|name| names::caseless(name));
        Ok(all)
    }

    /// The names that have `query` in them, whatever the case, spaces and hyphens.
    pub fn search(&self, query: &str) -> Result<Vec<String>, StoreError> {
        let query = names::loose(query);
        Ok(self.names()?.into_iter().filter(|name| names::loose(name).contains(&query)).collect())
    }

    /// Opens a pattern. A damaged file is set aside.
    pub fn load(&self, name: &str) -> Result<Document, StoreError> {
        Ok(self.load_with(name, &read_options())?.document)
    }

    pub(crate) fn load_with(&self, name: &str, options: &ReadOptions) -> Result<Found, StoreError> {
        let saved = self.get(name)?;
        let bytes = self.bytes(&saved)?;
        let cause = match Document::read(&bytes[..], options) {
            Ok(loaded) => {
                let found = Found::from(loaded);
                return Ok(Found { document: found.document.with_name(saved.name), ..found });
            }
            Err(cause) => cause,
        };
        // The options may be at fault, so the file is read again without them.
        if !is_damage(&cause) || !Document::read(&bytes[..], &read_options()).is_err_and(|cause| is_damage(&cause)) {
            return Err(StoreError::Read(saved.name, cause));
        }
        match self.storage.set_aside(&saved.key) {
            Ok(place) => Err(StoreError::Damaged { name: saved.name, cause, place }),
            Err(_) => Err(StoreError::Read(self.storage.locate(&saved.key), cause)),
        }
    }

    /// Saves `document` under `name`.
    pub fn save(&self, name: &str, document: &Document, overwrite: Overwrite) -> Result<(), StoreError> {
        let (saved, bytes) = encode(name, document)?;
        self.put(&saved, &bytes, overwrite)
    }

    /// Saves `document` under `name`, cut to length and with a number after it if another pattern has that name.
    pub fn import(&self, name: &str, document: &Document) -> Result<Imported, StoreError> {
        let mut base = names::tidy(name);
        while names::to_stem(&base).len() > names::MAX_STEM_BYTES - " (1000000)".len() {
            base.pop();
        }
        let (mut name, mut number) = (base.clone(), 1);
        loop {
            let taken = match self.save(&name, document, Overwrite::No) {
                Err(StoreError::Exists(taken)) => taken,
                result => return result.map(|()| Imported::New(name)),
            };
            if let Some(old) = self.find(&taken)?
                && self.bytes(&old)? == encode(&taken, document)?.1
            {
                return Ok(Imported::Known(taken));
            }
            number += 1;
            name = format!("{base} ({number})");
        }
    }

    /// Gives a pattern another name. A crash on the way may leave the pattern under both names, but cannot lose it.
    pub fn rename(&self, name: &str, new_name: &str, overwrite: Overwrite) -> Result<(), StoreError> {
        let old = self.get(name)?;
        let new = Saved::new(new_name, old.format)?;
        let bytes = retitle(self.bytes(&old)?, &old.name, &new.name);
        if self.find(&new.name)?.is_none_or(|taken| taken.key != old.key) {
            self.put(&new, &bytes, overwrite)?;
            return self.remove(&old);
        }
        // Only the case changes, and on some disks the two names are one file.
        let spare = Saved { key: format!("{PATTERNS}/renaming {}", &new.key[PATTERNS.len() + 1..]), ..new.clone() };
        self.create(&spare, &bytes)?;
        self.remove(&old)?;
        self.create(&new, &bytes)?;
        self.remove(&spare)
    }

    /// Deletes a pattern.
    pub fn delete(&self, name: &str) -> Result<(), StoreError> {
        self.remove(&self.get(name)?)
    }

    fn all(&self) -> Result<Vec<Saved>, StoreError> {
        let files = self.storage.list(PATTERNS).map_err(self.failure(PATTERNS))?;
        Ok(files.iter().filter_map(|file| Saved::from_file_name(file)).collect())
    }

    fn find(&self, name: &str) -> Result<Option<Saved>, StoreError> {
        let wanted = names::caseless(&names::tidy(name));
        let same = self.all()?.into_iter().filter(|saved| saved.name == name || names::caseless(&saved.name) == wanted);
        Ok(same.min_by_key(|saved| saved.name != name))
    }

    fn get(&self, name: &str) -> Result<Saved, StoreError> {
        self.find(name)?.ok_or_else(|| StoreError::Missing(name.to_owned()))
    }

    fn bytes(&self, saved: &Saved) -> Result<Vec<u8>, StoreError> {
        let bytes = self.storage.read(&saved.key).map_err(self.failure(&saved.key))?;
        bytes.ok_or_else(|| StoreError::Missing(saved.name.clone()))
    }

    fn put(&self, new: &Saved, bytes: &[u8], overwrite: Overwrite) -> Result<(), StoreError> {
        match (self.find(&new.name)?, overwrite) {
            (Some(old), Overwrite::No) => Err(StoreError::Exists(old.name)),
            (None, Overwrite::No) => self.create(new, bytes),
            (Some(old), Overwrite::Yes) if old.format != new.format => {
                self.create(new, bytes).and_then(|()| self.remove(&old))
            }
            (old, Overwrite::Yes) => {
                let key = &old.as_ref().unwrap_or(new).key;
                self.storage.write(key, bytes).map_err(self.failure(key))
            }
        }
    }

    /// Another copy of the app may have taken the name since it was looked up.
    fn create(&self, saved: &Saved, bytes: &[u8]) -> Result<(), StoreError> {
        self.storage.create(&saved.key, bytes).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => StoreError::Exists(saved.name.clone()),
            _ => self.failure(&saved.key)(error),
        })
    }

    fn remove(&self, saved: &Saved) -> Result<(), StoreError> {
        self.storage.remove(&saved.key).map_err(self.failure(&saved.key))
    }

    fn failure(&self, key: &str) -> impl FnOnce(io::Error) -> StoreError {
        move |error| StoreError::Storage(self.storage.locate(key), error)
    }
}

fn encode(name: &str, document: &Document) -> Result<(Saved, Vec<u8>), StoreError> {
    let named = document.clone().with_name(names::tidy(name));
    let as_format = |format| Ok((Saved::new(name, format)?, named.to_text(format)?.into_bytes()));
    as_format(Format::Rle).or_else(|_: StoreError| as_format(Format::Macrocell))
}

/// Whether the file itself is at fault, and not the options or the rule files that are installed.
pub(crate) fn is_damage(error: &ReadError) -> bool {
    matches!(error.kind(), ReadErrorKind::NotAPattern | ReadErrorKind::Malformed | ReadErrorKind::CutShort)
}

/// Changes only the line that holds the name, and keeps the rest of the file as it was written.
fn retitle(bytes: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    match String::from_utf8(bytes) {
        Ok(text) => text.replacen(&format!("#N {old}\n"), &format!("#N {new}\n"), 1).into_bytes(),
        Err(other) => other.into_bytes(),
    }
}

#[cfg(test)]
mod tests;
