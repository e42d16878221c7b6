//! What the user has chosen, kept from one start to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::Theme;
use crate::store::{SETTINGS, Storage};

const FORMAT: u32 = 1;
const MAX_RECENT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    pub grid: bool,
    /// Whether the objects on the board are named.
    pub labels: bool,
    /// Whether a running pattern fades from one picture to the next.
    pub reduced_flashing: bool,
    pub stop_at_cycle: bool,
    /// The share of live cells in a random board.
    pub density: f64,
    /// Files that were opened or saved, the latest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            grid: true,
            labels: false,
            reduced_flashing: false,
            stop_at_cycle: false,
            density: 0.35,
            recent: Vec::new(),
        }
    }
}

/// A stored file of ours: its format's version, and then its own keys.
#[derive(Serialize, Deserialize)]
pub(crate) struct Versioned<T> {
    pub(crate) format: u32,
    #[serde(flatten)]
    pub(crate) content: T,
}

/// Why a stored file was not read.
pub(crate) enum Unread {
    Newer,
    Damaged(String),
}

impl<T: serde::de::DeserializeOwned> Versioned<T> {
    pub(crate) fn read(bytes: &[u8], format: u32) -> Result<T, Unread> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let damaged = |error: serde_json::Error| Unread::Damaged(error.to_string());
        if serde_json::from_slice::<Header>(bytes).map_err(damaged)?.format > format {
            return Err(Unread::Newer);
        }
        Ok(serde_json::from_slice::<Self>(bytes).map_err(damaged)?.content)
    }
}

/// Moves a damaged file out of the way, and says so. An error means that it is still in its place.
pub(crate) fn set_aside(storage: &dyn Storage, key: &str, what: &str, cause: &str) -> Result<String, String> {
    match storage.set_aside(key) {
        Ok(place) => Ok(format!("{what} was damaged ({cause}). It has been set aside as {place}.")),
        Err(error) => Err(format!("{} is damaged ({cause}) and could not be set aside: {error}", storage.locate(key))),
    }
}

impl Settings {
    /// The stored settings, and what to tell the user. An error means that the file must not be written over.
    pub(crate) fn load(storage: &dyn Storage) -> Result<(Self, Option<String>), String> {
        let place = storage.locate(SETTINGS);
        let bytes = storage.read(SETTINGS).map_err(|error| format!("Cannot read the settings in {place}: {error}"))?;
        match bytes.map_or_else(|| Ok(Self::default()), |bytes| Versioned::read(&bytes, FORMAT)) {
            Ok(settings) => Ok((Self { density: settings.density.clamp(0.0, 1.0), ..settings }, None)),
            Err(Unread::Newer) => Err(format!("{place} is from a newer Lifewright, so settings will not be kept.")),
            Err(Unread::Damaged(cause)) => {
                Ok((Self::default(), Some(set_aside(storage, SETTINGS, "The settings file", &cause)?)))
            }
        }
    }

    /// Stores what has changed since `before`, and keeps what another copy of the app has changed meanwhile.
    pub(crate) fn store_changes(&self, before: &Self, storage: &dyn Storage) -> Result<Option<String>, String> {
        fn newer<T: PartialEq + Clone>(ours: &T, before: &T, stored: T) -> T {
            if ours == before { stored } else { ours.clone() }
        }
        let (stored, notice) = Self::load(storage)?;
        let mut recent = self.recent.clone();
        recent.extend(
            stored.recent.into_iter().filter(|path| !before.recent.contains(path) && !self.recent.contains(path)),
        );
        // JSON cannot hold a path that is not Unicode.
        recent.retain(|path| path.to_str().is_some());
        recent.truncate(MAX_RECENT);
        let content = Self {
            theme: newer(&self.theme, &before.theme, stored.theme),
            grid: newer(&self.grid, &before.grid, stored.grid),
            labels: newer(&self.labels, &before.labels, stored.labels),
            reduced_flashing: newer(&self.reduced_flashing, &before.reduced_flashing, stored.reduced_flashing),
            stop_at_cycle: newer(&self.stop_at_cycle, &before.stop_at_cycle, stored.stop_at_cycle),
            density: newer(&self.density, &before.density, stored.density),
            recent,
        };
        let bytes = serde_json::to_vec_pretty(&Versioned { format: FORMAT, content }).map_err(std::io::Error::from);
        let written = bytes.and_then(|bytes| storage.write(SETTINGS, &bytes));
        written.map(|()| notice).map_err(|error| format!("Cannot keep the settings: {error}"))
    }

    pub(crate) fn add_recent(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MAX_RECENT);
    }
}
