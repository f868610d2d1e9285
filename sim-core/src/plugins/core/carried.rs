use std::rc::Rc;

use crate::step::Disposer;
use crate::world::{Change, Entity, Trait, World};
use crate::{Result, define_trait};

define_trait! {
    /// Something else stands this entity in its place, as a parent or a track does, so she does not walk.
    #[derive(Copy)]
    pub struct Carried("core.carried", Local) {
        carriers: u32 = 0,
    }
}

/// Keeps [`Carried`] on each entity for as long as it holds `T`. For a plugin's setup.
pub fn carry_holders_of<T: Trait>(world: &mut World) -> Result<Disposer> {
    let id = world.trait_id::<T>()?;
    let listeners = [(Change::Added, 1), (Change::Removed, -1)]
        .map(|(change, by)| world.listen(change, id, Rc::new(move |world, entity| count(world, entity, by))));
    Ok(Box::new(move |world| {
        listeners.into_iter().for_each(|listener| world.unlisten(id, listener));
        Ok(())
    }))
}

fn count(world: &mut World, entity: Entity, by: i32) -> Result {
    match world.get::<Carried>(entity).unwrap_or_default().carriers.saturating_add_signed(by) {
        0 => world.remove::<Carried>(entity),
        carriers => world.set(entity, Carried { carriers }),
    }
}
