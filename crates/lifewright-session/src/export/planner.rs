//! Choosing the frames and the view. This runs the pattern once, because the view must hold every frame.

use lifewright_core::analysis::{Identification, Identifier, Kind};
use lifewright_core::{Budget, Document, Int, Pattern, Progress, Rect, Universe};

use super::layout::Layout;
use super::plan::{Pan, Plan, Timing};
use super::{ExportError, ExportOptions, PictureFormat};
use crate::geometry::widened;

/// The length of a GIF that does not loop, and how long it stays on a pattern that has come to rest.
const PLAIN_FRAMES: u64 = 200;
const FRAMES_AT_REST: u64 = 20;

/// A longer loop skips generations, if its period allows that.
const LONG_LOOP: u64 = 600;

/// A period is sought for each of these numbers of generations in turn, while the pattern is small enough for that.
const SEARCHES: [u64; 4] = [250, 2_000, 16_000, 128_000];
/// The most that a search's generations times the population may be.
const SEARCH_EFFORT: u64 = 400_000_000;

/// How many periods a gun's stream or a puffer's trail may take to fill the frame.
const MAX_PERIODS_TO_FILL: u32 = 200;

/// How many cells of a gun's stream are shown. A glider takes four generations for each.
const STREAM: u32 = 12;

/// A board up to this wide and high is shown whole. On a larger one the frame is drawn round the cells.
const LARGEST_WHOLE_BOARD: u32 = 1024;

pub(super) struct Planner {
    start: Document,
    options: ExportOptions,
    universe: Universe,
    timing: Timing,
    pan: Pan,
    stage: Stage,
}

enum Stage {
    /// Finding out whether the pattern repeats within this many generations.
    Identify(Box<Identifier>, u64),
    /// Seeing where the pattern ends up, in order to follow it.
    FindEnd,
    /// Going through the frames to find their bounds. `seen` holds those before `frame`.
    Measure {
        frame: u64,
        seen: Option<Rect>,
    },
    /// Sampling a gun through one period, to leave room for its streams.
    Streams(Streams),
    /// Running a gun or a puffer until what is in view is as it was a period before.
    Fill {
        layout: Layout,
        periods: u32,
        before: Option<Pattern>,
    },
    Done(Layout),
}

#[derive(Clone)]
struct Streams {
    gun: Rect,
    seen: Rect,
    /// The generations of the next sample and of the last.
    next: Int,
    last: Int,
}

impl Stage {
    const MEASURE: Self = Self::Measure { frame: 0, seen: None };

    /// The next search after one of `tried` generations that ended with this population, unless it would cost too much.
    fn search(start: &Document, options: &ExportOptions, tried: u64, population: Int) -> Option<Self> {
        let limit = SEARCHES.into_iter().find(|&limit| limit > tried)?;
        let identifier = Identifier::new(start).with_options(options.engine.clone()).with_limit(limit);
        (population * limit <= SEARCH_EFFORT).then(|| Self::Identify(Box::new(identifier), limit))
    }

    /// For a pattern that gives no loop.
    fn plain(options: &ExportOptions) -> Self {
        if options.format == PictureFormat::Gif && options.follow { Self::FindEnd } else { Self::MEASURE }
    }
}

impl Planner {
    /// `universe` is at the generation where the picture starts.
    pub(super) fn new(universe: Universe, options: &ExportOptions) -> Self {
        let (start, animated) = (universe.document(), options.format == PictureFormat::Gif);
        let timing = Timing {
            first: start.generation(),
            every: options.every.clone().filter(|_| animated).unwrap_or(1.into()),
            frames: if animated { options.frames.unwrap_or(PLAIN_FRAMES) } else { 1 },
            loops: false,
        };
        let search = Stage::search(&start, options, 0, start.pattern().population());
        let stage = search.filter(|_| animated && options.frames.is_none()).unwrap_or_else(|| Stage::plain(options));
        Self { start, options: options.clone(), universe, timing, pan: Pan::default(), stage }
    }

    /// Does a little of the work, and gives the plan once all of it is done.
    pub(super) fn step(&mut self, budget: &Budget) -> Result<Option<Plan>, ExportError> {
        if self.universe.advance_to(self.generation_wanted(), budget)? == Progress::Paused {
            return Ok(None);
        }
        self.stage = match &mut self.stage {
            Stage::Identify(identifier, limit) => match identifier.work(budget)? {
                Some(found) if found.kind() == Kind::Unknown => {
                    Stage::search(&self.start, &self.options, *limit, found.population())
                        .unwrap_or_else(|| Stage::plain(&self.options))
                }
                Some(found) => self.plan_for(&found)?,
                None => return Ok(None),
            },
            Stage::FindEnd => self.pan_to_end()?,
            Stage::Measure { frame, seen } => {
                let (frame, seen) = (*frame, seen.take());
                self.measure(frame, seen)?
            }
            Stage::Streams(streams) => {
                let streams = streams.clone();
                self.measure_streams(streams)?
            }
            Stage::Fill { layout, periods, before } => {
                let (layout, periods, before) = (layout.clone(), *periods, before.take());
                self.fill(layout, periods, before)
            }
            Stage::Done(layout) => {
                return Ok(Some(Plan { timing: self.timing.clone(), pan: self.pan.clone(), layout: layout.clone() }));
            }
        };
        Ok(None)
    }

    fn generation_wanted(&self) -> Int {
        match &self.stage {
            Stage::Identify(..) | Stage::Done(_) => self.universe.generation(),
            Stage::FindEnd => self.timing.generation(self.timing.frames),
            Stage::Measure { frame, .. } => self.timing.generation(*frame),
            Stage::Streams(streams) => streams.next.clone(),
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
            return Ok(Stage::plain(&self.options));
        };
        let every = self.options.every.clone().unwrap_or_else(|| stride_of_loop(period).into());
        let whole_periods = |frames: &u64| (&every * *frames).div_rem(period).is_some_and(|(_, rest)| rest == 0);
        let frames = (1..period).find(whole_periods).unwrap_or(period);
        self.timing = Timing { first: self.timing.first.clone(), every, frames, loops: true };

        let (dx, dy) = found.displacement().unwrap_or_default();
        self.pan = Pan { dx, dy, period: period.into(), since: self.timing.first.clone() };
        let Some(source) = found.source().filter(|_| matches!(found.kind(), Kind::Gun | Kind::Puffer)) else {
            return Ok(Stage::MEASURE);
        };
        if found.kind() == Kind::Gun {
            let (gun, next) = (padded(&source), found.generation() + 4 * STREAM);
            return Ok(Stage::Streams(Streams { seen: gun.clone(), gun, last: &next + period, next }));
        }
        self.start_to_fill(with_trail(&self.pan.in_moving_view(&source, &found.generation()), &self.pan))
    }

    fn measure_streams(&mut self, mut streams: Streams) -> Result<Stage, ExportError> {
        if let Some(bounds) = self.universe.pattern().crop(&widened(&streams.gun, &STREAM.into())).bounds() {
            streams.seen = streams.seen.union(&bounds);
        }
        streams.next += STREAM;
        if streams.next <= streams.last {
            return Ok(Stage::Streams(streams));
        }
        self.rewind()?;
        self.start_to_fill(streams.seen)
    }

    fn start_to_fill(&self, subject: Rect) -> Result<Stage, ExportError> {
        Ok(Stage::Fill { layout: self.layout(Some(subject))?, periods: 0, before: None })
    }

    fn rewind(&mut self) -> Result<(), ExportError> {
        self.universe = Universe::with_options(&self.start, &self.options.engine)?;
        Ok(())
    }

    /// The view glides from the middle of the first frame to the middle of the one after the last.
    fn pan_to_end(&mut self) -> Result<Stage, ExportError> {
        if let (Some(from), Some(to)) = (self.start.pattern().bounds(), self.universe.bounds()) {
            self.pan = Pan {
                dx: (to.x() + to.right() - from.x() - from.right()) >> 1,
                dy: (to.y() + to.bottom() - from.y() - from.bottom()) >> 1,
                period: self.universe.generation() - &self.timing.first,
                since: self.timing.first.clone(),
            };
        }
        self.rewind()?;
        Ok(Stage::MEASURE)
    }

    fn measure(&self, frame: u64, seen: Option<Rect>) -> Result<Stage, ExportError> {
        let small = |board: &Rect| board.width().max(board.height()) <= LARGEST_WHOLE_BOARD;
        let board = self.start.rule().topology().rect().filter(|board| small(board) && !self.options.follow);
        if board.is_some() || self.options.region.is_some() {
            return Ok(Stage::Done(self.layout(board)?));
        }
        let bounds = self.universe.bounds().map(|bounds| self.pan.in_moving_view(&bounds, &self.universe.generation()));
        let seen = seen.into_iter().chain(bounds).reduce(|all, more| all.union(&more));
        // The layout is made for every frame, so that an impossible size is refused early.
        let layout = self.layout(seen.clone())?;
        Ok(if frame + 1 < self.timing.frames { Stage::Measure { frame: frame + 1, seen } } else { Stage::Done(layout) })
    }

    fn fill(&mut self, layout: Layout, periods: u32, before: Option<Pattern>) -> Stage {
        let (plan, now) =
            (Plan { timing: self.timing.clone(), pan: self.pan.clone(), layout }, self.universe.generation());
        let in_view = plan.view_at(&now).plane.rect();
        let cells = self.universe.pattern().crop(&in_view).translate(-in_view.x(), -in_view.y());
        if before.as_ref() == Some(&cells) {
            self.timing.first = now - &self.pan.period;
        } else if periods < MAX_PERIODS_TO_FILL {
            return Stage::Fill { layout: plan.layout, periods: periods + 1, before: Some(cells) };
        } else {
            self.timing.loops = false;
        }
        Stage::Done(plan.layout)
    }

    fn layout(&self, subject: Option<Rect>) -> Result<Layout, ExportError> {
        Layout::new(
            self.options.region.clone().or(subject).unwrap_or(Rect::new(0, 0, 1, 1)),
            self.start.rule().tiling(),
            &self.options,
        )
    }
}

/// The generations from frame to frame. It is odd where it can be, or blinkers would seem to stand still.
fn stride_of_loop(period: u64) -> u64 {
    let least = period.div_ceil(LONG_LOOP);
    let strides = (least..=4 * least).filter(|&stride| period.is_multiple_of(stride));
    strides.min_by_key(|&stride| (stride.is_multiple_of(2), stride)).unwrap_or(1)
}

/// A source, with room for its other phases.
fn padded(source: &Rect) -> Rect {
    widened(source, &(source.width().max(source.height()) >> 3).max(4.into()))
}

/// A puffer, with room for some of what it leaves behind.
fn with_trail(source: &Rect, pan: &Pan) -> Rect {
    let (puffer, trail) = (padded(source), source.width().max(source.height()).clamp(32.into(), 96.into()));
    let behind = |step: &Int| &trail * -(step.cmp(&Int::ZERO) as i32);
    puffer.union(&puffer.translate(behind(&pan.dx), behind(&pan.dy)))
}
