//! Objects as callers see them, one by one and counted by species.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Species;
use crate::geometry::Velocity;
use crate::{Int, Rect};

/// One still life, oscillator or spaceship in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub(crate) species: Species,
    pub(crate) bounds: Rect,
    pub(crate) velocity: Velocity,
}

impl Object {
    /// What it is.
    pub fn species(&self) -> &Species {
        &self.species
    }

    /// The smallest rectangle that holds its cells.
    pub fn bounds(&self) -> Rect {
        self.bounds.clone()
    }
}

/// The objects of one species.
///
/// ```
/// use lifewright_core::{analysis, library};
///
/// let fate = analysis::identify(&library::find("B-heptomino")?)?;
/// let blocks = &fate.census()[0];
/// assert_eq!((blocks.species().apgcode(), blocks.count()), (Some("xs4_33"), 3));
/// assert!(blocks.places().iter().all(|place| place.width() == 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub(crate) species: Species,
    pub(crate) count: u64,
    pub(crate) places: Vec<Rect>,
    /// One for each place.
    pub(crate) velocities: Vec<Velocity>,
}

impl Tally {
    /// What an object's place takes in a tally and in the caller's copy of it.
    pub(crate) const BYTES_PER_OBJECT: usize = 768;

    /// One tally for each species, the commonest first.
    pub(crate) fn of(objects: impl IntoIterator<Item = Object>) -> Vec<Self> {
        let mut tallies: FxHashMap<Species, Self> = FxHashMap::default();
        for Object { species, bounds, velocity } in objects {
            let tally = tallies.entry(species.clone()).or_insert_with(|| Self::without_places(species, 0));
            tally.count += 1;
            tally.places.push(bounds);
            tally.velocities.push(velocity);
        }
        Self::ranked(tallies.into_values())
    }

    pub(crate) fn without_places(species: Species, count: u64) -> Self {
        Self { species, count, places: Vec::new(), velocities: Vec::new() }
    }

    pub(crate) fn ranked(tallies: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut tallies: Vec<Self> = tallies.into_iter().collect();
        tallies.sort_by_cached_key(|Self { species, count, .. }| {
            (Reverse((*count, species.period())), species.to_string(), species.code().to_owned())
        });
        tallies
    }

    /// What they are.
    pub fn species(&self) -> &Species {
        &self.species
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The bounds of each. What a gun or a puffer emits has no places.
    pub fn places(&self) -> &[Rect] {
        &self.places
    }

    /// For each of the [`places`](Self::places), where a ship is heading, as in [`Stream::direction`].
    pub fn directions(&self) -> impl Iterator<Item = Option<&'static str>> {
        self.velocities.iter().map(|velocity| velocity.direction())
    }
}

/// The ships of one species that a gun or a rake sends one way.
#[derive(Clone, Debug, PartialEq)]
pub struct Stream {
    pub(crate) species: Species,
    pub(crate) velocity: Velocity,
    pub(crate) count: u64,
}

impl Stream {
    /// What they are.
    pub fn species(&self) -> &Species {
        &self.species
    }

    /// How many leave in each period of the source.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// How far one moves in its own period.
    pub fn displacement(&self) -> (Int, Int) {
        let shift = self.velocity.after(self.species.period().to_i64().unwrap_or_default());
        (shift.x.into(), shift.y.into())
    }

    /// As [`Identification::speed`](crate::analysis::Identification::speed).
    pub fn speed(&self) -> String {
        self.velocity.to_string()
    }

    /// Such as `north` or `south-east`, with north at the top. An oblique ship has that of its quadrant.
    pub fn direction(&self) -> &'static str {
        self.velocity.direction().unwrap_or_default()
    }
}
