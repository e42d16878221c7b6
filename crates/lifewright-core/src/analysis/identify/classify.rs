//! Follows a pattern through epochs of doubling length, and tries in each to prove what becomes of it.

use super::describe::Description;
use super::ending::{Ending, StartSearch};
use super::report::{Identification, Remark};
use crate::analysis::cells::history;
use crate::analysis::growth::{Growth, ProofSearch, SourceSearch, Trend, TrendSearch};
use crate::analysis::objects::{CollisionSearch, Kind, ObjectCache, Placed, RegionSearch, cells_at};
use crate::geometry::Velocity;
use crate::periodic::{CycleSearch, Limits, Replay, Stop};
use crate::{Budget, Document, Int, Pattern, RunError, Universe};

const FIRST_EPOCH: i64 = 64;

/// Most patterns end as objects whose periods are at most this.
const SHORT_PERIOD: i64 = 32;

/// An epoch is this many times as long as the longest period that is tried in it for an object, as that for a gun or
/// puffer, and as the stretch in which every population is looked at.
const EPOCH_PER_OBJECT_PERIOD: i64 = 64;
const EPOCH_PER_SOURCE_PERIOD: i64 = 4;
const EPOCH_PER_SCAN: i64 = 8;

/// An earlier rise may be quadratic only because streams of ships are still filling the space between their sources.
const FIRST_BREEDER_EPOCH: i64 = 2048;

/// The most effort that one look at every generation may take.
const LOOK_EFFORT: u64 = 200_000_000;

/// Growth without a proof is reported only past these populations, which no methuselah of a few cells reaches:
/// at the limit, and before it if the growth is faster than linear.
const GROWN: u64 = 20_000;
const EXPLODED: u64 = 250_000;

/// What is being done. An epoch goes through these from the top, and skips those that do not apply.
enum Step {
    Load(Document),
    BeginEpoch,
    FindAshOfShortPeriods(RegionSearch),
    FindTrend(TrendSearch),
    ProveGrowth(ProofSearch),
    FindAshOfLongPeriods(RegionSearch),
    FindCollision(Vec<Placed>, CollisionSearch),
    FindCycle(CycleSearch),
    // The fate is proved, and the rest only describes it.
    FindSources(SourceSearch),
    FindStart(StartSearch),
    Describe(Box<Description>),
    Done(Identification),
}

pub(crate) struct Classifier {
    step: Step,
    state: State,
}

/// All that lasts from one step to the next.
struct State {
    replay: Replay,
    cache: ObjectCache,
    /// The pattern is moved from here to the origin, so that far coordinates cost nothing.
    origin: (Int, Int),
    /// The boundary cells of a History or Super rule, which are run but not counted.
    boundary: Pattern,
    /// The start and the length of the present epoch.
    time: i64,
    length: i64,
    /// The greatest population of each epoch.
    peaks: Vec<Int>,
    /// The answer if the limit comes now.
    learnt: Identification,
}

impl Classifier {
    pub(crate) fn new(document: &Document, last_time: i64, limits: Limits) -> Self {
        let (generation, population) = (document.generation(), document.pattern().population());
        let state = State {
            cache: ObjectCache::new(document.rule(), &limits),
            replay: Replay::new(document.rule(), generation.clone(), last_time, limits),
            origin: Default::default(),
            boundary: Pattern::empty(),
            time: 0,
            length: FIRST_EPOCH,
            peaks: Vec::new(),
            learnt: Identification { generation, population, ..Identification::default() },
        };
        Self { step: Step::Load(document.clone()), state }
    }

    /// Makes the first look at this time, for a pattern that is known to have settled by then.
    pub(crate) fn starting_at(mut self, time: i64) -> Self {
        self.state.time = time;
        self
    }

    pub(super) fn replay(&self) -> &Replay {
        &self.state.replay
    }

    /// Works until there is an answer, or the budget is spent.
    pub(crate) fn run(&mut self, budget: &Budget) -> Result<Option<Identification>, RunError> {
        self.state.replay.limits.budget = budget.clone();
        let mut answer = match self.take_steps() {
            Ok(answer) => answer,
            Err(Stop::Paused) => return Ok(None),
            Err(Stop::Limit | Stop::Failed(RunError::TooFar)) => {
                let kind = if self.state.has_grown(GROWN, 1.3) { Kind::Grows } else { Kind::Unknown };
                Identification { kind, ..self.state.learnt.clone() }
            }
            Err(Stop::Failed(error)) => return Err(error),
        };
        let (dx, dy) = &self.state.origin;
        let places = answer.census.iter_mut().flat_map(|tally| &mut tally.places).chain(&mut answer.source);
        places.for_each(|place| *place = place.translate(dx, dy));
        Ok(Some(answer))
    }

    /// The outer loop. A step that pauses is taken again by the next call.
    fn take_steps(&mut self) -> Result<Identification, Stop> {
        loop {
            self.step = match self.state.take(&mut self.step)? {
                Step::Done(answer) => return Ok(answer),
                next => next,
            };
            self.state.replay.limits.pause_if_due()?;
        }
    }
}

impl State {
    /// Takes a step, and gives the next.
    fn take(&mut self, step: &mut Step) -> Result<Step, Stop> {
        let Self { replay, cache, .. } = self;
        match step {
            Step::Load(document) => self.load(document),
            Step::BeginEpoch => self.begin_epoch(),
            Step::FindAshOfShortPeriods(search) => match search.ash(replay, cache)? {
                Some(ash) => self.find_collision(ash),
                None => Ok(self.find_trend()),
            },
            Step::FindTrend(search) => match search.run(replay)? {
                Some(Trend::Linear { period }) => {
                    self.learnt.remark = Remark::Steady(period);
                    Ok(Step::ProveGrowth(ProofSearch::new(self.time, self.length, period, &cache.rule)))
                }
                Some(Trend::Quadratic) if self.length >= FIRST_BREEDER_EPOCH => Ok(Step::Done(Identification {
                    kind: Kind::Grows,
                    remark: Remark::Quadratic,
                    ..self.learnt.clone()
                })),
                _ => match self.length / EPOCH_PER_OBJECT_PERIOD {
                    ..=SHORT_PERIOD => self.find_cycle(),
                    longest => Ok(Step::FindAshOfLongPeriods(self.region_search(longest))),
                },
            },
            Step::ProveGrowth(search) => match search.run(replay)? {
                Some(proof) => {
                    replay.limits.extend();
                    Ok(Step::FindSources(SourceSearch::new(proof)))
                }
                None => self.find_cycle(),
            },
            Step::FindAshOfLongPeriods(search) => match search.ash(replay, cache)? {
                Some(ash) => self.find_collision(ash),
                None => self.find_cycle(),
            },
            Step::FindCollision(ash, search) => match search.run(ash, &cache.rule, &mut replay.limits)? {
                Some(wait) => self.wait_for_collision(ash, wait),
                None => Ok(self.find_start(Ending::Ash { ash: std::mem::take(ash), time: self.time })),
            },
            Step::FindCycle(search) => match search.run(replay)? {
                Some(cycle) => Ok(self.find_start(Ending::Cycle(cycle))),
                None => {
                    self.peaks.push(search.peak_population());
                    self.time += self.span();
                    self.length = self.time.min(2 * self.length);
                    Ok(Step::BeginEpoch)
                }
            },
            Step::FindSources(search) => Ok(Step::Done(growing(search.run(replay, cache)?, self.learnt.clone()))),
            Step::FindStart(search) => {
                let (ending, start) = search.run(replay, &cache.rule)?;
                Ok(Step::Describe(Box::new(Description::new(ending, start, self.boundary.clone()))))
            }
            Step::Describe(description) => description.run(replay, cache).map(Step::Done),
            Step::Done(answer) => Ok(Step::Done(std::mem::take(answer))),
        }
    }

    fn load(&mut self, document: &Document) -> Result<Step, Stop> {
        // This refuses a state that the rule lacks.
        Universe::new(document)?;
        let (last_time, limits) = (self.replay.last_time(), std::mem::take(&mut self.replay.limits));
        let document = history::without_marks_for_running(document, &limits)?;
        let (rule, topology) = (document.rule(), document.rule().topology());
        if let Some(bounds) = document.pattern().bounds().filter(|_| topology.is_endless()) {
            let stays_upright = u32::from(rule.turns_triangles(&bounds.x(), &bounds.y()));
            self.origin = (bounds.x() - stays_upright, bounds.y());
        }
        let pattern = document.pattern().translate(-&self.origin.0, -&self.origin.1);
        if rule.without_marks().is_some() {
            self.boundary = topology.crop(&history::boundary(&pattern));
        }
        self.learnt.first_population = pattern.population() - self.boundary.population();
        self.cache = ObjectCache::new(rule, &limits);
        self.replay = Replay::new(rule, document.generation(), last_time, limits);
        self.replay.insert(0, pattern)?;
        Ok(Step::BeginEpoch)
    }

    fn begin_epoch(&mut self) -> Result<Step, Stop> {
        self.learnt.population = self.replay.keep(self.time)?.population() - self.boundary.population();
        self.learnt.generation = self.replay.generation(self.time);
        self.learnt.remark = Remark::None;
        if self.learnt.population == 0 && self.boundary.is_empty() {
            Ok(self.find_start(Ending::Ash { ash: Vec::new(), time: self.time }))
        } else if self.has_grown(EXPLODED, 2.5) {
            Err(Stop::Limit)
        } else if self.replay.rule().topology().is_endless() && self.replay.rule().is_uniform() {
            Ok(Step::FindAshOfShortPeriods(self.region_search(SHORT_PERIOD)))
        } else {
            self.find_cycle()
        }
    }

    /// A search for periods up to `longest`, or as long as can be afforded.
    fn region_search(&self, longest: i64) -> RegionSearch {
        let length = longest.min(self.replay.frames_for(LOOK_EFFORT)).min(self.replay.last_time());
        RegionSearch::new(self.time, length, Velocity::ZERO)
    }

    fn find_trend(&self) -> Step {
        let affordable = self.replay.frames_for(LOOK_EFFORT);
        let longest = (self.length / EPOCH_PER_SOURCE_PERIOD).min(affordable.saturating_mul(affordable) / 32);
        let scan_length = self.rises_evenly().then(|| (self.length / EPOCH_PER_SCAN).min(affordable));
        Step::FindTrend(TrendSearch::new(self.time, longest, scan_length, &self.replay))
    }

    fn find_collision(&mut self, ash: Vec<Placed>) -> Result<Step, Stop> {
        let search = CollisionSearch::new(&ash, 0, &self.cache.rule, &mut self.replay.limits)?;
        Ok(Step::FindCollision(ash, search))
    }

    /// Until the collision the ash is all there is, so a long wait can be skipped.
    fn wait_for_collision(&mut self, ash: &[Placed], wait: i64) -> Result<Step, Stop> {
        self.learnt.remark = Remark::Collision(self.replay.generation(self.time + wait));
        let wait = wait.min(self.replay.last_time() - self.time);
        if wait <= self.length {
            return self.find_cycle();
        }
        self.time += wait;
        self.replay.insert(self.time, cells_at(ash, wait, &self.replay.limits)?.to_pattern())?;
        Ok(Step::BeginEpoch)
    }

    fn find_cycle(&self) -> Result<Step, Stop> {
        match self.span() {
            0 => Err(Stop::Limit),
            span => Ok(Step::FindCycle(CycleSearch::new(self.time, span, self.replay.rule()))),
        }
    }

    fn find_start(&mut self, ending: Ending) -> Step {
        self.replay.limits.lift();
        Step::FindStart(StartSearch::new(ending))
    }

    /// The length of the epoch, as far as the limit allows.
    fn span(&self) -> i64 {
        self.length.min(self.replay.last_time() - self.time)
    }

    /// Whether the last epoch gained about twice what the one before it did, as in linear growth, or far more.
    fn rises_evenly(&self) -> bool {
        self.peaks.last_chunk().is_some_and(|[a, b, c]| {
            let ratio = (c - b).to_f64() / (b - a).to_f64();
            b > a && ((1.8..2.2).contains(&ratio) || ratio > 3.0)
        })
    }

    /// Whether the population has risen by `factor` in each of the last epochs, to `least` and far past its start.
    fn has_grown(&self, least: u64, factor: f64) -> bool {
        self.peaks.last_chunk::<4>().is_some_and(|peaks| {
            let is_large = peaks[3] >= least && peaks[3] >= &self.learnt.first_population * 10;
            is_large && peaks.windows(2).all(|pair| pair[1].to_f64() >= factor * pair[0].to_f64())
        })
    }
}

/// `learnt` is of the time from which the growth was proved.
fn growing(growth: Growth, learnt: Identification) -> Identification {
    let (kind, velocity) = match growth.velocities[..] {
        [Velocity::ZERO] => (Kind::Gun, Some(Velocity::ZERO)),
        [velocity] => (Kind::Puffer, Some(velocity)),
        _ => (if growth.velocities.contains(&Velocity::ZERO) { Kind::Grows } else { Kind::Puffer }, None),
    };
    Identification {
        kind,
        period: Some(growth.period.into()),
        velocity,
        source: Some(growth.area.into()),
        census: growth.products,
        census_is_complete: growth.has_all_products,
        streams: growth.streams,
        remark: Remark::None,
        ..learnt
    }
}
