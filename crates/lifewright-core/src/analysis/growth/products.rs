//! Finds the objects that an arm consists of.
//!
//! An arm repeats in space, so it can be cut into equal slices, and each of its objects has one copy whose first cell
//! is in a given slice. The objects are accepted only if they account for every cell of a slice. So the still lifes
//! that a Cordership makes and eats are never taken for products: the rest of the ship would be left over.

use rustc_hash::FxHashMap;

use super::model::Arm;
use super::proof::Proof;
use crate::analysis::cells::CellList;
use crate::analysis::objects::{ObjectCache, Placed, RegionSearch, Species};
use crate::geometry::{Point, Velocity};
use crate::periodic::{Limits, LiveCell, MAX_CELLS, Replay, Stop};

/// Objects that are not small are looked for with these limits on their period in turn. A Cordership's is 96, and none is
/// longer than the model's.
const LONGEST_PERIODS: [i64; 4] = [128, 512, 2048, i64::MAX];

/// How far an object may reach beyond its slice.
const MARGIN: i64 = 128;

/// The most effort that one look for large objects may take.
const LOOK_EFFORT: u64 = 50_000_000;

/// Like objects in one slice, which is what an arm gains in each period of the model.
#[derive(Debug)]
pub(super) struct Product {
    pub(super) species: Species,
    pub(super) velocity: Velocity,
    pub(super) count: u64,
}

#[derive(Debug, Default)]
pub(super) struct ProductSearch {
    /// How many looks have been begun.
    looks: usize,
    regions: Option<RegionSearch>,
}

impl ProductSearch {
    /// `None` if the arm is a wick, or its objects were not recognised. It restarts the replay.
    pub(super) fn run(
        &mut self,
        arm: &Arm,
        proof: &Proof,
        replay: &mut Replay,
        cache: &mut ObjectCache,
    ) -> Result<Option<Vec<Product>>, Stop> {
        // The objects move with one of the ends.
        let mut lengths = LONGEST_PERIODS.map(|longest| longest.min(proof.period)).to_vec();
        lengths.dedup();
        let looks = lengths.iter().flat_map(|&length| arm.ends.map(|end| (length, Velocity::new(end, proof.period))));
        loop {
            let found = match &mut self.regions {
                None => arm.small_objects(replay.is_odd(proof.start), cache, &mut replay.limits)?,
                Some(search) => {
                    search.periodic(replay, cache, |cells| cells.iter().any(|cell| arm.slice(cell.at) == 0))?
                }
            };
            if let Some(products) = arm.products(&found) {
                return Ok(Some(products));
            }
            let Some((length, velocity)) = looks.clone().nth(self.looks) else { return Ok(None) };
            // The cut ends of the strip fall apart, so they must be outside the light cone of the slice.
            let Some(strip) = arm.strip(MARGIN + length * cache.rule.range(), &replay.limits)? else { return Ok(None) };
            replay.restart(proof.start, strip.to_pattern())?;
            if length > replay.frames_for(LOOK_EFFORT) {
                return Ok(None);
            }
            (self.looks, self.regions) = (self.looks + 1, Some(RegionSearch::new(proof.start, length, velocity)));
        }
    }
}

impl Arm {
    /// The shift from one copy of the seed to the next.
    pub(super) fn spacing(&self) -> Point {
        self.ends[1] - self.ends[0]
    }

    /// The number of the slice that holds this place. Slices lie across the arm.
    fn slice(&self, at: Point) -> i64 {
        at.dot(self.spacing()).div_euclid(self.spacing().dot(self.spacing())) as i64
    }

    /// Slice 0, and enough slices on each side to reach `margin` beyond it. `None` if they have too many cells.
    fn strip(&self, margin: i64, limits: &Limits) -> Result<Option<CellList>, Stop> {
        let count = 2 * margin / self.spacing().length() + 1;
        let population = self.seed.len() as u64 * (2 * count as u64 + 1);
        if population > MAX_CELLS {
            return Ok(None);
        }
        limits.reserve(population as usize, LiveCell::BYTES)?;
        let copies = |&cell: &LiveCell| {
            let own = self.slice(cell.at);
            (-count..=count).map(move |slice| cell.moved(self.spacing() * (slice - own)))
        };
        Ok(Some(self.seed.iter().flat_map(copies).collect()))
    }

    fn small_objects(&self, odd: bool, cache: &mut ObjectCache, limits: &mut Limits) -> Result<Vec<Placed>, Stop> {
        let Some(strip) = self.strip(MARGIN, limits)? else { return Ok(Vec::new()) };
        let mut found = cache.recognise(&strip, odd, limits)?;
        // A close-packed trail is one long cluster, of which only the cells that touch belong together.
        found.placed.extend(cache.recognise_at(&[1], &found.rest, odd, limits)?.placed);
        Ok(found.placed)
    }

    /// The objects whose first cell is in slice 0, if they have as many cells as a slice.
    fn products(&self, found: &[Placed]) -> Option<Vec<Product>> {
        let (mut counts, mut population) = (FxHashMap::default(), 0);
        for placed in found {
            for member in placed.members() {
                let cells = &member.orbit.phases[0];
                if self.slice(placed.place + cells.anchor()) == 0 {
                    *counts.entry((member.species.clone(), member.orbit.velocity)).or_default() += 1;
                    population += cells.len();
                }
            }
        }
        let products = counts.into_iter().map(|((species, velocity), count)| Product { species, velocity, count });
        (population == self.seed.len()).then(|| products.collect())
    }
}
