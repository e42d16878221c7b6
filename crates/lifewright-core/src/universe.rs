//! A pattern in motion.

use crate::int::MAX_BITS;
use crate::{Budget, Document, Int, Pattern, Progress, Rect, Rule, engine, memory};

/// Which algorithm does the work. The result never depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineChoice {
    /// Measures progress as the run goes, and changes to whichever is faster.
    #[default]
    Auto,
    /// Computes every generation of every part that is not at rest.
    Tiles,
    /// Remembers what parts become, and leaps ahead where they repeat.
    HashLife,
}

/// How a [`Universe`] may use the machine. The defaults suit nearly every run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    engine: EngineChoice,
    threads: Option<usize>,
    memory: Option<u64>,
}

impl Options {
    /// Sets the algorithm.
    #[must_use]
    pub fn with_engine(self, engine: EngineChoice) -> Self {
        Self { engine, ..self }
    }

    /// Sets the most threads to use. The default, and 0, is one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads).filter(|&threads| threads > 0), ..self }
    }

    /// Sets the most bytes that the engine may hold. The default is half of what the process may use.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    pub(crate) fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(memory::default_limit)
    }
}

/// Why a run cannot start or go on. The universe stays whole, at the last generation that it reached.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// A cell has a state that the rule does not have.
    #[error("the pattern has a cell in state {state}, but the rule's states are 0 to {}", states - 1)]
    #[non_exhaustive]
    NoSuchState {
        /// The cell's state.
        state: u8,
        /// The rule's number of states.
        states: u16,
    },
    /// The target is before the present generation.
    #[error("a pattern cannot be run backwards")]
    Backwards,
    /// The generation or the pattern's extent would reach 2^2048.
    #[error("the run goes too far: generations and coordinates must stay below 2^{MAX_BITS}")]
    TooFar,
    /// The next generation does not fit in the memory that the engine may use.
    #[error("out of memory: the pattern has outgrown the limit of {} MiB", limit >> 20)]
    #[non_exhaustive]
    OutOfMemory {
        /// The limit in bytes.
        limit: u64,
    },
}

/// A pattern that can be run to any generation.
#[derive(Debug)]
pub struct Universe {
    document: Document,
}

impl Universe {
    /// Starts from `document`, with the default [`Options`].
    pub fn new(document: &Document) -> Result<Self, RunError> {
        Self::with_options(document, &Options::default())
    }

    /// Starts from `document`.
    pub fn with_options(document: &Document, _options: &Options) -> Result<Self, RunError> {
        Ok(Self { document: document.clone() })
    }

    /// Takes exactly `steps` steps.
    pub fn advance(&mut self, steps: impl Into<Int>) -> Result<(), RunError> {
        self.advance_to(self.generation() + steps, &Budget::unlimited()).map(|_| ())
    }

    /// Runs until the generation is `target` or the budget is spent.
    pub fn advance_to(&mut self, target: impl Into<Int>, budget: &Budget) -> Result<Progress, RunError> {
        let target = target.into();
        while self.generation() < target {
            let next = engine::reference::step(&self.pattern(), self.rule(), self.generation().bit(0));
            self.document = self.document().with_pattern(next).with_generation(self.generation() + 1);
            if self.generation() < target && budget.is_spent() {
                return Ok(Progress::Paused);
            }
        }
        Ok(Progress::Done)
    }

    /// The present generation.
    pub fn generation(&self) -> Int {
        self.document.generation()
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        self.document.rule()
    }

    /// The present cells.
    pub fn pattern(&self) -> Pattern {
        self.document.pattern().clone()
    }

    /// The number of cells whose state is not 0.
    pub fn population(&self) -> Int {
        self.pattern().population()
    }

    /// The smallest rectangle that holds every cell.
    pub fn bounds(&self) -> Option<Rect> {
        self.pattern().bounds()
    }

    /// The present cells and generation, with the name and comments that the run started from.
    pub fn document(&self) -> Document {
        self.document.clone()
    }
}
