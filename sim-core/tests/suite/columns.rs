//! Reading and writing one field of many entities.

use sim_core::math::{Quat, Vec3};
use sim_core::world::{Side, Transform, Velocity, World};

#[test]
fn a_column_write_is_seen_by_readers_and_watches_and_skips_those_without_the_trait() {
    let world = &mut World::new(Side::Solo);
    let [moved, bare, dead] = [(); 3].map(|()| world.spawn().unwrap());
    for entity in [moved, dead] {
        world.set(entity, Transform::default()).and(world.set(entity, Velocity::default())).unwrap();
    }
    world.destroy(dead).unwrap();
    let watch = world.watch::<Transform>().unwrap();
    world.take_changes(watch);

    let rows = |row| vec![(moved, row), (bare, row), (dead, row)];
    world.write_column(Transform::POSITION, &mut rows([1.0, 2.0, 3.0])).unwrap();
    world.write_column(Velocity::LINEAR, &mut rows([4.0, 5.0, 6.0])).unwrap();
    world.write_column(Transform::ROTATION, &mut vec![(moved, [0.0, 0.6, 0.0, 0.8])]).unwrap();
    let (position, rotation) = (Vec3::new(1.0, 2.0, 3.0), Quat::from_xyzw(0.0, 0.6, 0.0, 0.8));
    assert_eq!(world.get(moved), Some(Transform { position, rotation }));
    assert_eq!(world.require::<Velocity>(moved).unwrap().linear, Vec3::new(4.0, 5.0, 6.0));
    assert_eq!(world.take_changes(watch), [moved.slot()]);
    assert_eq!(world.column(Transform::POSITION).unwrap().get(bare.slot()), None);

    world.write_column(Transform::POSITION, &mut rows([f32::NAN; 3])).unwrap();
    assert_eq!(world.take_fault().unwrap_err().code, "bad-write");
    assert_eq!(world.column(Transform::POSITION).unwrap().get(moved.slot()), Some([1.0, 2.0, 3.0]));
}
