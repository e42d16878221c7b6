//! Unsaved work on disk: one file for each pattern that has been edited, under a name that no other copy of the app uses.

use std::error::Error;

use lifewright_core::{Budget, Document, Format, ReadOptions, WriteError};
use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::host::unique_number;
use crate::settings::{Unread, Versioned, set_aside};
use crate::store::{RECOVERY, Storage};
use crate::{UnsavedWork, words};

const FORMAT: u32 = 1;

/// What is worth keeping of a pattern. The generations after the last edit can be computed again.
pub(crate) struct Draft {
    pub(crate) title: String,
    pub(crate) start: Document,
    /// The last edit, if it came after the start.
    pub(crate) edit: Option<Document>,
}

/// The patterns are the text of a pattern file.
#[derive(Serialize, Deserialize)]
struct Stored {
    title: String,
    summary: String,
    start: String,
    edit: Option<String>,
}

/// A name for a draft. Later ones sort after earlier ones.
pub(crate) fn new_id() -> String {
    let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    format!("{:015}-{:016x}", time.as_millis(), unique_number())
}

fn key(id: &str) -> String {
    format!("{RECOVERY}/{id}.json")
}

/// Stores `draft`, or removes the stored one if there is none.
pub(crate) fn store(storage: &dyn Storage, id: &str, draft: Option<&Draft>) -> Result<(), Box<dyn Error>> {
    let Some(Draft { title, start, edit }) = draft else { return Ok(storage.remove(&key(id))?) };
    let content = Stored {
        title: title.clone(),
        summary: format!("{title}, {}", words::cells(&edit.as_ref().unwrap_or(start).pattern().population())),
        start: text_of(start)?,
        edit: edit.as_ref().map(text_of).transpose()?,
    };
    Ok(storage.write(&key(id), &serde_json::to_vec_pretty(&Versioned { format: FORMAT, content })?)?)
}

/// Macrocell is compact for any pattern, but only RLE carries a rule's file, which the next start may not find.
fn text_of(document: &Document) -> Result<String, WriteError> {
    let with_rule_file = document.rule().source().and_then(|_| document.to_text(Format::Rle).ok());
    with_rule_file.map_or_else(|| document.to_text(Format::Macrocell), Ok)
}

/// The stored drafts, the latest first, and what to tell the user about damaged ones.
pub(crate) fn list(storage: &dyn Storage) -> (Vec<UnsavedWork>, Vec<String>) {
    let (mut found, mut problems) = (Vec::new(), Vec::new());
    let mut names = storage.list(RECOVERY).unwrap_or_else(|error| {
        problems.push(format!("Cannot look for unsaved work in {}: {error}", storage.locate(RECOVERY)));
        Vec::new()
    });
    names.sort();
    for id in names.iter().rev().filter_map(|name| name.strip_suffix(".json")) {
        match read(storage, id) {
            Ok(stored) => found.extend(stored.map(|stored| UnsavedWork { id: id.into(), summary: stored.summary })),
            Err(problem) => problems.push(problem),
        }
    }
    (found, problems)
}

/// `None` if the file is gone, or is left for the newer version that wrote it.
fn read(storage: &dyn Storage, id: &str) -> Result<Option<Stored>, String> {
    let key = key(id);
    let bytes = storage.read(&key).map_err(|error| format!("Cannot read {}: {error}", storage.locate(&key)))?;
    match bytes.map(|bytes| Versioned::read(&bytes, FORMAT)) {
        None | Some(Err(Unread::Newer)) => Ok(None),
        Some(Ok(stored)) => Ok(Some(stored)),
        Some(Err(Unread::Damaged(cause))) => {
            Err(set_aside(storage, &key, "A file of unsaved work", &cause).unwrap_or_else(|problem| problem))
        }
    }
}

pub(crate) fn load(storage: &dyn Storage, id: &str, options: ReadOptions, budget: &Budget) -> Result<Draft, String> {
    let stored = read(storage, id)?.ok_or("That work is no longer there. Another window may have restored it.")?;
    let options = options.with_budget(budget.clone());
    let parse = |text: &String| match Document::read(text.as_bytes(), &options) {
        Ok(loaded) => Ok(loaded.into_document()),
        Err(error) => Err(format!("Cannot restore {}: {error}", storage.locate(&key(id)))),
    };
    Ok(Draft { start: parse(&stored.start)?, edit: stored.edit.as_ref().map(parse).transpose()?, title: stored.title })
}
