//! A player's controls, and the actions that plugins declare.

use serde::Serialize;
use sim_core::step::{Controls, Input, first_character, schedule};
use sim_core::world::Entity;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::convert::{NO_SLOT, entity, to_js};
use crate::door::{Export, hot, with_unchecked_world};

/// A world's actions. Each one's place is its bit.
#[derive(Serialize, Tsify)]
pub struct ActionBindings(Vec<ActionBinding>);

#[derive(Serialize, Tsify)]
pub struct ActionBinding {
    /// `plugin.action`.
    name: String,
    keys: Vec<String>,
}

#[wasm_bindgen(js_name = actionBindings)]
pub fn action_bindings() -> Export<Ts<ActionBindings>> {
    with_unchecked_world(|world| {
        let bind = |(name, action): (String, sim_core::step::ActionSchema)| ActionBinding {
            name,
            keys: action.keys,
        };
        Ok(to_js(&ActionBindings(schedule(world)?.actions.iter().cloned().map(bind).collect())))
    })
}

#[wasm_bindgen(js_name = firstCharacter)]
pub fn first_character_slot() -> u32 {
    hot(with_unchecked_world(|world| Ok(first_character(world).map_or(NO_SLOT, Entity::slot))))
}

/// Changes the controls that are given, all of them or none. `tap`, `hold` and `release` have a bit for each action.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "plain numbers cross with no allocation")]
pub fn control(
    slot: u32,
    x: Option<f32>,
    z: Option<f32>,
    yaw: Option<f32>,
    pitch: Option<f32>,
    jump: bool,
    tap: f64,
    hold: f64,
    release: f64,
) {
    let change = |controls: &mut Controls| {
        controls.move_x = x.unwrap_or(controls.move_x);
        controls.move_z = z.unwrap_or(controls.move_z);
        controls.yaw = yaw.unwrap_or(controls.yaw);
        controls.pitch = pitch.unwrap_or(controls.pitch);
        controls.jump |= jump;
        controls.press(tap as u64);
        controls.hold(hold as u64, true);
        controls.hold(release as u64, false);
    };
    hot(with_unchecked_world(|world| Controls::update(world, entity(world, slot)?, change)));
}

#[wasm_bindgen(js_name = isHeld)]
pub fn is_held(slot: u32, bit: u32) -> bool {
    hot(with_unchecked_world(|world| {
        Ok(world.get::<Input>(entity(world, slot)?).is_some_and(|input| input.is_held(bit)))
    }))
}

#[wasm_bindgen(js_name = wasPressed)]
pub fn was_pressed(slot: u32, bit: u32) -> bool {
    hot(with_unchecked_world(|world| {
        Ok(world.get::<Input>(entity(world, slot)?).is_some_and(|input| input.was_pressed(bit)))
    }))
}
