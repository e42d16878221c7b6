//! Zip archives of patterns and their rules. Nothing is unpacked to disk, so an entry's name is only ever a label.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::context::Context;
use super::draft::Found;
use super::text::line_text;
use super::unpack::{Layer, read_whole};
use super::{Format, ReadError, ReadErrorKind};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// What an entry is, going by its name. Of those that may be patterns, only the likeliest kind that has any counts.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Rule,
    Pattern,
    /// A read-me, a screenshot or a table, unless there is nothing else.
    Perhaps,
    Litter,
}

impl Kind {
    fn of(name: &str) -> Self {
        let name = name.to_lowercase();
        let file = name.rsplit(['/', '\\']).next().unwrap_or_default();
        let extension = file.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
        match extension {
            _ if file.is_empty() || file.starts_with('.') || name.contains("__macosx") => Self::Litter,
            "rule" => Self::Rule,
            "lua" | "py" | "pl" | "js" | "html" | "htm" | "xml" | "db" | "ini" => Self::Litter,
            "txt" | "png" | "csv" | "tsv" | "json" => Self::Perhaps,
            _ if Format::EXTENSIONS.contains(&extension) => Self::Pattern,
            _ => Self::Perhaps,
        }
    }
}

pub(super) fn read(bytes: &[u8], context: &mut Context, layer: Layer) -> Result<Found, ReadError> {
    let mut archive = Archive::new(Cursor::new(bytes)).map_err(|error| match error {
        ZipError::InvalidArchive(_) => ReadError::cut_short("the zip's list of files is missing or damaged"),
        other => failure(other),
    })?;
    if archive.index_for_name("[Content_Types].xml").or(archive.index_for_name("META-INF/manifest.xml")).is_some() {
        return Err(ReadError::not_a_pattern("this is an office document; save it as CSV or as plain text"));
    }
    let names: Vec<String> =
        (0..archive.len()).filter_map(|index| archive.name_for_index(index).map(Into::into)).collect();
    let sizes = (0..names.len()).filter_map(|index| Some(archive.by_index_raw(index).ok()?.size()));
    layer.room_after(sizes.fold(0, u64::saturating_add))?;
    let of_kind = |kind| names.iter().enumerate().filter(move |(_, name)| Kind::of(name) == kind);
    for (index, _) in of_kind(Kind::Rule) {
        let text = read_whole(&mut entry(&mut archive, index)?, 6, context)?;
        context.add_rule(&line_text(&text));
    }
    let mut files = Vec::new();
    for kind in [Kind::Pattern, Kind::Perhaps] {
        for (index, name) in of_kind(kind) {
            match entry(&mut archive, index).and_then(|mut entry| layer.find(&mut entry, context)) {
                Err(error) if error.ends_reading() => return Err(error.within(name)),
                Err(error) if kind == Kind::Perhaps && error.kind() == ReadErrorKind::NotAPattern => {}
                found => files.push((name, found.unwrap_or_else(|error| Found::in_order(vec![Err(error)])))),
            }
        }
        if !files.is_empty() && context.options.entry.is_none() {
            break;
        }
    }
    let first_leads = match &files[..] {
        [] => return Err(ReadError::not_a_pattern("the zip holds no pattern file")),
        [(_, only)] => only.first_leads,
        _ => false,
    };
    let drafts = files.into_iter().flat_map(|(file, found)| {
        let is_only = found.drafts.len() == 1;
        found.drafts.into_iter().map(move |(name, draft)| {
            let name = if is_only || name.is_empty() { file.clone() } else { format!("{file}/{name}") };
            (name, draft.map_err(|error| error.within(file)))
        })
    });
    Ok(Found { drafts: drafts.collect(), first_leads })
}

fn entry(archive: &mut Archive, index: usize) -> Result<impl Read, ReadError> {
    let file = archive.by_index(index).map_err(failure)?;
    let size = file.size();
    Ok(Bounded { reader: file, left: size })
}

fn failure(error: ZipError) -> ReadError {
    match error {
        ZipError::Io(error) => ReadError::from_io(error),
        other => ReadError::malformed(format!("the zip cannot be read: {other}")),
    }
}

/// Refuses an entry that is longer than the zip says, so that the stated sizes bound the work.
struct Bounded<R> {
    reader: R,
    left: u64,
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let too_long = || std::io::Error::new(std::io::ErrorKind::InvalidData, "an entry is longer than the zip says");
        self.left = self.left.checked_sub(count as u64).ok_or_else(too_long)?;
        Ok(count)
    }
}
