//! The JSON of the command line, whose keys Python has too. Both are promised.

use lifewright_core::analysis::{Identification, Kind, Stream, Survey, Tally};
use lifewright_core::library::Entry;
use lifewright_core::{Document, Int, Rect};
use serde::Serialize;
use serde_json::{Value, json};

pub const OWN_CATEGORY: &str = "My patterns";

/// What `source`, which holds `document`, is and becomes. `entry` is its name there, if there are several.
pub fn identification(source: &str, entry: Option<&str>, document: &Document, answer: &Identification) -> Value {
    // Only the common period of very many oscillators outgrows a machine integer.
    let number = |number: Int| number.to_i64().map_or_else(|| json!(number.to_string()), Value::from);
    let row = |tally: &Tally| json!({"apgcode": tally.species().apgcode(), "name": tally.species().name(), "count": tally.count()});
    let rows: Vec<Value> = answer.census().iter().map(row).collect();
    let (dx, dy) = answer.displacement().unzip();
    let (min_rule, max_rule) = answer.rule_range().map(|(min, max)| (min.to_string(), max.to_string())).unzip();
    let stream = |stream: &Stream| {
        let (species, (dx, dy)) = (stream.species(), stream.displacement());
        json!({
            "apgcode": species.apgcode(), "name": species.name(), "count": stream.count(),
            "period": number(species.period()), "dx": number(dx), "dy": number(dy),
            "speed": stream.speed(), "direction": stream.direction(),
        })
    };
    let objects = answer.census().iter().flat_map(|tally| {
        tally.places().iter().zip(tally.directions()).map(|(place, direction)| {
            let species = tally.species();
            json!({"apgcode": species.apgcode(), "name": species.name(), "bounds": bounds(place), "direction": direction})
        })
    });
    let (has_settled, has_source) = (answer.settles_at().is_some(), answer.source().is_some());
    json!({
        "source": source,
        "rule": document.rule().to_string(),
        "kind": answer.kind().name(),
        "name": answer.name(),
        "apgcode": answer.apgcode(),
        "period": answer.period().map(number),
        "dx": dx.map(number),
        "dy": dy.map(number),
        "settles_at": answer.settles_at().map(|generation| generation.to_string()),
        "population": has_settled.then(|| answer.population().to_string()),
        "census": (has_settled && (!rows.is_empty() || answer.kind() == Kind::Dies)).then_some(&rows),
        // An empty list would say that nothing is emitted.
        "emits": (has_source && (!rows.is_empty() || answer.census_is_complete())).then_some(&rows),
        "census_complete": (has_settled || has_source).then(|| answer.census_is_complete()),
        "speed": answer.speed(),
        "population_range": answer.population_range().map(|(least, most)| json!({"min": least.to_string(), "max": most.to_string()})),
        "heat": answer.heat(),
        "reached": matches!(answer.kind(), Kind::Grows | Kind::Unknown).then(|| {
            json!({"generation": answer.generation().to_string(), "population": answer.population().to_string()})
        }),
        "summary": answer.to_string(),
        "entry": entry,
        "min_rule": min_rule,
        "max_rule": max_rule,
        "streams": has_source.then(|| answer.streams().iter().map(stream).collect::<Value>()),
        "objects": has_settled.then(|| objects.collect::<Value>()),
    })
}

pub fn bounds(place: &Rect) -> Value {
    let [x, y, width, height] = [place.x(), place.y(), place.width(), place.height()].map(|it| it.to_string());
    json!({"x": x, "y": y, "width": width, "height": height})
}

/// What the rule that was named `source` does.
pub fn survey(source: &str, survey: &Survey) -> Value {
    let (census, objects) = (survey.census(), survey.objects());
    let group = |prefixes: [&str; 2]| {
        let objects = objects.iter().filter(|(code, _)| prefixes.iter().any(|prefix| code.starts_with(prefix)));
        objects.map(|(apgcode, name)| json!({"apgcode": apgcode, "name": name})).collect::<Value>()
    };
    json!({
        "source": source,
        "rule": census.rule(),
        "behaviour": survey.behaviour().name(),
        "soups": census.soups(),
        "died": census.died(),
        "unsettled": census.unsettled(),
        "ships": group(["xq", "ov_q"]),
        "oscillators": group(["xp", "ov_p"]),
        "growth": group(["yl", "zz_"]),
    })
}

/// A line of the list of patterns.
#[derive(Default, Serialize)]
pub struct Listed<'a> {
    name: &'a str,
    own: bool,
    category: &'a str,
    aliases: Vec<&'a str>,
    rule: Option<&'a str>,
    apgcode: Option<&'a str>,
    discoverer: Option<&'a str>,
    year: Option<u16>,
    summary: Option<String>,
    description: Option<&'a str>,
}

impl<'a> Listed<'a> {
    pub fn entry(entry: &Entry) -> Self {
        Self {
            name: entry.name(),
            own: false,
            category: entry.category().name(),
            aliases: entry.aliases().collect(),
            rule: Some(entry.rule()),
            apgcode: entry.apgcode(),
            discoverer: entry.discoverer(),
            year: entry.year(),
            summary: Some(entry.summary()),
            description: Some(entry.description()),
        }
    }

    /// The user's own patterns are not opened, so only their names are known.
    pub fn own(name: &'a str) -> Self {
        Self { name, own: true, category: OWN_CATEGORY, ..Self::default() }
    }
}
