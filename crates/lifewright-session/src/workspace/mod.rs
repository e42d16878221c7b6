//! The open layers, and what they share: settings, the clipboard, the library, messages, and work on files.

// The parts of a workspace.
mod autosave;
mod error;
mod job_types;
mod layers;
mod library;

// What a workspace does with them. `dispatch` leads from a command to the rest.
mod clipboard;
mod compare;
mod dispatch;
mod drafts;
mod jobs;
mod my_patterns;
mod open;
mod save;
mod tabs;

use std::rc::Rc;
use std::time::Duration;

use autosave::Autosave;
use clipboard::LinkSubject;
use compare::Comparison;
pub use error::WorkspaceError;
use job_types::{Job, JobKind, Outcome, Prompt};
use layers::LayerList;
use library::Library;
use lifewright_core::{Document, Rect, Rule, RuleError, RunError};

use crate::command::{File, Play, Source};
use crate::files::{self, recovery};
use crate::frame::{Effect, Frame, Level, Message, Question, Status, UndoAction, UnsavedWork};
use crate::host::Host;
use crate::layer::{Layer, SimulationError};
use crate::messages::{Messages, Notice};
use crate::settings::Settings;
use crate::store::versioned::StoredFileError;
use crate::task::BUSY_DELAY;
use crate::text::sentence;
use crate::theme::Theme;

/// A front end [applies](Self::apply) commands, calls [`tick`](Self::tick) when it is asked to, and paints the
/// [`frame`](Self::frame) and the [`status`](Self::status).
///
/// ```
/// use std::sync::Arc;
/// use lifewright_session::{Clock, File, Host, Play, Source, Workspace, store::MemoryStorage};
///
/// let mut workspace = Workspace::new(Host::deterministic(Arc::new(MemoryStorage::default()), &Clock::manual()));
/// workspace.apply(File::Open(Source::Library("r-pentomino".into())));
/// workspace.apply(Play::GoTo(1103.into()));
/// workspace.finish_work();
/// assert_eq!(workspace.status().population, 116);
/// ```
pub struct Workspace {
    host: Rc<Host>,
    layers: LayerList,
    comparison: Option<Comparison>,
    /// The id of the pattern that it started with, unless the user asked for that one.
    first_screen: Option<String>,
    settings: Settings,
    library: Library,
    /// What was last copied, for a front end that cannot read the system's clipboard.
    copied: Option<Document>,
    /// The selection that it was copied from.
    copied_from: Option<Rect>,
    /// What the link in a browser's address stands for, while there is one.
    linked: Option<LinkSubject>,
    jobs: Vec<Job>,
    autosave: Autosave,
    messages: Messages,
    prompt: Option<Prompt>,
    effects: Vec<Effect>,
}

impl Workspace {
    /// One empty layer, paused, with the stored settings. The tabs that an earlier start left open come back soon after.
    pub fn new(host: Host) -> Self {
        let (host, mut autosave) = (Rc::new(host), Autosave::default());
        let loaded = Settings::load(&*host.storage);
        let settings = loaded.as_ref().cloned().unwrap_or_default();
        autosave.stored_settings =
            matches!(loaded, Ok(_) | Err(StoredFileError::SetAside { .. })).then(|| settings.clone());
        let mut workspace = Self {
            comparison: None,
            first_screen: None,
            copied_from: None,
            layers: LayerList::new(&host),
            settings,
            library: Library::default(),
            copied: None,
            linked: None,
            jobs: Vec::new(),
            autosave,
            messages: Messages::default(),
            prompt: None,
            effects: Vec::new(),
            host,
        };
        if let Err(error) = loaded {
            workspace.notify(Level::Warning, sentence(WorkspaceError::Settings(error)));
        }
        workspace.refresh_library();
        let (layer, storage) = (workspace.layer().id(), workspace.host.storage.clone());
        let options = workspace.host.read_options();
        workspace.first_screen = Some(workspace.layer().state().origin.id.clone());
        workspace.start_job(layer, JobKind::Hidden, "", move |_| {
            Outcome::DraftsListed(recovery::list(&*storage), files::tabs::restore(&*storage, &options))
        });
        workspace
    }

    /// A workspace that shows `first`, or else the first screen: the Gosper glider gun, running.
    pub fn showing(host: Host, first: Option<Source>) -> Self {
        let (mut workspace, is_first_screen) = (Self::new(host), first.is_none());
        workspace.apply(File::Open(first.unwrap_or_else(|| Source::Library("Gosper glider gun".into()))));
        if is_first_screen {
            workspace.first_screen = Some(workspace.layer().state().origin.id.clone());
            workspace.apply(Play::Run);
            // The user did not start this run, so there is nothing to undo.
            workspace.layers.current_mut().document.begin_without_undo(UndoAction::Run);
        }
        workspace
    }

    /// The current layer, on which commands act.
    pub fn layer(&self) -> &Layer {
        self.layers.current()
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers.all
    }

    /// The current layer's board, as it should look now.
    pub fn frame(&mut self) -> Frame {
        let overlay = self.overlay();
        self.layers.current_mut().frame(&self.settings, overlay)
    }

    pub fn status(&self) -> Status {
        Status { busy: self.busy(), difference: self.difference(), ..self.layer().status() }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The theme that is shown, which may be a preset's.
    pub fn theme(&self) -> Theme {
        self.layer().theme(&self.settings)
    }

    pub fn message(&self) -> Option<&Message> {
        self.messages.current()
    }

    pub fn question(&self) -> Option<&Question> {
        self.prompt.as_ref().map(|prompt| &prompt.question)
    }

    /// Edits that earlier starts of the app left unsaved, the latest first.
    pub fn unsaved_work(&self) -> &[UnsavedWork] {
        &self.autosave.offered
    }

    /// What the front end has been asked to do since the last call.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Shows a message in place of the last one.
    pub fn notify(&mut self, level: Level, text: impl Into<String>) {
        self.messages.post(Notice::new(level, text));
    }

    /// Reads a typed rule: any notation or well-known name, or the name of a `.rule` file.
    pub fn parse_rule(&self, text: &str) -> Result<Rule, RuleError> {
        let present = &self.layer().present().rule;
        // The present rule may have come inside a pattern's file, where a search by name would not find it.
        if text.trim() == present.to_string() {
            Ok(present.clone())
        } else {
            Rule::parse_in(text, &self.host.rule_sources)
        }
    }

    /// Starts and collects the work of all layers.
    ///
    /// Returns how long it can wait for the next call. With `None`, only a command or the waker gives it anything to do.
    pub fn tick(&mut self) -> Option<Duration> {
        self.collect_jobs();
        let layers = (0..self.layers.all.len()).filter_map(|index| self.tick_layer(index)).min();
        self.tick_comparison();
        self.collect_notices_and_drafts();
        self.note_tabs(false);
        if let Some(error) = self.autosave.collect() {
            self.notify(Level::Warning, sentence(error));
        }
        let waits = [
            layers,
            // The follower may have just been sent on its way.
            self.comparison.as_ref().filter(|comparison| comparison.is_working()).map(|_| Duration::from_millis(4)),
            self.autosave.tick(&self.host, &self.settings),
            self.messages.tick(self.host.now()),
            self.jobs.iter().any(|job| self.is_shown(job)).then_some(BUSY_DELAY),
            self.host.runner.has_sliced_tasks().then_some(Duration::ZERO),
        ];
        waits.into_iter().flatten().min()
    }

    /// A run that is out of memory tries again after caches have been freed, and once more after undo has been cut.
    fn tick_layer(&mut self, index: usize) -> Option<Duration> {
        let layer = &mut self.layers.all[index];
        let error = match layer.tick(&self.settings) {
            Ok(wait) => return wait,
            Err(error) => error,
        };
        let present = layer.present().id;
        let has_progressed = layer.failed_at.replace(present) != Some(present);
        let is_out_of_memory = matches!(error, SimulationError::Run(RunError::OutOfMemory { .. }));
        if !(is_out_of_memory && (has_progressed && self.free_caches() || self.shrink_undo())) {
            self.layers.all[index].pause();
            self.notify(Level::Error, sentence(error));
        }
        Some(Duration::ZERO)
    }

    /// Passes the layers' messages to the screen and their edits to autosave. It follows every command, tick and job,
    /// so a pattern's draft is up to date before another pattern can replace it.
    fn collect_notices_and_drafts(&mut self) {
        for layer in &mut self.layers.all {
            layer.dropped.take().iter().for_each(|state| self.autosave.keep_dropped(state));
            // Cells that were cut or deleted all at once keep their draft. A last cell that is erased does not.
            if !layer.state().is_emptied() || layer.document.next_undo() == Some(UndoAction::Draw) {
                self.autosave.update(layer.state());
            }
            layer.notices.drain(..).for_each(|notice| self.messages.post(notice));
        }
        self.messages.dismiss_hint_unless(|hint| self.layers.current().holds(hint));
        self.check_address();
    }

    /// Frees idle engines, whose caches may fill the memory limit, for other work. Returns whether there were any.
    fn release_engines(&mut self) -> bool {
        self.layers.all.iter_mut().fold(false, |any, layer| layer.release_engine() | any)
    }

    /// Frees the memory of all that can be computed again, and of closed layers, whose work is in their drafts. Returns whether there was any.
    fn free_caches(&mut self) -> bool {
        let had_closed = !std::mem::take(&mut self.layers.closed).is_empty();
        had_closed
            | self.release_engines()
            | self.layers.all.iter_mut().fold(false, |any, layer| layer.document.clear_cache() | any)
    }

    /// The last resort before a run fails for lack of memory. Returns whether it freed any.
    fn shrink_undo(&mut self) -> bool {
        let has_freed = self.layers.all.iter_mut().fold(false, |any, layer| layer.document.shrink_undo() | any);
        if has_freed {
            self.notify(Level::Warning, "Memory was short, so the oldest undo steps were dropped.");
        }
        has_freed
    }

    /// For tests: ticks until all work that has an end is done. A run goes no further than the clock allows.
    ///
    /// # Panics
    /// If that takes a million ticks.
    pub fn finish_work(&mut self) {
        let has_finished = (0..1_000_000).any(|_| {
            self.tick();
            self.jobs.is_empty()
                && !self.comparison.as_ref().is_some_and(Comparison::is_working)
                && !self.autosave.is_writing()
                && !self.layers.all.iter().any(Layer::is_working)
        });
        assert!(has_finished, "the work does not end");
    }

    /// Waits for saves that are under way, and stores the settings and unsaved work now. The workspace stays usable.
    ///
    /// # Errors
    /// What could not be stored, for a front end that is about to lose its place for messages.
    pub fn close(&mut self) -> Result<(), WorkspaceError> {
        self.release_engines();
        let saved = self.finish_saves();
        self.note_tabs(true);
        saved.and(self.autosave.flush(&self.host, &self.settings, self.layers.all.iter().map(Layer::state)))
    }
}
