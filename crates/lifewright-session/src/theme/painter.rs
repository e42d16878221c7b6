//! From a raster to coloured pixels.

use std::array;

use lifewright_core::{Int, Raster, Rule, Tiling};

use super::ages::{self, Ages};
use super::cell_map::{CellMap, icon_side};
use super::lines::{Grid, Lines, Part, Style};
use super::projection::Projection;
use super::{Rgb, Theme, ant, icons};

/// More shades than this look no smoother, and would crowd a GIF's palette.
const SHADES: f64 = 48.0;

/// Colours rasters. Keep one for each view from frame to frame: it remembers the ages of the cells.
#[derive(Clone, Debug, Default)]
pub struct Painter {
    theme: Theme,
    grid: Grid,
    ages: Ages,
    map: Option<CellMap>,
}

/// A mark for each sample of a raster, and the colour of each mark. The mark 0 is the background.
pub(crate) struct Shading<'a> {
    pub(crate) marks: &'a [u8],
    pub(crate) colors: [Rgb; 256],
}

impl Painter {
    /// The most frames back that a picture depends on.
    pub const HISTORY_FRAMES: u32 = ages::MAX_AGE as u32 + 1;

    /// A painter with no grid.
    pub fn new(theme: Theme) -> Self {
        Self { theme, ..Self::default() }
    }

    pub fn theme(&self) -> Theme {
        self.theme
    }

    pub fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
    }

    /// Whether to draw grid lines where the cells are large enough.
    pub fn set_grid(&mut self, grid: bool) {
        self.grid = if grid { Grid::Tens } else { Grid::Off };
    }

    pub(crate) fn set_grid_style(&mut self, grid: Grid) {
        self.grid = grid;
    }

    /// Drops ages and trails, for when another pattern is opened. Going back in time does so by itself.
    pub fn forget(&mut self) {
        self.ages = Ages::default();
    }

    /// Opaque RGBA pixels in reading order, with square cells. They grow older whenever `generation` has gone up.
    pub fn paint(&mut self, raster: &Raster, rule: &Rule, generation: &Int) -> Vec<[u8; 4]> {
        self.paint_as(&Projection::new(raster.view().clone(), Tiling::Square), raster, rule, generation, opaque)
    }

    /// The same for a raster of the projection's plane, in any kind of pixel.
    /// `to_pixel` is called for each colour that may be needed, not for each pixel.
    pub(crate) fn paint_as<T: Copy>(
        &mut self,
        projection: &Projection,
        raster: &Raster,
        rule: &Rule,
        generation: &Int,
        mut to_pixel: impl FnMut(Rgb) -> T,
    ) -> Vec<T> {
        let (theme, lines, has_icons) =
            (self.theme, self.lines(raster, rule), icons::are_shown(raster, rule, self.theme));
        let map = (has_icons || projection.tiling != Tiling::Square).then(|| self.take_map(projection, raster, rule));
        let Shading { marks, colors } = self.shade(raster, rule, generation);
        let (fixed, cells) = (Part::ALL.map(|part| to_pixel(theme.part_color(part))), colors.map(&mut to_pixel));
        let palettes: [[T; 256]; Part::ALL.len()] = Part::ALL.map(|part| {
            array::from_fn(|mark| if shows_cell(part, mark as u8) { cells[mark] } else { fixed[part as usize] })
        });

        if let Some(map) = map {
            let side = icon_side(raster.view().scale());
            let mut icons: [Option<Vec<T>>; 256] = array::from_fn(|_| None);
            for &state in marks.iter().filter(|&&state| has_icons && state != 0) {
                icons[usize::from(state)].get_or_insert_with(|| {
                    theme.icon(rule, state, side).into_iter().flatten().map(&mut to_pixel).collect()
                });
            }
            let pixels = map.pixels.iter().map(|pixel| {
                let (mark, [x, y]) = (usize::from(marks[pixel.sample as usize]), pixel.in_icon.map(usize::from));
                let icon = icons[mark].as_ref().filter(|_| pixel.part <= Part::Outline && x < side);
                icon.and_then(|icon| icon.get(y * side + x).copied()).unwrap_or(palettes[pixel.part as usize][mark])
            });
            let pixels = pixels.collect();
            self.map = Some(map);
            return pixels;
        }

        let width = raster.columns().len();
        let mut pixels = Vec::with_capacity(width * raster.rows().len());
        let mut above = None;
        for (&row, &row_part) in raster.rows().iter().zip(&lines.rows) {
            if above.replace((row, row_part)) == Some((row, row_part)) {
                pixels.extend_from_within(pixels.len() - width..);
                continue;
            }
            let marks = &marks[row as usize * raster.stride()..][..raster.stride()];
            let palettes = Part::ALL.map(|part| &palettes[part.max(row_part) as usize]);
            let columns = raster.columns().iter().zip(&lines.columns);
            pixels.extend(columns.map(|(&column, &part)| palettes[part as usize][usize::from(marks[column as usize])]));
        }

        for triangle in ant::triangles(raster, rule) {
            let red = to_pixel(ant::COLOR);
            for (x, y) in ant::pixels(triangle).filter(|&(x, y)| x < width && y < raster.rows().len()) {
                pixels[y * width + x] = red;
            }
        }
        pixels
    }

    /// Changes the colour of the pixels that show a cell of `raster`.
    pub(crate) fn tint(
        &mut self,
        pixels: &mut [[u8; 4]],
        projection: &Projection,
        raster: &Raster,
        rule: &Rule,
        recolor: impl Fn([u8; 4]) -> [u8; 4],
    ) {
        if projection.tiling != Tiling::Square {
            let map = self.take_map(projection, raster, rule);
            let covered =
                pixels.iter_mut().zip(&map.pixels).filter(|(_, pixel)| raster.samples()[pixel.sample as usize] != 0);
            covered.for_each(|(pixel, _)| *pixel = recolor(*pixel));
            self.map = Some(map);
            return;
        }
        for (line, &row) in pixels.chunks_exact_mut(raster.columns().len()).zip(raster.rows()) {
            let samples = &raster.samples()[row as usize * raster.stride()..];
            let covered = line.iter_mut().zip(raster.columns()).filter(|(_, column)| samples[**column as usize] != 0);
            covered.for_each(|(pixel, _)| *pixel = recolor(*pixel));
        }
    }

    fn take_map(&mut self, projection: &Projection, raster: &Raster, rule: &Rule) -> CellMap {
        CellMap::update(self.map.take(), projection, raster, rule, self.theme, self.grid)
    }

    pub(crate) fn style(&self, scale: f64) -> Style {
        Style::new(self.theme, self.grid, scale)
    }

    pub(crate) fn lines(&self, raster: &Raster, rule: &Rule) -> Lines {
        Lines::new(raster, rule, self.theme, self.grid)
    }

    pub(crate) fn shade<'a>(&'a mut self, raster: &'a Raster, rule: &Rule, generation: &Int) -> Shading<'a> {
        let theme = self.theme;
        if theme == Theme::Trails && raster.level() == 0 && rule.states() == 2 {
            let colors = array::from_fn(|mark| ages::color(mark as u8));
            return Shading { marks: self.ages.update(raster, generation), colors };
        }
        self.forget();
        let mut colors = [theme.colors().background; 256];
        if raster.level() > 0 {
            // Full colour goes to the densest part in view, since big patterns are mostly very thin.
            let densest = f64::from(raster.samples().iter().fold(1, |most, &sample| sample.max(most)));
            for (density, color) in (0u32..).zip(&mut colors).skip(1) {
                *color = theme.density_color(((f64::from(density) / densest).min(1.0) * SHADES).round() / SHADES);
            }
        } else if !icons::are_shown(raster, rule, theme) {
            let arrowheads = ant::has_arrowheads(raster, rule);
            for (state, color) in (0..=u8::MAX).zip(&mut colors).take(rule.states().into()) {
                *color = theme.state_color(rule, if arrowheads { ant::state_without_ant(rule, state) } else { state });
            }
        }
        Shading { marks: raster.samples(), colors }
    }
}

pub(crate) fn opaque([red, green, blue]: Rgb) -> [u8; 4] {
    [red, green, blue, 255]
}

/// Whether a pixel takes the colour of its sample rather than that of its part.
fn shows_cell(part: Part, mark: u8) -> bool {
    match part {
        Part::Cell => true,
        Part::Outline => mark != 0,
        Part::Gap | Part::Grid | Part::MajorGrid | Part::Rim | Part::Outside => false,
    }
}

impl Theme {
    /// The colour of a part where there is no cell.
    pub(crate) fn part_color(self, part: Part) -> Rgb {
        let colors = self.colors();
        match part {
            Part::Cell | Part::Gap => colors.background,
            Part::Outline | Part::Grid => colors.grid,
            Part::MajorGrid => colors.major_grid,
            Part::Rim => colors.rim,
            Part::Outside => colors.outside,
        }
    }
}
