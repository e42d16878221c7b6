//! The fields of one line of a table.

use csv_core::{Reader, ReaderBuilder, Terminator};

use crate::Int;
use crate::format::ReadError;
use crate::format::cells::within_extent;
use crate::format::error::quoted;
use crate::memory::Reservation;

/// What the fields of a line may take for each of its bytes, with a copy of them.
const BYTES_PER_BYTE: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Field {
    Empty,
    Number(i64),
    /// A cross, a dot or a word such as `TRUE`.
    Mark(bool),
    /// A number that is not whole, is too large, or could be read in two ways.
    BadNumber,
    Text,
}

/// Splits lines at one delimiter, and holds the fields of the last.
pub(super) struct Record {
    reader: Reader,
    pub(super) delimiter: u8,
    /// Whether a bar stands at both ends of each line, as in Markdown.
    pub(super) is_framed: bool,
    /// The fields without their quotes, one after the other, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
    pub(super) fields: Vec<Field>,
    reservation: Reservation,
}

impl Record {
    pub(super) fn new(delimiter: u8, reservation: Reservation) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
        Self {
            reader,
            delimiter,
            is_framed: false,
            text: Vec::new(),
            ends: Vec::new(),
            fields: Vec::new(),
            reservation,
        }
    }

    pub(super) fn split(&mut self, line: &str) -> Result<&Self, ReadError> {
        if line.len() >= self.text.capacity() {
            self.reservation.resize(BYTES_PER_BYTE * line.len() as u64)?;
        }
        let line = if self.delimiter == b' ' { line.trim() } else { line };
        let line = if self.is_framed { within_bars(line).unwrap_or(line) } else { line };
        self.text.resize(line.len() + 1, 0);
        self.ends.resize(line.len() + 1, 0);
        self.reader.reset();
        let (_, _, length, count) = self.reader.read_record(line.as_bytes(), &mut self.text, &mut self.ends);
        // The last field ends with the line.
        self.ends[count] = length;
        self.ends.truncate(count + 1);
        if self.delimiter == b' ' {
            self.ends.dedup();
        }
        self.fields.clear();
        for column in 0..self.ends.len() {
            self.fields.push(Field::parse(self.bytes(column), self.delimiter));
        }
        Ok(self)
    }

    fn bytes(&self, column: usize) -> &[u8] {
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[column]]
    }

    /// A field as it is written.
    pub(super) fn text(&self, column: usize) -> &str {
        if column < self.ends.len() { unpadded(self.bytes(column)) } else { "" }
    }

    pub(super) fn get(&self, column: usize) -> Field {
        self.fields.get(column).copied().unwrap_or(Field::Empty)
    }

    /// The fields that are not empty.
    pub(super) fn filled(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().copied().filter(|&field| field != Field::Empty)
    }

    /// Whether it has several fields, and all are empty.
    pub(super) fn is_empty_row(&self) -> bool {
        self.fields.len() > 1 && self.filled().next().is_none()
    }

    /// Whether it has several fields, and values only. Marks with spaces between them are a picture instead.
    pub(super) fn is_row(&self) -> bool {
        let is_word = |column| matches!(self.get(column), Field::Number(_)) || self.text(column).len() > 3;
        self.fields.len() > 1
            && !self.fields.contains(&Field::Text)
            && self.filled().next().is_some()
            && (self.delimiter != b' ' || (0..self.fields.len()).all(is_word))
    }

    pub(super) fn coordinate(&self, column: usize) -> Result<i64, ReadError> {
        match self.get(column) {
            Field::Number(number) => within_extent(Some(number)),
            _ => Err(self.unexpected(column, "a whole number")),
        }
    }

    pub(super) fn state(&self, column: usize) -> Result<u8, ReadError> {
        match self.get(column) {
            Field::Mark(is_live) => Ok(is_live.into()),
            Field::Number(state @ 0..=255) => Ok(state as u8),
            _ => Err(self.unexpected(column, "a state, such as 0 or 1,")),
        }
    }

    pub(super) fn unexpected(&self, column: usize, wanted: &str) -> ReadError {
        let text = self.text(column);
        if let Ok(Err(too_large)) = text.parse::<Int>().map(|number| within_extent(number.to_i64())) {
            return too_large;
        }
        let found = if text.is_empty() { "nothing".into() } else { quoted(text) };
        ReadError::malformed(format!("expected {wanted} in column {}, but found {found}", column + 1))
    }
}

pub(super) fn within_bars(line: &str) -> Option<&str> {
    line.trim().strip_prefix('|')?.strip_suffix('|')
}

/// A field without spaces, and without the quotes that are left when a space stands before them.
fn unpadded(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default().trim_matches([' ', '\t', '"'])
}

impl Field {
    /// Whether it could be a cell in a rule of this many states.
    pub(super) fn is_below(self, states: u16) -> bool {
        if let Self::Number(state) = self { (0..states.into()).contains(&state) } else { self != Self::BadNumber }
    }

    #[inline]
    fn parse(bytes: &[u8], delimiter: u8) -> Self {
        let digits = bytes.strip_prefix(b"-").unwrap_or(bytes);
        if !(1..=18).contains(&digits.len()) || !digits.iter().all(u8::is_ascii_digit) {
            return Self::parse_spelled(unpadded(bytes), delimiter);
        }
        let number = digits.iter().fold(0, |number, digit| number * 10 + i64::from(digit - b'0'));
        Self::Number(if digits.len() < bytes.len() { -number } else { number })
    }

    fn parse_spelled(text: &str, delimiter: u8) -> Self {
        let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let is_numeric = text.bytes().all(|byte| b"0123456789.,+-eE".contains(&byte));
        match text.parse() {
            Ok(number) => Self::Number(number),
            _ if text.is_empty() => Self::Empty,
            _ if is_one_of(&["true", "alive", "live", "yes", "x", "o", "*", "#", "■", "█"]) => Self::Mark(true),
            _ if is_one_of(&["false", "dead", "no", ".", "-", "_", "□"]) => Self::Mark(false),
            _ if !is_numeric || !text.contains(|symbol: char| symbol.is_ascii_digit()) => Self::Text,
            _ => whole_number(text, delimiter).map_or(Self::BadNumber, Self::Number),
        }
    }
}

/// Reads `1.0`, `1,0`, `1e3` and `1,000`.
fn whole_number(text: &str, delimiter: u8) -> Option<i64> {
    let has_three_places =
        text.rsplit_once(['.', ',']).is_some_and(|(whole, places)| places.len() == 3 && whole != "0");
    let spelled = match text.contains(['e', 'E']) {
        true => text.replace(',', "."),
        // Where the decimal mark may be a comma, `1.000` and `1,000` could each be one or a thousand.
        false if has_three_places && (delimiter == b';' || delimiter != b',' && text.contains(',')) => return None,
        false if has_three_places && text.contains(',') => text.into(),
        false => text.replace(',', ".") + "e0",
    };
    spelled.parse::<Int>().ok()?.to_i64()
}
