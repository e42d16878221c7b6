//! What a person does with a pattern, with no screen attached. Internal to Lifewright: this API may change in any release.
//!
//! The window, the browser and the terminal turn input into [`Command`]s for a [`Session`], and paint its [`Frame`]s.

mod camera;
mod command;
pub mod export;
mod frame;
mod geometry;
mod history;
mod host;
pub mod keys;
mod link;
mod recovery;
mod session;
mod settings;
mod simulation;
mod speed;
pub mod store;
mod task;
mod theme;
mod undo;
mod words;

pub use command::{Command, Destination, Edit, File, Inspect, Look, Play, Pointer, Setting, Source, Tool};
pub use frame::{
    Area, Busy, CensusRow, Effect, Frame, Image, Label, Level, Message, Question, Report, Request, ShelfItem, Status,
    Timeline, UnsavedWork,
};
pub use host::Host;
pub use link::{Link, LinkError};
pub use session::Session;
pub use settings::Settings;
pub use speed::Speed;
pub use theme::{Colors, Painter, Rgb, Theme, UnknownTheme, mix};
pub use words::{capitalised, short_number, short_rate};
