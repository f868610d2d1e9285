//! Her save holds each resource's amount, and its maximum and rate where they are not the defined ones.

use serde_json::{Map, Value};

use super::NAME;
use super::pools::{CURRENT, Pools, column};
use crate::save::PluginSave;
use crate::schema::{Shared, from_json};
use crate::world::{Entity, TraitId, World};
use crate::{Result, define_trait};

define_trait! {
    /// The saved resources that this game does not define, which go back into her save as they came.
    struct Undefined("resources.undefined", Local) {
        saved: Shared<Value> = Shared::default(),
    }
}

pub fn save() -> PluginSave {
    PluginSave::of_player(NAME, read, restore)
}

fn defined(world: &mut World) -> Vec<(String, TraitId)> {
    let pools = world.resource::<Pools>();
    pools.borrow_mut().catch_up(world);
    pools.borrow().defined.clone()
}

fn read(world: &mut World, her: Entity) -> Value {
    let mut all =
        world.get::<Undefined>(her).and_then(|it| it.saved.as_object().cloned()).unwrap_or_default();
    for (name, id) in defined(world).into_iter().filter(|(_, id)| world.holds(her, *id)) {
        let (table, mut fields) = (world.table(id), Map::new());
        for (lane, field) in table.schema().fields.iter().enumerate() {
            let value = column(table, lane)[her.slot() as usize];
            if value.is_finite()
                && (lane == CURRENT || table.lanes()[lane].get(her.slot()) != table.defaults()[lane])
            {
                fields.insert(field.name.clone(), value.into());
            }
        }
        all.insert(name, fields.into());
    }
    all.into()
}

fn restore(world: &mut World, her: Entity, data: Value) -> Result {
    let mut saved: Map<String, Value> = from_json(NAME, data)?;
    for (name, id) in defined(world) {
        if let Some(fields) = saved.remove(&name) {
            let mut row = world.row(her, id).unwrap_or_else(|| world.table(id).defaults().to_vec());
            world.table(id).schema().patch(&mut row, fields)?;
            world.set_row(her, id, &row)?;
        }
    }
    if saved.is_empty() { Ok(()) } else { world.set(her, Undefined { saved: Value::from(saved).into() }) }
}
