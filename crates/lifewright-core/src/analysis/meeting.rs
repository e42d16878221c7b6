//! Decides whether bodies ever meet.

use std::collections::BTreeMap;

use num_integer::lcm;

use super::catalogue::Body;
use super::cells::{Cells, FARTHEST};
use super::geometry::{Area, Point, Velocity};
use super::pace::{Pace, Stop};
use super::physics::Physics;

/// The times, both included, at which two bodies' boxes are close.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Approach {
    first: i128,
    last: i128,
    pair: (usize, usize),
}

/// The first time, not before `from`, whose step the bodies do not take together as each would alone.
/// Bodies of the same velocity must be known to keep apart.
pub(super) async fn first_meeting(
    bodies: &[Body],
    from: i64,
    physics: &Physics,
    pace: &mut Pace,
) -> Result<Option<i64>, Stop> {
    let mut approaches = approaches(bodies, from, physics.reach());
    pace.spend_on_cells(bodies.len() + approaches.len()).await?;
    approaches.sort_unstable();
    let mut meeting: Option<i64> = None;
    for Approach { first, last, pair: (a, b) } in approaches {
        let last = meeting.map_or(last, |meeting| last.min((meeting - 1).into()));
        for time in first..=last {
            // What happens later than this cannot be followed, so it counts as a meeting.
            let Some(time) = i64::try_from(time).ok().filter(|&time| time < FARTHEST / physics.range()) else {
                return Ok(meeting.or(Some(FARTHEST)));
            };
            pace.spend_on_cells(bodies[a].orbit().at(time).0.len().min(bodies[b].orbit().at(time).0.len())).await?;
            if touch(&bodies[a], &bodies[b], time, physics.reach()) && interfere(bodies, time, physics, pace).await? {
                meeting = Some(time);
                break;
            }
        }
    }
    Ok(meeting)
}

/// The cells of all bodies.
pub(super) fn cells_at(bodies: &[Body], time: i64) -> Cells {
    bodies.iter().flat_map(|body| body.cells_at(time)).collect()
}

/// All of the bodies take the step, because three may interfere where no two of them do.
async fn interfere(bodies: &[Body], time: i64, physics: &Physics, pace: &mut Pace) -> Result<bool, Stop> {
    let now = cells_at(bodies, time);
    pace.spend_on_cells(3 * physics.step_cost(&now)).await?;
    Ok(physics.step(&now, bodies[0].orbit().is_odd_at(time))? != cells_at(bodies, time + 1))
}

/// Whether two bodies of one velocity never come within `reach` of each other.
pub(super) fn keep_apart(a: &Body, b: &Body, reach: i64) -> bool {
    !a.hull().offsets_from(b.hull()).grown(reach).contains(Point::ZERO)
        || !(0..lcm(a.orbit().period(), b.orbit().period())).any(|time| touch(a, b, time, reach))
}

fn touch(a: &Body, b: &Body, time: i64, reach: i64) -> bool {
    let mut pair = [a, b].map(|body| (body.orbit().at(time), body.place));
    pair.sort_by_key(|((cells, _), _)| cells.len());
    let [((small, moved), place), ((large, large_moved), large_place)] = pair;
    small.iter().any(|dot| large.is_near(dot.at + moved + place - large_moved - large_place, reach))
}

/// Every approach of two bodies of different velocities, from the time `from` on.
fn approaches(bodies: &[Body], from: i64, reach: i64) -> Vec<Approach> {
    let mut fleets: BTreeMap<Velocity, Vec<usize>> = BTreeMap::new();
    for (index, body) in bodies.iter().enumerate() {
        fleets.entry(body.orbit().velocity).or_default().push(index);
    }
    let mut approaches = Vec::new();
    for (rank, (velocity, fleet)) in fleets.iter().enumerate() {
        for (other_velocity, others) in fleets.iter().take(rank) {
            // Sweep across the direction of approach, so that only bodies in the same lane are paired.
            let closing = velocity.relative_to(*other_velocity);
            let lane = |index: usize| bodies[index].hull().grown(reach + 1).along(closing.shift.normal());
            let sides = [fleet, others].into_iter().enumerate();
            let mut lanes: Vec<_> =
                sides.flat_map(|(side, all)| all.iter().map(move |&index| (lane(index), side, index))).collect();
            lanes.sort_unstable();
            let mut open: [Vec<(i128, usize)>; 2] = Default::default();
            for ((near_edge, far_edge), side, index) in lanes {
                open[1 - side].retain(|&(edge, _)| edge >= near_edge);
                for &(_, other) in &open[1 - side] {
                    let pair = if side == 0 { (index, other) } else { (other, index) };
                    let times = close_times(bodies[pair.0].hull(), bodies[pair.1].hull(), closing, from, reach);
                    approaches.extend(times.map(|(first, last)| Approach { first, last, pair }));
                }
                open[side].push((far_edge, index));
            }
        }
    }
    approaches
}

/// The first and last time, from `from` on, at which `moving` may be within `reach` of `still`.
pub(super) fn close_times(
    moving: Area,
    still: Area,
    velocity: Velocity,
    from: i64,
    reach: i64,
) -> Option<(i128, i128)> {
    // A hull's place is rounded down, so the distance between two is off by less than one cell.
    let offsets = still.offsets_from(moving).grown(reach + 1);
    let (mut first, mut last) = (i128::from(from), i128::MAX);
    for axis in [Point::new(1, 0), Point::new(0, 1)] {
        let axis = if velocity.shift.dot(axis) < 0 { -axis } else { axis };
        let ((low, high), speed) = (offsets.along(axis), velocity.shift.dot(axis));
        if speed != 0 {
            first = first.max((low * i128::from(velocity.time)).div_euclid(speed));
            last = last.min((high * i128::from(velocity.time)).div_euclid(speed));
        } else if low > 0 || high < 0 {
            return None;
        }
    }
    (first <= last).then_some((first, last))
}
