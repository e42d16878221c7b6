//! Writing a PNG.

use std::io::{self, Write};

use png::{ColorType, Encoder, EncodingError, Filter};

use super::palette::Palette;

pub(super) fn write(
    out: &mut dyn Write,
    [width, height]: [u32; 2],
    pixels: &[u8],
    palette: &Palette,
) -> io::Result<()> {
    let mut encoder = Encoder::new(out, width, height);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(palette.bytes());
    // Most rows are the same as the one above.
    encoder.set_filter(Filter::Up);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels).and(writer.finish()));
    written.map_err(|error| match error {
        EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    })
}
