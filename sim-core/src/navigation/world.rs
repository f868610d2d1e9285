//! A world's navigation, and the questions that a game asks of it.

use glam::Vec3Swizzles;

use super::agent::FARTHEST;
use super::path::SNAP;
use super::tile::Polygon;
use super::{Agent, Navigation, NavigationStats, Path, check_point, check_range};
use crate::Result;
use crate::math::Vec3;
use crate::physics::{self, Aabb, BoundingVolume, Scene};
use crate::world::World;

/// Metres. The widest search for a walkable point, and the longest move along the navmesh.
const LONGEST_REACH: f32 = 100.0;

/// Runs `work` on the world's navigation, which knows of every change to a collider so far.
pub fn navigate<T>(world: &mut World, work: impl FnOnce(&World, &mut Navigation, &Scene) -> T) -> Result<T> {
    let (scene, navigation) = (physics::scene(world)?, world.resource::<Navigation>());
    let navigation = &mut *navigation.borrow_mut();
    for area in scene.borrow_mut().take_changed_areas() {
        navigation.invalidate(area.mins, area.maxs);
    }
    Ok(work(world, navigation, &scene.borrow()))
}

pub fn find_path(world: &mut World, from: Vec3, to: Vec3, agent: &Agent) -> Result<Path> {
    agent.check().and(check_point("from", from)).and(check_point("to", to))?;
    navigate(world, |_, navigation, scene| navigation.exact(agent, scene).find_path(from, to))
}

/// The nearest point where the agent can stand, on this side of any wall.
pub fn find_walkable_point(
    world: &mut World,
    point: Vec3,
    range: Option<f32>,
    agent: &Agent,
) -> Result<Option<Vec3>> {
    let range = range.unwrap_or(SNAP + agent.radius);
    agent.check().and(check_point("point", point)).and(check_range("range", range, 0.0, LONGEST_REACH))?;
    navigate(world, |_, navigation, scene| Some(navigation.exact(agent, scene).nearest(point, range)?.point))
}

/// Where the agent ends if she heads straight from one point for another, sliding along what she meets.
pub fn move_along_navmesh(world: &mut World, from: Vec3, to: Vec3, agent: &Agent) -> Result<Option<Vec3>> {
    agent.check().and(check_point("from", from)).and(check_point("to", to))?;
    check_range("the distance between from and to", from.xz().distance(to.xz()), 0.0, LONGEST_REACH)?;
    navigate(world, |_, navigation, scene| {
        let mut navigator = navigation.exact(agent, scene);
        let start = navigator.nearest(from, SNAP + agent.radius)?;
        Some(navigator.slide(start, to.xz() - start.point.xz()).point)
    })
}

/// Bakes an area now, or else all the ground that there is, so that no later tick has to.
pub fn bake_navigation(world: &mut World, area: Option<[Vec3; 2]>, agent: &Agent) -> Result {
    each_polygon(world, area, agent, &mut |_| {})
}

/// The corners of triangles that cover an area's navmesh, or else all of it, and follow the ground.
pub fn navmesh_triangles(world: &mut World, area: Option<[Vec3; 2]>, agent: &Agent) -> Result<Vec<Vec3>> {
    let mut corners = Vec::new();
    each_polygon(world, area, agent, &mut |polygon| {
        for &[one, next] in polygon.corners[1..].array_windows() {
            polygon.drape([polygon.corners[0], next, one], &mut corners);
        }
    })?;
    Ok(corners)
}

fn each_polygon(
    world: &mut World,
    area: Option<[Vec3; 2]>,
    agent: &Agent,
    visit: &mut dyn FnMut(&Polygon),
) -> Result {
    agent.check()?;
    area.map_or(Ok(()), |[min, max]| check_point("min", min).and(check_point("max", max)))?;
    navigate(world, |_, navigation, scene| {
        let area = area.map(|[one, other]| Aabb::new(one.min(other), one.max(other))).or_else(|| {
            let settled = scene.settled_in(&Aabb::from_half_extents(Vec3::ZERO, Vec3::splat(FARTHEST)));
            settled
                .iter()
                .map(|collider| collider.shape.bounds(&collider.pose))
                .reduce(|all, one| all.merged(&one))
        });
        area.map_or(Ok(()), |area| navigation.exact(agent, scene).bake(area.mins.xz(), area.maxs.xz(), visit))
    })?
}

pub fn read_navigation(world: &mut World) -> Result<NavigationStats> {
    if world.find_resource::<Navigation>().is_none() {
        return Ok(NavigationStats::default());
    }
    navigate(world, |_, navigation, _| navigation.stats())
}
