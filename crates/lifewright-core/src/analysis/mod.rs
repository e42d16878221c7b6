//! What a pattern is, what becomes of it, and what random soups leave behind.
//!
//! [`identify`] answers in a sentence, and [`Identifier`] does the same in slices of time. Every answer but
//! [`Kind::Grows`] and [`Kind::Unknown`] is proved from the cells. [`Labeler`] names the objects on an active board,
//! and [`split`] gives their cells.
//! [`Search`] runs [`soup`]s to their end and counts what is left in a [`Census`].

// Each module builds only on those above it.

// Lists of cells, and how a rule steps them.
mod cells;
// Still lifes, oscillators and spaceships: finding, separating and naming them, and whether they collide.
mod objects;
// Guns and puffers: the proof that a pattern grows for ever, and what it emits.
mod growth;
// The outer loop that tries each of the above, and the answer.
mod identify;
// Names for the objects on an active board.
mod labels;
// One generation, taken apart.
mod split;
// A pattern in any orientation and phase: finding it in another, and comparing it with another.
mod matching;
// Soups and their census.
mod search;

pub use identify::{Identification, Identifier, identify};
pub use labels::Labeler;
pub use matching::{Comparison, Occurrence, Occurrences, compare, occurrences, period};
pub use objects::{Kind, Object, Species, Stream, Tally};
pub use search::{
    Behaviour, Census, CensusError, CensusRow, Record, RecordKind, Search, SearchError, Survey, Symmetry,
    UnknownSymmetry, soup,
};
pub use split::split;
