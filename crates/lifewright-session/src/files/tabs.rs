//! The list of a workspace's layers, stored so that the next start can open them again.
//!
//! A layer with unsaved work is found in its draft. Any other has a copy of the same form, in a folder of its own.

use std::path::PathBuf;

use lifewright_core::{Int, ReadOptions, Rect};
use serde::{Deserialize, Serialize};

use super::recovery::{self, Draft, DraftError};
use crate::store::versioned::{self, StoredFileError};
use crate::store::{RECOVERY, Storage};

const FORMAT: u32 = 1;
const FOLDER: &str = "tabs";
/// It sorts after the digits of a pattern's id, so a list is written after the patterns that it names.
const LIST: &str = "list-";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TabList {
    pub(crate) tabs: Vec<StoredTab>,
    pub(crate) current: usize,
    /// The copy of the app that wrote it. No other opens the tabs while that one is running.
    pub(crate) owner: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredTab {
    /// The id of its draft or its copy.
    pub(crate) pattern: String,
    pub(crate) path: Option<PathBuf>,
    /// These numbers may be of any size.
    pub(crate) generation: String,
    /// x, y, width and height.
    pub(crate) view: [String; 4],
}

pub(crate) struct RestoredTab {
    pub(crate) stored: StoredTab,
    pub(crate) draft: Draft,
    pub(crate) is_current: bool,
}

/// What the starts that have ended left open.
#[derive(Default)]
pub(crate) struct Restored {
    pub(crate) tabs: Vec<RestoredTab>,
    /// The ids of the lists that they came from.
    pub(crate) lists: Vec<String>,
    pub(crate) errors: Vec<DraftError>,
}

impl StoredTab {
    pub(crate) fn is_unsaved(&self) -> bool {
        !self.pattern.starts_with(FOLDER)
    }

    pub(crate) fn generation(&self) -> Option<Int> {
        self.generation.parse().ok()
    }

    pub(crate) fn view(&self) -> Option<Rect> {
        let [x, y, width, height] = self.view.each_ref().map(|number| number.parse::<Int>().ok());
        Some(Rect::new(x?, y?, width?, height?))
    }
}

impl TabList {
    pub(crate) fn store(&self, storage: &dyn Storage, id: &str) -> Result<(), DraftError> {
        Ok(versioned::write(storage, &recovery::key(id), FORMAT, self)?)
    }
}

/// The id of the copy of a pattern that has no draft.
pub(crate) fn copy_id(pattern: &str) -> String {
    format!("{FOLDER}/{pattern}")
}

pub(crate) fn list_id(name: &str) -> String {
    format!("{FOLDER}/{LIST}{name}")
}

pub(crate) fn restore(storage: &dyn Storage, options: &ReadOptions) -> Restored {
    let (mut restored, folder) = (Restored::default(), format!("{RECOVERY}/{FOLDER}"));
    let names = storage.list(&folder).map_err(StoredFileError::io(storage, &folder));
    let names = names.map_err(|error| restored.errors.push(error.into())).unwrap_or_default();
    for id in names.iter().filter_map(|name| name.strip_prefix(LIST)?.strip_suffix(".json")).map(list_id) {
        let list: TabList = match versioned::read(storage, &recovery::key(&id), FORMAT) {
            Ok(Some(list)) => list,
            // A newer version's tabs are left for that version.
            Ok(None) | Err(StoredFileError::Newer { .. }) => continue,
            Err(error) => {
                restored.errors.push(error.into());
                continue;
            }
        };
        if list.owner.is_some_and(|owner| storage.is_running(&owner)) {
            continue;
        }
        for (index, stored) in list.tabs.into_iter().enumerate() {
            match Draft::load(storage, &stored.pattern, options) {
                Ok(draft) => restored.tabs.push(RestoredTab { stored, draft, is_current: index == list.current }),
                Err(error) => restored.errors.push(error),
            }
        }
        restored.lists.push(id);
    }
    restored
}
