//! Which way a character is turned. With no rotation, and at a yaw of 0, she looks along -z.

use super::Character;
use crate::compose::Phase;
use crate::math::{DT, Magnitude, Quat, Vec2, Vec3, cosf, sinf};
use crate::step::{Input, System};
use crate::world::{Transform, World};
use crate::{Result, define_choice, define_trait};

define_choice! {
    pub enum Facing {
        /// She turns to where she walks.
        Movement,
        /// She faces her input's yaw, and strafes.
        Aim,
        /// Only her base and the game turn her.
        Free,
    }
}

define_trait! {
    /// What other pages need, beyond her transform, to draw her.
    #[derive(Copy)]
    pub struct CharacterPose("characters.pose", Everyone) {
        /// How far she steers to her right while she faces her aim, from -1 to 1.
        pub strafe: f32 = 0.0; precision 0.05,
        /// Where she looks, in radians above level.
        pub pitch: f32 = 0.0; precision 0.01,
    }
}

pub fn system() -> System {
    System::new(Phase::Physics, "aim", aim)
        .describe("Shows other players where each character looks, and how far sideways she steers.")
        .predicted()
}

fn aim(world: &mut World) -> Result {
    let (poses, inputs) = (world.trait_id::<CharacterPose>()?, world.trait_id::<Input>()?);
    let characters = world.trait_id::<Character>()?;
    for entity in world.visit::<CharacterPose>() {
        let slot = entity.slot();
        let (Some(input), Some(Character { facing, .. })) =
            (world.table(inputs).get::<Input>(slot), world.table(characters).get(slot))
        else {
            continue;
        };
        let mut pose = CharacterPose { strafe: 0.0, pitch: input.pitch };
        if facing == Facing::Aim {
            let rotation = yaw(input.yaw);
            pose.strafe = input.steer.dot(rotation * Vec3::X);
            world.edit(entity, |transform: &mut Transform| transform.rotation = rotation)?;
        }
        if world.table(poses).get(slot) != Some(pose) {
            world.set(entity, pose)?;
        }
    }
    Ok(())
}

pub(super) fn yaw(angle: f32) -> Quat {
    Quat::from_xyzw(0.0, sinf(angle / 2.0), 0.0, cosf(angle / 2.0))
}

/// Her rotation after a tick in which her base turned by `turned` and she walked towards `direction`.
#[inline]
pub(super) fn turn(her: &Character, mut rotation: Quat, turned: f32, direction: Vec2) -> Quat {
    if turned != 0.0 && her.facing != Facing::Aim {
        rotation = (yaw(turned) * rotation).normalize();
    }
    let Some(ahead) = direction.unit().filter(|_| her.facing == Facing::Movement && her.turn_speed > 0.0)
    else {
        return rotation;
    };
    // A turn about y is the cosine and sine of half its angle, and needs no trigonometry in that form.
    let wanted =
        if ahead.y < 0.0 { Vec2::new(1.0 - ahead.y, -ahead.x) } else { Vec2::new(-ahead.x, 1.0 + ahead.y) };
    let now = Vec2::new(rotation.w, rotation.y).unit().unwrap_or(Vec2::X);
    let wanted = wanted.unit().unwrap_or(now) * 1f32.copysign(wanted.dot(now));
    let (left, most) = (now.perp_dot(wanted), her.turn_speed * DT / 2.0);
    let half = if left.abs() <= most {
        wanted
    } else {
        now.rotate(Vec2::new((1.0 - most * most).sqrt(), most.copysign(left)))
    };
    Quat::from_xyzw(0.0, half.y, 0.0, half.x)
}
