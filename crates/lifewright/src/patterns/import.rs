//! Adding files and folders to the user's own patterns. One bad file does not stop the rest.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use lifewright_core::{Document, Format, Loaded, ReadOptions};
use lifewright_session::store::{Imported, MyPatterns, StoreError};

use crate::error::{Context, Error, Result};
use crate::terminal::{self, safe};

/// In a folder, these are more often notes and pictures than patterns.
const DOUBTFUL: [&str; 2] = ["txt", "png"];

struct Import<'a> {
    options: &'a ReadOptions,
    mine: &'a MyPatterns,
    added: usize,
    known: usize,
    failed: usize,
    passed_over: usize,
}

pub fn all(paths: &[PathBuf], options: &ReadOptions, mine: &MyPatterns) -> Result<()> {
    let mut import = Import { options, mine, added: 0, known: 0, failed: 0, passed_over: 0 };
    for path in paths {
        if path.is_dir() { import.folder(path)? } else { import.file(path)? }
    }
    let Import { added, known, failed, passed_over, .. } = import;
    if added + known + failed == 0 {
        return Err(Error::Failed("found no pattern files; name a file to import it whatever its extension".into()));
    }
    let others = [(known, "already there"), (failed, "not readable"), (passed_over, "not named like a pattern file")];
    let others: String =
        others.iter().filter(|(count, _)| *count > 0).map(|(count, why)| format!("; {count} {why}")).collect();
    let said = say!("Added {added} to {}{others}.", safe(mine.place()));
    if failed > 0 { Err(Error::Reported) } else { said }
}

impl Import<'_> {
    fn folder(&mut self, folder: &Path) -> Result<()> {
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries = self.or_count(entries.about(folder.display())).unwrap_or_default();
        entries
            .retain(|entry| !entry.file_name().to_string_lossy().starts_with('.') && entry.file_name() != "__MACOSX");
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let path = entry.path();
            // A link to a folder is not followed, because it may lead back here.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.folder(&path)?;
            } else if path.is_file() && is_named_like_a_pattern(&path) {
                self.file(&path)?;
            } else {
                self.passed_over += 1;
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &Path) -> Result<()> {
        let entries = match path == Path::new("-") {
            true => Document::read_all(io::stdin().lock(), self.options),
            false => Document::open_all(path, self.options),
        };
        let entries = self.or_count(entries.about(path.display())).unwrap_or_default();
        let count = entries.len();
        for (entry, number) in entries.into_iter().zip(1usize..) {
            let source =
                if count == 1 { safe(path.display()) } else { format!("{}: {}", path.display(), entry.name()) };
            // An entry with no name of its own goes by its number, which is no name for a pattern.
            let named = if entry.name() == number.to_string() { path } else { Path::new(entry.name()) };
            let name = without_extension(&named.file_name().unwrap_or_default().to_string_lossy()).to_owned();
            if let Some(loaded) = self.or_count(entry.into_result().about(&source)) {
                self.add(&loaded, &name, &source)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, loaded: &Loaded, file_name: &str, source: &str) -> Result<()> {
        loaded.warnings().iter().for_each(|warning| terminal::warning(format_args!("{source}: {warning}")));
        let document = loaded.document();
        let mut names = document.name().map(without_extension).into_iter().chain([file_name]);
        let name = names.find(|name| name.chars().any(|symbol| symbol > ' ' && symbol != '-')).unwrap_or("pattern");
        match self.mine.import(name, document) {
            Ok(Imported::New(name)) => {
                self.added += 1;
                // A reader who has seen enough must not cut the import short.
                let _ = say!("{}", safe(name));
            }
            Ok(Imported::Known(_)) => self.known += 1,
            // The rest would fail in the same way.
            Err(error @ StoreError::Storage(..)) => return Err(error.into()),
            Err(error) => drop(self.or_count::<()>(Err(error).about(source))),
        }
        Ok(())
    }

    fn or_count<T>(&mut self, result: Result<T>) -> Option<T> {
        self.failed += usize::from(result.is_err());
        result.inspect_err(Error::show).ok()
    }
}

fn is_named_like_a_pattern(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    Format::EXTENSIONS.contains(&&*extension) && !DOUBTFUL.contains(&&*extension)
}

/// Many files give their own file name as the pattern's name.
fn without_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if Format::EXTENSIONS.contains(&&*extension.to_lowercase()) => without_extension(stem),
        _ => name,
    }
}
