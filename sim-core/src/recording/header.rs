//! What a recording says of the world that it was made in.

use serde::{Deserialize, Serialize};

use super::RecordingError;
use crate::Result;
use crate::schema::to_json;
use crate::step::{Randomness, schedule};
use crate::world::{Side, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    /// The release of Stepwell.
    pub engine: String,
    pub build_id: String,
    pub side: Side,
    pub seed: [u8; 32],
    /// Each part of the composition: what a message calls it, and its value.
    composition: Vec<(String, String)>,
}

impl Header {
    pub fn of(world: &mut World, build_id: &str) -> Result<Self> {
        let schedule = schedule(world)?;
        let mut outlines: Vec<_> = schedule.plugins.iter().map(|plugin| &plugin.outline).collect();
        outlines.sort_unstable_by_key(|outline| &outline.name);
        let list = |what: &str, names: &mut dyn Iterator<Item = &str>| {
            (format!("its {what}"), format!("[{}]", names.collect::<Vec<_>>().join(", ")))
        };
        let mut composition = vec![
            list("plugins", &mut outlines.iter().map(|outline| &*outline.name)),
            list("systems", &mut schedule.systems.iter().map(|system| &*system.name)),
            list("actions", &mut schedule.actions.iter().map(|(name, _)| &**name)),
        ];
        for outline in outlines {
            composition.push((format!("the options of {}", outline.name), outline.options.to_string()));
        }
        for command in &schedule.commands {
            composition.push((format!("the command {}", command.name), to_json(&command.schema).to_string()));
        }
        Ok(Self {
            engine: env!("CARGO_PKG_VERSION").into(),
            build_id: build_id.into(),
            side: world.side(),
            seed: world.resource::<Randomness>().borrow().seed().0,
            composition,
        })
    }

    /// Fails, naming the first difference, unless `given` is of a world that can play this recording.
    pub fn check(&self, given: &Self) -> Result {
        if self.build_id != given.build_id {
            let (recorded, given) = (self.build_id.clone(), given.build_id.clone());
            return Err(RecordingError::BuildDiffers { recorded, given }.into());
        }
        for (what, _) in self.composition.iter().chain(&given.composition) {
            let [recorded, given] = [self, given].map(|header| {
                let part = header.composition.iter().find(|(name, _)| name == what);
                part.map_or("none", |(_, value)| value).to_string()
            });
            if recorded != given {
                return Err(RecordingError::CompositionDiffers { what: what.clone(), recorded, given }.into());
            }
        }
        Ok(())
    }
}
