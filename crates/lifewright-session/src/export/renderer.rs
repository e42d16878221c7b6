//! Drawing the frames of a plan, one at a time.

use std::io::Write;

use lifewright_core::{Budget, Document, Progress, Raster, Universe};

use super::footer::Count;
use super::gif::Gif;
use super::palette::Palette;
use super::plan::{Plan, Timing};
use super::{ExportError, ExportOptions, PictureFormat, Summary, png, svg, warm_up_frames};
use crate::theme::Painter;
use crate::theme::lines::Grid;

pub(super) struct Renderer {
    universe: Universe,
    plan: Plan,
    /// For the graph.
    counts: Vec<Count>,
    /// The next frame. Those before 0 are the warm-up, which is painted but not written.
    frame: i64,
    painter: Painter,
    palette: Palette,
    encoder: Encoder,
}

enum Encoder {
    Png,
    Svg,
    Gif(Gif),
}

impl Renderer {
    /// `checkpoint` is the pattern at or before the first frame.
    pub(super) fn new(
        checkpoint: &Document,
        plan: Plan,
        counts: Vec<Count>,
        options: &ExportOptions,
    ) -> Result<Self, ExportError> {
        let (timing, warm_up) = (&plan.timing, warm_up_frames(options.theme));
        let frame =
            (-i64::from(warm_up)..0).find(|&frame| timing.generation(frame) >= checkpoint.generation()).unwrap_or(0);
        let encoder = match options.format {
            PictureFormat::Png => Encoder::Png,
            PictureFormat::Svg => Encoder::Svg,
            PictureFormat::Gif => Encoder::Gif(Gif::new(options.fps.unwrap_or(fitting_fps(timing)))),
        };
        let mut painter = Painter::new(options.theme);
        // Heavier lines would show the jump back when a moving view loops.
        painter.set_grid_style(if options.grid { Grid::Even } else { Grid::Off });
        let universe = Universe::with_options(checkpoint, &options.engine)?;
        Ok(Self { universe, plan, counts, frame, painter, palette: Palette::default(), encoder })
    }

    pub(super) fn is_done(&self) -> bool {
        u64::try_from(self.frame) == Ok(self.plan.timing.frames)
    }

    pub(super) fn progress(&self) -> f64 {
        self.frame.max(0) as f64 / self.plan.timing.frames as f64
    }

    pub(super) fn summary(&self) -> Summary {
        let Plan { timing, layout, .. } = &self.plan;
        Summary {
            width: layout.width,
            height: layout.height + layout.footer.height,
            frames: timing.frames,
            first_generation: timing.first.clone(),
            last_generation: timing.generation(timing.frames - 1),
            loops: timing.loops,
        }
    }

    /// Runs toward the next frame, and writes it if the budget allows.
    pub(super) fn step(&mut self, out: &mut dyn Write, budget: &Budget) -> Result<(), ExportError> {
        let generation = self.plan.timing.generation(self.frame);
        if self.universe.advance_to(&generation, budget)? == Progress::Paused {
            return Ok(());
        }
        let document = self.universe.document();
        let (rule, view) = (document.rule(), self.plan.view_at(&generation));
        let raster = Raster::new(document.pattern(), &view.plane);
        self.frame += 1;
        if self.frame <= 0 {
            self.painter.shade(&raster, rule, &generation);
            return Ok(());
        }
        let is_last = self.is_done();
        let (footer, counts) = (&self.plan.layout.footer, &self.counts[..]);
        let size = [view.size[0], view.size[1] + footer.height];
        let mut paint = || {
            let mut pixels =
                self.painter.paint_as(&view, &raster, rule, &generation, |color| self.palette.index_of(color));
            if footer.height > 0 {
                pixels.extend(footer.paint(&generation, counts, |color| self.palette.index_of(color)));
            }
            pixels
        };
        match &mut self.encoder {
            Encoder::Png => png::write(out, size, &paint(), &self.palette)?,
            Encoder::Gif(gif) => gif.write_frame(out, size, paint(), &self.palette, is_last)?,
            Encoder::Svg => svg::write(out, &document, &view, &raster, &mut self.painter, (footer, counts))?,
        }
        Ok(())
    }
}

/// A short loop is shown slowly, so that it can be followed and does not flash.
fn fitting_fps(timing: &Timing) -> f64 {
    match timing.frames {
        ..=3 => 2.5,
        4..=7 => 5.0,
        8..=29 => 10.0,
        30..=99 => 12.5,
        100.. => 20.0,
    }
}
