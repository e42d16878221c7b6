//! Saving: what each format can hold, and which writer it has.

use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::cells::MAX_EXTENT;
use super::codecs::{apgcode, life, macrocell, plaintext, rle, table};
use super::output::Output;
use super::rows::{PICTURE_SIDE, Rows, whole_grid};
use super::{Format, Warning, WriteError};
use crate::int::MAX_BITS;
use crate::memory::Reservation;
use crate::{Budget, Document, Int, Rule};

/// Golly keeps the coordinates of all formats but macrocell in 32 bits, and refuses those beyond this.
const GOLLY_REACH: u64 = 1_000_000_000;
/// The largest area of a pattern whose dead cells are written one by one too.
const PICTURE_AREA: i64 = 4_000_000_000;

/// Choices about how a pattern is written.
///
/// ```
/// use lifewright_core::{Document, Format, WriteOptions};
///
/// let options = WriteOptions::for_path("blinker.mc.gz").unwrap();
/// assert_eq!(options.format(), Format::Macrocell);
/// let mut packed = Vec::new();
/// Document::parse("3o!")?.write_with(&mut packed, &options)?;
/// assert!(packed.starts_with(&[0x1F, 0x8B]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WriteOptions {
    format: Format,
    gzip: bool,
    budget: Budget,
}

impl WriteOptions {
    /// This format, not compressed.
    pub fn new(format: Format) -> Self {
        Self { format, gzip: false, budget: Budget::unlimited() }
    }

    /// The format that the extension names, compressed if the name ends in `.gz`.
    pub fn for_path(path: impl AsRef<Path>) -> Option<Self> {
        let gzip = path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        Format::from_path(path).map(|format| Self::new(format).with_gzip(gzip))
    }

    /// The format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Sets whether to compress with gzip.
    #[must_use]
    pub fn with_gzip(self, gzip: bool) -> Self {
        Self { gzip, ..self }
    }

    /// Ends the writing with [`WriteError::Cancelled`] when `budget` is spent.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}

/// Writing. The warnings say what the format could not hold.
impl Document {
    /// Writes to a stream, and flushes it. It needs no buffer of its own.
    ///
    /// # Errors
    /// If the stream fails, or the format cannot hold the cells.
    pub fn write(&self, writer: impl Write, format: Format) -> Result<Vec<Warning>, WriteError> {
        self.write_with(writer, &WriteOptions::new(format))
    }

    /// Writes to a stream, with options.
    ///
    /// # Errors
    /// As for [`write`](Self::write), and if the budget is spent.
    pub fn write_with(&self, mut writer: impl Write, options: &WriteOptions) -> Result<Vec<Warning>, WriteError> {
        write_to(self, &mut writer, options).map_err(|error| match error {
            WriteError::Io(error) => error.downcast().unwrap_or_else(WriteError::Io),
            other => other,
        })
    }

    /// The document as text, for the clipboard.
    ///
    /// ```
    /// use lifewright_core::{Document, Format};
    ///
    /// assert_eq!(Document::parse("xq4_153")?.to_text(Format::Rle)?, "x = 3, y = 3, rule = B3/S23\n3o$2bo$bo!\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the format cannot hold the cells, or the text would not fit in memory.
    pub fn to_text(&self, format: Format) -> Result<String, WriteError> {
        self.to_text_within(format, &Budget::unlimited())
    }

    /// As [`to_text`](Self::to_text), but it can be cancelled.
    ///
    /// # Errors
    /// As for [`to_text`](Self::to_text), and if the budget is spent.
    pub fn to_text_within(&self, format: Format, budget: &Budget) -> Result<String, WriteError> {
        let mut text = Text { bytes: Vec::new(), reservation: Reservation::default() };
        self.write_with(&mut text, &WriteOptions::new(format).with_budget(budget.clone()))?;
        Ok(String::from_utf8(text.bytes).expect("the writers write UTF-8"))
    }
}

/// Bytes in memory, within the budget.
struct Text {
    bytes: Vec<u8>,
    reservation: Reservation,
}

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        // While the list doubles, the old one exists too.
        let reserved = self.reservation.grow(3 * bytes.len() as u64);
        reserved.map_err(|error| std::io::Error::other(WriteError::from(error)))?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

type Writer<'a> = Box<dyn FnOnce(&mut Output) -> Result<(), WriteError> + 'a>;

fn write_to(document: &Document, sink: &mut dyn Write, options: &WriteOptions) -> Result<Vec<Warning>, WriteError> {
    let writer = prepare(document, options)?;
    let run = |sink: &mut dyn Write| {
        let mut out = Output::new(sink, &options.budget);
        writer(&mut out)?;
        out.flush().map_err(WriteError::Io)
    };
    if options.gzip {
        let mut encoder = GzEncoder::new(&mut *sink, Compression::new(3));
        run(&mut encoder)?;
        encoder.finish()?;
    } else {
        run(sink)?;
    }
    sink.flush()?;
    Ok(warnings(document, options.format))
}

/// Makes every refusal before a byte is written.
fn prepare<'a>(document: &'a Document, options: &WriteOptions) -> Result<Writer<'a>, WriteError> {
    let (pattern, format) = (document.pattern(), options.format);
    if reach(document).bits() >= MAX_BITS.into() || document.generation().bits() > MAX_BITS.into() {
        return Err(WriteError::TooFar);
    }
    let rows = match format {
        _ if !Format::WRITABLE.contains(&format) => return Err(WriteError::ReadOnly(format)),
        Format::Macrocell => return Ok(Box::new(|out| macrocell::write(document, out))),
        Format::Plaintext | Format::Life105 | Format::Life106 if pattern.highest_state() > 1 => {
            return Err(WriteError::TooManyStates(format));
        }
        Format::Apgcode if pattern.highest_state() > 1 && !document.rule().has_apgcodes() => {
            return Err(WriteError::TooManyStates(format));
        }
        Format::Apgcode => {
            let code = apgcode::code_of(document, &options.budget)?;
            return Ok(Box::new(move |out| Ok(writeln!(out, "{code}")?)));
        }
        _ => Rows::new(document, format)?,
    };
    let is_large_picture = rows.width.max(rows.height) > PICTURE_SIDE || rows.width * rows.height > PICTURE_AREA;
    let write = match format {
        Format::Plaintext | Format::Matrix if is_large_picture => return Err(WriteError::TooLarge(format)),
        Format::Plaintext => plaintext::write,
        Format::Matrix => table::write_matrix,
        Format::Rle => rle::write,
        _ if reach(document) > MAX_EXTENT => return Err(WriteError::TooLarge(format)),
        Format::Life105 => life::write_blocks,
        Format::Life106 => life::write_cells,
        _ => table::write_cells,
    };
    Ok(Box::new(move |out| write(document, &rows, out)))
}

/// The largest magnitude of a coordinate of the bounds.
fn reach(document: &Document) -> Int {
    let edges = document.pattern().bounds().map(|bounds| [bounds.x(), bounds.y(), bounds.right(), bounds.bottom()]);
    edges.into_iter().flatten().map(|edge| edge.abs()).max().unwrap_or_default()
}

fn warnings(document: &Document, format: Format) -> Vec<Warning> {
    let (rule, bounds) = (document.rule(), document.pattern().bounds());
    let has_coordinates = matches!(format, Format::Life105 | Format::Life106 | Format::Csv);
    let parts = [
        ("rule", *rule != Rule::default() && !matches!(format, Format::Life105 | Format::Life106)),
        (
            "position",
            !has_coordinates
                && whole_grid(document, format).is_none()
                && bounds.is_some_and(|bounds| bounds.x() != 0 || bounds.y() != 0),
        ),
        ("generation", document.generation() != 0),
        ("phase", format == Format::Apgcode),
        ("orientation", format == Format::Apgcode),
        ("name", document.name().is_some()),
        ("author", document.author().is_some()),
        ("comments", !document.comments().is_empty()),
    ];
    let among = |parts: &[(&'static str, bool)]| {
        Some(parts.iter().filter(|part| part.1).map(|part| part.0).collect::<Vec<_>>())
            .filter(|parts| !parts.is_empty())
    };
    let lost = match format {
        Format::Rle | Format::Macrocell => None,
        Format::Csv | Format::Matrix | Format::Apgcode => among(&parts).map(|parts| Warning::NotSaved(format, parts)),
        _ => among(&parts[..3]).map(|parts| Warning::SavedInComments(format, parts)),
    };
    let names_rule = matches!(format, Format::Macrocell | Format::Plaintext | Format::Life105 | Format::Life106);
    let rule_name = || rule.to_string().split(':').next().unwrap_or_default().into();
    let rule_file = (names_rule && rule.source().is_some()).then(|| Warning::RuleFileNeeded(rule_name()));
    let is_far = matches!(format, Format::Rle | Format::Life105 | Format::Life106) && reach(document) > GOLLY_REACH;
    [lost, rule_file, is_far.then_some(Warning::FarOut(format))].into_iter().flatten().collect()
}
