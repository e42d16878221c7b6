//! How the rows and columns of a pattern lie on the screen, when its cells are hexagons or triangles.
//!
//! The rasteriser knows only squares. So it is given a larger *plane* view, which is then slanted or stretched.

use lifewright_core::{Int, Rect, Rule, Tiling, View};

/// An x and a y.
pub(crate) type Point = (f64, f64);

const SIN_60: f64 = 0.866_025_403_784_438_6;

/// The screen's pixel (x, y) shows the plane's (`across` x + `slant` y, `down` y). No cell gets smaller on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shear {
    across: f64,
    slant: f64,
    down: f64,
}

impl Shear {
    pub(crate) fn of(tiling: Tiling) -> Self {
        match tiling {
            Tiling::Hexagonal => Self { across: SIN_60, slant: 0.5, down: 1.0 },
            Tiling::Triangular => Self { across: 1.0, slant: 0.0, down: 0.5 / SIN_60 },
            _ => Self { across: 1.0, slant: 0.0, down: 1.0 },
        }
    }

    pub(crate) fn to_plane(self, (x, y): Point) -> Point {
        (self.across * x + self.slant * y, self.down * y)
    }

    pub(crate) fn to_screen(self, (x, y): Point) -> Point {
        ((x - self.slant * y / self.down) / self.across, y / self.down)
    }

    /// How wide and high so many columns and rows are on the screen, at a scale of 1.
    pub(crate) fn extent(self, (columns, rows): Point) -> Point {
        let (width, height) = self.to_screen((columns, -rows));
        (width, -height)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Projection {
    /// It has the same middle as the screen, and covers it.
    pub(crate) plane: View,
    pub(crate) size: [u32; 2],
    pub(crate) tiling: Tiling,
}

/// The cell in which a point lies.
pub(crate) struct Hit {
    pub(crate) column: i64,
    pub(crate) row: i64,
    /// The distance to its nearest side, in pixels at a scale of 1.
    pub(crate) inset: f64,
}

impl Projection {
    /// It has the size, the scale and the middle of `view`.
    pub(crate) fn new(view: View, tiling: Tiling) -> Self {
        let size = [view.width(), view.height()];
        if tiling == Tiling::Square {
            return Self { plane: view, size, tiling };
        }
        let [width, height] = size.map(f64::from);
        let (across, down) = Shear::of(tiling).to_plane((width, height));
        // A cell reaches beyond its square.
        let [across, down] = [across, down].map(|side| (side + 4.0 * view.scale() + 2.0).ceil());
        let (x, y) = view.cell_at(width / 2.0, height / 2.0);
        let (left, top) = view.pixel_of(&x, &y);
        let plane = View::new(across as u32, down as u32, view.scale());
        let (left, top) =
            (left + (f64::from(plane.width()) - width) / 2.0, top + (f64::from(plane.height()) - height) / 2.0);
        Self { plane: plane.with_cell_at(x, y, left, top), size, tiling }
    }

    pub(crate) fn to_plane(&self, (x, y): Point) -> Point {
        let (x, y) =
            Shear::of(self.tiling).to_plane((x - f64::from(self.size[0]) / 2.0, y - f64::from(self.size[1]) / 2.0));
        (x + f64::from(self.plane.width()) / 2.0, y + f64::from(self.plane.height()) / 2.0)
    }

    pub(crate) fn to_screen(&self, (x, y): Point) -> Point {
        let from_middle = (x - f64::from(self.plane.width()) / 2.0, y - f64::from(self.plane.height()) / 2.0);
        let (x, y) = Shear::of(self.tiling).to_screen(from_middle);
        (x + f64::from(self.size[0]) / 2.0, y + f64::from(self.size[1]) / 2.0)
    }

    /// The cell that is drawn at a point of the screen.
    pub(crate) fn cell_at(&self, (x, y): Point, rule: &Rule) -> (Int, Int) {
        if self.tiling == Tiling::Square {
            return self.plane.cell_at(x, y);
        }
        let ((x, y), scale) = (self.to_plane((x, y)), self.plane.scale());
        let (column, row) = self.plane.cell_at(x, y);
        let (left, top) = self.plane.pixel_of(&column, &row);
        let within = [x - left, y - top].map(|pixels| (pixels / scale).clamp(0.0, 1.0));
        let hit = self.locate(within.into(), points_up(rule, &column, &row));
        (column + hit.column, row + hit.row)
    }

    /// `point` is in cells from the corner of one that, if it is a triangle, may be one that points `up`.
    pub(crate) fn locate(&self, (x, y): Point, up: bool) -> Hit {
        let nearest = |a: Hit, b: Hit| if a.inset >= b.inset { a } else { b };
        match self.tiling {
            Tiling::Hexagonal => {
                let (column, row) = ((x - 0.5).floor() as i64, (y - 0.5).floor() as i64);
                let hexagon = |column: i64, row: i64| {
                    let (x, y) = (x - 0.5 - column as f64, y - 0.5 - row as f64);
                    let farthest = (x - y / 2.0).abs().max((y - x / 2.0).abs()).max((x + y).abs() / 2.0);
                    Hit { column, row, inset: (0.5 - farthest) / SIN_60 }
                };
                let [above, below] = [row, row + 1].map(|row| nearest(hexagon(column, row), hexagon(column + 1, row)));
                nearest(above, below)
            }
            Tiling::Triangular => {
                let (column, row) = ((x - 0.5).floor() as i64, y.floor() as i64);
                let triangle = |column: i64| {
                    let from_base =
                        if ((column + row) & 1 == 1) != up { 1.0 - (y - row as f64) } else { y - row as f64 };
                    let from_side = (1.0 - from_base - (x - 0.5 - column as f64).abs()) * SIN_60;
                    Hit { column, row, inset: from_side.min(from_base * 2.0 * SIN_60) }
                };
                nearest(triangle(column), triangle(column + 1))
            }
            _ => Hit { column: x.floor() as i64, row: y.floor() as i64, inset: 0.5 },
        }
    }

    /// The corners on the screen of the cell whose square has its top-left corner at this pixel of the plane.
    pub(crate) fn outline(&self, (left, top): Point, up: bool) -> Vec<Point> {
        let in_sixths: &[(i8, i8)] = match self.tiling {
            Tiling::Hexagonal => &[(1, -1), (5, 1), (7, 5), (5, 7), (1, 5), (-1, 1)],
            Tiling::Triangular if up => &[(3, 0), (9, 6), (-3, 6)],
            Tiling::Triangular => &[(-3, 0), (9, 0), (3, 6)],
            _ => &[(0, 0), (6, 0), (6, 6), (0, 6)],
        };
        let pixels = |sixths: i8| f64::from(sixths) * self.plane.scale() / 6.0;
        in_sixths.iter().map(|&(x, y)| self.to_screen((left + pixels(x), top + pixels(y)))).collect()
    }

    /// The corners of `rect` on the screen, clockwise from the top left. It is cut off `overhang` pixels out of view.
    pub(crate) fn corners(&self, rect: &Rect, overhang: f64) -> [Point; 4] {
        let near = |(x, y): Point| {
            (
                x.clamp(-overhang, f64::from(self.plane.width()) + overhang),
                y.clamp(-overhang, f64::from(self.plane.height()) + overhang),
            )
        };
        let (left, top) = near(self.plane.pixel_of(rect.x(), rect.y()));
        let (right, bottom) = near(self.plane.pixel_of(rect.right(), rect.bottom()));
        [(left, top), (right, top), (right, bottom), (left, bottom)].map(|corner| self.to_screen(corner))
    }
}

/// Whether this cell would be a triangle that points up.
pub(crate) fn points_up(rule: &Rule, x: &Int, y: &Int) -> bool {
    let [left, top] =
        [rule.topology().span_x(), rule.topology().span_y()].map(|span| span.map_or(0, |span| span.start));
    (x - left + y - top).div_rem(2).is_some_and(|(_, rest)| rest != 0)
}
