//! Decides whether the constellations of ash ever collide.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::constellation::{Placed, cells_at};
use crate::analysis::cells::RuleInfo;
use crate::geometry::{Velocity, close_times};
use crate::memory::Reservation;
use crate::periodic::{FARTHEST, Limits, LiveCell, Stop};

/// Finds the first time whose step the constellations do not take together as each would alone.
/// Those of the same velocity must be known to keep apart.
#[derive(Debug)]
pub(crate) struct CollisionSearch {
    /// Those that are still to be looked at, the earliest last.
    approaches: Vec<Approach>,
    first_collision: Option<i64>,
    _memory: Reservation,
}

/// The times at which the hulls of two constellations are close.
#[derive(Debug)]
struct Approach {
    times: RangeInclusive<i128>,
    pair: [usize; 2],
}

/// The strip that a constellation sweeps out, as seen from those of another velocity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lane {
    near_edge: i128,
    far_edge: i128,
    /// Which of the two velocities it has.
    side: usize,
    index: usize,
}

impl CollisionSearch {
    /// Looks at the times from `from` on.
    pub(crate) fn new(ash: &[Placed], from: i64, rule: &RuleInfo, limits: &mut Limits) -> Result<Self, Stop> {
        let _lanes_memory = limits.reserve(ash.len(), 3 * size_of::<Lane>())?;
        let mut by_velocity: BTreeMap<Velocity, Vec<usize>> = BTreeMap::new();
        for (index, placed) in ash.iter().enumerate() {
            by_velocity.entry(placed.velocity()).or_default().push(index);
        }
        let (mut approaches, mut memory) = (Vec::new(), limits.options().reservation());
        let distance = rule.interaction_distance();
        for (rank, (velocity, own)) in by_velocity.iter().enumerate() {
            for (other_velocity, others) in by_velocity.iter().take(rank) {
                // Sweep across the direction of approach, so that only those whose lanes overlap are paired.
                let closing = velocity.relative_to(*other_velocity);
                let lane = |side: usize, index: usize| {
                    let edges = ash[index].hull().grow(distance + 1).along(closing.shift.normal());
                    Lane { near_edge: *edges.start(), far_edge: *edges.end(), side, index }
                };
                let mut lanes: Vec<Lane> = own.iter().map(|&index| lane(0, index)).collect();
                lanes.extend(others.iter().map(|&index| lane(1, index)));
                lanes.sort_unstable();
                let mut open: [Vec<Lane>; 2] = Default::default();
                for lane in lanes {
                    let facing = &mut open[1 - lane.side];
                    facing.retain(|other| other.far_edge >= lane.near_edge);
                    limits.spend(facing.len() as u64)?;
                    if approaches.len() + facing.len() > approaches.capacity() {
                        // The list at its new size, and the old one beside it while it grows.
                        memory.resize(3 * ((approaches.len() + facing.len()) * size_of::<Approach>()) as u64)?;
                    }
                    for other in facing {
                        let pair = if lane.side == 0 { [lane.index, other.index] } else { [other.index, lane.index] };
                        let times = close_times(ash[pair[0]].hull(), ash[pair[1]].hull(), closing, from, distance);
                        approaches.extend(times.map(|times| Approach { times, pair }));
                    }
                    open[lane.side].push(lane);
                }
            }
        }
        limits.spend_on_cells(ash.len() + approaches.len())?;
        approaches.sort_unstable_by_key(|Approach { times, pair }| Reverse((*times.start(), *times.end(), *pair)));
        Ok(Self { approaches, first_collision: None, _memory: memory })
    }

    pub(crate) fn run(&mut self, ash: &[Placed], rule: &RuleInfo, limits: &mut Limits) -> Result<Option<i64>, Stop> {
        while let Some(Approach { times, pair }) = self.approaches.last_mut() {
            let [a, b] = pair.map(|index| &ash[index]);
            let is_earlier = |&time: &i128| self.first_collision.is_none_or(|first| time < first.into());
            let Some(time) = times.next().filter(is_earlier) else {
                self.approaches.pop();
                continue;
            };
            // What happens later than this cannot be followed, so it counts as a collision.
            if time >= (FARTHEST / rule.range()).into() {
                return Ok(self.first_collision.or(Some(FARTHEST)));
            }
            let time = time as i64;
            limits.spend_on_cells(a.population_at(time).min(b.population_at(time)))?;
            if a.is_near(b, time, rule.interaction_distance()) && interferes(ash, time, rule, limits)? {
                self.first_collision = Some(time);
            }
            limits.pause_if_due()?;
        }
        Ok(self.first_collision)
    }
}

/// All of the ash takes the step, because three constellations may interfere where no two of them do.
fn interferes(ash: &[Placed], time: i64, rule: &RuleInfo, limits: &mut Limits) -> Result<bool, Stop> {
    let now = cells_at(ash, time, limits)?;
    let _memory = limits.reserve(now.len(), 3 * LiveCell::BYTES)?;
    limits.spend_on_cells(2 * now.len())?;
    Ok(rule.step(&now, ash[0].orbit().is_odd_at(time), limits)? != cells_at(ash, time + 1, limits)?)
}
