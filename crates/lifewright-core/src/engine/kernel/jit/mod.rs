//! Machine code that is made for a rule when it is loaded, on x86-64 with AVX2 or AVX-512.
//!
//! `design` gives first circuits for the rule, and `anneal` makes them smaller. `body` joins a circuit to a layout,
//! `registers` turns that into `steps`, and `x86` encodes them as `code`.
//!
//! A rule starts on its first circuit, which takes a few milliseconds. As work is done with it, rounds of annealing fall
//! due, ever further apart, and each smaller circuit replaces the code. So a short run pays for none of them.

mod anneal;
mod body;
mod circuit;
mod code;
mod design;
mod netlist;
mod registers;
mod steps;
#[cfg(test)]
mod tests;
mod x86;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use anneal::Annealer;
use code::Code;
use fearless_simd::{Level, dispatch};
use x86::Unit;

use super::logic::{Logic, Scratch, Sweep};
use super::truth::Truth;

/// The rules that are remembered, since analysis starts many engines for one rule.
const REMEMBERED: usize = 8;
/// The most versions of a rule's code. An old one stays, because another thread may be in it.
const VERSIONS: usize = 64;
/// The effort of a round of annealing: about two milliseconds.
const ROUND: usize = 40_000;
/// Round n is due after n² times this work, which is the vectors computed times their cost. It takes about 15 ms.
const WORK_BEFORE_ROUND: u64 = 350_000_000;
/// The vectors that a thread computes before it adds them to the work.
const VECTORS_PER_REPORT: u64 = 1 << 16;

#[derive(Debug)]
pub(super) struct Jit {
    rule: Truth,
    level: Level,
    unit: Unit,
    versions: [OnceLock<Code>; VERSIONS],
    latest: AtomicUsize,
    search: Mutex<Search>,
}

#[derive(Debug)]
struct Search {
    /// The best comes first.
    annealers: Vec<Annealer>,
    work: u64,
    rounds: u64,
}

impl Jit {
    /// `None` on other vector units, and where the system forbids it.
    pub(super) fn for_rule(rule: Truth, level: Level) -> Option<Arc<Self>> {
        static RECENT: Mutex<Vec<Arc<Jit>>> = Mutex::new(Vec::new());
        // macOS may kill a hardened program that runs such memory, so it is not asked.
        static IS_FORBIDDEN: AtomicBool = AtomicBool::new(cfg!(target_os = "macos"));
        let unit = Unit::of(level).filter(|_| !IS_FORBIDDEN.load(Ordering::Relaxed))?;
        // Nothing waits for a lock here: after a fork, the thread that held it is gone.
        let is_same = |jit: &&Arc<Self>| jit.rule == rule && jit.unit == unit;
        if let Some(jit) = RECENT.try_lock().ok().and_then(|recent| recent.iter().find(is_same).cloned()) {
            return Some(jit);
        }
        let Some(jit) = Self::new(rule, level, unit).map(Arc::new) else {
            IS_FORBIDDEN.store(true, Ordering::Relaxed);
            return None;
        };
        if let Ok(mut recent) = RECENT.try_lock() {
            recent.truncate(REMEMBERED - 1);
            recent.insert(0, jit.clone());
        }
        Some(jit)
    }

    fn new(rule: Truth, level: Level, unit: Unit) -> Option<Self> {
        let circuits = design::circuits(rule, unit.arity());
        let mut annealers: Vec<_> = circuits.iter().map(|circuit| Annealer::new(circuit, unit.arity())).collect();
        annealers.sort_by_key(Annealer::best_cost);
        let mut versions = [const { OnceLock::new() }; VERSIONS];
        versions[0] = Code::new(annealers[0].best(), unit)?.into();
        let search = Mutex::new(Search { annealers, work: 0, rounds: 0 });
        Some(Self { rule, level, unit, versions, latest: AtomicUsize::new(0), search })
    }

    fn code(&self) -> &Code {
        self.versions[self.latest.load(Ordering::Acquire)].get().expect("the latest version is made")
    }

    #[cold]
    fn report(&self, vectors: u64) {
        let Ok(mut search) = self.search.try_lock() else { return };
        search.work += vectors * u64::from(search.annealers[0].best_cost());
        if search.work / WORK_BEFORE_ROUND >= (search.rounds + 1).pow(2) {
            self.anneal(&mut search);
        }
    }

    /// One round. The best circuit gets half of the rounds, the second best a quarter, and so on.
    fn anneal(&self, search: &mut Search) {
        let next = self.latest.load(Ordering::Relaxed) + 1;
        let Some(version) = self.versions.get(next) else { return };
        search.rounds += 1;
        let (cost, rank) = (search.annealers[0].best_cost(), search.rounds.trailing_zeros() as usize);
        if let Some(annealer) = search.annealers.get_mut(rank) {
            dispatch!(self.level, _simd => annealer.run(ROUND));
        }
        search.annealers.sort_by_key(Annealer::best_cost);
        let best = &search.annealers[0];
        if best.best_cost() < cost
            && let Some(code) = Code::new(best.best(), self.unit)
        {
            version.get_or_init(|| code);
            self.latest.store(next, Ordering::Release);
        }
    }
}

impl Logic for Jit {
    fn cost(&self) -> u32 {
        self.code().gates
    }

    fn run(&self, mut sweep: Sweep, generations: u32, cells: &mut [u64], scratch: &mut Scratch) {
        let code = self.code();
        for _ in 0..generations {
            code.step(sweep, cells, &mut scratch.signals);
            scratch.vectors += u64::from(sweep.rows) * u64::from(sweep.columns);
            sweep = sweep.next_generation();
        }
        if scratch.vectors >= VECTORS_PER_REPORT {
            self.report(std::mem::take(&mut scratch.vectors));
        }
    }
}
