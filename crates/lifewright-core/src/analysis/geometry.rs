//! Places, boxes and velocities in machine integers.

use std::ops::{Add, Mul, Neg, Sub};

use num_integer::gcd;

use crate::Rect;

/// A place or a shift. Points sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Point {
    pub(super) y: i64,
    pub(super) x: i64,
}

impl Point {
    pub(super) const ZERO: Self = Self::new(0, 0);

    pub(super) const fn new(x: i64, y: i64) -> Self {
        Self { y, x }
    }

    /// The number of king's moves from the origin.
    pub(super) fn length(self) -> i64 {
        self.x.abs().max(self.y.abs())
    }

    pub(super) fn dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }

    /// Turned by a right angle.
    pub(super) fn normal(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(super) fn cross(self, other: Self) -> i128 {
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

/// A box that includes both of its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) min: Point,
    pub(super) max: Point,
}

impl Area {
    pub(super) fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    pub(super) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(Self::at).reduce(Self::union)
    }

    pub(super) fn union(self, other: Self) -> Self {
        let min = Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        Self { min, max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)) }
    }

    pub(super) fn moved(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(super) fn grown(self, margin: i64) -> Self {
        Self { min: self.min - Point::new(margin, margin), max: self.max + Point::new(margin, margin) }
    }

    /// The shifts that make `other` overlap this box.
    pub(super) fn offsets_from(self, other: Self) -> Self {
        Self { min: self.min - other.max, max: self.max - other.min }
    }

    pub(super) fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    pub(super) fn corners(self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }

    /// The least and the greatest product of `axis` with a point of the box.
    pub(super) fn along(self, axis: Point) -> (i128, i128) {
        let products = self.corners().map(|corner| corner.dot(axis));
        products.into_iter().fold((i128::MAX, i128::MIN), |(low, high), next| (low.min(next), high.max(next)))
    }

    pub(super) fn to_rect(self) -> Rect {
        Rect::new(self.min.x, self.min.y, self.max.x - self.min.x + 1, self.max.y - self.min.y + 1)
    }
}

/// `shift` cells in `time` generations, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Velocity {
    pub(super) shift: Point,
    pub(super) time: i64,
}

impl Velocity {
    pub(super) fn new(shift: Point, time: i64) -> Self {
        let common = gcd(gcd(shift.x, shift.y), time);
        Self { shift: Point::new(shift.x / common, shift.y / common), time: time / common }
    }

    pub(super) fn is_rest(self) -> bool {
        self.shift == Point::ZERO
    }

    pub(super) fn relative_to(self, other: Self) -> Self {
        Self::new(self.shift * other.time - other.shift * self.time, self.time * other.time)
    }

    /// The way gone in `time` generations, each coordinate rounded down.
    pub(super) fn after(self, time: i64) -> Point {
        let (laps, rest) = (time.div_euclid(self.time), time.rem_euclid(self.time));
        let scale = |cells: i64| cells * laps + (cells * rest).div_euclid(self.time);
        Point::new(scale(self.shift.x), scale(self.shift.y))
    }
}
