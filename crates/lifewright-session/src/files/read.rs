//! Reading a pattern from any [`Source`], and finding the choices to offer when it can be read in several ways.

use std::fmt;

use lifewright_core::{
    Budget, Document, Format, Loaded, NamedRule, ReadError, ReadErrorKind, ReadOptions, Rect, RuleError, RunError,
    Topology, Universe, Warning, library,
};

use super::file_name;
use crate::command::Source;
use crate::geometry::has_states_for;
use crate::link::{Link, LinkError};
use crate::store::{Found, MyPatterns, StoreError};
use crate::text::{capitalised, edges_name};

/// Text up to this long is read at once, and not in the background.
const QUICK_TEXT_BYTES: usize = 1 << 16;
/// The largest cell that is offered for a PNG, in pixels.
const MAX_PNG_CELL: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Open,
    Stamp,
    /// A stamp if it suits the cells on the board, and else opened.
    Paste,
}

#[derive(Clone)]
pub(crate) struct ReadRequest {
    pub(crate) source: Source,
    pub(crate) purpose: Purpose,
    pub(crate) options: ReadOptions,
    /// Whether it is one of several patterns in its file. Save must then not replace that file.
    pub(crate) is_entry: bool,
}

pub(crate) struct Opened {
    pub(crate) document: Document,
    pub(crate) view: Option<Rect>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) is_first_of_several: bool,
}

pub(crate) enum ReadOutcome {
    Opened(Box<Opened>),
    /// The user must pick one of `choices`. If they are the patterns of a file, `entries` has those that can be read.
    Undecided {
        cause: ReadError,
        choices: Vec<Choice>,
        entries: Vec<Document>,
    },
    Failed(OpenError),
}

/// An option that gets past a refusal.
#[derive(Clone)]
pub(crate) enum Choice {
    Entry(String),
    Format(Format),
    PngCell(u32),
    Grid(Topology),
    Rule(&'static NamedRule),
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Library(#[from] library::UnknownPattern),
    #[error(transparent)]
    MyPatterns(#[from] StoreError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Run(#[from] RunError),
}

impl OpenError {
    fn read_error(&self) -> Option<&ReadError> {
        match self {
            Self::Read(error) | Self::MyPatterns(StoreError::Read(_, error)) | Self::Link(LinkError::Read(error)) => {
                Some(error)
            }
            _ => None,
        }
    }

    /// Whether the pattern names a rule for which there is no `.rule` file.
    pub(crate) fn lacks_rule_file(&self) -> bool {
        matches!(self.read_error().and_then(ReadError::rule_error), Some(RuleError::Unknown { suggestion: None, .. }))
    }
}

impl ReadRequest {
    /// What messages call the source.
    pub(crate) fn name(&self) -> String {
        match &self.source {
            Source::Library(name) | Source::MyPattern(name) | Source::Bytes { name, .. } => name.clone(),
            Source::Path(path) | Source::Document(_, Some(path)) => file_name(path),
            Source::Text(_) => "the pasted text".into(),
            Source::Link(_) => "the link".into(),
            Source::Document(_, None) => "the pattern".into(),
        }
    }

    pub(crate) fn is_quick(&self) -> bool {
        match &self.source {
            Source::Library(_) | Source::Document(..) => true,
            Source::Text(text) => text.len() <= QUICK_TEXT_BYTES,
            _ => false,
        }
    }

    pub(crate) fn with(self, choice: Choice) -> Self {
        let is_entry = self.is_entry || matches!(choice, Choice::Entry(_));
        let options = match choice {
            Choice::Entry(name) => self.options.with_entry(name),
            Choice::Format(format) => self.options.with_format(format),
            Choice::PngCell(pixels) => self.options.with_png_cell(pixels),
            Choice::Grid(topology) => self.options.with_topology(topology),
            Choice::Rule(named) => self.options.with_rule(named.rule()),
        };
        Self { options, is_entry, ..self }
    }

    pub(crate) fn read(&self, my_patterns: &MyPatterns, budget: &Budget) -> ReadOutcome {
        let options = self.options.clone().with_budget(budget.clone());
        let error = match read(&self.source, &options, my_patterns) {
            Ok(opened) => return ReadOutcome::Opened(Box::new(opened)),
            Err(error) => error,
        };
        match error.read_error().map(|cause| (cause.clone(), choices(cause))) {
            Some((cause, choices)) if !choices.is_empty() => {
                let entries =
                    if cause.entries().is_empty() { Vec::new() } else { read_entries(&self.source, &options) };
                ReadOutcome::Undecided { cause, choices, entries }
            }
            _ => ReadOutcome::Failed(error),
        }
    }
}

/// Reads a pattern, and refuses one that has a state that its rule lacks.
pub(crate) fn read(source: &Source, options: &ReadOptions, my_patterns: &MyPatterns) -> Result<Opened, OpenError> {
    let plain = |document| Found { document, warnings: Vec::new(), marks: None, picture: None };
    let mut view = None;
    let found = match source {
        Source::Library(name) => plain(library::find(name)?),
        Source::MyPattern(name) => my_patterns.load_with(name, options)?,
        Source::Path(path) => Document::open_with(path, options)?.into(),
        Source::Bytes { bytes, .. } => Document::read(&bytes[..], options)?.into(),
        Source::Text(text) => Document::read(text.as_bytes(), options)?.into(),
        Source::Document(document, _) => plain((**document).clone()),
        Source::Link(text) => {
            let link = Link::read(text, options)?;
            view = link.view;
            plain(link.document)
        }
    };
    let (is_first_of_several, Found { document, warnings, .. }) = (found.is_first_of_several(), found);
    if !has_states_for(document.rule(), document.pattern()) {
        Universe::new(&document)?;
    }
    Ok(Opened { document, view, warnings, is_first_of_several })
}

/// The readable patterns of a file that has several, each under the name of its entry.
fn read_entries(source: &Source, options: &ReadOptions) -> Vec<Document> {
    let entries = match source {
        Source::Path(path) => Document::open_all(path, options),
        Source::Bytes { bytes, .. } => Document::read_all(&bytes[..], options),
        Source::Text(text) => Document::read_all(text.as_bytes(), options),
        _ => return Vec::new(),
    };
    let named = entries.into_iter().flatten().filter_map(|entry| {
        let name = entry.name().to_owned();
        Some(entry.into_result().map(Loaded::into_document).ok()?.with_name(name))
    });
    named.collect()
}

fn choices(error: &ReadError) -> Vec<Choice> {
    if error.needs_png_cell() {
        (1..=MAX_PNG_CELL).map(Choice::PngCell).collect()
    } else if error.needs_rule() {
        NamedRule::all().iter().filter(|named| named.rule().states() > 2).map(Choice::Rule).collect()
    } else if error.kind() == ReadErrorKind::DoesNotFit {
        let boards = error
            .fitting_board()
            .map(|(width, height)| [Topology::torus(width, height), Topology::walls(width, height)]);
        [Topology::endless()].into_iter().chain(boards.into_iter().flatten().flatten()).map(Choice::Grid).collect()
    } else {
        let formats = error.formats().iter().copied().map(Choice::Format);
        error.entries().iter().cloned().map(Choice::Entry).chain(formats).collect()
    }
}

impl Choice {
    /// What to ask, for a list of choices like this one.
    pub(crate) fn question(&self, name: &str, cause: &ReadError) -> String {
        match self {
            Self::Entry(_) => format!("{name} holds {} patterns. Which one do you want?", cause.entries().len()),
            Self::Format(_) => format!("{name}: {cause}. How should it be read?"),
            Self::PngCell(_) => format!("{name}: {cause}. How wide is one cell?"),
            Self::Grid(_) => format!("{name}: {cause}. Which edges should it have?"),
            Self::Rule(_) => format!("{name}: {cause}. Which rule is it for?"),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Entry(name) => name.clone(),
            Self::Format(Format::Csv) => "A list of x,y places".into(),
            Self::Format(Format::Matrix) => "Rows of cells".into(),
            Self::Format(Format::Plaintext) => "A character for each cell".into(),
            Self::Format(format) => capitalised(format),
            Self::PngCell(1) => "1 pixel".into(),
            Self::PngCell(pixels) => format!("{pixels} pixels"),
            Self::Grid(topology) => capitalised(edges_name(*topology)),
            Self::Rule(named) => named.name().into(),
        })
    }
}
