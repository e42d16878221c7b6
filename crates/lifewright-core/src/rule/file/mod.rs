//! Golly's `.rule` files, and the `.table`, `.tree` and `.colors` files that came before them.

mod colors;
mod icons;
mod matcher;
mod table;
mod tree;

use std::io::Read;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::appearance::Appearance;
use super::cells::CellRule;
use super::error::ParseError;
use super::{Definition, RuleError, Transition};
use crate::memory::Reservation;

const MAX_BYTES: u64 = 64 << 20;
/// Reading holds the bytes, the text and a copy with headings at once.
const COPIES_WHILE_READING: u64 = 3;
const LONGEST_STATE_NAME: usize = 80;

const DEFINING_SECTIONS: [&str; 2] = ["@TABLE", "@TREE"];
const DISPLAY_SECTIONS: [&str; 3] = ["@COLORS", "@ICONS", "@NAMES"];

/// The kinds of file, in the order in which they are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Rule,
    Table,
    Tree,
    Colors,
}

impl Kind {
    pub(super) const ALL: [Self; 4] = [Self::Rule, Self::Table, Self::Tree, Self::Colors];

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Table => "table",
            Self::Tree => "tree",
            Self::Colors => "colors",
        }
    }

    /// The rule's name and the kind of file, from a path such as `Rules/Sprig.table`.
    pub(super) fn split(path: &str) -> Option<(&str, Self)> {
        let (name, extension) = path.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
        Some((name, Self::ALL.into_iter().find(|kind| kind.extension().eq_ignore_ascii_case(extension))?))
    }
}

/// A file whose rule has not been compiled yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RuleFile {
    pub(super) name: String,
    /// What messages call the file.
    label: String,
    /// The text of a `.rule` file. Each older kind of file is one section of that, and has been given its heading.
    text: Arc<str>,
    /// How many lines were put in front of the file's own.
    added_lines: usize,
}

/// A line's number from 1, and its text without comment or margins.
type Line<'a> = (usize, &'a str);

/// What a `@TABLE` or a `@TREE` defines.
struct Compiled {
    rule: CellRule,
    neighbours: &'static [usize],
    isotropic: bool,
}

impl RuleFile {
    pub(super) fn new(name: &str, kind: Kind, label: String, text: &str) -> Self {
        let needs_heading = kind != Kind::Rule && headings(text).next().is_none();
        let heading = if needs_heading { format!("@{}\n", kind.extension().to_uppercase()) } else { String::new() };
        Self { name: name.into(), label, text: (heading + text).into(), added_lines: needs_heading.into() }
    }

    /// The text of a `.rule` file, under the name on its `@RULE` line. `None` if it has no such name.
    pub(super) fn from_text(text: &str) -> Option<Self> {
        let name = declared_name(text).filter(|name| is_name(name))?;
        Some(Self::new(name, Kind::Rule, format!("{name}.rule"), text))
    }

    /// Whether the file only says how to show a rule that is defined elsewhere.
    /// A file with a misspelt `@TABLE` does not count, since running another rule in its place would mislead.
    pub(super) fn is_display_only(&self) -> bool {
        let mut sections = headings(&self.text).filter(|&heading| heading != "@RULE").peekable();
        sections.peek().is_some() && sections.all(|heading| DISPLAY_SECTIONS.contains(&heading))
    }

    /// Whether the file has this one of the display sections.
    fn has(&self, heading: &str) -> bool {
        headings(&self.text).any(|own| own == heading)
    }

    /// How the file shows a rule with this many states.
    pub(super) fn appearance(&self, states: u16) -> Appearance {
        appearance(&self.text, states)
    }

    /// Compiles the rule. A display section that it lacks comes from the first of the `others` that has it.
    pub(super) fn define(&self, others: &[Self]) -> Result<Definition, RuleError> {
        let located = |error: ParseError| {
            ParseError { line: error.line.map(|line| line - self.added_lines), ..error }.in_file(&self.label)
        };
        let mut memory = Reservation::default();
        let Compiled { rule, neighbours, isotropic } = compile(&self.text, &mut memory).map_err(located)?;
        let mut source = self.source();
        for heading in DISPLAY_SECTIONS.into_iter().filter(|heading| !self.has(heading)) {
            if let Some(other) = others.iter().find(|other| other.has(heading)) {
                source.extend(
                    ["", heading].into_iter().chain(display_lines(&other.text, heading)).flat_map(|line| [line, "\n"]),
                );
            }
        }
        let appearance = appearance(&source, rule.states);
        let definition = Definition::new(self.name.clone(), Transition::Cells(rule)).with_neighbours(neighbours);
        Ok(Definition { isotropic, appearance, source: Some(source), _memory: Some(memory), ..definition })
    }

    /// The text with the file's name on its `@RULE` line, so that the rule is found again inside a pattern file.
    fn source(&self) -> String {
        let Self { name, text, .. } = self;
        match declared_name(text) {
            Some(declared) if declared == name => text.to_string(),
            Some(_) => text.replacen("@RULE", &format!("@RULE {name}\n\nFirst called"), 1),
            None => format!("@RULE {name}\n{text}"),
        }
    }
}

fn appearance(text: &str, states: u16) -> Appearance {
    let mut names = vec![None; states.into()];
    for (state, name) in display_lines(text, "@NAMES").filter_map(|line| line.split_once(char::is_whitespace)) {
        if let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            *slot = Some(name.trim().replace(char::is_control, " ").chars().take(LONGEST_STATE_NAME).collect());
        }
    }
    let colors = colors::parse(display_lines(text, "@COLORS"), states);
    Appearance { colors, names, icons: icons::parse(display_lines(text, "@ICONS"), states) }
}

/// The lines of one of the display sections, if the text has it.
fn display_lines<'a>(text: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = section(text, &[heading]).into_iter().flat_map(|(_, lines)| lines);
    lines.map(move |(_, line)| if heading == "@COLORS" { colors::without_keyword(line) } else { line })
}

/// The text of a file of `size` bytes: UTF-8, unless a byte order mark says otherwise.
pub(super) fn decode(file: impl Read, size: u64) -> Result<String, ParseError> {
    check_size(size)?;
    Reservation::default().check(COPIES_WHILE_READING * size)?;
    let mut bytes = Vec::with_capacity(size as usize);
    let mut decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(file.take(size));
    decoded.read_to_end(&mut bytes).map_err(|error| ParseError::new(error.to_string()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn check_size(size: u64) -> Result<(), ParseError> {
    match size {
        ..=MAX_BYTES => Ok(()),
        _ => Err(ParseError::new(format!("a rule file can be at most {} MiB", MAX_BYTES >> 20))),
    }
}

fn compile(text: &str, memory: &mut Reservation) -> Result<Compiled, ParseError> {
    check_size(text.len() as u64)?;
    memory.grow(text.len() as u64)?;
    let compiled = match section(text, &DEFINING_SECTIONS) {
        Some(("@TABLE", lines)) => table::compile(lines, memory)?,
        Some((_, lines)) => tree::compile(lines, memory)?,
        None => return Err("it has no @TABLE and no @TREE, so it defines no rule".into()),
    };
    match compiled.rule.next(&[0; 9]) {
        0 => Ok(compiled),
        state => Err(ParseError::new(format!(
            "empty space gives birth (to state {state}) in this rule, so every pattern would be infinite"
        ))),
    }
}

/// Whether two texts have the same `@TABLE` or `@TREE`, whatever their comments, colours and line ends.
pub(super) fn define_the_same(ours: &str, theirs: &str) -> bool {
    let definition = |text| section(text, &DEFINING_SECTIONS).into_iter().flat_map(|(_, lines)| lines);
    ours == theirs || definition(ours).map(|(_, line)| line).eq(definition(theirs).map(|(_, line)| line))
}

/// Whether a rule can have this name. It must not lead out of a folder, nor break the header of a pattern file.
pub(super) fn is_name(name: &str) -> bool {
    let harmful = |symbol: char| symbol.is_control() || symbol.is_whitespace() || "/\\:#".contains(symbol);
    (1..=250).contains(&name.len()) && !name.contains(harmful)
}

/// The lines that hold more than a comment. They may end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let all = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    // In the quoted rows of an icon, # starts a colour.
    let code = all.map(|line| if line.starts_with('"') { line } else { line.split('#').next().unwrap_or(line) });
    (1..).zip(code.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

fn headings(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|(_, line)| line.starts_with('@')).filter_map(|(_, line)| line.split_whitespace().next())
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

/// The parts of a line that commas, semicolons or spaces separate.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty())
}
