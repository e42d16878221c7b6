//! What patterns become under each family of rules.

use std::fmt::Write;

use sha2::{Digest, Sha256};

use super::rule;
use crate::engine::reference;
use crate::testing::picture;
use crate::{Document, Heading, Int, Pattern, Rect, Universe};

fn run(document: &Document, steps: u64) -> Pattern {
    let mut universe = Universe::new(document).unwrap();
    universe.advance(steps).unwrap();
    universe.pattern()
}

/// The start of the SHA-256 of the rows, as runs `COUNT:STATE,` with `COUNT$` between rows and `!` at the end.
fn digest(pattern: &Pattern, bounds: &Rect) -> String {
    let (mut text, mut last_row) = (String::new(), 0);
    for y in 0..bounds.height().to_u64().unwrap() {
        let width = bounds.width().to_u64().unwrap();
        let mut row: Vec<_> = (0..width).map(|x| pattern.get(bounds.x() + x, bounds.y() + y)).collect();
        while row.pop_if(|state| *state == 0).is_some() {}
        if y > 0 && !row.is_empty() {
            write!(text, "{}$", y - std::mem::replace(&mut last_row, y)).unwrap();
        }
        text.extend(row.chunk_by(u8::eq).map(|run| format!("{}:{},", run.len(), run[0])));
    }
    format!("{:x}", Sha256::digest(text + "!"))[..16].into()
}

/// The results in the table are from bgolly 3.3 and 5.1b1.
#[test]
fn every_family_and_grid_evolves_as_in_golly() {
    for line in include_str!("rule-cases.tsv").lines().skip(1) {
        let fields: [&str; 12] = line.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let [what, text, corner, generation, body, steps, population, corner_after, _, _, expected, _] = fields;
        let rle = format!("#CXRLE Pos={corner} Gen={generation}\nx = 0, y = 0, rule = {text}\n{body}");
        let after = run(&Document::parse(&rle).unwrap(), steps.parse().unwrap());
        let bounds = after.bounds().unwrap();
        let corner = if corner_after == "-" { "-".into() } else { format!("{},{}", bounds.x(), bounds.y()) };
        let found = [after.population().to_string(), corner, digest(&after, &bounds)];
        assert_eq!(found, [population, corner_after, expected], "{what}: {text}");
    }
}

#[test]
fn langtons_ant_builds_its_highway() {
    let ant = rule("Langton's Ant");
    assert_eq!([1, 5, 6].map(|state| ant.heading(state)), [None, Some(Heading::West), Some(Heading::North)]);
    let start = Document::new(picture("5"), ant);
    // Where the ant is, and what it sees around it.
    let view = |steps| {
        let pattern = run(&start, steps);
        let ant = pattern.cells().find(|cell| cell.state > 1).unwrap();
        (pattern.translate(Int::ZERO - &ant.x, Int::ZERO - &ant.y).crop(&Rect::new(-6, -6, 13, 13)), ant.x, ant.y)
    };
    assert_ne!(view(9_000).0, view(9_104).0);
    let ((before, x, y), (after, next_x, next_y)) = (view(11_000), view(11_104));
    assert_eq!(after, before);
    assert_eq!([(next_x - x).abs(), (next_y - y).abs()], [2, 2]);
}

#[test]
fn ants_that_meet_destroy_each_other() {
    assert_eq!(run(&Document::new(picture("2.4"), rule("Langtons-Ant")), 1), picture("O.O"));
}

#[test]
fn an_electron_runs_along_a_wire() {
    assert_eq!(run(&Document::new(picture("21333"), rule("WireWorld")), 2), picture("33213"));
}

#[test]
fn larger_than_life_emulates_birth_on_nothing() {
    // Full space dies, so the background blinks. What stays dead at first is the cell's own diamond.
    let blinking = Document::new(picture("O"), rule("R2,C0,M1,S5..5,B0..0,NN"));
    assert_eq!(run(&blinking, 1), picture("..O.. .OOO. OOOOO .OOO. ..O..").translate(-2, -2));
    assert_eq!(run(&blinking, 2), picture("O"));
    // Full space survives, so the one cell is a hole. It is not filled, and all that see it die.
    let lasting = Document::new(picture("O"), rule("R2,C0,M1,S13..13,B0..0,NN"));
    assert_eq!(run(&lasting, 1), run(&blinking, 1));
}

#[test]
fn larger_than_life_runs_on_the_grid_that_was_asked_for() {
    for notation in ["R3,C0,M1,S7..24,B6..21,NM", "R4,C3,M0,S5..30,B3..19,NC", "R1,C0,M1,S2..4,B2..3,NM"] {
        for grid in ["T0,9", "T9,0", "T0,3", "P0,5", "P2,0", "T5,4", "T1,7", "T1,1", "P3,3"] {
            let rule = rule(&format!("{notation}:{grid}"));
            let soup = Pattern::random(12, 12, 0.3, 1).unwrap().translate(-6, -6);
            let mut expected = rule.topology().crop(&soup);
            let start = Document::new(expected.clone(), rule.clone());
            for steps in 1..=4 {
                expected = reference::step(&expected, &rule, false);
                assert_eq!(run(&start, steps), expected, "{rule} after {steps}");
            }
        }
    }
}

#[test]
fn a_tube_is_endless_along_its_length() {
    let soup = Pattern::random(14, 14, 0.6, 1).unwrap().translate(-7, -7);
    let after = |text| run(&Document::new(soup.clone(), rule(text)), 3);
    assert!(after("Bosco").bounds().unwrap().width() > 10);
    assert_eq!(after("Bosco:T0,60"), after("Bosco"));
}

#[test]
fn hexagonal_letters_tell_the_arrangements_apart() {
    // Going round, the neighbours are N, E, SE, S, W and NW.
    let ring = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
    let arrangements = [
        ("2o", 0b11),
        ("2m", 0b101),
        ("2p", 0b1001),
        ("3o", 0b111),
        ("3m", 0b1011),
        ("3p", 0b10101),
        ("4o", 0b1111),
        ("4m", 0b10111),
        ("4p", 0b11011),
    ];
    for (letter, _) in arrangements {
        for (other, bits) in arrangements {
            for turn in 0..6 {
                let cells =
                    Pattern::from_cells((0..6).filter(|at| bits >> at & 1 == 1).map(|at| ring[(at + turn) % 6]));
                let is_born = run(&Document::new(cells, rule(&format!("B{letter}/SH"))), 1).get(0, 0) == 1;
                assert_eq!(is_born, letter == other, "{other} in B{letter}");
            }
        }
    }
}

#[test]
fn a_move_that_turns_triangles_over_is_no_cycle() {
    // A cell is born below a live one where the triangle points down, and above one where it points up.
    let zigzag = |grid: &str, x| Document::new(Pattern::from_cells([(x, 0)]), rule(&format!("R1,C2,S,B1,N@20L{grid}")));
    for (grid, x) in [("", 0), ("", 1), (":T64,64", 0), (":T64,64", 1), (":T7,5", 0), (":T0,6", 1)] {
        let start = zigzag(grid, x);
        let expected = (0..1001).fold(start.pattern().clone(), |cells, _| reference::step(&cells, start.rule(), false));
        assert_eq!(run(&start, 1001), expected, "{grid} from {x}");
    }
    // This one moves a cell to the left in each step, so it is the same only after two.
    let ship = Document::new(Pattern::from_cells([(1, 0)]), rule("R1,C2,S,B1,N@08L"));
    let found = crate::analysis::identify(&ship).unwrap();
    assert_eq!(
        (found.period(), found.displacement(), found.apgcode()),
        (Some(2.into()), Some(((-2).into(), 0.into())), None)
    );
}

#[test]
fn langtons_loop_has_a_child_after_151_generations() {
    let parent = crate::library::find("Langton's loop").unwrap();
    assert_eq!(run(&parent, 151).crop(&Rect::new(11, 0, 15, 10)), parent.pattern().translate(11, 0));
}
