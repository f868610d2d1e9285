//! A whole path from one point to another.

use glam::Vec3Swizzles;

use super::mesh::{Link, Place};
use super::navigator::Navigator;
use super::search::Search;
use crate::math::Vec3;

/// How far from a point the ground that stands for it may be, beyond the agent's radius.
pub(super) const SNAP: f32 = 4.0;
/// The tiles that one search may enter.
pub(super) const MOST_SEARCHED: usize = 2048;
/// The tiles that it enters without getting nearer to a goal that it knows to be out of reach.
const PATIENCE: usize = 96;
/// How much nearer to such a goal a further metre's walk must bring her.
const DETOUR_COST: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum PathStatus {
    /// It ends at the goal, or as near as her body allows where the goal is against a wall.
    Complete,
    /// The goal is out of reach, and it ends as near as the search could get.
    Partial,
    /// There is no ground to start from.
    Failed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub status: PathStatus,
    /// The start, each corner and the end, all on the ground. Empty if it failed.
    pub points: Vec<Vec3>,
    /// The search stopped at its limit, so one from the path's end may get further.
    pub cut_short: bool,
}

impl Path {
    pub fn length(&self) -> f32 {
        self.points.array_windows().fold(0.0, |length, [from, to]| length + from.distance(*to))
    }
}

impl Navigator<'_> {
    pub fn find_path(&mut self, from: Vec3, to: Vec3) -> Path {
        let range = SNAP + self.grid().radius;
        let Some(start) = self.nearest(from, range) else {
            return Path { status: PathStatus::Failed, points: Vec::new(), cut_short: false };
        };
        let goal = self.nearest(to, range);
        let touching = goal.is_some_and(|goal| self.touches(goal.point, to));
        let (corners, cut_short) = match goal {
            Some(goal) if self.sees(&start, &goal) => (vec![goal], false),
            _ => self.search(start, goal, touching, to),
        };

        let mut points = vec![start.point];
        let mut anchor = start;
        for (index, corner) in corners.iter().enumerate() {
            if corners.get(index + 1).is_none_or(|next| !self.sees(&anchor, next)) {
                points.push(corner.point);
                anchor = *corner;
            }
        }
        let reached = touching && goal.is_some_and(|goal| goal.point == anchor.point);
        Path { status: if reached { PathStatus::Complete } else { PathStatus::Partial }, points, cut_short }
    }

    /// Whether each leg between `points` can still be walked.
    pub fn is_clear(&mut self, points: &[Vec3]) -> bool {
        let mut previous = None;
        points.iter().all(|&point| {
            let place = self.nearest_where(point, self.grid().cell, &|_, _| true).ok().flatten();
            place.is_some_and(|place| {
                previous.replace(place).is_none_or(|previous| self.leads(previous, place))
            })
        })
    }

    /// A leg to a corner that stands wide of its turn may graze the navmesh's edge elsewhere, or start on it.
    fn leads(&mut self, from: Place, to: Place) -> bool {
        self.sees(&from, &to) || {
            let leg = to.point.xz() - from.point.xz();
            let aside = leg.perp().normalize_or_zero() * (0.6 * self.grid().cell);
            [aside, -aside].into_iter().any(|aside| {
                let start = self.slide(from, aside);
                self.slide(start, leg).point.distance(to.point) < 2.0 * self.grid().cell
            })
        }
    }

    /// Whether she is at `goal` when she stands at `end`, allowing for a goal in the corner of a room.
    fn touches(&self, end: Vec3, goal: Vec3) -> bool {
        let grid = self.grid();
        end.xz().distance(goal.xz()) <= std::f32::consts::SQRT_2 * (grid.radius + grid.cell)
            && (end.y - goal.y).abs() <= grid.height
            && !self.is_walled_off(goal, end)
    }

    /// The corners on the way to the goal or the nearest place to it, and whether the search was cut short.
    fn search(&mut self, start: Place, goal: Option<Place>, touching: bool, to: Vec3) -> (Vec<Place>, bool) {
        let mut search = Search::default();
        search.aim(to.xz());
        search.add_source(&start);
        let (mut last, mut end, mut walk, mut least, mut nearer_at) = (0, start, 0.0, f32::INFINITY, 0);
        let mut hopeless = goal.is_none().then_some(true);
        let mut cut_short = false;
        while let Ok(Some(node)) = search.advance(self) {
            let id = search.nodes[node as usize].polygon;
            let reached = goal.filter(|goal| goal.polygon == id);
            if let Some(goal) = reached.filter(|_| touching) {
                (last, end) = (node, goal);
                break;
            }
            let polygon = self.mesh.polygon(id);
            if polygon.least_distance_squared(to) < least * least {
                let place = self.mesh.place(id, polygon.closest(to.xz()));
                let length = search.nodes[node as usize].length_to(place.point.xz());
                // The far side of a solid may seem nearer than this one by a cell, which is not worth the walk.
                let detour = (DETOUR_COST * (length - walk)).clamp(0.0, 1.5 * self.grid().cell);
                if place.point.distance(to) + detour < least {
                    (last, end, walk, least) = (node, place, length, place.point.distance(to));
                    nearer_at = search.tiles_entered();
                }
            }
            if reached.is_some() {
                break;
            }
            cut_short = search.tiles_entered() >= MOST_SEARCHED;
            let lost = search.tiles_entered() - nearer_at > PATIENCE;
            if cut_short
                || lost
                    && *hopeless.get_or_insert_with(|| goal.is_some_and(|goal| self.is_island(goal, start)))
            {
                break;
            }
        }
        let mut links: Vec<_> = search
            .trail(last)
            .filter_map(|node| Some(Link { portal: node.came?.1, to: node.polygon }))
            .collect();
        links.reverse();
        let mut corners = Vec::new();
        self.pull(start.point.xz(), &links, end, usize::MAX, &mut corners);
        (corners, cut_short)
    }

    /// Whether the ground around `goal` soon ends without reaching `start`.
    fn is_island(&mut self, goal: Place, start: Place) -> bool {
        let mut search = Search::default();
        search.aim(goal.point.xz());
        search.add_source(&goal);
        while let Ok(Some(_)) = search.advance(self) {
            if search.tiles_entered() > PATIENCE {
                return false;
            }
        }
        !search.has_met(start.polygon)
    }
}
