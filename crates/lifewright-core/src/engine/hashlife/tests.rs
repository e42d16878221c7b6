//! What the tests of all engines are too small for: threads, collections and streams.

use proptest::prelude::*;

use super::{HashLife, Quadtree, StreamLife};
use crate::engine::tests::{finish, glider, spent_budget};
use crate::engine::{Engine, Setup, start};
use crate::testing::{picture, seeded};
use crate::{Budget, EngineChoice, Options, Pattern, Transform};

fn load<const LAYERS: usize>(rule: &str, pattern: &Pattern, options: &Options) -> Quadtree<LAYERS> {
    let mut engine = Quadtree::new(&Setup::new(&rule.parse().unwrap(), options));
    engine.load(pattern, false).unwrap();
    engine
}

fn by_tiles(rule: &str, pattern: &Pattern, steps: u64) -> Pattern {
    let setup = Setup::new(&rule.parse().unwrap(), &Options::default().with_engine(EngineChoice::Tiles));
    finish(&mut *start(&setup, pattern, false).unwrap(), steps, &Budget::unlimited())
}

fn check_threads<const LAYERS: usize>(rule: &str, side: u64, steps: u64, memory: u64) {
    let soup = Pattern::random(side, side, 0.4, 3).unwrap();
    let expected = by_tiles(rule, &soup, steps);
    for (threads, budget) in [(2, Budget::unlimited()), (3, spent_budget()), (7, Budget::unlimited())] {
        for memory in [1 << 30, memory] {
            let options = Options::default().with_threads(threads).with_memory(memory);
            let mut engine = load::<LAYERS>(rule, &soup, &options);
            assert!(finish(&mut engine, steps, &budget) == expected, "{rule} on {threads} threads in {memory}");
            assert_eq!(engine.has_collected, memory < 1 << 30, "{rule}");
            assert_eq!(engine.step.workers() > 1, cfg!(feature = "threads"), "{rule} in {memory}");
        }
    }
}

#[test]
fn threads_and_collections_do_not_change_the_result() {
    check_threads::<1>("B3/S23", 800, 1500, 7 << 20);
    check_threads::<2>("B3/S23", 800, 1500, 10 << 20);
    check_threads::<1>("LifeHistory", 100, 150, 3 << 20);
}

#[test]
fn a_step_can_be_given_up_for_another() {
    let soup = Pattern::random(300, 300, 0.4, 8).unwrap();
    let mut engine: HashLife = load("B3/S23", &soup, &Options::default());
    finish(&mut engine, 256, &Budget::unlimited());
    for steps in [256, 64, 256, 3] {
        assert_eq!(engine.advance(&steps.into(), &spent_budget()).unwrap().to_u64().unwrap() / 4, 0);
    }
    let left = 700 - engine.elapsed().to_u64().unwrap();
    assert!(finish(&mut engine, left, &Budget::unlimited()) == by_tiles("B3/S23", &soup, 700));
}

/// Two streams that fly past each other, `apart` cells to the side. Each gap is 20 cells and one of `gaps`.
fn opposed_streams(is_diagonal: bool, gaps: &[i64], apart: i64) -> Pattern {
    let ship = if is_diagonal { glider() } else { picture("O..O. ....O O...O .OOOO") };
    let stream = |gaps: &mut dyn Iterator<Item = &i64>| {
        let places = gaps.scan(0, |at, gap| Some(std::mem::replace(at, *at + 20 + gap)));
        places.fold(Pattern::empty(), |stream, at| &stream | &ship.translate(-at, -at * i64::from(is_diagonal)))
    };
    let back = stream(&mut gaps.iter().rev()).transform(Transform::RotateHalf);
    let corner = back.bounds().unwrap();
    &stream(&mut gaps.iter()) | &back.translate(-corner.x() + 30, -corner.y() + apart + 30 * i64::from(is_diagonal))
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn streams_that_pass_graze_or_collide_are_exact(
        rule in "B3/S23|B36/S23|B38/S238", is_diagonal: bool, is_turned: bool, apart in -13..14i64, phase in 0..4u64,
        gaps in prop::collection::vec(0..300i64, 1..8), corner in (0..64, 0..64), block in prop::option::of(-20..20),
        steps in 1..9000u64,
    ) {
        let streams = by_tiles(&rule, &opposed_streams(is_diagonal, &gaps, apart), phase);
        let streams = block.map_or(streams.clone(), |y| &streams | &picture("OO OO").translate(15, y));
        let streams = if is_turned { streams.transform(Transform::RotateRight) } else { streams };
        let streams = streams.translate(corner.0, corner.1);
        let mut engine: StreamLife = load(&rule, &streams, &Options::default());
        prop_assert!(finish(&mut engine, steps, &Budget::unlimited()) == by_tiles(&rule, &streams, steps));
    }
}

fn tapes(is_diagonal: bool, apart: i64) -> Pattern {
    let gaps: Vec<i64> = (0..400).map(|at| at * at * at % 397).collect();
    opposed_streams(is_diagonal, &gaps, apart)
}

#[test]
fn streamlife_is_spared_most_of_the_work_on_long_streams_and_the_survey_sees_it() {
    for (is_diagonal, apart) in [(true, 14), (false, 12), (true, -300)] {
        for streams in [tapes(is_diagonal, apart), tapes(is_diagonal, apart).transform(Transform::RotateRight)] {
            let options = Options::default().with_threads(1);
            let (mut plain, mut layered) =
                (load::<1>("B3/S23", &streams, &options), load::<2>("B3/S23", &streams, &options));
            let budget = Budget::unlimited();
            assert!(finish(&mut plain, 1 << 18, &budget) == finish(&mut layered, 1 << 18, &budget));
            let [plain_results, layered_results] = [plain.step.counts().results, layered.step.counts().results];
            assert!(layered_results * 3 < plain_results, "{layered_results} and {plain_results} results");
            assert!(plain.survey() > 0.6, "{} at {apart}", plain.survey());
        }
    }
}

#[test]
fn the_survey_finds_no_streams_in_a_soup() {
    let mut engine: HashLife = load("B3/S23", &Pattern::random(200, 200, 0.4, 1).unwrap(), &Options::default());
    finish(&mut engine, 2000, &Budget::unlimited());
    assert!(engine.survey() < 0.1);
}

#[test]
fn streams_survive_collections() {
    let streams = tapes(true, 14);
    let mut engine: StreamLife = load("B3/S23", &streams, &Options::default().with_memory(3 << 20));
    let mut unlimited: StreamLife = load("B3/S23", &streams, &Options::default());
    assert!(finish(&mut engine, 200_001, &spent_budget()) == finish(&mut unlimited, 200_001, &Budget::unlimited()));
    assert!(engine.has_collected && engine.step.counts().parted > 0);
}
