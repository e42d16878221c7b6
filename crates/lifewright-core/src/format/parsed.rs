//! What a reader has found, and how that becomes a document.

use super::context::{Context, RuleLine};
use super::place::{Anchor, Placement};
use super::{Format, Marks, ReadError, ReadErrorKind, Warning};
use crate::rule::BOUNDARY;
use crate::{Document, Int, Pattern, Rect, Rule, Topology};

/// A document that was read, and what there is to say about it.
#[derive(Clone, Debug)]
pub struct Loaded {
    document: Document,
    format: Format,
    warnings: Vec<Warning>,
    marks: Option<Marks>,
    picture: Option<Rect>,
}

impl Loaded {
    /// The document.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The document alone.
    pub fn into_document(self) -> Document {
        self.document
    }

    /// The format that it was in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What the user should be told.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// How the file drew its cells, if it was plaintext or a matrix.
    pub fn marks(&self) -> Option<&Marks> {
        self.marks.as_ref()
    }

    /// The cells that such a file drew, with its empty margins, if they are on the endless plane.
    pub fn picture(&self) -> Option<Rect> {
        self.picture.clone()
    }
}

/// One pattern of a file, before its rule is resolved and its cells are placed.
pub(super) struct ParsedPattern {
    pub(super) format: Format,
    pub(super) pattern: Pattern,
    pub(super) anchor: Anchor,
    pub(super) rule: Option<RuleLine>,
    pub(super) generation: Int,
    pub(super) name: Option<String>,
    pub(super) author: Option<String>,
    pub(super) comments: Vec<String>,
    pub(super) state_lines: StateLines,
    pub(super) warnings: Vec<Warning>,
    /// The weights of a neighbourhood, as CAViewer gives them above the header.
    pub(super) weights: Vec<i8>,
    /// The width and height that the file gives, even if it also gives a position.
    pub(super) size: Option<(Int, Int)>,
    pub(super) marks: Option<Marks>,
}

/// The line on which each new highest state was seen, so that an error can say where a rule's states are exceeded.
#[derive(Default)]
pub(super) struct StateLines(Vec<(u8, u64)>);

impl StateLines {
    pub(super) fn add(&mut self, state: u8, line: u64) {
        if state > self.0.last().map_or(1, |&(highest, _)| highest) {
            self.0.push((state, line));
        }
    }
}

impl ParsedPattern {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            pattern: Pattern::empty(),
            anchor: Anchor::Free,
            rule: None,
            generation: Int::ZERO,
            name: None,
            author: None,
            comments: Vec::new(),
            state_lines: StateLines::default(),
            warnings: Vec::new(),
            weights: Vec::new(),
            size: None,
            marks: None,
        }
    }

    pub(super) fn from_document(document: &Document) -> Self {
        Self {
            pattern: document.pattern().clone(),
            anchor: if document.rule().topology().is_endless() { Anchor::Free } else { Anchor::Fixed },
            generation: document.generation(),
            name: document.name().map(Into::into),
            author: document.author().map(Into::into),
            comments: document.comments().to_vec(),
            ..Self::new(Format::Rle)
        }
    }

    pub(super) fn set_rule(&mut self, text: &str, line: u64) {
        if !text.trim().is_empty() {
            let digits = |weight: &i8| format!("{:02x}", weight.unsigned_abs() | u8::from(*weight < 0) << 7);
            let text = match text.trim().split_once(",N@").filter(|(_, grid)| grid.is_empty() || grid.starts_with(':'))
            {
                Some((counts, grid)) if !self.weights.is_empty() => {
                    format!("{counts},NW{}{grid}", self.weights.iter().map(digits).collect::<String>())
                }
                _ => text.trim().into(),
            };
            self.rule = Some(RuleLine { text, line });
        }
    }

    pub(super) fn finish(mut self, context: &Context) -> Result<Loaded, ReadError> {
        let own_rule = context.own_rule(self.rule.as_ref());
        let own_grid = own_rule.as_ref().map(Rule::topology).unwrap_or_default();
        let mut rule = context.chosen_rule().unwrap_or(own_rule.clone())?;
        if let Some(own_rule) =
            own_rule.ok().filter(|own| own.without_marks().is_some() && own.states() > rule.states())
        {
            self.convert(&own_rule, &rule)?;
        }
        let mut placement = Placement::AsStated;
        let grid = match (context.options.topology, context.options.wraps) {
            (None, Some(wraps)) => Some(self.own_board(own_grid, wraps)?),
            (grid, _) => grid,
        };
        if let Some(grid) = grid {
            rule = rule.with_topology(grid)?;
            let is_same_size = (grid.width(), grid.height()) == (own_grid.width(), own_grid.height());
            placement = if is_same_size { Placement::AsStatedOrCentred } else { Placement::Centred };
        }
        self.check_states(&rule)?;
        let picture =
            self.size().filter(|_| self.marks.is_some() && rule.topology().is_endless()).map(|(width, height)| {
                match &self.anchor {
                    Anchor::Corner(x, y) => Rect::new(x, y, width, height),
                    _ => Rect::new(0, 0, width, height),
                }
            });
        let document = Document::new(self.anchor.place(&self.pattern, rule.topology(), placement)?, rule)
            .with_generation(self.generation)
            .with_name(self.name.unwrap_or_default())
            .with_author(self.author.unwrap_or_default())
            .with_comments(self.comments);
        Ok(Loaded { document, format: self.format, warnings: self.warnings, marks: self.marks, picture })
    }

    fn size(&self) -> Option<(Int, Int)> {
        let of_picture = if let Anchor::Picture(width, height) = &self.anchor {
            Some((width.clone(), height.clone()))
        } else {
            None
        };
        of_picture.or(self.size.clone()).filter(|(width, height)| *width > 0 && *height > 0)
    }

    /// The board that has the size of the file's `grid`, or else that its picture fills.
    fn own_board(&mut self, grid: Topology, wraps: bool) -> Result<Topology, ReadError> {
        let (width, height) = match (grid.width().zip(grid.height()), self.size()) {
            (Some(size), _) => size,
            (None, Some((width, height))) => {
                let size = [&width, &height].map(|side| side.to_u64().unwrap_or(u64::MAX));
                self.anchor = Anchor::Picture(width, height);
                size.into()
            }
            (None, None) => {
                return Err(ReadError::new(
                    ReadErrorKind::NoSize,
                    "the pattern is no picture, so it has no size for the edges to go round",
                ));
            }
        };
        Ok(if wraps { Topology::torus(width, height) } else { Topology::walls(width, height) }?)
    }

    /// From a History or Super rule to one with fewer states.
    fn convert(&mut self, own: &Rule, other: &Rule) -> Result<(), ReadError> {
        self.check_states(own)?;
        let boundary = self.pattern.cells_in(BOUNDARY, 1).population();
        self.warnings.extend((other.states() == 2 && boundary > 0).then_some(Warning::BoundaryDropped(boundary)));
        (self.pattern, self.state_lines) = (own.convert(&self.pattern, other), StateLines::default());
        Ok(())
    }

    fn check_states(&self, rule: &Rule) -> Result<(), ReadError> {
        let mut states = self.state_lines.0.iter().copied().chain([(self.pattern.highest_state(), 0)]);
        let Some((state, line)) = states.find(|&(state, _)| u16::from(state) >= rule.states()) else { return Ok(()) };
        let cause = format!("a cell has state {state}, but the states of {rule} are 0 to {}", rule.states() - 1);
        Err(ReadError::needing_rule(cause).at(line))
    }
}

/// The patterns of one file.
#[derive(Default)]
pub(super) struct Entries {
    pub(super) list: Vec<Entry>,
    /// Whether the file is about its first pattern, and only quotes the others in its closing comments.
    pub(super) opens_first_by_default: bool,
}

pub(super) struct Entry {
    /// It is empty if the file gives none.
    pub(super) name: String,
    pub(super) result: Result<ParsedPattern, ReadError>,
}

impl Entries {
    pub(super) fn one(parsed: ParsedPattern) -> Self {
        let entry = Entry { name: parsed.name.clone().unwrap_or_default(), result: Ok(parsed) };
        Self { list: vec![entry], opens_first_by_default: false }
    }

    pub(super) fn push(
        &mut self,
        name: String,
        result: Result<ParsedPattern, ReadError>,
        context: &Context,
    ) -> Result<(), ReadError> {
        // The list grows, and its entries become documents.
        context.reserve(4 * (size_of::<Entry>() + name.len()))?;
        match result {
            Err(error) if error.ends_reading() => return Err(error),
            result => self.list.push(Entry { name, result }),
        }
        Ok(())
    }

    /// Gives the last pattern what the lines below it say.
    pub(super) fn with_closing_lines(mut self, below: ParsedPattern) -> Self {
        if let Some(Entry { result: Ok(last), .. }) = self.list.last_mut() {
            last.rule = last.rule.take().or(below.rule);
            last.comments.extend(below.name.into_iter().chain(below.author).chain(below.comments));
        }
        self
    }
}
