//! The nearest point to a target that is outside a few planes.

use crate::math::Magnitude;
use crate::physics::Plane;
use glam::DVec3;

const MOST: usize = 12;
/// Planes closer to parallel than this meet too far away to matter.
const PARALLEL: f64 = 1e-5;

pub struct Planes {
    target: DVec3,
    nearest: DVec3,
    list: [Plane; MOST],
    count: usize,
}

impl Planes {
    pub fn around(target: DVec3) -> Self {
        Self { target, nearest: target, list: Default::default(), count: 0 }
    }

    /// Adds a plane, and gives the nearest point now. `None` means that the planes leave no room.
    pub fn add(&mut self, plane: Plane) -> Option<DVec3> {
        *self.list.get_mut(self.count)? = plane;
        let earlier = &self.list[..self.count];
        self.count += 1;
        if !is_behind(self.nearest, &plane) {
            return Some(self.nearest);
        }

        // The new point lies on the plane that the old one was behind.
        let on_plane = slide(self.target, plane.normal, &plane)?;
        let mut point = on_plane;
        for (index, second) in earlier.iter().enumerate() {
            if is_behind(point, second) {
                let crease = plane.normal.cross(second.normal);
                point = slide(on_plane, crease.cross(plane.normal).unit()?, second)?;
                for third in &earlier[..index] {
                    if is_behind(point, third) {
                        point = slide(point, crease.unit()?, third)?;
                    }
                }
                if earlier[..index].iter().any(|third| is_behind(point, third)) {
                    return None;
                }
            }
        }
        self.nearest = point;
        Some(point)
    }
}

fn is_behind(point: DVec3, plane: &Plane) -> bool {
    plane.normal.dot(point) < plane.offset - 1e-7
}

/// Moves a point along `direction`, forwards or back, until it lies on `plane`.
fn slide(point: DVec3, direction: DVec3, plane: &Plane) -> Option<DVec3> {
    let rate = direction.dot(plane.normal);
    (rate.abs() > PARALLEL).then(|| point + direction * ((plane.offset - plane.normal.dot(point)) / rate))
}
