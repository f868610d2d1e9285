//! A player's input: as her host hands it in, and as systems read it.

use serde::{Deserialize, Serialize};

use super::StepError;
use crate::codec::{BitReader, BitWriter};
use crate::math::{Magnitude, Vec2, Vec3};
use crate::world::{Entity, World};
use crate::{Result, define_trait};

/// Actions are bits of a number that JavaScript can hold.
pub const MAX_ACTIONS: usize = 52;

/// A button that a plugin declares, such as a dash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ActionSchema {
    /// Its name within its plugin.
    pub key: String,
    /// The values of `KeyboardEvent.code` that press it.
    pub keys: Vec<String>,
}

define_trait! {
    /// What a player is doing with her controls, waiting for the next tick. Whoever drives her writes
    /// it: her host, her connection in a room, or her page's log in a replay.
    #[derive(Copy)]
    pub struct Controls("core.controls", Local) {
        pub move_x: f32 = 0.0,
        pub move_z: f32 = 0.0,
        pub yaw: f32 = 0.0,
        pub pitch: f32 = 0.0,
        pub jump: bool = false,
        /// A bit for each action that is down.
        pub held: f64 = 0.0,
        /// A bit for each action that went down since the last tick.
        pub pressed: f64 = 0.0,
    }
}

define_trait! {
    /// A player's input on this tick.
    #[derive(Copy)]
    pub struct Input("core.input", Owner) {
        /// Where she steers, in world space: level, and no longer than 1.
        pub steer: Vec3 = Vec3::ZERO,
        /// Where she looks, in radians about y.
        pub yaw: f32 = 0.0,
        /// Where she looks, in radians above level.
        pub pitch: f32 = 0.0,
        /// True for one tick for each press.
        pub jump: bool = false,
        /// A bit for each action; `isHeld` reads it.
        pub held: f64 = 0.0,
        /// A bit for each action; `wasPressed` reads it.
        pub pressed: f64 = 0.0,
    }
}

impl Controls {
    /// Changes a player's controls, refusing what no device could send.
    pub fn update(world: &mut World, character: Entity, change: impl FnOnce(&mut Self)) -> Result {
        let mut controls = world.get::<Self>(character).ok_or(StepError::NotControlled)?;
        change(&mut controls);
        let Self { move_x, move_z, yaw, pitch, .. } = controls;
        let fields = [("move", move_x), ("move", move_z), ("yaw", yaw), ("pitch", pitch)];
        match fields.into_iter().find(|(_, value)| !value.is_finite()) {
            Some((field, _)) => Err(StepError::BadInput { field }.into()),
            None => world.set(character, controls),
        }
    }

    /// Puts the actions in `bits` down or up. One that goes down counts as pressed, however briefly.
    pub fn hold(&mut self, bits: u64, down: bool) {
        let held = self.held as u64;
        if down {
            self.press(bits & !held);
        }
        self.held = if down { held | bits } else { held & !bits } as f64;
    }

    pub fn press(&mut self, bits: u64) {
        self.pressed = (self.pressed as u64 | bits) as f64;
    }

    /// What stays for the next tick, once the presses are spent.
    pub fn without_presses(self) -> Self {
        Self { jump: false, pressed: 0.0, ..self }
    }

    /// Writes them against the `last`, for a frame or a recording.
    pub fn write(&self, last: &Self, out: &mut BitWriter) {
        for (axis, before) in self.axes().into_iter().zip(last.axes()) {
            if out.flag(axis.to_bits() != before.to_bits()) {
                out.bits(axis.to_bits().into(), 32);
            }
        }
        out.flag(self.jump);
        out.wide(self.held as u64);
        out.wide(self.pressed as u64);
    }

    pub fn read(last: &Self, bits: &mut BitReader) -> Result<Self> {
        let axes =
            last.axes().map(|axis| if bits.flag() { f32::from_bits(bits.bits(32) as u32) } else { axis });
        let (jump, held, pressed) = (bits.flag(), bits.wide(), bits.wide());
        bits.require(
            axes.iter().all(|axis| axis.is_finite()) && (held | pressed) >> MAX_ACTIONS == 0,
            "input",
        )?;
        let [move_x, move_z, yaw, pitch] = axes;
        Ok(Self { move_x, move_z, yaw, pitch, jump, held: held as f64, pressed: pressed as f64 })
    }

    fn axes(&self) -> [f32; 4] {
        [self.move_x, self.move_z, self.yaw, self.pitch]
    }
}

impl From<Controls> for Input {
    fn from(Controls { move_x, move_z, yaw, pitch, jump, held, pressed }: Controls) -> Self {
        let steer = Vec2::new(move_x, move_z);
        let steer = (steer / steer.abs().max_element().max(1.0)).at_most(1.0);
        Self { steer: Vec3::new(steer.x, 0.0, steer.y), yaw, pitch, jump, held, pressed }
    }
}

impl Input {
    pub fn is_held(&self, bit: u32) -> bool {
        (self.held as u64 | self.pressed as u64) >> bit & 1 == 1
    }

    pub fn was_pressed(&self, bit: u32) -> bool {
        self.pressed as u64 >> bit & 1 == 1
    }
}
