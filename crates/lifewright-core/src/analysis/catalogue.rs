//! Remembers what clusters of cells do when they are left alone.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cells::{Cells, Dot};
use super::geometry::{Area, Point};
use super::orbit::{Orbit, Patience};
use super::pace::{Pace, Stop};
use super::physics::Physics;
use super::separate::separate;
use super::species::{Object, Species};
use crate::Rule;

/// When the catalogue holds this many cells, it starts afresh.
const CAPACITY: usize = 1 << 21;

/// Recognition passes over larger clusters, and gives up on one after this many generations.
const LARGEST_RECOGNISED: usize = 400;
pub(super) const LONGEST_RECOGNISED: i64 = 48;

/// The sparks of an object may lie this far from the rest of it.
const SPARK_DISTANCE: i64 = 7;

/// Something periodic, and the objects that it consists of.
#[derive(Debug)]
pub(super) struct Compound {
    pub(super) orbit: Orbit,
    pub(super) objects: Vec<(Species, Orbit)>,
}

/// A compound in its place. Times count from when it was there in its first phase.
#[derive(Clone, Debug)]
pub(super) struct Body {
    pub(super) compound: Arc<Compound>,
    pub(super) place: Point,
}

impl Body {
    pub(super) fn orbit(&self) -> &Orbit {
        &self.compound.orbit
    }

    pub(super) fn hull(&self) -> Area {
        self.orbit().hull.moved(self.place)
    }

    pub(super) fn cells_at(&self, time: i64) -> impl Iterator<Item = Dot> {
        self.orbit().cells_at(time, self.place)
    }

    pub(super) fn objects_at(&self, time: i64) -> impl Iterator<Item = Object> {
        self.compound.objects.iter().map(move |(species, orbit)| {
            let (phase, shift) = orbit.at(time);
            Object { species: species.clone(), bounds: phase.area().moved(self.place + shift).to_rect() }
        })
    }
}

#[derive(Debug)]
enum Known {
    Periodic(Arc<Compound>),
    /// It does not come back within this many generations.
    NotWithin(i64),
}

#[derive(Debug)]
pub(super) struct Catalogue {
    pub(super) physics: Physics,
    /// By the cells, with their anchor at the origin, and the parity of the generation.
    known: FxHashMap<(Cells, bool), Known>,
    held: usize,
    /// The last key that was looked up. Keeping it spares an allocation for each cluster.
    key: (Cells, bool),
}

impl Catalogue {
    pub(super) fn new(rule: &Rule) -> Self {
        Self { physics: Physics::new(rule), known: FxHashMap::default(), held: 0, key: Default::default() }
    }

    /// `cells`, which are in reading order, as a body, if they come back within `longest` generations.
    /// What is remembered never changes the answer.
    pub(super) async fn body(
        &mut self,
        cells: &[Dot],
        odd: bool,
        longest: i64,
        pace: &mut Pace,
    ) -> Result<Option<Body>, Stop> {
        let place = self.key.0.set_to_shape_of(cells);
        self.key.1 = odd && self.physics.beat() == 2;
        match self.known.get(&self.key) {
            Some(Known::Periodic(compound)) => {
                return Ok((compound.orbit.period() <= longest).then(|| Body { compound: compound.clone(), place }));
            }
            Some(&Known::NotWithin(tried)) if tried >= longest => return Ok(None),
            _ => {}
        }
        let key = self.key.clone();
        let patience = Patience { period: longest, population: 16 * cells.len() + 200 };
        let compound = match Orbit::find(key.0.clone(), key.1, patience, &self.physics, pace).await? {
            Some(orbit) => {
                let parts = separate(&orbit, &self.physics, pace).await?;
                let objects = parts.into_iter().map(|part| (Species::of(&part, &self.physics), part)).collect();
                Some(Arc::new(Compound { orbit, objects }))
            }
            None => None,
        };
        if self.held > CAPACITY {
            (self.known, self.held) = Default::default();
        }
        self.held += cells.len() * compound.as_ref().map_or(1, |compound| 1 + 2 * compound.orbit.phases.len());
        self.known.insert(key, compound.clone().map_or(Known::NotWithin(longest), Known::Periodic));
        Ok(compound.map(|compound| Body { compound, place }))
    }

    /// The small bodies that stand free among `cells`, whatever may hit them later, and the other cells.
    pub(super) async fn recognise(
        &mut self,
        cells: &Cells,
        odd: bool,
        pace: &mut Pace,
    ) -> Result<(Vec<Body>, Cells), Stop> {
        let reach = self.physics.reach();
        let (mut bodies, rest) = self.recognise_at(reach, cells, odd, pace).await?;
        let (scattered, rest) = self.recognise_at(reach.max(SPARK_DISTANCE), &rest, odd, pace).await?;
        bodies.extend(scattered);
        Ok((bodies, rest))
    }

    /// The clusters of this reach that are small bodies, and the other cells.
    pub(super) async fn recognise_at(
        &mut self,
        reach: i64,
        cells: &Cells,
        odd: bool,
        pace: &mut Pace,
    ) -> Result<(Vec<Body>, Cells), Stop> {
        pace.spend_on_cells(cells.len()).await?;
        let (mut bodies, mut rest) = (Vec::new(), Vec::new());
        let (dots, clusters) = cells.clusters(reach);
        bodies.reserve(clusters.len());
        for cluster in clusters.into_iter().map(|cluster| &dots[cluster]) {
            let is_small = cluster.len() <= LARGEST_RECOGNISED;
            let body = if is_small { self.body(cluster, odd, LONGEST_RECOGNISED, pace).await? } else { None };
            match body {
                Some(body) => bodies.push(body),
                None => rest.extend_from_slice(cluster),
            }
        }
        Ok((bodies, rest.into_iter().collect()))
    }
}
