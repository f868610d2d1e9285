//! What a cast is aimed at, and whether its caster can reach it.

use super::{AbilityDefinition, AbilityKind, CastRefusal, NAME};
use crate::math::{Magnitude, Vec3};
use crate::plugins::amounts;
use crate::plugins::weapons::{Seen, Sight, eye_of};
use crate::schema::EntityId;
use crate::step::require_plugin;
use crate::world::{Entity, Transform, World};
use crate::{Result, define_trait};

/// How far above a point on the ground a spell is judged to go off, so that a kerb is no cover.
const OFF_THE_GROUND: f32 = 0.5;

define_trait! {
    /// The foe that a caster last cast at. A cast that names none prefers it.
    #[derive(Copy)]
    pub struct CastTarget("abilities.target", Owner) {
        pub target: EntityId = EntityId::NONE,
    }
}

/// As a trait keeps it: a target, or with none a point.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub target: EntityId,
    pub point: Vec3,
}

/// A mark, as its caster sees it now.
pub(super) struct Aim {
    pub sight: Sight,
    pub mark: Mark,
    pub foe: Option<Seen>,
    pub eye: Vec3,
    /// Where the mark stands, and its middle.
    pub ground: Vec3,
    pub centre: Vec3,
    pub distance: f32,
}

impl Aim {
    /// Picks the mark of a new cast from what was asked for, or else finds a target.
    pub fn choose(
        world: &mut World,
        caster: Entity,
        ability: &AbilityDefinition,
        target: Option<EntityId>,
        point: Option<Vec3>,
    ) -> Result<Self> {
        let mark = match (target, point) {
            _ if !ability.is_aimed() => Mark::default(),
            (Some(target), _) => Mark { target, point: Vec3::ZERO },
            (None, Some(point)) if ability.kind != AbilityKind::Chain => {
                Mark { target: EntityId::NONE, point }
            }
            _ => Mark { target: auto_target(world, caster, ability.range as f32)?, point: Vec3::ZERO },
        };
        Self::at(world, caster, ability, mark)
    }

    pub fn at(
        world: &mut World,
        caster: Entity,
        ability: &AbilityDefinition,
        mut mark: Mark,
    ) -> Result<Self> {
        let (sight, eye) = (Sight::of(world, caster, None)?, eye_of(world, caster)?);
        let feet = world.require::<Transform>(caster)?.position;
        if !ability.is_aimed() {
            mark = Mark { target: EntityId::NONE, point: feet };
            return Ok(Self { sight, mark, foe: None, eye, ground: feet, centre: eye, distance: 0.0 });
        }
        if mark.target == EntityId::NONE {
            let (ground, distance) = (mark.point, (mark.point - feet).magnitude() as f32);
            return Ok(Self {
                sight,
                mark,
                foe: None,
                eye,
                ground,
                centre: ground + Vec3::Y * OFF_THE_GROUND,
                distance,
            });
        }
        let foe = world
            .find(mark.target)
            .and_then(|target| sight.foe(world, target))
            .ok_or(CastRefusal::BadTarget)?;
        let distance = foe.distance_from(feet);
        Ok(Self { sight, mark, foe: Some(foe), eye, ground: foe.position, centre: foe.centre, distance })
    }

    pub fn check_reach(&self, range: f64) -> Result<(), CastRefusal> {
        if f64::from(self.distance) > range {
            return Err(CastRefusal::OutOfRange);
        }
        let is_clear = self.sight.is_clear(self.eye, self.centre, self.foe.map(|foe| foe.entity).as_slice());
        if is_clear { Ok(()) } else { Err(CastRefusal::Cover) }
    }
}

fn auto_target(world: &mut World, caster: Entity, range: f32) -> Result<EntityId> {
    let (sight, eye) = (Sight::of(world, caster, None)?, eye_of(world, caster)?);
    let feet = world.require::<Transform>(caster)?.position;
    let in_reach =
        |foe: &Seen| foe.distance_from(feet) <= range && sight.is_clear(eye, foe.centre, &[foe.entity]);
    let last = world.get::<CastTarget>(caster).and_then(|last| sight.foe(world, world.find(last.target)?));
    // A crowd is searched from near to far, so that the nearest is found without measuring them all.
    let nearest = || {
        let rings = [range / 8.0, range / 3.0, range];
        rings.into_iter().find_map(|ring| sight.foes_around(world, feet, ring).into_iter().find(in_reach))
    };
    Ok(world.id(last.filter(in_reach).or_else(nearest).ok_or(CastRefusal::NoTarget)?.entity))
}

/// The foes in range that no cover hides, nearest first.
pub fn find_targets(world: &mut World, caster: Entity, range: f64) -> Result<Vec<Entity>> {
    require_plugin(world, NAME)?;
    let range =
        amounts::amount("findTargets' range", if range == f64::INFINITY { 1e10 } else { range })? as f32;
    let (sight, eye) = (Sight::of(world, caster, None)?, eye_of(world, caster)?);
    let feet = world.require::<Transform>(caster)?.position;
    Ok(sight.exposed(world, [feet, eye], range, None).iter().map(|foe| foe.entity).collect())
}
