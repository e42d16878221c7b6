//! Identification and soup search.

mod census;
mod fates;
mod growth;
mod history;
mod library;
mod limits;
mod matching;
mod objects;
mod rule_range;
mod search;

use lifewright_core::analysis::{self, Identification, Tally};
use lifewright_core::{Budget, Cancel, Document, Pattern};

/// The pattern with this RLE body.
fn rle(rule: &str, body: &str) -> Document {
    Document::parse(&format!("x = 0, y = 0, rule = {rule}\n{body}")).unwrap()
}

fn life(pattern: Pattern) -> Document {
    Document::new(pattern, "B3/S23".parse().unwrap())
}

/// A library pattern with its top-left corner at (`x`, `y`).
fn placed(name: &str, x: i64, y: i64) -> Pattern {
    let pattern = lifewright_core::library::find(name).unwrap().pattern().clone();
    let bounds = pattern.bounds().unwrap();
    pattern.translate(-bounds.x() + x, -bounds.y() + y)
}

/// A glider that flies down and to the right from (0, 0).
fn glider() -> Pattern {
    rle("B3/S23", "bo$2bo$3o!").pattern().clone()
}

/// With this budget, work pauses as often as it can.
fn spent_budget() -> Budget {
    let cancel = Cancel::new();
    cancel.cancel();
    Budget::unlimited().with_cancel(&cancel)
}

fn identify(document: &Document) -> Identification {
    analysis::identify(document).unwrap()
}

/// "xp2_7:4 xs4_33:8".
fn counts(census: &[Tally]) -> String {
    let mut rows: Vec<_> =
        census.iter().map(|tally| format!("{}:{}", tally.species().apgcode().unwrap(), tally.count())).collect();
    rows.sort();
    rows.join(" ")
}
