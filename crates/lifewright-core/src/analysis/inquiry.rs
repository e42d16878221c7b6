//! Follows a pattern through epochs of doubling length, and tries in each to prove what becomes of it.

use super::catalogue::{Body, Catalogue};
use super::cycle::{self, Cycle};
use super::film::Film;
use super::growth::{self, Trend};
use super::identification::Remark;
use super::meeting::{cells_at, first_meeting};
use super::pace::{Pace, Stop};
use super::survey::Survey;
use super::{Identification, Kind, verdict};
use crate::{Document, Int, Options, RunError};

const FIRST_EPOCH: i64 = 64;

/// The shares of an epoch that the period of an object may take, and that of a gun or puffer, and the share in which
/// every population is looked at.
const SURVEY_SHARE: i64 = 64;
const SOURCE_SHARE: i64 = 4;
const TREND_SHARE: i64 = 8;
const SHORTEST_SURVEY: i64 = 32;

/// An earlier rise may be quadratic only because streams of ships are still filling the space between their sources.
const FIRST_BREEDER_EPOCH: i64 = 2048;

/// The most effort that one look at every generation may take.
const LOOK_EFFORT: u64 = 200_000_000;

/// Growth without a proof is reported only past these populations, which no methuselah of a few cells reaches:
/// at the limit, and before it if the growth is faster than linear.
const GROWN: u64 = 20_000;
const EXPLODED: u64 = 250_000;

pub(super) struct Inquiry {
    pub(super) film: Film,
    pub(super) catalogue: Catalogue,
    /// The pattern is moved from here to the origin, so that far coordinates cost nothing.
    origin: (Int, Int),
    /// The greatest population of each epoch.
    peaks: Vec<Int>,
    /// The answer if the limit comes now.
    learnt: Identification,
}

impl Inquiry {
    pub(super) fn new(document: &Document, options: Options, limit: i64, pace: Pace) -> Self {
        let bounds = document.pattern().bounds().filter(|_| document.rule().topology().is_endless());
        let origin = bounds.map(|bounds| (bounds.x(), bounds.y())).unwrap_or_default();
        let moved = document.clone().with_pattern(document.pattern().translate(-&origin.0, -&origin.1));
        let population = document.pattern().population();
        Self {
            film: Film::new(&moved, options, limit, pace),
            catalogue: Catalogue::new(document.rule()),
            origin,
            peaks: Vec::new(),
            learnt: Identification {
                generation: document.generation(),
                first_population: population.clone(),
                population,
                ..Identification::default()
            },
        }
    }

    pub(super) async fn answer(mut self) -> Result<Identification, RunError> {
        let mut answer = match self.follow().await {
            Ok(answer) => answer,
            Err(Stop::Limit | Stop::Failed(RunError::OutOfMemory { .. } | RunError::TooFar)) => {
                let kind = if self.has_grown(GROWN, 1.3) { Kind::Grows } else { Kind::Unknown };
                Identification { kind, ..self.learnt }
            }
            Err(Stop::Failed(error)) => return Err(error),
        };
        let places = answer.census.iter_mut().flat_map(|tally| &mut tally.places).chain(&mut answer.source);
        places.for_each(|place| *place = place.translate(&self.origin.0, &self.origin.1));
        Ok(answer)
    }

    async fn follow(&mut self) -> Result<Identification, Stop> {
        self.film.check()?;
        let (mut time, mut length) = (0, FIRST_EPOCH);
        loop {
            let pattern = self.film.pattern(time).await?;
            (self.learnt.generation, self.learnt.population) = (self.film.generation(time), pattern.population());
            self.learnt.remark = Remark::None;
            self.film.keep(time, pattern);
            if self.learnt.population == 0 {
                return self.settled(Vec::new(), time).await;
            }
            if self.has_grown(EXPLODED, 2.5) {
                return Err(Stop::Limit);
            }
            if self.film.rule().topology().is_endless() {
                // The cheap look comes first: most patterns end as objects of short periods.
                let mut bodies = self.bodies(time, SHORTEST_SURVEY).await?;
                if bodies.is_none() {
                    if let Some(answer) = self.growth(time, length).await? {
                        return Ok(answer);
                    }
                    if self.learnt.remark == Remark::None && length / SURVEY_SHARE > SHORTEST_SURVEY {
                        bodies = self.bodies(time, length / SURVEY_SHARE).await?;
                    }
                }
                if let Some(bodies) = bodies {
                    let physics = &self.catalogue.physics;
                    let Some(wait) = first_meeting(&bodies, 0, physics, &mut self.film.pace).await? else {
                        return self.settled(bodies, time).await;
                    };
                    self.learnt.remark = Remark::Meeting(self.film.generation(time + wait));
                    // Until then the bodies are all there is, so the wait costs nothing.
                    let wait = wait.min(self.film.limit - time);
                    if wait > length {
                        time += wait;
                        self.film.keep(time, cells_at(&bodies, wait).to_pattern());
                        continue;
                    }
                }
            }
            let span = length.min(self.film.limit - time);
            if span == 0 {
                return Err(Stop::Limit);
            }
            let watch = cycle::watch(&mut self.film, time, span, self.catalogue.physics.beat()).await?;
            if let Some((since, cycle)) = watch.cycle {
                return self.cycled(&cycle, since).await;
            }
            self.peaks.push(watch.peak);
            time += span;
            length = time.min(2 * length);
        }
    }

    /// The pattern as bodies of periods up to `longest`, if it is that and the look can be afforded.
    async fn bodies(&mut self, time: i64, longest: i64) -> Result<Option<Vec<Body>>, Stop> {
        self.bodies_within(time, longest.min(self.film.copies_for(LOOK_EFFORT)).min(self.film.limit)).await
    }

    pub(super) async fn bodies_within(&mut self, time: i64, length: i64) -> Result<Option<Vec<Body>>, Stop> {
        match Survey::take(&mut self.film, time, length, self.catalogue.physics.reach()).await? {
            Some(survey) => survey.bodies(&mut self.catalogue, &mut self.film.pace).await,
            None => Ok(None),
        }
    }

    async fn growth(&mut self, time: i64, epoch: i64) -> Result<Option<Identification>, Stop> {
        let affordable = self.film.copies_for(LOOK_EFFORT);
        let longest = (epoch / SOURCE_SHARE).min(affordable.saturating_mul(affordable) / 32);
        let trend = match growth::steady_period(&mut self.film, time, longest).await? {
            Some(period) => Some(Trend::Linear { period }),
            None if self.rises_evenly() => {
                let length = (epoch / TREND_SHARE).min(affordable).min(self.film.limit - time);
                growth::trend(&mut self.film, time, length).await?
            }
            None => None,
        };
        Ok(match trend {
            Some(Trend::Linear { period }) => {
                self.learnt.remark = Remark::Steady(period);
                let growth = growth::prove(&mut self.film, &mut self.catalogue, time, epoch, period).await?;
                growth.map(|growth| verdict::growing(growth, self.learnt.clone()))
            }
            Some(Trend::Quadratic) if epoch >= FIRST_BREEDER_EPOCH => {
                Some(Identification { kind: Kind::Grows, remark: Remark::Quadratic, ..self.learnt.clone() })
            }
            _ => None,
        })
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

    /// The answer for a pattern that at `time` consists of bodies that never meet.
    async fn settled(&mut self, bodies: Vec<Body>, time: i64) -> Result<Identification, Stop> {
        self.film.pace.lift_limit();
        let mut earliest = 0;
        loop {
            let since = self.first_time(earliest, time, &Sign::Bodies(&bodies, time)).await?;
            // Bodies may also meet and part unharmed, exactly as if they had not met.
            match first_meeting(&bodies, since - time, &self.catalogue.physics, &mut self.film.pace).await? {
                Some(meeting) => earliest = time + meeting + 1,
                None => return verdict::settled(self, &bodies, time, since).await,
            }
        }
    }

    /// The answer for a pattern that is in this cycle at `time`.
    async fn cycled(&mut self, cycle: &Cycle, time: i64) -> Result<Identification, Stop> {
        self.film.pace.lift_limit();
        let since = self.first_time(0, time, &Sign::Cycle(cycle)).await?;
        verdict::cycled(self, cycle, since).await
    }

    /// The first time from `low` on at which the sign shows, which it does from then until `high`.
    async fn first_time(&mut self, mut low: i64, mut high: i64, sign: &Sign<'_>) -> Result<i64, Stop> {
        // Kept frames cost nothing to reach, so they narrow the search first.
        let mut kept = self.film.kept_until(high).into_iter();
        while low < high {
            let time = kept.find(|time| (low..high).contains(time)).unwrap_or(low.midpoint(high));
            let pattern = self.film.pattern(time).await?;
            self.film.keep(time, pattern);
            let shows = match *sign {
                Sign::Bodies(bodies, at) => {
                    self.film.cells(time).await?.is_some_and(|cells| cells == cells_at(bodies, time - at))
                }
                Sign::Cycle(cycle) => cycle.holds_at(time, &mut self.film).await?,
            };
            (low, high) = if shows { (low, time) } else { (time + 1, high) };
        }
        Ok(high)
    }
}

/// What shows that a pattern has reached its end.
enum Sign<'a> {
    /// It is these bodies, which were found at this time.
    Bodies(&'a [Body], i64),
    Cycle(&'a Cycle),
}
