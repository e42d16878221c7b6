//! Workspaces, driven as a front end would drive them. The clock is manual and tasks run in fixed steps, so no test
//! depends on the machine's speed.

mod autosave;
mod building;
mod editing;
mod files;
mod harness;
mod inspecting;
mod kept_work;
mod layers;
mod links;
mod playing;
mod random_commands;
mod tabs;
mod viewing;
