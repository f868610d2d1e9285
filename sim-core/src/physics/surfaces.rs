//! The surfaces near a character, copied out of the scene in world space for the mover to work on.
//! They are in 64 bits, so that a floor 10 km wide, or 100 km from the origin, is as flat as any other.

use super::neighbours::Neighbours;
use super::patches::Patch;
use super::{Aabb, Body, Collider, Layers, Pose, Scene};
use crate::math::{Magnitude, Vec3};
use glam::{DAffine3, DVec3};
use rapier3d::parry::shape::{ConvexPolyhedron, Shape, Triangle, TypedShape};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// Wound anticlockwise about `normal`, which points out of a solid, and upwards on a mesh.
    Triangle { corners: [DVec3; 3], normal: DVec3 },
    /// A capsule, or a sphere when its ends meet.
    Round { ends: [DVec3; 2], radius: f64 },
}

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub form: Form,
    pub slot: u32,
}

/// The points `p` outside it have `normal.dot(p) >= offset`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

/// Reused from move to move. Its order differs between room and page, so nothing may depend on it.
#[derive(Default)]
pub struct Surfaces {
    pub list: Vec<Surface>,
    /// The slots of the colliders that have a velocity.
    pub moving: Vec<u32>,
    solids: Vec<(u32, Range<usize>)>,
    faces: Vec<Plane>,
    /// By the slot of a character.
    known: Vec<Known>,
    character: usize,
}

/// What was around a character at her last move.
#[derive(Default)]
struct Known {
    solids: Neighbours,
    patches: Vec<Patch>,
}

impl Scene {
    /// Whether any character may stand in another's way.
    pub fn has_solid_characters(&self) -> bool {
        self.character_layers.meets(self.character_layers)
    }

    /// Fills `surfaces` from the colliders that meet `layers`, pass `accepts` and touch the box.
    pub fn gather(
        &self,
        [min, max]: [DVec3; 2],
        layers: Layers,
        accepts: impl Fn(u32) -> bool,
        surfaces: &mut Surfaces,
    ) {
        surfaces.clear();
        let (centre, half) = ((min + max) * 0.5, (max - min) * 0.5);
        let area = enclosing(centre, half);
        let mut solids = std::mem::take(&mut surfaces.hers().solids);
        let mut add = |collider: &Collider| {
            if collider.layers.meets(layers) && accepts(collider.slot) {
                if collider.velocity != Default::default() {
                    surfaces.moving.push(collider.slot);
                }
                surfaces.add_collider(collider, centre, half);
            }
        };
        solids.within(self, &area).for_each(&mut add);
        if layers.meets(self.character_layers) {
            self.characters_in(&area, &mut add);
        }
        surfaces.hers().solids = solids;
    }
}

/// A pose in 64 bits, and a true rotation to that precision.
pub fn widen(pose: &Pose) -> DAffine3 {
    let translation = pose.translation.as_dvec3();
    if pose.rotation.xyz() == Vec3::ZERO {
        return DAffine3::from_translation(translation);
    }
    let rotation = pose.rotation.as_dquat();
    DAffine3::from_rotation_translation(rotation * rotation.length_squared().sqrt().recip(), translation)
}

fn enclosing(centre: DVec3, half: DVec3) -> Aabb {
    let half = half + (centre.abs() + half) * f64::from(2.0 * f32::EPSILON);
    Aabb::new((centre - half).as_vec3(), (centre + half).as_vec3())
}

fn local_area(pose: &DAffine3, centre: DVec3, half: DVec3) -> Aabb {
    let inverse = pose.matrix3.transpose();
    enclosing(inverse * (centre - pose.translation), inverse.abs() * half)
}

/// A triangle of a mesh, which has no inside, turned to face up.
#[inline(always)]
fn sheet(triangle: &Triangle, pose: &DAffine3) -> Option<Form> {
    let placed = |point: Vec3| pose.transform_point3(point.as_dvec3());
    let [a, b, c] = [placed(triangle.a), placed(triangle.b), placed(triangle.c)];
    let normal = (b - a).cross(c - a).unit()?;
    let (corners, normal) = if normal.y < 0.0 { ([a, c, b], -normal) } else { ([a, b, c], normal) };
    Some(Form::Triangle { corners, normal })
}

impl Surfaces {
    /// Each box and hull, as its slot and the planes of all its faces.
    pub fn solids(&self) -> impl Iterator<Item = (u32, &[Plane])> {
        self.solids.iter().map(|(slot, faces)| (*slot, &self.faces[faces.clone()]))
    }

    fn clear(&mut self) {
        self.list.clear();
        self.moving.clear();
        self.solids.clear();
        self.faces.clear();
    }

    /// Says whose surroundings are gathered next, and drops the patches that she did not use last time.
    pub fn turn_to(&mut self, character: u32) {
        self.character = character as usize;
        self.hers().patches.retain_mut(|patch| std::mem::take(&mut patch.is_used));
    }

    fn hers(&mut self) -> &mut Known {
        if self.known.len() <= self.character {
            self.known.resize_with(self.character + 1, Known::default);
        }
        &mut self.known[self.character]
    }

    /// Lets go of the meshes that a character was near.
    pub fn forget(&mut self, character: u32) {
        self.known.get_mut(character as usize).map(std::mem::take);
    }

    fn add_collider(&mut self, collider: &Collider, centre: DVec3, half: DVec3) {
        let (shape, pose, slot) = (collider.shape.parry(), &widen(&collider.pose), collider.slot);
        match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) if collider.body == Body::Fixed => {
                let patch = Patch::of(&mut self.known[self.character].patches, collider);
                patch.within(mesh, local_area(pose, centre, half), |triangle| {
                    self.list.extend(sheet(triangle, pose).map(|form| Surface { form, slot }));
                });
            }
            _ => self.add_shape(shape, pose, slot, centre, half),
        }
    }

    fn add_shape(&mut self, shape: &dyn Shape, pose: &DAffine3, slot: u32, centre: DVec3, half: DVec3) {
        let area = local_area(pose, centre, half);
        let placed = |point: Vec3| pose.transform_point3(point.as_dvec3());
        let mut add_sheet =
            |triangle: &Triangle| self.list.extend(sheet(triangle, pose).map(|form| Surface { form, slot }));
        match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => {
                mesh.bvh().intersect_aabb(&area).for_each(|index| add_sheet(&mesh.triangle(index)));
            }
            TypedShape::HeightField(ground) => {
                ground.map_elements_in_local_aabb(&area, &mut |_, triangle| add_sheet(triangle));
            }
            TypedShape::Cuboid(cuboid) => self.add_box(cuboid.half_extents, pose, slot, &area),
            TypedShape::ConvexPolyhedron(hull) => self.add_hull(hull, pose, slot, &area),
            TypedShape::Ball(ball) => {
                let form = Form::Round { ends: [pose.translation; 2], radius: ball.radius.into() };
                self.list.push(Surface { form, slot });
            }
            TypedShape::Capsule(capsule) => {
                let ends = [placed(capsule.segment.a), placed(capsule.segment.b)];
                self.list.push(Surface { form: Form::Round { ends, radius: capsule.radius.into() }, slot });
            }
            TypedShape::Compound(compound) => {
                for part in compound.bvh().intersect_aabb(&area) {
                    let (offset, shape) = &compound.shapes()[part as usize];
                    self.add_shape(&**shape, &(*pose * widen(offset)), slot, centre, half);
                }
            }
            _ => unreachable!("`Shape` builds no other kind"),
        }
    }

    fn add_box(&mut self, half: Vec3, pose: &DAffine3, slot: u32, area: &Aabb) {
        if area.mins.cmpgt(half).any() || area.maxs.cmplt(-half).any() {
            return;
        }
        let first = self.faces.len();
        let reach = |axis: usize| pose.matrix3.col(axis % 3) * f64::from(half[axis % 3]);
        for axis in 0..3 {
            for (sign, near) in [(1.0, area.maxs[axis] >= half[axis]), (-1.0, area.mins[axis] <= -half[axis])]
            {
                let normal = pose.matrix3.col(axis) * sign;
                let middle = pose.translation + reach(axis) * sign;
                self.faces.push(Plane { normal, offset: normal.dot(middle) });
                if near {
                    let (u, v) = (reach(axis + 1) * sign, reach(axis + 2));
                    let [a, b, c, d] = [middle - u - v, middle + u - v, middle + u + v, middle - u + v];
                    for corners in [[a, b, c], [a, c, d]] {
                        self.list.push(Surface { form: Form::Triangle { corners, normal }, slot });
                    }
                }
            }
        }
        self.solids.push((slot, first..self.faces.len()));
    }

    fn add_hull(&mut self, hull: &ConvexPolyhedron, pose: &DAffine3, slot: u32, area: &Aabb) {
        let first = self.faces.len();
        let placed = |point: Vec3| pose.transform_point3(point.as_dvec3());
        for face in hull.faces() {
            let ring = &hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize..]
                [..face.num_vertices_or_edges as usize];
            let corner = |at: usize| hull.points()[ring[at] as usize];
            let normal = pose.matrix3 * face.normal.as_dvec3();
            self.faces.push(Plane { normal, offset: normal.dot(placed(corner(0))) });
            for next in 2..ring.len() {
                let [a, b, c] = [corner(0), corner(next - 1), corner(next)];
                if a.min(b).min(c).cmple(area.maxs).all() && a.max(b).max(c).cmpge(area.mins).all() {
                    let corners @ [a, b, c] = [placed(a), placed(b), placed(c)];
                    if let Some(normal) = (b - a).cross(c - a).unit() {
                        self.list.push(Surface { form: Form::Triangle { corners, normal }, slot });
                    }
                }
            }
        }
        self.solids.push((slot, first..self.faces.len()));
    }
}
