//! From what a person typed to a rule: a notation, a rule file or a well-known name.

use super::appearance::Appearance;
use super::cells::place;
use super::error::{ParseError, excerpt};
use super::file::RuleFile;
use super::mcell::{self, Translated};
use super::sources::Case;
use super::{Definition, NamedRule, RuleError, RuleSources, Transition, aliases, fold_name, notation};

/// A title is looked for only this far, so that a very long line costs little.
const MAX_SPACES: usize = 32;

/// The rule that `name` means, which has no grid.
pub(super) fn definition(name: &str, sources: &RuleSources) -> Result<Definition, RuleError> {
    let parse_error = match notation::parse(name) {
        Ok(definition) => return Ok(colored(definition, name, sources)),
        Err(error) => error,
    };
    let built_in = NamedRule::find(name).map(NamedRule::definition);
    match (from_file(name, Case::Exact, sources)?, built_in) {
        // Golly ships files for Life and others, and the built-in form of those is much faster.
        (Some(file), Some(built_in)) if is_same_rule(&built_in.transition, &file.transition) => {
            return Ok(Definition { appearance: file.appearance.or(built_in.appearance), ..built_in });
        }
        (Some(file), _) => return Ok(file),
        (None, Some(built_in)) => return Ok(colored(built_in, name, sources)),
        (None, None) => {}
    }
    if let Some(file) = from_file(name, Case::Any, sources)? {
        return Ok(file);
    }
    if let Some(notation) = aliases::notation_of(name) {
        return definition(notation, sources);
    }
    if let Some(translated) = mcell::translate_typed(name) {
        let Translated { name, rule_file } = translated.map_err(|cause| ParseError::new(cause).in_notation(name))?;
        return match rule_file.as_deref().and_then(RuleFile::from_text) {
            Some(file) => file.define(&[]),
            None => definition(&name, sources),
        };
    }
    if name.ends_with("Investigator") {
        return Err(RuleError::Unsupported { name: excerpt(name).escape_debug().to_string(), cause: None });
    }
    if let Some(only_colors) = sources.files(name, Case::Any).next() {
        // This fails, with a message that names the file.
        return only_colors?.define(&[]);
    }
    if notation::is_attempt(name) {
        return Err(parse_error.in_notation(name));
    }
    let name = excerpt(name);
    Err(RuleError::Unknown { suggestion: NamedRule::nearest(&name), name })
}

/// The rule in the first file that defines one. The colours, icons and names that it lacks come from a file of the
/// same name that has only those, or for `Foo-1` from `Foo-shared`.
fn from_file(name: &str, case: Case, sources: &RuleSources) -> Result<Option<Definition>, RuleError> {
    let mut files = sources.files(name, case);
    let Some(file) = files.find(|file| !file.as_ref().is_ok_and(RuleFile::is_display_only)).transpose()? else {
        return Ok(None);
    };
    // A shared file may have a rule too, so that Golly can show it by itself.
    let shared = file
        .name
        .rsplit_once('-')
        .map(|(family, _)| sources.files(&format!("{family}-shared"), Case::Exact).flatten().collect());
    file.define(&[sources.display_files(&file.name), shared.unwrap_or_default()].concat()).map(Some)
}

/// A built-in rule as it is shown by a file that defines none. As in Golly, `B3/S23` has the file `B3_S23.rule`.
fn colored(definition: Definition, typed: &str, sources: &RuleSources) -> Definition {
    let mut names = vec![typed.replace('/', "_"), definition.name.replace('/', "_")];
    names.extend(NamedRule::with_notation(&definition.name).map(|named| named.name().to_owned()));
    names.dedup();
    let files = names.iter().flat_map(|name| sources.display_files(name));
    let given = files.map(|file| file.appearance(definition.transition.states()));
    Definition { appearance: given.fold(Appearance::default(), Appearance::or).or(definition.appearance), ..definition }
}

/// Whether `built_in` runs on bit planes and `file` is the same rule. It tries every neighbourhood, if they are few.
fn is_same_rule(built_in: &Transition, file: &Transition) -> bool {
    let (Transition::Bits(bits), Transition::Cells(cells)) = (built_in, file) else { return false };
    let states = u32::from(bits.states);
    let agree = |number: u32| {
        let around = std::array::from_fn(|at| (number / states.pow(at as u32) % states) as u8);
        bits.next(&around, false) == cells.next(&around)
    };
    bits.states == cells.states && states <= 4 && (0..states.pow(9)).all(agree)
}

/// `text` without the title that may follow a notation, as in `B36/S23 HighLife`.
///
/// Golly ignores all that follows a space. Here a title that contradicts the notation is refused.
pub(super) fn without_title(text: &str) -> Result<&str, RuleError> {
    let mut cuts = text.match_indices(char::is_whitespace).take(MAX_SPACES).map(|(at, _)| text.split_at(at));
    let Some((rule, title)) = cuts.find(|(_, rest)| is_title(rest.trim())) else { return Ok(text) };
    let Ok(definition) = notation::parse(rule.split(':').next().unwrap_or(rule)) else { return Ok(text) };
    let folded = fold_name(title);
    let agrees = match NamedRule::find(title) {
        Some(named) => named.notation == definition.name,
        None if folded.contains("hex") => definition.neighbours == place::HEXAGONAL,
        None if folded.contains("neumann") => definition.neighbours == place::VON_NEUMANN,
        None => rule.contains(':') || !folded.contains("torus"),
    };
    let cause = || format!("{:?} does not describe {}", excerpt(title.trim()), definition.name);
    if agrees { Ok(rule) } else { Err(ParseError::new(cause()).in_notation(text)) }
}

/// Whether these words are a name, and not more of a notation that has spaces in it.
fn is_title(words: &str) -> bool {
    let starts_with_word = words.chars().take_while(char::is_ascii_alphabetic).count() >= 3;
    let is_notation = words.contains([':', '/']) || ["history", "super", "investigator"].contains(&&*fold_name(words));
    NamedRule::find(words).is_some() || starts_with_word && !is_notation
}
