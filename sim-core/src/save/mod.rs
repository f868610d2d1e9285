//! Saves: what each plugin keeps of a player and of the world. The host stores the text.
//!
//! A save is an object of sections, each `{ version, data, entities }` under its plugin's key. `data`
//! is JSON as text, which only its plugin reads.

mod cast;
mod declaration;
mod error;
mod keeping;
mod record;
mod references;
mod rows;
mod scenery;
mod sections;

pub use cast::Cast;
pub use declaration::{PluginSave, SaveOutline, SaveScope, SavedEntities};
pub use error::SaveError;
pub use keeping::{
    Captured, capture, forget, is_same_place, keep, offer, partings, place_name, restore_world,
};
pub(crate) use keeping::{after_reset, before_reset, spawned, stop};
pub use references::{find, refer};
pub(crate) use scenery::{note_building, settle};
pub use sections::Section;
