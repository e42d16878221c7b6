//! The rules, said as plainly as possible. Tests hold every engine against this one.

use std::collections::{HashMap, HashSet};

use crate::rule::Transition;
use crate::{Pattern, Rule};

type Cell = (i64, i64);
type World = HashMap<Cell, u8>;

/// A cell and its eight neighbours, in reading order.
fn neighbourhood((x, y): Cell) -> [Cell; 9] {
    std::array::from_fn(|at| (x + at as i64 % 3 - 1, y + at as i64 / 3 - 1))
}

/// The generation after `pattern`, whose own is `odd` or even.
pub(crate) fn step(pattern: &Pattern, rule: &Rule, odd: bool) -> Pattern {
    let world: World =
        pattern.cells().map(|cell| ((cell.x.to_i64().unwrap(), cell.y.to_i64().unwrap()), cell.state)).collect();
    let source = |(x, y): Cell| rule.topology().source(x, y);
    let state = |cell: Cell| source(cell).and_then(|cell| world.get(&cell)).copied().unwrap_or(0);
    let stirred: HashSet<Cell> = world.keys().copied().flat_map(neighbourhood).filter_map(source).collect();
    Pattern::from_states(stirred.into_iter().map(|cell| {
        let states = neighbourhood(cell).map(state);
        let next = match rule.transition() {
            Transition::Bits(rule) => rule.next(&states, odd),
            Transition::Cells(rule) => rule.next(&states),
            Transition::Range(_) => panic!("the reference engine has a range of 1"),
        };
        (cell.0, cell.1, next)
    }))
}
