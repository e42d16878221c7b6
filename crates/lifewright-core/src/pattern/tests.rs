//! Holds every operation against the same operation on a map of cells.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use proptest::prelude::*;
use rustc_hash::FxBuildHasher;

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
        assert!(pattern.cells_i64().unwrap().map(|(x, y, state)| Cell { x: x.into(), y: y.into(), state }).eq(pattern.cells()));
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

    #[test]
    fn a_hash_and_a_canonical_form_follow_from_the_cells(pattern in patterns(), dx in 1..200, dy in -200..200) {
        let rebuilt = Pattern::from_states(pattern.cells_i64().unwrap());
        let changed = pattern.with_cell(3, 3, if pattern.get(3, 3) == 0 { 7 } else { 0 });
        let hash = |pattern: &Pattern| FxBuildHasher.hash_one(pattern);
        assert_eq!(hash(&rebuilt), hash(&pattern));
        assert_ne!(hash(&changed), hash(&pattern));
        assert!(pattern.is_empty() || hash(&pattern.translate(dx, dy)) != hash(&pattern));
        let turned = Transform::ALL.map(|transform| rebuilt.translate(dx, dy).transform(transform));
        assert!(turned.iter().all(|turned| turned.canonical() == pattern.canonical()));
        assert!(turned.iter().any(|turned| turned.at_origin() == pattern.canonical()));
    }

    #[test]
    fn an_array_holds_a_rectangle(pattern in patterns(), x in -150..9i64, y in -150..9i64, width in 1..200usize, height in 0..200usize) {
        let (pattern, mut states) = (pattern.with_cell(x, y, 255), vec![0; width * height]);
        pattern.copy_to_array(x, y, &mut states, width);
        let cells = model(&pattern);
        let state_at = |at: usize| cells.get(&(x + (at % width) as i64, y + (at / width) as i64)).copied().unwrap_or(0);
        assert_eq!(states, (0..width * height).map(state_at).collect::<Vec<_>>());
        assert_eq!(Pattern::from_array(&states, width).translate(x, y), pattern.crop(&Rect::new(x, y, width, height)));
    }

    #[test]
    fn a_part_is_found_wherever_it_stands_free(
        noise in patterns(),
        part in prop::collection::vec((prop_oneof![0..3i64, 0..90i64], 0..3i64, 1..4u8), 1..4),
        shifts in prop::collection::vec((-70..70i64, -70..70i64), 1..20),
        margin in 0..3u32,
    ) {
        let part = Pattern::from_states(part);
        let whole = shifts.iter().fold(noise, |whole, &(dx, dy)| &whole | &part.translate(dx, dy));
        let (cells, wanted, reach) = (model(&whole), model(&part), i64::from(margin));
        let around = |&(x, y): &(i64, i64)| (y - reach..=y + reach).flat_map(move |y| (x - reach..=x + reach).map(move |x| (x, y)));
        let stands_free = |&(dy, dx): &(i64, i64)| {
            wanted.keys().flat_map(around).all(|(x, y)| cells.get(&(x + dx, y + dy)) == wanted.get(&(x, y)))
        };
        let first = *wanted.keys().next().unwrap();
        let mut expected: Vec<_> = cells.keys().map(|(x, y)| (y - first.1, x - first.0)).filter(stands_free).collect();
        expected.sort_unstable();
        let expected: Vec<(Int, Int)> = expected.into_iter().map(|(dy, dx)| (dx.into(), dy.into())).collect();
        assert_eq!(whole.places_of(&part, margin), Ok(expected));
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
    assert_eq!(FxBuildHasher.hash_one(holed.canonical()), FxBuildHasher.hash_one(holed.translate(5, 5).canonical()));
    assert_eq!(holed.places_of(&Pattern::from_cells([(0, 0)]), 1), Ok(Vec::new()));
    assert!(holed.places_of(&Pattern::from_cells([(0, 0)]), 0).is_err() && holed.cells_i64().is_none());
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
