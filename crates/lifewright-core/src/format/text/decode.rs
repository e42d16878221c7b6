//! Turns UTF-16 and UTF-32 into UTF-8, and every kind of line end into LF.

use std::io::{self, Read};

/// How characters are stored. `Bytes` is UTF-8 or Windows-1252, which are told apart line by line.
#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Bytes,
    Wide { unit: usize, big_endian: bool },
}

impl Encoding {
    /// A pattern is mostly ASCII, so without a byte order mark the zero bytes give a wide encoding away.
    fn of(start: &[u8]) -> Self {
        let wide = [(4, false), (4, true), (2, false), (2, true)].into_iter().find(|&(unit, big_endian)| {
            let values = || start.chunks_exact(unit).take(256).map(|bytes| value(bytes, big_endian));
            let ascii = values().filter(|value| (1..128).contains(value)).count();
            values().next() == Some(0xFEFF) || ascii >= 2 && ascii * 3 > values().count()
        });
        wide.map_or(Self::Bytes, |(unit, big_endian)| Self::Wide { unit, big_endian })
    }
}

fn value(bytes: &[u8], big_endian: bool) -> u32 {
    let push = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
    if big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rev().fold(0, push) }
}

/// A stream of text, a piece at a time.
pub(super) struct Decoder<'a> {
    reader: &'a mut dyn Read,
    encoding: Option<Encoding>,
    /// The first half of a surrogate pair.
    high: Option<u32>,
    /// Carriage returns whose meaning depends on what comes next.
    returns: usize,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(reader: &'a mut dyn Read) -> Self {
        Self { reader, encoding: None, high: None, returns: 0 }
    }

    /// Decodes `count` more bytes, a multiple of 4, onto `text`. It says whether the stream has ended.
    pub(super) fn append(&mut self, text: &mut Vec<u8>, count: usize) -> io::Result<bool> {
        let start = text.len();
        let ended = self.reader.take(count as u64).read_to_end(text)? < count;
        if let Encoding::Wide { unit, big_endian } = *self.encoding.get_or_insert_with(|| Encoding::of(&text[start..]))
        {
            for bytes in text.split_off(start).chunks_exact(unit) {
                if let Some(symbol) = self.character(value(bytes, big_endian)) {
                    text.extend(symbol.encode_utf8(&mut [0; 4]).bytes());
                }
            }
        }
        if self.returns > 0 || memchr::memchr(b'\r', &text[start..]).is_some() {
            let piece = text.split_off(start);
            self.mend_line_ends(&piece, text);
        }
        Ok(ended)
    }

    fn character(&mut self, value: u32) -> Option<char> {
        let value = match (self.high.take(), value) {
            (_, 0xD800..0xDC00) => {
                self.high = Some(value);
                return None;
            }
            (Some(high), 0xDC00..0xE000) => 0x10000 + ((high & 0x3FF) << 10 | value & 0x3FF),
            _ => value,
        };
        Some(char::from_u32(value).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// CR CR LF, which comes of converting a file twice, is one line end.
    fn mend_line_ends(&mut self, mut piece: &[u8], text: &mut Vec<u8>) {
        while let Some(&first) = piece.first() {
            if self.returns > 0 && first == b'\n' {
                (self.returns, piece) = (0, &piece[1..]);
            } else if first == b'\r' {
                // The second of a row is held back until it is known that no LF follows.
                text.extend(&b"\n\n"[..[1, 0, 2, 1][self.returns]]);
                (self.returns, piece) = ((self.returns + 1).min(3), &piece[1..]);
            } else {
                text.extend((self.returns == 2).then_some(b'\n'));
                let (plain, rest) = piece.split_at(memchr::memchr(b'\r', piece).unwrap_or(piece.len()));
                text.extend(plain);
                (self.returns, piece) = (0, rest);
            }
        }
    }
}

/// The text of a line in UTF-8, or failing that in Windows-1252.
pub(in crate::format) fn line_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    const WINDOWS: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
    let symbol = |&byte: &u8| match byte {
        0x80..0xA0 => WINDOWS.chars().nth(usize::from(byte - 0x80)).unwrap_or(' '),
        _ => char::from(byte),
    };
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(symbol).collect(), Into::into)
}
