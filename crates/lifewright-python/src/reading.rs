//! Making a pattern from a text, a file, a name or a seed.

use std::path::PathBuf;

use lifewright_core::{
    self as core, Budget, Format, Loaded, ReadErrorKind, ReadOptions, Rule, RuleSources, Topology, library,
};
use lifewright_session::random;
use lifewright_session::store::{self, Found, MyPatterns};
use pyo3::prelude::*;

use crate::error::{Class, Error, Result, warn};
use crate::pattern::Document;
use crate::work::{cancellable, on_thread};

/// A text of this length is tried in place.
const SHORT_TEXT: usize = 1 << 16;

/// The width and height of a board, and whether it wraps.
type Board = (Option<(u64, u64)>, bool);

#[pyclass(frozen, module = "lifewright._native")]
pub struct Reader {
    options: ReadOptions,
    rule: Option<String>,
    sources: RuleSources,
}

impl Reader {
    /// Calls `read` with the options, and passes its warnings on.
    fn read_with(
        &self,
        py: Python,
        subject: &str,
        may_be_short: bool,
        read: impl Fn(&ReadOptions) -> Result<Found> + Send + Sync + 'static,
    ) -> PyResult<Document> {
        let options = self.options.clone();
        let read = move |budget: &Budget| read(&options.clone().with_budget(budget.clone()));
        let found = cancellable(py, "Reading", may_be_short, read)?;
        warn(py, subject, &found.warnings)?;
        Ok(Document(found.document))
    }
}

#[pymethods]
impl Reader {
    #[new]
    fn new(
        rule: Option<String>,
        board: Option<Board>,
        rule_folders: Vec<PathBuf>,
        entry: Option<String>,
        format: Option<&str>,
        png_cell: Option<u32>,
    ) -> Result<Self> {
        if let Some(missing) = rule_folders.iter().find(|folder| !folder.is_dir()) {
            return Err(Error::new(Class::NotFound, "there is no such folder").about(missing.display()));
        }
        let sources = rule_folders.into_iter().fold(store::rule_sources(), RuleSources::with_folder);

        let options = ReadOptions::default().with_rule_sources(sources.clone());
        let options = rule.iter().fold(options, ReadOptions::with_rule_name);
        let options = match board {
            None => options,
            Some((None, wraps)) => options.with_own_board(wraps),
            Some((Some((width, height)), true)) => options.with_topology(Topology::torus(width, height)?),
            Some((Some((width, height)), false)) => options.with_topology(Topology::walls(width, height)?),
        };
        let options = entry.into_iter().fold(options, ReadOptions::with_entry);
        let options = format.map(str::parse).transpose()?.into_iter().fold(options, ReadOptions::with_format);
        Ok(Self { options: png_cell.into_iter().fold(options, ReadOptions::with_png_cell), rule, sources })
    }

    fn read(&self, py: Python, text: &[u8]) -> PyResult<Document> {
        let text = text.to_vec();
        self.read_with(py, "the text", text.len() <= SHORT_TEXT, move |options| {
            let is_name = || {
                str::from_utf8(&text)
                    .is_ok_and(|text| library::entry(text).is_ok() || Format::from_path(text).is_some())
            };
            core::Document::read(&text[..], options).map(Found::from).map_err(|error| match error.kind() {
                ReadErrorKind::NotAPattern if is_name() => {
                    Error::from(error).with_advice("load() opens a file or a name")
                }
                _ => error.into(),
            })
        })
    }

    /// A file, a name, an apgcode or a soup.
    fn load(&self, py: Python, source: PathBuf) -> PyResult<Document> {
        // A pipe cannot be read twice.
        let (may_be_short, subject) = (!source.exists() && source.as_os_str() != "-", source.display().to_string());
        self.read_with(py, &subject, may_be_short, move |options| {
            Ok(store::resolve(&source, options, &MyPatterns::new(store::user_storage()))?)
        })
    }

    fn load_all(&self, py: Python, path: PathBuf) -> PyResult<Vec<(String, Document)>> {
        let (options, subject) = (self.options.clone(), path.display().to_string());
        let entries = on_thread(py, "Reading", move |job| {
            let read = || -> Result<Vec<(String, Loaded)>> {
                path.metadata()?;
                let entries = core::Document::open_all(&path, &options.with_budget(job.budget()))?.into_iter();
                let named = entries.map(|entry| (entry.name().to_owned(), entry.into_result().map_err(Error::from)));
                named
                    .map(|(name, loaded)| Ok((name.clone(), loaded.map_err(|error| error.about(format!("{name:?}")))?)))
                    .collect()
            };
            read().map_err(|error| error.about(path.display()))
        })?;
        let shown = |(name, loaded): (String, Loaded)| {
            warn(py, &format!("{subject}: {name:?}"), loaded.warnings())
                .map(|()| (name, Document(loaded.into_document())))
        };
        entries.into_iter().map(shown).collect()
    }

    fn random(&self, py: Python, width: u64, height: u64, density: f64, seed: &str) -> PyResult<Document> {
        let (seed, is_small) = (random::seed(seed), width.max(height) <= 1024);
        self.read_with(py, "the board", is_small, move |options| {
            Ok(options.apply(random::board(width, height, density, seed)?)?.into())
        })
    }

    /// `document` on the board, as the command line would put it there. By default it has no cells.
    fn place(&self, py: Python, document: Option<&Document>) -> PyResult<Document> {
        let document = document.map(|document| document.0.without_edges()).unwrap_or_default();
        self.read_with(py, "the pattern", document.pattern().is_empty(), move |options| {
            Ok(options.apply(document.clone())?.into())
        })
    }

    /// `document` in the rule, with its cells where they are.
    fn change_rule(&self, py: Python, document: &Document, keeps_rule_file: bool) -> PyResult<Document> {
        let own = document
            .0
            .rule()
            .source()
            .filter(|_| keeps_rule_file)
            .into_iter()
            .fold(RuleSources::new(), RuleSources::with_text);
        let (name, sources) = (self.rule.clone().unwrap_or_default(), own.followed_by(&self.sources));
        let rule = on_thread(py, "Reading the rule", move |_| Ok(Rule::parse_in(&name, &sources)?))?;
        document.apply(py, |old| {
            let cells = old.rule().convert(old.pattern(), &rule);
            Ok(Document(old.clone().with_rule(rule).try_with_pattern(cells)?))
        })
    }
}

/// Reads a pickle's macrocell. The user's rule files play no part, as they may differ from those where it was made.
#[pyfunction]
pub fn restore(py: Python, macrocell: &[u8], rule_file: Option<&str>) -> PyResult<Document> {
    let sources = rule_file.into_iter().fold(RuleSources::new(), RuleSources::with_text);
    Reader { options: ReadOptions::default().with_rule_sources(sources.clone()), rule: None, sources }
        .read(py, macrocell)
}
