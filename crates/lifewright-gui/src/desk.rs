//! What all parts of the window share: the session, and which panels and dialog are open.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use eframe::egui::{Context, ViewportCommand};
use lifewright_session::keys::Action;
use lifewright_session::{Command, Effect, Host, Inspect, Level, Request, Session, Status, capitalised};

use crate::dialogs::{
    Dialog, EdgesDialog, ExportDialog, FileJob, GoToDialog, HelpDialog, NameDialog, PathDialog, RuleDialog,
};
use crate::platform::{Arrival, Inbox, Platform};
use crate::side::Tab;
use crate::style::Room;

pub(crate) struct Desk {
    pub session: Session,
    /// As it was when this repaint began.
    pub status: Status,
    pub room: Room,
    pub side: Option<Tab>,
    pub graph: bool,
    pub dialog: Option<Box<dyn Dialog>>,
    /// Whether the user has chosen to quit although the unsaved work cannot be kept.
    pub may_lose_work: bool,
    /// Whether the library's search field should take the keyboard.
    pub start_search: bool,
    /// Where the last typed path led, so that a slip is mended and not typed again.
    pub last_typed_path: Option<PathBuf>,
    pub platform: Box<dyn Platform>,
    pub inbox: Inbox,
    arrivals: Receiver<Arrival>,
    ctx: Context,
}

impl Desk {
    pub fn new(ctx: &Context, host: Host, platform: Box<dyn Platform>) -> Self {
        let waker = ctx.clone();
        let session = Session::new(host.with_waker(move || waker.request_repaint()));
        let (inbox, arrivals) = Inbox::new(ctx);
        Self {
            status: session.status(),
            session,
            room: Room::Wide,
            side: Some(Tab::Library),
            graph: false,
            dialog: None,
            may_lose_work: false,
            start_search: false,
            last_typed_path: None,
            platform,
            inbox,
            arrivals,
            ctx: ctx.clone(),
        }
    }

    /// Lets time pass in the session. It is the only place that asks for a repaint with no input, so a session at
    /// rest costs nothing.
    pub fn advance(&mut self) {
        let room = Room::of(&self.ctx);
        if room != self.room && [room, self.room].contains(&Room::Phone) {
            self.side = (room != Room::Phone).then_some(Tab::Library);
        }
        self.room = room;

        while let Ok(arrival) = self.arrivals.try_recv() {
            match arrival {
                Arrival::Command(command) => self.act(*command),
                Arrival::Failure(text) => self.session.notify(Level::Error, text),
                Arrival::NoDialog(job) => self.ask_for_path(job),
            }
        }
        if let Some(wait) = self.session.tick(Duration::from_secs_f64(self.ctx.time())) {
            // egui wakes a frame early, and would then repaint again and again until the time had come.
            let frame = Duration::from_secs_f32(self.ctx.input(|input| input.predicted_dt));
            self.ctx.request_repaint_after(if wait > frame { wait + frame } else { wait });
        }
        self.carry_out_effects();
        self.status = self.session.status();
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        match action.into() {
            Action::Command(command) => self.apply(command),
            Action::Request(request) => self.request(request),
        }
        self.ctx.request_repaint();
    }

    fn apply(&mut self, command: Command) {
        self.session.apply(command);
        // At once, because a browser allows the clipboard and downloads only while it handles the user's click.
        self.carry_out_effects();
    }

    fn carry_out_effects(&mut self) {
        for effect in self.session.take_effects() {
            match effect {
                Effect::Copy(text) => self.platform.copy(&self.inbox, text),
                Effect::Download { name, bytes } => self.platform.download(&self.inbox, &name, &bytes),
                Effect::Request(request) => self.request(request),
            }
        }
    }

    fn request(&mut self, request: Request) {
        match request {
            Request::Open => self.choose_file(FileJob::Open),
            Request::SaveAs => self.choose_file(FileJob::Save),
            Request::Keep => self.open(NameDialog::keep(&self.status.title)),
            Request::Export => self.open(ExportDialog::new(&self.session)),
            Request::Rule => self.open(RuleDialog::new(&self.session)),
            Request::Edges => self.open(EdgesDialog::new(&self.session)),
            Request::GoTo => self.open(GoToDialog::new()),
            Request::Help => self.open(HelpDialog),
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

    pub fn open(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    pub fn choose_file(&mut self, job: FileJob) {
        let name = job.suggested_name(&self.session);
        self.platform.choose_file(&self.inbox, job, name);
    }

    pub fn ask_for_path(&mut self, job: FileJob) {
        self.open(PathDialog::new(job, self));
    }

    /// The pattern's title as a heading. A file's name keeps its case.
    pub fn title(&self) -> String {
        let title = &self.status.title;
        if title.contains('.') { title.clone() } else { capitalised(title) }
    }

    pub fn in_browser(&self) -> bool {
        self.platform.page_address().is_some()
    }

    /// On a phone the side panel covers the board, so it gives way when there is something to see.
    pub fn reveal_board(&mut self) {
        if self.room == Room::Phone {
            self.side = None;
        }
    }
}
