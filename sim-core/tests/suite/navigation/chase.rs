use sim_core::define_trait;
use sim_core::plugins::behaviours::{Chase, ChaseReach, ChaseState, ChaseStuck, Chasing};
use sim_core::plugins::characters::{add_speed_modifier, place_character, spawn_npc};
use sim_core::plugins::core::teleport;

use super::*;

define_trait! {
    struct Bait("test.bait", Everyone) {}
}

fn spawn_at(world: &mut World, position: [f32; 3]) -> Entity {
    let entity = world.spawn().unwrap();
    world.set(entity, Transform { position: position.into(), ..Transform::default() }).unwrap();
    entity
}

fn chaser(world: &mut World, position: [f32; 3], chase: Chase) -> Entity {
    let chaser = spawn_at(world, position);
    world.set(chaser, chase).unwrap();
    chaser
}

fn player(world: &mut World, position: [f32; 3]) -> Entity {
    place_character(world, &json!({ "position": position })).unwrap()
}

fn status(world: &World, chaser: Entity) -> (Option<Entity>, ChaseState) {
    let Chasing { target, state, .. } = world.require(chaser).unwrap();
    (world.find(target), state)
}

fn run(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| step(world).unwrap());
}

#[test]
fn a_chaser_goes_round_a_wall_at_its_speed_and_stops_at_its_reach() {
    let world = &mut door_and_gate();
    let her = player(world, [-8.0, 0.0, 0.6]);
    let wolf = chaser(world, [-8.0, 0.0, -0.6], Chase { reach: 2.0, ..Chase::default() });
    let (trail, reaches) = watch::<ChaseReach>(world, wolf, 400);
    assert_eq!(reaches, [ChaseReach { target: world.id(her) }]);
    assert!(crossing(&trail).abs() < 0.4);
    assert!((trail[90].distance(trail[30]) - 3.0).abs() < 0.01);
    assert!((1.9..=2.0).contains(&trail[399].distance(position(world, her))), "{}", trail[399]);
    assert_eq!(status(world, wolf), (Some(her), ChaseState::Reached));
    let ahead = world.require::<Transform>(wolf).unwrap().rotation * Vec3::NEG_Z;
    assert!(ahead.abs_diff_eq((position(world, her) - trail[399]).normalize(), 0.01));
}

#[test]
fn a_chaser_takes_the_nearest_target_that_it_accepts() {
    for extras in [0, 100] {
        let world = &mut floored(60.0);
        let (near, far) = (player(world, [4.0, 0.0, 0.0]), player(world, [-9.0, 0.0, 0.0]));
        for index in 0..extras {
            player(world, [index as f32 * 0.1, 0.0, 25.0]);
        }
        let bait = spawn_at(world, [0.0, 0.0, 15.0]);
        world.set(bait, Bait {}).unwrap();
        let (still, name) = (Chase { speed: 0.0, ..Chase::default() }, Shared::new("test.bait".to_owned()));
        let chasers = [
            still.clone(),
            Chase { accepts: name.clone(), ..still.clone() },
            Chase { range: 3.0, ..still.clone() },
            Chase { target: world.id(far), ..still.clone() },
            Chase { ignores: name, ..still },
        ];
        let chasers: Vec<_> = chasers
            .into_iter()
            .zip(0..)
            .map(|(chase, z)| chaser(world, [0.0, 0.0, z as f32], chase))
            .collect();
        let targets =
            |world: &World| chasers.iter().map(|&chaser| status(world, chaser).0).collect::<Vec<_>>();
        run(world, 1);
        assert_eq!(targets(world), [Some(near), Some(bait), None, Some(far), Some(near)]);
        world.set(near, Bait {}).unwrap();
        run(world, 20);
        assert_eq!(targets(world), [Some(near), Some(near), None, Some(far), Some(far)]);
        world.destroy(near).unwrap();
        run(world, 1);
        assert_eq!(targets(world), [Some(far), Some(bait), None, Some(far), Some(far)]);
    }
}

#[test]
fn a_chaser_says_once_that_it_is_stuck_and_goes_on_when_the_way_opens() {
    let world = &mut floored(20.0);
    let (wall, her) = (wall(world, -10.0, 10.0), player(world, [3.0, 0.0, 0.6]));
    let wolf = chaser(world, [-3.0, 0.0, -5.0], Chase { reach: 1.5, ..Chase::default() });
    let (trail, signals) = watch::<ChaseStuck>(world, wolf, 400);
    assert_eq!(signals, [ChaseStuck { target: world.id(her) }]);
    assert!(trail[399].abs_diff_eq(Vec3::new(3.0, 0.0, -0.55), 0.15), "{}", trail[399]);
    assert_eq!(status(world, wolf).1, ChaseState::Stuck);
    world.destroy(wall).unwrap();
    run(world, 30);
    assert_eq!(status(world, wolf).1, ChaseState::Reached);
}

#[test]
fn a_chaser_goes_round_walls_to_the_foot_of_a_target_out_of_reach() {
    let world = &mut door_and_gate();
    block(world, [-8.0, 1.5, 6.0], [3.0, 3.0, 3.0]);
    player(world, [-8.0, 3.0, 6.0]);
    let wolf = chaser(world, [-8.0, 0.0, -6.0], Chase::default());
    run(world, 600);
    assert!(position(world, wolf).distance(Vec3::new(-8.0, 0.0, 6.0)) < 2.1, "{}", position(world, wolf));
}

#[test]
fn n4_twenty_on_one_point_part_and_none_enters_a_wall() {
    for has_target in [false, true] {
        let world = &mut door_and_gate();
        has_target.then(|| player(world, [-5.0, 0.0, 8.0]));
        let pack: Vec<_> = (0..20).map(|_| chaser(world, [-5.0, 0.0, -0.6], Chase::default())).collect();
        for _ in 0..600 {
            run(world, 1);
            for at in pack.iter().map(|&wolf| position(world, wolf)) {
                let from_wall = Vec3::new((0.6 - at.x.abs()).max(0.0), at.y, (at.z.abs() - 0.2).max(0.0));
                assert!(from_wall.length() > 0.15, "{at}");
            }
        }
        let places: Vec<_> = pack.iter().map(|&wolf| position(world, wolf)).collect();
        for (index, at) in places.iter().enumerate() {
            assert_eq!(at.z > 0.0, has_target);
            let gap = places[..index].iter().map(|other| other.distance(*at)).fold(f32::MAX, f32::min);
            assert!(gap > if has_target { 0.45 } else { 0.65 }, "{gap}");
        }
    }
}

#[test]
fn n4_a_large_chaser_takes_the_gate_and_parts_from_small_ones() {
    let world = &mut door_and_gate();
    let ogre = chaser(world, [0.0, 0.0, -5.0], Chase { radius: 1.0, ..Chase::default() });
    let wolves = [0.3, 0.9].map(|x| chaser(world, [x, 0.0, -5.0 - x], Chase::default()));
    run(world, 120);
    assert!(wolves.iter().all(|&wolf| position(world, wolf).distance(position(world, ogre)) > 1.25));
    player(world, [0.0, 0.0, 5.0]);
    assert!((11.3..12.7).contains(&crossing(&watch::<ChaseReach>(world, ogre, 500).0)));
}

#[test]
fn characters_and_bodies_chase_by_their_own_means() {
    let world = &mut door_and_gate();
    let her = player(world, [-5.0, 0.0, 5.0]);
    let guard = spawn_npc(world, &json!({ "position": [-5, 0, -5] })).unwrap();
    add_speed_modifier(world, guard, "mud", 0.5, 2.0).unwrap();
    let [drone, sledge] = [(BodyKind::Kinematic, 5.0, 0.0), (BodyKind::Dynamic, 15.0, 0.2)]
        .map(|(body, x, y)| solid(world, Vec3::new(x, y, 8.0), Vec3::splat(0.4), Quat::IDENTITY, body));
    for entity in [guard, drone, sledge] {
        world.set(entity, Chase { reach: 1.5, acceleration: 40.0, ..Chase::default() }).unwrap();
    }
    let (trail, _) = watch::<ChaseReach>(world, guard, 700);
    assert!((trail[90].distance(trail[30]) - 1.5).abs() < 0.01);
    for entity in [guard, drone, sledge] {
        assert_eq!(status(world, entity), (Some(her), ChaseState::Reached), "{}", position(world, entity));
    }
    assert_eq!(position(world, drone).y, 0.0);
}

#[test]
fn a_chaser_can_be_moved_and_called_off() {
    let world = &mut floored(100.0);
    player(world, [0.0; 3]);
    let wolf = chaser(world, [10.0, 0.0, 0.0], Chase::default());
    run(world, 30);
    teleport(world, wolf, Vec3::new(0.0, 1.0, 40.0)).unwrap();
    run(world, 30);
    assert!(position(world, wolf).abs_diff_eq(Vec3::Z * 39.0, 0.7));
    world.remove::<Chase>(wolf).unwrap();
    let stopped = position(world, wolf);
    run(world, 30);
    assert_eq!((position(world, wolf), world.has::<Chasing>(wolf)), (stopped, false));
}

#[test]
fn an_impossible_setting_is_refused_by_name_and_the_rest_go_on() {
    let world = &mut floored(40.0);
    player(world, [0.0; 3]);
    let sound = chaser(world, [10.0, 0.0, 0.0], Chase::default());
    let bad = [
        ("speed is -1", Chase { speed: -1.0, ..Chase::default() }),
        ("reach is -2", Chase { reach: -2.0, ..Chase::default() }),
        ("radius is 0", Chase { radius: 0.0, ..Chase::default() }),
        ("maxSlope is 45", Chase { max_slope: 45.0, ..Chase::default() }),
    ];
    for (words, chase) in bad {
        chaser(world, [0.0, 0.0, 10.0], chase);
        let message = step(world).unwrap_err().message;
        assert!(message.contains(words) && message.contains("ChaseTrait"), "{message}");
    }
    let statue = block(world, [5.0, 0.5, 5.0], [1.0; 3]);
    world.set(statue, Chase::default()).unwrap();
    assert_eq!(step(world).unwrap_err().code, "fixed-chaser");
    run(world, 240);
    assert_eq!(status(world, sound).1, ChaseState::Reached);
}

/// tests/navigation/chase.test.ts pins the same figures in WebAssembly.
#[test]
fn a_crowd_on_a_slope_ends_on_the_same_bits_everywhere() {
    let world = &mut floored(100.0);
    for (from, to) in [(-50.0, -0.6), (0.6, 10.5), (13.5, 50.0)] {
        wall(world, from, to);
    }
    let tilt = Quat::from_xyzw(0.1, 0.3, 0.3, 0.9);
    solid(world, Vec3::new(-2.0, 0.0, -5.0), Vec3::new(3.0, 1.0, 6.0), tilt, BodyKind::Fixed);
    let bait = spawn_at(world, [-6.0, 0.0, 9.0]);
    let chase = Chase { target: world.id(bait), ..Chase::default() };
    let pack: Vec<_> = (0..30).map(|_| chaser(world, [-5.0, 0.0, -9.0], chase.clone())).collect();
    run(world, 300);
    let sum = |axis: usize| pack.iter().map(|&wolf| f64::from(position(world, wolf)[axis])).sum::<f64>();
    assert_eq!([sum(0), sum(1), sum(2)], [-19.663799591362476, 0.017730712890625, 19.23131173849106]);
}
