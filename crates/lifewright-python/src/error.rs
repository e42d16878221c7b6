//! Each error as one of the package's exceptions, with the argument that would help.

use std::fmt::Display;
use std::io::{self, ErrorKind};

use lifewright_core::analysis::{CensusError, SearchError, UnknownSymmetry};
use lifewright_core::{
    EditError, ReadError, ReadErrorKind, RuleError, RunError, TooLarge, UnknownFormat, Warning, WriteError,
};
use lifewright_session::UnknownTheme;
use lifewright_session::export::ExportError;
use lifewright_session::store::census::CensusFileError;
use lifewright_session::store::{ResolveError, StoreError};
use pyo3::prelude::*;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A class of `lifewright.errors`.
#[derive(Clone, Copy, Debug)]
pub enum Class {
    Input,
    File,
    NotFound,
    UnknownPattern,
    OutOfMemory,
    Internal,
}

/// It is made without the GIL, and becomes an exception on its way out.
#[derive(Debug)]
pub struct Error {
    class: Class,
    message: String,
}

impl Error {
    pub fn new(class: Class, message: impl Display) -> Self {
        let advice =
            if matches!(class, Class::OutOfMemory) { "; lifewright.set_memory_limit raises the limit" } else { "" };
        Self { class, message: format!("{message}{advice}") }
    }

    pub fn input(message: impl Display) -> Self {
        Self::new(Class::Input, message)
    }

    pub fn out_of_memory(what: &str) -> Self {
        Self::new(
            Class::OutOfMemory,
            format!("{what} would not fit in {} MiB of memory", lifewright_core::memory_limit() >> 20),
        )
    }

    pub fn about(self, subject: impl Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    pub fn with_advice(self, advice: impl Display) -> Self {
        Self { message: format!("{}; {advice}", self.message), ..self }
    }
}

impl From<Error> for PyErr {
    fn from(Error { class, message }: Error) -> Self {
        let exception = |py: Python| -> PyResult<Self> {
            let class = py.import("lifewright.errors")?.getattr(format!("{class:?}Error"))?;
            Ok(Self::from_value(class.call1((message,))?))
        };
        Python::attach(|py| exception(py).unwrap_or_else(|failure| failure))
    }
}

/// Passes the warnings on to Python's `warnings`.
pub fn warn(py: Python, subject: &str, warnings: &[Warning]) -> PyResult<()> {
    warnings.iter().try_for_each(|warning| {
        let advice = if matches!(warning, Warning::PngCell(_)) { "; png_cell= sets another size" } else { "" };
        py.import("lifewright.errors")?.call_method1("warn", (format!("{subject}: {warning}{advice}"),)).map(drop)
    })
}

macro_rules! bad_input {
    ($($type:ty),*) => {$(
        impl From<$type> for Error {
            fn from(error: $type) -> Self {
                Self::input(error)
            }
        }
    )*};
}
bad_input!(CensusError, UnknownFormat, UnknownSymmetry, UnknownTheme);

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(if error.kind() == ErrorKind::NotFound { Class::NotFound } else { Class::File }, error)
    }
}

impl From<TooLarge> for Error {
    fn from(error: TooLarge) -> Self {
        Self::new(Class::OutOfMemory, error)
    }
}

impl From<RuleError> for Error {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::Unknown { suggestion: None, .. } => {
                Self::input(error).with_advice("rules_dir= names another folder")
            }
            _ => Self::input(error),
        }
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        Self::new(if matches!(error, RunError::OutOfMemory { .. }) { Class::OutOfMemory } else { Class::Input }, error)
    }
}

impl From<EditError> for Error {
    fn from(error: EditError) -> Self {
        match error {
            EditError::Run(error) => error.into(),
            EditError::TooManyPlaces(_) => Self::new(Class::OutOfMemory, error),
            EditError::TooManyCells(_) => Self::new(Class::Input, error).with_advice("crop it first"),
            EditError::DifferentRules(..) => Self::input(error).with_advice("with_rule() changes one"),
            _ => Self::input(error),
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let formats: Vec<_> = error.formats().iter().map(|format| format!("format=\"{}\"", format.name())).collect();
        let advice = if matches!(error.rule_error(), Some(RuleError::Unknown { suggestion: None, .. })) {
            "rules_dir= names another folder".into()
        } else if let Some((width, height)) = error.fitting_board() {
            format!("board=({width}, {height}) centres it and keeps every cell")
        } else if !formats.is_empty() {
            format!("choose with {}", formats.join(" or "))
        } else if !error.entries().is_empty() {
            "choose one by name or number with entry=, or use load_all".into()
        } else if error.needs_png_cell() {
            "give the side of a cell with png_cell=".into()
        } else if error.kind() == ReadErrorKind::NoSize {
            "add board=(width, height)".into()
        } else if error.needs_rule() {
            "name the pattern's rule with rule=".into()
        } else if error.memory_limit().is_some() {
            return Self::new(Class::OutOfMemory, error);
        } else {
            return Self::new(if error.kind() == ReadErrorKind::Io { Class::File } else { Class::Input }, error);
        };
        Self::input(error).with_advice(advice)
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Io(error) => error.into(),
            WriteError::OutOfMemory { .. } => Self::new(Class::OutOfMemory, error),
            _ => Self::input(error),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Read(name, cause) => Self::from(cause).about(name),
            StoreError::Storage(place, cause) => Self::from(cause).about(place),
            StoreError::Write(cause) => cause.into(),
            StoreError::Missing(_) => Self::new(Class::UnknownPattern, error),
            _ => Self::input(error),
        }
    }
}

impl From<ResolveError> for Error {
    fn from(error: ResolveError) -> Self {
        match error {
            ResolveError::Read(source, cause) => Self::from(cause).about(source),
            ResolveError::Store(cause) => cause.into(),
            ResolveError::NoFile(_) => Self::new(Class::NotFound, error),
            ResolveError::Folder(_) => Self::new(Class::File, error),
            ResolveError::Soup(..) | ResolveError::Empty(_) => Self::input(error),
            ResolveError::Unknown(_, ref near) if near.is_empty() => {
                Self::new(Class::UnknownPattern, error).with_advice("lifewright.patterns() lists the names")
            }
            ResolveError::Unknown(..) => Self::new(Class::UnknownPattern, error),
        }
    }
}

impl From<ExportError> for Error {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Run(cause) => cause.into(),
            ExportError::Io(cause) => cause.into(),
            ExportError::Size { .. } => Self::input(error).with_advice("try size=, region= or a smaller cell="),
            _ => Self::input(error),
        }
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        if let SearchError::Run(cause) = error { cause.into() } else { Self::input(error) }
    }
}

impl From<CensusFileError> for Error {
    fn from(error: CensusFileError) -> Self {
        match error {
            CensusFileError::Io(cause) => cause.into(),
            CensusFileError::OutOfMemory(_) => Self::new(Class::OutOfMemory, error),
            CensusFileError::Locked(_) => Self::new(Class::File, error),
            _ => Self::input(error),
        }
    }
}
