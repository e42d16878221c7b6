//! Long random sequences of commands: nothing panics, what is shown is true, and undo returns to the start.

use std::time::Duration;

use lifewright_core::{Topology, Transform};
use lifewright_session::store::MemoryStorage;
use lifewright_session::{Command, Edit, File, Inspect, Look, Play, Pointer, Setting, Source, Speed, Tool};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::bench::{Bench, evolved};

/// What comes after a command: nothing, a tick, or the end of all work.
#[derive(Clone, Copy, Debug)]
enum Then {
    Nothing,
    Tick,
    Finish,
}

fn plain_commands() -> Vec<Command> {
    let library = |name: &str| Source::Library(name.into());
    let rules = ["B3/S23", "B36/S23", "Brian's Brain", "WireWorld", "B3/S23:K9*,8", "B3/S23:T0,7"];
    let edges = [Topology::endless(), Topology::walls(7, 5).unwrap(), Topology::torus(16, 16).unwrap()];
    let mut all = vec![Command::Undo, Command::Undo, Command::Redo, Command::Escape, Command::Cancel];
    all.extend([true, false].map(Command::Answer));
    all.extend([Play::Toggle, Play::Run, Play::Step, Play::BigStep, Play::StepBack, Play::Reset].map(Command::from));
    all.extend(
        [Edit::Clear, Edit::Random, Edit::Classroom, Edit::SelectAll, Edit::Deselect, Edit::Copy].map(Command::from),
    );
    all.extend(
        [Edit::Cut, Edit::PasteCopied, Edit::ClearInside, Edit::ClearOutside, Edit::RandomFill].map(Command::from),
    );
    all.extend(
        [Edit::Paste("2o$obo!".into()), Edit::Paste("?".into()), Edit::Stamp(library("glider"))].map(Command::from),
    );
    all.extend(rules.map(|rule| Edit::Rule(rule.parse().unwrap()).into()));
    all.extend(edges.map(|edges| Edit::Edges(edges).into()));
    all.extend([Transform::RotateRight, Transform::FlipX].map(|turn| Edit::Transform(turn).into()));
    all.extend([Look::Fit, Look::FitSelection, Look::ZoomIn, Look::ZoomOut, Look::ToggleFollow].map(Command::from));
    all.extend(
        [Look::Resize(0, 1), Look::Resize(64, 48), Look::Pan(f64::NAN, 0.0), Look::Nudge(1, -1)].map(Command::from),
    );
    all.extend(
        [Pointer::Release, Pointer::Release, Pointer::Abort, Pointer::Leave, Pointer::NextPen].map(Command::from),
    );
    all.extend([Tool::Draw, Tool::Erase, Tool::Select, Tool::Pan].map(|tool| Pointer::Tool(tool).into()));
    all.extend([library("pulsar"), library("?"), Source::Mine("a".into())].map(|source| File::Open(source).into()));
    all.extend(
        [File::Keep("a".into()), File::Delete("a".into()), File::Save, File::CopyLink(String::new())]
            .map(Command::from),
    );
    all.extend(
        [Setting::NextTheme, Setting::ToggleLabels, Setting::StopAtCycle(true), Setting::ReducedFlashing(true)]
            .map(Command::from),
    );
    all.extend([Inspect::Identify, Inspect::Highlight(Some(0)), Inspect::Close].map(Command::from));
    all
}

fn command() -> impl Strategy<Value = Command> {
    let place = || (-8.0..72.0, -8.0..56.0);
    prop_oneof![
        12 => select(plain_commands()),
        2 => place().prop_map(|(x, y)| Pointer::Press(x, y).into()),
        3 => place().prop_map(|(x, y)| Pointer::Move(x, y).into()),
        1 => prop_oneof![
            (-3..40i64).prop_map(|generation| Play::GoTo(generation.into()).into()),
            (-0.5..1.5).prop_map(|position| Play::Scrub(position).into()),
            (0..10usize).prop_map(|index| Play::Speed(Speed::from_index(index)).into()),
            (-3..3i64, -3..3i64).prop_map(|(dx, dy)| Edit::Move(dx, dy).into()),
            (0.3..3.0, place()).prop_map(|(factor, at)| Look::Zoom { factor, at }.into()),
        ],
    ]
}

fn check_what_is_shown(bench: &mut Bench) {
    let (status, document, timeline) = (bench.status(), bench.document().clone(), bench.timeline());
    assert_eq!(status.population, document.pattern().population());
    assert_eq!(document.rule().topology().crop(document.pattern()), *document.pattern());
    assert!(u16::from(document.pattern().highest_state().max(status.pen)) < document.rule().states());
    assert!(timeline.first <= status.generation && status.generation <= timeline.last, "{timeline:?}");
    let image = bench.frame().image;
    assert_eq!(image.pixels.len() as u32, image.width * image.height);
}

fn drive(threads: bool, steps: Vec<(Command, Then)>) {
    let mut bench = Bench::on(&MemoryStorage::default(), |host| if threads { host } else { host.with_slices() });
    let start = bench.send(Look::Resize(64, 48)).open("glider").document().clone();
    for (command, then) in steps {
        // Only so that the test is quick: a soup takes thousands of generations to identify.
        if command == Inspect::Identify.into() && (bench.status().population > 12 || bench.status().rule != "Life") {
            continue;
        }
        bench.apply(command);
        bench.now += Duration::from_millis(40);
        let now = bench.now;
        match then {
            Then::Nothing => {}
            Then::Tick => _ = bench.tick(now),
            Then::Finish => bench.send(Setting::Grid(true)).take_effects().clear(),
        }
        check_what_is_shown(&mut bench);
    }

    // A run from here follows the rule, whatever the engine and the timeline have kept from before.
    let end = bench.send(Pointer::Release).send(Play::Pause).document().clone();
    let steps = bench.send(Play::Run).wait(0.3).send(Play::Pause).status().generation - end.generation();
    assert_eq!(bench.cells(), evolved(&end, steps.to_u64().unwrap()));

    let (end, mut undone) = (bench.document().clone(), 0);
    while bench.status().undo.is_some() {
        bench.apply(Command::Undo);
        undone += 1;
    }
    assert_eq!((bench.document(), bench.status().selection), (&start, None));
    (0..undone).for_each(|_| bench.apply(Command::Redo));
    assert_eq!(*bench.document(), end);
}

proptest! {
    #![proptest_config(Config { cases: 16, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    fn undo_returns_to_the_start_after_any_commands(
        threads in prop::bool::weighted(0.25),
        steps in prop::collection::vec((command(), select(&[Then::Nothing, Then::Tick, Then::Finish][..])), 0..600),
    ) {
        drive(threads, steps);
    }
}
