//! Points, rectangles and velocities in machine integers.

use std::fmt;
use std::ops::{Add, Mul, Neg, Range, RangeInclusive, Sub};

use num_integer::gcd;

use crate::Rect;

/// A place or a shift. Points sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) y: i64,
    pub(crate) x: i64,
}

impl Point {
    pub(crate) const ZERO: Self = Self::new(0, 0);

    pub(crate) const fn new(x: i64, y: i64) -> Self {
        Self { y, x }
    }

    /// The distance from the origin, where a diagonal step counts as one.
    pub(crate) fn length(self) -> i64 {
        self.x.abs().max(self.y.abs())
    }

    pub(crate) fn dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }

    /// Turned by a right angle.
    pub(crate) fn normal(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(crate) fn cross(self, other: Self) -> i128 {
        self.normal().dot(other)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

/// A rectangle of cells. The right and bottom edges are just outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) left: i64,
    pub(crate) top: i64,
    pub(crate) right: i64,
    pub(crate) bottom: i64,
}

impl Area {
    pub(crate) fn new(columns: Range<i64>, rows: Range<i64>) -> Self {
        Self { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    /// The area of one cell.
    pub(crate) fn at(Point { x, y }: Point) -> Self {
        Self::new(x..x + 1, y..y + 1)
    }

    /// The smallest area that holds the points, if there are any.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(Self::at).reduce(Self::union)
    }

    pub(crate) fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    pub(crate) fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    /// The number of cells. It saturates.
    pub(crate) fn size(self) -> u64 {
        self.right.abs_diff(self.left).saturating_mul(self.bottom.abs_diff(self.top))
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }

    /// The cells in the four corners, clockwise from the top left.
    pub(crate) fn corners(self) -> [Point; 4] {
        let (left, top, right, bottom) = (self.left, self.top, self.right - 1, self.bottom - 1);
        [Point::new(left, top), Point::new(right, top), Point::new(right, bottom), Point::new(left, bottom)]
    }

    /// The values that the dot product of `axis` with a cell of the area can take.
    pub(crate) fn along(self, axis: Point) -> RangeInclusive<i128> {
        let [a, b, c, d] = self.corners().map(|corner| corner.dot(axis));
        a.min(b).min(c).min(d)..=a.max(b).max(c).max(d)
    }

    pub(crate) fn grow(self, margin: i64) -> Self {
        Self::new(self.left - margin..self.right + margin, self.top - margin..self.bottom + margin)
    }

    /// The same size, with this top-left cell.
    pub(crate) fn moved_to(self, (x, y): (i64, i64)) -> Self {
        Self::new(x..x + self.right - self.left, y..y + self.bottom - self.top)
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        self.moved_to((self.left + by.x, self.top + by.y))
    }

    /// The shifts that make `other` overlap this area.
    pub(crate) fn offsets_from(self, other: Self) -> Self {
        let columns = self.left - other.right + 1..self.right - other.left;
        Self::new(columns, self.top - other.bottom + 1..self.bottom - other.top)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let columns = self.left.min(other.left)..self.right.max(other.right);
        Self::new(columns, self.top.min(other.top)..self.bottom.max(other.bottom))
    }

    /// Where the first cell of `part` is, in a buffer that holds this area in rows `stride` apart.
    pub(crate) fn offset_of(self, part: Self, stride: usize) -> usize {
        (part.top - self.top) as usize * stride + (part.left - self.left) as usize
    }

    /// Cuts the area along a grid of squares of side 2^`level`, and gives each part with its square's place.
    #[inline(always)]
    pub(crate) fn squares(self, level: u32) -> impl Iterator<Item = ((i64, i64), Self)> {
        let within = move |square: i64, from: i64, to: i64| from.max(square << level)..to.min((square + 1) << level);
        let (mut column, mut row) = (self.left >> level, self.top >> level);
        std::iter::from_fn(move || {
            let (place, part) =
                ((column, row), Self::new(within(column, self.left, self.right), within(row, self.top, self.bottom)));
            (column, row) = if part.right < self.right { (column + 1, row) } else { (self.left >> level, row + 1) };
            (part.top < self.bottom).then_some((place, part))
        })
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self::new(area.left, area.top, area.right - area.left, area.bottom - area.top)
    }
}

/// `shift` cells in `time` generations, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Velocity {
    pub(crate) shift: Point,
    pub(crate) time: i64,
}

impl Velocity {
    pub(crate) const ZERO: Self = Self { shift: Point::ZERO, time: 1 };

    pub(crate) fn new(shift: Point, time: i64) -> Self {
        let common = gcd(gcd(shift.x, shift.y), time);
        Self { shift: Point::new(shift.x / common, shift.y / common), time: time / common }
    }

    pub(crate) fn is_zero(self) -> bool {
        self.shift == Point::ZERO
    }

    /// The point of the compass, with north at the top. An oblique one has that of its quadrant.
    pub(crate) fn direction(self) -> Option<&'static str> {
        const NAMES: [&str; 9] =
            ["north-west", "north", "north-east", "west", "", "east", "south-west", "south", "south-east"];
        Some(NAMES[(3 * self.shift.y.signum() + self.shift.x.signum() + 4) as usize]).filter(|name| !name.is_empty())
    }

    pub(crate) fn relative_to(self, other: Self) -> Self {
        Self::new(self.shift * other.time - other.shift * self.time, self.time * other.time)
    }

    /// The distance covered in `time` generations, each coordinate rounded down.
    pub(crate) fn after(self, time: i64) -> Point {
        let (periods, rest) = (time.div_euclid(self.time), time.rem_euclid(self.time));
        let scale = |cells: i64| cells * periods + (cells * rest).div_euclid(self.time);
        Point::new(scale(self.shift.x), scale(self.shift.y))
    }
}

/// The speed as people write it: `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
impl fmt::Display for Velocity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (far, near) = (self.shift.length(), self.shift.x.abs().min(self.shift.y.abs()));
        let times = if far == 1 { String::new() } else { far.to_string() };
        let over = if self.time == 1 { String::new() } else { format!("/{}", self.time) };
        match near {
            0 => write!(formatter, "{times}c{over} orthogonal"),
            _ if near == far => write!(formatter, "{times}c{over} diagonal"),
            _ => write!(formatter, "({far},{near})c{over} oblique"),
        }
    }
}

/// The times, from `from` on, at which `moving` may be within `distance` of `still`.
pub(crate) fn close_times(
    moving: Area,
    still: Area,
    velocity: Velocity,
    from: i64,
    distance: i64,
) -> Option<RangeInclusive<i128>> {
    // A hull's place is rounded down, so the distance between two is off by less than one cell.
    let offsets = still.offsets_from(moving).grow(distance + 1);
    let (mut first, mut last) = (i128::from(from), i128::MAX);
    for axis in [Point::new(1, 0), Point::new(0, 1)] {
        let axis = if velocity.shift.dot(axis) < 0 { -axis } else { axis };
        let (ahead, speed) = (offsets.along(axis), velocity.shift.dot(axis));
        if speed != 0 {
            first = first.max((ahead.start() * i128::from(velocity.time)).div_euclid(speed));
            last = last.min((ahead.end() * i128::from(velocity.time)).div_euclid(speed));
        } else if !ahead.contains(&0) {
            return None;
        }
    }
    (first <= last).then_some(first..=last)
}

/// Whether two ships may ever come within `distance`. Each is its hull, where that is now, and its velocity.
pub(crate) fn may_meet(one: (Area, Velocity), other: (Area, Velocity), distance: i64) -> bool {
    // Each area's place is rounded once more than a hull's.
    close_times(one.0.grow(1), other.0.grow(1), one.1.relative_to(other.1), 0, distance).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_speeds_as_people_do() {
        let cases = [
            ((1, -1, 4), "c/4 diagonal"),
            ((0, -2, 4), "c/2 orthogonal"),
            ((2, 0, 7), "2c/7 orthogonal"),
            ((1, 0, 1), "c orthogonal"),
            ((-1, 2, 6), "(2,1)c/6 oblique"),
        ];
        for ((dx, dy, period), words) in cases {
            assert_eq!(Velocity::new(Point::new(dx, dy), period).to_string(), words);
        }
    }
}
