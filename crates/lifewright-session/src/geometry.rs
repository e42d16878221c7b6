//! Small pure functions on cells and rectangles, for the editor.

use lifewright_core::{Int, Orientation, Pattern, Rect, Rule, Tiling, Topology, Transform};

/// A cell's x and y.
pub(crate) type Position = (Int, Int);

/// The longest line that one move of the pointer draws. A longer jump means that the view has moved under the pointer.
const MAX_LINE: i64 = 1 << 16;

/// The cells from `from` to `to`, each touching the last.
pub(crate) fn line(from: &Position, to: &Position, state: u8) -> Pattern {
    let short = |distance: Int| distance.to_i64().filter(|distance| (-MAX_LINE..=MAX_LINE).contains(distance));
    let (dx, dy) = short(&from.0 - &to.0).zip(short(&from.1 - &to.1)).unwrap_or_default();
    let steps = dx.abs().max(dy.abs()).max(1);
    let along = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    Pattern::from_states((0..=steps).map(|step| (along(dx, step), along(dy, step), state))).translate(&to.0, &to.1)
}

/// The rectangle with these two cells in opposite corners.
pub(crate) fn spanning(a: &Position, b: &Position) -> Rect {
    Rect::new(&a.0, &a.1, 1, 1).union(&Rect::new(&b.0, &b.1, 1, 1))
}

pub(crate) fn centre(rect: &Rect) -> Position {
    (rect.x() + (rect.width() >> 1), rect.y() + (rect.height() >> 1))
}

/// `rect` with a margin on every side.
pub(crate) fn widened(rect: &Rect, margin: &Int) -> Rect {
    Rect::new(rect.x() - margin, rect.y() - margin, rect.width() + margin * 2, rect.height() + margin * 2)
}

pub(crate) fn encloses(outer: &Rect, inner: &Rect) -> bool {
    outer.union(inner) == *outer
}

/// Cells with the rectangle that they were taken from, which may have empty margins.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) cells: Pattern,
    pub(crate) rect: Rect,
}

impl Piece {
    pub(crate) fn whole(cells: &Pattern) -> Option<Self> {
        Some(Self { rect: cells.bounds()?, cells: cells.clone() })
    }

    pub(crate) fn moved(&self, dx: impl Into<Int>, dy: impl Into<Int>) -> Self {
        let (dx, dy) = (dx.into(), dy.into());
        Self { cells: self.cells.translate(&dx, &dy), rect: self.rect.translate(dx, dy) }
    }

    pub(crate) fn centred_on(&self, position: &Position) -> Self {
        let (x, y) = centre(&self.rect);
        self.moved(&position.0 - x, &position.1 - y)
    }

    /// Moved the shortest way until all its cells are on `rule`'s grid. `None` if they do not fit there.
    pub(crate) fn kept_on_grid(&self, rule: &Rule) -> Option<Self> {
        let Some((grid, cells)) = grid(rule).zip(self.cells.bounds()) else { return Some(self.clone()) };
        let shift = |least: Int, most: Int| (least <= most).then(|| Int::ZERO.clamp(least, most));
        let dx = shift(grid.x() - cells.x(), grid.right() - cells.right())?;
        Some(self.moved(dx, shift(grid.y() - cells.y(), grid.bottom() - cells.bottom())?))
    }

    /// The same for cells of this shape. A quarter turn of hexagons is a sixth of one, and they flip as they are drawn.
    pub(crate) fn transformed_as(&self, tiling: Tiling, transform: Transform) -> Self {
        let (is_flipped, turns) = match transform {
            _ if tiling != Tiling::Hexagonal => return self.transformed(transform),
            Transform::RotateRight => (false, 1),
            Transform::RotateLeft => (false, 5),
            Transform::FlipX => (true, 0),
            Transform::FlipY => (true, 3),
            _ => return self.transformed(transform),
        };
        let (x, y) = centre(&self.rect);
        let cells = Orientation::new(tiling, is_flipped, turns)
            .apply(&self.cells.translate(-x.clone(), -y.clone()))
            .translate(x, y);
        Self::whole(&cells).unwrap_or_else(|| self.clone())
    }

    /// Turned or flipped about its own centre. Four quarter turns bring it back to the same place.
    pub(crate) fn transformed(&self, transform: Transform) -> Self {
        let turned = Pattern::filled(&self.rect, 1).transform(transform).bounds().unwrap_or_else(|| self.rect.clone());
        // Rounds toward zero, so that the next turn takes back exactly what this one has moved.
        let half = |slack: Int| if slack < 0 { -(-slack >> 1) } else { slack >> 1 };
        let x = self.rect.x() + half(self.rect.width() - turned.width());
        let y = self.rect.y() + half(self.rect.height() - turned.height());
        Self { cells: self.cells.transform(transform), rect: turned.clone() }.moved(x - turned.x(), y - turned.y())
    }
}

pub(crate) fn has_same_shape(one: &Pattern, other: &Pattern) -> bool {
    one.bounds()
        .zip(other.bounds())
        .is_some_and(|(from, to)| one.translate(to.x() - from.x(), to.y() - from.y()) == *other)
}

/// `rule` on the endless plane, if it can run there.
pub fn without_edges(rule: &Rule) -> Rule {
    rule.with_topology(Topology::endless()).unwrap_or_else(|_| rule.clone())
}

/// Whether live cells do the same in both, whatever their edges, trails and marks.
pub(crate) fn is_same_rule(one: &Rule, other: &Rule) -> bool {
    let plain = |rule: &Rule| without_edges(rule.without_marks().as_ref().unwrap_or(rule));
    plain(one) == plain(other)
}

/// Whether `rule` has every state that `pattern` uses.
pub(crate) fn has_states_for(rule: &Rule, pattern: &Pattern) -> bool {
    u16::from(pattern.highest_state()) < rule.states()
}

/// The cells of `rule`'s bounded grid. An endless side is made longer than any pattern.
pub(crate) fn grid(rule: &Rule) -> Option<Rect> {
    let topology = rule.topology();
    let [(x, width), (y, height)] = [topology.span_x(), topology.span_y()].map(|span| match span {
        Some(span) => (Int::from(span.start), Int::from(span.end - span.start)),
        None => (-(Int::from(1) << 1999), Int::from(1) << 2000),
    });
    (!topology.is_endless()).then(|| Rect::new(x, y, width, height))
}

/// In Langton's Ant nothing happens without an ant, so cells that have none get one at `place` or else in the middle.
pub(crate) fn with_an_ant(cells: Pattern, rule: &Rule, place: Position) -> Pattern {
    /// The states of an ant that faces north, on a cell of state 0 and on one of state 1.
    const ANTS: [u8; 2] = [2, 6];
    if rule.heading(ANTS[0]).is_none() || cells.highest_state() > 1 {
        return cells;
    }
    let is_on_grid = grid(rule).is_none_or(|grid| grid.contains(&place.0, &place.1));
    let (x, y) = if is_on_grid { place } else { Position::default() };
    cells.with_cell(&x, &y, ANTS[usize::from(cells.get(&x, &y))])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_no_gaps_and_no_doubled_cells() {
        for (x, y) in [(0, 0), (9, 2), (-3, 11), (-6, -6), (5, -1)] {
            let cells = line(&(Int::ZERO, Int::ZERO), &(x.into(), y.into()), 1);
            assert_eq!(cells.population(), i32::max(i32::abs(x), i32::abs(y)) + 1);
            assert_eq!((cells.get(0, 0), cells.get(x, y)), (1, 1));
            for cell in cells.cells() {
                let around = cells.crop(&Rect::new(&cell.x - 1, &cell.y - 1, 3, 3)).population();
                assert!(around > 1 || (x, y) == (0, 0), "{cells:?}");
            }
        }
    }

    #[test]
    fn four_turns_bring_any_piece_back() {
        for (width, height) in [(3, 3), (4, 3), (2, 7), (8, 2)] {
            let piece = Piece { cells: Pattern::from_cells([(-5, 2), (-4, 3)]), rect: Rect::new(-5, 2, width, height) };
            let turned = (0..4).fold(piece.clone(), |piece, _| piece.transformed(Transform::RotateRight));
            assert_eq!((turned.cells, turned.rect), (piece.cells, piece.rect));
        }
    }
}
