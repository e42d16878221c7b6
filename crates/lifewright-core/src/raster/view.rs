//! Which part of the plane a picture shows.

use crate::{Int, Rect};

/// A rectangle of pixels laid over the plane, at any place and any zoom.
///
/// Pixels count from the top-left corner of the view, and the middle of the first one is (0.5, 0.5).
///
/// ```
/// use lifewright_core::{Int, Rect, View};
///
/// let view = View::new(80, 40, 8.0).with_cell_at(100, 200, 40.0, 16.0);
/// assert_eq!(view.rect(), Rect::new(95, 198, 10, 5));
/// assert_eq!(view.cell_at(47.9, 16.0), (Int::from(100), Int::from(200)));
/// assert_eq!(view.pixel_of(101, 200), (48.0, 16.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub(super) across: Axis,
    pub(super) down: Axis,
}

/// One direction of a view.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Axis {
    pub(super) pixels: u32,
    pub(super) scale: f64,
    /// The cell in which the view begins.
    pub(super) first: Int,
    /// How far into that cell, from 0 to 1.
    pub(super) fraction: f64,
}

impl View {
    /// The fewest pixels a cell.
    pub const MIN_SCALE: f64 = 1e-290;
    /// The most pixels a cell.
    pub const MAX_SCALE: f64 = 4096.0;
    /// The most pixels on a side.
    pub const MAX_SIDE: u32 = 32_768;

    /// A view at `scale` pixels a cell, with the cell (0, 0) in its top-left corner.
    /// A number beyond its limit counts as that limit.
    pub fn new(width: u32, height: u32, scale: f64) -> Self {
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(Self::MIN_SCALE, Self::MAX_SCALE) };
        let axis = |pixels: u32| Axis { pixels: pixels.min(Self::MAX_SIDE), scale, first: Int::ZERO, fraction: 0.0 };
        Self { across: axis(width), down: axis(height) }
    }

    /// The same view, moved so that the top-left corner of the cell (`x`, `y`) lies at this pixel.
    #[must_use]
    pub fn with_cell_at(self, x: impl Into<Int>, y: impl Into<Int>, pixel_x: f64, pixel_y: f64) -> Self {
        Self { across: self.across.with_cell_at(x.into(), pixel_x), down: self.down.with_cell_at(y.into(), pixel_y) }
    }

    /// The number of pixels across.
    pub fn width(&self) -> u32 {
        self.across.pixels
    }

    /// The number of pixels down.
    pub fn height(&self) -> u32 {
        self.down.pixels
    }

    /// The side of a cell, in pixels.
    pub fn scale(&self) -> f64 {
        self.across.scale
    }

    /// The cell under a point, which may be outside the view.
    pub fn cell_at(&self, pixel_x: f64, pixel_y: f64) -> (Int, Int) {
        (self.across.cell_at(pixel_x), self.down.cell_at(pixel_y))
    }

    /// Where the top-left corner of a cell lies, which may be outside the view.
    pub fn pixel_of(&self, x: impl Into<Int>, y: impl Into<Int>) -> (f64, f64) {
        (self.across.pixel_of(&x.into()), self.down.pixel_of(&y.into()))
    }

    /// The cells that are wholly or partly in view.
    pub fn rect(&self) -> Rect {
        Rect::new(&self.across.first, &self.down.first, self.across.cells(), self.down.cells())
    }
}

impl Axis {
    fn with_cell_at(self, cell: Int, pixel: f64) -> Self {
        let start = Some(-pixel / self.scale).filter(|start| start.is_finite()).unwrap_or(0.0);
        Self { first: cell + floor(start), fraction: start - start.floor(), ..self }
    }

    fn cell_at(&self, pixel: f64) -> Int {
        &self.first + floor(self.fraction + pixel / self.scale)
    }

    fn pixel_of(&self, cell: &Int) -> f64 {
        ((cell - &self.first).to_f64() - self.fraction) * self.scale
    }

    fn cells(&self) -> Int {
        floor((self.fraction + f64::from(self.pixels) / self.scale).ceil())
    }
}

fn floor(value: f64) -> Int {
    Int::from_f64(value).unwrap_or_default()
}
