//! Patterns on a bounded grid: whether they fit, and how they continue across the edges of a torus.

use std::ops::Range;

use super::Topology;
use crate::pattern::set_bits;
use crate::{Int, Pattern, Rect};

/// A pattern with more is a whole board, and no object that crosses an edge.
const MOST_BLOCKS: u64 = 1 << 16;

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
}

impl Axis {
    /// The first line that holds a cell, and the last.
    fn extent(self, bounds: &Rect) -> [Int; 2] {
        match self {
            Self::X => [bounds.x(), bounds.right() - 1],
            Self::Y => [bounds.y(), bounds.bottom() - 1],
        }
    }

    /// In order, for cells on a bounded side. There are none if the blocks are too many to look at.
    fn occupied_lines(self, pattern: &Pattern) -> Vec<i64> {
        let [first, _] = self.extent(&pattern.root_rect());
        let (first, mut lines) = (first.to_i64().unwrap_or_default(), Vec::new());
        for (x, y, block) in pattern.blocks(MOST_BLOCKS).unwrap_or_default() {
            let (start, bits) = match self {
                Self::X => (x, (0..64).fold(0, |bits, y| bits | block.occupied(y))),
                Self::Y => (y, (0..64).fold(0, |bits, y| bits | u64::from(block.occupied(y) != 0) << y)),
            };
            lines.extend(set_bits(bits).map(|line| first + start + line as i64));
        }
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    /// The cells of `length` lines from `first` on, moved along the axis.
    fn strip(self, pattern: &Pattern, first: Int, length: u64, shift: Int) -> Pattern {
        let square = pattern.root_rect();
        match self {
            Self::X => pattern.crop(&Rect::new(first, square.y(), length, square.height())).translate(shift, 0),
            Self::Y => pattern.crop(&Rect::new(square.x(), first, square.width(), length)).translate(0, shift),
        }
    }
}

impl Topology {
    /// Whether all of `rect` is on the grid.
    pub(crate) fn holds(&self, rect: &Rect) -> bool {
        self.span_x().is_none_or(|span| rect.x() >= span.start && rect.right() <= span.end)
            && self.span_y().is_none_or(|span| rect.y() >= span.start && rect.bottom() <= span.end)
    }

    /// Whether `rect` could be moved onto the grid.
    pub(crate) fn has_room_for(&self, rect: &Rect) -> bool {
        self.width().is_none_or(|width| rect.width() <= width) && self.height().is_none_or(|side| rect.height() <= side)
    }

    /// The cells of a torus with all that lies within `depth` across its edges. Other grids get nothing added.
    pub(crate) fn with_margin(&self, pattern: &Pattern, depth: u64) -> Pattern {
        self.wrapping_axes().fold(pattern.clone(), |padded, (axis, span)| {
            let size = span.end - span.start;
            let after = axis.strip(&padded, span.start.into(), depth, size.into());
            &(&padded | &after) | &axis.strip(&padded, Int::from(span.end) - depth, depth, (-size).into())
        })
    }

    /// On a torus, brings the cells that are beyond an edge back from the other side. Other grids change nothing.
    /// It takes time for each lap between the first cell and the last.
    pub(crate) fn wrap(&self, pattern: &Pattern) -> Pattern {
        self.wrapping_axes().fold(pattern.clone(), |pattern, (axis, span)| {
            let Some([first, last]) = pattern.bounds().map(|bounds| axis.extent(&bounds)) else { return pattern };
            let (size, mut wrapped) = (span.end - span.start, Pattern::empty());
            let mut start = &first - (&first - span.start).div_rem(size).unwrap_or_default().1;
            while start <= last {
                wrapped = &wrapped | &axis.strip(&pattern, start.clone(), size as u64, -start.clone() + span.start);
                start += size;
            }
            wrapped
        })
    }

    /// On a torus, moves the lines before the widest empty band a lap on, unless that band is the one across the edge.
    pub(crate) fn unwrap(&self, pattern: &Pattern) -> Pattern {
        self.wrapping_axes().fold(pattern.clone(), |pattern, (axis, span)| {
            let (lines, size) = (axis.occupied_lines(&pattern), span.end - span.start);
            let across_edge = lines.first().zip(lines.last()).map_or(size, |(first, last)| first + size - last);
            let widest = lines.windows(2).map(|pair| (pair[1] - pair[0], pair[1])).max();
            let Some((_, cut)) = widest.filter(|&(gap, _)| gap > across_edge) else { return pattern };
            let before = axis.strip(&pattern, span.start.into(), (cut - span.start) as u64, size.into());
            &axis.strip(&pattern, cut.into(), size as u64, Int::ZERO) | &before
        })
    }

    fn wrapping_axes(&self) -> impl Iterator<Item = (Axis, Range<i64>)> {
        let axes = [(Axis::X, self.span_x()), (Axis::Y, self.span_y())];
        axes.into_iter().filter(|_| self.is_plain_torus()).filter_map(|(axis, span)| Some((axis, span?)))
    }
}
