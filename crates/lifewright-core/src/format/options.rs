//! Choices about how a pattern is read.

use super::Format;
use crate::{Budget, Rule, RuleSources, Topology};

/// Choices about how a pattern is read. The defaults take the file at its word.
///
/// ```
/// use lifewright_core::{Document, ReadOptions};
///
/// let options = ReadOptions::default().with_rule_name("B36/S23");
/// let loaded = Document::read("x = 3, y = 1, rule = B3/S23\n3o!".as_bytes(), &options)?;
/// assert_eq!(loaded.document().rule().to_string(), "B36/S23");
/// # Ok::<(), lifewright_core::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) rule: Option<RuleChoice>,
    pub(super) default_rule: Rule,
    pub(super) topology: Option<Topology>,
    /// Whether the picture's own size makes a torus, or else walls.
    pub(super) wraps: Option<bool>,
    pub(super) rule_sources: RuleSources,
    pub(super) entry: Option<String>,
    pub(super) format: Option<Format>,
    pub(super) png_cell: Option<u32>,
    pub(super) budget: Budget,
    pub(super) memory: Option<u64>,
}

#[derive(Clone, Debug)]
pub(super) enum RuleChoice {
    Parsed(Rule),
    Named(String),
}

impl ReadOptions {
    /// Replaces the file's rule, and its world with it, before the pattern is placed.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule: Some(RuleChoice::Parsed(rule)), ..self }
    }

    /// Like [`with_rule`](Self::with_rule), but the rule may also be one that comes with the pattern:
    /// beside its file, in its zip or after its RLE.
    #[must_use]
    pub fn with_rule_name(self, rule: impl Into<String>) -> Self {
        Self { rule: Some(RuleChoice::Named(rule.into())), ..self }
    }

    /// Sets the rule of a file that names none. The default is Life.
    #[must_use]
    pub fn with_default_rule(self, default_rule: Rule) -> Self {
        Self { default_rule, ..self }
    }

    /// Replaces the world. The pattern is centred on a board, unless the file has all of it on one of that size.
    #[must_use]
    pub fn with_topology(self, topology: Topology) -> Self {
        Self { topology: Some(topology), ..self }
    }

    /// Makes a torus or walls of the picture's own size, with its empty margins. In a file that names a grid, that grid's
    /// size counts. A file with no size is an error. [`with_topology`](Self::with_topology) comes before this.
    #[must_use]
    pub fn with_own_board(self, wraps: bool) -> Self {
        Self { wraps: Some(wraps), ..self }
    }

    /// Sets where to look for `.rule` files, after those that come with the pattern.
    #[must_use]
    pub fn with_rule_sources(self, rule_sources: RuleSources) -> Self {
        Self { rule_sources, ..self }
    }

    /// Chooses one pattern of a file that holds several, by its name or by its number, counted from 1.
    #[must_use]
    pub fn with_entry(self, entry: impl Into<String>) -> Self {
        Self { entry: Some(entry.into()), ..self }
    }

    /// Says what the format is, for a text that could be read in several ways.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says how many pixels wide a cell of a PNG is. The default, and 0, is to tell from the picture.
    #[must_use]
    pub fn with_png_cell(self, pixels: u32) -> Self {
        Self { png_cell: Some(pixels).filter(|&pixels| pixels > 0), ..self }
    }

    /// Ends the reading with [`ReadErrorKind::Cancelled`](crate::ReadErrorKind::Cancelled) when `budget` is spent.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Sets the most bytes that the pattern may take. The default is what [`memory_limit`](crate::memory_limit) leaves.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }
}
