//! The workspace's background work on files, and the questions that may come before it. All of it is plain values.

use std::sync::Arc;

use lifewright_core::{Document, Int};

use super::library::ThumbnailKey;
use crate::command::{Destination, LayerId};
use crate::document::SnapshotId;
use crate::export::ExportOptions;
use crate::files::read::{Choice, Opened, ReadOutcome, ReadRequest};
use crate::files::recovery::{Draft, DraftError, Listing};
use crate::files::tabs::Restored;
use crate::files::write::{OutputError, SharedProgress, Written};
use crate::frame::{Image, Question};
use crate::store::{MyPatterns, Overwrite, StoreError};
use crate::task::Task;

/// A task, and what the workspace must know to show it, cancel it and use its result.
pub(super) struct Job {
    /// The layer that started it. That layer gets the result, even if another is the current one by then.
    pub(super) layer: LayerId,
    pub(super) kind: JobKind,
    /// For the status line.
    pub(super) text: String,
    pub(super) progress: SharedProgress,
    pub(super) task: Task<Outcome>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum JobKind {
    /// Brings a pattern to a layer. A newer one for the same layer cancels it.
    Open,
    /// Writes the user's work. Closing waits for it.
    Save,
    /// Makes something that could be made again: a picture, or text for the clipboard.
    Export,
    /// The user neither sees nor cancels it.
    Hidden,
}

/// What a job returns.
pub(super) enum Outcome {
    Read(Box<ReadRequest>, ReadOutcome),
    Restored {
        id: String,
        draft: Box<Result<Draft, DraftError>>,
    },
    DraftsListed(Listing, Restored),
    /// `saved` is `None` for a picture.
    Written {
        destination: Destination,
        saved: Option<SavedSnapshot>,
        result: Result<Written, OutputError>,
    },
    /// `confirmation` is the message to show if it succeeded.
    Copied {
        confirmation: String,
        is_link: bool,
        text: Result<String, OutputError>,
    },
    MyPatternsChanged(Change, Result<(), StoreError>),
    Thumbnail(ThumbnailKey, Result<Arc<Image>, StoreError>),
}

/// The snapshot that a save puts in a file. It is noted when the save begins, because the user may go on editing.
pub(super) struct SavedSnapshot {
    pub(super) pattern_id: String,
    pub(super) id: SnapshotId,
    pub(super) generation: Int,
}

/// Where a pattern is to be saved.
pub(super) enum Target {
    File(Destination),
    MyPatterns(String),
}

pub(super) struct WriteRequest {
    pub(super) document: Document,
    pub(super) destination: Destination,
    pub(super) content: Content,
}

pub(super) enum Content {
    Pattern(SavedSnapshot),
    Picture(Box<ExportOptions>),
}

/// A change to My patterns.
pub(super) enum Change {
    Save { name: String, document: Box<Document>, saved: SavedSnapshot },
    Rename { from: String, to: String },
    Delete(String),
}

impl Change {
    pub(super) fn apply(&self, my_patterns: &MyPatterns, overwrite: Overwrite) -> Result<(), StoreError> {
        match self {
            Self::Save { name, document, .. } => my_patterns.save(name, document, overwrite),
            Self::Rename { from, to } => my_patterns.rename(from, to, overwrite),
            Self::Delete(name) => my_patterns.delete(name),
        }
    }
}

/// A question on the screen, and what its answer starts.
pub(super) struct Prompt {
    pub(super) question: Question,
    pub(super) layer: LayerId,
    pub(super) then: FollowUp,
}

pub(super) enum FollowUp {
    Write(WriteRequest),
    ChangeMyPatterns(Change),
    ReadAgain(ReadRequest, Vec<Choice>),
    Open(ReadRequest, Box<Opened>),
    /// Saves the one of these generations that is chosen.
    Save(Target, Vec<(Document, SavedSnapshot)>),
    Discard(Vec<String>),
}
