use proptest::prelude::*;

use super::ByteEngine;
use crate::engine::tests::levels;
use crate::engine::{Engine, Setup, reference};
use crate::testing::{picture, seeded};
use crate::{Budget, Cancel, Int, Options, Pattern, Rect, Rule, RunError};

const PLENTY: u64 = 1 << 30;

fn start(rule: &Rule, pattern: &Pattern, odd: bool, memory: u64) -> Result<ByteEngine, RunError> {
    ByteEngine::new(&Setup::new(rule, &Options::default().with_memory(memory)), pattern, odd)
}

fn run(rule: &str, pattern: &Pattern, steps: u64) -> Pattern {
    let mut cells = start(&rule.parse().unwrap(), pattern, false, PLENTY).unwrap();
    assert_eq!(cells.advance(&steps.into(), &Budget::unlimited()), Ok(steps.into()));
    cells.pattern()
}

fn glider() -> Pattern {
    picture(".O. ..O OOO")
}

/// A few small clusters of cells, which meet the edges of grids and of chunks.
fn clusters() -> impl Strategy<Value = Vec<(i64, i64, u8)>> {
    let cluster = (-45..35i64, -45..35i64, prop::collection::vec((0..10i64, 0..10i64, 0..50u8), 1..70));
    prop::collection::vec(cluster, 1..4).prop_map(|clusters| {
        let cells =
            clusters.into_iter().flat_map(|(x, y, cells)| cells.into_iter().map(move |c| (x + c.0, y + c.1, c.2)));
        cells.collect()
    })
}

/// The cells on the grid of `rule`, half of them in state 1. If `off_grid`, some are just off it.
fn place(cells: &[(i64, i64, u8)], rule: &Rule, off_grid: bool) -> Pattern {
    let margin = if off_grid { 2 } else { 0 };
    let fit = |at: i64, span: Option<std::ops::Range<i64>>| {
        span.map_or(at, |span| span.start - margin + at.rem_euclid(span.end - span.start + 2 * margin))
    };
    let state = |number: u8| if number >= 25 { 1 } else { 1 + number % (rule.states() - 1) as u8 };
    let (columns, rows) = (rule.topology().span_x(), rule.topology().span_y());
    Pattern::from_states(
        cells.iter().map(|&(x, y, number)| (fit(x, columns.clone()), fit(y, rows.clone()), state(number))),
    )
}

fn near_rules() -> impl Strategy<Value = String> {
    prop_oneof![
        "B[0-8]{1,3}/S[0-8]{0,4}",
        "B0[1-6]{0,2}/S[0-6]{0,4}H",
        "[0-8]{0,4}/[1-8]{1,3}/[3-9]",
        "B[23]-?[aceik]{1,3}/S[23]4-?[aceikqtwz]{1,4}(/5|History|Super)?",
        "MAP[A-Za-z0-9+/]{86}",
        "Life|W110|WireWorld|Langtons-Ant|LifeHistory|LifeSuper|B13/S012V",
    ]
}

fn grids() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1..12u32, 60..80u32];
    let klein_shift = |side: u32, shift: i32| if side.is_multiple_of(2) && shift > 0 { "+1" } else { "" };
    (0..12, side(), side(), -9..9).prop_map(move |(kind, w, h, s): (_, _, _, i32)| match kind {
        0 => String::new(),
        1 => format!(":P{w},{h}"),
        2 => format!(":T{w},{h}"),
        3 => format!(":T{w}{s:+},{h}"),
        4 => format!(":T{w},{h}{s:+}"),
        5 => format!(":K{w}*{},{h}", klein_shift(w, s)),
        6 => format!(":K{w},{h}*{}", klein_shift(h, s)),
        7 => format!(":C{w},{h}"),
        8 => format!(":S{w}"),
        9 => format!(":T0,{h}"),
        10 => format!(":T{w},0"),
        _ => format!(":P{w},0"),
    })
}

fn wide_rules() -> impl Strategy<Value = String> {
    let grid = "(:[PT][0-9]{1,2},[0-9]{1,2})?";
    let counts = prop::array::uniform4(0..7u32);
    (2..6u32, "[04]", 0..2, counts, "[MNC]", grid).prop_map(|(range, states, middle, [s, ds, b, db], shape, grid)| {
        let b = if states == "0" { b } else { b.max(1) };
        format!("R{range},C{states},M{middle},S{s}..{},B{b}..{},N{shape}{grid}", s + ds, b + db)
    })
}

/// Every other neighbourhood, with counts that fit in a byte and counts that do not.
fn shaped_rules() -> impl Strategy<Value = String> {
    let weights = "R1,C[24],S#,B#,NW([0-9a-f]{9}|([08][0-9a-f]){9})[HL]?|R2,C2,S#,B#,NW[0-39]{25},[0-2][1-9a-f]L?|R1,C3,S#,B#,NW([07][0-9]){9},0[1f][0-9]";
    let shapes = "R([2-4]|9),C[24],S#,B#,N[2BD+X*#HA3LG]|R2,C2,S#,B#,N@[0-9a-f]{6}L?|R16,C2,S#,B#,NG";
    let text = format!("({weights}|{shapes})(:[PT][0-9]{{1,2}},[0-9]{{1,2}})?")
        .replace("#,", "([0-3]-[3-5]|[0-4],[6-9]0?0?),");
    prop::string::string_regex(&text).unwrap().prop_filter("a count is too high", |text| text.parse::<Rule>().is_ok())
}

fn check(rule: &Rule, mut pattern: Pattern, mut odd: bool) {
    let at_level = |simd| ByteEngine { simd, ..start(rule, &pattern, odd, PLENTY).unwrap() };
    let mut engines: Vec<_> = levels().into_iter().map(at_level).collect();
    for steps in [0, 1, 1, 3, 2] {
        for _ in 0..steps {
            (pattern, odd) = (reference::step(&pattern, rule, odd), !odd);
        }
        for cells in &mut engines {
            assert_eq!(cells.advance(&steps.into(), &Budget::unlimited()), Ok(steps.into()));
            assert_eq!(cells.pattern(), pattern, "{rule} with {:?}", cells.simd);
        }
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_rule_on_every_grid_matches_the_reference(
        rule in near_rules(), grid in grids(), cells in clusters(), odd: bool, off_grid: bool,
    ) {
        let rule: Rule = format!("{rule}{grid}").parse().unwrap();
        check(&rule, place(&cells, &rule, off_grid), odd);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn larger_than_life_matches_the_reference(rule in wide_rules(), cells in clusters(), odd: bool) {
        let rule: Rule = rule.parse().unwrap();
        check(&rule, place(&cells, &rule, false), odd);
    }

#[test]
fn every_neighbourhood_matches_the_reference(rule in shaped_rules(), cells in clusters(), odd: bool) {
        let rule: Rule = rule.parse().unwrap();
        check(&rule, place(&cells, &rule, false), odd);
    }
}

#[test]
fn a_very_wide_range_matches_the_reference() {
    for shape in ["M", "N", "C", "B", "*", "H", "L"] {
        let rule: Rule = format!("R70,C0,M0,S1..1,B2..2,N{shape}").parse().unwrap();
        let pattern = Pattern::from_cells([(0, 0), (60, 9), (100, -40), (3000, 0), (3050, 20)]);
        assert_eq!(run(&rule.to_string(), &pattern, 1), reference::step(&pattern, &rule, false));
    }
}

#[test]
fn a_glider_crosses_the_corner_of_a_huge_torus_in_little_memory() {
    let rule: Rule = "B3/S23:T1000000000,1000000000".parse().unwrap();
    let mut cells = start(&rule, &glider().translate(499_999_990, 499_999_990), false, 1 << 20).unwrap();
    assert_eq!(cells.advance(&4000.into(), &Budget::unlimited()), Ok(4000.into()));
    assert_eq!(cells.pattern(), glider().translate(-499_999_010, -499_999_010));
    assert_eq!(cells.store.chunks(), 1, "the chunks that it left are freed");
}

#[test]
fn a_far_off_pattern_runs_where_it_is() {
    let far = Int::pow2(200);
    assert_eq!(run("Life", &glider().translate(&far, &far), 4), glider().translate(&far + 1, &far + 1));
    assert_eq!(run("Life:T0,20", &glider().translate(&far, 0), 4), glider().translate(&far + 1, 1));
}

#[test]
fn a_pattern_at_rest_takes_any_number_of_steps_at_once() {
    assert_eq!(run("Life:K9,9", &picture("OO O."), u64::MAX), picture("OO OO"));
}

#[test]
fn a_spent_budget_allows_one_step() {
    let cancel = Cancel::new();
    cancel.cancel();
    let mut cells = start(&Rule::default(), &glider(), false, PLENTY).unwrap();
    assert_eq!(cells.advance(&100.into(), &Budget::unlimited().with_cancel(&cancel)), Ok(1.into()));
}

#[test]
fn running_out_of_memory_leaves_a_whole_generation() {
    let (rule, limit) = ("R2,C0,M1,S1..25,B1..25,NM".parse().unwrap(), 1 << 20);
    let mut cells = start(&rule, &picture("O"), false, limit).unwrap();
    let taken = cells.advance(&1_000_000.into(), &Budget::unlimited()).unwrap().to_i64().unwrap();
    assert!(taken > 20 && cells.store.chunks() * super::CHUNK_BYTES <= limit);
    assert_eq!(cells.advance(&1.into(), &Budget::unlimited()), Err(RunError::OutOfMemory { limit }));
    assert_eq!(cells.pattern(), Pattern::filled(&Rect::new(-2 * taken, -2 * taken, 4 * taken + 1, 4 * taken + 1), 1));

    let huge = Pattern::filled(&Rect::new(0, 0, 1 << 30, 1 << 30), 1);
    assert_eq!(start(&rule, &huge, false, limit).err(), Some(RunError::OutOfMemory { limit }));
}
