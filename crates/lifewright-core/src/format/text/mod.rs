//! Patterns that are text: decoding it, tidying it and handing it to the right reader.

mod decode;
mod lines;
mod sniff;
mod tidy;

use std::io::Read;

pub(super) use lines::Lines;
pub(super) use tidy::{bare, plain};

use super::context::Context;
use super::draft::Found;
use super::{Format, ReadError, apgcode, macrocell, rle};

pub(super) fn read(reader: &mut dyn Read, context: &mut Context) -> Result<Found, ReadError> {
    let lines = &mut Lines::new(reader, context.memory())?;
    let (format, start) = sniff::sniff(lines, context.options.format)?;
    if format == Format::Rle {
        return rle::read(lines, start, context);
    }
    lines.skip_to(start)?;
    let draft = match format {
        Format::Macrocell => macrocell::read(lines, context),
        _ => apgcode::read(lines, context),
    };
    Ok(draft.map_err(|error| error.at(lines.number()))?.into())
}
