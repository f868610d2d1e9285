//! What a room and a page say to each other, apart from the state itself.

mod downstream;
pub mod limits;
mod presses;
mod upstream;
mod welcome;

pub use downstream::{Downstream, Farewell, Header, Notice};
pub use presses::{Presses, held_after};
pub use upstream::{Hello, Report, SentCommand, Upstream};
pub use welcome::{Composition, Geometry, Welcome, compare_fields};

/// Changes whenever a frame's layout does.
pub const VERSION: u16 = 1;

/// Lets a player back in after her link drops. Only she and the room know it.
pub type Token = [u8; 16];

/// Times that are not whole ticks travel in this many parts of one.
pub const PARTS: f64 = 16.0;
