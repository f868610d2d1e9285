//! Paths, the navmesh and walks.
#![expect(clippy::too_many_arguments)]

use serde::Deserialize;
use sim_core::Result;
use sim_core::math::Vec3;
use sim_core::navigation::{self, Agent, NavigationStats, PathStatus};
use sim_core::physics::Layers;
use sim_core::plugins::characters;
use sim_core::world::World;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::convert::{answer, entity, from_js, to_js};
use crate::door::{Export, with_world};

/// The body that a path must fit. Whatever is left out is as a character's is by default.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AgentOptions {
    #[tsify(optional)]
    radius: Option<f32>,
    #[tsify(optional)]
    height: Option<f32>,
    #[tsify(optional)]
    step_height: Option<f32>,
    /// Radians.
    #[tsify(optional)]
    max_slope: Option<f32>,
    /// A bit for each layer that it is in.
    #[tsify(optional)]
    layers: Option<u32>,
    /// A bit for each layer that stops it.
    #[tsify(optional)]
    collides_with: Option<u32>,
}

/// Runs a question for the character in slot `like`, or for a default one, with `options` on top.
fn ask<T>(
    call: &str,
    like: Option<u32>,
    options: Option<Ts<AgentOptions>>,
    question: impl FnOnce(&mut World, &Agent) -> Result<T>,
) -> Export<T> {
    let options = options.map(|options| from_js(call, options)).transpose()?;
    with_world(|world| {
        let agent = agent(world, like, options);
        agent.and_then(|agent| question(world, &agent)).map_err(|error| error.within(call))
    })
}

fn agent(world: &World, like: Option<u32>, options: Option<AgentOptions>) -> Result<Agent> {
    let base = match like {
        Some(slot) => characters::agent_of(&world.require(entity(world, slot)?)?),
        None => Agent::default(),
    };
    Ok(options.map_or(base, |options| Agent {
        radius: options.radius.unwrap_or(base.radius),
        height: options.height.unwrap_or(base.height),
        step_height: options.step_height.unwrap_or(base.step_height),
        max_slope: options.max_slope.unwrap_or(base.max_slope),
        layers: Layers {
            member: options.layers.unwrap_or(base.layers.member),
            mask: options.collides_with.unwrap_or(base.layers.mask),
        },
    }))
}

fn answer_point(point: Option<Vec3>) -> bool {
    point.inspect(|point| answer(&point.to_array().map(f64::from))).is_some()
}

/// Gives the points' coordinates in a row, and answers whether the path is complete, then its length.
#[wasm_bindgen(js_name = findPath)]
#[rustfmt::skip]
pub fn find_path(
    x: f32, y: f32, z: f32, to_x: f32, to_y: f32, to_z: f32,
    like: Option<u32>, options: Option<Ts<AgentOptions>>,
) -> Export<Vec<f32>> {
    ask("findPath", like, options, |world, agent| {
        let path = navigation::find_path(world, Vec3::new(x, y, z), Vec3::new(to_x, to_y, to_z), agent)?;
        answer(&[f64::from(path.status == PathStatus::Complete), path.length().into()]);
        Ok(path.points.iter().flat_map(Vec3::to_array).collect())
    })
}

#[wasm_bindgen(js_name = findWalkablePoint)]
#[rustfmt::skip]
pub fn find_walkable_point(
    x: f32, y: f32, z: f32, range: Option<f32>,
    like: Option<u32>, options: Option<Ts<AgentOptions>>,
) -> Export<bool> {
    ask("findWalkablePoint", like, options, |world, agent| {
        navigation::find_walkable_point(world, Vec3::new(x, y, z), range, agent).map(answer_point)
    })
}

#[wasm_bindgen(js_name = moveAlongNavmesh)]
#[rustfmt::skip]
pub fn move_along_navmesh(
    x: f32, y: f32, z: f32, to_x: f32, to_y: f32, to_z: f32,
    like: Option<u32>, options: Option<Ts<AgentOptions>>,
) -> Export<bool> {
    ask("moveAlongNavmesh", like, options, |world, agent| {
        let (from, to) = (Vec3::new(x, y, z), Vec3::new(to_x, to_y, to_z));
        navigation::move_along_navmesh(world, from, to, agent).map(answer_point)
    })
}

/// `corners` holds the coordinates of two opposite corners of an area, or nothing for all the ground.
fn area(corners: &[f32]) -> Option<[Vec3; 2]> {
    corners.as_chunks().0.as_array().map(|corners| corners.map(Vec3::from_array))
}

#[wasm_bindgen(js_name = bakeNavigation)]
pub fn bake_navigation(corners: &[f32], like: Option<u32>, options: Option<Ts<AgentOptions>>) -> Export {
    ask("bakeNavigation", like, options, |world, agent| {
        navigation::bake_navigation(world, area(corners), agent)
    })
}

#[wasm_bindgen(js_name = navmeshTriangles)]
pub fn navmesh_triangles(
    corners: &[f32],
    like: Option<u32>,
    options: Option<Ts<AgentOptions>>,
) -> Export<Vec<f32>> {
    ask("navmeshTriangles", like, options, |world, agent| {
        let corners = navigation::navmesh_triangles(world, area(corners), agent)?;
        Ok(corners.iter().flat_map(Vec3::to_array).collect())
    })
}

#[wasm_bindgen(js_name = readNavigation)]
pub fn read_navigation() -> Export<Ts<NavigationStats>> {
    with_world(|world| navigation::read_navigation(world).map(|stats| to_js(&stats)))
}

#[wasm_bindgen(js_name = walkTo)]
pub fn walk_to(slot: u32, x: f32, y: f32, z: f32, within: f32) -> Export<Ts<PathStatus>> {
    with_world(|world| {
        let status =
            entity(world, slot).and_then(|her| characters::walk_to(world, her, Vec3::new(x, y, z), within));
        status.map(|status| to_js(&status)).map_err(|error| error.within("walkTo"))
    })
}

#[wasm_bindgen(js_name = stopWalking)]
pub fn stop_walking(slot: u32) -> Export {
    with_world(|world| characters::stop_walking(world, entity(world, slot)?))
}
