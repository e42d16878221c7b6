//! Counting the population over the generations that a picture's graph spans.

use lifewright_core::{Budget, Document, Int, Progress, Universe};

use super::footer::Count;
use super::plan::Plan;
use super::{ExportError, ExportOptions};

/// There are between this many counts and twice as many, or one for each generation. Each frame has one besides.
const LEAST_COUNTS: u32 = 1024;

pub(super) struct Counter {
    pub(super) plan: Plan,
    pub(super) counts: Vec<Count>,
    universe: Universe,
    /// The next is the last.
    missing: Vec<Int>,
}

impl Counter {
    /// From `start` to the plan's last frame.
    pub(super) fn new(start: &Document, plan: Plan, options: &ExportOptions) -> Result<Self, ExportError> {
        let (first, last) = (start.generation(), plan.timing.generation(plan.timing.frames - 1));
        // Steps of a power of two are HashLife's fastest.
        let per_count = (&last - &first).div_rem(LEAST_COUNTS).unwrap_or_default().0;
        let step = Int::from(1) << per_count.bits().saturating_sub(1) as u32;
        let mut missing: Vec<_> =
            std::iter::successors(Some(first), |at| Some(at + &step).filter(|next| *next < last)).collect();
        missing.extend((0..plan.timing.frames).map(|frame| plan.timing.generation(frame)));
        missing.sort_by(|one, other| other.cmp(one));
        missing.dedup();
        Ok(Self { plan, counts: Vec::new(), universe: Universe::with_options(start, &options.engine)?, missing })
    }

    /// Works toward the next count, and says whether there are all of them.
    pub(super) fn step(&mut self, budget: &Budget) -> Result<bool, ExportError> {
        if let Some(next) = self.missing.last()
            && self.universe.advance_to(next, budget)? == Progress::Done
        {
            self.counts.extend(self.missing.pop().map(|generation| (generation, self.universe.population())));
        }
        Ok(self.missing.is_empty())
    }
}
