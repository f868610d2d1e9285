//! One description of a value's shape, which drives its storage, checks, hash, dump and wire format.

mod cell;
mod conform;
mod error;
mod held;
mod kind;
mod native;

pub use cell::{Cell, Row, Width};
pub use conform::{MAX_COORDINATE, MAX_DEPTH, MAX_ITEMS, MAX_TEXT, Missing, conform_fields, parse_json};
pub use error::SchemaError;
pub use held::{Content, Held, Shared};
pub use kind::{Audience, Field, Kind, Schema};
pub use native::{Described, EntityId, Named, Record, field_of, from_json, to_json};
pub use serde_json::Value;
