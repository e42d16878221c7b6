//! Work that is done once and then reports back: opening, saving, exporting, large edits.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use lifewright_core::Budget;

use super::Session;
use crate::task::{Lost, Task};
use crate::{Busy, Level};

/// Work that is over sooner than this is never mentioned, so that the status line does not flicker.
pub(super) const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Brings a pattern to the board. Only the latest is wanted.
    Fetch,
    /// Writes something of the user's. Closing waits for it.
    Save,
    /// Makes something that can be made again.
    Export,
    /// The session's own business, which the user neither sees nor cancels.
    Quiet,
}

/// Polls a task, and once it has a result gives what is to be done with that.
type Collect = Box<dyn FnMut(bool) -> Option<Result<Box<dyn FnOnce(&mut Session)>, Lost>>>;

pub(super) struct Chore {
    kind: Kind,
    text: String,
    meter: Meter,
    began: Option<Duration>,
    sliced: bool,
    collect: Collect,
}

/// How far work has come, from 0 to 1. Clones share it.
#[derive(Clone, Default)]
pub(super) struct Meter(Arc<Mutex<Option<f64>>>);

impl Meter {
    pub(super) fn set(&self, progress: Option<f64>) {
        self.0.lock().into_iter().for_each(|mut shared| *shared = progress);
    }

    fn get(&self) -> Option<f64> {
        *self.0.lock().ok()?
    }
}

impl Chore {
    pub(super) fn needs_slices(&self) -> bool {
        self.sliced
    }
}

impl Session {
    /// Does `work`, which cannot pause, in the background, and then `finish` with its result.
    pub(super) fn run_chore<T: Send + 'static>(
        &mut self,
        kind: Kind,
        text: impl Into<String>,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let task = self.host.runner.start_whole(work);
        self.add_chore(kind, text, Meter::default(), task, finish);
    }

    pub(super) fn add_chore<T: 'static>(
        &mut self,
        kind: Kind,
        text: impl Into<String>,
        meter: Meter,
        mut task: Task<T>,
        finish: impl FnOnce(&mut Self, T) + 'static,
    ) {
        if kind == Kind::Fetch {
            self.cancel_fetch();
        }
        let (sliced, mut finish) = (task.is_sliced(), Some(finish));
        let collect: Collect = Box::new(move |wait| {
            let (result, finish) = (task.collect(wait)?, finish.take()?);
            Some(result.map(|result| Box::new(move |session: &mut Self| finish(session, result)) as _))
        });
        self.chores.push(Chore { kind, text: text.into(), meter, began: None, sliced, collect });
    }

    pub(super) fn cancel_fetch(&mut self) {
        self.chores.retain(|chore| chore.kind != Kind::Fetch);
    }

    pub(super) fn cancel_chore(&mut self) -> bool {
        let latest = self.chores.iter().rposition(|chore| chore.kind != Kind::Quiet);
        latest.map(|at| self.chores.remove(at)).is_some()
    }

    pub(super) fn tick_chores(&mut self, wait: bool) -> Option<Duration> {
        self.collect_chores(|_| wait);
        let now = self.now;
        self.chores.iter_mut().for_each(|chore| chore.began = chore.began.or(Some(now)));
        self.chores.iter().any(|chore| chore.kind != Kind::Quiet).then_some(PATIENCE)
    }

    pub(super) fn finish_saving(&mut self) {
        while self.chores.iter().any(|chore| chore.kind == Kind::Save) {
            self.collect_chores(|kind| kind == Kind::Save);
        }
    }

    fn collect_chores(&mut self, wait_for: impl Fn(Kind) -> bool) {
        let mut finished = Vec::new();
        self.chores.retain_mut(|chore| (chore.collect)(wait_for(chore.kind)).map(|end| finished.push(end)).is_none());
        for end in finished {
            match end {
                Ok(finish) => finish(self),
                Err(lost) => self.notify(Level::Error, lost.to_string()),
            }
        }
    }

    /// The work that has gone on long enough to mention.
    pub(super) fn busy(&self) -> Option<Busy> {
        let slow =
            |chore: &&Chore| chore.kind != Kind::Quiet && chore.began.is_some_and(|began| self.now >= began + PATIENCE);
        let chore = self.chores.iter().rfind(slow);
        chore.map(|chore| Busy { text: chore.text.clone(), progress: chore.meter.get() }).or_else(|| self.slow_trip())
    }
}
