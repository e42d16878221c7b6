//! What each menu says and offers.

use lifewright_core::NamedRule;
use lifewright_session::export::{ExportOptions, PictureFormat};
use lifewright_session::{
    Answers, Command, Destination, Edit, File, Inspect, Layers, Play, Setting, Source, Workspace, capitalised, forms,
    short_number,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Library,
    Rule,
    Edges,
    GoTo,
    Open,
    Save,
    SaveToMyPatterns,
    Export,
    Options,
    Identify,
    /// The workspace's question, if it has a list of choices.
    Choice,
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

fn remark(label: &str, detail: impl std::fmt::Display) -> Item {
    Item { label: label.into(), detail: capitalised(detail), ..Item::default() }
}

impl Kind {
    pub(super) fn title(self, workspace: &Workspace) -> &'static str {
        match self {
            Self::Library => "Library",
            Self::Rule => "Rule",
            Self::Edges => "Edges",
            Self::GoTo => "Go to generation",
            Self::Open => "Open",
            Self::Save => "Save",
            Self::SaveToMyPatterns => "Save to My patterns",
            Self::Export => "Export a picture",
            Self::Options => "Options",
            Self::Identify => "Identify",
            Self::Choice => workspace.question().map_or("", |question| question.title),
        }
    }

    /// What is typed, if anything is.
    pub(super) fn prompt(self) -> Option<&'static str> {
        match self {
            Self::Library | Self::Choice => Some("Search"),
            Self::Rule => Some("Name or rule"),
            Self::Edges => Some("Width x height"),
            Self::GoTo => Some("Generation"),
            Self::Open | Self::Save | Self::Export => Some("File"),
            Self::SaveToMyPatterns => Some("Name"),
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

    pub(super) fn suggestion(self, workspace: &Workspace) -> String {
        let topology = workspace.layer().document().rule().topology();
        match self {
            Self::Edges => format!("{}x{}", topology.width().unwrap_or(72), topology.height().unwrap_or(36)),
            Self::Save => workspace.file_name(),
            Self::Export => forms::with_extension(&workspace.file_name(), "gif"),
            Self::SaveToMyPatterns => workspace.layer().document().name().unwrap_or_default().into(),
            _ => String::new(),
        }
    }

    /// Paragraphs above the list.
    pub(super) fn introduction(self, workspace: &Workspace) -> Vec<String> {
        if let Some(question) = workspace.question().filter(|_| self == Self::Choice) {
            return vec![question.text.clone(), String::new()];
        }
        if matches!(self, Self::Save | Self::SaveToMyPatterns) {
            return vec![workspace.what_is_saved()];
        }
        let Some(report) = workspace.layer().report().filter(|_| self == Self::Identify) else { return Vec::new() };
        let sentence = report.sentence.clone().unwrap_or_else(|| "Working it out...".into());
        let facts = report.facts.iter().map(|(name, value)| format!("{name:12}{value}"));
        let gap = |wanted: bool| wanted.then(String::new);
        let head = [format!("{}:", report.subject), sentence].into_iter().chain(gap(!report.facts.is_empty()));
        let census = [String::new(), format!("{}. {}", report.census_heading(), report.census_note())];
        head.chain(facts).chain(census.into_iter().filter(|_| !report.census.is_empty())).collect()
    }

    pub(super) fn items(self, text: &str, workspace: &Workspace) -> Vec<Item> {
        let text = text.trim();
        let typed = || Destination::Typed(forms::path(text));
        match self {
            Self::Library => library(text, workspace),
            Self::Rule => rules(text, workspace),
            Self::Edges => edges(text),
            Self::Open => files_to_open(text, workspace),
            Self::Options => options(workspace),
            Self::Identify => census(workspace),
            Self::Choice => choices(text, workspace),
            Self::GoTo => vec![match forms::generation(text) {
                Ok(generation) => item(format!("Go to {}", short_number(&generation)), "", Play::GoTo(generation)),
                Err(_) if text.is_empty() => remark(forms::GENERATION_EXAMPLES, ""),
                Err(error) => remark("That is not a generation yet.", error),
            }],
            Self::Save | Self::SaveToMyPatterns if text.is_empty() => vec![remark("Type a name.", "")],
            Self::Save => {
                vec![item("Save", "The ending picks the format: .rle, .mc, .cells and more", File::SaveAs(typed()))]
            }
            Self::SaveToMyPatterns => vec![item(
                "Save",
                "It will be in the library, and a PATTERN on the command line",
                File::SaveToMyPatterns(text.into()),
            )],
            Self::Export => vec![match PictureFormat::from_name(text) {
                Some(format) => {
                    let options = ExportOptions { theme: workspace.theme(), ..ExportOptions::new(format) };
                    item("Export", "A .gif moves; a .png or .svg is still", File::Export(options.into(), typed()))
                }
                None => remark("End the name with .gif, .png or .svg.", ""),
            }],
        }
    }
}

fn library(query: &str, workspace: &Workspace) -> Vec<Item> {
    let found = workspace.library(query).into_iter().map(|found| Item {
        detail: if found.credit.is_empty() { found.about } else { format!("{} ({})", found.about, found.credit) },
        ..item(found.name, found.category, File::Open(found.source))
    });
    let found: Vec<_> = found.collect();
    if found.is_empty() { vec![remark("No pattern matches.", "")] } else { found }
}

fn rules(text: &str, workspace: &Workspace) -> Vec<Item> {
    let known = NamedRule::all().iter().filter(|known| known.name().to_lowercase().contains(&text.to_lowercase()));
    let mut items: Vec<_> = known
        .map(|known| Item {
            detail: known.description().into(),
            ..item(known.name(), known.rule().to_string(), Edit::Rule(known.rule()))
        })
        .collect();
    match workspace.parse_rule(text) {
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
    let sides: Vec<_> = text.split(['x', 'X', '×', ',', ' ']).filter(|side| !side.is_empty()).collect();
    let (&[width, height] | &[width @ height]) = &sides[..] else {
        return vec![remark("Give a size such as 72x36.", "")];
    };
    let offer = |choice: &forms::EdgesChoice| match forms::topology(choice.edges, width, height) {
        Ok(topology) => item(choice.name, choice.description, Edit::Edges(topology)),
        Err(problem) => remark(choice.name, problem),
    };
    // The size has just been typed, so the edges that use it come first.
    forms::EDGES.iter().rev().map(offer).collect()
}

fn choices(query: &str, workspace: &Workspace) -> Vec<Item> {
    let Some(Answers::OneOf(labels)) = workspace.question().map(|question| &question.answers) else {
        return Vec::new();
    };
    let matching = labels.iter().enumerate().filter(|(_, label)| label.to_lowercase().contains(&query.to_lowercase()));
    matching.map(|(index, label)| item(label, "", Command::Choose(index))).collect()
}

fn files_to_open(text: &str, workspace: &Workspace) -> Vec<Item> {
    if !text.is_empty() {
        return vec![item("Open", "", File::Open(Source::Path(forms::path(text))))];
    }
    let unsaved =
        workspace.unsaved_work().iter().map(|work| item(&work.summary, "Unsaved work", File::Restore(work.id.clone())));
    let recent = workspace.settings().recent.iter();
    let recent = recent.map(|path| item(path.display().to_string(), "", File::Open(Source::Path(path.clone()))));
    let known: Vec<_> = unsaved.chain(recent).collect();
    if known.is_empty() { vec![remark("Type the path of a pattern file.", "")] } else { known }
}

fn options(workspace: &Workspace) -> Vec<Item> {
    let (settings, switch) = (workspace.settings(), |on: bool| if on { "on" } else { "off" });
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
    items.push(item("Duplicate this tab", "", Layers::Duplicate));
    items.extend(workspace.has_closed_tab().then(|| item("Reopen a closed tab", "", Layers::Reopen)));
    items
}

fn census(workspace: &Workspace) -> Vec<Item> {
    let rows = workspace.layer().report().into_iter().flat_map(|report| report.census.iter().enumerate());
    rows.map(|(at, row)| item(format!("{:>6} × {}", row.count, row.name), &row.apgcode, Inspect::Highlight(Some(at))))
        .collect()
}
