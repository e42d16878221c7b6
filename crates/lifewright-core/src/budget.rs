//! Limits on how long one call may work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// How long a call may work before it pauses. The default has no end.
///
/// ```
/// use std::time::Duration;
/// use lifewright_core::{Budget, Cancel};
///
/// let cancel = Cancel::new();
/// let budget = Budget::unlimited().with_time(Duration::from_secs(3600)).with_cancel(&cancel);
/// assert!(!budget.is_spent());
/// cancel.cancel();
/// assert!(budget.is_spent());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Budget {
    /// A budget that is never spent.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// Also ends when `time` has passed, counted from now.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        self
    }

    /// Also ends when `cancel` is used. It replaces an earlier one.
    #[must_use]
    pub fn with_cancel(mut self, cancel: &Cancel) -> Self {
        self.cancel = Some(cancel.clone());
        self
    }

    /// Whether work should pause now.
    pub fn is_spent(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}

/// A switch that ends a [`Budget`] from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to pause. It only sets a flag, so a signal handler may call it.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How a call with a [`Budget`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Progress {
    /// All of the work is done.
    Done,
    /// The budget ran out. The same call goes on from here.
    Paused,
}
