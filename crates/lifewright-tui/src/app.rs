//! The state of the terminal view that is not the session's: the open dialog and the cursor.

use std::mem;
use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use lifewright_session::keys::{Action, Key};
use lifewright_session::{Command, Edit, Effect, Inspect, Level, Look, Pointer, Request, Session, Tool};
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};

use crate::abilities::Abilities;
use crate::board::{Board, CHARACTER};
use crate::input::{self, Deed};
use crate::menu::{Kind, Menu, Outcome};
use crate::page::{Page, Topic};
use crate::{Exit, bars};

const SIGINT: i32 = 2;
/// Dialogs are no wider than this, so that their lines stay easy to read.
const DIALOG_WIDTH: u16 = 118;

pub(crate) struct App {
    pub(crate) session: Session,
    pub(crate) exit: Option<Exit>,
    abilities: Abilities,
    board: Rect,
    dialog: Option<Dialog>,
    cursor: Option<Cursor>,
    copies: Vec<String>,
    redraw: bool,
    has_offered_work: bool,
}

enum Dialog {
    Menu(Menu),
    Page(Page),
}

/// A pointer that the arrows move.
#[derive(Clone, Copy)]
struct Cursor {
    /// In pixels of the frame.
    at: (f64, f64),
    is_held: bool,
}

/// The title, the board, the status line and the foot.
fn layout(screen: Rect) -> [Rect; 4] {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)])
        .areas(screen)
}

impl App {
    pub(crate) fn new(session: Session, abilities: Abilities) -> Self {
        let (board, copies) = Default::default();
        Self {
            session,
            exit: None,
            abilities,
            board,
            dialog: None,
            cursor: None,
            copies,
            redraw: false,
            has_offered_work: false,
        }
    }

    pub(crate) fn resize(&mut self, size: Size) {
        let [_, board, ..] = layout(size.into());
        if mem::replace(&mut self.board, board) != board {
            self.session
                .apply(Look::Resize(u32::from(board.width) * CHARACTER.0, u32::from(board.height) * CHARACTER.1));
            self.move_cursor(0, 0, false);
        }
    }

    /// Ticks the session, and says how long the next tick can wait.
    pub(crate) fn tick(&mut self, now: Duration) -> Option<Duration> {
        let wait = self.session.tick(now);
        self.take_effects();
        if let Some(work) = self.session.unsaved_work().first().filter(|_| !self.has_offered_work) {
            self.has_offered_work = true;
            self.session
                .notify(Level::Info, format!("Unsaved work was kept: {}. Ctrl+O offers it back.", work.summary));
            return Some(Duration::ZERO);
        }
        wait
    }

    fn take_effects(&mut self) {
        for effect in self.session.take_effects() {
            match effect {
                Effect::Copy(text) if !self.abilities.antique => self.copies.push(text),
                Effect::Request(request) => self.request(request),
                Effect::Copy(_) | Effect::Download { .. } => {}
            }
        }
    }

    /// What should go on the clipboard.
    pub(crate) fn take_copies(&mut self) -> Vec<String> {
        mem::take(&mut self.copies)
    }

    /// Whether the user has asked for the whole screen to be sent again.
    pub(crate) fn take_redraw(&mut self) -> bool {
        mem::take(&mut self.redraw)
    }

    pub(crate) fn handle(&mut self, event: Event) {
        match (event, &mut self.dialog) {
            (Event::Key(key), _) => input::shared_key(key).into_iter().for_each(|key| self.press(key)),
            (Event::Mouse(mouse), _) => self.use_mouse(mouse),
            (Event::Paste(text), Some(Dialog::Menu(menu))) => menu.type_text(&text),
            (Event::Paste(text), _) => self.session.apply(Edit::Paste(text)),
            (Event::Resize(width, height), _) => self.resize(Size::new(width, height)),
            (Event::FocusGained | Event::FocusLost, _) => {}
        }
        // The next key may already be meant for the dialog that this one asks for.
        self.take_effects();
    }

    fn press(&mut self, key: Key) {
        let deed = input::deed(key);
        if let Some(deed @ (Deed::Interrupt | Deed::Redraw)) = deed {
            return self.act(deed);
        }
        if self.session.question().is_some() {
            match key {
                Key::Char(letter @ ('y' | 'Y' | 'n' | 'N')) => {
                    self.session.apply(Command::Answer(letter.eq_ignore_ascii_case(&'y')))
                }
                Key::Escape => self.session.apply(Command::Escape),
                _ => {}
            }
            return;
        }
        // A message hides the hints, and whoever presses a key has moved on.
        let had_message = self.session.message().is_some_and(|message| message.level > Level::Info);
        self.session.apply(Command::DismissMessage);
        let is_aiming = self.cursor.is_some() || self.session.status().stamping;
        match (&mut self.dialog, key) {
            (Some(Dialog::Page(page)), _) => _ = (!page.handle(key)).then(|| self.dialog = None),
            (Some(Dialog::Menu(menu)), _) => {
                let (kind, outcome) = (menu.kind(), menu.handle(key, &self.session));
                self.leave_menu(kind, outcome);
            }
            (None, Key::Escape) if had_message => {}
            (None, Key::Escape) if self.cursor.is_some() && !self.session.status().stamping => self.act(Deed::Cursor),
            (None, Key::Arrow(x, y)) if is_aiming => {
                self.show_cursor();
                self.move_cursor(x, y, true);
            }
            (None, _) => deed.into_iter().for_each(|deed| self.act(deed)),
        }
    }

    fn leave_menu(&mut self, kind: Kind, outcome: Outcome) {
        match outcome {
            Outcome::Stay => return,
            Outcome::Close if kind == Kind::Identify => self.session.apply(Inspect::Close),
            Outcome::Close => {}
            // Settings show their new value in the menu.
            Outcome::Choose(command @ Command::Set(_)) => return self.session.apply(command),
            Outcome::Choose(command) => self.session.apply(command),
        }
        self.dialog = None;
    }

    fn act(&mut self, deed: Deed) {
        match deed {
            Deed::Shared(Action::Command(command)) => self.session.apply(command),
            Deed::Shared(Action::Request(request)) => self.request(request),
            Deed::Interrupt => self.exit = Some(Exit::Signal(SIGINT)),
            Deed::Redraw => self.redraw = true,
            Deed::Options => self.open(Kind::Options),
            Deed::About => self.dialog = Some(Dialog::Page(Page::new(Topic::About))),
            Deed::Cursor if self.cursor.take().is_some() => {
                [Pointer::Release, Pointer::Leave].into_iter().for_each(|it| self.session.apply(it))
            }
            Deed::Cursor => _ = self.show_cursor(),
            Deed::Click | Deed::Hold => {
                let Cursor { at, is_held } = self.show_cursor();
                let holds = deed == Deed::Hold && !is_held;
                if !is_held {
                    self.session.apply(Pointer::Press(at.0, at.1));
                }
                if !holds {
                    self.session.apply(Pointer::Release);
                }
                self.cursor = Some(Cursor { at, is_held: holds });
            }
        }
    }

    fn request(&mut self, request: Request) {
        match request {
            Request::Quit => self.exit = Some(Exit::Quit),
            Request::Help => self.dialog = Some(Dialog::Page(Page::new(Topic::Help))),
            // A terminal pastes the system's clipboard by its own key, and does not let a program read it.
            Request::Paste => self.session.apply(Edit::PasteCopied),
            Request::Open => self.open(Kind::Open),
            Request::SaveAs => self.open(Kind::Save),
            Request::Keep => self.open(Kind::Keep),
            Request::Export => self.open(Kind::Export),
            Request::Rule => self.open(Kind::Rule),
            Request::Edges => self.open(Kind::Edges),
            Request::GoTo => self.open(Kind::GoTo),
            Request::Library => {
                self.session.refresh_shelf();
                self.open(Kind::Library);
            }
            Request::Identify => {
                self.session.apply(Inspect::Identify);
                self.open(Kind::Identify);
            }
        }
    }

    fn open(&mut self, kind: Kind) {
        self.dialog = Some(Dialog::Menu(Menu::new(kind, &self.session)));
    }

    fn frame_size(&self) -> (f64, f64) {
        (f64::from(u32::from(self.board.width) * CHARACTER.0), f64::from(u32::from(self.board.height) * CHARACTER.1))
    }

    /// The cursor. If there was none, it appears where the pointer is, or else in the middle.
    fn show_cursor(&mut self) -> Cursor {
        let ((width, height), pointer) = (self.frame_size(), self.session.pointer());
        let at = pointer.unwrap_or((width / 2.0 + 0.5, height / 2.0 + 0.5));
        let cursor = *self.cursor.get_or_insert(Cursor { at, is_held: false });
        self.session.apply(Pointer::Move(cursor.at.0, cursor.at.1));
        cursor
    }

    /// Moves the cursor by cells and keeps it in the frame, with `pan` by moving the view instead.
    fn move_cursor(&mut self, x: i8, y: i8, pan: bool) {
        let ((width, height), step) = (self.frame_size(), self.session.scale().max(1.0));
        let Some(cursor) = &mut self.cursor else { return };
        let wanted = (cursor.at.0 + f64::from(x) * step, cursor.at.1 + f64::from(y) * step);
        let is_inside = (0.0..width).contains(&wanted.0) && (0.0..height).contains(&wanted.1);
        if is_inside || !pan {
            cursor.at = (wanted.0.min(width - 0.5), wanted.1.min(height - 0.5));
        } else {
            self.session.apply(Look::Pan(cursor.at.0 - wanted.0, cursor.at.1 - wanted.1));
        }
        self.session.apply(Pointer::Move(cursor.at.0, cursor.at.1));
    }

    fn use_mouse(&mut self, mouse: MouseEvent) {
        let wheel = match mouse.kind {
            MouseEventKind::ScrollUp => -1,
            MouseEventKind::ScrollDown => 1,
            _ => 0,
        };
        if self.dialog.is_some() || self.session.question().is_some() {
            return (wheel != 0).then_some(Key::Arrow(0, wheel)).into_iter().for_each(|key| self.press(key));
        }
        // A mouse cannot say which half of a character it is in.
        let is_lower = mouse.modifiers.intersects(KeyModifiers::ALT | KeyModifiers::CONTROL);
        let x = (f64::from(mouse.column) - f64::from(self.board.x)) * f64::from(CHARACTER.0) + 0.5;
        let y = (f64::from(mouse.row) - f64::from(self.board.y)) * f64::from(CHARACTER.1)
            + if is_lower { 2.5 } else { 0.5 };
        let is_on_board = self.board.contains(Position::new(mouse.column, mouse.row));
        let command: Command = match mouse.kind {
            MouseEventKind::Up(_) => Pointer::Release.into(),
            MouseEventKind::Drag(_) => Pointer::Move(x, y).into(),
            MouseEventKind::Moved if self.cursor.is_some() => return,
            _ if !is_on_board => Pointer::Leave.into(),
            MouseEventKind::Down(MouseButton::Left) => Pointer::Press(x, y).into(),
            MouseEventKind::Down(_) => Pointer::PressWith(Tool::Pan, x, y).into(),
            _ if wheel != 0 => Look::Zoom { factor: 2f64.powi((-wheel).into()), at: (x, y) }.into(),
            _ => Pointer::Move(x, y).into(),
        };
        if matches!(mouse.kind, MouseEventKind::Down(_)) {
            self.cursor = None;
        }
        self.session.apply(command);
    }

    pub(crate) fn draw(&mut self, screen: &mut ratatui::Frame) {
        let area = screen.area();
        self.resize(area.as_size());
        let [title, board, status_line, _] = layout(area);
        let (frame, status, buffer) = (self.session.frame(), self.session.status(), screen.buffer_mut());
        let (colors, has_cursor) = (self.session.theme().colors(), self.cursor.is_some());
        Board { frame: &frame, colors, abilities: self.abilities, has_cursor }.draw(board, buffer);
        bars::draw_title(&status, title, buffer);
        bars::draw_status(&status, self.session.populations(), status_line, buffer);

        let room = board.centered_horizontally(Constraint::Max(DIALOG_WIDTH));
        let caret = match &mut self.dialog {
            Some(Dialog::Menu(menu)) => menu.draw(&self.session, room, buffer),
            Some(Dialog::Page(page)) => {
                page.draw(self.session.document(), room, buffer);
                None
            }
            None => self.cursor.map(|Cursor { at: (x, y), .. }| {
                Position::new(board.x + (x as u32 / CHARACTER.0) as u16, board.y + (y as u32 / CHARACTER.1) as u16)
            }),
        };
        let hints = if self.dialog.is_some() { String::new() } else { bars::hints(&self.session, &status, has_cursor) };
        bars::draw_foot(&self.session, &status, &hints, area, buffer);
        self.abilities.restrict(buffer);
        caret.into_iter().for_each(|caret| screen.set_cursor_position(caret));
    }
}
