//! Catagolue's apgcodes: a prefix, then the cells in strips 5 rows high, a character for each column.

use crate::apgcode::layers_of;
use crate::format::cells::Cells;
use crate::format::context::Context;
use crate::format::error::quoted;
use crate::format::lines::Lines;
use crate::format::parsed::{Entries, ParsedPattern};
use crate::format::signature::split_apgcode;
use crate::format::{Format, ReadError, WriteError};
use crate::memory::OutOfMemory;
use crate::pattern::set_bits;
use crate::periodic::{self, NoApgcode};
use crate::{Budget, Document, Pattern, Rule, RunError};

/// Reads every line that is an apgcode.
pub(in crate::format) fn read(lines: &mut Lines, context: &Context) -> Result<Entries, ReadError> {
    let (mut entries, mut parsed) = (Entries::default(), ParsedPattern::new(Format::Apgcode));
    while let Some(line) = lines.next()? {
        let Some((code, rule)) = split_apgcode(line.text.trim()) else {
            parsed.add_words(&line, context)?;
            continue;
        };
        parsed.set_rule(rule, line.number);
        let parsed = std::mem::replace(&mut parsed, ParsedPattern::new(Format::Apgcode));
        entries.push(code.into(), read_code(code, parsed, context).map_err(|error| error.at(line.number)), context)?;
    }
    Ok(entries.with_closing_lines(parsed))
}

/// A code has no end mark, so only running its cells shows that it is whole.
fn read_code(code: &str, parsed: ParsedPattern, context: &Context) -> Result<ParsedPattern, ReadError> {
    let bad = |cause: &str| format!("the apgcode {} {cause}", quoted(code));
    let lower = code.to_ascii_lowercase();
    let (prefix, text) = lower.split_once('_').unwrap_or_default();
    if !prefix.starts_with('x') {
        return Err(ReadError::malformed(bad("holds no cells")));
    }
    let given = [context.chosen_rule().transpose()?, context.own_rule(parsed.rule.as_ref()).ok()];
    let pattern = match given.iter().flatten().next() {
        _ if !text.contains('_') => decode(text, context)?,
        Some(rule) if rule.states() > 2 && rule.has_apgcodes() => decode_layers(text, rule.states(), context)?
            .ok_or_else(|| ReadError::needing_rule(bad(&format!("has a state that {rule} lacks"))))?,
        _ => {
            return Err(ReadError::needing_rule(bad(
                "has more than two states, which are read only in a Generations rule",
            )));
        }
    };
    if prefix.strip_prefix("xs").is_some_and(|count| count != pattern.population().to_string()) {
        return Err(ReadError::malformed(bad(&format!(
            "is damaged or cut short: it has {} cells",
            pattern.population()
        ))));
    }
    // A code of Life may also be the seed of a run in another rule.
    let mut rules: Vec<_> = given.iter().flatten().map(Rule::on_plane).chain([Rule::default()]).collect();
    rules.dedup();
    for rule in &rules {
        match code_of(&Document::new(pattern.clone(), rule.clone()), &context.options.budget) {
            Ok(found) if found.split('_').next() != Some(prefix) => {}
            Err(WriteError::NotPeriodic) if !pattern.is_empty() || prefix != "xs0" => {}
            Err(WriteError::Cancelled) => return Err(ReadError::cancelled()),
            Err(WriteError::OutOfMemory { limit }) => return Err(OutOfMemory { limit }.into()),
            _ => return Ok(ParsedPattern { pattern, ..parsed }),
        }
    }
    let cause = format!("is cut short, damaged or from another rule: in {} its cells are no {prefix}", rules[0]);
    Err(ReadError::needing_rule(bad(&cause)))
}

/// `None` if a cell is in layers that make no state.
fn decode_layers(text: &str, states: u16, context: &Context) -> Result<Option<Pattern>, ReadError> {
    let layers =
        text.split('_').take(u16::BITS as usize).map(|layer| decode(layer, context)).collect::<Result<Vec<_>, _>>()?;
    let (all, mut cells) = (layers.iter().fold(Pattern::empty(), |all, layer| &all | layer), Cells::new(context));
    for (x, y, _) in all.cells_i64().into_iter().flatten() {
        let bits = layers.iter().rev().fold(0, |bits, layer| bits << 1 | u16::from(layer.get(x, y)));
        let Some(state) = (1..=(states - 1) as u8).find(|&state| layers_of(state, states) == bits) else {
            return Ok(None);
        };
        cells.set(x, y, state)?;
    }
    Ok((layers.len() < u16::BITS as usize).then(|| cells.finish()))
}

/// The cells of the text after the prefix, with their corner at (0, 0).
fn decode(text: &str, context: &Context) -> Result<Pattern, ReadError> {
    let (mut cells, mut x, mut y) = (Cells::new(context), 0, 0);
    let mut digits = text.chars().map(|symbol| symbol.to_digit(36).ok_or_else(|| ReadError::unexpected(symbol)));
    while let Some(digit) = digits.next().transpose()? {
        match char::from_digit(digit, 36) {
            Some('w') => x += 2,
            Some('x') => x += 3,
            Some('y') => x += 4 + i64::from(digits.next().ok_or_else(|| ReadError::cut_short("the code ends in y"))??),
            Some('z') => (x, y) = (0, y + 5),
            _ => {
                set_bits(digit.into()).try_for_each(|bit| cells.set(x, y + bit as i64, 1))?;
                x += 1;
            }
        }
    }
    Ok(cells.finish())
}

pub(in crate::format) fn code_of(document: &Document, budget: &Budget) -> Result<String, WriteError> {
    periodic::apgcode(document, budget).map_err(|error| match error {
        NoApgcode::Cancelled => WriteError::Cancelled,
        NoApgcode::Run(RunError::OutOfMemory { limit }) => WriteError::OutOfMemory { limit },
        NoApgcode::NotPeriodic | NoApgcode::Run(_) => WriteError::NotPeriodic,
    })
}
