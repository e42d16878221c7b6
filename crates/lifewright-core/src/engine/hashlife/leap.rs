//! The recursion at the heart of HashLife.

use super::store::{Leap, Store};
use super::table::Id;
use crate::Budget;

/// New results between two looks at the clock and at the memory.
const RESULTS_PER_LOOK: u32 = 256;

/// One attempt at a leap. When time or memory runs out it unwinds, and the next attempt finds
/// every result that this one finished.
pub(super) struct Attempt<'a> {
    store: &'a mut Store,
    budget: &'a Budget,
    memory: u64,
    until_look: u32,
    /// After unwinding: the nodes that the unfinished results were being made from.
    pub(super) in_flight: Vec<Id>,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(store: &'a mut Store, budget: &'a Budget, memory: u64) -> Self {
        Self { store, budget, memory, until_look: RESULTS_PER_LOOK, in_flight: Vec::new() }
    }

    /// The centre of `node` after `leap`, which must be within its level.
    #[inline(always)]
    pub(super) fn result(&mut self, node: Id, level: u32, leap: Leap) -> Option<Id> {
        let known = &self.store.nodes[node as usize];
        if (known.leap == leap) | (node == 0) { Some(known.result) } else { self.compute(node, level, leap) }
    }

    fn compute(&mut self, node: Id, level: u32, leap: Leap) -> Option<Id> {
        if self.until_look == 0 {
            if self.store.bytes() > self.memory || self.budget.is_spent() {
                return None;
            }
            self.until_look = RESULTS_PER_LOOK;
        }
        let children = self.store.children(node);
        let result = if level == self.store.bottom {
            self.store.leaves.evolve(children, 1 << leap.exponent(), leap.odd())
        } else {
            self.combine(children, level, leap)?
        };
        let node = &mut self.store.nodes[node as usize];
        (node.result, node.leap) = (result, leap);
        self.until_look = self.until_look.saturating_sub(1);
        Some(result)
    }

    #[inline(always)]
    fn combine(&mut self, [nw, ne, sw, se]: [Id; 4], level: u32, leap: Leap) -> Option<Id> {
        let (below, part) = (level - 1, leap.within(level - 1));
        let store = &mut *self.store;
        let (a, b, c, d) = (store.children(nw), store.children(ne), store.children(sw), store.children(se));
        let [north, west, middle, east, south] = store.join_all(
            [
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ],
            below,
        );
        let ninths = [nw, north, ne, west, middle, east, sw, south, se];
        let mut s = [0; 9];
        if part == leap {
            // The second stage alone takes the whole leap.
            for (centre, ninth) in s.iter_mut().zip(ninths) {
                *centre = store.centre(ninth, below);
            }
        } else {
            s = self.results(ninths, below, part)?;
        }
        let quarters = self.store.join_all(
            [[s[0], s[1], s[3], s[4]], [s[1], s[2], s[4], s[5]], [s[3], s[4], s[6], s[7]], [s[4], s[5], s[7], s[8]]],
            below,
        );
        let Some(results) = self.results(quarters, below, part) else {
            self.in_flight.extend(ninths);
            return None;
        };
        Some(self.store.join(results, below))
    }

    #[inline(always)]
    fn results<const N: usize>(&mut self, nodes: [Id; N], level: u32, leap: Leap) -> Option<[Id; N]> {
        let mut results = [0; N];
        for at in 0..N {
            let Some(result) = self.result(nodes[at], level, leap) else {
                self.in_flight.extend(nodes);
                return None;
            };
            results[at] = result;
        }
        Some(results)
    }
}
