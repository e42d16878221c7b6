use super::*;

#[test]
fn tabs_appear_with_the_second_pattern_and_can_be_compared() {
    let mut window = Window::with(GLIDER);
    assert!(!window.shows("Compare") && !window.shows("Tab "));
    window.menu("File", "New tab");
    window.send([Event::Paste("#N Row\nx = 3, y = 1\n3o!".into())]);
    window.click("Compare");
    assert!(window.shows("0 only here") && window.shows("2 only in Untitled"));
    window.click("Tab Untitled");
    assert_eq!(window.shape(), shape(GLIDER));
    window.click("Close Row");
    assert!(!window.shows("Compare"));
}

#[test]
fn a_stamp_has_buttons_for_its_phase_its_mode_and_find_on_any_screen() {
    for size in [DESKTOP, PHONE] {
        let document = Source::Document(Box::new(Document::parse("3o3bo$6bo$6bo!").unwrap()), None);
        let mut window = Window::start(size, &MemoryStorage::default(), NoDialogs, Some(document));
        window.send([Event::Paste("3o!".into())]);
        window.click("Later");
        window.menu("Paste mode", "Xor: switches the cells beneath its own");
        let stamp = window.status().stamp.unwrap();
        assert_eq!((stamp.phase, stamp.mode.name()), (1, "Xor"));
        assert!(["Earlier", "Find"].iter().all(|name| (0.0..size.x).contains(&window.control(name).rect().center().x)));
        window.click("Find");
        assert!(window.shows("Found in 2 places"));
        window.click("Delete all");
        assert!(window.shape().is_empty());
    }
}

#[test]
fn the_library_s_key_starts_a_new_search() {
    let mut window = Window::with(GLIDER);
    for name in ["Snark", "Block"] {
        window.type_text("l");
        window.settle();
        window.type_text(name);
        window.key(Key::Enter);
        window.settle();
        assert_eq!(window.status().title, name);
    }
}
