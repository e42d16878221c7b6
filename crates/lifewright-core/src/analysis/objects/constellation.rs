//! Something periodic that may consist of several objects, such as a bi-block.

use std::sync::Arc;

use num_integer::lcm;

use super::orbit::Orbit;
use super::separate::separate;
use super::{Object, Species};
use crate::analysis::cells::{CellList, RuleInfo};
use crate::geometry::{Area, Point, Velocity};
use crate::periodic::{Limits, LiveCell, Stop};
use crate::rule::BOUNDARY;

/// What a member takes besides its orbit's cells.
const MEMBER_BYTES: usize = 320;

#[derive(Debug)]
pub(super) struct Constellation {
    pub(super) orbit: Orbit,
    members: Vec<Member>,
}

/// One object of a constellation.
#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) species: Species,
    pub(crate) orbit: Orbit,
}

impl Constellation {
    /// `plain_rule` is given if `rule` has boundary cells, which belong to no object.
    pub(super) fn new(
        orbit: Orbit,
        rule: &RuleInfo,
        plain_rule: Option<&RuleInfo>,
        limits: &mut Limits,
    ) -> Result<Self, Stop> {
        let Some(plain_rule) = plain_rule else {
            return Ok(Self { members: members(&orbit, rule, limits)?, orbit });
        };
        let _memory = limits.reserve(2, orbit.bytes())?;
        let live_cells = |phase: &CellList| {
            phase.iter().filter(|cell| cell.state != BOUNDARY).map(|&cell| LiveCell { state: 1, ..cell }).collect()
        };
        let live = Orbit::new(orbit.phases.iter().map(live_cells).collect(), orbit.shift, orbit.odd);
        if live.cell_count() == 0 {
            return Ok(Self { orbit, members: Vec::new() });
        }
        // Cells that need the boundary to do what they do are no object of the plain rule, and get no apgcode.
        let mut is_plain = true;
        for (phase, time) in live.phases.iter().zip(1..) {
            let (next, shift) = live.at(time);
            is_plain = is_plain && plain_rule.step(phase, false, limits)?.shift_from(next) == Some(shift);
        }
        Ok(Self { members: members(&live, if is_plain { plain_rule } else { rule }, limits)?, orbit })
    }

    pub(super) fn bytes(&self) -> usize {
        self.orbit.bytes() + self.members.iter().map(|member| member.orbit.bytes() + MEMBER_BYTES).sum::<usize>()
    }
}

fn members(orbit: &Orbit, rule: &RuleInfo, limits: &mut Limits) -> Result<Vec<Member>, Stop> {
    let parts = separate(orbit, rule, limits)?;
    let _memory = limits.reserve(1, parts.iter().map(|part| part.bytes() + MEMBER_BYTES).sum())?;
    parts.into_iter().map(|orbit| Ok(Member { species: Species::of(&orbit, rule.rule(), limits)?, orbit })).collect()
}

/// A constellation in its place. Times count from when it was there in its first phase.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(super) constellation: Arc<Constellation>,
    pub(crate) place: Point,
}

impl Placed {
    pub(crate) fn moved(self, by: Point) -> Self {
        Self { place: self.place + by, ..self }
    }

    pub(crate) fn orbit(&self) -> &Orbit {
        &self.constellation.orbit
    }

    pub(crate) fn members(&self) -> &[Member] {
        &self.constellation.members
    }

    pub(crate) fn velocity(&self) -> Velocity {
        self.orbit().velocity
    }

    pub(crate) fn hull(&self) -> Area {
        self.orbit().hull.moved(self.place)
    }

    pub(crate) fn population_at(&self, time: i64) -> usize {
        self.orbit().at(time).0.len()
    }

    pub(crate) fn cells_at(&self, time: i64) -> impl Iterator<Item = LiveCell> {
        let (phase, shift) = self.orbit().at(time);
        phase.iter().map(move |cell| cell.moved(self.place + shift))
    }

    /// The cells of each object.
    pub(crate) fn members_at(&self, time: i64) -> impl Iterator<Item = CellList> {
        self.members().iter().map(move |member| {
            let (phase, shift) = member.orbit.at(time);
            phase.iter().map(|cell| cell.moved(self.place + shift)).collect()
        })
    }

    pub(crate) fn objects_at(&self, time: i64) -> impl Iterator<Item = Object> {
        self.members().iter().map(move |Member { species, orbit }| {
            let (phase, shift) = orbit.at(time);
            Object {
                species: species.clone(),
                bounds: phase.area().moved(self.place + shift).into(),
                velocity: orbit.velocity,
            }
        })
    }

    /// Whether a cell of each is within `distance` of the other at `time`.
    pub(super) fn is_near(&self, other: &Self, time: i64, distance: i64) -> bool {
        let is_smaller = self.population_at(time) <= other.population_at(time);
        let (small, large) = if is_smaller { (self, other) } else { (other, self) };
        let (phase, shift) = large.orbit().at(time);
        small.cells_at(time).any(|cell| phase.is_near(cell.at - large.place - shift, distance))
    }

    /// Whether the two, which have the same velocity, are within `distance` of each other in some phase.
    pub(super) fn is_ever_near(&self, other: &Self, distance: i64) -> bool {
        self.hull().offsets_from(other.hull()).grow(distance).contains(Point::ZERO)
            && (0..lcm(self.orbit().period(), other.orbit().period())).any(|time| self.is_near(other, time, distance))
    }
}

/// The cells of all constellations. It checks that the list fits in memory.
pub(crate) fn cells_at(ash: &[Placed], time: i64, limits: &Limits) -> Result<CellList, Stop> {
    let population = ash.iter().map(|placed| placed.population_at(time)).sum();
    limits.reserve(population, LiveCell::BYTES)?;
    let mut cells = Vec::with_capacity(population);
    cells.extend(ash.iter().flat_map(|placed| placed.cells_at(time)));
    Ok(cells.into_iter().collect())
}
