use proptest::prelude::*;

use super::*;
use crate::engine::hashlife::HashLife;
use crate::engine::tests::{finish, glider};
use crate::engine::tiles::{HEIGHT, Tiles, WIDTH};
use crate::engine::{Engine, Setup};
use crate::geometry::{Velocity, may_meet};
use crate::testing::{picture, seeded};
use crate::{Budget, Int, Options, Pattern, Rule, Transform};

/// A ship for each kind of rule and of speed. The last rule alternates between two tables.
const SHIPS: [(&str, &str); 7] = [
    ("B3/S23", ".O. ..O OOO"),
    ("B3/S23", "O..O. ....O O...O .OOOO"),
    ("B3/S23", "..OO... O....O. ......O O.....O .OOOOOO"),
    ("B3/S2-i34q", "OOO .O."),
    ("B2/S", "O..O .OO."),
    ("/2/3", "OO"),
    ("B013468/S02", ".O O. O. .O"),
];

fn engines(rule: &str, pattern: &Pattern) -> (Tiles, HashLife) {
    let setup = Setup::new(&rule.parse::<Rule>().unwrap(), &Options::default());
    let mut hashlife = HashLife::new(&setup);
    hashlife.load(pattern, false).unwrap();
    (Tiles::new(setup.kernel.as_ref().unwrap(), pattern, false, &setup.options).unwrap(), hashlife)
}

/// Compares the tiles with HashLife after each interval, and returns how many ships were aside then.
fn check(rule: &str, pattern: &Pattern, intervals: &[u64]) -> Vec<usize> {
    let (mut tiles, mut hashlife) = engines(rule, pattern);
    let mut run = |&steps: &u64| {
        let budget = &Budget::unlimited();
        assert_eq!(finish(&mut tiles, steps, budget), finish(&mut hashlife, steps, budget), "{rule}");
        tiles.ships.len()
    };
    intervals.iter().map(&mut run).collect()
}

fn ship(index: usize) -> (&'static str, Pattern) {
    let (rule, cells) = SHIPS[index];
    // A ship of Brian's Brain drags its dying cells behind it.
    (
        rule,
        if rule == "/2/3" {
            Pattern::from_states([(0, 0, 1), (1, 0, 1), (0, 1, 2), (1, 1, 2)])
        } else {
            picture(cells)
        },
    )
}

#[test]
fn a_lone_ship_is_set_aside_in_any_rule() {
    for (rule, ship) in (0..SHIPS.len()).map(ship) {
        assert_eq!(check(rule, &ship, &[20_001, 1, 2, 1 << 40]), [1; 4], "{rule}");
    }
}

#[test]
fn a_ship_goes_back_for_what_lies_in_its_way() {
    let block = picture("OO OO").translate(9000, 9000);
    assert_eq!(check("B3/S23", &(&glider() | &block), &[30_000, 10_000]), [1, 0]);
}

#[test]
fn ships_that_will_meet_stay_in_the_tiles() {
    let oncoming = |lane: i64| glider().transform(Transform::RotateHalf).translate(20_000 + lane, 20_000);
    assert_eq!(check("B3/S23", &(&glider() | &oncoming(1)), &[30_000, 20_000]), [0, 0]);
    assert_eq!(check("B3/S23", &(&glider() | &oncoming(40)), &[30_000, 20_000]), [2, 2]);
}

#[test]
fn ships_that_will_meet_are_back_before_another_is_found_safe() {
    let oncoming = glider().transform(Transform::RotateHalf).translate(500, 500);
    let (mut tiles, _) = engines("B3/S23", &(&(&glider().translate(300, -300) | &glider()) | &oncoming));
    finish(&mut tiles, 8, &Budget::unlimited());
    tiles.ships.next_search = 0;
    tiles.compact().unwrap();
    let ships = &mut tiles.ships;
    for _ in 0..2 {
        assert!(ships.next_unsafe(4, &[], Point::ZERO).is_some());
        ships.remove_unsafe();
    }
    assert_eq!(ships.slots.iter().flatten().map(|ship| ship.clear_at).collect::<Vec<_>>(), [Some(0)]);
}

#[test]
fn a_ship_goes_back_for_a_stream_that_comes_its_way() {
    // The stream never leaves the tiles, since it hangs together with its gun.
    let gun = crate::library::find("Gosper glider gun").unwrap().pattern().clone();
    let crossing = glider().transform(Transform::RotateHalf);
    for lane in 0..6 {
        let pattern = &gun | &crossing.translate(4010 + 3 * lane, 4000);
        assert_eq!(check("B3/S23", &pattern, &[5000, 4000])[0], 1);
    }
}

#[test]
fn tiles_full_of_ships_that_cannot_leave_are_seldom_compacted() {
    let pair = &glider() | &glider().transform(Transform::RotateHalf).translate(9000, 9000);
    let pairs = (1..100).fold(pair.clone(), |pairs, index| &pairs | &pair.translate(300 * index, 0));
    let (mut tiles, _) = engines("B3/S23", &pairs);
    let is_due = |_: &u32| {
        finish(&mut tiles, 4, &Budget::unlimited());
        tiles.store.grid.len() >= tiles.compact_at
    };
    let due: Vec<_> = (0..500).filter(is_due).collect();
    assert!(tiles.ships.next_search > FIRST_SEARCH && due.len() < 25, "{due:?}");
}

#[test]
fn no_ship_is_aside_once_numbers_could_overflow() {
    let (mut tiles, _) = engines("B3/S23", &glider());
    let (steps, mut taken) = (Int::pow2(100), Int::ZERO);
    while taken < LAST_TIME || tiles.ships.len() > 0 {
        taken += tiles.advance(&steps, &crate::engine::tests::spent_budget()).unwrap();
        assert!(taken < 2 * LAST_TIME);
    }
    assert_eq!(
        finish(&mut tiles, 40_000, &Budget::unlimited()),
        glider().translate((&taken >> 2) + 10_000, (&taken >> 2) + 10_000)
    );
    assert_eq!(tiles.ships.len(), 0);
}

fn turned(pattern: &Pattern, turns: u8) -> Pattern {
    (0..turns).fold(pattern.clone(), |pattern, _| pattern.transform(Transform::RotateRight))
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Each ship is aimed at the same few hundred cells, which hold a soup in Life.
    #[test]
    fn ships_that_converge_agree_with_hashlife(
        kind in 0..SHIPS.len(), seed: u64,
        aims in prop::collection::vec((0..4u8, 0..1200i64, -40..40i64, -40..40i64), 2..12),
        intervals in prop::collection::vec(1..700u64, 8),
    ) {
        let (rule, ship) = ship(kind);
        // Explosions take long to follow, so a fast ship starts nearer and is followed for less long.
        let is_explosive = matches!(rule, "B2/S" | "/2/3");
        let mut pattern = Pattern::random(12, 12, if is_explosive { 0.0 } else { 0.4 }, seed).unwrap();
        for (turns, late, x, y) in aims {
            let ship = turned(&ship, turns);
            let arrival = if is_explosive { 1000 + late / 20 * 2 } else { 2000 + late / 20 * 20 };
            let (from, to) = (ship.bounds().unwrap(), finish(&mut engines(rule, &ship).1, arrival as u64, &Budget::unlimited()).bounds().unwrap());
            pattern = &pattern | &ship.translate(from.x() - to.x() + x, from.y() - to.y() + y);
        }
        let intervals: Vec<_> = intervals.iter().map(|steps| if is_explosive { 120 + steps / 20 } else { 300 + steps }).collect();
        check(rule, &pattern, &intervals);
    }

    /// Light from the nearest tile and light from the ship must still have two empty cells between them.
    #[test]
    fn a_ship_is_safe_for_no_longer_than_light_allows(
        scale in 0..12u32, (column, row) in (-99..99i64, -400..400i64), drift in -999..999i64,
    ) {
        let (mut tiles, _) = engines("B3/S23", &glider());
        finish(&mut tiles, 8, &Budget::unlimited());
        tiles.ships.next_search = 0;
    tiles.compact().unwrap();
        let (ships, place, drift) = (&mut tiles.ships, ((column << scale) / 20, (row << scale) / 20), Point::new(drift, drift));
        let tile = Area::new(0..WIDTH as i64, 0..HEIGHT as i64).moved(Point::new(place.0 * WIDTH as i64, place.1 * HEIGHT as i64) + drift);
        for _ in 0..60 {
            if ships.next_unsafe(1, &[place], drift).is_some() {
                break;
            }
            let safe = ships.safe_for().unwrap();
            prop_assert!(ships.cells().all(|(at, _)| !tile.grow(2 * safe as i64).contains(at)));
            ships.advance(safe);
        }
    }

    #[test]
    fn meetings_are_those_of_every_pair(
        ships in prop::collection::vec((-200..200i64, -200..200i64, 1..20i64, -1..=1i64, -1..=1i64, 2..5i64), 1..40), old in 0..20usize,
    ) {
        let ship = |&(x, y, side, dx, dy, time)| (Area::new(x..x + side, y..y + 3), Velocity::new(Point::new(dx, dy), time));
        let (ships, old) = (ships.iter().map(ship).collect::<Vec<_>>(), old.min(ships.len()));
        let meets = |one: usize| (0..ships.len()).any(|other| other != one && may_meet(ships[one], ships[other], 2));
        prop_assert_eq!(meetings::meetings(&ships, old), (old..ships.len()).map(meets).collect::<Vec<_>>());
    }
}
