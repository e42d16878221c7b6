//! Pattern files.
//!
//! Reading takes the same steps for a file, a stream and the clipboard:
//!
//! 1. `unpack` takes off gzip and zip.
//! 2. `lines` decodes the bytes, and `paste` takes off what a mail or a web page has put around the text.
//! 3. `detect` finds the first line that has the `signature` of a format.
//! 4. That format's reader in `codecs` accounts for every line, and gives a `ParsedPattern` for each pattern.
//! 5. `parsed` resolves the rule, and `place` puts the cells on their grid.
//!
//! No step guesses: where the cells could be read in two ways, the error says which option decides.
//! Writing starts in `write`.

mod cells;
mod codecs;
mod comments;
mod context;
mod detect;
mod error;
mod header;
mod lines;
mod marks;
mod options;
mod output;
mod parsed;
mod paste;
mod place;
mod png;
mod read;
mod rows;
mod signature;
mod unpack;
mod warning;
mod write;
mod zip;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

pub use error::{ReadError, ReadErrorKind, UnknownFormat, WriteError};
pub use marks::Marks;
pub use options::ReadOptions;
pub use parsed::Loaded;
pub use read::FileEntry;
pub use warning::Warning;
pub use write::WriteOptions;

/// A way to store a pattern. Reading tells them apart by content.
///
/// ```
/// use lifewright_core::Format;
///
/// assert_eq!(Format::from_path("breeder.mc.gz"), Some(Format::Macrocell));
/// assert_eq!("life106".parse(), Ok(Format::Life106));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, the usual format.
    Rle,
    /// A tree in which equal parts are stored once. It alone holds patterns of any size.
    Macrocell,
    /// A picture made of characters: `.cells`, dblife and the like.
    Plaintext,
    /// Small pictures, each with a position.
    Life105,
    /// The coordinates of a cell on each line, under `#Life 1.06`.
    Life106,
    /// A table with the x, y and perhaps the state of a cell in each row.
    Csv,
    /// A table with a field for each cell.
    Matrix,
    /// Catagolue's name for a still life, an oscillator or a spaceship.
    Apgcode,
    /// MCell's `.mcl`. It is only read.
    MCell,
    /// GtkLife's `.glf`. It is only read.
    Glf,
    /// pygol's JSON. It is only read.
    Pygol,
    /// A picture of cells. It is only read.
    Png,
}

impl Format {
    /// Every format that can be read.
    pub const ALL: &[Self] = &[
        Self::Rle,
        Self::Macrocell,
        Self::Plaintext,
        Self::Life105,
        Self::Life106,
        Self::Csv,
        Self::Matrix,
        Self::Apgcode,
        Self::MCell,
        Self::Glf,
        Self::Pygol,
        Self::Png,
    ];

    /// The formats that can be written.
    pub const WRITABLE: &[Self] = Self::ALL.split_at(8).0;

    /// The extensions that pattern files usually have, for a file dialog's filter.
    pub const EXTENSIONS: &[&str] = &[
        "rle", "mc", "cells", "lif", "life", "l", "mcl", "glf", "apg", "csv", "tsv", "json", "txt", "png", "gz", "zip",
    ];

    /// The name that [`FromStr`] reads, such as `life106`.
    pub fn name(self) -> &'static str {
        self.labels().0
    }

    /// The usual extension, without the dot.
    pub fn extension(self) -> &'static str {
        self.labels().1
    }

    /// The format that a file's extension names. A final `.gz` is passed over.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_ascii_lowercase();
        name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1.parse().ok()
    }

    /// The name, the extension and the title.
    fn labels(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Rle => ("rle", "rle", "RLE"),
            Self::Macrocell => ("macrocell", "mc", "macrocell"),
            Self::Plaintext => ("plaintext", "cells", "plaintext"),
            Self::Life105 => ("life105", "lif", "Life 1.05"),
            Self::Life106 => ("life106", "life", "Life 1.06"),
            Self::Csv => ("csv", "csv", "CSV"),
            Self::Matrix => ("matrix", "csv", "CSV matrix"),
            Self::Apgcode => ("apgcode", "apg", "apgcode"),
            Self::MCell => ("mcell", "mcl", "MCell"),
            Self::Glf => ("glf", "glf", "GLF"),
            Self::Pygol => ("pygol", "json", "pygol JSON"),
            Self::Png => ("png", "png", "PNG"),
        }
    }
}

/// Reads a name or an extension, in any case.
impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let name = text.to_ascii_lowercase().replace([' ', '.', '-', '_'], "");
        let found = Self::ALL.iter().copied().find(|format| name == format.name() || name == format.extension());
        found.or((name == "txt").then_some(Self::Plaintext)).ok_or_else(|| UnknownFormat(text.into()))
    }
}

/// The title that people know, such as `Life 1.06`.
impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.labels().2)
    }
}
