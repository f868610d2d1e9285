//! The one error type that leaves the engine.
//!
//! Each module words its own faults in an `error.rs`, as an enum that implements [`Fault`].

use std::fmt::{self, Display};

/// The result of anything that an author can get wrong.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// A module's enum of faults. Its variant's name, in kebab case, is the stable code.
pub trait Fault: Display + Into<&'static str> {}

/// What is wrong and how to fix it, under a code that programs can match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub code: &'static str,
    pub message: Box<str>,
}

impl Error {
    /// Says where the fault arose, ahead of what it is.
    #[cold]
    #[must_use]
    pub fn within(self, place: impl Display) -> Self {
        Self { code: self.code, message: format!("{place}: {}", self.message).into() }
    }
}

impl<F: Fault> From<F> for Error {
    #[cold]
    #[inline(never)]
    fn from(fault: F) -> Self {
        Self { message: fault.to_string().into(), code: fault.into() }
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
