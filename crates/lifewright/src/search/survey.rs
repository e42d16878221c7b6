//! `lifewright survey`: a line on each of some rules.

use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use lifewright_core::analysis::{Survey, Symmetry};
use lifewright_core::{Budget, Int, Rule};
use lifewright_session::{counted, json};

use crate::error::{Context, Error, Result};
use crate::source::{self, RuleFolders};
use crate::terminal::{Stream, safe};
use crate::{memory, values};

/// The objects that are named in each group. The JSON has them all.
const MOST_NAMED: usize = 4;

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  lifewright survey Life HighLife Seeds B3/S2-i34q
  lifewright survey --input rules.txt --json")]
pub struct Args {
    /// Rules with two states, or Generations rules
    #[arg(value_name = "RULE", required_unless_present = "input", value_hint = ValueHint::Other)]
    rules: Vec<String>,
    /// More rules, one on each line; - is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    input: Option<PathBuf>,
    /// How many soups to run in each rule
    #[arg(long, value_name = "N", value_parser = values::count::<u64>, default_value = "1000")]
    soups: u64,
    /// The most time for each rule, such as 10s
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    time: Option<Duration>,
    /// The seed of the soups
    #[arg(long, value_name = "TEXT", default_value = "lifewright", value_hint = ValueHint::Other)]
    seed: String,
    /// Catagolue's name for the kind of soup
    #[arg(long, value_name = "NAME", default_value = "C1", value_hint = ValueHint::Other)]
    symmetry: Symmetry,
    #[command(flatten)]
    rule_folders: RuleFolders,
    /// Print one line of JSON for each rule
    #[arg(long)]
    json: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::count::<usize>)]
    threads: Option<usize>,
}

pub fn main(args: Args) -> Result<()> {
    let (sources, mut rules) = (args.rule_folders.sources()?, args.rules.clone());
    if let Some(path) = &args.input {
        let ((name, mut input), mut bytes) = (source::open_stream(path)?, Vec::new());
        input.read_to_end(&mut bytes).about(&name)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let listed = text.split(['\r', '\n']).filter_map(|line| line.split('#').next());
        rules.extend(listed.map(str::trim).filter(|rule| !rule.is_empty()).map(str::to_owned));
        if rules.is_empty() {
            return Err(Error::Failed(format!("{name} has no rules")));
        }
    }
    let width = rules.iter().map(|rule| rule.chars().count()).max().unwrap_or(0);
    let mut outcome = Ok(());
    for name in &rules {
        let rule = memory::while_reading(|| Rule::parse_in(name, &sources)).map_err(Error::from);
        match rule.and_then(|rule| survey(&rule, &args)).about(name) {
            Ok(survey) if args.json => Stream::Stdout.json(&json::survey(name, &survey))?,
            Ok(survey) => say!("{:<width$}  {}", safe(name), line(&survey, args.soups))?,
            Err(error) => outcome = Err(error.shown()),
        }
    }
    outcome
}

fn survey(rule: &Rule, args: &Args) -> Result<Survey> {
    let mut survey = Survey::new(rule, &args.seed, args.soups, args.symmetry)?.with_threads(args.threads.unwrap_or(0));
    let _ = survey.work(&args.time.into_iter().fold(Budget::unlimited(), Budget::with_time))?;
    Ok(survey)
}

fn line(survey: &Survey, soups: u64) -> String {
    let (objects, census) = (survey.objects(), survey.census());
    let group = |(prefix, heading): (&str, &str)| {
        let names: Vec<_> = objects.iter().filter(|(code, _)| code.starts_with(prefix)).collect();
        let named: Vec<_> = names.iter().take(MOST_NAMED).map(|(code, name)| name.unwrap_or(code)).collect();
        let more = names.len() - named.len();
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        (!names.is_empty()).then(|| format!("{heading}: {}{more}", named.join(", ")))
    };
    let groups = [("xq", "ships"), ("xp", "oscillators"), ("yl", "growth")];
    let mut parts: Vec<_> = groups.into_iter().filter_map(group).collect();
    if parts.is_empty() {
        parts.push("no ships or oscillators".into());
    }
    parts.extend((census.unsettled() > 0).then(|| format!("{:#} did not settle", Int::from(census.unsettled()))));
    parts.extend(
        (1..soups).contains(&census.soups()).then(|| format!("in {}", counted(&census.soups().into(), "soup"))),
    );
    format!("{:<8}  {}", survey.behaviour().name(), parts.join("; "))
}
