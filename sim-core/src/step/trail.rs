//! The world's hash after each system, so that two runs can name the first that did otherwise.

use serde_json::Value;

use super::digest_world;
use crate::hash::Digest;
use crate::world::World;

/// A world that holds this resource leaves a trail.
pub struct Trail {
    /// Whether an author's code has run since it was last asked. The engine's own needs no watching.
    pub author_ran: fn() -> bool,
    /// Each is the tick, the system and the hash.
    pub marks: Vec<Value>,
    pub events_seen: u64,
}

impl Trail {
    pub(super) fn mark(&mut self, world: &World, system: &str) {
        let events = world.events();
        let since = std::mem::replace(&mut self.events_seen, events.serial());
        if !(self.author_ran)() {
            return;
        }
        let mut hash = digest_world(world);
        // A replay delivers an event only once, and a world's own order of events is that of first use.
        for id in events.ids().filter(|_| !world.is_replaying()) {
            for record in events.since(id, since) {
                let (entity, name) = (world.id(record.entity).0, &events.schema(id).name);
                let text = format!("{} {name} {entity} {}", record.serial, record.value);
                let mut digest = Digest::default();
                digest.text(&text);
                hash ^= digest.finish();
            }
        }
        self.marks.push([Value::from(world.tick()), system.into(), hash.to_string().into()].into());
    }
}
