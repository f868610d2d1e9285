use sim_core::physics::{TriggerEnter, TriggerExit};
use sim_core::plugins::core::teleport;

use super::*;

fn trigger(collider: ColliderTrait) -> ColliderTrait {
    ColliderTrait { trigger: true, ..collider }
}

/// How many enters and exits follow from `arrange`.
fn crossings(ticks: u32, arrange: impl Fn(&mut World) -> Result) -> (usize, usize) {
    let enters = events::<TriggerEnter>(&mut empty_world(), ticks, &arrange);
    (enters.len(), events::<TriggerExit>(&mut empty_world(), ticks, &arrange).len())
}

#[test]
fn a_thin_trigger_is_entered_and_left_once_at_any_speed() {
    for speed in [0.9, 3.0, 6.0, 60.0, 300.0] {
        for body in [kinematic, dynamic] {
            let crossed = crossings(240, |world| {
                spawn(world, trigger(block([0.1, 4.0, 4.0])), [2.5, 0.0, 0.0]);
                launch(
                    world,
                    ColliderTrait { gravity_scale: 0.0, ..body(ball(0.2)) },
                    [0.0; 3],
                    [speed, 0.0, 0.0],
                );
                Ok(())
            });
            assert_eq!(crossed, (1, 1), "at {speed} m/s");
        }
    }
}

#[test]
fn a_moving_trigger_sweeps_up_what_can_move_in_the_layers_that_it_meets() {
    let crossed = crossings(30, |world| {
        let sweeper = ColliderTrait { collides_with: 1, ..trigger(kinematic(ball(0.2))) };
        launch(world, sweeper, [0.0; 3], [100.0, 0.0, 0.0]);
        spawn(world, kinematic(ball(0.1)), [2.5, 0.0, 0.0]);
        spawn(world, ball(0.1), [6.0, 0.0, 0.0]);
        spawn(world, ColliderTrait { layers: 2, ..kinematic(ball(0.1)) }, [9.0, 0.0, 0.0]);
        Ok(())
    });
    assert_eq!(crossed, (1, 1));
}

#[test]
fn a_teleport_sets_off_nothing_on_the_way() {
    let crossed = crossings(3, |world| {
        spawn(world, trigger(block([0.1, 4.0, 4.0])), [0.8, 0.0, 0.0]);
        let visitor = spawn(world, kinematic(ball(0.2)), [0.0; 3]);
        run(world, 1);
        teleport(world, visitor, Vec3::X * 1.6)
    });
    assert_eq!(crossed, (0, 0));
}

#[test]
fn destroying_either_or_both_gives_one_exit() {
    for doomed in [&[0][..], &[1], &[0, 1], &[1, 0]] {
        let world = &mut empty_world();
        let pair =
            [trigger(block([4.0; 3])), kinematic(ball(0.2))].map(|collider| spawn(world, collider, [0.0; 3]));
        let visitor = world.id(pair[1]);
        assert_eq!(events(world, 5, |_| Ok(())), [(pair[0], TriggerEnter { visitor })]);
        let exits = events(world, 5, |world| doomed.iter().try_for_each(|&index| world.destroy(pair[index])));
        assert_eq!(exits, [(pair[0], TriggerExit { visitor })]);
    }
}
