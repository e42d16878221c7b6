//! A formula for a pattern that grows at a steady rate.
//!
//! Look at such a pattern once a period. Each cell that is there at first moves on by one of a few shifts: it belongs
//! to a *node*, such as the ash, a gun, a puffer's engine or the head of a stream. Between two nodes there may be an
//! *arm*, a stream, trail or wick that gets one more copy of its seed in each period.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::analysis::cells::{Cells, Dot};
use crate::analysis::geometry::Point;
use crate::analysis::pace::{Pace, Stop};

/// A fit that needs more shifts than this is made of coincidences.
const MOST_NODES: usize = 24;

/// A shift is judged by how many of so many cells it explains.
const SAMPLE: usize = 256;

/// The rows from a seed on that are taken to hold the rest of its ship.
const SHIP_ROWS: i64 = 8;

/// The cells after a number of periods.
pub(super) struct Frame {
    pub(super) periods: i64,
    pub(super) cells: Cells,
    set: FxHashSet<Dot>,
}

impl Frame {
    pub(super) fn new(periods: i64, cells: Cells) -> Self {
        Self { periods, set: cells.iter().copied().collect(), cells }
    }
}

#[derive(Default)]
pub(super) struct Model {
    /// By its shift in a period, each node's cells at first.
    pub(super) nodes: Vec<(Point, Vec<Dot>)>,
    /// By the shifts of its ends, each arm's seed: what is new after one period.
    pub(super) arms: BTreeMap<(Point, Point), Vec<Dot>>,
}

impl Model {
    /// The model that gives exactly these frames, of which the first three are after 0, 1 and 2 periods.
    /// Nothing moves farther than `light` in a period.
    pub(super) async fn fit(frames: &[Frame], light: i64, pace: &mut Pace) -> Result<Option<Self>, Stop> {
        let (mut model, mut unexplained, mut shift) = (Self::default(), frames[0].cells.to_vec(), Point::ZERO);
        loop {
            pace.spend_on_cells(frames[0].cells.len() + frames[1].cells.len()).await?;
            let (explained, rest) = unexplained.iter().partition(|&&dot| follows(frames, dot, shift));
            model.nodes.push((shift, explained));
            unexplained = rest;
            let Some(&dot) = unexplained.first() else { break };
            let shifts: Vec<Point> = shifts_of(frames, dot, light).collect();
            pace.spend_on_cells(shifts.len() * SAMPLE / 4).await?;
            match shifts.into_iter().max_by_key(|&shift| support(frames, &unexplained, shift)) {
                Some(best) if model.nodes.len() < MOST_NODES => shift = best,
                _ => return Ok(None),
            }
        }

        let grown: Vec<Frame> = frames[1..].iter().map(|frame| model.beyond_nodes(frame)).collect();
        pace.spend_on_cells(frames.iter().map(|frame| 4 * frame.cells.len()).sum()).await?;
        for &seed in grown[0].cells.iter() {
            let Some(ends) = model.ends_of_arm(&grown, seed, light) else { return Ok(None) };
            model.arms.entry(ends).or_default().push(seed);
        }
        let fits = |frame: &Frame| {
            model.population(frame.periods) == frame.cells.len() as u64 && model.cells(frame.periods) == frame.cells
        };
        Ok((!model.arms.is_empty() && frames.iter().all(fits)).then_some(model))
    }

    /// The two shifts, as far apart as can be, that carry copies of `seed`.
    fn ends_of_arm(&mut self, grown: &[Frame], seed: Dot, light: i64) -> Option<(Point, Point)> {
        let mut ends: Vec<Point> =
            self.nodes.iter().map(|node| node.0).filter(|&shift| follows(grown, seed, shift)).collect();
        // The head of a stream may have no cell of its own, and so be no node yet.
        let known = *ends.first()?;
        let is_open = !self.arms.keys().any(|(a, b)| ends.contains(a) && ends.contains(b));
        if is_open && self.nodes.len() < MOST_NODES {
            let others = shifts_of(grown, seed, light).filter(|&shift| shift != known);
            // A sample of all seeds could miss the few cells of this one's ship.
            let nearby = grown[0].cells.rows(seed.at.y, seed.at.y + SHIP_ROWS);
            let head = others.max_by_key(|&shift| {
                (support(grown, nearby, shift), support(grown, &grown[0].cells, shift), (shift - known).length())
            })?;
            if !ends.contains(&head) {
                self.nodes.push((head, Vec::new()));
                ends.push(head);
            }
        }
        let pairs = ends.iter().flat_map(|&a| ends.iter().filter(move |&&b| a < b).map(move |&b| (a, b)));
        pairs.max_by_key(|&(a, b)| (a - b).length())
    }

    fn beyond_nodes(&self, frame: &Frame) -> Frame {
        let in_nodes: FxHashSet<Dot> = self.node_cells(frame.periods).collect();
        Frame::new(frame.periods, frame.cells.iter().filter(|dot| !in_nodes.contains(dot)).copied().collect())
    }

    fn node_cells(&self, periods: i64) -> impl Iterator<Item = Dot> {
        self.nodes.iter().flat_map(move |(shift, dots)| dots.iter().map(move |dot| dot.moved(*shift * periods)))
    }

    pub(super) fn population(&self, periods: i64) -> u64 {
        let at_first: usize = self.nodes.iter().map(|(_, dots)| dots.len()).sum();
        let gain: usize = self.arms.values().map(Vec::len).sum();
        (gain as u64).saturating_mul(periods as u64).saturating_add(at_first as u64)
    }

    pub(super) fn cells(&self, periods: i64) -> Cells {
        let copies = self.arms.iter().flat_map(|(&(a, b), seed)| {
            let shifts = (0..periods).map(move |count| a * count + b * (periods - 1 - count));
            shifts.flat_map(move |shift| seed.iter().map(move |dot| dot.moved(shift)))
        });
        self.node_cells(periods).chain(copies).collect()
    }
}

/// Whether the cell of the first frame is in every other, moved by `shift` in each period.
pub(super) fn follows(frames: &[Frame], dot: Dot, shift: Point) -> bool {
    frames[1..].iter().all(|frame| frame.set.contains(&dot.moved(shift * (frame.periods - frames[0].periods))))
}

/// Every shift that a cell of the first frame follows.
fn shifts_of(frames: &[Frame], dot: Dot, light: i64) -> impl Iterator<Item = Point> {
    let shifts = frames[1].cells.rows(dot.at.y - light, dot.at.y + light).iter().map(move |later| later.at - dot.at);
    shifts.filter(move |&shift| shift.length() <= light && follows(frames, dot, shift))
}

/// How many of a sample of `dots` follow `shift`.
fn support(frames: &[Frame], dots: &[Dot], shift: Point) -> usize {
    dots.iter().step_by(dots.len().div_ceil(SAMPLE)).filter(|&&dot| follows(frames, dot, shift)).count()
}
