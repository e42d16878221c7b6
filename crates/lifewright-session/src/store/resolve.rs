//! Finding the pattern that a person means by a word or a path.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Path};

use lifewright_core::{Document, FileEntry, Format, Loaded, ReadError, ReadOptions, library};

use super::my_patterns::{Found, MyPatterns, StoreError};
use super::names;
use super::soup_name::{self, SoupError};
use crate::text::alternatives;

const MAX_SUGGESTIONS: usize = 4;

/// Why no pattern was found. The message names what was asked for.
#[derive(Debug, thiserror::Error)]
pub enum ResolveError {
    /// It is there, and cannot be read.
    #[error("{0}: {1}")]
    Read(String, ReadError),
    /// It is one of the user's own, and cannot be read.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// It looks like a path, and there is nothing there.
    #[error("{0}: there is no such file")]
    NoFile(String),
    /// It is a list of patterns with nothing in it.
    #[error("{0}: the file's list of patterns is empty")]
    Empty(String),
    /// It is a folder.
    #[error("{0} is a folder, not a pattern file")]
    Folder(String),
    /// It starts like a soup's name and does not go on like one.
    #[error("{0}: {1}")]
    Soup(String, SoupError),
    /// Nothing has the name. These names are the most similar.
    #[error("no file or pattern is named \"{0}\"{suggestion}", suggestion = suggest(.1))]
    Unknown(String, Vec<String>),
}

/// Opens the first of these that `text` names: a file, standard input for `-`, one of the user's own patterns,
/// a library pattern (also as `library:NAME`), an apgcode, or a soup.
pub fn resolve(text: impl AsRef<OsStr>, options: &ReadOptions, mine: &MyPatterns) -> Result<Found, ResolveError> {
    let path = Path::new(text.as_ref());
    let text = &*path.to_string_lossy();
    let found = |result: Result<Loaded, _>, source: &str| {
        result.map(Found::from).map_err(|cause| ResolveError::Read(source.to_owned(), cause))
    };
    if text == "-" {
        return found(Document::read(io::stdin().lock(), options), "standard input");
    }
    let on_disk = fs::metadata(path).map(|found| found.is_dir()).map_err(|error| error.kind());
    if on_disk == Ok(false) || on_disk == Err(ErrorKind::PermissionDenied) && looks_like_path(text) {
        return found(Document::open_with(path, options), text);
    }
    // A folder that cannot be listed must not stop the search of the library.
    let own = mine.names().unwrap_or_default();
    let same = |fold: fn(&str) -> String| {
        let wanted = fold(text);
        own.iter().find(|name| fold(name) == wanted)
    };
    if let Some(name) = same(str::to_owned).or_else(|| same(names::caseless)).or_else(|| same(names::loose)) {
        return Ok(mine.load_with(name, options)?);
    }
    let document = match library::find(text.strip_prefix("library:").unwrap_or(text)) {
        Ok(document) => document,
        Err(_) if is_apgcode(text) => return found(Document::read(text.as_bytes(), options), text),
        Err(_) if let Some(soup) = soup_name::open(text, options) => {
            return match soup {
                Ok(soup) => Ok(soup.into()),
                Err(SoupError::Read(cause)) => found(Err(cause), text),
                Err(cause) => Err(ResolveError::Soup(text.to_owned(), cause)),
            };
        }
        Err(_) if on_disk == Ok(true) => return Err(ResolveError::Folder(text.to_owned())),
        Err(_) if looks_like_path(text) => return Err(ResolveError::NoFile(text.to_owned())),
        Err(unknown) => {
            let near = own.into_iter().filter(|name| is_near(name, text)).take(MAX_SUGGESTIONS / 2);
            let near = near.chain(unknown.suggestions().iter().map(ToString::to_string));
            return Err(ResolveError::Unknown(text.to_owned(), near.take(MAX_SUGGESTIONS).collect()));
        }
    };
    found(options.apply(document), text)
}

/// A pattern, with its name in its file if that holds several.
pub type Entry = (Option<String>, Result<Found, ResolveError>);

/// As [`resolve`], but it gives every pattern of a file.
pub fn resolve_all(text: impl AsRef<OsStr>, options: &ReadOptions, mine: &MyPatterns) -> Vec<Entry> {
    let path = Path::new(text.as_ref());
    let (source, entries) = match fs::metadata(path) {
        _ if path == Path::new("-") => ("standard input".into(), Document::read_all(io::stdin().lock(), options)),
        Ok(found) if !found.is_dir() => (path.to_string_lossy(), Document::open_all(path, options)),
        _ => return vec![(None, resolve(text, options, mine))],
    };
    let entries = match entries {
        Ok(entries) if entries.is_empty() => return vec![(None, Err(ResolveError::Empty(source.into())))],
        Ok(entries) => entries,
        Err(cause) => return vec![(None, Err(ResolveError::Read(source.into(), cause)))],
    };
    let has_several = entries.len() > 1;
    let entry = |entry: FileEntry| {
        let name = has_several.then(|| entry.name().to_owned());
        let source = name.iter().fold(source.to_string(), |source, name| format!("{source}: {name}"));
        (name, entry.into_result().map(Found::from).map_err(|cause| ResolveError::Read(source, cause)))
    };
    entries.into_iter().map(entry).collect()
}

fn looks_like_path(text: &str) -> bool {
    text.contains(path::is_separator)
        || text.rsplit_once('.').is_some_and(|(_, end)| Format::EXTENSIONS.contains(&&*end.to_lowercase()))
}

/// Includes the codes that hold no cells, so that the reader can say so.
fn is_apgcode(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_').filter(|_| !looks_like_path(text)) else { return false };
    ["xs", "xp", "xq", "yl", "zz", "ov"].contains(&prefix.trim_end_matches(|last: char| last.is_ascii_digit()))
}

fn is_near(name: &str, text: &str) -> bool {
    let (name, text) = (names::loose(name), names::loose(text));
    name.contains(&text) || strsim::normalized_damerau_levenshtein(&name, &text) >= 0.6
}

fn suggest(names: &[String]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("\"{name}\"")).collect();
    match names {
        [] => String::new(),
        _ => format!("; did you mean {}?", alternatives(&quoted)),
    }
}
