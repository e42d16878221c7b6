//! The general engine: any rule on any grid, a byte a cell and a generation a pass.
//!
//! A cell can change only if one within its range has just changed. So a pass grows the areas that changed by the
//! range, carries them over the edges, and computes those alone. Each is copied with its margin into a window, which
//! is the only place where edges are exchanged, so the kernels know nothing of chunks or grids. The results are
//! written back together at the end, so a pass that does not fit in memory changes nothing.

mod grid;
mod kernel;
mod store;
mod sums;
mod table_cache;
#[cfg(test)]
mod tests;
mod window;

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use self::grid::Grid;
use self::kernel::Kernels;
use self::store::{CHUNK_BYTES, Report, Rows, SLACK, Store};
use self::window::{LANES, Window};
use super::{Engine, Setup};
use crate::geometry::Area;
use crate::memory::Reservation;
use crate::pattern::{BLOCK_LEVEL, planes_for};
use crate::{Budget, Int, Pattern, Rule, RunError};

pub(super) struct ByteEngine {
    rule: Rule,
    grid: Grid,
    odd: bool,
    memory: Reservation,
    store: Store,
    /// Until the first step, the cells that are off the grid.
    off_grid: Option<OffGrid>,
    /// These hold every cell that the last step changed.
    changed: Vec<Area>,
    /// The areas that the next step computes. They do not overlap.
    jobs: Vec<Area>,
    /// While jobs are planned, the one for each tile.
    tiles: FxHashMap<(i64, i64), Area>,
    simd: Level,
    kernels: Kernels,
    window: Vec<u8>,
    /// The results of the jobs, one after another.
    results: Vec<u8>,
}

struct OffGrid {
    all: Pattern,
    /// Those that are near enough to be neighbours, and where they are.
    near: Store,
    areas: Vec<Area>,
}

impl ByteEngine {
    pub(super) fn new(setup: &Setup, pattern: &Pattern, odd_generation: bool) -> Result<Self, RunError> {
        let (rule, mut memory) = (&setup.rule, setup.options.reservation());
        let topology = rule.topology();
        let inside = topology.crop(pattern);
        let grid = Grid::new(topology, if inside.is_empty() { pattern } else { &inside });
        let (store, mut changed) = load(rule, &grid, &inside, &mut memory)?;
        let mut off_grid = None;
        if !topology.is_endless() && inside.population() != pattern.population() {
            let all = pattern - &inside;
            let (near, areas) = load(rule, &grid, &topology.crop_near(&all, rule.range()), &mut memory)?;
            changed.extend(&areas);
            off_grid = Some(OffGrid { all, near, areas });
        }
        Ok(Self {
            rule: rule.clone(),
            grid,
            odd: odd_generation,
            memory,
            store,
            off_grid,
            changed,
            jobs: Vec::new(),
            tiles: FxHashMap::default(),
            simd: Level::new(),
            kernels: Kernels::default(),
            window: Vec::new(),
            results: Vec::new(),
        })
    }

    /// Whether no step will ever change a cell.
    fn is_at_rest(&self) -> bool {
        self.changed.is_empty() && self.off_grid.is_none()
    }

    fn range(&self) -> i64 {
        self.rule.range().into()
    }

    /// Finds the jobs of the next step.
    fn plan(&mut self) {
        let range = self.range();
        // Tiles are wide enough that the margin is not most of a window, and small enough that a window is not huge.
        let level = (range.ilog2() + 3).clamp(BLOCK_LEVEL, 10);
        for area in &self.changed {
            // If a cell reads another across an edge, that one reads it too.
            self.grid.for_each_source(area.grow(range), |_, reached| {
                for (tile, part) in reached.squares(level) {
                    self.tiles.entry(tile).and_modify(|job| *job = job.union(part)).or_insert(part);
                }
            });
        }
        self.jobs.clear();
        self.jobs.extend(self.tiles.drain().map(|(_, job)| job));
        if self.tiles.capacity() > 64 + 8 * self.jobs.len() {
            self.tiles.shrink_to(2 * self.jobs.len());
        }
        // One object that lies across several tiles is cheaper in one window.
        let cost = |job: &Area| job.grow(range).size();
        let whole = self.jobs.iter().copied().reduce(Area::union).filter(|whole| whole.size() <= 9 << (2 * level));
        if let Some(whole) = whole.filter(|whole| cost(whole) <= self.jobs.iter().map(cost).sum()) {
            self.jobs.splice(.., [whole]);
        }
    }

    /// The most memory that is held during the step that is planned.
    fn bytes_needed(&self) -> u64 {
        let windows = self.jobs.iter().map(|job| job.grow(self.range() + LANES as i64).size());
        let workspace = windows.max().unwrap_or(0) * (1 + sums::BYTES_PER_CELL);
        let results = self.jobs.iter().map(|&job| result_len(job)).sum::<usize>().max(self.results.capacity());
        let chunks = self.store.chunks() + self.jobs.iter().map(|&job| self.store.missing_chunks(job)).sum::<u64>();
        chunks * chunk_bytes(&self.rule) + workspace + results as u64
    }

    fn step(&mut self) {
        let results_len: usize = self.jobs.iter().map(|&job| result_len(job)).sum();
        refill(&mut self.results, SLACK + results_len + SLACK);
        let mut start = SLACK;
        for index in 0..self.jobs.len() {
            let job = self.jobs[index];
            let stride = self.fill_window(job);
            let window =
                Window { cells: &self.window, stride, width: job.width(), is_odd: self.grid.is_odd(job.left, job.top) };
            let next = &mut self.results[start..][..result_len(job)];
            self.kernels.run(self.simd, self.rule.transition(), self.odd, window, next);
            start += result_len(job);
        }

        // The cells off the grid vanish now, which is a change.
        self.changed.clear();
        self.changed.extend(self.off_grid.take().into_iter().flat_map(|off_grid| off_grid.areas));
        // Where odd and even steps differ, a cell that one step left alone may not be left alone by the next.
        let report = if self.rule.alternates() { Report::ChangedOrOccupied } else { Report::Changed };
        let mut results = &self.results[..];
        for &job in &self.jobs {
            self.store.write(self.simd, job, Rows { bytes: results, stride: pitch(job) }, report, &mut self.changed);
            results = &results[result_len(job)..];
        }
        self.odd = !self.odd;
    }

    /// Copies `job` and its margin to the window, and gives the distance between its rows.
    fn fill_window(&mut self, job: Area) -> usize {
        let area = job.grow(self.range());
        let stride = pitch(job) + area.width() - job.width();
        refill(&mut self.window, stride * area.height() + LANES);
        self.grid.for_each_source(area, |part, source| {
            self.store.read(source, &mut self.window[area.offset_of(part, stride)..], stride);
        });
        if let Some(off_grid) = &self.off_grid {
            let mut cells = vec![0; self.window.len()];
            off_grid.near.read(area, &mut cells, stride);
            self.window
                .iter_mut()
                .zip(cells)
                .filter(|(cell, _)| **cell == 0)
                .for_each(|(cell, outside)| *cell = outside);
        }
        stride
    }
}

impl Engine for ByteEngine {
    /// Takes at least one step, and fails only if it can take none.
    fn advance(&mut self, steps: &Int, budget: &Budget) -> Result<Int, RunError> {
        let goal = steps.to_u64().unwrap_or(u64::MAX);
        for taken in 0..goal {
            if self.is_at_rest() {
                return Ok(steps.clone());
            }
            if taken > 0 && budget.is_spent() {
                return Ok(taken.into());
            }
            self.plan();
            if let Err(error) = self.memory.resize(self.bytes_needed()) {
                return if taken > 0 { Ok(taken.into()) } else { Err(error.into()) };
            }
            self.step();
        }
        Ok(goal.into())
    }

    fn pattern(&self) -> Pattern {
        let inside = self.grid.to_world(&self.store.pattern());
        self.off_grid.as_ref().map_or(inside.clone(), |off_grid| &inside | &off_grid.all)
    }
}

/// The distance between the rows of a job's result.
fn pitch(job: Area) -> usize {
    job.width().next_multiple_of(LANES)
}

fn result_len(job: Area) -> usize {
    pitch(job) * job.height()
}

/// Makes `buffer` this many zeros, without the doubling that would pass the memory limit.
fn refill(buffer: &mut Vec<u8>, len: usize) {
    buffer.clear();
    buffer.reserve_exact(len);
    buffer.resize(len, 0);
}

/// What a chunk takes, with its block in a copy of the cells as a pattern.
fn chunk_bytes(rule: &Rule) -> u64 {
    CHUNK_BYTES + Pattern::bytes_to_build(1, planes_for((rule.states() - 1) as u8))
}

/// The cells of `pattern`, and areas that hold them all.
fn load(rule: &Rule, grid: &Grid, pattern: &Pattern, memory: &mut Reservation) -> Result<(Store, Vec<Area>), RunError> {
    let (mut store, mut occupied, square, before) = (Store::default(), Vec::new(), pattern.root_rect(), memory.bytes());
    memory.check(pattern.block_count().saturating_mul(chunk_bytes(rule)))?;
    for (x, y, block) in pattern.blocks(u64::MAX).ok_or(RunError::TooFar)? {
        store.add(grid.locate(square.x() + x, square.y() + y).ok_or(RunError::TooFar)?, block, &mut occupied);
        memory.resize(before + store.chunks() * chunk_bytes(rule))?;
    }
    Ok((store, occupied))
}
