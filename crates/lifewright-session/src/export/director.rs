//! Choosing the shot. This takes a rehearsal, because the frame has to hold all that will happen in it.

use lifewright_core::analysis::{Identification, Identifier, Kind};
use lifewright_core::{Budget, Document, Int, Pattern, Progress, Rect, Universe};

use super::layout::Layout;
use super::shot::{Pan, Shot, Timing};
use super::{ExportError, ExportOptions, PictureFormat};

/// The length of a GIF that does not loop, and how long it stays on a pattern that has come to rest.
const PLAIN_FRAMES: u64 = 200;
const FRAMES_AT_REST: u64 = 20;

/// A longer loop skips generations, if its period allows that.
const LONG_LOOP: u64 = 600;

/// A period is sought for this many generations, and for fewer in a pattern so large that it would take long.
const LONGEST_SEARCH: u64 = 12_000;
const SEARCH_CELLS: u64 = 40_000_000;

/// How many periods a gun's stream or a puffer's trail may take to fill the frame.
const MOST_PERIODS_TO_FILL: u32 = 200;

/// A board up to this wide and high is shown whole. On a larger one the frame is drawn round the cells.
const LARGEST_WHOLE_BOARD: u32 = 1024;

pub(super) struct Director {
    start: Document,
    options: ExportOptions,
    universe: Universe,
    timing: Timing,
    pan: Pan,
    stage: Stage,
}

enum Stage {
    /// Finding out whether the pattern repeats.
    Identify(Box<Identifier>),
    /// Seeing where the pattern ends up, in order to follow it.
    Aim,
    /// Going through the frames, with the bounds of those before.
    Survey {
        frame: u64,
        seen: Option<Rect>,
    },
    /// Running a gun or a puffer until what is in view is as it was a period before.
    Fill {
        layout: Layout,
        periods: u32,
        before: Option<Pattern>,
    },
    Done(Layout),
}

impl Stage {
    const SURVEY: Self = Self::Survey { frame: 0, seen: None };
}

impl Director {
    /// `universe` is at the generation where the picture starts.
    pub(super) fn new(universe: Universe, options: &ExportOptions) -> Self {
        let (start, animated) = (universe.document(), options.format == PictureFormat::Gif);
        let timing = Timing {
            first: start.generation(),
            every: options.every.clone().filter(|_| animated).unwrap_or(1.into()),
            frames: if animated { options.frames.unwrap_or(PLAIN_FRAMES) } else { 1 },
            loops: false,
        };
        let search = start.pattern().population().to_u64().map_or(0, |cells| SEARCH_CELLS / cells.max(1));
        let stage = if animated && options.frames.is_none() && search > 0 {
            let identifier = Identifier::new(&start).with_options(options.engine.clone());
            Stage::Identify(Box::new(identifier.with_limit(search.min(LONGEST_SEARCH))))
        } else if animated && options.follow {
            Stage::Aim
        } else {
            Stage::SURVEY
        };
        Self { start, options: options.clone(), universe, timing, pan: Pan::default(), stage }
    }

    /// Does a little of the work, and gives the shot once all of it is done.
    pub(super) fn step(&mut self, budget: &Budget) -> Result<Option<Shot>, ExportError> {
        if self.universe.advance_to(self.generation_wanted(), budget)? == Progress::Paused {
            return Ok(None);
        }
        self.stage = match &mut self.stage {
            Stage::Identify(identifier) => match identifier.work(budget)? {
                Some(found) => self.plan_for(&found)?,
                None => return Ok(None),
            },
            Stage::Aim => self.aim()?,
            Stage::Survey { frame, seen } => {
                let (frame, seen) = (*frame, seen.take());
                self.survey(frame, seen)?
            }
            Stage::Fill { layout, periods, before } => {
                let (layout, periods, before) = (layout.clone(), *periods, before.take());
                self.fill(layout, periods, before)
            }
            Stage::Done(layout) => {
                return Ok(Some(Shot { timing: self.timing.clone(), pan: self.pan.clone(), layout: layout.clone() }));
            }
        };
        Ok(None)
    }

    fn generation_wanted(&self) -> Int {
        match &self.stage {
            Stage::Identify(_) | Stage::Done(_) => self.universe.generation(),
            Stage::Aim => self.timing.generation(self.timing.frames),
            Stage::Survey { frame, .. } => self.timing.generation(*frame),
            Stage::Fill { periods, .. } => &self.timing.first + &self.pan.period * *periods,
        }
    }

    fn plan_for(&mut self, found: &Identification) -> Result<Stage, ExportError> {
        let repeats =
            matches!(found.kind(), Kind::StillLife | Kind::Oscillator | Kind::Spaceship | Kind::Gun | Kind::Puffer);
        let Some(period) = found.period().and_then(|period| period.to_u64()).filter(|_| repeats) else {
            let active = found.settles_at().and_then(|end| (end - &self.timing.first).div_rem(&self.timing.every));
            if let Some(frames) = active.and_then(|(frames, _)| frames.to_u64()) {
                self.timing.frames = PLAIN_FRAMES.min(frames + FRAMES_AT_REST);
            }
            return Ok(if self.options.follow { Stage::Aim } else { Stage::SURVEY });
        };
        let every = self.options.every.clone().unwrap_or_else(|| stride_of_loop(period).into());
        let whole_periods = |frames: &u64| (&every * *frames).div_rem(period).is_some_and(|(_, rest)| rest == 0);
        let frames = (1..period).find(whole_periods).unwrap_or(period);
        self.timing = Timing { first: self.timing.first.clone(), every, frames, loops: true };

        let (dx, dy) = found.displacement().unwrap_or_default();
        self.pan = Pan { dx, dy, period: period.into(), since: self.timing.first.clone() };
        let Some(source) = found.source().filter(|_| matches!(found.kind(), Kind::Gun | Kind::Puffer)) else {
            return Ok(Stage::SURVEY);
        };
        let subject = with_surroundings(&self.pan.steady(&source, &found.generation()), &self.pan);
        Ok(Stage::Fill { layout: self.layout(Some(subject))?, periods: 0, before: None })
    }

    /// The view glides from the middle of the first frame to the middle of the one after the last.
    fn aim(&mut self) -> Result<Stage, ExportError> {
        if let (Some(from), Some(to)) = (self.start.pattern().bounds(), self.universe.bounds()) {
            self.pan = Pan {
                dx: (to.x() + to.right() - from.x() - from.right()) >> 1,
                dy: (to.y() + to.bottom() - from.y() - from.bottom()) >> 1,
                period: self.universe.generation() - &self.timing.first,
                since: self.timing.first.clone(),
            };
        }
        self.universe = Universe::with_options(&self.start, &self.options.engine)?;
        Ok(Stage::SURVEY)
    }

    fn survey(&self, frame: u64, seen: Option<Rect>) -> Result<Stage, ExportError> {
        let small = |board: &Rect| board.width().max(board.height()) <= LARGEST_WHOLE_BOARD;
        let board = self.start.rule().topology().rect().filter(|board| small(board) && !self.options.follow);
        if board.is_some() || self.options.region.is_some() {
            return Ok(Stage::Done(self.layout(board)?));
        }
        let bounds = self.universe.bounds().map(|bounds| self.pan.steady(&bounds, &self.universe.generation()));
        let seen = seen.into_iter().chain(bounds).reduce(|all, more| all.union(&more));
        // Laying out every time refuses an impossible size as soon as it is reached.
        let layout = self.layout(seen.clone())?;
        Ok(if frame + 1 < self.timing.frames { Stage::Survey { frame: frame + 1, seen } } else { Stage::Done(layout) })
    }

    fn fill(&mut self, layout: Layout, periods: u32, before: Option<Pattern>) -> Stage {
        let (shot, now) =
            (Shot { timing: self.timing.clone(), pan: self.pan.clone(), layout }, self.universe.generation());
        let in_view = shot.view_at(&now).rect();
        let cells = self.universe.pattern().crop(&in_view).translate(-in_view.x(), -in_view.y());
        if before.as_ref() == Some(&cells) {
            self.timing.first = now - &self.pan.period;
        } else if periods < MOST_PERIODS_TO_FILL {
            return Stage::Fill { layout: shot.layout, periods: periods + 1, before: Some(cells) };
        } else {
            self.timing.loops = false;
        }
        Stage::Done(shot.layout)
    }

    fn layout(&self, subject: Option<Rect>) -> Result<Layout, ExportError> {
        Layout::new(self.options.region.clone().or(subject).unwrap_or(Rect::new(0, 0, 1, 1)), &self.options)
    }
}

/// The generations from frame to frame. It is odd where it can be, or blinkers would seem to stand still.
fn stride_of_loop(period: u64) -> u64 {
    let least = period.div_ceil(LONG_LOOP);
    let strides = (least..=4 * least).filter(|&stride| period.is_multiple_of(stride));
    strides.min_by_key(|&stride| (stride.is_multiple_of(2), stride)).unwrap_or(1)
}

/// A source, with room for its other phases and for some of what it sends out or leaves behind.
fn with_surroundings(source: &Rect, pan: &Pan) -> Rect {
    let side = source.width().max(source.height());
    let (pad, trail) = ((&side >> 3).max(6.into()), side.clamp(32.into(), 96.into()));
    let padded = Rect::new(source.x() - &pad, source.y() - &pad, source.width() + &pad * 2, source.height() + &pad * 2);
    let behind = |step: &Int| &trail * -(step.cmp(&Int::ZERO) as i32);
    padded.union(&padded.translate(behind(&pan.dx), behind(&pan.dy)))
}
