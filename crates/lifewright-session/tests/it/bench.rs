//! A session with a fake clock and storage in memory.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use lifewright_core::{Document, Pattern, Universe};
use lifewright_session::store::MemoryStorage;
use lifewright_session::{Command, Effect, File, Host, Level, Pointer, Session, Source, Tool};

pub const GLIDER: &str = ".O. ..O OOO";

pub struct Bench {
    session: Session,
    pub storage: MemoryStorage,
    pub now: Duration,
}

/// The pattern drawn with `.`, `O` and digits, a word a row, from (0, 0).
pub fn picture(rows: &str) -> Pattern {
    let state = |symbol: char| if symbol == 'O' { 1 } else { symbol.to_digit(10).unwrap_or(0) as u8 };
    let rows = rows.split_whitespace().zip(0..);
    Pattern::from_states(rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(symbol, x)| (x, y, state(symbol)))))
}

/// What the engine alone makes of `document`.
pub fn evolved(document: &Document, steps: u64) -> Pattern {
    let mut universe = Universe::new(document).unwrap();
    universe.advance(steps).unwrap();
    universe.pattern()
}

impl Bench {
    pub fn on(storage: &MemoryStorage, adapt: impl FnOnce(Host) -> Host) -> Self {
        let mut session = Session::new(adapt(Host::new(Arc::new(storage.clone())).with_seed(1970)));
        session.finish_work();
        Self { session, storage: storage.clone(), now: Duration::ZERO }
    }

    pub fn blank() -> Self {
        Self::on(&MemoryStorage::default(), Host::with_slices)
    }

    pub fn with(rows: &str) -> Self {
        Self::in_rule("B3/S23", rows)
    }

    pub fn in_rule(rule: &str, rows: &str) -> Self {
        let mut bench = Self::blank();
        bench.send(File::Open(Source::Document(Box::new(Document::new(picture(rows), rule.parse().unwrap())), None)));
        bench
    }

    pub fn named(name: &str) -> Self {
        let mut bench = Self::blank();
        bench.open(name);
        bench
    }

    /// The next start of the app, or a second copy of it.
    pub fn again(&self) -> Self {
        Self::on(&self.storage, Host::with_slices)
    }

    pub fn open(&mut self, name: &str) -> &mut Self {
        self.send(File::Open(Source::Library(name.into())))
    }

    /// Applies a command, and lets the work that it starts come to an end.
    pub fn send(&mut self, command: impl Into<Command>) -> &mut Self {
        self.session.apply(command);
        self.session.finish_work();
        self.session.tick(self.now);
        self
    }

    /// Lets time pass, with a tick whenever one is asked for and on a machine on which work takes no time.
    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        let end = self.now + Duration::from_secs_f64(seconds);
        loop {
            self.session.finish_work();
            let wait = self.session.tick(self.now).map(|wait| wait.max(Duration::from_millis(1)));
            self.session.finish_work();
            if self.now == end {
                return self;
            }
            self.now = wait.map_or(end, |wait| end.min(self.now + wait));
        }
    }

    /// The pixel in the middle of a cell.
    pub fn at(&mut self, x: i64, y: i64) -> (f64, f64) {
        let frame = self.session.frame();
        let (left, top) = frame.raster.view().pixel_of(x, y);
        (left + frame.scale / 2.0, top + frame.scale / 2.0)
    }

    pub fn hover(&mut self, x: i64, y: i64) -> &mut Self {
        let (x, y) = self.at(x, y);
        self.send(Pointer::Move(x, y))
    }

    pub fn press(&mut self, x: i64, y: i64) -> &mut Self {
        let (x, y) = self.at(x, y);
        self.send(Pointer::Press(x, y))
    }

    pub fn click(&mut self, x: i64, y: i64) -> &mut Self {
        self.press(x, y).send(Pointer::Release)
    }

    pub fn drag(&mut self, from: (i64, i64), to: (i64, i64)) -> &mut Self {
        self.press(from.0, from.1).hover(to.0, to.1).send(Pointer::Release)
    }

    pub fn select(&mut self, from: (i64, i64), to: (i64, i64)) -> &mut Self {
        self.send(Pointer::Tool(Tool::Select)).drag(from, to)
    }

    pub fn cells(&self) -> Pattern {
        self.session.document().pattern().clone()
    }

    pub fn generation(&self) -> i64 {
        self.session.status().generation.to_i64().unwrap()
    }

    pub fn copied(&mut self) -> String {
        match self.session.take_effects().pop() {
            Some(Effect::Copy(text)) => text,
            other => panic!("expected a copy, not {other:?}; {:?}", self.session.message()),
        }
    }

    #[track_caller]
    pub fn shows(&mut self, rows: &str) -> &mut Self {
        assert_eq!(self.cells(), picture(rows));
        self
    }

    #[track_caller]
    pub fn says(&mut self, level: Level, part: &str) -> &mut Self {
        let message = self.session.message();
        assert!(message.is_some_and(|message| message.level == level && message.text.contains(part)), "{message:?}");
        self
    }
}

impl Deref for Bench {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for Bench {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}
