//! Where entities are drawn between two ticks.

use sim_core::drawing;
use sim_core::world::{QueryId, Transform};
use wasm_bindgen::prelude::*;

use crate::convert::answer;
use crate::door::{hot, with_world};

/// What JavaScript copies out after `drawMatrices`.
#[derive(Default)]
struct Matrices {
    slots: Vec<u32>,
    values: Vec<[f32; 16]>,
}

#[wasm_bindgen(js_name = rememberPoses)]
pub fn remember_poses() {
    hot(with_world(|world| {
        drawing::remember(world);
        Ok(())
    }));
}

/// Answers with the position and the rotation, and says whether the slot has any.
#[wasm_bindgen(js_name = drawPose)]
pub fn draw_pose(slot: u32, alpha: f32) -> bool {
    hot(with_world(|world| {
        let Some(Transform { position: at, rotation: turn }) = drawing::pose(world, slot, alpha) else {
            return Ok(false);
        };
        answer(&[at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w].map(f64::from));
        Ok(true)
    }))
}

/// Answers with the address of the matrices of a query's entities, and their count.
#[wasm_bindgen(js_name = drawMatrices)]
pub fn draw_matrices(query: u32, alpha: f32) {
    hot(with_world(|world| {
        let matrices = world.resource::<Matrices>();
        let Matrices { slots, values } = &mut *matrices.borrow_mut();
        world.query_slots(QueryId(query)).0.clone_into(slots);
        let count = drawing::fill_matrices(world, slots, alpha, values);
        answer(&[values.as_ptr().expose_provenance() as f64, count as f64]);
        Ok(())
    }));
}
