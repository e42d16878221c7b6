//! What a pattern is, what becomes of it, and what random soups leave behind.
//!
//! [`identify`] answers in a sentence, and [`Identifier`] does the same in slices of time. Every answer but
//! [`Kind::Grows`] and [`Kind::Unknown`] is proved from the cells. [`Labeler`] names the objects on an active board.
//! [`Search`] runs [`soup`]s to their end and counts what is left in a [`Census`].

mod catalogue;
mod cells;
mod cycle;
mod film;
mod geometry;
mod groups;
mod growth;
mod identification;
mod identifier;
mod inquiry;
mod labels;
mod meeting;
mod orbit;
mod pace;
mod physics;
mod search;
mod sentence;
mod separate;
mod species;
mod survey;
mod verdict;

pub use identification::{Identification, Kind};
pub use identifier::{Identifier, identify};
pub use labels::Labeler;
pub use search::{Census, CensusError, CensusRow, Search, SearchError, soup};
pub(crate) use sentence::speed;
pub use species::{Object, Species, Tally};
