//! The runs of RLE, and of MCell, which spells its high states differently.

use crate::format::canvas::{Canvas, MAX_EXTENT, too_wide};
use crate::format::context::Context;
use crate::format::draft::{Draft, Peaks};
use crate::format::text::Lines;
use crate::format::{ReadError, ReadErrorKind};

/// What the letters stand for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Alphabet {
    /// `b` and `o` in either case, and the other letters with which old files mark live cells.
    TwoStates,
    /// `B` is state 2 and `O` is 15.
    ManyStates,
    /// The prefixes are `a` to `j`, and a state from this one up is 1.
    MCell(u16),
}

/// Whether a line can only be meant as runs, up to any `!`.
pub(in crate::format) fn is_body(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or(line).trim_end();
    let made_of =
        |tags: fn(u8) -> bool| runs.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'$' | b' ' | b'\t') || tags(byte));
    let has_count =
        runs.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && !b"0123456789 \t".contains(&pair[1]));
    let ends = runs.len() + 1 == line.len();
    if made_of(|byte| b"boBO".contains(&byte)) {
        return runs.contains(['o', 'O']) && (has_count || ends || runs.contains('$'));
    }
    let marked = runs.contains('$') || ends && (has_count || runs.len() == 1);
    marked
        && runs.contains(|symbol: char| symbol.is_ascii_alphabetic())
        && (made_of(|byte| b"boxyz.".contains(&byte))
            || made_of(|byte| matches!(byte, b'.' | b'A'..=b'X' | b'p'..=b'y')))
}

/// Whether a line above one that [`is_body`] is runs too, even if damaged, and not a title.
pub(in crate::format) fn could_start_body(line: &str) -> bool {
    let made_of = |tags: &[u8]| line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'$' || tags.contains(&byte));
    let has_many_states =
        line.contains('.') && line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".$".contains(&byte));
    made_of(b"bo") && line.contains(['b', 'o', '$'])
        || line.contains("o$") && !line.contains('!')
        || has_many_states && !line.contains(|symbol| matches!(symbol, 'a'..='n'))
}

pub(in crate::format) struct Body<'a> {
    canvas: Canvas<'a>,
    alphabet: Alphabet,
    x: i64,
    y: i64,
    widest: i64,
    /// The count so far, or 0.
    count: i64,
    /// The letter before, if it may be the first of two.
    prefix: Option<u8>,
    /// In two states, the first line with a `B` that was taken for `b`.
    capital_b: Option<u64>,
    /// Whether there was an `O`, and whether there was a `.` or an `A`. Only the first explains a `B`.
    seen: (bool, bool),
    peaks: Peaks,
}

impl<'a> Body<'a> {
    pub(in crate::format) fn new(alphabet: Alphabet, context: &'a Context<'a>) -> Self {
        let (canvas, peaks, seen) = (Canvas::new(context), Peaks::default(), (false, false));
        Self { canvas, alphabet, x: 0, y: 0, widest: 0, count: 0, prefix: None, capital_b: None, seen, peaks }
    }

    /// The columns and rows that the runs have reached.
    pub(super) fn extent(&self) -> (i64, i64) {
        (self.widest.max(self.x), self.y + i64::from(self.x > 0))
    }

    /// Whether the last thing read was a count.
    pub(in crate::format) fn is_in_run(&self) -> bool {
        self.count > 0
    }

    /// Reads a tidy line, and gives what follows its `!` if it has one.
    pub(in crate::format) fn line<'t>(&mut self, text: &'t str, line: u64) -> Result<Option<&'t str>, ReadError> {
        let runs = text.split('!').next().unwrap_or(text);
        if self.alphabet == Alphabet::TwoStates && runs.contains('b') && runs.contains("...") {
            return Err(ReadError::cut_short("some of its cells have been replaced by ..."));
        }
        for (at, byte) in text.bytes().enumerate() {
            if byte == b'!' {
                return Ok(Some(&text[at + 1..]));
            }
            if byte == b'#' && text[..at].ends_with([' ', '\t']) {
                break;
            }
            if !self.symbol(byte, line)? {
                let stray = text[at..].chars().next().unwrap_or_default();
                return Err(ReadError::malformed(format!("unexpected character {stray:?} among the cells")));
            }
        }
        Ok(None)
    }

    /// Takes one character, and says whether it has a meaning.
    fn symbol(&mut self, byte: u8, line: u64) -> Result<bool, ReadError> {
        let page = match (self.prefix, byte) {
            (_, b' ' | b'\t' | b'\n') => return Ok(true),
            (Some(page), b'A'..=b'X') => page,
            _ => self.end_prefix().map(|()| 0)?,
        };
        self.prefix = None;
        let two_states = self.alphabet == Alphabet::TwoStates;
        let state = match (self.alphabet, byte) {
            (_, b'0'..=b'9') => return self.digit(byte - b'0').map(|()| true),
            (_, b'$') => return self.next_row().map(|()| true),
            (Alphabet::MCell(_), b'a'..=b'j') => return Ok(self.start_prefix(byte - b'a' + 1)),
            (Alphabet::ManyStates, b'p'..=b'y') => return Ok(self.start_prefix(byte - b'p' + 1)),
            (_, b'b' | b'.') => 0,
            (_, b'o') => 1,
            (_, b'B') if two_states => {
                self.capital_b.get_or_insert(line);
                0
            }
            (_, b'O' | b'a' | b'p'..=b'z' | b'X' | b'Y' | b'Z') if two_states => 1,
            (_, b'A'..=b'X') => u16::from(page) * 24 + u16::from(byte - b'A') + 1,
            _ => return Ok(false),
        };
        self.seen = (self.seen.0 | (byte | 0x20 == b'o'), self.seen.1 | matches!(byte, b'.' | b'A'));
        let state = match self.alphabet {
            Alphabet::MCell(states) if state >= states => 1,
            _ => u8::try_from(state)
                .map_err(|_| ReadError::malformed(format!("there is no state {state}: the last is 255")))?,
        };
        self.peaks.note(state, line);
        self.run(state).map(|()| true)
    }

    fn start_prefix(&mut self, page: u8) -> bool {
        self.prefix = Some(page);
        true
    }

    /// A prefix with no letter after it is a live cell.
    fn end_prefix(&mut self) -> Result<(), ReadError> {
        self.prefix.take().map_or(Ok(()), |_| self.run(1))
    }

    fn digit(&mut self, digit: u8) -> Result<(), ReadError> {
        if self.count > MAX_EXTENT / 10 {
            return Err(too_wide());
        }
        self.count = self.count * 10 + i64::from(digit);
        if self.count == 0 {
            return Err(ReadError::malformed(
                "a count starts with 0, which some programs read as 1 and others as none",
            ));
        }
        Ok(())
    }

    /// Uses up the count, and gives the place that lies so far beyond `from`.
    fn beyond(&mut self, from: i64) -> Result<i64, ReadError> {
        Some(from + std::mem::take(&mut self.count).max(1)).filter(|&to| to <= MAX_EXTENT).ok_or_else(too_wide)
    }

    fn next_row(&mut self) -> Result<(), ReadError> {
        (self.widest, self.x, self.y) = (self.widest.max(self.x), 0, self.beyond(self.y)?);
        Ok(())
    }

    fn run(&mut self, state: u8) -> Result<(), ReadError> {
        let start = self.x;
        self.x = self.beyond(start)?;
        self.canvas.run(start, self.y, self.x - start, state)
    }

    /// Reads the lines ahead that hold only digits, `b`, `o` and `$`, which is nearly all of a large file.
    pub(super) fn plain_lines(&mut self, lines: &mut Lines) -> Result<(), ReadError> {
        while self.prefix.is_none() {
            let first_line = lines.number() + 1;
            let text = plain_start(lines.ahead()?);
            if text.is_empty() {
                break;
            }
            let line_ends = |text: &[u8]| memchr::memchr_iter(b'\n', text).count() as u64;
            self.plain(text).map_err(|(error, at)| error.at(first_line + line_ends(&text[..at])))?;
            let (bytes, ends) = (text.len(), line_ends(text));
            lines.consume(bytes, ends);
        }
        Ok(())
    }

    /// Leaves to `symbol` what `short_runs` cannot take. An error comes with its place in `text`.
    fn plain(&mut self, text: &[u8]) -> Result<(), (ReadError, usize)> {
        let mut at = 0;
        while let Some(&byte) = text.get(at) {
            self.symbol(byte, 0).map_err(|error| (error, at))?;
            if self.count == 0 {
                at += self.short_runs(&text[at..]).map_err(|error| (error, at))?;
            }
            at += 1;
        }
        Ok(())
    }

    /// Takes the runs of up to 9 cells that follow the first character, and says how many characters those are.
    /// A character and the one before it say all about such a run, so no branch depends on its kind.
    fn short_runs(&mut self, text: &[u8]) -> Result<usize, ReadError> {
        let (mut word, mut used, mut taken) = (0, self.x as u32 & 63, text.len() - 1);
        for (at, pair) in text.array_windows().enumerate() {
            let run = PAIRS[usize::from(u16::from_le_bytes(*pair) & PAIR_BITS)];
            let (cells, length) = (u64::from(run >> 7), u32::from(run & 127));
            word |= cells << used;
            used += length;
            if used >= 64 {
                used -= 64;
                if length == u32::from(NOT_SHORT) {
                    taken = at;
                    break;
                }
                self.canvas.word(self.x, self.y, word, 1)?;
                (word, self.x) = (cells >> (length - used), (self.x | 63) + 1);
            }
        }
        self.canvas.word(self.x, self.y, word, 1)?;
        self.x = self.x & !63 | i64::from(used);
        // A count is left for `symbol`, with what it counts.
        Ok(taken - usize::from(text[taken].is_ascii_digit()))
    }

    pub(in crate::format) fn finish(mut self, draft: &mut Draft) -> Result<(), ReadError> {
        self.end_prefix()?;
        if let Some(line) = self.capital_b.filter(|_| self.seen != (true, false)) {
            let cause = "a cell has state 2, but the rule has only states 0 and 1; name the pattern's rule with --rule";
            return Err(ReadError::new(ReadErrorKind::Rule, cause).at(line));
        }
        (draft.pattern, draft.peaks) = (self.canvas.finish(), self.peaks);
        Ok(())
    }
}

/// The low 5 bits tell the plain characters apart.
const PAIR_BITS: u16 = 0x1F1F;
const NOT_SHORT: u16 = 64;

/// For two plain characters, the run that the second ends: its cells, above 7 bits for its length.
static PAIRS: [u16; PAIR_BITS as usize + 1] = {
    let mut pairs = [NOT_SHORT; _];
    let plain = b"123456789bo\n0$";
    let mut at = 0;
    while at < plain.len() * plain.len() {
        let (before, symbol) = (plain[at / plain.len()], plain[at % plain.len()]);
        let count = if before.is_ascii_digit() { (before - b'0') as u16 } else { 1 };
        pairs[(u16::from_le_bytes([before, symbol]) & PAIR_BITS) as usize] = match symbol {
            b'b' => count,
            b'o' => ((1 << count) - 1) << 7 | count,
            b'1'..=b'9' | b'\n' if !before.is_ascii_digit() => 0,
            _ => NOT_SHORT,
        };
        at += 1;
    }
    pairs
};

/// Whether [`Body::plain_lines`] can take some runs from the start of `text`.
pub(super) fn starts_plain(text: &[u8]) -> bool {
    text.first() != Some(&b'\n') && !plain_start(&text[..text.len().min(2000)]).is_empty()
}

/// The whole lines of plain characters at the start of `text`, or all of it if it is part of one long such line.
fn plain_start(text: &[u8]) -> &[u8] {
    let is_plain =
        |byte: u8| byte.is_ascii_digit() | (byte == b'b') | (byte == b'o') | (byte == b'$') | (byte == b'\n');
    if text.starts_with(b"\n\n") {
        return &[]; // Blank lines are counted, so that an endless stream of them is soon refused.
    }
    let chunks = text.as_chunks::<64>().0.iter();
    let sure = 64 * chunks.take_while(|chunk| chunk.iter().fold(true, |all, &byte| all & is_plain(byte))).count();
    let length = sure + text[sure..].iter().take_while(|&&byte| is_plain(byte)).count();
    match memchr::memrchr(b'\n', &text[..length]) {
        Some(end) => &text[..=end],
        None if length == text.len() && length > 1000 => text,
        None => &[],
    }
}
