//! A room and its pages with no latency between them. The fuzz targets use it too.

use serde_json::json;
use sim_core::command::{self, CommandId, Commands, Ticket, read_as};
use sim_core::compose::Phase;
use sim_core::math::Vec3;
use sim_core::net::{ConnectionId, Dismissal, Output, Page, PageOptions, PageStatus, Room, RoomOptions};
use sim_core::physics::{BodyKind, ColliderTrait, spawn_collider};
use sim_core::plugins::characters::characters;
use sim_core::plugins::{create_page_world, create_world};
use sim_core::random::Seed;
use sim_core::schema::{EntityId, Kind, Shared};
use sim_core::step::{Controls, Plugin, System, WorldOptions, build_scene};
use sim_core::world::{Side, Transform, Velocity, World};
use sim_core::{Result, define_record, define_trait};

define_record! {
    pub struct Pick("siege.pick") {
        pub slot: u32 => Kind::integer(1, 3),
    }
}

define_record! {
    pub struct Picked("siege.picked") {
        pub by: EntityId,
    }
}

define_trait! {
    pub struct Picks("siege.picks", Everyone) {
        pub slots: Shared<Vec<u32>> = Shared::default(),
    }
}

fn plugins() -> [Plugin; 2] {
    let take = |world: &mut World| {
        for (command, Pick { slot }) in read_as(world)? {
            let picks = world.get::<Picks>(command.sender).unwrap_or_default();
            world.set(command.sender, Picks { slots: Shared::new([&picks.slots[..], &[slot]].concat()) })?;
            world.emit(command.sender, &Picked { by: world.id(command.sender) })?;
        }
        Ok(())
    };
    let siege = Plugin::new("siege", "").owns::<Picks>().emits::<Picked>().command::<Pick>(4.0);
    [characters(json!({})).unwrap(), siege.system(System::new(Phase::Rules, "take", take).answers("pick"))]
}

fn build(world: &mut World) -> Result {
    let under = Transform { position: Vec3::NEG_Y / 2.0, ..Transform::default() };
    let deck = ColliderTrait { body: BodyKind::Kinematic, ..ColliderTrait::default() };
    spawn_collider(world, deck, under, Velocity { angular: Vec3::Y, ..Velocity::default() }).map(drop)
}

pub struct Client {
    pub page: Page,
    pub world: World,
    pub connection: ConnectionId,
    pub frames: usize,
    pub dismissal: Option<Dismissal>,
}

pub struct Rig {
    pub room: Room,
    pub world: World,
    pub clients: Vec<Client>,
    ticks: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    ToRoom,
    ToPage,
}

/// May change a frame on its way to or from the first page.
pub type Meddler<'a> = &'a mut dyn FnMut(Way, &mut Vec<u8>);

impl Rig {
    pub fn new(options: RoomOptions) -> Self {
        let mut world =
            create_world(plugins(), WorldOptions { side: Side::Room, ..Default::default() }).unwrap();
        build_scene(&mut world, build).unwrap();
        Self {
            room: Room::new(&mut world, options, Seed([7; 32])).unwrap(),
            world,
            clients: Vec::new(),
            ticks: 0,
        }
    }

    pub fn join(&mut self) {
        let mut world = create_page_world(plugins(), Seed::default()).unwrap();
        let options = PageOptions { build: Some(std::rc::Rc::new(build)), ..PageOptions::default() };
        let mut page = Page::new(&mut world, options).unwrap();
        page.open();
        self.clients.push(Client {
            page,
            world,
            connection: self.room.connect(),
            frames: 0,
            dismissal: None,
        });
    }

    pub fn pick_id(&mut self) -> CommandId {
        self.world.resource::<Commands>().borrow().named("siege.pick").unwrap()
    }

    /// Gives the first error of the room or a page.
    pub fn step(&mut self, meddle: Meddler) -> Result {
        self.ticks += 1;
        let mut outcome = self.room.step(&mut self.world).and(self.deliver(meddle));
        for (index, Client { page, world, connection, .. }) in self.clients.iter_mut().enumerate() {
            outcome = outcome.and(page.advance(world, f64::from(self.ticks) * 1000.0 / 60.0).map(drop));
            while let Some(mut frame) = page.take_frame() {
                if index == 0 {
                    meddle(Way::ToRoom, &mut frame);
                }
                outcome = outcome.and(self.room.receive(&mut self.world, *connection, &frame));
            }
        }
        outcome
    }

    pub fn deliver(&mut self, meddle: Meddler) -> Result {
        let mut outcome = Ok(());
        for output in self.room.take_output() {
            let (Output::Frame(id, _) | Output::Close(id, _) | Output::Authenticate(id, _)) = output;
            let Some(index) = self.clients.iter().position(|client| client.connection == id) else {
                continue;
            };
            let client = &mut self.clients[index];
            match output {
                Output::Frame(_, mut frame) => {
                    if index == 0 {
                        meddle(Way::ToPage, &mut frame);
                    }
                    client.frames += 1;
                    outcome = outcome.and(client.page.receive(&mut client.world, &frame));
                }
                Output::Close(_, reason) => client.dismissal = Some(reason),
                Output::Authenticate(..) => {}
            }
        }
        outcome
    }
}

/// Plays half a second while `script` garbles the first page's frames one way, each by an instruction: a
/// kind, a place of two bytes, a length, and that many bytes. Nothing may panic, or trouble the second page.
pub fn garble(way: Way, mut script: &[u8]) {
    let mut meddle = |going: Way, frame: &mut Vec<u8>| {
        let Some(([kind, high, low, length], rest)) = script.split_first_chunk().filter(|_| going == way)
        else {
            return;
        };
        let (bytes, rest) = rest.split_at(rest.len().min(if kind % 4 == 0 { 0 } else { (*length).into() }));
        let at = usize::from(u16::from_be_bytes([*high, *low])) % frame.len();
        match kind % 4 {
            0 => {}
            1 => frame[at..].iter_mut().zip(bytes).for_each(|(byte, mask)| *byte ^= mask),
            2 => drop(frame.splice(at.., bytes.iter().copied())),
            _ => drop(frame.splice(at..at, bytes.iter().copied())),
        }
        script = rest;
    };
    let mut rig = Rig::new(RoomOptions { explain: true, ..RoomOptions::default() });
    rig.join();
    rig.join();
    rig.clients[0].page.explain(true);
    let pick = rig.pick_id();
    for tick in 0..30 {
        for Client { world, .. } in &mut rig.clients {
            if let Some(her) = world.predicted() {
                let controls =
                    Controls { move_x: 0.1, yaw: tick as f32, jump: tick % 9 == 0, ..Controls::default() };
                let _ = world.set(her, controls);
                let _ =
                    command::send(world, pick, her, json!({ "slot": 1 }), Ticket { origin: 0, serial: tick });
            }
        }
        let passer = rig.world.spawn().unwrap();
        rig.world.set(passer, Transform::default()).unwrap();
        rig.world.set(passer, Velocity { linear: Vec3::ONE, angular: Vec3::ONE }).unwrap();
        if let Some(older) = rig.world.find(EntityId(rig.world.id(passer).0 - 7)).filter(|_| tick > 12) {
            rig.world.destroy(older).unwrap();
        }
        // The first page's errors are expected.
        let _ = rig.step(&mut meddle);
    }
    let other = &rig.clients[1];
    assert_eq!(
        (other.page.status(), other.frames, other.page.stats().corrections),
        (PageStatus::Playing, 11, 0)
    );
}
