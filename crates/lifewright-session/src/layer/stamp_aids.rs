//! What helps to place a stamp: its phases, the paths and the forecast, and lining it up.

use lifewright_core::{Budget, Document, Int, Pattern, Rect, Transform, Universe, analysis};

use super::Layer;
use super::forecast::{Board, Lookahead};
use super::tools::Stamp;
use crate::document::SnapshotId;
use crate::frame::{Forecast, Level};
use crate::geometry::{self, Piece, without_edges};
use crate::task::{Task, take_result};

/// A stamp with more cells than this is not run while the user waits.
const MAX_STEPPED_CELLS: u32 = 100_000;
/// Lining up tries places this many cells to each side.
const REACH: i64 = 6;

#[derive(Default)]
pub(super) struct Aids {
    /// The places that the stamp will pass through, from the corner of its cells.
    path: Lookahead<Pattern, Pattern>,
    /// Those of the board's cells in view.
    board_path: Lookahead<(SnapshotId, Rect), Pattern>,
    pub(super) forecast: Lookahead<(SnapshotId, Pattern), Forecast>,
    pub(super) lining_up: Option<Task<Option<Placement>>>,
}

/// The steps that turn the stamp, and how many cells it then moves.
pub(super) type Placement = (&'static [Transform], i64, i64);

impl Aids {
    pub(super) fn is_working(&self) -> bool {
        self.path.is_working() || self.board_path.is_working() || self.forecast.is_working() || self.lining_up.is_some()
    }
}

impl Layer {
    pub(crate) fn step_stamp(&mut self, steps: i32) {
        self.aids.lining_up = None;
        let Some(stamp) = &self.tools.stamp else { return };
        // Where the background flashes, an odd step would turn the cells inside out.
        let phase = stamp.phase + i64::from(steps) * (1 + i64::from(self.present().rule.alternates()));
        match in_phase(&self.with_cells(&stamp.start.cells), phase) {
            Ok(cells) => self.tools.stamp = Some(Stamp { phase, cells, ..stamp.clone() }),
            Err(refusal) => self.notify(Level::Info, refusal),
        }
    }

    /// Where the stamp and the board's cells are heading.
    pub(super) fn paths(&self, stamp: &Piece) -> [Pattern; 2] {
        let own =
            self.aids.path.value.as_ref().zip(stamp.cells.bounds()).map(|(path, at)| path.translate(at.x(), at.y()));
        [self.aids.board_path.value.clone(), own].map(Option::unwrap_or_default)
    }

    pub(super) fn tick_aids(&mut self) {
        if let Some(Ok(placement)) = take_result(&mut self.aids.lining_up) {
            self.use_placement(placement);
        }
        let Some(stamp) = self.placed_stamp() else {
            self.aids = Aids::default();
            return;
        };
        // What holds for one generation of a run is taken to hold for the next.
        let time = if self.player.is_running() { self.state().base().id } else { self.present().id };
        let (host, board, rect) =
            (&self.host, Board::new(&self.host, self.document()), self.viewport.projection().plane.rect());
        let (on_plane, shape) = (
            Board::new(host, &self.document().clone().with_rule(without_edges(&self.present().rule))),
            stamp.cells.at_origin(),
        );
        self.aids.path.update(host, shape.clone(), move || Some(on_plane.path(&shape)));
        let around = board.clone();
        self.aids.board_path.update(host, (time, rect.clone()), move || Some(around.path(&around.near(&rect))));
        self.aids.forecast.update(host, (time, stamp.cells.clone()), move || board.forecast(&stamp.cells));
    }

    pub(crate) fn line_up(&mut self) {
        use Transform::{FlipX, RotateLeft, RotateRight};
        const TURNS: [&[Transform]; 8] = [
            &[],
            &[FlipX],
            &[RotateRight],
            &[RotateLeft],
            &[RotateRight, RotateRight],
            &[FlipX, RotateRight],
            &[FlipX, RotateLeft],
            &[FlipX, RotateRight, RotateRight],
        ];
        self.pause();
        let (Some(stamp), Some(at)) = (self.tools.stamp.clone(), self.stamp_cell()) else {
            return self.notify(Level::Info, "Pick up a stamp first, from the library or by pasting.");
        };
        let moves = (-REACH..=REACH).flat_map(|dy| (-REACH..=REACH).map(move |dx| (dx, dy)));
        let mut untried: Vec<Placement> = moves.flat_map(|(dx, dy)| TURNS.map(|turns| (turns, dx, dy))).collect();
        untried.sort_by_key(|&(turns, dx, dy)| std::cmp::Reverse((dx * dx + dy * dy, turns.len())));
        self.tools.stamp.iter_mut().for_each(|stamp| stamp.pinned = Some(at.clone()));
        let (board, tiling) = (Board::new(&self.host, self.document()), self.viewport.tiling());
        self.aids.lining_up = Some(self.host.runner.start(move |budget| {
            loop {
                let Some(placement @ (turns, dx, dy)) = untried.pop() else { return Some(None) };
                let turned = turns.iter().fold(stamp.clone(), |stamp, &turn| stamp.transformed(tiling, turn));
                let cells = turned.piece().centred_on(&at).moved(dx, dy).cells;
                let is_clear = (board.document.pattern() & &cells).is_empty()
                    && board.document.rule().topology().crop(&cells) == cells;
                // A ship may be meant to be eaten, but an eater is not.
                let is_wanted = |forecast: Forecast| {
                    forecast.is_clean() && !(forecast == Forecast::Absorbed && board.stays(&cells))
                };
                if is_clear && board.forecast(&cells).is_some_and(is_wanted) {
                    return Some(Some(placement));
                }
                if budget.is_spent() {
                    return None;
                }
            }
        }));
    }

    fn use_placement(&mut self, placement: Option<Placement>) {
        let Some((turns, dx, dy)) = placement else {
            self.tools.unpin();
            return self
                .notify(Level::Info, "It meets nothing cleanly near here. Move it closer to a path, and try again.");
        };
        let tiling = self.viewport.tiling();
        let Some(stamp) = self.tools.stamp.take() else { return };
        let turned = turns.iter().fold(stamp, |stamp, &turn| stamp.transformed(tiling, turn));
        self.tools.stamp = Some(Stamp { pinned: turned.pinned.clone().map(|(x, y)| (x + dx, y + dy)), ..turned });
        self.notify(Level::Info, "Lined up. It stays there until you put it down or turn it.");
    }
}

/// The cells of `start`, so many generations later or earlier.
fn in_phase(start: &Document, phase: i64) -> Result<Pattern, &'static str> {
    const TOO_LARGE: &str = "The stamp is too large to be run before it is put down.";
    let after = |steps: i64| {
        let mut universe = Universe::new(start).map_err(|_| TOO_LARGE)?;
        universe.advance(steps).map_err(|_| TOO_LARGE).map(|()| universe.pattern())
    };
    let cells = if start.pattern().population() > MAX_STEPPED_CELLS {
        return Err(TOO_LARGE);
    } else if phase >= 0 {
        after(phase)?
    } else {
        let period = analysis::period(start, &Budget::unlimited()).ok().flatten();
        let period = period.ok_or("The stamp does not repeat, so it has no earlier phase.")? as i64;
        // A ship goes back along its path.
        let (next, laps) = (after(period)?, Int::from(phase.div_euclid(period)));
        let moved =
            next.bounds().zip(start.pattern().bounds()).filter(|_| geometry::has_same_shape(&next, start.pattern()));
        let (dx, dy) = moved.map(|(to, from)| (to.x() - from.x(), to.y() - from.y())).unwrap_or_default();
        after(phase.rem_euclid(period))?.translate(dx * &laps, dy * laps)
    };
    if cells.is_empty() { Err("The stamp would have died out by then.") } else { Ok(cells) }
}
