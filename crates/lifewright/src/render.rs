//! `lifewright render`: a PNG or SVG picture, or an animated GIF.

use std::path::PathBuf;

use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lifewright_core::{Int, Progress, Rect};
use lifewright_session::Theme;
use lifewright_session::export::{Export, ExportError, ExportOptions, PictureFormat, Size, Summary};

use crate::error::{Error, Result};
use crate::output::{self, Sink};
use crate::overwrite::{self, Content};
use crate::progress::Bar;
use crate::source::OnePattern;
use crate::{interrupt, values};

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  lifewright render pulsar -o pulsar.gif
  lifewright render langtons-ant -g 11000 --theme light -o ant.png
  lifewright render acorn -g 5206 --graph --caption \"The acorn\" -o acorn.png
  lifewright render r-pentomino --frames 220 --every 5 --theme trails -o r.gif")]
pub struct Args {
    /// The picture to save: a .png, an .svg or an animated .gif, or - for standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The kind of picture [default: from the extension]
    #[arg(long, ignore_case = true, value_parser = one_of(&PictureFormat::ALL, PictureFormat::extension))]
    format: Option<PictureFormat>,
    /// The steps to take first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = values::natural)]
    generations: Int,
    /// The picture's size in pixels [default: fit for a slide]
    #[arg(long, value_name = "WxH", value_parser = values::size, conflicts_with = "cell")]
    size: Option<values::Size>,
    /// The side of a cell in pixels
    #[arg(long, value_name = "PX", value_parser = values::count::<u64>)]
    cell: Option<u64>,
    /// The cells to show, from the top-left one [default: the whole pattern and a margin]
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    region: Option<Rect>,
    /// The colours
    #[arg(long, value_name = "NAME", ignore_case = true, default_value_t, value_parser = one_of(&Theme::ALL, Theme::name))]
    theme: Theme,
    /// Leave out the grid lines
    #[arg(long)]
    no_grid: bool,
    /// Words to put below the cells
    #[arg(long, value_name = "TEXT", value_hint = ValueHint::Other)]
    caption: Option<String>,
    /// Put the generation below the cells
    #[arg(long)]
    show_generation: bool,
    /// Draw the population over time below the cells, from the pattern as it is given to the last frame
    #[arg(long)]
    graph: bool,
    #[command(flatten)]
    animation: Animation,
    #[command(flatten)]
    pattern: OnePattern,
}

#[derive(clap::Args, Debug, Default, PartialEq)]
#[command(next_help_heading = "Animation")]
struct Animation {
    /// The number of frames [default: one period if the pattern repeats, or else up to 200]
    #[arg(long, value_name = "N", value_parser = values::count::<u64>)]
    frames: Option<u64>,
    /// The generations from one frame to the next [default: 1, or more in a very long loop]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    every: Option<Int>,
    /// Frames a second, up to 50 [default: from 2.5 for a short loop to 20]
    #[arg(long, value_name = "N")]
    fps: Option<f64>,
    /// Move the view with the pattern, as a loop does by itself
    #[arg(long)]
    follow: bool,
}

pub fn main(args: Args) -> Result<()> {
    let options = args.export_options()?;
    output::check(&args.output)?;
    let input = args.pattern.load()?;
    overwrite::check_input(&args.output, Content::Other, &args.pattern, &input)?;
    let mut export = Export::new(&input.document, &options)?;
    drop(input);
    let (cancel, mut bar, mut sink) = (interrupt::watch(), Bar::start(), Sink::open(&args.output)?);
    loop {
        match export.work(&mut sink, &bar.slice(&cancel)) {
            Ok(Progress::Done) => break,
            Ok(Progress::Paused) if cancel.is_cancelled() => return Err(Error::Interrupted),
            Ok(Progress::Paused) => {}
            Err(ExportError::Io(error)) => return Err(sink.failure(error)),
            Err(error) => return Err(error.into()),
        }
        let doing = if export.progress().is_some() { "drawing" } else { "running the pattern" };
        bar.set(export.progress().unwrap_or(0.0), || doing.into());
    }
    drop(bar);
    sink.commit()?;
    match export.summary().filter(|_| !output::is_stdout(&args.output)) {
        Some(summary) => say!("Saved {}: {}", crate::terminal::safe(args.output.display()), describe(&summary)),
        None => Ok(()),
    }
}

impl Args {
    fn export_options(&self) -> Result<ExportOptions> {
        let format = self.format.or(PictureFormat::from_name(&self.output)).ok_or_else(|| {
            Error::Usage(format!(
                "{}: end the name in .png, .svg or .gif, or choose with --format",
                self.output.display()
            ))
        })?;
        if format != PictureFormat::Gif && self.animation != Animation::default() {
            return Err(Error::Usage("--frames, --every, --fps and --follow are for animations: save as .gif".into()));
        }
        let Animation { frames, ref every, fps, follow } = self.animation;
        let size = self
            .size
            .map(|values::Size { width, height }| Size::Pixels { width, height })
            .or(self.cell.map(Size::Cell));
        let options = ExportOptions {
            format,
            theme: self.theme,
            grid: !self.no_grid,
            size: size.unwrap_or_default(),
            region: self.region.clone(),
            generations: self.generations.clone(),
            frames,
            every: every.clone(),
            fps,
            follow,
            caption: self.caption.clone(),
            shows_generation: self.show_generation,
            shows_graph: self.graph,
            engine: self.pattern.options.machine.options(),
        };
        options.check()?;
        Ok(options)
    }
}

fn describe(summary: &Summary) -> String {
    let Summary { width, height, frames, first_generation: first, last_generation: last, loops } = summary;
    match (frames, loops) {
        (1, _) => format!("{width}x{height} pixels, generation {first:#}"),
        (_, true) => format!("{width}x{height} pixels, a loop of {frames} frames"),
        (_, false) => format!("{width}x{height} pixels, {frames} frames of generations {first:#} to {last:#}"),
    }
}

/// Takes one of `all` by its name, and lists the names in help and completions.
fn one_of<T: Copy + Send + Sync>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&choice| name(choice))).try_map(move |given| {
        all.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(&given)).ok_or("it is not in the list")
    })
}

fn region(text: &str) -> Result<Rect, String> {
    let number = |text: &str| text.parse::<Int>().map_err(|error| error.to_string());
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, y, width, height] => {
            Ok(Rect::new(number(x)?, number(y)?, values::positive(width)?, values::positive(height)?))
        }
        _ => Err("expected X,Y,WIDTH,HEIGHT, such as -50,-50,100,100".into()),
    }
}
