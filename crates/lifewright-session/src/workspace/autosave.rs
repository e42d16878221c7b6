//! Storing the settings, unsaved work and the open tabs, without being asked.

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::error::WorkspaceError;
use crate::clock::unique_number;
use crate::document::{DocumentState, Snapshot, SnapshotId};
use crate::files::recovery::{self, Draft};
use crate::files::tabs::{self, StoredTab, TabList};
use crate::frame::UnsavedWork;
use crate::host::Host;
use crate::settings::Settings;
use crate::store::Storage;
use crate::task::{Task, take_result};

/// The most work that a crash can cost. Changes within this time are written together.
const DELAY: Duration = Duration::from_secs(1);

/// By id: what to write, or `None` to remove it.
type Drafts = BTreeMap<String, Option<Content>>;

enum Content {
    Pattern(Box<Draft>),
    Tabs(TabList),
}

#[derive(Default)]
pub(super) struct Autosave {
    /// The settings as they were last stored, or `None` if their file must not be written.
    pub(super) stored_settings: Option<Settings>,
    /// What earlier starts of the app left unsaved, the latest first.
    pub(super) offered: Vec<UnsavedWork>,
    /// The edit in the latest draft of each pattern that has one.
    drafted: HashMap<String, SnapshotId>,
    /// The ids among those that are only copies for tabs.
    copies: Vec<String>,
    /// The id of the list of tabs, and the list as it was last queued.
    tabs: Option<(String, TabList)>,
    queue: Drafts,
    /// What could not be written. It is tried again with the next batch.
    failed: Drafts,
    /// What is in the storage after the settings could not be written. They too are tried again with the next batch.
    old_settings: Option<Settings>,
    due: Option<Duration>,
    task: Option<Task<BatchResult>>,
    /// The last error that was reported. It is not reported again at every edit.
    reported: Option<String>,
}

struct Batch {
    storage: Arc<dyn Storage>,
    /// The settings now, and as they were last stored.
    settings: Option<(Settings, Settings)>,
    drafts: Drafts,
}

struct BatchResult {
    error: Option<WorkspaceError>,
    failed: Drafts,
    /// The settings that are still in the storage, if the new ones could not be written.
    old_settings: Option<Settings>,
}

impl Batch {
    fn write(self) -> BatchResult {
        let storage = &*self.storage;
        let failure =
            self.settings.and_then(|(now, before)| Some((now.store_changes(&before, storage).err()?, before)));
        let (error, old_settings) = failure.unzip();
        let mut result =
            BatchResult { error: error.map(WorkspaceError::Settings), failed: Drafts::new(), old_settings };
        // Writes go first, and a failure stops the removals: a restored draft must stay until its new copy is stored.
        let (writes, removals): (Vec<_>, Vec<_>) = self.drafts.into_iter().partition(|(_, draft)| draft.is_some());
        for (id, draft) in writes.into_iter().chain(removals) {
            let outcome = match &draft {
                Some(Content::Pattern(draft)) => Some(draft.store(storage, &id)),
                Some(Content::Tabs(list)) => Some(list.store(storage, &id)),
                None => result.failed.is_empty().then(|| recovery::remove(storage, &id)),
            };
            match outcome {
                Some(Ok(())) => continue,
                Some(Err(error)) => result.error = Some(WorkspaceError::Autosave(error)),
                None => {}
            }
            result.failed.insert(id, draft);
        }
        result
    }
}

impl Autosave {
    /// Queues a change to the draft of this pattern, if it needs one.
    pub(super) fn update(&mut self, state: &DocumentState) {
        let (id, dropped_id) = (&state.origin.id, dropped_id(state));
        if self.drafted.get(&dropped_id) == Some(&state.last_edit().id) {
            self.discard(dropped_id);
        }
        match state.unsaved_edit() {
            Some(edit) => self.draft(id.clone(), state, edit),
            None if self.drafted.contains_key(id) => self.discard(id.clone()),
            None => {}
        }
    }

    /// Keeps the last edit of `state`, which has since left the timeline, in a second draft of its pattern.
    pub(super) fn keep_dropped(&mut self, state: &DocumentState) {
        if let Some(edit) = state.unsaved_edit().filter(|edit| !state.origin.has_stored(edit.id)) {
            self.draft(dropped_id(state), state, edit);
        }
    }

    /// Sees to it that each of these patterns is stored, in its draft or in a copy, and gives those ids. Other copies go.
    pub(super) fn keep_patterns<'a>(&mut self, states: impl Iterator<Item = &'a DocumentState>) -> Vec<String> {
        let (mut ids, before) = (Vec::new(), mem::take(&mut self.copies));
        for state in states {
            if state.unsaved_edit().is_some() {
                ids.push(state.origin.id.clone());
            } else {
                let id = tabs::copy_id(&state.origin.id);
                self.draft(id.clone(), state, state.last_edit());
                self.copies.push(id.clone());
                ids.push(id);
            }
        }
        before.into_iter().filter(|id| !ids.contains(id)).for_each(|id| self.discard(id));
        ids
    }

    pub(super) fn noted_tab(&self, pattern: &str) -> Option<&StoredTab> {
        self.tabs.as_ref()?.1.tabs.iter().find(|tab| tab.pattern == pattern)
    }

    pub(super) fn keep_tabs(&mut self, list: Option<TabList>) {
        if self.tabs.as_ref().map(|(_, noted)| noted) != list.as_ref() {
            let id = self.tabs.take().map_or_else(|| tabs::list_id(&format!("{:016x}", unique_number())), |(id, _)| id);
            self.queue.insert(id.clone(), list.clone().map(Content::Tabs));
            self.tabs = list.map(|list| (id, list));
        }
    }

    fn draft(&mut self, id: String, state: &DocumentState, edit: &Snapshot) {
        if self.drafted.insert(id.clone(), edit.id) != Some(edit.id) {
            self.queue.insert(id, Some(Content::Pattern(Box::new(Draft::new(state, edit)))));
        }
    }

    pub(super) fn discard(&mut self, id: String) {
        self.offered.retain(|work| work.id != id);
        self.drafted.remove(&id);
        self.queue.insert(id, None);
    }

    pub(super) fn is_writing(&self) -> bool {
        self.task.is_some()
    }

    /// The error of a batch that has just been written, unless it has been reported before.
    pub(super) fn collect(&mut self) -> Option<WorkspaceError> {
        let result = take_result(&mut self.task)?.ok()?;
        let error = self.keep_failures(result);
        let before = mem::replace(&mut self.reported, error.as_ref().map(ToString::to_string));
        error.filter(|_| before != self.reported)
    }

    fn keep_failures(&mut self, result: BatchResult) -> Option<WorkspaceError> {
        (self.failed, self.old_settings) = (result.failed, result.old_settings);
        result.error
    }

    /// Starts to write the changes if they are due, or returns how long until they are.
    pub(super) fn tick(&mut self, host: &Host, settings: &Settings) -> Option<Duration> {
        let has_changes =
            !self.queue.is_empty() || self.stored_settings.as_ref().is_some_and(|stored| stored != settings);
        if !has_changes || self.is_writing() {
            return None;
        }
        let wait = self.due.get_or_insert(host.now() + DELAY).saturating_sub(host.now());
        if wait.is_zero() {
            let batch = self.take_batch(host, settings);
            self.task = Some(host.runner.start_once(|_| batch.write()));
        }
        Some(wait)
    }

    /// Writes everything now. The drafts of the `open` patterns are written even if they have not changed, because
    /// a copy of the app that could not tell that this one is running may have discarded them.
    pub(super) fn flush<'a>(
        &mut self,
        host: &Host,
        settings: &Settings,
        open: impl Iterator<Item = &'a DocumentState>,
    ) -> Result<(), WorkspaceError> {
        if let Some(Ok(result)) = self.task.take().map(Task::wait) {
            self.keep_failures(result);
        }
        for state in open.filter(|state| state.unsaved_edit().is_some()) {
            self.drafted.remove(&state.origin.id);
            self.update(state);
        }
        let result = self.take_batch(host, settings).write();
        self.keep_failures(result).map_or(Ok(()), Err)
    }

    fn take_batch(&mut self, host: &Host, settings: &Settings) -> Batch {
        self.stored_settings = self.old_settings.take().or(self.stored_settings.take());
        let changed = self.stored_settings.as_mut().filter(|stored| *stored != settings);
        let settings = changed.map(|stored| (settings.clone(), mem::replace(stored, settings.clone())));
        let mut drafts = mem::take(&mut self.failed);
        drafts.append(&mut self.queue);
        self.due = None;
        Batch { storage: host.storage.clone(), settings, drafts }
    }
}

fn dropped_id(state: &DocumentState) -> String {
    format!("{}-dropped", state.origin.id)
}
