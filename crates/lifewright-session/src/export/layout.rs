//! How large a picture is, and where its subject lies in it.

use lifewright_core::{Int, Rect, Tiling, View};

use super::footer::Footer;
use super::options::checked_size;
use super::{ExportError, ExportOptions, PictureFormat, Size};
use crate::theme::Theme;
use crate::theme::projection::{Projection, Shear};

/// With no size given, a picture is between these sizes. One that is shaded by density may be half as large again.
const SMALLEST: [f64; 2] = [480.0, 320.0];
const LARGEST_STILL: [f64; 2] = [1920.0, 1080.0];
const LARGEST_GIF: [f64; 2] = [960.0, 720.0];
const NARROWEST_WITH_WORDS: u32 = 240;
const LARGEST_CELL: f64 = 40.0;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) width: u32,
    /// Of the cells alone.
    pub(super) height: u32,
    pub(super) footer: Footer,
    scale: f64,
    subject: Rect,
    tiling: Tiling,
}

impl Layout {
    /// A picture with `subject` in its middle.
    pub(super) fn new(subject: Rect, tiling: Tiling, options: &ExportOptions) -> Result<Self, ExportError> {
        let margin = margin(&subject, options);
        let cells = [subject.width(), subject.height()].map(|side| (side + &margin * 2).max(1.into()));
        let (columns, rows) =
            Shear::of(tiling).extent(cells.each_ref().map(|cells| cells.to_f64().min(f64::MAX)).into());
        let fit =
            |[width, height]: [f64; 2]| (width / columns).min(height / rows).clamp(View::MIN_SCALE, View::MAX_SCALE);
        let (scale, [width, height]) = match options.size {
            Size::Cell(pixels) if tiling == Tiling::Square => (pixels as f64, cells.map(|cells| cells * pixels)),
            Size::Cell(pixels) => {
                (pixels as f64, [columns, rows].map(|cells| Int::from((cells * pixels as f64).ceil() as u64)))
            }
            Size::Pixels { width, height } => {
                let footer = Footer::new(width as u32, options).height;
                let height = height
                    .checked_sub(footer.into())
                    .filter(|&height| height > 0)
                    .ok_or(ExportError::NoRoom(footer))?;
                let fit = fit([width as f64, height as f64]);
                (if fit < 1.0 { fit } else { fit.floor() }, [width.into(), height.into()])
            }
            Size::Auto => {
                let largest = if options.format == PictureFormat::Gif { LARGEST_GIF } else { LARGEST_STILL };
                let scale = whole_pixel_scale(fit(largest)).min(LARGEST_CELL);
                let side = |cells: f64, at: usize| {
                    // Whole cells are added in pairs, which keeps the subject in the middle and on the grid.
                    let pairs = ((SMALLEST[at] / scale - cells) / 2.0).ceil().max(0.0);
                    Int::from(((cells + 2.0 * pairs) * scale).ceil().min(2.0 * largest[at]) as u64)
                };
                (scale, [side(columns, 0), side(rows, 1)])
            }
        };
        let has_words = options.caption.is_some() || options.shows_generation || options.shows_graph;
        let least = if has_words && matches!(options.size, Size::Cell(_)) { NARROWEST_WITH_WORDS } else { 0 };
        let (width, height) = checked_size(width.max(least.into()), height)?;
        let footer = Footer::new(width, options);
        checked_size(width.into(), (height + footer.height).into())?;
        Ok(Self { width, height, footer, scale, subject, tiling })
    }

    /// The view when the subject has moved by whole cells and a fraction of one, across and down.
    pub(super) fn view(&self, [across, down]: [(Int, f64); 2]) -> Projection {
        let inset = |pixels: u32, cells: Int, fraction: f64| {
            ((f64::from(pixels) - cells.to_f64() * self.scale) / 2.0).floor() - (fraction * self.scale).round()
        };
        let (left, top) =
            (inset(self.width, self.subject.width(), across.1), inset(self.height, self.subject.height(), down.1));
        let (x, y) = (self.subject.x() + across.0, self.subject.y() + down.0);
        Projection::new(View::new(self.width, self.height, self.scale).with_cell_at(x, y, left, top), self.tiling)
    }
}

fn margin(subject: &Rect, options: &ExportOptions) -> Int {
    let least = if options.theme == Theme::Trails { 5 } else { 2 };
    match options.region {
        Some(_) => Int::ZERO,
        None => (subject.width().max(subject.height()) >> 5).max(least.into()),
    }
}

/// A scale near `scale` at which all cells, or all squares of cells, get the same number of pixels.
fn whole_pixel_scale(scale: f64) -> f64 {
    if scale < 1.0 { scale.log2().round().exp2() } else { scale.floor() }
}
