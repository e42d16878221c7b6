//! Larger than Life: rules that count the live cells of a wide neighbourhood.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::bits::{self, Background, CENTRE, NW, Neighbours};
use super::error::ParseError;
use super::neighbourhood::{Neighbourhood, Tiling, hexadecimal, places, without_tiling};
use super::stencil::Stencil;
use super::{Definition, Transition, parse_states};

const EXAMPLE: &str = "write it like R5,C0,M1,S34..58,B34..45,NM or like R2,C2,S4-8,B5-7";

/// A set of counts, as intervals that are in order and do not touch.
pub(crate) type Counts = Vec<RangeInclusive<i64>>;

/// A rule that depends on a *count*: the sum, over a neighbourhood, of each cell's weight times that of its state.
#[derive(Debug)]
pub(crate) struct RangeRule {
    pub(crate) neighbourhood: Neighbourhood,
    /// Each is at most 15. Without them state 1 weighs 1, and the others nothing.
    pub(crate) state_weights: Option<Vec<u8>>,
    /// Above 2, a cell that does not survive ages through the other states, as in Generations.
    pub(crate) states: u16,
    /// The counts for birth and for survival, the centre included, from an even generation and from an odd one.
    pub(crate) counts: [[Counts; 2]; 2],
    /// Every count lies within these.
    pub(crate) possible: RangeInclusive<i64>,
    stencil: OnceLock<Stencil>,
}

impl RangeRule {
    pub(crate) fn stencil(&self) -> &Stencil {
        self.stencil.get_or_init(|| Stencil::new(&self.neighbourhood))
    }
}

/// A rule as it is written.
struct Written {
    range: u32,
    states: u16,
    counts_itself: bool,
    survival: Counts,
    birth: Counts,
    /// What follows the N, with the weights of the states.
    code: String,
}

/// Reads lower-case text in any of the three notations.
pub(super) fn parse(text: &str) -> Result<Definition, ParseError> {
    let written = if text.starts_with('r') { labelled(text)? } else { five_numbers(text)? };
    Ok(Definition { is_larger_than_life: true, ..written.define()? })
}

fn number(digits: &str) -> Result<u32, ParseError> {
    digits.parse().map_err(|_| EXAMPLE.into())
}

fn interval(low: &str, high: &str) -> Result<RangeInclusive<i64>, ParseError> {
    let (low, high) = (number(low)?.into(), number(high)?.into());
    if low <= high {
        Ok(low..=high)
    } else {
        Err(ParseError::new(format!("the counts {low} to {high} are the wrong way round")))
    }
}

fn five_numbers(text: &str) -> Result<Written, ParseError> {
    let [range, b1, b2, s1, s2] = text.split(',').collect::<Vec<_>>()[..] else { return Err(EXAMPLE.into()) };
    let (birth, survival) = (vec![interval(b1, b2)?], vec![interval(s1, s2)?]);
    Ok(Written { range: number(range)?, states: 2, counts_itself: true, survival, birth, code: "m".into() })
}

fn labelled(text: &str) -> Result<Written, ParseError> {
    let mut rule =
        Written { range: 0, states: 2, counts_itself: false, survival: vec![], birth: vec![], code: "m".into() };
    let mut labels = String::new();
    for field in text.split(',') {
        if labels.ends_with('n')
            && rule.code.starts_with('w')
            && !rule.code.contains(',')
            && text.ends_with(&format!("{},{field}", rule.code))
        {
            rule.code = format!("{},{field}", rule.code);
            continue;
        }
        let value = field.strip_prefix(|first: char| first.is_ascii_alphabetic()).unwrap_or(field);
        let label = &field[..field.len() - value.len()];
        if !label.is_empty() && labels.contains(label) {
            return Err(ParseError::new(format!("{} is given twice", label.to_ascii_uppercase())));
        }
        labels += label;
        let list = if labels.ends_with('s') { &mut rule.survival } else { &mut rule.birth };
        match (label, value) {
            ("r", _) => rule.range = number(value)?,
            ("c", "0" | "1") | ("m", "0") => {}
            ("c", _) => rule.states = parse_states(value)?,
            ("m", "1") => rule.counts_itself = true,
            ("n", _) => rule.code = value.into(),
            (_, "") if labels.ends_with(['s', 'b']) => {}
            _ if labels.ends_with(['s', 'b']) => {
                let (low, high) = value.split_once("..").or(value.split_once('-')).unwrap_or((value, value));
                list.push(interval(low, high)?);
            }
            _ => return Err(EXAMPLE.into()),
        }
    }
    if !labels.contains('s') || !labels.contains('b') {
        return Err(EXAMPLE.into());
    }
    Ok(Written { survival: merge(rule.survival), birth: merge(rule.birth), ..rule })
}

fn merge(mut runs: Counts) -> Counts {
    runs.sort_by_key(|run| *run.start());
    runs.dedup_by(|next, kept| {
        let touches = *next.start() <= kept.end().saturating_add(1);
        if touches {
            *kept = *kept.start()..=*kept.end().max(next.end());
        }
        touches
    });
    runs
}

/// The `possible` counts that are not in `runs`.
fn complement(runs: &Counts, possible: &RangeInclusive<i64>) -> Counts {
    let starts = [*possible.start()].into_iter().chain(runs.iter().map(|run| run.end() + 1));
    let ends = runs.iter().map(|run| *run.start()).chain([possible.end() + 1]);
    starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| start..=end - 1).collect()
}

/// The counts of `runs` with `added` to each, as far as they are from `least` to `most`.
fn shift(runs: &Counts, added: i64, [least, most]: [i64; 2]) -> Counts {
    let shifted = runs.iter().map(|run| least.max(run.start() + added)..=most.min(run.end() + added));
    shifted.filter(|run| !run.is_empty()).collect()
}

fn contains(runs: &Counts, count: i64) -> bool {
    runs.iter().any(|run| run.contains(&count))
}

impl Written {
    /// The neighbourhood, and the weights of the states if they are given.
    fn weights(&self) -> Result<(Neighbourhood, Option<Vec<u8>>), ParseError> {
        let Some((code, rest)) = self.code.split_once(',') else {
            return Ok((Neighbourhood::parse(&self.code, self.range)?, None));
        };
        let (digits, _) = without_tiling(rest);
        let neighbourhood = Neighbourhood::parse(&format!("{code}{}", &rest[digits.len()..]), self.range)?;
        match hexadecimal(digits)? {
            weights if weights.len() == usize::from(self.states) => Ok((neighbourhood, Some(weights))),
            weights => {
                Err(ParseError::new(format!("it has {} states, and weights for {}", self.states, weights.len())))
            }
        }
    }

    fn define(&self) -> Result<Definition, ParseError> {
        let (neighbourhood, state_weights) = self.weights()?;
        let values: Vec<i64> = state_weights.as_deref().unwrap_or(&[0, 1]).iter().map(|&value| value.into()).collect();
        let (lightest, heaviest) =
            values.iter().fold((values[0], 0), |(least, most), &value| (value.min(least), value.max(most)));
        let ([negative, positive], centre) = (neighbourhood.totals(), neighbourhood.weight(0, 0));
        // The least and the greatest count of a cell whose own state has this weight.
        let around = [negative * heaviest + positive * lightest, negative * lightest + positive * heaviest];
        let limits = |value: i64| around.map(|count| count + centre * value);

        // What a live cell adds to its own count as the rule is written: in list notation, and in this one.
        let listed = if self.code.starts_with(['w', 'g']) { centre * values[1] } else { 0 };
        let itself = listed + i64::from(self.counts_itself && !self.code.starts_with('w'));
        let most = around[1] + itself.max(centre * values[0]).max(0);
        if let Some(high) = self.survival.iter().chain(&self.birth).map(|run| *run.end()).find(|&high| high > most) {
            let size =
                if self.code.starts_with(['w', 'g']) { format!("weighs {most}") } else { format!("has {most} cells") };
            return Err(ParseError::new(format!("the neighbourhood {size}, so a count cannot reach {high}")));
        }
        let birth = shift(&self.birth, 0, limits(values[0]));
        let survival = shift(&self.survival, centre * values[1] - itself, limits(values[1]));
        let name = self.name(&birth, &shift(&survival, listed - centre * values[1], [0, most]));

        let (isotropic, tiling, states) = (neighbourhood.is_isotropic(), neighbourhood.tiling, self.states);
        if neighbourhood.reach == 1 && tiling != Tiling::Triangular && (states == 2 || state_weights.is_none()) {
            return Ok(Definition {
                isotropic,
                tiling,
                ..on_bit_planes(name, &neighbourhood, &values, states, [&birth, &survival])?
            });
        }
        let [empty, full] = [0, 1].map(|state| (negative + positive + centre) * values[state]);
        let possible = limits(lightest)[0].min(limits(heaviest)[0])..=limits(lightest)[1].max(limits(heaviest)[1]);
        let background = contains(&birth, empty);
        let counts = Background::steps(background, contains(&survival, full), states)?.map(|step| {
            let of_dead = |runs: &Counts| {
                runs.iter().rev().map(|run| empty + full - run.end()..=empty + full - run.start()).collect()
            };
            let halves =
                if step.alive_before { [&survival, &birth].map(of_dead) } else { [&birth, &survival].map(Vec::clone) };
            halves.map(|runs| if step.alive_after { complement(&runs, &possible) } else { runs })
        });
        let rule = RangeRule { neighbourhood, state_weights, states, counts, possible, stencil: OnceLock::new() };
        Ok(Definition { isotropic, tiling, background, ..Definition::new(name, Transition::Range(rule)) })
    }

    /// The notation that every Golly reads, if there is one, and else the list notation, whose counts are given.
    fn name(&self, birth: &Counts, survival: &Counts) -> String {
        let (range, states, code) = (self.range, self.states, self.code.to_uppercase());
        for (middle, survival, birth) in
            [(u8::from(self.counts_itself), &self.survival, &self.birth), (0, survival, birth)]
        {
            if let ([survival], [birth], "M" | "N" | "C") = (&survival[..], &birth[..], &code[..]) {
                let [survival, birth] = [survival, birth].map(|run| format!("{}..{}", run.start(), run.end()));
                let states = if states == 2 { 0 } else { states };
                return format!("R{range},C{states},M{middle},S{survival},B{birth},N{code}");
            }
        }
        let [survival, birth] = [survival, birth].map(|runs| {
            let item = |(low, high)| if low == high { format!("{low}") } else { format!("{low}-{high}") };
            runs.iter().map(|run| item((run.start(), run.end()))).collect::<Vec<_>>().join(",")
        });
        let code = if code == "M" { String::new() } else { format!(",N{code}") };
        format!("R{range},C{states},S{survival},B{birth}{code}")
    }
}

/// A rule of range 1 as a truth table. `values` are the weights of the states, and `counts` those for birth and survival.
fn on_bit_planes(
    name: String,
    neighbourhood: &Neighbourhood,
    values: &[i64],
    states: u16,
    counts: [&Counts; 2],
) -> Result<Definition, ParseError> {
    let weights = || places(1).enumerate().map(|(at, (x, y))| (NW >> at, neighbourhood.weight(x, y)));
    let covers =
        |neighbours: Neighbours| weights().all(|(bit, weight)| weight == 0 || bit & (neighbours.mask() | CENTRE) != 0);
    let fewer = if neighbourhood.tiling == Tiling::Hexagonal { Neighbours::Hexagonal } else { Neighbours::VonNeumann };
    bits::define(name, if covers(fewer) { fewer } else { Neighbours::Moore }, states, |cells| {
        let count = weights().map(|(bit, weight)| weight * values[usize::from(cells & bit != 0)]).sum();
        contains(counts[usize::from(cells & CENTRE != 0)], count)
    })
}
