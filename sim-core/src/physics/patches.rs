//! The part of a mesh around a character, kept from tick to tick. Descending a large mesh's tree costs as
//! much as the rest of her move, and she stays over the same few triangles for many ticks.

use super::surfaces::sheet;
use super::{Aabb, BoundingVolume, Collider, Form, Pose, Shape};
use glam::DAffine3;
use rapier3d::parry::shape::TriMesh;
use std::sync::Arc;

/// Metres of mesh kept on each side of what was asked for.
const SPARE: f32 = 0.6;
/// Past this many triangles, sifting a patch costs more than the tree would.
const MOST_WORTH_KEEPING: usize = 96;

/// Gives the very triangles that the mesh's tree would, so no result depends on what it holds.
pub struct Patch {
    shape: Shape,
    pose: Pose,
    /// In the mesh's own space, as `bounds` are.
    area: Aabb,
    spare: f32,
    bounds: Vec<Aabb>,
    forms: Vec<Form>,
    pub(super) is_used: bool,
}

impl Patch {
    /// The patch of `collider` among `patches`, which gains an empty one if need be.
    pub(super) fn of<'a>(patches: &'a mut Vec<Self>, collider: &Collider) -> &'a mut Self {
        let Collider { shape, pose, .. } = collider;
        let found =
            patches.iter().position(|patch| Arc::ptr_eq(&patch.shape.0.0, &shape.0.0) && patch.pose == *pose);
        let index = found.unwrap_or_else(|| {
            let (bounds, forms) = Default::default();
            let area = Aabb::new_invalid();
            patches.push(Self {
                shape: shape.clone(),
                pose: *pose,
                area,
                spare: SPARE,
                bounds,
                forms,
                is_used: true,
            });
            patches.len() - 1
        });
        patches[index].is_used = true;
        &mut patches[index]
    }

    /// The triangles whose boxes meet `area`, placed by `pose`.
    pub(super) fn within(
        &mut self,
        mesh: &TriMesh,
        pose: &DAffine3,
        area: Aabb,
    ) -> impl Iterator<Item = Form> {
        if !self.area.contains(&area) {
            self.area = area.loosened(self.spare);
            self.bounds.clear();
            self.forms.clear();
            for triangle in mesh.bvh().intersect_aabb(&self.area).map(|index| mesh.triangle(index)) {
                if let Some(form) = sheet(&triangle, pose) {
                    self.bounds.push(triangle.local_aabb());
                    self.forms.push(form);
                }
            }
            if self.forms.len() > MOST_WORTH_KEEPING {
                self.spare /= 2.0;
            } else if self.forms.len() < MOST_WORTH_KEEPING / 4 {
                self.spare = SPARE;
            }
        }
        self.bounds
            .iter()
            .zip(&self.forms)
            .filter(move |(bounds, _)| bounds.intersects(&area))
            .map(|(_, form)| *form)
    }
}
