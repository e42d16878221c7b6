//! Runs soups to their ends, several at a time. What becomes of one never depends on the others.

use super::ash::AshReader;
use super::escaping_ships::EscapingShips;
use super::outcome::{Outcome, Unsettled};
use super::{growth, slow};
use crate::analysis::cells::CellList;
use crate::analysis::objects::{CollisionSearch, ObjectCache, Placed, SMALL_PERIOD, join_neighbours, small_ash};
use crate::engine::SoupRunner;
use crate::geometry::Area;
use crate::periodic::{Limits, LiveCell, Stop};
use crate::{Pattern, Rule, RunError};

/// The soups that run together. With more, their tiles overflow the cache.
const SLOTS: usize = 16;
/// The generations between two looks at a soup, and the looks between two tries at larger ships.
const BETWEEN_LOOKS: i64 = 3 * SoupRunner::ROUND;
const LOOKS_PER_LARGER_SHIPS: usize = 4;

/// A soup looks settled when its population has repeated this often, at a distance of up to so many looks.
const REPEATS: usize = 4;
const LONGEST_LAG: usize = 32;
/// It goes the slow way when it has wrongly looked settled this often, or is very old.
const MOST_FALSE_ALARMS: u32 = 4;
const OLDEST: i64 = 5 * FIRST_SEARCH_FOR_GROWTH;
/// About where apgsearch stops a puffer, so that its trail counts alike. The search comes again at each multiple.
const FIRST_SEARCH_FOR_GROWTH: i64 = 24_000;

/// A soup is given up when its awake tiles, over all rounds, add up to this for each copy that its symmetry makes.
const MOST_WORK: usize = 600_000;
/// A soup is exploding if this many tiles are awake, and one cell in every so many lives. Streams of ships are far thinner.
const EXPLODING_TILES: usize = 300;
const EXPLODING_SPACING: usize = 32;
/// A soup of this many cells grows, however slowly its edge moves.
const MOST_CELLS: usize = 50_000;
/// A soup that spans more is not loaded into the runner.
const WIDEST: u32 = 1 << 20;

pub(super) struct Soup {
    pub(super) number: u64,
    /// Near the origin.
    pub(super) cells: Pattern,
    /// How many ordinary soups' worth of cells and work it is allowed.
    pub(super) size: usize,
}

/// A soup in a slot of the runner.
#[derive(Debug, Default)]
struct Run {
    /// `None` while the slot is empty.
    number: Option<u64>,
    size: usize,
    generation: i64,
    /// At each look, with the ships.
    populations: Vec<u32>,
    ships: EscapingShips,
    work: usize,
    false_alarms: u32,
    /// It cannot have settled before this generation.
    busy_until: i64,
    /// While all of its tiles sleep: a generation since which they have repeated.
    at_rest_since: Option<i64>,
}

#[derive(Debug)]
pub(super) struct Stabiliser {
    cache: ObjectCache,
    ash: AshReader,
    /// Only rules that run on bit planes have one.
    runner: Option<SoupRunner>,
    runs: Vec<Run>,
}

impl Stabiliser {
    pub(super) fn new(rule: &Rule) -> Result<Self, RunError> {
        let cache = ObjectCache::new(rule, &Limits::default());
        let runner = cache.rule.bits().map(|rule| SoupRunner::new(rule, SLOTS)).transpose()?;
        Ok(Self { cache, ash: AshReader::default(), runner, runs: (0..SLOTS).map(|_| Run::default()).collect() })
    }

    /// Runs each soup that `take` gives, until it gives none, and reports them by number as they end.
    /// After an error it cannot be used again.
    pub(super) fn run(
        &mut self,
        take: impl FnMut() -> Option<Soup>,
        mut report: impl FnMut(u64, Outcome),
    ) -> Result<(), RunError> {
        let mut soups = std::iter::from_fn(take).fuse();
        let Self { cache, ash, runner, runs } = self;
        let the_slow_way = |cache: &mut ObjectCache, soup: Soup, report: &mut dyn FnMut(u64, Outcome)| {
            within_limits(slow::identify(&soup.cells, 0, cache).map(Some))
                .map(|it| it.map(|it| report(soup.number, it)))
        };
        let Some(runner) = runner else {
            return soups.try_for_each(|soup| the_slow_way(cache, soup, &mut report).map(drop));
        };
        loop {
            for (slot, run) in runs.iter_mut().enumerate() {
                if let Some(number) = run.number
                    && let Some(outcome) = within_limits(run.look(runner, slot, ash, cache))?
                {
                    run.number = None;
                    runner.clear(slot);
                    report(number, outcome);
                }
                while run.number.is_none()
                    && let Some(soup) = soups.next()
                {
                    if soup.cells.level() > WIDEST.ilog2() {
                        the_slow_way(cache, soup, &mut report)?;
                    } else {
                        runner.load(slot, &soup.cells)?;
                        run.start(&soup);
                    }
                }
            }
            if runs.iter().all(|run| run.number.is_none()) {
                return Ok(());
            }
            for _ in 0..BETWEEN_LOOKS / SoupRunner::ROUND {
                for (slot, run) in runs.iter_mut().enumerate().filter(|(_, run)| run.number.is_some()) {
                    let checks = run.ships.put_back(runner, slot, run.generation)?;
                    run.at_rest_since.take_if(|_| checks > 0 && runner.awake_count(slot) > 0);
                    // A check looks at every tile that has cells.
                    run.work += checks * run.populations.last().map_or(0, |&cells| cells as usize / 256);
                    run.generation += SoupRunner::ROUND;
                }
                runner.advance()?;
                for (slot, run) in runs.iter_mut().enumerate() {
                    let since = run.at_rest_since.unwrap_or(run.generation - SoupRunner::ROUND);
                    run.at_rest_since = (runner.awake_count(slot) == 0).then_some(since);
                }
            }
        }
    }
}

/// There is no budget, and the only limits are on the cells that can be listed.
fn within_limits(result: Result<Option<Outcome>, Stop>) -> Result<Option<Outcome>, RunError> {
    match result {
        Ok(outcome) => Ok(outcome),
        Err(Stop::Failed(error)) => Err(error),
        Err(Stop::Paused | Stop::Limit) => Ok(Some(Outcome::unsettled(Vec::new(), vec![Unsettled::Unknown]))),
    }
}

impl Run {
    fn start(&mut self, soup: &Soup) {
        self.ships.clear();
        self.populations.clear();
        let (ships, populations) = (std::mem::take(&mut self.ships), std::mem::take(&mut self.populations));
        *self = Self { number: Some(soup.number), size: soup.size, ships, populations, ..Self::default() };
    }

    /// The outcome, if the soup has come to one.
    fn look(
        &mut self,
        runner: &mut SoupRunner,
        slot: usize,
        reader: &mut AshReader,
        cache: &mut ObjectCache,
    ) -> Result<Option<Outcome>, Stop> {
        runner.count(slot);
        let (now, cells, awake) = (self.generation, runner.population(slot) as usize, runner.awake_count(slot));
        self.populations.push(cells as u32 + self.ships.population(now));
        self.work += awake * (BETWEEN_LOOKS / SoupRunner::ROUND) as usize;
        if now >= self.busy_until && (awake == 0 || is_steady(&self.populations)) {
            if let Some(ash) = self.final_ash(runner, slot, reader, cache)? {
                return Ok(Some(Outcome::settled(ash, self.at_rest_since.unwrap_or(now))));
            }
            if self.false_alarms == MOST_FALSE_ALARMS {
                // The population of a replicator repeats now and then.
                let cells = self.cells(runner, slot);
                let growth = growth::outcome(&cells, active_areas(runner, slot), now / growth::SLOWEST, cache)?;
                return growth.map_or_else(|| slow::identify(&cells.to_pattern(), now, cache), Ok).map(Some);
            }
        }
        let is_dense = cells * EXPLODING_SPACING > awake * SoupRunner::TILE_CELLS;
        if cells > MOST_CELLS * self.size || (awake > EXPLODING_TILES * self.size && is_dense) {
            return Ok(Some(Outcome::unsettled(Vec::new(), vec![Unsettled::Grows])));
        }
        if self.work > MOST_WORK * self.size || now % FIRST_SEARCH_FOR_GROWTH == 0 {
            let outcome = self.without_end(runner, slot, cache)?;
            if outcome.is_some() {
                return Ok(outcome);
            }
        }
        let tries_larger = self.populations.len().is_multiple_of(LOOKS_PER_LARGER_SHIPS);
        self.ships.take_out((runner, slot), now, tries_larger, cache)?;
        Ok(None)
    }

    /// The constellations, if the soup consists of them and they never collide.
    fn final_ash(
        &mut self,
        runner: &SoupRunner,
        slot: usize,
        reader: &mut AshReader,
        cache: &mut ObjectCache,
    ) -> Result<Option<Vec<Placed>>, Stop> {
        let (now, limits, distance) = (self.generation, &mut Limits::default(), cache.rule.interaction_distance());
        let ash = match reader.read(runner, slot, cache)? {
            Some(ash) => join_neighbours(ash, cache, limits)?,
            None => small_ash(&cells_in(runner, slot).into_iter().collect(), cache, limits)?,
        };
        let Some(mut ash) = ash else {
            self.false_alarms += 1;
            self.busy_until = now + (REPEATS as i64 + 1) * BETWEEN_LOOKS;
            return Ok(None);
        };
        let all = ash.iter().map(Placed::hull).reduce(Area::union);
        if ash.iter().all(|placed| placed.velocity().is_zero())
            && all.is_none_or(|all| self.ships.all_miss(all, now, distance))
        {
            ash.extend(self.ships.as_taken().cloned());
            return Ok(Some(ash));
        }
        let in_runner = ash.len();
        for cells in self.ships.cells(now) {
            ash.push(cache.find_at_once(&cells.collect::<Vec<_>>(), false, SMALL_PERIOD, limits)?.ok_or(Stop::Limit)?);
        }
        // A ship that is in the runner may fly beside one that is not.
        let has_ships = ash[..in_runner].iter().any(|placed| !placed.velocity().is_zero());
        let Some(ash) =
            (if has_ships && ash.len() > in_runner { join_neighbours(ash, cache, limits)? } else { Some(ash) })
        else {
            return Ok(None);
        };
        let collision = CollisionSearch::new(&ash, 0, &cache.rule, limits)?.run(&ash, &cache.rule, limits)?;
        self.busy_until = collision.map_or(now, |wait| now + wait + 1);
        Ok(collision.is_none().then_some(ash))
    }

    /// The outcome of an old or costly soup, unless it is to go on.
    fn without_end(&self, runner: &SoupRunner, slot: usize, cache: &mut ObjectCache) -> Result<Option<Outcome>, Stop> {
        let (now, cells) = (self.generation, self.cells(runner, slot));
        // While there is chaos, only what has left it far behind is sure to last.
        let nearest = if growth::is_linear(&self.populations) { 0 } else { now / growth::SLOWEST };
        if let Some(outcome) = growth::outcome(&cells, active_areas(runner, slot), nearest, cache)? {
            return Ok(Some(outcome));
        }
        if self.work > MOST_WORK * self.size {
            let (earlier, later) = self.populations.split_at(self.populations.len() / 2);
            let [earlier, later] = [earlier, later].map(|half| half.iter().max().copied().unwrap_or(0));
            let reason = if later > earlier + earlier / 2 { Unsettled::Grows } else { Unsettled::Unknown };
            return Ok(Some(Outcome::unsettled(Vec::new(), vec![reason])));
        }
        (now >= OLDEST).then(|| slow::identify(&cells.to_pattern(), now, cache)).transpose()
    }

    fn cells(&self, runner: &SoupRunner, slot: usize) -> CellList {
        cells_in(runner, slot).into_iter().chain(self.ships.cells(self.generation).flatten()).collect()
    }
}

fn active_areas(runner: &SoupRunner, slot: usize) -> Vec<Area> {
    runner.restless_tiles(slot).map(|tile| runner.area(slot, tile)).collect()
}

fn cells_in(runner: &SoupRunner, slot: usize) -> Vec<LiveCell> {
    let mut cells = Vec::with_capacity(runner.population(slot) as usize);
    for tile in runner.occupied_tiles(slot) {
        runner.each_cell(slot, tile, |at, state| cells.push(LiveCell { at, state }));
    }
    cells
}

/// Whether the last populations repeat. Longer lags are rare, so they are tried only now and then.
fn is_steady(populations: &[u32]) -> bool {
    let repeats = |lag: usize, count: usize| {
        let earlier = populations.iter().rev().skip(lag);
        populations.len() >= lag + count && populations.iter().rev().zip(earlier).take(count).all(|(a, b)| a == b)
    };
    repeats(1, REPEATS)
        || (populations.len().is_multiple_of(16) && (2..=LONGEST_LAG).any(|lag| repeats(lag, 2 * REPEATS)))
}
