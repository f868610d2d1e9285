//! The streamed traits and events. The room declares each by name, and its place is then its id.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Layout;
use crate::Result;
use crate::net::NetError;
use crate::net::protocol::compare_fields;
use crate::schema::{Audience, Schema, from_json, to_json};
use crate::world::{EventId, Trait, TraitId, World};

pub struct Sheet {
    pub schema: Schema,
    pub layout: Layout,
    /// A page has none for a trait that was declared in Rust, in the room alone.
    pub table: Option<TraitId>,
}

#[derive(Serialize, Deserialize)]
struct Declaration {
    schema: Schema,
    event: bool,
    native: bool,
}

#[derive(Default)]
pub struct Catalogue {
    pub sheets: Vec<Sheet>,
    pub channels: Vec<EventId>,
    /// In the room, one for each sheet and channel, in the order that they were made.
    pub declarations: Vec<Value>,
    tables_seen: usize,
    events_seen: usize,
}

fn is_streamed(schema: &Schema) -> bool {
    matches!(schema.audience, Audience::Everyone | Audience::Owner)
}

impl Catalogue {
    pub fn sheet_of<T: Trait>(&self, world: &World) -> Option<usize> {
        let table = world.find_trait::<T>()?;
        self.sheets.iter().position(|sheet| sheet.table == Some(table))
    }

    /// In the room: declares what its world has taken in since the last call, in order of name.
    pub fn extend(&mut self, world: &World) {
        let tables = world.tables().skip(self.tables_seen).map(|(id, table)| (table.schema(), Ok(id)));
        let events =
            world.events().ids().skip(self.events_seen).map(|id| (world.events().schema(id), Err(id)));
        let mut news: Vec<_> = tables.chain(events).filter(|(schema, _)| is_streamed(schema)).collect();
        news.sort_unstable_by_key(|(schema, id)| (&schema.name, id.is_ok()));
        (self.tables_seen, self.events_seen) = (world.tables().len(), world.events().ids().count());
        for (schema, id) in news {
            let (event, native) = (id.is_err(), schema.native.is_some());
            self.declarations.push(to_json(&Declaration { schema: schema.clone(), event, native }));
            match id {
                Ok(table) => self.add_sheet(schema.clone(), Some(table)),
                Err(channel) => self.channels.push(channel),
            }
        }
    }

    /// On a page: checks the room's declaration against its own, or with none takes the room's in.
    pub fn accept(&mut self, world: &mut World, declaration: Value) -> Result {
        let Declaration { schema, event, native } = from_json("a declaration", declaration)?;
        if !is_streamed(&schema) || schema.name.is_empty() {
            return Err(NetError::BadFrame { cause: "it declares what is not streamed".into() }.into());
        }
        if event {
            let known = world.events().named(&schema.name);
            known.map_or(Ok(()), |id| compare("event", world.events().schema(id), &schema))?;
            self.channels.push(known.map_or_else(|| world.register_event(schema), Ok)?);
            return Ok(());
        }
        let table = match world.trait_named(&schema.name) {
            Some(id) => compare("trait", world.table(id).schema(), &schema).map(|()| Some(id))?,
            None if native => None,
            None => Some(world.register(schema.clone())?),
        };
        self.add_sheet(table.map_or(schema, |id| world.table(id).schema().clone()), table);
        Ok(())
    }

    fn add_sheet(&mut self, schema: Schema, table: Option<TraitId>) {
        self.sheets.push(Sheet { layout: Layout::of(&schema), schema, table });
    }
}

fn compare(noun: &str, page: &Schema, room: &Schema) -> Result {
    let owner = format!("the {noun} {}", page.name);
    if page.audience != room.audience {
        let [page, room] = [page, room].map(|schema| to_json(&schema.audience).to_string());
        return Err(NetError::SchemaDiffers { place: format!("who sees {owner}"), page, room }.into());
    }
    compare_fields(&owner, &page.fields, &room.fields)
}
