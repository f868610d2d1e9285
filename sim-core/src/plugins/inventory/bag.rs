//! Bags. Each verb works on a copy, which is written back only once the whole of it has succeeded.

use super::Refusal;
use crate::plugins::amounts::MOST_ENTRIES;
use crate::schema::Shared;
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

pub const MOST_SLOTS: u32 = MOST_ENTRIES as u32;

define_record! {
    pub struct ItemStack {
        /// Its place in the bag, from 0.
        pub slot: u32,
        pub item: String,
        pub count: u32,
    }
}

define_trait! {
    /// What an entity carries. Each player's character has one, and a chest may be given one.
    pub struct Bag("inventory.bag", Owner) {
        pub slots: u32 = 20,
        /// The slots that hold something, in order.
        pub stacks: Shared<Vec<ItemStack>> = Shared::default(),
    }
}

impl Bag {
    pub fn count(&self, item: &str) -> u64 {
        self.stacks.iter().filter(|stack| stack.item == item).map(|stack| u64::from(stack.count)).sum()
    }
}

pub(super) struct Contents {
    slots: u32,
    stacks: Vec<ItemStack>,
}

impl From<Bag> for Contents {
    fn from(Bag { slots, stacks }: Bag) -> Self {
        let mut stacks: Vec<_> = stacks.iter().filter(|stack| stack.count > 0).cloned().collect();
        stacks.sort_by_key(|stack| stack.slot);
        Self { slots, stacks }
    }
}

impl Contents {
    pub fn open(world: &World, entity: Entity) -> Result<Self, Refusal> {
        if !world.authoritative() {
            return Err(Refusal::OnPage);
        }
        world.get::<Bag>(entity).map(Self::from).ok_or(Refusal::NoBag)
    }

    pub fn store(self, world: &mut World, entity: Entity) -> Result {
        world.set(entity, Bag { slots: self.slots, stacks: self.stacks.into() })
    }

    pub fn at(&self, slot: u32) -> Result<&ItemStack, Refusal> {
        self.stacks.iter().find(|stack| stack.slot == slot).ok_or(Refusal::EmptySlot(slot))
    }

    /// Tops up stacks, then fills empty slots, and gives how many fitted.
    pub fn put(&mut self, item: &str, max_stack: u32, count: u32) -> u32 {
        let mut left = count;
        for stack in self.stacks.iter_mut().filter(|stack| stack.item == item) {
            let added = left.min(max_stack.saturating_sub(stack.count));
            (stack.count, left) = (stack.count + added, left - added);
        }
        let mut place = 0;
        for slot in 0..self.slots.min(MOST_SLOTS) {
            if left == 0 {
                break;
            }
            place += self.stacks[place..].iter().take_while(|stack| stack.slot < slot).count();
            if self.stacks.get(place).is_none_or(|stack| stack.slot != slot) {
                self.stacks.insert(place, ItemStack { slot, item: item.into(), count: left.min(max_stack) });
                left -= left.min(max_stack);
            }
        }
        count - left
    }

    /// Takes from the last stacks first, and gives how many there were.
    pub fn take(&mut self, item: &str, count: u32) -> u32 {
        let mut left = count;
        for stack in self.stacks.iter_mut().rev().filter(|stack| stack.item == item) {
            let taken = left.min(stack.count);
            (stack.count, left) = (stack.count - taken, left - taken);
        }
        self.stacks.retain(|stack| stack.count > 0);
        count - left
    }

    pub fn take_one(&mut self, item: &str) -> Result<(), Refusal> {
        if self.take(item, 1) == 1 { Ok(()) } else { Err(Refusal::Lacking(item.into())) }
    }

    /// Takes `count` from one slot, or with `None` all that it holds.
    pub fn take_from(&mut self, slot: u32, count: Option<u32>) -> Result<ItemStack, Refusal> {
        let place =
            self.stacks.iter().position(|stack| stack.slot == slot).ok_or(Refusal::EmptySlot(slot))?;
        let stack = &mut self.stacks[place];
        match count.unwrap_or(stack.count) {
            count if count > stack.count => Err(Refusal::TooFew { slot, count: stack.count }),
            count if count == stack.count => Ok(self.stacks.remove(place)),
            count => {
                stack.count -= count;
                Ok(ItemStack { count, ..stack.clone() })
            }
        }
    }

    /// Moves items to an empty slot, onto their like as far as they fit, or in trade for a whole other stack.
    pub fn shift(&mut self, from: u32, to: u32, count: Option<u32>, max_stack: u32) -> Result<(), Refusal> {
        if to >= self.slots.min(MOST_SLOTS) {
            return Err(Refusal::NoSuchSlot(to));
        }
        let whole = self.at(from)?.count;
        let mut moved = self.take_from(from, count)?;
        let mut back = 0;
        match self.stacks.iter_mut().find(|stack| stack.slot == to) {
            None => self.stacks.push(ItemStack { slot: to, ..moved.clone() }),
            Some(there) if there.item == moved.item && there.count < max_stack => {
                back = moved.count.saturating_sub(max_stack - there.count);
                there.count += moved.count - back;
            }
            Some(there) if moved.count == whole => {
                (there.slot, moved.slot) = (from, to);
                self.stacks.push(moved.clone());
            }
            Some(_) => return Err(Refusal::SlotTaken(to)),
        }
        if back > 0 {
            match self.stacks.iter_mut().find(|stack| stack.slot == from && stack.item == moved.item) {
                Some(rest) => rest.count = rest.count.saturating_add(back),
                None => self.stacks.push(ItemStack { count: back, ..moved }),
            }
        }
        self.stacks.sort_by_key(|stack| stack.slot);
        Ok(())
    }
}
