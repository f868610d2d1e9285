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

#[inline]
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
                let beyond = beyond_edges(corners, place - face.xz() * radius);
                if beyond == [false; 3] {
                    return self.rest_on_face(place, surface);
                }
                let mut highest: Option<(f64, DVec3)> = None;
                for edge in 0..3 {
                    if beyond[edge]
                        && let Some(found) =
                            drop_on_line(place, radius, corners[edge], corners[(edge + 1) % 3])
                        && highest.is_none_or(|(centre, _)| found.0 > centre)
                    {
                        highest = Some(found);
                    }
                }
                let (centre, point) = highest?;
                let normal = (DVec3::new(place.x, centre, place.y) - point) * radius.recip();
                Some(Rest { height: centre - radius, point, normal, face, slot })
            }
        }
    }

    /// As [`Self::rest`], but only where she would stop on the flat of a triangle.
    #[inline]
    pub fn rest_on_face(self, place: DVec2, surface: &Surface) -> Option<Rest> {
        let Form::Triangle { ref corners, normal: face } = surface.form else { return None };
        let touch = place - face.xz() * self.radius;
        (face.y >= WALL && beyond_edges(corners, touch) == [false; 3]).then(|| {
            let level = corners[0].y - face.xz().dot(touch - corners[0].xz()) / face.y;
            let (height, point) = (level - self.radius * (1.0 - face.y), DVec3::new(touch.x, level, touch.y));
            Rest { height, point, normal: face, face, slot: surface.slot }
        })
    }

    /// A quick test that she cannot stop on a surface before she stops on the face `floor`: it falls away
    /// behind that face, or it slopes up too late to reach her.
    #[inline]
    pub fn is_under(self, surface: &Surface, floor: &Rest) -> bool {
        let Form::Triangle { corners: [a, b, c], normal } = surface.form else { return false };
        let is_behind = |corner: DVec3| floor.face.dot(corner - floor.point) < 1e-9;
        let centre = floor.point + floor.face * self.radius;
        (is_behind(a) & is_behind(b) & is_behind(c)) | (normal.dot(centre - a) >= self.radius)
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

/// Seen from above, which edges of a triangle that faces up have `point` outside them.
#[inline]
fn beyond_edges(&[a, b, c]: &[DVec3; 3], point: DVec2) -> [bool; 3] {
    let is_beyond = |from: DVec3, to: DVec3| (to - from).xz().perp_dot(point - from.xz()) > 0.0;
    [is_beyond(a, b), is_beyond(b, c), is_beyond(c, a)]
}

#[inline]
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
