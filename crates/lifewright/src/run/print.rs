//! The grids of `run --print`.

use std::io::{self, BufWriter, Write};

use lifewright_core::{Document, Int, Rect, Universe};

use super::span::Span;
use crate::error::{Context, Error, Result};
use crate::sketch::{self, Alphabet};
use crate::source::Input;

/// On the plane a grid keeps the cells of those before it, so that movement shows, while its sides are at most this.
const LARGEST_KEPT: u32 = 256;
const MOST_CELLS: u32 = 1 << 26;

pub struct Printer {
    alphabet: Alphabet,
    /// The cells that were last printed.
    frame: Option<Rect>,
    /// The generation to print next.
    pub next: Int,
}

impl Printer {
    pub fn new(input: &Input, span: &Span) -> Self {
        let document = &input.document;
        Self {
            alphabet: Alphabet::new(&input.marks, document.rule().states()),
            frame: document.rule().topology().rect().or(input.picture.clone()).or(document.pattern().bounds()),
            next: span.first_row(&document.generation()),
        }
    }

    /// Prints the present generation, if it is due.
    pub fn record(&mut self, universe: &Universe, span: &Span) -> Result<()> {
        let generation = universe.generation();
        if generation != self.next {
            return Ok(());
        }
        self.next = span.row_after(&generation);
        let document = universe.document();
        let frame = self.frame_for(&document);
        if let Some(frame) = frame.as_ref().filter(|frame| frame.width() * frame.height() > MOST_CELLS) {
            return Err(Error::Failed(format!(
                "generation {generation:#} is {:#} x {:#} cells, and --print takes at most {:#}; try `lifewright render`",
                frame.width(),
                frame.height(),
                Int::from(MOST_CELLS)
            )));
        }
        let corner = |frame: &Option<Rect>| frame.as_ref().map(|frame| (frame.x(), frame.y()));
        let moved = corner(&frame).filter(|_| corner(&frame) != corner(&self.frame));
        let place = moved.map(|(x, y)| format!(", top left at x = {x:#}, y = {y:#}")).unwrap_or_default();
        self.frame = frame;
        self.write(&format!("Generation {generation:#}{place}"), &document).about("cannot write to standard output")
    }

    fn frame_for(&self, document: &Document) -> Option<Rect> {
        let Some(bounds) = document.pattern().bounds() else { return self.frame.clone() };
        let kept = self.frame.as_ref().map(|frame| frame.union(&bounds));
        let is_kept =
            |kept: &Rect| self.frame.as_ref() == Some(kept) || kept.width().max(kept.height()) <= LARGEST_KEPT;
        kept.filter(is_kept).or(Some(bounds))
    }

    /// The marks are symbols that a reader knows, so none is a control character but a tab.
    fn write(&self, heading: &str, document: &Document) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "{heading}")?;
        for states in self.frame.iter().flat_map(|frame| sketch::rows(document.pattern(), frame)) {
            writeln!(out, "{}", self.alphabet.line(&states))?;
        }
        writeln!(out)?;
        out.flush()
    }
}
