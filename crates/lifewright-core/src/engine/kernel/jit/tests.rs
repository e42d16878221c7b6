use proptest::prelude::*;

use super::circuit::{Arity, Circuit};
use super::*;
use crate::Rule;
use crate::engine::kernel::logic::Layout;
use crate::engine::tests::{levels, rules};
use crate::engine::words::Words;
use crate::rule::Transition;
use crate::testing::seeded;

fn table(rule: &str) -> Option<Truth> {
    if let Transition::Bits(bits) = rule.parse::<Rule>().unwrap().transition() {
        Some(Truth(bits.tables[1]))
    } else {
        None
    }
}

fn computes(circuit: &Circuit) -> Truth {
    let circuit = circuit.clone().normalised();
    circuit.truths()[circuit.output]
}

fn jits(rule: Truth) -> impl Iterator<Item = Jit> {
    levels().into_iter().filter_map(move |level| Some(Jit::new(rule, level, Unit::of(level)?).unwrap()))
}

/// Runs the code on noise in each layout. Every cell of the sweep must follow the rule, and no other may change.
fn check(code: &Code, vector: usize, rule: Truth, seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let before: Vec<u64> = std::iter::repeat_with(|| rng.u64(..)).take(256).collect();
    let bit = |words: &[u64], at: usize| words[at / 64] >> (at % 64) & 1 == 1;
    // With the bits from a cell to the next in its row, and to the next in its column.
    for (layout, pitch, spacing, across, down) in [
        (Layout::Interleaved, vector, 8 * vector, 1, 8 * vector),
        (Layout::Banded, 3 * vector, vector, 8, 24 * vector),
        (Layout::Square, vector, 8 * vector, 1, 64),
    ] {
        let (sweep, mut after) =
            (Sweep { layout, rows: 6, pitch: pitch as u16, columns: 2, spacing: spacing as u32 }, before.clone());
        code.step(sweep, &mut after, &mut Words::default());
        for at in 0..64 * before.len() {
            let is_swept =
                sweep.starts().any(|start| (0..6).any(|row| (at / 8).wrapping_sub(start + row * pitch) < vector));
            if !is_swept {
                assert_eq!(bit(&after, at), bit(&before, at), "{layout:?}, outside at bit {at}");
            } else if layout == Layout::Banded || at % 64 < 62 {
                let cell = |place: usize| usize::from(bit(&before, at + place % 3 * across + place / 3 * down));
                let cells = (0..9).fold(0, |cells, place| 2 * cells + cell(place));
                assert_eq!(bit(&after, at), rule.get(cells), "{layout:?}, bit {at}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_design_and_its_annealed_forms_compute_the_rule(rule in rules().prop_filter_map("bits", |rule| table(&rule))) {
        for arity in [Arity::Two, Arity::Three] {
            for circuit in design::circuits(rule, arity) {
                prop_assert_eq!(computes(&circuit), rule);
                let mut annealer = Annealer::new(&circuit, arity);
                annealer.run(ROUND / 10);
                prop_assert_eq!(computes(annealer.best()), rule);
            }
        }
    }

    #[test]
    fn every_version_of_the_code_follows_the_rule(rule in rules().prop_filter_map("bits", |rule| table(&rule)), seed: u64) {
        for jit in jits(rule) {
            (0..3).for_each(|_| jit.anneal(&mut jit.search.lock().unwrap()));
            jit.versions.iter().filter_map(OnceLock::get).for_each(|code| check(code, jit.unit.bytes(), rule, seed));
        }
    }
}

#[test]
fn rules_that_need_few_gates_or_none_have_code_too() {
    let [west, centre, south] = [3, 4, 7].map(Truth::cell);
    let simple = [Truth::NEVER, west & !centre, !west & centre, west ^ south, west.select(centre, south)];
    for rule in (0..9).map(Truth::cell).chain(simple) {
        for jit in jits(rule) {
            jit.anneal(&mut jit.search.lock().unwrap());
            jit.versions.iter().filter_map(OnceLock::get).for_each(|code| check(code, jit.unit.bytes(), rule, 1));
        }
    }
}

#[test]
fn annealing_takes_a_fifth_of_the_cost_off_an_isotropic_rule() {
    for arity in [Arity::Two, Arity::Three] {
        let designs = design::circuits(table("B3-cnqy/S23-a4i").unwrap(), arity);
        let mut annealer =
            designs.iter().map(|circuit| Annealer::new(circuit, arity)).min_by_key(Annealer::best_cost).unwrap();
        let first = annealer.best_cost();
        annealer.run(4 * ROUND);
        assert!(annealer.best_cost() < first * 4 / 5, "{} of {first}", annealer.best_cost());
    }
}

#[test]
fn work_brings_new_code() {
    for jit in jits(table("B3/S2-i34q").unwrap()) {
        jit.report(VECTORS_PER_REPORT);
        assert_eq!(jit.latest.load(Ordering::Relaxed), 0);
        jit.report(WORK_BEFORE_ROUND);
        assert_eq!(jit.latest.load(Ordering::Relaxed), 1);
    }
}

#[test]
fn a_sweep_beyond_its_cells_is_never_run() {
    for jit in jits(table("B36/S23").unwrap()) {
        let vector = jit.unit.bytes();
        let sweep = Sweep { layout: Layout::Interleaved, rows: 2, pitch: vector as u16, columns: 1, spacing: 0 };
        let run = |words: usize| jit.run(sweep, 1, &mut vec![0; words], &mut Scratch::default());
        run(4 * vector / 8);
        assert!(std::panic::catch_unwind(|| run(4 * vector / 8 - 1)).is_err());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_memory_is_both_writable_and_executable() {
    let _jits: Vec<_> = jits(table("B36/S23").unwrap()).collect();
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    assert_eq!(maps.lines().find(|line| line.split(' ').nth(1).unwrap().contains("wx")), None);
}
