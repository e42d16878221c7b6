//! A stream of text as numbered, tidy lines, and as plain bytes for the readers' fast paths.

use std::io::Read;

use super::decode::Decoder;
use super::tidy::tidy;
use crate::format::ReadError;

/// How much of a text is looked at to tell its format.
const HEAD: usize = 1 << 20;
/// Later pieces are small enough to stay in the cache.
const PIECE: usize = 1 << 17;
/// They take no memory, so no other limit would end a stream of them.
const MAX_BLANK_LINES: u64 = 10_000_000;

pub(in crate::format) struct Lines<'a> {
    decoder: Decoder<'a>,
    text: Vec<u8>,
    start: usize,
    ended: bool,
    /// How many lines have been passed.
    number: u64,
    returned: Option<String>,
    longest: usize,
    blanks: u64,
    follows_wrapping: bool,
    /// The number of the last line that was blank or only wrapping.
    gap: u64,
}

impl<'a> Lines<'a> {
    /// A line may take a sixteenth of `memory`, because tidying it makes copies.
    pub(super) fn new(reader: &'a mut dyn Read, memory: u64) -> Result<Self, ReadError> {
        let (decoder, longest) = (Decoder::new(reader), (memory / 16).min(1 << 28) as usize);
        let mut lines = Self {
            decoder,
            text: Vec::new(),
            start: 0,
            ended: false,
            number: 0,
            returned: None,
            blanks: 0,
            follows_wrapping: false,
            gap: 0,
            longest,
        };
        lines.fill(HEAD)?;
        Ok(lines)
    }

    fn fill(&mut self, count: usize) -> Result<(), ReadError> {
        self.text.drain(..self.start);
        self.start = 0;
        self.ended = self.decoder.append(&mut self.text, count).map_err(ReadError::from_io)?;
        Ok(())
    }

    /// The start of the text, before anything is read.
    pub(super) fn head(&self) -> &[u8] {
        &self.text
    }

    /// The tidy lines that are at hand, with their numbers, without passing them.
    pub(in crate::format) fn preview(&self) -> impl Iterator<Item = (String, u64)> {
        let text = &self.text[self.start..];
        let whole_lines = memchr::memrchr(b'\n', text).filter(|_| !self.ended).map_or(text, |end| &text[..end]);
        let lines = whole_lines.split(|&byte| byte == b'\n').zip(self.number + 1..);
        lines.filter_map(|(line, number)| Some((tidy(line)?, number)))
    }

    pub(super) fn replace_head(&mut self, text: String) {
        self.text = text.into_bytes();
    }

    /// The number of the line that was read last.
    pub(in crate::format) fn number(&self) -> u64 {
        self.number
    }

    /// The next line that is more than wrapping, such as a code fence.
    pub(in crate::format) fn next(&mut self) -> Result<Option<String>, ReadError> {
        if let Some(line) = self.returned.take() {
            return Ok(Some(line));
        }
        self.follows_wrapping = false;
        while let Some(bytes) = self.next_raw()? {
            let line = tidy(bytes);
            if line.as_ref().is_none_or(|line| line.trim_start().is_empty()) {
                (self.blanks, self.gap) = (self.blanks + 1, self.number);
            }
            if self.blanks > MAX_BLANK_LINES {
                return Err(ReadError::too_large("the file has more than 10 million blank lines").at(self.number));
            }
            if line.is_some() {
                return Ok(line);
            }
            self.follows_wrapping = true;
        }
        Ok(None)
    }

    /// Whether a code fence or a tag stood between the last line and the one before it.
    pub(in crate::format) fn follows_wrapping(&self) -> bool {
        self.follows_wrapping
    }

    /// Whether wrapping or a blank line stood right above the last line.
    pub(in crate::format) fn follows_gap(&self) -> bool {
        self.gap + 1 == self.number
    }

    /// Makes `line` the next line again.
    pub(in crate::format) fn put_back(&mut self, line: String) {
        self.returned = Some(line);
    }

    /// The next line as it stands.
    pub(in crate::format) fn next_raw(&mut self) -> Result<Option<&[u8]>, ReadError> {
        let mut searched = 0;
        let length = loop {
            let rest = &self.text[self.start..];
            match memchr::memchr(b'\n', &rest[searched..]) {
                Some(at) => break searched + at,
                None if self.ended && rest.is_empty() => return Ok(None),
                None if self.ended => break rest.len(),
                None if rest.len() > self.longest => {
                    let cause = format!("the line is too long: the limit is {} MiB", self.longest >> 20);
                    return Err(ReadError::too_large(cause).at(self.number + 1));
                }
                None => searched = rest.len(),
            }
            self.fill(PIECE)?;
        };
        let line = self.start..self.start + length;
        self.consume((length + 1).min(self.text.len() - self.start), 1);
        Ok(Some(&self.text[line]))
    }

    /// Some of the bytes that follow, as they stand. It may end anywhere, and is empty if a line was put back.
    pub(in crate::format) fn ahead(&mut self) -> Result<&[u8], ReadError> {
        if !self.ended && self.text.len() - self.start < PIECE / 8 {
            self.fill(PIECE)?;
        }
        Ok(if self.returned.is_some() { &[] } else { &self.text[self.start..] })
    }

    /// Whether what [`ahead`](Self::ahead) gives is all that is left.
    pub(in crate::format) fn has_ended(&self) -> bool {
        self.ended
    }

    /// Passes `bytes` of what is ahead, in which `lines` lines end.
    pub(in crate::format) fn consume(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.number += lines;
    }

    /// Passes the lines before line `number`.
    pub(in crate::format) fn skip_to(&mut self, number: u64) -> Result<(), ReadError> {
        while self.number + 1 < number && self.next_raw()?.is_some() {}
        Ok(())
    }
}
