//! The rules, said as plainly as possible. Every engine is tested against this.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use crate::rule::{Transition, places};
use crate::{Pattern, Rule, Tiling};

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
    Pattern::from_states(counts(&world, rule).into_iter().map(|(place, count)| {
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

/// Each place of the grid that is near a cell, with its count if the rule is Larger than Life.
fn counts(world: &World, rule: &Rule) -> FxHashMap<Place, i64> {
    let (topology, reach) = (rule.topology(), rule.range() as i32);
    let [left, top] = [topology.span_x(), topology.span_y()].map(|span| span.map_or(0, |span| span.start));
    let term = |(x, y): Place, (dx, dy): (i32, i32), state: u8| {
        let Transition::Range(range) = rule.transition() else { return 0 };
        let points_up = rule.tiling() == Tiling::Triangular && (x - left + y - top) % 2 != 0;
        let value = range.state_weights.as_ref().map_or(u8::from(state == 1), |weights| weights[usize::from(state)]);
        range.neighbourhood.weight(dx, if points_up { -dy } else { dy }) * i64::from(value)
    };
    let empty: i64 = places(reach).map(|offset| term((0, 0), offset, 0)).sum();
    let mut counts = FxHashMap::default();
    for (&(x, y), &state) in world {
        for (dx, dy) in places(reach) {
            if let Some(place) = topology.source(x - i64::from(dx), y - i64::from(dy)) {
                *counts.entry(place).or_insert(empty) += term(place, (dx, dy), state) - term(place, (dx, dy), 0);
            }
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
