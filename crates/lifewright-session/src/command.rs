//! Everything that a person can ask of a workspace.

use std::path::PathBuf;
use std::sync::Arc;

use lifewright_core::{Document, Format, Int, Rule, Topology, Transform};

use crate::export::ExportOptions;
use crate::speed::Speed;
use crate::theme::Theme;

/// One request, which acts on the current layer. Places are in pixels of the [`Frame`](crate::Frame), from its top-left corner.
///
/// No command fails: what goes wrong becomes a [`Message`](crate::Message).
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Play(Play),
    Edit(Edit),
    Look(Look),
    Pointer(Pointer),
    File(File),
    Set(Setting),
    Inspect(Inspect),
    Layers(Layers),
    Undo,
    Redo,
    /// Backs out of one thing: a question, long work or an Identify, a stamp, the marks of Find, the highlights, the selection, the message.
    Escape,
    /// Stops the work that [`Status::busy`](crate::Status::busy) names.
    Cancel,
    /// Answers the [`Question`](crate::Question) with yes or no. No also backs out of a list of choices.
    Answer(bool),
    /// Answers the [`Question`](crate::Question) with the choice at this index.
    Choose(usize),
    DismissMessage,
}

/// Names a [`Layer`](crate::Layer) for as long as its workspace lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerId(pub(crate) u64);

/// Having several patterns open. A front end shows each layer as a tab.
#[derive(Clone, Debug, PartialEq)]
pub enum Layers {
    /// Adds an empty layer, and makes it the current one.
    Add,
    /// Adds a layer with the pattern as it is now, and makes it the current one.
    Duplicate,
    Select(LayerId),
    /// Selects the layer with this index, if there is one.
    SelectAt(usize),
    /// Lays that layer over the current one and runs it in step, or with `None` ends that.
    Compare(Option<LayerId>),
    /// Compares with the layer that was the current one before, or ends the comparison.
    ToggleCompare,
    /// It can be reopened, and its unsaved work is kept for the next start. An empty layer replaces the last one.
    Close(LayerId),
    CloseCurrent,
    /// Brings back the layer that was closed last.
    Reopen,
}

/// Moving through time.
#[derive(Clone, Debug, PartialEq)]
pub enum Play {
    Run,
    Pause,
    Toggle,
    Step,
    /// As many generations as the speed gives in a second, and at least ten.
    BigStep,
    StepBack,
    /// Back to where the run began.
    Reset,
    GoTo(Int),
    /// To this part of the [`Timeline`](crate::Timeline), from 0 to 1.
    Scrub(f64),
    Speed(Speed),
    Faster,
    Slower,
}

/// Selecting, and changing the cells or the rule. Every change can be undone.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// An empty board with the same rule and edges, at generation 0.
    Clear,
    /// A random board at the density of the settings: the whole of a bounded grid, and else what is in view.
    Random,
    /// A random 62×22 board inside walls, at 10 generations a second, in the classroom's theme.
    Classroom,
    /// Keeps the present edges, unless the rule has its own. See [`Workspace::parse_rule`](crate::Workspace::parse_rule).
    Rule(Rule),
    /// A pattern that lies outside the new board is moved to its centre.
    Edges(Topology),
    SelectAll,
    Deselect,
    /// Gives an [`Effect::Copy`](crate::Effect::Copy) of the selection, or of everything if there is none.
    Copy,
    Cut,
    /// Picks up the clipboard's pattern as a stamp, or opens it if the board is empty. A link is opened.
    /// A pattern that needs another rule is opened too, after asking if it would replace unsaved work.
    Paste(String),
    /// Pastes what was last copied here, for a front end that cannot read the clipboard.
    PasteCopied,
    /// Picks up a pattern, which follows the pointer until a click puts it down.
    Stamp(Source),
    /// Turns or flips the stamp, or else the selection, or else everything.
    Transform(Transform),
    /// Moves the stamp, or else the selected cells, by this many cells.
    Move(i64, i64),
    RandomFill,
    ClearInside,
    ClearOutside,
    /// Takes the stamp so many generations on, or back.
    Phase(i32),
    PasteMode(PasteMode),
    NextPasteMode,
    /// Moves and turns the stamp to the nearest place where it meets something cleanly, as an eater does a glider.
    LineUp,
    /// Runs the selected cells for a generation by themselves. The generation's number stays.
    AdvanceInside,
    /// The same for all cells but those.
    AdvanceOutside,
    /// Puts the stamp in each place that [`Inspect::Find`] has marked, or with no stamp clears those places.
    Replace,
}

/// What a stamp does to the cells beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    #[default]
    Or,
    Copy,
    Xor,
    And,
}

impl PasteMode {
    pub const ALL: [Self; 4] = [Self::Or, Self::Copy, Self::Xor, Self::And];

    pub fn name(self) -> &'static str {
        ["Or", "Copy", "Xor", "And"][self as usize]
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Or => "Adds its cells",
            Self::Copy => "Replaces all within its outline",
            Self::Xor => "Switches the cells beneath its own",
            Self::And => "Within its outline, keeps only the cells beneath its own",
        }
    }
}

/// Moving the view.
#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    /// The size of the frame. Sending the same size again costs nothing.
    Resize(u32, u32),
    /// Moves the picture by this many pixels, as a drag does.
    Pan(f64, f64),
    /// Moves the view a little in this direction, such as (-1, 0) for left.
    Nudge(i8, i8),
    /// Zooms about a pixel, which stays on its cell. A factor above 1 zooms in.
    Zoom {
        factor: f64,
        at: (f64, f64),
    },
    /// To the next power of two, about the pointer or else the centre.
    ZoomIn,
    ZoomOut,
    Fit,
    FitSelection,
    CentreOn(Int, Int),
    /// Keeps the whole pattern in view as it runs. Panning ends it.
    Follow(bool),
    ToggleFollow,
}

/// The mouse, a finger or the terminal's cursor, over the board.
#[derive(Clone, Debug, PartialEq)]
pub enum Pointer {
    /// The main button goes down, and the present tool acts.
    Press(f64, f64),
    /// A press that uses this tool until it is released: `Pan` for the right and middle buttons, `Select` with Shift.
    PressWith(Tool, f64, f64),
    /// A move, pressed or not. A drag may go outside the frame.
    Move(f64, f64),
    Release,
    /// Takes back what the present press has done, as when a second finger starts a pinch.
    Abort,
    /// Puts the stamp down where it is shown.
    PlaceStamp,
    /// It is no longer over the board.
    Leave,
    Tool(Tool),
    /// The state that drawing gives.
    Pen(u8),
    /// The next state. After the last one comes 1.
    NextPen,
}

/// What the main button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// A click toggles a cell, and a drag goes on with what the click did.
    #[default]
    Draw,
    Erase,
    /// A drag selects, or moves the selected cells if it starts on them.
    Select,
    Pan,
}

/// Opening and saving patterns.
#[derive(Clone, Debug, PartialEq)]
pub enum File {
    /// Undo brings back the pattern that it replaces.
    Open(Source),
    /// Saves to the file that the pattern came from, or gives [`Request::SaveAs`](crate::Request::SaveAs).
    Save,
    /// Saves in the format that the extension names. If the start of the run is unsaved work, it asks which is meant.
    SaveAs(Destination),
    /// Saves to My patterns. It asks before it replaces one.
    SaveToMyPatterns(String),
    Rename {
        from: String,
        to: String,
    },
    /// Deletes from My patterns, after asking.
    Delete(String),
    /// Gives an [`Effect::Copy`](crate::Effect::Copy) in this format, of the selection or else of everything.
    CopyAs(Format),
    /// Writes a picture of the selection, or of everything if there is none.
    Export(Box<ExportOptions>, Destination),
    /// Gives an [`Effect::Copy`](crate::Effect::Copy) of this page's address with the pattern, rule and view after it.
    CopyLink(String),
    /// Opens the [`UnsavedWork`](crate::UnsavedWork) with this id.
    Restore(String),
    /// Deletes the [`UnsavedWork`](crate::UnsavedWork) with this id, after asking.
    Discard(String),
    DiscardAll,
    ClearRecent,
}

/// Where a pattern comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Library(String),
    /// One of My patterns.
    MyPattern(String),
    Path(PathBuf),
    /// A file that has no path, as in the browser.
    Bytes {
        name: String,
        bytes: Arc<[u8]>,
    },
    /// The text of a file, or an apgcode.
    Text(String),
    /// A link, or only its fragment.
    Link(String),
    /// One that has been read already, and the file that Save should write.
    Document(Box<Document>, Option<PathBuf>),
}

/// Where a file goes.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// A path that was typed: the workspace asks before it replaces a file.
    Typed(PathBuf),
    /// A path from the system's dialog, which has asked already.
    Chosen(PathBuf),
    /// An [`Effect::Download`](crate::Effect::Download) with this file name.
    Download(String),
}

/// Changing the [`Settings`](crate::Settings), which are kept for the next start.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Theme(Theme),
    NextTheme,
    Grid(bool),
    ToggleGrid,
    Labels(bool),
    ToggleLabels,
    ReducedFlashing(bool),
    /// Whether to pause when a small board dies or enters a cycle.
    StopAtCycle(bool),
    /// The share of live cells in a random board, from 0 to 1.
    Density(f64),
}

/// Asking what the pattern is.
#[derive(Clone, Debug, PartialEq)]
pub enum Inspect {
    /// Identifies the selection, or everything if there is none, in the background.
    Identify,
    /// Marks the objects of this row of the census, going to the generation at which they are there.
    Highlight(Option<usize>),
    /// Whether the population is shown over time. While the board is paused, the missing counts are then made.
    Graph(bool),
    /// Marks each place where the stamp, or else the selection, occurs in any orientation and phase.
    Find,
    /// Shows the next of those places.
    NextPlace,
    EndFind,
    /// Stops the work, and forgets the answer.
    Close,
}

macro_rules! into_command {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Command {
            fn from(command: $kind) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}
into_command!(
    Play(Play),
    Edit(Edit),
    Look(Look),
    Pointer(Pointer),
    File(File),
    Set(Setting),
    Inspect(Inspect),
    Layers(Layers)
);
