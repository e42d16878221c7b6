//! Building with documents, and taking them apart.

use lifewright_core::analysis::{identify, split};
use lifewright_core::*;

fn named(name: &str) -> Document {
    library::find(name).unwrap()
}

fn in_rule(document: &Document, rule: &str) -> Document {
    document.clone().with_rule(rule.parse().unwrap())
}

fn after(document: &Document, steps: impl Into<Int>) -> Document {
    let mut universe = Universe::new(document).unwrap();
    universe.advance(steps).unwrap();
    universe.document()
}

/// The populations of the objects, which must make up the whole.
#[track_caller]
fn sizes_of_objects(document: &Document) -> Vec<u64> {
    let objects = split(document).unwrap();
    assert_eq!(objects.iter().fold(Pattern::empty(), |all, object| &all ^ object), *document.pattern());
    objects.iter().map(|object| object.population().to_u64().unwrap()).collect()
}

#[test]
fn a_shift_or_a_turn_of_a_board_commutes_with_running_it() {
    for grid in ["T20,13", "T13,20", "T14,0", "P20,13", "P14,14", "K20*,14", "C20,13"] {
        let cells = Pattern::random(13, 13, 0.4, 1).unwrap().translate(-6, -6);
        let board = Document::new(cells, format!("B3/S23:{grid}").parse().unwrap());
        for transform in Transform::ALL {
            let (first, last) = (board.transform(transform).unwrap(), after(&board, 30).transform(transform).unwrap());
            assert!(after(&first, 30).evolves_like(&last), "{grid} {transform:?}");
        }
        match board.translate(Int::from(1) << 100, -29) {
            Ok(moved) => assert_eq!(after(&moved, 30), after(&board, 30).translate(Int::from(1) << 100, -29).unwrap()),
            Err(error) => assert!(!grid.starts_with('T') && matches!(error, EditError::OffGrid(_)), "{grid}"),
        }
    }
}

#[test]
fn only_like_rules_combine() {
    let (glider, union) = (named("glider"), |a: &Pattern, b: &Pattern| a | b);
    let (board, far) = (in_rule(&Document::default(), "B3/S23:P8,8"), glider.translate(2, 0).unwrap());
    for (a, b) in [(&board, &glider), (&glider, &board)] {
        assert!(a.combine(b, union).unwrap().evolves_like(&in_rule(&glider, "B3/S23:P8,8")));
    }
    assert_eq!(board.combine(&far, union), Err(EditError::OffGrid(board.rule().topology())));
    for rule in ["HighLife", "B3/S23:T8,8", "HighLife:P8,8"] {
        assert!(matches!(board.combine(&in_rule(&glider, rule), union), Err(EditError::DifferentRules(..))));
    }
    let flashing = in_rule(&glider, "B0/S2");
    let odd = flashing.clone().with_generation(1);
    assert_eq!(flashing.combine(&odd, union), Err(EditError::DifferentBackgrounds));
    assert!(!flashing.evolves_like(&odd) && glider.evolves_like(&glider.clone().with_generation(1)));
}

#[test]
fn a_part_is_found_among_more_cells_than_there_is_memory() {
    let (gun, block) = (after(&named("Gosper glider gun"), Int::from(30) << 100), named("block"));
    assert_eq!(gun.find(block.pattern(), 1).unwrap().len(), 2);
    assert_eq!(gun.find(gun.pattern(), 2), Ok(vec![(Int::ZERO, Int::ZERO)]));
    let glider = split(&after(&named("Gosper glider gun"), 300)).unwrap().pop().unwrap();
    assert!(matches!(gun.find(&glider, 1), Err(EditError::TooManyPlaces(_))));
    assert_eq!(gun.find(&Pattern::empty(), 1), Err(EditError::EmptyPart));
    assert!(matches!(split(&gun), Err(EditError::TooManyCells(_))));
}

#[test]
fn a_glider_stays_one_object_across_the_edges_of_a_torus() {
    let (glider, block) = (in_rule(&named("glider"), "B3/S23:T10,9"), named("block"));
    for (dx, dy) in (-5..5).flat_map(|dx| (-4..5).map(move |dy| (dx, dy))) {
        let moved = glider.translate(dx, dy).unwrap();
        assert_eq!(moved.find(glider.pattern(), 1), Ok(vec![(dx.into(), dy.into())]));
        assert_eq!(sizes_of_objects(&moved), [5]);
        assert_eq!(moved.without_edges().pattern().at_origin(), *glider.pattern());
        let replaced = moved.replace(glider.pattern(), block.pattern(), 1).unwrap();
        assert!(replaced.evolves_like(&in_rule(&block, "B3/S23:T10,9").translate(dx, dy).unwrap()));
    }
}

#[test]
fn ash_is_split_as_identify_counts_it_however_far_its_gliders_have_flown() {
    let start = named("r-pentomino");
    let count: u64 = identify(&start).unwrap().census().iter().map(|tally| tally.count()).sum();
    for steps in [Int::from(1200), Int::from(1) << 200] {
        assert_eq!(sizes_of_objects(&after(&start, steps)).len() as u64, count);
    }
    for name in ["pulsar", "pentadecathlon", "lwss"] {
        assert!((0..15).all(|phase| sizes_of_objects(&after(&named(name), phase)).len() == 1), "{name}");
    }
    assert!(sizes_of_objects(&after(&start, 300)).len() > 10);
}

#[test]
fn a_trail_is_no_part_of_an_object() {
    let (glider, with_trail) = (after(&named("glider"), 40), after(&in_rule(&named("glider"), "LifeHistory"), 40));
    assert_eq!(split(&with_trail), Ok(vec![glider.pattern().clone()]));
    for part in [glider.pattern(), with_trail.pattern()] {
        assert_eq!(with_trail.find(part, 1), Ok(vec![(Int::ZERO, Int::ZERO)]));
    }
}
