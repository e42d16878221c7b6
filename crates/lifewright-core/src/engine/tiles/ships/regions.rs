//! Where there are tiles, at every scale.

use rustc_hash::FxHashSet;

use crate::engine::tiles::grid::Place;
use crate::engine::tiles::{HEIGHT, WIDTH};
use crate::geometry::Area;

/// A region of level 0 is a column of 2^`TALL` tiles, which is nearly square. Each level doubles the side.
const TALL: u32 = (64 / HEIGHT).ilog2();
pub(super) const TOP_LEVEL: u32 = 44;

#[derive(Debug, Default)]
pub(super) struct Regions {
    /// The level, the column and the row of each region that has a tile.
    occupied: FxHashSet<(u32, i64, i64)>,
    /// The tiles that have been entered.
    known: usize,
}

impl Regions {
    /// For when the tiles have new numbers.
    pub(super) fn clear(&mut self) {
        self.occupied.clear();
        self.known = 0;
    }

    /// Enters the tiles that are new.
    pub(super) fn update(&mut self, places: &[Place]) {
        for &(column, row) in &places[self.known..] {
            for level in 0..=TOP_LEVEL {
                if !self.occupied.insert((level, column >> level, row >> (level + TALL))) {
                    break;
                }
            }
        }
        self.known = places.len();
    }

    /// Half the side of a region.
    pub(super) fn radius(level: u32) -> i64 {
        (WIDTH as i64 / 2) << level
    }

    /// If this holds, no tile has a cell within the level's radius of `area`.
    pub(super) fn is_clear(&self, area: Area, level: u32) -> bool {
        let Area { left, top, right, bottom } = area.grow(Self::radius(level));
        let column = |x: i64| x.div_euclid(WIDTH as i64) >> level;
        let row = |y: i64| y.div_euclid(HEIGHT as i64) >> (level + TALL);
        let is_occupied =
            |row: i64| (column(left)..=column(right - 1)).any(|at| self.occupied.contains(&(level, at, row)));
        !(row(top)..=row(bottom - 1)).any(is_occupied)
    }
}
