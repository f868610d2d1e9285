//! The store: entities, their traits in columns, queries and events.

mod access;
mod bulk;
mod changes;
mod entities;
mod error;
mod events;
mod inspect;
mod lane;
mod listeners;
mod native;
mod query;
mod signals;
mod space;
mod state;
mod table;

pub use bulk::{Column, Part};
pub use changes::Watch;
pub use entities::{Entity, MAX_ENTITIES};
pub use error::WorldError;
pub use events::{EventId, EventRecord, Events};
pub use inspect::{Dump, DumpedEntity};
pub use lane::Lane;
pub use listeners::{Change, Listener, ListenerId};
pub use native::{LaneReader, LaneWriter, Stored, Trait, patched};
pub use query::{Query, QueryId};
pub use signals::Signals;
pub use space::{SelfMoving, Teleports, Transform, Velocity};
pub use state::{Running, Side, World};
pub use table::{MAX_TRAITS, Table, TraitId};
