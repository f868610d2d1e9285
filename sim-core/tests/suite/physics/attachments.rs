use sim_core::math::Quat;
use sim_core::plugins::core::{Attachment, Carried, attach};

use super::*;

fn spawn_points(world: &mut World, count: usize) -> Vec<Entity> {
    let mut spawn = |_| {
        let entity = world.spawn().unwrap();
        world.set(entity, Transform::default()).unwrap();
        entity
    };
    (0..count).map(&mut spawn).collect()
}

#[test]
fn a_deep_chain_follows_its_root_within_the_tick() {
    let world = &mut empty_world();
    let chain = spawn_points(world, 20_001);
    for pair in chain.windows(2) {
        attach(world, pair[0], pair[1], at([1.0, 0.0, 0.0])).unwrap();
    }
    let half_turn = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
    world.set(chain[20_000], Transform { position: Vec3::Y, rotation: half_turn }).unwrap();
    run(world, 1);
    assert_eq!(position(world, chain[0]), Vec3::new(-20_000.0, 1.0, 0.0));
}

#[test]
fn an_attached_collider_moves_with_a_body_and_stays_when_that_is_destroyed() {
    let world = &mut empty_world();
    let (body, shield) =
        (spawn(world, dynamic(ball(0.5)), [0.0; 3]), spawn(world, kinematic(ball(0.5)), [0.0; 3]));
    attach(world, shield, body, at([3.0, 0.0, 0.0])).unwrap();
    assert!(position(world, shield) == Vec3::X * 3.0 && world.has::<Carried>(shield));
    run(world, 20);
    let height = position(world, body).y;
    world.destroy(body).unwrap();
    run(world, 5);
    assert_near(ray_down(world, [3.0, 5.0, 0.0]).unwrap().point.y, height + 0.5, 1e-4);
    assert!(!world.has::<Attachment>(shield) && !world.has::<Carried>(shield));
}

#[test]
fn a_cycle_is_refused_by_name_however_it_is_made() {
    let world = &mut empty_world();
    let [a, b, c] = spawn_points(world, 3)[..] else { unreachable!() };
    attach(world, a, b, at([0.0; 3])).unwrap();
    attach(world, b, c, at([0.0; 3])).unwrap();
    let refusal = attach(world, c, a, at([0.0; 3])).unwrap_err().message;
    assert!(refusal.contains("entity 3 → entity 1 → entity 2 → entity 3"), "{refusal}");
    assert_eq!(attach(world, c, c, at([0.0; 3])).unwrap_err().code, "attachment-cycle");

    world.set(c, Attachment { parent: world.id(a), ..Default::default() }).unwrap();
    assert_eq!(step(world).unwrap_err().code, "attachment-cycle");
    run(world, 1);
    assert_eq!(world.holders::<Attachment>().len(), 2);
}
