//! A buffer that the writers' inner loops fill in place.

use std::io::{self, Write};

use super::WriteError;
use crate::Budget;

const CAPACITY: usize = 1 << 16;
/// How much a writer may add between two calls of [`Output::room`].
pub(super) const ROOM: usize = 1024;

pub(super) struct Output<'a> {
    sink: &'a mut dyn Write,
    budget: &'a Budget,
    buffer: Vec<u8>,
    length: usize,
}

impl<'a> Output<'a> {
    pub(super) fn new(sink: &'a mut dyn Write, budget: &'a Budget) -> Self {
        Self { sink, budget, buffer: vec![0; CAPACITY + ROOM], length: 0 }
    }

    /// Space to write in. Only what [`advance`](Self::advance) then passes is kept.
    #[inline]
    pub(super) fn room(&mut self) -> io::Result<&mut [u8; ROOM]> {
        if self.length > CAPACITY {
            self.flush()?;
        }
        Ok(self.buffer[self.length..].first_chunk_mut().expect("the buffer has room beyond its capacity"))
    }

    #[inline]
    pub(super) fn advance(&mut self, count: usize) {
        self.length += count;
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = bytes.len().min(ROOM);
        self.room()?[..count].copy_from_slice(&bytes[..count]);
        self.advance(count);
        Ok(count)
    }

    /// Hands the bytes to the sink, which is not flushed itself.
    fn flush(&mut self) -> io::Result<()> {
        if self.budget.is_spent() {
            return Err(io::Error::other(WriteError::Cancelled));
        }
        self.sink.write_all(&self.buffer[..std::mem::take(&mut self.length)])
    }
}
