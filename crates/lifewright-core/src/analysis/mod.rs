//! What a pattern is, what becomes of it, and what random soups leave behind.
//!
//! [`identify`] answers in a sentence, and [`Identifier`] does the same in slices of time. Every answer but
//! [`Kind::Grows`] and [`Kind::Unknown`] is proved from the cells. [`Labeler`] names the objects on an active board.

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
mod sentence;
mod separate;
mod soup;
mod species;
mod survey;
mod verdict;

pub use identification::{Identification, Kind};
pub use identifier::{Identifier, identify};
pub use labels::Labeler;
pub use soup::soup;
pub use species::{Object, Species, Tally};
