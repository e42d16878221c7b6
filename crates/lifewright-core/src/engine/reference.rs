//! The rules, said as plainly as possible. Every engine is tested against this.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use crate::rule::{RangeRule, Shape, Transition};
use crate::{Pattern, Rule, Topology};

type Place = (i64, i64);
type World = FxHashMap<Place, u8>;

/// The generation after `pattern`, whose own generation is `odd` or even.
pub(crate) fn step(pattern: &Pattern, rule: &Rule, odd: bool) -> Pattern {
    let world: World =
        pattern.cells().filter_map(|cell| Some(((cell.x.to_i64()?, cell.y.to_i64()?), cell.state))).collect();
    let (topology, state) = (rule.topology(), |place| world.get(&place).copied().unwrap_or(0));
    // A cell that lies off the grid is seen only where the edge brings none.
    let seen = |(x, y)| topology.source(x, y).map(state).filter(|&state| state != 0).unwrap_or(state((x, y)));
    let around = |(x, y): Place| from_fn(|at| seen((x + at as i64 % 3 - 1, y + at as i64 / 3 - 1)));
    Pattern::from_states(counts(&world, &neighbourhood(rule), topology).into_iter().map(|(place, count)| {
        let next = match rule.transition() {
            Transition::Bits(bits) => {
                let cells = around(place).iter().fold(0, |cells, &state| cells * 2 + usize::from(state == 1));
                generations(state(place), bits.tables[usize::from(odd)][cells / 64] >> (cells % 64) & 1 == 1, rule)
            }
            Transition::Cells(cells) => cells.next(&around(place)),
            Transition::Range(range) => {
                let runs = &range.counts[usize::from(odd)][usize::from(state(place) == 1)];
                generations(state(place), runs.iter().any(|run| run.contains(&count)), rule)
            }
        };
        (place.0, place.1, next)
    }))
}

fn neighbourhood(rule: &Rule) -> Vec<Place> {
    let r = i64::from(rule.range());
    let square = (-r..=r).flat_map(|dy| (-r..=r).map(move |dx| (dx, dy)));
    let inside = |&(dx, dy): &Place| match rule.transition() {
        Transition::Range(RangeRule { shape: Shape::Diamond, .. }) => dx.abs() + dy.abs() <= r,
        Transition::Range(RangeRule { shape: Shape::Circle, .. }) => dx * dx + dy * dy <= r * r + r,
        _ => true,
    };
    square.filter(inside).collect()
}

/// Each place of the grid that is near a cell, with the number of state-1 cells in its neighbourhood.
fn counts(world: &World, neighbourhood: &[Place], topology: Topology) -> FxHashMap<Place, u32> {
    let mut counts = FxHashMap::default();
    for (&(x, y), &state) in world {
        for place in neighbourhood.iter().filter_map(|(dx, dy)| topology.source(x + dx, y + dy)) {
            *counts.entry(place).or_default() += u32::from(state == 1);
        }
    }
    counts
}

fn generations(state: u8, lives: bool, rule: &Rule) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % rule.states()) as u8,
    }
}
