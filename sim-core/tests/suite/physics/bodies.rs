use sim_core::math::Quat;
use sim_core::physics::{ContactEnd, ContactStart, Physics, Resting, apply_impulse};
use sim_core::world::Side;

use super::*;

fn velocity(world: &World, entity: Entity) -> Velocity {
    world.require(entity).unwrap()
}

#[test]
fn a_body_falls_once_and_sleeps_and_wakes_when_its_floor_goes() {
    for take_away in [World::destroy, |world: &mut World, floor| world.set(floor, at([0.0, -50.0, 0.0]))] {
        let world = &mut empty_world();
        let floor = spawn_floor(world);
        let body = spawn(world, dynamic(block([1.0; 3])), [0.0, 10.5, 0.0]);
        run(world, 30);
        assert_near(position(world, body).y, 8.0, 0.05);
        run(world, 200);
        assert_near(position(world, body).y, 0.5, 0.01);
        assert!(world.has::<Resting>(body));
        take_away(world, floor).unwrap();
        run(world, 30);
        assert!(position(world, body).y < -1.0 && !world.has::<Resting>(body));
    }
}

#[test]
fn a_bare_dynamic_collider_gains_a_transform_and_a_velocity() {
    let world = &mut empty_world();
    let body = world.spawn().unwrap();
    world.set(body, dynamic(ball(0.5))).unwrap();
    run(world, 30);
    assert_near(position(world, body).y, -2.5, 0.05);
    assert_near(velocity(world, body).linear.y, -10.0, 1e-3);
}

#[test]
fn an_impulse_shows_at_once_by_mass_or_by_density() {
    let world = &mut empty_world();
    let light = spawn(world, ColliderTrait { mass: 10.0, ..dynamic(block([1.0; 3])) }, [0.0; 3]);
    let heavy =
        spawn(world, ColliderTrait { density: 50.0, ..dynamic(block([2.0, 1.0, 1.0])) }, [9.0, 0.0, 0.0]);
    apply_impulse(world, light, Vec3::X * 50.0, None).unwrap();
    apply_impulse(world, heavy, Vec3::Z * 50.0, Some(Vec3::X * 10.0)).unwrap();
    assert_near(velocity(world, light).linear.x, 5.0, 1e-4);
    assert_near(velocity(world, heavy).linear.z, 0.5, 1e-4);
    assert!(velocity(world, heavy).angular.y < -1.0);
    run(world, 12);
    assert_near(position(world, light).x, 1.0, 1e-3);
    let floor = spawn_floor(world);
    assert_eq!(apply_impulse(world, floor, Vec3::X, None).unwrap_err().code, "not-dynamic");
}

#[test]
fn friction_bounce_and_damping_follow_their_laws_on_a_box_and_on_a_mesh() {
    for (ground, height) in [(block([60.0, 1.0, 60.0]), -0.5), (grid(60), 0.0)] {
        let world = &mut empty_world();
        let sliding = launch(world, dynamic(block([0.6; 3])), [0.0, 0.3, 0.1], [5.0, 0.0, 0.0]);
        spawn(world, ground, [0.0, height, 0.0]);
        let rolling = launch(world, dynamic(ball(0.3)), [0.0, 0.3, -5.0], [7.0, 0.0, 0.0]);
        let bouncing = spawn(world, ColliderTrait { bounce: 0.8, ..dynamic(ball(0.3)) }, [0.0, 2.8, 5.0]);
        let floating = ColliderTrait { linear_damping: 1.0, gravity_scale: 0.0, ..dynamic(ball(0.3)) };
        let damped = launch(world, floating, [0.0, 5.0, 9.0], [10.0, 0.0, 0.0]);
        run(world, 35);
        let mut peak = 0f32;
        for _ in 0..25 {
            run(world, 1);
            peak = peak.max(position(world, bouncing).y - 0.3);
            assert_near(position(world, rolling).y, 0.3, 0.01);
        }
        assert_near(position(world, sliding).x, 25.0 / (2.0 * 0.5 * 20.0), 0.1);
        assert_near(velocity(world, rolling).linear.x, 5.0, 0.05);
        assert_near(peak, 2.5 * 0.64, 0.2);
        assert_near(velocity(world, damped).linear.x, 10.0 / std::f32::consts::E, 0.1);
    }
}

#[test]
fn tumbling_bodies_settle_on_and_in_a_mesh_with_sharp_edges() {
    // A trough between two ridges, whose faces meet at right angles.
    let profile = [(-3, 3), (0, 0), (3, 3), (6, 0)];
    let positions: Vec<_> = profile.iter().flat_map(|&(x, y)| [x, y, -30, x, y, 30]).collect();
    let indices: Vec<_> = [0, 2, 4].iter().flat_map(|a| [*a, a + 1, a + 2, a + 1, a + 3, a + 2]).collect();
    let world = &mut empty_world();
    spawn(world, fixed(json!({ "kind": "mesh", "positions": positions, "indices": indices })), [0.0; 3]);
    let sphere = spawn(world, dynamic(ball(0.5)), [1.0, 3.0, 0.0]);
    let turned =
        Transform { rotation: Quat::from_xyzw(0.0, 0.0, 0.3, 0.9).normalize(), ..at([0.3, 2.0, 9.0]) };
    let cube = spawn_collider(world, dynamic(block([1.0; 3])), turned, Velocity::default()).unwrap();
    let plank = spawn(world, dynamic(block([2.0, 0.2, 2.0])), [3.0, 3.2, -9.0]);
    run(world, 20);
    assert_near(position(world, plank).y, 3.1, 0.02);
    run(world, 400);
    assert_near(position(world, sphere).y, 0.707, 0.02);
    assert_near(position(world, cube).y, 0.707, 0.02);
}

#[test]
fn a_wide_box_comes_to_rest_on_a_fine_mesh() {
    let world = &mut empty_world();
    spawn(world, grid(44), [0.0; 3]);
    let tilted =
        Transform { rotation: Quat::from_xyzw(0.01, 0.0, 0.005, 1.0).normalize(), ..at([0.2, 1.0, 0.1]) };
    let slab = spawn_collider(world, dynamic(block([30.0, 1.0, 30.0])), tilted, Velocity::default()).unwrap();
    run(world, 120);
    assert_near(position(world, slab).y, 0.5, 0.005);
    assert!(world.has::<Resting>(slab));
}

#[test]
fn a_fast_body_stops_at_a_thin_wall_unless_sweeping_is_off() {
    for continuous in [true, false] {
        let world = &mut empty_world();
        world.set(Entity::WORLD, Physics { continuous, gravity: Vec3::ZERO, ..Default::default() }).unwrap();
        spawn(world, block([0.02, 9.0, 9.0]), [10.0, 0.0, 0.0]);
        spawn(world, kinematic(block([0.02, 9.0, 9.0])), [-10.0, 0.0, 0.0]);
        let shot = launch(world, dynamic(ball(0.05)), [0.7, 0.0, 0.0], [200.0, 0.0, 0.0]);
        let bullet = ColliderTrait { bullet: true, ..dynamic(ball(0.05)) };
        let bullet = launch(world, bullet, [-0.7, 0.0, 0.0], [-200.0, 0.0, 0.0]);
        run(world, 10);
        assert_eq!([shot, bullet].map(|body| position(world, body).x.abs() < 10.0), [continuous; 2]);
    }
}

#[test]
fn a_lift_raises_a_sleeping_body_and_layers_let_another_through() {
    let world = &mut empty_world();
    let lift =
        spawn(world, ColliderTrait { layers: 4, ..kinematic(block([6.0, 1.0, 6.0])) }, [0.0, -0.5, 0.0]);
    let rider = spawn(world, dynamic(block([1.0; 3])), [0.0, 0.5, 0.0]);
    let ghost = spawn(world, ColliderTrait { collides_with: !4, ..dynamic(ball(0.5)) }, [2.0, 0.5, 0.0]);
    run(world, 180);
    assert!(world.has::<Resting>(rider) && position(world, ghost).y < -50.0);
    world.set(lift, Velocity { linear: Vec3::Y * 2.0, ..Default::default() }).unwrap();
    run(world, 60);
    assert_near(position(world, rider).y, 2.5, 0.05);
}

#[test]
fn contacts_start_and_end_once_and_only_for_those_who_ask() {
    let world = &mut empty_world();
    let floor = spawn(world, grid(8), [0.0; 3]);
    let floor_id = world.id(floor);
    spawn(world, dynamic(ball(0.5)), [-2.0, 1.0, 0.0]);
    let loud = ColliderTrait { contact_events: true, mass: 2.0, ..dynamic(ball(0.5)) };
    let body = spawn(world, loud, [1.0, 3.0, 2.0]);
    let [(entity, start)] = &events::<ContactStart>(world, 90, |_| Ok(()))[..] else {
        panic!("not one start")
    };
    assert_eq!((*entity, start.other), (body, floor_id));
    assert!(start.point.distance(Vec3::new(1.0, 0.0, 2.0)) < 0.2 && start.normal.y > 0.99, "{start:?}");
    assert_near(start.impulse, 2.0 * 10.0, 2.0);
    assert_eq!(events(world, 5, |world| world.destroy(floor)), [(body, ContactEnd { other: floor_id })]);
}

#[test]
fn what_falls_below_the_kill_height_is_destroyed() {
    let world = &mut empty_world();
    world.set(Entity::WORLD, Physics { kill_height: -10.0, ..Default::default() }).unwrap();
    let (body, cellar) =
        (spawn(world, dynamic(ball(0.5)), [0.0; 3]), spawn(world, ball(1.0), [9.0, -20.0, 0.0]));
    run(world, 55);
    assert!(world.is_alive(body));
    run(world, 10);
    assert!(!world.is_alive(body) && world.is_alive(cellar));
}

#[test]
fn a_page_holds_a_body_where_it_is_told_and_under_the_rooms_id() {
    let world = &mut create_world([], WorldOptions { side: Side::Page, ..Default::default() }).unwrap();
    let body = launch(world, dynamic(ball(0.5)), [0.0, 3.0, 0.0], [1.0, 0.0, 0.0]);
    run(world, 10);
    assert_eq!(position(world, body), Vec3::Y * 3.0);
    world.rebind(body, sim_core::schema::EntityId(77)).unwrap();
    world.set(body, at([4.0, 1.0, 0.0])).unwrap();
    assert_eq!(ray_down(world, [4.0, 5.0, 0.0]).map(|hit| (hit.id, hit.distance)), Some((77, 3.5)));
}

#[test]
fn changing_the_body_kind_takes_hold_on_the_next_tick() {
    let world = &mut empty_world();
    let weightless = ColliderTrait { gravity_scale: 0.0, ..kinematic(ball(0.5)) };
    let body = launch(world, weightless, [0.0; 3], [6.0, 0.0, 0.0]);
    for (turn, kind) in [BodyKind::Kinematic, BodyKind::Dynamic, BodyKind::Kinematic].into_iter().enumerate()
    {
        world.edit(body, |collider: &mut ColliderTrait| collider.body = kind).unwrap();
        run(world, 10);
        assert_near(position(world, body).x, turn as f32 + 1.0, 1e-3);
    }
}

#[test]
fn an_impossible_option_written_into_the_trait_is_named_once_and_the_world_steps_on() {
    let world = &mut empty_world();
    spawn_floor(world);
    let body = spawn(world, dynamic(ball(0.5)), [0.0, 2.0, 0.0]);
    run(world, 1);
    world.edit(body, |collider: &mut ColliderTrait| collider.mass = -3.0).unwrap();
    let message = step(world).unwrap_err().message;
    assert!(message.contains("Entity 2's collider: `mass` is -3"), "{message}");
    run(world, 60);
    assert_near(position(world, body).y, 0.5, 0.02);
}

#[test]
fn extreme_bodies_leave_their_neighbour_alone() {
    let world = &mut empty_world();
    world.set(Entity::WORLD, Physics { kill_height: f32::MIN, ..Default::default() }).unwrap();
    spawn(world, grid(20), [0.0; 3]);
    let calm = spawn(world, dynamic(block([1.0; 3])), [-8.0, 0.5, -8.0]);
    launch(world, dynamic(ball(1e-4)), [0.0, 1.0, 0.0], [0.0, -1e9, 0.0]);
    launch(world, dynamic(block([1e7; 3])), [1e9, 0.0, 1e9], [1e9, 0.0, 0.0]);
    let mote = spawn(world, ColliderTrait { mass: 1e-6, ..dynamic(block([1e-3; 3])) }, [5.0, 1.0, 5.0]);
    apply_impulse(world, mote, Vec3::new(3e38, 0.0, 3e38), Some(Vec3::new(5.0, 3e38, 5.0))).unwrap_err();
    apply_impulse(world, mote, Vec3::new(1e9, 0.0, 1e9), Some(Vec3::new(5.0, 1e9, 5.0))).unwrap();
    run(world, 30);
    assert!(position(world, calm).distance(Vec3::new(-8.0, 0.5, -8.0)) < 0.01);
}
