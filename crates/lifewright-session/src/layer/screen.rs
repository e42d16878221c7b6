//! Painting the board, and painting it again only when the picture would differ.

use std::sync::Arc;
use std::time::Duration;

use lifewright_core::{Document, Int, Pattern, Raster};

use super::run::FRAME_TIME;
use super::viewport::Viewport;
use crate::document::{Snapshot, SnapshotId};
use crate::frame::Image;
use crate::geometry::without_edges;
use crate::theme::projection::Projection;
use crate::theme::{Painter, Theme, mix, opaque};

/// With reduced flashing, the time in which a pixel goes about two thirds of the way to its new colour.
const FADE_TIME: f64 = 0.2;

#[derive(Default)]
pub(super) struct Screen {
    pub(super) painter: Painter,
    last: Option<(Scene, Picture)>,
    /// The image that was last shown, and when.
    shown: Option<(Arc<Image>, Duration)>,
}

/// All that the picture depends on.
#[derive(PartialEq)]
pub(super) struct Scene {
    pub(super) snapshot: SnapshotId,
    pub(super) view: Projection,
    pub(super) theme: Theme,
    pub(super) grid: bool,
    pub(super) stamp: Option<Pattern>,
    /// Where the board's cells and the stamp's are heading.
    pub(super) paths: [Pattern; 2],
    pub(super) overlay: Option<Arc<Overlay>>,
}

/// How one generation of a layer differs from another layer.
pub(crate) struct Overlay {
    pub(crate) snapshot: Arc<Snapshot>,
    /// The cells that only this layer has in that state, and those that only the other has.
    pub(crate) only: [Pattern; 2],
    pub(crate) counts: [Int; 2],
}

/// Each is made once and shared, and its cells may be too many to compare in every frame.
impl PartialEq for Overlay {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone)]
pub(super) struct Picture {
    pub(super) raster: Arc<Raster>,
    /// The stamp's cells.
    pub(super) preview: Option<Arc<Raster>>,
    pub(super) image: Arc<Image>,
}

impl Screen {
    /// Whether the last picture had this view.
    pub(super) fn has_view(&self, view: &Projection) -> bool {
        self.last.as_ref().is_some_and(|(scene, _)| scene.view == *view)
    }

    /// The picture of `scene`. With `fade`, its image is a step toward that from the image before.
    pub(super) fn picture(&mut self, scene: Scene, snapshot: &Snapshot, fade: bool, now: Duration) -> Picture {
        let unchanged = self.last.take().filter(|(last, _)| *last == scene);
        let picture = unchanged.map_or_else(|| self.paint(&scene, snapshot), |(_, picture)| picture);
        self.last = Some((scene, picture.clone()));
        let can_fade = |old: &Arc<Image>| {
            fade && !Arc::ptr_eq(old, &picture.image)
                && (old.width, old.height) == (picture.image.width, picture.image.height)
        };
        let image = match self.shown.take().filter(|(old, _)| can_fade(old)) {
            Some((old, shown_at)) if shown_at == now => old,
            Some((old, shown_at)) => Arc::new(faded(&old, &picture.image, (now - shown_at).min(FRAME_TIME * 4))),
            None => picture.image,
        };
        self.shown = Some((image.clone(), now));
        Picture { image, ..picture }
    }

    fn paint(
        &mut self,
        Scene { view, theme, grid, stamp, paths, overlay, .. }: &Scene,
        snapshot: &Snapshot,
    ) -> Picture {
        self.painter.set_theme(*theme);
        self.painter.set_grid(*grid);
        let raster = Raster::new(&snapshot.pattern, &view.plane);
        let mut pixels = self.painter.paint_as(view, &raster, &snapshot.rule, &snapshot.generation, opaque);
        let colors = theme.colors();
        let mut tint = |cells: &Pattern, color, only_background: bool| {
            let raster = (!cells.is_empty()).then(|| Raster::new(cells, &view.plane))?;
            let is_covered = |pixel: [u8; 4]| !only_background || pixel == opaque(colors.background);
            self.painter.tint(&mut pixels, view, &raster, &snapshot.rule, |pixel| {
                if is_covered(pixel) { opaque(color) } else { pixel }
            });
            Some(raster)
        };
        // The stamp's own path is to be seen where the two cross.
        tint(&paths[1], mix(colors.background, colors.accent, 0.3), true);
        tint(&paths[0], mix(colors.background, colors.rim, 0.25), true);
        let only_there = overlay.as_ref().and_then(|overlay| {
            tint(&overlay.only[0], colors.only_here, false);
            tint(&overlay.only[1], colors.only_there, false)
        });
        let preview = stamp
            .as_ref()
            .and_then(|stamp| tint(stamp, mix(colors.accent, colors.background, 0.15), false))
            .or(only_there);
        let image = Arc::new(Image { width: view.size[0], height: view.size[1], pixels });
        Picture { raster: Arc::new(raster), preview: preview.map(Arc::new), image }
    }
}

/// `from`, after fading toward `to` for `time`. It rounds toward `to`, so that a fade always ends.
fn faded(from: &Image, to: &Image, time: Duration) -> Image {
    let keep = ((-time.as_secs_f64() / FADE_TIME).exp() * 128.0).min(127.0) as i16;
    let mut pixels = to.pixels.clone();
    for (new, &old) in pixels.as_flattened_mut().iter_mut().zip(from.pixels.as_flattened()) {
        *new = (i16::from(*new) + (i16::from(old) - i16::from(*new)) * keep / 128) as u8;
    }
    Image { pixels, ..*to }
}

/// A square picture of the whole pattern.
pub(crate) fn thumbnail(document: &Document, theme: Theme, size: u32) -> Arc<Image> {
    let mut viewport = Viewport::new(false);
    viewport.resize(size, size);
    viewport.set_rule(document.rule());
    document.pattern().bounds().iter().for_each(|bounds| viewport.fit(bounds));
    // Hollow squares and a rim could not be made out at this size.
    let mut painter = Painter::new(if theme.is_dark() { Theme::Dark } else { Theme::Light });
    let projection = viewport.projection();
    let raster = Raster::new(document.pattern(), &projection.plane);
    let pixels =
        painter.paint_as(&projection, &raster, &without_edges(document.rule()), &document.generation(), opaque);
    Arc::new(Image { width: size, height: size, pixels })
}
