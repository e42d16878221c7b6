//! How work is done without holding Python up.
//!
//! Long work runs on a thread of its own, while the caller's thread waits without the GIL and looks for signals. So
//! Ctrl-C ends the call at once, whatever the work is doing. The work is then cancelled, and stops at its next pause.
//! A thread costs more than a small pattern's whole run, so work that is likely to be short is tried in place first.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use lifewright_core::{Budget, Cancel, Document};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{Class, Error, Result};

/// The time between two looks for signals, and the most that work takes in place.
const MOMENT: Duration = Duration::from_millis(50);
/// The time between two reports of progress.
const SLICE: Duration = Duration::from_millis(200);
/// Enough for the deepest tree.
const STACK_BYTES: usize = 16 << 20;

/// Whether every walk over its cells, and a generation of them, takes a few milliseconds at most.
pub fn is_small(document: &Document) -> bool {
    let cells = document.pattern();
    document.rule().range() == 1 && cells.population() <= 1 << 17 && cells.heap_bytes() <= 1 << 19
}

/// What long work shares with the thread that waits for it.
#[derive(Clone, Default)]
pub struct Job {
    cancel: Cancel,
    /// The share that is done, if that is known, and a few words.
    progress: Arc<Mutex<(Option<f64>, String)>>,
}

impl Job {
    /// It is spent when the caller has gone.
    pub fn budget(&self) -> Budget {
        Budget::unlimited().with_cancel(&self.cancel)
    }

    /// Calls `work` with a short budget until it gives its result.
    pub fn in_slices<T>(&self, mut work: impl FnMut(&Budget) -> Result<Option<T>>) -> Result<T> {
        while !self.cancel.is_cancelled() {
            if let Some(result) = work(&self.budget().with_time(SLICE))? {
                return Ok(result);
            }
        }
        Err(Error::new(Class::Internal, "the work was cancelled"))
    }

    pub fn report(&self, share: Option<f64>, words: String) {
        self.progress.lock().into_iter().for_each(|mut progress| *progress = (share, words.clone()));
    }
}

/// A budget for work in place.
pub fn moment() -> Budget {
    Budget::unlimited().with_time(MOMENT)
}

/// Does the work on this thread, without the GIL. It must be short.
pub fn in_place<T: Send>(py: Python, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    py.detach(|| catching_panics(work))
}

/// Does the work on another thread. If it lasts, it gets a progress bar with this title.
pub fn on_thread<T: Send + 'static>(
    py: Python,
    title: &str,
    work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let (job, (sender, mut receiver)) = (Job::default(), mpsc::channel());
    let (own_job, thread) = (job.clone(), std::thread::Builder::new().stack_size(STACK_BYTES));
    let started = thread.spawn(move || _ = sender.send(catching_panics(|| work(&own_job))));
    started.map_err(|error| Error::new(Class::Internal, error).about("cannot start a thread"))?;

    let mut bar = None;
    let mut wait = || loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(MOMENT)) {
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            result => return Ok(result.map_err(|error| Error::new(Class::Internal, error))??),
        }
        let bar = match &bar {
            Some(bar) => bar,
            None => bar.insert(py.import("lifewright._progress")?.call_method1("Bar", (title,))?),
        };
        bar.call_method1("update", job.progress.lock().map(|progress| progress.clone()).unwrap_or_default())?;
    };
    let result: PyResult<T> = wait();
    job.cancel.cancel();
    bar.map(|bar| bar.call_method0("close")).transpose()?;
    result
}

/// For work that cannot pause. If it is small it keeps the GIL, which would take longer to get back.
pub fn by_size<T: Send + 'static>(
    py: Python,
    is_small: bool,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> PyResult<T> {
    if is_small { Ok(catching_panics(work)?) } else { on_thread(py, "Working", |_| work()) }
}

/// For work that fails when its budget is spent. If it `may_be_short` it gets a moment in place before it starts again.
pub fn cancellable<T: Send + 'static>(
    py: Python,
    title: &str,
    may_be_short: bool,
    work: impl Fn(&Budget) -> Result<T> + Send + Sync + 'static,
) -> PyResult<T> {
    let budget = moment();
    match may_be_short.then(|| in_place(py, || work(&budget))) {
        Some(result) if result.is_ok() || !budget.is_spent() => Ok(result?),
        _ => on_thread(py, title, move |job| work(&job.budget())),
    }
}

/// Python objects can be made only with the GIL, so a long list of them looks for signals as it grows.
pub fn list<'py>(py: Python<'py>, items: impl IntoIterator<Item: IntoPyObject<'py>>) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    items.into_iter().try_for_each(|item| py.check_signals().and_then(|()| list.append(item)))?;
    Ok(list)
}

fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Error::new(Class::Internal, message.unwrap_or("no cause is known")).about("this is a fault in Lifewright"))
    })
}
