//! What an author has registered with the world, kept so that her disposer can undo it.

use std::cell::Cell;
use std::collections::BTreeMap;

use sim_core::Result;
use sim_core::step::Disposer;
use sim_core::world::World;
use wasm_bindgen::prelude::*;

use crate::door::{Export, with_world};

#[derive(Default)]
struct Registrations(BTreeMap<u32, Disposer>);

thread_local! {
    /// Outlives a reset, so that a disposer from before one undoes nothing that came after it.
    static ISSUED: Cell<u32> = const { Cell::new(0) };
}

/// Runs a registration, and gives the number that [`unregister`] takes.
pub fn register(register: impl FnOnce(&mut World) -> Result<Disposer>) -> Export<u32> {
    with_world(|world| {
        let disposer = register(world)?;
        ISSUED.update(|count| count + 1);
        world.resource::<Registrations>().borrow_mut().0.insert(ISSUED.get(), disposer);
        Ok(ISSUED.get())
    })
}

#[wasm_bindgen]
pub fn unregister(number: u32) -> Export {
    with_world(|world| {
        let disposer = world.resource::<Registrations>().borrow_mut().0.remove(&number);
        disposer.map_or(Ok(()), |disposer| disposer(world))
    })
}
