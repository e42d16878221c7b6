//! The rows of controls around the board, from the top of the window down.

mod building;
mod graph;
mod menus;
mod playback;
mod selection;
mod state_picker;
mod status;
mod tabs;
mod timeline;
mod tools;

pub(crate) use menus::menus;
pub(crate) use playback::playback;
pub(crate) use selection::selection;
pub(crate) use status::status;
pub(crate) use tabs::tabs;
pub(crate) use timeline::timeline;
pub(crate) use tools::tools;
