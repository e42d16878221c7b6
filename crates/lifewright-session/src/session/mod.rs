//! The session: one pattern, and everything that a person does with it.
//!
//! Each file adds one kind of behaviour to [`Session`], and holds the state that only it needs.

mod autosave;
mod chores;
mod clipboard;
mod edit;
mod fate;
mod identify;
mod labels;
mod open;
mod play;
mod pointer;
mod save;
mod screen;
mod shelf;
mod status;
mod talk;
mod work;
mod world;

use std::mem;
use std::time::Duration;

use lifewright_core::{Document, Rect};

use crate::camera::Camera;
use crate::{Command, Effect, File, Host, Level, Look, Play, Setting, Settings, Source, Theme};

/// One pattern and all that goes with it. A front end [applies](Self::apply) commands, calls [`tick`](Self::tick)
/// when it is asked to, and paints the [`frame`](Self::frame) and the [`status`](Self::status).
///
/// ```
/// use std::sync::Arc;
/// use lifewright_session::{File, Host, Play, Session, Source, store::MemoryStorage};
///
/// let mut session = Session::new(Host::new(Arc::new(MemoryStorage::default())));
/// session.apply(File::Open(Source::Library("r-pentomino".into())));
/// session.apply(Play::GoTo(1103.into()));
/// session.finish_work();
/// assert_eq!(session.status().population, 116);
/// ```
pub struct Session {
    host: Host,
    /// The time of the last tick. It may be long ago when a command comes, so only a tick sets a deadline.
    now: Duration,
    settings: Settings,
    /// A preset's theme, which is shown but not kept.
    preset_theme: Option<Theme>,
    camera: Camera,
    following: bool,
    effects: Vec<Effect>,
    desk: work::Desk,
    autosave: autosave::Autosave,
    chores: Vec<chores::Chore>,
    copied: Option<Document>,
    forecast: Option<fate::Forecast>,
    hand: pointer::Hand,
    inspection: Option<identify::Inspection>,
    labels: labels::Labels,
    player: play::Player,
    screen: screen::Screen,
    shelf: shelf::Shelf,
    talk: talk::Talk,
}

impl Session {
    /// An empty board, paused, with the stored settings.
    pub fn new(host: Host) -> Self {
        let loaded = Settings::load(&*host.storage);
        let (settings, notice) = loaded.clone().unwrap_or_else(|problem| (Settings::default(), Some(problem)));
        let mut session = Self {
            now: Duration::ZERO,
            preset_theme: None,
            camera: Camera::new(host.coarse),
            following: false,
            effects: Vec::new(),
            desk: work::Desk::new(host.memory),
            autosave: autosave::Autosave::new(loaded.is_ok().then(|| settings.clone())),
            chores: Vec::new(),
            copied: None,
            forecast: None,
            hand: pointer::Hand::default(),
            inspection: None,
            labels: labels::Labels::default(),
            player: play::Player::default(),
            screen: screen::Screen::default(),
            shelf: shelf::Shelf::default(),
            talk: talk::Talk::default(),
            settings,
            host,
        };
        notice.into_iter().for_each(|notice| session.notify(Level::Warning, notice));
        session.refresh_shelf();
        session.find_unsaved_work();
        session
    }

    /// Shows the first screen: the Gosper glider gun, running gently.
    pub fn welcome(&mut self) {
        self.apply(File::Open(Source::Library("Gosper glider gun".into())));
        self.apply(Play::Run);
        // The user has done nothing yet, so this run is not one to undo.
        self.desk.take_up(play::RUNNING);
    }

    pub fn apply(&mut self, command: impl Into<Command>) {
        match command.into() {
            Command::Play(play) => self.play(play),
            Command::Edit(edit) => self.edit(edit),
            Command::Look(look) => self.look(look),
            Command::Pointer(pointer) => self.point(pointer),
            Command::File(file) => self.file(file),
            Command::Set(setting) => self.set(setting),
            Command::Inspect(inspect) => self.inspect(inspect),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Escape => self.escape(),
            Command::Cancel => self.cancel(),
            Command::Answer(yes) => self.answer(yes),
            Command::DismissMessage => self.talk.dismiss(),
        }
    }

    /// Starts and collects work. `now` is from any clock that never goes back.
    ///
    /// Returns how long it can wait for the next call. With `None`, only a command or the waker gives it anything to do.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.now = self.now.max(now);
        let waits = [
            self.tick_chores(false),
            self.tick_player(false),
            self.tick_forecast(false),
            self.tick_inspection(false),
            self.tick_labels(false),
            self.tick_autosave(),
            self.tick_screen(),
            self.talk.tick(self.now),
        ];
        // One part may have given work to a part that had already had its turn.
        let restless = self.player.wants_to_start() || self.chores.iter().any(chores::Chore::needs_slices);
        waits.into_iter().flatten().chain(restless.then_some(Duration::ZERO)).min()
    }

    /// Waits for all work that has an end, without moving the clock. It is for tests.
    pub fn finish_work(&mut self) {
        loop {
            self.tick_chores(true);
            self.tick_player(true);
            self.tick_forecast(true);
            self.tick_inspection(true);
            self.tick_labels(true);
            if self.chores.is_empty() && !self.player.is_travelling() {
                return;
            }
        }
    }

    /// What the front end has been asked to do since the last call.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        mem::take(&mut self.effects)
    }

    /// The pattern as it is now.
    pub fn document(&self) -> &Document {
        self.work().document()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The theme that is shown, which may be a preset's.
    pub fn theme(&self) -> Theme {
        self.preset_theme.unwrap_or(self.settings.theme)
    }

    /// Pixels a cell.
    pub fn scale(&self) -> f64 {
        self.camera.scale()
    }

    /// The pixel at which the pointer is, if it is over the board.
    pub fn pointer(&self) -> Option<(f64, f64)> {
        self.hand.place()
    }

    fn escape(&mut self) {
        if self.question().is_some() {
            self.talk.withdraw_question();
        } else if self.busy().is_some() || self.is_identifying() {
            self.cancel();
        } else if !(self.drop_stamp() || self.clear_highlights() || self.deselect()) {
            self.talk.dismiss();
        }
    }

    fn cancel(&mut self) {
        if self.cancel_chore() || self.cancel_trip() || self.cancel_inspection() {
            self.notify(Level::Info, "Cancelled.");
        }
    }

    fn look(&mut self, look: Look) {
        let pointer = self.hand.place().unwrap_or_else(|| self.camera.middle());
        match look {
            Look::Resize(width, height) => self.camera.resize(width, height),
            Look::Zoom { factor, at } => self.camera.zoom(factor, at),
            Look::ZoomIn => self.camera.zoom_step(1.0, pointer),
            Look::ZoomOut => self.camera.zoom_step(-1.0, pointer),
            Look::Pan(dx, dy) => self.by_hand().pan(dx, dy),
            Look::Nudge(x, y) => self.by_hand().nudge(x, y),
            Look::CentreOn(x, y) => self.by_hand().centre_on(&Rect::new(x, y, 1, 1)),
            Look::Fit => self.fit(),
            Look::FitSelection => match self.work().selection.clone() {
                Some(selection) => self.by_hand().fit(&selection),
                None => self.fit(),
            },
            Look::ToggleFollow => self.look(Look::Follow(!self.following)),
            Look::Follow(following) => {
                self.following = following;
                self.follow();
            }
        }
    }

    /// The camera, for a move that following would only undo.
    fn by_hand(&mut self) -> &mut Camera {
        self.following = false;
        &mut self.camera
    }

    /// Shows the whole pattern, and the whole of its board unless the pattern would be lost on that.
    fn fit(&mut self) {
        let bounds = self.document().pattern().bounds();
        let side = |rect: &Rect| rect.width().max(rect.height());
        let shows_cells =
            |board: &Rect| side(board) <= 256 || bounds.as_ref().is_none_or(|bounds| side(board) <= side(bounds) * 4);
        let board = self.document().rule().topology().rect().filter(shows_cells);
        self.camera.fit(&board.or(bounds).unwrap_or_else(|| Rect::new(-24, -16, 48, 32)));
    }

    fn follow(&mut self) {
        if let Some(bounds) = self.following.then(|| self.document().pattern().bounds()).flatten() {
            self.camera.follow(&bounds);
        }
    }

    fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Theme(theme) => (self.settings.theme, self.preset_theme) = (theme, None),
            Setting::NextTheme => self.set(Setting::Theme(self.theme().next())),
            Setting::Grid(grid) => self.settings.grid = grid,
            Setting::ToggleGrid => self.settings.grid ^= true,
            Setting::Labels(labels) => self.settings.labels = labels,
            Setting::ToggleLabels => self.settings.labels ^= true,
            Setting::ReducedFlashing(reduced) => self.settings.reduced_flashing = reduced,
            Setting::StopAtCycle(stop) => self.settings.stop_at_cycle = stop,
            Setting::Density(density) if density.is_nan() => {}
            Setting::Density(density) => self.settings.density = density.clamp(0.0, 1.0),
        }
    }
}
