//! What `run` says about its result, to people and to programs.

use std::time::Duration;

use lifewright_core::{Document, Int, Pattern, Rect, Rule};
use serde::Serialize;
use serde_json::{Value, json};

use crate::output::{PatternFile, is_stdout};
use crate::terminal::{self, Stream, safe};

/// A picture may be taller than a small terminal, which scrolls, but never wider.
const PICTURE_ROWS: usize = 50;

pub struct Report {
    rule: Rule,
    generation: Int,
    population: Int,
    bounds: Option<Rect>,
}

#[derive(Serialize)]
pub struct Seconds {
    load: f64,
    evolve: f64,
    save: f64,
}

impl Seconds {
    pub fn new(load: Duration, evolve: Duration, save: Duration) -> Self {
        let [load, evolve, save] = [load, evolve, save].map(|time| (time.as_secs_f64() * 1e5).round() / 1e5);
        Self { load, evolve, save }
    }
}

impl Report {
    pub fn of(document: &Document) -> Self {
        let (rule, generation, pattern) = (document.rule().clone(), document.generation(), document.pattern());
        Self { rule, generation, population: pattern.population(), bounds: pattern.bounds() }
    }

    pub fn json(&self, seconds: Seconds) -> Value {
        let bounds = self.bounds.as_ref().map(|bounds| {
            let [x, y, width, height] =
                [bounds.x(), bounds.y(), bounds.width(), bounds.height()].map(|n| n.to_string());
            json!({"x": x, "y": y, "width": width, "height": height})
        });
        json!({
            "rule": self.rule.to_string(),
            "generation": self.generation.to_string(),
            "population": self.population.to_string(),
            "bounds": bounds,
            "seconds": seconds,
        })
    }

    pub fn summary(&self, document: &Document, out: Option<&PatternFile>, stream: Stream) -> String {
        let bounds = self.bounds.as_ref().map(|bounds| {
            format!(
                "{:#} x {:#}, top left at x = {:#}, y = {:#}",
                bounds.width(),
                bounds.height(),
                bounds.x(),
                bounds.y()
            )
        });
        let rows = [
            ("Pattern", document.name().map(safe)),
            ("Rule", Some(safe(&self.rule))),
            ("Generation", Some(format!("{:#}", self.generation))),
            ("Population", Some(format!("{:#}", self.population))),
            ("Bounds", bounds),
            ("Saved as", out.filter(|out| !is_stdout(&out.path)).map(|out| safe(out.path.display()))),
        ];
        let mut lines: Vec<_> =
            rows.into_iter().filter_map(|(label, value)| Some(format!("{label:12}{}", value?))).collect();
        if let Some(frame) = self.frame(stream) {
            lines.push(String::new());
            lines.extend(picture(document.pattern(), &frame, self.rule.states()));
        }
        lines.join("\n")
    }

    /// The whole board if that fits, or else the cells if they do.
    fn frame(&self, stream: Stream) -> Option<Rect> {
        let (columns, rows) = terminal::size(stream);
        let fits = |frame: &Rect| frame.width() <= columns && frame.height() <= rows.max(PICTURE_ROWS);
        let bounds = self.bounds.clone().filter(|_| stream == Stream::Stdout)?;
        self.rule.topology().rect().map(|board| board.union(&bounds)).into_iter().chain([bounds]).find(fits)
    }
}

/// States are lettered as in RLE, as far as one letter goes.
fn picture(pattern: &Pattern, frame: &Rect, states: u16) -> Vec<String> {
    let symbol = |state| match state {
        0 => '.',
        1 if states == 2 => 'O',
        1..=24 => char::from(b'A' + state - 1),
        _ => '#',
    };
    let [width, height] = [frame.width(), frame.height()].map(|side| side.to_u64().unwrap_or(0));
    let row = |y| (0..width).map(|x| symbol(pattern.get(frame.x() + x, frame.y() + y))).collect();
    (0..height).map(row).collect()
}
