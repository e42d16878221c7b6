//! The state of the terminal view that is not the workspace's: the open dialog and the cursor.

use std::mem;
use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use lifewright_session::keys::{self, Action, Key};
use lifewright_session::{
    Answers, Command, Edit, Effect, Inspect, Level, Look, Play, Pointer, Request, Tool, Workspace,
};
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};

use crate::bars;
use crate::board::{Board, CHARACTER};
use crate::capabilities::Capabilities;
use crate::input::{self, KeyAction};
use crate::menu::{Kind, Menu, Outcome};
use crate::page::{Page, Topic};

/// The sparkline is always shown, so its missing counts are made only for a pattern that is cheap to run again.
const MAX_COUNTED_POPULATION: u32 = 10_000;
const SIGINT: i32 = 2;
/// Dialogs are no wider than this, so that their lines stay easy to read.
const DIALOG_WIDTH: u16 = 118;

/// How the terminal view ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// By this signal. Ctrl-C counts as 2, SIGINT.
    Signal(i32),
}

pub(crate) struct App {
    pub(crate) workspace: Workspace,
    pub(crate) exit: Option<Exit>,
    capabilities: Capabilities,
    board: Rect,
    dialog: Option<Dialog>,
    /// The last menu that asked for a save. It comes back, with what was typed, if that is refused.
    saving: Option<Menu>,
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

/// The title, the board, the status line and the footer.
fn layout(screen: Rect) -> [Rect; 4] {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)])
        .areas(screen)
}

impl App {
    pub(crate) fn new(workspace: Workspace, capabilities: Capabilities) -> Self {
        let (board, copies) = Default::default();
        Self {
            workspace,
            exit: None,
            capabilities,
            board,
            dialog: None,
            saving: None,
            cursor: None,
            copies,
            redraw: false,
            has_offered_work: false,
        }
    }

    pub(crate) fn resize(&mut self, size: Size) {
        let [_, board, ..] = layout(size.into());
        if mem::replace(&mut self.board, board) != board {
            self.workspace
                .apply(Look::Resize(u32::from(board.width) * CHARACTER.0, u32::from(board.height) * CHARACTER.1));
            self.move_cursor(0, 0, false);
        }
    }

    /// Ticks the workspace, and says how long the next tick can wait.
    pub(crate) fn tick(&mut self) -> Option<Duration> {
        self.workspace.apply(Inspect::Graph(self.workspace.status().population <= MAX_COUNTED_POPULATION));
        let wait = self.workspace.tick();
        self.follow_workspace();
        if let Some(work) = self.workspace.unsaved_work().first().filter(|_| !self.has_offered_work) {
            self.has_offered_work = true;
            let others = self.workspace.unsaved_work().len() - 1;
            let more = if others > 0 { format!(", and {others} more") } else { String::new() };
            let text = format!("Unsaved work was kept: {}{more}. Ctrl+O offers it back.", work.summary);
            self.workspace.notify(Level::Info, text);
            return Some(Duration::ZERO);
        }
        wait
    }

    /// Opens the dialogs that the workspace asks for, and takes its text for the clipboard.
    fn follow_workspace(&mut self) {
        // A question with a list of choices is a menu, which is open exactly as long as the question is.
        let has_choices =
            self.workspace.question().is_some_and(|question| matches!(question.answers, Answers::OneOf(_)));
        match (has_choices, matches!(&self.dialog, Some(Dialog::Menu(menu)) if menu.kind() == Kind::Choice)) {
            (true, false) => self.open(Kind::Choice),
            (false, true) => self.dialog = None,
            _ => {}
        }
        for effect in self.workspace.take_effects() {
            match effect {
                Effect::Copy(text) if !self.capabilities.is_vt => self.copies.push(text),
                Effect::Request(request) => self.request(request),
                Effect::Saved => self.saving = None,
                Effect::NotSaved => self.dialog = self.saving.take().map(Dialog::Menu).or(self.dialog.take()),
                Effect::Copy(_) | Effect::Download { .. } | Effect::Address(_) => {}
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
            (Event::Paste(text), _) => self.workspace.apply(Edit::Paste(text)),
            (Event::Resize(width, height), _) => self.resize(Size::new(width, height)),
            (Event::FocusGained | Event::FocusLost, _) => {}
        }
        // The next key may already be meant for the dialog that this one asks for.
        self.follow_workspace();
    }

    fn press(&mut self, key: Key) {
        let action = input::key_action(key);
        if let Some(action @ (KeyAction::Interrupt | KeyAction::Redraw)) = action {
            return self.act(action);
        }
        if bars::yes_or_no_question(&self.workspace).is_some() {
            match key {
                Key::Char(letter @ ('y' | 'Y' | 'n' | 'N')) => {
                    self.workspace.apply(Command::Answer(letter.eq_ignore_ascii_case(&'y')))
                }
                Key::Escape => self.workspace.apply(Command::Escape),
                _ => {}
            }
            return;
        }
        // A message hides the hints, so any key dismisses it.
        let had_message = self.workspace.message().is_some_and(|message| message.level > Level::Info);
        self.workspace.apply(Command::DismissMessage);
        let arrows_move_cursor = self.cursor.is_some() || self.workspace.status().stamping();
        match (&mut self.dialog, key) {
            (Some(Dialog::Page(page)), _) => _ = (!page.handle(key)).then(|| self.dialog = None),
            (Some(Dialog::Menu(menu)), _) => {
                let (kind, outcome) = (menu.kind(), menu.handle(key, &self.workspace));
                self.leave_menu(kind, outcome);
            }
            (None, Key::Enter | Key::Char(' ') | Key::Backspace) if self.workspace.status().stamping() => {
                keys::action_with_stamp(key).into_iter().for_each(|action| self.act(KeyAction::Shared(action)))
            }
            (None, Key::Escape) if had_message => {}
            (None, Key::Escape) if self.cursor.is_some() && !self.workspace.status().stamping() => {
                self.act(KeyAction::ToggleCursor)
            }
            (None, Key::Arrow(x, y)) if arrows_move_cursor => {
                self.show_cursor();
                self.move_cursor(x, y, true);
            }
            (None, _) => action.into_iter().for_each(|action| self.act(action)),
        }
    }

    fn leave_menu(&mut self, kind: Kind, outcome: Outcome) {
        let asks_for_save =
            matches!((kind, &outcome), (Kind::Save | Kind::SaveToMyPatterns | Kind::Export, Outcome::Choose(_)));
        match outcome {
            Outcome::Stay => return,
            Outcome::Close if kind == Kind::Identify => self.workspace.apply(Inspect::Close),
            Outcome::Close if kind == Kind::Choice => self.workspace.apply(Command::Answer(false)),
            Outcome::Close => {}
            // Settings show their new value in the menu.
            Outcome::Choose(command @ Command::Set(_)) => return self.workspace.apply(command),
            Outcome::Choose(command) => self.workspace.apply(command),
        }
        if let (true, Some(Dialog::Menu(menu))) = (asks_for_save, self.dialog.take()) {
            self.saving = Some(menu);
        }
    }

    fn act(&mut self, action: KeyAction) {
        match action {
            KeyAction::Shared(Action::Command(command)) => self.workspace.apply(command),
            KeyAction::Shared(Action::Request(request)) => self.request(request),
            KeyAction::Interrupt => self.exit = Some(Exit::Signal(SIGINT)),
            KeyAction::Redraw => self.redraw = true,
            KeyAction::Options => self.open(Kind::Options),
            KeyAction::About => self.dialog = Some(Dialog::Page(Page::new(Topic::About))),
            KeyAction::ToggleCursor if self.cursor.take().is_some() => {
                [Pointer::Release, Pointer::Leave].into_iter().for_each(|it| self.workspace.apply(it))
            }
            KeyAction::ToggleCursor => _ = self.show_cursor(),
            KeyAction::Click | KeyAction::Drag => {
                let Cursor { at, is_held } = self.show_cursor();
                let holds = action == KeyAction::Drag && !is_held;
                if !is_held {
                    self.workspace.apply(Pointer::Press(at.0, at.1));
                }
                if !holds {
                    self.workspace.apply(Pointer::Release);
                }
                self.cursor = Some(Cursor { at, is_held: holds });
            }
        }
    }

    fn request(&mut self, request: Request) {
        if request.pauses() {
            self.workspace.apply(Play::Pause);
        }
        match request {
            Request::Quit => self.exit = Some(Exit::Quit),
            Request::Help => self.dialog = Some(Dialog::Page(Page::new(Topic::Help))),
            // A terminal does not let a program read the system's clipboard. Its own paste key sends an event.
            Request::Paste => self.workspace.apply(Edit::PasteCopied),
            Request::Open => self.open(Kind::Open),
            Request::SaveAs => self.open(Kind::Save),
            Request::SaveToMyPatterns => self.open(Kind::SaveToMyPatterns),
            Request::Export => self.open(Kind::Export),
            Request::Rule => self.open(Kind::Rule),
            Request::Edges => self.open(Kind::Edges),
            Request::GoTo => self.open(Kind::GoTo),
            Request::Library => {
                self.workspace.refresh_library();
                self.open(Kind::Library);
            }
            Request::Identify => {
                self.workspace.apply(Inspect::Identify);
                self.open(Kind::Identify);
            }
        }
    }

    fn open(&mut self, kind: Kind) {
        self.dialog = Some(Dialog::Menu(Menu::new(kind, &self.workspace)));
    }

    fn frame_size(&self) -> (f64, f64) {
        (f64::from(u32::from(self.board.width) * CHARACTER.0), f64::from(u32::from(self.board.height) * CHARACTER.1))
    }

    /// The cursor. If there was none, it appears where the pointer is, or else in the middle.
    fn show_cursor(&mut self) -> Cursor {
        let ((width, height), pointer) = (self.frame_size(), self.workspace.layer().pointer());
        let at = pointer.unwrap_or((width / 2.0 + 0.5, height / 2.0 + 0.5));
        let cursor = *self.cursor.get_or_insert(Cursor { at, is_held: false });
        self.workspace.apply(Pointer::Move(cursor.at.0, cursor.at.1));
        cursor
    }

    /// Moves the cursor by cells. At the edge of the frame it stops or, with `pan`, moves the view.
    fn move_cursor(&mut self, x: i8, y: i8, pan: bool) {
        let ((width, height), step) = (self.frame_size(), self.workspace.layer().scale().max(1.0));
        let Some(cursor) = &mut self.cursor else { return };
        let wanted = (cursor.at.0 + f64::from(x) * step, cursor.at.1 + f64::from(y) * step);
        let is_inside = (0.0..width).contains(&wanted.0) && (0.0..height).contains(&wanted.1);
        if is_inside || !pan {
            cursor.at = (wanted.0.min(width - 0.5), wanted.1.min(height - 0.5));
        } else {
            self.workspace.apply(Look::Pan(cursor.at.0 - wanted.0, cursor.at.1 - wanted.1));
        }
        self.workspace.apply(Pointer::Move(cursor.at.0, cursor.at.1));
    }

    fn use_mouse(&mut self, mouse: MouseEvent) {
        let wheel = match mouse.kind {
            MouseEventKind::ScrollUp => -1,
            MouseEventKind::ScrollDown => 1,
            _ => 0,
        };
        if self.dialog.is_some() || self.workspace.question().is_some() {
            return (wheel != 0).then_some(Key::Arrow(0, wheel)).into_iter().for_each(|key| self.press(key));
        }
        // The terminal reports only the character, so Alt or Ctrl picks its lower half.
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
        self.workspace.apply(command);
    }

    pub(crate) fn draw(&mut self, screen: &mut ratatui::Frame) {
        let area = screen.area();
        self.resize(area.as_size());
        let [title, board, status_line, _] = layout(area);
        let (frame, status, buffer) = (self.workspace.frame(), self.workspace.status(), screen.buffer_mut());
        let (colors, has_cursor) = (self.workspace.theme().colors(), self.cursor.is_some());
        Board { frame: &frame, colors, capabilities: self.capabilities, has_cursor }.draw(board, buffer);
        bars::draw_title(&status, self.workspace.tab_number(), title, buffer);
        bars::draw_status(&status, self.workspace.layer().populations(), status_line, buffer);

        let space = board.centered_horizontally(Constraint::Max(DIALOG_WIDTH));
        let caret = match &mut self.dialog {
            Some(Dialog::Menu(menu)) => menu.draw(&self.workspace, space, buffer),
            Some(Dialog::Page(page)) => {
                page.draw(self.workspace.layer().document(), space, buffer);
                None
            }
            None => self.cursor.map(|Cursor { at: (x, y), .. }| {
                Position::new(board.x + (x as u32 / CHARACTER.0) as u16, board.y + (y as u32 / CHARACTER.1) as u16)
            }),
        };
        let hints =
            if self.dialog.is_some() { String::new() } else { bars::hints(&self.workspace, &status, has_cursor) };
        bars::draw_footer(&self.workspace, &status, &hints, area, buffer);
        self.capabilities.sanitise(buffer);
        caret.into_iter().for_each(|caret| screen.set_cursor_position(caret));
    }
}
