//! The log of `run --stats`.

use std::path::{Path, PathBuf};

use lifewright_core::{Int, Universe};

use crate::error::{Context, Error, Result};
use crate::output::{Sink, cannot_write};

const MAX_ROWS: u64 = 1_000_000_000;

pub struct Stats {
    path: PathBuf,
    sink: Sink,
    every: Int,
    has_header: bool,
}

impl Stats {
    pub fn open(path: &Path, every: Option<Int>, steps: &Int) -> Result<Self> {
        let every = every.unwrap_or(1.into());
        if *steps > &every * MAX_ROWS {
            let limit = Int::from(MAX_ROWS);
            return Err(Error::Usage(format!("--stats would write over {limit:#} rows; log fewer with --every N")));
        }
        Ok(Self { path: path.to_owned(), sink: Sink::open(path)?, every, has_header: false })
    }

    pub fn every(&self) -> &Int {
        &self.every
    }

    pub fn record(&mut self, universe: &Universe) -> Result<()> {
        let header = if self.has_header { "" } else { "generation,population,x,y,width,height\n" };
        self.has_header = true;
        let bounds = match universe.bounds() {
            Some(bounds) => format!("{},{},{},{}", bounds.x(), bounds.y(), bounds.width(), bounds.height()),
            None => ",,0,0".to_owned(),
        };
        let written =
            writeln!(self.sink.writer(), "{header}{},{},{bounds}", universe.generation(), universe.population());
        written.or_else(|error| Err(error).about(cannot_write(&self.path)))
    }

    pub fn commit(self) -> Result<()> {
        self.sink.commit()
    }
}
