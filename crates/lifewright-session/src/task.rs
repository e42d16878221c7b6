//! The one way in which long work is done: on a thread where there are threads, and else a slice at a time.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use lifewright_core::{Budget, Cancel};

/// How long one task may hold up the interface when there are no threads.
const SLICE: Duration = Duration::from_millis(8);
/// Patterns are walked by recursion, and may be two thousand levels deep.
const STACK_BYTES: usize = 16 << 20;

pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Goes on until the budget is spent, and gives `None` to be called again.
type Work<T> = Box<dyn FnMut(&Budget) -> Option<T> + Send>;

/// Starts tasks.
#[derive(Clone)]
pub(crate) struct Runner {
    pub(crate) threads: bool,
    pub(crate) waker: Waker,
}

/// Work in progress. Dropping it cancels the work.
pub(crate) struct Task<T> {
    place: Place<T>,
    cancel: Cancel,
}

enum Place<T> {
    Thread(Receiver<T>),
    Sliced(Work<T>),
}

/// The work ended with no result: it was cancelled, or it panicked.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("The work stopped because of a fault in Lifewright. Your pattern is unharmed.")]
pub(crate) struct Lost;

impl Runner {
    pub(crate) fn start<T: Send + 'static>(&self, work: impl FnMut(&Budget) -> Option<T> + Send + 'static) -> Task<T> {
        let (work, cancel): (Work<T>, _) = (Box::new(work), Cancel::new());
        let place = match self.spawn(&cancel) {
            Some((inbox, results)) => {
                inbox.send(work).map_or_else(|refused| Place::Sliced(refused.0), |()| Place::Thread(results))
            }
            None => Place::Sliced(work),
        };
        Task { place, cancel }
    }

    /// Starts work that can be cancelled but cannot pause. With no threads it is one long slice.
    pub(crate) fn start_whole<T: Send + 'static>(&self, work: impl FnOnce(&Budget) -> T + Send + 'static) -> Task<T> {
        let (mut work, starter) = (Some(work), thread::current().id());
        self.start(move |budget| {
            let is_sliced = thread::current().id() == starter;
            work.take().map(|work| if is_sliced { work(&Budget::unlimited()) } else { work(budget) })
        })
    }

    /// The work is handed over only once the thread exists, so that it can be sliced if the system refuses one.
    fn spawn<T: Send + 'static>(&self, cancel: &Cancel) -> Option<(mpsc::Sender<Work<T>>, Receiver<T>)> {
        if !self.threads {
            return None;
        }
        let ((inbox, works), (outbox, results)) = (mpsc::channel::<Work<T>>(), mpsc::channel());
        let (cancel, waker) = (cancel.clone(), self.waker.clone());
        let run = move || {
            let _wake = WakeOnDrop(waker);
            // Declared after the waker so that it is dropped first: whoever is woken by a panic must see it closed.
            let outbox = outbox;
            let Ok(mut work) = works.recv() else { return };
            let budget = Budget::unlimited().with_cancel(&cancel);
            while !cancel.is_cancelled() {
                if let Some(result) = work(&budget) {
                    outbox.send(result).ok();
                    return;
                }
            }
        };
        thread::Builder::new().name("worker".into()).stack_size(STACK_BYTES).spawn(run).ok()?;
        Some((inbox, results))
    }
}

struct WakeOnDrop(Waker);

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl<T> Task<T> {
    /// The result, if it is ready. With no threads, this does a slice of the work first.
    pub(crate) fn poll(&mut self) -> Option<Result<T, Lost>> {
        match &mut self.place {
            Place::Thread(results) => match results.try_recv() {
                Err(TryRecvError::Empty) => None,
                result => Some(result.map_err(|_| Lost)),
            },
            Place::Sliced(_) if self.cancel.is_cancelled() => Some(Err(Lost)),
            Place::Sliced(work) => work(&Budget::unlimited().with_time(SLICE)).map(Ok),
        }
    }

    /// Like [`poll`](Self::poll), or waits for the result.
    pub(crate) fn collect(&mut self, wait: bool) -> Option<Result<T, Lost>> {
        if let (true, Place::Thread(results)) = (wait, &self.place) {
            return Some(results.recv().map_err(|_| Lost));
        }
        loop {
            let result = self.poll();
            if result.is_some() || !wait {
                return result;
            }
        }
    }

    /// Whether it makes progress only while it is polled.
    pub(crate) fn is_sliced(&self) -> bool {
        matches!(self.place, Place::Sliced(_))
    }

    pub(crate) fn cancel(&self) {
        self.cancel.cancel();
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// The wait before the next tick that the task in `slot` asks for.
pub(crate) fn wait_for<T>(slot: &Option<Task<T>>) -> Option<Duration> {
    slot.as_ref().is_some_and(Task::is_sliced).then_some(Duration::ZERO)
}

/// Empties `slot` and gives the result, if its task has one.
pub(crate) fn take_result<T>(slot: &mut Option<Task<T>>, wait: bool) -> Option<Result<T, Lost>> {
    let result = slot.as_mut()?.collect(wait)?;
    *slot = None;
    Some(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn threaded() -> (Runner, Receiver<()>) {
        let (wake, woken) = mpsc::channel();
        (Runner { threads: true, waker: Arc::new(move || wake.send(()).unwrap_or(())) }, woken)
    }

    fn count_to_three() -> impl FnMut(&Budget) -> Option<u32> {
        let mut calls = 0;
        move |_| {
            calls += 1;
            (calls == 3).then_some(calls)
        }
    }

    #[test]
    fn sliced_work_goes_on_only_when_polled() {
        let mut task = Runner { threads: false, ..threaded().0 }.start(count_to_three());
        assert_eq!([task.poll(), task.poll(), task.poll()], [None, None, Some(Ok(3))]);
    }

    #[test]
    fn the_result_is_there_when_the_waker_is_called() {
        let (runner, woken) = threaded();
        let mut task = runner.start(count_to_three());
        woken.recv().unwrap();
        assert_eq!(task.poll(), Some(Ok(3)));
    }

    #[test]
    fn dropping_a_task_ends_endless_work() {
        let (runner, woken) = threaded();
        drop(runner.start(|_| None::<()>));
        assert_eq!(woken.recv_timeout(Duration::from_secs(600)), Ok(()));
    }

    #[test]
    fn a_panic_is_reported_and_not_waited_for() {
        let (runner, woken) = threaded();
        let mut task = runner.start(|_| -> Option<()> { panic!("on purpose") });
        woken.recv().unwrap();
        assert_eq!(task.poll(), Some(Err(Lost)));
    }
}
