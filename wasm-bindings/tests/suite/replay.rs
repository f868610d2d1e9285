//! A page that is driven through the exports, in a browser. An instance holds one world, so its room is native.

use serde_json::json;
use sim_core::math::Vec3;
use sim_core::net::{ConnectionId, Output, Room, RoomOptions};
use sim_core::physics::{ColliderTrait, Geometry, ShapeDescription, spawn_collider};
use sim_core::plugins::characters::{characters, move_and_slide};
use sim_core::plugins::create_world;
use sim_core::random::Seed;
use sim_core::step::WorldOptions;
use sim_core::world::{Side, Transform, Velocity, World};
use wasm_bindgen_test::wasm_bindgen_test;
use wasm_bindings::door::with_world;
use wasm_bindings::{input, page};

use crate::host::{create, engine};

/// How long a frame takes to reach the page.
const DELAY_TICKS: usize = 12;

struct Link {
    room: Room,
    world: World,
    connection: ConnectionId,
    in_flight: Vec<Vec<Output>>,
}

impl Link {
    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.room.step(&mut self.world).unwrap();
            self.in_flight.push(self.room.take_output());
            for output in self.in_flight.drain(..self.in_flight.len().saturating_sub(DELAY_TICKS)).flatten() {
                let Output::Frame(_, frame) = output else { panic!("the room gave {output:?}") };
                page::receive(&frame);
            }
            for _ in 0..page::begin_frame(f64::from(self.world.tick()) * 1000.0 / 60.0) {
                page::settle();
                page::step();
            }
            page::end_frame();
            while let Some(frame) = page::take_frame() {
                self.room.receive(&mut self.world, self.connection, &frame).unwrap();
            }
        }
    }
}

fn her_place() -> Transform {
    with_world(|world| world.require(world.predicted().unwrap())).unwrap()
}

fn stat(name: &str) -> Option<f64> {
    js_sys::Reflect::get(&page::stats().unwrap().js_value(), &name.into()).unwrap().as_f64()
}

#[wasm_bindgen_test]
fn a_character_replays_to_the_same_bits_and_follows_a_correction() {
    let options = WorldOptions { side: Side::Room, ..WorldOptions::default() };
    let mut world = create_world([characters(json!({})).unwrap()], options).unwrap();
    let shape = Geometry::new(ShapeDescription::Box { size: Vec3::new(100.0, 1.0, 100.0) }).unwrap().into();
    let under = Transform { position: Vec3::NEG_Y / 2.0, ..Transform::default() };
    spawn_collider(&mut world, ColliderTrait { shape, ..Default::default() }, under, Velocity::default())
        .unwrap();
    let mut room = Room::new(&mut world, RoomOptions::default(), Seed::default()).unwrap();
    let mut link = Link { connection: room.connect(), room, world, in_flight: Vec::new() };

    create("page", 1.0, &[engine("characters")], |_| {}).unwrap();
    page::create(String::new(), String::new(), None).unwrap();
    page::open();
    link.run(90);

    let steer = |x, jump| {
        input::control(input::first_character_slot(), Some(x), Some(0.0), None, None, jump, 0.0, 0.0, 0.0)
    };
    steer(1.0, true);
    link.run(8);
    let first_pass = her_place();
    assert!(first_pass.position.x > 0.5 && first_pass.position.y > 0.5, "{first_pass:?}");
    assert_eq!(page::force_replay(12), 12);
    assert_eq!(her_place(), first_pass);

    steer(0.0, false);
    link.run(60);
    let her = link.room.character_on(&link.world, link.connection).unwrap();
    move_and_slide(&mut link.world, her, Vec3::Z).unwrap();
    link.run(30);
    assert_eq!(her_place(), link.world.require(her).unwrap());
    assert_eq!([stat("replays"), stat("corrections")], [Some(2.0), Some(1.0)]);
}
