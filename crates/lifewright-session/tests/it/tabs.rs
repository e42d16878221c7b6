//! Tabs from one start to the next, and two of them laid over each other.

use lifewright_core::Int;
use lifewright_session::store::{MemoryStorage, RECOVERY, Storage};
use lifewright_session::{Command, Edit, File, Layers, Level, Look, Play, Source, Theme, Workspace};

use crate::harness::{GLIDER, Harness, picture};

/// Each tab's title, generation and population, with a star for unsaved work and brackets around the current one.
fn tabs(app: &Harness) -> Vec<String> {
    let describe = |(layer, tab): (&lifewright_session::Layer, lifewright_session::Tab)| {
        let text = format!(
            "{}{} {} {}",
            tab.title,
            if tab.unsaved { "*" } else { "" },
            layer.status().generation,
            layer.status().population
        );
        if tab.is_current { format!("[{text}]") } else { text }
    };
    app.layers().iter().zip(app.tabs()).map(describe).collect()
}

fn three_tabs() -> Harness {
    let mut app = Harness::named("R-pentomino");
    app.send(Play::GoTo(1103.into())).send(Layers::Add).open("block").click(3, 0).send(Look::ZoomOut);
    app.send(Layers::Add).send(Layers::SelectAt(1));
    app
}
const THREE: [&str; 3] = ["R-pentomino 1103 116", "[Block* 0 5]", "Untitled 0 0"];

#[test]
fn tabs_come_back_after_a_restart_and_after_a_crash_again_and_again() {
    for closes in [true, false] {
        let mut app = three_tabs();
        let scale = app.layer().scale();
        for _ in 0..3 {
            if closes {
                app.close().unwrap()
            } else {
                _ = app.wait(1.5)
            }
            app = Harness::start(&app.storage, |host| Workspace::showing(host, None));
            assert_eq!(
                (tabs(&app), app.unsaved_work(), app.layer().scale()),
                (THREE.map(String::from).into(), &[][..], scale)
            );
        }
        assert_eq!(app.send(Layers::SelectAt(0)).send(Play::Reset).status().population, 5);
    }
}

#[test]
fn a_pattern_that_was_asked_for_stays_in_front_and_gets_no_second_tab() {
    for (name, count) in [("toad", 4), ("R-pentomino", 3)] {
        let mut app = three_tabs();
        app.close().unwrap();
        let next = Harness::start(&app.storage, |host| Workspace::showing(host, Some(Source::Library(name.into()))));
        assert_eq!((next.status().title.to_lowercase(), next.tabs().len()), (name.to_lowercase(), count));
    }
}

#[test]
fn a_lone_tab_leaves_nothing_behind() {
    let mut app = three_tabs();
    app.wait(2.0).send(Command::Undo).send(Layers::CloseCurrent).send(Layers::CloseCurrent).close().unwrap();
    assert_eq!(app.storage.list(&format!("{RECOVERY}/tabs")).unwrap(), [""; 0]);
    assert_eq!(tabs(&app.restarted()), ["[Untitled 0 0]"]);
}

#[test]
fn the_first_format_of_tabs_opens_beside_the_first_release_s_work() {
    let storage = MemoryStorage::default();
    for key in ["recovery/a.json", "recovery/b.json", "recovery/tabs/c.json"] {
        storage.write(key, include_bytes!("../fixtures/recovery-1.json")).unwrap();
    }
    storage.write("recovery/tabs/list-1.json", include_bytes!("../fixtures/tabs-1.json")).unwrap();
    let mut app = Harness::on(&storage, |host| host);
    let states: Vec<_> = app.tabs().iter().map(|tab| (tab.unsaved, tab.is_current)).collect();
    assert_eq!(
        (states, app.generation(), app.file_name()),
        (vec![(true, false), (false, true)], 1000, "kept.rle".into())
    );
    assert_eq!(app.unsaved_work().iter().map(|work| &*work.id).collect::<Vec<_>>(), ["b"]);
    assert!(app.send(Layers::Add).send(File::Restore("b".into())).status().unsaved);
}

#[test]
fn a_tab_that_cannot_be_read_is_named_and_the_others_open() {
    let mut app = three_tabs();
    app.close().unwrap();
    let copy = app.storage.list("recovery/tabs").unwrap().into_iter().min().unwrap();
    app.storage.write(&format!("recovery/tabs/{copy}"), b"{").unwrap();
    assert_eq!(app.restarted().says(Level::Warning, "did not come back").tabs().len(), 2);
}

#[test]
fn a_closed_tab_reopens_with_its_undo() {
    let mut app = three_tabs();
    app.send(Layers::CloseCurrent)
        .says(Level::Info, "unsaved")
        .send(Layers::Reopen)
        .shows("OO.O OO")
        .send(Command::Undo)
        .shows("OO OO");
}

fn counts(app: &Harness) -> [Int; 2] {
    app.status().difference.unwrap().counts.unwrap()
}

#[test]
fn compared_tabs_run_in_step_and_their_difference_is_coloured() {
    let mut app = Harness::with("OO....OOO OO");
    app.send(Layers::Duplicate).click(6, 0).click(0, 4).send(Layers::ToggleCompare);
    assert_eq!(counts(&app), [1, 1]);
    let colors = Theme::Dark.colors();
    for (x, y, [red, green, blue]) in [(0, 4, colors.only_here), (6, 0, colors.only_there), (0, 0, colors.live)] {
        let ((x, y), image) = (app.at(x, y), app.frame().image);
        assert_eq!(image.pixels[y as usize * image.width as usize + x as usize], [red, green, blue, 255]);
    }
    app.send(Play::GoTo(101.into()));
    assert_eq!((counts(&app), app.layers()[0].status().generation), ([0.into(), 3.into()], 101.into()));
    assert_eq!(counts(app.send(Play::Reset)), [1, 1]);
    app.send(Layers::SelectAt(0)).send(Play::Run).wait(1.0).send(Play::Pause);
    assert_eq!((counts(&app), app.layers()[1].status().generation), ([3.into(), 0.into()], app.status().generation));
    assert_eq!(app.send(Layers::CloseCurrent).status().difference, None);
}

#[test]
fn a_copy_that_lies_elsewhere_is_moved_to_fit() {
    let mut app = Harness::with(GLIDER);
    app.send(Layers::Duplicate).send(Edit::SelectAll).send(Edit::Move(7, 2)).send(Layers::ToggleCompare);
    assert_eq!(app.cells(), picture(GLIDER).translate(7, 2));
    assert_eq!(
        (counts(app.send(Play::Step)), app.status().difference.unwrap().shift),
        ([0.into(), 0.into()], (7.into(), 2.into()))
    );
}
