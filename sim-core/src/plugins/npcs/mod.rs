//! Characters that no player drives: what they say, and what they do meanwhile. Only the room moves them on.

mod attention;
mod conversation;
mod dialog;
mod error;
mod routine;
mod steps;

use std::rc::Rc;

use serde_json::Value;

pub use attention::{Noticing, Talking};
pub use conversation::{Choose, Conversation, ConversationEnded, Leave, OfferedChoice};
pub use conversation::{end_conversation, start_conversation};
pub use dialog::Dialog;
pub use error::NpcError;
pub use routine::{RoutinePlace, RoutineProgress, Routines, interrupt_routine, set_routine};
pub use steps::{Speech, say};

use super::no_options;
use crate::Result;
use crate::step::{Disposer, Plugin};
use crate::world::{Change, Listener, World};

const NAME: &str = "npcs";

pub fn npcs(options: Value) -> Result<Plugin> {
    no_options(NAME, &options)?;
    Ok(Plugin::engine(NAME, "Dialogs that players talk through, and routines that NPCs follow.")
        .owns::<Dialog>()
        .owns::<Conversation>()
        .owns::<Routines>()
        .owns::<RoutineProgress>()
        .owns::<Noticing>()
        .owns::<Talking>()
        .owns::<Speech>()
        .emits::<ConversationEnded>()
        .command::<Choose>(conversation::PER_SECOND)
        .command::<Leave>(conversation::PER_SECOND)
        .setup(|world| set_up(world).map(Some))
        .system(conversation::picks_system())
        .system(conversation::converse_system())
        .system(attention::system()))
}

fn set_up(world: &mut World) -> Result<Disposer> {
    let (dialogs, routines) = (world.trait_id::<Dialog>()?, world.trait_id::<Routines>()?);
    let listeners: [(_, _, Listener); 3] = [
        (Change::Added, dialogs, Rc::new(dialog::adopt)),
        (Change::Added, routines, Rc::new(routine::adopt)),
        (Change::Removed, routines, Rc::new(routine::dismiss)),
    ];
    let listening = listeners.map(|(change, table, listener)| (table, world.listen(change, table, listener)));
    Ok(Box::new(move |world| {
        listening.into_iter().for_each(|(table, listener)| world.unlisten(table, listener));
        Ok(())
    }))
}
