//! The edges of the world, in the engine's coordinates.

use std::ops::Range;

use crate::geometry::Area;
use crate::{Int, Pattern, Topology};

/// A topology in which a bounded side starts at 0, so that a small board lies in few chunks.
pub(super) struct Grid {
    topology: Topology,
    /// The first column and row, or 0 along an endless side.
    start: (i64, i64),
    /// The width and the height, or `None` if endless.
    sides: [Option<i64>; 2],
    /// Where the engine's (0, 0) is in the world.
    origin: (Int, Int),
}

impl Grid {
    /// Along an endless side, the origin is put near `pattern`.
    pub(super) fn new(topology: Topology, pattern: &Pattern) -> Self {
        let (spans, square) = ([topology.span_x(), topology.span_y()], pattern.root_rect());
        let [left, top] = spans.clone().map(|span| span.map(|span| span.start));
        Self {
            topology,
            start: (left.unwrap_or(0), top.unwrap_or(0)),
            sides: spans.map(|span| span.map(|span| span.end - span.start)),
            origin: (left.map_or(square.x(), Int::from), top.map_or(square.y(), Int::from)),
        }
    }

    pub(super) fn to_world(&self, pattern: &Pattern) -> Pattern {
        pattern.translate(&self.origin.0, &self.origin.1)
    }

    /// Whether x + y is odd, counted from the start of a bounded side and from the world's origin along an endless one.
    pub(super) fn is_odd(&self, x: i64, y: i64) -> bool {
        let is_shifted = |side: Option<i64>, origin: &Int| side.is_none() && origin.bit(0);
        ((x ^ y) & 1 == 1) ^ is_shifted(self.sides[0], &self.origin.0) ^ is_shifted(self.sides[1], &self.origin.1)
    }

    /// The engine's coordinates of a cell of the world, if they leave an `i64` room.
    pub(super) fn locate(&self, x: Int, y: Int) -> Option<(i64, i64)> {
        let near = |offset: Int| offset.to_i64().filter(|_| offset.bits() <= 60);
        near(x - &self.origin.0).zip(near(y - &self.origin.1))
    }

    /// Cuts `area` into parts, and gives each with the area of the grid that is read there.
    /// Parts beyond a wall are left out.
    #[inline]
    pub(super) fn for_each_source(&self, area: Area, mut visit: impl FnMut(Area, Area)) {
        let straight = self.topology.has_walls() || self.topology.is_plain_torus();
        let mut visit = |part: Area| {
            if let Some((x, y)) = self.topology.source(part.left + self.start.0, part.top + self.start.1) {
                visit(part, part.moved_to((x - self.start.0, y - self.start.1)));
            }
        };
        for (rows, rows_inside) in cut_at_edges(area.top..area.bottom, self.sides[1]) {
            for (columns, columns_inside) in cut_at_edges(area.left..area.right, self.sides[0]) {
                let part = Area::new(columns, rows.clone());
                if straight || columns_inside && rows_inside {
                    visit(part);
                } else {
                    // An edge that is turned or shifted is exchanged a cell at a time.
                    part.squares(0).for_each(|(_, cell)| visit(cell));
                }
            }
        }
    }
}

/// Cuts `span` at each multiple of `length`, and says of each part whether it is on the grid.
#[inline]
fn cut_at_edges(mut span: Range<i64>, length: Option<i64>) -> impl Iterator<Item = (Range<i64>, bool)> {
    std::iter::from_fn(move || {
        let (end, inside) = match length {
            _ if span.is_empty() => return None,
            None => (span.end, true),
            Some(length) if (0..length).contains(&span.start) => (length, true),
            Some(length) => ((span.start.div_euclid(length) + 1) * length, false),
        };
        let part = span.start..end.min(span.end);
        span.start = part.end;
        Some((part, inside))
    })
}
