//! Holds every operation against the same operation on a map of cells.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

type Model = BTreeMap<(i64, i64), u8>;

fn model(pattern: &Pattern) -> Model {
    pattern.cells().map(|cell| ((cell.x.to_i64().unwrap(), cell.y.to_i64().unwrap()), cell.state)).collect()
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let cells = |reach: i64| prop::collection::vec((-reach..reach, -reach..reach, 0..6u8), 0..200);
    (prop_oneof![cells(8), cells(100), cells(5000)], -9..9, -9..9)
        .prop_map(|(cells, dx, dy)| Pattern::from_states(cells).translate(dx, dy))
}

fn only(cells: Model, keep: impl Fn(&(i64, i64)) -> bool) -> Model {
    cells.into_iter().filter(|(at, _)| keep(at)).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn cells_come_back_in_reading_order(cells in prop::collection::btree_map((-200..200i64, -200..200i64), 1..=255u8, 1..99)) {
        let pattern = Pattern::from_states(cells.iter().map(|(&(x, y), &state)| (x, y, state)));
        assert_eq!(model(&pattern), cells);
        assert!(pattern.cells().is_sorted_by_key(|cell| (cell.y, cell.x)));
        assert!(cells.iter().all(|(&(x, y), &state)| pattern.get(x, y) == state));
        assert_eq!(pattern.population(), cells.len());
        assert_eq!(Some(pattern.highest_state()), cells.values().copied().max());
        assert_eq!(pattern.bounds(), cells.keys().map(|&(x, y)| Rect::new(x, y, 1, 1)).reduce(|a, b| a.union(&b)));
    }

    #[test]
    fn operators_act_on_sets(a in patterns(), b in patterns()) {
        let (left, right) = (model(&a), model(&b));
        let either: Model = left.clone().into_iter().chain(right.clone()).collect();
        assert_eq!(model(&(&a | &b)), either);
        assert_eq!(model(&(&a & &b)), only(left.clone(), |at| right.contains_key(at)));
        assert_eq!(model(&(&a - &b)), only(left.clone(), |at| !right.contains_key(at)));
        assert_eq!(model(&(&a ^ &b)), only(either, |at| left.contains_key(at) != right.contains_key(at)));
        assert_eq!(a == b, left == right);
        assert_eq!(a, Pattern::from_states(left.into_iter().map(|((x, y), state)| (x, y, state))));
        assert_ne!(a, a.with_cell(3, 3, a.get(3, 3) ^ 1));
    }

    #[test]
    fn crop_and_erase_split_a_pattern(pattern in patterns(), x in -300..50, y in -300..50, width in 0..600, height in 0..600) {
        let rect = Rect::new(x, y, width, height);
        assert_eq!(Pattern::filled(&rect, 3).population(), width * height);
        assert_eq!(model(&pattern.crop(&rect)), only(model(&pattern), |&(x, y)| rect.contains(x, y)));
        assert_eq!(model(&pattern.erase(&rect)), only(model(&pattern), |&(x, y)| !rect.contains(x, y)));
    }

    #[test]
    fn transforms_move_cells_as_documented(pattern in patterns()) {
        for (index, transform) in Transform::ALL.into_iter().enumerate() {
            let image = |(x, y): (i64, i64)| [(x, y), (-y, x), (-x, -y), (y, -x), (-x, y), (x, -y), (y, x), (-y, -x)][index];
            let moved: Model = model(&pattern).into_iter().map(|(at, state)| (image(at), state)).collect();
            assert_eq!(model(&pattern.transform(transform)), moved);
        }
    }
}

#[test]
fn the_deepest_tree_fits_a_thread_s_stack() {
    let side = Int::pow2(crate::int::MAX_BITS) - 3;
    let rect = Rect::new(-7, 1, &side, &side);
    let holed = Pattern::filled(&rect, 1).with_cell(1, 2, 0).transform(Transform::RotateHalf);
    assert_eq!(holed.population(), &side * &side - 1);
    assert_eq!((&holed ^ &holed.translate(1, 0)).population(), &side * 2 + 2);
    assert_eq!(holed.transform(Transform::RotateHalf).bounds(), Some(rect));
    assert_eq!(holed, holed.with_cell(-1, -2, 1).with_cell(-1, -2, 0));
    assert_eq!(holed.block_count(), u64::MAX);
}

#[test]
fn a_seed_always_gives_the_same_board() {
    // The first output of SplitMix64 for seed 0.
    let row = Pattern::from_cells(set_bits(0xE220_A839_7B1D_CDAF).map(|x| (x as i64, 0)));
    assert_eq!(Pattern::random(64, 1, 0.5, 0), Ok(row));
}

#[test]
fn a_random_board_has_its_size_and_density() {
    assert_eq!(Pattern::random(70, 65, 1.0, 1), Ok(Pattern::filled(&Rect::new(0, 0, 70, 65), 1)));
    assert_eq!(Pattern::random(70, 65, 0.0, 1), Ok(Pattern::empty()));
    let population = Pattern::random(1000, 1000, 0.3, 1).unwrap().population();
    assert!((population - 300_000).abs() < 2000);
    assert!(Pattern::random(1 << 40, 1 << 40, 0.5, 1).is_err());
}
