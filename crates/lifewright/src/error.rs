//! How a command fails, and the exit status that follows.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use crate::{interrupt, terminal};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command stopped. `?` makes one of any other error.
#[derive(Debug)]
pub enum Error {
    /// Bad input, or work that could not be done.
    Failed(String),
    /// Arguments that make no sense together.
    Usage(String),
    /// A failure that has already been shown.
    Reported,
    /// Ctrl-C, after the command has said what it kept.
    Interrupted,
    /// The reader of our output has seen enough, which is no error.
    ClosedPipe,
}

impl Error {
    /// Shows the message, if there is one.
    pub fn show(&self) {
        if let Self::Failed(message) | Self::Usage(message) = self {
            terminal::error(message);
        }
    }

    /// Shows the message, and gives the exit status.
    pub fn report(&self) -> ExitCode {
        self.show();
        ExitCode::from(match self {
            Self::ClosedPipe => 0,
            Self::Failed(_) | Self::Reported => 1,
            Self::Usage(_) => 2,
            Self::Interrupted => interrupt::exit_status(),
        })
    }
}

impl<E: std::error::Error + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        let mut causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        match causes.find_map(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind) {
            Some(ErrorKind::BrokenPipe) => Self::ClosedPipe,
            _ => Self::Failed(without_os_code(error.to_string())),
        }
    }
}

/// "No space left on device (os error 28)" says as much without its end.
fn without_os_code(mut message: String) -> String {
    if let Some(start) = message.find(" (os error ")
        && let Some(length) = message[start..].find(')')
    {
        message.replace_range(start..=start + length, "");
    }
    message
}

pub trait Context<T> {
    /// Puts `subject: ` before a failure's message.
    fn about(self, subject: impl Display) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn about(self, subject: impl Display) -> Result<T> {
        self.map_err(|error| match error.into() {
            Error::Failed(message) => Error::Failed(format!("{subject}: {message}")),
            other => other,
        })
    }
}
