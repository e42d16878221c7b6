//! A board on the endless plane. Each pass covers the live cells and all that they can reach.

use super::Board;
use super::grid::Grid;
use crate::engine::kernel::Kernel;
use crate::engine::tiles::{PADDED_ROWS, STRIDE};
use crate::engine::{Engine, Setup};
use crate::geometry::{Area, Point};
use crate::{Budget, Int, Pattern, Rect, RunError};

/// The most places at which a pass is compared with the one before, and the cells for each.
const MOST_SAMPLES: u64 = 256;
const CELLS_PER_SAMPLE: u64 = 8192;

#[derive(Debug)]
pub(in crate::engine) struct OpenBoard {
    board: Board,
    /// Where the board's (0, 0) is on the plane.
    origin: (Int, Int),
    /// The largest area that has memory.
    room: Area,
    /// The share of the board that tiles would have to compute, as far as the last pass shows.
    pub(in crate::engine) activity: f64,
}

impl OpenBoard {
    /// The most that the board reaches beyond the live cells.
    pub(in crate::engine) const MARGIN: i64 = 64;

    /// `bounds` are those of the pattern.
    pub(in crate::engine) fn new(
        setup: &Setup,
        kernel: &Kernel,
        pattern: &Pattern,
        bounds: &Rect,
        odd: bool,
    ) -> Result<Self, RunError> {
        let [width, height] = [bounds.width(), bounds.height()].map(|side| side.to_i64().ok_or(RunError::TooFar));
        let area = Area::new(0..width?, 0..height?);
        let board = Board::over(setup, kernel, area, pattern, (&bounds.x(), &bounds.y()), odd)?;
        Ok(Self { board, origin: (bounds.x(), bounds.y()), room: area, activity: 1.0 })
    }

    fn pass(&mut self, generations: u64) -> Result<(), RunError> {
        let live = self.board.grid.live_area().unwrap_or(Area::at(Point::ZERO));
        let area = live.grow(generations as i64);
        if area.width() > self.room.width() || area.height() > self.room.height() {
            // New memory is slow to touch, so it is taken for many passes.
            let (width, height) = (area.width().max(self.room.width()), area.height().max(self.room.height()));
            let room = Area::new(0..(width + width / 8) as i64, 0..(height + height / 8) as i64).grow(Self::MARGIN);
            self.board.make_room(room)?;
            self.room = room;
        }
        self.board.pass(generations as usize, area);
        self.activity = changed_share(&self.board.previous, &self.board.grid);
        Ok(())
    }
}

impl Engine for OpenBoard {
    /// Takes one pass.
    fn advance(&mut self, steps: &Int, _: &Budget) -> Result<Int, RunError> {
        let generations = steps.to_u64().unwrap_or(u64::MAX).min(self.board.stride());
        self.pass(generations).map(|()| generations.into())
    }

    fn pattern(&self) -> Pattern {
        self.board.pattern().translate(&self.origin.0, &self.origin.1)
    }
}

/// Compares pieces of the size that a tile reads. Every full pass is a multiple of the periods at which tiles sleep.
fn changed_share(before: &Grid, after: &Grid) -> f64 {
    const _: () = assert!(16 % (2 * STRIDE) == 0);
    let (area, samples) = (after.area, (after.area.size() / CELLS_PER_SAMPLE).clamp(1, MOST_SAMPLES));
    let has_changed = |&sample: &u64| {
        // Steps of the golden ratio fall in line with no pattern.
        let across = (sample as f64 * 0.618_033_988_75).fract() * area.width() as f64;
        let at = Point::new(area.left + across as i64, area.top + (sample * area.height() as u64 / samples) as i64);
        let read = |grid: &Grid, plane: usize| {
            let mut rows = [0; PADDED_ROWS];
            grid.read(at.x - 32 - grid.area.left, at.y - grid.area.top, plane, &mut rows);
            rows
        };
        (0..after.planes).any(|plane| read(before, plane) != read(after, plane))
    };
    (0..samples).filter(has_changed).count() as f64 / samples as f64
}
