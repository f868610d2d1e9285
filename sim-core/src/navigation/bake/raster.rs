//! Turns triangles into spans of solid, in a column over each cell.
//!
//! Here x and z count cells from the raster's corner, and y stays in metres.

use std::ops::Range;

use super::NONE;
use crate::math::{Magnitude, Vec2, Vec3};
use crate::navigation::agent::Grid;

/// In cells. Closes the hairline between two surfaces that meet without sharing corners.
const SEAM: f32 = 0.01;
/// A face whose unit normal has less `y` than this is upright.
const UPRIGHT: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct Span {
    pub bottom: f32,
    pub top: f32,
    /// The highest point in it that can be stood on, or minus infinity.
    pub footing: f32,
}

impl Span {
    pub fn absorb(&mut self, other: Self) {
        self.bottom = self.bottom.min(other.bottom);
        self.top = self.top.max(other.top);
        self.footing = self.footing.max(other.footing);
    }
}

struct Entry {
    span: Span,
    solid: u32,
    next: u32,
}

#[derive(Default)]
pub struct Raster {
    pub side: i32,
    /// The triangles too steep to walk on.
    pub walls: Vec<[Vec3; 3]>,
    pub work: u32,
    origin: Vec2,
    newest: Vec<u32>,
    entries: Vec<Entry>,
    solids: u32,
    /// The convex solid being added, or `NONE` for a surface.
    solid: u32,
    headroom: f32,
}

impl Raster {
    pub fn reset(&mut self, origin: Vec2, side: i32) {
        (self.origin, self.side, self.solids, self.work) = (origin, side, 0, 0);
        self.newest.clear();
        self.newest.resize((side * side) as usize, NONE);
        self.entries.clear();
        self.walls.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// A column's spans, in no order; they may overlap.
    pub fn spans(&self, column: usize) -> impl Iterator<Item = Span> {
        let entry = |index: u32| self.entries.get(index as usize);
        std::iter::successors(entry(self.newest[column]), move |last| entry(last.next))
            .map(|entry| entry.span)
    }

    pub fn add(&mut self, grid: &Grid, triangles: &[[Vec3; 3]], solid: bool) {
        self.solids += 1;
        self.solid = if solid { self.solids } else { NONE };
        self.headroom = grid.height;
        self.work += triangles.len() as u32;
        let origin = Vec3::new(self.origin.x, 0.0, self.origin.y);
        let scale = Vec3::new(1.0 / grid.cell, 1.0, 1.0 / grid.cell);
        for &[a, b, c] in triangles {
            let local = [a, b, c].map(|corner| (corner - origin) * scale);
            let (min, max) = bounds(&local);
            if max.x.min(max.z) < 0.0 || min.x.max(min.z) >= self.side as f32 {
                continue;
            }
            let Some(normal) = (b - a).cross(c - a).unit() else { continue };
            if normal.y.abs() >= grid.flatness {
                self.sample(local, Vec2::new(normal.x, normal.z) * (-grid.cell / normal.y));
            } else {
                self.cover(local, normal.y.abs() < UPRIGHT);
                self.walls.push(local);
            }
        }
    }

    /// The cells whose centres lie from `from` to `to`.
    fn centres(&self, from: f32, to: f32) -> Range<i32> {
        let side = self.side as f32;
        ((from + (1.5 - SEAM)).clamp(1.0, side + 1.0) as i32 - 1)
            ..((to + (0.5 + SEAM)).clamp(0.0, side) as i32)
    }

    /// The cells that reach from `from` to `to`.
    fn touched(&self, from: f32, to: f32) -> Range<i32> {
        let side = self.side as f32;
        (from.clamp(0.0, side) as i32)..((to + 1.0).clamp(0.0, side) as i32)
    }

    /// Marks a walkable triangle's exact height at each cell centre under it.
    fn sample(&mut self, mut corners: [Vec3; 3], gradient: Vec2) {
        let (min, max) = bounds(&corners);
        for (first, second) in [(0, 1), (1, 2), (0, 1)] {
            if corners[second].z < corners[first].z {
                corners.swap(first, second);
            }
        }
        let [a, b, c] = corners;
        if a.z == c.z {
            return;
        }
        let slope = |from: Vec3, to: Vec3| (to.x - from.x) / (to.z - from.z);
        let (long, lower, upper) = (slope(a, c), slope(a, b), slope(b, c));
        for row in self.centres(a.z, c.z) {
            let z = (row as f32 + 0.5).max(a.z).min(c.z);
            let one = a.x + (z - a.z) * long;
            let other = if z < b.z || b.z == c.z { a.x + (z - a.z) * lower } else { b.x + (z - b.z) * upper };
            let base = a.y + (z - a.z) * gradient.y;
            for x in self.centres(one.min(other), one.max(other)) {
                let y = (base + (x as f32 + 0.5 - a.x) * gradient.x).max(min.y).min(max.y);
                self.mark(row * self.side + x, Span { bottom: y, top: y, footing: y });
            }
        }
    }

    /// Marks every cell that a steep triangle touches, so that no wall is too thin to be seen. The top of
    /// an upright face is footing: that bridges the cracks between planks.
    fn cover(&mut self, corners: [Vec3; 3], upright: bool) {
        let (min, max) = bounds(&corners);
        for row in self.touched(min.z, max.z) {
            let mut strip = [Vec3::ZERO; 6];
            let mut count = 0;
            clip(&corners, 2, row as f32, |point| {
                strip[count] = point;
                count += 1;
            });
            let (min, max) = bounds(&strip[..count]);
            for x in self.touched(min.x, max.x) {
                let (mut bottom, mut top) = (f32::INFINITY, f32::NEG_INFINITY);
                clip(&strip[..count], 0, x as f32, |point| {
                    (bottom, top) = (bottom.min(point.y), top.max(point.y));
                });
                if bottom <= top {
                    let footing = if upright { top } else { f32::NEG_INFINITY };
                    self.mark(row * self.side + x, Span { bottom, top, footing });
                }
            }
        }
    }

    /// Two marks of one convex solid join, which fills its inside.
    #[inline]
    fn mark(&mut self, column: i32, span: Span) {
        self.work += 1;
        let newest = &mut self.newest[column as usize];
        if let Some(entry) = self.entries.get_mut(*newest as usize)
            && ((self.solid != NONE && entry.solid == self.solid)
                || (span.bottom - entry.span.top < self.headroom
                    && entry.span.bottom - span.top < self.headroom))
        {
            entry.span.absorb(span);
            entry.solid = self.solid;
            return;
        }
        let next = std::mem::replace(newest, self.entries.len() as u32);
        self.entries.push(Entry { span, solid: self.solid, next });
    }
}

pub fn bounds(points: &[Vec3]) -> (Vec3, Vec3) {
    points
        .iter()
        .fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), &point| (min.min(point), max.max(point)))
}

/// Visits the ends of the part of each edge that lies in the cell-wide slab at `start` along `axis`.
#[inline]
fn clip(corners: &[Vec3], axis: usize, start: f32, mut visit: impl FnMut(Vec3)) {
    let Some(&(mut from)) = corners.last() else { return };
    for &to in corners {
        if from[axis].max(to[axis]) >= start && from[axis].min(to[axis]) <= start + 1.0 {
            for end in [from, to] {
                let within = end[axis].max(start).min(start + 1.0);
                let share = (within - from[axis]) / (to[axis] - from[axis]);
                visit(if within == end[axis] { end } else { from + (to - from) * share });
            }
        }
        from = to;
    }
}
