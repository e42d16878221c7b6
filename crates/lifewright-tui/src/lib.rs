//! The terminal view. Internal to Lifewright: this API may change in any release.
//!
//! All behaviour is the session's. This crate turns keys and the mouse into its commands, and its frames into characters.

mod abilities;
mod app;
mod bars;
mod board;
mod event_loop;
mod input;
mod menu;
mod page;
mod screen;
#[cfg(test)]
mod tests;

pub use abilities::obstacle;
pub use event_loop::{Exit, run};
