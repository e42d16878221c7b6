//! Where results go: a file that is saved atomically, or standard output.

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use lifewright_core::{Budget, Document, Format, Warning, WriteError, WriteOptions};
use lifewright_session::store::AtomicFile;

use crate::error::{Context, Error, Result};
use crate::terminal::safe;

/// Whether `path` is `-`, or one of the system's own names for standard output.
pub fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

/// Fails now if `path` cannot be written, so that no long work is wasted.
pub fn check(path: &Path) -> Result<()> {
    if is_stdout(path) { Ok(()) } else { AtomicFile::check(path).about(cannot_write(path)) }
}

/// Saves what `write` writes. If that fails, an old file stays as it was.
pub fn write<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut sink = Sink::open(path)?;
    let value = write(&mut sink.writer()).about(cannot_write(path))?;
    sink.commit().map(|()| value)
}

pub fn cannot_write(path: &Path) -> String {
    if is_stdout(path) { "cannot write to standard output".into() } else { format!("cannot write {}", path.display()) }
}

/// An output that is being written.
pub enum Sink {
    Stdout(BufWriter<Stdout>),
    File(AtomicFile, PathBuf),
}

impl Sink {
    pub fn open(path: &Path) -> Result<Self> {
        if is_stdout(path) {
            return Ok(Self::Stdout(BufWriter::new(io::stdout())));
        }
        Ok(Self::File(AtomicFile::create(path).about(cannot_write(path))?, path.to_owned()))
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(out) => out,
            Self::File(out, _) => out,
        }
    }

    pub fn commit(self) -> Result<()> {
        match self {
            Self::Stdout(mut out) => out.flush().about(cannot_write(Path::new("-"))),
            Self::File(out, path) => out.commit().about(cannot_write(&path)),
        }
    }
}

/// A place to save a pattern, and the format to save it in.
#[derive(Clone, Debug)]
pub struct PatternFile {
    pub path: PathBuf,
    pub format: Format,
}

impl PatternFile {
    /// Takes the format from the extension unless it is given, and checks that the file can be written.
    pub fn new(path: &Path, format: Option<Format>) -> Result<Self> {
        let unnamed = without_gz(path).extension().is_none().then_some(Format::Rle);
        let format = format.or(Format::from_path(path)).or(unnamed).filter(|format| Format::WRITABLE.contains(format));
        let file = Self { path: path.to_owned(), format: format.ok_or_else(|| unwritable_extension(path))? };
        check(path).map(|()| file)
    }

    /// Gives what the format could not hold.
    pub fn save(&self, document: &Document, budget: &Budget) -> Result<Vec<Warning>> {
        let options = WriteOptions::new(self.format).with_gzip(is_gzip(&self.path)).with_budget(budget.clone());
        let on_terminal = is_stdout(&self.path) && io::stdout().is_terminal();
        let document = if on_terminal { &with_safe_text(document) } else { document };
        write(&self.path, |out| {
            document.write_with(out, &options).map_err(|error| match error {
                WriteError::Io(error) => error.into(),
                WriteError::Cancelled => Error::Interrupted,
                other => other.into(),
            })
        })
    }

    /// `NAME.partial.EXT` for `NAME.EXT`, or `None` if this is no file on a disk.
    pub fn partial(&self, format: Format) -> Option<Self> {
        if is_stdout(&self.path) || !AtomicFile::is_regular(&self.path) {
            return None;
        }
        let plain = without_gz(&self.path);
        let extension = if format == self.format { plain.extension() } else { Some(format.extension().as_ref()) };
        let mut name = OsString::from(plain.file_stem()?);
        for part in
            [Some("partial".as_ref()), extension, is_gzip(&self.path).then_some("gz".as_ref())].into_iter().flatten()
        {
            name.extend([".".as_ref(), part]);
        }
        Some(Self { path: self.path.with_file_name(name), format })
    }
}

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn without_gz(path: &Path) -> PathBuf {
    if is_gzip(path) { path.with_extension("") } else { path.to_owned() }
}

fn unwritable_extension(path: &Path) -> Error {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut known: Vec<_> = Format::WRITABLE.iter().map(|format| format.extension()).collect();
    known.dedup();
    Error::Usage(match &*extension {
        "png" | "svg" | "gif" => format!("{}: pictures are made by `lifewright render`", path.display()),
        _ => format!("{}: end the name in .{}, or choose with --format", path.display(), known.join(", .")),
    })
}

fn with_safe_text(document: &Document) -> Document {
    let text = |text: Option<&str>| safe(text.unwrap_or_default());
    let named = document.clone().with_name(text(document.name())).with_author(text(document.author()));
    named.with_comments(document.comments().iter().map(safe))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_file_is_named_after_the_whole() {
        let cases = [
            ("a/b.c.rle", Format::Rle, "a/b.c.partial.rle"),
            ("b.rle.gz", Format::Rle, "b.partial.rle.gz"),
            ("b.rle.gz", Format::Macrocell, "b.partial.mc.gz"),
            ("b", Format::Rle, "b.partial"),
        ];
        for (path, format, partial) in cases {
            let file = PatternFile { path: path.into(), format: Format::Rle };
            assert_eq!(file.partial(format).unwrap().path, Path::new(partial));
        }
        assert!(PatternFile { path: "-".into(), format: Format::Rle }.partial(Format::Rle).is_none());
    }
}
