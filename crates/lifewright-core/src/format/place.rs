//! Where a file's cells go on their grid.

use super::error::Remedy;
use super::{ReadError, ReadErrorKind};
use crate::{Int, Pattern, Rect, Topology};

/// What a file says about where its cells are.
pub(super) enum Anchor {
    /// Their coordinates are meant as they stand.
    Fixed,
    /// Nothing. They are centred on a bounded grid.
    Free,
    /// They are counted from a corner that lies at this x and y.
    Corner(Int, Int),
    /// They are counted from the corner of an RLE header's box, which is centred if it fits on the grid.
    /// Otherwise it starts at the grid's corner, as in Golly.
    HeaderBox(Int, Int),
    /// Like `HeaderBox`, but if the picture is too large for the grid, its cells are centred.
    Picture(Int, Int),
    /// They are counted from the grid's corner, and moved by half of the room that is left.
    MCell,
}

/// What the reader's options say.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placement {
    AsStated,
    /// The cells are centred only if they would not fit otherwise.
    AsStatedOrCentred,
    Centred,
}

impl Anchor {
    /// The cells in their place. It is an error if one of them would be outside the grid.
    pub(super) fn place(&self, cells: &Pattern, grid: Topology, placement: Placement) -> Result<Pattern, ReadError> {
        let Some(bounds) = (!grid.is_endless()).then(|| cells.bounds()).flatten() else {
            return Ok(if let Self::Corner(x, y) = self { cells.translate(x, y) } else { cells.clone() });
        };
        let centre = (start(bounds.width()) - bounds.x(), start(bounds.height()) - bounds.y());
        let may_centre =
            placement != Placement::AsStated || matches!(self, Self::Free | Self::Picture(..) | Self::MCell);
        let mut offsets = self.offset(&bounds, grid, placement).into_iter().chain(may_centre.then_some(centre));
        match offsets.find(|(x, y)| grid.holds(&bounds.translate(x, y))) {
            Some((x, y)) => Ok(cells.translate(x, y)),
            None => Err(does_not_fit(&bounds, grid)),
        }
    }

    /// How far the cells move to their place on a bounded grid, unless they are to be centred.
    fn offset(&self, bounds: &Rect, grid: Topology, placement: Placement) -> Option<(Int, Int)> {
        let corner = |side: Option<u64>| start(side.unwrap_or(0).into());
        match self {
            Self::HeaderBox(width, height) | Self::Picture(width, height)
                if fits(width, grid.width()) && fits(height, grid.height()) =>
            {
                let holds_cells = bounds.right() <= *width && bounds.bottom() <= *height;
                (holds_cells || placement != Placement::Centred).then(|| (start(width.clone()), start(height.clone())))
            }
            _ if placement == Placement::Centred => None,
            Self::Free | Self::Picture(..) => None,
            Self::Fixed => Some((Int::ZERO, Int::ZERO)),
            Self::Corner(x, y) => Some((x.clone(), y.clone())),
            Self::HeaderBox(..) => Some((corner(grid.width()), corner(grid.height()))),
            Self::MCell => {
                let shift = |side: Option<u64>, length: Int| {
                    corner(side) + side.map_or(Int::ZERO, |side| (Int::from(side) + 1 - length) >> 1)
                };
                Some((shift(grid.width(), bounds.width()), shift(grid.height(), bounds.height())))
            }
        }
    }
}

/// Where something of this length starts when it is centred.
fn start(length: Int) -> Int {
    -(length >> 1)
}

/// Whether a length fits along a side of a grid. `None` is an endless side.
fn fits(length: &Int, side: Option<u64>) -> bool {
    *length > 0 && side.is_none_or(|side| *length <= side)
}

fn does_not_fit(bounds: &Rect, grid: Topology) -> ReadError {
    let (width, height) = (bounds.width(), bounds.height());
    let cause = match grid.has_room_for(bounds) {
        true => format!("the file puts cells outside its grid {grid}, whose centre is at (0, 0)"),
        false => format!("the pattern is {width}x{height} cells, and does not fit on the grid {grid}"),
    };
    let side = |length: Int, side: Option<u64>| Some(length.to_u64()?.max(side.unwrap_or(0)));
    let error = ReadError::new(ReadErrorKind::DoesNotFit, cause);
    match side(width, grid.width()).zip(side(height, grid.height())) {
        Some((width, height)) if Topology::torus(width, height).is_ok() => {
            error.with_remedy(Remedy::Board(width, height))
        }
        _ => error,
    }
}
