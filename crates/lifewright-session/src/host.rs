//! What a session needs from the place where it runs.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use lifewright_core::{Options, RuleSources};
use web_time::SystemTime;

use crate::store::{self, Storage};
use crate::task::Runner;

/// The storage, the threads and the randomness that a [`Session`](crate::Session) uses.
pub struct Host {
    pub(crate) storage: Arc<dyn Storage>,
    pub(crate) rule_sources: RuleSources,
    pub(crate) options: Options,
    pub(crate) runner: Runner,
    pub(crate) seed: u64,
    pub(crate) coarse: bool,
    /// The most bytes for each of undo, the timeline's edits and the timeline's cache.
    pub(crate) memory: u64,
}

impl Host {
    /// A host that keeps the user's things in `storage`, and uses threads where there are any.
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        let native = cfg!(not(target_arch = "wasm32"));
        Self {
            storage,
            rule_sources: RuleSources::default(),
            options: Options::default(),
            runner: Runner { threads: native, waker: Arc::new(|| {}) },
            seed: unique_number(),
            coarse: false,
            memory: if native { 256 << 20 } else { 64 << 20 },
        }
    }

    /// A host with the user's own folder.
    pub fn native() -> Self {
        Self::new(store::user_storage()).with_rule_sources(store::rule_sources())
    }

    /// Sets where `.rule` files are found.
    #[must_use]
    pub fn with_rule_sources(self, rule_sources: RuleSources) -> Self {
        Self { rule_sources, ..self }
    }

    /// Sets how the simulation may use the machine.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Sets what a worker calls when [`tick`](crate::Session::tick) has something to collect.
    #[must_use]
    pub fn with_waker(self, waker: impl Fn() + Send + Sync + 'static) -> Self {
        Self { runner: Runner { waker: Arc::new(waker), ..self.runner }, ..self }
    }

    /// Does all work inside [`tick`](crate::Session::tick), a slice a call, as in the browser.
    #[must_use]
    pub fn with_slices(self) -> Self {
        Self { runner: Runner { threads: false, ..self.runner }, ..self }
    }

    /// Makes random boards repeatable.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// For a terminal, whose character is 2×4 pixels: zooms only by powers of two, and draws no grid.
    #[must_use]
    pub fn with_coarse_pixels(self) -> Self {
        Self { coarse: true, ..self }
    }

    /// Sets the most bytes that undo may hold. The timeline may hold twice as many.
    #[must_use]
    pub fn with_undo_memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }
}

/// Differs from call to call and from process to process. The browser's `RandomState` is fixed, hence the time.
pub(crate) fn unique_number() -> u64 {
    RandomState::new().hash_one(SystemTime::now())
}
