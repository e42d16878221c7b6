//! The plan of a picture: which generations it shows, and from where.

use lifewright_core::{Int, Rect};

use super::layout::Layout;
use crate::theme::projection::Projection;

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) timing: Timing,
    pub(super) pan: Pan,
    pub(super) layout: Layout,
}

impl Plan {
    pub(super) fn view_at(&self, generation: &Int) -> Projection {
        self.layout.view(self.pan.offset_at(generation))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Timing {
    pub(super) first: Int,
    pub(super) every: Int,
    pub(super) frames: u64,
    /// Whether the frame after the last would be the first again.
    pub(super) loops: bool,
}

impl Timing {
    /// The generation of a frame, which may be before the first or after the last.
    pub(super) fn generation(&self, frame: impl Into<Int>) -> Int {
        &self.first + &self.every * frame
    }
}

/// A steady movement of the view: by (`dx`, `dy`) in each `period`, and counted from the generation `since`.
#[derive(Clone, Debug, Default)]
pub(super) struct Pan {
    pub(super) dx: Int,
    pub(super) dy: Int,
    pub(super) period: Int,
    pub(super) since: Int,
}

impl Pan {
    /// How far the view has moved across and down, each in whole cells and a fraction.
    fn offset_at(&self, generation: &Int) -> [(Int, f64); 2] {
        const PARTS: u32 = 1 << 16;
        [&self.dx, &self.dy].map(|distance| {
            let (cells, rest) = (distance * (generation - &self.since)).div_rem(&self.period).unwrap_or_default();
            let (parts, _) = (rest * PARTS).div_rem(&self.period).unwrap_or_default();
            (cells, parts.to_f64() / f64::from(PARTS))
        })
    }

    /// `rect` relative to the view, which has moved by this generation.
    pub(super) fn in_moving_view(&self, rect: &Rect, generation: &Int) -> Rect {
        let [(dx, _), (dy, _)] = self.offset_at(generation);
        rect.translate(-dx, -dy)
    }
}
