//! The instance's room.

use std::cell::RefCell;
use std::rc::Rc;

use sim_core::Result;
use sim_core::net::{NetError, Output, Room, RoomOptions};
use sim_core::schema::parse_json;
use sim_core::world::{Entity, World};
use wasm_bindgen::prelude::*;

use crate::convert::{NO_SLOT, answer, entity};
use crate::door::{self, Export, hot, with_world};
use crate::lifecycle::seed_of;

thread_local! {
    static ROOM: RefCell<Option<Room>> = const { RefCell::new(None) };
    static PACKED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

fn with_room<T>(work: impl FnOnce(&mut Room, &mut World) -> Result<T>) -> Export<T> {
    with_world(|world| {
        ROOM.with(|room| {
            let mut room = room.try_borrow_mut().map_err(|_| NetError::Busy { side: "room" })?;
            work(room.as_mut().ok_or(NetError::WrongSide { wanted: "room" })?, world)
        })
    })
}

/// `options` are some `RoomOptions`, as JSON. `interest` is called with an entity, and the viewer as its answer.
#[wasm_bindgen(js_name = openRoom)]
pub fn open_room(options: &str, secret: &[u8], authenticates: bool, interest: Option<u32>) -> Export {
    with_world(|world| {
        let mut room = Room::new(world, RoomOptions::read(parse_json("room", options)?)?, seed_of(secret))?;
        if authenticates {
            room.require_authentication();
        }
        if let Some(callback) = interest {
            room.set_interest_rule(Rc::new(move |world, viewer, entity| {
                answer(&[viewer.slot().into()]);
                door::call(world, callback, entity.slot(), None).map(|sees| sees != 0.0)
            }));
        }
        ROOM.set(Some(room));
        Ok(())
    })
}

#[wasm_bindgen(js_name = roomConnect)]
pub fn connect() -> Export<u32> {
    with_room(|room, _| Ok(room.connect()))
}

#[wasm_bindgen(js_name = roomReceive)]
pub fn receive(connection: u32, frame: &[u8]) {
    hot(with_room(|room, world| room.receive(world, connection, frame)));
}

/// `text` is the player's id, or why she is refused.
#[wasm_bindgen(js_name = roomVouch)]
pub fn vouch(connection: u32, accepted: bool, text: String) -> Export {
    with_room(|room, world| {
        room.vouch(world, connection, if accepted { Ok(text) } else { Err(text) });
        Ok(())
    })
}

#[wasm_bindgen(js_name = roomDisconnect)]
pub fn disconnect(connection: u32) -> Export {
    with_room(|room, _| {
        room.disconnect(connection);
        Ok(())
    })
}

#[wasm_bindgen(js_name = roomStep)]
pub fn step() {
    hot(with_room(Room::step));
}

#[wasm_bindgen(js_name = roomSend)]
pub fn send() {
    hot(with_room(Room::send));
}

/// Answers with the address and the size of the room's output. Each item is three u32, its kind (a frame,
/// a close or an authentication), its connection and its size, and then that many bytes.
/// After those come the count of its players, and of its new corrections and refused commands.
#[wasm_bindgen(js_name = roomTakeOutput)]
pub fn take_output() {
    hot(with_room(|room, _| {
        PACKED.with_borrow_mut(|packed| {
            packed.clear();
            for output in room.take_output() {
                let (kind, connection, bytes) = match &output {
                    Output::Frame(connection, frame) => (0, connection, &frame[..]),
                    Output::Close(connection, reason) => (1, connection, <&str>::from(reason).as_bytes()),
                    Output::Authenticate(connection, credentials) => (2, connection, credentials.as_bytes()),
                };
                packed.extend([kind, *connection, bytes.len() as u32].map(u32::to_le_bytes).as_flattened());
                packed.extend_from_slice(bytes);
            }
            answer(&[
                packed.as_ptr().expose_provenance() as f64,
                packed.len() as f64,
                room.player_count() as f64,
                room.take_corrections() as f64,
                room.take_refused_commands().into(),
            ]);
        });
        Ok(())
    }));
}

#[wasm_bindgen(js_name = roomCharacterOn)]
pub fn character_on(connection: u32) -> Export<u32> {
    with_room(|room, world| Ok(room.character_on(world, connection).map_or(NO_SLOT, Entity::slot)))
}

#[wasm_bindgen(js_name = roomIsEmpty)]
pub fn is_empty() -> bool {
    hot(with_room(|room, _| Ok(room.is_empty())))
}

#[wasm_bindgen(js_name = roomRemovePlayer)]
pub fn remove_player(character: u32, reason: &str) -> Export {
    with_room(|room, world| room.remove_player(world, entity(world, character)?, reason))
}

#[wasm_bindgen(js_name = closeRoom)]
pub fn close(reason: &str) -> Export {
    with_room(|room, world| room.close(world, reason))
}

#[wasm_bindgen(js_name = roomProlong)]
pub fn prolong(connection: u32) -> Export {
    with_room(|room, _| {
        room.prolong(connection);
        Ok(())
    })
}

#[wasm_bindgen(js_name = roomRefuseSave)]
pub fn refuse_save(connection: u32, passing: bool, cause: &str) -> Export {
    with_room(|room, _| {
        room.refuse_save(connection, passing, cause);
        Ok(())
    })
}

#[wasm_bindgen(js_name = roomSeats)]
pub fn seats(player: &str) -> Export<bool> {
    with_room(|room, _| Ok(room.seats(player)))
}

#[wasm_bindgen(js_name = roomHandOver)]
pub fn hand_over(player: &str) -> Export {
    with_room(|room, world| room.hand_over(world, player))
}
