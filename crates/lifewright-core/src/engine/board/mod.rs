//! Cells as one array of bits: the fastest way to run a bounded grid, or a part of the plane, that is well filled.
//!
//! A pass copies a patch and its margin into the cache, carries it through many generations there,
//! and copies it back. On a torus the margin comes from the far side.

mod bands;
mod grid;
mod open;
mod patch;

use grid::Grid;
pub(super) use open::OpenBoard;
use patch::{Pass, Patch};

use super::kernel::Kernel;
use super::thread_pool::ThreadPool;
use super::{Engine, Setup};
use crate::geometry::Area;
use crate::memory::Reservation;
use crate::pattern::Plane;
use crate::{Budget, Int, Pattern, Rect, RunError};

/// The most words across, and rows down, in a patch: with its margin it stays within 512 KiB.
const PATCH_COLUMNS: usize = 26;
const PATCH_ROWS: usize = 2048;
/// The most that a thread's scratch space takes, with any number of planes.
const PATCH_BYTES: u64 = 1 << 20;
/// Words that make it worth waking a thread.
const WORDS_PER_THREAD: usize = 4096;

#[derive(Debug)]
pub(super) struct Board {
    kernel: Kernel,
    grid: Grid,
    /// The cells before the last pass. The next one overwrites them.
    previous: Grid,
    pool: ThreadPool,
    /// One for each thread.
    patches: Vec<Patch>,
    odd: bool,
    memory: Reservation,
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
        let topology = setup.rule.topology();
        let spans = topology.span_x().zip(topology.span_y()).expect("the grid has two bounded sides");
        Self::over(setup, kernel, Area::new(spans.0, spans.1), pattern, (&rect.x(), &rect.y()), odd)
    }

    /// The cell at `corner` in the pattern becomes the top-left one of `area`.
    fn over(
        setup: &Setup,
        kernel: &Kernel,
        area: Area,
        pattern: &Pattern,
        corner: (&Int, &Int),
        odd: bool,
    ) -> Result<Self, RunError> {
        let [grid, previous] = [(); 2].map(|()| Grid::new(setup.rule.topology(), kernel.planes()));
        let (pool, memory) = (setup.pool(), setup.options.reservation());
        let mut board = Self { kernel: kernel.clone(), grid, previous, pool, patches: Vec::new(), odd, memory };
        board.make_room(area)?;
        board.grid.area = area;
        let level = area.width().max(area.height()).max(64).next_power_of_two().ilog2();
        board.grid.load(&pattern.window(corner.0, corner.1, level), level, pool, board.patches.len());
        Ok(board)
    }

    /// Reserves memory for a board of up to this size, and a patch for each thread that it can use.
    fn make_room(&mut self, area: Area) -> Result<(), RunError> {
        let (bytes, columns) = (Self::bytes(&self.kernel, &area.into()), area.width().div_ceil(64));
        let shares = self.pool.shares(columns * self.grid.planes * area.height(), WORDS_PER_THREAD).min(columns);
        let with_threads = self.memory.resize(bytes.saturating_add((shares as u64 - 1) * PATCH_BYTES));
        let shares = with_threads.map(|()| shares).or_else(|_| self.memory.resize(bytes).map(|()| 1))?;
        self.patches.resize_with(shares, || Patch::new(&self.kernel));
        [&mut self.grid, &mut self.previous].into_iter().for_each(|grid| grid.reserve(area));
        Ok(())
    }

    /// The columns of words, and the rows, in a patch of `area`.
    fn patch_size(&self, area: Area) -> (usize, usize) {
        let (planes, columns) = (self.grid.planes, area.width().div_ceil(64));
        let (widest, shares) = ((PATCH_COLUMNS / planes).max(8), self.patches.len());
        let strips = columns.div_ceil(widest).next_multiple_of(shares);
        (columns.div_ceil(strips), area.height().div_ceil(area.height().div_ceil(PATCH_ROWS / planes.min(4))))
    }

    /// Whether a patch of `area` may wrap round, across and down. On the plane, what it would bring round is empty.
    fn wraps(&self, area: Area) -> [bool; 2] {
        let ((columns, rows), topology) = (self.patch_size(area), self.grid.topology);
        let may_wrap = topology.is_plain_torus() || topology.is_endless();
        [64 * columns >= area.width(), rows == area.height()].map(|is_whole| is_whole && may_wrap)
    }

    /// Generations in a full pass. More of them spread the cost of copying, and need a wider margin.
    fn stride(&self) -> u64 {
        let (grid, area) = (&self.grid, self.grid.area);
        match area.height().min(area.width()) {
            _ if !grid.has_deep_margin() => 1,
            _ if grid.topology.is_plain_torus() && self.wraps(area) == [true; 2] => 256,
            ..128 => 16,
            128..1500 => 32,
            _ => 64,
        }
    }

    /// Afterwards the grid covers `area`, for which there must be room.
    fn pass(&mut self, generations: usize, area: Area) {
        let pass = Pass { grid: &self.grid, area, generations, odd: self.odd, wraps: self.wraps(area) };
        let (columns, rows) = self.patch_size(area);
        self.previous.area = area;
        let strips = self.previous.strips_mut(columns).enumerate().collect();
        self.pool.share_out(&mut self.patches, strips, |patch, (strip, next)| {
            for top in (0..area.height()).step_by(rows) {
                patch.run(&pass, strip * columns, top..(top + rows).min(area.height()), next);
            }
        });
        std::mem::swap(&mut self.grid, &mut self.previous);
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
                self.pass(generations as usize, self.grid.area);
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
        Pattern::from_leaves(leaves.into_iter().flatten()).translate(grid.area.left, grid.area.top)
    }
}
