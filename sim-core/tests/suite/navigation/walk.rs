use sim_core::navigation::PathStatus;
use sim_core::plugins::characters::WalkOutcome::{Arrived, Blocked, Cancelled, Unreachable};
use sim_core::plugins::characters::{WalkEnd, WalkOutcome, Walking, place_character, spawn_npc, walk_to};
use sim_core::plugins::core::teleport;
use sim_core::step::{Controls, replay};

use super::*;

fn walk(world: &mut World, her: Entity, ticks: u32) -> (Vec<Vec3>, Vec<WalkOutcome>) {
    let (trail, ends) = watch::<WalkEnd>(world, her, ticks);
    (trail, ends.into_iter().map(|end| end.outcome).collect())
}

#[test]
fn she_rounds_corners_at_full_speed_and_stops_on_the_point() {
    let world = &mut door_and_gate();
    let her = place_character(world, &json!({ "position": [-6, 0, -1] })).unwrap();
    let goal = Vec3::new(-6.0, 0.0, 1.0);
    let ticks = (length(&path(world, [-6.0, 0.0, -1.0], goal.into())) / 5.0 * 60.0) as u32;
    assert_eq!(walk_to(world, her, goal, 0.0).unwrap(), PathStatus::Complete);
    assert_eq!(walk(world, her, ticks + 6).1, [Arrived]);
    assert!(position(world, her).abs_diff_eq(goal, 0.011));
    assert!(!world.has::<Walking>(her));
}

#[test]
fn npcs_of_any_pace_arrive() {
    for props in [
        json!({ "speed": 0.8 }),
        json!({ "speed": 40 }),
        json!({ "acceleration": 6 }),
        json!({ "radius": 1, "height": 2.5 }),
    ] {
        let world = &mut door_and_gate();
        let npc = spawn_npc(world, &props).unwrap();
        teleport(world, npc, Vec3::new(3.0, 0.0, -3.0)).unwrap();
        walk_to(world, npc, Vec3::new(4.0, 0.0, 3.0), 0.0).unwrap();
        let (trail, ends) = walk(world, npc, 900);
        assert_eq!(ends, [Arrived], "{props}");
        assert!(trail[899].abs_diff_eq(Vec3::new(4.0, 0.0, 3.0), 0.05), "{props}: {}", trail[899]);
        assert_eq!(crossing(&trail) > 10.0, props.get("radius").is_some());
    }
}

#[test]
fn n1_she_stops_at_the_nearest_side_of_a_solid() {
    let world = &mut floored(40.0);
    block(world, [0.0, 2.0, 0.0], [6.0, 4.0, 6.0]);
    let her = place_character(world, &json!({ "position": [1, 0, 10] })).unwrap();
    assert_eq!(walk_to(world, her, Vec3::ZERO, 0.0).unwrap(), PathStatus::Partial);
    assert_eq!(walk(world, her, 120).1, [Unreachable]);
    assert!(position(world, her).abs_diff_eq(Vec3::Z * 3.4, 0.11), "{}", position(world, her));
}

#[test]
fn steering_cancels_a_walk_and_jumping_does_not() {
    let world = &mut floored(40.0);
    let her = place_character(world, &json!({})).unwrap();
    walk_to(world, her, Vec3::X * 15.0, 0.0).unwrap();
    walk(world, her, 5);
    world.set(her, Controls { jump: true, ..Controls::default() }).unwrap();
    let (trail, ends) = walk(world, her, 55);
    assert!(ends.is_empty() && trail[20].y > 1.0 && (trail[54].x - 5.0).abs() < 0.01);
    world.set(her, Controls { move_z: 1.0, ..Controls::default() }).unwrap();
    assert_eq!(walk(world, her, 60).1, [Cancelled]);
    assert!(position(world, her).abs_diff_eq(Vec3::new(5.0, 0.0, 5.0), 0.01));
}

#[test]
fn she_finds_another_way_when_she_is_moved_or_a_door_opens() {
    let world = &mut door_and_gate();
    let her = place_character(world, &json!({ "position": [0, 0, -15] })).unwrap();
    walk_to(world, her, Vec3::Z * 5.0, 2.0).unwrap();
    teleport(world, her, Vec3::new(-8.0, 0.0, -3.0)).unwrap();
    assert_eq!(walk(world, her, 200).1, [Arrived]);
    assert!((1.9..=2.0).contains(&position(world, her).distance(Vec3::Z * 5.0)));

    let door = wall(world, -1.0, 14.0);
    teleport(world, her, Vec3::NEG_Z * 18.0).unwrap();
    assert_eq!(walk_to(world, her, Vec3::Z * 5.0, 0.0).unwrap(), PathStatus::Partial);
    world.destroy(door).unwrap();
    assert_eq!(walk(world, her, 300).1, [Arrived]);
}

#[test]
fn she_gives_up_against_what_the_navmesh_does_not_show() {
    let world = &mut floored(40.0);
    let creeping = solid(world, Vec3::Y, Vec3::new(20.0, 2.0, 1.0), Quat::IDENTITY, BodyKind::Kinematic);
    world.edit(creeping, |velocity: &mut Velocity| velocity.linear.x = 0.01).unwrap();
    let her = place_character(world, &json!({ "position": [0, 0, -3] })).unwrap();
    walk_to(world, her, Vec3::Z * 5.0, 0.0).unwrap();
    assert_eq!(walk(world, her, 200).1, [Blocked]);
}

#[test]
fn her_traits_are_all_that_a_replay_of_her_walk_needs() {
    let world = &mut door_and_gate();
    let her = place_character(world, &json!({ "position": [-4, 0, -2], "acceleration": 30 })).unwrap();
    walk_to(world, her, Vec3::new(-9.0, 0.0, 2.0), 0.0).unwrap();
    let save = |world: &World| -> Vec<_> {
        world.state_tables().into_iter().filter_map(|(id, _)| Some((id, world.row(her, id)?))).collect()
    };
    let mut history = vec![save(world)];
    for _ in 0..200 {
        step(world).unwrap();
        history.push(save(world));
    }
    assert!(!world.has::<Walking>(her));

    world.set_predicted(Some(her));
    for start in (0..180).rev().step_by(11) {
        for (id, row) in &history[start] {
            world.set_row(her, *id, row).unwrap();
        }
        world.set_tick(start as u32);
        for expected in &history[start + 1..start + 20] {
            replay(world).unwrap();
            assert_eq!(&save(world), expected);
        }
    }
}
