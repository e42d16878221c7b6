//! A PNG as cells: dark on light or light on dark, a pixel or a square of pixels for each.

use std::io::Cursor;

use num_integer::gcd;
use png::{Decoder, DecodingError, Limits, Transformations};

use super::canvas::Canvas;
use super::context::Context;
use super::draft::Draft;
use super::place::Anchor;
use super::{Format, ReadError, Warning};

/// Squares of 2×2 are as likely to be blocks as cells, so smaller cells than this are not assumed.
const SMALLEST_CELL: usize = 3;

pub(super) fn read(bytes: &[u8], context: &Context) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(Format::Png);
    let mut image = Image::decode(bytes, context)?;
    image.make_black_and_white()?;
    if image.is_on_dark() {
        image.pixels.iter_mut().for_each(|pixel| *pixel ^= 1);
        draft.warnings.push(Warning::PngLight);
    }
    let edges = image.edges();
    let grid = match context.options.png_cell {
        Some(pixels) => Grid::new(pixels as usize, pixels as usize, &edges),
        None => {
            let grid = Grid::find(&image, &edges);
            let could_be_doubled = edges.iter().all(|axis| spacing(axis.iter().flatten().copied()) % 2 == 0)
                && edges.iter().any(|[starts, _]| starts.len() > 1);
            draft.warnings.extend((grid.pitch > 1 || could_be_doubled).then_some(Warning::PngCell(grid.pitch as u32)));
            grid
        }
    };
    let centres = |axis: usize, length: usize| (grid.centre[axis]..length).step_by(grid.pitch);
    let mut canvas = Canvas::new(context);
    for (row, y) in centres(1, image.height).zip(0..) {
        for (column, x) in centres(0, image.width).zip(0..) {
            canvas.run(x, y, 1, image.pixels[row * image.width + column])?;
        }
    }
    let anchor = Anchor::Picture(centres(0, image.width).len().into(), centres(1, image.height).len().into());
    Ok(Draft { pattern: canvas.finish(), anchor, ..draft })
}

/// A byte for each pixel: first its lightness, and later 1 for alive.
struct Image {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

/// For x and for y, the places at which live areas start and those at which they end.
type Edges = [[Vec<usize>; 2]; 2];

impl Image {
    fn decode(bytes: &[u8], context: &Context) -> Result<Self, ReadError> {
        let limits = Limits { bytes: usize::try_from(context.memory() / 8).unwrap_or(usize::MAX) };
        let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), limits);
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(failure)?;
        let size = reader.output_buffer_size().ok_or_else(|| failure(DecodingError::LimitsExceeded))?;
        context.spend((size as u64).saturating_mul(2))?;
        let mut samples = vec![0; size];
        let info = reader.next_frame(&mut samples).map_err(failure)?;
        let pixels = samples[..info.buffer_size()].chunks_exact(info.color_type.samples()).map(|pixel| match *pixel {
            [red, green, blue, ref alpha @ ..] => {
                let lightness = (2 * u32::from(red) + 5 * u32::from(green) + u32::from(blue)) / 8;
                (lightness as u8, alpha.first().is_none_or(|&alpha| alpha >= 128))
            }
            _ => (pixel[0], pixel.get(1).is_none_or(|&alpha| alpha >= 128)),
        });
        // What is see-through is the background, even if the cells are white.
        let ink_is_light = pixels.clone().any(|(_, opaque)| !opaque)
            && pixels.clone().all(|(lightness, opaque)| !opaque || lightness >= 128);
        let pixels = pixels.map(|(lightness, opaque)| match (opaque, ink_is_light) {
            (false, _) => 255,
            (true, true) => 0,
            (true, false) => lightness,
        });
        Ok(Self { width: info.width as usize, height: info.height as usize, pixels: pixels.collect() })
    }

    /// Makes the darker half of the shades 1, and the lighter 0.
    fn make_black_and_white(&mut self) -> Result<(), ReadError> {
        let mut counts = [0usize; 256];
        self.pixels.iter().for_each(|&pixel| counts[usize::from(pixel)] += 1);
        let shades: Vec<usize> = (0..256).filter(|&shade| counts[shade] > 0).collect();
        let (darkest, lightest) = (shades[0], shades[shades.len() - 1]);
        let middle = if darkest == lightest { 127 } else { (darkest + lightest) / 2 };
        let quarter = (lightest - darkest) / 4;
        let middling: usize = counts[darkest + quarter..=lightest - quarter].iter().sum();
        if shades.len() > 64 && middling > self.pixels.len() / 4 {
            return Err(ReadError::not_a_pattern(
                "the picture has too many shades to be cells; make it black and white",
            ));
        }
        self.pixels.iter_mut().for_each(|pixel| *pixel = u8::from(usize::from(*pixel) <= middle));
        Ok(())
    }

    /// Whether dark is plainly the background. A pattern that is cropped to its bounds may well be half alive.
    fn is_on_dark(&self) -> bool {
        let dark = self.pixels.iter().filter(|&&pixel| pixel == 1).count();
        let dark_rim =
            self.pixels.chunks(self.width).enumerate().all(|(y, row)| match y == 0 || y == self.height - 1 {
                true => !row.contains(&0),
                false => row[0] == 1 && row[self.width - 1] == 1,
            });
        dark < self.pixels.len()
            && (dark > self.pixels.len() / 4 * 3 && self.pixels.len() > 16 || dark_rim && self.width > 3)
    }

    fn edges(&self) -> Edges {
        let mut marks = [self.width, self.height].map(|length| [vec![false; length + 1], vec![false; length + 1]]);
        let is_alive = |x: usize, y: usize| x < self.width && y < self.height && self.pixels[y * self.width + x] == 1;
        for (x, y) in
            (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y))).filter(|&(x, y)| is_alive(x, y))
        {
            marks[0][0][x] |= !is_alive(x.wrapping_sub(1), y);
            marks[0][1][x + 1] |= !is_alive(x + 1, y);
            marks[1][0][y] |= !is_alive(x, y.wrapping_sub(1));
            marks[1][1][y + 1] |= !is_alive(x, y + 1);
        }
        marks.map(|axis| axis.map(|marks| (0..marks.len()).filter(|&at| marks[at]).collect()))
    }
}

/// Where the cells' centres are, in pixels.
struct Grid {
    pitch: usize,
    centre: [usize; 2],
}

impl Grid {
    /// Cells every `pitch` pixels, `side` of which are painted.
    fn new(pitch: usize, side: usize, edges: &Edges) -> Self {
        Self { pitch, centre: [0, 1].map(|axis| (edges[axis][0].first().unwrap_or(&0) + (side - 1) / 2) % pitch) }
    }

    fn find(image: &Image, edges: &Edges) -> Self {
        let both_axes = |spacing: &dyn Fn(&[Vec<usize>; 2]) -> usize| gcd(spacing(&edges[0]), spacing(&edges[1]));
        let mut touching = both_axes(&|axis| spacing(axis.iter().flatten().copied()));
        let apart = both_axes(&|[starts, ends]| gcd(spacing(starts.iter().copied()), spacing(ends.iter().copied())));
        let Some(side) = edges[0][1].first().zip(edges[0][0].first()).map(|(end, start)| end - start) else {
            return Self::new(1, 1, edges);
        };
        if apart == 0 {
            // One rectangle says little about its cells, so the margins must fit as well.
            touching = [image.width, image.height, edges[0][0][0], edges[1][0][0]].into_iter().fold(touching, gcd);
        }
        if touching >= SMALLEST_CELL {
            Self::new(touching, touching, edges)
        } else if (SMALLEST_CELL..apart).contains(&side) && 2 * side > apart {
            Self::new(apart, side, edges)
        } else {
            Self::new(1, 1, edges)
        }
    }
}

/// The largest step that all of the places are apart by, or 0 if there is only one.
fn spacing(mut places: impl Iterator<Item = usize>) -> usize {
    let first = places.next().unwrap_or(0);
    places.fold(0, |step, place| gcd(step, place.abs_diff(first)))
}

fn failure(error: DecodingError) -> ReadError {
    match error {
        DecodingError::IoError(_) => ReadError::cut_short("the picture is incomplete"),
        DecodingError::LimitsExceeded => ReadError::too_large("the picture is too large for this machine's memory"),
        other => ReadError::malformed(format!("the picture is damaged: {other}")),
    }
}
