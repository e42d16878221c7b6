//! Soups from a file or a pipe, which may never end.

use std::io::{self, BufRead};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use lifewright_core::{Cancel, Document, Int, Loaded, ReadOptions, Rule};

use crate::error::{Context, Error, Result};
use crate::{advice, source, terminal};

/// The most soups that wait for the search, and that it gets at once.
const BATCH: usize = 8192;
/// How long it waits for a soup before the search looks at the clock.
const WAIT: Duration = Duration::from_millis(100);
/// A stream could give the same warning for every soup.
const MOST_WARNINGS: usize = 5;

/// A thread reads ahead, so that a slow pipe holds up neither the soups that have come nor Ctrl-C.
pub struct Soups {
    name: String,
    receiver: Receiver<Result<Document>>,
    /// It has been received and not yet taken.
    next: Option<Result<Document>>,
}

impl Soups {
    /// Reads at most `most`. Those that name no rule have that of the first, and any other rule is an error.
    pub fn open(path: &Path, options: ReadOptions, most: u64) -> Result<Self> {
        let (name, input) = source::open_stream(path)?;
        let (sender, receiver) = mpsc::sync_channel(BATCH);
        let mut reader = Reader { name: name.clone(), options, rule: None, count: 0, warnings: 0 };
        std::thread::Builder::new().spawn(move || {
            for piece in pieces(input) {
                for soup in piece.map_or_else(|error| vec![Err(error.into())], |piece| reader.read(&piece)) {
                    reader.count += 1;
                    let soup = soup.about(format_args!("soup {:#}", Int::from(reader.count)));
                    if (soup.is_err() | sender.send(soup).is_err()) || reader.count == most {
                        return;
                    }
                }
            }
        })?;
        Ok(Self { name, receiver, next: None })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Waits for the first soup, and leaves it to be taken.
    pub fn first(&mut self, cancel: &Cancel) -> Result<Document> {
        loop {
            match self.receiver.recv_timeout(WAIT) {
                Ok(soup) => return soup.about(&self.name).inspect(|soup| self.next = Some(Ok(soup.clone()))),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::Failed(format!("{} has no soups", self.name)));
                }
                Err(RecvTimeoutError::Timeout) if cancel.is_cancelled() => return Err(Error::Interrupted),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// The soups that have come, which may be none, or `None` at the end. An error comes after all before it are taken.
    pub fn take(&mut self) -> Result<Option<Vec<Document>>> {
        let mut soups = match self.next.take().map_or_else(|| self.receiver.recv_timeout(WAIT), Ok) {
            Ok(soup) => vec![soup.about(&self.name)?],
            Err(error) => return Ok((error == RecvTimeoutError::Timeout).then(Vec::new)),
        };
        for soup in self.receiver.try_iter().take(BATCH) {
            match soup {
                Ok(soup) => soups.push(soup),
                error => self.next = Some(error),
            }
        }
        Ok(Some(soups))
    }
}

struct Reader {
    name: String,
    warnings: usize,
    options: ReadOptions,
    rule: Option<Rule>,
    count: u64,
}

impl Reader {
    fn read(&mut self, piece: &Piece) -> Vec<Result<Document>> {
        let all = Document::read_all(&piece.bytes[..], &self.options);
        // What follows an RLE is a comment, as it is when the file is opened.
        if self.count > 0 && !piece.has_rle {
            if all.is_ok() {
                terminal::warning(format_args!("{}: what follows the last ! is taken as a comment", self.name));
            }
            return Vec::new();
        }
        match all {
            Ok(all) => all.into_iter().map(|entry| self.checked(entry.into_result()?)).collect(),
            Err(error) => vec![Err(error.into())],
        }
    }

    fn checked(&mut self, soup: Loaded) -> Result<Document> {
        for warning in soup.warnings().iter().take(MOST_WARNINGS.saturating_sub(self.warnings)) {
            terminal::warning(format_args!("{}: {}", self.name, advice::with_warning(warning)));
        }
        self.warnings += soup.warnings().len();
        let soup = soup.into_document();
        let rule = self.rule.get_or_insert_with(|| {
            self.options = self.options.clone().with_default_rule(soup.rule().clone());
            soup.rule().clone()
        });
        if soup.rule() == rule {
            return Ok(soup);
        }
        Err(Error::Failed(format!("it is in {}, and the first is in {rule}; --rule runs all in one", soup.rule())))
    }
}

struct Piece {
    bytes: Vec<u8>,
    has_rle: bool,
}

/// Cuts after each RLE. Any other format is read whole.
fn pieces(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Piece>> {
    std::iter::from_fn(move || {
        let (mut bytes, mut has_header, mut has_end, mut is_text) = (Vec::new(), false, false, true);
        loop {
            let start = bytes.len();
            match input.read_until(b'\n', &mut bytes) {
                Ok(0) => {
                    return (!bytes.trim_ascii().is_empty())
                        .then_some(Ok(Piece { bytes, has_rle: has_header || has_end }));
                }
                Ok(_) if bytes.len() as u64 > lifewright_core::memory_limit() / 4 => {
                    return Some(Err(io::Error::other("it is too large for the memory")));
                }
                Ok(_) => {}
                Err(error) => return Some(Err(error)),
            }
            let line = bytes[start..].trim_ascii();
            is_text &= !line.contains(&0);
            has_header |= line.first().is_some_and(|first| b"xX".contains(first)) && line.contains(&b'=');
            let is_cell = |byte: &u8| byte.is_ascii_alphanumeric() || b"$. ".contains(byte);
            let is_end = line.strip_suffix(b"!").is_some_and(|cells| cells.iter().all(is_cell));
            has_end |= is_end && line.iter().all(|byte| b"0123456789bo$!".contains(byte)) && line.len() > 1;
            if is_text && is_end && (has_header || line.contains(&b'$')) {
                return Some(Ok(Piece { bytes, has_rle: true }));
            }
        }
    })
}
