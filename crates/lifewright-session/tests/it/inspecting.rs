use lifewright_core::Topology;
use lifewright_session::{Command, Edit, Inspect, Level, Play, Setting, Speed};

use crate::bench::{Bench, GLIDER};

const BLOCK_AND_BLINKER: &str = "OO......OOO OO";

fn labels(bench: &mut Bench) -> Vec<String> {
    let mut names: Vec<_> = bench.frame().labels.into_iter().map(|label| label.text).collect();
    names.sort();
    names
}

#[test]
fn identify_answers_in_the_background_and_goes_stale_after_an_edit() {
    let mut bench = Bench::with(GLIDER);
    bench.apply(Inspect::Identify);
    assert_eq!(bench.report().unwrap().sentence, None);
    let report = bench.send(Play::Step).report().unwrap();
    assert!(report.facts.contains(&("Period", "4".into())) && !report.stale, "{report:?}");
    assert!(bench.click(9, 9).report().unwrap().stale);
}

#[test]
fn identify_takes_the_selection_if_there_is_one() {
    let mut bench = Bench::with(BLOCK_AND_BLINKER);
    let report = bench.select((7, -1), (11, 1)).send(Inspect::Identify).report().unwrap();
    assert_eq!(report.subject, "The selection at generation 0");
    assert!(report.facts.contains(&("apgcode", "xp2_7".into())), "{report:?}");
}

#[test]
fn a_census_row_goes_to_its_objects_and_marks_them_as_they_run() {
    let mut bench = Bench::named("r-pentomino");
    let census = bench.send(Inspect::Identify).report().unwrap().census.clone();
    for (name, count) in [("block", 8), ("glider", 6)] {
        bench.send(Inspect::Highlight(census.iter().position(|row| row.name == name)));
        assert_eq!((bench.generation(), bench.frame().highlights.len()), (1103, count));
    }
    assert_eq!(bench.send(Play::BigStep).frame().highlights.len(), 6);
    assert_eq!(bench.send(Command::Escape).frame().highlights, []);
}

#[test]
fn labels_follow_the_board() {
    let mut bench = Bench::with(BLOCK_AND_BLINKER);
    assert_eq!(labels(bench.send(Setting::Labels(true))), ["blinker", "block"]);
    assert_eq!(labels(bench.drag((0, 0), (1, 0)).send(Play::Step)), ["blinker"]);
    assert_eq!(labels(bench.send(Setting::ToggleLabels)), [""; 0]);
}

#[test]
fn a_small_board_tells_its_fate_once_it_has_met_it() {
    let cases = [
        ("O.. .O. ..O", 2, "Died out at generation 2"),
        ("OO O.", 1, "Still since generation 1"),
        ("OOO .O.", 9, "In a cycle of 2 since generation 9"),
    ];
    for (rows, generation, fate) in cases {
        let mut bench = Bench::in_rule("B3/S23:P20,20", rows);
        assert_eq!(bench.send(Play::GoTo((generation - 1).into())).status().fate, None);
        assert_eq!(bench.send(Play::Step).status().fate.as_deref(), Some(fate));
    }
    assert_eq!(Bench::with("O").send(Play::Step).status().fate.as_deref(), Some("Died out"));
}

#[test]
fn a_run_stops_at_the_very_generation_at_any_speed_and_can_go_on() {
    for speed in [Speed::per_second(60), Speed::FLAT_OUT] {
        let mut bench = Bench::named("diehard");
        bench.send(Edit::Edges(Topology::walls(100, 100).unwrap())).send(Setting::StopAtCycle(true));
        bench.send(Play::Speed(speed)).send(Play::Run).wait(3.0).says(Level::Info, "Died out at generation 130");
        assert_eq!((bench.generation(), bench.status().running), (130, false));
        assert!(bench.send(Play::Run).send(Setting::ToggleGrid).status().running);
    }
}
