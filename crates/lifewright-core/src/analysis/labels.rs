//! Names the objects on a board that may still be active.

use super::Object;
use super::catalogue::Catalogue;
use super::cells::Cells;
use super::pace::{Pace, finish};
use crate::{Int, Pattern, Rule};

/// More cells than this could not be labelled legibly, nor in the time of a frame.
const MOST_LABELLED: u64 = 100_000;

/// Finds the small still lifes, oscillators and spaceships that stand free in a pattern, whatever may hit them later.
/// It remembers the shapes that it has seen, so keep one from frame to frame.
///
/// ```
/// use lifewright_core::analysis::Labeler;
/// use lifewright_core::library;
///
/// let gun = library::find("Gosper glider gun")?;
/// let objects = Labeler::new(gun.rule()).objects(gun.pattern(), &gun.generation());
/// assert!(objects.iter().any(|object| object.species().name() == Some("block")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Labeler {
    catalogue: Catalogue,
}

impl Labeler {
    /// A labeler for patterns of this rule.
    pub fn new(rule: &Rule) -> Self {
        Self { catalogue: Catalogue::new(rule) }
    }

    /// The objects that it recognises. There are none in a pattern of more than 100,000 cells, so crop a large one.
    pub fn objects(&mut self, pattern: &Pattern, generation: &Int) -> Vec<Object> {
        let frame = pattern.frame();
        let is_small = pattern.population() <= MOST_LABELLED;
        let cells =
            is_small.then(|| Cells::of(&pattern.translate(-frame.x(), -frame.y()))).flatten().unwrap_or_default();
        let (bodies, _) =
            finish(self.catalogue.recognise(&cells, generation.bit(0), &mut Pace::default())).unwrap_or_default();
        let objects = bodies.iter().flat_map(|body| body.objects_at(0));
        objects.map(|object| Object { bounds: object.bounds.translate(frame.x(), frame.y()), ..object }).collect()
    }
}
