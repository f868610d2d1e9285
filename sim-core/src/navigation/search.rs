//! An A* search over polygons that can be paused, and aimed again at another point.
//!
//! A polygon's cost is the length of a taut line to it, not of a chain of midpoints: each node keeps the
//! last corner that the line turned at, and the window through which that corner sees into the polygon.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use glam::Vec3Swizzles;
use rustc_hash::{FxHashMap, FxHashSet};

use super::mesh::{Link, Place, PolygonId, Portal};
use super::navigator::{Navigator, Waiting};
use super::tile::closest_on_segment;
use crate::math::{Magnitude, Vec2};

/// The line of sight into a polygon.
#[derive(Clone, Copy)]
struct Sight {
    corner: Vec2,
    /// The length of the line as far as `corner`.
    cost: f32,
    /// `None` where the corner touches the polygon, and so sees all of it.
    window: Option<Portal>,
}

impl Sight {
    fn turn(&self, corner: Vec2) -> Self {
        Self { corner, cost: self.cost + self.corner.metres_to(corner), window: None }
    }

    fn through(&self, window: Portal) -> Self {
        if (window.right - self.corner).perp_dot(window.left - self.corner) > 1e-5 {
            Self { window: Some(window), ..*self }
        } else {
            self.turn(closest_on_segment(self.corner, window.left, window.right))
        }
    }

    /// The length of the shortest line to `goal` by way of the window.
    fn estimate(&self, goal: Vec2) -> f32 {
        let Some(Portal { left, right }) = self.window else {
            return self.cost + self.corner.metres_to(goal);
        };
        let across = left - right;
        let behind = across.perp_dot(goal - right);
        let goal =
            if behind > 0.0 { goal - across.perp() * (2.0 * behind / across.length_squared()) } else { goal };
        let via = if (left - self.corner).perp_dot(goal - self.corner) > 0.0 {
            left
        } else if (right - self.corner).perp_dot(goal - self.corner) < 0.0 {
            right
        } else {
            return self.cost + self.corner.metres_to(goal);
        };
        self.cost + self.corner.metres_to(via) + via.metres_to(goal)
    }

    /// The best way on through one of the polygon's portals, and its estimate.
    fn pass(&self, portal: Portal, goal: Vec2) -> (Self, f32) {
        let rated = |sight: Self| (sight, sight.estimate(goal));
        let Some(window) = self.window else { return rated(self.through(portal)) };
        let past = |edge: Vec2| {
            [portal.left, portal.right].map(|end| (edge - self.corner).perp_dot(end - self.corner))
        };
        let (past_left, past_right) = (past(window.left), past(window.right).map(|side| -side));
        let round = |corner| rated(self.turn(corner).through(portal));
        if past_left[0] >= 0.0 && past_left[1] >= 0.0 {
            return round(window.left);
        }
        if past_right[0] >= 0.0 && past_right[1] >= 0.0 {
            return round(window.right);
        }
        let cut =
            |[left, right]: [f32; 2]| portal.left + (portal.right - portal.left) * (left / (left - right));
        let left = if past_left[0] > 0.0 { cut(past_left) } else { portal.left };
        let right = if past_right[1] > 0.0 { cut(past_right) } else { portal.right };
        let mut best = rated(self.through(Portal { left, right }));
        for (hidden, corner, outwards) in
            [(past_left[0], window.left, 1.0), (past_right[1], window.right, -1.0)]
        {
            if hidden > 0.0 && outwards * (corner - self.corner).perp_dot(goal - self.corner) > 0.0 {
                best = Some(round(corner)).filter(|turned| turned.1 < best.1).unwrap_or(best);
            }
        }
        best
    }
}

pub(super) struct Node {
    pub polygon: PolygonId,
    /// The node before, and the portal from it. A source has none.
    pub came: Option<(u32, Portal)>,
    sight: Sight,
    estimate: f32,
    closed: bool,
}

impl Node {
    /// About how far it is from a source to a point of this polygon.
    pub fn length_to(&self, point: Vec2) -> f32 {
        self.sight.estimate(point)
    }

    /// Where a source stands.
    pub fn origin(&self) -> Vec2 {
        self.sight.corner
    }
}

#[derive(Default)]
pub(super) struct Search {
    pub nodes: Vec<Node>,
    by_polygon: FxHashMap<PolygonId, u32>,
    /// The bits of an estimate, which order as it does, then the node.
    open: BinaryHeap<Reverse<u64>>,
    tiles: FxHashSet<u32>,
    goal: Vec2,
}

fn rank(estimate: f32, node: u32) -> Reverse<u64> {
    Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(node))
}

impl Search {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.by_polygon.clear();
        self.open.clear();
        self.tiles.clear();
    }

    /// Starts from a place that the search has not met.
    pub fn add_source(&mut self, source: &Place) {
        let node = self.nodes.len() as u32;
        let sight = Sight { corner: source.point.xz(), cost: 0.0, window: None };
        self.nodes.push(Node { polygon: source.polygon, came: None, sight, estimate: 0.0, closed: false });
        self.by_polygon.insert(source.polygon, node);
        self.open.push(rank(0.0, node));
    }

    pub fn aim(&mut self, goal: Vec2) {
        self.goal = goal;
        let mut open = std::mem::take(&mut self.open).into_vec();
        open.retain(|&entry| {
            let node = &self.nodes[entry.0 as u32 as usize];
            !node.closed && entry == rank(node.estimate, entry.0 as u32)
        });
        for entry in &mut open {
            let node = &mut self.nodes[entry.0 as u32 as usize];
            node.estimate = node.sight.estimate(goal);
            *entry = rank(node.estimate, entry.0 as u32);
        }
        self.open = open.into();
    }

    pub fn tiles_entered(&self) -> usize {
        self.tiles.len()
    }

    pub fn has_met(&self, polygon: PolygonId) -> bool {
        self.by_polygon.contains_key(&polygon)
    }

    /// The node of a polygon whose way from a source is settled.
    pub fn settled(&self, polygon: PolygonId) -> Option<u32> {
        self.by_polygon.get(&polygon).copied().filter(|&node| self.nodes[node as usize].closed)
    }

    /// Settles one more polygon. Gives `None` once there is none left to reach.
    pub fn advance(&mut self, navigator: &mut Navigator) -> Result<Option<u32>, Waiting> {
        let index = loop {
            let Some(&Reverse(entry)) = self.open.peek() else { return Ok(None) };
            let node = &self.nodes[entry as u32 as usize];
            let closed = node.closed;
            if !closed {
                navigator.open(node.polygon)?;
            }
            self.open.pop();
            if !closed {
                break entry as u32;
            }
        };
        self.nodes[index as usize].closed = true;
        let Node { polygon, sight, came, .. } = self.nodes[index as usize];
        let previous = came.map(|(parent, _)| self.nodes[parent as usize].polygon);
        if previous.is_none_or(|previous| previous.slot != polygon.slot) {
            self.tiles.insert(polygon.slot);
        }
        for &Link { portal, to } in
            navigator.mesh.links(polygon).iter().filter(|link| Some(link.to) != previous)
        {
            let entry = self.by_polygon.entry(to);
            if matches!(&entry, Entry::Occupied(known) if self.nodes[*known.get() as usize].closed) {
                continue;
            }
            let (sight, estimate) = sight.pass(portal, self.goal);
            let node = Node { polygon: to, came: Some((index, portal)), sight, estimate, closed: false };
            let next = *entry.or_insert(self.nodes.len() as u32);
            match self.nodes.get_mut(next as usize) {
                Some(known) if known.estimate <= estimate => continue,
                Some(known) => *known = node,
                None => self.nodes.push(node),
            }
            self.open.push(rank(estimate, next));
        }
        Ok(Some(index))
    }

    /// A node, and each one before it back to its source.
    pub fn trail(&self, node: u32) -> impl Iterator<Item = &Node> {
        let before = |node: &&Node| node.came.map(|(parent, _)| &self.nodes[parent as usize]);
        std::iter::successors(Some(&self.nodes[node as usize]), before)
    }
}
