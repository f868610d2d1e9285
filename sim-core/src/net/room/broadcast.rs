//! One send: each player's events, and a frame for each page that is ready for one.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::census::Census;
use super::interest::Interest;
use super::seat::Seat;
use super::{Output, RoomOptions};
use crate::Result;
use crate::codec::BitWriter;
use crate::net::protocol::{Downstream, Header, Notice};
use crate::net::state::{Catalogue, Ledger, Patch, Source};
use crate::schema::{Audience, EntityId};
use crate::world::{Entity, World};

/// An event that waits for the next send.
struct Raised {
    serial: u64,
    entity: Entity,
    for_owner: bool,
    notice: Rc<BitWriter>,
}

pub struct Broadcast {
    pub catalogue: Catalogue,
    pub interest: Interest,
    census: Census,
    raised: Vec<Raised>,
    /// The serial of the last event that was looked at.
    seen: u64,
    own_patch: Patch,
    frame: BitWriter,
}

impl Broadcast {
    pub fn new(options: &RoomOptions) -> Self {
        Self {
            catalogue: Catalogue::default(),
            interest: Interest::new(options),
            census: Census::default(),
            raised: Vec::new(),
            seen: 0,
            own_patch: Patch::default(),
            frame: BitWriter::default(),
        }
    }

    /// Encodes the events since the last call. `foreseeable` says that pages run their emitter too.
    pub fn gather_events(&mut self, world: &World, foreseeable: bool) {
        let since = std::mem::replace(&mut self.seen, world.events().serial());
        if since == self.seen {
            return;
        }
        self.catalogue.extend(world);
        let first = self.raised.len();
        for (channel, id) in (0..).zip(&self.catalogue.channels) {
            let for_owner = world.events().schema(*id).audience == Audience::Owner;
            self.raised.extend(world.events().since(*id, since).map(|record| {
                let (entity, tick, value) = (world.id(record.entity), record.tick, record.value.to_string());
                let notice = Rc::new(Notice::Event { channel, entity, tick, foreseeable, value }.to_bits());
                Raised { serial: record.serial, entity: record.entity, for_owner, notice }
            }));
        }
        self.raised[first..].sort_unstable_by_key(|raised| raised.serial);
    }

    pub fn send(&mut self, world: &mut World, seats: &mut [Seat], output: &mut Vec<Output>) -> Result {
        if seats.is_empty() {
            self.raised.clear();
            return Ok(());
        }
        let (views, outcome) = self.views(world, seats);
        self.catalogue.extend(world);
        let raised = std::mem::take(&mut self.raised);
        let were_known: Vec<_> = raised.iter().map(|raised| self.census.knew(raised.entity)).collect();
        self.census.take(world, &self.catalogue);

        // Pages that are in step and see everything get the same bits.
        let mut shared = None;
        for (seat, view) in seats.iter_mut().zip(views).filter(|(seat, _)| seat.character.is_some()) {
            let sees_all = view.is_none();
            let mut view = view.unwrap_or_else(|| self.census.present.clone());
            view.intersect_with(&self.census.present);
            for (Raised { entity, for_owner, notice, .. }, was_known) in raised.iter().zip(&were_known) {
                let slot = entity.slot() as usize;
                let seen =
                    *was_known && seat.view.contains(slot) || world.is_alive(*entity) && view.contains(slot);
                if if *for_owner { seat.character == Some(*entity) } else { sees_all || seen } {
                    seat.notices.push(notice.clone());
                }
            }

            let before = std::mem::replace(&mut seat.view, view);
            let Some(in_step) = self.write_her_part(world, seat) else { continue };
            match (in_step, sees_all) {
                (true, true) => self.frame.append(shared.get_or_insert_with(|| {
                    let mut bits = BitWriter::default();
                    self.census.write_view(world, &before, &seat.view, &mut bits);
                    bits
                })),
                (true, false) => self.census.write_view(world, &before, &seat.view, &mut self.frame),
                (false, _) => self.census.write_view(world, &FixedBitSet::new(), &seat.view, &mut self.frame),
            }
            if let Some(link) = &mut seat.link {
                let frame = self.frame.to_bytes();
                link.note_sent(frame.len());
                output.push(Output::Frame(link.connection, frame));
            }
        }
        outcome
    }

    /// Each seat's view, or none for one that sees everything. The rule may change the world, so this comes first.
    fn views(&mut self, world: &mut World, seats: &[Seat]) -> (Vec<Option<FixedBitSet>>, Result) {
        if !self.interest.hides_anything() {
            return (vec![None; seats.len()], Ok(()));
        }
        world.check_writes();
        self.interest.survey(world);
        let (youngest, mut outcome) = (world.last_birth(), Ok(()));
        let mut views = Vec::new();
        for seat in seats {
            let had = |entity: Entity| seat.view.contains(entity.slot() as usize) && self.census.knew(entity);
            let (view, ruled) = self.interest.view(world, seat.living(world), &had);
            outcome = outcome.and(ruled);
            views.push(Some(view));
        }
        // What the rule spawned has not been judged, and may have taken the slot of what was.
        if world.last_birth() != youngest {
            for slot in world
                .entities()
                .filter(|entity| entity.birth() > youngest)
                .map(|entity| entity.slot() as usize)
            {
                views
                    .iter_mut()
                    .flatten()
                    .filter(|view| view.contains(slot))
                    .for_each(|view| view.remove(slot));
            }
        }
        (views, outcome)
    }

    /// Starts her frame, if her page is ready for one, and says whether it is in step.
    fn write_her_part(&mut self, world: &World, seat: &mut Seat) -> Option<bool> {
        let her = seat.living(world);
        let link = seat.link.as_mut()?;
        if !link.is_ready() {
            link.in_step = false;
            return None;
        }
        let (out, character) = (&mut self.frame, her.map_or(EntityId::NONE, |her| world.id(her)));
        let (tick, fresh, presses_spent) = (world.tick(), !link.in_step, seat.inputs.presses.spent);
        out.clear();
        Downstream::State(Header { tick, fresh, lateness: link.lateness.take(), presses_spent, character })
            .write(out);

        let declarations = &self.catalogue.declarations[link.declared..];
        out.small(declarations.len() as u32);
        declarations.iter().for_each(|declaration| out.text(&declaration.to_string()));
        link.declared += declarations.len();
        seat.notices.write(out);

        if fresh || link.own.0 != character {
            link.own = (character, Ledger::default());
        }
        self.own_patch.restart(self.catalogue.sheets.len());
        for (index, sheet) in self.catalogue.sheets.iter().enumerate() {
            if let (Some(table), Some(her)) = (sheet.table, her) {
                let source = Source { table: world.table(table), slot: her.slot(), exact: true, built: None };
                link.own.1.record(index, &sheet.layout, 0, &source, &mut self.own_patch);
            }
        }
        link.own.1.write(&self.own_patch, &FixedBitSet::with_capacity_and_blocks(1, [1]), &[], out);
        Some(link.in_step)
    }
}
