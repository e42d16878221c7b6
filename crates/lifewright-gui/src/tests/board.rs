use eframe::egui::{MouseWheelSource, MouseWheelUnit, TouchDeviceId, TouchId, TouchPhase};

use super::*;

#[test]
fn a_click_toggles_a_cell_and_undo_takes_it_back() {
    let mut window = Window::empty();
    let place = window.centre();
    for population in [1, 0] {
        window.click_at(place);
        assert_eq!(window.status().population, population);
    }
    window.key_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.status().population, 1);
    assert!(window.shows(": alive"));
    window.click("Redo");
    assert_eq!(window.status().population, 0);
}

#[test]
fn a_quick_drag_keeps_its_corner_and_has_no_gaps() {
    let mut window = Window::empty();
    let (start, side) = (window.centre() + vec2(2.0, 2.0), window.cell_side());
    window.drag(PointerButton::Primary, &[start, start + side * vec2(4.0, 0.0), start + side * vec2(4.0, 2.0)]);
    assert_eq!(window.shape(), shape("5o$4bo$4bo!"));
}

#[test]
fn a_click_that_closes_a_menu_does_not_draw() {
    let mut window = Window::empty();
    window.click("File");
    window.click_at(window.centre());
    assert!(!window.shows("Export a picture"));
    assert_eq!(window.status().population, 0);
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_the_right_button_pans() {
    let mut window = Window::with(GLIDER);
    let (place, side) = (window.centre() + vec2(205.0, 103.0), window.cell_side());
    window.send([Event::PointerMoved(place)]);
    let cell = window.status().pointer;
    let (unit, phase, source) = (MouseWheelUnit::Point, TouchPhase::Move, MouseWheelSource::Unknown);
    window.send([Event::MouseWheel { unit, delta: vec2(0.0, -120.0), phase, source, modifiers: Modifiers::NONE }]);
    window.harness.run_steps(10);
    assert!((window.cell_side() / side - 0.5).abs() < 0.01);
    assert_eq!(window.status().pointer, cell);

    window.drag(PointerButton::Secondary, &[place, place - vec2(300.0, 200.0)]);
    assert_eq!(window.status().pointer, cell);
    assert_eq!(window.status().population, 5);
}

#[test]
fn a_second_finger_takes_back_the_stroke_and_pinches() {
    let mut window = Window::empty();
    let (centre, side) = (window.centre(), window.cell_side());
    let finger = |id, phase, x| Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(id),
        phase,
        pos: centre + vec2(x, 0.0),
        force: None,
    };
    let pointer = |pressed, x| Event::PointerButton {
        pos: centre + vec2(x, 0.0),
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    window.send([pointer(true, -100.0), finger(1, TouchPhase::Start, -100.0)]);
    assert_eq!(window.status().population, 1);
    window.send([finger(2, TouchPhase::Start, 100.0)]);
    window.send([
        Event::PointerMoved(centre - vec2(50.0, 0.0)),
        finger(1, TouchPhase::Move, -50.0),
        finger(2, TouchPhase::Move, 50.0),
    ]);
    window.send([
        finger(2, TouchPhase::End, 50.0),
        Event::PointerMoved(centre),
        pointer(false, 0.0),
        finger(1, TouchPhase::End, 0.0),
    ]);
    assert_eq!(window.status().population, 0);
    assert!((window.cell_side() / side - 0.5).abs() < 0.01);
}

#[test]
fn a_selection_is_turned_cut_and_pasted_through_the_clipboard() {
    let mut window = Window::with("3o$o!");
    window.click("Select");
    let board = window.control("Board").rect().shrink(80.0);
    window.drag(PointerButton::Primary, &[board.left_top(), board.right_bottom()]);
    window.click("Flip X");
    assert_eq!(window.shape(), shape("3o$2bo!"));
    window.type_text(">");
    assert_eq!(window.shape(), shape("bo$bo$2o!"));

    window.send([Event::Cut]);
    assert_eq!(window.status().population, 0);
    assert_eq!(shape(&window.clipboard), shape("bo$bo$2o!"));
    window.send([Event::Paste(GLIDER.into())]);
    window.click_at(window.centre());
    assert_eq!(window.shape(), shape(GLIDER));
}

#[test]
fn a_stamp_turns_before_it_is_put_down() {
    let mut window = Window::empty();
    window.fill("Search the library", "blinker");
    window.click("Stamp Blinker into the pattern");
    assert!(window.shows("Click or Enter to place"));
    window.click("Rotate");
    window.click_at(window.centre());
    let blinker = lifewright_core::library::find("blinker").unwrap();
    assert_eq!(window.shape(), at_origin(&blinker.pattern().transform(lifewright_core::Transform::RotateRight)));
}

#[test]
fn a_rule_of_many_states_has_a_state_picker() {
    let mut window = Window::with(GLIDER);
    assert!(!window.shows("State to draw"));
    window = Window::with("x = 1, y = 1, rule = WireWorld\nA!");
    window.click("Clear");
    window.menu("State to draw", "State 3  wire");
    window.click_at(window.centre());
    assert_eq!(window.shape().get(0, 0), 3);
}
