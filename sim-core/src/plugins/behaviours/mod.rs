//! Behaviours: small rules that an entity takes on by holding a trait.

mod chase;
mod error;

pub use chase::{Chase, ChaseReach, ChaseState, ChaseStuck, Chasing};
pub use error::BehaviourError;
use serde_json::Value;

use crate::Result;
use crate::step::Plugin;

pub fn behaviours(options: Value) -> Result<Plugin> {
    if options.as_object().map_or(!options.is_null(), |options| !options.is_empty()) {
        return Err(BehaviourError::NoOptions.into());
    }
    Ok(Plugin::engine("behaviours", "Small rules that an entity takes on by holding a trait.")
        .owns::<Chase>()
        .owns::<Chasing>()
        .emits::<ChaseReach>()
        .emits::<ChaseStuck>()
        .system(chase::system()))
}
