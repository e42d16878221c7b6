//! Describes a pattern that dies, settles or is periodic.

use num_integer::Integer;

use super::ending::Ending;
use super::phases::PhaseWalk;
use super::report::{Identification, Remark};
use crate::analysis::cells::CellList;
use crate::analysis::objects::{Kind, ObjectCache, Placed, RegionSearch, Tally};
use crate::geometry::{Area, Point, Velocity};
use crate::periodic::{Cycle, FARTHEST, Limits, LiveCell, Replay, Stop};
use crate::{Int, Pattern};

/// The most effort that is spent on each look through a whole period.
const DETAIL_EFFORT: u64 = 200_000_000;

/// How far an object that is recognised may reach over the edge of a torus.
const WIDEST_ACROSS_EDGE: i64 = 64;

pub(super) struct Description {
    ending: Ending,
    /// The first time at which the ending holds.
    start: i64,
    boundary: Pattern,
    /// The search for the objects of a cycle on the plane.
    regions: Option<RegionSearch>,
    /// The answer so far, and the walk that completes it, for a pattern that comes back as it was given.
    walk: Option<(Identification, PhaseWalk)>,
}

impl Description {
    pub(super) fn new(ending: Ending, start: i64, boundary: Pattern) -> Self {
        Self { ending, start, boundary, regions: None, walk: None }
    }

    pub(super) fn run(&mut self, replay: &mut Replay, cache: &mut ObjectCache) -> Result<Identification, Stop> {
        if let Some((answer, walk)) = &mut self.walk {
            walk.run(answer, replay)?;
            return Ok(std::mem::take(answer));
        }
        let population = replay.keep(self.start)?.population() - self.boundary.population();
        let generation = replay.generation(self.start);
        if population == 0 {
            return Ok(Identification { kind: Kind::Dies, generation, census_is_complete: true, ..Default::default() });
        }
        let facts = match &self.ending {
            Ending::Ash { ash, time } => describe_ash(ash, self.start - time, &replay.limits)?,
            &Ending::Cycle(cycle) => self.describe_cycle(cycle, replay, cache)?,
        };
        let mut answer = Identification { kind: Kind::Settles, generation, population, ..facts };
        let (0, Some(period), Some(velocity)) = (self.start, &answer.period, answer.velocity) else {
            answer.remark = if self.start == 0 { Remark::AsGiven } else { answer.remark };
            return Ok(answer);
        };

        answer.kind = Kind::of_periodic(*period == 1, velocity);
        let Some(period) = period.to_i64().filter(|&period| period <= replay.frames_for(DETAIL_EFFORT)) else {
            return Ok(answer);
        };
        // An apgcode says what cells do on the plane, with no boundary to help them.
        let is_plain = answer.census_is_complete && answer.census.iter().all(|tally| tally.species.apgcode().is_some());
        let rule = replay.rule().without_marks().filter(|_| is_plain).unwrap_or_else(|| replay.rule().clone());
        let code_rule = (rule.has_apgcodes() && rule.topology().is_endless()).then_some(rule);
        let walk = PhaseWalk::new(&replay.keep(0)?, period, velocity, self.boundary.clone(), code_rule);
        self.walk = Some((answer, walk));
        self.run(replay, cache)
    }

    fn describe_cycle(
        &mut self,
        cycle: Cycle,
        replay: &mut Replay,
        cache: &mut ObjectCache,
    ) -> Result<Identification, Stop> {
        let is_on_plane = replay.rule().topology().is_endless();
        if is_on_plane
            && replay.rule().is_uniform()
            && self.regions.is_none()
            && cycle.period <= replay.frames_for(DETAIL_EFFORT)
        {
            self.regions = Some(RegionSearch::new(self.start, cycle.period, cycle.velocity()));
        }
        let (objects, census_is_complete) = match &mut self.regions {
            Some(search) => search.ash(replay, cache)?.map_or((Vec::new(), false), |ash| (ash, true)),
            None if is_on_plane => (Vec::new(), false),
            None => objects_on_board(self.start, replay, cache)?,
        };
        Ok(Identification {
            period: Some(cycle.period.into()),
            velocity: Some(cycle.velocity()),
            census: census(&objects, 0, &replay.limits)?,
            census_is_complete,
            remark: if is_on_plane { Remark::None } else { Remark::OnBoard },
            ..Identification::default()
        })
    }
}

fn describe_ash(ash: &[Placed], time: i64, limits: &Limits) -> Result<Identification, Stop> {
    let orbits = || ash.iter().flat_map(Placed::members).map(|member| &member.orbit);
    let velocity = orbits().next().map(|first| first.velocity);
    Ok(Identification {
        period: Some(orbits().fold(Int::from(1), |period, orbit| Int(period.0.lcm(&orbit.period().into())))),
        velocity: velocity.filter(|&velocity: &Velocity| orbits().all(|orbit| orbit.velocity == velocity)),
        census: census(ash, time, limits)?,
        census_is_complete: true,
        ..Identification::default()
    })
}

fn census(ash: &[Placed], time: i64, limits: &Limits) -> Result<Vec<Tally>, Stop> {
    limits.reserve(ash.iter().map(|placed| placed.members().len()).sum(), Tally::BYTES_PER_OBJECT)?;
    Ok(Tally::of(ash.iter().flat_map(|placed| placed.objects_at(time))))
}

/// The constellations that stand free on a bounded board at `time`, and whether they are all that is on it.
fn objects_on_board(time: i64, replay: &mut Replay, cache: &mut ObjectCache) -> Result<(Vec<Placed>, bool), Stop> {
    let Some(cells) = CellList::of(&replay.keep(time)?, &mut replay.limits)? else { return Ok((Vec::new(), false)) };
    let topology = replay.rule().topology();
    let [columns, rows] = [topology.span_x(), topology.span_y()].map(|span| span.unwrap_or(-FARTHEST..FARTHEST));
    let board = Area::new(columns, rows);
    // On a torus, what lies across an edge is whole among the board's copies.
    let offsets = |side: Option<u64>| match side.filter(|&side| topology.is_plain_torus() && side < FARTHEST as u64) {
        Some(side) => vec![-(side as i64), 0, side as i64],
        None => vec![0],
    };
    let (across, down) = (offsets(topology.width()), offsets(topology.height()));
    let shifts = across.iter().flat_map(|&x| down.iter().map(move |&y| Point::new(x, y)));
    let copies = shifts.flat_map(|shift| cells.iter().map(move |cell| cell.moved(shift)));
    let copies = copies.filter(|cell| board.grow(WIDEST_ACROSS_EDGE).contains(cell.at));
    let _memory = replay.limits.reserve(cells.len() + copies.clone().count(), LiveCell::BYTES)?;
    let mut found = cache.recognise(&copies.collect(), replay.is_odd(time), &mut replay.limits)?.placed;
    found.retain(|placed| board.contains(placed.place));
    let is_all = found.iter().map(|placed| placed.population_at(0)).sum::<usize>() == cells.len();
    // Beside cells that are not understood, what has no name is most likely a piece of those.
    found.retain(|placed| is_all || placed.members().iter().all(|member| member.species.name().is_some()));
    Ok((found, is_all))
}
