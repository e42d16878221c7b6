//! A list of cells in reading order.

use std::ops::{Deref, Range};

use super::Partition;
use crate::Pattern;
use crate::geometry::{Area, Point};
use crate::periodic::{Limits, LiveCell, Stop, list_cells};

/// Cells in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellList(Vec<LiveCell>);

/// The indices of the cells in a 3×3 neighbourhood, in reading order.
pub(crate) type Neighbourhood = [Option<u32>; 9];

/// The centre's place in a [`Neighbourhood`].
pub(crate) const CENTRE: usize = 4;

impl CellList {
    /// `None` if the cells are too many or too far out.
    pub(crate) fn of(pattern: &Pattern, limits: &mut Limits) -> Result<Option<Self>, Stop> {
        let Some(cells) = list_cells(pattern, limits)? else { return Ok(None) };
        limits.spend_on_cells(cells.len())?;
        Ok(Some(cells.into_iter().collect()))
    }

    pub(crate) fn to_pattern(&self) -> Pattern {
        Pattern::from_states(self.iter().map(|cell| (cell.at.x, cell.at.y, cell.state)))
    }

    /// The place of the first cell.
    pub(crate) fn anchor(&self) -> Point {
        self.first().map_or(Point::ZERO, |cell| cell.at)
    }

    pub(crate) fn area(&self) -> Area {
        Area::around(self.iter().map(|cell| cell.at)).unwrap_or_default()
    }

    /// Becomes `cells`, which are in reading order, moved so that the first is at the origin. Returns where that was.
    pub(crate) fn set_to_shape_of(&mut self, cells: &[LiveCell]) -> Point {
        let anchor = cells.first().map_or(Point::ZERO, |cell| cell.at);
        self.0.clear();
        self.0.extend(cells.iter().map(|cell| cell.moved(-anchor)));
        anchor
    }

    /// The shift that turns `earlier` into these cells, if there is one.
    pub(crate) fn shift_from(&self, earlier: &Self) -> Option<Point> {
        let shift = self.anchor() - earlier.anchor();
        let same = self.len() == earlier.len() && earlier.iter().zip(self.iter()).all(|(a, b)| a.moved(shift) == *b);
        same.then_some(shift)
    }

    pub(crate) fn index_of(&self, at: Point) -> Option<usize> {
        self.binary_search_by_key(&at, |cell| cell.at).ok()
    }

    /// The cells in the rows from `top` to `bottom`, both included.
    pub(crate) fn rows(&self, top: i64, bottom: i64) -> &[LiveCell] {
        &self[self.partition_point(|cell| cell.at.y < top)..self.partition_point(|cell| cell.at.y <= bottom)]
    }

    /// Whether a cell is within `distance` of `at`.
    pub(crate) fn is_near(&self, at: Point, distance: i64) -> bool {
        self.near(at, distance).next().is_some()
    }

    /// The indices of the cells that are within `distance` of `at`.
    pub(crate) fn near(&self, at: Point, distance: i64) -> impl Iterator<Item = usize> {
        (at.y - distance..=at.y + distance).flat_map(move |y| {
            let first = self.partition_point(|cell| cell.at < Point::new(at.x - distance, y));
            (first..self.len()).take_while(move |&index| self[index].at <= Point::new(at.x + distance, y))
        })
    }

    /// Joins the cells that are within `distance` of each other.
    pub(crate) fn partition(&self, distance: i64) -> Partition {
        let mut partition = Partition::new(self.len());
        for up in 0..=distance {
            let mut first = 0;
            for (index, cell) in self.iter().enumerate() {
                let (from, to) = (cell.at + Point::new(-distance, -up), cell.at + Point::new(distance, -up));
                while self[first].at < from {
                    first += 1;
                }
                for other in (first..index).take_while(|&other| self[other].at <= to) {
                    partition.join(index, other);
                }
            }
        }
        partition
    }

    /// Sorts the cells into `count` clusters. `numbers` gives the cluster of each cell.
    pub(crate) fn split(&self, count: usize, numbers: &[usize]) -> Clusters {
        let (mut ranges, mut start) = (vec![0..0; count], 0);
        numbers.iter().for_each(|&number| ranges[number].end += 1);
        for range in &mut ranges {
            (*range, start) = (start..start, start + range.end);
        }
        let mut cells = self.0.clone();
        for (cell, &number) in self.iter().zip(numbers) {
            cells[ranges[number].end] = *cell;
            ranges[number].end += 1;
        }
        Clusters { cells, ranges }
    }

    /// Visits, in reading order, every place that has a cell in its 3×3 neighbourhood.
    pub(crate) fn each_neighbourhood(&self, mut visit: impl FnMut(Point, &Neighbourhood)) {
        // One cursor for the row above, the row itself and the row below.
        let mut cursors = [0; 3];
        let ahead = |cursors: &[usize; 3]| {
            let seen_from = |row: usize| Some(self.get(cursors[row])?.at - Point::new(1, row as i64 - 1));
            (0..3).filter_map(seen_from).min()
        };
        while let Some(mut at) = ahead(&cursors) {
            let (mut near, mut empty_columns): (Neighbourhood, _) = ([None; 9], 0);
            loop {
                empty_columns += 1;
                for (row, cursor) in cursors.iter_mut().enumerate() {
                    let found = self.get(*cursor).is_some_and(|cell| cell.at == at + Point::new(1, row as i64 - 1));
                    (near[3 * row], near[3 * row + 1]) = (near[3 * row + 1], near[3 * row + 2]);
                    near[3 * row + 2] = found.then_some(*cursor as u32);
                    *cursor += usize::from(found);
                    empty_columns *= usize::from(!found);
                }
                if empty_columns == 3 {
                    break;
                }
                visit(at, &near);
                at.x += 1;
            }
        }
    }
}

impl Deref for CellList {
    type Target = [LiveCell];

    fn deref(&self) -> &[LiveCell] {
        &self.0
    }
}

impl FromIterator<LiveCell> for CellList {
    fn from_iter<T: IntoIterator<Item = LiveCell>>(cells: T) -> Self {
        let mut cells: Vec<LiveCell> = cells.into_iter().collect();
        cells.sort_unstable();
        Self(cells)
    }
}

/// Lists of cells, each in reading order, that share one allocation.
#[derive(Debug, Default)]
pub(crate) struct Clusters {
    cells: Vec<LiveCell>,
    ranges: Vec<Range<usize>>,
}

impl Clusters {
    pub(crate) fn len(&self) -> usize {
        self.ranges.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[LiveCell]> {
        self.starting_at(0)
    }

    pub(crate) fn starting_at(&self, index: usize) -> impl Iterator<Item = &[LiveCell]> {
        self.ranges[index..].iter().map(|range| &self.cells[range.clone()])
    }

    pub(crate) fn sort_by_size(&mut self) {
        self.ranges.sort_unstable_by_key(|range| (range.len(), range.start));
    }
}
