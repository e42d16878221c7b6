use lifewright_core::analysis::{Census, CensusError};

use super::search::census;

const STORED: &str = include_str!("../../data/census-1.json");

const STORED_2: &str = include_str!("../../data/census-2.json");

fn sample() -> Census {
    let mut sum = census("B3/S23", "abc", 0..2);
    sum.merge(&census("B3/S23", "abc", 4..6)).unwrap();
    sum.merge(&census("B3/S23", "xyz", 0..1)).unwrap();
    sum
}

#[test]
fn the_stored_samples_are_still_read_and_written() {
    let (sum, first) = (sample(), Census::from_json(STORED).unwrap());
    assert_eq!(Census::from_json(STORED_2).as_ref(), Ok(&sum));
    assert_eq!(sum.to_json(), STORED_2.trim_end());
    assert_eq!(first.rows(), sum.rows());
    assert_eq!(["abc", "xyz"].map(|seed| first.numbers(seed)), ["abc", "xyz"].map(|seed| sum.numbers(seed)));
    assert_eq!(Census::from_json(&first.to_json()), Ok(first));
}

#[test]
fn a_sum_says_that_its_parts_were_classified_differently() {
    let mut sum = Census::from_json(STORED).unwrap();
    assert!(!sum.is_mixed());
    sum.merge(&census("B3/S23", "abc", 2..4)).unwrap();
    assert!(sum.is_mixed());
    assert_eq!(sum.classifiers().collect::<Vec<_>>(), [(1, 5), (2, 2)]);
    let later = Census::from_json(&STORED_2.replace("{\"2\":5}", "{\"3\":5}")).unwrap();
    assert_eq!(census("B3/S23", "abc", 2..4).merge(&later), Err(CensusError::UnknownClassifier(3)));
    let other = Census::from_json(&STORED_2.replace("C1", "D8_1")).unwrap();
    assert!(matches!(census("B3/S23", "abc", 2..4).merge(&other), Err(CensusError::DifferentSymmetries(..))));
}

#[test]
fn without_ranges_the_soups_are_the_first() {
    let text = r#"{"format":1,"rule":"B3/S23","symmetry":"C1","seed":"abc","soups":1000,"census":[]}"#;
    assert_eq!(Census::from_json(text).unwrap().numbers("abc").first(), Some(&(0..1000)));
}

#[test]
fn a_damaged_census_is_refused_with_the_cause() {
    let cases = [
        ("\"format\":1", "\"format\":3", "needs a newer"),
        ("\"C1\"", "\"D9\"", "symmetry D9"),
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
