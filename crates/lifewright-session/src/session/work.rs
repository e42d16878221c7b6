//! The pattern being worked on. Every change to it goes through here, so that every change can be undone.

use std::cell::RefCell;
use std::mem;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use lifewright_core::{Document, Pattern, Rect, Rule};

use super::Session;
use crate::history::{History, Moment};
use crate::undo::{Undo, Weigh};
use crate::{Level, recovery, words};

/// All that undo brings back.
#[derive(Clone)]
pub(super) struct Work {
    document: Document,
    present: Arc<Moment>,
    pub(super) history: History,
    pub(super) selection: Option<Rect>,
    /// Shared by all states of one pattern, because undoing an edit does not undo a save.
    pub(super) origin: Rc<RefCell<Origin>>,
}

/// Where a pattern came from, and where it has been saved.
#[derive(Default)]
pub(super) struct Origin {
    /// Names its draft in the user's storage.
    pub(super) id: String,
    pub(super) title: Option<String>,
    pub(super) path: Option<PathBuf>,
    /// The edits that need no keeping: the pattern as it was opened, and as it was last saved.
    pub(super) opened: Weak<Moment>,
    pub(super) saved: Weak<Moment>,
    /// Whether this session has written the file at `path`.
    pub(super) has_written: bool,
    pub(super) has_draft: bool,
}

impl Work {
    pub(super) fn new(document: Document, memory: u64) -> Self {
        let present = Moment::of(&document);
        let opened = Arc::downgrade(&present);
        let origin = Origin { id: recovery::new_id(), opened, ..Origin::default() };
        let history = History::new(present.clone(), memory);
        Self { document, present, history, selection: None, origin: Rc::new(RefCell::new(origin)) }
    }

    pub(super) fn document(&self) -> &Document {
        &self.document
    }

    pub(super) fn present(&self) -> &Arc<Moment> {
        &self.present
    }

    /// The start or the edit that the present has come from by the rule alone.
    pub(super) fn cause(&self) -> &Arc<Moment> {
        self.history.edit_before(&self.present.generation)
    }

    /// The last edit, if no file holds it.
    pub(super) fn unsaved_edit(&self) -> Option<&Arc<Moment>> {
        let (edit, origin) = (self.history.edit_before(self.history.last()), self.origin.borrow());
        let is_safe = [&origin.opened, &origin.saved].iter().any(|safe| safe.as_ptr() == Arc::as_ptr(edit));
        let is_blank = edit.pattern.is_empty() && self.history.start().pattern.is_empty();
        (!is_safe && !is_blank).then_some(edit)
    }

    pub(super) fn title(&self) -> String {
        let title = self.origin.borrow().title.clone();
        title.or_else(|| self.document.name().map(words::capitalised)).unwrap_or_else(|| "Untitled".into())
    }

    fn copy_for_undo(&self) -> Self {
        Self { history: self.history.without_cache(), ..self.clone() }
    }
}

impl Weigh for Work {
    fn bytes(&self) -> u64 {
        let comments: usize = self.document.comments().iter().map(String::len).sum();
        self.present.bytes + self.history.overhead() + comments as u64
    }
}

pub(super) struct Desk {
    pub(super) work: Work,
    pub(super) undo: Undo<Work>,
    /// An action that may go on without another entry in the undo list, such as a run or a stroke.
    open_action: Option<&'static str>,
    /// Whether nothing has happened yet, so that the blank board need not be remembered.
    untouched: bool,
}

impl Desk {
    pub(super) fn new(memory: u64) -> Self {
        Self {
            work: Work::new(Document::default(), memory),
            undo: Undo::new(memory),
            open_action: None,
            untouched: true,
        }
    }

    /// Begins an action that Undo takes back as one.
    pub(super) fn begin(&mut self, action: &'static str) {
        self.undo.record(action, self.work.copy_for_undo());
        (self.open_action, self.untouched) = (None, false);
    }

    /// Begins `action`, unless it is going on already.
    pub(super) fn carry_on(&mut self, action: &'static str) {
        if self.open_action != Some(action) {
            self.begin(action);
            self.take_up(action);
        }
    }

    /// Counts `action` as going on, with no new entry in the undo list.
    pub(super) fn take_up(&mut self, action: &'static str) {
        self.open_action = Some(action);
    }

    pub(super) fn end_action(&mut self) {
        self.open_action = None;
    }

    pub(super) fn is_doing(&self, action: &'static str) -> bool {
        self.open_action == Some(action)
    }
}

impl Session {
    pub(super) fn work(&self) -> &Work {
        &self.desk.work
    }

    pub(super) fn present(&self) -> &Arc<Moment> {
        &self.desk.work.present
    }

    /// Makes `moment` the present.
    pub(super) fn show(&mut self, moment: Arc<Moment>) {
        // The timeline may cross a change of rule.
        self.hand.fit_pen(&moment.rule);
        let work = &mut self.desk.work;
        work.document = moment.put_in(mem::take(&mut work.document));
        work.present = moment;
    }

    /// Replaces the cells, as part of the action that has been begun. Those outside the world are left out.
    pub(super) fn change_cells(&mut self, cells: Pattern) {
        self.change(cells, self.present().rule.clone());
    }

    pub(super) fn change(&mut self, cells: Pattern, rule: Rule) {
        self.interrupt();
        let moment = Moment::new(rule.topology().crop(&cells), rule, self.present().generation.clone());
        self.desk.work.history.edit(&moment, !self.player.is_running());
        self.show(moment);
    }

    /// Puts another pattern on the desk, with the present one an undo away.
    pub(super) fn replace_work(&mut self, action: &'static str, work: Work) {
        if !mem::take(&mut self.desk.untouched) {
            self.desk.begin(action);
        }
        self.switch_to(work);
    }

    pub(super) fn undo(&mut self) {
        let action = self.desk.undo.next_undo();
        let earlier = self.desk.undo.undo(self.work().copy_for_undo());
        self.revisit(earlier.zip(action), "undo", "Undid");
    }

    pub(super) fn redo(&mut self) {
        let action = self.desk.undo.next_redo();
        let later = self.desk.undo.redo(self.work().copy_for_undo());
        self.revisit(later.zip(action), "redo", "Redid");
    }

    fn revisit(&mut self, state: Option<(Work, &str)>, verb: &str, done: &str) {
        self.pause();
        let Some((work, action)) = state else { return self.notify(Level::Info, format!("Nothing to {verb}.")) };
        let is_other = !Rc::ptr_eq(&work.origin, &self.work().origin);
        self.switch_to(work);
        if is_other {
            self.fit();
        }
        self.follow();
        self.notify(Level::Info, format!("{done} {action}."));
    }

    /// Takes back the action that is going on, as if it had never begun.
    pub(super) fn retract(&mut self) {
        if let Some(work) = self.desk.undo.retract() {
            self.switch_to(work);
        }
    }

    fn switch_to(&mut self, work: Work) {
        self.interrupt();
        self.hand.let_go();
        self.hand.fit_pen(&work.present.rule);
        self.desk.end_action();
        if !Rc::ptr_eq(&work.origin, &self.work().origin) {
            self.leave_draft();
            self.player.forget();
            self.screen.forget();
            self.labels = Default::default();
        }
        self.desk.work = work;
    }
}
