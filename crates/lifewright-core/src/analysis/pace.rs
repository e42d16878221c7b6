//! Pausing and limiting long work.
//!
//! Analysis is written as `async` functions only so that the compiler makes it resumable. There is no executor:
//! a future is pending exactly when its [`Budget`] is spent, and goes on when it is polled again.

use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use crate::{Budget, RunError};

/// The clock is read after this much effort.
const EFFORT_BETWEEN_CHECKS: u64 = 20_000;

/// Why analysis ends without an answer.
#[derive(Debug)]
pub(super) enum Stop {
    Limit,
    Failed(RunError),
}

impl From<RunError> for Stop {
    fn from(error: RunError) -> Self {
        Self::Failed(error)
    }
}

/// What the caller and the paused work tell each other.
#[derive(Debug, Default)]
pub(super) struct Mailbox {
    pub(super) budget: Budget,
    /// The most steps from the start that the pattern has been followed for.
    pub(super) reached: i64,
    pub(super) spent: u64,
}

/// Counts effort, so that a limit on it is the same on every machine.
/// The unit is about 10 ns: one generation of Life on a block of 64×64 cells that is partly at rest.
#[derive(Debug, Default)]
pub(super) struct Pace {
    mailbox: Arc<Mutex<Mailbox>>,
    most: Option<u64>,
    spent: u64,
    checked_at: u64,
}

impl Pace {
    pub(super) fn new(mailbox: Arc<Mutex<Mailbox>>, most: Option<u64>) -> Self {
        Self { mailbox, most, ..Self::default() }
    }

    pub(super) fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        open(&self.mailbox)
    }

    /// Lets the work go on to its end, for the sake of an answer that is already proved.
    pub(super) fn lift_limit(&mut self) {
        self.most = None;
    }

    /// Allows as much more as was spent, for the sake of an answer that is proved but may be too large to describe.
    pub(super) fn extend_limit(&mut self) {
        self.most = self.most.map(|most| most.saturating_add(self.spent));
    }

    /// Accounts for work that is about to be done, and pauses first if the budget is spent.
    pub(super) async fn spend(&mut self, effort: u64) -> Result<(), Stop> {
        self.spent = self.spent.saturating_add(effort);
        if self.most.is_some_and(|most| self.spent > most) {
            return Err(Stop::Limit);
        }
        if self.spent - self.checked_at >= EFFORT_BETWEEN_CHECKS || self.spent == u64::MAX {
            self.checked_at = self.spent;
            self.mailbox().spent = self.spent;
            let is_spent = self.mailbox().budget.is_spent();
            if is_spent {
                pause().await;
            }
        }
        Ok(())
    }

    /// Accounts for a pass over this many listed cells.
    pub(super) async fn spend_on_cells(&mut self, cells: usize) -> Result<(), Stop> {
        self.spend(10 * cells as u64).await
    }
}

pub(super) fn open(mailbox: &Mutex<Mailbox>) -> MutexGuard<'_, Mailbox> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands control back to the caller once.
pub(super) async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// Works until the result is there or the work pauses.
pub(super) fn resume<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Works to the end.
pub(super) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = resume(work.as_mut()) {
            return result;
        }
    }
}
