//! The endless plane as tiles that sleep while nothing near them changes.
//!
//! A pass joins each waking tile with a margin from three neighbours into 64×24 cells, and runs those for
//! four generations, a tile in each lane of the vectors. The margin lies to the right and below in one pass, and to the
//! left and above in the next, so the grid steps back and forth and each tile has cells for each of the two *phases*.
//! A pass overwrites what the last but one wrote. Where it finds the same cells, whoever reads them may sleep:
//! that covers still lifes and every period that divides two strides.
//!
//! Ships leave a trail of empty tiles. When those are thrown away, the ships in free flight are set aside too.

mod grid;
mod pass;
mod ships;
mod soups;
mod store;
mod upkeep;

use fearless_simd::dispatch;
use grid::Place;
use pass::{Pass, Worker};
use ships::Ships;
pub(crate) use soups::{Clusters, SoupRunner};
use store::Store;
use upkeep::next_compaction;

use super::Engine;
use super::kernel::Kernel;
use super::thread_pool::ThreadPool;
use crate::geometry::{Area, Point};
use crate::pattern::{Builder, low_bits};
use crate::{Budget, Int, Options, Pattern, RunError};

/// Generations in a full pass.
pub(super) const STRIDE: u32 = 4;
/// The columns and the rows that are lost in a full pass.
const MARGIN: usize = 2 * STRIDE as usize;
/// A tile's size. A taller one wastes less on its margin, and more on cells that are at rest.
const WIDTH: usize = 64 - MARGIN;
const HEIGHT: usize = 16;
/// A tile with its margin.
pub(super) const PADDED_ROWS: usize = HEIGHT + MARGIN;
/// Waking tiles that make it worth waking a thread.
const TILES_PER_THREAD: usize = 256;
/// Threads finish together if they have many parts to share out, but each part has a cost.
const PARTS_PER_THREAD: usize = 32;
const TILES_PER_PART: usize = 48;
/// Tiles that are computed between two checks of the budget.
const TILES_PER_CHECK: usize = 1024;

#[derive(Debug)]
pub(super) struct Tiles {
    kernel: Kernel,
    pool: ThreadPool,
    workers: Vec<Worker>,
    store: Store,
    ships: Ships,
    /// Tiles whose cells were edited. The pass after the next overwrites them, whether or not its input has changed.
    edited: Vec<Place>,
    phase: usize,
    odd: bool,
    /// The generations and the parity of the last pass from each phase. A pass that differs wakes everything.
    last_pass: [Option<(u32, bool)>; 2],
    /// The top-left cell of the tile at (0, 0) is this corner plus the drift, in x and in y.
    corner: (Int, Int),
    drift: i64,
    /// The number of tiles at which the empty ones are next thrown away.
    compact_at: usize,
}

impl Tiles {
    /// `odd` is the parity of the pattern's generation.
    pub(super) fn new(kernel: &Kernel, pattern: &Pattern, odd: bool, options: &Options) -> Result<Self, RunError> {
        let (square, store) = (pattern.root_rect(), Store::new(pattern, kernel.planes(), options.reservation())?);
        Ok(Self {
            kernel: kernel.clone(),
            pool: ThreadPool::new(options.threads()),
            workers: Vec::new(),
            compact_at: next_compaction(store.grid.len(), 0),
            store,
            ships: Ships::new(kernel),
            edited: Vec::new(),
            phase: 0,
            odd,
            last_pass: [None; 2],
            corner: (square.x(), square.y()),
            drift: 0,
        })
    }

    /// The cells, dead or alive, that the next pass computes.
    pub(super) fn awake_cells(&self) -> usize {
        self.awake_count() * WIDTH * HEIGHT
    }

    /// An area that holds every live cell, counted from the corner.
    pub(super) fn area(&self) -> Option<Area> {
        let tile = Area::new(0..WIDTH as i64, 0..HEIGHT as i64).moved(self.offset());
        let tiles = (1..self.store.grid.len()).map(|index| tile.moved(self.store.grid.corner(index)));
        tiles.chain(self.ships.areas()).reduce(Area::union)
    }

    fn awake_count(&self) -> usize {
        // Dispatch lets the compiler use the machine's instruction for counting bits.
        dispatch!(self.kernel.level(), _simd => self.store.grid.awake_count())
    }

    /// Whether nothing will change but the ships.
    fn at_rest(&self) -> bool {
        let full = Some((STRIDE, self.odd && self.kernel.alternates()));
        self.last_pass == [full; 2] && self.store.grid.awake.iter().all(|&word| word == 0)
    }

    /// Goes on towards `goal`. If it is `alone`, it stops when the work would suit more threads, and else when it would not.
    fn passes(&mut self, taken: &mut u64, goal: u64, alone: bool, budget: &Budget) -> Result<(), RunError> {
        let mut work = 0;
        loop {
            let generations = (goal - *taken).min(STRIDE.into());
            let computed = self.pass(generations as u32)?;
            *taken += generations;
            work += computed;
            // To move between threads is slow, so there is a gap between the two limits.
            let should_move = if alone { self.shares(computed) > 1 } else { self.shares(2 * computed) == 1 };
            let is_spent = work >= TILES_PER_CHECK && budget.is_spent();
            work %= TILES_PER_CHECK;
            if *taken == goal || computed == 0 || should_move || is_spent {
                return Ok(());
            }
        }
    }

    fn shares(&self, awake: usize) -> usize {
        self.pool.shares(awake, TILES_PER_THREAD)
    }

    /// Returns the number of tiles that were awake.
    fn pass(&mut self, generations: u32) -> Result<usize, RunError> {
        let kind = Some((generations, self.odd && self.kernel.alternates()));
        if self.last_pass[self.phase] != kind {
            self.wake_all();
        }
        if self.store.grid.len() >= self.compact_at || self.put_ships_back(generations).is_err() {
            self.compact()?;
            self.put_ships_back(generations)?;
            // Only now have the ships that went straight back made their tiles again. What is awake makes more
            // tiles quickly, so it gets room for them.
            self.compact_at = next_compaction(self.store.grid.len(), self.ships.len()) + 2 * self.awake_count();
        }
        let awake = self.awake_count();
        self.compute(awake, generations);
        self.edited.drain(..).for_each(|place| self.store.grid.wake(place));

        self.ships.advance(generations.into());
        self.last_pass[self.phase] = kind;
        self.drift += i64::from(generations) - (self.phase * MARGIN) as i64;
        self.odd ^= generations % 2 == 1;
        self.phase = 1 - self.phase;
        Ok(awake)
    }

    /// Computes the waking tiles, shared between threads, and wakes those that the next pass needs.
    fn compute(&mut self, awake: usize, generations: u32) {
        let (shares, tile_words) = (self.shares(awake), self.store.tile_words());
        while self.workers.len() < shares {
            self.workers.push(Worker::new(&self.kernel));
        }
        let [even, odd] = &mut self.store.cells;
        let (cells, mut next) = if self.phase == 0 { (&**even, &mut **odd) } else { (&**odd, &mut **even) };
        let pass = Pass { grid: &self.store.grid, cells, phase: self.phase, generations, odd: self.odd };
        if shares == 1 {
            self.workers[0].run(&pass, 0, &self.store.grid.awake, next);
        } else {
            let (mut parts, mut start, mut counted) = (Vec::new(), 0, 0);
            for (end, word) in (1..).zip(&pass.grid.awake) {
                counted += word.count_ones() as usize;
                if counted >= (awake / shares / PARTS_PER_THREAD).max(TILES_PER_PART) || end == pass.grid.awake.len() {
                    let (own, rest) = next.split_at_mut(((end - start) * 64 * tile_words).min(next.len()));
                    parts.push((start..end, own));
                    (next, start, counted) = (rest, end, 0);
                }
            }
            self.pool.share_out(&mut self.workers[..shares], parts, |worker, (words, next)| {
                worker.run(&pass, words.start * 64, &pass.grid.awake[words], next);
            });
        }

        let (grid, workers) = (&mut self.store.grid, &mut self.workers[..shares]);
        grid.awake.fill(0);
        for worker in &mut *workers {
            grid.awake.iter_mut().zip(&mut worker.woken).for_each(|(awake, woken)| *awake |= std::mem::take(woken));
        }
        workers.iter_mut().flat_map(|worker| worker.missing.drain(..)).for_each(|place| grid.wake(place));
    }

    /// Wakes every tile that will read a live cell, or holds one that will be overwritten.
    fn wake_all(&mut self) {
        let (rim_rows, rim_columns) = match self.phase {
            0 => (0..MARGIN, low_bits(MARGIN as u32)),
            _ => (HEIGHT - MARGIN..HEIGHT, low_bits(MARGIN as u32) << (WIDTH - MARGIN)),
        };
        for tile in 1..self.store.grid.len() {
            let (cells, old) = (self.store.rows(self.phase, tile), self.store.rows(1 - self.phase, tile));
            let anywhere = union(cells);
            let near_rim = cells.chunks_exact(HEIGHT).fold(0, |any, plane| any | union(&plane[rim_rows.clone()]));
            if anywhere != 0 || union(old) != 0 {
                self.store.grid.wake_tile(tile);
            }
            let seen = [anywhere & rim_columns, near_rim, near_rim & rim_columns];
            (0..3)
                .filter(|&side| seen[side] != 0)
                .for_each(|side| self.store.grid.wake_link(tile, 1 - self.phase, side));
        }
    }

    /// From the tiles' coordinates to those that count from the corner.
    fn offset(&self) -> Point {
        Point::new(self.drift, self.drift)
    }
}

impl Engine for Tiles {
    /// Takes at most `steps` steps and says how many: at least one, and all of them if everything is at rest.
    fn advance(&mut self, steps: &Int, budget: &Budget) -> Result<Int, RunError> {
        let (goal, stride) = (steps.to_u64().unwrap_or(u64::MAX), u64::from(STRIDE));
        let mut taken = 0;
        while taken < goal {
            let shares = self.shares(self.awake_count());
            let outcome = self.pool.join(shares, || self.passes(&mut taken, goal, shares == 1, budget));
            if let (Err(error), 0) = (&outcome, taken) {
                return Err(error.clone());
            }
            if self.at_rest() && goal - taken >= 2 * stride {
                let Some(safe) = self.ships.safe_for() else {
                    let left_over = (steps - taken).div_rem(2 * stride).map_or(Int::ZERO, |(_, rest)| rest);
                    return Ok(steps - left_over);
                };
                let skipped = safe.min(goal - taken) / (2 * stride) * (2 * stride);
                self.ships.advance(skipped);
                taken += skipped;
            }
            if outcome.is_err() || budget.is_spent() {
                break;
            }
        }
        Ok(taken.into())
    }

    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        for tile in 1..self.store.grid.len() {
            let corner = self.store.grid.corner(tile) + self.offset();
            for (plane, rows) in self.store.rows(self.phase, tile).chunks_exact(HEIGHT).enumerate() {
                builder.or_rows(corner.x, corner.y, plane, rows);
            }
        }
        self.ships.cells().for_each(|(at, state)| builder.set(at.x, at.y, state));
        builder.finish().translate(&self.corner.0, &self.corner.1)
    }
}

fn union(words: &[u64]) -> u64 {
    words.iter().fold(0, |any, word| any | word)
}
