//! Any text is a rule or is refused, and a rule reads back from what it displays.
#![no_main]

use lifewright_core::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = text.parse::<Rule>() else { return };
    assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
    if rule.range() <= 20 {
        lifewright_fuzz::try_rule(rule);
    }
});
