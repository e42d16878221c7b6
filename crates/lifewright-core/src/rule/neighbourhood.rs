//! The neighbourhoods of Larger than Life. Each is a square of weights, whatever its name.

use super::error::{ParseError, excerpt};

const MAX_RANGE: i32 = 500;

/// The shape of the cells. A pattern is stored in rows and columns whatever it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tiling {
    /// Squares.
    #[default]
    Square,
    /// Hexagons. Each row lies half a cell to the left of the one above, so NE and SW do not touch a cell.
    Hexagonal,
    /// Triangles, which point down where x + y is even and up elsewhere. A bounded side counts from its start.
    Triangular,
}

#[derive(Debug)]
pub(crate) struct Neighbourhood {
    /// How far the farthest weight may be, across or down.
    pub(crate) reach: i32,
    /// In reading order. A triangle that points up has them upside down.
    weights: Vec<i16>,
    pub(crate) tiling: Tiling,
}

impl Neighbourhood {
    /// The one that the lower-case `code` after the N names.
    pub(super) fn parse(code: &str, range: u32) -> Result<Self, ParseError> {
        let most = match code {
            "l" => MAX_RANGE / 2,
            "g" => MAX_RANGE / 10,
            _ => MAX_RANGE,
        };
        let Some(r) = i32::try_from(range).ok().filter(|range| (1..=most).contains(range)) else {
            return Err(ParseError::new(format!("the range must be from 1 to {most}")));
        };
        let shape = |tiling, holds: fn(i32, i32, i32) -> bool| Self::new(r, tiling, |x, y| holds(x, y, r).into());
        Ok(match code {
            "m" => shape(Tiling::Square, |_, _, _| true),
            "n" => shape(Tiling::Square, |x, y, r| x.abs() + y.abs() <= r),
            "c" => shape(Tiling::Square, |x, y, r| x * x + y * y <= r * r + r),
            "2" => shape(Tiling::Square, |x, y, r| x * x + y * y <= r * r),
            "b" => shape(Tiling::Square, |x, y, _| (x + y) % 2 != 0),
            "d" => shape(Tiling::Square, |x, y, _| (x + y) % 2 == 0),
            "+" => shape(Tiling::Square, |x, y, _| x == 0 || y == 0),
            "x" => shape(Tiling::Square, |x, y, _| x.abs() == y.abs()),
            "*" => shape(Tiling::Square, |x, y, _| x == 0 || y == 0 || x.abs() == y.abs()),
            "#" => shape(Tiling::Square, |x, y, _| x.abs() == 1 || y.abs() == 1),
            "h" => shape(Tiling::Hexagonal, |x, y, r| (x - y).abs() <= r),
            "a" => shape(Tiling::Hexagonal, |x, y, _| x == 0 || y == 0 || x == y),
            "3" => shape(Tiling::Hexagonal, |x, y, _| x == 0 && y <= 0 || y == 0 && x <= 0 || x == y && x > 0),
            "l" => {
                Self::new(2 * r, Tiling::Triangular, |x, y| (y.abs() <= r && x.abs() <= 2 * r - y.max(-y - 1)).into())
            }
            "g" => Self::new(r, Tiling::Square, |x, y| ((r + 1 - x.abs()) * (r + 1 - y.abs())) as i16),
            _ if code.starts_with(['@', 'w']) => Self::listed(code, r)?,
            _ => {
                let code = excerpt(code).to_uppercase();
                return Err(ParseError::new(format!(
                    "there is no neighbourhood N{code}; after N comes one of M N C 2 B D + X * # H A 3 L G @ W"
                )));
            }
        })
    }

    fn new(reach: i32, tiling: Tiling, weight: impl Fn(i32, i32) -> i16) -> Self {
        Self { reach, weights: places(reach).map(|(x, y)| weight(x, y)).collect(), tiling }
    }

    /// `@` has a bit for each cell but the centre, and `w` a sign and a size in one or two digits for each cell.
    fn listed(code: &str, reach: i32) -> Result<Self, ParseError> {
        let (digits, tiling) = without_tiling(&code[1..]);
        let (digits, cells) = (hexadecimal(digits)?, (2 * reach as usize + 1).pow(2));
        let signed = |value: u8, sign: u8| if value < sign { i16::from(value) } else { -i16::from(value - sign) };
        let wrong_length = |what: String| {
            ParseError::new(format!("with range {reach}, {what} hexadecimal digits, and there are {}", digits.len()))
        };
        let weights = match (code.starts_with('@'), digits.len()) {
            (true, length) if length == cells / 4 => {
                let mut bits: Vec<i16> =
                    digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|at| (digit >> at & 1).into())).collect();
                bits.insert(cells / 2, 0);
                bits
            }
            (true, _) => return Err(wrong_length(format!("N@ takes {}", cells / 4))),
            (false, length) if length == cells => digits.iter().map(|&digit| signed(digit, 8)).collect(),
            (false, length) if length == 2 * cells => {
                digits.chunks(2).map(|pair| signed(16 * pair[0] + pair[1], 128)).collect()
            }
            (false, _) => return Err(wrong_length(format!("NW takes {cells} or {}", 2 * cells))),
        };
        Ok(Self { reach, weights, tiling })
    }

    /// The weight of the cell that lies this far from the centre.
    pub(crate) fn weight(&self, x: i32, y: i32) -> i64 {
        let (reach, side) = (self.reach, 2 * self.reach + 1);
        if x.abs().max(y.abs()) <= reach { self.weights[((y + reach) * side + x + reach) as usize].into() } else { 0 }
    }

    /// The sums of the negative weights and of the positive ones, without the centre's.
    pub(super) fn totals(&self) -> [i64; 2] {
        let total = |part: fn(i64, i64) -> i64| {
            self.weights.iter().map(|&weight| part(weight.into(), 0)).sum::<i64>() - part(self.weight(0, 0), 0)
        };
        [total(i64::min), total(i64::max)]
    }

    /// Whether it is the same in every orientation of its squares or hexagons.
    pub(super) fn is_isotropic(&self) -> bool {
        let turned =
            |x: i32, y: i32| if self.tiling == Tiling::Hexagonal { self.weight(x - y, x) } else { self.weight(-y, x) };
        self.tiling != Tiling::Triangular
            && places(self.reach).all(|(x, y)| [turned(x, y), self.weight(y, x)] == [self.weight(x, y); 2])
    }
}

/// The (x, y) of a square around the origin, in reading order.
pub(crate) fn places(reach: i32) -> impl Iterator<Item = (i32, i32)> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)))
}

/// Takes the last letter off lower-case digits, if that names a tiling.
pub(super) fn without_tiling(text: &str) -> (&str, Tiling) {
    let ending = |letter, tiling| Some((text.strip_suffix(letter)?, tiling));
    ending('h', Tiling::Hexagonal).or(ending('l', Tiling::Triangular)).unwrap_or((text, Tiling::Square))
}

pub(super) fn hexadecimal(text: &str) -> Result<Vec<u8>, ParseError> {
    let value = |digit: char| {
        digit.to_digit(16).ok_or_else(|| ParseError::new(format!("{digit:?} is not a hexadecimal digit")))
    };
    text.chars().map(|digit| Ok(value(digit)? as u8)).collect()
}
