//! Writing an animated GIF. A frame holds only the rectangle that differs from the frame before.

use std::io::{self, Write};
use std::mem;
use std::ops::Range;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::palette::Palette;

pub(super) struct Gif {
    /// It writes to a buffer, because the real output is borrowed for only one frame at a time.
    encoder: Option<Encoder<Vec<u8>>>,
    /// The size of the palette in the file's header. A frame that needs more colours carries its own.
    shared_palette: usize,
    previous: Vec<u8>,
    fps: f64,
    frames: u32,
}

impl Gif {
    pub(super) fn new(fps: f64) -> Self {
        Self { encoder: None, shared_palette: 0, previous: Vec::new(), fps, frames: 0 }
    }

    pub(super) fn write_frame(
        &mut self,
        out: &mut dyn Write,
        [width, height]: [u32; 2],
        pixels: Vec<u8>,
        palette: &Palette,
        is_last: bool,
    ) -> io::Result<()> {
        let mut encoder = match self.encoder.take() {
            Some(encoder) => encoder,
            None => {
                self.shared_palette = palette.bytes().len();
                let encoder = Encoder::new(Vec::new(), width as u16, height as u16, palette.bytes());
                let mut encoder = encoder.map_err(io::Error::other)?;
                encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
                encoder
            }
        };
        let width = width as usize;
        let (columns, rows) = changed(&mem::take(&mut self.previous), &pixels, width);
        let lines: Vec<_> = rows.clone().map(|row| &pixels[row * width..][columns.clone()]).collect();
        let frame = Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            buffer: lines.concat().into(),
            palette: (palette.bytes().len() > self.shared_palette).then(|| palette.bytes().to_vec()),
            delay: self.next_delay(),
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        self.previous = pixels;
        if is_last {
            return out.write_all(&encoder.into_inner().map_err(io::Error::other)?);
        }
        out.write_all(&mem::take(self.encoder.insert(encoder).get_mut()))
    }

    /// In hundredths of a second. Rounding the total time, and not each delay, keeps the average rate right.
    fn next_delay(&mut self) -> u16 {
        let clock = |frames: u32| (f64::from(frames) * 100.0 / self.fps).round();
        self.frames += 1;
        (clock(self.frames) - clock(self.frames - 1)) as u16
    }
}

/// The columns and rows that hold every difference, and at least one pixel.
fn changed(before: &[u8], after: &[u8], width: usize) -> (Range<usize>, Range<usize>) {
    if before.is_empty() {
        return (0..width, 0..after.len() / width);
    }
    let lines =
        before.chunks(width).zip(after.chunks(width)).enumerate().filter(|(_, (before, after))| before != after);
    let spans = lines.filter_map(|(row, (before, after))| {
        let differs = |&column: &usize| before[column] != after[column];
        Some(((0..width).find(differs)?..(0..width).rfind(differs)? + 1, row..row + 1))
    });
    let union = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    spans.reduce(|a, b| (union(a.0, b.0), union(a.1, b.1))).unwrap_or((0..1, 0..1))
}
