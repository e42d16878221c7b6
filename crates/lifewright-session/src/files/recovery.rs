//! Drafts: stored copies of unsaved work. Each edited pattern has one file, named by its id, so two copies of the app
//! never write the same file.

use lifewright_core::{Document, Format, Loaded, ReadError, ReadErrorKind, ReadOptions, Topology, WriteError};
use serde::{Deserialize, Serialize};

use crate::document::{DocumentState, Snapshot};
use crate::frame::UnsavedWork;
use crate::store::versioned::{self, StoredFileError};
use crate::store::{RECOVERY, Storage};
use crate::text;

const FORMAT: u32 = 1;

/// The start of a run and its last edit. The generations after that can be computed again.
pub(crate) struct Draft {
    title: String,
    start: Document,
    /// The last edit, if it came after the start.
    edit: Option<Document>,
    /// Whether it was loaded onto the endless plane, to keep cells that lay outside its grid.
    pub(crate) lost_edges: bool,
}

/// The patterns are the text of a pattern file.
#[derive(Serialize, Deserialize)]
struct Stored {
    title: String,
    summary: String,
    start: String,
    edit: Option<String>,
    /// The copy of the app that wrote it. No other offers the work while that one is running.
    #[serde(default)]
    owner: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    #[error("that work is no longer there. Another window may have restored it")]
    Gone,
    #[error("cannot restore {place}: {cause}")]
    Read { place: String, cause: ReadError },
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    File(#[from] StoredFileError),
}

/// The stored drafts, the latest first, and what went wrong with others.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) drafts: Vec<UnsavedWork>,
    pub(crate) errors: Vec<StoredFileError>,
}

impl Draft {
    pub(crate) fn new(state: &DocumentState, edit: &Snapshot) -> Self {
        let (start, as_document) =
            (state.history().start(), |snapshot: &Snapshot| snapshot.put_in(state.document().clone()));
        Self {
            title: state.title(),
            start: as_document(start),
            edit: (start.id != edit.id).then(|| as_document(edit)),
            lost_edges: false,
        }
    }

    pub(crate) fn into_state(self) -> DocumentState {
        DocumentState::restored(self.title, self.start, self.edit)
    }

    pub(crate) fn store(&self, storage: &dyn Storage, id: &str) -> Result<(), DraftError> {
        let Self { title, start, edit, .. } = self;
        let stored = Stored {
            title: title.clone(),
            summary: format!("{title}, {}", text::cells(&edit.as_ref().unwrap_or(start).pattern().population())),
            start: to_text(start)?,
            edit: edit.as_ref().map(to_text).transpose()?,
            owner: storage.running_as(),
        };
        Ok(versioned::write(storage, &key(id), FORMAT, stored)?)
    }

    pub(crate) fn load(storage: &dyn Storage, id: &str, options: &ReadOptions) -> Result<Self, DraftError> {
        let stored: Stored = versioned::read(storage, &key(id), FORMAT)?.ok_or(DraftError::Gone)?;
        let read = |options: &ReadOptions| {
            let parse = |text: &String| Document::read(text.as_bytes(), options).map(Loaded::into_document);
            let (start, edit) = (parse(&stored.start)?, stored.edit.as_ref().map(parse).transpose()?);
            Ok(Self { title: stored.title.clone(), start, edit, lost_edges: false })
        };
        let draft = read(options).or_else(|error: ReadError| match error.kind() {
            // An older version may have stored cells that lie outside their grid.
            ReadErrorKind::DoesNotFit => {
                Ok(Self { lost_edges: true, ..read(&options.clone().with_topology(Topology::endless()))? })
            }
            _ => Err(error),
        });
        draft.map_err(|cause| DraftError::Read { place: storage.locate(&key(id)), cause })
    }
}

pub(crate) fn remove(storage: &dyn Storage, id: &str) -> Result<(), DraftError> {
    Ok(storage.remove(&key(id)).map_err(StoredFileError::io(storage, &key(id)))?)
}

pub(crate) fn list(storage: &dyn Storage) -> Listing {
    let mut listing = Listing::default();
    let names = storage.list(RECOVERY).map_err(StoredFileError::io(storage, RECOVERY));
    let mut names = names.map_err(|error| listing.errors.push(error)).unwrap_or_default();
    names.sort();
    for id in names.iter().rev().filter_map(|name| name.strip_suffix(".json")) {
        match versioned::read(storage, &key(id), FORMAT) {
            Ok(Some(Stored { owner: Some(owner), .. })) if storage.is_running(&owner) => {}
            Ok(Some(Stored { summary, .. })) => listing.drafts.push(UnsavedWork { id: id.into(), summary }),
            // A newer version's draft is left for that version to offer.
            Ok(None) | Err(StoredFileError::Newer { .. }) => {}
            Err(error) => listing.errors.push(error),
        }
    }
    listing
}

pub(super) fn key(id: &str) -> String {
    format!("{RECOVERY}/{id}.json")
}

/// Macrocell is compact for any pattern, but only RLE carries a rule's file, which the next start may not find.
fn to_text(document: &Document) -> Result<String, WriteError> {
    let with_rule_file = document.rule().source().and_then(|_| document.to_text(Format::Rle).ok());
    with_rule_file.map_or_else(|| document.to_text(Format::Macrocell), Ok)
}
