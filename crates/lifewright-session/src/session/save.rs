//! Writing patterns and pictures out, to a file or a download.

use std::cell::RefCell;
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use lifewright_core::{Budget, Format, Progress, WriteOptions};

use super::Session;
use super::chores::{Kind, Meter};
use super::open::{file_name, full_path};
use super::work::Origin;
use crate::export::{Export, ExportOptions};
use crate::history::Moment;
use crate::store::AtomicFile;
use crate::words::{sentence, short_number};
use crate::{Destination, Effect, Level, Request};

/// Past this many cells, the suggested name is a macrocell file's.
const MAX_RLE_CELLS: u64 = 50_000_000;

type Failure = Box<dyn Error + Send + Sync>;

/// A file on its way to a [`Destination`].
enum Output {
    File(AtomicFile),
    Download(Vec<u8>),
}

impl Output {
    fn create(destination: &Destination) -> io::Result<Self> {
        match destination {
            Destination::Typed(path) | Destination::Chosen(path) => AtomicFile::create(path).map(Self::File),
            Destination::Download(_) => Ok(Self::Download(Vec::new())),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::File(file) => file,
            Self::Download(bytes) => bytes,
        }
    }

    /// The bytes, if they are still to be handed over.
    fn finish(self) -> io::Result<Option<Vec<u8>>> {
        match self {
            Self::File(file) => file.commit().map(|()| None),
            Self::Download(bytes) => Ok(Some(bytes)),
        }
    }
}

impl Destination {
    fn path(&self) -> &Path {
        match self {
            Self::Typed(path) | Self::Chosen(path) => path,
            Self::Download(name) => Path::new(name),
        }
    }

    /// With a full path, and `extension` if it has none.
    fn completed(self, extension: &str) -> Self {
        let is_bare = self.path().extension().is_none() && !self.path().is_dir();
        let complete = |path: &Path| if is_bare { full_path(path).with_extension(extension) } else { full_path(path) };
        match self {
            Self::Download(name) if is_bare => Self::Download(format!("{name}.{extension}")),
            Self::Download(name) => Self::Download(name),
            Self::Chosen(path) if !is_bare => Self::Chosen(complete(&path)),
            // The dialog has asked about the name without the extension, which is another file.
            Self::Chosen(path) | Self::Typed(path) => Self::Typed(complete(&path)),
        }
    }
}

/// What a save makes safe, noted when it begins because the user may go on editing.
pub(super) struct Receipt {
    origin: Rc<RefCell<Origin>>,
    edit: Weak<Moment>,
}

impl Session {
    /// A name to suggest in Save as.
    pub fn file_name(&self) -> String {
        let format = if self.present().population > MAX_RLE_CELLS { Format::Macrocell } else { Format::Rle };
        let path = self.work().origin.borrow().path.clone();
        if let Some(path) = path.filter(|path| WriteOptions::for_path(path).is_some() && format == Format::Rle) {
            return file_name(&path);
        }
        let title = self.work().title().to_lowercase();
        let stem =
            title.rsplit_once('.').filter(|_| Format::from_path(&title).is_some()).map_or(&*title, |parts| parts.0);
        let words: Vec<_> =
            stem.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = if words.is_empty() { "pattern".into() } else { words.join("-").chars().take(60).collect() };
        format!("{stem}.{}", format.extension())
    }

    pub(super) fn save(&mut self) {
        let origin = self.work().origin.borrow();
        let (path, has_written) = (origin.path.clone(), origin.has_written);
        drop(origin);
        match path.filter(|path| writing_options(path).is_some()) {
            Some(path) if has_written => self.save_as(Destination::Chosen(path)),
            // A file that was only opened may be the user's one copy of the pattern's start.
            Some(path) => self.save_as(Destination::Typed(path)),
            None => self.effects.push(Effect::Request(Request::SaveAs)),
        }
    }

    pub(super) fn save_as(&mut self, destination: Destination) {
        let suggested = PathBuf::from(self.file_name());
        let destination = destination.completed(Format::from_path(&suggested).unwrap_or(Format::Rle).extension());
        let name = file_name(destination.path());
        let Some(options) = writing_options(destination.path()) else {
            let mut known: Vec<_> = Format::WRITABLE.iter().map(|format| format!(".{}", format.extension())).collect();
            known.dedup();
            return self
                .notify(Level::Error, format!("Cannot save {name}: end the name with one of {}.", known.join(" ")));
        };
        let (document, receipt) = (self.document().clone(), self.receipt());
        let what = format!("this pattern at generation {}", short_number(&document.generation()));
        self.with_leave_to_write(destination, &what, move |session, destination| {
            let target = destination.clone();
            let write = move |budget: &Budget| -> Result<_, Failure> {
                let mut output = Output::create(&target)?;
                let warnings = document.write_with(output.writer(), &options.with_budget(budget.clone()))?;
                Ok((output.finish()?, warnings))
            };
            session.run_chore(Kind::Save, format!("Saving {name}"), write, move |session, written| match written {
                Ok((download, warnings)) => {
                    if download.is_none() {
                        let mut origin = receipt.origin.borrow_mut();
                        (origin.path, origin.has_written) = (Some(destination.path().to_owned()), true);
                        session.settings.add_recent(destination.path());
                    }
                    session.mark_saved(receipt, download.is_none().then(|| name.clone()));
                    session.deliver(&destination, download);
                    for warning in warnings {
                        session.notify(Level::Warning, sentence(&format!("saved {name}, but {warning}")));
                    }
                }
                Err(cause) => session.notify(Level::Error, sentence(&format!("cannot save {name}: {cause}"))),
            });
        });
    }

    pub(super) fn export(&mut self, mut options: ExportOptions, destination: Destination) {
        let destination = destination.completed(options.format.extension());
        options.region = options.region.or_else(|| self.work().selection.clone());
        let (document, name) = (self.document().clone(), file_name(destination.path()));
        self.with_leave_to_write(destination, "this picture", move |session, destination| {
            let (meter, target, mut begun) = (Meter::default(), destination.clone(), None);
            let progress = meter.clone();
            let mut work = move |budget: &Budget| -> Result<Option<_>, Failure> {
                let (mut export, mut output) = match begun.take() {
                    Some(begun) => begun,
                    None => (Export::new(&document, &options)?, Output::create(&target)?),
                };
                if export.work(&mut output.writer(), &budget.clone().with_time(super::chores::PATIENCE))?
                    == Progress::Done
                {
                    return Ok(Some(output.finish()?));
                }
                progress.set(export.progress());
                begun = Some((export, output));
                Ok(None)
            };
            let task = session.host.runner.start(move |budget| work(budget).transpose());
            session.add_chore(Kind::Export, format!("Making {name}"), meter, task, move |session, made| match made {
                Ok(download) => session.deliver(&destination, download),
                Err(cause) => session.notify(Level::Error, sentence(&format!("cannot make {name}: {cause}"))),
            });
        });
    }

    /// Does `write`, after asking if that would replace a file of which the user has not been warned.
    fn with_leave_to_write(
        &mut self,
        destination: Destination,
        what: &str,
        write: impl FnOnce(&mut Self, Destination) + 'static,
    ) {
        match &destination {
            Destination::Typed(path) if path.is_file() => {
                let text = format!("Replace {} with {what}?", path.display());
                self.confirm(text, "Replace", |session| write(session, destination));
            }
            _ => write(self, destination),
        }
    }

    fn deliver(&mut self, destination: &Destination, download: Option<Vec<u8>>) {
        let name = destination.path().display().to_string();
        self.notify(Level::Info, format!("Saved {name}."));
        self.effects.extend(download.map(|bytes| Effect::Download { name, bytes }));
    }

    pub(super) fn receipt(&self) -> Receipt {
        Receipt { origin: self.work().origin.clone(), edit: Arc::downgrade(self.work().cause()) }
    }

    pub(super) fn mark_saved(&mut self, receipt: Receipt, title: Option<String>) {
        let mut origin = receipt.origin.borrow_mut();
        (origin.saved, origin.title) = (receipt.edit, title.or(origin.title.take()));
    }
}

fn writing_options(path: &Path) -> Option<WriteOptions> {
    WriteOptions::for_path(path).filter(|options| Format::WRITABLE.contains(&options.format()))
}
