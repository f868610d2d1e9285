//! Where an entity is, and how it moves: the traits that every spatial part of the engine shares.

use crate::define_trait;
use crate::math::{Quat, Vec3};

define_trait! {
    /// An entity's place in the world. A character's position is at her feet.
    #[derive(Copy)]
    pub struct Transform("core.transform", Everyone) {
        pub position: Vec3 = Vec3::ZERO; precision 1.0 / 128.0,
        pub rotation: Quat = Quat::IDENTITY; precision 0.01,
    }
}

define_trait! {
    #[derive(Copy)]
    pub struct Velocity("core.velocity", Everyone) {
        /// Metres a second.
        pub linear: Vec3 = Vec3::ZERO; precision 0.05,
        /// The axis of the turn, scaled by radians a second.
        pub angular: Vec3 = Vec3::ZERO; precision 0.05,
    }
}

define_trait! {
    /// Has a mover of its own, as characters and dynamic bodies do, so `core.move` passes it by.
    pub struct SelfMoving("core.selfMoving", Local) {}
}

define_trait! {
    /// Counts an entity's teleports. Nothing is drawn between two places whose counts differ.
    #[derive(Copy)]
    pub struct Teleports("core.teleports", Everyone) {
        pub count: u32 = 0,
    }
}
