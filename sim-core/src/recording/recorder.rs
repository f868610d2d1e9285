//! Writes a recording. It keeps only what its host has not taken yet.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Context, Entry, Header, file};
use crate::Result;
use crate::codec::BitWriter;
use crate::schema::{Cell, Schema, to_json};
use crate::step::digest_world;
use crate::world::{TraitId, World};

pub struct Recorder {
    hash_every: u32,
    context: Context,
    block: BitWriter,
    ready: Vec<u8>,
    /// How many of the world's traits and events it has declared.
    declared: (usize, usize),
    /// The last entry was a look, so another would change nothing.
    looked: bool,
    finished: bool,
}

impl Recorder {
    /// Starts recording a world that nothing but its setups has touched.
    pub fn start(world: &mut World, build_id: &str, hash_every: u32) -> Result<Rc<RefCell<Self>>> {
        let mut ready = file::opening();
        file::write_block(to_json(&Header::of(world, build_id)?).to_string().as_bytes(), &mut ready);
        let (context, block, declared, looked, finished) = Default::default();
        let mut recorder = Self { hash_every, context, block, ready, declared, looked, finished };
        recorder.declare(world);
        Ok(world.insert_resource(recorder))
    }

    pub fn note(&mut self, entry: &Entry) {
        let looks = matches!(entry, Entry::Look);
        if !(std::mem::replace(&mut self.looked, looks) && looks || self.finished) {
            self.context.write(entry, &mut self.block);
        }
    }

    /// Notes the traits and events that the world has taken in lately. Their ids depend on the order of
    /// first use, so a playback has ids of its own.
    pub fn declare(&mut self, world: &World) {
        let (tables, events) = self.declared;
        if (tables, events) == (world.tables().len(), world.events().ids().count()) {
            return;
        }
        let tables =
            (tables..world.tables().len()).map(|id| (false, world.table(TraitId(id as u32)).schema()));
        let events = world.events().ids().skip(events).map(|id| (true, world.events().schema(id)));
        for (event, schema) in tables.chain(events) {
            *if event { &mut self.declared.1 } else { &mut self.declared.0 } += 1;
            let native = schema.native.is_some();
            let named = || Schema { fields: Vec::new(), ..schema.clone() };
            let schema = if native { to_json(&named()) } else { to_json(schema) }.to_string();
            self.note(&Entry::Declare { event, native, schema });
        }
    }

    /// Notes rows as they are now, which the host has written in place.
    pub fn note_rows(&mut self, world: &World, id: TraitId, slots: &[u32]) {
        self.declare(world);
        let table = world.table(id);
        for &slot in slots.iter().filter(|slot| table.holds(**slot)) {
            let lanes = table.cells(slot).filter(|cell| !matches!(cell, Cell::Held(_)));
            self.note(&Entry::Row { table: id.0, slot, lanes: lanes.map(|cell| cell.bits()).collect() });
        }
    }

    /// Notes the world's last hash, and nothing after it.
    pub fn finish(&mut self, world: &World) {
        self.note(&Entry::Check { hash: Some(digest_world(world) as u32), last: true });
        self.finished = true;
    }

    /// The bytes since the last call. Call it between steps, and never from inside a call that is noted.
    pub fn take(&mut self) -> Vec<u8> {
        if self.block.position() > 0 {
            Context::finish(&mut self.block);
            file::write_block(&std::mem::take(&mut self.block).to_bytes(), &mut self.ready);
        }
        std::mem::take(&mut self.ready)
    }
}

/// Runs `step`, and notes the tick and its hash if the world is being recorded.
pub fn record_tick(world: &mut World, step: &mut dyn FnMut(&mut World) -> Result) -> Result {
    let Some(recorder) = world.find_resource::<Recorder>().filter(|recorder| !recorder.borrow().finished)
    else {
        return step(world);
    };
    recorder.borrow_mut().declare(world);
    recorder.borrow_mut().note(&Entry::Tick);
    let outcome = step(world);
    let recorder = &mut *recorder.borrow_mut();
    let hash = world.tick().is_multiple_of(recorder.hash_every).then(|| digest_world(world) as u32);
    recorder.note(&Entry::Check { hash, last: false });
    outcome
}
