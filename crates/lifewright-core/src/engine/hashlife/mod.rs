//! Gosper's HashLife: never compute the same square twice.
//!
//! The plane is a quadtree in which equal squares are one *node*, found from its four children through a
//! hash table. A node of level k has a side of 2^k cells. Nothing travels faster than a cell a generation,
//! so the node alone decides what its middle, of half its side, will be 2^(k-2) generations later. That is
//! its *result*, and the node remembers it.
//!
//! A result comes from results one level down. Nine overlapping squares of half the side give a 3×3 picture
//! of the middle at half time, and four overlapping squares of that picture give the four quarters of the
//! result at full time. For a shorter *step* the second stage takes no time, and only cuts out middles.
//! The recursion ends at four leaves, where the rule itself is applied.
//!
//! Any number of generations is a sum of steps. They double as the run goes, which costs little more than one
//! large step, and shows early whether the pattern repeats enough for this engine to pay.
//!
//! `store` holds the nodes, `step` computes a result on any number of threads, and `streams` is what StreamLife adds.
//! The two engines are one type, whose squares have one layer or two.

mod step;
mod store;
mod streams;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError};

use step::{Goal, Step, Stop};
use store::{Exported, Id, Keep, Room, Root, StepSize, Store};

use super::kernel::Kernel;
use super::{Engine, Setup};
use crate::memory::Reservation;
use crate::pattern::{BLOCK_LEVEL, planes_for};
use crate::{Budget, Int, Pattern, RunError};

/// With this much, ids are still far from overflowing.
const MOST_MEMORY: u64 = 96 << 30;
/// Any shorter step costs as much as this one, since it too must visit every distinct square.
const FIRST_EXPONENT: u32 = 4;
/// The most bytes of earlier copies to keep.
const MOST_EXPORTED: u64 = 16 << 20;

pub(super) type HashLife = Quadtree<1>;
/// Only for a setup that [`suits_streamlife`](Setup::suits_streamlife).
pub(super) type StreamLife = Quadtree<2>;

#[derive(Debug)]
pub(super) struct Quadtree<const LAYERS: usize> {
    store: Store,
    step: Step<LAYERS>,
    planes: usize,
    /// For the store, the step and `copy_bytes`.
    memory: Reservation,
    /// What is set aside for a copy of the root as a pattern.
    copy_bytes: u64,
    /// The copies of recent roots, by node. With them, a copy in every generation costs only what has changed.
    exported: Mutex<Exported<LAYERS>>,
    root: [Id; LAYERS],
    level: u32,
    /// The middle of the root. It never moves, so that the same cells always make the same nodes.
    middle: (Int, Int),
    alternates: bool,
    odd: bool,
    /// The generations since the pattern was loaded. No step is longer.
    elapsed: Int,
    /// The exponent of the longest step that memory is thought to allow.
    largest_exponent: u32,
    /// Whether the memory has been full.
    has_collected: bool,
}

impl<const LAYERS: usize> Quadtree<LAYERS> {
    /// An empty plane. Without a kernel, the rule is looked up a cell at a time.
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            store: Store::new(setup, LAYERS),
            step: Step::default(),
            planes: planes_for((setup.rule.states() - 1) as u8),
            memory: setup.options.reservation(),
            copy_bytes: 0,
            exported: Mutex::default(),
            root: [0; LAYERS],
            level: BLOCK_LEVEL,
            middle: Default::default(),
            alternates: setup.kernel.as_ref().is_some_and(Kernel::alternates),
            odd: false,
            elapsed: Int::ZERO,
            largest_exponent: u32::MAX,
            has_collected: false,
        }
    }

    /// Replaces the cells, and keeps the known results.
    pub(super) fn load(&mut self, pattern: &Pattern, odd: bool) -> Result<(), RunError> {
        (self.root, self.copy_bytes) = ([0; LAYERS], 0);
        let root = self.import(pattern).or_else(|| {
            self.collect(Keep::Nothing, &mut []);
            self.import(pattern)
        });
        self.root[0] = root.ok_or(self.memory.refusal())?;
        self.level = pattern.level();
        self.copy_bytes = self.bytes_to_copy(self.root, self.level);
        let half = Int::pow2(self.level - 1);
        self.middle = (pattern.root_rect().x() + &half, pattern.root_rect().y() + half);
        (self.odd, self.elapsed) = (odd, Int::ZERO);
        self.reserve()
    }

    fn import(&mut self, pattern: &Pattern) -> Option<Id> {
        let most = self.most_bytes();
        self.store.import(pattern.root(), pattern.level(), most, &mut Default::default())
    }

    pub(super) fn elapsed(&self) -> &Int {
        &self.elapsed
    }

    /// Lets the steps be as long as after this many generations.
    pub(super) fn set_elapsed(&mut self, elapsed: &Int) {
        self.elapsed = elapsed.clone();
    }

    pub(super) fn bytes(&self) -> u64 {
        self.store.bytes() + self.step.bytes()
    }

    /// Fails if the cells alone take so much of the memory that results are thrown away before they can be used again.
    pub(super) fn check_room_for_results(&self) -> Result<(), RunError> {
        let is_short = self.has_collected && self.copy_bytes > self.available() / 5;
        if is_short { Err(self.memory.refusal().into()) } else { Ok(()) }
    }

    /// What this engine holds, and what it could still get.
    fn available(&self) -> u64 {
        (self.memory.bytes() + self.memory.room()).min(MOST_MEMORY)
    }

    /// The most for the store and the step. The rest is for the collector, or for a copy of the cells as a pattern.
    fn most_bytes(&self) -> u64 {
        self.available().saturating_sub(self.copy_bytes.max(self.available() / 16))
    }

    fn reserve(&mut self) -> Result<(), RunError> {
        Ok(self.memory.resize(self.bytes() + self.copy_bytes)?)
    }

    /// What a copy of this square as a pattern would take, or 0 if that is surely less than is always left free.
    fn bytes_to_copy(&self, square: [Id; LAYERS], level: u32) -> u64 {
        // Two layers make more distinct squares than there are nodes.
        let nodes = if LAYERS == 1 { self.store.nodes.len() as u64 } else { u64::MAX };
        let blocks = nodes.min(4u64.saturating_pow(level - BLOCK_LEVEL));
        if Pattern::bytes_to_build(blocks, self.planes) <= self.available() / 16 {
            return 0;
        }
        self.store.bytes_to_export(square, level, self.planes, self.available())
    }

    /// Keeps the root and `also`, and returns the bytes in use. An unfinished step goes on, unless nothing is to be kept.
    fn collect(&mut self, keep: Keep, also: &mut [Id]) -> u64 {
        (self.exported, self.has_collected) = (Mutex::default(), true);
        if keep == Keep::Nothing {
            self.step.reset(&self.store);
        }
        let (before, mut roots) = (self.store.nodes.len(), self.step.roots(self.store.bottom));
        roots.extend(self.root.iter_mut().chain(also).map(|id| Root { id, is_leaf: false }));
        let bytes = self.store.collect::<LAYERS>(roots, keep);
        log::debug!("kept {} of {before} nodes", self.store.nodes.len());
        // If this fails, the store is over its limit, which the caller finds.
        let _ = self.reserve();
        bytes + self.step.bytes()
    }

    /// The root with so much space around it that its result holds all that a step can reach.
    fn goal(&mut self, exponent: u32) -> Goal {
        let level = self.level.max(exponent + 1) + 2;
        let padded =
            self.root.map(|layer| (self.level..level).fold(layer, |node, level| self.store.surround(node, level)));
        let node = self.store.add_square(padded, level);
        Goal { node, level, size: StepSize::new(exponent, self.odd && self.alternates) }
    }

    fn run(&mut self, exponent: u32, budget: &Budget) -> Result<([Id; LAYERS], u32), Stop> {
        let (goal, most) = (self.goal(exponent), self.most_bytes());
        let result = self.step.run(&mut self.store, goal, budget, |store, room, step_bytes| {
            let has_room = store.make_room(room, most.saturating_sub(step_bytes));
            let fits = self.memory.resize(store.bytes() + step_bytes + self.copy_bytes).is_ok();
            (has_room && fits).then_some(store.bytes() > most / 4)
        });
        Ok((result?, goal.level - 1))
    }

    /// Makes the result of a step the root, without its empty margins. Fails if there would be no room to copy it.
    fn set_root(&mut self, mut root: [Id; LAYERS], mut level: u32, exponent: u32) -> Result<(), RunError> {
        while level > BLOCK_LEVEL {
            let centre = root.map(|layer| self.store.without_margin(layer, level));
            if centre.contains(&None) {
                break;
            }
            (root, level) = (centre.map(Option::unwrap_or_default), level - 1);
        }
        let copy_bytes = self.bytes_to_copy(root, level);
        if self.memory.resize(self.bytes() + copy_bytes).is_err() {
            let most = self.available().saturating_sub(copy_bytes + self.step.bytes());
            self.collect(Keep::Results(kept_of(most)), &mut root);
            if !self.store.make_room(Room::default(), most) {
                self.collect(Keep::Nothing, &mut root);
            }
            self.memory.resize(self.bytes() + copy_bytes)?;
        }
        (self.root, self.level, self.copy_bytes) = (root, level, copy_bytes);
        self.odd ^= exponent == 0;
        self.elapsed += Int::pow2(exponent);
        log::trace!("stepped 2^{exponent}: {} nodes, {:?}", self.store.nodes.len(), self.step.counts());
        Ok(())
    }
}

impl HashLife {
    /// The share of the latest results that StreamLife would be spared.
    pub(super) fn survey(&self) -> f64 {
        streams::opposed_share(&self.store)
    }
}

impl<const LAYERS: usize> Engine for Quadtree<LAYERS> {
    /// Takes one step of at most `steps` generations and says how many, or 0 if the budget ran out first.
    fn advance(&mut self, steps: &Int, budget: &Budget) -> Result<Int, RunError> {
        if self.root == [0; LAYERS] {
            return Ok(steps.clone());
        }
        let doubled = (self.elapsed.bits() as u32).saturating_sub(1).max(FIRST_EXPONENT);
        let mut exponent = doubled.min(steps.bits() as u32 - 1).min(self.largest_exponent);
        let mut has_collected = false;
        loop {
            let results = self.step.counts().results;
            let is_too_long = match self.run(exponent, budget) {
                Ok((root, level)) if self.set_root(root, level, exponent).is_ok() => {
                    self.largest_exponent = self.largest_exponent.saturating_add((!has_collected).into());
                    return Ok(Int::pow2(exponent));
                }
                Ok(_) => true,
                Err(Stop::Paused) => return Ok(Int::ZERO),
                Err(Stop::Full) if has_collected && self.step.counts().results == results => true,
                Err(Stop::Full) => {
                    // Unfinished work that fills the memory would be collected again and again.
                    self.collect(Keep::Results(kept_of(self.most_bytes())), &mut []) > self.most_bytes() / 16 * 15
                }
            };
            has_collected = true;
            if is_too_long {
                self.collect(Keep::Nothing, &mut []);
                if self.largest_exponent == 0 {
                    return Err(self.memory.refusal().into());
                }
                exponent = exponent.saturating_sub(1);
                self.largest_exponent = exponent;
            }
        }
    }

    fn pattern(&self) -> Pattern {
        let mut exported = self.exported.lock().unwrap_or_else(PoisonError::into_inner);
        let root = self.store.export(self.root, self.level, &mut exported);
        if Pattern::bytes_to_build(exported.len() as u64, self.planes) > MOST_EXPORTED.min(self.available() / 16) {
            *exported = Exported::default();
        }
        let half = Int::pow2(self.level - 1);
        Pattern::from_tree(root, self.level, &self.middle.0 - &half, &self.middle.1 - half)
    }
}

/// What a collection keeps of these bytes. With more, collections would be so frequent as to cost more than they save.
fn kept_of(bytes: u64) -> u64 {
    bytes / 8 * 5
}
