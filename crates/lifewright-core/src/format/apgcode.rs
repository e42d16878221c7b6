//! Catagolue's apgcodes: a prefix, then the cells in strips 5 rows high, a character for each column.

use super::canvas::Canvas;
use super::context::Context;
use super::draft::{Draft, Found};
use super::error::quoted;
use super::text::{Lines, bare};
use super::{Format, ReadError, WriteError};
use crate::analysis::Identifier;
use crate::pattern::set_bits;
use crate::{Budget, Document, Pattern};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The text that follows the prefix, for the cells in this one orientation.
pub(crate) fn encode(cells: impl IntoIterator<Item = (i64, i64)>) -> String {
    let mut cells: Vec<_> = cells.into_iter().collect();
    let (left, top) = cells.iter().fold((i64::MAX, i64::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    let place = |&(x, y): &(i64, i64)| ((y - top) / 5, x - left);
    cells.sort_unstable_by_key(place);
    let (mut text, mut strip, mut next) = (String::new(), 0, 0);
    for column in cells.chunk_by(|a, b| place(a) == place(b)) {
        let (row, x) = place(&column[0]);
        while strip < row {
            text.push('z');
            (strip, next) = (strip + 1, 0);
        }
        while next < x {
            let gap = (x - next).min(39) as usize;
            text.push(['0', 'w', 'x', 'y'][gap.min(4) - 1]);
            text.extend(gap.checked_sub(4).map(|count| char::from(DIGITS[count])));
            next += gap as i64;
        }
        text.push(DIGITS[column.iter().fold(0, |bits, (_, y)| bits | 1 << ((y - top) % 5))].into());
        next += 1;
    }
    text
}

/// The cells of a whole code, such as `xq4_153`, with their corner at (0, 0).
fn cells(code: &str, context: &Context) -> Result<Pattern, ReadError> {
    let bad = |cause: &str| ReadError::malformed(format!("the apgcode {} {cause}", quoted(code)));
    let lower = code.to_ascii_lowercase();
    let (prefix, text) = lower.split_once('_').filter(|_| has_cells(&lower)).ok_or_else(|| bad("holds no cells"))?;
    if text.contains('_') {
        return Err(bad("has more than two states, which only lifelib can read; use the pattern's RLE"));
    }
    let (mut canvas, mut x, mut y) = (Canvas::new(context), 0, 0);
    let mut digits =
        text.chars().map(|symbol| symbol.to_digit(36).ok_or_else(|| bad(&format!("cannot hold {symbol:?}"))));
    while let Some(digit) = digits.next().transpose()? {
        match digit {
            32 | 33 => x += i64::from(digit) - 30,
            34 => x += 4 + i64::from(digits.next().ok_or_else(|| bad("is cut short"))??),
            35 => (x, y) = (0, y + 5),
            column => {
                set_bits(column.into()).try_for_each(|bit| canvas.run(x, y + bit as i64, 1, 1))?;
                x += 1;
            }
        }
    }
    let pattern = canvas.finish();
    let stated = prefix.strip_prefix("xs").and_then(|count| count.parse::<u64>().ok());
    if text.is_empty() || stated.is_some_and(|count| pattern.population() != count) {
        return Err(bad(&format!("is damaged or cut short: it has {} cells", pattern.population())));
    }
    Ok(pattern)
}

fn has_cells(code: &str) -> bool {
    ["xs", "xp", "xq"].iter().any(|kind| is_numbered(code, kind))
}

/// Whether the code starts with `kind`, a number and `_`.
fn is_numbered(code: &str, kind: &str) -> bool {
    let number = code.strip_prefix(kind).and_then(|rest| rest.split_once('_')).map_or("", |(number, _)| number);
    !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
}

/// The code and the rule of a line that is an apgcode, perhaps with a rule after it or within a link to Catagolue.
pub(super) fn find(line: &str) -> Option<(&str, &str)> {
    let path = line.split_once("/object/").map_or(line, |(_, path)| path).split(['?', '#']).next()?;
    let (code, rule) = path.split_once(['/', ' ', '\t']).unwrap_or((path, ""));
    let lower = code.get(..code.len().min(32))?.to_ascii_lowercase();
    let is_empty_code =
        is_numbered(&lower, "yl") || ["zz_", "ov_", "pathological"].iter().any(|kind| lower.starts_with(kind));
    let rule = rule.trim_matches([' ', '\t', '/']);
    let is_rule = rule.is_empty() || !rule.contains(' ') && rule.contains(|symbol: char| symbol.is_ascii_digit());
    ((has_cells(&lower) || is_empty_code) && is_rule).then_some((code, rule))
}

/// Reads every line that is an apgcode.
pub(super) fn read(lines: &mut Lines, context: &Context) -> Result<Found, ReadError> {
    let (mut drafts, mut draft) = (Vec::new(), Draft::new(Format::Apgcode));
    while let Some(line) = lines.next()? {
        let Some((code, rule)) = find(bare(&line)) else {
            draft.preamble(&line, lines.number(), context)?;
            continue;
        };
        context.spend(Draft::BYTES + code.len() as u64)?;
        draft.set_rule(rule, lines.number());
        let draft = std::mem::replace(&mut draft, Draft::new(Format::Apgcode));
        let result = cells(code, context).map(|pattern| Draft { pattern, ..draft });
        drafts.push((code.into(), result.map_err(|error| error.at(lines.number()))));
    }
    Ok(Found { drafts, first_leads: true })
}

/// The code of a still life, an oscillator or a spaceship, which has to be run to find it.
pub(super) fn of(document: &Document, budget: &Budget) -> Result<String, WriteError> {
    if !document.rule().topology().is_endless() {
        return Err(WriteError::NotPeriodic);
    }
    let answer = Identifier::new(document).work(budget).map_err(|_| WriteError::NotPeriodic)?;
    answer.ok_or(WriteError::Cancelled)?.apgcode().map(Into::into).ok_or(WriteError::NotPeriodic)
}
