//! Keeping the settings and unsaved work, without being asked.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use lifewright_core::Budget;

use super::Session;
use super::chores::Kind;
use super::work::Work;
use crate::history::{History, Moment};
use crate::recovery::{self, Draft};
use crate::store::Storage;
use crate::task::{Task, take_result, wait_for};
use crate::{Level, Settings, UnsavedWork};

/// The most work that a crash can cost. Changes within this time are written together.
const DELAY: Duration = Duration::from_secs(1);

pub(super) struct Autosave {
    /// The settings as they were last stored, or `None` if the file is not ours to write.
    settings: Option<Settings>,
    /// The edit in the last draft that was queued for the pattern on the desk.
    drafted: Option<Arc<Moment>>,
    /// Drafts to write, or to remove, by id.
    queue: BTreeMap<String, Option<Draft>>,
    due: Option<Duration>,
    writing: Option<Task<Written>>,
    /// Drafts that could not be written, to be tried again with the next ones.
    failed: BTreeMap<String, Option<Draft>>,
    /// The last problem that was reported, which is not worth a message at every edit.
    complaint: Option<String>,
    offered: Vec<UnsavedWork>,
}

/// One batch of writing.
struct Batch {
    storage: Arc<dyn Storage>,
    /// The settings now and as they were.
    settings: Option<(Settings, Settings)>,
    drafts: BTreeMap<String, Option<Draft>>,
}

#[derive(Default)]
struct Written {
    problem: Option<String>,
    failed: BTreeMap<String, Option<Draft>>,
}

impl Batch {
    fn write(self) -> Written {
        let storage = &*self.storage;
        let stored = self.settings.map(|(now, before)| now.store_changes(&before, storage));
        let mut written =
            Written { problem: stored.and_then(|stored| stored.unwrap_or_else(Some)), ..Written::default() };
        // Writes go first, and a failure stops the removals: a restored draft must not go before its successor is safe.
        let (writes, removals): (Vec<_>, Vec<_>) = self.drafts.into_iter().partition(|(_, draft)| draft.is_some());
        for (id, draft) in writes.into_iter().chain(removals) {
            if draft.is_none() && !written.failed.is_empty() {
                written.failed.insert(id, None);
            } else if let Err(error) = recovery::store(storage, &id, draft.as_ref()) {
                written.problem = Some(format!("Cannot keep a copy of your unsaved work: {error}. Save it yourself."));
                written.failed.insert(id, draft);
            }
        }
        written
    }
}

impl Autosave {
    pub(super) fn new(settings: Option<Settings>) -> Self {
        let (queue, failed) = Default::default();
        Self { settings, drafted: None, queue, due: None, writing: None, failed, complaint: None, offered: Vec::new() }
    }
}

impl Session {
    /// Edits that earlier starts of the app left unsaved, the latest first.
    pub fn unsaved_work(&self) -> &[UnsavedWork] {
        &self.autosave.offered
    }

    /// Waits for saves that are under way, and stores the settings and unsaved work now. The session stays usable.
    ///
    /// # Errors
    /// What could not be kept, for a front end that is about to lose its place for messages.
    pub fn close(&mut self) -> Result<(), String> {
        let before = self.message().cloned();
        self.finish_saving();
        let failed_save =
            self.message().filter(|message| message.level == Level::Error && Some(*message) != before.as_ref());
        let failed_save = failed_save.map(|message| message.text.clone());
        self.collect_autosave(true);
        // Another copy of the app may have been told to discard the draft, so it is written again.
        if self.work().unsaved_edit().is_some() {
            self.autosave.drafted = None;
        }
        self.queue_draft();
        let Written { problem, failed } = self.take_batch().write();
        self.autosave.failed = failed;
        failed_save.or(problem).map_or(Ok(()), Err)
    }

    pub(super) fn find_unsaved_work(&mut self) {
        let storage = self.host.storage.clone();
        self.run_chore(
            Kind::Quiet,
            "",
            move |_| recovery::list(&*storage),
            |session, (found, problems)| {
                session.autosave.offered = found;
                problems.into_iter().for_each(|problem| session.notify(Level::Warning, problem));
            },
        );
    }

    pub(super) fn restore(&mut self, id: String) {
        let (storage, options, wanted) = (self.host.storage.clone(), self.read_options(), id.clone());
        let load = move |budget: &Budget| recovery::load(&*storage, &wanted, options, budget);
        self.run_chore(Kind::Fetch, "Restoring unsaved work", load, move |session, draft| match draft {
            Ok(Draft { title, start, edit }) => {
                let mut work = Work::new(edit.unwrap_or_else(|| start.clone()), session.host.memory);
                if start.generation() < work.present().generation {
                    work.history = History::resumed(Moment::of(&start), work.present().clone(), session.host.memory);
                }
                let mut origin = work.origin.borrow_mut();
                (origin.title, origin.opened) = (Some(title), Default::default());
                drop(origin);
                session.open_work(work);
                session.discard_draft(id);
            }
            Err(problem) => {
                session.autosave.offered.retain(|work| work.id != id);
                session.notify(Level::Error, problem);
            }
        });
    }

    pub(super) fn discard_draft(&mut self, id: String) {
        self.autosave.offered.retain(|work| work.id != id);
        self.autosave.queue.insert(id, None);
    }

    /// Brings the draft of the pattern on the desk up to date before another takes its place.
    pub(super) fn leave_draft(&mut self) {
        self.queue_draft();
        self.autosave.drafted = None;
    }

    fn queue_draft(&mut self) {
        let work = &self.desk.work;
        let (id, drafted) = (work.origin.borrow().id.clone(), self.autosave.drafted.as_ref());
        match work.unsaved_edit() {
            Some(edit) if drafted.is_some_and(|known| Arc::ptr_eq(known, edit)) => {}
            Some(edit) => {
                let (start, as_document) =
                    (work.history.start(), |moment: &Moment| moment.put_in(work.document().clone()));
                let later = (!Arc::ptr_eq(start, edit)).then(|| as_document(edit));
                self.autosave
                    .queue
                    .insert(id, Some(Draft { title: work.title(), start: as_document(start), edit: later }));
                self.autosave.drafted = Some(edit.clone());
                work.origin.borrow_mut().has_draft = true;
            }
            None => {
                self.autosave.drafted = None;
                if mem::take(&mut work.origin.borrow_mut().has_draft) {
                    self.autosave.queue.insert(id, None);
                }
            }
        }
    }

    fn take_batch(&mut self) -> Batch {
        let autosave = &mut self.autosave;
        let changed = autosave.settings.as_mut().filter(|stored| **stored != self.settings);
        let settings = changed.map(|stored| (self.settings.clone(), mem::replace(stored, self.settings.clone())));
        let mut drafts = mem::take(&mut autosave.failed);
        drafts.append(&mut autosave.queue);
        autosave.due = None;
        Batch { storage: self.host.storage.clone(), settings, drafts }
    }

    fn collect_autosave(&mut self, wait: bool) {
        let Some(Ok(Written { problem, failed })) = take_result(&mut self.autosave.writing, wait) else { return };
        self.autosave.failed = failed;
        if let Some(problem) = problem.filter(|problem| self.autosave.complaint.as_ref() != Some(problem)) {
            self.notify(Level::Warning, &problem);
            self.autosave.complaint = Some(problem);
        }
    }

    pub(super) fn tick_autosave(&mut self) -> Option<Duration> {
        self.collect_autosave(false);
        self.queue_draft();
        let autosave = &mut self.autosave;
        let has_changes =
            !autosave.queue.is_empty() || autosave.settings.as_ref().is_some_and(|stored| *stored != self.settings);
        if has_changes && autosave.writing.is_none() {
            let due = *autosave.due.get_or_insert(self.now + DELAY);
            if self.now < due {
                return Some(due - self.now);
            }
            let batch = self.take_batch();
            self.autosave.writing = Some(self.host.runner.start_whole(|_| batch.write()));
        }
        wait_for(&self.autosave.writing)
    }
}
