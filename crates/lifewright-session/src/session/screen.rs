//! Making the frame, and making it again only when it would differ.

use std::sync::Arc;
use std::time::Duration;

use lifewright_core::{Pattern, Raster, Rect, View};

use super::Session;
use super::play::FRAME;
use crate::history::Moment;
use crate::{Area, Frame, Image, Label, Painter, Theme, geometry, mix};

/// With reduced flashing, the time in which a pixel goes about two thirds of the way to its new colour.
const FADE_TIME: f64 = 0.2;
/// How far outside the frame an [`Area`] may reach.
const FAR: f64 = 1e5;

#[derive(Default)]
pub(super) struct Screen {
    painter: Painter,
    painted: Option<Painted>,
    /// The image that was last handed out, and when.
    shown: Option<(Arc<Image>, Duration)>,
    revision: u64,
}

/// All that the picture depends on.
struct Scene {
    moment: Arc<Moment>,
    view: View,
    theme: Theme,
    grid: bool,
    stamp: Option<Pattern>,
}

struct Painted {
    scene: Scene,
    raster: Arc<Raster>,
    preview: Option<Arc<Raster>>,
    image: Arc<Image>,
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.moment, &other.moment)
            && (&self.view, self.theme, self.grid, &self.stamp) == (&other.view, other.theme, other.grid, &other.stamp)
    }
}

impl Screen {
    /// Drops the ages and trails of a pattern that has gone.
    pub(super) fn forget(&mut self) {
        self.painter.forget();
    }

    fn paint(&mut self, scene: Scene) -> Painted {
        let Scene { moment, view, theme, grid, stamp } = &scene;
        self.painter.set_theme(*theme);
        self.painter.set_grid(*grid);
        let raster = Raster::new(&moment.pattern, view);
        let mut pixels = self.painter.paint(&raster, &moment.rule, &moment.generation);
        let preview = stamp.as_ref().map(|stamp| Raster::new(stamp, view));
        if let Some(preview) = &preview {
            let [red, green, blue] = mix(theme.colors().accent, theme.colors().background, 0.15);
            for (line, &row) in pixels.chunks_exact_mut(view.width() as usize).zip(preview.rows()) {
                let samples = &preview.samples()[row as usize * preview.stride()..];
                let covered =
                    line.iter_mut().zip(preview.columns()).filter(|(_, column)| samples[**column as usize] != 0);
                covered.for_each(|(pixel, _)| *pixel = [red, green, blue, 255]);
            }
        }
        let image = Arc::new(Image { width: view.width(), height: view.height(), pixels });
        Painted { scene, raster: Arc::new(raster), preview: preview.map(Arc::new), image }
    }

    /// Hands out `image`, or with `fade` a step towards it from the last one.
    fn show(&mut self, image: &Arc<Image>, fade: bool, now: Duration) -> Arc<Image> {
        let next = match &self.shown {
            Some((shown, _)) if Arc::ptr_eq(shown, image) => shown.clone(),
            Some((shown, at)) if fade && (shown.width, shown.height) == (image.width, image.height) => {
                let elapsed = now.saturating_sub(*at).min(FRAME * 4).as_secs_f64();
                if elapsed == 0.0 {
                    shown.clone()
                } else {
                    Arc::new(faded(shown, image, 1.0 - (-elapsed / FADE_TIME).exp()))
                }
            }
            _ => image.clone(),
        };
        self.revision += u64::from(self.shown.as_ref().is_none_or(|(shown, _)| !Arc::ptr_eq(shown, &next)));
        self.shown = Some((next.clone(), now));
        next
    }
}

/// `from`, moved `share` of the way to `to`. It rounds towards `to`, so that no ghost stays for ever.
fn faded(from: &Image, to: &Image, share: f64) -> Image {
    let keep = ((1.0 - share) * 128.0).min(127.0) as i16;
    let mut pixels = to.pixels.clone();
    for (new, &old) in pixels.as_flattened_mut().iter_mut().zip(from.pixels.as_flattened()) {
        *new = (i16::from(*new) + (i16::from(old) - i16::from(*new)) * keep / 128) as u8;
    }
    Image { pixels, ..*to }
}

impl Session {
    /// The board as it should look now.
    pub fn frame(&mut self) -> Frame {
        let (view, stamp) = (self.camera.view(), self.placed_stamp());
        let is_coarse = self.host.coarse;
        let scene = Scene {
            moment: self.present().clone(),
            view: view.clone(),
            // A terminal has too few pixels for hollow squares.
            theme: if is_coarse && self.theme() == Theme::Classroom { Theme::Light } else { self.theme() },
            grid: self.settings.grid && !is_coarse,
            stamp: stamp.as_ref().map(|stamp| stamp.cells.clone()),
        };
        let old = self.screen.painted.take();
        let is_steady = self.following || old.as_ref().is_some_and(|old| old.scene.view == view);
        let painted = old.filter(|old| old.scene == scene).unwrap_or_else(|| self.screen.paint(scene));
        let image = self.screen.show(&painted.image, self.is_fading() && is_steady, self.now);
        let (raster, preview) = (painted.raster.clone(), painted.preview.clone());
        self.screen.painted = Some(painted);

        let area = |rect: &Rect| area(&view, rect);
        let hover = self.pointed_cell().filter(|_| stamp.is_none()).map(|(x, y, _)| Rect::new(x, y, 1, 1));
        let in_view = view.rect();
        let labels = self.labelled().map(|(text, rect)| Label { text, area: area(rect) });
        Frame {
            image,
            raster,
            preview,
            revision: self.screen.revision,
            scale: view.scale(),
            rim: geometry::world(&self.present().rule).as_ref().map(area),
            selection: self.work().selection.as_ref().map(area),
            stamp: stamp.map(|stamp| area(&stamp.rect)),
            hover: hover.as_ref().map(area),
            highlights: self
                .highlights()
                .into_iter()
                .filter(|rect| rect.intersection(&in_view).is_some())
                .map(area)
                .collect(),
            labels: labels.collect(),
        }
    }

    fn is_fading(&self) -> bool {
        self.settings.reduced_flashing && self.player.is_running()
    }

    pub(super) fn tick_screen(&self) -> Option<Duration> {
        self.is_fading().then_some(FRAME * 2)
    }
}

fn area(view: &View, rect: &Rect) -> Area {
    let near = |(x, y): (f64, f64)| (x.clamp(-FAR, FAR) as f32, y.clamp(-FAR, FAR) as f32);
    let ((left, top), (right, bottom)) =
        (near(view.pixel_of(rect.x(), rect.y())), near(view.pixel_of(rect.right(), rect.bottom())));
    Area { left, top, right, bottom }
}
