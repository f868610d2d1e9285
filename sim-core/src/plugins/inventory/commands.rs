//! The verbs that a player asks of her own bag.

use super::{Bag, MOST_ITEMS, Refusal, Verdict, equipment};
use super::{drop_item, equip_item, move_item, unequip_item, use_item};
use crate::command::{self, Command};
use crate::compose::Phase;
use crate::plugins::vitals::is_standing;
use crate::schema::{Kind, Named};
use crate::step::System;
use crate::world::World;
use crate::{Result, define_record};

/// Enough for sorting a bag by hand.
pub(super) const PER_SECOND: f64 = 20.0;
const NAME: Kind = Kind::Text { max_length: Some(200) };
const COUNT: Kind = Kind::Number { min: Some(1.0), max: Some(MOST_ITEMS as f64), whole: true };

define_record! {
    /// Moves a stack to another slot: onto its like as far as it fits, or in trade for what is there.
    pub struct MoveItem("inventory.move") {
        pub from: u32,
        pub to: u32,
    }
}

define_record! {
    /// Moves a part of a stack to an empty slot, or onto its like.
    pub struct SplitItem("inventory.split") {
        pub from: u32,
        pub to: u32,
        pub count: u32 => COUNT,
    }
}

define_record! {
    /// Leaves some of a stack as loot at her feet.
    pub struct DropItem("inventory.drop") {
        pub slot: u32,
        pub count: u32 => COUNT,
    }
}

define_record! {
    pub struct EquipItem("inventory.equip") {
        pub item: String => NAME,
    }
}

define_record! {
    pub struct UnequipItem("inventory.unequip") {
        pub slot: String => NAME,
    }
}

define_record! {
    pub struct UseItem("inventory.use") {
        pub item: String => NAME,
    }
}

pub fn verbs_system() -> System {
    let verbs = &[MoveItem::NAME, SplitItem::NAME, DropItem::NAME, EquipItem::NAME, UnequipItem::NAME];
    let system = System::new(Phase::Rules, "takeItemCommands", |world| {
        equipment::follow_changes(world).and(answer(world, verbs))
    });
    ["move", "split", "drop", "equip", "unequip"]
        .into_iter()
        .fold(system, System::answers)
        .describe("Moves, drops, equips and unequips items as players ask.")
}

pub fn uses_system() -> System {
    System::new(Phase::Rules, "useItems", |world| answer(world, &[UseItem::NAME]))
        .describe("Uses each item that a player asks to.")
        .answers("use")
}

fn answer(world: &mut World, names: &[&'static str]) -> Result {
    let mut outcome = Ok(());
    for (name, command) in command::read_named(world, names)? {
        match obey(world, name, &command) {
            Ok(Err(refusal)) => command::refuse(world, command.ticket, refusal.to_string()),
            // A save may hold an item that the game has since dropped.
            Err(error) if error.code == "unknown-definition" => {
                command::refuse(world, command.ticket, error.message)
            }
            verdict => outcome = outcome.and(verdict.map(drop)),
        }
    }
    outcome
}

fn obey(world: &mut World, name: &str, Command { sender, payload, .. }: &Command) -> Verdict {
    let (her, number) = (*sender, |field: &str| payload[field].as_f64().unwrap_or_default());
    let (count, item) = (payload["count"].as_f64(), payload["item"].as_str().unwrap_or_default());
    match name {
        MoveItem::NAME | SplitItem::NAME => move_item(world, her, number("from"), number("to"), count),
        _ if !is_standing(world, her) => Ok(Err(Refusal::Down)),
        DropItem::NAME => drop_item(world, her, number("slot"), count),
        UnequipItem::NAME => unequip_item(world, her, payload["slot"].as_str().unwrap_or_default()),
        // A name that a player made up is no fault of the game's.
        _ if world.get::<Bag>(her).is_none_or(|bag| bag.count(item) == 0) => {
            Ok(Err(Refusal::Lacking(item.into())))
        }
        EquipItem::NAME => equip_item(world, her, item),
        _ => use_item(world, her, item),
    }
}
