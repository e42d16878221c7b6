//! Where rule files are found.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::{self, MAX_BYTES};
use super::{Definition, RuleError};

/// The places in which [`Rule::parse_in`](super::Rule::parse_in) looks for Golly's `.rule` files: first the texts,
/// then the folders, each in the order in which they were added. The default has none.
///
/// ```
/// use lifewright_core::{Rule, RuleSources};
///
/// let fading = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n2,0,0,0";
/// let sources = RuleSources::new().with_text(fading).with_folder("rules");
/// assert_eq!(Rule::parse_in("Fading:T20,1", &sources)?.states(), 3);
/// # Ok::<(), lifewright_core::RuleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleSources {
    texts: Vec<Arc<str>>,
    folders: Vec<PathBuf>,
}

/// How closely a file's name must match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Exact,
    Any,
}

/// A rule file that has not been parsed.
struct Found {
    name: String,
    /// What messages call it.
    label: String,
    text: Arc<str>,
}

impl RuleSources {
    /// No texts and no folders.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder, in which the rule `Name` is the file `Name.rule`. It need not exist.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Adds the text of a rule file. The rule has the name on its `@RULE` line.
    #[must_use]
    pub fn with_text(mut self, text: impl AsRef<str>) -> Self {
        self.texts.push(text.as_ref().into());
        self
    }

    /// Adds all of `other`'s texts and folders.
    #[must_use]
    pub fn followed_by(mut self, other: &Self) -> Self {
        self.texts.extend_from_slice(&other.texts);
        self.folders.extend_from_slice(&other.folders);
        self
    }

    /// The rule in the first file with this name.
    pub(super) fn load(&self, name: &str, case: Case) -> Result<Option<Definition>, RuleError> {
        let Some(found) = self.find(name, case)? else { return Ok(None) };
        let mut definition = file::parse(&found.name, &found.label, &found.text)?;
        if definition.colors.is_empty()
            && let Some((family, _)) = found.name.rsplit_once('-')
            && let Ok(Some(shared)) = self.find(&format!("{family}-shared"), Case::Exact)
        {
            definition.colors = file::colors(&shared.text, definition.transition.states());
        }
        Ok(Some(definition))
    }

    fn find(&self, name: &str, case: Case) -> Result<Option<Found>, RuleError> {
        if !file::is_name(name) {
            return Ok(None);
        }
        let matches = |other: &str| other == name || case == Case::Any && other.eq_ignore_ascii_case(name);
        for text in &self.texts {
            if let Some(name) = file::declared_name(text).filter(|name| matches(name)) {
                return Ok(Some(Found { name: name.into(), label: format!("{name}.rule"), text: text.clone() }));
            }
        }
        let file_name = format!("{name}.rule");
        let Some(path) = self.folders.iter().find_map(|folder| locate(folder, &file_name, case)) else {
            return Ok(None);
        };
        let label = path.display().to_string();
        match read(&path) {
            Ok(text) => {
                let name = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or(name).into();
                Ok(Some(Found { name, label, text: text.into() }))
            }
            Err(error) => Err(RuleError::File { file: label, line: None, cause: error.to_string() }),
        }
    }
}

fn locate(folder: &Path, file_name: &str, case: Case) -> Option<PathBuf> {
    if case == Case::Exact {
        return Some(folder.join(file_name)).filter(|path| path.is_file());
    }
    // The folder of a bare file name is the empty path, which cannot be listed.
    let entries = Path::new(".").join(folder).read_dir().ok()?.flatten();
    let names = entries.map(|entry| entry.file_name()).filter(|name| name.eq_ignore_ascii_case(file_name));
    names.map(|name| folder.join(name)).filter(|path| path.is_file()).min()
}

/// The file's text, cut just after the size at which it will be refused.
fn read(path: &Path) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}
