//! The welcome, and the page's check that it runs the same game.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Token;
use crate::Result;
use crate::command::CommandSchema;
use crate::math::Tick;
use crate::net::NetError;
use crate::schema::{Field, to_json};
use crate::step::{Built, Schedule};

#[derive(Serialize, Deserialize)]
pub struct Welcome {
    pub composition: Composition,
    pub geometry: Geometry,
    pub scene_seed: [u8; 32],
    /// The ticks from one state frame to the next.
    pub send_interval: Tick,
    pub token: Token,
    /// Her token was good: her character, her commands and her notices carry on.
    pub resumed: bool,
    /// Every streamed trait and event so far.
    pub declarations: Vec<Value>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Composition {
    build_id: String,
    /// In order of name, each with its options.
    plugins: Vec<(String, Value)>,
    systems: Vec<String>,
    actions: Vec<String>,
    commands: Vec<(String, CommandSchema)>,
}

/// The colliders that the setups and `build` made.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Geometry {
    count: u32,
    digest: u64,
}

impl Geometry {
    pub fn of(built: &[Built]) -> Self {
        let digests = built.iter().filter_map(|built| Some(built.shape.as_ref()?.digest() ^ built.key));
        digests.fold(Self::default(), |all, one| Self {
            count: all.count + 1,
            digest: all.digest.wrapping_add(one),
        })
    }

    pub fn check_against(self, room: Self) -> Result {
        let detail = match (self.count, room.count) {
            _ if self == room => return Ok(()),
            (page, room) if page == room => format!("each has {page}, and not all are alike"),
            (page, room) => format!("the page has {page}, and the room has {room}"),
        };
        Err(NetError::SceneDiffers { detail }.into())
    }
}

impl Composition {
    pub fn of(schedule: &Schedule, build_id: &str) -> Self {
        let outlines = schedule.plugins.iter().map(|plugin| &plugin.outline);
        let plugins = outlines.map(|outline| (outline.name.clone(), outline.options.clone()));
        let commands = schedule.commands.iter().map(|command| (command.name.clone(), command.schema.clone()));
        Self {
            build_id: build_id.into(),
            plugins: by_name(plugins.collect()),
            systems: schedule.systems.iter().map(|system| system.name.to_string()).collect(),
            actions: schedule.actions.iter().map(|(name, _)| name.clone()).collect(),
            commands: by_name(commands.collect()),
        }
    }

    pub fn check_against(&self, room: &Self) -> Result {
        if self.build_id != room.build_id {
            return Err(
                NetError::BuildDiffers { page: self.build_id.clone(), room: room.build_id.clone() }.into()
            );
        }
        let options = |plugins: &[(String, Value)]| {
            plugins.iter().map(|(name, options)| format!("{name}({options})")).collect::<Vec<_>>()
        };
        compare_lists("plugins", &names(&self.plugins), &names(&room.plugins))?;
        for (page, room) in options(&self.plugins).chunks(1).zip(options(&room.plugins).chunks(1)) {
            compare_lists("options", page, room)?;
        }
        compare_lists("systems", &self.systems, &room.systems)?;
        compare_lists("actions", &self.actions, &room.actions)?;
        compare_lists("commands", &names(&self.commands), &names(&room.commands))?;
        for ((name, page), (_, room)) in self.commands.iter().zip(&room.commands) {
            compare_fields(&format!("the command {name}"), &page.fields, &room.fields)?;
            if page.per_second != room.per_second {
                let (place, [page, room]) =
                    (format!("the rate of {name}"), [page, room].map(|side| side.per_second));
                return Err(NetError::SchemaDiffers {
                    place,
                    page: page.to_string(),
                    room: room.to_string(),
                }
                .into());
            }
        }
        Ok(())
    }
}

/// Names the first field that differs, in the trait, event or command called `owner`.
pub fn compare_fields(owner: &str, page: &[Field], room: &[Field]) -> Result {
    let find = |fields: &[Field], name: &str| {
        let field = fields.iter().find(|field| field.name == name);
        field.map_or_else(|| "no such field".into(), |field| to_json(field).to_string())
    };
    for Field { name, .. } in page.iter().chain(room) {
        let (page, room) = (find(page, name), find(room, name));
        if page != room {
            return Err(NetError::SchemaDiffers { place: format!("{owner}.{name}"), page, room }.into());
        }
    }
    if page.len() == room.len()
        && page.iter().zip(room).all(|(page, room)| (&page.name, &page.kind) == (&room.name, &room.kind))
    {
        return Ok(());
    }
    let [page, room] = [page, room]
        .map(|fields| fields.iter().map(|field| field.name.as_str()).collect::<Vec<_>>().join(", "));
    Err(NetError::SchemaDiffers { place: format!("the order of the fields of {owner}"), page, room }.into())
}

fn compare_lists(what: &'static str, page: &[String], room: &[String]) -> Result {
    if page == room {
        return Ok(());
    }
    Err(NetError::CompositionDiffers { what, page: page.join(", "), room: room.join(", ") }.into())
}

fn by_name<T>(mut entries: Vec<(String, T)>) -> Vec<(String, T)> {
    entries.sort_unstable_by(|one, other| one.0.cmp(&other.0));
    entries
}

fn names<T>(entries: &[(String, T)]) -> Vec<String> {
    entries.iter().map(|(name, _)| name.clone()).collect()
}
