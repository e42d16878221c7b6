use lifewright_core::{Document, Pattern, Rect, Topology, Transform};
use lifewright_session::store::MemoryStorage;
use lifewright_session::{Command, Edit, Level, Look, Play, Pointer, Setting, Source, Tool, UndoAction};

use crate::harness::{GLIDER, Harness, picture};

#[test]
fn a_click_toggles_and_a_drag_goes_on_with_what_it_did() {
    let mut app = Harness::blank();
    app.click(1, 0).shows(".O").click(1, 0).shows("");
    app.drag((0, 0), (5, 0)).shows("OOOOOO").drag((2, 0), (9, 0)).shows("OO");
    app.send(Command::Undo).shows("OOOOOO").send(Command::Undo).shows("").send(Command::Redo).shows("OOOOOO");
}

#[test]
fn drawing_while_running_leaves_no_gaps() {
    let mut app = Harness::in_rule("B/S012345678", "");
    app.send(Play::Run).press(0, 0).wait(0.3).hover(3, 3).wait(0.3).hover(3, 0).send(Pointer::Release);
    assert!(app.shows("O..O .O.O ..OO ...O").generation() > 5);
}

#[test]
fn an_aborted_stroke_leaves_no_trace() {
    let mut app = Harness::blank();
    app.click(0, 0).press(2, 2).hover(6, 6).send(Pointer::Abort).hover(7, 7).shows("O");
    assert_eq!(app.status().redo, None);
}

#[test]
fn nothing_is_drawn_outside_the_board_or_when_zoomed_far_out() {
    let mut app = Harness::in_rule("B3/S23:P4,4", "");
    assert_eq!(app.click(3, 0).status().undo, None);
    app.drag((0, 0), (5, 0)).shows("OO");
    app.send(Look::Zoom { factor: 1e-6, at: (0.0, 0.0) }).click(0, 1).shows("OO").says(Level::Info, "Zoom in");
}

#[test]
fn the_pen_draws_any_state_that_the_rule_has() {
    let mut app = Harness::in_rule("WireWorld", "");
    app.send(Pointer::Pen(200)).drag((0, 0), (3, 0)).send(Pointer::NextPen).click(1, 0).shows("3O33");
    app.send(Pointer::Pen(2)).click(0, 0).send(Edit::Rule("Life".parse().unwrap())).shows(".O");
    app.says(Level::Warning, "Left out 3 cells").click(0, 0).shows("OO");
}

#[test]
fn stepping_back_over_a_change_of_rule_resets_the_pen() {
    let mut app = Harness::with("OO OO");
    app.send(Play::Step).send(Edit::Rule("WireWorld".parse().unwrap())).send(Pointer::Pen(3));
    app.send(Play::StepBack).click(3, 0).shows("OO.O OO");
}

#[test]
fn a_selection_is_cleared_inside_or_outside() {
    let mut app = Harness::with("OOOO OOOO OOOO");
    app.send(Edit::ClearInside).says(Level::Info, "Nothing is selected").select((2, 1), (1, 0));
    assert_eq!(app.status().selection, Some(Rect::new(1, 0, 2, 2)));
    app.send(Edit::ClearInside).shows("O..O O..O OOOO").send(Command::Undo);
    app.send(Edit::ClearOutside).shows(".OO .OO");
    assert_eq!(app.click(5, 5).status().selection, None);
}

#[test]
fn moved_cells_pass_over_others_without_harming_them() {
    let mut app = Harness::with("O.O O..");
    app.select((0, 0), (0, 1));
    (0..4).for_each(|_| _ = app.send(Edit::Move(1, 0)));
    app.shows("..O.O ....O").drag((4, 0), (1, 1)).shows("..O .O. .O.");
    app.send(Command::Undo).send(Command::Undo).shows("O.O O..");
}

#[test]
fn no_cell_is_moved_turned_or_stamped_over_a_rim() {
    for grid in ["P8,4", "T8,4"] {
        let mut app = Harness::in_rule(&format!("B3/S23:{grid}"), "OOO");
        app.send(Edit::SelectAll).send(Edit::Move(5, 0)).shows(".OOO");
        app.send(Pointer::Tool(Tool::Select))
            .press(1, 0)
            .hover(1, 6)
            .hover(2, 1)
            .send(Pointer::Release)
            .shows(". .OOO");
        assert_eq!(app.send(Edit::Transform(Transform::RotateRight)).cells(), picture("O O O").translate(2, -1));
        app.send(Edit::Stamp(Source::Text("x = 5, y = 1\n5o!".into()))).send(Edit::Transform(Transform::RotateRight));
        app.click(-4, -2).says(Level::Info, "does not fit").send(Edit::Transform(Transform::RotateRight));
        assert_eq!(app.click(-4, -2).status().population, 8);
        let before = app.send(Edit::Deselect).cells();
        assert_eq!(app.send(Edit::Transform(Transform::RotateRight)).says(Level::Info, "not fit").cells(), before);
    }
}

#[test]
fn a_turn_or_flip_takes_the_selection_or_else_everything() {
    let mut app = Harness::with(GLIDER);
    app.send(Edit::Transform(Transform::FlipX)).shows(".O. O.. OOO");
    app.send(Edit::Transform(Transform::RotateRight)).shows("OO. O.O O..");
    app.select((0, 0), (2, 0)).send(Edit::Transform(Transform::FlipX)).shows(".OO O.O O..");
}

#[test]
fn random_fills_the_selection_at_the_density() {
    let mut app = Harness::blank();
    app.send(Setting::Density(1.0)).select((0, 0), (2, 1)).send(Edit::RandomFill).shows("OOO OOO");
}

#[test]
fn random_gives_a_new_board_each_time_at_the_density() {
    let mut app = Harness::in_rule("B3/S23:T100,100", GLIDER);
    let first = app.send(Play::Step).send(Setting::Density(0.2)).send(Edit::Random).cells();
    assert!(first.population() > 1800 && first.population() < 2200);
    assert_eq!((app.generation(), first.bounds()), (0, Some(Rect::new(-50, -50, 100, 100))));
    assert_ne!(app.send(Edit::Random).cells(), first);
    assert_eq!(app.send(Edit::Clear).shows("").status().edges, "wrap-around 100×100");
}

#[test]
fn a_random_fill_beyond_any_memory_is_refused() {
    let mut app = Harness::with(GLIDER);
    app.send(Look::Zoom { factor: 1e-12, at: (0.0, 0.0) }).select((0, 0), (1 << 46, 1 << 46));
    app.send(Edit::RandomFill).says(Level::Error, "too large").shows(GLIDER);
}

#[test]
fn cut_gives_rle_and_paste_puts_it_down_at_the_pointer() {
    let mut app = Harness::with(".O...O ..O... OOO...");
    let text = app.select((0, 0), (2, 2)).send(Edit::Cut).shows(".....O").copied();
    assert_eq!(*Document::parse(&text).unwrap().pattern(), picture(GLIDER));
    app.send(Edit::Paste(text)).hover(8, 1).shows(".....O");
    assert!(app.status().stamping());
    app.click(1, 2).shows(".....O .O ..O OOO");
    assert!(!app.status().stamping());
}

#[test]
fn a_paste_in_another_rule_or_on_a_blank_board_is_opened() {
    let high_life = || Edit::Paste("x = 3, y = 1, rule = B36/S23\n3o!".into());
    for mut app in [Harness::blank(), Harness::with(GLIDER)] {
        assert_eq!(app.send(high_life()).shows("OOO").status().rule, "HighLife");
        assert!(app.send(high_life()).status().stamping());
    }
}

#[test]
fn a_paste_of_prose_changes_nothing() {
    Harness::with(GLIDER)
        .send(Edit::Paste("Dear all, see you on Monday.".into()))
        .says(Level::Error, "pasted")
        .shows(GLIDER);
}

#[test]
fn a_stamp_is_previewed_turned_and_put_down_or_dropped() {
    let (mut app, blinker) = (Harness::with("O"), Edit::Stamp(Source::Text("3o!".into())));
    app.send(blinker.clone()).send(Edit::Transform(Transform::RotateLeft)).hover(3, 1).shows("O");
    let ((x, y), frame) = (app.at(3, 2), app.frame());
    assert_eq!(frame.preview.unwrap().get(x as u32, y as u32), 1);
    assert_ne!(frame.image.pixels[y as usize * 640 + x as usize][..3], app.theme().colors().background);
    app.click(3, 1).shows("O..O ...O ...O");
    app.send(blinker).send(Command::Escape).click(0, 0).shows("...O ...O ...O");
}

#[test]
fn a_stamp_with_states_that_the_rule_lacks_is_refused() {
    let stamp = Edit::Stamp(Source::Text("x = 2, y = 1, rule = WireWorld\nAC!".into()));
    assert!(!Harness::with("O").send(stamp).says(Level::Error, "WireWorld").status().stamping());
}

#[test]
fn new_edges_bring_the_pattern_inside_and_say_what_is_cut_off() {
    let mut app = Harness::with(GLIDER);
    app.send(Play::GoTo(400.into())).send(Edit::Edges(Topology::walls(9, 9).unwrap()));
    assert_eq!(app.cells(), picture(GLIDER).translate(-1, -1));
    app.send(Edit::Edges(Topology::walls(3, 1).unwrap())).says(Level::Warning, "Left out 4 cells outside");
    assert_eq!(app.send(Command::Undo).status().edges, "walls 9×9");
}

#[test]
fn a_rule_is_checked_as_it_is_typed() {
    let app = Harness::blank();
    assert_eq!(app.parse_rule("23/36").unwrap().to_string(), "B36/S23");
    assert!(app.parse_rule("B9/S23").unwrap_err().to_string().contains('9'));
}

#[test]
fn undo_keeps_within_its_memory() {
    let mut app = Harness::on(&MemoryStorage::default(), |host| host.with_history_bytes(20_000));
    (0..100).for_each(|x| _ = app.send(Pointer::Tool(Tool::Draw)).click(x, 0));
    (0..100).for_each(|_| app.apply(Command::Undo));
    let left = app.cells().population().to_i64().unwrap();
    assert!((1..99).contains(&left), "{left}");
    assert_eq!(app.cells(), Pattern::filled(&Rect::new(0, 0, left, 1), 1));
}

#[test]
fn the_last_action_can_be_undone_however_large() {
    let mut app = Harness::on(&MemoryStorage::default(), |host| host.with_history_bytes(0));
    app.click(0, 0).click(1, 0).send(Command::Undo).shows("O").send(Command::Undo).says(Level::Info, "Nothing to undo");
}

#[test]
fn selecting_is_no_undo_step_and_leaves_redo_alone() {
    let mut app = Harness::with(GLIDER);
    app.click(0, 0).send(Command::Undo).send(Edit::SelectAll).send(Edit::Deselect).select((0, 0), (1, 1));
    assert_eq!((app.status().undo, app.status().redo), (None, Some(UndoAction::Draw)));
    app.press(5, 5).hover(7, 7).send(Pointer::Abort).send(Command::Redo);
    assert_eq!(app.status().selection, Some(Rect::new(0, 0, 2, 2)));
}

#[test]
fn undoing_a_move_puts_the_selection_back_around_the_cells() {
    let mut app = Harness::with(GLIDER);
    app.send(Edit::SelectAll).send(Edit::Move(5, 0));
    assert_eq!(app.send(Command::Undo).status().selection, Some(Rect::new(0, 0, 3, 3)));
    assert_eq!(app.send(Command::Redo).status().selection, Some(Rect::new(5, 0, 3, 3)));
}

#[test]
fn a_hint_goes_when_its_state_ends() {
    let mut app = Harness::with(GLIDER);
    app.send(Edit::Stamp(Source::Library("block".into()))).says(Level::Info, "where to place");
    assert_eq!(app.click(9, 9).message(), None);
    assert_eq!(app.send(Edit::ClearInside).says(Level::Info, "Nothing is").send(Edit::SelectAll).message(), None);
    app.send(Play::Step).click(20, 9).send(Play::Step).send(Play::Reset).says(Level::Info, "Reset again");
    assert!(app.send(Play::Reset).message().is_none_or(|message| !message.text.contains("Reset again")));
}

#[test]
fn a_pinch_leaves_redo_and_a_held_stamp_alone() {
    let mut app = Harness::blank();
    app.click(0, 0).send(Command::Undo).press(3, 3).send(Pointer::Abort).send(Command::Redo).shows("O");
    app.send(Edit::Stamp(Source::Library("block".into()))).press(3, 1).send(Pointer::Abort).send(Pointer::Leave);
    app.shows("O").send(Pointer::PlaceStamp).shows("O.OO ..OO");
}

#[test]
fn a_paste_in_another_rule_never_replaces_work_unasked() {
    let mut app = Harness::blank();
    app.click(0, 0).send(Edit::Paste("x = 3, y = 1, rule = B36/S23\n3o!".into())).click(3, 0).shows("O.OOO");
    let wires = Edit::Paste("x = 2, y = 1, rule = WireWorld\nCA!".into());
    app.send(wires.clone()).send(Command::Answer(false)).shows("O.OOO");
    app.send(wires).send(Command::Answer(true)).shows("3O").send(Command::Undo).shows("O.OOO");
}

#[test]
fn a_new_rule_keeps_the_edges_or_is_refused() {
    let bosco = || Edit::Rule("Bosco".parse().unwrap());
    assert_eq!(Harness::in_rule("B3/S23:T8,8", GLIDER).send(bosco()).status().edges, "wrap-around 8×8");
    let status = Harness::in_rule("B3/S23:K8*,8", GLIDER).send(bosco()).says(Level::Error, "edges first").status();
    assert_eq!((&*status.rule, &*status.edges), ("Life", "Klein bottle 8×8"));
}

#[test]
fn one_undo_brings_back_cells_that_were_left_out_during_a_run() {
    let mut app = Harness::with("OO....OO OO....OO");
    app.send(Play::Run).wait(0.5).send(Edit::Edges(Topology::walls(6, 6).unwrap())).says(Level::Warning, "Undo brings");
    app.wait(0.5).send(Command::Undo).shows("OO....OO OO....OO");
}

#[test]
fn langtons_ant_always_starts_with_an_ant() {
    let mut app = Harness::blank();
    let ant = || Edit::Rule("Langton's Ant".parse().unwrap());
    assert_eq!(app.send(ant()).send(Play::GoTo(11_000.into())).cells().highest_state().min(2), 2);
    assert!(app.status().population > 800);
    assert_eq!(app.send(Edit::Clear).status().population, 1);
    assert!(app.send(Edit::Random).cells().highest_state() > 1);
    assert!(Harness::in_rule("B3/S23:T9,9", GLIDER).send(ant()).cells().highest_state() > 1);
}

#[test]
fn a_cleared_board_can_be_drawn_on() {
    for rule in ["B3/S23", "B3/S23:T9000,9000"] {
        let mut app = Harness::in_rule(rule, GLIDER);
        app.send(Look::Zoom { factor: 1e-6, at: (0.0, 0.0) }).send(Edit::Clear).click(0, 0).shows("O");
    }
}

#[test]
fn live_cells_on_marks_outlive_a_change_to_the_plain_rule_and_a_paste_into_it() {
    let post = "x = 5, y = 1, rule = LifeHistory\nABCDE!";
    let mut app = Harness::blank();
    app.send(Edit::Paste(post.into()))
        .send(Edit::Rule(Default::default()))
        .shows("O.O.O")
        .says(Level::Warning, "trails");
    app.send(Edit::Paste(post.into())).click(2, 1).shows("O.O.O\nO.O.O");
}
