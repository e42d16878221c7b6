//! Any text is a `.rule` file or is refused, and a rule reads back from its source.
#![no_main]

use lifewright_core::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = Rule::from_source(text) else { return };
    assert_eq!(rule.source().map(Rule::from_source), Some(Ok(rule.clone())));
    lifewright_fuzz::try_rule(rule);
});
