//! The shape of the world.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::RuleError;
use super::error::{ParseError, excerpt};
use crate::{Int, Pattern, Rect};

/// The longest side of a bounded grid, as in Golly.
const MAX_SIDE: u64 = 2_000_000_000;

/// What lies beyond the edges of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// There are no edges.
    #[default]
    Endless,
    /// Cells that stay empty (`:P`).
    Walls,
    /// The opposite edge, perhaps shifted (`:T`).
    Torus,
    /// The opposite edge, reversed for one pair of edges (`:K`).
    KleinBottle,
    /// The opposite edge, reversed for both pairs (`:C`).
    CrossSurface,
    /// The top edge joins the left, and the bottom joins the right (`:S`).
    Sphere,
}

/// The shape of the world. The default is the endless plane.
///
/// It is read and written as Golly's suffix to a rule. A grid of width `w` starts at column `-(w / 2)`, and
/// likewise for rows.
///
/// ```
/// use lifewright_core::{Rect, Topology};
///
/// let torus = Topology::torus(10, 8)?;
/// assert_eq!(torus.to_string(), ":T10,8");
/// assert_eq!(torus.rect(), Some(Rect::new(-5, -4, 10, 8)));
/// assert_eq!(":T0,68".parse::<Topology>()?.width(), None);
/// # Ok::<(), lifewright_core::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    edges: Edges,
    x: Side,
    y: Side,
}

/// The grid along one axis, and how the two edges that run along that axis are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Side {
    /// 0 is endless.
    length: i64,
    reversed: bool,
    shift: i64,
}

impl Topology {
    /// The plane, which has no edge.
    pub fn endless() -> Self {
        Self::default()
    }

    /// A board outside which nothing lives. A side of 0 is endless, and the most is 2,000,000,000.
    pub fn walls(width: u64, height: u64) -> Result<Self, RuleError> {
        Self::rectangle(Edges::Walls, width, height).map_err(ParseError::in_grid)
    }

    /// A board that wraps around. A side of 0 is endless, and the most is 2,000,000,000.
    pub fn torus(width: u64, height: u64) -> Result<Self, RuleError> {
        Self::rectangle(Edges::Torus, width, height).map_err(ParseError::in_grid)
    }

    /// What lies beyond the edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Whether this is the plane, endless in every direction.
    pub fn is_endless(&self) -> bool {
        self.edges == Edges::Endless
    }

    /// The number of columns, unless they are endless.
    pub fn width(&self) -> Option<u64> {
        self.x.span().map(|_| self.x.length.unsigned_abs())
    }

    /// The number of rows, unless they are endless.
    pub fn height(&self) -> Option<u64> {
        self.y.span().map(|_| self.y.length.unsigned_abs())
    }

    /// The columns, unless they are endless.
    pub fn span_x(&self) -> Option<Range<i64>> {
        self.x.span()
    }

    /// The rows, unless they are endless.
    pub fn span_y(&self) -> Option<Range<i64>> {
        self.y.span()
    }

    /// The grid, unless a side is endless.
    pub fn rect(&self) -> Option<Rect> {
        Some(Rect::new(self.span_x()?.start, self.span_y()?.start, self.x.length, self.y.length))
    }

    /// The cells of `pattern` that are on the grid.
    pub fn crop(&self, pattern: &Pattern) -> Pattern {
        self.crop_near(pattern, 0)
    }

    /// The cells of `pattern` that are on the grid or within `margin` of it.
    pub(crate) fn crop_near(&self, pattern: &Pattern, margin: u32) -> Pattern {
        if self.is_endless() {
            return pattern.clone();
        }
        let (square, margin) = (pattern.root_rect(), i64::from(margin));
        let extent = |side: Side, endless: (Int, Int)| {
            side.span().map_or(endless, |span| ((span.start - margin).into(), (side.length + 2 * margin).into()))
        };
        let (x, width) = extent(self.x, (square.x(), square.width()));
        let (y, height) = extent(self.y, (square.y(), square.height()));
        pattern.crop(&Rect::new(x, y, width, height))
    }

    /// With rows for columns.
    pub(crate) fn transposed(&self) -> Self {
        Self { edges: self.edges, x: self.y, y: self.x }
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.edges == Edges::Walls
    }

    /// Whether this is a torus or a tube, with no shift.
    pub(crate) fn is_plain_torus(&self) -> bool {
        self.edges == Edges::Torus && self.x.shift == 0 && self.y.shift == 0
    }

    /// The cell that is read at (`x`, `y`), or `None` beyond a wall. A cell of the grid is its own source.
    /// Only walls and plain tori have an answer more than one cell outside.
    pub(crate) fn source(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (left, top) = (self.x.start(), self.y.start());
        let (u, v) = (x - left, y - top);
        let (crossings_x, crossings_y) = (self.x.crossings(u), self.y.crossings(v));
        let (u, v) = match self.edges {
            _ if crossings_x == 0 && crossings_y == 0 => (u, v),
            Edges::Endless | Edges::Walls => return None,
            Edges::CrossSurface | Edges::Sphere if crossings_x != 0 && crossings_y != 0 => {
                (u.clamp(0, self.x.length - 1), v.clamp(0, self.y.length - 1))
            }
            Edges::Sphere => (v.clamp(0, self.x.length - 1), u.clamp(0, self.y.length - 1)),
            _ => (self.x.wrap(u, crossings_y), self.y.wrap(v, crossings_x)),
        };
        Some((left + u, top + v))
    }

    fn rectangle(edges: Edges, width: u64, height: u64) -> Result<Self, ParseError> {
        Self::new(edges, Side::new(width)?, Side::new(height)?)
    }

    /// Checks that the parts go together, and brings them to canonical form.
    fn new(edges: Edges, mut x: Side, mut y: Side) -> Result<Self, ParseError> {
        let (endless_side, shifted) = (x.length == 0 || y.length == 0, x.shift != 0 || y.shift != 0);
        let mistake = match edges {
            Edges::KleinBottle if x.reversed && y.reversed => "only one side of a Klein bottle takes a *",
            Edges::KleinBottle if (if x.reversed { y.shift } else { x.shift }) != 0 => {
                "only the side with the * can be shifted"
            }
            _ if edges != Edges::KleinBottle && (x.reversed || y.reversed) => "only a Klein bottle (:K) takes a *",
            Edges::Walls | Edges::CrossSurface | Edges::Sphere if shifted => "only :T and :K can be shifted",
            Edges::KleinBottle | Edges::CrossSurface | Edges::Sphere if endless_side => {
                "only :P and :T can have an endless side"
            }
            Edges::Sphere if x.length != y.length => "a sphere has one size, as in :S30",
            _ if x.shift != 0 && y.shift != 0 => "only one side can be shifted",
            _ if shifted && endless_side => "a grid with an endless side cannot be shifted",
            _ => "",
        };
        if !mistake.is_empty() {
            return Err(mistake.into());
        }
        x.reversed |= edges == Edges::CrossSurface;
        y.reversed |= edges == Edges::CrossSurface || edges == Edges::KleinBottle && !x.reversed;
        for side in [&mut x, &mut y] {
            side.shift %= side.length.max(1);
            if side.reversed {
                side.shift = side.shift.rem_euclid(side.length);
                // Golly would run +1 or no shift in place of any other, so a file that has one is ambiguous.
                if side.shift > i64::from(side.length % 2 == 0) {
                    return Err("a Klein bottle can be shifted only by +1, and only if the starred side is even".into());
                }
            }
        }
        Ok(if x.length == 0 && y.length == 0 { Self::endless() } else { Self { edges, x, y } })
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        let mut symbols = text.chars();
        let edges = match symbols.next().map(|letter| letter.to_ascii_uppercase()) {
            None => return Ok(Self::endless()),
            Some('P') => Edges::Walls,
            Some('T') => Edges::Torus,
            Some('K') => Edges::KleinBottle,
            Some('C') => Edges::CrossSurface,
            Some('S') => Edges::Sphere,
            _ => return Err("it starts with P (walls), T (torus), K, C or S, as in :T100,80".into()),
        };
        let (width, height) = symbols.as_str().split_once([',', 'x']).unwrap_or((symbols.as_str(), ""));
        let x = Side::parse(width)?;
        let y = if height.is_empty() { Side { length: x.length, ..Side::default() } } else { Side::parse(height)? };
        Self::new(edges, x, y)
    }
}

impl Side {
    fn new(length: u64) -> Result<Self, ParseError> {
        match length {
            ..=MAX_SIDE => Ok(Self { length: length as i64, ..Self::default() }),
            _ => Err("a side of a board can be at most 2,000,000,000 cells".into()),
        }
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = length.strip_suffix('*').unwrap_or(length);
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err("it needs a width and a height, as in :T100,80".into());
        }
        let shift = match shift {
            "" => 0,
            _ => shift.parse().map_err(|_| "a shift is a whole number, as in :T100+5,80")?,
        };
        Ok(Self { reversed: digits != length, shift, ..Self::new(digits.parse().unwrap_or(u64::MAX))? })
    }

    fn start(self) -> i64 {
        -(self.length / 2)
    }

    fn span(self) -> Option<Range<i64>> {
        (self.length > 0).then(|| self.start()..self.start() + self.length)
    }

    /// How many edges lie between the first cell and the cell at `offset`. It is negative before the first cell.
    fn crossings(self, offset: i64) -> i64 {
        offset.checked_div_euclid(self.length).unwrap_or(0)
    }

    /// The position along this side that `offset` wraps to, after crossing the edges that run along it so many times.
    fn wrap(self, offset: i64, crossings: i64) -> i64 {
        let moved = match self.reversed && crossings != 0 {
            true => self.length - 1 - offset - self.shift,
            false => offset + crossings * self.shift,
        };
        moved.checked_rem_euclid(self.length).unwrap_or(moved)
    }
}

/// Reads Golly's suffix, with or without its colon.
impl FromStr for Topology {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let tight: String = text.split_whitespace().collect();
        let suffix = tight.strip_prefix(':').unwrap_or(&tight);
        Self::parse(suffix).map_err(|error| RuleError::Grid {
            cause: format!("{:?} is not a grid: {}", excerpt(&format!(":{suffix}")), error.cause),
        })
    }
}

/// Writes Golly's suffix with its colon, and nothing for the endless plane.
impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.edges {
            Edges::Endless => return Ok(()),
            Edges::Sphere => return write!(formatter, ":S{}", self.x.length),
            Edges::Walls => 'P',
            Edges::Torus => 'T',
            Edges::KleinBottle => 'K',
            Edges::CrossSurface => 'C',
        };
        let [x, y] = [self.x, self.y].map(|side| {
            let star = if side.reversed && self.edges == Edges::KleinBottle { "*" } else { "" };
            let shift = if side.shift == 0 { String::new() } else { format!("{:+}", side.shift) };
            format!("{}{star}{shift}", side.length)
        });
        write!(formatter, ":{letter}{x},{y}")
    }
}
