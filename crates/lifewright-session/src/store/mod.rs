//! The user's files: where they are, how they are saved, and how a pattern is found by what a person types.

mod atomic;
#[cfg(not(target_arch = "wasm32"))]
pub mod census;
mod home;
mod my_patterns;
mod names;
mod resolve;
mod run_lock;
mod soup_name;
mod storage;
pub(crate) mod versioned;

pub use atomic::{AtomicFile, save_atomically};
pub use home::{
    HOME_VARIABLE, PATTERNS, RECOVERY, RULES, SETTINGS, read_options, rule_sources, user_folder, user_storage,
};
pub(crate) use my_patterns::is_damage;
pub use my_patterns::{Found, Imported, MyPatterns, Overwrite, OwnNames, StoreError};
pub(crate) use names::{caseless, loose};
pub use resolve::{ResolveError, resolve, resolve_all};
pub use soup_name::SoupError;
pub use storage::{FolderStorage, MemoryStorage, Storage};
