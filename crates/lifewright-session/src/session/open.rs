//! Bringing patterns in, from wherever they are.

use std::path::{Path, PathBuf};

use lifewright_core::{Document, FileEntry, Format, Loaded, ReadError, ReadOptions, Rect, Universe, library};

use super::Session;
use super::chores::Kind;
use super::work::Work;
use crate::store::MyPatterns;
use crate::words::sentence;
use crate::{File, Level, Link, Source};

/// Text up to this long is read at once.
const QUICK_TEXT: usize = 1 << 16;

/// What a pattern is fetched for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Open,
    Stamp,
    /// A stamp if it belongs among the present cells, and else opened.
    Paste,
}

#[derive(Default)]
pub(super) struct Fetched {
    pub(super) document: Document,
    view: Option<Rect>,
    warnings: Vec<String>,
    /// Every pattern of a file that holds several.
    entries: Vec<(String, Document)>,
}

pub(super) enum Failure {
    Problem(String),
    /// The file could be read as any of these, and only the user can say which.
    Ambiguous(Vec<Format>),
}

impl Session {
    pub(super) fn file(&mut self, file: File) {
        match file {
            File::Open(source) => self.fetch(source, Purpose::Open),
            File::Save => self.save(),
            File::SaveAs(destination) => self.save_as(destination),
            File::Keep(name) => self.keep(name),
            File::Rename { from, to } => self.rename(from, to),
            File::Delete(name) => self.delete(name),
            File::CopyAs(format) => self.copy_as(self.document().clone(), format),
            File::Export(options, destination) => self.export(*options, destination),
            File::CopyLink(page) => self.copy_link(&page),
            File::Restore(id) => self.restore(id),
            File::Discard(id) => self.discard_draft(id),
            File::ClearRecent => self.settings.recent.clear(),
        }
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        ReadOptions::default().with_rule_sources(self.host.rule_sources.clone())
    }

    pub(super) fn fetch(&mut self, source: Source, purpose: Purpose) {
        let source = if let Source::Path(path) = source { Source::Path(full_path(&path)) } else { source };
        let mut options = self.read_options();
        // Cells that name no rule are meant for the board that they are pasted on.
        if let (Purpose::Paste, Ok(rule)) = (purpose, self.present().rule.with_topology(Default::default())) {
            options = options.with_default_rule(rule);
        }
        self.fetch_with(source, purpose, options);
    }

    fn fetch_with(&mut self, source: Source, purpose: Purpose, options: ReadOptions) {
        self.cancel_fetch();
        let is_quick = match &source {
            Source::Library(_) | Source::Document(..) => true,
            Source::Text(text) => text.len() <= QUICK_TEXT,
            _ => false,
        };
        let (mine, text) = (self.my_patterns(), format!("Opening {}", name_of(&source)));
        let (wanted, asked) = (source.clone(), options.clone());
        let finish = move |session: &mut Self, result| match result {
            Ok(fetched) => session.receive(fetched, &source, purpose),
            Err(Failure::Ambiguous(formats)) => session.ask_for_format(source, purpose, options, formats),
            Err(Failure::Problem(cause)) => {
                session.notify(Level::Error, sentence(&format!("cannot open {}: {cause}", name_of(&source))));
                // A damaged one of My patterns has been set aside.
                if matches!(source, Source::Mine(_)) {
                    session.refresh_shelf();
                }
            }
        };
        if is_quick {
            finish(self, read(&wanted, &asked, &mine));
        } else {
            self.run_chore(
                Kind::Fetch,
                text,
                move |budget| read(&wanted, &asked.with_budget(budget.clone()), &mine),
                finish,
            );
        }
    }

    fn ask_for_format(&mut self, source: Source, purpose: Purpose, options: ReadOptions, mut formats: Vec<Format>) {
        if formats.is_empty() {
            return;
        }
        let format = formats.remove(0);
        let text = format!("{} could be read in more than one way. Read it as {}?", name_of(&source), meaning(format));
        self.ask(crate::words::capitalised(&text), "Yes", move |session, yes| {
            if yes {
                session.fetch_with(source, purpose, options.with_format(format));
            } else {
                session.ask_for_format(source, purpose, options, formats);
            }
        });
    }

    fn receive(&mut self, fetched: Fetched, source: &Source, purpose: Purpose) {
        let Fetched { document, view, warnings, entries } = fetched;
        self.talk.move_on(self.now);
        if purpose == Purpose::Stamp || purpose == Purpose::Paste && self.can_join(&document) {
            self.pick_up(&document);
        } else {
            self.open(document, source, entries.is_empty());
            view.iter().for_each(|view| self.camera.show(view));
            if purpose == Purpose::Paste {
                self.notify(Level::Info, "Opened the pasted pattern. Undo brings back the last one.");
            }
        }
        if !entries.is_empty() {
            let (name, count) = (name_of(source), entries.len());
            self.notify(
                Level::Info,
                format!("This is the first of {count} patterns in {name}. The library now lists them."),
            );
            self.shelve_entries(name, entries);
        }
        warnings.iter().for_each(|warning| self.notify(Level::Warning, sentence(warning)));
    }

    fn open(&mut self, document: Document, source: &Source, is_whole_file: bool) {
        let is_named = document.name().is_some();
        let work = Work::new(document, self.host.memory);
        let mut origin = work.origin.borrow_mut();
        if let Source::Path(path) | Source::Document(_, Some(path)) = source {
            let path = full_path(path);
            self.settings.add_recent(&path);
            origin.path = is_whole_file.then_some(path);
        }
        if !is_named && matches!(source, Source::Path(_) | Source::Document(_, Some(_)) | Source::Bytes { .. }) {
            origin.title = Some(name_of(source));
        }
        drop(origin);
        self.open_work(work);
    }

    pub(super) fn open_work(&mut self, work: Work) {
        let left = self.work().unsaved_edit().map(|_| self.work().title());
        self.pause();
        self.drop_stamp();
        self.replace_work("opening a pattern", work);
        self.following = false;
        self.fit();
        if let Some(left) = left {
            self.notify(Level::Info, format!("Your unsaved work on {left} is one Undo away."));
        }
    }
}

/// Reads a pattern, and makes sure that it can be run.
pub(super) fn read(source: &Source, options: &ReadOptions, mine: &MyPatterns) -> Result<Fetched, Failure> {
    let whole = |document| Fetched { document, ..Fetched::default() };
    let from_bytes = |bytes: &[u8]| one_or_all(Document::read(bytes, options), || Document::read_all(bytes, options));
    let fetched = match source {
        Source::Library(name) => whole(library::find(name).map_err(problem)?),
        Source::Mine(name) => whole(mine.load(name).map_err(problem)?),
        Source::Path(path) => one_or_all(Document::open_with(path, options), || Document::open_all(path, options))?,
        Source::Bytes { bytes, .. } => from_bytes(bytes)?,
        Source::Text(text) => from_bytes(text.as_bytes())?,
        Source::Document(document, _) => whole((**document).clone()),
        Source::Link(text) => {
            let Link { document, view } = Link::read(text, options).map_err(problem)?;
            Fetched { view, ..whole(document) }
        }
    };
    let document = &fetched.document;
    if u16::from(document.pattern().highest_state()) >= document.rule().states() {
        Universe::new(document).map_err(problem)?;
    }
    Ok(fetched)
}

fn one_or_all(
    one: Result<Loaded, ReadError>,
    all: impl FnOnce() -> Result<Vec<FileEntry>, ReadError>,
) -> Result<Fetched, Failure> {
    let error = match one {
        Ok(loaded) => {
            let warnings = loaded.warnings().iter().map(ToString::to_string).collect();
            return Ok(Fetched { document: loaded.into_document(), warnings, ..Fetched::default() });
        }
        Err(error) if !error.formats().is_empty() => return Err(Failure::Ambiguous(error.formats().to_vec())),
        Err(error) if error.entries().is_empty() => return Err(problem(error)),
        Err(error) => error,
    };
    let mut fetched = Fetched::default();
    for entry in all().map_err(problem)? {
        let name = entry.name().to_owned();
        match entry.into_result() {
            Ok(loaded) => fetched.entries.push((name, loaded.into_document())),
            Err(cause) if fetched.warnings.is_empty() => fetched.warnings.push(format!("cannot read {name}: {cause}")),
            Err(_) => {}
        }
    }
    let (_, first) =
        fetched.entries.first().ok_or_else(|| problem(fetched.warnings.pop().unwrap_or(error.to_string())))?;
    Ok(Fetched { document: first.clone(), ..fetched })
}

fn problem(cause: impl ToString) -> Failure {
    Failure::Problem(cause.to_string())
}

fn meaning(format: Format) -> String {
    match format {
        Format::Csv => "a list of x,y places".into(),
        Format::Matrix => "rows of cells".into(),
        other => other.to_string(),
    }
}

fn name_of(source: &Source) -> String {
    match source {
        Source::Library(name) | Source::Mine(name) | Source::Bytes { name, .. } => name.clone(),
        Source::Path(path) | Source::Document(_, Some(path)) => file_name(path),
        Source::Text(_) => "the pasted text".into(),
        Source::Link(_) => "the link".into(),
        Source::Document(_, None) => "the pattern".into(),
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A path that stays right in the list of recent files. No shell has expanded the `~` of one that was typed.
pub(super) fn full_path(path: &Path) -> PathBuf {
    let in_home = path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.or_else(|| std::path::absolute(path).ok()).unwrap_or_else(|| path.to_owned())
}
