//! `lifewright diff`: whether two patterns are the same, and where they differ.

use std::ffi::OsString;

use clap::ValueHint;
use lifewright_core::analysis::{self, Comparison};
use lifewright_core::{Budget, Document, EditError, Int, Pattern, Rect};
use lifewright_session::{counted, json};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::sketch;
use crate::source::{self, Input, PatternOptions};
use crate::terminal::{Stream, safe};

/// The cells that are listed for each side.
const MOST_SHOWN: usize = 8;
const MOST_IN_JSON: usize = 10_000;
/// A picture of only the differences has so many cells around them.
const MARGIN: u32 = 4;

#[derive(clap::Args, Debug)]
#[command(mut_args = source::hide_random, after_help = "The exit status is 0 if they are the same, 1 if they differ, and 2 after an error.

Examples:
  lifewright diff mine.rle \"Gosper glider gun\"
  lifewright diff answer.txt pupil.txt --exact")]
pub struct Args {
    /// A file, - for standard input, a name from `lifewright patterns`, or an apgcode. Places are given as in this one
    #[arg(conflicts_with = "random", value_hint = ValueHint::FilePath)]
    a: OsString,
    /// The other, which is run, turned and moved to fit
    #[arg(conflicts_with = "random", value_hint = ValueHint::FilePath)]
    b: OsString,
    /// Compares them as they lie: nothing is run, turned or moved
    #[arg(long)]
    exact: bool,
    /// Prints one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: PatternOptions,
}

pub fn main(args: Args) -> Result<()> {
    match diff(&args) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Error::Reported),
        // The status 1 is taken.
        Err(Error::Failed(message)) => Err(Error::Usage(message)),
        Err(other) => Err(other),
    }
}

fn diff(args: &Args) -> Result<bool> {
    source::check_one_stdin([&args.a, &args.b])?;
    let inputs = [args.options.load(&args.a)?, args.options.load(&args.b)?];
    let [a, b] = [on_grid_of(&inputs[0], &inputs[1]), on_grid_of(&inputs[1], &inputs[0])];
    let names = [&args.a, &args.b].map(|name| safe(source::stream_name(name.as_ref())));
    let worlds = [(&a, &inputs[0]), (&b, &inputs[1])].map(|(document, input)| world(document, input, args.exact));
    let has_grid = [&a, &b].iter().any(|document| !document.rule().topology().is_endless());
    let fit = match &worlds {
        [Some(one), Some(other)] if has_grid && one != other => {
            Err(format!("The boards differ: {} has {one}, and {} has {other}", names[0], names[1]))
        }
        _ => match if args.exact {
            Comparison::in_place(&a, &b)
        } else {
            analysis::compare(&a, &b, &Budget::unlimited())
        } {
            Err(EditError::DifferentRules(..)) => {
                Err(format!("The rules differ: {} is in {}, and {} is in {}", names[0], a.rule(), names[1], b.rule()))
            }
            fit => Ok(fit?),
        },
    };
    let printed = match &fit {
        _ if args.json => Stream::Stdout.json(&to_json(fit.as_ref().ok(), [&a, &b])),
        Ok(fit) => say!("{}", describe(fit, &names, a.rule().topology().rect()).join("\n")),
        Err(cause) => say!("{}", safe(cause)),
    };
    // The answer is in the status, so it counts even if nobody reads on.
    match printed {
        Ok(()) | Err(Error::ClosedPipe) => Ok(fit.is_ok_and(|fit| fit.is_same())),
        Err(error) => Err(error),
    }
}

/// The board that a pattern is on, in words. One on the endless plane can be compared with any, unless it is to be a whole picture.
fn world(document: &Document, input: &Input, is_exact: bool) -> Option<String> {
    let (grid, picture) = (document.rule().topology(), input.picture.as_ref().filter(|_| is_exact));
    match grid.is_endless() {
        true => picture.map(|picture| format!("a picture of {}x{}", picture.width(), picture.height())),
        false => Some(format!("the grid {grid}")),
    }
}

/// A picture that names no grid lies on the other's, if it has just that size.
fn on_grid_of(input: &Input, other: &Input) -> Document {
    let (document, grid) = (input.document.clone(), other.document.rule().topology());
    let has_same_size =
        |(picture, board): &(Rect, Rect)| (picture.width(), picture.height()) == (board.width(), board.height());
    let placed = input.picture.clone().zip(grid.rect()).filter(has_same_size).and_then(|(picture, board)| {
        let cells = document.pattern().translate(board.x() - picture.x(), board.y() - picture.y());
        Some(document.clone().with_pattern(cells).with_rule(document.rule().clone().with_topology(grid).ok()?))
    });
    placed.unwrap_or(document)
}

/// The cells that only the first has in that state, and those that only the second has.
fn differences(fit: &Comparison) -> [Pattern; 2] {
    let (first, second) = fit.patterns();
    [first.unlike(second), second.unlike(first)]
}

fn to_json(fit: Option<&Comparison>, documents: [&Document; 2]) -> Value {
    let side = |cells: Pattern| {
        let listed = cells
            .cells()
            .take(MOST_IN_JSON)
            .map(|cell| json!({"x": cell.x.to_string(), "y": cell.y.to_string(), "state": cell.state}));
        json!({"count": cells.population().to_string(), "bounds": cells.bounds().as_ref().map(json::bounds), "cells": listed.collect::<Value>()})
    };
    let [only_a, only_b] = fit.map(|fit| differences(fit).map(side)).unwrap_or_default();
    json!({
        "same": fit.is_some_and(Comparison::is_same),
        "rules": documents.map(|document| document.rule().to_string()),
        "phase": fit.map(Comparison::phase),
        "flipped": fit.map(|fit| fit.orientation().is_flipped()),
        "degrees": fit.map(|fit| fit.orientation().degrees()),
        "dx": fit.map(|fit| fit.shift().0.to_string()),
        "dy": fit.map(|fit| fit.shift().1.to_string()),
        "only_a": only_a,
        "only_b": only_b,
    })
}

fn describe(fit: &Comparison, names: &[String; 2], board: Option<Rect>) -> Vec<String> {
    let mut lines = vec![format!("{}{}", if fit.is_same() { "The same" } else { "They differ" }, fitting(fit, names))];
    let sides = differences(fit);
    for ((cells, name), sign) in sides.iter().zip(names).zip(['-', '+']).filter(|((cells, _), _)| !cells.is_empty()) {
        let listed: Vec<_> = cells.cells().take(MOST_SHOWN).map(|cell| format!("({}, {})", cell.x, cell.y)).collect();
        let more = if cells.population() > MOST_SHOWN { " and more" } else { "" };
        lines.push(format!(
            "{sign} {} only in {name}: {}{more}",
            counted(&cells.population(), "cell"),
            listed.join(" ")
        ));
    }
    let Some(changed) = (&sides[0] | &sides[1]).bounds() else { return lines };
    let (first, second) = fit.patterns();
    let all = (first | second).bounds().unwrap_or(changed.clone());
    let near = Rect::new(
        changed.x() - MARGIN,
        changed.y() - MARGIN,
        changed.width() + 2 * MARGIN,
        changed.height() + 2 * MARGIN,
    );
    let mut frames = board.map(|board| board.union(&all)).into_iter().chain([all, near]);
    lines.push(String::new());
    match frames.find(|frame| sketch::fits(frame, 1)) {
        Some(frame) => {
            lines.push(format!("From x = {}, y = {}:", frame.x(), frame.y()));
            let rows = sketch::rows(first, &frame).zip(sketch::rows(second, &frame));
            lines.extend(rows.map(|(ours, theirs)| ours.into_iter().zip(theirs).map(symbol).collect()));
        }
        None => lines.push(format!(
            "All lie within {:#} x {:#} cells, from x = {}, y = {}",
            changed.width(),
            changed.height(),
            changed.x(),
            changed.y()
        )),
    }
    lines
}

fn symbol(states: (u8, u8)) -> char {
    match states {
        (0, 0) => '.',
        (_, 0) => '-',
        (0, _) => '+',
        (ours, theirs) if ours == theirs => 'O',
        _ => '*',
    }
}

/// Such as ", with b.rle flipped, moved by (3, -1)".
fn fitting(fit: &Comparison, [a, b]: &[String; 2]) -> String {
    let (run, (dx, dy)) = (format!("run for {}", counted(&Int::from(fit.phase().abs()), "generation")), fit.shift());
    let steps = [
        (fit.phase() > 0).then(|| run.clone()),
        (fit.orientation().is_flipped() || fit.orientation().degrees() > 0).then(|| fit.orientation().to_string()),
        (dx != 0 || dy != 0).then(|| format!("moved by ({dx}, {dy})")),
    ];
    let steps: Vec<_> = steps.into_iter().flatten().collect();
    let parts = [
        (fit.phase() < 0).then(|| format!("{a} {run}")),
        (!steps.is_empty()).then(|| format!("{b} {}", steps.join(", "))),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    if parts.is_empty() { String::new() } else { format!(", with {}", parts.join(" and ")) }
}
