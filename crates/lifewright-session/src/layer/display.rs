//! What a front end reads from a layer: the frame, the status and the timeline.

use std::sync::Arc;

use lifewright_core::{Rect, Tiling};

use super::Layer;
use super::run::Run;
use super::screen::{Overlay, Picture, Scene};
use crate::document::Count;
use crate::frame::{Area, Busy, Frame, Label, StampStatus, Status, Timeline};
use crate::settings::Settings;
use crate::theme::Theme;
use crate::theme::projection::{Projection, points_up};
use crate::{geometry, text};

impl Layer {
    /// Pixels a cell.
    pub fn scale(&self) -> f64 {
        self.viewport.scale()
    }

    /// The pixel at which the pointer is, if it is over the board.
    pub fn pointer(&self) -> Option<(f64, f64)> {
        self.tools.pointer
    }

    /// The view that a link to this layer holds.
    pub(crate) fn view_rect(&self) -> Rect {
        self.viewport.whole_cells()
    }

    /// The generations of this run that can be scrubbed through.
    pub fn timeline(&self) -> Timeline {
        self.player.timeline(&self.document)
    }

    /// The generations up to the present whose population has been counted. Nothing is known of those between them.
    /// See [`Inspect::Graph`](crate::Inspect::Graph).
    pub fn populations(&self) -> &[Count] {
        self.state().history().populations().up_to(&self.present().generation)
    }

    /// Whether more [`populations`](Self::populations) are on their way.
    pub fn is_counting(&self) -> bool {
        self.graph.is_working()
    }

    /// The layer's own work that has taken long enough to be shown.
    pub(crate) fn busy(&self) -> Option<Busy> {
        let edit = self.slow_edit.as_ref().filter(|edit| edit.task.is_slow()).map(|edit| edit.text);
        let text = edit.or(self.aids.lining_up.as_ref().filter(|task| task.is_slow()).map(|_| "Lining the stamp up"));
        text.map(|text| Busy { text: text.into(), progress: None }).or_else(|| self.player.busy(&self.document))
    }

    /// For the current layer use [`Workspace::status`](crate::Workspace::status), which also reports on files and on other layers.
    pub fn status(&self) -> Status {
        let (state, present) = (self.state(), self.present());
        Status {
            title: state.title(),
            unsaved: state.unsaved_edit().is_some(),
            running: self.player.is_running(),
            generation: present.generation.clone(),
            population: present.population.clone(),
            speed: self.player.speed,
            actual_speed: self.player.run.as_ref().and_then(Run::actual_speed),
            rule: text::rule_name(&present.rule),
            edges: text::edges_name(present.rule.topology()),
            pointer: self.pointed_cell(),
            fate: self.fate_text(),
            busy: self.busy(),
            tool: self.tools.tool,
            pen: self.tools.pen,
            selection: self.selection().cloned(),

            stamp: self.tools.stamp.as_ref().map(|stamp| StampStatus {
                phase: stamp.phase,
                mode: self.tools.paste_mode,
                forecast: self.aids.forecast.value,
            }),
            found: self.found_text(),
            can_replace: self.found().is_some_and(|found| !found.places().is_empty()),
            difference: None,
            following: self.viewport.following,
            zoom: text::zoom(self.scale()),
            undo: self.document.next_undo(),
            redo: self.document.next_redo(),
            can_step_back: present.generation > *state.history().first(),
        }
    }

    pub(crate) fn theme(&self, settings: &Settings) -> Theme {
        self.preset_theme.unwrap_or(settings.theme)
    }

    pub(super) fn is_fading(&self, settings: &Settings) -> bool {
        settings.reduced_flashing && self.player.is_running()
    }

    /// With an `overlay`, it shows the generation that was compared, which may be a little behind.
    pub(crate) fn frame(&mut self, settings: &Settings, overlay: Option<Arc<Overlay>>) -> Frame {
        let snapshot = overlay.as_ref().map_or(self.present(), |overlay| &overlay.snapshot).clone();
        let (view, stamp, theme) = (self.viewport.projection(), self.placed_stamp(), self.theme(settings));
        let scene = Scene {
            snapshot: snapshot.id,
            view: view.clone(),
            // A terminal has too few pixels for hollow squares.
            theme: if self.host.coarse_pixels && theme == Theme::Classroom { Theme::Light } else { theme },
            grid: settings.grid && !self.host.coarse_pixels,
            stamp: stamp.as_ref().map(|stamp| stamp.cells.clone()),
            paths: stamp.as_ref().map(|stamp| self.paths(stamp)).unwrap_or_default(),
            overlay,
        };
        // Fading would smear a picture that the user is panning or zooming.
        let fade = self.is_fading(settings) && (self.viewport.following || self.screen.has_view(&view));
        let Picture { image, raster, preview } = self.screen.picture(scene, &snapshot, fade, self.host.now());

        let (area, in_view) = (|rect: &Rect| area(&view, rect), view.plane.rect());
        let hover = self.pointed_cell().filter(|_| stamp.is_none());
        let hover = hover.map(|cell| {
            view.outline(view.plane.pixel_of(&cell.x, &cell.y), points_up(&self.present().rule, &cell.x, &cell.y))
        });
        let highlights = self.highlights().into_iter().filter(|rect| rect.intersection(&in_view).is_some());
        let labelled = self.labels.objects.iter().filter(|_| settings.labels);
        Frame {
            image,
            raster,
            preview,
            scale: view.plane.scale(),
            rim: geometry::grid(&self.present().rule).as_ref().map(area),
            selection: self.selection().map(area),
            stamp: stamp.map(|stamp| area(&stamp.rect)),
            hover: hover.unwrap_or_default(),
            highlights: highlights.chain(&self.marks(&in_view)).map(area).collect(),
            labels: labelled
                .map(|object| Label { text: object.species.to_string(), area: area(&object.bounds) })
                .collect(),
        }
    }
}

fn area(view: &Projection, rect: &Rect) -> Area {
    // A front end can trim an upright rectangle itself.
    let overhang = if view.tiling == Tiling::Hexagonal { 64.0 } else { 1e5 };
    let [(left, top), (right, _), _, (below_left, bottom)] =
        view.corners(rect, overhang).map(|(x, y)| (x as f32, y as f32));
    Area { left: below_left, top, right, bottom, slant: left - below_left }
}
