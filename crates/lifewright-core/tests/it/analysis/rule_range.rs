use lifewright_core::{Document, Pattern, Rule, Universe, library};

use super::identify;

const LETTERS: [&str; 9] = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""];

/// Each isotropic condition, such as `B3i`, with whether the rule has it.
fn conditions(rule: &Rule) -> Vec<(char, String, bool)> {
    let text = rule.to_string();
    let mut all = Vec::new();
    for (side, part) in "BS".chars().zip(text.split('/')) {
        for (count, letters) in ('0'..='8').zip(LETTERS) {
            let listed = part.split_once(count).map(|(_, rest)| rest.split(char::is_numeric).next().unwrap());
            let has =
                |letter: &str| listed.is_some_and(|it| it.is_empty() || it.starts_with('-') != it.contains(letter));
            let letters: Vec<String> =
                if letters.is_empty() { vec![String::new()] } else { letters.chars().map(String::from).collect() };
            all.extend(letters.iter().map(|letter| (side, format!("{count}{letter}"), has(letter))));
        }
    }
    all
}

fn rule_of(conditions: &[(char, String, bool)]) -> Rule {
    let side = |side| conditions.iter().filter(|it| it.0 == side && it.2).map(|it| it.1.as_str()).collect::<String>();
    format!("B{}/S{}", side('B'), side('S')).parse().unwrap()
}

fn phases(cells: &Pattern, rule: Rule, period: u64) -> Vec<Pattern> {
    let mut universe = Universe::new(&Document::new(cells.clone(), rule)).unwrap();
    (0..period).map(|_| universe.advance(1).map(|()| universe.pattern()).unwrap()).collect()
}

#[test]
fn a_condition_can_be_changed_exactly_if_it_lies_between_the_least_and_the_greatest_rule() {
    for name in ["block", "glider", "pulsar"] {
        let document = library::find(name).unwrap();
        let answer = identify(&document);
        let ((least, greatest), period) = (answer.rule_range().unwrap(), answer.period().unwrap().to_u64().unwrap());
        let (own, wanted) = (conditions(document.rule()), phases(document.pattern(), document.rule().clone(), period));
        // The first is B0, which changes the background.
        for (index, (least, greatest)) in conditions(&least).iter().zip(conditions(&greatest)).enumerate().skip(1) {
            let mut changed = own.clone();
            changed[index].2 ^= true;
            let is_same = phases(document.pattern(), rule_of(&changed), period) == wanted;
            assert_eq!(is_same, least.2 != greatest.2, "{name} {least:?}");
        }
    }
    assert_eq!(identify(&library::find("R-pentomino").unwrap()).rule_range(), None);
}
