//! What to export, and what may be refused.

use std::io;
use std::ops::RangeInclusive;
use std::path::Path;

use lifewright_core::{Int, Options, Rect, RunError};

use super::font;
use crate::theme::Theme;

const MAX_SIDE: u32 = 16_384;
const MAX_PIXELS: u32 = 8192 * 8192;
const MAX_CELL: u64 = 1024;
const MAX_CAPTION: usize = 1000;
const MAX_FRAMES: u32 = 100_000;

/// A GIF counts time in hundredths of a second, and viewers slow down a delay of less than two.
const FPS: RangeInclusive<f64> = 0.01..=50.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Svg,
    /// Animated.
    Gif,
}

impl PictureFormat {
    pub const ALL: [Self; 3] = [Self::Png, Self::Svg, Self::Gif];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        }
    }

    /// The format that a file's extension names.
    pub fn from_name(name: impl AsRef<Path>) -> Option<Self> {
        let extension = name.as_ref().extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Size {
    /// A size that suits a slide.
    #[default]
    Auto,
    /// Exactly this many pixels, with the pattern fitted inside.
    Pixels { width: u64, height: u64 },
    /// This many pixels a cell, and as large as that makes it.
    Cell(u64),
}

/// How a pattern becomes a picture. What is left as `None` is chosen to suit the pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct ExportOptions {
    pub format: PictureFormat,
    pub theme: Theme,
    /// Whether to draw grid lines where the cells are large enough.
    pub grid: bool,
    pub size: Size,
    /// The cells to show, in place of the whole pattern and a margin.
    pub region: Option<Rect>,
    /// The steps to take before the picture, or before a GIF's first frame.
    pub generations: Int,
    /// The number of frames in a GIF. Without it, a pattern that repeats gives a loop.
    pub frames: Option<u64>,
    /// The generations from one frame to the next.
    pub every: Option<Int>,
    /// Frames a second.
    pub fps: Option<f64>,
    /// Whether the view moves with the pattern. In a loop it does so anyway.
    pub follow: bool,
    /// Words below the cells.
    pub caption: Option<String>,
    pub shows_generation: bool,
    /// Whether to draw the population below the cells, from the pattern as it is given to the last frame.
    pub shows_graph: bool,
    pub engine: Options,
}

impl ExportOptions {
    pub fn new(format: PictureFormat) -> Self {
        Self {
            format,
            theme: Theme::default(),
            grid: true,
            size: Size::Auto,
            region: None,
            generations: Int::ZERO,
            frames: None,
            every: None,
            fps: None,
            follow: false,
            caption: None,
            shows_generation: false,
            shows_graph: false,
            engine: Options::default(),
        }
    }

    /// Checks the limits that do not depend on the pattern.
    pub fn check(&self) -> Result<(), ExportError> {
        match self.size {
            Size::Auto => {}
            Size::Pixels { width, height } => _ = checked_size(width.into(), height.into())?,
            Size::Cell(1..=MAX_CELL) => {}
            Size::Cell(_) => return Err(ExportError::Cell),
        }
        if self.frames.is_some_and(|frames| !(1..=MAX_FRAMES.into()).contains(&frames)) {
            return Err(ExportError::Frames);
        }
        if self.every.as_ref().is_some_and(|every| *every < 1) {
            return Err(ExportError::Every);
        }
        if self.fps.is_some_and(|fps| !FPS.contains(&fps)) {
            return Err(ExportError::Fps);
        }
        let caption = self.caption.as_deref().unwrap_or_default();
        if caption.chars().count() > MAX_CAPTION {
            return Err(ExportError::LongCaption);
        }
        if let Some(letter) =
            font::missing(&caption.replace(char::is_whitespace, " ")).filter(|_| self.format != PictureFormat::Svg)
        {
            return Err(ExportError::Letter(letter));
        }
        if self.generations < 0 {
            return Err(RunError::Backwards.into());
        }
        Ok(())
    }
}

/// The width and height of a picture, if it can be made.
pub(super) fn checked_size(width: Int, height: Int) -> Result<(u32, u32), ExportError> {
    let side = |side: &Int| side.to_u64().filter(|side| (1..=MAX_SIDE.into()).contains(side)).map(|side| side as u32);
    let size = side(&width).zip(side(&height)).filter(|(width, height)| width * height <= MAX_PIXELS);
    size.ok_or(ExportError::Size { width, height })
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(
        "a picture of {width:#} × {height:#} pixels cannot be made: a side may be 1 to {:#}, and the whole {} megapixels",
        Int::from(MAX_SIDE),
        MAX_PIXELS / 1_000_000
    )]
    Size { width: Int, height: Int },
    #[error("a cell may be 1 to {:#} pixels wide", Int::from(MAX_CELL))]
    Cell,
    #[error("a GIF may have 1 to {:#} frames", Int::from(MAX_FRAMES))]
    Frames,
    #[error("a caption may have at most {:#} characters", Int::from(MAX_CAPTION))]
    LongCaption,
    #[error("the font of a PNG or a GIF has Latin, Greek and Cyrillic letters, but not {0:?}; an SVG can show any")]
    Letter(char),
    #[error("the caption and the graph take {0} pixels, which leaves no room for the cells")]
    NoRoom(u32),
    #[error("a graph needs some generations to span: make an animation, or a picture of a later generation")]
    NothingToGraph,
    #[error("frames must be at least one generation apart")]
    Every,
    #[error("a GIF can show {} to {} frames a second", FPS.start(), FPS.end())]
    Fps,
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Io(#[from] io::Error),
}
