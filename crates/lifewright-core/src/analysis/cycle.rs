//! Finds that the whole pattern repeats, by baby steps and giant steps.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::film::Film;
use super::pace::Stop;
use crate::pattern::{BLOCK_LEVEL, Node};
use crate::{Int, Pattern};

/// The pattern comes back after `period`, moved by `shift`.
#[derive(Clone, Debug)]
pub(super) struct Cycle {
    pub(super) period: i64,
    pub(super) shift: (Int, Int),
}

/// What a stretch of time showed.
pub(super) struct Watch {
    /// A time at which the pattern is in a cycle, and that cycle.
    pub(super) cycle: Option<(i64, Cycle)>,
    /// The greatest population that was seen.
    pub(super) peak: Int,
}

impl Cycle {
    /// Whether the pattern is in this cycle at `time`.
    pub(super) async fn holds_at(&self, time: i64, film: &mut Film) -> Result<bool, Stop> {
        let moved = film.pattern(time).await?.translate(&self.shift.0, &self.shift.1);
        Ok(moved == film.pattern(time + self.period).await?)
    }
}

/// Finds the cycle that the pattern is in at `start`, if it is no longer than `length`, from about 2√`length` frames.
pub(super) async fn watch(film: &mut Film, start: i64, length: i64, beat: i64) -> Result<Watch, Stop> {
    let stride = ((length / beat).isqrt() + 1) * beat;
    let babies = (0..stride.min(length)).step_by(beat as usize);
    let giants = (stride..length).step_by(stride as usize).chain([length / beat * beat]);
    let (mut seen, mut peak) = (FxHashMap::default(), Int::ZERO);
    for time in babies.chain(giants).map(|time| start + time) {
        let pattern = film.pattern(time).await?;
        peak = peak.max(pattern.population());
        let (corner, print) = fingerprint(&pattern, film);
        if let Some((earlier, (x, y))) = seen.get(&print).filter(|(earlier, _)| *earlier < time) {
            let cycle = Cycle { period: time - earlier, shift: (&corner.0 - x, &corner.1 - y) };
            if cycle.holds_at(*earlier, film).await? {
                return Ok(Watch { cycle: Some((*earlier, cycle)), peak });
            }
        }
        if time - start < stride {
            seen.insert(print, (time, corner));
        }
    }
    Ok(Watch { cycle: None, peak })
}

/// The corner of the pattern's bounds, on the axes along which the world is endless, and a hash of the rest.
fn fingerprint(pattern: &Pattern, film: &Film) -> ((Int, Int), u64) {
    let Some(bounds) = pattern.bounds() else { return Default::default() };
    let level = ((bounds.width().max(bounds.height()) - 1).bits() as u32).max(BLOCK_LEVEL);
    let shape = hash(&pattern.window(&bounds.x(), &bounds.y(), level), level, &mut FxHashMap::default());
    let topology = film.rule().topology();
    let free = |place: Int, is_endless: bool| if is_endless { place } else { Int::ZERO };
    let corner = (free(bounds.x(), topology.width().is_none()), free(bounds.y(), topology.height().is_none()));
    let print = FxBuildHasher.hash_one((shape, bounds.x() - &corner.0, bounds.y() - &corner.1));
    (corner, print)
}

fn hash(node: &Node, level: u32, seen: &mut FxHashMap<usize, u64>) -> u64 {
    if node.is_empty() {
        return 0;
    }
    if let Some(&hash) = seen.get(&node.address()) {
        return hash;
    }
    let hash = match level {
        BLOCK_LEVEL => FxBuildHasher.hash_one(node.block()),
        _ => FxBuildHasher.hash_one(node.children().each_ref().map(|child| hash(child, level - 1, seen))),
    };
    seen.insert(node.address(), hash);
    hash
}
