//! What the user should know about a read or a write that succeeded.

use std::fmt;

use super::Format;
use crate::Int;

/// Something to tell the user about a read or a write that succeeded. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// This many cells did not fit on the board, and were left out.
    CellsDropped(Int),
    /// This many cells lie outside the board, and will not outlast the first step.
    CellsOutside(Int),
    /// The text holds this many patterns, and the first was read.
    SeveralPatterns(usize),
    /// The RLE has no `!` at its end, so it may be incomplete.
    NoEndMark,
    /// A table's heading names no x and y, so its first two columns were taken for them.
    ColumnsAssumed,
    /// A PNG was read with cells of this many pixels, but could be meant otherwise.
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
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = |count: &Int| format!("{count:#} {}", if *count == 1 { "cell" } else { "cells" });
        formatter.write_str(&match self {
            Self::CellsDropped(count) => format!("the pattern does not fit on the board: {} left out", cells(count)),
            Self::CellsOutside(count) => {
                format!("{} outside the board will be lost; --board centres the pattern", cells(count))
            }
            Self::SeveralPatterns(count) => {
                format!("there are {count} patterns and the first was read; --entry chooses another by name or number")
            }
            Self::NoEndMark => "the RLE has no ! at its end, so it may be incomplete".into(),
            Self::ColumnsAssumed => "the first two columns were taken as x and y; head them x,y or row,column".into(),
            Self::PngCell(pixels) => {
                format!("a cell was taken to be {pixels}x{pixels} pixels; --png-cell sets another size")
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
