use std::sync::mpsc;
use std::time::Duration;

use lifewright_core::{Int, Topology};
use lifewright_session::store::MemoryStorage;
use lifewright_session::{Command, Edit, Level, Play, Pointer, Speed, Theme};

use crate::bench::{Bench, GLIDER, evolved, picture};

fn go_to(generation: i64) -> Play {
    Play::GoTo(generation.into())
}

#[test]
fn the_first_screen_is_the_gun_running_with_nothing_to_undo() {
    let mut bench = Bench::blank();
    bench.welcome();
    let status = bench.status();
    assert_eq!((&*status.title, status.running, status.undo), ("Gosper glider gun", true, None));
    assert_eq!((&*status.rule, &*status.edges, status.population), ("Life", "endless", 36.into()));
    assert_eq!(bench.wait(1.0).status().undo, None);
    assert_eq!(bench.send(Play::Reset).status().population, 36);
}

#[test]
fn a_speed_gives_that_many_generations_a_second() {
    for rate in [1, 10, 60, 1000] {
        let mut bench = Bench::with(GLIDER);
        bench.send(Play::Speed(Speed::per_second(rate))).send(Play::Run).wait(3.0);
        let (expected, actual) = (i64::from(3 * rate), bench.status().actual_speed.unwrap());
        assert!((bench.generation() - expected).abs() <= 1 + expected / 100, "{} at {rate}", bench.generation());
        assert!((actual / f64::from(rate) - 1.0).abs() < 0.05, "{actual} at {rate}");
    }
}

#[test]
fn a_run_does_not_race_to_make_up_for_a_stall() {
    let mut bench = Bench::with(GLIDER);
    bench.send(Play::Speed(Speed::per_second(10))).send(Play::Run);
    bench.now += Duration::from_secs(3600);
    assert!(bench.wait(0.0).generation() < 5);
}

#[test]
fn the_fastest_speeds_jump_and_then_grow() {
    let mut bench = Bench::with(GLIDER);
    bench.send(Play::Speed(Speed::from_index(Speed::COUNT - 2))).send(Play::Run);
    while bench.status().generation < Int::from(1) << 64 {
        bench.wait(0.001);
    }
    bench.send(Play::Reset).send(Play::Faster).send(Play::Faster).send(Play::Run).wait(5.0);
    assert_eq!(bench.status().speed.to_string(), "growing jumps");
    assert!(bench.status().generation > 1_000_000);
    assert_eq!(bench.status().population, 5);
}

#[test]
fn paused_it_asks_for_no_tick() {
    let mut bench = Bench::blank();
    bench.welcome();
    bench.wait(1.0).click(0, 20).send(Play::Pause).send(Command::Undo).wait(10.0);
    let (now, revision) = (bench.now, bench.frame().revision);
    assert_eq!((bench.tick(now), bench.message()), (None, None));
    assert_eq!(bench.frame().revision, revision);
}

#[test]
fn with_threads_the_waker_brings_each_result() {
    let (wake, woken) = mpsc::channel();
    let mut bench = Bench::on(&MemoryStorage::default(), |host| host.with_waker(move || _ = wake.send(())));
    bench.open("r-pentomino").apply(go_to(1103));
    bench.tick(Duration::ZERO);
    while bench.generation() < 1103 {
        woken.recv_timeout(Duration::from_secs(600)).unwrap();
        bench.tick(Duration::ZERO);
    }
    assert_eq!(bench.status().population, 116);
}

#[test]
fn steps_that_come_faster_than_ticks_add_up() {
    let mut bench = Bench::with(GLIDER);
    (0..3).for_each(|_| bench.apply(Play::Step));
    assert_eq!(bench.send(Play::Step).cells(), picture(GLIDER).translate(1, 1));
    assert_eq!(bench.send(Play::BigStep).generation(), 4 + 15);
}

#[test]
fn stepping_back_retraces_every_generation() {
    let mut bench = Bench::named("r-pentomino");
    let start = bench.document().clone();
    bench.send(go_to(30));
    for generation in (0..30).rev() {
        assert_eq!(bench.send(Play::StepBack).cells(), evolved(&start, generation));
    }
    assert!(!bench.status().can_step_back);
    bench.send(Play::StepBack).says(Level::Info, "only to generation 0");
}

#[test]
fn any_generation_can_be_reached_and_stepped_back_from() {
    let (mut bench, far) = (Bench::with(GLIDER), "10^30".parse::<Int>().unwrap());
    bench.send(Play::GoTo(&far + 1)).send(Play::StepBack);
    assert_eq!(bench.cells(), picture(GLIDER).translate(&far >> 2, &far >> 2));
    assert_eq!(bench.send(Play::Scrub(0.5)).status().generation, (&far >> 1) + 1);
}

#[test]
fn the_timeline_remembers_an_edit_until_a_run_takes_another_way() {
    let mut bench = Bench::with(GLIDER);
    bench.send(go_to(4)).send(Edit::SelectAll).send(Edit::ClearInside).send(go_to(10));
    assert_eq!(bench.send(Play::Scrub(0.0)).cells(), picture(GLIDER));
    assert_eq!(bench.send(Play::Scrub(0.3)).status().population, 5);
    assert_eq!(bench.send(Play::Scrub(0.7)).status().population, 0);
    assert_eq!((bench.timeline().last, (bench.timeline().position * 10.0).round()), (10.into(), 7.0));
    bench.send(Play::Scrub(0.0)).send(Play::Run).wait(1.0);
    assert_eq!(bench.status().population, 5);
}

#[test]
fn the_graph_follows_the_population_up_to_the_present() {
    let mut bench = Bench::with("OO.. O... ...O ..OO");
    bench.send(Play::Step).send(Play::Step).send(Play::Step).send(Play::StepBack);
    assert_eq!(bench.populations(), [[0.0, 6.0], [1.0, 8.0], [2.0, 6.0]]);
}

#[test]
fn reset_goes_to_the_last_edit_made_while_paused_and_then_to_the_start() {
    let mut bench = Bench::with(GLIDER);
    let edited = bench.send(go_to(8)).click(-5, -5).cells();
    bench.send(Play::Run).wait(1.0).click(-7, 3).wait(1.0).send(Play::Reset);
    assert_eq!((bench.generation(), bench.cells(), bench.status().running), (8, edited, false));
    bench.send(Play::Reset).shows(GLIDER);
}

#[test]
fn reset_keeps_a_rule_and_edges_that_were_chosen_on_the_way() {
    let mut bench = Bench::with(GLIDER);
    bench.send(Play::Run).wait(1.0).send(Edit::Edges(Topology::torus(20, 20).unwrap()));
    bench.send(Edit::Rule("HighLife".parse().unwrap())).wait(1.0).send(Play::Reset).shows(GLIDER);
    assert_eq!(bench.document().rule().to_string(), "B36/S23:T20,20");
}

#[test]
fn a_run_is_undone_as_one_and_so_is_a_stroke_within_it() {
    let mut bench = Bench::with("OO OO");
    bench.send(Play::Run).wait(1.0);
    let before = bench.generation();
    bench.press(-9, -9).wait(0.5).hover(-9, 0).wait(0.5).send(Pointer::Release).wait(1.0);
    assert_eq!(bench.send(Command::Undo).status().undo, Some("drawing"));
    assert_eq!(bench.send(Command::Undo).shows("OO OO").generation(), before);
    assert_eq!(bench.send(Command::Undo).generation(), 0);
}

#[test]
fn a_long_trip_says_so_and_can_be_cancelled_at_a_true_generation() {
    let mut bench = Bench::in_rule("B2/S", "OO");
    let start = bench.document().clone();
    bench.apply(Play::GoTo(Int::from(1) << 500));
    (0..2).for_each(|second| _ = bench.tick(Duration::from_secs(second)));
    assert_eq!(bench.status().busy.unwrap().text, "Going to generation 3.27e150");
    bench.send(Command::Escape).says(Level::Info, "Cancelled");
    assert_eq!(bench.status().busy, None);
    if let Some(generation @ ..2000) = bench.status().generation.to_u64() {
        assert_eq!(bench.cells(), evolved(&start, generation));
    }
}

#[test]
fn a_run_that_cannot_go_on_says_why() {
    let mut bench = Bench::with("OO OO");
    bench.send(Play::GoTo(Int::from(1) << 3000)).says(Level::Error, "too far").shows("OO OO");
}

#[test]
fn the_classroom_preset_is_a_walled_random_board_at_ten_a_second() {
    let mut bench = Bench::blank();
    bench.apply(Edit::Classroom);
    let status = bench.status();
    assert_eq!((&*status.edges, status.speed, status.running), ("walls 62×22", Speed::per_second(10), true));
    assert_eq!(bench.cells().bounds(), bench.document().rule().topology().rect());
    assert_eq!((bench.theme(), bench.settings().theme), (Theme::Classroom, Theme::Dark));
}
