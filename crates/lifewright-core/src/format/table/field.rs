//! The fields of a table's line, however a spreadsheet or a script has spelled them.

use crate::Int;
use crate::format::ReadError;
use crate::format::canvas::{MAX_EXTENT, too_wide};
use crate::format::error::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Field {
    Empty,
    Number(i64),
    /// A cross, a dot or a word such as `TRUE`.
    Mark(bool),
    /// A number that is not whole, is too large, or could be read in two ways.
    BadNumber,
    Text,
}

/// A line's fields as text, and as values.
pub(super) struct Record<'a> {
    pub(super) texts: Vec<&'a str>,
    pub(super) fields: Vec<Field>,
}

impl<'a> Record<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        let margin = line.trim_start_matches([' ', '/', ':', '%']);
        let margin = margin.strip_prefix('|').filter(|rest| !rest.contains('|')).unwrap_or(margin);
        let mut line = margin.trim_matches(' ').trim_start_matches(['(', '[', '{']);
        if line.contains([')', ']', '}']) {
            line = line.trim_end_matches([')', ']', '}', ',', ' ']);
        }
        // A spreadsheet quotes a whole line that it did not split.
        let unquoted = line.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
        line = unquoted.filter(|line| !line.contains('"')).unwrap_or(line);
        let delimiter = [';', ',', '|', '\t'].into_iter().find(|&delimiter| split(line, delimiter).nth(1).is_some());
        // Tabs come first if the commas are within numbers.
        let has_tabs = delimiter == Some(',') && line.trim().contains('\t') && !line.contains(",\t");
        let delimiter = if has_tabs { Some('\t') } else { delimiter };
        let trim = |text: &'a str| text.trim_matches([' ', '\t', '"', '\'']);
        let mut texts: Vec<_> = match delimiter {
            Some('|') => split(line.trim_matches('|'), '|').map(trim).collect(),
            Some(delimiter) => split(line, delimiter).map(trim).collect(),
            None => Vec::new(),
        };
        let is_aligned = |text: &&str| text.contains([' ', '\t']) && !text.contains(char::is_alphabetic);
        if texts.is_empty() || delimiter == Some('\t') && texts.iter().any(is_aligned) {
            texts = line.split_whitespace().map(trim).collect();
        }
        let fields = texts.iter().map(|text| Field::parse(text, delimiter == Some(';'))).collect();
        Self { texts, fields }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.fields.iter().all(|&field| field == Field::Empty)
    }

    /// Whether it is made of values, and has more than one field.
    pub(super) fn is_row(&self) -> bool {
        self.fields.len() > 1 && !self.fields.contains(&Field::Text)
    }

    pub(super) fn get(&self, column: usize) -> Field {
        self.fields.get(column).copied().unwrap_or(Field::Empty)
    }

    pub(super) fn coordinate(&self, column: usize) -> Result<i64, ReadError> {
        match self.get(column) {
            Field::Number(number) => Ok(number),
            _ => Err(self.unexpected(column, "a whole number")),
        }
    }

    pub(super) fn state(&self, column: usize) -> Result<u8, ReadError> {
        match self.get(column) {
            Field::Empty => Ok(0),
            Field::Mark(alive) => Ok(alive.into()),
            Field::Number(state @ 0..=255) => Ok(state as u8),
            _ => Err(self.unexpected(column, "a state, such as 0 or 1,")),
        }
    }

    fn unexpected(&self, column: usize, wanted: &str) -> ReadError {
        let text = self.texts.get(column).unwrap_or(&"");
        if text.parse::<Int>().is_ok_and(|number| number.abs() > MAX_EXTENT) {
            return too_wide();
        }
        let found = if text.is_empty() { "nothing".into() } else { quoted(text) };
        ReadError::malformed(format!("expected {wanted} in column {}, but found {found}", column + 1))
    }
}

/// Splits at each delimiter that is not in quotes.
fn split(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut in_quotes = false;
    line.split(move |symbol| {
        in_quotes ^= symbol == '"';
        symbol == delimiter && !in_quotes
    })
}

impl Field {
    /// Where fields end in semicolons, `1.000` and `1,000` may each be one or a thousand.
    fn parse(text: &str, has_semicolons: bool) -> Self {
        let number = |number: i64| {
            if (-MAX_EXTENT..=MAX_EXTENT).contains(&number) { Self::Number(number) } else { Self::BadNumber }
        };
        if let Ok(plain) = text.parse() {
            return number(plain);
        }
        let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        if text.is_empty() {
            return Self::Empty;
        } else if is_one_of(&["true", "t", "wahr", "vrai", "yes", "alive", "live", "x", "o", "*", "#", "■", "█"]) {
            return Self::Mark(true);
        } else if is_one_of(&["false", "f", "falsch", "faux", "no", "dead", ".", "-", "_", "□"]) {
            return Self::Mark(false);
        } else if !text.contains(|symbol: char| symbol.is_ascii_digit())
            || !text.bytes().all(|byte| b"0123456789.,+-eE".contains(&byte))
        {
            return Self::Text;
        }
        let has_three_places =
            text.rsplit_once(['.', ',']).is_some_and(|(whole, places)| places.len() == 3 && whole != "0");
        let spelled = match text.contains(',') && has_three_places {
            _ if has_semicolons && has_three_places => return Self::BadNumber,
            true => text.into(),
            false if text.contains(['e', 'E']) => text.replace(',', "."),
            false => text.replace(',', ".") + "e0",
        };
        spelled.parse::<Int>().ok().and_then(|whole| whole.to_i64()).map_or(Self::BadNumber, number)
    }
}
