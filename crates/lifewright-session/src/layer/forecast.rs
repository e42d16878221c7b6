//! Looking ahead for a stamp: where its cells and the board's will go, and whether the two get on.

use lifewright_core::{Document, Int, Pattern, Rect, Universe};

use crate::frame::Forecast;
use crate::geometry::widened;
use crate::host::Host;
use crate::task::{Task, take_result};

/// How many generations ahead it looks in a rule of range 1. A glider goes a quarter as many cells.
const HORIZON: u32 = 600;
/// An eater is busy for part of the time, so it is looked at in this many generations at the end.
const LAST_LOOKS: u32 = 64;
const LONGEST_RECOVERY: u32 = 16;
/// The cells are counted after each stretch of this many generations, to give up on a pattern that explodes.
const STRETCH: u32 = 30;

/// A value that is worked out in the background, again whenever its key changes.
pub(super) struct Lookahead<K, V> {
    key: Option<K>,
    task: Option<Task<Option<V>>>,
    pub(super) value: Option<V>,
}

impl<K, V> Default for Lookahead<K, V> {
    fn default() -> Self {
        Self { key: None, task: None, value: None }
    }
}

impl<K: PartialEq, V: Send + 'static> Lookahead<K, V> {
    /// One task runs at a time, since it cannot be stopped and the key may change with each move of the pointer.
    pub(super) fn update(&mut self, host: &Host, key: K, work: impl FnOnce() -> Option<V> + Send + 'static) {
        let (result, is_current) = (take_result(&mut self.task), self.key.as_ref() == Some(&key));
        self.value = result.and_then(|result| result.ok()?).or(self.value.take()).filter(|_| is_current);
        if !is_current {
            self.key = None;
            if self.task.is_none() {
                (self.key, self.task) = (Some(key), Some(host.runner.start_once(|_| work())));
            }
        }
    }

    pub(super) fn is_working(&self) -> bool {
        self.task.is_some()
    }
}

/// The board, and how much of it can be run in a moment.
#[derive(Clone)]
pub(super) struct Board {
    pub(super) document: Document,
    most_cells: u32,
}

impl Board {
    pub(super) fn new(host: &Host, document: &Document) -> Self {
        Self { document: document.clone(), most_cells: if host.runner.threads { 30_000 } else { 4_000 } }
    }

    fn generations(&self, in_range_one: u32) -> u32 {
        (in_range_one / self.document.rule().range()).max(1)
    }

    /// Only the cells that could reach `rect` in time.
    pub(super) fn near(&self, rect: &Rect) -> Pattern {
        self.document.pattern().crop(&widened(rect, &Int::from(HORIZON + LAST_LOOKS)))
    }

    /// Runs `cells` in the board's rule. `None` if they are too many.
    fn run(
        &self,
        cells: &Pattern,
        generations: u32,
        stretch: u32,
        mut visit: impl FnMut(&Pattern),
    ) -> Option<Universe> {
        let mut universe =
            Universe::new(&self.document.clone().with_pattern(self.document.rule().topology().crop(cells))).ok()?;
        for _ in 0..generations / stretch {
            (universe.population() <= self.most_cells).then_some(())?;
            universe.advance(stretch).ok()?;
            visit(&universe.pattern());
        }
        Some(universe)
    }

    fn at_horizon(&self, cells: &Pattern) -> Option<Universe> {
        self.run(cells, self.generations(HORIZON), self.generations(STRETCH), |_| {})
    }

    /// Every place where one of `cells` will be, as far as they can be followed.
    pub(super) fn path(&self, cells: &Pattern) -> Pattern {
        let mut path = Pattern::empty();
        self.run(cells, self.generations(HORIZON), 1, |cells| path = &path | cells);
        path
    }

    /// Whether some of `cells` would still be there in the end, by themselves.
    pub(super) fn stays(&self, cells: &Pattern) -> bool {
        self.at_horizon(cells).zip(cells.bounds()).is_some_and(|(end, bounds)| !end.pattern().crop(&bounds).is_empty())
    }

    pub(super) fn forecast(&self, stamp: &Pattern) -> Option<Forecast> {
        let board = self.near(&stamp.bounds()?);
        let mut all = [self.at_horizon(&board)?, self.at_horizon(stamp)?, self.at_horizon(&(&board | stamp))?];
        let (looks, mut at_rest) = (self.generations(LAST_LOOKS), Vec::new());
        for look in 0..looks {
            let [board, stamp, together] = all.each_ref().map(Universe::pattern);
            let is_unharmed = |part: &Pattern| !part.is_empty() && part.unlike(&together).is_empty();
            if look == 0 && together == &board | &stamp {
                return Some(Forecast::Apart);
            } else if is_unharmed(&stamp)
                && (&together - &stamp).unlike(&board).is_empty()
                && together != &board | &stamp
            {
                at_rest.push(look + 1);
            } else if !board.is_empty() && together == board {
                return Some(Forecast::Absorbed);
            } else if (is_unharmed(&stamp) || is_unharmed(&board))
                && together.population() == board.population() + stamp.population()
            {
                return Some(Forecast::Deflects);
            }
            all.iter_mut().try_for_each(|universe| universe.advance(1)).ok()?;
        }
        // Debris that the next glider happens to clear stays for longer than an eater is busy.
        let ends = [&[0], &at_rest[..], &[looks]].concat();
        let recovers = !at_rest.is_empty() && ends.array_windows().all(|[from, to]| to - from <= LONGEST_RECOVERY);
        Some(if recovers { Forecast::Absorbs } else { Forecast::Collides })
    }
}
