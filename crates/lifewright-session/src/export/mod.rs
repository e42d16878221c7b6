//! Pictures of a pattern: PNG, SVG and animated GIF.
//!
//! An export runs the pattern to its start, rehearses to choose the shot (`director`), and then runs it again to
//! film it (`camera`). Each frame is written as it is made, and the work can pause between any two.

mod camera;
mod director;
mod gif;
mod layout;
mod options;
mod palette;
mod png;
mod shot;
mod svg;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::mem;

use camera::Camera;
use director::Director;
use layout::Layout;
use lifewright_core::{Budget, Document, Int, Progress, Universe};
pub use options::{ExportError, ExportOptions, PictureFormat, Size};

use crate::{Painter, Theme};

/// A picture in the making.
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
    /// The pattern at the latest generation known to be early enough for the camera, which may need a run-up.
    checkpoint: Document,
    stage: Stage,
}

enum Stage {
    Run(Box<Universe>),
    Rehearse(Box<Director>),
    Film(Box<Camera>),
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
        if let Some(region) = &options.region {
            Layout::new(region.clone(), options)?;
        }
        Ok(Self {
            options: options.clone(),
            start: document.generation() + &options.generations,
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
        self.camera().map(Camera::progress)
    }

    /// What the picture shows, once that is chosen.
    pub fn summary(&self) -> Option<Summary> {
        self.camera().map(Camera::summary)
    }

    fn camera(&self) -> Option<&Camera> {
        if let Stage::Film(camera) = &self.stage { Some(camera) } else { None }
    }

    fn is_done(&self) -> bool {
        self.camera().is_some_and(Camera::is_done)
    }

    fn step(&mut self, out: &mut dyn Write, budget: &Budget) -> Result<(), ExportError> {
        self.stage = match mem::replace(&mut self.stage, Stage::Failed) {
            Stage::Run(universe) => self.run(universe, budget)?,
            Stage::Rehearse(mut director) => match director.step(budget)? {
                Some(shot) => {
                    drop(director); // One engine at a time stays within the memory limit.
                    Stage::Film(Box::new(Camera::new(&self.checkpoint, shot, &self.options)?))
                }
                None => Stage::Rehearse(director),
            },
            Stage::Film(mut camera) => {
                camera.step(out, budget)?;
                Stage::Film(camera)
            }
            Stage::Failed => return Err(std::io::Error::other("this export has already failed").into()),
        };
        Ok(())
    }

    fn run(&mut self, mut universe: Box<Universe>, budget: &Budget) -> Result<Stage, ExportError> {
        let checkpoint = &self.start - run_up(self.options.theme);
        if universe.generation() < checkpoint {
            if universe.advance_to(checkpoint, budget)? == Progress::Done {
                self.checkpoint = universe.document();
            }
        } else if universe.advance_to(&self.start, budget)? == Progress::Done {
            return Ok(Stage::Rehearse(Box::new(Director::new(*universe, &self.options))));
        }
        Ok(Stage::Run(universe))
    }
}

/// How many frames the painter has to see before the first, for that to have its ages and trails.
fn run_up(theme: Theme) -> u32 {
    if theme == Theme::Trails { Painter::MEMORY } else { 0 }
}
