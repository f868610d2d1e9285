//! Making, stepping, inspecting and ending the world.

use std::rc::Rc;

use serde::Deserialize;
use sim_core::Result;
use sim_core::command::CommandSchema;
use sim_core::compose::PluginOutline;
use sim_core::plugins::{create_page_world, create_world, engine_plugin};
use sim_core::random::Seed;
use sim_core::schema::parse_json;
use sim_core::step::{self, ActionSchema, CharacterHook, Disposer, Plugin, Setup, SystemFn, WorldOptions};
use sim_core::world::{Entity, Side};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::convert::{NO_SLOT, from_js, to_json_text};
use crate::door::{self, Export, hot, with_world};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WorldPlan {
    plugins: Vec<ListEntry>,
    /// The callback that finds a definition by its kind and name.
    library: u32,
    side: Side,
    #[tsify(optional)]
    seed: Option<f64>,
    /// 32 secure random bytes, for a world with no seed.
    #[tsify(type = "Uint8Array")]
    entropy: Vec<u8>,
}

/// One entry of a game's list. Two with one identity are the same plugin.
#[derive(Deserialize, Tsify)]
pub struct ListEntry {
    identity: u32,
    source: PluginSource,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PluginSource {
    /// One of the engine's, with its options as JSON.
    Engine {
        name: String,
        options: String,
    },
    Scripted(Box<ScriptedPlugin>),
}

/// A TypeScript plugin, with a callback's number in place of each function.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScriptedPlugin {
    outline: PluginOutline,
    systems: Vec<u32>,
    commands: Vec<CommandSchema>,
    actions: Vec<ActionSchema>,
    /// It answers with its disposer's number, or 0.
    #[tsify(optional)]
    setup: Option<u32>,
    #[tsify(optional)]
    on_character_spawn: Option<u32>,
    #[tsify(optional)]
    on_character_respawn: Option<u32>,
    #[tsify(optional)]
    save: Option<crate::saves::ScriptedSave>,
}

impl ListEntry {
    fn into_plugin(self) -> Result<Plugin> {
        let mut plugin = match self.source {
            PluginSource::Engine { name, options } => engine_plugin(&name, parse_json(&name, &options)?)?,
            PluginSource::Scripted(scripted) => Plugin {
                outline: scripted.outline,
                functions: scripted.systems.into_iter().map(system).collect(),
                commands: scripted.commands,
                actions: scripted.actions,
                setup: scripted.setup.map(setup),
                on_character_spawn: scripted.on_character_spawn.map(character_hook),
                on_character_respawn: scripted.on_character_respawn.map(character_hook),
                save: scripted.save.map(Into::into),
                ..Plugin::default()
            },
        };
        plugin.outline.identity = Some(self.identity);
        Ok(plugin)
    }
}

/// A system's callback is given the slot of the character who is being replayed.
fn system(callback: u32) -> SystemFn {
    Rc::new(move |world| {
        let rerun = world.predicted().filter(|_| world.is_replaying()).map_or(NO_SLOT, Entity::slot);
        door::call(world, callback, rerun, None).map(drop)
    })
}

fn setup(callback: u32) -> Setup {
    Rc::new(move |world| {
        let disposer = door::call(world, callback, NO_SLOT, None)? as u32;
        let dispose: Disposer = Box::new(move |world| door::call(world, disposer, NO_SLOT, None).map(drop));
        Ok((disposer != 0).then_some(dispose))
    })
}

fn character_hook(callback: u32) -> CharacterHook {
    Rc::new(move |world, character, props| {
        door::call(world, callback, character.slot(), Some(&props.to_string())).map(drop)
    })
}

pub(crate) fn seed_of(bytes: &[u8]) -> Seed {
    Seed(bytes.try_into().expect("the package passes seeds of 32 bytes"))
}

#[wasm_bindgen(js_name = createWorld)]
pub fn create(plan: Ts<WorldPlan>) -> Export {
    door::report_panics();
    let WorldPlan { plugins, library, side, seed, entropy } = from_js("createGameWorld", plan)?;
    let options = WorldOptions {
        side,
        seed: seed.map_or_else(|| seed_of(&entropy), Seed::from_number),
        scene_seed: None,
    };
    let lend = |entry: ListEntry| entry.into_plugin().map(|plugin| crate::library::lend(plugin, library));
    let plugins = plugins.into_iter().map(lend).collect::<Result<Vec<_>>>()?;
    door::adopt(if side == Side::Page {
        create_page_world(plugins, options.seed)
    } else {
        create_world(plugins, options)
    }?);
    Ok(())
}

#[wasm_bindgen]
pub fn step() {
    hot(with_world(step::step));
}

#[wasm_bindgen]
pub fn reset() -> Export {
    with_world(step::reset)
}

#[wasm_bindgen(js_name = destroyWorld)]
pub fn destroy_world() -> Export {
    with_world(step::destroy)
}

#[wasm_bindgen(js_name = requirePlugin)]
pub fn require_plugin(name: &str) -> Export {
    with_world(|world| step::require_plugin(world, name))
}

/// Between `true` and `false`, the code that runs is a scene's, which the room and every page run alike.
#[wasm_bindgen(js_name = setBuilding)]
pub fn set_building(building: bool) -> Export {
    with_world(|world| {
        step::set_building(world, building);
        Ok(())
    })
}

/// A `WorldDump`, as JSON.
#[wasm_bindgen(js_name = dumpWorld)]
pub fn dump_world() -> Export<String> {
    with_world(|world| Ok(to_json_text(&step::dump_world(world))))
}

#[wasm_bindgen(js_name = hashWorld)]
pub fn hash_world() -> Export<String> {
    with_world(|world| Ok(step::hash_world(world)))
}

/// The tick, the name and the hash of each system that has run an author's code since the last call, as JSON.
#[wasm_bindgen(js_name = takeTrail)]
pub fn take_trail() -> Export<String> {
    with_world(|world| {
        let (last, events_seen) = (world.find_resource::<step::Trail>(), world.events().serial());
        door::has_opened();
        world.insert_resource(step::Trail { author_ran: door::has_opened, marks: Vec::new(), events_seen });
        Ok(last.map_or_else(|| "[]".into(), |last| to_json_text(&last.borrow().marks)))
    })
}

/// Fails as a fault in the engine would, so that a host can test how it recovers.
#[wasm_bindgen]
pub fn crash(message: &str) -> Export {
    with_world(|_| panic!("{message}"))
}
