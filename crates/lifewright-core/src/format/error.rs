//! Why reading or writing failed.

use std::{fmt, io};

use super::Format;
use crate::RuleError;
use crate::memory::OutOfMemory;

/// Why a pattern could not be read. The message has the line and the cause, but not the file's name.
///
/// ```
/// use lifewright_core::{Document, ReadErrorKind};
///
/// let error = Document::parse("x = 3, y = 1\n2o?o!").unwrap_err();
/// assert_eq!((error.kind(), error.line()), (ReadErrorKind::Malformed, Some(2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ReadErrorKind,
    cause: String,
    line: Option<u64>,
    remedy: Option<Remedy>,
}

/// The option that would get past an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Remedy {
    Entries(Vec<String>),
    Formats(&'static [Format]),
    PngCell,
    Rule,
    RuleSources(RuleError),
    Board(u64, u64),
    Memory(u64),
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The system could not open or read the file.
    Io,
    /// The input is empty, or is something else, such as prose or a web page.
    NotAPattern,
    /// The input breaks the rules of its format.
    Malformed,
    /// The input ends too early.
    CutShort,
    /// The rule is unknown or wrong, or lacks a state that a cell has.
    Rule,
    /// The input could mean several things: see [`ReadError::entries`] and [`ReadError::formats`].
    Ambiguous,
    /// The file has no pattern of the name that was asked for.
    NoSuchEntry,
    /// Some cells do not fit on the board.
    DoesNotFit,
    /// The input is past a limit.
    TooLarge,
    /// The budget ran out.
    Cancelled,
    /// [`with_own_board`](crate::ReadOptions::with_own_board) was asked for, and the pattern has no size of its own.
    NoSize,
}

impl ReadError {
    /// The kind of fault.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The names to choose from, if [`ReadOptions::with_entry`](crate::ReadOptions::with_entry) would help.
    pub fn entries(&self) -> &[String] {
        if let Some(Remedy::Entries(names)) = &self.0.remedy { names } else { &[] }
    }

    /// The formats to choose from, if [`ReadOptions::with_format`](crate::ReadOptions::with_format) would help.
    pub fn formats(&self) -> &[Format] {
        if let Some(Remedy::Formats(formats)) = self.0.remedy { formats } else { &[] }
    }

    /// Whether [`ReadOptions::with_png_cell`](crate::ReadOptions::with_png_cell) would help.
    pub fn needs_png_cell(&self) -> bool {
        self.0.remedy == Some(Remedy::PngCell)
    }

    /// Whether the cells belong to a rule that the file does not name, so that
    /// [`ReadOptions::with_rule`](crate::ReadOptions::with_rule) would help.
    pub fn needs_rule(&self) -> bool {
        self.0.remedy == Some(Remedy::Rule)
    }

    /// What is wrong with the rule, if it could not be found or parsed.
    pub fn rule_error(&self) -> Option<&RuleError> {
        if let Some(Remedy::RuleSources(error)) = &self.0.remedy { Some(error) } else { None }
    }

    /// If the cells do not fit on their board, a width and a height with which
    /// [`ReadOptions::with_topology`](crate::ReadOptions::with_topology) keeps them all.
    pub fn fitting_board(&self) -> Option<(u64, u64)> {
        if let Some(Remedy::Board(width, height)) = self.0.remedy { Some((width, height)) } else { None }
    }

    /// The limit in bytes, if memory ran out.
    pub fn memory_limit(&self) -> Option<u64> {
        if let Some(Remedy::Memory(limit)) = self.0.remedy { Some(limit) } else { None }
    }

    pub(super) fn new(kind: ReadErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, cause: cause.into(), line: None, remedy: None }))
    }

    pub(super) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    pub(super) fn malformed(cause: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Malformed, cause)
    }

    pub(super) fn too_large(cause: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::TooLarge, cause)
    }

    pub(super) fn cut_short(sign: impl fmt::Display) -> Self {
        Self::new(ReadErrorKind::CutShort, format!("the file is cut short: {sign}"))
    }

    pub(super) fn not_a_pattern(what: impl fmt::Display) -> Self {
        Self::new(ReadErrorKind::NotAPattern, format!("not a pattern: {what}"))
    }

    /// The cells could be read in two ways, and asking for one of `formats` decides.
    pub(super) fn ambiguous(cause: impl Into<String>, formats: &'static [Format]) -> Self {
        Self::new(ReadErrorKind::Ambiguous, cause).with_remedy(Remedy::Formats(formats))
    }

    pub(super) fn needing_rule(cause: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Rule, cause).with_remedy(Remedy::Rule)
    }

    pub(super) fn unexpected(symbol: char) -> Self {
        Self::malformed(format!("unexpected character {symbol:?} among the cells"))
    }

    pub(super) fn no_such_state(state: u32) -> Self {
        Self::malformed(format!("there is no state {state}: the last is 255"))
    }

    pub(super) fn cut_before_cells() -> Self {
        Self::cut_short("it ends in the middle of a line, before any cells")
    }

    pub(super) fn only_comments() -> Self {
        Self::not_a_pattern("it has only comments or a rule file, so it may be cut short")
    }

    pub(super) fn cancelled() -> Self {
        Self::new(ReadErrorKind::Cancelled, "loading was cancelled")
    }

    /// Whether it is pointless to go on to the file's other patterns.
    pub(super) fn ends_reading(&self) -> bool {
        matches!(self.kind(), ReadErrorKind::Io | ReadErrorKind::Cancelled | ReadErrorKind::TooLarge)
    }

    /// Names the line, unless one is named already.
    pub(super) fn at(mut self, line: u64) -> Self {
        self.0.line = self.0.line.or(Some(line).filter(|&line| line > 0));
        self
    }

    /// Names the entry of a zip that the fault is in.
    pub(super) fn within(mut self, entry: &str) -> Self {
        self.0.cause += &format!(" (in {})", quoted(entry));
        self
    }

    /// Unwraps an error of our own, or words one of the system or of a decompressor.
    pub(super) fn from_io(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::cut_short("the compressed data is incomplete"),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData if error.raw_os_error().is_none() => {
                Self::malformed(format!("the file is damaged: {error}"))
            }
            _ => Self::new(ReadErrorKind::Io, error.to_string()),
        })
    }
}

impl From<OutOfMemory> for ReadError {
    fn from(OutOfMemory { limit }: OutOfMemory) -> Self {
        let cause = format!("the pattern is too large for {} MiB of memory", limit >> 20);
        Self::too_large(cause).with_remedy(Remedy::Memory(limit))
    }
}

impl From<RuleError> for ReadError {
    fn from(error: RuleError) -> Self {
        Self::new(ReadErrorKind::Rule, error.to_string()).with_remedy(Remedy::RuleSources(error))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.line {
            Some(line) => write!(formatter, "line {line}: {}", self.0.cause),
            None => formatter.write_str(&self.0.cause),
        }
    }
}

impl std::error::Error for ReadError {}

/// The start of a piece of input, in quotes and with control characters escaped, for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Why a pattern could not be written. Only `Io` and `Cancelled` can come after the first byte.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format is only read.
    #[error("{0} can be read but not written; use RLE (.rle)")]
    ReadOnly(Format),
    /// The file would be absurdly large.
    #[error("the pattern is too large for {0}; save it as macrocell (.mc)")]
    TooLarge(Format),
    /// A coordinate or the generation is too large to be read back.
    #[error("the pattern is too far out to be saved: generations and coordinates must stay below 2^2047")]
    TooFar,
    /// The format has only live and dead cells, and the pattern has other states.
    #[error("{0} cannot hold cells of more than two states; use RLE (.rle) or macrocell (.mc)")]
    TooManyStates(Format),
    /// The pattern has no apgcode.
    #[error(
        "only a still life, an oscillator or a spaceship on the endless plane has an apgcode, if it is at most 8,192 \
         cells across and its population times its period is at most 4,194,304; use RLE (.rle)"
    )]
    NotPeriodic,
    /// The work of writing does not fit in memory.
    #[error("out of memory: saving the pattern in this format needs more than the limit of {} MiB", limit >> 20)]
    #[non_exhaustive]
    OutOfMemory {
        /// The limit in bytes.
        limit: u64,
    },
    /// The budget ran out.
    #[error("saving was cancelled")]
    Cancelled,
}

impl From<OutOfMemory> for WriteError {
    fn from(OutOfMemory { limit }: OutOfMemory) -> Self {
        Self::OutOfMemory { limit }
    }
}

/// A text is not the name of a [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format {0:?}; the formats are {names}", names = names())]
pub struct UnknownFormat(pub(super) String);

fn names() -> String {
    Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}
