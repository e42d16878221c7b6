//! Notices that a bounded grid repeats, by Brent's method: the start of each interval is compared with one saved
//! start, which is renewed after 1, 2, 4... intervals.

use crate::engine::Setup;
use crate::{Int, Pattern, Rule, Topology};

/// A lone spaceship or oscillator shows its cycle within about this many intervals.
const PATIENCE: u64 = 64;

/// The cells come back after `period` generations, moved by (`dx`, `dy`).
#[derive(Debug)]
pub(super) struct Cycle {
    pub(super) period: Int,
    dx: Int,
    dy: Int,
}

impl Cycle {
    /// The cells after as many whole cycles as fit in `steps`, and the generations that those take.
    pub(super) fn skip(&self, topology: Topology, pattern: &Pattern, steps: &Int) -> (Pattern, Int) {
        let (cycles, rest) = steps.div_rem(&self.period).unwrap_or_default();
        let moved = |pattern: &Pattern, shift: &Int, side: Option<u64>, translate: fn(&Pattern, Int) -> Pattern| {
            let Some(side) = side else { return translate(pattern, shift * &cycles) };
            match (shift * &cycles).div_rem(side).unwrap_or_default().1 {
                shift if shift == 0 => pattern.clone(),
                // What leaves by one edge comes in by the other.
                shift => topology.crop(&(&translate(pattern, &shift - side) | &translate(pattern, shift))),
            }
        };
        let pattern = moved(pattern, &self.dx, topology.width(), |pattern, dx| pattern.translate(dx, 0));
        (moved(&pattern, &self.dy, topology.height(), |pattern, dy| pattern.translate(0, dy)), steps - rest)
    }
}

#[derive(Debug, Default)]
pub(super) struct CycleFinder {
    saved: Option<Start>,
    /// Generations since the saved start.
    age: Int,
    intervals: u64,
    found: Option<Cycle>,
}

#[derive(Debug)]
struct Start {
    pattern: Pattern,
    odd: bool,
}

impl CycleFinder {
    pub(super) fn found(&self) -> Option<&Cycle> {
        self.found.as_ref()
    }

    /// Whether a cycle would have been found by now if the pattern were a simple one.
    pub(super) fn has_failed(&self) -> bool {
        self.found.is_none() && self.intervals > PATIENCE
    }

    pub(super) fn count(&mut self, steps: &Int) {
        self.age += steps;
    }

    /// Takes the cells at the start of an interval. All of them must be on the grid.
    pub(super) fn observe(&mut self, setup: &Setup, pattern: &Pattern, odd: bool) {
        let has_moved_on = self.age > 0 || self.saved.is_none();
        if self.found.is_some() || !has_moved_on {
            return;
        }
        self.intervals += 1;
        // Keeping a copy, and shifting one to compare it, only save time. So they give way when memory is short.
        if setup.options.reservation().check(2 * pattern.heap_bytes()).is_err() {
            self.saved = None;
            return;
        }
        let saved = self.saved.as_ref().filter(|saved| saved.odd == odd);
        if let Some((dx, dy)) = saved.and_then(|saved| shift(&setup.rule, &saved.pattern, pattern)) {
            (self.found, self.saved) = (Some(Cycle { period: self.age.clone(), dx, dy }), None);
        } else if self.intervals.is_power_of_two() {
            (self.saved, self.age) = (Some(Start { pattern: pattern.clone(), odd }), Int::ZERO);
        }
    }
}

/// The move that turns `earlier` into `later`, if it is one that the grid allows: any on a plain torus,
/// and otherwise only along an endless side.
fn shift(rule: &Rule, earlier: &Pattern, later: &Pattern) -> Option<(Int, Int)> {
    let topology = rule.topology();
    if earlier.population() != later.population() {
        return None;
    }
    let Some((from, to)) = earlier.bounds().zip(later.bounds()) else { return Some(Default::default()) };
    let (dx, dy) = (to.x() - from.x(), to.y() - from.y());
    let is_allowed = |shift: &Int, side: Option<u64>| *shift == 0 || side.is_none() || topology.is_plain_torus();
    let is_allowed = is_allowed(&dx, topology.width()) && is_allowed(&dy, topology.height());
    let is_allowed = is_allowed && (rule.is_uniform() || dx == 0 && dy == 0);
    (is_allowed && earlier.translate(&dx, &dy) == *later).then_some((dx, dy))
}
