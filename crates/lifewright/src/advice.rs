//! The option that would help after an error. The core's messages name none, since the window shows them too.

use std::error::Error;

use lifewright_core::analysis::SearchError;
use lifewright_core::{ReadError, ReadErrorKind, RuleError, RunError, Warning, WriteError};
use lifewright_session::export::ExportError;
use lifewright_session::store::census::CensusFileError;
use lifewright_session::store::{ResolveError, StoreError};

pub const MORE_MEMORY: &str = "--memory SIZE raises the limit";

/// What to add to the message of `error`.
pub fn after(error: &(dyn Error + 'static)) -> Option<String> {
    let error = wrapped(error).unwrap_or(error);
    if let Some(error) = error.downcast_ref::<ReadError>() {
        return for_reading(error);
    }
    if matches!(error.downcast_ref(), Some(ResolveError::Unknown(_, near)) if near.is_empty()) {
        return Some("`lifewright patterns` lists the names".into());
    }
    match error.downcast_ref() {
        Some(CensusFileError::OutOfMemory(_)) => return Some(MORE_MEMORY.into()),
        Some(CensusFileError::Locked(_)) => return Some("name another file with -o".into()),
        _ => {}
    }
    let advice = match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
        (Some(RuleError::Unknown { suggestion: None, .. }), ..) => "--rules-dir DIR names another folder",
        (_, Some(RunError::OutOfMemory { .. }), ..) | (_, _, Some(WriteError::OutOfMemory { .. }), _) => MORE_MEMORY,
        (.., Some(ExportError::Size { .. })) => "try --size, --region or a smaller --cell",
        (.., Some(ExportError::NothingToGraph)) => "-g N takes the steps",
        _ => return None,
    };
    Some(advice.into())
}

/// Whether the cause is an option that was left out.
pub fn is_wrong_call(error: &(dyn Error + 'static)) -> bool {
    wrapped(error)
        .unwrap_or(error)
        .downcast_ref()
        .is_some_and(|error: &ReadError| error.kind() == ReadErrorKind::NoSize)
}

/// The core's error inside one that only passes its message on.
fn wrapped<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a (dyn Error + 'static)> {
    match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
        (Some(ResolveError::Read(_, cause) | ResolveError::Store(StoreError::Read(_, cause))), ..) => Some(cause),
        (_, Some(SearchError::Run(cause)), _) | (.., Some(ExportError::Run(cause))) => Some(cause),
        _ => None,
    }
}

fn for_reading(error: &ReadError) -> Option<String> {
    let formats: Vec<_> = error.formats().iter().map(|format| format!("--input-format {}", format.name())).collect();
    Some(if let Some(error) = error.rule_error() {
        after(error)?
    } else if let Some((width, height)) = error.fitting_board() {
        format!("--board {width}x{height} centres it and keeps every cell")
    } else if !formats.is_empty() {
        format!("choose with {}", formats.join(" or "))
    } else if !error.entries().is_empty() {
        "choose one by name or number with --entry".into()
    } else if error.needs_png_cell() {
        "give the side of a cell with --png-cell PX".into()
    } else if error.kind() == ReadErrorKind::NoSize {
        "add --board WxH".into()
    } else if error.needs_rule() {
        "name the pattern's rule with --rule".into()
    } else {
        error.memory_limit().map(|_| MORE_MEMORY.into())?
    })
}

/// The text of `warning`, and the option that would avoid it.
pub fn with_warning(warning: &Warning) -> String {
    match warning {
        Warning::PngCell(_) => format!("{warning}; --png-cell PX sets another size"),
        _ => warning.to_string(),
    }
}
