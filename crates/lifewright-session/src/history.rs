//! The past of one run, from which any of its generations can be had again.
//!
//! Life cannot be run backwards, so going back means running forward from an earlier moment that was kept.
//! Moments that the rule led to are only a cache. Edited ones cannot be computed, and are kept for as long as possible.

use std::sync::Arc;

use lifewright_core::{Document, Int, Pattern, Rule};

const MAX_CACHED: usize = 96;
const MAX_EDITS: usize = 4096;
const MAX_SAMPLES: usize = 2048;

/// The board at one generation.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub(crate) pattern: Pattern,
    pub(crate) rule: Rule,
    pub(crate) generation: Int,
    pub(crate) population: Int,
    pub(crate) bytes: u64,
}

impl Moment {
    pub(crate) fn new(pattern: Pattern, rule: Rule, generation: Int) -> Arc<Self> {
        Arc::new(Self { population: pattern.population(), bytes: pattern.heap_bytes(), pattern, rule, generation })
    }

    pub(crate) fn of(document: &Document) -> Arc<Self> {
        Self::new(document.pattern().clone(), document.rule().clone(), document.generation())
    }

    /// `document` with its cells, rule and generation replaced by these.
    pub(crate) fn put_in(&self, document: Document) -> Document {
        document.with_pattern(self.pattern.clone()).with_rule(self.rule.clone()).with_generation(&self.generation)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    start: Arc<Moment>,
    /// The start and each edited moment, in order. Never empty. The oldest go when memory is short.
    edits: Vec<Edited>,
    cache: Vec<Arc<Moment>>,
    /// The furthest generation reached.
    last: Int,
    /// Generation and population, in order.
    samples: Arc<Vec<[f64; 2]>>,
    max_bytes: u64,
}

#[derive(Clone, Debug)]
struct Edited {
    moment: Arc<Moment>,
    /// Whether it was edited while paused, so that a run began from it.
    began_a_run: bool,
}

impl History {
    pub(crate) fn new(start: Arc<Moment>, max_bytes: u64) -> Self {
        let edits = vec![Edited { moment: start.clone(), began_a_run: true }];
        let samples = Arc::new(vec![sample(&start)]);
        Self { last: start.generation.clone(), start, edits, cache: Vec::new(), samples, max_bytes }
    }

    /// A history in which nothing is known of the time between `start` and `edit`.
    pub(crate) fn resumed(start: Arc<Moment>, edit: Arc<Moment>, max_bytes: u64) -> Self {
        Self { start, ..Self::new(edit, max_bytes) }
    }

    pub(crate) fn start(&self) -> &Arc<Moment> {
        &self.start
    }

    /// The first generation that can be had again, apart from the start.
    pub(crate) fn first(&self) -> &Int {
        &self.edits[0].moment.generation
    }

    pub(crate) fn last(&self) -> &Int {
        &self.last
    }

    /// The latest edit up to `generation`.
    pub(crate) fn edit_before(&self, generation: &Int) -> &Arc<Moment> {
        let count = self.edits.partition_point(|edit| edit.moment.generation <= *generation);
        &self.edits[count.saturating_sub(1)].moment
    }

    /// The best moment from which to run to `generation`.
    pub(crate) fn nearest(&self, generation: &Int) -> &Arc<Moment> {
        let edit = self.edit_before(generation);
        let cached = self.cache.iter().rfind(|moment| moment.generation <= *generation);
        cached.filter(|moment| moment.generation > edit.generation).unwrap_or(edit)
    }

    /// Where the run that reached `generation` began: at the last edit made while paused, or else at the start.
    pub(crate) fn beginning(&self, generation: &Int) -> &Arc<Moment> {
        let edit = self.edits.iter().rfind(|edit| edit.began_a_run && edit.moment.generation < *generation);
        edit.map_or(&self.start, |edit| &edit.moment)
    }

    /// Records a moment that the rule led to.
    pub(crate) fn reach(&mut self, moment: &Arc<Moment>) {
        self.last = self.last.clone().max(moment.generation.clone());
        self.add_sample(moment);
        let Err(at) = self.cache.binary_search_by(|cached| cached.generation.cmp(&moment.generation)) else { return };
        self.cache.insert(at, moment.clone());
        while self.cache.len() > MAX_CACHED
            || self.cache.iter().map(|moment| moment.bytes).sum::<u64>() > self.max_bytes
        {
            self.thin(&moment.generation);
        }
    }

    /// Drops the moment that is missed least, so that gaps grow with their distance from the present.
    fn thin(&mut self, present: &Int) {
        let place = |at: usize| (&self.cache[at].generation - present).to_f64();
        let loss = |at: usize| {
            let before = at.checked_sub(1).map_or_else(|| (self.first() - present).to_f64(), place);
            let after = place((at + 1).min(self.cache.len() - 1));
            (after - before) / place(at).abs().max(0.5)
        };
        let losses = (0..self.cache.len()).map(|at| (at, loss(at)));
        let least = losses.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(at, _)| at);
        self.cache.remove(least);
    }

    /// Records an edit, after which nothing that was known still holds.
    pub(crate) fn edit(&mut self, moment: &Arc<Moment>, paused: bool) {
        let generation = &moment.generation;
        if *generation <= self.start.generation {
            *self = Self::new(moment.clone(), self.max_bytes);
            return;
        }
        self.edits.retain(|edit| edit.moment.generation < *generation);
        self.edits.push(Edited { moment: moment.clone(), began_a_run: paused });
        self.forget_from(generation);
        self.last = generation.clone();
        self.add_sample(moment);
        let bytes = |edits: &[Edited]| edits.iter().map(|edit| edit.moment.bytes).sum::<u64>();
        while self.edits.len() > MAX_EDITS || self.edits.len() > 1 && bytes(&self.edits) > self.max_bytes {
            self.edits.remove(0);
        }
    }

    /// Forgets the edits after `generation`, since a run from there will not meet them.
    pub(crate) fn branch(&mut self, generation: &Int) {
        let kept = self.edits.partition_point(|edit| edit.moment.generation <= *generation);
        if kept == 0 {
            *self = Self::new(self.start.clone(), self.max_bytes);
        } else if kept < self.edits.len() {
            self.edits.truncate(kept);
            self.forget_from(&(generation + 1));
            self.last = generation.clone();
        }
    }

    fn forget_from(&mut self, generation: &Int) {
        self.cache.retain(|moment| moment.generation < *generation);
        let kept = self.samples.partition_point(|sample| sample[0] < generation.to_f64());
        if kept < self.samples.len() {
            Arc::make_mut(&mut self.samples).truncate(kept);
        }
    }

    /// A copy that holds only what cannot be computed.
    pub(crate) fn without_cache(&self) -> Self {
        Self { cache: Vec::new(), ..self.clone() }
    }

    /// The memory that a copy takes, apart from its patterns.
    pub(crate) fn overhead(&self) -> u64 {
        (size_of_val(&*self.edits) + size_of_val(&**self.samples)) as u64
    }

    /// Generation and population, up to `generation`.
    pub(crate) fn populations(&self, generation: &Int) -> &[[f64; 2]] {
        let generation = generation.to_f64();
        &self.samples[..self.samples.partition_point(|sample| sample[0] <= generation)]
    }

    fn add_sample(&mut self, moment: &Moment) {
        let sample = sample(moment);
        let Err(at) = self.samples.binary_search_by(|known| known[0].total_cmp(&sample[0])) else { return };
        let samples = Arc::make_mut(&mut self.samples);
        samples.insert(at, sample);
        if samples.len() > MAX_SAMPLES {
            let gap = (samples[MAX_SAMPLES][0] - samples[0][0]) / (MAX_SAMPLES / 2) as f64;
            samples.dedup_by(|later, earlier| later[0] - earlier[0] < gap);
        }
    }
}

fn sample(moment: &Moment) -> [f64; 2] {
    [moment.generation.to_f64().min(f64::MAX), moment.population.to_f64().min(f64::MAX)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(generation: i64) -> Arc<Moment> {
        Moment::new(Pattern::from_cells([(generation, 0)]), Rule::default(), generation.into())
    }

    fn run_to(history: &mut History, last: i64) {
        (history.last().to_i64().unwrap() + 1..=last).for_each(|generation| history.reach(&at(generation)));
    }

    #[test]
    fn the_work_of_going_back_follows_the_distance() {
        let mut history = History::new(at(0), u64::MAX);
        run_to(&mut history, 3000);
        assert_eq!(history.cache.len(), MAX_CACHED);
        assert!(history.samples.len() <= MAX_SAMPLES);
        for back in [1, 2, 10, 100, 1000, 2900] {
            let from = history.nearest(&(3000 - back).into()).generation.to_i64().unwrap();
            assert!(3000 - back - from <= back / 4, "{back} back starts from {from}");
        }
    }

    #[test]
    fn short_memory_costs_the_oldest_edits_but_not_the_start() {
        let mut history = History::new(at(0), 3 * at(0).bytes);
        for generation in [10, 20, 30, 40] {
            run_to(&mut history, generation);
            history.edit(&at(generation), false);
        }
        assert!(history.cache.len() <= 3);
        assert_eq!(*history.first(), 20);
        assert_eq!(history.beginning(&40.into()).generation, 0);
    }
}
