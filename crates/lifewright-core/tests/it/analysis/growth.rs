use lifewright_core::analysis::{Identifier, Kind};
use lifewright_core::{Rect, Transform, library};

use super::{counts, identify, life, placed, rle};

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

#[test]
fn a_gun_has_a_period_a_product_and_a_source() {
    let gun = identify(&rle("B3/S23", GUN));
    assert_eq!(gun.to_string(), "A gun of period 30 that emits a glider in each period.");
    let source = gun.source().unwrap();
    assert_eq!((source.x(), source.width()), (0.into(), 36.into()));
    assert_eq!(source.union(&Rect::new(0, -3, 36, 16)), Rect::new(0, -3, 36, 16));
}

#[test]
fn a_bystander_does_not_change_a_guns_period() {
    let gun = identify(&life(rle("B3/S23", GUN).pattern() | &placed("Kok's galaxy", 0, -30)));
    assert_eq!((gun.kind(), gun.period()), (Kind::Gun, Some(30.into())));
}

#[test]
fn a_gun_whose_gliders_are_eaten_far_away_settles() {
    let eater = rle("B3/S23", "2o$obo$2bo$2b2o!").pattern().translate(27 + 600, 13 + 600);
    let fate = identify(&life(rle("B3/S23", GUN).pattern() | &eater));
    assert_eq!(fate.kind(), Kind::Settles);
    assert!(fate.settles_at().unwrap() > 2400);
}

#[test]
fn a_gun_is_not_proved_before_its_gliders_reach_what_is_in_their_way() {
    let within = |x, y| {
        let document = life(rle("B3/S23", GUN).pattern() | &placed("block", x, y));
        Identifier::new(&document).with_limit(10_000).finish().unwrap().kind()
    };
    assert_eq!(within(1_000_014, 1_000_000), Kind::Unknown);
    assert_eq!(within(-1_000_000, 1_000_000), Kind::Gun);
}

#[test]
fn a_puffer_has_a_speed_and_leaves_objects() {
    let engine = identify(&rle("B3/S23", "6bo$4bob2o$4bobo$4bo$2bo$obo!"));
    assert_eq!((engine.kind(), engine.period()), (Kind::Puffer, Some(288.into())));
    assert_eq!((engine.speed().unwrap(), counts(engine.census())), ("c/12 diagonal".into(), "xs4_33:8".into()));
}

#[test]
fn a_rake_emits_ships() {
    let rake = library::find("space rake").unwrap();
    assert_eq!(identify(&rake).to_string(), "A c/2 orthogonal rake of period 20 that emits a glider in each period.");
    let twins = rake.pattern().translate(500, 500);
    let twins = identify(&life(&twins | &twins.transform(Transform::ALL[2])));
    assert_eq!((twins.kind(), twins.displacement(), counts(twins.census())), (Kind::Puffer, None, "xq4_153:2".into()));
}

#[test]
fn langtons_ant_builds_a_highway() {
    let ant = identify(&library::find("langtons-ant").unwrap());
    assert_eq!((ant.kind(), ant.period(), ant.speed()), (Kind::Puffer, Some(104.into()), Some("c/52 diagonal".into())));
}

#[test]
fn an_explosion_grows() {
    assert_eq!(identify(&rle("B2/S", "2o$obo$3bo$bo!")).kind(), Kind::Grows);
    assert!(identify(&rle("B1/S012345678", "o!")).to_string().starts_with("Grows as far as it was followed"));
}

#[test]
fn a_wick_is_no_product() {
    let stretcher = identify(&library::find("tubstretcher").unwrap());
    assert_eq!(stretcher.to_string(), "A c/4 diagonal puffer of period 4.");
}

#[test]
fn puffers_that_move_apart_are_said_to() {
    let row = identify(&library::find("one-row growth").unwrap());
    assert_eq!(row.to_string(), "Puffers of period 288 that move apart and leave 16 blocks in each period.");
}
