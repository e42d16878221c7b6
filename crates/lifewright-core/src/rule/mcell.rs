//! Translates MCell's families of rules into notations that we run: B/S, MAP, or a rule file with a `@TREE`.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::error::excerpt;

/// The nine cells of a neighbourhood are numbered in reading order.
const CENTRE: usize = 4;
const WIREWORLD_TABLE: &str = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

pub(crate) struct Translated {
    pub(crate) name: String,
    /// The text that defines `name`, if that is no notation.
    pub(crate) rule_file: Option<String>,
}

impl Translated {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.into(), rule_file: None }
    }
}

/// The rule that a text stands for by itself, if it has the look of Vote, Weighted Life or a rules table.
pub(super) fn translate_typed(text: &str) -> Option<Result<Translated, String>> {
    let text: String = text.split_whitespace().collect::<String>().to_uppercase();
    let has_number_after =
        |key: &str, part: &str| part.strip_prefix(key).is_some_and(|rest| rest.parse::<i64>().is_ok());
    if has_number_after("VOTE", &text) {
        Some(translate("Vote for Life", &text["VOTE".len()..]))
    } else if text.split(',').any(|part| has_number_after("RS", part) || has_number_after("RB", part)) {
        Some(translate("Weighted Life", &text))
    } else {
        // Five numbers are Larger than Life.
        list::<u8>(&text, ',')
            .filter(|numbers| numbers.len() > 5 && matches!(numbers[..3], [1 | 2, 0 | 1, 0 | 1]))
            .map(|_| translate("Rules table", &text))
    }
}

/// The rule that `#GAME family` and `#RULE text` stand for, or what is wrong with them.
pub(crate) fn translate(family: &str, text: &str) -> Result<Translated, String> {
    let is_wireworld = |name: &str| name.eq_ignore_ascii_case("WireWorld");
    let translated = match family.to_lowercase().as_str() {
        "" | "life" if text.is_empty() => Some(Translated::named("B3/S23")),
        "" | "life" | "generations" | "larger than life" => (!text.is_empty()).then(|| Translated::named(text)),
        _ if is_wireworld(family) || is_wireworld(text) => Some(Translated::named("WireWorld")),
        "vote for life" => vote(text),
        "rules table" => rules_table(text),
        "weighted life" => weighted_life(text),
        "weighted generations" => weighted_generations(text),
        "general binary" => general_binary(text),
        "neumann binary" => neumann_binary(text),
        _ => return Err(format!("MCell's family of rules {:?} is not supported", excerpt(family))),
    };
    translated.ok_or_else(|| format!("{:?} is not a rule of MCell's family {:?}", excerpt(text), excerpt(family)))
}

/// `56789` gives the numbers of live cells, among all nine, that make a cell live.
fn vote(text: &str) -> Option<Translated> {
    let counts: Vec<_> = text.chars().map(|digit| digit.to_digit(10)).collect::<Option<_>>()?;
    Some(birth_and_survival(|is_live, neighbours| counts.contains(&(u32::from(is_live) + neighbours)), 8))
}

/// Three flags (von Neumann if 2, the centre counts, all odd states count), then for each state ten next states, one
/// for each count.
fn rules_table(text: &str) -> Option<Translated> {
    if text.trim_end_matches([',', '0']) == WIREWORLD_TABLE {
        return Some(Translated::named("WireWorld"));
    }
    let numbers: Vec<u8> = list(text, ',')?;
    let (&[neighbourhood, counts_centre, counts_odd], table) = numbers.split_first_chunk()?;
    let states = table.len().div_ceil(10).max(usize::from(*table.iter().max()?) + 1).max(2);
    let counts = |state: usize| i64::from(state == 1 || counts_odd == 1 && state % 2 == 1);
    let next = |state: usize, neighbours: i64| {
        let at = 10 * state + (neighbours + i64::from(counts_centre == 1) * counts(state)) as usize;
        table.get(at).filter(|_| at > 0).map_or(0, |&next| usize::from(next))
    };
    let neighbours = if neighbourhood == 2 { 4 } else { 8 };
    match states {
        2 => Some(birth_and_survival(|is_live, count| next(is_live.into(), count.into()) == 1, neighbours)),
        _ => tree(states, |cell, state| counts(state) * i64::from(neighbours == 8 || cell % 2 == 1), next),
    }
}

/// `NW5,NN2,...,HI3,RS10,RB7` gives the weight of each cell, the states, and the sums for survival and birth.
fn weighted_life(text: &str) -> Option<Translated> {
    let (mut weights, mut states, mut survival, mut birth) = ([1, 1, 1, 1, 0, 1, 1, 1, 1], 2, Vec::new(), Vec::new());
    for part in text.to_uppercase().split_terminator(',') {
        let (key, value) = part.trim().split_at_checked(2)?;
        let value = i64::from(value.parse::<i16>().ok()?);
        match key {
            "HI" => states = value,
            "RS" => survival.push(value),
            "RB" => birth.extend((value > 0).then_some(value)),
            _ => {
                weights
                    [["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"].iter().position(|&cell| cell == key)?] =
                    value
            }
        }
    }
    Some(map(states, |live| {
        let sum: i64 = (0..9).filter(|&cell| live[cell]).map(|cell| weights[cell]).sum();
        if live[CENTRE] { &survival } else { &birth }.contains(&sum.max(0))
    }))
}

/// `WeightedGen,C4,SW0;2;0;1,PW1;...,RS6;7,RB4` weighs each state and each neighbour, and cells age as in Generations.
fn weighted_generations(text: &str) -> Option<Translated> {
    let values = |key: &str| list::<u8>(text.split(',').find_map(|part| part.strip_prefix(key))?, ';');
    let (by_state, by_cell) = (values("SW")?, <[u8; 8]>::try_from(values("PW")?).ok()?);
    let (states, survival, birth) = (usize::from(*values("C")?.first()?), values("RS")?, values("RB")?);
    let weight = |cell: usize, state: usize| {
        i64::from(by_cell[cell - usize::from(cell > CENTRE)]) * i64::from(by_state.get(state).copied().unwrap_or(0))
    };
    tree(states, weight, |state, sum| match state {
        0 => birth.iter().any(|&wanted| sum == i64::from(wanted)).into(),
        1 if survival.iter().any(|&wanted| sum == i64::from(wanted)) => 1,
        _ => (state + 1) % states,
    })
}

/// `C0,NM,Sa3b...,B...` gives the states, the neighbourhood, and runs of no (`a`) and yes (`b`) for survival and birth.
/// They are indexed by the neighbours, clockwise from north in the lowest bit.
fn general_binary(text: &str) -> Option<Translated> {
    let part = |key: char| text.split(',').find_map(|part| part.strip_prefix(key));
    let answers = |key: char| {
        part(key)?.split_inclusive(['a', 'b']).try_fold(Vec::new(), |mut answers, run| {
            let count = run.strip_suffix(['a', 'b'])?;
            let count = if count.is_empty() { 1 } else { count.parse().ok()? };
            answers.extend(std::iter::repeat_n(run.ends_with('b'), count).take(256 - answers.len()));
            Some(answers)
        })
    };
    let (survival, birth) = (answers('S')?, answers('B')?);
    let clockwise: &[usize] = if part('N')? == "N" { &[1, 5, 7, 3] } else { &[1, 2, 5, 8, 7, 6, 3, 0] };
    Some(map(part('C')?.parse().ok()?, |live| {
        let index = clockwise.iter().rev().fold(0, |index, &cell| 2 * index + usize::from(live[cell]));
        if live[CENTRE] { &survival } else { &birth }.get(index) == Some(&true)
    }))
}

/// The number of states, then the next state for each number whose digits are the centre, north, east, south and west.
fn neumann_binary(text: &str) -> Option<Translated> {
    let digits: Vec<_> = text.chars().map(|digit| Some(digit.to_digit(5)? as usize)).collect::<Option<_>>()?;
    let (&states, table) = digits.split_first().filter(|(states, table)| table.len() == states.pow(5))?;
    let weights = [0, states.pow(3), 0, 1, 0, states.pow(2), 0, states, 0];
    tree(states, |cell, state| (weights[cell] * state) as i64, |state, sum| table[state * states.pow(4) + sum as usize])
}

fn list<T: std::str::FromStr>(text: &str, separator: char) -> Option<Vec<T>> {
    text.split_terminator(separator).map(|number| number.trim().parse().ok()).collect()
}

/// The B/S rule in which `lives` is asked whether a cell is live and how many of its 4 or 8 `neighbours` are.
fn birth_and_survival(lives: impl Fn(bool, u32) -> bool, neighbours: u32) -> Translated {
    let digits =
        |is_live| (0..=neighbours).filter(|&count| lives(is_live, count)).map(|count| count.to_string()).collect();
    let [birth, survival]: [String; 2] = [false, true].map(digits);
    Translated::named(&format!("B{birth}/S{survival}{}", if neighbours == 4 { "V" } else { "" }))
}

/// The MAP rule in which `lives` is asked which of the nine cells are live. With more states than two, cells age.
fn map(states: i64, lives: impl Fn([bool; 9]) -> bool) -> Translated {
    const BASE_64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let bit = |index: usize| index < 512 && lives(std::array::from_fn(|cell| index >> (8 - cell) & 1 == 1));
    let digit =
        |at: usize| char::from(BASE_64[(0..6).fold(0, |digit, next| 2 * digit + usize::from(bit(6 * at + next)))]);
    let suffix = if states > 2 { format!("/{states}") } else { String::new() };
    Translated::named(&format!("MAP{}{suffix}", (0..86).map(digit).collect::<String>()))
}

/// The rule file in which the `next` state follows from the cell's state and the sum of its neighbours' weights.
/// `weight` is asked for a cell and its state. `None` if the tree would be huge.
fn tree(states: usize, weight: impl Fn(usize, usize) -> i64, next: impl Fn(usize, i64) -> usize) -> Option<Translated> {
    const ORDER: [usize; 8] = [0, 2, 6, 8, 1, 3, 5, 7];
    const MAX_ENTRIES: usize = 1 << 16;
    // A node stands for the sum of the neighbours that have been looked at.
    let mut levels = vec![vec![0]];
    for cell in ORDER {
        let sums = levels.last()?.iter().flat_map(|sum| (0..states).map(|state| *sum + weight(cell, state)));
        let mut sums: Vec<i64> = sums.collect();
        sums.sort_unstable();
        sums.dedup();
        levels.push(Some(sums).filter(|sums| states > 1 && sums.len() * states <= MAX_ENTRIES)?);
    }
    let (mut nodes, mut numbers) = (String::new(), FxHashMap::default());
    for (seen, sums) in levels.iter().enumerate().rev() {
        for &sum in sums {
            let entry = |state| {
                ORDER
                    .get(seen)
                    .map_or_else(|| next(state, sum), |&cell| numbers[&(seen + 1, sum + weight(cell, state))])
            };
            let entries: Vec<_> = (0..states).map(|state| entry(state).to_string()).collect();
            writeln!(nodes, "{} {}", 9 - seen, entries.join(" ")).ok()?;
            numbers.insert((seen, sum), numbers.len());
        }
    }
    let name = format!("MCell-{:.8x}", Sha256::digest(&nodes));
    let head = format!("@RULE {name}\n@TREE\nnum_states={states}\nnum_neighbors=8\nnum_nodes={}\n", numbers.len());
    Some(Translated { name, rule_file: Some(head + &nodes) })
}
