//! Long random sequences of commands: nothing panics, what is shown is true, and undo returns to the start.

use std::time::Duration;

use lifewright_core::{Topology, Transform};
use lifewright_session::{Command, Edit, File, Inspect, Look, Play, Pointer, Setting, Source, Speed, Tool};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::harness::{Harness, evolved};

/// What comes after a command: nothing, a tick, or the end of all work. The first two stand for a slow thread.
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
    all.extend(
        [library("pulsar"), library("?"), Source::MyPattern("a".into())].map(|source| File::Open(source).into()),
    );
    all.extend(
        [File::SaveToMyPatterns("a".into()), File::Delete("a".into()), File::Save, File::CopyLink(String::new())]
            .map(Command::from),
    );
    all.extend(
        [Setting::NextTheme, Setting::ToggleLabels, Setting::StopAtCycle(true), Setting::ReducedFlashing(true)]
            .map(Command::from),
    );
    all.extend([Inspect::Identify, Inspect::Highlight(Some(0)), Inspect::Close].map(Command::from));
    all.extend([Inspect::Find, Inspect::NextPlace, Inspect::EndFind].map(Command::from));
    all.extend(
        [
            Edit::Phase(1),
            Edit::Phase(-1),
            Edit::NextPasteMode,
            Edit::AdvanceInside,
            Edit::AdvanceOutside,
            Edit::Replace,
        ]
        .map(Command::from),
    );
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

fn check_what_is_shown(app: &mut Harness) {
    let (status, document, timeline) = (app.status(), app.layer().document().clone(), app.layer().timeline());
    assert_eq!(status.population, document.pattern().population());
    assert_eq!(document.rule().topology().crop(document.pattern()), *document.pattern());
    assert!(u16::from(document.pattern().highest_state().max(status.pen)) < document.rule().states());
    assert!(timeline.first <= status.generation && status.generation <= timeline.last, "{timeline:?}");
    let image = app.frame().image;
    assert_eq!(image.pixels.len() as u32, image.width * image.height);
}

fn drive(steps: Vec<(Command, Then)>) {
    let mut app = Harness::blank();
    let start = app.send(Look::Resize(64, 48)).open("glider").layer().document().clone();
    for (command, then) in steps {
        // Only so that the test is quick: a soup takes thousands of generations to identify.
        if command == Inspect::Identify.into() && (app.status().population > 12 || app.status().rule != "Life") {
            continue;
        }
        app.apply(command);
        app.clock.advance(Duration::from_millis(40));
        match then {
            Then::Nothing => {}
            Then::Tick => _ = app.tick(),
            Then::Finish => app.send(Setting::Grid(true)).take_effects().clear(),
        }
        check_what_is_shown(&mut app);
    }

    // A run from here follows the rule, whatever the engine and the timeline have kept from before.
    let end = app.send(Pointer::Release).send(Play::Pause).send(Play::Scrub(1.0)).layer().document().clone();
    let steps = app.send(Play::Run).wait(0.3).send(Play::Pause).status().generation - end.generation();
    assert_eq!(app.cells(), evolved(&end, steps.to_u64().unwrap()));

    let end = app.layer().document().clone();
    let undone = (0..10_000).map_while(|_| app.status().undo.map(|_| app.apply(Command::Undo))).count();
    // Saving to My patterns gives a name, which undo does not take back.
    assert_eq!(app.layer().document().clone().with_name("glider"), start);
    (0..undone).for_each(|_| app.apply(Command::Redo));
    assert_eq!(*app.layer().document(), end);
}

proptest! {
    #![proptest_config(Config { cases: 16, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    fn undo_returns_to_the_start_after_any_commands(
        steps in prop::collection::vec((command(), select(&[Then::Nothing, Then::Tick, Then::Finish][..])), 0..600),
    ) {
        drive(steps);
    }
}
