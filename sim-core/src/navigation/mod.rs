//! Navmeshes baked from the world's colliders, and paths and crowds on them.
//!
//! A tile is baked when something first needs it, and depends on nothing but the colliders over it. Each
//! size of agent has two views of the tiles. Questions get the *exact* one, which always matches today's
//! colliders. Crowds get a *rationed* one, which takes in new and changed tiles under a budget per tick.

mod agent;
mod bake;
mod error;
mod funnel;
mod mesh;
mod navigator;
mod path;
mod pursuit;
mod search;
mod separation;
mod surface;
mod tile;
mod world;

use self::agent::Grid;
pub use self::agent::{Agent, check_point, check_range};
use self::mesh::Mesh;
pub use self::mesh::Place;
pub use self::navigator::Navigator;
use self::navigator::{Budget, Ration, Workshop};
pub use self::path::{Path, PathStatus};
pub use self::pursuit::{Pursuit, REPLAN_TICKS, Route};
pub use self::separation::{Member, Pressure, Separation};
pub use self::world::{
    bake_navigation, find_path, find_walkable_point, move_along_navmesh, navigate, navmesh_triangles,
    read_navigation,
};
use crate::math::{Tick, Vec3};
use crate::physics::Scene;

/// The cells and triangles that may be baked on one tick before no further tile is begun. A tile of
/// ordinary ground counts about 7,000.
pub const WORK_PER_TICK: u32 = 40_000;
/// The polygons that crowds may search on one tick.
const SEARCH_PER_TICK: i32 = 8192;
/// About how many changed colliders that work bakes in.
const CHANGES_PER_TICK: u32 = 4;
const LONGEST_BACKLOG: Tick = 45;
/// The sizes of agent whose exact tiles are kept.
const MOST_SIZES: usize = 32;

/// How much of the navmesh exists, over every size of agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct NavigationStats {
    pub tiles: u32,
    pub polygons: u32,
    /// Tiles whose colliders have changed, and which wait for their turn to be baked again.
    pub waiting_tiles: u32,
    /// Every bake of a tile since the world began.
    pub tiles_baked: u32,
    /// The cells and triangles that those bakes visited.
    pub work_done: f64,
}

/// One of the rationed navmeshes. Good for the life of its [`Navigation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CrowdMesh(usize);

#[derive(Default)]
pub struct Navigation {
    /// The most recently used is last.
    exact: Vec<Mesh>,
    rationed: Vec<Mesh>,
    workshop: Workshop,
    budget: Budget,
    /// The last tick that it advanced on.
    tick: Option<Tick>,
    /// The changes since then, and the ticks that earlier ones should still take to bake.
    changes: u32,
    backlog: Tick,
    /// Changes count only once a walker has asked [`Self::is_busy`], however early the first question came.
    counting: bool,
}

impl Navigation {
    /// Answers questions about the colliders as they are now, baking what it must.
    pub fn exact<'a>(&'a mut self, agent: &Agent, scene: &'a Scene) -> Navigator<'a> {
        let mesh = exact_mesh(&mut self.exact, Grid::new(agent));
        mesh.trim();
        Navigator { mesh, workshop: &mut self.workshop, scene, ration: None }
    }

    pub fn crowd_mesh(&mut self, agent: &Agent) -> CrowdMesh {
        let grid = Grid::new(agent);
        CrowdMesh(self.rationed.iter().position(|mesh| mesh.grid == grid).unwrap_or_else(|| {
            self.rationed.push(Mesh::new(grid));
            self.rationed.len() - 1
        }))
    }

    /// Moves crowds, within what is left of this tick's budget.
    pub fn rationed<'a>(&'a mut self, mesh: CrowdMesh, scene: &'a Scene) -> Navigator<'a> {
        let mesh = &mut self.rationed[mesh.0];
        let ration = Ration { source: exact_mesh(&mut self.exact, mesh.grid), budget: &mut self.budget };
        Navigator { mesh, workshop: &mut self.workshop, scene, ration: Some(ration) }
    }

    /// Says that the colliders within a box have changed.
    fn invalidate(&mut self, min: Vec3, max: Vec3) {
        self.changes = self.changes.saturating_add(self.counting.into());
        for mesh in &mut self.exact {
            for at in mesh.touched_by(min, max) {
                mesh.remove(at);
                mesh.stale.insert(at.to_array());
            }
        }
        for mesh in &mut self.rationed {
            let touched = mesh.touched_by(min, max);
            mesh.stale.extend(touched.iter().map(|at| at.to_array()));
        }
    }

    /// Renews the budget, and spends some of it on stale tiles. Only a tick's first call does anything.
    pub fn advance(&mut self, scene: &Scene, tick: Tick) {
        if self.tick.replace(tick) == Some(tick) {
            return;
        }
        self.backlog = (self.backlog.saturating_sub(1)
            + std::mem::take(&mut self.changes) / CHANGES_PER_TICK)
            .min(LONGEST_BACKLOG);
        self.budget = Budget { baking: WORK_PER_TICK.into(), searching: SEARCH_PER_TICK };
        let limit = self.workshop.work_done + u64::from(WORK_PER_TICK);
        for index in 0..self.rationed.len() {
            self.rationed[index].trim();
            self.rationed[index].clear_if_idle();
            while let Some(&at) = self.rationed[index].stale.first()
                && self.rationed(CrowdMesh(index), scene).fetch(at.into()).is_ok()
            {}
        }
        for mesh in &mut self.exact {
            mesh.trim();
            while self.workshop.work_done < limit
                && let Some(at) = mesh.stale.pop_first()
            {
                self.workshop.supply(mesh, at.into(), scene);
            }
        }
    }

    /// Whether so much has just changed that a question which can wait should. It goes by the colliders
    /// alone, and not by which tiles happen to be baked, so that no question changes the answer.
    pub fn is_busy(&mut self) -> bool {
        self.counting = true;
        self.backlog > 0
    }

    fn stats(&self) -> NavigationStats {
        let sum = |meshes: &[Mesh], count: fn(&Mesh) -> usize| meshes.iter().map(count).sum::<usize>() as u32;
        let stale = |meshes| sum(meshes, |mesh| mesh.stale.len());
        NavigationStats {
            tiles: sum(&self.exact, Mesh::tile_count),
            polygons: sum(&self.exact, |mesh| mesh.slots.iter().map(|slot| slot.tile.polygons.len()).sum()),
            waiting_tiles: stale(&self.exact).max(stale(&self.rationed)),
            tiles_baked: self.workshop.tiles_baked,
            work_done: self.workshop.work_done as f64,
        }
    }
}

fn exact_mesh(meshes: &mut Vec<Mesh>, grid: Grid) -> &mut Mesh {
    let mesh = match meshes.iter().rposition(|mesh| mesh.grid == grid) {
        Some(index) => meshes.remove(index),
        None => Mesh::new(grid),
    };
    if meshes.len() == MOST_SIZES {
        meshes.remove(0);
    }
    meshes.push_mut(mesh)
}
