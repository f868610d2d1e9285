//! A centripetal Catmull-Rom spline, which makes no loop or cusp between its points, walked by distance.

use crate::math::Vec3;

/// How many arcs each span is measured in.
const ARCS: usize = 16;
/// Three-point Gauss-Legendre quadrature on 0 to 1.
const QUADRATURE: [(f32, f32); 3] =
    [(0.112_701_67, 5.0 / 18.0), (0.5, 8.0 / 18.0), (0.887_298_35, 5.0 / 18.0)];

/// The curve between two points, as the coefficients of a cubic on 0 to 1.
struct Span([Vec3; 4]);

impl Span {
    fn through([before, from, to, after]: [Vec3; 4]) -> Self {
        let knot = |a: Vec3, b: Vec3| a.distance(b).sqrt();
        let (first, middle, last) = (knot(before, from), knot(from, to), knot(to, after));
        let leave = to - from + ((from - before) / first - (to - before) / (first + middle)) * middle;
        let arrive = to - from + ((after - to) / last - (after - from) / (middle + last)) * middle;
        Self([from, leave, 3.0 * (to - from) - 2.0 * leave - arrive, 2.0 * (from - to) + leave + arrive])
    }

    fn position(&self, at: f32) -> Vec3 {
        let [a, b, c, d] = self.0;
        a + (b + (c + d * at) * at) * at
    }

    fn velocity(&self, at: f32) -> Vec3 {
        let [_, b, c, d] = self.0;
        b + (2.0 * c + 3.0 * d * at) * at
    }

    fn length(&self, from: f32, to: f32) -> f32 {
        let speeds = QUADRATURE.map(|(at, weight)| self.velocity(from + (to - from) * at).length() * weight);
        speeds.iter().sum::<f32>() * (to - from)
    }
}

pub struct Spline {
    spans: Vec<Span>,
    /// The distance to the start of each arc, and last the whole length.
    marks: Vec<f32>,
}

pub struct SplinePoint {
    pub position: Vec3,
    pub forward: Vec3,
    /// The index of the point behind, and the share of the way to the next.
    pub span: (usize, f32),
}

impl Spline {
    /// There are two points at least, and no two in a row are the same.
    pub fn new(points: &[Vec3], closed: bool) -> Self {
        let count = points.len() as isize;
        let point = |index: isize| match index {
            _ if closed => points[index.rem_euclid(count) as usize],
            -1 => 2.0 * points[0] - points[1],
            _ if index == count => 2.0 * points[points.len() - 1] - points[points.len() - 2],
            _ => points[index as usize],
        };
        let spans: Vec<_> = (0..count - isize::from(!closed))
            .map(|span| Span::through([-1, 0, 1, 2].map(|offset| point(span + offset))))
            .collect();
        let (mut marks, mut total) = (vec![0.0], 0.0);
        for span in &spans {
            for arc in 0..ARCS {
                total += f64::from(span.length(arc as f32 / ARCS as f32, (arc + 1) as f32 / ARCS as f32));
                marks.push(total as f32);
            }
        }
        Self { spans, marks }
    }

    pub fn length(&self) -> f32 {
        self.marks[self.marks.len() - 1]
    }

    /// `distance` is from 0 to the length.
    pub fn at(&self, distance: f32) -> SplinePoint {
        let arc = self.marks.partition_point(|mark| *mark <= distance).clamp(1, self.marks.len() - 1) - 1;
        let (index, start) = (arc / ARCS, (arc % ARCS) as f32 / ARCS as f32);
        let (span, left) = (&self.spans[index], distance - self.marks[arc]);
        let guess =
            start + left / (self.marks[arc + 1] - self.marks[arc]).max(f32::MIN_POSITIVE) / ARCS as f32;
        // One step of Newton's method, so that speed is even within an arc too.
        let error = (span.length(start, guess) - left) / span.velocity(guess).length().max(f32::MIN_POSITIVE);
        let at = (guess - error).clamp(start, start + 1.0 / ARCS as f32);
        let forward = span.velocity(at).normalize_or(Vec3::NEG_Z);
        SplinePoint { position: span.position(at), forward, span: (index, at) }
    }
}
