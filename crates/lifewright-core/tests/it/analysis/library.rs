//! Holds what the library says of its patterns against what they do.

use std::fs;

use lifewright_core::analysis::Kind;
use lifewright_core::{Document, Pattern, Rect, Universe, library};

use super::identify;

fn at(document: &Document, generation: u32) -> Pattern {
    let mut universe = Universe::new(document).unwrap();
    universe.advance(generation).unwrap();
    universe.pattern()
}

/// The name and the claim of each record in the library's files.
fn claims() -> Vec<(String, String)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/library/patterns")).unwrap();
    let text: String = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let values = |key| text.lines().filter_map(move |line| line.strip_prefix(key).map(str::to_owned));
    values("name: ").zip(values("claim: ")).collect()
}

/// What the pattern really does, in the form of a claim, and its apgcode.
fn observed(document: &Document, claim: &str) -> (String, Option<String>) {
    let generation = claim.split(' ').find_map(|word| word.strip_prefix("at=")).map_or(0, |at| at.parse().unwrap());
    if claim.starts_with("reaches") {
        return (format!("reaches at={generation} population={}", at(document, generation).population()), None);
    }
    // A methuselah is identified from just before its claimed end, which is quick and shows that end as surely.
    let start = generation.saturating_sub(1);
    let found = identify(&document.clone().with_pattern(at(document, start)).with_generation(start));
    let (period, (dx, dy)) = (found.period().unwrap_or_default(), found.displacement().unwrap_or_default());
    let facts = match found.kind() {
        Kind::StillLife => "still".to_owned(),
        kind @ (Kind::Oscillator | Kind::Gun) => format!("{} period={period}", kind.name()),
        kind @ (Kind::Spaceship | Kind::Puffer) => format!("{} period={period} dx={dx} dy={dy}", kind.name()),
        Kind::Dies => format!("dies at={}", found.generation()),
        Kind::Settles => format!("settles at={} population={}", found.generation(), found.population()),
        _ => found.to_string(),
    };
    (facts, found.apgcode().filter(|_| document.rule().states() == 2).map(String::from))
}

#[test]
fn every_entry_does_what_is_claimed() {
    let claims = claims();
    assert_eq!(claims.len(), library::entries().len());
    for (name, claim) in claims {
        let entry = library::entry(&name).unwrap();
        assert_eq!(observed(&entry.document(), &claim), (claim, entry.apgcode().map(String::from)), "{name}");
    }
}

#[test]
fn the_ant_builds_a_highway_of_period_104_after_about_ten_thousand_steps() {
    let ant = library::find("langtons-ant").unwrap();
    // The cells around the ant, and where it is.
    let surroundings = |step: u32| {
        let pattern = at(&ant, step);
        let cell = pattern.cells().find(|cell| ant.rule().heading(cell.state).is_some()).unwrap();
        (pattern.translate(-&cell.x, -&cell.y).crop(&Rect::new(-3, -3, 7, 7)), cell.x, cell.y)
    };
    let repeats = |step: u32, period: u32| {
        let (before, after) = (surroundings(step), surroundings(step + period));
        before.0 == after.0 && (after.1 - before.1).abs() == 2 && (after.2 - before.2).abs() == 2
    };
    assert!([10_500, 10_551, 12_000].iter().all(|&step| repeats(step, 104)));
    assert!(!repeats(9_500, 104) && !repeats(10_500, 52));
}

#[test]
fn every_part_acts_on_its_signal_and_is_then_as_it_was() {
    for part in library::entries().iter().filter(|entry| entry.category() == library::Category::Parts) {
        let is_its_example = |entry: &&library::Entry| entry.name().starts_with(&format!("{} with a", part.name()));
        let (example, cells) = (library::entries().iter().find(is_its_example).unwrap().document(), part.document());
        let [(dx, dy)] = &example.find(cells.pattern(), 1).unwrap()[..] else { panic!("{}", part.name()) };
        let (cells, later) = (cells.pattern().translate(dx, dy), at(&example, 240));
        let signal = example.clone().with_pattern(example.pattern() - &cells);
        // What a Herschel becomes once it has left a conduit may hit that later, so any time will do.
        let is_restored =
            |time| &at(&example, time) & &cells == cells && at(&example, time) != &at(&signal, time) | &cells;
        assert!((120..=240).step_by(120).chain(60..120).any(is_restored), "{}", part.name());
        assert_ne!(later, &at(&signal, 240) | &cells, "{}", part.name());
    }
}

#[test]
fn the_gates_compute_what_they_say() {
    // The inputs are 30 generations apart, and so are the gliders that leave.
    let output = |name: &str, outside: Rect| {
        let far = at(&library::find(name).unwrap(), 900).erase(&outside);
        let mut places: Vec<_> = lifewright_core::analysis::split(&Document::default().with_pattern(far))
            .unwrap()
            .iter()
            .map(|glider| glider.bounds().unwrap().x().to_f64())
            .collect();
        places.sort_by(|a, b| b.total_cmp(a));
        places.iter().take(3).map(|x| ((places[0] - x) / 7.5).round() as u8).collect::<Vec<_>>()
    };
    let gate = Rect::new(-10, -10, 130, 130);
    assert_eq!(output("NOT gate", gate.clone()), [0, 3, 5]);
    assert_eq!(output("AND gate", gate.clone()), [0]);
    assert_eq!(output("OR gate", gate), [0, 1, 2]);

    // Each has three copies, with an electron on one input, on the other, and on both.
    for (name, expected) in [("OR", [true; 3]), ("XOR", [true, true, false]), ("AND", [false, false, true])] {
        let gate = library::find(&format!("WireWorld {name} gate")).unwrap();
        let right = gate.pattern().bounds().unwrap().right() - 1;
        let ends: Vec<_> = gate.pattern().cells().filter(|cell| cell.x == right).collect();
        let lights: Vec<_> =
            ends.iter().map(|end| (0..40).any(|time| at(&gate, time).get(&end.x, &end.y) == 1)).collect();
        assert_eq!(lights, expected, "{name}");
    }
}

#[test]
fn the_arm_writes_its_row() {
    let arm = library::find("construction arm").unwrap();
    let (before, after) = (arm.pattern().bounds().unwrap(), at(&arm, 500));
    let written = after.erase(&Rect::new(0, 0, before.width() + 3, before.height()));
    assert_eq!(written.cells().map(|cell| cell.state).collect::<Vec<_>>(), [9, 9, 25, 9, 12]);
}
