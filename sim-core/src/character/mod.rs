//! The character mover: a state, settings, an intent and a scene in; a new state out.
//!
//! She is an upright capsule. A move is cut into strides too short to pass through anything. Each stride
//! goes to its target, and then out of the deepest surface there, until she touches none. Every choice among
//! surfaces is made by their geometry, so room and page agree whatever their ids and trees.

mod capsule;
mod footing;
mod mover;
mod overlap;
mod planes;
mod riding;
mod stride;
mod walker;

pub use mover::{Intent, Mover, Outcome, Settings, State, TOP_SPEED};
pub use riding::Ride;
pub use walker::Touch;
