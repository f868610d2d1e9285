//! Straightens one side of a region, from a staircase of cells to a few edges.

use glam::IVec2;

/// How far inside the outline a walkable cell's centre may be left out, in cells.
const MOST_LOST: f32 = 0.9;

/// `rows` holds each row's first cell and the one past its last. Gives the corners of the side where the
/// rows begin, with `y` counting rows. No edge takes in a blocked cell's centre, narrows a passage by more
/// than a third, or leaves the tile's side at `limit`, where it must meet its neighbour.
pub fn straighten(rows: &[(i32, i32)], limit: i32) -> Vec<IVec2> {
    let mut stairs = vec![IVec2::new(rows[0].0, 0)];
    for (&[(before, _), (after, _)], y) in rows.array_windows().zip(1..) {
        if before != after {
            stairs.extend([IVec2::new(before, y), IVec2::new(after, y)]);
        }
    }
    stairs.push(IVec2::new(rows[rows.len() - 1].0, rows.len() as i32));

    let mut corners = vec![stairs[0]];
    let mut from = 0;
    while from + 1 < stairs.len() {
        let last = (from + 1..stairs.len()).find(|&to| stairs[to].x == limit).unwrap_or(stairs.len() - 1);
        from = (from + 2..=last).rfind(|&to| fits(rows, stairs[from], stairs[to])).unwrap_or(from + 1);
        corners.push(stairs[from]);
    }
    corners
}

fn fits(rows: &[(i32, i32)], from: IVec2, to: IVec2) -> bool {
    let along = to - from;
    let most_lost = MOST_LOST * (along.length_squared() as f32).sqrt();
    (from.y..to.y).all(|y| {
        let (first, past) = rows[y as usize];
        // Twice the area between the edge and a cell's centre; positive outside the region.
        let outside = |x: i32| along.perp_dot(2 * (IVec2::new(x, y) - from) + 1);
        let keeps_passage = y == from.y || {
            let (first, past) = (first.max(rows[y as usize - 1].0), past.min(rows[y as usize - 1].1));
            along.perp_dot(IVec2::new(2 * first + past, 3 * y) - 3 * from) <= 0
        };
        outside(first - 1) >= 0 && outside(first) as f32 <= 2.0 * most_lost && keeps_passage
    })
}
