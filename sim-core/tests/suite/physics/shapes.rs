use std::f32::consts::{PI, TAU};

use proptest::prelude::*;
use sim_core::math::{cosf, sinf};
use sim_core::physics::{Aabb, Shape, scene};
use sim_core::schema::Content;
use sim_core::step::hash_world;

use super::*;

fn every_kind() -> [(Value, f32); 8] {
    let wedge = [-1, 0, -1, 1, 0, -1, 0, 0, 1, -1, 2, -1, 1, 2, -1, 0, 2, 1];
    let part =
        json!({ "shape": { "kind": "sphere", "radius": 0.5 }, "position": { "x": 0, "y": 3, "z": 0 } });
    [
        (json!({ "kind": "box", "size": [1, 3, 1] }), 1.5),
        (json!({ "kind": "sphere", "radius": 0.7 }), 0.7),
        (json!({ "kind": "capsule", "radius": 0.4, "height": 2 }), 1.0),
        (json!({ "kind": "cylinder", "radius": 0.4, "height": 0.6 }), 0.3),
        (json!({ "kind": "hull", "positions": wedge, "scale": [1, 0.5, 1] }), 1.0),
        (json!({ "kind": "mesh", "positions": [-1, 0.1, -1, 1, 0.1, -1, -0.0, 0.1, 1] }), 0.1),
        (
            json!({ "kind": "heightfield", "heights": [1, 1, 3, 3], "rows": 2, "columns": 2, "width": 4, "depth": 4 }),
            2.0,
        ),
        (json!({ "kind": "compound", "parts": [{ "shape": { "kind": "compound", "parts": [part] } }] }), 3.5),
    ]
}

#[test]
fn every_kind_stands_as_tall_as_described_and_carries_a_body() {
    for (shape, top) in every_kind() {
        let world = &mut empty_world();
        spawn(world, fixed(shape), [0.0; 3]);
        assert_near(ray_down(world, [0.0, 10.0, 0.0]).unwrap().point.y, top, 1e-3);
        let body = spawn(world, dynamic(ball(0.2)), [0.0, top + 0.3, 0.0]);
        run(world, 15);
        assert!(position(world, body).y > top, "it fell through a shape {top} high");
    }
}

#[test]
fn a_smooth_or_thin_hull_keeps_its_volume() {
    let round = |rings: u32, sides: u32, latitude: fn(f32) -> (f32, f32)| {
        let points = (0..rings * sides).flat_map(|at| {
            let (radius, height) = latitude((at / sides) as f32 / (rings - 1) as f32);
            let angle = TAU * (at % sides) as f32 / sides as f32;
            [radius * cosf(angle), height, radius * sinf(angle)]
        });
        Shape::hull(&points.collect::<Vec<_>>())
    };
    let cases = [
        (round(130, 260, |share| (sinf(PI * share), cosf(PI * share))), 4.0 / 3.0 * PI),
        (round(2, 500, |share| (1.0, share)), PI),
        (Shape::cylinder(50.0, 0.01), 25.0 * PI),
        (Shape::cylinder(0.001, 10.0), 1e-5 * PI),
    ];
    for (hull, volume) in cases {
        assert_near(hull.unwrap().parry().mass_properties(1.0).mass() / volume, 1.0, 0.015);
    }
}

#[test]
fn a_heightfield_runs_row_by_row_from_negative_z() {
    let world = &mut empty_world();
    let heights = [0, 1, 2, 10, 11, 12];
    let shape = json!({ "kind": "heightfield", "heights": heights, "rows": 2, "columns": 3, "width": 2, "depth": 10 });
    spawn(world, fixed(shape), [0.0; 3]);
    assert_near(ray_down(world, [0.5, 50.0, -4.0]).unwrap().point.y, 2.5, 1e-3);
}

#[test]
fn a_shape_hashes_alike_after_a_trip_through_json_and_unlike_any_other() {
    let mut hashes = Vec::new();
    for (shape, _) in every_kind() {
        let sent = fixed(shape);
        let [here, there] = [sent.clone(), fixed(sent.shape.json())].map(|collider| {
            let world = &mut empty_world();
            spawn(world, collider, [0.0; 3]);
            hash_world(world)
        });
        assert_eq!(here, there);
        assert!(!hashes.contains(&here));
        hashes.push(here);
    }
}

#[test]
fn a_degenerate_shape_is_refused_with_its_reason() {
    let part = |shape: Value| json!({ "kind": "compound", "parts": [{ "shape": shape }] });
    let triangle = [0, 0, 0, 1, 0, 0, 0, 0, 1];
    let cases = [
        (json!({ "kind": "box", "size": [1, 0, 1] }), "`size` is 0"),
        (json!({ "kind": "capsule", "radius": 1, "height": 1 }), "less than twice its `radius`"),
        (json!({ "kind": "hull", "positions": [0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 2, 1] }), "hull is flat"),
        (json!({ "kind": "mesh", "positions": [0, 0, 0, 1, 0, 0, 2, 0, 0] }), "mesh is empty"),
        (json!({ "kind": "mesh", "positions": triangle, "indices": [0, 1] }), "`indices` holds 2"),
        (json!({ "kind": "mesh", "positions": triangle, "indices": [0, 1, -2] }), "shape.indices[2]"),
        (
            json!({ "kind": "heightfield", "heights": [0], "rows": 2, "columns": 2, "width": 1, "depth": 1 }),
            "`heights`",
        ),
        (json!({ "kind": "compound", "parts": [] }), "compound is empty"),
        (json!({ "kind": "sphere", "radius": 1, "height": 1 }), "no field \"height\""),
        (part(json!({ "kind": "mesh", "positions": triangle })), "cannot be part of a compound"),
        (part(json!({ "kind": "sphere", "radius": "big" })), "shape.parts[0].shape.radius"),
        (part(json!({ "kind": "sphere", "radius": -1 })), "parts[0]: `radius` is -1"),
    ];
    for (shape, reason) in cases {
        let message = from_json::<Geometry>("test", shape).err().expect(reason).message;
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn the_ground_gives_its_triangles_and_says_where_it_changed() {
    let world = &mut empty_world();
    spawn(world, grid(40), [0.0; 3]);
    let lift = spawn(world, kinematic(block([2.0; 3])), [5.0, 1.0, 5.0]);
    spawn(world, dynamic(ball(0.5)), [5.0, 5.0, 5.0]);
    let area = Aabb::new(Vec3::new(4.1, -9.0, 4.1), Vec3::new(5.9, 9.0, 5.9));
    let look = |world: &mut World| {
        let (shared, mut pieces) = (scene(world).unwrap(), Vec::new());
        for collider in shared.borrow().settled_in(&area) {
            collider.triangles_in(&area, &mut |triangles, closed| pieces.push((triangles.len(), closed)));
        }
        let changed = shared.borrow_mut().take_changed_areas();
        (pieces, changed.iter().map(|area| area.center().x).collect::<Vec<_>>())
    };
    assert_eq!(look(world), (vec![(8, false)], vec![0.0]));
    run(world, 29);
    assert_eq!(look(world), (vec![(8, false)], vec![]));
    run(world, 1);
    assert_eq!(look(world), (vec![(8, false), (12, true)], vec![5.0]));
    world.set(lift, at([5.5, 1.0, 5.0])).unwrap();
    run(world, 1);
    assert_eq!(look(world), (vec![(8, false)], vec![5.0]));
    assert!(!world.has::<sim_core::physics::Resting>(lift));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_cloud_of_points_panics_a_hull(
        points in prop::collection::vec([-2..3, -2..3, -2..3], 0..14),
        scale in prop::array::uniform3(prop::sample::select(vec![1e-5f32, 1e-3, 1.0, 1.0, 1e3, 1e6])),
    ) {
        let positions: Vec<_> = points.iter().flat_map(|point| [0, 1, 2].map(|axis| point[axis] as f32 * scale[axis])).collect();
        match Shape::hull(&positions) {
            Ok(hull) => prop_assert!(hull.parry().mass_properties(1.0).mass() > 0.0),
            Err(error) => prop_assert_eq!(error.code, "flat-hull"),
        }
    }
}
