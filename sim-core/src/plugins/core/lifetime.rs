use std::rc::Rc;

use crate::math::ticks_in;
use crate::plugins::agenda::due;
use crate::step::Disposer;
use crate::world::{Change, World};
use crate::{Result, define_trait};

define_trait! {
    /// Destroys its entity once `seconds` have passed.
    pub struct Lifetime("core.lifetime", Server) {
        pub seconds: f64 = 1.0,
        /// The tick that they count from. The engine sets it as the trait is added.
        pub since: u32 = 0,
    }
}

pub fn setup(world: &mut World) -> Result<Disposer> {
    let id = world.trait_id::<Lifetime>()?;
    let start = |world: &mut World, entity| {
        let now = world.tick();
        world.edit(entity, |lifetime: &mut Lifetime| lifetime.since = now)
    };
    let listener = world.listen(Change::Added, id, Rc::new(start));
    Ok(Box::new(move |world| {
        world.unlisten(id, listener);
        Ok(())
    }))
}

/// A page destroys only its own entities.
pub fn end_lifetimes(world: &mut World) -> Result {
    let mut ended = due::<Lifetime>(world, |life| Some(life.since.saturating_add(ticks_in(life.seconds))))?;
    ended.retain(|entity| world.authoritative() || world.id(*entity).0 < 0);
    ended.into_iter().map(|entity| world.destroy(entity)).fold(Ok(()), Result::and)
}
