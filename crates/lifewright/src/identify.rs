//! `lifewright identify`: what a pattern is, and what becomes of it.

use std::ffi::OsString;

use clap::ValueHint;
use lifewright_core::analysis::{Identification, Identifier, Kind, Species, Tally};
use lifewright_core::{Cancel, Document, Int};
use lifewright_session::json;
use lifewright_session::store::{self, MyPatterns, OwnNames};

use crate::error::{Context, Error, Result};
use crate::progress::Bar;
use crate::source::PatternOptions;
use crate::terminal::{Stream, safe};
use crate::values;

/// The places that are shown for each kind of object. The JSON has them all.
const MOST_PLACES: usize = 3;
/// A longer apgcode does not widen its column.
const WIDEST_CODE: usize = 20;

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  lifewright identify r-pentomino
  lifewright identify *.rle --json
  lifewright identify --random 64x24 --edges walls")]
pub struct Args {
    /// Files, - for standard input, names from `lifewright patterns`, apgcodes, or soup:SEED:NUMBER
    #[arg(value_name = "PATTERN", conflicts_with = "random", value_hint = ValueHint::FilePath)]
    patterns: Vec<OsString>,
    /// The most generations to try [default: as many as some tens of seconds of computing allow]
    #[arg(long, value_name = "N", value_parser = values::natural, allow_negative_numbers = true)]
    limit: Option<Int>,
    /// Print one line of JSON for each pattern
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: PatternOptions,
}

pub fn main(args: Args) -> Result<()> {
    let mut names = OwnNames::new(MyPatterns::new(store::user_storage()));
    if args.patterns.is_empty() {
        let document = args.options.load_random()?.document;
        return report(document.name().unwrap_or_default(), None, &document, &mut names, &args);
    }
    let mut outcome = Ok(());
    for pattern in &args.patterns {
        let source = pattern.to_string_lossy();
        for (entry, document) in args.options.load_all(pattern).unwrap_or_else(|error| vec![(None, Err(error))]) {
            match document.and_then(|document| report(&source, entry.as_deref(), &document, &mut names, &args)) {
                Err(error @ Error::Failed(_)) => outcome = Err(error.shown()),
                other => other?,
            }
        }
    }
    outcome
}

fn report(source: &str, entry: Option<&str>, document: &Document, names: &mut OwnNames, args: &Args) -> Result<()> {
    let label = entry.iter().fold(source.to_owned(), |source, entry| format!("{source}: {entry}"));
    let answer = names.name(identify(&label, document, args).about(&label)?, document.rule());
    if args.json {
        Stream::Stdout.json(&json::identification(source, entry, document, &answer))
    } else if args.patterns.len() > 1 || entry.is_some() {
        say!("{}", safe(format!("{label}: {answer}")))
    } else {
        args.options.is_random().then(|| say!("{source}")).transpose()?;
        say!("{}", safe(answer.to_string()))?;
        details(&answer).iter().try_for_each(|line| say!("  {}", safe(line)))
    }
}

fn identify(source: &str, document: &Document, args: &Args) -> Result<Identification> {
    let identifier = Identifier::new(document).with_options(args.options.machine.options());
    let mut identifier = args.limit.iter().fold(identifier, Identifier::with_limit);
    // Nothing is worth keeping on Ctrl-C, so it is left to end the process.
    let (mut bar, cancel) = (Bar::start(), Cancel::new());
    loop {
        if let Some(answer) = identifier.work(&bar.slice(&cancel))? {
            return Ok(answer);
        }
        bar.set(identifier.progress(), || format!("{source}: generation {:#}", identifier.generation()));
    }
}

/// The facts that the one-sentence answer leaves out.
fn details(answer: &Identification) -> Vec<String> {
    let mut facts = Vec::new();
    facts.extend(answer.apgcode().map(|code| ("apgcode", code.to_owned())));
    facts.extend(answer.speed().and(answer.displacement()).map(|(dx, dy)| ("moves by", format!("({dx}, {dy})"))));
    facts.extend(
        answer.period().filter(|_| answer.kind() == Kind::Settles).map(|period| ("period", format!("{period:#}"))),
    );
    match answer.population_range() {
        _ if answer.kind() == Kind::Settles => facts.push(("population", format!("{:#}", answer.population()))),
        Some((least, most)) if least != most => facts.push(("population", format!("{least:#} to {most:#}"))),
        Some((least, _)) if answer.kind() != Kind::StillLife => facts.push(("population", format!("{least:#}"))),
        _ => {}
    }
    facts.extend(answer.heat().filter(|&heat| heat > 0.0).map(|heat| ("heat", format!("{heat:.1}"))));
    facts.extend(answer.rule_range().map(|(least, greatest)| ("rules", format!("{least} to {greatest}"))));
    let mut lines: Vec<String> = facts.into_iter().map(|(label, fact)| format!("{label:<11} {fact}")).collect();
    if answer.apgcode().is_none() || answer.census().iter().map(Tally::count).sum::<u64>() > 1 {
        let widest = |text: fn(&Species) -> String| {
            answer.census().iter().map(|tally| text(tally.species()).chars().count()).max().unwrap_or(0)
        };
        let names = widest(Species::to_string);
        let codes = widest(|species| species.apgcode().unwrap_or_default().into()).min(WIDEST_CODE);
        for tally in answer.census() {
            let (count, species) = (Int::from(tally.count()), tally.species());
            let (code, places) = (species.apgcode().unwrap_or_default(), whereabouts(tally, answer));
            lines.push(format!("{count:>#10}  {species:<names$}  {code:<codes$}  {places}").trim_end().to_owned());
        }
    }
    lines
}

/// Where the objects lie, or which way they are sent.
fn whereabouts(tally: &Tally, answer: &Identification) -> String {
    let streams: Vec<_> = answer.streams().iter().filter(|stream| stream.species() == tally.species()).collect();
    if let [stream] = streams[..] {
        return format!("heading {}", stream.direction());
    } else if !streams.is_empty() {
        let each = streams.iter().map(|stream| format!("{} heading {}", stream.count(), stream.direction()));
        return each.collect::<Vec<_>>().join(", ");
    }
    let places = tally.places().iter().zip(tally.directions()).take(MOST_PLACES).map(|(place, direction)| {
        direction.iter().fold(format!("({}, {})", place.x(), place.y()), |place, way| format!("{place} heading {way}"))
    });
    let places = places.collect::<Vec<_>>().join(", ");
    match tally.places().len() {
        0 => places,
        1..=MOST_PLACES => format!("at {places}"),
        all => format!("at {places} and {:#} more", Int::from(all - MOST_PLACES)),
    }
}
