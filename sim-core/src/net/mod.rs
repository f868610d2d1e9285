//! Rooms and pages. Both are bytes in and bytes out, on a clock that their host keeps.
//!
//! The transport between them must be reliable and ordered.

mod error;
mod page;
mod protocol;
mod room;
mod state;

pub use error::{Dismissal, NetError};
pub use page::{Misprediction, Page, PageOptions, PageStats, PageStatus};
pub use protocol::limits;
pub use protocol::{Hello, Report, SentCommand, Upstream};
pub use room::{ConnectionId, InterestRule, Output, Room, RoomOptions};
