//! What the devtools read. None of it changes the world.

use serde_json::{Map, Value};
use sim_core::math::Vec3;
use sim_core::physics::{self, Aabb, BodyKind, Shape};
use sim_core::plugins::characters::Character;
use sim_core::world::Transform;
use wasm_bindgen::prelude::*;

use crate::convert::to_json_text;
use crate::door::{Export, with_world};

/// The slots that hold each trait of the dump, and under "" every entity's, as JSON.
#[wasm_bindgen(js_name = listHolders)]
pub fn list_holders() -> Export<String> {
    with_world(|world| {
        let slots: Vec<u32> = world.entities().map(|entity| entity.slot()).collect();
        let mut holders = Map::new();
        for (_, table) in world.state_tables() {
            holders.insert(table.schema().name.clone(), table.holders_where(|_| true).into());
        }
        holders.insert(String::new(), slots.into());
        Ok(to_json_text(&Value::Object(holders)))
    })
}

/// Nine numbers for each triangle within `reach` of a point: of `"fixed"` or `"moving"` solids, of `"trigger"`
/// colliders, or of `"character"` capsules.
#[wasm_bindgen(js_name = colliderTriangles)]
pub fn collider_triangles(kind: &str, x: f32, y: f32, z: f32, reach: f32) -> Export<Vec<f32>> {
    let area = Aabb::from_half_extents(Vec3::new(x, y, z), Vec3::splat(reach));
    with_world(|world| {
        let mut corners = physics::outline_colliders(world, &area, &|body, trigger| match (body, trigger) {
            (_, true) => kind == "trigger",
            (BodyKind::Fixed, _) => kind == "fixed",
            _ => kind == "moving",
        });
        for entity in world.entities().filter(|_| kind == "character") {
            if let Some((body, transform)) =
                world.get::<Character>(entity).zip(world.get::<Transform>(entity))
            {
                let upright = Transform { position: transform.position, ..Transform::default() };
                physics::outline(
                    &Shape::standing_capsule(body.radius, body.height)?,
                    upright,
                    &area,
                    &mut corners,
                );
            }
        }
        Ok(corners.iter().flat_map(Vec3::to_array).collect())
    })
}
