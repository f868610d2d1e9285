//! An upright capsule against one surface, in closed form.

use crate::math::Magnitude;
use crate::physics::{Form, Surface};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// A face whose normal rises less than this is a wall, which nothing rests on.
const WALL: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Capsule {
    pub radius: f64,
    pub height: f64,
}

/// Where the capsule stops when it is lowered onto a surface.
#[derive(Clone, Copy)]
pub struct Rest {
    /// The height of her feet.
    pub height: f64,
    pub point: DVec3,
    pub normal: DVec3,
    /// The normal of the face, which differs from `normal` on an edge.
    pub face: DVec3,
    pub slot: u32,
}

/// Moving `depth` along `normal` takes the capsule out of a surface.
#[derive(Clone, Copy)]
pub struct Contact {
    pub normal: DVec3,
    pub depth: f64,
    pub slot: u32,
}

impl Rest {
    /// The height that its face would have at another place.
    pub fn level_at(&self, place: DVec2) -> f64 {
        self.point.y - self.face.xz().dot(place - self.point.xz()) / self.face.y
    }
}

pub fn bears_weight(surface: &Surface) -> bool {
    !matches!(surface.form, Form::Triangle { normal, .. } if normal.y < WALL)
}

impl Capsule {
    /// The heights of the two ends of her axis.
    pub fn axis(self, feet: DVec3) -> [f64; 2] {
        [feet.y + self.radius, feet.y + self.height - self.radius]
    }

    /// Lowers her at `place` onto a surface that bears weight.
    #[inline]
    pub fn rest(self, place: DVec2, surface: &Surface) -> Option<Rest> {
        let Self { radius, .. } = self;
        let slot = surface.slot;
        match &surface.form {
            Form::Round { ends: [from, to], radius: thickness } => {
                let (centre, core) = drop_on_line(place, radius + thickness, *from, *to)?;
                let normal = (DVec3::new(place.x, centre, place.y) - core) / (radius + thickness);
                let point = core + normal * *thickness;
                Some(Rest { height: centre - radius, point, normal, face: DVec3::Y, slot })
            }
            &Form::Triangle { ref corners, normal: face } => {
                let touch = place - face.xz() * radius;
                let mut inside = true;
                let mut highest: Option<(f64, DVec3)> = None;
                for (from, to) in edges(corners) {
                    if (to - from).xz().perp_dot(touch - from.xz()) > 0.0 {
                        inside = false;
                        if let Some(found) = drop_on_line(place, radius, from, to)
                            && highest.is_none_or(|(centre, _)| found.0 > centre)
                        {
                            highest = Some(found);
                        }
                    }
                }
                if inside {
                    let level = corners[0].y - face.xz().dot(touch - corners[0].xz()) / face.y;
                    let point = DVec3::new(touch.x, level, touch.y);
                    return Some(Rest {
                        height: level - radius * (1.0 - face.y),
                        point,
                        normal: face,
                        face,
                        slot,
                    });
                }
                let (centre, point) = highest?;
                let normal = (DVec3::new(place.x, centre, place.y) - point) * radius.recip();
                Some(Rest { height: centre - radius, point, normal, face, slot })
            }
        }
    }

    /// How she overlaps a surface, if she does.
    pub fn contact(self, feet: DVec3, surface: &Surface) -> Option<Contact> {
        let [low, high] = self.axis(feet);
        let (gap, reach, fallback) = match &surface.form {
            Form::Round { ends: [from, to], radius } => {
                (gap_to_line(feet.xz(), low, high, *from, *to), self.radius + radius, DVec3::X)
            }
            &Form::Triangle { ref corners, normal } => {
                let below = normal.dot(feet.with_y(low) - corners[0]);
                let above = below + normal.y * (high - low);
                let side = if below + above < 0.0 { -1.0 } else { 1.0 };
                let (distance, end) =
                    if below * side <= above * side { (below * side, low) } else { (above * side, high) };
                if distance >= self.radius {
                    return None;
                }
                let nearest = if distance < 0.0 { low + (high - low) * below / (below - above) } else { end };
                let nearest = feet.with_y(nearest);
                if edges(corners)
                    .into_iter()
                    .all(|(from, to)| (to - from).cross(nearest - from).dot(normal) >= 0.0)
                {
                    let depth = self.radius - distance;
                    return Some(Contact { normal: normal * side, depth, slot: surface.slot });
                }
                let mut least = DVec3::INFINITY;
                for (from, to) in edges(corners) {
                    let gap = gap_to_line(feet.xz(), low, high, from, to);
                    if gap.length_squared() < least.length_squared() {
                        least = gap;
                    }
                }
                (least, self.radius, normal * side)
            }
        };
        (gap.length_squared() < reach * reach).then(|| {
            let distance = gap.magnitude();
            let normal = if distance > 1e-9 { gap / distance } else { fallback };
            Contact { normal, depth: reach - distance, slot: surface.slot }
        })
    }
}

fn edges(&[a, b, c]: &[DVec3; 3]) -> [(DVec3, DVec3); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Lowers a sphere onto a line. Gives the height of its centre, and the point that it touches.
#[inline]
fn drop_on_line(place: DVec2, radius: f64, from: DVec3, to: DVec3) -> Option<(f64, DVec3)> {
    let (line, offset) = (to - from, place - from.xz());
    let run_squared = line.xz().length_squared();
    let share = if run_squared > 1e-18 {
        // The upright plane through the line cuts the sphere in a circle, which touches the line uphill.
        let aside = line.xz().perp_dot(offset);
        let circle = radius * radius * run_squared - aside * aside;
        if circle < 0.0 {
            return None;
        }
        ((offset.dot(line.xz()) + line.y * (circle / line.length_squared()).sqrt()) / run_squared)
            .clamp(0.0, 1.0)
    } else {
        f64::from(line.y > 0.0)
    };
    let point = from + line * share;
    let rise_squared = radius * radius - place.distance_squared(point.xz());
    (rise_squared >= 0.0).then(|| (point.y + rise_squared.sqrt(), point))
}

/// The shortest vector from a line to the upright axis at `place`.
fn gap_to_line(place: DVec2, low: f64, high: f64, from: DVec3, to: DVec3) -> DVec3 {
    let line = to - from;
    let share = |along: f64, whole: f64| if whole > 1e-18 { (along / whole).clamp(0.0, 1.0) } else { 0.0 };
    let on_axis = |point: DVec3| DVec3::new(place.x, point.y.max(low).min(high), place.y);
    let mut point = from + line * share((place - from.xz()).dot(line.xz()), line.xz().length_squared());
    if point.y < low || point.y > high {
        point = from + line * share((on_axis(point) - from).dot(line), line.length_squared());
    }
    on_axis(point) - point
}
