//! What all parts of the window share: the workspace, and which panels and dialog are open.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use eframe::egui::{Context, Event, ViewportCommand};
use lifewright_session::keys::Action;
use lifewright_session::{
    Command, Effect, Host, Inspect, LayerId, Level, Play, Request, Source, Status, Workspace, WorkspaceError,
    capitalised,
};

use crate::file_purpose::FilePurpose;
use crate::platform::{Inbox, Platform, PlatformEvent};
use crate::style::Breakpoint;

/// A page of the side panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Library,
    Identify,
    About,
}

pub(crate) enum DialogKind {
    SaveToMyPatterns,
    /// Renames this one of My patterns.
    Rename(String),
    Path(FilePurpose),
    Export,
    Rule,
    Edges,
    GoTo,
    Help,
    QuitWarning(WorkspaceError),
}

pub(crate) struct AppState {
    pub workspace: Workspace,
    /// As it was when this repaint began.
    pub status: Status,
    pub breakpoint: Breakpoint,
    pub side: Option<Tab>,
    pub graph: bool,
    /// The tab that its row was last scrolled to.
    pub tab_in_view: Option<LayerId>,
    /// A dialog that has been asked for. `dialogs` takes it and shows it.
    pub new_dialog: Option<DialogKind>,
    pub is_dialog_open: bool,
    /// How the last save ended: true if it was done. `dialogs` takes it.
    pub save_outcome: Option<bool>,
    /// Whether the library should show My patterns, whatever was searched for.
    pub reveal_my_patterns: bool,
    /// Whether the offer of unsaved work has been put off.
    pub is_offer_hidden: bool,
    /// Whether the screen has been touched since a key was last pressed on the board.
    pub was_touched: bool,
    /// Whether the user has chosen to quit although the unsaved work cannot be kept.
    pub quit_confirmed: bool,
    /// Whether the library's search field should take the keyboard.
    pub start_search: bool,
    /// Where the last typed path led, so that a typing mistake can be corrected.
    pub last_typed_path: Option<PathBuf>,
    pub platform: Box<dyn Platform>,
    pub inbox: Inbox,
    events: Receiver<PlatformEvent>,
    ctx: Context,
}

impl AppState {
    pub fn new(ctx: &Context, host: Host, platform: Box<dyn Platform>, first: Option<Source>) -> Self {
        let waker = ctx.clone();
        let workspace = Workspace::showing(host.with_waker(move || waker.request_repaint()), first);
        let (inbox, events) = Inbox::new(ctx);
        Self {
            status: workspace.status(),
            workspace,
            breakpoint: Breakpoint::Wide,
            side: Some(Tab::Library),
            graph: false,
            tab_in_view: None,
            new_dialog: None,
            is_dialog_open: false,
            save_outcome: None,
            reveal_my_patterns: false,
            is_offer_hidden: false,
            was_touched: false,
            quit_confirmed: false,
            start_search: false,
            last_typed_path: None,
            platform,
            inbox,
            events,
            ctx: ctx.clone(),
        }
    }

    /// Ticks the workspace. Nothing else asks for a repaint without input, so a paused window uses no CPU.
    pub fn tick(&mut self) {
        let breakpoint = Breakpoint::of(&self.ctx);
        if breakpoint != self.breakpoint && [breakpoint, self.breakpoint].contains(&Breakpoint::Phone) {
            self.side = (breakpoint != Breakpoint::Phone).then_some(Tab::Library);
        }
        self.breakpoint = breakpoint;
        // The controls grow for fingers. That waits until the finger has lifted, or the board would move under it.
        let is_touch = |event: &Event| matches!(event, Event::Touch { .. });
        self.was_touched |= self.ctx.input(|input| !input.any_touches() && input.events.iter().any(is_touch));

        while let Ok(event) = self.events.try_recv() {
            match event {
                PlatformEvent::Command(command) => self.act(*command),
                PlatformEvent::Failure(text) => self.workspace.notify(Level::Error, text),
                PlatformEvent::NoDialog(purpose) => self.open(DialogKind::Path(purpose)),
            }
        }
        self.workspace.apply(Inspect::Graph(self.graph));
        if let Some(wait) = self.workspace.tick() {
            // egui wakes a frame early, and would then repaint again and again until the time had come.
            let frame = Duration::from_secs_f32(self.ctx.input(|input| input.predicted_dt));
            self.ctx.request_repaint_after(if wait > frame { wait + frame } else { wait });
        }
        self.carry_out_effects();
        self.status = self.workspace.status();
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        match action.into() {
            Action::Command(command) => self.apply(command),
            Action::Request(request) => self.request(request),
        }
        self.ctx.request_repaint();
    }

    fn apply(&mut self, command: Command) {
        self.workspace.apply(command);
        // At once, because a browser allows the clipboard and downloads only while it handles the user's click.
        self.carry_out_effects();
    }

    fn carry_out_effects(&mut self) {
        for effect in self.workspace.take_effects() {
            match effect {
                Effect::Copy(text) => self.platform.copy(&self.inbox, text),
                Effect::Download { name, bytes } => self.platform.download(&self.inbox, &name, &bytes),
                Effect::Request(request) => self.request(request),
                Effect::Address(fragment) => self.platform.set_address(&self.inbox, fragment),
                Effect::Saved => self.save_outcome = Some(true),
                Effect::NotSaved => self.save_outcome = Some(false),
            }
        }
    }

    fn request(&mut self, request: Request) {
        if request.pauses() {
            self.workspace.apply(Play::Pause);
        }
        match request {
            Request::Open => self.choose_file(FilePurpose::Open),
            Request::SaveAs => self.choose_file(FilePurpose::Save),
            Request::SaveToMyPatterns => self.open(DialogKind::SaveToMyPatterns),
            Request::Export => self.open(DialogKind::Export),
            Request::Rule => self.open(DialogKind::Rule),
            Request::Edges => self.open(DialogKind::Edges),
            Request::GoTo => self.open(DialogKind::GoTo),
            Request::Help => self.open(DialogKind::Help),
            Request::Paste => self.platform.paste(&self.inbox),
            Request::Library => (self.side, self.start_search) = (Some(Tab::Library), true),
            Request::Identify => {
                self.side = Some(Tab::Identify);
                self.apply(Inspect::Identify.into());
            }
            Request::Quit if self.in_browser() => {}
            Request::Quit => self.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    pub fn open(&mut self, dialog: DialogKind) {
        (self.new_dialog, self.is_dialog_open) = (Some(dialog), true);
    }

    pub fn has_dialog(&self) -> bool {
        self.is_dialog_open || self.workspace.question().is_some()
    }

    pub fn choose_file(&mut self, purpose: FilePurpose) {
        let name = purpose.suggested_name(&self.workspace);
        self.platform.choose_file(&self.inbox, purpose, name);
    }

    pub fn title(&self) -> String {
        heading(&self.status.title)
    }

    pub fn in_browser(&self) -> bool {
        self.platform.page_address().is_some()
    }

    /// Whether controls should do without hovering and keys.
    pub fn uses_fingers(&self) -> bool {
        self.was_touched || self.breakpoint == Breakpoint::Phone
    }

    pub fn is_board_hidden(&self) -> bool {
        self.side.is_some() && self.breakpoint == Breakpoint::Phone
    }

    /// On a phone the side panel covers the board, so it closes when there is something to see there.
    pub fn reveal_board(&mut self) {
        if self.is_board_hidden() {
            self.side = None;
        }
    }
}

/// A pattern's title as a heading. A file's name keeps its case.
pub(crate) fn heading(title: &str) -> String {
    if title.contains('.') { title.into() } else { capitalised(title) }
}
