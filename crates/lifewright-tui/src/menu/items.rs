//! What each menu says and offers.

use lifewright_core::{Int, NamedRule, Topology};
use lifewright_session::export::{ExportOptions, PictureFormat};
use lifewright_session::{Command, Destination, Edit, File, Inspect, Play, Session, Setting, Source, short_number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Library,
    Rule,
    Edges,
    GoTo,
    Open,
    Save,
    Keep,
    Export,
    Options,
    Identify,
}

#[derive(Default)]
pub(super) struct Item {
    pub(super) label: String,
    /// A second column.
    pub(super) note: String,
    /// Shown under the list while the row is chosen.
    pub(super) detail: String,
    /// `None` for a row that only says why there is nothing to choose.
    pub(super) command: Option<Command>,
}

fn item(label: impl Into<String>, note: impl Into<String>, command: impl Into<Command>) -> Item {
    Item { label: label.into(), note: note.into(), command: Some(command.into()), ..Item::default() }
}

fn remark(label: &str, detail: impl ToString) -> Item {
    Item { label: label.into(), detail: detail.to_string(), ..Item::default() }
}

impl Kind {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Library => "Library",
            Self::Rule => "Rule",
            Self::Edges => "Edges",
            Self::GoTo => "Go to generation",
            Self::Open => "Open",
            Self::Save => "Save",
            Self::Keep => "Save to My patterns",
            Self::Export => "Export a picture",
            Self::Options => "Options",
            Self::Identify => "Identify",
        }
    }

    /// What is typed, if anything is.
    pub(super) fn prompt(self) -> Option<&'static str> {
        match self {
            Self::Library => Some("Search"),
            Self::Rule => Some("Name or rule"),
            Self::Edges => Some("Width x height"),
            Self::GoTo => Some("Generation"),
            Self::Open | Self::Save | Self::Export => Some("File"),
            Self::Keep => Some("Name"),
            Self::Options | Self::Identify => None,
        }
    }

    pub(super) fn keys(self) -> &'static str {
        match self {
            Self::Library => "Enter open  Tab stamp  Del delete one of yours  Esc close",
            Self::Open => "Enter open  Tab stamp  Del discard unsaved work  Esc close",
            Self::Identify => "Enter show on the board  Esc close",
            _ => "Enter choose  Esc close",
        }
    }

    pub(super) fn suggestion(self, session: &Session) -> String {
        let topology = session.document().rule().topology();
        match self {
            Self::Edges => format!("{}x{}", topology.width().unwrap_or(72), topology.height().unwrap_or(36)),
            Self::Save => session.file_name(),
            Self::Export => std::path::Path::new(&session.file_name()).with_extension("gif").display().to_string(),
            Self::Keep => session.document().name().unwrap_or_default().into(),
            _ => String::new(),
        }
    }

    /// Paragraphs above the list.
    pub(super) fn preface(self, session: &Session) -> Vec<String> {
        let Some(report) = session.report().filter(|_| self == Self::Identify) else { return Vec::new() };
        let sentence = report.sentence.clone().unwrap_or_else(|| "Working it out...".into());
        let facts = report.facts.iter().map(|(name, value)| format!("{name:12}{value}"));
        let gap = |wanted: bool| wanted.then(String::new);
        let head = [format!("{}:", report.subject), sentence].into_iter().chain(gap(!report.facts.is_empty()));
        head.chain(facts).chain(gap(!report.census.is_empty())).collect()
    }

    pub(super) fn items(self, text: &str, session: &Session) -> Vec<Item> {
        let text = text.trim();
        let typed = || Destination::Typed(text.into());
        match self {
            Self::Library => library(text, session),
            Self::Rule => rules(text, session),
            Self::Edges => edges(text),
            Self::Open => openings(text, session),
            Self::Options => options(session),
            Self::Identify => census(session),
            Self::GoTo => vec![match text.parse::<Int>() {
                Ok(generation) => item(format!("Go to {}", short_number(&generation)), "", Play::GoTo(generation)),
                Err(_) if text.is_empty() => remark("Any number will do, such as 1103, 1e12 or 2^64.", ""),
                Err(error) => remark("That is not a generation yet.", error),
            }],
            Self::Save | Self::Keep if text.is_empty() => vec![remark("Type a name.", "")],
            Self::Save => {
                vec![item("Save", "The ending picks the format: .rle, .mc, .cells and more", File::SaveAs(typed()))]
            }
            Self::Keep => vec![item(
                "Save",
                "It will be in the library, and a PATTERN on the command line",
                File::Keep(text.into()),
            )],
            Self::Export => vec![match PictureFormat::from_name(text) {
                Some(format) => {
                    let options = ExportOptions { theme: session.theme(), ..ExportOptions::new(format) };
                    item("Export", "A .gif moves; a .png or .svg is still", File::Export(options.into(), typed()))
                }
                None => remark("End the name with .gif, .png or .svg.", ""),
            }],
        }
    }
}

fn library(query: &str, session: &Session) -> Vec<Item> {
    let found = session.shelf(query).into_iter().map(|found| Item {
        detail: if found.credit.is_empty() { found.about } else { format!("{} ({})", found.about, found.credit) },
        ..item(found.name, found.category, File::Open(found.source))
    });
    let found: Vec<_> = found.collect();
    if found.is_empty() { vec![remark("No pattern matches.", "")] } else { found }
}

fn rules(text: &str, session: &Session) -> Vec<Item> {
    let known = NamedRule::all().iter().filter(|known| known.name().to_lowercase().contains(&text.to_lowercase()));
    let mut items: Vec<_> = known
        .map(|known| Item {
            detail: known.description().into(),
            ..item(known.name(), known.rule().to_string(), Edit::Rule(known.rule()))
        })
        .collect();
    match session.check_rule(text) {
        _ if text.is_empty() => {}
        Ok(rule) => {
            let command = Command::from(Edit::Rule(rule.clone()));
            let known =
                items.iter().position(|item| item.command.as_ref() == Some(&command)).map(|at| items.remove(at));
            let name = rule.known_as().map_or("", NamedRule::name);
            items.insert(0, known.unwrap_or_else(|| item(rule.to_string(), name, command)));
        }
        Err(problem) if items.is_empty() => items.push(remark("That is not a rule yet.", problem)),
        Err(_) => {}
    }
    items
}

fn edges(text: &str) -> Vec<Item> {
    let sides: Result<Vec<u64>, _> =
        text.split(['x', 'X', '×', ',', ' ']).filter(|side| !side.is_empty()).map(str::parse).collect();
    let (&[width, height] | &[width @ height]) = sides.as_deref().unwrap_or_default() else {
        return vec![remark("Give a size such as 72x36.", "")];
    };
    let kinds = [
        ("Wrap-around", "What leaves one side comes in at the other", Topology::torus(width, height)),
        ("Walls", "Nothing lives outside the board", Topology::walls(width, height)),
        ("Endless", "No edges at all", Ok(Topology::endless())),
    ];
    let offer = |(name, note, edges): (&str, &str, Result<Topology, _>)| match edges {
        Ok(edges) => item(name, note, Edit::Edges(edges)),
        Err(problem) => remark(name, problem),
    };
    kinds.map(offer).into()
}

fn openings(text: &str, session: &Session) -> Vec<Item> {
    if !text.is_empty() {
        return vec![item("Open", "", File::Open(Source::Path(text.into())))];
    }
    let unsaved =
        session.unsaved_work().iter().map(|work| item(&work.summary, "Unsaved work", File::Restore(work.id.clone())));
    let recent = session.settings().recent.iter();
    let recent = recent.map(|path| item(path.display().to_string(), "", File::Open(Source::Path(path.clone()))));
    let known: Vec<_> = unsaved.chain(recent).collect();
    if known.is_empty() { vec![remark("Type the path of a pattern file.", "")] } else { known }
}

fn options(session: &Session) -> Vec<Item> {
    let (settings, switch) = (session.settings(), |on: bool| if on { "on" } else { "off" });
    let mut items = vec![
        item("Classroom preset", "random, in walls, at 10 gen/s", Edit::Classroom),
        item(
            "Stop when a small board dies or cycles",
            switch(settings.stop_at_cycle),
            Setting::StopAtCycle(!settings.stop_at_cycle),
        ),
        item(
            "Reduced flashing",
            switch(settings.reduced_flashing),
            Setting::ReducedFlashing(!settings.reduced_flashing),
        ),
        item("Fill the selection at random", "", Edit::RandomFill),
    ];
    items.extend([0.1, 0.2, 0.35, 0.5, 0.75].map(|density: f64| {
        let note = if density == settings.density { "chosen" } else { "" };
        item(format!("Random boards {:.0}% full", density * 100.0), note, Setting::Density(density))
    }));
    items
}

fn census(session: &Session) -> Vec<Item> {
    let rows = session.report().into_iter().flat_map(|report| report.census.iter().enumerate());
    rows.map(|(at, row)| item(format!("{:>6} × {}", row.count, row.name), &row.apgcode, Inspect::Highlight(Some(at))))
        .collect()
}
