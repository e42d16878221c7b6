//! A pattern's history, at any time that is asked for.

use std::collections::BTreeMap;

use super::cells::{Cells, FARTHEST};
use super::pace::{Pace, Stop, pause};
use crate::pattern::Plane;
use crate::rule::Transition;
use crate::{Document, Int, Options, Pattern, Progress, Rule, Universe};

/// The effort of a copy of the cells, for each block.
const COPY_EFFORT: u64 = 100;

/// What an engine's bookkeeping adds to any step, in blocks.
const OVERHEAD: u64 = 16;

/// In how many settings a repeated block is taken to occur.
const SETTINGS: u64 = 32;

/// Times count from the document's generation. Going back restarts from the last frame that was kept.
pub(super) struct Film {
    rule: Rule,
    start: Int,
    options: Options,
    frames: BTreeMap<i64, Pattern>,
    universe: Option<(i64, Universe)>,
    step_effort: u64,
    /// The size of the last frame that was seen, in blocks.
    size: u64,
    /// No time after this is to be tried.
    pub(super) limit: i64,
    pub(super) pace: Pace,
}

impl Film {
    pub(super) fn new(document: &Document, options: Options, limit: i64, pace: Pace) -> Self {
        Self {
            rule: document.rule().clone(),
            start: document.generation(),
            options,
            frames: BTreeMap::from([(0, document.pattern().clone())]),
            universe: None,
            step_effort: step_effort(document.rule()),
            size: blocks_to_compute(document.pattern()),
            limit: limit.min(FARTHEST / i64::from(document.rule().range())),
            pace,
        }
    }

    /// Fails if the pattern cannot be run.
    pub(super) fn check(&self) -> Result<(), Stop> {
        self.start_at(0, &self.frames[&0]).map(drop)
    }

    fn start_at(&self, time: i64, frame: &Pattern) -> Result<Universe, Stop> {
        let document = Document::new(frame.clone(), self.rule.clone()).with_generation(self.generation(time));
        Ok(Universe::with_options(&document, &self.options)?)
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.rule
    }

    pub(super) fn generation(&self, time: i64) -> Int {
        &self.start + time
    }

    pub(super) fn is_odd(&self, time: i64) -> bool {
        self.generation(time).bit(0)
    }

    /// How many frames of the present size can be copied for this effort.
    pub(super) fn copies_for(&self, effort: u64) -> i64 {
        (effort / COPY_EFFORT / self.size.saturating_add(OVERHEAD)) as i64
    }

    /// Notes what the pattern is at `time`.
    pub(super) fn keep(&mut self, time: i64, pattern: Pattern) {
        self.frames.insert(time, pattern);
    }

    /// The times of the kept frames up to `time`, the latest first.
    pub(super) fn kept_until(&self, time: i64) -> Vec<i64> {
        self.frames.range(..=time).rev().map(|(&time, _)| time).collect()
    }

    pub(super) async fn pattern(&mut self, time: i64) -> Result<Pattern, Stop> {
        if let Some(frame) = self.frames.get(&time) {
            return Ok(frame.clone());
        }
        let pattern = self.run_to(time).await?.pattern();
        self.size = blocks_to_compute(&pattern);
        Ok(pattern)
    }

    /// `None` if the cells are too many or too far out to list.
    pub(super) async fn cells(&mut self, time: i64) -> Result<Option<Cells>, Stop> {
        let cells = Cells::of(&self.pattern(time).await?);
        self.pace.spend_on_cells(cells.as_ref().map_or(0, |cells| cells.len())).await?;
        Ok(cells)
    }

    pub(super) async fn population(&mut self, time: i64) -> Result<Int, Stop> {
        Ok(self.pattern(time).await?.population())
    }

    async fn run_to(&mut self, time: i64) -> Result<&Universe, Stop> {
        let (&kept, frame) = self.frames.range(..=time).next_back().ok_or(Stop::Limit)?;
        let (now, mut universe) = match self.universe.take().filter(|(now, _)| (kept..=time).contains(now)) {
            Some(running) => running,
            None => (kept, self.start_at(kept, frame)?),
        };
        let step = self.size.saturating_mul(self.step_effort).saturating_add(OVERHEAD);
        let copy = self.size.saturating_add(OVERHEAD).saturating_mul(COPY_EFFORT);
        self.pace.spend(step.saturating_mul((time - now) as u64).saturating_add(copy)).await?;
        loop {
            let budget = self.pace.mailbox().budget.clone();
            if universe.advance_to(self.generation(time), &budget)? == Progress::Done {
                break;
            }
            pause().await;
        }
        let mut mailbox = self.pace.mailbox();
        mailbox.reached = mailbox.reached.max(time);
        Ok(&self.universe.insert((time, universe)).1)
    }
}

/// The effort of a generation, for each block. On the plane most blocks are asleep, or HashLife knows them.
fn step_effort(rule: &Rule) -> u64 {
    let (on_plane, on_board) = match rule.transition() {
        Transition::Bits(_) if rule.states() == 2 => (1, 5),
        Transition::Bits(_) => (3, 15),
        Transition::Cells(_) => (20, 200),
        Transition::Range(_) => (200, 500),
    };
    if rule.topology().is_endless() { on_plane } else { on_board }
}

fn blocks_to_compute(pattern: &Pattern) -> u64 {
    // HashLife computes a repeated block only once for each of its settings.
    match pattern.block_count() {
        blocks if blocks <= SETTINGS * SETTINGS => blocks,
        blocks => blocks.min(SETTINGS * (pattern.heap_bytes() / size_of::<Plane>() as u64 + 1)),
    }
}
