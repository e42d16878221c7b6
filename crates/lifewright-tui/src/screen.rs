//! Taking the terminal, and giving it back however the program ends.

use std::io::{self, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::{panic, thread};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{MoveTo, Show};
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::execute;
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode, on its second screen. Dropping it gives the terminal back.
pub(crate) struct Screen {
    pub(crate) terminal: Terminal<CrosstermBackend<io::BufWriter<Stdout>>>,
    _lease: Lease,
}

/// What worker threads said as they panicked, which waits until it can be read.
struct Lease(Arc<Mutex<Vec<String>>>);

impl Screen {
    pub(crate) fn take() -> io::Result<Self> {
        let lease = Lease::new();
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
        // Old Windows consoles refuse it, and then a paste is only typing.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        // A whole picture in one write does not tear.
        let out = io::BufWriter::with_capacity(1 << 18, io::stdout());
        Ok(Self { terminal: Terminal::new(CrosstermBackend::new(out))?, _lease: lease })
    }

    /// Asks the terminal to put `text` on the clipboard of the machine that the user sits at.
    pub(crate) fn copy(&self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }
}

impl Lease {
    fn new() -> Self {
        let (panics, owner, usual) = (Arc::new(Mutex::new(Vec::new())), thread::current().id(), panic::take_hook());
        let held = panics.clone();
        panic::set_hook(Box::new(move |panic| {
            if thread::current().id() == owner || !IS_TAKEN.load(Ordering::SeqCst) {
                give_back();
                usual(panic);
            } else if let Ok(mut held) = held.lock() {
                held.push(panic.to_string());
            }
        }));
        Self(panics)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        give_back();
        self.0.lock().iter().flat_map(|held| held.iter()).for_each(|panic| eprintln!("a worker {panic}"));
    }
}

/// Puts the terminal back as it was, once. Errors are ignored, since the terminal may be gone.
pub(crate) fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        execute!(io::stdout(), DisableBracketedPaste).ok();
        // The clearing is for a terminal with no second screen.
        let (plain, blank) = (SetAttribute(Attribute::Reset), Clear(ClearType::All));
        execute!(io::stdout(), DisableMouseCapture, plain, blank, MoveTo(0, 0), LeaveAlternateScreen, Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{Read, Seek};
    use std::process::Command;

    use super::*;

    #[test]
    #[ignore = "it changes the panic hook, so the test below runs it in a process of its own"]
    #[should_panic = "on purpose"]
    fn panics_with_the_terminal_taken() {
        let _lease = Lease::new();
        IS_TAKEN.store(true, Ordering::SeqCst);
        panic!("on purpose");
    }

    #[test]
    fn a_panic_gives_the_terminal_back_before_it_speaks() {
        let (mut log, mut written) = (tempfile::tempfile().unwrap(), String::new());
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["--ignored", "--nocapture", "panics_with_the_terminal_taken"]);
        assert!(child.stdout(log.try_clone().unwrap()).stderr(log.try_clone().unwrap()).status().unwrap().success());
        log.rewind().and_then(|()| log.read_to_string(&mut written)).unwrap();
        let (before, _) = written.split_once("on purpose").unwrap();
        let (mouse_off, first_screen, cursor_on) = ("\x1b[?1000l", "\x1b[?1049l", "\x1b[?25h");
        assert!([mouse_off, first_screen, cursor_on].iter().all(|code| before.contains(code)), "{written:?}");
    }
}
