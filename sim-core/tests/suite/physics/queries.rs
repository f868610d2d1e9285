use proptest::prelude::*;
use sim_core::math::cosf;
use sim_core::physics::{Pose, Region, Shape, cast_shape, find_nearest, find_overlaps, find_within};
use sim_core::world::Query;

use super::*;

#[test]
fn a_ray_sees_each_change_at_once() {
    let world = &mut empty_world();
    let slab = spawn(world, block([2.0; 3]), [0.0; 3]);
    assert_eq!(ray_down(world, [0.0, 5.0, 0.0]).map(|hit| (hit.distance, hit.normal)), Some((4.0, Vec3::Y)));
    world.set(slab, at([9.0, 1.0, 0.0])).unwrap();
    assert_eq!(ray_down(world, [0.0, 5.0, 0.0]), None);
    assert_eq!(ray_down(world, [9.0, 5.0, 0.0]).unwrap().distance, 3.0);
    world.set(slab, ball(2.0)).unwrap();
    assert_eq!(ray_down(world, [9.0, 5.0, 0.0]).unwrap().distance, 2.0);
    world.destroy(slab).unwrap();
    world.spawn().unwrap();
    assert_eq!(ray_down(world, [9.0, 5.0, 0.0]), None);
}

#[test]
fn equal_distances_go_to_the_lowest_id_that_the_filter_lets_through() {
    let world = &mut empty_world();
    let spent: Vec<_> = (0..40).map(|_| world.spawn().unwrap()).collect();
    spent.into_iter().for_each(|entity| world.destroy(entity).unwrap());
    let layered = |layers| ColliderTrait { layers, ..block([2.0; 3]) };
    let slabs: Vec<_> = (0..40).map(|index| spawn(world, layered(1 << (index / 10)), [0.0; 3])).collect();
    let trigger = spawn(world, ColliderTrait { trigger: true, ..ball(1.0) }, [0.0, 2.0, 0.0]);
    world.set(slabs[33], Velocity::default()).unwrap();
    let all = vec![world.trait_id::<Velocity>().unwrap()];
    let query = Some(world.query_id(Query { all, ..Default::default() }));
    let cases = [
        (Filter::default(), slabs[0]),
        (Filter { exclude: &slabs[..3], ..Default::default() }, slabs[3]),
        (Filter { layers: 4, ..Default::default() }, slabs[20]),
        (Filter { query, ..Default::default() }, slabs[33]),
        (Filter { triggers: true, ..Default::default() }, trigger),
    ];
    let (probe, above) = (Shape::sphere(0.5).unwrap(), Vec3::Y * 9.0);
    for (filter, expected) in cases {
        let ray = cast_ray(world, above, Vec3::NEG_Y, 8.0, filter).unwrap().unwrap();
        let swept = cast_shape(world, &probe, Pose::from_translation(above), Vec3::NEG_Y, 8.0, filter)
            .unwrap()
            .unwrap();
        assert_eq!((ray.slot, swept.slot), (expected.slot(), expected.slot()));
        assert_near(swept.distance, ray.distance - 0.5, 1e-3);
        assert!(swept.point.distance(ray.point) < 0.01 && swept.normal.y > 0.999, "{swept:?}");
    }
}

#[test]
fn no_ray_slips_through_the_seams_of_a_mesh_or_a_heightfield() {
    let field = json!({ "kind": "heightfield", "heights": vec![0; 441], "rows": 21, "columns": 21, "width": 20, "depth": 20 });
    for ground in [grid(20), fixed(field)] {
        let world = &mut empty_world();
        spawn(world, ground, [0.0; 3]);
        for index in 0..3000 {
            let along = (index % 170) as f32 / 10.0 - 8.5;
            let line = (index % 17 - 8) as f32;
            let target =
                [Vec3::new(along, 0.0, line), Vec3::new(line, 0.0, along), Vec3::new(along, 0.0, -along)];
            let slant = Vec3::new((index % 7) as f32 * 0.37, 3.1, (index % 5) as f32 * -0.83);
            let hit =
                cast_ray(world, target[index as usize % 3] + slant, -slant, 9.0, Filter::default()).unwrap();
            let hit = hit.unwrap_or_else(|| panic!("ray {index} slipped through"));
            assert!(hit.normal.y > 0.999 && (hit.distance - slant.length()).abs() < 1e-3, "{hit:?}");
        }
    }
}

#[test]
fn a_shape_cast_of_no_limit_ends_at_the_edge_of_a_heightfield() {
    let world = &mut empty_world();
    let field = json!({ "kind": "heightfield", "heights": [0, 0, 0, 3], "rows": 2, "columns": 2, "width": 9, "depth": 9 });
    spawn(world, fixed(field), [0.0; 3]);
    let (probe, from) = (Shape::sphere(0.5).unwrap(), Pose::from_translation(Vec3::new(-2.0, 1.0, -2.0)));
    let distances = [Vec3::NEG_X, Vec3::Z, Vec3::Y, Vec3::NEG_Y].map(|direction| {
        let hit = cast_shape(world, &probe, from, direction, f32::INFINITY, Filter::default()).unwrap();
        hit.map(|hit| (hit.distance * 100.0).round())
    });
    assert_eq!(distances, [None, Some(534.0), None, Some(50.0)]);
}

#[test]
fn overlaps_hold_what_the_shape_touches_and_not_what_its_box_does() {
    let world = &mut empty_world();
    let field = json!({ "kind": "heightfield", "heights": [0, 0, 0, 0], "rows": 2, "columns": 2, "width": 9, "depth": 9 });
    let touched = [fixed(field), grid(4), ball(0.2)].map(|collider| spawn(world, collider, [0.0; 3]));
    spawn(world, ball(0.1), [0.9, 1.4, 0.9]);
    let capsule = Shape::capsule(1.0, 2.2).unwrap();
    let found = find_overlaps(world, &capsule, Pose::from_translation(Vec3::Y * 0.5), Filter::default());
    assert_eq!(found.unwrap(), touched);
}

fn point() -> impl Strategy<Value = [f32; 3]> {
    [-12..12, -2..2, -12..12].prop_map(|point| point.map(|part| part as f32))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn searches_agree_with_a_scan_as_entities_come_move_and_go(
        turns in prop::collection::vec((0..6u8, any::<prop::sample::Index>(), point(), point(), 0.0..15f32, 0.0..3.2f32), 1..120),
    ) {
        let world = &mut empty_world();
        let all = vec![world.trait_id::<Velocity>()?];
        let query = world.query_id(Query { all, ..Default::default() });
        for (action, pick, place, from, range, angle) in turns {
            let living = world.holders::<Transform>();
            match action {
                0 if !living.is_empty() => world.destroy(*pick.get(&living))?,
                1 if !living.is_empty() => world.set(*pick.get(&living), at(place))?,
                2 if !living.is_empty() => world.remove::<Velocity>(*pick.get(&living))?,
                _ => drop(spawn(world, kinematic(ball(0.5)), place)),
            }
            let (from, axis) = (Vec3::from(from), Vec3::new(0.6, 0.0, 0.8));
            let regions: [(Region, &dyn Fn(Vec3) -> bool); 3] = [
                (Region::new(from, range, None, None)?, &|offset| offset.length() <= range),
                (Region::new(from, range, None, Some((axis, angle)))?, &|offset| {
                    offset.length() <= range && offset.dot(axis) >= cosf(angle) * offset.length()
                }),
                (Region::new(from, range / 4.0, Some(from + Vec3::X * 8.0), None)?, &|offset| {
                    offset.distance(Vec3::X * offset.x.clamp(0.0, 8.0)) <= range / 4.0
                }),
            ];
            for (region, holds) in regions {
                let mut scan = world.query(query);
                scan.retain(|entity| holds(position(world, *entity) - from));
                scan.sort_by_key(|entity| (position(world, *entity).distance(from).to_bits(), world.id(*entity)));
                let scan: Vec<_> = scan.iter().map(|entity| entity.slot()).collect();
                let within: Vec<_> = find_within(world, query, region, &[])?.iter().map(|found| found.slot).collect();
                prop_assert_eq!(find_nearest(world, query, region, &[])?.map(|found| found.slot), scan.first().copied());
                prop_assert_eq!(within, scan);
            }
            let under = world.holders::<Transform>().into_iter().filter(|entity| {
                position(world, *entity).with_y(0.0) == from.with_y(0.0)
            });
            let top = under.min_by_key(|entity| (-position(world, *entity).y as i32, world.id(*entity)));
            prop_assert_eq!(ray_down(world, [from.x, 9.0, from.z]).map(|hit| hit.slot), top.map(Entity::slot));
        }
    }
}
