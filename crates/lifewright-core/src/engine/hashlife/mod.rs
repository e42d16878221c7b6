//! Gosper's HashLife: never compute the same square twice.
//!
//! The plane is a quadtree in which equal squares are one *node*, found from its four children through a
//! hash table. A node of level k has a side of 2^k cells. Nothing travels faster than a cell a generation,
//! so the node alone decides what its middle, of half its side, will be 2^(k-2) generations later. That is
//! its *result*, and the node remembers it.
//!
//! A result comes from results one level down. Nine overlapping squares of half the side give a 3×3 picture
//! of the middle at half time, and four overlapping squares of that picture give the four quarters of the
//! result at full time. For a shorter *leap* the first stage takes no time, and only cuts out middles.
//! The recursion ends at four leaves, where the rule itself is applied.
//!
//! Any number of steps is a sum of leaps. They double as the run goes, which costs little more than one
//! great leap, and shows early whether the pattern repeats enough for this engine to pay.

mod bit_leaves;
mod collect;
mod convert;
mod leap;
mod leaves;
mod store;
mod table;

use bit_leaves::BitLeaves;
use leap::Attempt;
use leaves::Leaves;
use store::{Leap, Store};
use table::Id;

use super::Engine;
use super::kernel::Kernel;
use crate::pattern::BLOCK_LEVEL;
use crate::{Budget, Int, Pattern, Rule, RunError};

/// The most nodes that go through a stage together.
const BATCH: usize = 16;
/// With this much, node numbers are still far from overflowing.
const MOST_MEMORY: u64 = 96 << 30;

#[derive(Debug)]
pub(super) struct HashLife {
    store: Store,
    memory: u64,
    root: Id,
    level: u32,
    /// The middle of the root. It never moves, so that the same cells always make the same nodes.
    middle: (Int, Int),
    alternates: bool,
    odd: bool,
    /// The steps since the pattern was loaded. No leap is longer.
    elapsed: Int,
    /// The exponent of the longest leap that memory is thought to allow.
    longest: u32,
}

impl HashLife {
    /// An empty plane. Without a kernel, `rule` is looked up a cell at a time.
    pub(super) fn new(rule: &Rule, kernel: Option<&Kernel>, memory: u64) -> Self {
        Self {
            store: Store::new(
                kernel.map_or_else(|| Leaves::Bytes(rule.clone()), |kernel| Leaves::Bits(BitLeaves::new(kernel))),
            ),
            memory: memory.min(MOST_MEMORY),
            root: 0,
            level: BLOCK_LEVEL,
            middle: Default::default(),
            alternates: kernel.is_some_and(Kernel::alternates),
            odd: false,
            elapsed: Int::ZERO,
            longest: u32::MAX,
        }
    }

    /// Replaces the cells, and keeps what has been learnt.
    pub(super) fn load(&mut self, pattern: &Pattern, odd: bool) -> Result<(), RunError> {
        let import =
            |store: &mut Store| store.import(pattern.root(), pattern.level(), self.memory, &mut Default::default());
        let root = import(&mut self.store).or_else(|| {
            self.store.collect(&mut [], 0);
            import(&mut self.store)
        });
        self.root = root.unwrap_or(0);
        self.level = pattern.level();
        let half = Int::pow2(self.level - 1);
        self.middle = (pattern.frame().x() + &half, pattern.frame().y() + half);
        (self.odd, self.elapsed) = (odd, Int::ZERO);
        root.map(|_| ()).ok_or(RunError::OutOfMemory { limit: self.memory })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.store.bytes()
    }

    fn collect(&mut self, mut roots: Vec<Id>) {
        roots.push(self.root);
        self.store.collect(&mut roots, self.memory / 2);
        self.root = roots[roots.len() - 1];
    }

    /// The root with so much space around it that its result holds all that a leap can reach.
    fn padded(&mut self, exponent: u32) -> (Id, u32) {
        let level = self.level.max(exponent + 1) + 2;
        ((self.level..level).fold(self.root, |node, level| self.store.surround(node, level)), level)
    }

    /// Makes the result of a leap the root, without its empty margins.
    fn settle(&mut self, result: Id, level: u32, exponent: u32) {
        (self.root, self.level) = (result, level);
        while self.level > BLOCK_LEVEL {
            let centre = self.store.centre(self.root, self.level);
            if self.store.surround(centre, self.level - 1) != self.root {
                break;
            }
            (self.root, self.level) = (centre, self.level - 1);
        }
        self.odd ^= exponent == 0;
        self.elapsed += Int::pow2(exponent);
    }
}

impl Engine for HashLife {
    /// Takes one leap of at most `steps` steps and says how many, or 0 if the budget ran out first.
    fn advance(&mut self, steps: &Int, budget: &Budget) -> Result<Int, RunError> {
        if self.root == 0 {
            return Ok(steps.clone());
        }
        let doubled = (self.elapsed.bits() as u32).saturating_sub(1).max(self.store.bottom - 2);
        let mut exponent = doubled.min(steps.bits() as u32 - 1).min(self.longest);
        let mut collections = 0;
        loop {
            let (padded, level) = self.padded(exponent);
            let mut attempt = Attempt::new(&mut self.store, budget, self.memory);
            if let Some(result) = attempt.result(padded, level, Leap::new(exponent, self.odd && self.alternates)) {
                self.settle(result, level - 1, exponent);
                if collections == 0 {
                    self.longest = self.longest.saturating_add(1);
                }
                return Ok(Int::pow2(exponent));
            }
            let in_flight = attempt.in_flight;
            if self.store.bytes() <= self.memory {
                return Ok(Int::ZERO);
            }
            collections += 1;
            self.collect(in_flight);
            // Work in flight that fills the memory would be collected again and again. A shorter leap has less.
            if self.store.bytes() > self.memory / 8 * 7 {
                exponent = exponent.checked_sub(1).ok_or(RunError::OutOfMemory { limit: self.memory })?;
                self.longest = exponent;
                self.collect(Vec::new());
            }
        }
    }

    fn pattern(&self) -> Pattern {
        let (root, half) =
            (self.store.export(self.root, self.level, &mut Default::default()), Int::pow2(self.level - 1));
        Pattern::from_tree(root, self.level, &self.middle.0 - &half, &self.middle.1 - half)
    }
}
