//! Every generation of the plane, for rules that run on bit planes: in tiles, or as one board while nearly all of
//! the tiles would be awake. The choice follows from the cells, not from the clock.

use super::board::OpenBoard;
use super::kernel::Kernel;
use super::tiles::{STRIDE, Tiles};
use super::{Engine, Setup};
use crate::{Budget, Int, Pattern, RunError};

/// The least generations between two looks at how much is awake, and that must be left for a change.
const BETWEEN_LOOKS: u64 = 128;
/// To change there and back costs what the board gains in some hundreds of generations. So a soup that is calming down
/// is judged by what will be awake after this many, at its present rate.
const FORECAST: f64 = 1024.0;
/// The board must promise to be this many times as fast.
const LEAST_GAIN: f64 = 1.25;

#[derive(Debug)]
enum Current {
    Tiles(Box<Tiles>),
    Board(Box<OpenBoard>),
    /// Only after running out of memory between the two.
    Stopped(Pattern),
}

#[derive(Debug)]
pub(super) struct Direct {
    setup: Setup,
    kernel: Kernel,
    /// The share of an area that must be awake for the board to be as fast as the tiles.
    break_even: f64,
    current: Current,
    odd: bool,
    /// The generations so far, and those at which the board is next considered. They saturate.
    age: u64,
    next_look: u64,
    /// The age at the last look, and the cells that were awake then.
    last_look: Option<(u64, f64)>,
}

impl Direct {
    pub(super) fn new(setup: &Setup, kernel: &Kernel, pattern: &Pattern, odd: bool) -> Result<Self, RunError> {
        let current = Current::Tiles(Box::new(Tiles::new(kernel, pattern, odd, &setup.options)?));
        // Both spend instructions on margins and on moving cells, but the tiles spend more.
        let gates = f64::from(kernel.cost());
        Ok(Self {
            break_even: (1.15 * gates + 3.0) / (1.36 * gates + 20.0),
            setup: setup.clone(),
            kernel: kernel.clone(),
            current,
            odd,
            age: 0,
            next_look: BETWEEN_LOOKS,
            last_look: None,
        })
    }

    fn consider_board(&mut self) {
        self.next_look = self.age.saturating_add(BETWEEN_LOOKS.max(self.age / 8));
        let Current::Tiles(tiles) = &self.current else { return };
        let awake = tiles.awake_cells() as f64;
        let Some((then, awake_then)) = self.last_look.replace((self.age, awake)) else { return };
        let fall = (awake_then - awake).max(0.0) * FORECAST / (self.age - then) as f64;
        let most_cells = (awake - fall) / (self.break_even * LEAST_GAIN);
        if !tiles.area().is_some_and(|area| area.grow(OpenBoard::MARGIN / 2).size() as f64 <= most_cells) {
            return;
        }
        let pattern = tiles.pattern();
        let Some(bounds) = pattern.bounds() else { return };
        // The tiles stay until the board has its memory.
        if let Ok(board) = OpenBoard::new(&self.setup, &self.kernel, &pattern, &bounds, self.odd) {
            self.current = Current::Board(Box::new(board));
        }
    }

    fn use_tiles(&mut self) -> Result<(), RunError> {
        let pattern = self.pattern();
        (self.next_look, self.last_look) = (self.age.saturating_add(self.age / 2), None);
        self.current = Current::Stopped(pattern.clone());
        self.current = Current::Tiles(Box::new(Tiles::new(&self.kernel, &pattern, self.odd, &self.setup.options)?));
        Ok(())
    }
}

impl Engine for Direct {
    fn advance(&mut self, steps: &Int, budget: &Budget) -> Result<Int, RunError> {
        let is_long = *steps >= BETWEEN_LOOKS && self.age < u64::MAX;
        if is_long && self.age >= self.next_look {
            self.consider_board();
        }
        let taken = match &mut self.current {
            Current::Tiles(tiles) if !is_long => tiles.advance(steps, budget)?,
            Current::Tiles(tiles) => {
                // A pass of another length would wake every tile.
                let to_look = (self.next_look - self.age).min(u64::MAX / 2).next_multiple_of((2 * STRIDE).into());
                tiles.advance(&steps.clone().min(to_look.into()), budget)?
            }
            Current::Board(board) if board.activity >= self.break_even => match board.advance(steps, budget) {
                Ok(taken) => taken,
                Err(_) => return self.use_tiles().and_then(|()| self.advance(steps, budget)),
            },
            _ => return self.use_tiles().and_then(|()| self.advance(steps, budget)),
        };
        self.odd ^= taken.bit(0);
        self.age = self.age.saturating_add(taken.to_u64().unwrap_or(u64::MAX));
        Ok(taken)
    }

    fn pattern(&self) -> Pattern {
        match &self.current {
            Current::Tiles(tiles) => tiles.pattern(),
            Current::Board(board) => board.pattern(),
            Current::Stopped(pattern) => pattern.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::finish;
    use crate::{Options, Rule};

    /// Compares it with tiles alone after each interval, and says whether it was a board then.
    fn check(rule: &str, soup: &Pattern, options: &Options, intervals: &[u64]) -> Vec<bool> {
        let setup = Setup::new(&rule.parse::<Rule>().unwrap(), options);
        let (kernel, budget) = (setup.kernel.as_ref().unwrap(), &Budget::unlimited());
        // The same on every vector unit.
        let mut direct = Direct { break_even: 0.4, ..Direct::new(&setup, kernel, soup, false).unwrap() };
        let mut tiles = Tiles::new(kernel, soup, false, &Options::default()).unwrap();
        let run = |&steps: &u64| {
            assert!(finish(&mut direct, steps, budget) == finish(&mut tiles, steps, budget), "{rule}");
            matches!(direct.current, Current::Board(_))
        };
        intervals.iter().map(run).collect()
    }

    fn soup() -> Pattern {
        Pattern::random(900, 700, 0.5, 1).unwrap().translate(Int::pow2(70), -5)
    }

    #[test]
    fn lasting_chaos_runs_as_a_board() {
        for (rule, threads) in [("B34/S34", 1), ("B357/S1358", 2), ("B0135/S014", 3), ("345/34/5", 2)] {
            let options = Options::default().with_threads(threads);
            assert_eq!(check(rule, &soup(), &options, &[101, 400, 1, 70]), [false, true, true, true], "{rule}");
        }
    }

    #[test]
    fn a_soup_that_dies_down_soon_stays_in_tiles() {
        assert_eq!(check("B3/S2-i34q", &soup(), &Options::default(), &[400, 400]), [false, false]);
    }

    #[test]
    fn a_board_that_has_calmed_down_goes_back_to_tiles() {
        assert_eq!(check("B3/S23", &soup(), &Options::default(), &[500, 3000]), [true, false]);
    }

    #[test]
    fn a_board_that_outgrows_the_memory_leaves_a_whole_generation() {
        let setup = Setup::new(&"B2/S".parse::<Rule>().unwrap(), &Options::default().with_memory(2_500_000));
        let (kernel, budget) = (setup.kernel.as_ref().unwrap(), &Budget::unlimited());
        let mut direct = Direct { break_even: 0.1, ..Direct::new(&setup, kernel, &soup(), false).unwrap() };
        let (mut taken, mut has_been_board) = (0, false);
        while let Ok(steps) = direct.advance(&1000.into(), budget) {
            taken += steps.to_u64().unwrap();
            has_been_board |= matches!(direct.current, Current::Board(_));
        }
        let mut tiles = Tiles::new(kernel, &soup(), false, &Options::default()).unwrap();
        assert!(has_been_board && direct.pattern() == finish(&mut tiles, taken, budget));
    }
}
