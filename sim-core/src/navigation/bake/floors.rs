//! The top of each solid with headroom over it, joined to those that she can step to.

use std::ops::Range;

use super::NONE;
use super::raster::{Raster, Span};
use crate::navigation::agent::Grid;
use crate::navigation::tile::{EAST, NORTH, SOUTH, WEST};

pub struct Floor {
    pub x: u8,
    pub z: u8,
    pub y: f32,
    /// The underside of the solid that it tops.
    pub bottom: f32,
    ceiling: f32,
    /// The floor that she reaches on each side, or `NONE`.
    pub next: [u32; 4],
    pub walkable: bool,
}

#[derive(Default)]
pub struct Floors {
    pub side: i32,
    pub all: Vec<Floor>,
    starts: Vec<u32>,
    spans: Vec<Span>,
}

impl Floors {
    /// The floors over a cell, lowest first.
    pub fn column(&self, x: i32, z: i32) -> Range<usize> {
        let column = (z * self.side + x) as usize;
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    pub fn beside(&self, floor: usize, side: usize) -> Option<usize> {
        let next = self.all[floor].next[side];
        (next != NONE).then_some(next as usize)
    }

    pub fn gather(&mut self, grid: &Grid, raster: &Raster) {
        self.side = raster.side;
        self.all.clear();
        self.starts.clear();
        self.starts.push(0);
        for z in 0..self.side {
            for x in 0..self.side {
                self.stack(grid, raster, x, z);
                self.starts.push(self.all.len() as u32);
                if x > 0 {
                    self.join(grid, self.column(x, z), self.column(x - 1, z), WEST);
                }
                if z > 0 {
                    self.join(grid, self.column(x, z), self.column(x, z - 1), SOUTH);
                }
            }
        }
        self.part_from_steep();
    }

    /// Merges a column's spans wherever she would not fit between them.
    fn stack(&mut self, grid: &Grid, raster: &Raster, x: i32, z: i32) {
        let floor = |span: Span, ceiling| Floor {
            x: x as u8,
            z: z as u8,
            y: span.top,
            bottom: span.bottom,
            ceiling,
            next: [NONE; 4],
            walkable: span.top - span.footing <= grid.climb,
        };
        let mut spans = raster.spans((z * self.side + x) as usize).peekable();
        let Some(mut solid) = spans.next() else { return };
        if spans.peek().is_some() {
            self.spans.clear();
            self.spans.push(solid);
            self.spans.extend(spans);
            self.spans.sort_unstable_by(|a, b| a.bottom.total_cmp(&b.bottom));
            solid = self.spans[0];
            for &span in &self.spans[1..] {
                if span.bottom - solid.top < grid.height {
                    solid.absorb(span);
                } else {
                    self.all.push(floor(std::mem::replace(&mut solid, span), span.bottom));
                }
            }
        }
        self.all.push(floor(solid, f32::INFINITY));
    }

    #[inline]
    fn join(&mut self, grid: &Grid, mut here: Range<usize>, mut there: Range<usize>, side: usize) {
        while here.start < here.end && there.start < there.end {
            let (a, b) = (&self.all[here.start], &self.all[there.start]);
            if (a.y - b.y).abs() <= grid.rise && a.ceiling.min(b.ceiling) - a.y.max(b.y) >= grid.height {
                self.all[here.start].next[side] = there.start as u32;
                self.all[there.start].next[side ^ 2] = here.start as u32;
                here.start += 1;
                there.start += 1;
            } else if a.ceiling < b.ceiling {
                here.start += 1;
            } else {
                there.start += 1;
            }
        }
    }

    /// Steep ground joins nothing, unless it is one cell wide between two floors: a bevelled step.
    fn part_from_steep(&mut self) {
        let walkable = |floor, side| self.beside(floor, side).is_some_and(|next| self.all[next].walkable);
        let steep: Vec<_> = (0..self.all.len())
            .filter(|&floor| !self.all[floor].walkable)
            .map(|floor| {
                let across = |side| walkable(floor, side) && walkable(floor, side ^ 2);
                (floor, across(EAST) || across(NORTH))
            })
            .collect();
        for (floor, bevel) in steep {
            if bevel {
                self.all[floor].walkable = true;
                continue;
            }
            for side in 0..4 {
                if let Some(next) = self.beside(floor, side) {
                    self.all[next].next[side ^ 2] = NONE;
                }
            }
        }
    }
}
