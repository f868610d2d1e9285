use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum InventoryError {
    #[error("{place} is {value}: give a whole number from {least} to {most}")]
    BadCount { place: &'static str, value: f64, least: u32, most: u32 },
}

impl Fault for InventoryError {}

/// Why a verb was not done. It changed nothing, and its words are fit to show a player.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("only the room changes a bag")]
    OnPage,
    #[error("there is no bag")]
    NoBag,
    #[error("that cannot be done while down")]
    Down,
    #[error("the bag has no slot {0}")]
    NoSuchSlot(u32),
    #[error("slot {0} is empty")]
    EmptySlot(u32),
    #[error("slot {slot} holds only {count}")]
    TooFew { slot: u32, count: u32 },
    #[error("slot {0} has no room for that")]
    SlotTaken(u32),
    #[error("the bag is full")]
    BagFull,
    #[error("there is no {0} in the bag")]
    Lacking(String),
    #[error("{0} cannot be used")]
    NoUse(String),
    #[error("{0} cannot be used now")]
    NotNow(String),
    #[error("{0} is not ready yet")]
    CoolingDown(String),
    #[error("{0} cannot be equipped")]
    NotEquipment(String),
    #[error("{0} cannot be dropped")]
    Bound(String),
    #[error("nothing is equipped as {0}")]
    NothingWorn(String),
}

/// A verb's end. The outer error is the game's own fault; the inner one is a part of play.
pub type Verdict = crate::Result<Result<(), Refusal>>;

/// Ends a verb with the refusal, if there is one.
macro_rules! allowed {
    ($check:expr) => {
        match $check {
            Ok(value) => value,
            Err(refusal) => return Ok(Err(refusal)),
        }
    };
}

pub(super) use allowed;
