//! What a pattern file holds.

use crate::{Int, Pattern, Rule};

/// A pattern with its rule, its generation and what people wrote about it.
///
/// ```
/// use lifewright_core::{Document, Pattern};
///
/// let blinker = Document::new(Pattern::from_cells([(0, 0), (1, 0), (2, 0)]), "B3/S23".parse()?).with_name("blinker");
/// assert_eq!(blinker.name(), Some("blinker"));
/// assert_eq!(blinker.generation(), 0);
/// # Ok::<(), lifewright_core::RuleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pattern: Pattern,
    rule: Rule,
    generation: Int,
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

impl Document {
    /// A document at generation 0, with no name and no comments.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self { pattern, rule, ..Self::default() }
    }

    /// The cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule, which includes the shape of the world.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The generation that the cells are of.
    pub fn generation(&self) -> Int {
        self.generation.clone()
    }

    /// The pattern's name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Who found or built it.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The comments, a line each, without the format's markers.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Replaces the cells.
    #[must_use]
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    /// Replaces the rule. The cells stay where they are.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Replaces the generation.
    #[must_use]
    pub fn with_generation(self, generation: impl Into<Int>) -> Self {
        Self { generation: generation.into(), ..self }
    }

    /// Replaces the name. An empty one removes it.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()).filter(|name| !name.is_empty()), ..self }
    }

    /// Replaces the author. An empty one removes it.
    #[must_use]
    pub fn with_author(self, author: impl Into<String>) -> Self {
        Self { author: Some(author.into()).filter(|author| !author.is_empty()), ..self }
    }

    /// Replaces the comments.
    #[must_use]
    pub fn with_comments(self, comments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { comments: comments.into_iter().map(Into::into).collect(), ..self }
    }
}
