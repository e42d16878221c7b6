//! The engines behind [`Universe`](crate::Universe), and the choice between them.

mod auto;
mod board;
mod bounded;
mod bytes;
mod direct;
mod hashlife;
mod interface;
mod kernel;
#[cfg(test)]
pub(crate) mod reference;
#[cfg(test)]
mod tests;
pub(crate) mod thread_pool;
mod tiles;
mod words;

use bounded::Bounded;
pub(crate) use interface::{Engine, Setup};
pub(crate) use tiles::{Clusters, SoupRunner};

use crate::{Pattern, RunError};

/// The engine for the rule of `setup`. `odd` is the parity of the pattern's generation, which matters to rules with B0.
pub(crate) fn start(setup: &Setup, pattern: &Pattern, odd: bool) -> Result<Box<dyn Engine>, RunError> {
    match setup.rule.topology().is_endless() {
        true => auto::on_plane(setup, pattern, odd),
        false => Ok(Box::new(Bounded::new(setup, pattern, odd))),
    }
}
