//! Which engine runs the next interval on a bounded grid, and for how long.

use std::ops::Range;

use crate::engine::board::Board;
use crate::engine::bytes::ByteEngine;
use crate::engine::{Engine, Setup, auto};
use crate::{Int, Pattern, RunError, Topology};

/// Generations in an interval of a board, and of the byte engine, which is slow and so is replaced as soon as can be.
const BOARD_STEPS: u64 = 2048;
const BYTE_STEPS: u64 = 128;
/// The shortest interval that is worth starting an engine of the plane for.
const LEAST_PLANE_STEPS: u64 = 32;
/// A grid with no more blocks than this is always run as a board.
const SMALL_BOARD: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    /// As one array of bits.
    Board,
    /// On the plane: because no cell can reach an edge in this interval, or with a margin copied from across a torus.
    Plane,
    /// A byte for each cell, which works for every rule and every grid.
    Bytes,
}

pub(super) struct Plan {
    pub(super) mode: Mode,
    pub(super) steps: u64,
    pub(super) has_cells_off_grid: bool,
}

impl Plan {
    /// The plan follows from the cells, so a grid that repeats has intervals that repeat.
    pub(super) fn new(setup: &Setup, pattern: &Pattern, present: Option<Mode>) -> Self {
        let topology = setup.rule.topology();
        let margin = margin(topology, pattern);
        let plan = |mode, steps| Self { mode, steps, has_cells_off_grid: margin < 0 };
        if margin < 0 {
            // Cells off the grid count for one step.
            return plan(Mode::Bytes, 1);
        }
        if let (Some(kernel), Some(rect)) = (&setup.kernel, topology.rect()) {
            let blocks = Board::blocks(&rect);
            let is_dense = blocks <= SMALL_BOARD || blocks <= pattern.block_count().saturating_mul(8);
            let fits = || {
                present == Some(Mode::Board) || setup.options.reservation().check(Board::bytes(kernel, &rect)).is_ok()
            };
            if is_dense && fits() {
                return plan(Mode::Board, BOARD_STEPS);
            }
        }
        let side = topology.width().into_iter().chain(topology.height()).min().unwrap_or(0);
        // Without the kernel, starting on the plane costs more, and the byte engine is not as much slower.
        let least = if setup.kernel.is_some() { LEAST_PLANE_STEPS } else { 16 * LEAST_PLANE_STEPS };
        let copied = if topology.is_plain_torus() { (side / 8).max(side.min(LEAST_PLANE_STEPS)) } else { 0 };
        match [copied, margin.to_u64().unwrap_or(0)].into_iter().find(|&steps| steps >= least) {
            Some(steps) if setup.suits_hashlife() => plan(Mode::Plane, steps),
            _ => plan(Mode::Bytes, BYTE_STEPS),
        }
    }

    pub(super) fn start(&self, setup: &Setup, pattern: &Pattern, odd: bool) -> Result<Box<dyn Engine>, RunError> {
        let topology = setup.rule.topology();
        match (self.mode, &setup.kernel, topology.rect()) {
            (Mode::Board, Some(kernel), Some(rect)) => Ok(Box::new(Board::new(setup, kernel, &rect, pattern, odd)?)),
            (Mode::Plane, ..) => {
                // A copy from across an edge is shifted, so it shares no nodes with the pattern.
                setup.options.reservation().check(pattern.heap_bytes())?;
                let plane = Setup { rule: setup.rule.on_plane(), ..setup.clone() };
                auto::on_plane(&plane, &topology.with_margin(pattern, self.steps), odd)
            }
            _ => Ok(Box::new(ByteEngine::new(setup, pattern, odd)?)),
        }
    }
}

/// The empty lines between the cells and the nearest edge. Negative if a cell is off the grid.
fn margin(topology: Topology, pattern: &Pattern) -> Int {
    let Some(bounds) = pattern.bounds() else { return u32::MAX.into() };
    let along =
        |span: Option<Range<i64>>, first: Int, end: Int| span.map(|span| (first - span.start).min(-end + span.end));
    let margins =
        [along(topology.span_x(), bounds.x(), bounds.right()), along(topology.span_y(), bounds.y(), bounds.bottom())];
    margins.into_iter().flatten().min().unwrap_or_default()
}
