//! Still lifes, oscillators and spaceships.
//!
//! Cells that keep to themselves ([`regions`]) are run alone until they come back ([`orbit`]). They are then a
//! [`constellation`], which is [`separate`]d into objects of some [`species`]. The [`cache`] remembers all of that.
//! *Ash* is a pattern that consists only of constellations, and it has settled if there is no [`collision`] in it.

mod cache;
mod collision;
mod constellation;
mod kind;
mod orbit;
mod regions;
mod separate;
mod species;
mod tally;

pub(super) use cache::{ObjectCache, Recognised, SMALL_PERIOD, SPARK_DISTANCE};
pub(super) use collision::CollisionSearch;
pub(super) use constellation::{Placed, cells_at};
pub use kind::Kind;
pub(super) use regions::{RegionSearch, join_neighbours, small_ash};
pub(crate) use species::CORDERSHIP;
pub use species::Species;
pub use tally::{Object, Stream, Tally};
