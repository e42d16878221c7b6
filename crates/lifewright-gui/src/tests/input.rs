//! Double clicks, the keyboard alone, and fingers.

use eframe::egui::{TouchDeviceId, TouchId, TouchPhase};

use super::*;

/// Two clicks with only a few repaints between them.
fn double_click(window: &mut Window, pos: Pos2) {
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    window.pause();
    window.send([Event::PointerMoved(pos)]);
    for _ in 0..2 {
        window.harness.input_mut().events.push(button(true));
        window.harness.step();
        window.send([button(false)]);
    }
}

fn double_click_on(window: &mut Window, name: &str) {
    double_click(window, window.control(name).rect().center());
}

fn touch(window: &mut Window, path: &[Pos2]) {
    let finger = |phase, pos| Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None };
    let button = |pressed, pos| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let (start, end) = (path[0], path[path.len() - 1]);
    window.pause();
    window.send([button(true, start), finger(TouchPhase::Start, start)]);
    window.send(path[1..].iter().flat_map(|&pos| [Event::PointerMoved(pos), finger(TouchPhase::Move, pos)]));
    window.send([button(false, end), Event::PointerGone, finger(TouchPhase::End, end)]);
}

fn with_two_drafts() -> (Window, MemoryStorage) {
    let storage = MemoryStorage::default();
    let mut window = Window::start(DESKTOP, &storage, NoDialogs, Some(Source::Text(GLIDER.into())));
    for text in ["2o!", "3o!"] {
        window.click("Clear");
        window.send([Event::Paste(format!("x = 0, y = 0\n{text}"))]);
    }
    window.workspace().close().unwrap();
    (Window::start(DESKTOP, &storage, NoDialogs, Some(Source::Text(GLIDER.into()))), storage)
}

#[test]
fn the_second_click_of_a_double_click_does_not_act_on_what_the_first_has_uncovered() {
    let mut window = Window::with(GLIDER);
    window.send([Event::Paste("x = 2, y = 2\n2o$2o!".into())]);
    let place = window.centre() + vec2(200.0, 0.0);
    double_click(&mut window, place);
    assert_eq!(window.status().population, 9);
    double_click_on(&mut window, "Step");
    assert_eq!(window.status().generation, 2);
    double_click_on(&mut window, "Rule");
    assert!(window.shows("Choose a rule"));

    let (mut window, _) = with_two_drafts();
    for (name, population) in [("Restore Untitled, 3 cells", 3), ("Restore Untitled, 2 cells", 2)] {
        double_click_on(&mut window, name);
        assert_eq!(window.status().population, population);
    }
}

#[test]
fn every_draft_is_shown_and_none_is_discarded_without_a_yes() {
    let (mut window, storage) = with_two_drafts();
    double_click_on(&mut window, "Discard Untitled, 3 cells");
    assert!(window.shows("This cannot be undone"));
    assert_eq!(window.workspace().unsaved_work().len(), 2);
    window.click("Discard");
    window.workspace().close().unwrap();
    let window = Window::start(DESKTOP, &storage, NoDialogs, None);
    assert!(window.shows("Restore Untitled, 2 cells") && !window.shows("3 cells"));
}

#[test]
fn shift_and_delete_does_not_cut() {
    let key = |pressed| Event::Key {
        key: Key::Delete,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::SHIFT,
    };
    let mut window = Window::with(GLIDER);
    window.key_with(Modifiers::COMMAND, Key::A);
    window.send([key(true), Event::Cut, key(false)]);
    assert_eq!((window.status().population, &*window.clipboard), (5.into(), ""));
    window.send([Event::Cut]);
    assert_eq!(window.status().population, 0);
}

#[test]
fn a_stamp_is_moved_and_placed_by_keys() {
    let mut window = Window::with("x = 1, y = 1\no!");
    window.send([Event::Paste("x = 1, y = 1\no!".into())]);
    (0..2).for_each(|_| window.key_with(Modifiers::SHIFT, Key::ArrowRight));
    window.key(Key::Enter);
    assert_eq!((window.shape(), window.status().running), (shape("x = 3, y = 1\nobo!"), false));
}

#[test]
fn the_library_and_the_help_scroll_by_keys() {
    let mut window = Window::with(GLIDER);
    let last =
        |window: &Window| window.harness.query_all_by_label_contains("Stamp ").last().unwrap().accesskit_node().label();
    let first_page = last(&window);
    window.key(Key::PageDown);
    assert_ne!(last(&window), first_page);
    window.key(Key::PageUp);
    assert_eq!(last(&window), first_page);
    window.type_text("l");
    (0..40).for_each(|_| window.key(Key::Tab));
    assert_ne!(last(&window), first_page);

    let mut window = Window::first_screen(PHONE);
    window.type_text("?");
    let top = window.control("Zoom out, in").rect().top();
    window.key(Key::ArrowDown);
    assert!(window.control("Zoom out, in").rect().top() < top);
}

#[test]
fn a_finger_drags_a_stamp_and_a_tap_places_it() {
    let mut window = Window::start(PHONE, &MemoryStorage::default(), NoDialogs, Some(Source::Text(GLIDER.into())));
    window.send([Event::Paste("x = 2, y = 2\n2o$2o!".into())]);
    let (centre, aside) = (window.centre(), window.centre() + vec2(100.0, 0.0));
    touch(&mut window, &[centre, aside]);
    assert_eq!((window.status().population, window.status().stamping()), (5.into(), true));
    touch(&mut window, &[aside]);
    assert_eq!((window.status().population, window.status().stamping()), (9.into(), false));

    let speed = window.status().speed.index();
    window.click("Faster");
    assert_eq!(window.status().speed.index(), speed + 1);
    window.click("Help");
    assert!(window.shows("Two fingers") && !window.shows("Ctrl"));
}
