//! Whatever happens in a room, each page ends up with what is in its view, within each field's precision.

use proptest::prelude::*;
use sim_core::define_trait;
use sim_core::math::{Quat, Vec3};
use sim_core::net::RoomOptions;
use sim_core::schema::{Audience, Cell, Field, Held, Kind, Schema};
use sim_core::world::{Entity, Transform};

use super::rig::{Client, Rig};

define_trait! {
    struct Unowned("roomOnly", Everyone) {}
}

#[derive(Clone, Debug)]
enum Deed {
    Spawn,
    Destroy,
    Place([f32; 3], [f32; 4]),
    Drift,
    Write(f64, f64, bool),
    Remove,
    Step,
    Join,
}

fn deed() -> impl Strategy<Value = Deed> {
    let number =
        prop_oneof![prop::num::f64::ANY, (-300..300).prop_map(f64::from), Just(-0.0), Just(2f64.powi(50))];
    let part = prop_oneof![Just(0.0), -1f32..1.0];
    prop_oneof![
        3 => Just(Deed::Spawn),
        1 => Just(Deed::Destroy),
        4 => (prop::array::uniform3(-60f32..60.0), prop::array::uniform4(part)).prop_map(|(at, turn)| Deed::Place(at, turn)),
        6 => Just(Deed::Drift),
        4 => (number.clone(), number, any::<bool>()).prop_map(|(exact, rough, long)| Deed::Write(exact, rough, long)),
        1 => Just(Deed::Remove),
        8 => Just(Deed::Step),
        1 => Just(Deed::Join),
    ]
}

fn schema() -> Schema {
    let rough = Field { precision: Some(0.25), ..Field::new("rough", Kind::NUMBER) };
    let fields = vec![Field::new("exact", Kind::NUMBER), Field::new("note", Kind::Json), rough];
    Schema { name: "sample".into(), fields, audience: Audience::Everyone, native: None }
}

proptest! {
    #![proptest_config(super::seeded(20))]

    #[test]
    fn pages_follow_the_room(deeds in prop::collection::vec((deed(), 0..1000usize), 0..150), limited: bool) {
        let view_distance = if limited { 60.0 } else { 0.0 };
        let mut rig = Rig::new(RoomOptions { send_rate: 60, view_distance, view_margin: 0.0, ..RoomOptions::default() });
        let (sample, mut things) = (rig.world.register(schema())?, Vec::<Entity>::new());
        rig.join();
        for (deed, choice) in deeds {
            let world = &mut rig.world;
            match (deed, things.get(choice % things.len().max(1)).copied()) {
                (Deed::Step, _) => rig.step(&mut |_, _| {})?,
                (Deed::Join, _) => rig.join(),
                (Deed::Spawn, _) | (_, None) => {
                    things.push(world.spawn()?);
                    world.set(things[things.len() - 1], Unowned {})?;
                }
                (Deed::Destroy, _) => world.destroy(things.swap_remove(choice % things.len()))?,
                (Deed::Place(at, turn), Some(thing)) => {
                    let rotation = Quat::from_vec4(glam::Vec4::from(turn).normalize_or(glam::Vec4::W));
                    world.set(thing, Transform { position: at.into(), rotation })?;
                }
                (Deed::Drift, _) => things.iter().for_each(|thing| {
                    let _ = world.edit(*thing, |at: &mut Transform| at.position += Vec3::new(0.3, 0.004, 0.0));
                }),
                (Deed::Write(exact, rough, long), Some(thing)) => {
                    let note = Held::new(serde_json::json!(if long { "a longer note" } else { "" }));
                    world.set_row(thing, sample, &[Cell::F64(exact), Cell::Held(note), Cell::F64(rough)])?;
                }
                (Deed::Remove, Some(thing)) => world.remove_trait(thing, sample).and(world.remove::<Transform>(thing))?,
            }
        }
        (0..25).try_for_each(|_| rig.step(&mut |_, _| {}))?;

        for Client { world, connection, .. } in &rig.clients {
            let eye = rig.world.require::<Transform>(rig.room.character_on(&rig.world, *connection).unwrap())?.position;
            let mut seen = 0;
            for thing in &things {
                let (place, copy) = (rig.world.get::<Transform>(*thing), world.find(rig.world.id(*thing)));
                prop_assert_eq!(copy.is_some(), !limited || place.is_none_or(|place| place.position.distance(eye) <= 60.0));
                let Some(copy) = copy else { continue };
                seen += 1;
                let shown = world.get::<Transform>(copy);
                prop_assert_eq!(shown.is_some(), place.is_some());
                if let Some((shown, place)) = shown.zip(place) {
                    prop_assert!(shown.position.abs_diff_eq(place.position, 0.004), "{shown:?} {place:?}");
                    prop_assert!(shown.rotation.angle_between(place.rotation) < 0.01, "{shown:?} {place:?}");
                }
                match (rig.world.row(*thing, sample), world.row(copy, world.trait_named("sample").unwrap())) {
                    (Some(row), Some(copy)) => {
                        prop_assert_eq!(&row[..2], &copy[..2]);
                        let [Cell::F64(one), Cell::F64(other)] = [&row[2], &copy[2]] else { unreachable!() };
                        prop_assert!(row[2] == copy[2] || (one - other).abs() <= 0.125, "{one} {other}");
                    }
                    (row, copy) => prop_assert_eq!(row, copy),
                }
            }
            // The deck and the players.
            prop_assert_eq!(world.entity_count(), seen + 1 + rig.clients.len());
        }
    }
}
