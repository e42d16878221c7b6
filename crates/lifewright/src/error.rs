//! How a command fails, and the exit status that follows.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use crate::{advice, interrupt, terminal};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command stopped. `?` turns any other error into one, with the option that would help.
#[derive(Debug)]
pub enum Error {
    /// Bad input, or work that could not be done.
    Failed(String),
    /// Arguments that make no sense together.
    Usage(String),
    /// A failure that has already been shown.
    Reported,
    /// A signal, after the command has said what it kept.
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

    /// Shows the message now, so that other lines can follow it.
    pub fn shown(self) -> Self {
        self.show();
        if matches!(self, Self::Failed(_)) { Self::Reported } else { self }
    }

    /// Puts `subject: ` before a failure's message.
    pub fn about(self, subject: impl Display) -> Self {
        match self {
            Self::Failed(message) => Self::Failed(format!("{subject}: {message}")),
            other => other,
        }
    }

    /// Adds `; advice` to a failure's message.
    pub fn with_advice(self, advice: impl Display) -> Self {
        match self {
            Self::Failed(message) => Self::Failed(format!("{message}; {advice}")),
            other => other,
        }
    }

    /// Shows the message, and gives the exit status.
    pub fn report(&self) -> ExitCode {
        self.show();
        let status = match self {
            Self::ClosedPipe => 0,
            Self::Failed(_) | Self::Reported | Self::Interrupted => 1,
            Self::Usage(_) => 2,
        };
        // After a signal, a write to the closed terminal or pipe fails too, but the signal is the cause.
        ExitCode::from(interrupt::exit_status().unwrap_or(status))
    }
}

impl<E: std::error::Error + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        let mut causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        match causes.find_map(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind) {
            Some(ErrorKind::BrokenPipe) => Self::ClosedPipe,
            _ => match advice::after(&error)
                .into_iter()
                .fold(Self::Failed(without_os_code(error.to_string())), Self::with_advice)
            {
                Self::Failed(message) if advice::is_wrong_call(&error) => Self::Usage(message),
                failure => failure,
            },
        }
    }
}

/// Drops the code from a message such as "No space left on device (os error 28)".
fn without_os_code(mut message: String) -> String {
    if let Some(start) = message.find(" (os error ")
        && let Some(length) = message[start..].find(')')
    {
        message.replace_range(start..=start + length, "");
    }
    message
}

pub trait Context<T> {
    /// [`Error::about`], for any result.
    fn about(self, subject: impl Display) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn about(self, subject: impl Display) -> Result<T> {
        self.map_err(|error| error.into().about(subject))
    }
}
