//! Conway's Game of Life and its relatives: exact, fast engines, pattern files and analysis.
//!
//! ```
//! use lifewright_core::{Document, Format, Int, Universe, analysis};
//!
//! let glider = Document::parse("bo$2bo$3o!")?;
//! assert_eq!(analysis::identify(&glider)?.name(), Some("glider"));
//!
//! let mut universe = Universe::new(&glider)?;
//! universe.advance("4e30".parse::<Int>()?)?;
//! assert_eq!(universe.bounds().map(|bounds| bounds.x()), Some("1e30".parse()?));
//! println!("{}", universe.document().to_text(Format::Rle)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | open, paste or save a pattern | [`Document`], with [`ReadOptions`] and [`WriteOptions`] |
//! | take a well-known one | [`library`] |
//! | build or edit cells | [`Pattern`], [`Rect`], [`Transform`] |
//! | build within a rule and its grid, or find a part | [`Document::combine`], [`Document::find`], [`analysis::split`] |
//! | find a part in any orientation and phase, or compare two patterns | [`analysis::occurrences`], [`analysis::compare`] |
//! | choose a rule or a world | [`Rule`], [`Topology`] |
//! | run it | [`Universe`] |
//! | learn what it is, or search soups | [`analysis`] |
//! | draw it | [`Raster`] and [`View`] |
//! | keep long work responsive | [`Budget`] and [`Cancel`] |
//! | limit its memory | [`set_memory_limit`] |
//!
//! x grows to the right and y downward. Generations, populations and coordinates are [`Int`]s, which do not overflow.
//! The feature `threads`, which is on by default, spreads large work over the cores.
//!
//! What is documented here keeps working in later versions. The wording of messages and sentences may change.

#![warn(missing_docs)]

pub mod analysis;
mod apgcode;
mod budget;
mod document;
mod edit;
mod engine;
mod format;
mod geometry;
mod int;
pub mod library;
mod memory;
mod options;
mod orientation;
mod pattern;
mod periodic;
mod raster;
mod rect;
mod rule;
mod run_error;
#[cfg(test)]
mod testing;
mod universe;

pub use budget::{Budget, Cancel, Progress};
pub use document::Document;
pub use edit::EditError;
pub use format::{
    FileEntry, Format, Loaded, Marks, ReadError, ReadErrorKind, ReadOptions, UnknownFormat, Warning, WriteError,
    WriteOptions,
};
pub use int::{Int, ParseIntError};
pub use memory::{memory_limit, set_memory_limit};
pub use options::{EngineChoice, Options};
pub use orientation::Orientation;
pub use pattern::{Cell, Pattern, TooLarge, Transform};
pub use raster::{Raster, View};
pub use rect::Rect;
pub use rule::{Edges, Heading, Icon, NamedRule, Rule, RuleError, RuleSources, Tiling, Topology};
pub use run_error::RunError;
pub use universe::Universe;
