//! Stepwell's simulation. A module imports only from those declared before its group.

pub mod error;
pub mod math;

pub mod physics;

pub use error::{Error, Result};
