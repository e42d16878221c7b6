//! Patterns that are text: decoding it, tidying it and handing it to the right reader.

mod decode;
mod foreign;
mod lines;
mod sniff;
mod tidy;
mod unflatten;

use std::io::Read;

pub(super) use decode::line_text;
pub(super) use lines::Lines;
pub(super) use tidy::{bare, plain, tidy};

use super::context::Context;
use super::draft::Found;
use super::{Format, ReadError, apgcode, life, macrocell, mcell, plaintext, pygol, rle, table};

pub(super) fn read(reader: &mut dyn Read, context: &mut Context) -> Result<Found, ReadError> {
    let lines = &mut Lines::new(reader, context.memory())?;
    let (format, start) = sniff::sniff(lines, context.options.format)?;
    let found = match format {
        Format::Rle | Format::Glf => return rle::read(lines, start, context),
        Format::Csv | Format::Matrix => return table::read(lines, start, context).map(Into::into),
        Format::Pygol => return lines.skip_to(start).and_then(|()| pygol::read(lines, context)),
        Format::Plaintext => plaintext::read(lines, context),
        Format::Apgcode => apgcode::read(lines, context),
        Format::Macrocell => lines.skip_to(start).and_then(|()| macrocell::read(lines, context)).map(Into::into),
        Format::MCell => lines.skip_to(start).and_then(|()| mcell::read(lines, context)).map(Into::into),
        _ => lines.skip_to(start).and_then(|()| life::read(lines, format, context)).map(Into::into),
    };
    found.map_err(|error| error.at(lines.number()))
}
