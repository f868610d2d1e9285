//! Pulls a line taut through a row of portals.

use glam::Vec3Swizzles;

use super::mesh::{Link, Place, Portal};
use super::navigator::Navigator;
use crate::math::{Magnitude, Vec2};

impl Navigator<'_> {
    /// Adds the line's corners and then `end` to `corners`, until it holds `most`. Each corner stands half a
    /// cell wide of the turn, which makes up for the coarseness of the navmesh's edge.
    pub(super) fn pull(
        &mut self,
        start: Vec2,
        links: &[Link],
        end: Place,
        most: usize,
        corners: &mut Vec<Place>,
    ) {
        let (mut before, mut turn) = (start, next_turn(start, links, 0, end.point.xz()));
        while let Some((corner, link)) = turn.filter(|_| corners.len() < most) {
            turn = next_turn(corner, links, link + 1, end.point.xz());
            let after = turn.map_or(end.point.xz(), |(after, _)| after);
            let wide =
                (corner - before).unit().unwrap_or_default() + (corner - after).unit().unwrap_or_default();
            let place = self.mesh.place(links[link].to, corner);
            corners.push(self.slide(place, wide.unit().unwrap_or_default() * (self.grid().cell / 2.0)));
            before = corner;
        }
        if corners.len() < most {
            corners.push(end);
        }
    }
}

/// Where a line from `apex` through the links from `first` on must turn, and on which link.
fn next_turn(apex: Vec2, links: &[Link], first: usize, end: Vec2) -> Option<(Vec2, usize)> {
    let portals = links.iter().map(|link| link.portal).chain([Portal { left: end, right: end }]);
    // A portal that the apex stands on hides nothing.
    let mut portals = portals.enumerate().skip(first).skip_while(|(_, Portal { left, right })| {
        let (left, right) = (*left - apex, *right - apex);
        right.perp_dot(left) <= 1e-6 && left.dot(right) <= 1e-6
    });
    let (index, portal) = portals.next()?;
    let (mut left, mut right) = ((portal.left, index), (portal.right, index));
    let is_left_of = |point: Vec2, edge: Vec2| (edge - apex).perp_dot(point - apex) > 0.0;
    let nearer = |a: Vec2, b: Vec2| a.distance_squared(apex) <= b.distance_squared(apex);
    if index < links.len() && !is_left_of(left.0, right.0) {
        return Some(if nearer(left.0, right.0) { left } else { right });
    }
    for (index, portal) in portals {
        if !is_left_of(right.0, portal.right) {
            if is_left_of(portal.right, left.0) {
                return Some(left);
            }
            right = (portal.right, index);
        }
        if !is_left_of(portal.left, left.0) {
            if is_left_of(right.0, portal.left) {
                return (right.1 < links.len()).then_some(right);
            }
            left = (portal.left, index);
        }
    }
    None
}
