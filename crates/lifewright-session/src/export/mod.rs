//! Pictures of a pattern: PNG, SVG and animated GIF.
//!
//! An export runs the pattern to its first generation, runs on to choose the frames and the view (`planner`), and then
//! runs it again to draw them (`renderer`). A graph of the population takes one more run before that (`counter`).
//! Each frame is written as it is made, and the work can pause between any two.

mod census;
mod counter;
mod font;
mod footer;
mod gif;
mod layout;
mod options;
mod palette;
mod plan;
mod planner;
mod png;
mod renderer;
mod svg;
mod svg_shapes;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::mem;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use census::CensusLine;
pub use census::{census_caveat, census_in_page, census_page, census_records, census_table};
use counter::Counter;
pub use font::FONT;
use layout::Layout;
use lifewright_core::{Budget, Document, Int, Progress, Universe};
pub use options::{ExportError, ExportOptions, PictureFormat, Size};
use planner::Planner;
use renderer::Renderer;

use crate::theme::{Painter, Theme};

/// An export in progress.
///
/// ```
/// use lifewright_core::{Budget, Progress, library};
/// use lifewright_session::export::{Export, ExportOptions, PictureFormat};
///
/// let mut export = Export::new(&library::find("pulsar")?, &ExportOptions::new(PictureFormat::Gif))?;
/// let mut bytes = Vec::new();
/// assert_eq!(export.work(&mut bytes, &Budget::unlimited())?, Progress::Done);
/// assert_eq!(export.summary().map(|summary| summary.frames), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Export {
    options: ExportOptions,
    start: Int,
    /// The pattern as it was given, while a graph from there is still to be counted.
    graph_start: Option<Document>,
    /// Where the renderer starts: early enough for the frames of warm-up before the first.
    checkpoint: Document,
    stage: Stage,
}

enum Stage {
    Run(Box<Universe>),
    Plan(Box<Planner>),
    Count(Box<Counter>),
    Render(Box<Renderer>),
    Failed,
}

/// What a picture shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub width: u32,
    pub height: u32,
    pub frames: u64,
    pub first_generation: Int,
    pub last_generation: Int,
    /// Whether it is known to repeat without a jump.
    pub loops: bool,
}

impl Export {
    /// Checks the options. The work is left to [`work`](Self::work).
    pub fn new(document: &Document, options: &ExportOptions) -> Result<Self, ExportError> {
        options.check()?;
        if options.shows_graph && options.format != PictureFormat::Gif && options.generations == 0 {
            return Err(ExportError::NothingToGraph);
        }
        if let Some(region) = &options.region {
            Layout::new(region.clone(), document.rule().tiling(), options)?;
        }
        Ok(Self {
            options: options.clone(),
            start: document.generation() + &options.generations,
            graph_start: options.shows_graph.then(|| document.clone()),
            checkpoint: document.clone(),
            stage: Stage::Run(Box::new(Universe::with_options(document, &options.engine)?)),
        })
    }

    /// Writes to `out` until the picture is whole or the budget is spent. After a pause, pass the same `out` again.
    pub fn work(&mut self, out: &mut impl Write, budget: &Budget) -> Result<Progress, ExportError> {
        while !self.is_done() {
            self.step(out, budget)?;
            if budget.is_spent() && !self.is_done() {
                return Ok(Progress::Paused);
            }
        }
        out.flush()?;
        Ok(Progress::Done)
    }

    /// The share of the frames that are written, once their number is known.
    pub fn progress(&self) -> Option<f64> {
        self.renderer().map(Renderer::progress)
    }

    /// What the picture shows, once that is chosen.
    pub fn summary(&self) -> Option<Summary> {
        self.renderer().map(Renderer::summary)
    }

    fn renderer(&self) -> Option<&Renderer> {
        if let Stage::Render(renderer) = &self.stage { Some(renderer) } else { None }
    }

    fn is_done(&self) -> bool {
        self.renderer().is_some_and(Renderer::is_done)
    }

    fn step(&mut self, out: &mut dyn Write, budget: &Budget) -> Result<(), ExportError> {
        self.stage = match mem::replace(&mut self.stage, Stage::Failed) {
            Stage::Run(universe) => self.run(universe, budget)?,
            Stage::Plan(mut planner) => match planner.step(budget)? {
                Some(mut plan) => {
                    drop(planner); // Frees its engine before the next one starts.
                    if plan.timing.loops {
                        // The first frame needs the same past as the one after the last.
                        let warm_up = u64::from(warm_up_frames(self.options.theme));
                        plan.timing.first = plan.timing.generation(warm_up.next_multiple_of(plan.timing.frames));
                    }
                    match self.graph_start.take() {
                        Some(start) => Stage::Count(Box::new(Counter::new(&start, plan, &self.options)?)),
                        None => self.render(plan, Vec::new())?,
                    }
                }
                None => Stage::Plan(planner),
            },
            Stage::Count(mut counter) => match counter.step(budget)? {
                true => self.render(counter.plan, counter.counts)?,
                false => Stage::Count(counter),
            },
            Stage::Render(mut renderer) => {
                renderer.step(out, budget)?;
                Stage::Render(renderer)
            }
            Stage::Failed => return Err(std::io::Error::other("this export has already failed").into()),
        };
        Ok(())
    }

    fn render(&self, plan: plan::Plan, counts: Vec<footer::Count>) -> Result<Stage, ExportError> {
        Ok(Stage::Render(Box::new(Renderer::new(&self.checkpoint, plan, counts, &self.options)?)))
    }

    fn run(&mut self, mut universe: Box<Universe>, budget: &Budget) -> Result<Stage, ExportError> {
        let checkpoint = &self.start - warm_up_frames(self.options.theme);
        if universe.generation() < checkpoint {
            if universe.advance_to(checkpoint, budget)? == Progress::Done {
                self.checkpoint = universe.document();
            }
        } else if universe.advance_to(&self.start, budget)? == Progress::Done {
            return Ok(Stage::Plan(Box::new(Planner::new(*universe, &self.options))));
        }
        Ok(Stage::Run(universe))
    }
}

/// How many frames the painter must see before the first one, so that it has ages and trails.
fn warm_up_frames(theme: Theme) -> u32 {
    if theme == Theme::Trails { Painter::HISTORY_FRAMES } else { 0 }
}
