//! Many followers on their way to one moving target.
//!
//! The search starts at the target and is shared. A follower whose polygon it has settled reads her way off
//! it; one beyond it aims it at herself and takes it up where it stopped.

use glam::Vec3Swizzles;

use super::agent::Grid;
use super::mesh::{Link, Place, Portal};
use super::navigator::{Navigator, Waiting};
use super::path::{MOST_SEARCHED, SNAP};
use super::search::Search;
use super::tile::closest_on_segment;
use crate::math::{Magnitude, Tick, Vec2, Vec3};

/// A follower plans her way afresh this often, and a search is begun again no sooner.
pub const REPLAN_TICKS: Tick = 20;
/// A large search lasts a tick longer for each so many polygons, which bounds its cost per tick.
const POLYGONS_PER_TICK: usize = 128;
/// How many islands around the target are tried for a follower who cannot reach her.
const MOST_SOURCES: u32 = 8;
const PORTALS_AHEAD: usize = 32;
const CORNERS_AHEAD: usize = 3;
/// Within this of a corner, she looks for the next one on every tick.
const ROUNDING: f32 = 0.8;

/// What the followers of one target share on one navmesh.
#[derive(Default)]
pub struct Pursuit {
    target: Vec3,
    tick: Tick,
    /// The target's place on this tick, once someone has asked.
    goal: Option<Option<Place>>,
    search: Search,
    /// The tick on which the search began, the navmesh's revision then, and where the target stood.
    begun: Option<(Tick, u32, Vec3)>,
    sources: u32,
    links: Vec<Link>,
    corners: Vec<Place>,
}

/// What one follower remembers of her way.
#[derive(Clone, Copy, Debug, Default)]
pub enum Route {
    #[default]
    Unplanned,
    /// Nothing stands between her and the target.
    Straight,
    Round {
        corner: Place,
        next: Option<Place>,
    },
    /// The last leg, to where the search began: as near as she can get to where the target stood.
    Last(Vec2),
    /// No way is known, so she heads for the target and slides along what she meets.
    Lost,
}

impl Pursuit {
    /// Says where the target stands on this tick.
    pub fn track(&mut self, target: Vec3, tick: Tick) {
        (self.target, self.tick, self.goal) = (target, tick, None);
    }

    /// The point that a follower should head for. `due` asks for a fresh plan.
    #[inline]
    pub fn heading(&mut self, navigator: &mut Navigator, from: &Place, route: &mut Route, due: bool) -> Vec2 {
        if let Route::Round { corner, next } = *route {
            let left = corner.point.xz().distance_squared(from.point.xz());
            if left < ROUNDING * ROUNDING {
                let passed = left < navigator.grid().cell * navigator.grid().cell / 4.0;
                *route = match next.filter(|next| navigator.mesh.holds(next)) {
                    Some(next) if passed || navigator.sees(from, &next) => {
                        Route::Round { corner: next, next: None }
                    }
                    Some(_) => *route,
                    None => Route::Unplanned,
                };
            }
        }
        if (due || matches!(route, Route::Unplanned))
            && let Ok(planned) = self.plan(navigator, from)
        {
            *route = planned;
        }
        match route {
            Route::Round { corner, .. } => corner.point.xz(),
            Route::Last(end) => *end,
            Route::Unplanned | Route::Straight | Route::Lost => self.target.xz(),
        }
    }

    #[inline(never)]
    fn plan(&mut self, navigator: &mut Navigator, from: &Place) -> Result<Route, Waiting> {
        let goal = match self.goal {
            Some(goal) => goal,
            None => *self.goal.insert(navigator.locate(self.target, SNAP + navigator.grid().radius)?),
        };
        let Some(goal) = goal else { return Ok(Route::Lost) };
        if navigator.sees(from, &goal) {
            return Ok(Route::Straight);
        }
        self.refresh(navigator, &goal);
        let Some(node) = self.reach(navigator, from)? else { return Ok(Route::Lost) };

        self.links.clear();
        let mut last = &self.search.nodes[node as usize];
        for before in self.search.trail(node).skip(1).take(PORTALS_AHEAD) {
            let Some((_, Portal { left, right })) = last.came else { break };
            self.links.push(Link { portal: Portal { left: right, right: left }, to: before.polygon });
            last = before;
        }
        let end = last.came.map_or(last.origin(), |(_, portal)| {
            closest_on_segment(self.target.xz(), portal.left, portal.right)
        });
        let end = navigator.mesh.place(last.polygon, end);
        self.corners.clear();
        navigator.pull(from.point.xz(), &self.links, end, CORNERS_AHEAD + 1, &mut self.corners);

        let ahead = &self.corners[..self.corners.len().min(CORNERS_AHEAD)];
        let seen = (1..ahead.len()).rfind(|&corner| navigator.sees(from, &ahead[corner])).unwrap_or(0);
        let (corner, next) = (self.corners[seen], self.corners.get(seen + 1).copied());
        Ok(if next.is_some() { Route::Round { corner, next } } else { Route::Last(corner.point.xz()) })
    }

    /// Begins the search again if the navmesh has changed, or if it is old and the target has moved.
    fn refresh(&mut self, navigator: &Navigator, goal: &Place) {
        let lasts = REPLAN_TICKS.max((self.search.nodes.len() / POLYGONS_PER_TICK) as Tick);
        let good = self.begun.is_some_and(|(tick, revision, target)| {
            revision == navigator.mesh.revision
                && (self.tick.wrapping_sub(tick) < lasts || target == self.target)
        });
        if !good {
            self.search.clear();
            self.search.add_source(goal);
            (self.begun, self.sources) = (Some((self.tick, navigator.mesh.revision, self.target)), 1);
        }
    }

    /// Takes the search as far as a follower's polygon.
    fn reach(&mut self, navigator: &mut Navigator, from: &Place) -> Result<Option<u32>, Waiting> {
        if let Some(node) = self.search.settled(from.polygon) {
            return Ok(Some(node));
        }
        navigator.spend_on_search()?;
        self.search.aim(from.point.xz());
        while self.search.tiles_entered() < MOST_SEARCHED {
            navigator.spend_on_search()?;
            match self.search.advance(navigator)? {
                Some(node) if self.search.nodes[node as usize].polygon == from.polygon => {
                    return Ok(Some(node));
                }
                Some(_) => {}
                None if self.sources == MOST_SOURCES => break,
                None => {
                    let unmet = |_: &Navigator, place: &Place| !self.search.has_met(place.polygon);
                    let Some(source) = navigator.nearest_where(self.target, 4.0 * SNAP, &unmet)? else {
                        self.sources = MOST_SOURCES;
                        break;
                    };
                    self.search.add_source(&source);
                    self.sources += 1;
                }
            }
        }
        Ok(None)
    }
}

impl Navigator<'_> {
    fn spend_on_search(&mut self) -> Result<(), Waiting> {
        let Some(ration) = &mut self.ration else { return Ok(()) };
        ration.budget.searching -= 1;
        if ration.budget.searching < 0 { Err(Waiting) } else { Ok(()) }
    }

    /// Keeps `known` the place of a follower who stands at `point`, should she be moved or her tile be baked.
    #[inline]
    pub fn find_footing(&mut self, known: &mut Option<Place>, point: Vec3) {
        if !known.as_ref().is_some_and(|place| place.point == point && self.mesh.holds(place)) {
            *known = self.follow(known.filter(|place| self.mesh.holds(place)), point);
        }
    }

    #[inline(never)]
    fn follow(&mut self, known: Option<Place>, point: Vec3) -> Option<Place> {
        let Grid { cell, radius, rise, .. } = *self.grid();
        let followed = known
            .filter(|place| place.point.distance_squared(point) < 1.0)
            .map(|place| self.slide(place, point.xz() - place.point.xz()));
        followed
            .filter(|place| {
                place.point.xz().metres_to(point.xz()) < cell && (place.point.y - point.y).abs() < rise
            })
            .or_else(|| self.nearest(point, SNAP + radius))
    }
}
