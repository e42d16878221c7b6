//! Golly's `.rule` files: their sections, and the colours.

use super::cells::CellRule;
use super::{Definition, RuleError, Transition, table, tree};

pub(super) const MAX_BYTES: usize = 64 << 20;

/// A line's number from 1, and its text without comment or margins.
pub(super) type Line<'a> = (usize, &'a str);

/// A mistake, and the line that it is on.
pub(super) struct Fault {
    pub(super) line: Option<usize>,
    pub(super) cause: String,
}

impl Fault {
    pub(super) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

/// What a `@TABLE` or a `@TREE` defines.
pub(super) struct Compiled {
    pub(super) rule: CellRule,
    pub(super) neighbours: &'static [usize],
    pub(super) isotropic: bool,
}

/// Whether a rule can have this name. It must not lead out of a folder, nor break the header of a pattern file.
pub(super) fn is_name(name: &str) -> bool {
    let harmful = |symbol: char| symbol.is_control() || symbol.is_whitespace() || "/\\:#".contains(symbol);
    (1..=250).contains(&name.len()) && !name.contains(harmful)
}

/// The lines that say anything, whichever way they end.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let all = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(all.map(|line| line.split('#').next().unwrap_or(line).trim())).filter(|(_, line)| !line.is_empty())
}

/// The heading and the lines of the first section that has one of these headings.
fn section<'a>(
    text: &'a str,
    headings: &[&str],
) -> Option<(&'a str, impl Iterator<Item = Line<'a>> + Clone + use<'a>)> {
    let mut lines = lines(text);
    let heading = lines.find_map(|(_, line)| line.split_whitespace().next().filter(|word| headings.contains(word)))?;
    Some((heading, lines.take_while(|(_, line)| !line.starts_with('@'))))
}

/// The name on the `@RULE` line.
pub(super) fn declared_name(text: &str) -> Option<&str> {
    lines(text).find_map(|(_, line)| line.strip_prefix("@RULE")?.split_whitespace().next())
}

/// The rule called `name` that `text` defines. Messages call the file `label`.
pub(super) fn parse(name: &str, label: &str, text: &str) -> Result<Definition, RuleError> {
    let Compiled { rule, neighbours, isotropic } =
        compile(text).map_err(|Fault { line, cause }| RuleError::File { file: label.into(), line, cause })?;
    // The file's name is the rule's. The text has to agree, to be found again when it travels without its file.
    let source = match declared_name(text) {
        Some(declared) if declared == name => text.into(),
        Some(_) => text.replacen("@RULE", &format!("@RULE {name}\n\nFirst called"), 1),
        None => format!("@RULE {name}\n{text}"),
    };
    let (colors, source) = (colors(text, rule.states), Some(source));
    Ok(Definition { neighbours, isotropic, colors, source, ..Definition::new(name.into(), Transition::Cells(rule)) })
}

fn compile(text: &str) -> Result<Compiled, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::new(format!("a rule file can be at most {} MiB", MAX_BYTES >> 20)));
    }
    let compiled = match section(text, &["@TABLE", "@TREE"]) {
        Some(("@TABLE", lines)) => table::compile(lines)?,
        Some((_, lines)) => tree::compile(lines)?,
        None => return Err(Fault::new("it has no @TABLE and no @TREE, so it defines no rule")),
    };
    match compiled.rule.next(&[0; 9]) {
        0 => Ok(compiled),
        state => Err(Fault::new(format!(
            "empty space gives birth (to state {state}) in this rule, so every pattern would be infinite"
        ))),
    }
}

/// The colour of each state, or nothing if the file has no `@COLORS`. Lines that make no sense are passed over.
pub(super) fn colors(text: &str, states: u16) -> Vec<Option<[u8; 3]>> {
    let Some((_, lines)) = section(text, &["@COLORS"]) else { return Vec::new() };
    let mut colors = vec![None; states.into()];
    for (_, line) in lines {
        match words(line).map_while(|word| word.parse().ok()).take(6).collect::<Vec<u8>>()[..] {
            [r, g, b, last_r, last_g, last_b] => {
                let steps = i32::from(states - 2).max(1);
                for (color, step) in colors[1..].iter_mut().zip(0..) {
                    let blend =
                        |(from, to): (u8, u8)| i32::from(from) + (i32::from(to) - i32::from(from)) * step / steps;
                    *color = Some([(r, last_r), (g, last_g), (b, last_b)].map(|ends| blend(ends) as u8));
                }
            }
            [state, r, g, b, ..] if u16::from(state) < states => colors[usize::from(state)] = Some([r, g, b]),
            _ => {}
        }
    }
    colors
}

/// The parts of a line that commas, semicolons or spaces separate.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty())
}
