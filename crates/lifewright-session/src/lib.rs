//! What a person does with patterns, with no screen attached. Internal to Lifewright: this API may change in any release.
//!
//! The window, the browser and the terminal turn input into [`Command`]s for a [`Workspace`], and paint its [`Frame`]s.
//! The command line and Python use only `store`, `export`, `random` and `json`.
//! A workspace holds [`Layer`]s. Each is one open pattern with its undo, its player and its view.
//!
//! Each group of modules imports only from the groups above it:
//!
//! | Modules | Job |
//! |---|---|
//! | `clock`, `task`, `text`, `geometry`, `speed`, `random`, `json` | Time, background work and small helpers |
//! | `store`, `theme`, `export`, `link`, `settings`, `host` | The user's files, colours and pictures |
//! | `command`, `frame`, `keys`, `forms`, `messages` | What passes between a front end and the workspace |
//! | `document` | A pattern with its timeline and its undo |
//! | `layer` | Playing, editing, viewing and identifying one document |
//! | `files` | Reading and writing, as functions that a task can run |
//! | `workspace` | The layers, and what they share: settings, clipboard, library, tasks and autosave |

mod clock;
mod command;
mod document;
pub mod export;
mod files;
pub mod forms;
mod frame;
mod geometry;
mod host;
pub mod json;
pub mod keys;
mod layer;
mod link;
mod messages;
pub mod random;
mod settings;
mod speed;
pub mod store;
mod task;
mod text;
mod theme;
mod workspace;

pub use clock::Clock;
pub use command::{
    Command, Destination, Edit, File, Inspect, LayerId, Layers, Look, PasteMode, Play, Pointer, Setting, Source, Tool,
};
pub use document::Count;
pub use frame::{
    Answers, Area, Busy, CensusRow, Difference, Effect, Forecast, Frame, Image, Label, Level, LibraryItem, Message,
    PointedCell, Question, Report, Request, StampStatus, Status, Tab, Timeline, UndoAction, UnsavedWork,
};
pub use geometry::without_edges;
pub use host::Host;
pub use layer::Layer;
pub use link::{Link, LinkError};
pub use settings::Settings;
pub use speed::Speed;
pub use text::{alternatives, brief_number, capitalised, counted, short_number, short_rate};
pub use theme::ant::{arrowhead, state_without_ant};
pub use theme::{Colors, Painter, Rgb, Theme, UnknownTheme, mix};
pub use workspace::{Workspace, WorkspaceError};
