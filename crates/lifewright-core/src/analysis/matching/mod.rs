//! A pattern in any orientation and phase.

mod compare;
mod find;
mod phases;

pub use compare::{Comparison, compare};
pub use find::{Occurrence, Occurrences, occurrences};
pub use phases::period;
