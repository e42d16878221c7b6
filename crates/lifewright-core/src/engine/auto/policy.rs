//! Which engine runs next, and for how long. It reads no clock and holds no engine: the same measurements always give
//! the same decisions. Times are in seconds, and *hashing* is HashLife or StreamLife.
//!
//! The engine with the shorter forecast runs. But forecasts fail in two ways, so the other gets a share of the time.
//! Hashing starts out the slower and may become far cheaper at any step, so it may lose an *allowance* against the
//! direct engine. The direct engine's cost is known only from running it, so it gets a short *probe* now and then.

use super::costs::{Cells, Costs, Origin};
use super::forecast::{DirectForecast, HashForecast};
use super::messages::{Contender, Decision, Measurement, Outcome};
use super::streams::StreamChoice;

/// A loss that nobody notices.
const FREE: f64 = 7e-3;
/// A run this short has nothing to gain from hashing, and a script may make millions of them.
const TINY_RUN: f64 = 5e-4;
const SHORTEST_TURN: f64 = 2e-4;
/// On a built pattern, hashing may lose that, or this share of what the direct engine would take.
const BUILT_SHARE: f64 = 0.2;
/// The growth from one of its steps to the next is expected to fall by this factor.
const BUILT_DECAY: f64 = 0.88;
/// In fewer generations, few built patterns go through their period.
const SHORT_RUN: f64 = 256.0;
/// A small pattern has this allowance, in which HashLife finishes a gun or a puffer, until a methuselah would have ended.
const SMALL_ALLOWANCE: f64 = 1.5e-3;
const METHUSELAH_SECONDS: f64 = 0.025;
const METHUSELAH_GENERATIONS: f64 = 50_000.0;
/// In fewer generations, it cannot grow enough for HashLife to matter.
const SMALL_RUN: f64 = 2000.0;
/// The share of the time for probes, and that when the direct engine seems to be far behind.
const PROBE_SHARE: f64 = 0.03;
const FAR_PROBE_SHARE: f64 = 0.005;
const FAR: f64 = 8.0;
/// Generations until the quiet parts of a fresh direct engine have fallen asleep.
const SETTLING: f64 = 48.0;
/// The most that hashing keeps when its allowance is used up.
const IDLE_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug, Default)]
struct Direct {
    forecast: DirectForecast,
    /// Its time that gained nothing on hashing.
    loss: f64,
    /// What hashing had spent when this was last loaded.
    loaded_at: f64,
}

#[derive(Clone, Debug, Default)]
struct Hashing {
    loaded: Contender,
    forecast: HashForecast,
    spent: f64,
    /// What it has lost against the direct engine. Gains pay for earlier losses, and are not saved up for later ones.
    loss: f64,
    bytes: u64,
    /// The direct engine's first measured cost since this was loaded.
    direct_cost_then: Option<f64>,
}

/// What the engine that was loaded last still gets for that, whatever the forecasts.
#[derive(Clone, Copy, Debug, Default)]
struct Turn {
    is_direct: bool,
    generations: f64,
    seconds: f64,
}

/// How the engines stand.
struct Standing {
    /// For the rest of the run.
    direct_time: f64,
    hash_time: f64,
    /// Whether hashing can go on without being loaded.
    is_loaded: bool,
    /// What is left of its allowance, if that is enough to be of use.
    credit: Option<f64>,
}

#[derive(Clone, Debug)]
pub(super) struct Policy {
    costs: Costs,
    origin: Option<Origin>,
    /// The latest generation, from the start of the run, and the cells at the last look.
    age: f64,
    cells: Cells,
    direct: Direct,
    hashing: Hashing,
    streams: StreamChoice,
    turn: Turn,
    /// The engine that memory was last too short for.
    dropped: Option<Contender>,
}

impl Policy {
    /// The first measurement must be a look.
    pub(super) fn new(costs: Costs) -> Self {
        Self {
            costs,
            origin: None,
            age: 0.0,
            cells: Cells::default(),
            direct: Direct::default(),
            hashing: Hashing::default(),
            streams: StreamChoice::new(costs.has_streamlife),
            turn: Turn::default(),
            dropped: None,
        }
    }

    pub(super) fn next(&mut self, now: Measurement) -> Decision {
        self.record(now);
        let standing = self.standing(now);
        let has_looked = matches!(now.outcome, Outcome::Looked(_));
        let load = |engine| if has_looked { Decision::Load(engine) } else { Decision::Look };
        let (engine, seconds) = (self.streams.engine(), (self.spent() / 8.0).clamp(SHORTEST_TURN, 60.0));
        let is_ahead = standing.hash_time < standing.direct_time;
        let wants_hashing = is_ahead || standing.credit.is_some();

        // To load a small pattern costs next to nothing now, and a later trial starts from the fewest cells.
        if self.spent() == 0.0
            && self.origin == Some(Origin::Small)
            && now.left > SMALL_RUN
            && self.dropped.is_none()
            && !standing.is_loaded
        {
            return load(engine);
        }
        let runs_direct = match self.dropped {
            Some(dropped) => dropped != Contender::Direct,
            None if self.turn.generations > 0.0 || self.turn.seconds > 0.0 => self.turn.is_direct,
            None => !wants_hashing || self.is_probe_due(now, &standing),
        };
        match runs_direct {
            true if !now.has_direct => load(Contender::Direct),
            true if self.turn.generations > 0.0 => Decision::Run(Contender::Direct, SHORTEST_TURN),
            true if wants_hashing && self.dropped.is_none() => {
                Decision::Run(Contender::Direct, self.turn.seconds.clamp(SHORTEST_TURN, seconds))
            }
            true if now.behind.is_some() && self.hashing.bytes > IDLE_BYTES => Decision::Forget,
            true => Decision::Run(Contender::Direct, seconds),
            false if !standing.is_loaded || self.hashing.loaded != engine => load(engine),
            false if self.is_survey_due(now, &standing) => Decision::Survey,
            false => {
                let most = standing.credit.filter(|_| !is_ahead).unwrap_or(f64::INFINITY);
                Decision::Run(engine, seconds.max(FREE / 4.0).min(most))
            }
        }
    }

    fn spent(&self) -> f64 {
        self.direct.forecast.spent + self.hashing.spent
    }

    fn record(&mut self, now: Measurement) {
        let (direct, hashing, seconds) = (&mut self.direct, &mut self.hashing, now.seconds);
        match now.outcome {
            Outcome::Looked(cells) => {
                let blocks = std::mem::replace(&mut self.cells, cells).blocks;
                if self.origin.is_none() {
                    self.origin = Some(self.costs.origin(cells));
                    direct.forecast.cost = cells.blocks * self.costs.generation;
                } else if now.has_direct {
                    hashing.loss += seconds;
                } else {
                    direct.forecast.cost *= cells.blocks / blocks.max(1.0);
                    direct.loss += seconds;
                }
            }
            Outcome::Surveyed { share } => self.streams.record_survey(share, hashing.spent, hashing.forecast.cost()),
            Outcome::Loaded(Contender::Direct) => {
                direct.forecast.restart(seconds);
                (direct.loss, direct.loaded_at) = (direct.loss + seconds, hashing.spent);
                self.turn = Turn { is_direct: true, generations: SETTLING, seconds: FAR_PROBE_SHARE * hashing.spent };
            }
            Outcome::Loaded(engine) => {
                let (spent, loss) = (hashing.spent + seconds, hashing.loss + seconds);
                let direct_cost_then = direct.forecast.measured_cost();
                *hashing = Hashing { loaded: engine, spent, loss, direct_cost_then, ..Hashing::default() };
                // In a run that is watched, one call is too short to judge it by.
                self.turn = Turn { seconds: if now.is_watched { 2.0 * seconds } else { 0.0 }, ..Turn::default() };
            }
            Outcome::Forgotten => hashing.bytes = 0,
            Outcome::Ran { engine, generations, new, bytes } => {
                self.age += new;
                // A call with its copy of the cells costs as much as several generations.
                self.turn.generations -= if now.is_watched { new.max(SETTLING / 8.0) } else { new };
                self.turn.seconds -= seconds;
                if engine == Contender::Direct {
                    let was_guess = direct.forecast.measured_cost().is_none();
                    direct.loss += (seconds - new * hashing.forecast.cost().unwrap_or(seconds)).max(0.0);
                    direct.forecast.record(seconds, new, self.age, self.turn.generations <= 0.0);
                    hashing.direct_cost_then = hashing.direct_cost_then.or(direct.forecast.measured_cost());
                    // Now it is known what the generations so far were worth. The pattern may have been smaller then.
                    let cost = direct.forecast.measured_cost().filter(|_| was_guess).unwrap_or(0.0);
                    hashing.loss = (hashing.loss - self.age * cost / 2.0).max(0.0);
                } else {
                    (hashing.spent, hashing.bytes) = (hashing.spent + seconds, bytes);
                    let gain = new * direct.forecast.measured_cost().unwrap_or(0.0);
                    hashing.loss = (hashing.loss + seconds - gain).max(0.0);
                    hashing.forecast.record(seconds, generations);
                    self.streams.record_run(hashing.spent, hashing.forecast.cost());
                }
            }
            Outcome::Dropped(engine) => (self.dropped, self.turn) = (Some(engine), Turn::default()),
        }
    }

    fn standing(&self, now: Measurement) -> Standing {
        let (direct, hashing) = (&self.direct.forecast, &self.hashing);
        // A run that is watched is taken to go on for as long again, in calls like this one.
        let calls = if now.is_watched { (self.age / now.left).max(1.0) } else { 1.0 };
        // A soup's trends mislead: it seldom grows, and HashLife's first steps all cost alike. It goes by present costs.
        let is_soup = self.origin == Some(Origin::Soup);
        let growth = if is_soup { 0.0 } else { direct.growth() };
        let direct_time = self.load_time(now) + direct.time(self.age, now.left * calls, growth);
        // It is cheaper to load than to follow if a soup has calmed down, or if the caller wants only a little more.
        let has_calmed_down = hashing.direct_cost_then.is_some_and(|then| direct.cost < then / 2.0);
        let is_stale = |behind: f64| behind > 0.0 && (has_calmed_down || (now.is_watched && behind > now.left));
        let behind = now.behind.filter(|&behind| !is_stale(behind));
        let decay = if self.origin == Some(Origin::Built) { BUILT_DECAY } else { 1.0 };
        let time = |behind: f64| match hashing.forecast.cost() {
            Some(cost) if is_soup => cost * (now.left + behind) * calls,
            _ => hashing.forecast.time(now.left + behind, growth, decay) * calls,
        };

        let first_step = self.cells.distinct * self.costs.first_step;
        let least_credit = match self.origin {
            _ if behind.is_some() => 0.0,
            Some(Origin::Built) if hashing.spent == 0.0 => first_step / 4.0,
            Some(Origin::Soup) if direct.measured_cost().is_none() => f64::INFINITY,
            // A fresh trial is of use only if it can be longer than those before.
            _ => (4.0 * first_step).max(hashing.loss),
        };
        let credit = self.allowance(now, calls, direct_time).max(self.load_time(now)) - hashing.loss;
        // Between calls it is loaded anew, and then goes on as it did.
        let reloaded = now.behind.filter(|_| !has_calmed_down).map(|_| first_step + time(0.0));
        Standing {
            direct_time,
            hash_time: behind.map(time).or(reloaded).unwrap_or(f64::INFINITY),
            is_loaded: behind.is_some(),
            credit: Some(credit).filter(|&credit| credit > least_credit.max(SHORTEST_TURN)),
        }
    }

    fn load_time(&self, now: Measurement) -> f64 {
        if now.has_direct { 0.0 } else { self.cells.blocks * self.costs.load }
    }

    /// What hashing may have lost by now, if the direct engine would take `direct_time` for this many more `calls`.
    fn allowance(&self, now: Measurement, calls: f64, direct_time: f64) -> f64 {
        let (spent, length) = (self.spent(), self.age + now.left * calls);
        let built_share = if now.is_watched { BUILT_SHARE / 4.0 } else { BUILT_SHARE };
        let built = FREE.max(built_share * (self.direct.forecast.spent + direct_time));
        // A share of the time so far, since a soup calms down and `direct_time` may be far too long.
        // But the share has no bound, so hashing takes over when the direct engine would never finish.
        let share = 0.02 + 0.003 * (direct_time / spent.max(SHORTEST_TURN)).powf(0.75);
        let soup = share * spent + (0.01 * direct_time).min(FREE);
        match self.origin {
            _ if spent + direct_time < TINY_RUN => 0.0,
            Some(Origin::Built) if self.cells.repeat() || length >= SHORT_RUN => built,
            Some(Origin::Small) if length >= METHUSELAH_GENERATIONS && spent >= METHUSELAH_SECONDS => built,
            Some(Origin::Small) if length >= METHUSELAH_GENERATIONS => SMALL_ALLOWANCE,
            Some(Origin::Small) if spent > FREE / 2.0 => soup.max(SMALL_ALLOWANCE),
            _ => soup,
        }
    }

    fn is_survey_due(&self, now: Measurement, standing: &Standing) -> bool {
        // The forecast counts on HashLife getting cheaper, which on opposed streams it does not.
        let at_mean_rate = self.hashing.spent * now.left / self.age.max(1.0);
        self.streams.is_survey_due(self.hashing.spent, now.left, standing.hash_time.max(at_mean_rate))
    }

    fn is_probe_due(&self, now: Measurement, standing: &Standing) -> bool {
        let share = if standing.hash_time * FAR < standing.direct_time { FAR_PROBE_SHARE } else { PROBE_SHARE };
        let allowance = share * self.hashing.spent + if standing.hash_time > FREE { FREE / 3.0 } else { 0.0 };
        // A cost that is far too high must not keep itself from being measured again.
        let cost = self.direct.forecast.cost.min(4.0 * self.cells.blocks * self.costs.generation);
        let loss = self.direct.loss + self.load_time(now) + SETTLING * cost;
        !now.has_direct && self.hashing.spent > (FREE / 2.0).max(1.25 * self.direct.loaded_at) && loss < allowance
    }
}
