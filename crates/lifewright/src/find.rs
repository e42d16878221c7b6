//! `lifewright find`: every place where a part occurs, in any orientation and phase.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::ValueHint;
use lifewright_core::analysis::{self, Occurrence};
use lifewright_core::{Budget, Format, Int};
use lifewright_session::{counted, json};
use serde_json::json;

use crate::error::{Context, Result};
use crate::output::{self, PatternFile};
use crate::overwrite::{self, Content};
use crate::source::{self, OnePattern, PatternOptions};
use crate::terminal::{Stream, safe};
use crate::{interrupt, values};

#[derive(clap::Args, Debug)]
#[command(mut_args = source::hide_random, after_help = "Examples:
  lifewright find snark circuit.rle
  lifewright find glider circuit.mc --json
  lifewright find old.rle circuit.rle --replace new.rle -o better.rle")]
pub struct Args {
    /// What to find: a file, - for standard input, a name from `lifewright patterns`, or an apgcode
    #[arg(conflicts_with = "random", value_hint = ValueHint::FilePath)]
    part: OsString,
    /// Where to find it. --board, --edges and --entry are for this one
    #[arg(conflicts_with = "random", value_hint = ValueHint::FilePath)]
    whole: OsString,
    /// Puts this pattern in each place, turned and run on as the part is there
    #[arg(long, value_name = "NEW", requires = "output", value_hint = ValueHint::FilePath)]
    replace: Option<OsString>,
    /// Saves the result of --replace; with - it goes to standard output, and the list to standard error
    #[arg(short, long, value_name = "FILE", requires = "replace", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// The format to save in [default: from the extension, or rle]
    #[arg(long, requires = "output", value_parser = values::Formats(Format::WRITABLE))]
    format: Option<Format>,
    /// Prints one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: PatternOptions,
}

pub fn main(args: Args) -> Result<()> {
    source::check_one_stdin([&args.part, &args.whole].into_iter().chain(&args.replace))?;
    let out = args.output.as_deref().map(|path| PatternFile::new(path, args.format)).transpose()?;
    let load = |name: &OsString, options: PatternOptions, content| {
        let asked = OnePattern { pattern: Some(name.clone()), options };
        let input = asked.load()?;
        out.iter().try_for_each(|out| overwrite::check_input(&out.path, content, &asked, &input))?;
        Result::<_>::Ok(input.document)
    };
    let part = load(&args.part, args.options.for_a_part(), Content::Other)?;
    let whole = load(&args.whole, args.options.clone(), Content::Pattern)?;
    let new = args.replace.as_ref().map(|new| load(new, args.options.for_a_part(), Content::Other)).transpose()?;

    let found = analysis::occurrences(&part, &whole, &Budget::unlimited())?;
    if let Some((out, new)) = out.as_ref().zip(new) {
        out.save(
            &found.replace(&new).about("cannot replace it")?,
            &Budget::unlimited().with_cancel(&interrupt::watch()),
        )?;
    }
    let is_stdout_taken = out.as_ref().is_some_and(|out| output::is_stdout(&out.path));
    let stream = if is_stdout_taken { Stream::Stderr } else { Stream::Stdout };
    if args.json {
        let places: Vec<_> = found.places().iter().map(place).collect();
        return stream.json(&json!({"count": places.len(), "places": places}));
    }
    stream.line(format_args!("Found in {}", counted(&Int::from(found.places().len()), "place")))?;
    for places in found.places().chunks(1000) {
        stream.line(places.iter().map(describe).collect::<Vec<_>>().join("\n"))?;
    }
    out.iter()
        .filter(|_| !is_stdout_taken)
        .try_for_each(|out| say!("Replaced, and saved as {}", safe(out.path.display())))
}

fn place(place: &Occurrence) -> serde_json::Value {
    let orientation = place.orientation();
    json!({"bounds": json::bounds(&place.bounds()), "flipped": orientation.is_flipped(), "degrees": orientation.degrees(), "phase": place.phase()})
}

fn describe(place: &Occurrence) -> String {
    let phase = Some(place.phase()).filter(|&phase| phase > 0).map(|phase| format!(", in phase {phase}"));
    format!(
        "  x = {}, y = {}: {}{}",
        place.bounds().x(),
        place.bounds().y(),
        place.orientation(),
        phase.unwrap_or_default()
    )
}
