//! Where a file's cells go in their world.

use super::Warning;
use crate::{Int, Pattern, Rect, Topology};

/// What a file says about where its cells are.
pub(super) enum Anchor {
    /// Their coordinates are meant as they stand.
    Fixed,
    /// Nothing. They are centred on a board.
    Free,
    /// They are counted from the corner of a frame of this width and height, which is centred on a board.
    Frame(Int, Int),
    /// Like `Frame`, but if the frame is too large for the board the cells themselves are centred.
    Picture(Int, Int),
    /// They are counted from a corner that lies at this x and y.
    Corner(Int, Int),
    /// MCell's placement, which counts from a board's corner and rounds the other way.
    MCell,
}

/// One direction of a world: its length, if it has one.
#[derive(Clone, Copy)]
struct Axis(Option<u64>);

impl Axis {
    fn start(self) -> Int {
        centred(&self.0.unwrap_or(0).into())
    }

    fn fits(self, length: &Int) -> bool {
        *length > 0 && self.0.is_none_or(|side| *length <= side)
    }

    /// The start and length of the world along this axis, or of the cells where the world has no end.
    fn span(self, corner: &Int, cells: (Int, Int)) -> (Int, Int) {
        self.0.map_or(cells, |side| (corner.clone(), side.into()))
    }
}

fn centred(length: &Int) -> Int {
    -(length >> 1)
}

/// Puts the cells where Golly does, or in the middle of the board if `centre` is set.
pub(super) fn place(
    cells: &Pattern,
    anchor: &Anchor,
    world: Topology,
    centre: bool,
    warnings: &mut Vec<Warning>,
) -> Pattern {
    let (across, down) = (Axis(world.width()), Axis(world.height()));
    let Some(bounds) = (!world.is_endless()).then(|| cells.bounds()).flatten() else {
        return if let Anchor::Corner(x, y) = anchor { cells.translate(x, y) } else { cells.clone() };
    };
    let holds_cells = |width: &Int, height: &Int| bounds.right() <= *width && bounds.bottom() <= *height;
    let middle = (centred(&bounds.width()) - bounds.x(), centred(&bounds.height()) - bounds.y());
    let (x, y) = match anchor {
        Anchor::Frame(width, height) | Anchor::Picture(width, height)
            if across.fits(width) && down.fits(height) && (!centre || holds_cells(width, height)) =>
        {
            (centred(width), centred(height))
        }
        _ if centre => middle,
        Anchor::Free | Anchor::Picture(..) => middle,
        Anchor::Frame(..) => (across.start(), down.start()),
        Anchor::Corner(x, y) => (x.clone(), y.clone()),
        Anchor::Fixed => (Int::ZERO, Int::ZERO),
        Anchor::MCell => {
            let shift = |axis: Axis, length: Int| axis.0.map_or(Int::ZERO, |side| (Int::from(side) + 1 - length) >> 1);
            (across.start() + shift(across, bounds.width()), down.start() + shift(down, bounds.height()))
        }
    };
    let (placed, bounds) = (cells.translate(&x, &y), bounds.translate(&x, &y));
    let board_at = |x: &Int, y: &Int| {
        let (x, width) = across.span(x, (bounds.x(), bounds.width()));
        let (y, height) = down.span(y, (bounds.y(), bounds.height()));
        Rect::new(x, y, width, height)
    };
    let board = board_at(&across.start(), &down.start());
    let inside = |pattern: &Pattern, rect: &Rect| {
        if rect.union(&bounds) == *rect { pattern.clone() } else { pattern.crop(rect) }
    };
    // Golly keeps what a position puts outside the board, and those cells are neighbours for one step.
    let kept = match anchor {
        Anchor::Fixed if !centre => placed.clone(),
        Anchor::Frame(..) | Anchor::Corner(..) if !centre => inside(&placed, &board_at(&x, &y)),
        _ => inside(&placed, &board),
    };
    let dropped = placed.population() - kept.population();
    let outside = kept.population() - inside(&kept, &board).population();
    warnings.extend((dropped > 0).then_some(Warning::CellsDropped(dropped)));
    warnings.extend((outside > 0).then_some(Warning::CellsOutside(outside)));
    kept
}
