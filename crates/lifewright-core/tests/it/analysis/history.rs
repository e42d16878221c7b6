//! In History and Super rules, trails and marks are not cells.

use lifewright_core::analysis::{Kind, Labeler, soup};
use lifewright_core::{Document, Pattern, Rect, Universe};

use super::{counts, glider, identify, placed, rle};

fn painted(pattern: &Pattern, state: u8) -> Pattern {
    pattern.bounds().map_or_else(Pattern::empty, |bounds| &Pattern::filled(&bounds, state) & pattern)
}

fn in_rule(rule: &str, pattern: Pattern) -> Document {
    Document::new(pattern, rule.parse().unwrap())
}

#[test]
fn the_answer_is_that_of_the_live_cells_in_the_plain_rule() {
    let cases = [
        ("LifeHistory", "B3/S23", 3, 4),
        ("LifeSuper", "B3/S23", 9, 14),
        ("B36/S23History:T64,64", "B36/S23:T64,64", 5, 2),
    ];
    for (rule, plain, alive, mark) in cases {
        for name in ["b-heptomino", "glider", "pulsar", "diehard", "space rake"] {
            let cells = placed(name, 0, 0);
            let marked = &Pattern::filled(&Rect::new(-5, -5, 20, 9), mark) | &painted(&cells, alive);
            assert_eq!(identify(&in_rule(rule, marked)), identify(&in_rule(plain, cells)), "{name} in {rule}");
        }
    }
}

#[test]
fn a_boundary_kills_but_is_no_object() {
    let beside_wall =
        |cells: Pattern, x| identify(&in_rule("LifeHistory", &cells | &Pattern::filled(&Rect::new(x, -20, 1, 80), 6)));
    assert_eq!(beside_wall(glider(), -10).to_string(), "Glider: a c/4 diagonal spaceship of period 4.");
    assert_eq!(beside_wall(glider(), -10).rule_range(), identify(&in_rule("Life", glider())).rule_range());
    assert_eq!(beside_wall(placed("block", 0, 0), 3).to_string(), "Block: a still life of 4 cells.");
    assert_eq!(beside_wall(placed("block", 0, 0), 2).to_string(), "Dies at generation 2.");
    assert_eq!(beside_wall(Pattern::empty(), 0).to_string(), "Dies at generation 0.");
    let gun = beside_wall(placed("Gosper glider gun", 0, 0), -10);
    assert_eq!((gun.kind(), counts(gun.census()).as_str()), (Kind::Gun, "xq4_153:1"));

    // The wall stops the gliders, which no object of Life would do without the boundary.
    let stopped = beside_wall(placed("Gosper glider gun", 0, 0), 45);
    assert_eq!((stopped.kind(), stopped.period()), (Kind::Settles, Some(30.into())));
    assert!(stopped.census().iter().all(|tally| tally.species().apgcode().is_none()));
}

#[test]
fn a_soup_between_boundaries_ends_as_a_run_of_it_does() {
    let frame = Pattern::filled(&Rect::new(-1, -1, 18, 18), 6).erase(&Rect::new(0, 0, 16, 16));
    for (number, (rule, mark)) in (0..).zip([("LifeHistory", 4), ("LifeSuper", 8), ("LifeSuper", 16)].repeat(3)) {
        let pattern = &(&Pattern::filled(&Rect::new(0, 0, 16, 16), mark) | &soup("walls", number)) | &frame;
        let document = in_rule(rule, pattern);
        let (mut universe, mut seen) = (Universe::new(&document).unwrap(), Vec::new());
        let start = loop {
            let live: Vec<_> =
                universe.pattern().cells().filter(|cell| cell.state % 2 == 1).map(|cell| (cell.x, cell.y)).collect();
            if let Some(start) = seen.iter().position(|earlier| *earlier == live) {
                break start;
            }
            seen.push(live);
            universe.advance(1).unwrap();
        };
        let fate = identify(&document);
        assert_eq!((fate.settles_at(), fate.population()), (Some(start.into()), seen[start].len().into()), "{number}");
    }
}

#[test]
fn labels_name_the_live_cells() {
    let mut universe = Universe::new(&rle("LifeHistory", "bo$2bo$3o!")).unwrap();
    universe.advance(40).unwrap();
    let mut labeler = Labeler::new(universe.rule());
    let block = &painted(&placed("block", -20, 0), 3) | &universe.pattern();
    let mut names = |board: &Pattern| -> Vec<String> {
        labeler.objects(board, &0.into()).iter().map(|object| object.species().to_string()).collect()
    };
    assert_eq!(names(&block), ["block", "glider"]);
    assert_eq!(names(&block.with_cell(-21, 0, 6).with_cell(-40, 0, 6)), ["glider"]);
}
