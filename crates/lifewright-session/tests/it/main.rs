//! Sessions, driven as a front end would drive them, with a clock that the tests move.

mod bench;
mod editing;
mod files;
mod inspecting;
mod keeping;
mod links;
mod playing;
mod random;
mod seeing;
