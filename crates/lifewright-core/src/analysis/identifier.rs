//! Identification as a job that can be paused.

use std::fmt;
use std::pin::Pin;
use std::sync::{Arc, Mutex};

use super::Identification;
use super::inquiry::Inquiry;
use super::pace::{Mailbox, Pace, open, resume};
use crate::{Budget, Document, Int, Options, RunError};

/// Without a limit, identification gives up after this much effort: some tens of seconds at worst.
const DEFAULT_EFFORT: u64 = 2_000_000_000;

type Outcome = Result<Identification, RunError>;

/// Finds what a pattern is and what becomes of it, with the default limit of an [`Identifier`].
///
/// ```
/// use lifewright_core::{analysis, library};
///
/// let fate = analysis::identify(&library::find("R-pentomino")?)?;
/// assert_eq!(
///     fate.to_string(),
///     "Settles at generation 1,103 into 8 blocks, 6 gliders, 4 blinkers, 4 beehives, a boat, a loaf and a ship."
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the pattern cannot be run in its rule.
pub fn identify(document: &Document) -> Result<Identification, RunError> {
    Identifier::new(document).finish()
}

/// Identifies a pattern in slices of time.
///
/// ```
/// use std::time::Duration;
/// use lifewright_core::analysis::{Identifier, Kind};
/// use lifewright_core::{Budget, library};
///
/// let mut identifier = Identifier::new(&library::find("acorn")?).with_limit(1000);
/// let fate = loop {
///     if let Some(fate) = identifier.work(&Budget::unlimited().with_time(Duration::from_millis(10)))? {
///         break fate;
///     }
/// };
/// assert_eq!(fate.kind(), Kind::Unknown);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Identifier {
    document: Document,
    options: Options,
    limit: Option<Int>,
    mailbox: Arc<Mutex<Mailbox>>,
    work: Option<Pin<Box<dyn Future<Output = Outcome> + Send>>>,
    outcome: Option<Outcome>,
}

impl Identifier {
    /// Prepares the work. By default it ends after a certain amount of computing, whatever the machine's speed,
    /// so a small pattern is followed for more generations than a large one.
    pub fn new(document: &Document) -> Self {
        let (document, options) = (document.clone(), Options::default());
        Self { document, options, limit: None, mailbox: Arc::default(), work: None, outcome: None }
    }

    /// Follows the pattern for this many generations, however long that takes. Work that was done is forgotten.
    #[must_use]
    pub fn with_limit(self, generations: impl Into<Int>) -> Self {
        Self { limit: Some(generations.into()), options: self.options, ..Self::new(&self.document) }
    }

    /// Sets how the machine may be used. Work that was done is forgotten.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { limit: self.limit, options, ..Self::new(&self.document) }
    }

    /// Works until there is an answer or the budget is spent. After `None`, the next call goes on from there.
    ///
    /// # Errors
    /// If the pattern cannot be run in its rule. Running out of memory is a limit, not an error.
    pub fn work(&mut self, budget: &Budget) -> Result<Option<Identification>, RunError> {
        if self.outcome.is_none() {
            open(&self.mailbox).budget = budget.clone();
            let work = self.work.get_or_insert_with(|| {
                let pace = Pace::new(self.mailbox.clone(), self.limit.is_none().then_some(DEFAULT_EFFORT));
                let limit = self.limit.clone().and_then(|limit| limit.max(Int::ZERO).to_i64()).unwrap_or(i64::MAX);
                Box::pin(Inquiry::new(&self.document, self.options.clone(), limit, pace).answer())
            });
            self.outcome = resume(work.as_mut());
        }
        self.work.take_if(|_| self.outcome.is_some());
        self.outcome.clone().transpose()
    }

    /// Works until there is an answer.
    ///
    /// # Errors
    /// As [`work`](Self::work).
    pub fn finish(mut self) -> Result<Identification, RunError> {
        loop {
            if let Some(identification) = self.work(&Budget::unlimited())? {
                return Ok(identification);
            }
        }
    }

    /// The generation that the pattern has been followed to so far.
    pub fn generation(&self) -> Int {
        self.document.generation() + open(&self.mailbox).reached
    }

    /// How much of the limit is used up, from 0 to 1. The answer usually comes long before the end.
    pub fn progress(&self) -> f64 {
        let mailbox = open(&self.mailbox);
        let share = match &self.limit {
            Some(limit) => mailbox.reached as f64 / limit.to_f64().max(1.0),
            None => mailbox.spent as f64 / DEFAULT_EFFORT as f64,
        };
        share.min(1.0)
    }
}

impl fmt::Debug for Identifier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Identifier").field("generation", &self.generation()).finish_non_exhaustive()
    }
}
