//! Groups a tile's walkable floors into runs along x, and runs into regions with one run to a row. Such a
//! region has no holes and never passes over itself.

use super::NONE;
use super::floors::Floors;
use crate::navigation::agent::{Grid, TILE_CELLS};
use crate::navigation::tile::{EAST, SOUTH};

const SEVERAL: u32 = NONE - 1;

/// The cells from `west` up to `east` in one row, counted from the tile's corner.
#[derive(Clone, Copy)]
pub struct Run {
    pub row: i32,
    pub west: i32,
    pub east: i32,
    first: u32,
    south: u32,
    north: u32,
}

#[derive(Default)]
pub struct Runs {
    all: Vec<Run>,
    members: Vec<u32>,
    run_of: Vec<u32>,
}

impl Runs {
    pub fn floor(&self, run: &Run, x: i32) -> usize {
        self.members[run.first as usize + (x - run.west) as usize] as usize
    }

    pub fn gather(&mut self, grid: &Grid, floors: &Floors) {
        self.all.clear();
        self.members.clear();
        self.run_of.clear();
        self.run_of.resize(floors.all.len(), NONE);
        let border = grid.border();
        for row in 0..TILE_CELLS {
            for x in 0..TILE_CELLS {
                for floor in floors.column(x + border, row + border) {
                    if self.run_of[floor] == NONE && floors.all[floor].walkable {
                        self.follow(floors, floor, x, row);
                    }
                }
            }
        }
    }

    fn follow(&mut self, floors: &Floors, start: usize, west: i32, row: i32) {
        let id = self.all.len() as u32;
        let meet = |known: u32, met: u32| if known == NONE || known == met { met } else { SEVERAL };
        let mut run =
            Run { row, west, east: west, first: self.members.len() as u32, south: NONE, north: NONE };
        let mut next = Some(start);
        while let Some(floor) = next.filter(|&floor| run.east < TILE_CELLS && floors.all[floor].walkable) {
            self.run_of[floor] = id;
            self.members.push(floor as u32);
            run.east += 1;
            let south = floors.beside(floor, SOUTH).map_or(NONE, |south| self.run_of[south]);
            if south != NONE && south != run.south {
                run.south = meet(run.south, south);
                self.all[south as usize].north = meet(self.all[south as usize].north, id);
            }
            next = floors.beside(floor, EAST);
        }
        self.all.push(run);
    }

    /// Each region's runs, from south to north. A region ends wherever the ground forks or joins.
    pub fn regions(&self) -> impl Iterator<Item = Vec<Run>> {
        let get = |id: u32| self.all.get(id as usize).copied();
        let starts =
            self.all.iter().filter(move |run| get(run.south).is_none_or(|south| south.north == SEVERAL));
        starts.map(move |&start| {
            std::iter::successors(Some(start), |run| get(run.north).filter(|north| north.south != SEVERAL))
                .collect()
        })
    }
}
