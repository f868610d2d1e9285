//! What has been written since a trait's one watcher last asked.

use std::marker::PhantomData;

use crate::Result;
use crate::world::{Entity, Trait, Watch, World};

struct WatchOf<T>(Watch, PhantomData<T>);

/// The living entities whose `T` was added, written or removed since the last call, in slot order.
pub(super) fn changed<T: Trait>(world: &mut World) -> Result<Vec<Entity>> {
    let watch = match world.find_resource::<WatchOf<T>>() {
        Some(known) => known.borrow().0,
        None => {
            let watch = world.watch::<T>()?;
            world.insert_resource(WatchOf::<T>(watch, PhantomData));
            watch
        }
    };
    Ok(world.take_changes(watch).into_iter().filter_map(|slot| world.at(slot)).collect())
}
