//! Finding, replacing and comparing in any orientation and phase.

use lifewright_core::analysis::{Occurrences, compare, occurrences};
use lifewright_core::{Budget, Document, EditError, Orientation, Pattern, Rect, Tiling, Universe, library};

fn named(name: &str) -> Document {
    library::find(name).unwrap()
}

fn later(document: &Document, steps: u64) -> Document {
    let mut universe = Universe::new(document).unwrap();
    universe.advance(steps).unwrap();
    universe.document()
}

fn find(part: &Document, whole: &Document) -> Occurrences {
    occurrences(part, whole, &Budget::unlimited()).unwrap()
}

fn is_same(first: &Document, second: &Document) -> bool {
    compare(first, second, &Budget::unlimited()).unwrap().is_same()
}

/// Copies in every orientation and in many phases, some of them across the edges of blocks.
fn copies(part: &Document) -> Vec<Pattern> {
    let copy = |at: u32| {
        let orientation = Orientation::new(part.rule().tiling(), at % 2 == 1, at / 2);
        orientation
            .apply(later(part, (7 * at % 29).into()).pattern())
            .at_origin()
            .translate(at % 6 * 97 + 3, at / 6 * 125)
    };
    (0..24).map(copy).collect()
}

fn together(part: &Document, copies: &[Pattern]) -> Document {
    part.clone().with_pattern(copies.iter().fold(Pattern::empty(), |all, copy| &all | copy))
}

#[test]
fn a_part_is_found_once_in_every_orientation_and_phase() {
    let hexagonal = Document::parse("x = 2, y = 1, rule = B2/S34H\n2o!").unwrap();
    let parts = ["glider", "eater 1", "pulsar", "Gosper glider gun", "p8 bumper", "LeapLife ship"].map(named);
    for part in parts.into_iter().chain([hexagonal]) {
        let copies = copies(&part);
        let mut expected: Vec<_> = copies.iter().map(|copy| copy.bounds().unwrap()).collect();
        expected.sort_by_key(|bounds| (bounds.y(), bounds.x()));
        let found = find(&part, &together(&part, &copies));
        assert_eq!(
            found.places().iter().map(|place| place.bounds()).collect::<Vec<_>>(),
            expected,
            "{:?}",
            part.name()
        );
        for copy in copies {
            let copy = part.clone().with_pattern(copy);
            assert!(is_same(&part, &copy) && is_same(&copy, &part), "{:?}", part.name());
        }
    }
}

#[test]
fn a_part_must_stand_free_and_have_the_same_states() {
    let count = |part: &str, whole: &str| {
        find(&Document::parse(part).unwrap(), &Document::parse(whole).unwrap()).places().len()
    };
    assert_eq!(count("2o$2o!", "2ob2o3b3o$2ob2o3b2o!"), 2);
    assert_eq!(count("2o$2o!", "x = 5, y = 2, rule = LifeHistory\nACB$EAB!"), 1);
    assert_eq!(count("x = 2, y = 1, rule = WireWorld\n2C!", "x = 5, y = 1, rule = WireWorld\n2C.AC!"), 1);
    assert_eq!(count("2o$2o!", "x = 6, y = 6, rule = B3/S23:T6,6\no4bo5$o4bo!"), 1);
    let empty = occurrences(&Document::default(), &named("block"), &Budget::unlimited());
    assert_eq!(empty.unwrap_err(), EditError::EmptyPart);
}

#[test]
fn a_replacement_is_turned_and_run_on_as_the_part_is() {
    let (part, block) = (named("p8 bouncer"), named("block").pattern().translate(-9, 20));
    let variant = part.clone().with_pattern(part.pattern() | &block);
    // The copies of the variant, placed by where the part lies in each.
    let turned = |document: &Document, at: u32| {
        Orientation::new(Tiling::Square, at % 2 == 1, at / 2)
            .apply(later(document, at.into()).pattern())
            .translate(at * 100, 0)
    };
    let [whole, expected] =
        [&part, &variant].map(|document| together(&part, &(0..8).map(|at| turned(document, at)).collect::<Vec<_>>()));
    let moved = variant.clone().with_pattern(variant.pattern().translate(500, -3));
    assert_eq!(find(&part, &whole).replace(&moved).unwrap().pattern(), expected.pattern());
    assert!(find(&part, &whole).replace(&Document::default()).unwrap().pattern().is_empty());

    let tub = find(&named("pond"), &named("pond")).replace(&named("block")).unwrap();
    assert_eq!(tub.pattern().bounds(), Some(Rect::new(1, 1, 2, 2)));
}

#[test]
fn only_what_repeats_has_phases() {
    assert!(!is_same(&named("R-pentomino"), &later(&named("R-pentomino"), 1)));
    assert!(!is_same(&named("block"), &Document::parse("2o$o!").unwrap()));
    assert!(!is_same(&named("Gosper glider gun"), &later(&named("Gosper glider gun"), 60)));
    assert!(is_same(&Document::default(), &Document::default()) && !is_same(&Document::default(), &named("block")));
    assert!(compare(&named("block"), &named("snowflake"), &Budget::unlimited()).is_err());
}

#[test]
fn two_that_differ_are_laid_over_each_other_where_they_fit_best() {
    let first = named("p8 bumper");
    let damaged = later(&first, 3).pattern().with_cell(-30, 40, 1).with_cell(50, -9, 1);
    let second = first.clone().with_pattern(Orientation::new(Tiling::Square, true, 1).apply(&damaged).translate(99, 5));
    // The stray cells die, so only the first has phases to choose from.
    let fit = compare(&second, &first, &Budget::unlimited()).unwrap();
    let (ours, theirs) = fit.patterns();
    assert_eq!(
        (ours.unlike(theirs).population(), theirs.unlike(ours).population(), fit.phase()),
        (2.into(), 0.into(), 3)
    );
}
