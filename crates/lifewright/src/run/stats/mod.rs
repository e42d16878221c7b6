//! The log of `run --stats`.

mod file;

use std::io::Write;
use std::path::Path;

use lifewright_core::{Int, Universe};
use lifewright_session::store::AtomicFile;

use self::file::LogFile;
use super::Args;
use super::span::Span;
use crate::error::{Context, Error, Result};
use crate::output::{Sink, cannot_write, is_stdout};

const HEADER: &str = "generation,population,x,y,width,height\n";
const MAX_ROWS: u64 = 1_000_000_000;

pub struct Log {
    destination: Destination,
    /// The generation of the next row.
    next: Int,
}

enum Destination {
    File(LogFile),
    /// Standard output, a pipe or a device, from which nothing can be read back.
    Stream(Sink),
}

/// Refuses a log that would fill any disk.
pub fn check_length(steps: &Int, every: &Int) -> Result<()> {
    if *steps > every * MAX_ROWS {
        let limit = Int::from(MAX_ROWS);
        return Err(Error::Usage(format!("--stats would write over {limit:#} rows; log fewer with --every N")));
    }
    Ok(())
}

impl Log {
    /// Starts the log of a run that is at `generation`, or with `--resume` continues it.
    pub fn open(path: &Path, args: &Args, span: &Span, generation: &Int) -> Result<Self> {
        let target = if is_stdout(path) { None } else { AtomicFile::target(path).about(cannot_write(path))? };
        let mut next = span.first_row(generation);
        let destination = match (target, args.resume.is_some()) {
            (Some(target), false) => Destination::File(LogFile::create(path, target, args.output.as_deref())?),
            (Some(target), true) => {
                let rows = args.resume_stats.as_deref().unwrap_or(path);
                Destination::File(LogFile::reopen(path, target, rows)?.skip_to(&next, span, generation)?)
            }
            (None, false) => {
                let mut sink = Sink::open(path)?;
                sink.write_all(HEADER.as_bytes()).about(cannot_write(path))?;
                Destination::Stream(sink)
            }
            (None, true) => {
                // The run that was cut short has already written the row of its last generation.
                next = if *generation == span.target { generation + 1 } else { span.row_after(generation) };
                Destination::Stream(Sink::open(path)?)
            }
        };
        Ok(Self { destination, next })
    }

    /// The generation of the next row. It is past the target if there is none left.
    pub fn next(&self) -> &Int {
        &self.next
    }

    /// Adds the row for the present generation, if one is due.
    pub fn record(&mut self, universe: &Universe, span: &Span) -> Result<()> {
        let generation = universe.generation();
        if generation != self.next {
            return Ok(());
        }
        let bounds = match universe.bounds() {
            Some(bounds) => format!("{},{},{},{}", bounds.x(), bounds.y(), bounds.width(), bounds.height()),
            None => ",,0,0".to_owned(),
        };
        let row = format!("{generation},{},{bounds}\n", universe.population());
        self.next = span.row_after(&generation);
        match &mut self.destination {
            Destination::File(file) => file.add(&row),
            Destination::Stream(sink) => sink.write_all(row.as_bytes()).map_err(|error| sink.failure(error)),
        }
    }

    /// Puts the rows so far on the disk, or hands them to the reader.
    pub fn flush(&mut self) -> Result<()> {
        match &mut self.destination {
            Destination::File(file) => file.sync(),
            Destination::Stream(sink) => sink.flush().map_err(|error| sink.failure(error)),
        }
    }

    /// Ends a log that has all of its rows. It takes the place of an older file now.
    pub fn finish(&mut self) -> Result<()> {
        match &mut self.destination {
            Destination::File(file) => file.finish(),
            Destination::Stream(_) => self.flush(),
        }
    }

    /// The file that holds the rows, if that is not yet the one that was asked for.
    pub fn partial_file(&self) -> Option<&Path> {
        match &self.destination {
            Destination::File(file) => file.partial_file(),
            Destination::Stream(_) => None,
        }
    }
}
