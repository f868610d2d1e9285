use crate::error::Fault;

/// Why a cast did not start, or did not last to its release. Nothing was paid for it.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum CastRefusal {
    #[error("the caster does not have this ability")]
    NotGranted,
    #[error("the caster is down")]
    Downed,
    #[error("another cast is under way")]
    Busy,
    #[error("this ability is on cooldown")]
    Cooldown,
    #[error("the global cooldown is running")]
    GlobalCooldown,
    #[error("not enough {resource}")]
    Cost { resource: String },
    #[error("this ability cannot be cast while moving")]
    Moving,
    #[error("no target is in range")]
    NoTarget,
    #[error("the target is dead, an ally, or has no health")]
    BadTarget,
    #[error("the target is out of range")]
    OutOfRange,
    #[error("cover hides the target")]
    Cover,
    #[error("the caster's walk ended out of range of the target")]
    Unreachable,
    #[error("the cast was interrupted")]
    Interrupted,
    #[error("a page casts only for its own character")]
    RoomAlone,
}

impl Fault for CastRefusal {}
