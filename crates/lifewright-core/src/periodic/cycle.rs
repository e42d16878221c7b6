//! Finds that the whole pattern repeats, by baby steps and giant steps.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::size::with_corner_at;
use super::{Replay, Stop};
use crate::geometry::{Point, Velocity};
use crate::{Int, Pattern, Rule};

/// The pattern at `time` comes back after `period`, moved by `shift`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cycle {
    pub(crate) time: i64,
    pub(crate) period: i64,
    pub(crate) shift: Point,
}

impl Cycle {
    pub(crate) fn velocity(self) -> Velocity {
        Velocity::new(self.shift, self.period)
    }

    /// Whether the pattern is already in this cycle at `time`.
    pub(crate) fn holds_at(self, time: i64, replay: &mut Replay) -> Result<bool, Stop> {
        Ok(replay.keep(time)?.translate(self.shift.x, self.shift.y) == replay.pattern(time + self.period)?)
    }
}

/// Finds the cycle that the pattern is in at `start`, if it is no longer than `length`, from about 2√`length` frames.
#[derive(Debug)]
pub(crate) struct CycleSearch {
    /// The times that are still to be looked at, the next one last.
    times: Vec<i64>,
    /// The baby steps are before this time.
    first_giant: i64,
    /// The time and the corner of each baby step, by its fingerprint.
    babies: FxHashMap<u64, (i64, (Int, Int))>,
    /// A cycle that two fingerprints suggest, and that is yet to be checked on the cells.
    candidate: Option<Cycle>,
    peak_population: Int,
}

impl CycleSearch {
    pub(crate) fn new(start: i64, length: i64, rule: &Rule) -> Self {
        // Where the background flashes, every period is even.
        let unit = 1 + i64::from(rule.alternates());
        let stride = ((length / unit).isqrt() + 1) * unit;
        let babies = (0..stride.min(length)).step_by(unit as usize);
        let giants = (stride..length).step_by(stride as usize).chain([length / unit * unit]);
        let mut times: Vec<i64> = babies.chain(giants).map(|time| start + time).collect();
        times.reverse();
        let first_giant = start + stride;
        Self { times, first_giant, babies: FxHashMap::default(), candidate: None, peak_population: Int::ZERO }
    }

    /// The greatest population that was seen.
    pub(crate) fn peak_population(&self) -> Int {
        self.peak_population.clone()
    }

    pub(crate) fn run(&mut self, replay: &mut Replay) -> Result<Option<Cycle>, Stop> {
        loop {
            if let Some(cycle) = self.candidate
                && cycle.holds_at(cycle.time, replay)?
            {
                return Ok(Some(cycle));
            }
            self.candidate = None;
            let Some(&time) = self.times.last() else { return Ok(None) };
            let frame = replay.pattern(time)?;
            self.times.pop();
            self.look_at(&frame, time, replay)?;
            replay.limits.pause_if_due()?;
        }
    }

    fn look_at(&mut self, frame: &Pattern, time: i64, replay: &Replay) -> Result<(), Stop> {
        self.peak_population = self.peak_population().max(frame.population());
        let (x, y) = frame.bounds().map(|bounds| (bounds.x(), bounds.y())).unwrap_or_default();
        let shape = with_corner_at(frame, x.clone(), y.clone(), &replay.limits)?;
        // A pattern can move only along an axis on which the world is endless. On the others its place must match.
        let topology = replay.rule().topology();
        let free = |place: &Int, side: Option<u64>| if side.is_none() { place.clone() } else { Int::ZERO };
        let corner = (free(&x, topology.width()), free(&y, topology.height()));
        let is_flipped = replay.rule().turns_triangles(&x, &y);
        let fingerprint = FxBuildHasher.hash_one((shape.root(), x - &corner.0, y - &corner.1, is_flipped));
        if let Some((earlier, (x, y))) = self.babies.get(&fingerprint).filter(|(earlier, _)| *earlier < time)
            && let (Some(dx), Some(dy)) = ((&corner.0 - x).to_i64(), (&corner.1 - y).to_i64())
        {
            self.candidate = Some(Cycle { time: *earlier, period: time - earlier, shift: Point::new(dx, dy) });
        }
        if time < self.first_giant {
            self.babies.insert(fingerprint, (time, corner));
        }
        Ok(())
    }
}
