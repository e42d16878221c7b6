//! Waiting for a key, a signal, a worker or the clock, and doing nothing in between.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use lifewright_session::{File, Host, Session, Source};

use crate::abilities::Abilities;
use crate::app::App;
use crate::screen::Screen;

/// The shortest time between two pictures, which spares a slow line.
const FRAME: Duration = Duration::from_millis(33);

/// How the terminal view ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// By this signal. Ctrl-C counts as 2, SIGINT.
    Signal(i32),
}

enum Wake {
    Input(io::Result<Event>),
    Worker,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
    Signal(i32),
}

/// Shows `pattern`, or else the first screen, until the user leaves.
///
/// # Errors
/// If the terminal fails, or unsaved work could not be kept.
pub fn run(host: Host, pattern: Option<Source>) -> io::Result<Exit> {
    let (sender, wakes) = mpsc::channel();
    let waker = sender.clone();
    let mut session = Session::new(host.with_coarse_pixels().with_waker(move || _ = waker.send(Wake::Worker)));
    match pattern {
        Some(source) => session.apply(File::Open(source)),
        None => session.welcome(),
    }
    let mut app = App::new(session, Abilities::detect());

    #[cfg(unix)]
    forward_signals(sender.clone())?;
    let mut screen = Screen::take()?;
    thread::Builder::new().name("input".into()).spawn(move || forward_input(&sender))?;
    let exit = serve(&mut app, &mut screen, &wakes);
    drop(screen);
    app.session.close().map_err(io::Error::other)?;
    exit
}

fn serve(app: &mut App, screen: &mut Screen, wakes: &Receiver<Wake>) -> io::Result<Exit> {
    let (start, mut next_picture) = (Instant::now(), Duration::ZERO);
    app.resize(screen.terminal.size()?);
    loop {
        let now = start.elapsed();
        let mut wait = app.tick(now);
        for text in app.take_copies() {
            screen.copy(&text)?;
        }
        if now >= next_picture {
            if app.take_redraw() {
                screen.terminal.resize(screen.terminal.size()?.into())?;
            }
            screen.terminal.draw(|frame| app.draw(frame))?;
            next_picture = now + FRAME;
        } else {
            wait = Some(wait.unwrap_or(FRAME).min(next_picture - now));
        }

        let first = match wait {
            Some(wait) => wakes.recv_timeout((now + wait).saturating_sub(start.elapsed())).ok(),
            None => wakes.recv().ok(),
        };
        for wake in first.into_iter().chain(wakes.try_iter()) {
            match wake {
                Wake::Input(event) => app.handle(event?),
                Wake::Worker => {}
                Wake::Signal(signal) => app.exit = Some(Exit::Signal(signal)),
            }
            if let Some(exit) = app.exit {
                return Ok(exit);
            }
        }
    }
}

fn forward_input(sender: &Sender<Wake>) {
    loop {
        let event = event::read();
        let has_failed = event.is_err();
        if sender.send(Wake::Input(event)).is_err() || has_failed {
            return;
        }
    }
}

/// The first signal asks the loop to end, so that unsaved work is kept. The second does not wait for that.
#[cfg(unix)]
fn forward_signals(sender: Sender<Wake>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let forward = move || {
        for (count, signal) in signals.forever().enumerate() {
            // A closing terminal sends SIGHUP twice, once from the system and once from the shell.
            if count > 0 && signal != SIGHUP {
                crate::screen::give_back();
                signal_hook::low_level::exit(128 + signal);
            }
            sender.send(Wake::Signal(signal)).ok();
        }
    };
    thread::Builder::new().name("signals".into()).spawn(forward).map(drop)
}
