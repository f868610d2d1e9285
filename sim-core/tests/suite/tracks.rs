use std::f32::consts::{PI, TAU};

use sim_core::math::{Vec3, cosf, sinf};
use sim_core::plugins::create_world;
use sim_core::plugins::tracks::*;
use sim_core::step::{Controls, WorldOptions, adopt_player, step};
use sim_core::world::{Entity, Transform, World};

use crate::physics::{assert_near, events, run};

fn line(to: [f32; 3]) -> Track {
    Track { points: vec![Vec3::ZERO, to.into()].into(), ..Default::default() }
}

fn circle(radius: f32) -> Track {
    let angles = (0..24).map(|index| TAU * index as f32 / 24.0);
    let points: Vec<_> = angles.map(|angle| Vec3::new(cosf(angle), 0.0, sinf(angle)) * radius).collect();
    Track { points: points.into(), closed: true, ..Default::default() }
}

fn ride(track: Track, mover: TrackMover) -> (World, Entity) {
    let mut world = create_world([tracks()], WorldOptions::default()).unwrap();
    let (track, rider) = (spawn_track(&mut world, track).unwrap(), world.spawn().unwrap());
    world.set(rider, TrackMover { track: world.id(track), ..mover }).unwrap();
    (world, rider)
}

fn state(world: &World, rider: Entity) -> (TrackMover, Vec3) {
    (world.require(rider).unwrap(), world.require::<Transform>(rider).unwrap().position)
}

#[test]
fn speed_is_even_over_uneven_points_and_the_mover_stops_at_the_end() {
    let points = [[0, 0, 0], [1, 0, -1], [2, 0, -30], [20, 0, -34], [21, 0, -34]]
        .map(|point| point.map(|part| part as f32));
    let track = Track { points: points.map(Vec3::from).to_vec().into(), ..Default::default() };
    let (world, rider) = &mut ride(track, TrackMover { speed: 6.0, ..Default::default() });
    let mut last = Vec3::ZERO;
    for _ in 0..480 {
        run(world, 1);
        let here = state(world, *rider).1;
        assert_near(here.distance(std::mem::replace(&mut last, here)), 0.1, 0.001);
    }
    run(world, 120);
    let (mover, here) = state(world, *rider);
    assert!(mover.finished && mover.speed == 0.0 && here.distance(points[4].into()) < 1e-4, "{mover:?}");
}

#[test]
fn a_closed_track_counts_laps_either_way() {
    for (speed, laps) in [(20.0 * PI, 2.0), (-20.0 * PI, -3.0)] {
        let (world, rider) = &mut ride(circle(10.0), TrackMover { speed, ..Default::default() });
        run(world, 150);
        let (mover, here) = state(world, *rider);
        assert!(mover.laps == laps && here.distance(Vec3::X * -10.0) < 0.1, "{mover:?} at {here}");
    }
}

#[test]
fn slope_friction_and_drag_set_the_speed() {
    let speed_after_a_second = |track, mover| {
        let (world, rider) = &mut ride(track, mover);
        run(world, 60);
        state(world, *rider).0.speed
    };
    let (still, moving) = (TrackMover::default(), TrackMover { speed: 10.0, ..Default::default() });
    let mud = |from| Track {
        zones: vec![TrackZone { from, to: 99.0, friction: 1.0 }].into(),
        ..line([0.0, 0.0, -99.0])
    };
    assert_near(speed_after_a_second(line([0.0, -30.0, -40.0]), still), 12.0, 1e-3);
    assert_near(speed_after_a_second(Track { friction: 0.5, ..line([0.0, -30.0, -40.0]) }, still), 4.0, 1e-3);
    assert_eq!(
        (speed_after_a_second(mud(2.0), moving), speed_after_a_second(mud(20.0), moving)),
        (0.0, 10.0)
    );
    assert_near(speed_after_a_second(mud(20.0), TrackMover { drag: 1.0, ..moving }), 3.7, 0.03);
    assert_eq!(
        speed_after_a_second(mud(20.0), TrackMover { acceleration: 9.0, max_speed: 4.0, ..still }),
        4.0
    );
}

#[test]
fn a_player_steers_to_the_edge_and_jumps_on_the_tick_of_her_press() {
    let track = Track { widths: vec![2.0, 12.0].into(), ..line([0.0, 0.0, -100.0]) };
    let (world, rider) = &mut ride(track, TrackMover { speed: 20.0, ..Default::default() });
    adopt_player(world, *rider).unwrap();
    Controls::update(world, *rider, |controls| (controls.move_x, controls.jump) = (1.0, true)).unwrap();
    run(world, 21);
    assert_near(state(world, *rider).1.y, 7.0 * 7.0 / 40.0, 1e-3);
    run(world, 39);
    assert!(state(world, *rider).1.distance(Vec3::new(2.0, 0.0, -20.0)) < 1e-3);
}

#[test]
fn no_trigger_is_missed_or_doubled_at_any_speed_or_over_the_seam() {
    for speed in [6.0, 7.3, 61.0, 900.0, -61.0] {
        let (world, rider) =
            &mut ride(circle(10.0), TrackMover { speed, distance: 0.55, ..Default::default() });
        let plain = TrackTrigger { track: state_track(world, *rider), ..Default::default() };
        let lines = (0..60).map(|metre| TrackTrigger { from: metre as f32, ..plain.clone() });
        let seam = TrackTrigger { from: 62.5, to: 63.0, ..plain.clone() };
        let aside = TrackTrigger { from: 5.0, to: 9.0, min_lateral: 1.0, ..plain.clone() };
        let triggers: Vec<_> = [aside, seam]
            .into_iter()
            .chain(lines)
            .map(|trigger| {
                let entity = world.spawn().unwrap();
                world.set(entity, trigger).unwrap();
                entity
            })
            .collect();
        let ticks = (3.0 * 62.83 * 60.0 / f32::abs(speed)) as u32 + 1;
        let mut entered = events::<TrackEnter>(world, ticks, |_| Ok(()));
        entered.truncate(3 * 61 - 20);
        for (index, trigger) in triggers.iter().enumerate() {
            let count = entered.iter().filter(|(entity, _)| entity == trigger).count();
            assert!(
                if index == 0 { count == 0 } else { (2..=3).contains(&count) },
                "{count} of {index} at {speed}"
            );
        }
    }
}

fn state_track(world: &World, rider: Entity) -> sim_core::schema::EntityId {
    world.require::<TrackMover>(rider).unwrap().track
}

#[test]
fn a_trigger_marks_who_is_in_it_and_sees_one_destroyed_there_leave() {
    let (world, rider) = &mut ride(line([0.0, 0.0, -99.0]), TrackMover { speed: 60.0, ..Default::default() });
    let (trigger, mover) = (world.spawn().unwrap(), world.id(*rider));
    world
        .set(
            trigger,
            TrackTrigger { track: state_track(world, *rider), from: 2.5, to: 9.0, ..Default::default() },
        )
        .unwrap();
    let marks = (0..4).map(|_| {
        run(world, 1);
        let TrackTrigger { inside, entered, .. } = world.require(trigger).unwrap();
        (inside.len(), entered)
    });
    assert_eq!(marks.collect::<Vec<_>>(), [(0, false), (0, false), (1, true), (1, false)]);
    assert_eq!(events(world, 3, |world| world.destroy(*rider)), [(trigger, TrackExit { mover })]);
}

#[test]
fn an_impossible_track_or_mover_is_refused_by_name() {
    let (world, rider) = &mut ride(line([1.0, 0.0, 0.0]), TrackMover { drag: -1.0, ..Default::default() });
    assert!(step(world).unwrap_err().message.contains("Track mover 2: `drag` is -1"));
    world.destroy(*rider).unwrap();
    let cases = [
        (Track::default(), "too-few-points"),
        (line([0.0; 3]), "repeated-point"),
        (Track { widths: vec![1.0].into(), ..line([1.0; 3]) }, "width-count"),
        (Track { width: -1.0, ..line([1.0; 3]) }, "negative"),
    ];
    cases.into_iter().for_each(|(track, code)| assert_eq!(spawn_track(world, track).unwrap_err().code, code));
    let without = &mut create_world([], WorldOptions::default()).unwrap();
    assert_eq!(spawn_track(without, line([1.0; 3])).unwrap_err().code, "plugin-off");
}
