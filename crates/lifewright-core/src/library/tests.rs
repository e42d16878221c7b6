use std::collections::HashSet;

use super::behavior::{Behavior, Velocity};
use super::*;
use crate::analysis::{Kind, identify};
use crate::{Int, NamedRule, Pattern, Universe};

fn at(document: &Document, generation: u32) -> Pattern {
    let mut universe = Universe::new(document).unwrap();
    universe.advance(generation).unwrap();
    universe.pattern()
}

/// What the pattern really does, in the terms of the claim.
fn observed(document: &Document, claim: Behavior) -> (Option<Behavior>, Option<String>) {
    let number = |number: Int| u32::try_from(number.to_u64()?).ok();
    if let Behavior::Reaches { at: generation, .. } = claim {
        let population = number(at(document, generation).population());
        return (population.map(|population| Behavior::Reaches { at: generation, population }), None);
    }
    let found = identify(document).unwrap();
    let (period, end) = (found.period().and_then(number), found.settles_at().and_then(number));
    let step = |cells: Int| cells.to_i64().unwrap() as i32;
    let velocity =
        period.zip(found.displacement()).map(|(period, (dx, dy))| Velocity { period, dx: step(dx), dy: step(dy) });
    let behavior = match found.kind() {
        Kind::StillLife => Some(Behavior::Still),
        Kind::Oscillator => period.map(|period| Behavior::Oscillator { period }),
        Kind::Spaceship => velocity.map(Behavior::Spaceship),
        Kind::Dies => end.map(|at| Behavior::Dies { at }),
        Kind::Settles => {
            end.zip(number(found.population())).map(|(at, population)| Behavior::Settles { at, population })
        }
        Kind::Gun => period.map(|period| Behavior::Gun { period }),
        Kind::Puffer => velocity.map(Behavior::Puffer),
        Kind::Grows | Kind::Unknown => None,
    };
    (behavior, found.apgcode().map(String::from))
}

#[test]
fn every_entry_does_what_is_claimed() {
    let fault = |entry: &Entry| {
        let claim = entry.behavior().unwrap_or_else(|| panic!("{} has no claim", entry.name()));
        let (claimed, seen) = ((Some(claim), entry.apgcode().map(String::from)), observed(&entry.document(), claim));
        (claimed != seen).then(|| format!("{}: {claimed:?} is claimed, but {seen:?} is seen", entry.name()))
    };
    let faults: Vec<_> = entries().iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_record_is_read_whole() {
    for &category in Category::ALL {
        let written = category.records().lines().filter(|line| line.starts_with("name:")).count();
        assert_eq!(entries().iter().filter(|entry| entry.category() == category).count(), written);
    }
    for entry in entries() {
        assert!(!entry.name().is_empty() && entry.description().ends_with('.'), "{entry:?}");
        assert_eq!(entry.document().rule().to_string(), entry.rule(), "{entry:?}");
    }
    assert!(entries().len() >= 120);
}

#[test]
fn no_name_or_apgcode_is_used_twice() {
    let mut seen = HashSet::new();
    for key in entries().iter().flat_map(|entry| names::keys(entry).chain(entry.apgcode().map(String::from))) {
        assert!(seen.insert(key.clone()), "{key}");
    }
}

#[test]
fn every_named_rule_has_a_pattern() {
    for rule in NamedRule::all() {
        assert!(entries().iter().any(|entry| entry.rule() == rule.rule().to_string()), "{}", rule.name());
    }
}

#[test]
fn the_ant_builds_a_highway_of_period_104_after_about_ten_thousand_steps() {
    let ant = find("langtons-ant").unwrap();
    // The cells around the ant, and where it is.
    let surroundings = |step: u32| {
        let pattern = at(&ant, step);
        let cell = pattern.cells().find(|cell| ant.rule().heading(cell.state).is_some()).unwrap();
        (pattern.translate(-&cell.x, -&cell.y).crop(&crate::Rect::new(-3, -3, 7, 7)), cell.x, cell.y)
    };
    let repeats = |step: u32, period: u32| {
        let (before, after) = (surroundings(step), surroundings(step + period));
        before.0 == after.0 && (after.1 - before.1).abs() == 2 && (after.2 - before.2).abs() == 2
    };
    assert!([10_500, 10_551, 12_000].iter().all(|&step| repeats(step, 104)));
    assert!(!repeats(9_500, 104) && !repeats(10_500, 52));
}

#[test]
fn a_name_is_found_however_it_is_typed() {
    let cases = [
        ("LWSS", "lightweight spaceship"),
        ("r pentomino", "R-pentomino"),
        ("gosper_glider_gun", "Gosper glider gun"),
        ("Kok’s Galaxy", "Kok's galaxy"),
        ("eater1", "eater 1"),
    ];
    for (typed, name) in cases {
        assert_eq!(find(typed).unwrap().name(), Some(name));
    }
}

#[test]
fn a_wrong_name_gets_the_nearest_ones() {
    for (typed, meant) in
        [("gldier", "glider"), ("pulser", "pulsar"), ("pentomino", "R-pentomino"), ("weekend", "weekender")]
    {
        assert_eq!(find(typed).unwrap_err().suggestions()[0], meant);
    }
    assert_eq!(
        find("acron").unwrap_err().to_string(),
        "the library has no pattern called \"acron\"; did you mean acorn?"
    );
    for typed in ["", "zzzzzz", "滑翔机", &"glider".repeat(10_000)] {
        assert!(find(typed).unwrap_err().suggestions().is_empty());
    }
}

#[test]
fn a_search_looks_at_names_first_and_then_at_the_facts() {
    let names = |query| search(query).into_iter().map(Entry::name).collect::<Vec<_>>();
    assert_eq!(names("glider")[0], "glider");
    assert_eq!(names("eppstein spaceship"), ["weekender"]);
    assert_eq!(names("xq4_6frc"), ["lightweight spaceship"]);
    assert!(names("period 3").contains(&"pulsar") && !names("period 3").contains(&"queen bee shuttle"));
    assert_eq!((names(" ").len(), names("?!").len()), (entries().len(), 0));
}

#[test]
fn an_object_of_another_rule_is_named_only_in_that_rule() {
    let glider = entry("Morley glider").unwrap();
    let name_in = |rule: &str| name_of(glider.apgcode().unwrap(), &rule.parse().unwrap());
    assert_eq!((name_in("B368/S245:T40,40"), name_in("B3/S23")), (Some(glider.name()), None));
    assert_eq!(name_of("xs4_33", &"B36/S23".parse().unwrap()), Some("block"));
}
