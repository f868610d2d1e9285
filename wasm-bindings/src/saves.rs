//! Saves: the text that goes into a world, and the text that comes out of it a piece at a time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use serde::Deserialize;
use sim_core::save::{self, Captured, PluginSave, SaveOutline, Section};
use sim_core::schema::{Value, parse_json, to_json};
use sim_core::step::schedule;
use sim_core::world::Entity;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::convert::{NO_SLOT, entity};
use crate::door::{self, Export, hot, with_unchecked_world, with_world};
use crate::library::take_reply;

/// The entities in one piece: about a millisecond's work.
const PIECE: usize = 200;

/// A save, one of its sections, and its data or else its first entity.
type Piece = (Rc<[Section]>, usize, Option<usize>);

thread_local! {
    /// What is left of the last capture.
    static PIECES: RefCell<VecDeque<Piece>> = RefCell::default();
}

/// A TypeScript plugin's save, with a callback's number in place of each function.
#[derive(Deserialize, Tsify)]
pub struct ScriptedSave {
    outline: SaveOutline,
    /// It replies with the data.
    read: u32,
    restore: u32,
}

impl From<ScriptedSave> for PluginSave {
    fn from(ScriptedSave { outline, read, restore }: ScriptedSave) -> Self {
        Self {
            outline,
            read: Rc::new(move |world, holder| {
                door::call(world, read, holder.slot(), None)?;
                Ok(take_reply().unwrap_or_else(|| "null".into()))
            }),
            restore: Rc::new(move |world, holder, data| {
                door::call(world, restore, holder.slot(), Some(data)).map(drop)
            }),
        }
    }
}

/// Gives each plugin's `[key, version, scope]`, as JSON.
#[wasm_bindgen(js_name = keepSaves)]
pub fn keep_saves(place: &str) -> Export<String> {
    with_world(|world| {
        save::keep(world, place);
        let entry = |PluginSave { outline, .. }: &PluginSave| {
            Value::from([outline.key.as_str().into(), outline.version.into(), to_json(&outline.scope)])
        };
        Ok(schedule(world)?.saves().map(entry).collect::<Value>().to_string())
    })
}

#[wasm_bindgen(js_name = offerSave)]
pub fn offer_save(player: &str, sections: &str) -> Export {
    with_world(|world| save::offer(world, player, parse_json("a save", sections)?))
}

#[wasm_bindgen(js_name = forgetSave)]
pub fn forget_save(player: &str) -> Export {
    with_world(|world| save::forget(world, player))
}

#[wasm_bindgen(js_name = restoreWorldSave)]
pub fn restore_world_save(sections: &str) -> Export {
    with_world(|world| save::restore_world(world, &parse_json("a save", sections)?))
}

#[wasm_bindgen(js_name = countPartings)]
pub fn count_partings() -> u32 {
    hot(with_unchecked_world(|world| Ok(save::partings(world))))
}

/// Gives each save's `[player, hasLeft, sections]` as JSON, and each section as `[key, version, pieces]`.
/// `nextSavePiece` then gives each section's data, and that many pieces of its entities.
#[wasm_bindgen(js_name = captureSaves)]
pub fn capture_saves() -> Export<String> {
    let mut pieces = VecDeque::new();
    let mut outline = |Captured { player, has_left, sections }| {
        let entries = sections.ok().map(|sections| {
            let entry = |(index, Section { key, version, entities, .. }): (usize, &Section)| {
                let count = entities.as_ref().map(|cast| cast.count().div_ceil(PIECE));
                let starts = (0..count.unwrap_or(0)).map(|piece| Some(piece * PIECE));
                pieces.extend([None].into_iter().chain(starts).map(|start| (sections.clone(), index, start)));
                Value::from([Value::from(key.as_str()), (*version).into(), count.into()])
            };
            sections.iter().enumerate().map(entry).collect::<Value>()
        });
        Value::from([Value::from(player), has_left.into(), entries.into()])
    };
    let outlines: Value = with_world(save::capture)?.into_iter().map(&mut outline).collect();
    PIECES.set(pieces);
    Ok(outlines.to_string())
}

#[wasm_bindgen(js_name = nextSavePiece)]
pub fn next_save_piece() -> String {
    let Some((sections, index, start)) = PIECES.with_borrow_mut(VecDeque::pop_front) else {
        return String::new();
    };
    match start.zip(sections[index].entities.as_ref()) {
        Some((start, cast)) => cast.json(start..start + PIECE),
        None => sections[index].data.clone(),
    }
}

#[wasm_bindgen(js_name = referToEntity)]
pub fn refer_to_entity(slot: u32) -> Export<Option<String>> {
    with_world(|world| save::refer(world, entity(world, slot)?))
}

#[wasm_bindgen(js_name = findReferred)]
pub fn find_referred(reference: &str) -> Export<u32> {
    with_world(|world| Ok(save::find(world, reference)?.map_or(NO_SLOT, Entity::slot)))
}
