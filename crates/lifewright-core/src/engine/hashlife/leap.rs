//! The recursion at the heart of HashLife.
//!
//! Nearly all of its time is spent waiting for memory. So it does not take one node at a time, but
//! carries a batch of nodes of one level through each stage together, and their waits overlap.

use std::ops::Range;

use super::BATCH;
use super::store::{Leap, Store};
use super::table::Id;
use crate::Budget;

/// New results between two looks at the clock and at the memory.
const RESULTS_PER_LOOK: usize = 256;

/// One attempt at a leap. When time or memory runs out it unwinds, and the next attempt finds
/// every result that this one finished.
pub(super) struct Attempt<'a> {
    store: &'a mut Store,
    budget: &'a Budget,
    memory: u64,
    since_look: usize,
    /// A stack of the nodes whose results are wanted. After unwinding, it is what the collector must keep.
    pub(super) in_flight: Vec<Id>,
    /// The children of the nodes that a stage is about to make.
    quads: Vec<[Id; 4]>,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(store: &'a mut Store, budget: &'a Budget, memory: u64) -> Self {
        Self { store, budget, memory, since_look: 0, in_flight: Vec::new(), quads: Vec::new() }
    }

    /// The centre of `node` after `leap`, which must be within its level.
    pub(super) fn result(&mut self, node: Id, level: u32, leap: Leap) -> Option<Id> {
        self.in_flight.push(node);
        self.solve(0..1, level, leap)?;
        Some(self.store.result(node))
    }

    /// Sees to it that these nodes in flight know their results.
    #[inline(always)]
    fn solve(&mut self, wanted: Range<usize>, level: u32, leap: Leap) -> Option<()> {
        let (mut batch, mut len) = ([0; BATCH], 0);
        for at in wanted {
            let node = self.in_flight[at];
            if (self.store.nodes[node as usize].leap == leap) | (node == 0) || batch.contains(&node) {
                continue;
            }
            batch[len] = node;
            len += 1;
            self.store.prefetch_children(node, level);
            if len == BATCH {
                self.compute(&batch, level, leap)?;
                len = 0;
            }
        }
        if len == 0 { Some(()) } else { self.compute(&batch[..len], level, leap) }
    }

    fn compute(&mut self, batch: &[Id], level: u32, leap: Leap) -> Option<()> {
        if self.since_look >= RESULTS_PER_LOOK {
            if self.store.bytes() > self.memory || self.budget.is_spent() {
                return None;
            }
            self.since_look = 0;
        }
        let start = self.in_flight.len();
        if level == self.store.bottom {
            self.quads.extend(batch.iter().map(|&node| self.store.children(node)));
            self.store.leaves.evolve(&self.quads, 1 << leap.exponent(), leap.odd(), &mut self.in_flight);
            self.quads.clear();
        } else {
            let (below, part) = (level - 1, leap.within(level - 1));
            let ninths = self.ninths(batch, below);
            // If the second stage can take the whole leap, the first takes no time.
            let moving = part != leap;
            if moving {
                self.solve(ninths.clone(), below, part)?;
            }
            let quarters = self.quarters(ninths, below, moving);
            self.solve(quarters.clone(), below, part)?;
            let results = self.in_flight[quarters].as_chunks::<4>().0.iter();
            self.quads.extend(results.map(|quarters| quarters.map(|quarter| self.store.result(quarter))));
            self.in_flight.truncate(start);
            self.join_quads(below);
        }
        for (&node, result) in batch.iter().zip(self.in_flight.drain(start..)) {
            let node = &mut self.store.nodes[node as usize];
            (node.result, node.leap) = (result, leap);
        }
        self.since_look += batch.len();
        Some(())
    }

    /// Puts nine overlapping squares of each node in flight: first its children, and after all of those,
    /// the squares between them to the north, west, middle, east and south.
    #[inline(never)] // This and `quarters` keep their variables out of the recursion's stack frames.
    fn ninths(&mut self, batch: &[Id], level: u32) -> Range<usize> {
        let start = self.in_flight.len();
        for &node in batch {
            let children = self.store.children(node);
            self.in_flight.extend(children);
            let [a, b, c, d] = children.map(|child| self.store.children(child));
            self.quads.extend([
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        self.join_quads(level);
        start..self.in_flight.len()
    }

    /// Puts four overlapping squares of each node in flight, made of the middles of its nine.
    #[inline(never)]
    fn quarters(&mut self, ninths: Range<usize>, level: u32, moving: bool) -> Range<usize> {
        let nodes = &self.in_flight[ninths.clone()];
        let (corners, between) = nodes.split_at(nodes.len() / 9 * 4);
        for (&[nw, ne, sw, se], &[n, w, middle, e, s]) in corners.as_chunks().0.iter().zip(between.as_chunks().0) {
            let mut grid = [nw, n, ne, w, middle, e, sw, s, se];
            if moving {
                grid.iter_mut().for_each(|node| *node = self.store.result(*node));
            } else {
                grid.iter_mut().for_each(|node| *node = self.store.centre(*node, level));
            }
            let [nw, n, ne, w, middle, e, sw, s, se] = grid;
            self.quads.extend([[nw, n, w, middle], [n, ne, middle, e], [w, middle, sw, s], [middle, e, s, se]]);
        }
        self.join_quads(level);
        ninths.end..self.in_flight.len()
    }

    #[inline(always)]
    fn join_quads(&mut self, level: u32) {
        self.store.join_all(&self.quads, level, &mut self.in_flight);
        self.quads.clear();
    }
}
