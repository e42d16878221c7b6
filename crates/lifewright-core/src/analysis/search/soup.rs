//! Catagolue's soups.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::Pattern;
use crate::pattern::{Builder, set_bits};

/// 16×16 cells. Bit `x` of row `y` is the cell (x, y).
type Square = [u16; 16];

/// How a soup is made from the 256 bits of a hash. The default is C1, a square of 16×16 with no symmetry.
///
/// It is read and displayed by its name on Catagolue.
///
/// ```
/// use lifewright_core::Transform;
/// use lifewright_core::analysis::Symmetry;
///
/// let soup = "D8_1".parse::<Symmetry>()?.soup("abc0");
/// assert_eq!(soup.transform(Transform::RotateRight).at_origin(), soup.at_origin());
/// # Ok::<(), lifewright_core::analysis::UnknownSymmetry>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    name: &'static str,
    shape: Shape,
}

/// With copies, the square lies at the bottom right. The numbers are how far left and up the others lie: 15 if they share
/// a line with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Square,
    Strip { rows: usize },
    HalfTurn(i64, i64),
    QuarterTurns(i64),
    Mirror(i64),
    Mirrors(i64, i64),
    Diagonal,
    Diagonals(i64),
    All(i64),
}

/// A text is not the name of a [`Symmetry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown symmetry {0:?}; the symmetries are {names}", names = Symmetry::ALL.iter().map(|it| it.name).collect::<Vec<_>>().join(", "))]
pub struct UnknownSymmetry(String);

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        Self::new("C1", Shape::Square),
        Self::new("C2_1", Shape::HalfTurn(15, 15)),
        Self::new("C2_2", Shape::HalfTurn(16, 15)),
        Self::new("C2_4", Shape::HalfTurn(16, 16)),
        Self::new("C4_1", Shape::QuarterTurns(15)),
        Self::new("C4_4", Shape::QuarterTurns(16)),
        Self::new("D2_+1", Shape::Mirror(15)),
        Self::new("D2_+2", Shape::Mirror(16)),
        Self::new("D2_x", Shape::Diagonal),
        Self::new("D4_+1", Shape::Mirrors(15, 15)),
        Self::new("D4_+2", Shape::Mirrors(16, 15)),
        Self::new("D4_+4", Shape::Mirrors(16, 16)),
        Self::new("D4_x1", Shape::Diagonals(15)),
        Self::new("D4_x4", Shape::Diagonals(16)),
        Self::new("D8_1", Shape::All(15)),
        Self::new("D8_4", Shape::All(16)),
        Self::new("8x32", Shape::Strip { rows: 8 }),
        Self::new("4x64", Shape::Strip { rows: 4 }),
        Self::new("2x128", Shape::Strip { rows: 2 }),
        Self::new("1x256", Shape::Strip { rows: 1 }),
    ];

    const fn new(name: &'static str, shape: Shape) -> Self {
        Self { name, shape }
    }

    /// Its name on Catagolue.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The soup with this id, which is a search's seed followed by the soup's number. Its frame begins at (0, 0).
    pub fn soup(self, id: &str) -> Pattern {
        let hash: [u8; 32] = Sha256::digest(id).into();
        let square: Square = std::array::from_fn(|y| u16::from_be_bytes([hash[2 * y], hash[2 * y + 1]]).reverse_bits());
        let mut soup = Builder::default();
        let mut add = |square: Square, x, y| soup.or_rows(x, y, 0, &square.map(u64::from));
        let mut add_four = |own: Square, other: Square, x, y| {
            add(own, x, y);
            add(flip_y(other), x, 0);
            add(flip_x(other), 0, y);
            add(flip_x(flip_y(own)), 0, 0);
        };
        match self.shape {
            Shape::QuarterTurns(far) => add_four(square, transpose(square), far, far),
            Shape::Mirrors(x, y) => add_four(square, square, x, y),
            Shape::Diagonals(far) => add_four(diagonal(square), diagonal(transpose(square)), far, far),
            Shape::All(far) => add_four(diagonal(square), diagonal(square), far, far),
            Shape::Square => add(square, 0, 0),
            Shape::Diagonal => add(diagonal(square), 0, 0),
            Shape::Mirror(y) => [(square, y), (flip_y(square), 0)].into_iter().for_each(|(half, y)| add(half, 0, y)),
            Shape::HalfTurn(x, y) => {
                // Only the seeds of one version of apgsearch leave C2_2 as it is.
                let square = if x != y && !id.starts_with("l_") { transpose(square) } else { square };
                add(square, x, y);
                add(flip_x(flip_y(square)), 0, 0);
            }
            Shape::Strip { rows } => {
                let across = 16 / rows;
                let place = |at: usize| (16 * (at % across) as i64, (at / across) as i64);
                (0..16)
                    .map(|at| (place(at), square[at]))
                    .for_each(|((x, y), row)| soup.or_rows(x, y, 0, &[row.into()]));
            }
        }
        soup.finish()
    }

    /// How many copies of each object a soup leaves, off its axes.
    pub(super) fn copies(self) -> usize {
        match self.shape {
            Shape::Square => 1,
            Shape::Strip { .. } | Shape::HalfTurn(..) | Shape::Mirror(_) | Shape::Diagonal => 2,
            Shape::QuarterTurns(_) | Shape::Mirrors(..) | Shape::Diagonals(_) => 4,
            Shape::All(_) => 8,
        }
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::ALL[0]
    }
}

/// Letter case does not count. Catagolue's searches on graphics cards have the same soups, with G for C and H for D.
impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let name = text.trim().to_ascii_lowercase().replace('g', "c").replace('h', "d");
        Self::ALL
            .iter()
            .copied()
            .find(|it| it.name.eq_ignore_ascii_case(&name))
            .ok_or_else(|| UnknownSymmetry(text.into()))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name)
    }
}

/// The soup of this number in the search with this seed: Catagolue's 16×16 soup without symmetry (C1),
/// with its top-left cell at (0, 0).
///
/// ```
/// let soup = lifewright_core::analysis::soup("abc", 0);
/// assert_eq!(soup.bounds(), Some(lifewright_core::Rect::new(0, 0, 16, 16)));
/// ```
pub fn soup(seed: &str, number: u64) -> Pattern {
    Symmetry::default().soup(&format!("{seed}{number}"))
}

fn flip_x(square: Square) -> Square {
    square.map(u16::reverse_bits)
}

fn flip_y(mut square: Square) -> Square {
    square.reverse();
    square
}

fn transpose(square: Square) -> Square {
    let mut turned = [0; 16];
    (0..16).for_each(|y| set_bits(square[y].into()).for_each(|x| turned[x] |= 1 << y));
    turned
}

/// The cells on and above the diagonal, and their mirror image.
fn diagonal(square: Square) -> Square {
    let mirrored = transpose(square);
    std::array::from_fn(|y| square[y] & u16::MAX << y | mirrored[y] & !(u16::MAX << y))
}
