//! The whole view, on ratatui's test back end.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use lifewright_core::{Document, Pattern};
use lifewright_session::store::MemoryStorage;
use lifewright_session::{Clock, Host, Source, Workspace};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::style::{Color, Modifier};

use crate::app::{App, Exit};
use crate::capabilities::{Capabilities, Colors};

const MODERN: Capabilities = Capabilities { colors: Colors::True, unicode: true, is_vt: false };
const VT100: Capabilities = Capabilities { colors: Colors::None, unicode: false, is_vt: true };

struct User {
    app: App,
    terminal: Terminal<TestBackend>,
    clock: Clock,
}

impl User {
    fn on(capabilities: Capabilities, storage: &MemoryStorage, source: Source) -> Self {
        let clock = Clock::manual();
        let host = Host::deterministic(Arc::new(storage.clone()), &clock).with_coarse_pixels();
        let workspace = Workspace::showing(host, Some(source));
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut user = Self { app: App::new(workspace, capabilities), terminal, clock };
        user.redraw();
        user
    }

    fn with(capabilities: Capabilities, name: &str) -> Self {
        Self::on(capabilities, &MemoryStorage::default(), Source::Library(name.into()))
    }

    fn redraw(&mut self) -> &mut Self {
        self.app.workspace.finish_work();
        self.app.tick();
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
        self
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.app.handle(event);
        self.redraw()
    }

    /// Types `keys`, in which `^` holds Ctrl for the next, and `←→↑↓⌫⌦⎋` are those keys.
    fn types(&mut self, keys: &str) -> &mut Self {
        let mut modifiers = KeyModifiers::NONE;
        for key in keys.chars() {
            let code = match key {
                '^' => {
                    modifiers = KeyModifiers::CONTROL;
                    continue;
                }
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '⌫' => KeyCode::Backspace,
                '⌦' => KeyCode::Delete,
                '⎋' => KeyCode::Esc,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                other => KeyCode::Char(other),
            };
            self.send(Event::Key(KeyEvent::new(code, std::mem::replace(&mut modifiers, KeyModifiers::NONE))));
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.send(Event::Resize(width, height))
    }

    fn lines(&self) -> Vec<String> {
        let buffer = self.terminal.backend().buffer();
        buffer
            .content
            .chunks(buffer.area.width.into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect())
            .collect()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.lines().join("\n");
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    /// The board without its empty margins.
    #[track_caller]
    fn sees_board(&mut self, expected: &[&str]) -> &mut Self {
        let lines = self.lines();
        let rows: Vec<_> =
            lines[1..lines.len() - 2].iter().map(|row| row.trim_end()).filter(|row| !row.is_empty()).collect();
        let margin = rows.iter().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
        assert_eq!(rows.iter().map(|row| &row[margin..]).collect::<Vec<_>>(), expected);
        self
    }
}

#[test]
fn cells_are_blocks_then_half_blocks_then_braille() {
    let mut user = User::with(MODERN, "glider");
    user.sees_board(&["  ██", "    ██", "██████"]).types("[").sees_board(&[" ▀▄", "▀▀▀"]);
    user.types("[").sees_board(&["⢀⣢"]);
}

#[test]
fn a_vt100_gets_ascii_and_no_colour_on_every_screen() {
    let mut user = User::with(VT100, "glider");
    user.sees_board(&["  ##", "    ##", "######"]);
    for keys in ["[", "[", "   ", "b\n", "?", "⎋l", "⎋i", "⎋m滑翔机\n", "^a^k"] {
        for cell in &user.types(keys).terminal.backend().buffer().content {
            assert!(cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset), "{keys}: {cell:?}");
        }
    }
    assert!(user.app.take_copies().is_empty());
}

#[test]
fn a_selection_shows_with_colour_and_without() {
    let marked = |capabilities| {
        let mut user = User::with(capabilities, "glider");
        let before = user.terminal.backend().buffer().clone();
        let after = user.types("^a").terminal.backend().buffer();
        let changed = before.diff(after).into_iter().filter(|(_, row, _)| (1..22).contains(row));
        changed.map(|(.., cell)| cell.modifier.contains(Modifier::REVERSED)).collect::<Vec<_>>()
    };
    assert_eq!((marked(MODERN), marked(VT100)), (vec![false; 18], vec![true; 18]));
}

#[test]
fn the_windows_keys_run_step_and_go_back() {
    let mut user = User::with(MODERN, "r-pentomino");
    user.sees("Paused   Gen 0  Pop 5").types("   ⌫").sees("Gen 2  Pop 7").sees("▁▅█").types("++").sees("30 gen/s");
    user.types("\n").sees("Running").clock.advance(Duration::from_millis(100));
    user.redraw().types("\n").sees("Paused").types("^r").sees("Gen 0").types("j1,103\n").sees("Gen 1,103  Pop 116");
}

#[test]
fn the_mouse_draws_pans_and_zooms() {
    let (mut user, left, right) = (User::with(MODERN, "block"), MouseButton::Left, MouseButton::Right);
    user.types("c").mouse(MouseEventKind::Down(left), 10, 5).mouse(MouseEventKind::Drag(left), 16, 5);
    user.mouse(MouseEventKind::Up(left), 16, 5).mouse(MouseEventKind::Moved, 30, 9).sees_board(&["████████"]);
    user.mouse(MouseEventKind::Down(right), 10, 5).mouse(MouseEventKind::Drag(right), 0, 7).mouse(
        MouseEventKind::Up(right),
        0,
        7,
    );
    assert!(user.lines()[7].starts_with("████████ "));
    user.mouse(MouseEventKind::ScrollUp, 0, 7).sees_board(&["████████████████"; 2]);
}

#[test]
fn the_cursor_toggles_drags_and_pushes_the_view() {
    let mut user = User::with(MODERN, "block");
    user.types("ck.→→,↓↓,→").sees_board(&["██  ██", "    ██", "    ██"]).types("←.").sees("Pop 3");
    user.types(&"→".repeat(50)).types(".").sees_board(&["██"]).sees("Pop 4");
}

#[test]
fn the_library_is_searched_to_open_or_to_stamp() {
    let mut user = User::with(MODERN, "block");
    user.types("lweekend").sees("> Weekender").sees("Spaceships").types("\n").sees("Pop 36");
    user.types("lqqqq")
        .sees("No pattern matches")
        .types("⌫⌫⌫⌫blinker\t")
        .types(&"↑".repeat(9))
        .types(".")
        .sees("Pop 39");
}

#[test]
fn rule_and_edges_are_chosen_or_typed() {
    let mut user = User::with(MODERN, "block");
    user.types("uhighl\n").sees("HighLife, endless").types("uB9").sees("not a rule").types("\n⌫⌫B3/S238\n");
    user.types("b4x4↓\n").sees("walls 4×4").sees_board(&[
        "┌────────┐",
        "│        │",
        "│        │",
        "│    ████│",
        "│    ████│",
        "└────────┘",
    ]);
    assert_eq!(user.app.workspace.layer().document().rule().to_string(), "B3/S238:P4,4");
}

#[test]
fn the_classroom_board_fits_whole() {
    User::with(VT100, "block").types("o\n").sees("walls 62x22").sees("Running").sees(&format!("+{}+", "-".repeat(62)));
}

#[test]
fn identify_answers_and_labels_name() {
    let mut user = User::with(MODERN, "r-pentomino");
    user.types("i").sees("Settles at generation 1,103").sees("8 × block").types("\n").sees("Gen 1,103");
    user.types("lbeehive\nn").sees(" beehive ");
}

#[test]
fn a_paste_is_placed_and_a_copy_goes_to_the_terminal() {
    let mut user = User::with(MODERN, "block");
    user.send(Event::Paste("x = 3, y = 1\r3o!\r".into())).types("↓↓↓.").sees("Pop 7").types("^k");
    assert_eq!(Document::parse(&user.app.take_copies()[0]).unwrap().pattern().population(), 7);
}

#[test]
fn a_refused_read_offers_its_choices_in_a_menu() {
    let post = Event::Paste("#N block\nx = 2, y = 2\n2o$2o!\n#N blinker\nx = 3, y = 1\n3o!".into());
    let mut user = User::with(MODERN, "glider");
    user.types("c").send(post.clone()).sees("holds 2 patterns").sees("> block").types("⎋").sees("Pop 0");
    assert_eq!(user.app.workspace.question(), None);
    user.send(post).types("blin\n").sees("Pop 3").types("c");
    user.send(Event::Paste("0,1\n1,1\n1,0\n".into())).sees("A list of x,y places").types("rows\n").sees("Pop 4");
}

#[test]
fn saving_asks_for_a_name_and_before_it_replaces() {
    let (folder, mut user) = (tempfile::tempdir().unwrap(), User::with(MODERN, "glider"));
    let path = folder.path().join("a.rle");
    let name = Event::Paste(path.display().to_string());
    user.types("^s").sees("File: glider.rle").send(name.clone()).types("\n").sees("Saved");
    user.types(" ^w").send(name).types("\n").sees("(y/n)").types("q\nn");
    assert_eq!((Document::open(&path).unwrap().generation(), user.app.exit), (0.into(), None));
    user.sees("This saves generation 1.").sees("a.rle").types("⎋^o\n").sees("Gen 0");
}

#[test]
fn unsaved_work_is_offered_at_the_next_start() {
    let start = |storage| User::on(MODERN, storage, Source::Library("block".into()));
    let storage = MemoryStorage::default();
    start(&storage).types("k↑↑↑.").app.workspace.close().unwrap();
    start(&storage).sees("Unsaved work was kept: Block, 5 cells").types("^o\n").sees("Block *").sees("Pop 5");
}

#[test]
fn control_characters_never_reach_the_screen() {
    let text = "a\x1b[2J\x07\u{9b}\u{202e}\r\tb";
    let document =
        Document::new(Pattern::from_cells([(0, 0)]), Default::default()).with_name(text).with_comments([text]);
    let mut user = User::on(MODERN, &MemoryStorage::default(), Source::Document(Box::new(document), None));
    for keys in ["a", "⎋m", "⎋k→→.lblock\n"] {
        let screen = user.types(keys).sees("[2J").lines().concat();
        assert!(!screen.contains(|letter: char| letter.is_control() || letter == '\u{202e}'), "{screen:?}");
    }
}

#[test]
fn the_help_has_two_pages_and_q_and_ctrl_c_leave() {
    let mut user = User::with(MODERN, "block");
    user.types("?").sees("Run or pause").types("↓").sees("Wheel").types("↓↓↑").sees("Run or pause").types("q");
    assert_eq!(user.app.exit, None);
    assert_eq!(user.types("q").app.exit, Some(Exit::Quit));
    assert_eq!(user.types("l^c").app.exit, Some(Exit::Signal(2)));
}

#[test]
fn every_screen_is_drawn_at_every_size() {
    for keys in ["", "k", "?", "a", "l", "u", "b", "o", "i", "j", "^o", "^s", "n", "^onothing\n"] {
        let mut user = User::with(MODERN, "Gosper glider gun");
        user.types(keys);
        for (width, height) in [(0, 0), (1, 1), (3, 40), (40, 3), (5, 5), (20, 8), (200, 60)] {
            user.resize(width, height);
        }
        user.resize(80, 24).sees("Gosper glider gun").sees("Pop 36");
    }
}

#[test]
fn saving_after_a_run_offers_the_start_and_enter_places_a_stamp() {
    let mut user = User::with(MODERN, "block");
    user.types("lblinker\t↑↑↑↑\n").sees("Paused").sees("Pop 7");
    user.types(" mmine\n").sees("Which generation?").types("↓\n").sees("Saved generation 0");
}

#[test]
fn tabs_a_stamp_s_phase_and_find_have_keys() {
    let mut user = User::with(MODERN, "glider");
    user.types("0lblock\n").sees("[2/2] Block").types("%").sees("only in Glider").types("%1").sees("[1/2] Glider");
    user.types("lglider\t ").sees("phase 1").types("z").sees("Found in 1 place").types("!").sees("Pop 0");
}
