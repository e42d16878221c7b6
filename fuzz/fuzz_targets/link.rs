//! Any text is a link or is refused, and the link to what it opens opens the same.
#![no_main]

use lifewright_fuzz::read_options;
use lifewright_session::Link;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(link) = Link::read(text, &read_options()) else { return };
    let Ok(fragment) = link.fragment() else { return };
    let again: Link = fragment.parse().unwrap_or_else(|error| panic!("{error} in {fragment}"));
    assert!((again.document.pattern(), again.view) == (link.document.pattern(), link.view), "{fragment}");
});
