//! The rules, said as plainly as possible.

use std::collections::{HashMap, HashSet};

use crate::rule::Transition;
use crate::{Pattern, Rule};

pub(crate) fn step(pattern: &Pattern, rule: &Rule, odd: bool) -> Pattern {
    let world: HashMap<(i64, i64), u8> =
        pattern.cells().filter_map(|cell| Some(((cell.x.to_i64()?, cell.y.to_i64()?), cell.state))).collect();
    let around = |(x, y): (i64, i64)| (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
    let near: HashSet<_> = world.keys().copied().flat_map(around).collect();
    #[allow(irrefutable_let_patterns)]
    let Transition::Bits(rule) = rule.transition() else { return pattern.clone() };
    Pattern::from_states(near.into_iter().map(|at| {
        let cells = around(at).fold(0, |cells, at| cells * 2 + usize::from(world.get(&at) == Some(&1)));
        (at.0, at.1, (rule.tables[usize::from(odd)][cells / 64] >> (cells % 64) & 1) as u8)
    }))
}
