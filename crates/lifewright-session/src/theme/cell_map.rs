//! What each pixel shows, where that does not follow from its column and its row: among hexagons, triangles and icons.

use lifewright_core::{Int, Raster, Rule, Tiling, Topology};

use super::Theme;
use super::lines::{Grid, Lines, Part, Style};
use super::projection::{Hit, Point, Projection, points_up};

/// Below this many pixels a cell, its shape could not be made out.
const LEAST_SHAPE_SCALE: f64 = 3.0;

/// It is kept from frame to frame, since it depends on the view and not on the cells.
#[derive(Clone, Debug)]
pub(super) struct CellMap {
    key: Key,
    /// In reading order.
    pub(super) pixels: Vec<Pixel>,
}

#[derive(Clone, Debug, PartialEq)]
struct Key {
    projection: Projection,
    origin: (Int, Int),
    topology: Topology,
    style: Style,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pixel {
    /// An index into the raster's samples.
    pub(super) sample: u32,
    pub(super) part: Part,
    /// Its column and row in the cell's icon, which has [`icon_side`] of each. They may be beyond that.
    pub(super) in_icon: [u8; 2],
}

pub(super) fn icon_side(scale: f64) -> usize {
    scale.round().min(250.0) as usize
}

pub(crate) fn shows_shapes(raster: &Raster) -> bool {
    raster.view().scale() >= LEAST_SHAPE_SCALE
}

impl CellMap {
    /// `kept` if it is still right, and else a new one.
    pub(super) fn update(
        kept: Option<Self>,
        projection: &Projection,
        raster: &Raster,
        rule: &Rule,
        theme: Theme,
        grid: Grid,
    ) -> Self {
        let style = Style::new(theme, grid, raster.view().scale());
        let key = Key { projection: projection.clone(), origin: raster.origin(), topology: rule.topology(), style };
        kept.filter(|kept| kept.key == key).unwrap_or_else(|| {
            let lines = (projection.tiling == Tiling::Square).then(|| Lines::new(raster, rule, theme, grid));
            Self { pixels: map(&key, raster, rule, lines), key }
        })
    }
}

fn map(Key { projection, origin, style, .. }: &Key, raster: &Raster, rule: &Rule, lines: Option<Lines>) -> Vec<Pixel> {
    let (plane, [width, height]) = (raster.view(), projection.size);
    let (corner, side) = (plane.pixel_of(&origin.0, &origin.1), plane.scale() * f64::from(raster.level()).exp2());
    let (up, has_shapes, in_icon) =
        (points_up(rule, &origin.0, &origin.1), shows_shapes(raster), icon_side(side) as f64);
    let [columns, rows] = [raster.stride(), raster.samples().len() / raster.stride()].map(|count| count as i64);

    // How many samples a place lies outside the grid.
    let [across, down] =
        [(rule.topology().span_x(), &origin.0), (rule.topology().span_y(), &origin.1)].map(|(span, origin)| {
            let samples = |cell: i64| (-origin.clone() + cell).to_f64() * plane.scale() / side;
            span.map_or([f64::NEG_INFINITY, f64::INFINITY], |span| [span.start, span.end].map(samples))
        });
    let beyond = |(x, y): Point| (across[0] - x).max(x - across[1]).max(down[0] - y).max(y - down[1]);
    // The rim fills the gaps between the outermost cells.
    let rim = 2.0 / side + if has_shapes { 0.2 } else { 0.0 };

    let pixel = |(column, row): (u32, u32)| {
        let (x, y) = projection.to_plane((f64::from(column) + 0.5, f64::from(row) + 0.5));
        let at = ((x - corner.0) / side, (y - corner.1) / side);
        let hit = if has_shapes {
            projection.locate(at, up)
        } else {
            Hit { column: at.0 as i64, row: at.1 as i64, inset: 1.0 }
        };
        let middle = if has_shapes { (hit.column as f64 + 0.5, hit.row as f64 + 0.5) } else { at };
        let part = match &lines {
            Some(lines) => lines.columns[column as usize].max(lines.rows[row as usize]),
            None if beyond(middle) <= 0.0 => style.part_at(hit.inset * side, side),
            None if beyond(at) <= rim => Part::Rim,
            None => Part::Outside,
        };
        let within = [at.0 - hit.column as f64, at.1 - hit.row as f64];
        Pixel {
            sample: (hit.row.clamp(0, rows - 1) * columns + hit.column.clamp(0, columns - 1)) as u32,
            part,
            in_icon: within.map(|share| if share < 0.0 { u8::MAX } else { (share * in_icon) as u8 }),
        }
    };
    (0..height).flat_map(|row| (0..width).map(move |column| (column, row))).map(pixel).collect()
}
