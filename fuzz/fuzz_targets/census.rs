//! Any text is a census or is refused, and a census can be merged and saved.
#![no_main]

use lifewright_core::analysis::Census;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines().filter_map(|line| Census::from_json(line).ok());
    let Some(mut sum) = lines.next() else { return };
    for other in lines {
        let _ = sum.merge(&other);
    }
    let json = sum.to_json();
    assert_eq!(Census::from_json(&json).map(|again| again.to_json()), Ok(json));
});
