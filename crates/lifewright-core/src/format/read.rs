//! The front door: files, streams and text, packed or not.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use super::context::{Context, check_budget};
use super::draft::Found;
use super::error::quoted;
use super::{Format, ReadError, ReadErrorKind, ReadOptions, Warning, png, text, zip};
use crate::{Document, RuleSources};

/// The most bytes that gzip or zip may unpack to.
pub(super) const MAX_UNPACKED: u64 = 8 << 30;
/// How deep gzip and zip may be nested. A browser that packs a download twice is not rare.
const MAX_NESTING: u32 = 4;

/// A document that was read, and what there is to say about it.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub(super) document: Document,
    pub(super) format: Format,
    pub(super) warnings: Vec<Warning>,
}

impl Loaded {
    /// The document.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The document alone.
    pub fn into_document(self) -> Document {
        self.document
    }

    /// The format that it was in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What the user should be told.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// For callers that will not see the warnings, lost cells are an error.
    fn whole(self) -> Result<Document, ReadError> {
        match self.warnings.iter().find(|warning| matches!(warning, Warning::CellsDropped(_))) {
            Some(warning) => Err(ReadError::new(ReadErrorKind::DoesNotFit, warning.to_string())),
            None => Ok(self.document),
        }
    }
}

/// One of the patterns of a file that may hold several.
#[derive(Clone, Debug)]
pub struct FileEntry {
    name: String,
    result: Result<Loaded, ReadError>,
}

impl FileEntry {
    /// The name that [`ReadOptions::with_entry`] takes: its path in a zip, its own name, or else its number.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The pattern, or why it could not be read.
    pub fn into_result(self) -> Result<Loaded, ReadError> {
        self.result
    }
}

/// Reading. The format is told from the content, and the untidiness of pasted text is passed over.
impl Document {
    /// Reads a file, with any `.rule` file beside it.
    ///
    /// # Errors
    /// If the file cannot be read, is not a pattern, is damaged, or has cells that do not fit on its own board.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::open_with(path, &ReadOptions::default())?.whole()
    }

    /// Reads a text, such as the clipboard's.
    ///
    /// ```
    /// use lifewright_core::Document;
    ///
    /// let glider = Document::parse("> Look:\n> x = 3, y = 3\n> 3o$2bo$bo!")?;
    /// assert_eq!(glider.pattern(), Document::parse("xq4_153")?.pattern());
    /// # Ok::<(), lifewright_core::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), &ReadOptions::default())?.whole()
    }

    /// Reads a file, with options and warnings.
    ///
    /// # Errors
    /// See [`ReadErrorKind`].
    pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, ReadError> {
        let (file, options) = open_file(path.as_ref(), options)?;
        Self::read(file, &options)
    }

    /// Reads a stream to its end. It needs no buffer of its own.
    ///
    /// # Errors
    /// See [`ReadErrorKind`].
    pub fn read(mut reader: impl Read, options: &ReadOptions) -> Result<Loaded, ReadError> {
        read_one(&mut reader, options)
    }

    /// Reads every pattern of a file, as [`read_all`](Self::read_all) does.
    ///
    /// # Errors
    /// If the file as a whole cannot be read.
    pub fn open_all(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<FileEntry>, ReadError> {
        let (file, options) = open_file(path.as_ref(), options)?;
        Self::read_all(file, &options)
    }

    /// Reads every pattern of a zip, of pygol's JSON or of a text that has several. Other files give one entry.
    ///
    /// ```
    /// use lifewright_core::{Document, ReadOptions};
    ///
    /// let post = "#N block\nx = 2, y = 2\n2o$2o!\n#N blinker\nx = 3, y = 1\n3o!";
    /// let entries = Document::read_all(post.as_bytes(), &ReadOptions::default())?;
    /// assert_eq!(entries.iter().map(|entry| entry.name()).collect::<Vec<_>>(), ["block", "blinker"]);
    /// # Ok::<(), lifewright_core::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If the stream as a whole cannot be read.
    pub fn read_all(mut reader: impl Read, options: &ReadOptions) -> Result<Vec<FileEntry>, ReadError> {
        let mut context = Context::new(options);
        let found = find(&mut reader, &mut context, 0)?;
        let entries = names(&found).into_iter().zip(found.drafts);
        Ok(entries
            .map(|(name, (_, draft))| FileEntry { name, result: draft.and_then(|draft| draft.finish(&context)) })
            .collect())
    }
}

fn open_file(path: &Path, options: &ReadOptions) -> Result<(File, ReadOptions), ReadError> {
    if path.is_dir() {
        return Err(ReadError::new(ReadErrorKind::Io, "this is a folder, not a pattern file"));
    }
    let file = File::open(path).map_err(ReadError::from_io)?;
    let beside = RuleSources::new().with_folder(path.parent().unwrap_or(path));
    Ok((file, options.clone().with_rule_sources(beside.followed_by(&options.rule_sources))))
}

fn read_one(reader: &mut dyn Read, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let mut context = Context::new(options);
    let mut found = find(reader, &mut context, 0)?;
    let names = names(&found);
    let count = names.len();
    if count == 0 {
        return Err(ReadError::not_a_pattern("the file's list of patterns is empty"));
    }
    let index = match &options.entry {
        Some(wanted) => choose(wanted, names)?,
        None if count == 1 || found.first_leads => 0,
        None => return Err(choices(ReadErrorKind::Ambiguous, &format!("the file holds {count} patterns"), names)),
    };
    let mut draft = found.drafts.swap_remove(index).1?;
    draft.warnings.extend((count > 1 && options.entry.is_none()).then_some(Warning::SeveralPatterns(count)));
    draft.finish(&context)
}

/// A name for each pattern. One that has none, or an earlier one's, goes by its number.
fn names(found: &Found) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    let names = found.drafts.iter().zip(1usize..).map(|((name, _), number)| match name.as_str() {
        "" => number.to_string(),
        name if seen.insert(name) => name.into(),
        name => format!("{name} ({number})"),
    });
    names.collect()
}

/// Tries the exact name, then the number, then the name without its case, spaces, folder and extension.
fn choose(wanted: &str, names: Vec<String>) -> Result<usize, ReadError> {
    let loose = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
    if let Some(index) = names.iter().position(|name| name == wanted).or_else(numbered) {
        return Ok(index);
    }
    let close = |name: &str| {
        let file = name.rsplit('/').next().unwrap_or(name);
        [name, file, stem(name)].map(loose).contains(&loose(wanted))
    };
    match (0..names.len()).filter(|&index| close(&names[index])).collect::<Vec<_>>()[..] {
        [index] => Ok(index),
        [] => Err(choices(ReadErrorKind::NoSuchEntry, &format!("the file has no pattern {}", quoted(wanted)), names)),
        _ => Err(choices(ReadErrorKind::Ambiguous, &format!("several patterns match {}", quoted(wanted)), names)),
    }
}

/// The name of an entry of a zip without its folder and its extensions.
fn stem(name: &str) -> &str {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let file = file.strip_suffix(".gz").unwrap_or(file);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

fn choices(kind: ReadErrorKind, problem: &str, names: Vec<String>) -> ReadError {
    const SHOWN: usize = 12;
    let shown = names.iter().take(SHOWN).map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    let more = if names.len() > SHOWN { format!(" and {} more", names.len() - SHOWN) } else { String::new() };
    ReadError::new(kind, format!("{problem}; choose with --entry from {shown}{more}")).with_entries(names)
}

/// Reads whatever the stream holds. `nesting` counts the archives around it.
pub(super) fn find(reader: &mut dyn Read, context: &mut Context, nesting: u32) -> Result<Found, ReadError> {
    if nesting > MAX_NESTING {
        return Err(ReadError::too_large(format!("archives are nested more than {MAX_NESTING} deep")));
    }
    let mut magic = Vec::new();
    reader.take(4).read_to_end(&mut magic).map_err(ReadError::from_io)?;
    let room = if nesting == 0 { u64::MAX } else { MAX_UNPACKED };
    let mut reader = Metered { reader: &mut magic.as_slice().chain(reader), options: context.options, room };
    match magic[..] {
        [0x1F, 0x8B, ..] => find(&mut MultiGzDecoder::new(reader), context, nesting + 1),
        [b'P', b'K', 3 | 5, 4 | 6] => zip::read(&read_whole(&mut reader, 4, context)?, context, nesting + 1),
        [0x89, b'P', b'N', b'G'] => Ok(png::read(&read_whole(&mut reader, 2, context)?, context)?.into()),
        _ => text::read(&mut reader, context),
    }
}

/// Ends a stream that is too long, or whose budget is spent.
struct Metered<'a> {
    reader: &'a mut dyn Read,
    options: &'a ReadOptions,
    room: u64,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        check_budget(self.options).map_err(io::Error::other)?;
        let count = self.reader.read(buffer)?;
        self.room = self.room.checked_sub(count as u64).ok_or_else(|| io::Error::other(unpacks_too_far()))?;
        Ok(count)
    }
}

pub(super) fn unpacks_too_far() -> ReadError {
    ReadError::too_large(format!("the file unpacks to more than {} GiB; unpack it first", MAX_UNPACKED >> 30))
}

/// All of a stream, for a format that cannot be read in order. Each byte is taken to need `weight` bytes of memory.
pub(super) fn read_whole(reader: &mut dyn Read, weight: u64, context: &Context) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    loop {
        match reader.take(1 << 16).read_to_end(&mut bytes).map_err(ReadError::from_io)? {
            0 => return Ok(bytes),
            count => context.spend(count as u64 * weight)?,
        }
    }
}
