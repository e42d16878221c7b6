use lifewright_core::analysis::{Census, CensusError};

use super::search::census;

const STORED: &str = include_str!("../../data/census-1.json");

#[test]
fn the_stored_sample_is_still_read_and_written() {
    let mut sum = census("B3/S23", "abc", 0..2);
    sum.merge(&census("B3/S23", "abc", 4..6)).unwrap();
    sum.merge(&census("B3/S23", "xyz", 0..1)).unwrap();
    assert_eq!(Census::from_json(STORED).as_ref(), Ok(&sum));
    assert_eq!(sum.to_json(), STORED.trim_end());
}

#[test]
fn without_ranges_the_soups_are_the_first() {
    let text = r#"{"format":1,"rule":"B3/S23","symmetry":"C1","seed":"abc","soups":1000,"census":[]}"#;
    assert_eq!(Census::from_json(text).unwrap().numbers("abc").first(), Some(&(0..1000)));
}

#[test]
fn a_damaged_census_is_refused_with_the_cause() {
    let cases = [
        ("\"format\":1", "\"format\":2", "needs a newer"),
        ("\"C1\"", "\"D8_1\"", "symmetry D8_1"),
        ("\"soups\":5", "\"soups\":6", "ranges hold 5"),
        ("[4,6]", "[1,3]", "overlap"),
        ("[4,6]", "[6,4]", "backwards"),
        ("\"other_ranges\":{\"xyz\"", "\"other_ranges\":{\"abc\"", "twice"),
        ("xp2_7", "xs4_33", "xs4_33 is listed twice"),
        ("\"count\":", "\"count\":-", "line 1"),
    ];
    for (right, wrong, cause) in cases {
        let error = Census::from_json(&STORED.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!((0..STORED.trim_end().len()).all(|cut| Census::from_json(&STORED[..cut]).is_err()));
}

#[test]
fn counts_never_wrap() {
    let huge = |seed: &str, soups: u64, count: u64| {
        let rows = format!(r#"[{{"apgcode":"xs4_33","count":{count}}}]"#);
        let text = format!(
            r#"{{"format":1,"rule":"B3/S23","symmetry":"C1","seed":"{seed}","soups":{soups},"census":{rows}}}"#
        );
        Census::from_json(&text).unwrap()
    };
    assert_eq!(huge("a", u64::MAX, 1).merge(&huge("b", 1, 1)), Err(CensusError::TooLarge));
    assert_eq!(huge("a", 1, u64::MAX).merge(&huge("b", 1, 1)), Err(CensusError::TooLarge));
}
