//! Tells a text's format from its first megabyte.

use super::lines::Lines;
use super::tidy::{bare, tidy};
use crate::format::{Format, ReadError, apgcode, rle};

/// The format, and the number of the line on which the pattern starts.
pub(super) fn sniff(lines: &mut Lines, _wanted: Option<Format>) -> Result<(Format, u64), ReadError> {
    let head = lines.head().0.split(|&byte| byte == b'\n').zip(1..);
    for (line, number) in head.filter_map(|(line, number)| Some((tidy(line)?, number))) {
        let line = bare(&line);
        if line.starts_with("[M2]") {
            return Ok((Format::Macrocell, number));
        } else if rle::Header::parse(line).is_some() || rle::is_body(line) {
            return Ok((Format::Rle, number));
        } else if apgcode::find(line).is_some() {
            return Ok((Format::Apgcode, number));
        }
    }
    Err(ReadError::not_a_pattern("no RLE, macrocell or apgcode was found"))
}
