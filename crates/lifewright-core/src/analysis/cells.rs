//! A plain list of cells: the form in which analysis takes a pattern apart.

use std::ops::{Deref, Range};

use super::geometry::{Area, Point};
use super::groups::Groups;
use crate::Pattern;
use crate::pattern::set_bits;

/// The most cells that are ever listed at once.
pub(super) const MAX_CELLS: u64 = 1 << 22;

/// Coordinates and times stay below this, so that sums of a few of them fit an `i64`.
pub(super) const FARTHEST: i64 = 1 << 58;

/// A cell whose state is not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Dot {
    pub(super) at: Point,
    pub(super) state: u8,
}

impl Dot {
    pub(super) fn moved(self, by: Point) -> Self {
        Self { at: self.at + by, ..self }
    }
}

/// Cells in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cells(Vec<Dot>);

/// The indices of the cells in a 3×3 neighbourhood, in reading order.
pub(super) type Neighbourhood = [Option<u32>; 9];

impl Cells {
    /// `None` if the cells are too many or too far out.
    pub(super) fn of(pattern: &Pattern) -> Option<Self> {
        let population = pattern.population().to_u64().filter(|&population| population <= MAX_CELLS)?;
        let frame = pattern.frame();
        let corner = Point::new(frame.x().to_i64()?, frame.y().to_i64()?);
        if !Area::at(Point::ZERO).grown(FARTHEST).contains(corner) || frame.width() > FARTHEST {
            return None;
        }
        let mut dots = Vec::with_capacity(population as usize);
        for (left, top, block) in pattern.blocks(MAX_CELLS)? {
            for y in 0..64 {
                let place = |x| corner + Point::new(left + x as i64, top + y as i64);
                dots.extend(set_bits(block.occupied(y)).map(|x| Dot { at: place(x), state: block.get(x, y) }));
            }
        }
        Some(dots.into_iter().collect())
    }

    pub(super) fn to_pattern(&self) -> Pattern {
        Pattern::from_states(self.iter().map(|dot| (dot.at.x, dot.at.y, dot.state)))
    }

    /// The place of the first cell.
    fn anchor(&self) -> Point {
        self.first().map_or(Point::ZERO, |dot| dot.at)
    }

    pub(super) fn area(&self) -> Area {
        Area::around(self.iter().map(|dot| dot.at)).unwrap_or_default()
    }

    /// Becomes `dots`, which are in reading order, with the first at the origin. Returns where that was.
    pub(super) fn set_to_shape_of(&mut self, dots: &[Dot]) -> Point {
        let anchor = dots.first().map_or(Point::ZERO, |dot| dot.at);
        self.0.clear();
        self.0.extend(dots.iter().map(|dot| dot.moved(-anchor)));
        anchor
    }

    /// The shift that turns `earlier` into these cells, if there is one.
    pub(super) fn shift_from(&self, earlier: &Self) -> Option<Point> {
        let shift = self.anchor() - earlier.anchor();
        let same = self.len() == earlier.len() && earlier.iter().zip(self.iter()).all(|(a, b)| a.moved(shift) == *b);
        same.then_some(shift)
    }

    pub(super) fn index_of(&self, at: Point) -> Option<usize> {
        self.binary_search_by_key(&at, |dot| dot.at).ok()
    }

    /// The cells in the rows from `top` to `bottom`.
    pub(super) fn rows(&self, top: i64, bottom: i64) -> &[Dot] {
        &self[self.partition_point(|dot| dot.at.y < top)..self.partition_point(|dot| dot.at.y <= bottom)]
    }

    /// Whether a cell is within `reach` king's moves of `at`.
    pub(super) fn is_near(&self, at: Point, reach: i64) -> bool {
        (at.y - reach..=at.y + reach).any(|y| {
            let first = self.partition_point(|dot| dot.at < Point::new(at.x - reach, y));
            self.get(first).is_some_and(|dot| dot.at <= Point::new(at.x + reach, y))
        })
    }

    /// The cells, grouped by chains of steps of at most `reach` king's moves.
    pub(super) fn groups(&self, reach: i64) -> Groups {
        let mut groups = Groups::new(self.len());
        for up in 0..=reach {
            let mut first = 0;
            for (index, dot) in self.iter().enumerate() {
                let (from, to) = (dot.at + Point::new(-reach, -up), dot.at + Point::new(reach, -up));
                while self[first].at < from {
                    first += 1;
                }
                for other in (first..index).take_while(|&other| self[other].at <= to) {
                    groups.join(index, other);
                }
            }
        }
        groups
    }

    /// The cells with each [group](Self::groups) together and in reading order, and where each group lies.
    pub(super) fn clusters(&self, reach: i64) -> (Vec<Dot>, Vec<Range<usize>>) {
        let (numbers, count) = self.groups(reach).numbers();
        let (mut clusters, mut start) = (vec![0..0; count], 0);
        numbers.iter().for_each(|&number| clusters[number].end += 1);
        for cluster in &mut clusters {
            (*cluster, start) = (start..start, start + cluster.end);
        }
        let mut dots = self.0.clone();
        for (dot, number) in self.iter().zip(numbers) {
            dots[clusters[number].end] = *dot;
            clusters[number].end += 1;
        }
        (dots, clusters)
    }

    /// The cells in `count` piles, by the pile that each index is given.
    pub(super) fn deal(&self, count: usize, mut pile: impl FnMut(usize) -> usize) -> Vec<Self> {
        let mut piles = vec![Self::default(); count];
        for (index, dot) in self.iter().enumerate() {
            piles[pile(index)].0.push(*dot);
        }
        piles
    }

    /// Visits, in reading order, every place that has a cell in its 3×3 neighbourhood.
    pub(super) fn each_neighbourhood(&self, mut visit: impl FnMut(Point, &Neighbourhood)) {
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
                    let found = self.get(*cursor).is_some_and(|dot| dot.at == at + Point::new(1, row as i64 - 1));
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

impl Deref for Cells {
    type Target = [Dot];

    fn deref(&self) -> &[Dot] {
        &self.0
    }
}

impl FromIterator<Dot> for Cells {
    fn from_iter<T: IntoIterator<Item = Dot>>(dots: T) -> Self {
        let mut dots: Vec<Dot> = dots.into_iter().collect();
        dots.sort_unstable();
        Self(dots)
    }
}
