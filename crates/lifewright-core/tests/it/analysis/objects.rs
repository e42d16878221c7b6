use lifewright_core::analysis::{Kind, Labeler};
use lifewright_core::{Document, Pattern, Rect, Universe};

use super::{counts, glider, identify, life, placed, rle};

#[test]
fn objects_part_as_on_catagolue() {
    let cases = [
        ("bi-block", "2ob2o$2ob2o!", "xs4_33:2"),
        ("beacon", "2o$o$3bo$2b2o!", "xp2_318c:1"),
        ("aircraft carrier", "2o$o2bo$2b2o!", "xs6_39c:1"),
        ("block on table", "2o$2o2$4o$o2bo!", "xs10_32qr:1"),
        ("traffic light", "2b3o2$o5bo$o5bo$o5bo2$2b3o!", "xp2_7:4"),
        ("LWSS", "bo2bo$o$o3bo$4o!", "xq4_6frc:1"),
        ("two gliders", "bo4bo$2bo4bo$3o2b3o!", "xq4_153:2"),
    ];
    for (what, body, census) in cases {
        assert_eq!(counts(identify(&rle("B3/S23", body)).census()), census, "{what}");
    }
}

#[test]
fn a_still_life_may_part_in_five_though_not_in_two() {
    let body = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!";
    let fate = identify(&rle("B3/S23", body));
    assert_eq!(fate.kind(), Kind::StillLife);
    assert_eq!(fate.census().iter().map(|tally| tally.count()).sum::<u64>(), 5);
}

#[test]
fn a_hexagonal_rule_has_twelve_orientations() {
    let code = |cells: [(i64, i64); 2]| {
        let document = Document::new(Pattern::from_cells(cells), "B2/S34H".parse().unwrap());
        identify(&document).apgcode().map(str::to_owned)
    };
    assert_eq!([(1, 0), (1, 1), (0, 1)].map(|other| code([(0, 0), other])), [0; 3].map(|_| Some("xp2_3".to_owned())));
}

#[test]
fn where_the_background_flashes_a_period_is_even() {
    let rule = "B0123478/S01234678";
    assert_eq!(identify(&rle(rule, "3o!")).period(), Some(2.into()));
    let flashing = rle("B017/S1", "2o$2o!");
    assert!(flashing.rule().alternates());
    let fate = identify(&flashing);
    assert_eq!((fate.kind(), fate.period()), (Kind::Oscillator, Some(2.into())));
}

#[test]
fn labels_name_what_stands_free_on_an_active_board() {
    let mut universe = Universe::new(&life(&glider() | &placed("pentadecathlon", 50, 0))).unwrap();
    let mut labeler = Labeler::new(universe.rule());
    for _ in 0..15 {
        let board = &(&universe.pattern() | &placed("block", -20, 5)) | &placed("r-pentomino", 0, 60);
        let objects = labeler.objects(&board, &universe.generation());
        let mut names: Vec<_> = objects.iter().map(|object| object.species().to_string()).collect();
        names.sort();
        assert_eq!(names, ["block", "glider", "pentadecathlon"]);
        assert!(objects.iter().any(|object| object.bounds() == Rect::new(-20, 5, 2, 2)));
        universe.advance(1).unwrap();
    }
}
