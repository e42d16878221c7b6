//! A bounded grid as one array of bits: the fastest way to run a board that is well filled.
//!
//! A pass copies a patch and its margin into the cache, carries it through many generations there,
//! and copies it back. On a torus the margin comes from the far side.

mod bands;
mod grid;
mod patch;

use grid::Grid;
use patch::{Pass, Patch};

use super::kernel::Kernel;
use super::thread_pool::ThreadPool;
use super::words::Words;
use super::{Engine, Setup};
use crate::memory::Reservation;
use crate::pattern::Plane;
use crate::{Budget, Int, Pattern, Rect, RunError};

/// The most words across, and rows down, in a patch: with its margin it stays within 512 KiB.
const PATCH_COLUMNS: usize = 26;
const PATCH_ROWS: usize = 2048;
/// The most that a thread's scratch space takes, with any number of planes.
const PATCH_BYTES: u64 = 1 << 20;
/// Words that make it worth waking a thread.
const WORDS_PER_THREAD: usize = 8192;

#[derive(Debug)]
pub(super) struct Board {
    grid: Grid,
    next: Words,
    pool: ThreadPool,
    /// One for each thread.
    patches: Vec<Patch>,
    odd: bool,
    _memory: Reservation,
}

impl Board {
    /// The blocks of 64×64 cells that cover `rect`. It saturates.
    pub(super) fn blocks(rect: &Rect) -> u64 {
        (((rect.width() + 63) >> 6) * ((rect.height() + 63) >> 6)).to_u64().unwrap_or(u64::MAX)
    }

    /// The bytes for two generations of a board over `rect`, and for a copy of it as a pattern. It saturates.
    pub(super) fn bytes(kernel: &Kernel, rect: &Rect) -> u64 {
        let (blocks, planes) = (Self::blocks(rect), kernel.planes());
        blocks
            .saturating_mul((2 * planes * size_of::<Plane>()) as u64)
            .saturating_add(Pattern::bytes_to_build(blocks, planes))
    }

    /// `rect` is the grid of the setup's rule. Every cell of `pattern` must lie on it.
    pub(super) fn new(
        setup: &Setup,
        kernel: &Kernel,
        rect: &Rect,
        pattern: &Pattern,
        odd: bool,
    ) -> Result<Self, RunError> {
        let (mut memory, pool) = (setup.options.reservation(), setup.pool());
        memory.grow(Self::bytes(kernel, rect))?;
        let mut grid = Grid::new(setup.rule.topology(), kernel.planes()).expect("the grid has two bounded sides");
        let level = grid.width.max(grid.height).max(64).next_power_of_two().ilog2();
        let mut shares = pool.shares(grid.cells.len(), WORDS_PER_THREAD).min(grid.columns());
        if memory.grow((shares as u64 - 1) * PATCH_BYTES).is_err() {
            shares = 1;
        }
        grid.load(&pattern.window(&rect.x(), &rect.y(), level), level, pool, shares);
        let (next, patches) = (Words::zeroed(grid.cells.len()), vec![Patch::new(kernel); shares]);
        Ok(Self { grid, next, pool, patches, odd, _memory: memory })
    }

    /// The columns of words, and the rows, in a patch.
    fn patch_size(&self) -> (usize, usize) {
        let (grid, share) = (&self.grid, self.grid.columns().div_ceil(self.patches.len()));
        (
            even_part(share, (PATCH_COLUMNS / grid.planes).max(8)),
            even_part(grid.height, PATCH_ROWS / grid.planes.min(4)),
        )
    }

    /// Whether a patch goes round a torus, across and down.
    fn wraps(&self) -> [bool; 2] {
        let (grid, (columns, rows)) = (&self.grid, self.patch_size());
        [columns == grid.columns(), rows == grid.height].map(|is_whole| is_whole && grid.is_plain_torus())
    }

    /// Generations in a full pass. More of them spread the cost of copying, and need a wider margin.
    fn stride(&self) -> u64 {
        match self.grid.height.min(self.grid.width) {
            _ if !self.grid.has_deep_margin() => 1,
            _ if self.wraps() == [true; 2] => 256,
            ..128 => 16,
            128..1500 => 32,
            _ => 64,
        }
    }

    fn pass(&mut self, generations: usize) {
        let (grid, shares) = (&self.grid, self.patches.len());
        let pass = Pass { grid, generations, odd: self.odd, wraps: self.wraps() };
        let share = grid.columns().div_ceil(shares);
        let column_len = grid.planes * grid.height;
        let (columns, rows) = self.patch_size();
        let parts = self.next.chunks_mut(share * column_len).zip(&mut self.patches).enumerate().collect();
        self.pool.for_each(parts, |(index, (next, patch))| {
            for (strip, next) in next.chunks_mut(columns * column_len).enumerate() {
                for top in (0..grid.height).step_by(rows) {
                    patch.run(&pass, index * share + strip * columns, top..(top + rows).min(grid.height), next);
                }
            }
        });
        std::mem::swap(&mut self.grid.cells, &mut self.next);
        self.odd ^= generations % 2 == 1;
    }
}

impl Engine for Board {
    /// Takes at least one and at most `steps` steps, and says how many.
    fn advance(&mut self, steps: &Int, budget: &Budget) -> Result<Int, RunError> {
        let goal = steps.to_u64().unwrap_or(u64::MAX);
        self.pool.join(self.patches.len(), || {
            let mut taken = 0;
            while taken < goal && (taken == 0 || !budget.is_spent()) {
                let generations = (goal - taken).min(self.stride());
                self.pass(generations as usize);
                taken += generations;
            }
            Ok(taken.into())
        })
    }

    fn pattern(&self) -> Pattern {
        let grid = &self.grid;
        let mut leaves = vec![Vec::new(); self.patches.len()];
        self.pool.share_out(&mut leaves, (0..grid.columns()).collect(), |leaves, column| {
            leaves.extend(grid.leaves(column).map(|(row, leaf)| (column as i64, row as i64, leaf)));
        });
        Pattern::from_leaves(leaves.into_iter().flatten()).translate(grid.left, grid.top)
    }
}

/// The size of the parts when `total` is cut as evenly as can be into parts of at most `most`.
fn even_part(total: usize, most: usize) -> usize {
    total.div_ceil(total.div_ceil(most))
}
