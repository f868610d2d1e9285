//! Drops the floors within her radius of an obstacle or a ledge.
//!
//! Counting cells places a wall only to within a cell, which would shut doors that she fits through. So the
//! count decides where it cannot be wrong, and the rest are measured against the walls' own triangles.

use std::collections::VecDeque;

use glam::{IVec2, Vec3Swizzles};

use super::NONE;
use super::floors::Floors;
use super::raster::bounds;
use crate::math::Vec3;
use crate::navigation::agent::Grid;
use crate::navigation::tile::{SIDES, closest_on_segment};

// Distances are in tenths of a cell.
const STRAIGHT: i16 = 10;
const DIAGONAL: i16 = 14;
const BESIDE_WALL: i16 = STRAIGHT;
/// A cell that holds any part of a rim counts as floor, and no wall marks the true edge.
const BESIDE_LEDGE: i16 = -5;

pub fn keep_clear(grid: &Grid, floors: &mut Floors, walls: &[[Vec3; 3]]) {
    let radius = grid.radius / grid.cell;
    let too_near = ((radius * 10.0) as i16 - DIAGONAL / 2).max(BESIDE_WALL);
    let in_doubt = (grid.doubt() * 10.0) as i16;
    let distances = count_distances(grid, floors, in_doubt);
    let mut doubtful = vec![Vec::new(); floors.side as usize];
    for (index, &distance) in distances.iter().enumerate().filter(|(_, distance)| **distance < in_doubt) {
        let floor = &mut floors.all[index];
        floor.walkable &= distance > too_near;
        if floor.walkable {
            doubtful[usize::from(floor.z)].push((i32::from(floor.x), index));
        }
    }

    for wall in walls {
        let (min, max) = bounds(wall);
        let first = (min.xz() - radius).as_ivec2().max(IVec2::splat(grid.border()));
        let last = (max.xz() + radius).as_ivec2().min(IVec2::splat(floors.side - grid.border() - 1));
        let [a, b, c] = wall.map(Vec3Swizzles::xz);
        for z in first.y..=last.y {
            let row = &doubtful[z as usize];
            for &(x, index) in &row[row.partition_point(|&(x, _)| x < first.x)..] {
                if x > last.x {
                    break;
                }
                let floor = &mut floors.all[index];
                if floor.walkable && max.y > floor.y + grid.climb && min.y < floor.y + grid.height {
                    let centre = IVec2::new(x, z).as_vec2() + 0.5;
                    floor.walkable = [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| {
                        closest_on_segment(centre, from, to).distance_squared(centre) >= radius * radius
                    });
                }
            }
        }
    }
}

/// Each floor's distance along the ground from where the ground ends, up to `most`.
fn count_distances(grid: &Grid, floors: &Floors, most: i16) -> Vec<i16> {
    let mut distances = vec![most; floors.all.len()];
    let mut queue = VecDeque::new();
    let inner = 1..floors.side - 1;
    for (index, floor) in floors.all.iter().enumerate().filter(|(_, floor)| floor.next.contains(&NONE)) {
        let (x, z) = (i32::from(floor.x), i32::from(floor.z));
        if !floor.walkable || !inner.contains(&x) || !inner.contains(&z) {
            continue;
        }
        let walled = |side: usize| {
            floors.all[floors.column(x + SIDES[side].x, z + SIDES[side].y)]
                .iter()
                .any(|other| other.y > floor.y + grid.rise && other.bottom < floor.y + grid.height)
        };
        let ledge = (0..4).any(|side| floor.next[side] == NONE && !walled(side));
        distances[index] = if ledge { BESIDE_LEDGE } else { BESIDE_WALL };
        queue.push_back(index);
    }
    while let Some(index) = queue.pop_front() {
        let distance = distances[index];
        let mut offer = |floor: usize, step| {
            if distance + step < distances[floor] {
                distances[floor] = distance + step;
                queue.push_back(floor);
            }
        };
        for side in 0..4 {
            let Some(next) = floors.beside(index, side) else { continue };
            offer(next, STRAIGHT);
            if let Some(corner) = floors.beside(next, (side + 1) % 4) {
                offer(corner, DIAGONAL);
            }
        }
    }
    distances
}
