//! What `run` says about its result, to people and to programs.

use std::time::Duration;

use lifewright_core::{Document, Int, Marks, Rect, Rule};
use serde::Serialize;
use serde_json::{Value, json};

use crate::output::{PatternFile, is_stdout};
use crate::sketch::{self, Alphabet};
use crate::terminal::{Stream, safe};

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

    /// `random` is the seed and the density of a random board.
    pub fn json(&self, seconds: Seconds, random: Option<(u64, f64)>) -> Value {
        let bounds = self.bounds.as_ref().map(lifewright_session::json::bounds);
        json!({
            "rule": self.rule.to_string(),
            "generation": self.generation.to_string(),
            "population": self.population.to_string(),
            "bounds": bounds,
            "seconds": seconds,
        "seed": random.map(|(seed, _)| seed.to_string()),
        "density": random.map(|(_, density)| density),
        })
    }

    pub fn summary(&self, document: &Document, marks: &Marks, out: Option<&PatternFile>, stream: Stream) -> String {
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
        let alphabet = Alphabet::new(marks, self.rule.states());
        if let Some(frame) = self.frame(stream, alphabet.cell_width()) {
            lines.push(String::new());
            lines.extend(sketch::rows(document.pattern(), &frame).map(|states| alphabet.line(&states)));
        }
        lines.join("\n")
    }

    /// The whole board if that fits, or else the cells if they do.
    fn frame(&self, stream: Stream, cell_width: usize) -> Option<Rect> {
        let bounds = self.bounds.clone().filter(|_| stream == Stream::Stdout)?;
        self.rule
            .topology()
            .rect()
            .map(|board| board.union(&bounds))
            .into_iter()
            .chain([bounds])
            .find(|frame| sketch::fits(frame, cell_width))
    }
}
