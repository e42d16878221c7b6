//! Listing patterns, for people and for programs.

use lifewright_core::library::{self, Category, Entry};
use lifewright_session::json::{Listed, OWN_CATEGORY};
use lifewright_session::store::MyPatterns;

use crate::error::{Error, Result};
use crate::terminal::{self, Stream, safe};

/// With no more matches than this, each is described in full.
const FEW: usize = 5;

pub fn table(query: &str, mine: &MyPatterns) -> Result<()> {
    let (entries, own) = (library::search(query), own_names(query, mine));
    if entries.is_empty() && own.is_empty() {
        let near = library::entry(query).err().map(|unknown| unknown.suggestions().join(", ")).unwrap_or_default();
        let hint = if near.is_empty() { near } else { format!("; the nearest names are: {near}") };
        return Err(Error::Failed(format!("no pattern matches \"{query}\"{hint}")));
    }
    let width = entries.iter().map(|entry| entry.name().chars().count()).max().unwrap_or(0);
    let mut sections = Vec::new();
    for &category in Category::ALL {
        let mut rows = Vec::new();
        for entry in entries.iter().filter(|entry| entry.category() == category) {
            rows.push(format!("{:width$}  {}", entry.name(), entry.summary()));
            rows.extend(details(entry).into_iter().filter(|_| entries.len() <= FEW).map(|line| format!("  {line}")));
        }
        sections.push((category.name().to_owned(), rows));
    }
    sections.push((format!("{OWN_CATEGORY}, in {}", safe(mine.place())), own.iter().map(safe).collect()));
    let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
    let sections: Vec<_> = sections.map(|(heading, rows)| format!("{heading}\n  {}", rows.join("\n  "))).collect();
    say!("{}", sections.join("\n\n"))
}

fn details(entry: &Entry) -> Vec<String> {
    let aliases: Vec<_> = entry.aliases().collect();
    let credit = match (entry.discoverer(), entry.year()) {
        (Some(discoverer), Some(year)) => Some(format!("By {discoverer}, {year}.")),
        (Some(discoverer), None) => Some(format!("By {discoverer}.")),
        (None, year) => year.map(|year| format!("From {year}.")),
    };
    let aliases = (!aliases.is_empty()).then(|| format!("Also called {}.", aliases.join(", ")));
    [Some(entry.description().to_owned()), credit, aliases].into_iter().flatten().collect()
}

pub fn json(query: &str, mine: &MyPatterns) -> Result<()> {
    let own = own_names(query, mine);
    let mut all = library::search(query).into_iter().map(Listed::entry).chain(own.iter().map(|name| Listed::own(name)));
    all.try_for_each(|listed| Stream::Stdout.json(&listed))
}

/// The library is still worth listing when the user's folder cannot be read.
fn own_names(query: &str, mine: &MyPatterns) -> Vec<String> {
    let query = if query.eq_ignore_ascii_case(OWN_CATEGORY) { "" } else { query };
    mine.search(query).inspect_err(|error| terminal::warning(error)).unwrap_or_default()
}
