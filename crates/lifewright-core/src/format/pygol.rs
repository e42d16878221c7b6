//! pygol's JSON: one object that maps names to lists of `[row, column]`, or to rows of booleans.

use serde_json::{Deserializer, Map, Value};

use super::canvas::{Canvas, MAX_EXTENT};
use super::context::Context;
use super::draft::{Draft, Found};
use super::error::quoted;
use super::place::Anchor;
use super::text::{Lines, line_text, tidy};
use super::{Format, ReadError};

/// How many bytes of values a byte of JSON may become.
const GROWTH: u64 = 100;

/// Whether a text starts as `{"name": [`.
pub(super) fn opens(mut symbols: impl Iterator<Item = char>) -> bool {
    let mut next = || symbols.find(|symbol| !symbol.is_whitespace());
    if [next(), next()] != [Some('{'), Some('"')] {
        return false;
    }
    // A name may hold escaped quotes, so its end is known by what follows.
    let mut last = [' '; 3];
    std::iter::from_fn(next).take(1000).any(|symbol| {
        last = [last[1], last[2], symbol];
        last == ['"', ':', '[']
    })
}

pub(super) fn read(lines: &mut Lines, context: &Context) -> Result<Found, ReadError> {
    let (before, mut raw, mut tidied) = (lines.number(), String::new(), String::new());
    while let Some(line) = lines.next_raw()? {
        context.spend((line.len() as u64 + 1) * GROWTH)?;
        raw.extend([&line_text(line), "\n"]);
        tidied.extend([&tidy(line).unwrap_or_default(), "\n"]);
    }
    // Tidying would spoil the escapes in a name, so it is the second try.
    let parse = |text: &str| Deserializer::from_str(text).into_iter::<Map<_, _>>().next().unwrap_or(Ok(Map::new()));
    let patterns = parse(&raw).or_else(|_| parse(&tidied)).map_err(|error| match error.is_eof() {
        true => ReadError::cut_short("the JSON is incomplete"),
        false => {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            ReadError::malformed(format!("bad JSON: {cause}")).at(before + error.line() as u64)
        }
    })?;
    let drafts = patterns.iter().map(|(name, value)| (name.clone(), draft(name, value, context)));
    Ok(Found { drafts: drafts.collect(), first_leads: false })
}

fn draft(name: &str, value: &Value, context: &Context) -> Result<Draft, ReadError> {
    context.spend(Draft::BYTES)?;
    let bad = || {
        ReadError::malformed(format!("{} is neither a list of [row, column] nor rows of true and false", quoted(name)))
    };
    let rows = value
        .as_array()
        .and_then(|rows| rows.iter().map(Value::as_array).collect::<Option<Vec<_>>>())
        .ok_or_else(bad)?;
    let (mut draft, mut canvas) = (Draft::new(Format::Pygol), Canvas::new(context));
    if rows.iter().all(|row| row.len() == 2 && row.iter().all(Value::is_number)) {
        for row in rows {
            let (y, x) = whole(&row[0]).zip(whole(&row[1])).ok_or_else(bad)?;
            canvas.run(x, y, 1, 1)?;
        }
        draft.anchor = Anchor::Fixed;
    } else {
        for (row, y) in rows.iter().zip(0..) {
            for (cell, x) in row.iter().zip(0..) {
                let state =
                    cell.as_bool().map(i64::from).or_else(|| whole(cell)).filter(|state| (0..=1).contains(state));
                canvas.run(x, y, 1, state.ok_or_else(bad)? as u8)?;
            }
        }
        draft.anchor = Anchor::Picture(rows.iter().map(|row| row.len()).max().unwrap_or(0).into(), rows.len().into());
    }
    draft.notes.name = Some(name.into());
    Ok(Draft { pattern: canvas.finish(), ..draft })
}

fn whole(value: &Value) -> Option<i64> {
    let float = || value.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < 1e15).map(|float| float as i64);
    value.as_i64().or_else(float).filter(|number| (-MAX_EXTENT..=MAX_EXTENT).contains(number))
}
