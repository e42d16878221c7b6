//! Which part of the plane is in view.

use lifewright_core::{Int, Rect, Rule, Tiling, View};

use crate::command::Look;
use crate::document::Snapshot;
use crate::geometry::{self, Position};
pub(super) use crate::theme::projection::Point;
use crate::theme::projection::{Projection, Shear};

const MAX_SCALE: f64 = 64.0;
const LEAST_DRAWING_SCALE: f64 = 4.0;
/// The part of the frame that a fitted pattern may take.
const FIT: f64 = 0.85;
/// How many cells a followed pattern may be off centre. With none, its changing outline would shake the view.
const FOLLOW_SLACK: f64 = 2.0;

/// A point of the plane at the middle of the frame, and a zoom.
#[derive(Clone, Debug)]
pub(super) struct Viewport {
    centre: [Coordinate; 2],
    /// Pixels a cell.
    scale: f64,
    size: [u32; 2],
    /// Whether the scale must be a power of two, as a terminal's few pixels need.
    coarse: bool,
    /// It gives the cells their shape.
    rule: Rule,
    /// What was last fitted, and how much of the frame it may take. It is fitted again when the frame changes size.
    fitted: Option<(Rect, f64)>,
    /// Whether the view moves with the pattern.
    pub(super) following: bool,
}

/// A place along one axis, exact at any distance from the origin.
#[derive(Clone, Debug, Default)]
struct Coordinate {
    cell: Int,
    fraction: f64,
}

impl Coordinate {
    fn middle(first: Int, cells: Int) -> Self {
        let twice = (first << 1) + cells;
        let cell = &twice >> 1;
        Self { fraction: (twice - (&cell << 1)).to_f64() / 2.0, cell }
    }

    fn shift(&mut self, cells: f64) {
        let sum = self.fraction + cells;
        if let Some(whole) = Int::from_f64(sum) {
            self.cell += whole;
            self.fraction = sum - sum.floor();
        }
    }

    fn minus(&self, other: &Self) -> f64 {
        (&self.cell - &other.cell).to_f64() + self.fraction - other.fraction
    }
}

fn blank_view() -> Rect {
    Rect::new(-24, -16, 48, 32)
}

fn middle_of(rect: &Rect) -> [Coordinate; 2] {
    [Coordinate::middle(rect.x(), rect.width()), Coordinate::middle(rect.y(), rect.height())]
}

impl Viewport {
    pub(super) fn new(coarse: bool) -> Self {
        Self {
            centre: Default::default(),
            scale: if coarse { 4.0 } else { 16.0 },
            size: [640, 480],
            coarse,
            rule: Rule::default(),
            fitted: None,
            following: false,
        }
    }

    /// Zooming is about `pointer` if there is one.
    pub(super) fn apply(&mut self, look: Look, present: &Snapshot, selection: Option<&Rect>, pointer: Option<Point>) {
        let pointer = pointer.unwrap_or_else(|| self.middle());
        match look {
            Look::Resize(width, height) => self.resize(width, height),
            Look::Zoom { factor, at } => self.zoom(factor, at),
            Look::ZoomIn => self.zoom_step(1.0, pointer),
            Look::ZoomOut => self.zoom_step(-1.0, pointer),
            Look::Pan(dx, dy) => self.stop_following().pan(dx, dy),
            Look::Nudge(x, y) => self.stop_following().nudge(x, y),
            Look::CentreOn(x, y) => self.stop_following().centre_on(&Rect::new(x, y, 1, 1)),
            Look::FitSelection if let Some(selection) = selection => self.stop_following().fit(selection),
            Look::Fit | Look::FitSelection => self.fit_pattern(present),
            Look::ToggleFollow => self.apply(Look::Follow(!self.following), present, selection, None),
            Look::Follow(following) => {
                self.following = following;
                self.follow_pattern(present);
            }
        }
    }

    /// For a move that following would undo at the next generation.
    pub(super) fn stop_following(&mut self) -> &mut Self {
        self.following = false;
        self
    }

    /// Shows the whole pattern, and the whole of its grid unless the pattern would be too small to see on that.
    pub(super) fn fit_pattern(&mut self, present: &Snapshot) {
        let bounds = present.pattern.bounds();
        let side = |rect: &Rect| rect.width().max(rect.height());
        let shows_cells =
            |grid: &Rect| side(grid) <= 256 || bounds.as_ref().is_none_or(|bounds| side(grid) <= side(bounds) * 4);
        let grid = present.rule.topology().rect().filter(shows_cells);
        self.fit(&grid.or(bounds).unwrap_or_else(blank_view));
    }

    /// Moves with the pattern, if following is on.
    pub(super) fn follow_pattern(&mut self, present: &Snapshot) {
        if let Some(bounds) = self.following.then(|| present.pattern.bounds()).flatten() {
            self.follow(&bounds);
        }
    }

    pub(super) fn scale(&self) -> f64 {
        self.scale
    }

    /// The middle of the frame.
    pub(super) fn middle(&self) -> Point {
        (f64::from(self.size[0] / 2), f64::from(self.size[1] / 2))
    }

    pub(super) fn set_rule(&mut self, rule: &Rule) {
        self.rule = rule.clone();
    }

    /// A terminal's cursor moves among squares.
    pub(super) fn tiling(&self) -> Tiling {
        if self.coarse { Tiling::Square } else { self.rule.tiling() }
    }

    pub(super) fn projection(&self) -> Projection {
        Projection::new(self.view(), self.tiling())
    }

    /// How far a move by so many cells goes in the frame.
    pub(super) fn pixels_of(&self, dx: i64, dy: i64) -> Point {
        Shear::of(self.tiling()).to_screen((dx as f64 * self.scale, dy as f64 * self.scale))
    }

    /// The view as it is if the cells are squares.
    pub(super) fn view(&self) -> View {
        let ([x, y], middle) = (&self.centre, self.middle());
        // Cells are crisp when their edges lie between pixels, and in a terminal between characters.
        let unit = if self.coarse { self.scale.clamp(1.0, 4.0) } else { 1.0 };
        let corner = |middle: f64, fraction: f64| ((middle - fraction * self.scale) / unit).round() * unit;
        View::new(self.size[0], self.size[1], self.scale).with_cell_at(
            &x.cell,
            &y.cell,
            corner(middle.0, x.fraction),
            corner(middle.1, y.fraction),
        )
    }

    /// As many cells around the centre as the frame holds. [`show`](Self::show) gives them this zoom again.
    pub(super) fn whole_cells(&self) -> Rect {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let cells = Int::from_f64((f64::from(self.size[axis]) / self.scale).max(1.0)).unwrap_or(1.into());
            let mut start = self.centre[axis].clone();
            start.shift(0.5 - cells.to_f64() / 2.0);
            (start.cell, cells)
        });
        Rect::new(x, y, width, height)
    }

    /// Fits the view again unless it shows cells of the board that are large enough to draw on.
    pub(super) fn make_drawable(&mut self, present: &Snapshot) {
        let least = if self.coarse { 2.0 } else { LEAST_DRAWING_SCALE };
        let shows_board =
            geometry::grid(&present.rule).is_none_or(|grid| grid.intersection(&self.view().rect()).is_some());
        if self.scale < least || !shows_board {
            self.fit_pattern(present);
        }
        // A large grid is too small to draw on when it is shown whole.
        if self.scale < least {
            self.fit(&blank_view());
        }
    }

    pub(super) fn cell_at(&self, point: Point) -> Position {
        self.projection().cell_at(point, &self.rule)
    }

    pub(super) fn resize(&mut self, width: u32, height: u32) {
        let size = [width, height].map(|side| side.clamp(1, View::MAX_SIDE));
        if size != self.size {
            self.size = size;
            if let Some((rect, share)) = self.fitted.take() {
                self.fit_within(&rect, share);
            }
        }
    }

    /// Moves the picture by this many pixels.
    pub(super) fn pan(&mut self, dx: f64, dy: f64) {
        self.fitted = None;
        let (dx, dy) = Shear::of(self.tiling()).to_plane((dx, dy));
        self.centre[0].shift(-dx / self.scale);
        self.centre[1].shift(-dy / self.scale);
    }

    pub(super) fn nudge(&mut self, x: i8, y: i8) {
        let step = (f64::from(self.size[0].min(self.size[1])) / 10.0 / self.scale).ceil() * self.scale;
        self.pan(-f64::from(x) * step, -f64::from(y) * step);
    }

    pub(super) fn zoom(&mut self, factor: f64, at: Point) {
        if factor > 0.0 {
            self.zoom_to(self.scale * factor, at);
        }
    }

    /// To the next power of two, up for 1 and down for -1.
    pub(super) fn zoom_step(&mut self, direction: f64, at: Point) {
        // The extra quarter skips a power that is too near to look like a change.
        let power = (self.scale.log2() * direction + 0.25).floor() + 1.0;
        self.zoom_to((power * direction).exp2(), at);
    }

    fn zoom_to(&mut self, scale: f64, at: Point) {
        let middle = self.middle();
        let (dx, dy) = (at.0 - middle.0, at.1 - middle.1);
        self.pan(-dx, -dy);
        self.scale = self.allowed(scale);
        self.pan(dx, dy);
    }

    fn allowed(&self, scale: f64) -> f64 {
        let scale = scale.clamp(View::MIN_SCALE * 2.0, if self.coarse { 16.0 } else { MAX_SCALE });
        if self.coarse { scale.log2().floor().exp2() } else { scale }
    }

    pub(super) fn centre_on(&mut self, rect: &Rect) {
        self.fitted = None;
        self.centre = middle_of(rect);
    }

    /// Shows all of `rect`, with a margin.
    pub(super) fn fit(&mut self, rect: &Rect) {
        self.fit_within(rect, self.fit_share());
    }

    /// Shows all of `rect`, with no margin.
    pub(super) fn show(&mut self, rect: &Rect) {
        self.fit_within(rect, 1.0);
    }

    fn fit_share(&self) -> f64 {
        if self.coarse { 0.95 } else { FIT }
    }

    fn fit_within(&mut self, rect: &Rect, share: f64) {
        // A small pattern gets room to move in.
        let most = match (share < 1.0, self.coarse) {
            (false, _) => MAX_SCALE,
            (true, true) => 4.0,
            (true, false) => (f64::from(self.size[0].min(self.size[1])) / 24.0).max(8.0),
        };
        let scale = self.scale_for(rect, share).min(most);
        // A whole number of pixels is crisper. But a view with no margin takes it only if that adds less than a cell.
        let adds_a_cell = self.scale_for(&Rect::new(0, 0, rect.width() + 1, rect.height() + 1), share) >= scale.floor();
        self.scale = self.allowed(if scale >= 2.0 && (share < 1.0 || !adds_a_cell) { scale.floor() } else { scale });
        self.centre = middle_of(rect);
        self.fitted = Some((rect.clone(), share));
    }

    fn scale_for(&self, rect: &Rect, share: f64) -> f64 {
        let cells = [rect.width(), rect.height()].map(|cells| cells.to_f64().clamp(1.0, f64::MAX));
        // A link's view is that of squares, so that it comes back at the same zoom.
        let (width, height) = Shear::of(if share < 1.0 { self.tiling() } else { Tiling::Square }).extent(cells.into());
        (f64::from(self.size[0]) * share / width).min(f64::from(self.size[1]) * share / height)
    }

    /// Keeps `bounds` near the centre, and zooms out when it has outgrown the frame.
    pub(super) fn follow(&mut self, bounds: &Rect) {
        self.fitted = None;
        self.scale = self.allowed(self.scale.min(self.scale_for(bounds, self.fit_share())));
        for (centre, mut middle) in self.centre.iter_mut().zip(middle_of(bounds)) {
            middle.shift(centre.minus(&middle).clamp(-FOLLOW_SLACK, FOLLOW_SLACK));
            *centre = middle;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shows(viewport: &Viewport, rect: &Rect) -> bool {
        viewport.view().rect().intersection(rect).as_ref() == Some(rect)
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_at_any_distance() {
        let far = Int::from(1) << 300;
        let mut viewport = Viewport::new(false);
        viewport.centre_on(&Rect::new(&far, -&far, 1, 1));
        let at = (96.0, 400.0);
        let cell = viewport.cell_at(at);
        for factor in [1.3, 0.4, 2.0, 0.9] {
            viewport.zoom(factor, at);
            assert_eq!(viewport.cell_at(at), cell);
        }
    }

    #[test]
    fn the_zoom_keys_land_on_powers_of_two_up_to_64() {
        let mut viewport = Viewport::new(false);
        viewport.zoom(1.4, (0.0, 0.0));
        let scales = [1.0, 1.0, 1.0, -1.0].map(|direction| {
            viewport.zoom_step(direction, (0.0, 0.0));
            viewport.scale()
        });
        assert_eq!(scales, [32.0, 64.0, 64.0, 32.0]);
    }

    #[test]
    fn a_fit_holds_through_a_resize_until_the_user_moves() {
        for coarse in [false, true] {
            let (mut viewport, rect) = (Viewport::new(coarse), Rect::new(-7, 1_000, Int::from(1) << 200, 9));
            viewport.fit(&rect);
            viewport.resize(100, 900);
            assert!(shows(&viewport, &rect));
            viewport.pan(1.0, 0.0);
            viewport.resize(20, 900);
            assert!(!shows(&viewport, &rect));
        }
    }

    #[test]
    fn following_ignores_a_small_shift_but_not_a_large_one() {
        let mut viewport = Viewport::new(false);
        let before = viewport.view();
        viewport.follow(&Rect::new(-1, 0, 3, 1));
        assert_eq!(viewport.view(), before);
        let away = Rect::new(Int::from(1) << 2000, 0, 500, 3);
        viewport.follow(&away);
        assert!(shows(&viewport, &away));
    }

    #[test]
    fn nan_and_infinity_move_nothing() {
        let mut viewport = Viewport::new(false);
        let before = viewport.view();
        viewport.pan(f64::NAN, f64::INFINITY);
        viewport.zoom(f64::NAN, (1.0, 1.0));
        viewport.zoom(-1.0, (1.0, 1.0));
        assert_eq!(viewport.view(), before);
    }
}
