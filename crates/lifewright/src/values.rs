//! Readers for the values of options. Their errors are the plain text that clap shows.

use std::ffi::OsStr;
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use lifewright_core::{Format, Int};
use parse_size::Config;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u64,
    pub height: u64,
}

/// A number from 0 up, in any of [`Int`]'s spellings.
pub fn natural(text: &str) -> Result<Int, String> {
    let number = text.parse::<Int>().map_err(|error| error.to_string())?;
    if number < 0 { Err("it cannot be negative".into()) } else { Ok(number) }
}

/// A number from 1 up, in any of [`Int`]'s spellings.
pub fn positive(text: &str) -> Result<Int, String> {
    natural(text).and_then(|number| if number == 0 { Err("it must be at least 1".into()) } else { Ok(number) })
}

/// As [`positive`], for a machine integer.
pub fn count<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    positive(text)?.to_u64().and_then(|number| number.try_into().ok()).ok_or_else(|| "it is too large".into())
}

/// `64x24`, or `64` for a square.
pub fn size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    if [width, height].iter().any(|side| side.parse::<Int>().is_err()) {
        return Err("expected WIDTHxHEIGHT, such as 64x24".into());
    }
    Ok(Size { width: count(width)?, height: count(height)? })
}

/// `0.3` or `30%`.
pub fn fraction(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let value = number.trim().parse::<f64>().ok().map(|number| number / whole);
    value.filter(|value| (0.0..=1.0).contains(value)).ok_or_else(|| "expected 0 to 1, such as 0.3, or 30%".into())
}

/// `90s`, `10m` or `1h30m`.
pub fn time(text: &str) -> Result<Duration, String> {
    // Only the case would tell months from minutes.
    let time = humantime::parse_duration(&text.to_lowercase()).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| "expected a time above zero with a unit, such as 90s, 10m or 1h30m".into())
}

pub fn seed(text: &str) -> Result<u64, String> {
    Ok(lifewright_session::random::seed(text))
}

/// `64MiB`, `64M` (the same), `1.5GB` (in powers of ten), or a number of bytes.
pub fn bytes(text: &str) -> Result<u64, String> {
    let unit = text.trim_start_matches(|symbol: char| !symbol.is_alphabetic()).to_ascii_lowercase();
    let config = if unit.ends_with('b') { Config::new().with_decimal() } else { Config::new().with_binary() };
    // Golly counts in megabytes, so a small bare number is surely not meant as bytes.
    let least = if unit.is_empty() { 1 << 20 } else { 1 };
    let value = config.parse_size(text).ok().filter(|&value| value >= least);
    value.ok_or_else(|| "expected a size with a unit, such as 64MiB or 2GiB".into())
}

/// An amount of memory that [`bytes`] reads back exactly.
pub fn format_bytes(bytes: u64) -> String {
    let units = [("GiB", 1 << 30), ("MiB", 1 << 20), ("GB", 1_000_000_000), ("MB", 1_000_000), ("KiB", 1 << 10)];
    let (name, size) = units.into_iter().find(|&(_, size)| bytes.is_multiple_of(size)).unwrap_or(("B", 1));
    format!("{}{name}", bytes / size)
}

/// One of these formats, by any of its names. Help and completions list the first name of each.
#[derive(Clone)]
pub struct Formats(pub &'static [Format]);

impl TypedValueParser for Formats {
    type Value = Format;

    fn parse_ref(&self, command: &clap::Command, arg: Option<&clap::Arg>, text: &OsStr) -> Result<Format, clap::Error> {
        let formats = self.0;
        let parse = move |text: &str| {
            let names: Vec<_> = formats.iter().map(|format| format.name()).collect();
            let format = text.parse().ok().filter(|format| formats.contains(format));
            format.ok_or_else(|| format!("expected one of {}", names.join(", ")))
        };
        parse.parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|format| PossibleValue::new(format.name()))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_amounts_of_memory() {
        let good = [("64MiB", 64 << 20), ("64m", 64 << 20), ("1.5 GB", 1_500_000_000), ("2097152", 2 << 20), ("9B", 9)];
        for (text, value) in good {
            assert_eq!(bytes(text), Ok(value), "{text}");
            assert_eq!(bytes(&format_bytes(value)), Ok(value), "{text}");
        }
        for text in ["", "64", "0M", "-1G", "MiB", "1 parsec", "1é", "1Mé"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn reads_sizes() {
        for (text, width, height) in [("64x24", 64, 24), ("8", 8, 8), ("1e3X2^4", 1000, 16)] {
            assert_eq!(size(text), Ok(Size { width, height }));
        }
        for text in ["", "x", "0x5", "5x-1", "64,24", "1x2x3", "1e30x1"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn reads_fractions() {
        assert_eq!(["0.25", "25%", "1"].map(fraction), [Ok(0.25), Ok(0.25), Ok(1.0)]);
        for text in ["25", "-0.1", "NaN", "101%"] {
            assert!(fraction(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_seed_is_a_number_or_hashed() {
        assert_eq!(["42", "a"].map(seed), [Ok(42), Ok(0xaf63_dc4c_8601_ec8c)]);
    }
}
