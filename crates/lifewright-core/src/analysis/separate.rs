//! Splits something periodic into as many objects as can each live alone.
//!
//! Cells that touch, in space or from one generation to the next, form an island. Islands still need each other
//! where one alone would give birth in the gap between them: that keeps a pulsar whole, and lets a bi-block part.

use rustc_hash::FxHashSet;

use super::groups::Groups;
use super::orbit::Orbit;
use super::pace::{Pace, Stop};
use super::physics::{CENTRE, Physics};
use crate::rule::BitRule;

/// After this many alternatives, the best partition so far is taken. Only a large mesh of islands has so many.
const MOST_ALTERNATIVES: usize = 2000;

/// An empty cell that stays empty, and the live neighbours that each island gives it.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Gap {
    neighbours: Vec<(usize, usize)>,
    odd: bool,
}

pub(super) async fn separate(orbit: &Orbit, physics: &Physics, pace: &mut Pace) -> Result<Vec<Orbit>, Stop> {
    let Some(rule) = physics.bits() else { return Ok(vec![orbit.clone()]) };
    // Cells are numbered through all phases.
    let mut firsts = vec![0];
    for phase in &orbit.phases {
        firsts.push(firsts[firsts.len() - 1] + phase.len());
    }
    let (island_of, islands) = islands(orbit, &firsts, physics, pace).await?.numbers();
    if islands == 1 {
        return Ok(vec![orbit.clone()]);
    }
    let mut gaps = FxHashSet::default();
    for (time, phase) in orbit.phases.iter().enumerate() {
        pace.spend_on_cells(phase.len()).await?;
        phase.each_neighbourhood(|_, near| {
            let alive = physics.counted(near).filter(|&(cell, _)| phase[cell].state == 1);
            let neighbours: Vec<_> = alive.map(|(cell, bit)| (island_of[firsts[time] + cell], bit)).collect();
            if neighbours.iter().any(|(island, _)| *island != neighbours[0].0) {
                gaps.insert(Gap { neighbours, odd: orbit.is_odd_at(time as i64) });
            }
        });
    }
    let mut gaps: Vec<Gap> = gaps.into_iter().collect();
    gaps.sort_unstable();
    let (object_of, objects) = finest_partition(islands, &gaps, rule, pace).await?.numbers();
    let mut parts = vec![Vec::new(); objects];
    for (phase, first) in orbit.phases.iter().zip(&firsts) {
        let piles = phase.deal(objects, |cell| object_of[island_of[first + cell]]);
        parts.iter_mut().zip(piles).for_each(|(part, pile)| part.push(pile));
    }
    Ok(parts.into_iter().map(|phases| Orbit::new(phases, orbit.shift, orbit.odd).shortened(physics.beat())).collect())
}

async fn islands(orbit: &Orbit, firsts: &[usize], physics: &Physics, pace: &mut Pace) -> Result<Groups, Stop> {
    let mut islands = Groups::new(firsts[orbit.phases.len()]);
    for (time, phase) in orbit.phases.iter().enumerate() {
        pace.spend_on_cells(phase.len()).await?;
        let (next, shift) = orbit.at(time as i64 + 1);
        let next_first = firsts[(time + 1) % orbit.phases.len()];
        phase.each_neighbourhood(|at, near| {
            let now = near[CENTRE].map(|cell| firsts[time] + cell as usize);
            if let Some(hub) = next.index_of(at - shift).map(|cell| next_first + cell).or(now) {
                physics.counted(near).for_each(|(cell, _)| islands.join(hub, firsts[time] + cell));
            }
        });
    }
    Ok(islands)
}

/// The partition of the islands into most parts in which no part gives birth in a gap.
async fn finest_partition(islands: usize, gaps: &[Gap], rule: &BitRule, pace: &mut Pace) -> Result<Groups, Stop> {
    let mut best = Groups::new(islands);
    (1..islands).for_each(|island| best.join(0, island));
    let (mut pending, mut alternatives) = (vec![Groups::new(islands)], 0);
    while let Some(mut parts) = pending.pop() {
        pace.spend_on_cells(gaps.len()).await?;
        // Joins that leave no choice come first, because they settle most of the others.
        let (before, mut choice) = (parts.count(), None);
        for gap in gaps {
            match gap.needs(&mut parts, rule) {
                Some((part, helpers)) if helpers.len() == 1 => parts.join(part, helpers[0]),
                need => choice = choice.or(need),
            }
        }
        match choice {
            _ if parts.count() <= best.count() => {}
            _ if parts.count() < before => pending.push(parts),
            None => best = parts,
            Some((part, helpers)) => {
                let tried = if alternatives < MOST_ALTERNATIVES { helpers.len() } else { 1 };
                alternatives += tried - 1;
                for &helper in &helpers[..tried] {
                    let mut joined = parts.clone();
                    joined.join(part, helper);
                    pending.push(joined);
                }
            }
        }
    }
    Ok(best)
}

impl Gap {
    /// A part that would give birth here, and the parts that could stop it.
    fn needs(&self, parts: &mut Groups, rule: &BitRule) -> Option<(usize, Vec<usize>)> {
        let mut around: Vec<(usize, usize)> = Vec::new();
        for &(island, bit) in &self.neighbours {
            let part = parts.leader(island);
            match around.iter_mut().find(|(other, _)| *other == part) {
                Some((_, alive)) => *alive |= bit,
                None => around.push((part, bit)),
            }
        }
        let &(fertile, _) = around.iter().find(|(_, alive)| rule.lives(*alive, self.odd))?;
        Some((fertile, around.into_iter().map(|(part, _)| part).filter(|&part| part != fertile).collect()))
    }
}
