//! Where rule files are found.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::RuleError;
use super::error::ParseError;
use super::file::{self, Kind, RuleFile};

/// The places in which [`Rule::parse_in`](super::Rule::parse_in) looks for Golly's rule files: first the texts,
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
    texts: Vec<Text>,
    folders: Vec<PathBuf>,
}

/// A rule file in memory. If it could not be read, that matters only when its rule is asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Text {
    name: String,
    kind: Kind,
    file: Result<RuleFile, RuleError>,
}

/// How closely a file's name must match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Exact,
    Any,
}

/// Whether this entry of an archive is for [`RuleSources::with_file`].
pub(crate) fn is_rule_file(path: &str) -> bool {
    Kind::split(path).is_some()
}

impl RuleSources {
    /// No texts and no folders.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder, in which the rule `Name` is the file `Name.rule`, `Name.table` or `Name.tree`. It need not exist.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Adds the text of a `.rule` file. The rule has the name on its `@RULE` line.
    #[must_use]
    pub fn with_text(mut self, text: impl AsRef<str>) -> Self {
        let file = RuleFile::from_text(text.as_ref());
        self.texts.extend(file.map(|file| Text { name: file.name.clone(), kind: Kind::Rule, file: Ok(file) }));
        self
    }

    /// Adds a rule file out of an archive. It is found by its file's name, and by the name on its `@RULE` line.
    pub(crate) fn with_file(mut self, path: &str, bytes: &[u8]) -> Self {
        let Some((name, kind)) = Kind::split(path) else { return self };
        let text = file::decode(bytes, bytes.len() as u64).map_err(|error| error.in_file(path));
        let file = text.as_ref().map(|text| RuleFile::new(name, kind, path.into(), text)).map_err(Clone::clone);
        self.texts.push(Text { name: name.into(), kind, file });
        match text {
            Ok(text) if file::declared_name(&text) != Some(name) => self.with_text(text),
            _ => self,
        }
    }

    /// Adds all of `other`'s texts and folders.
    #[must_use]
    pub fn followed_by(mut self, other: &Self) -> Self {
        self.texts.extend_from_slice(&other.texts);
        self.folders.extend_from_slice(&other.folders);
        self
    }

    /// The files for the rule `name`, in order of precedence. Each is read only when the iterator reaches it.
    pub(super) fn files(&self, name: &str, case: Case) -> impl Iterator<Item = Result<RuleFile, RuleError>> {
        let kinds = if file::is_name(name) { &Kind::ALL[..] } else { &[] };
        let matches = move |other: &str| other == name || case == Case::Any && other.eq_ignore_ascii_case(name);
        let texts = kinds.iter().flat_map(move |&kind| {
            self.texts.iter().filter(move |text| text.kind == kind && matches(&text.name)).map(|text| text.file.clone())
        });
        let on_disk = self.folders.iter().flat_map(move |folder| {
            kinds.iter().filter_map(move |&kind| {
                locate(folder, &format!("{name}.{}", kind.extension()), case).map(|path| read(&path, kind))
            })
        });
        texts.chain(on_disk)
    }

    /// The files for `name` that only say how to show a rule. One that cannot be read is skipped, since the rule runs
    /// as well without it.
    pub(super) fn display_files(&self, name: &str) -> Vec<RuleFile> {
        self.files(name, Case::Exact).flatten().filter(RuleFile::is_display_only).collect()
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

fn read(path: &Path, kind: Kind) -> Result<RuleFile, RuleError> {
    let label = path.display().to_string();
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let text =
        opened.map_err(|error| ParseError::new(error.to_string())).and_then(|(size, file)| file::decode(file, size));
    let text = text.map_err(|error| error.in_file(&label))?;
    Ok(RuleFile::new(&path.file_stem().unwrap_or_default().to_string_lossy(), kind, label, &text))
}
