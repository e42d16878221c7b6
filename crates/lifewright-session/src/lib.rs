//! Internal to Lifewright: this API may change in any release.

pub mod export;
pub mod store;
mod theme;

pub use theme::{Colors, Painter, Rgb, Theme, UnknownTheme, mix};
