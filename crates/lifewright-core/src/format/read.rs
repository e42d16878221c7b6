//! The front door: files, streams and text, packed or not.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::context::Context;
use super::draft::Found;
use super::error::quoted;
use super::unpack::find;
use super::{Format, ReadError, ReadErrorKind, ReadOptions, Warning};
use crate::{Document, RuleSources};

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
        let found = find(&mut reader, &mut context)?;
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
    let mut found = find(reader, &mut context)?;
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
