//! Stepwell's simulation. A module imports only from the groups declared before its own.

pub mod codec;
pub mod error;
pub mod hash;
pub mod math;
pub mod random;

pub mod compose;
pub mod schema;

pub mod world;

pub mod command;
pub mod navigation;
pub mod physics;

pub mod character;
pub mod save;
pub mod step;

pub mod plugins;

pub mod drawing;
pub mod recording;

pub mod net;

pub use error::{Error, Result};
