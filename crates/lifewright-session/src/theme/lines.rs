//! Where the grid, the outlines of squares and a board's rim fall.
//!
//! Each of them is a whole column or row of pixels, so a pixel's part follows from its column's and its row's.

use lifewright_core::{Int, Raster, Rule};

use super::Theme;

/// Below this many pixels a cell, a grid would hide the cells.
const LEAST_GRID_SCALE: f64 = 5.0;

/// A hollow square needs a gap, two sides and a hole.
const LEAST_SQUARE_SCALE: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Grid {
    #[default]
    Off,
    Even,
    /// Every tenth line is heavier.
    Tens,
}

/// What a pixel belongs to. Where its column and its row differ, the later variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Cell,
    Outline,
    Gap,
    Grid,
    MajorGrid,
    Rim,
    Outside,
}

impl Part {
    pub(crate) const ALL: [Self; 7] =
        [Self::Cell, Self::Outline, Self::Gap, Self::Grid, Self::MajorGrid, Self::Rim, Self::Outside];
}

/// The part of each column of pixels, and of each row.
pub(crate) struct Lines {
    pub(crate) columns: Vec<Part>,
    pub(crate) rows: Vec<Part>,
}

impl Lines {
    pub(crate) fn new(raster: &Raster, rule: &Rule, theme: Theme, grid: Grid) -> Self {
        let (view, (x, y)) = (raster.view(), raster.origin());
        let style = Style::new(theme, grid, view.scale());
        let (left, top) = view.pixel_of(&x, &y);
        let mut columns = style.parts(raster.columns(), &x, left, view.scale());
        let mut rows = style.parts(raster.rows(), &y, top, view.scale());

        // A terminal's pixels are large.
        let thickness = if view.width().max(view.height()) < 400 { 1.0 } else { 2.0 };
        if let Some(span) = rule.topology().span_x() {
            mark_rim(&mut columns, [span.start, span.end].map(|x| view.pixel_of(x, 0).0), thickness);
        }
        if let Some(span) = rule.topology().span_y() {
            mark_rim(&mut rows, [span.start, span.end].map(|y| view.pixel_of(0, y).1), thickness);
        }
        Self { columns, rows }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    Lines(Grid),
    Squares,
}

impl Style {
    pub(crate) fn new(theme: Theme, grid: Grid, scale: f64) -> Self {
        match theme {
            Theme::Classroom if scale >= LEAST_SQUARE_SCALE => Self::Squares,
            Theme::Classroom => Self::Lines(Grid::Off),
            _ if scale >= LEAST_GRID_SCALE => Self::Lines(grid),
            _ => Self::Lines(Grid::Off),
        }
    }

    /// The part of a pixel that lies `inset` pixels within a cell of any shape.
    pub(super) fn part_at(self, inset: f64, scale: f64) -> Part {
        let (gap, outline) = gap_and_outline(scale);
        match self {
            Self::Lines(Grid::Even | Grid::Tens) if inset < 0.6 => Part::Grid,
            Self::Squares if inset < gap / 2.0 => Part::Gap,
            Self::Squares if inset < gap / 2.0 + outline => Part::Outline,
            _ => Part::Cell,
        }
    }

    /// `cells` has each pixel's cell, counted from the cell `first`, which begins at the pixel `start`.
    fn parts(self, cells: &[u32], first: &Int, start: f64, scale: f64) -> Vec<Part> {
        let past_ten = first.div_rem(10).and_then(|(_, rest)| rest.to_u64()).unwrap_or(0) as u32;
        let (gap, outline) = gap_and_outline(scale);
        // Squares are all of one size, and the gaps take up the odd pixels of a smooth zoom.
        let square = (gap / 2.0).floor()..(gap / 2.0).floor() + scale.floor() - gap;
        let hole = square.start + outline..square.end - outline;

        let mut parts = Vec::with_capacity(cells.len());
        for run in cells.chunk_by(|a, b| a == b) {
            let hidden = if parts.is_empty() { -first_pixel(start) } else { 0.0 };
            parts.extend((0..run.len()).map(|pixel| match (self, pixel as f64 + hidden) {
                (Self::Lines(Grid::Tens), 0.0) if (past_ten + run[0]).is_multiple_of(10) => Part::MajorGrid,
                (Self::Lines(Grid::Even | Grid::Tens), 0.0) => Part::Grid,
                (Self::Squares, inset) if !square.contains(&inset) => Part::Gap,
                (Self::Squares, inset) if !hole.contains(&inset) => Part::Outline,
                _ => Part::Cell,
            }));
        }
        parts
    }
}

/// In pixels, for the classroom's hollow cells.
pub(crate) fn gap_and_outline(scale: f64) -> (f64, f64) {
    ((scale / 7.0).round().max(1.0), (scale / 16.0).round().max(1.0))
}

/// The first pixel whose middle is at or past `position`.
fn first_pixel(position: f64) -> f64 {
    (position - 0.5).ceil()
}

fn mark_rim(parts: &mut [Part], [start, end]: [f64; 2], thickness: f64) {
    let (first, last) = (first_pixel(start), first_pixel(end) - 1.0);
    for (pixel, part) in (0u32..).map(f64::from).zip(parts) {
        let beyond = (first - pixel).max(pixel - last.max(first));
        if beyond > 0.0 {
            *part = if beyond <= thickness { Part::Rim } else { Part::Outside };
        }
    }
}
