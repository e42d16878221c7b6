//! What a front end shows.

use std::fmt;
use std::sync::Arc;

use lifewright_core::{Int, Raster, Rect};

use crate::command::{LayerId, PasteMode, Source, Tool};
use crate::speed::Speed;
use crate::text::short_number;

/// The board as it should look now. Places are in pixels, from the top-left corner.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The cells in the theme's colours, with the grid and the stamp's preview. While it is unchanged it is the same
    /// `Arc`, so a front end can tell when to upload a texture.
    pub image: Arc<Image>,
    /// The same cells with no colour, for a terminal that has none.
    pub raster: Arc<Raster>,
    /// The stamp's cells, or else those that only the compared layer has, likewise.
    pub preview: Option<Arc<Raster>>,
    /// Pixels a cell.
    pub scale: f64,
    /// The inside of a bounded grid. An endless side lies far outside the frame.
    pub rim: Option<Area>,
    pub selection: Option<Area>,
    /// The outline of the stamp.
    pub stamp: Option<Area>,
    /// The corners of the cell under the pointer, if there is one.
    pub hover: Vec<(f64, f64)>,
    /// The objects of the chosen census row, or the places that Find has marked.
    pub highlights: Vec<Area>,
    pub labels: Vec<Label>,
}

/// Opaque RGBA pixels in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

/// A rectangle of pixels. It may reach outside the frame, but never so far that an `f32` loses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    /// Among hexagons the cells fill a parallelogram. Its top begins this far from the left, and its bottom ends as far from the right.
    pub slant: f32,
}

/// The name of an object on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub area: Area,
}

/// What the status line and the controls show.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    /// The pattern's name, its file's name, or "Untitled".
    pub title: String,
    /// Whether there are edits that no file holds.
    pub unsaved: bool,
    pub running: bool,
    pub generation: Int,
    pub population: Int,
    pub speed: Speed,
    /// Generations a second, measured while running.
    pub actual_speed: Option<f64>,
    /// The rule's well-known name, or else its notation. The edges are not part of it.
    pub rule: String,
    /// Such as "endless" or "walls 62×22".
    pub edges: String,
    pub pointer: Option<PointedCell>,
    /// Such as "Died out at generation 130", for a small board.
    pub fate: Option<String>,
    /// Work that has taken long enough to mention. [`Command::Cancel`](crate::Command::Cancel) stops it.
    pub busy: Option<Busy>,
    pub tool: Tool,
    pub pen: u8,
    pub selection: Option<Rect>,

    pub stamp: Option<StampStatus>,
    /// What Find has found, such as "Found in 12 places".
    pub found: Option<String>,
    /// Whether Find has marked any place on the board as it is now.
    pub can_replace: bool,
    /// How this layer differs from the one that is laid over it.
    pub difference: Option<Difference>,
    pub following: bool,
    /// Such as "8 px a cell" or "16 cells a px".
    pub zoom: String,
    /// What Undo would take back.
    pub undo: Option<UndoAction>,
    pub redo: Option<UndoAction>,
    pub can_step_back: bool,
}

impl Status {
    /// Whether a stamp follows the pointer.
    pub fn stamping(&self) -> bool {
        self.stamp.is_some()
    }
}

/// The stamp that is held.
#[derive(Clone, Debug, PartialEq)]
pub struct StampStatus {
    /// The generations that it has been taken on.
    pub phase: i64,
    pub mode: PasteMode,
    /// `None` while it is being worked out, and if there are too many cells around.
    pub forecast: Option<Forecast>,
}

/// What would become of the stamp, if it were put down where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forecast {
    Apart,
    /// It takes what comes, and is then as it would be alone.
    Absorbs,
    /// It goes, and the board is then as it would be without it.
    Absorbed,
    /// One of the two is unharmed, and there are as many cells as there would be apart.
    Deflects,
    Collides,
}

impl Forecast {
    /// Whether things meet and nothing is damaged.
    pub fn is_clean(self) -> bool {
        matches!(self, Self::Absorbs | Self::Absorbed | Self::Deflects)
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Apart => "Meets nothing soon",
            Self::Absorbs => "Eats cleanly",
            Self::Absorbed => "Is eaten cleanly",
            Self::Deflects => "Reflects cleanly",
            Self::Collides => "Collides",
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// The other layer's title.
    pub other: String,
    /// The cells that only this layer has in that state, and those that only the other has. `None` until they are counted.
    pub counts: Option<[Int; 2]>,
    /// How far the other is moved to fit.
    pub shift: (Int, Int),
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.counts {
            None => write!(formatter, "Comparing with {}", self.other),
            Some([here, there]) if *here == 0 && *there == 0 => write!(formatter, "The same as {}", self.other),
            Some([here, there]) => {
                write!(formatter, "{} only here, {} only in {}", short_number(here), short_number(there), self.other)
            }
        }
    }
}

/// One layer, for a row of tabs.
#[derive(Clone, Debug, PartialEq)]
pub struct Tab {
    pub id: LayerId,
    pub title: String,
    pub unsaved: bool,
    pub running: bool,
    pub is_current: bool,
}

/// The cell under the pointer.
#[derive(Clone, Debug, PartialEq)]
pub struct PointedCell {
    pub x: Int,
    pub y: Int,
    pub state: u8,
}

/// One step of the undo list. It displays as the words that follow "Undo", such as "the flip".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoAction {
    Run,
    Step,
    BigStep,
    StepBack,
    GoTo,
    GoToObjects,
    Scrub,
    /// Keeping up with the layer that it is compared with.
    InStep,
    Reset,
    Draw,
    /// Moving the selected cells with the pointer.
    Drag,
    /// Moving the selected cells with the keys.
    Move,
    Flip,
    Rotate,
    Stamp,
    Cut,
    RandomFill,
    ClearInside,
    ClearOutside,
    Advance,
    Replace,
    ChangeRule,
    ChangeEdges,
    Open,
    Clear,
    RandomBoard,
    ClassroomBoard,
}

impl UndoAction {
    /// Whether several changes in a row may make one undo step, as the generations of a run do.
    pub(crate) fn can_continue(self) -> bool {
        use UndoAction::*;
        matches!(
            self,
            Run | Step | BigStep | StepBack | GoTo | GoToObjects | Scrub | InStep | Reset | Draw | Drag | Move
        )
    }

    pub(crate) fn moves_selection(self) -> bool {
        matches!(self, Self::Drag | Self::Move | Self::Flip | Self::Rotate | Self::Advance)
    }
}

impl fmt::Display for UndoAction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Run => "the run",
            Self::Step => "the step",
            Self::BigStep => "the big step",
            Self::StepBack => "the step back",
            Self::GoTo => "going to a generation",
            Self::GoToObjects => "going to the objects",
            Self::Scrub => "scrubbing",
            Self::InStep => "running in step",
            Self::Reset => "the reset",
            Self::Draw => "drawing",
            Self::Drag => "the move",
            Self::Move => "moving the selection",
            Self::Flip => "the flip",
            Self::Rotate => "the turn",
            Self::Stamp => "the stamp",
            Self::Cut => "the cut",
            Self::RandomFill => "the random fill",
            Self::ClearInside => "clearing the selection",
            Self::ClearOutside => "clearing outside",
            Self::Advance => "advancing a part",
            Self::Replace => "the replacing",
            Self::ChangeRule => "the change of rule",
            Self::ChangeEdges => "the change of edges",
            Self::Open => "opening a pattern",
            Self::Clear => "clearing the board",
            Self::RandomBoard => "the random board",
            Self::ClassroomBoard => "the classroom board",
        })
    }
}

/// Long work.
#[derive(Clone, Debug, PartialEq)]
pub struct Busy {
    /// Such as "Opening breeder.lif".
    pub text: String,
    /// From 0 to 1, where that is known.
    pub progress: Option<f64>,
}

/// The generations of this run that can be scrubbed through.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    pub first: Int,
    pub last: Int,
    /// Where the handle belongs, from 0 to 1.
    pub position: f64,
}

/// Something to tell the user. `Info` goes away by itself; a warning or an error stays until it is dismissed or replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub level: Level,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Info,
    Warning,
    Error,
}

/// Something that the user must decide before a command can go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub title: &'static str,
    pub text: String,
    pub answers: Answers,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answers {
    /// Send [`Command::Answer`](crate::Command::Answer). `yes` is the label of its button, such as "Replace".
    YesOrNo { yes: &'static str },
    /// Send [`Command::Choose`](crate::Command::Choose) with the index of one of these labels.
    OneOf(Vec<String>),
}

/// What only the front end can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Put this on the system's clipboard.
    Copy(String),
    /// Let the user download this file.
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    Request(Request),
    /// The fragment that a browser's address should have: a link's while the board is that link's, and else none.
    Address(Option<String>),
    /// A save or a renaming has been done.
    Saved,
    /// A save or a renaming has failed or been declined, so its dialog can come back with what was typed.
    NotSaved,
}

/// A part of the interface that should open or act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Open,
    SaveAs,
    /// Ask for a name in My patterns.
    SaveToMyPatterns,
    Export,
    /// Read the clipboard, and send [`Edit::Paste`](crate::Edit::Paste).
    Paste,
    Library,
    Rule,
    Edges,
    GoTo,
    Identify,
    Help,
    Quit,
}

impl Request {
    /// Whether it asks where to put the present generation. That must then stay the present one.
    pub fn pauses(self) -> bool {
        matches!(self, Self::SaveAs | Self::SaveToMyPatterns | Self::Export)
    }
}

/// The Identify panel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Such as "The selection at generation 12".
    pub subject: String,
    /// The answer, or `None` while it is being worked out.
    pub sentence: Option<String>,
    /// Such as ("Period", "4").
    pub facts: Vec<(&'static str, String)>,
    pub census: Vec<CensusRow>,
    /// Whether the census is of what a gun or a puffer emits in each period.
    pub is_emitted: bool,
    pub highlighted: Option<usize>,
    /// Whether the objects of the census can be shown on the board.
    pub can_highlight: bool,
    /// Whether the pattern has been edited or replaced since.
    pub stale: bool,
}

impl Report {
    pub fn census_heading(&self) -> &'static str {
        if self.is_emitted { "Emitted in each period" } else { "Objects" }
    }

    pub fn census_note(&self) -> &'static str {
        if self.can_highlight {
            "Choose one to mark it on the board."
        } else {
            "They cannot be marked on the board as it is now."
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CensusRow {
    /// The object's name, or else a short description.
    pub name: String,
    /// Empty in a rule with more than two states.
    pub apgcode: String,
    pub count: u64,
}

/// A pattern in the library or in My patterns.
#[derive(Clone, Debug, PartialEq)]
pub struct LibraryItem {
    pub source: Source,
    pub name: String,
    /// Its heading. Items of one category come together, My patterns first.
    pub category: String,
    /// A sentence, or nothing.
    pub about: String,
    /// Such as "Bill Gosper, 1970", or nothing.
    pub credit: String,
}

/// Edits that an earlier start of the app left unsaved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnsavedWork {
    pub id: String,
    /// Such as "Untitled, 36 cells".
    pub summary: String,
}
