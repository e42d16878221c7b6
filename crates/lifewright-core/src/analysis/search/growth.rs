//! Finds what keeps an old soup growing, and names it as Catagolue does.
//!
//! Each active part is cut out with what it touches, and run alone. It is a replicator if it becomes copies of itself.
//! It grows linearly if its population gains the same in each period, and its code is made from those gains.

use std::cmp::Reverse;
use std::num::Wrapping;

use md5::{Digest, Md5};

use super::outcome::{Outcome, Unsettled};
use crate::analysis::cells::CellList;
use crate::analysis::objects::{ObjectCache, SPARK_DISTANCE};
use crate::geometry::Area;
use crate::periodic::{Limits, LiveCell, Stop};
use crate::{Document, EngineChoice, Int, Options, Pattern, Rule, Universe};

/// What has left the soup behind takes fewer generations than this for a cell.
pub(super) const SLOWEST: i64 = 24;

/// A part is sought this far around an active place, and may depend on cells this much farther out.
const NEAR: i64 = 32;
const SURROUNDINGS: i64 = 64;
/// The most places that are looked at, parts that are tried, and cells that a part with its surroundings may have.
const MOST_PLACES: usize = 512;
const MOST_PARTS: usize = 16;
const MOST_CELLS: usize = 2000;
/// The generations for which a part is watched to see what it touches, and in which it must replicate.
const ENVELOPE_TIME: usize = 256;
const REPLICATION_TIME: u64 = 768;
/// Populations are linear if they are so for three periods, and for at least this long.
const LEAST_WINDOW: usize = 384;
/// Catagolue's limit on the period, and ours on the blocks that are copied for parts that come to nothing.
const LONGEST_PERIOD: usize = 4800;
const MOST_BLOCKS: u64 = 150_000;

/// A place with something that is no small constellation.
struct Part {
    seeds: Vec<LiveCell>,
    around: CellList,
}

/// The parts at those of the `active` places that are at least `nearest` from the origin, the farthest first.
fn parts(cells: &CellList, mut active: Vec<Area>, nearest: i64, cache: &mut ObjectCache) -> Result<Vec<Part>, Stop> {
    let distance = |area: &Area| area.corners()[0].length();
    active.retain(|area| distance(area) >= nearest);
    active.sort_unstable_by_key(|area| (Reverse(distance(area)), area.corners()[0]));
    let (mut seen, mut parts) = (Vec::<Area>::new(), Vec::new());
    for place in active {
        if seen.len() == MOST_PLACES || parts.len() == MOST_PARTS {
            break;
        }
        if seen.iter().all(|area| area.union(place) != *area) {
            let inner = place.grow(NEAR);
            let around = within(cells, inner.grow(SURROUNDINGS));
            seen.push(inner);
            if around.len() <= MOST_CELLS {
                let rest = cache.recognise(&around, false, &mut Limits::default())?.rest;
                let seeds: Vec<LiveCell> = rest.iter().filter(|cell| inner.contains(cell.at)).copied().collect();
                parts.extend((!seeds.is_empty()).then_some(Part { seeds, around }));
            }
        }
    }
    Ok(parts)
}

/// The outcome of a soup with these cells, if something in it grows for ever. Only the `active` places count that are at
/// least `nearest` from the origin.
pub(super) fn outcome(
    cells: &CellList,
    active: Vec<Area>,
    nearest: i64,
    cache: &mut ObjectCache,
) -> Result<Option<Outcome>, Stop> {
    let (limits, rule, parts) =
        (&mut Limits::default(), cache.rule.rule().clone(), parts(cells, active, nearest, cache)?);
    for Part { seeds, around } in &parts {
        if let Some(&farthest) = seeds.iter().max_by_key(|cell| cell.at.length())
            && replicates(&cluster_of(around, farthest), &rule)?
        {
            let ash = cache.recognise(cells, false, limits)?.placed;
            return Ok(Some(Outcome::unsettled(ash, vec![Unsettled::Replicator])));
        }
    }
    let (mut reasons, mut growing, mut blocks_left) = (Vec::new(), Pattern::empty(), MOST_BLOCKS);
    for Part { mut seeds, around } in parts {
        seeds.retain(|cell| growing.get(cell.at.x, cell.at.y) == 0);
        if seeds.is_empty() || blocks_left == 0 {
            continue;
        }
        for part in touched_by(&seeds, &around, cache, limits)? {
            if (&part & &growing).is_empty()
                && let Some(reason) = linear_growth(&part, &rule, &mut blocks_left)?
            {
                reasons.push(reason);
                growing = &growing | &part;
            }
        }
    }
    if reasons.is_empty() {
        return Ok(None);
    }
    // As on Catagolue, what lies around counts too.
    let others = CellList::of(&(&cells.to_pattern() - &growing), limits)?.ok_or(Stop::Limit)?;
    Ok(Some(Outcome::unsettled(cache.recognise(&others, false, limits)?.placed, reasons)))
}

/// Whether the second half of these populations gains the same in each period.
pub(super) fn is_linear(populations: &[u32]) -> bool {
    let later: Vec<i64> = populations[populations.len() / 2..].iter().map(|&cells| cells.into()).collect();
    period_of_gains(&later).is_some_and(|period| (0..period).map(|at| later[at + period] - later[at]).sum::<i64>() > 0)
}

fn within(cells: &CellList, area: Area) -> CellList {
    cells.rows(area.top, area.bottom - 1).iter().copied().filter(|cell| area.contains(cell.at)).collect()
}

fn cluster_of(cells: &CellList, member: LiveCell) -> Pattern {
    let numbers = cells.partition(SPARK_DISTANCE).numbers();
    let own = cells.index_of(member.at).map(|index| numbers[index]);
    cells
        .iter()
        .zip(&numbers)
        .filter(|&(_, &number)| Some(number) == own)
        .map(|(cell, _)| *cell)
        .collect::<CellList>()
        .to_pattern()
}

/// The runs of single soups are too short and chaotic for trials of HashLife to pay.
pub(super) fn options() -> Options {
    Options::default().with_threads(1).with_engine(EngineChoice::Tiles)
}

fn alone(cells: &Pattern, rule: &Rule) -> Result<Universe, Stop> {
    Ok(Universe::with_options(&Document::new(cells.clone(), rule.clone()), &options())?)
}

fn replicates(cells: &Pattern, rule: &Rule) -> Result<bool, Stop> {
    // A replicator of any period has made copies of itself by some multiple of this.
    const STEP: u64 = 4;
    let (mut universe, population) = (alone(cells, rule)?, cells.population());
    for _ in 0..REPLICATION_TIME / STEP {
        universe.advance(STEP)?;
        let later = universe.pattern();
        if later.is_empty() || later.population() > MOST_CELLS * 4 {
            break;
        }
        if later.population().div_rem(&population).is_some_and(|(copies, rest)| copies > 1 && rest == 0) {
            let copies = later.places_of(cells, 0)?.into_iter().map(|(dx, dy)| cells.translate(dx, dy));
            if copies.fold(Pattern::empty(), |all, copy| &all | &copy) == later {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The parts of `around` that keep to themselves for a while, and hold one of the `seeds`.
fn touched_by(
    seeds: &[LiveCell],
    around: &CellList,
    cache: &ObjectCache,
    limits: &mut Limits,
) -> Result<Vec<Pattern>, Stop> {
    let mut envelope = around.to_pattern();
    let mut universe = alone(&envelope, cache.rule.rule())?;
    for _ in 0..ENVELOPE_TIME {
        universe.advance(1)?;
        envelope = &envelope | &universe.pattern();
    }
    let envelope = CellList::of(&envelope, limits)?.ok_or(Stop::Limit)?;
    let numbers = envelope.partition(cache.rule.interaction_distance()).numbers();
    let part_of = |cell: &LiveCell| envelope.index_of(cell.at).map(|index| numbers[index]);
    let mut wanted: Vec<_> = seeds.iter().map(part_of).collect();
    wanted.sort_unstable();
    wanted.dedup();
    let cells_of =
        |part| around.iter().copied().filter(|cell| part_of(cell) == part).collect::<CellList>().to_pattern();
    Ok(wanted.into_iter().map(cells_of).collect())
}

/// A failure is taken off `blocks_left`.
fn linear_growth(cells: &Pattern, rule: &Rule, blocks_left: &mut u64) -> Result<Option<Unsettled>, Stop> {
    let (mut universe, mut populations, mut blocks) = (alone(cells, rule)?, Vec::new(), 0);
    while blocks < *blocks_left && populations.len() < 4 * LONGEST_PERIOD {
        for _ in 0..LEAST_WINDOW.max(populations.len() / 4) {
            // Where the background flashes, Catagolue takes 0 for each odd generation.
            let counts = !rule.alternates() || populations.len() % 2 == 0;
            populations.push(if counts { universe.population() } else { Int::ZERO }.to_i64().unwrap_or(i64::MAX));
            universe.advance(1)?;
            blocks += universe.pattern().block_count();
        }
        // What was cut off from its surroundings may take a while to calm down.
        let later = &populations[populations.len() / 4..];
        if let Some(period) = period_of_gains(later).filter(|_| later.len() >= LEAST_WINDOW) {
            return Ok(code_of(later, period).map(|code| Unsettled::Linear { code, period }));
        }
    }
    *blocks_left = blocks_left.saturating_sub(blocks);
    Ok(None)
}

/// The least period with which the gains over a period repeat, if three of those are seen.
fn period_of_gains(populations: &[i64]) -> Option<usize> {
    let is_linear = |period: usize| {
        let gain = |at: usize| populations[at + period] - populations[at];
        (0..populations.len() - 2 * period).all(|at| gain(at) == gain(at + period))
    };
    (1..=populations.len() / 3).find(|&period| is_linear(period))
}

/// `yl`, the period, that of the gains, and of the gains over the latter: their sum, and a hash of the sums of their
/// squares and cubes. Those sums wrap at 32 bits. There is no code if nothing is gained.
fn code_of(populations: &[i64], period: usize) -> Option<String> {
    let gain = |at: usize, time: usize| populations[at + time] - populations[at];
    let shorter = (1..=period).find(|&shorter| (0..period).all(|at| gain(at, period) == gain(at + shorter, period)))?;
    let gains = || (0..period).map(|at| Wrapping(gain(at, shorter) as i32));
    let sum: Wrapping<i32> = gains().sum();
    let [squares, cubes]: [Wrapping<i32>; 2] = [gains().map(|it| it * it).sum(), gains().map(|it| it * it * it).sum()];
    (sum.0 > 0).then(|| format!("yl{period}_{shorter}_{sum}_{:x}", Md5::digest(format!("{squares}#{cubes}"))))
}
