//! Parts the cells of a slot into clusters, by filling a word at a time.

use super::{HEIGHT, SoupRunner, WIDTH};
use crate::geometry::{Area, Point};
use crate::pattern::{low_bits, set_bits};

/// The most columns and rows of tiles that the cells may span.
const COLUMNS: usize = 16;
const ROWS: usize = 48;
/// A cluster is sought in a window of a tile's width, this far above and below the cell that it starts from.
const REACH: usize = 32;
/// The words of a column of tiles, with room for a window above and below.
const STRIP: usize = ROWS * HEIGHT + 2 * REACH;

/// A copy of the cells that are in no cluster yet, as columns of tiles with an empty one on each side.
/// It is empty between calls.
#[derive(Debug, Default)]
pub(crate) struct Clusters {
    strips: Vec<[u64; STRIP]>,
}

impl Clusters {
    /// Visits each set of cells that lie within 2 of each other, with the corner of its bounds and its rows from there.
    /// Returns false, perhaps after some visits, if `visit` does or the cells are too many for this way.
    pub(crate) fn each(
        &mut self,
        runner: &SoupRunner,
        slot: usize,
        mut visit: impl FnMut(Point, &[u64]) -> bool,
    ) -> bool {
        let tiles = || runner.occupied_tiles(slot).map(|tile| (tile, runner.area(slot, tile)));
        let Some(all) = tiles().map(|(_, area)| area).reduce(Area::union) else { return true };
        if runner.tile_words != HEIGHT || all.width() > COLUMNS * WIDTH || all.height() > ROWS * HEIGHT {
            return false;
        }
        self.strips.resize(COLUMNS + 2, [0; STRIP]);
        let origin = Point::new(all.left - WIDTH as i64, all.top - REACH as i64);
        let place = |area: Area| ((area.left - origin.x) as usize / WIDTH, (area.top - origin.y) as usize);
        for (tile, (column, top)) in tiles().map(|(tile, area)| (tile, place(area))) {
            self.strips[column][top..top + HEIGHT].copy_from_slice(runner.rows(tile));
        }
        let mut is_good = true;
        for (column, top) in tiles().map(|(_, area)| place(area)) {
            let rows = self.strips[column][top..top + HEIGHT].iter().enumerate();
            for y in set_bits(rows.fold(0, |bits, (y, &row)| bits | u64::from(row != 0) << y)).map(|y| top + y) {
                while is_good && self.strips[column][y] != 0 {
                    let x = column * WIDTH + self.strips[column][y].trailing_zeros() as usize;
                    is_good = self.take(x, y, |corner, rows| visit(origin + corner, rows));
                }
                self.strips[column][y] = 0;
            }
        }
        is_good
    }

    /// Takes out the cluster of this cell. Returns false if it does not fit in the window.
    fn take(&mut self, x: usize, y: usize, visit: impl FnOnce(Point, &[u64]) -> bool) -> bool {
        let (left, top) = (x - WIDTH / 2, y - REACH);
        let (shift, [west, east, ..]) = (left % WIDTH, &mut self.strips[left / WIDTH..]) else { return false };
        let (west, east) = (&mut west[top..top + 2 * REACH], &mut east[top..top + 2 * REACH]);
        let (mut cluster, mut first, mut last) = ([0u64; 2 * REACH], REACH, REACH);
        cluster[REACH] = 1 << (WIDTH / 2);
        loop {
            let (mut changes, mut row) = (0, first - 2);
            while row <= last + 2 {
                if !(2..2 * REACH - 2).contains(&row) {
                    return false;
                }
                let near = cluster[row - 2..row + 3].iter().fold(0, |any, cells| any | cells);
                let near = near | near << 1 | near >> 1;
                let cells = (near | near << 1 | near >> 1) & (west[row] >> shift | east[row] << (WIDTH - shift));
                changes |= cells ^ std::mem::replace(&mut cluster[row], cells);
                (first, last) = if cells == 0 { (first, last) } else { (first.min(row), last.max(row)) };
                row += 1;
            }
            if changes == 0 {
                break;
            }
        }
        let columns = cluster[first..=last].iter().fold(0, |any, cells| any | cells);
        if columns & !(low_bits(WIDTH as u32 - 4) << 2) != 0 {
            return false;
        }
        for row in first..=last {
            west[row] &= !(cluster[row] << shift);
            east[row] &= !(cluster[row] >> (WIDTH - shift));
            cluster[row] >>= columns.trailing_zeros();
        }
        let corner = Point::new(left as i64 + i64::from(columns.trailing_zeros()), (top + first) as i64);
        visit(corner, &cluster[first..=last])
    }
}
