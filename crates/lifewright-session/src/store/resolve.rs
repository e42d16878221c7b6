//! Finding the pattern that a person means by a word or a path.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Path};

use lifewright_core::{Document, Format, Loaded, ReadError, ReadOptions, Rule, analysis, library};

use super::my_patterns::{Found, MyPatterns, StoreError};
use super::names;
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
    /// It is a folder.
    #[error("{0} is a folder, not a pattern file")]
    Folder(String),
    /// It starts like a soup's name and does not go on like one.
    #[error("{0}: a soup is named soup:SEED:NUMBER, such as soup:abc:17")]
    Soup(String),
    /// Nothing has the name. These names are the most similar.
    #[error("no file or pattern is named \"{0}\"{suggestion}", suggestion = suggest(.1))]
    Unknown(String, Vec<String>),
}

/// Opens the first of these that `text` names: a file, standard input for `-`, one of the user's own patterns,
/// a library pattern (also as `library:NAME`), an apgcode, or `soup:SEED:NUMBER`.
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
        Err(_) if text.starts_with("soup:") => soup(text).ok_or_else(|| ResolveError::Soup(text.to_owned()))?,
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

fn looks_like_path(text: &str) -> bool {
    text.contains(path::is_separator)
        || text.rsplit_once('.').is_some_and(|(_, end)| Format::EXTENSIONS.contains(&&*end.to_lowercase()))
}

/// Includes the codes that hold no cells, so that the reader can say so.
fn is_apgcode(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_').filter(|_| !looks_like_path(text)) else { return false };
    ["xs", "xp", "xq", "yl", "zz", "ov"].contains(&prefix.trim_end_matches(|last: char| last.is_ascii_digit()))
}

fn soup(text: &str) -> Option<Document> {
    let (seed, number) = text.strip_prefix("soup:")?.rsplit_once(':')?;
    Some(Document::new(analysis::soup(seed, number.parse().ok()?), Rule::default()).with_name(text))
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
