//! Conway's Game of Life and its relatives.

pub mod analysis;
mod budget;
mod document;
mod engine;
mod format;
mod int;
pub mod library;
mod memory;
mod pattern;
mod raster;
mod rect;
mod rule;
#[cfg(test)]
mod testing;
mod universe;

pub use budget::{Budget, Cancel, Progress};
pub use document::Document;
pub use format::{
    FileEntry, Format, Loaded, ReadError, ReadErrorKind, ReadOptions, UnknownFormat, Warning, WriteError, WriteOptions,
};
pub use int::{Int, ParseIntError};
pub use pattern::{Cell, Pattern, TooLarge, Transform};
pub use raster::{Raster, View};
pub use rect::Rect;
pub use rule::{Edges, Heading, NamedRule, Rule, RuleError, RuleSources, Topology};
pub use universe::{EngineChoice, Options, RunError, Universe};
