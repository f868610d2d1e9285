//! Finding a point on the navmesh, and going along it in a straight line.

use glam::Vec3Swizzles;

use super::agent::in_range;
use super::mesh::{Link, Place, PolygonId, tiles_between};
use super::navigator::{Navigator, Waiting};
use super::tile::closest_on_segment;
use crate::math::{Magnitude, Vec2, Vec3};

/// The polygons that one short move may touch.
const MOST_NEARBY: usize = 16;
/// The polygons that a line of sight may cross.
const LONGEST_SIGHT: usize = 512;
/// The longest move, in cells, that cannot reach round a wall.
const LONGEST_MOVE: f32 = 2.5;

impl Navigator<'_> {
    /// The nearest point within `range` that the agent can stand on, on this side of any wall.
    pub fn nearest(&mut self, point: Vec3, range: f32) -> Option<Place> {
        self.locate(point, range).ok().flatten()
    }

    pub(super) fn locate(&mut self, point: Vec3, range: f32) -> Result<Option<Place>, Waiting> {
        let Some(nearest) = self.nearest_where(point, range, &|_, _| true)? else { return Ok(None) };
        if nearest.point.xz() == point.xz() {
            return Ok(Some(nearest));
        }
        // On a slope, the nearest ground to a point in the air is uphill of the ground beneath it.
        let beneath = self.slide(nearest, point.xz() - nearest.point.xz());
        if beneath.point.xz().distance_squared(point.xz()) < 1e-6 {
            return Ok(Some(beneath));
        }
        if !self.is_walled_off(point, nearest.point) {
            return Ok(Some(nearest));
        }
        let range = range.min(nearest.point.metres_to(point) + self.grid().radius + 2.0 * self.grid().cell);
        let on_this_side = self.nearest_where(point, range, &|this, place| {
            (place.point.y - nearest.point.y).abs() <= 2.0 * this.grid().rise
                && !this.is_walled_off(point, place.point)
        })?;
        Ok(on_this_side.or(Some(nearest)))
    }

    pub(super) fn nearest_where(
        &mut self,
        point: Vec3,
        range: f32,
        accepts: &dyn Fn(&Self, &Place) -> bool,
    ) -> Result<Option<Place>, Waiting> {
        if !in_range(point) {
            return Ok(None);
        }
        let (home, size) = (self.grid().tile_at(point.xz()), self.grid().tile_size());
        let (mut best, mut least) = (None, range * range + f32::EPSILON);
        let rings = (range / size) as i32 + 1;
        for ring in 0..=rings {
            let within = point.xz() - home.as_vec2() * size;
            let to_ring = within.min(size - within).min_element().max(0.0) + (ring - 1) as f32 * size;
            if ring > 0 && to_ring * to_ring >= least {
                break;
            }
            for at in
                tiles_between(home - ring, home + ring).filter(|&at| (at - home).abs().max_element() == ring)
            {
                let corner = at.as_vec2() * size - point.xz();
                if ring > 0 && corner.max(-corner - size).max(Vec2::ZERO).length_squared() >= least {
                    continue;
                }
                let slot = self.enter(at)?;
                for (polygon, index) in self.mesh.slots[slot as usize].tile.polygons.iter().zip(0..) {
                    if polygon.least_distance_squared(point) < least {
                        let place = self.mesh.place(PolygonId { slot, index }, polygon.closest(point.xz()));
                        if place.point.distance_squared(point) < least && accepts(self, &place) {
                            (best, least) = (Some(place), place.point.distance_squared(point));
                        }
                    }
                }
            }
        }
        Ok(best)
    }

    /// Whether a collider stands between a point and a spot on the ground, higher than she can step.
    pub(super) fn is_walled_off(&self, point: Vec3, ground: Vec3) -> bool {
        if point.xz() == ground.xz() {
            return false;
        }
        let y = ground.y + (self.grid().rise + self.grid().height) / 2.0;
        self.is_blocked(point.with_y(y), ground.with_y(y))
    }

    /// Whether a collider that the navmesh is baked from stands between two points.
    pub fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        let mut hit = false;
        self.grid().visit_triangles(self.scene, from.min(to), from.max(to), &mut |triangles, _| {
            hit |= triangles.iter().any(|triangle| pierces(from, to - from, triangle));
        });
        hit
    }

    /// Moves by `step`, sliding along the navmesh's edges and following its height.
    #[inline]
    pub fn slide(&mut self, from: Place, step: Vec2) -> Place {
        let goal = from.point.xz() + step;
        let polygon = self.mesh.polygon(from.polygon);
        if polygon.contains(goal) {
            return Place { point: polygon.on_ground(goal), ..from };
        }
        self.slide_across(from, step)
    }

    #[inline(never)]
    fn slide_across(&mut self, from: Place, step: Vec2) -> Place {
        let moves = (step.magnitude() as f32 / (LONGEST_MOVE * self.grid().cell)) as u32 + 1;
        (0..moves).fold(from, |place, _| self.slide_a_little(place, step / moves as f32))
    }

    /// Ends at the nearest point to the goal among the polygons joined within the move's own length. No
    /// test here needs a tolerance, so it holds far from the origin.
    fn slide_a_little(&mut self, from: Place, step: Vec2) -> Place {
        let goal = from.point.xz() + step;
        let reach = step.length_squared() * 1.01 + 1e-6;
        let (mut nearby, mut count) = ([from.polygon; MOST_NEARBY], 1);
        let (mut best, mut least) = ((from.polygon, from.point.xz()), f32::INFINITY);
        for visited in 0..MOST_NEARBY {
            let Some(&id) = nearby[..count].get(visited) else { break };
            let closest = self.mesh.polygon(id).closest(goal);
            if closest.distance_squared(goal) < least {
                (best, least) = ((id, closest), closest.distance_squared(goal));
            }
            if closest == goal {
                break;
            }
            if self.open(id).is_err() {
                continue;
            }
            for Link { portal, to } in self.mesh.links(id) {
                let near =
                    closest_on_segment(goal, portal.left, portal.right).distance_squared(goal) <= reach;
                if near && count < MOST_NEARBY && !nearby[..count].contains(to) {
                    nearby[count] = *to;
                    count += 1;
                }
            }
        }
        self.mesh.place(best.0, best.1)
    }

    /// Whether a straight walk from one place ends at the other.
    pub fn sees(&mut self, from: &Place, to: &Place) -> bool {
        let (start, end) = (from.point.xz(), to.point.xz());
        let ray = end - start;
        let mut id = from.polygon;
        for _ in 0..LONGEST_SIGHT {
            if id == to.polygon {
                return true;
            }
            if self.open(id).is_err() {
                return false;
            }
            // A portal counts only when crossed forwards, so the walk cannot circle.
            let crossed = self.mesh.links(id).iter().find(|Link { portal, .. }| {
                let (left, right) = (ray.perp_dot(portal.left - start), ray.perp_dot(portal.right - start));
                left >= 0.0 && right <= 0.0 && left > right
            });
            match crossed {
                Some(Link { portal, to })
                    if (portal.left - portal.right).perp_dot(end - portal.right) <= 0.0 =>
                {
                    id = *to;
                }
                _ => {
                    let reached = self.mesh.polygon(id).closest_on_ground(to.point);
                    return reached.distance_squared(to.point) < 1e-4;
                }
            }
        }
        false
    }
}

/// Whether a segment passes through a triangle, other than at its very start.
fn pierces(origin: Vec3, along: Vec3, &[a, b, c]: &[Vec3; 3]) -> bool {
    let (a, b, c) = (a - origin, b - origin, c - origin);
    let turns = [along.dot(a.cross(b)), along.dot(b.cross(c)), along.dot(c.cross(a))];
    let normal = (b - a).cross(c - a);
    let share = normal.dot(a) / normal.dot(along);
    (turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0))
        && share > 0.01
        && share <= 1.0
}
