//! Sharing work between threads.

use std::collections::VecDeque;
use std::sync::Mutex;

/// The threads that an engine may use. They start when they are first needed, so a small run has none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ThreadPool {
    threads: usize,
}

/// A value on a cache line of its own, so that writing it slows no thread that reads its neighbours.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(crate) struct OwnLine<T>(pub(crate) T);

/// Address space that a thread takes for its stack and its allocator, with room to spare.
const BYTES_PER_THREAD: u64 = 128 << 20;

impl ThreadPool {
    /// `None` asks for a thread for each core.
    pub(crate) fn new(threads: Option<usize>) -> Self {
        static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
        let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        let affordable = (crate::memory::default_limit() / BYTES_PER_THREAD).max(1) as usize;
        Self { threads: if cfg!(feature = "threads") { threads.unwrap_or_else(cores).clamp(1, affordable) } else { 1 } }
    }

    /// How many threads are worth waking for `work`, if each should get at least `least`.
    pub(crate) fn shares(self, work: usize, least: usize) -> usize {
        (work / least).clamp(1, self.threads)
    }

    /// Calls `task` on every item, in parallel.
    pub(crate) fn for_each<T: Send>(self, items: Vec<T>, task: impl Fn(T) + Send + Sync) {
        #[cfg(feature = "threads")]
        if let Some(pool) = self.pool(items.len()) {
            use rayon::prelude::*;
            return pool.install(|| items.into_par_iter().with_max_len(1).for_each(task));
        }
        items.into_iter().for_each(task);
    }

    /// Lengthens `items` to `len` with default values. Most of that is waiting for fresh pages, which threads do in parallel.
    pub(crate) fn fill<T: Default + Send>(self, items: &mut Vec<T>, len: usize) {
        #[cfg(feature = "threads")]
        {
            use rayon::prelude::*;
            let (missing, least) = (len - items.len(), super::words::HUGE_PAGE / size_of::<T>());
            if let Some(pool) = self.pool(self.shares(missing, least)) {
                let defaults = (0..missing).into_par_iter().with_min_len(least).map(|_| T::default());
                return pool.install(|| items.par_extend(defaults));
            }
        }
        items.reserve(len - items.len());
        super::words::map_pages(items, len);
        items.resize_with(len, T::default);
    }

    /// Has the workers call `task` on every item, in parallel. Each has its own run of the items, so that from one call
    /// to the next it finds the same ones in its cache. When it has done those, it takes the last of the others'.
    pub(crate) fn share_out<W: Send, T: Send>(self, workers: &mut [W], items: Vec<T>, task: impl Fn(&mut W, T) + Sync) {
        let (len, shares, mut items) = (items.len(), workers.len(), items.into_iter());
        let run = |share: usize| items.by_ref().take(len * (share + 1) / shares - len * share / shares).collect();
        let queues: Vec<OwnLine<Mutex<VecDeque<T>>>> =
            (0..shares).map(run).map(|run| OwnLine(Mutex::new(run))).collect();
        self.for_each(workers.iter_mut().enumerate().collect(), |(own, worker)| {
            for share in (own..shares).chain(0..own) {
                let take = if share == own { VecDeque::pop_front } else { VecDeque::pop_back };
                while let Some(item) = queues[share].0.lock().ok().and_then(|mut queue| take(&mut queue)) {
                    task(worker, item);
                }
            }
        });
    }

    /// Runs `work` on a thread of the pool, from where calls to [`Self::for_each`] put no thread to sleep.
    pub(crate) fn join<R: Send>(self, shares: usize, work: impl FnOnce() -> R + Send) -> R {
        #[cfg(feature = "threads")]
        if let Some(pool) = self.pool(shares) {
            return pool.install(work);
        }
        let _ = shares;
        work()
    }

    /// Universes share the pool of their size. If the system refuses threads, the caller works alone.
    #[cfg(feature = "threads")]
    fn pool(self, shares: usize) -> Option<std::sync::Arc<rayon::ThreadPool>> {
        use std::collections::BTreeMap;
        use std::sync::{Arc, RwLock};

        // A forked process has none of its parent's threads, so it needs pools of its own. For the same reason nothing
        // waits for the lock.
        type Pools = BTreeMap<(u32, usize), Option<Arc<rayon::ThreadPool>>>;
        static POOLS: RwLock<Pools> = RwLock::new(BTreeMap::new());
        if shares.min(self.threads) < 2 {
            return None;
        }
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().ok().map(Arc::new);
        let key = (std::process::id(), self.threads);
        let known = POOLS.try_read().ok()?.get(&key).cloned();
        known.unwrap_or_else(|| POOLS.try_write().ok()?.entry(key).or_insert_with(start).clone())
    }
}
