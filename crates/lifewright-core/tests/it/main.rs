//! Tests of the public API, in one binary.

mod analysis;
mod api;
mod edit;
mod formats;
