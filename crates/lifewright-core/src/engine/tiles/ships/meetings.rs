//! Finds the ships that may meet, without trying every pair.

use std::collections::BTreeMap;

use crate::geometry::{Area, Point, Velocity, may_meet};

/// Cells that are further apart have no neighbour in common.
const DISTANCE: i64 = 2;
/// More than half of the room that [`may_meet`] leaves between two hulls.
const SLACK: i64 = 3;

/// Which of the ships from `first_new` on may meet another. A ship is its hull, where that is now, and its velocity.
pub(super) fn meetings(ships: &[(Area, Velocity)], first_new: usize) -> Vec<bool> {
    let mut fleets: BTreeMap<Velocity, Vec<usize>> = BTreeMap::new();
    ships.iter().enumerate().for_each(|(ship, &(_, velocity))| fleets.entry(velocity).or_default().push(ship));
    let mut meets = vec![false; ships.len() - first_new];
    for (&velocity, fleet) in &fleets {
        let new = &fleet[fleet.partition_point(|&ship| ship < first_new)..];
        for (&other_velocity, others) in fleets.iter().filter(|_| !new.is_empty()) {
            // Across their relative motion, two ships keep their distance. With no such motion any axis will do,
            // and few streams lie across this one.
            let closing = velocity.relative_to(other_velocity);
            let axis = if closing.is_zero() { Point::new(3, 7) } else { closing.shift.normal() };
            let span = |ship: usize| ships[ship].0.grow(SLACK).along(axis).into_inner();
            let mut spans: Vec<_> = others.iter().map(|&other| (span(other), other)).collect();
            spans.sort_unstable();
            let widest = spans.iter().map(|((start, end), _)| end - start).max().unwrap_or(0);
            for &ship in new {
                let (start, end) = span(ship);
                let near = &spans[spans.partition_point(|&((other, _), _)| other < start - widest)..];
                let mut near = near.iter().take_while(|&&((other, _), _)| other <= end);
                meets[ship - first_new] |=
                    near.any(|&(_, other)| other != ship && may_meet(ships[ship], ships[other], DISTANCE));
            }
        }
    }
    meets
}
