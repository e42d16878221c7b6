//! The user's files: where they are, how they are saved, and how a pattern is found by what a person types.

mod atomic;
mod home;
mod storage;

pub use atomic::{AtomicFile, save_atomically};
pub use home::{HOME_VARIABLE, PATTERNS, RECOVERY, RULES, SETTINGS, user_folder, user_storage};
pub use storage::{FolderStorage, MemoryStorage, Storage};
