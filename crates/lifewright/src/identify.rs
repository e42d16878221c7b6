//! `lifewright identify`: what a pattern is, and what becomes of it.

use std::ffi::OsString;

use clap::ValueHint;
use lifewright_core::analysis::{Identification, Identifier, Kind, Tally};
use lifewright_core::{Cancel, Document, Int};
use lifewright_session::json;

use crate::error::{Context, Error, Result};
use crate::progress::Bar;
use crate::source::PatternOptions;
use crate::terminal::{Stream, safe};
use crate::values;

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
    if args.patterns.is_empty() {
        let document = args.options.load_random()?;
        return report(document.name().unwrap_or_default(), &document, &args);
    }
    let mut outcome = Ok(());
    for pattern in &args.patterns {
        match args.options.load(pattern).and_then(|input| report(&pattern.to_string_lossy(), &input.document, &args)) {
            Err(error @ Error::Failed(_)) => {
                error.show();
                outcome = Err(Error::Reported);
            }
            other => other?,
        }
    }
    outcome
}

fn report(source: &str, document: &Document, args: &Args) -> Result<()> {
    let answer = identify(source, document, args).about(source)?;
    if args.json {
        Stream::Stdout.json(&json::identification(source, document, &answer))
    } else if args.patterns.len() > 1 {
        say!("{}: {answer}", safe(source))
    } else {
        args.options.is_random().then(|| say!("{source}")).transpose()?;
        say!("{answer}")?;
        details(&answer).iter().try_for_each(|line| say!("  {line}"))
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
    let mut lines: Vec<String> = facts.into_iter().map(|(label, fact)| format!("{label:<11} {fact}")).collect();
    if answer.apgcode().is_none() || answer.census().iter().map(Tally::count).sum::<u64>() > 1 {
        let width = answer.census().iter().map(|tally| tally.species().to_string().chars().count()).max().unwrap_or(0);
        for tally in answer.census() {
            let (count, species) = (Int::from(tally.count()), tally.species());
            let line = format!("{count:>#10}  {species:<width$}  {}", species.apgcode().unwrap_or_default());
            lines.push(line.trim_end().to_owned());
        }
    }
    lines
}
