//! Whole numbers of any size.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Shl, Shr, Sub, SubAssign};
use std::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// The most binary digits that a parsed number, a generation or the side of a pattern may have.
/// Trees are walked by recursion, so this also bounds the depth of the stack.
pub(crate) const MAX_BITS: u32 = 2048;

/// A whole number of any size: a generation, a population or a coordinate.
///
/// It converts from, adds to and compares with the built-in integers.
///
/// ```
/// use lifewright_core::Int;
///
/// let far: Int = "10^30".parse()?;
/// assert_eq!(far, "1e30".parse::<Int>()?);
/// assert!(far > u64::MAX);
/// assert_eq!(format!("{:#}", Int::from(1100) + 3), "1,103");
/// # Ok::<(), lifewright_core::ParseIntError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Int(pub(crate) BigInt);

impl Int {
    /// Zero.
    pub const ZERO: Self = Self(BigInt::ZERO);

    /// The number as an `i64`, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    /// The number as a `u64`, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The nearest `f64`, which is infinite past 10^308.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::INFINITY)
    }

    /// The greatest whole number that is not above `value`, if that is finite.
    pub fn from_f64(value: f64) -> Option<Self> {
        num_traits::FromPrimitive::from_f64(value.floor()).map(Self)
    }

    /// How many binary digits the magnitude has: 0 for 0, and 3 for 4 and for -7.
    pub fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// The magnitude.
    pub fn abs(&self) -> Self {
        Self(self.0.abs())
    }

    /// The quotient, rounded down, and the remainder. `None` if `divisor` is 0.
    pub fn div_rem(&self, divisor: impl Into<Self>) -> Option<(Self, Self)> {
        let divisor = divisor.into().0;
        let (quotient, remainder) = (!divisor.is_zero()).then(|| self.0.div_mod_floor(&divisor))?;
        Some((Self(quotient), Self(remainder)))
    }

    pub(crate) fn pow2(exponent: u32) -> Self {
        Self::from(1) << exponent
    }

    /// One digit of the two's complement.
    pub(crate) fn bit(&self, index: u32) -> bool {
        self.0.bit(index.into())
    }
}

/// Why a text is not a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseIntError {
    /// The text is not a whole number in any spelling that is understood.
    #[error("expected a whole number, such as 1000, 1,000, 1e12, 10^30 or 2^64")]
    Invalid,
    /// The magnitude is 2^2048 or more.
    #[error("the number is too large: the limit is 2^{MAX_BITS}, about 10^616")]
    TooLarge,
}

/// Reads `1000`, `-7`, `1,000`, `1_000`, `1e12`, `2.5e6`, `10^30` and `2^64`.
impl FromStr for Int {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        let text = text.trim();
        let magnitude = text.strip_prefix(['-', '+']).unwrap_or(text);
        let value = if let Some((base, exponent)) = magnitude.split_once('^') {
            power(&digits(base)?, exponent)?
        } else if let Some((mantissa, exponent)) = magnitude.split_once(['e', 'E']) {
            scientific(mantissa, exponent.strip_prefix('+').unwrap_or(exponent))?
        } else {
            digits(magnitude)?
        };
        if value.bits() > MAX_BITS.into() {
            return Err(ParseIntError::TooLarge);
        }
        Ok(Self(if text.starts_with('-') { -value } else { value }))
    }
}

/// Commas must group by threes, so that a decimal comma is never misread.
fn digits(text: &str) -> Result<BigInt, ParseIntError> {
    let grouped = text.split(',').enumerate().all(|(index, group)| match index {
        0 => !text.contains(',') || (1..=3).contains(&group.len()),
        _ => group.len() == 3,
    });
    let plain = text.replace([',', '_'], "");
    if !grouped || !plain.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseIntError::Invalid);
    }
    if plain.len() > MAX_BITS as usize {
        return Err(ParseIntError::TooLarge);
    }
    plain.parse().map_err(|_| ParseIntError::Invalid)
}

fn power(base: &BigInt, exponent: &str) -> Result<BigInt, ParseIntError> {
    let fits = |exponent: &u32| base.bits().saturating_sub(1) * u64::from(*exponent) <= MAX_BITS.into();
    Ok(base.pow(digits(exponent)?.to_u32().filter(fits).ok_or(ParseIntError::TooLarge)?))
}

fn scientific(mantissa: &str, exponent: &str) -> Result<BigInt, ParseIntError> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if mantissa.contains([',', '_']) {
        return Err(ParseIntError::Invalid);
    }
    let ten = BigInt::from(10);
    let scaled = digits(&format!("{whole}{fraction}"))? * power(&ten, exponent)?;
    let (value, rest) = scaled.div_rem(&ten.pow(fraction.len() as u32));
    if rest.is_zero() { Ok(value) } else { Err(ParseIntError::Invalid) }
}

/// Decimal digits. The alternate form, `{:#}`, groups them with commas.
impl fmt::Display for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.0.magnitude().to_string();
        if formatter.alternate() {
            for at in (1..text.len()).rev().skip(2).step_by(3) {
                text.insert(at, ',');
            }
        }
        formatter.pad_integral(!self.0.is_negative(), "", &text)
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.0)
    }
}

impl From<&Int> for Int {
    fn from(value: &Int) -> Self {
        value.clone()
    }
}

macro_rules! built_in {
    ($($type:ty),*) => {$(
        impl From<$type> for Int {
            fn from(value: $type) -> Self {
                Self(value.into())
            }
        }

        impl PartialEq<$type> for Int {
            fn eq(&self, other: &$type) -> bool {
                self.0 == BigInt::from(*other)
            }
        }

        impl PartialOrd<$type> for Int {
            fn partial_cmp(&self, other: &$type) -> Option<Ordering> {
                self.0.partial_cmp(&BigInt::from(*other))
            }
        }
    )*};
}
built_in!(i32, i64, i128, u32, u64, u128, usize);

macro_rules! operators {
    ($owner:ty) => {
        operators!($owner: Add add, Sub sub, Mul mul);

        impl Neg for $owner {
            type Output = Int;
            fn neg(self) -> Int {
                Int(-&self.0)
            }
        }

        impl Shl<u32> for $owner {
            type Output = Int;
            fn shl(self, bits: u32) -> Int {
                Int(&self.0 << bits)
            }
        }

        /// Rounds down.
        impl Shr<u32> for $owner {
            type Output = Int;
            fn shr(self, bits: u32) -> Int {
                Int(&self.0 >> bits)
            }
        }
    };
    ($owner:ty: $($trait:ident $method:ident),*) => {$(
        impl<T: Into<Int>> $trait<T> for $owner {
            type Output = Int;
            fn $method(self, other: T) -> Int {
                Int((&self.0).$method(other.into().0))
            }
        }
    )*};
}
operators!(Int);
operators!(&Int);

impl<T: Into<Int>> AddAssign<T> for Int {
    fn add_assign(&mut self, other: T) {
        self.0 += other.into().0;
    }
}

impl<T: Into<Int>> SubAssign<T> for Int {
    fn sub_assign(&mut self, other: T) {
        self.0 -= other.into().0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_spelling() {
        let cases =
            [("1000", 1000), ("1,000", 1000), ("1_000", 1000), ("1e3", 1000), ("2.5E+3", 2500), ("-2^10", -1024)];
        for (text, value) in cases {
            assert_eq!(text.parse(), Ok(Int::from(value)), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_whole_or_could_mean_two_things() {
        for text in ["", "-", "1.5", "1,5", "1.000", "1e-3", "1.25e1", "2^", "--1", "1 000", "0x10", "e3"] {
            assert_eq!(text.parse::<Int>(), Err(ParseIntError::Invalid), "{text}");
        }
    }

    #[test]
    fn refuses_a_huge_number_without_computing_it() {
        for text in ["2^2048", "1e617", "10^4000000000", "9^99999999999999999999"] {
            assert_eq!(text.parse::<Int>(), Err(ParseIntError::TooLarge), "{text}");
        }
    }

    #[test]
    fn groups_digits() {
        let shown = [0, 999, 1000, -123_456, 1_234_567].map(|value| format!("{:#}", Int::from(value)));
        assert_eq!(shown, ["0", "999", "1,000", "-123,456", "1,234,567"]);
    }
}
