//! Running a pattern.

use std::sync::OnceLock;

use crate::engine::{self, Engine, Setup};
use crate::run_error::RUN_BITS;
use crate::{Budget, Document, Int, Options, Pattern, Progress, Rect, Rule, RunError};

/// A pattern that can be run to any generation.
///
/// ```
/// use lifewright_core::{Universe, library};
///
/// let acorn = library::find("acorn")?;
/// let mut universe = Universe::new(&acorn)?;
/// universe.advance(5206)?;
/// assert_eq!(universe.population(), 633);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// To change cells, make a new universe from an edited [`document`](Self::document). That is cheap.
#[derive(Debug)]
pub struct Universe {
    /// Everything but the cells.
    header: Document,
    generation: Int,
    options: Options,
    /// Starts with the first step.
    engine: Option<Box<dyn Engine>>,
    /// The present cells, once someone has asked for them.
    pattern: OnceLock<Pattern>,
}

impl Universe {
    /// Starts from `document`, with the default [`Options`].
    ///
    /// # Errors
    /// If a cell has a state that the rule does not have, or lies too far out.
    pub fn new(document: &Document) -> Result<Self, RunError> {
        Self::with_options(document, &Options::default())
    }

    /// Starts from `document`.
    ///
    /// # Errors
    /// If a cell has a state that the rule does not have, or lies too far out.
    pub fn with_options(document: &Document, options: &Options) -> Result<Self, RunError> {
        document.pattern().check_for(document.rule().states())?;
        Ok(Self {
            header: document.clone().with_pattern(Pattern::empty()),
            generation: document.generation(),
            options: options.clone(),
            engine: None,
            pattern: document.pattern().clone().into(),
        })
    }

    /// Takes exactly `steps` steps.
    ///
    /// # Errors
    /// If `steps` is negative or too large, or memory runs out.
    pub fn advance(&mut self, steps: impl Into<Int>) -> Result<(), RunError> {
        self.advance_to(&self.generation + steps, &Budget::unlimited()).map(|_| ())
    }

    /// Runs until the generation is `target`, or pauses at a whole generation when the budget is spent.
    ///
    /// Every call does some work, however small the budget, but in the middle of a long step of HashLife
    /// the generation may stay the same for many calls.
    ///
    /// ```
    /// use std::time::Duration;
    /// use lifewright_core::{Budget, Progress, Universe, library};
    ///
    /// let mut universe = Universe::new(&library::find("r-pentomino")?)?;
    /// let frame = Duration::from_millis(10);
    /// while universe.advance_to(1103, &Budget::unlimited().with_time(frame))? == Progress::Paused {
    ///     println!("at generation {}", universe.generation());
    /// }
    /// assert_eq!(universe.population(), 116);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `target` is in the past or too large, or memory runs out.
    pub fn advance_to(&mut self, target: impl Into<Int>, budget: &Budget) -> Result<Progress, RunError> {
        let target = target.into();
        if target <= self.generation {
            return if target == self.generation { Ok(Progress::Done) } else { Err(RunError::Backwards) };
        }
        if target.bits().max(self.generation.bits()) > RUN_BITS.into() {
            return Err(RunError::TooFar);
        }
        let engine = match &mut self.engine {
            Some(engine) => engine,
            None => {
                let engine =
                    engine::start(&Setup::new(self.rule(), &self.options), &self.pattern(), self.generation.bit(0))?;
                self.engine.insert(engine)
            }
        };
        // The engine may need the memory of this copy.
        self.pattern.take();
        loop {
            self.generation += engine.advance(&(&target - &self.generation), budget)?;
            if self.generation == target {
                return Ok(Progress::Done);
            }
            if budget.is_spent() {
                return Ok(Progress::Paused);
            }
        }
    }

    /// The present generation.
    pub fn generation(&self) -> Int {
        self.generation.clone()
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        self.header.rule()
    }

    /// The present cells. They are copied out of the engine once a generation.
    pub fn pattern(&self) -> Pattern {
        self.pattern.get_or_init(|| self.engine.as_ref().map(|engine| engine.pattern()).unwrap_or_default()).clone()
    }

    /// The number of cells whose state is not 0.
    pub fn population(&self) -> Int {
        self.pattern().population()
    }

    /// The smallest rectangle that holds every cell, or `None` if there is no cell.
    pub fn bounds(&self) -> Option<Rect> {
        self.pattern().bounds()
    }

    /// The present cells and generation, with the rule, name and comments that the run started from.
    pub fn document(&self) -> Document {
        self.header.clone().with_pattern(self.pattern()).with_generation(&self.generation)
    }
}
