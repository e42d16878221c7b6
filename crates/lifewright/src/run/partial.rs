//! Keeping the work of a run that could not end as asked.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use lifewright_core::{Budget, Document, Format, Int, RunError, Universe};

use super::{Args, Stop};
use crate::error::{Error, Result};
use crate::output::PatternFile;
use crate::terminal::{self, safe};

/// Says why the run stopped, saves its last generation beside `out`, and says how to go on.
pub(super) fn stopped(stop: Stop, universe: Universe, target: &Int, out: Option<&PatternFile>, args: &Args) -> Error {
    let generation = universe.generation();
    let out_of_memory = matches!(stop, Stop::Engine(RunError::OutOfMemory { .. }));
    let ending = match stop {
        Stop::Interrupted => {
            note!("Interrupted at generation {generation:#} of {target:#}.");
            Error::Interrupted
        }
        Stop::Engine(error) if out_of_memory => {
            terminal::error(format_args!("{error} at generation {generation:#}; --memory SIZE raises the limit"));
            Error::Reported
        }
        Stop::Engine(error) => return error.into(),
        Stop::Log(Error::ClosedPipe) => return Error::ClosedPipe,
        Stop::Log(error) => {
            error.show();
            Error::Reported
        }
    };
    let Some(out) = out else { return ending };
    let document = universe.document();
    // The engine's memory is needed for the save.
    drop(universe);
    match keep(&document, out) {
        Ok(Some(kept)) => {
            let steps = (target - &generation).to_string();
            let mut words = vec![kept.as_os_str(), "-g".as_ref(), steps.as_ref(), "-o".as_ref(), out.path.as_ref()];
            words.extend(args.format.iter().flat_map(|format| ["--format", format.name()].map(OsStr::new)));
            words.extend(args.pattern.options.reading.rule_folders.words());
            let words: Vec<_> = words.into_iter().map(quoted).collect();
            let advice = if out_of_memory { "To go on, with more memory" } else { "To go on" };
            note!("Generation {generation:#} is saved as {}. {advice}:", safe(kept.display()));
            note!("  lifewright run {}", words.join(" "));
        }
        Ok(None) => {}
        Err(error) => error.show(),
    }
    ending
}

/// Reports that a finished run could not be saved, and tries macrocell, which is the smallest and holds anything.
pub(super) fn unsaved(error: &Error, document: &Document, out: &PatternFile) -> Error {
    error.show();
    if let Some(file) = out.partial(Format::Macrocell)
        && file.save(document, &Budget::unlimited()).is_ok()
    {
        note!("So that the work is not lost, the result is saved as {}.", safe(file.path.display()));
    }
    Error::Reported
}

/// Saves in the format of `out`, and as macrocell if that lost something. Gives the file to go on from.
fn keep(document: &Document, out: &PatternFile) -> Result<Option<PathBuf>> {
    let Some((as_asked, whole)) = out.partial(out.format).zip(out.partial(Format::Macrocell)) else { return Ok(None) };
    let saved = as_asked.save(document, &Budget::unlimited());
    if out.format == Format::Macrocell || out.format == Format::Rle && saved.is_ok() {
        return saved.map(|_| Some(as_asked.path));
    }
    whole.save(document, &Budget::unlimited()).map(|_| Some(whole.path))
}

/// `word` as a shell needs it.
fn quoted(word: &OsStr) -> String {
    let word = safe(Path::new(word).display());
    if word.chars().all(|character| character.is_alphanumeric() || "-_./:+,".contains(character)) {
        word
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
