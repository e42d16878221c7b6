//! What the user should know about a read or a write that succeeded.

use std::fmt;

use super::Format;
use crate::Int;

/// Something to tell the user about a read or a write that succeeded. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Not given any more: cells that do not fit on the board are [`DoesNotFit`](crate::ReadErrorKind::DoesNotFit).
    CellsDropped(Int),
    /// Not given any more, for the same reason.
    CellsOutside(Int),
    /// The closing comments of an RLE quote other patterns, so that it holds this many. The first was read.
    SeveralPatterns(usize),
    /// The RLE has no `!` at its end, so it may be incomplete.
    NoEndMark,
    /// Not given any more: a table with an unknown heading is [`Ambiguous`](crate::ReadErrorKind::Ambiguous).
    ColumnsAssumed,
    /// A PNG was read with cells of this many pixels.
    PngCell(u32),
    /// A PNG is mostly dark, so its light pixels were taken as alive.
    PngLight,
    /// The format has no place for these parts of the document.
    NotSaved(Format, Vec<&'static str>),
    /// These parts were saved in comments, which only Lifewright understands.
    SavedInComments(Format, Vec<&'static str>),
    /// The format has no place for the definition of the rule of this name.
    RuleFileNeeded(String),
    /// The coordinates are larger than other programs take in this format.
    FarOut(Format),
    /// So many boundary cells of a History or Super rule were left out, because the rule that was asked for has none.
    BoundaryDropped(Int),
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::CellsDropped(count) | Self::CellsOutside(count) => format!("{count:#} cells are outside the board"),
            Self::SeveralPatterns(count) => {
                format!("the file's own pattern was read; its closing comments quote {} more", count.saturating_sub(1))
            }
            Self::BoundaryDropped(count) => format!(
                "the new rule has no boundary cells, and without its {count:#} the pattern may evolve differently"
            ),
            Self::NoEndMark => "the RLE has no ! at its end, so it may be incomplete".into(),
            Self::ColumnsAssumed => "the first two columns were taken as x and y".into(),
            Self::PngCell(pixels) => {
                format!("the picture's cells are {pixels} pixels wide")
            }
            Self::PngLight => "the picture is mostly dark, so its light cells were taken as alive".into(),
            Self::NotSaved(format, parts) => format!("{format} cannot hold the {}; RLE can", list(parts)),
            Self::SavedInComments(format, parts) => {
                format!("{format} cannot hold the {} except in comments, which other programs ignore", list(parts))
            }
            Self::RuleFileNeeded(name) => format!("the file needs {name}.rule beside it; RLE would hold the rule too"),
            Self::FarOut(format) => {
                format!("Golly cannot read coordinates beyond 10^9 from {format}; it can from macrocell (.mc)")
            }
        })
    }
}

fn list(parts: &[&str]) -> String {
    match parts {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}
