//! Placing stamps, advancing a part, and Find.

use lifewright_core::{Transform, library};
use lifewright_session::{Command, Edit, Forecast, Inspect, Level, Look, PasteMode, Play, Pointer, Source};

use crate::harness::{GLIDER, Harness, evolved, picture};

fn stamp(name: &str) -> Edit {
    Edit::Stamp(Source::Library(name.into()))
}

fn forecast(app: &Harness) -> Option<Forecast> {
    app.status().stamp.unwrap().forecast
}

#[test]
fn a_stamp_is_put_down_in_the_phase_that_it_was_stepped_to() {
    let glider = library::find("glider").unwrap();
    for steps in [-5_i32, -1, 1, 4, 6] {
        let placed = |steps: i32| {
            let mut app = Harness::blank();
            app.send(stamp("glider")).hover(0, 0);
            (0..steps.abs()).for_each(|_| app.apply(Edit::Phase(steps.signum())));
            app.send(Pointer::PlaceStamp).cells()
        };
        let [earlier, later] = [steps.min(0), steps.max(0)].map(placed);
        assert_eq!(evolved(&glider.clone().with_pattern(earlier), steps.unsigned_abs().into()), later, "{steps}");
    }
    Harness::blank().send(stamp("acorn")).send(Edit::Phase(-1)).says(Level::Info, "no earlier phase");
}

#[test]
fn each_paste_mode_has_its_own_result() {
    for (mode, result) in PasteMode::ALL.into_iter().zip(["OOO.O", "O.O.O", ".OO.O", "O...O"]) {
        let mut app = Harness::with("OO..O");
        app.send(Edit::PasteMode(mode)).send(Edit::Paste("obo!".into())).click(1, 0).shows(result);
        app.send(Command::Undo).shows("OO..O");
    }
}

#[test]
fn an_eater_lines_up_with_a_gun_at_the_first_try() {
    for (x, y) in [(31, 12), (34, 20), (40, 29), (47, 31)] {
        let mut app = Harness::named("Gosper glider gun");
        app.send(Look::ZoomOut).send(Look::ZoomOut).send(stamp("eater 1")).hover(-9, 20);
        assert_eq!(forecast(&app), Some(Forecast::Apart));
        app.hover(x, y).send(Edit::LineUp);
        assert_eq!(forecast(&app), Some(Forecast::Absorbs));
        let built = app.hover(0, 20).send(Pointer::PlaceStamp).layer().document().clone();
        assert_eq!(evolved(&built, 3030), evolved(&built, 300));
        assert!(built.pattern().unlike(&evolved(&built, 3000)).population() < 3, "the gun and the eater are whole");
    }
}

#[test]
fn a_glider_lines_up_with_a_reflector_or_an_eater() {
    for (part, outcome) in [("Snark", Forecast::Deflects), ("eater 2", Forecast::Absorbed)] {
        let (bare, at_work) = (library::find(part).unwrap(), library::find(&format!("{part} with a glider")).unwrap());
        let (dx, dy) = at_work.pattern().best_shift(bare.pattern());
        let input = (&at_work.pattern().translate(-dx, -dy) - bare.pattern()).bounds().unwrap();
        let mut app = Harness::named(part);
        app.send(Look::ZoomOut)
            .send(stamp("glider"))
            .hover(input.x().to_i64().unwrap() + 3, input.y().to_i64().unwrap());
        assert_eq!(forecast(app.send(Edit::LineUp)), Some(outcome), "{part}");
    }
}

#[test]
fn a_stamp_shows_its_path_and_what_it_will_hit() {
    let mut app = Harness::with("OO OO");
    app.send(Look::ZoomOut).send(Look::ZoomOut);
    let pixel = |app: &mut Harness, x, y| {
        let ((x, y), image) = (app.at(x, y), app.frame().image);
        image.pixels[y as usize * image.width as usize + x as usize]
    };
    let empty = pixel(&mut app, -4, -4);
    app.send(stamp("glider")).hover(-9, -9);
    assert_eq!(forecast(&app), Some(Forecast::Collides));
    assert!(pixel(&mut app, -4, -4) != empty && pixel(&mut app, -14, -4) == empty);
    app.send(Edit::Transform(Transform::FlipX));
    assert_eq!(forecast(&app), Some(Forecast::Apart));
    assert!(pixel(&mut app, -4, -4) == empty && pixel(&mut app, -14, -4) != empty);
}

#[test]
fn a_selection_advances_alone_or_everything_but_it() {
    let mut app = Harness::with("......... OOO...OOO");
    app.select((0, 0), (2, 2)).send(Edit::AdvanceInside).shows(".O .O....OOO .O");
    app.send(Edit::AdvanceOutside).shows(".O.....O .O.....O .O.....O");
    assert_eq!(app.send(Command::Undo).shows(".O .O....OOO .O").generation(), 0);
}

#[test]
fn find_marks_a_part_in_any_orientation_and_phase_and_replaces_it() {
    let mut app = Harness::named("Gosper glider gun");
    app.send(Play::GoTo(300.into())).send(Look::Fit).send(stamp("glider")).send(Inspect::Find);
    assert_eq!((app.status().found.unwrap(), app.frame().highlights.len()), ("Found in 10 places".into(), 10));
    assert_eq!(app.send(Inspect::NextPlace).status().found.unwrap(), "Place 1 of 10");
    assert_eq!(app.send(Play::GoTo(330.into())).status().found.unwrap(), "Found in 11 places");
    assert_eq!(app.send(Edit::Replace).cells(), *library::find("Gosper glider gun").unwrap().pattern());

    let mut app = Harness::with("OOO....O .......O .......O");
    app.select((0, 0), (2, 0)).send(Inspect::Find).send(Edit::Paste("5o!".into())).send(Edit::Replace);
    assert_eq!(app.cells(), picture("........O OOOOO...O ........O ........O ........O").translate(-1, -1));
    app.send(Command::Undo).shows("OOO....O .......O .......O");
    Harness::with(GLIDER).send(Inspect::Find).says(Level::Info, "Select the part");
}
