//! Conversations. Each is a trait of its player's character, which only her page receives.

use super::NAME;
use super::dialog::{Dialog, Script};
use super::error::PickRefusal;
use crate::command;
use crate::compose::{Phase, RunContext};
use crate::plugins::agenda::NEVER;
use crate::plugins::amounts;
use crate::plugins::behaviours::{Interact, Interacted};
use crate::plugins::library::{self, definition};
use crate::plugins::reach::distance_to;
use crate::plugins::vitals::is_standing;
use crate::schema::{EntityId, Named, Shared, from_json};
use crate::step::{System, require_plugin};
use crate::world::{Entity, Transform, World};
use crate::{Result, define_record, define_trait};

pub(super) const PER_SECOND: f64 = 10.0;
/// Metres beyond an `Interact`'s reach that a conversation holds to, however short its dialog's range.
const LEEWAY: f32 = 1.0;

define_record! {
    pub struct OfferedChoice {
        pub text: String,
        /// Its place among all of its node's choices, offered or not.
        pub origin: u32,
    }
}

define_trait! {
    /// On a player's character while she talks.
    pub struct Conversation("npcs.conversation", Owner) {
        pub npc: EntityId = EntityId::NONE,
        pub dialog: Shared<String> = Shared::default(),
        pub node: Shared<String> = Shared::default(),
        pub speaker: Shared<String> = Shared::default(),
        pub line: Shared<String> = Shared::default(),
        /// With none, choice 0 goes on.
        pub choices: Shared<Vec<OfferedChoice>> = Shared::default(),
        /// Differs for each line. A pick names it, so a second click cannot answer a line she has not seen.
        pub turn: u32 = 0,
        /// The tick on which it goes on by itself. The default never comes.
        pub until: u32 = NEVER,
    }
}

define_record! {
    /// Answers the line that her conversation's `turn` names, with a place in its `choices`.
    pub struct Choose("npcs.choose") {
        pub turn: u32,
        pub choice: u32,
    }
}

define_record! {
    /// Ends her conversation.
    pub struct Leave("npcs.leave") {}
}

define_record! {
    /// On a player's character, as her conversation ends.
    pub struct ConversationEnded("npcs.conversationEnded", Owner) {
        pub npc: EntityId,
        pub dialog: String,
        /// The last that she was at.
        pub node: String,
    }
}

pub fn picks_system() -> System {
    System::new(Phase::Rules, "takePicks", take_picks)
        .describe("Takes each player's pick in her conversation.")
        .answers("choose")
        .answers("leave")
}

pub fn converse_system() -> System {
    System::new(Phase::Rules, "converse", converse)
        .describe("Starts a conversation with each NPC that a player presses, and moves each one on.")
        .runs_on(RunContext::Both)
}

/// Starts a conversation in place of any that she is in: through `dialog`, or else the NPC's own.
pub fn start_conversation(world: &mut World, player: Entity, npc: Entity, dialog: Option<&str>) -> Result {
    require_plugin(world, NAME)?;
    if !world.authoritative() {
        return Ok(());
    }
    let script = match dialog {
        Some(name) => definition::<Script>(world, name)?,
        None => definition(world, &world.require::<Dialog>(npc)?.name)?,
    };
    let turn = turn_of(world, player).unwrap_or_default();
    end_conversation(world, player)?;
    let (id, dialog) = (world.id(npc), script.name.clone().into());
    world.set(player, Conversation { npc: id, dialog, turn, ..Conversation::default() })?;
    go_to(world, player, &script, Some(&script.start))
}

pub fn end_conversation(world: &mut World, player: Entity) -> Result {
    require_plugin(world, NAME)?;
    let Some(Conversation { npc, dialog, node, .. }) = world.get(player).filter(|_| world.authoritative())
    else {
        return Ok(());
    };
    world.emit(player, &ConversationEnded { npc, dialog: dialog.to_string(), node: node.to_string() })?;
    world.remove::<Conversation>(player)
}

fn turn_of(world: &World, player: Entity) -> Option<u32> {
    world.get::<Conversation>(player).map(|conversation| conversation.turn)
}

/// A line that fails to come ends the conversation, so that its choice cannot be paid for twice.
fn go_to(world: &mut World, player: Entity, script: &Script, node: Option<&str>) -> Result {
    match node {
        Some(node) => {
            enter(world, player, script, node).inspect_err(|_| drop(end_conversation(world, player)))
        }
        None => end_conversation(world, player),
    }
}

fn enter(world: &mut World, player: Entity, script: &Script, name: &str) -> Result {
    let (node, Some(before)) = (script.node(name)?, world.get::<Conversation>(player)) else { return Ok(()) };
    let (npc, turn) = (world.find(before.npc), before.turn.saturating_add(1).max(world.tick()));
    let entered = Conversation { node: node.name.clone().into(), turn, ..before };
    world.set(player, entered.clone())?;
    library::run(world, node.enter, player, npc)?;
    // Any of the author's functions may end this conversation, start another, or destroy the NPC.
    let goes_on =
        |world: &World| turn_of(world, player) == Some(turn) && npc.is_some_and(|it| world.is_alive(it));
    let (mut line, mut choices) = (String::new(), Vec::new());
    if goes_on(world) {
        line = node.line.get(world, player, npc)?;
    }
    for (choice, origin) in node.choices.iter().zip(0..) {
        if goes_on(world) && library::holds(world, choice.condition, player, npc)? {
            choices.push(OfferedChoice { text: choice.text.get(world, player, npc)?, origin });
        }
    }
    if !goes_on(world) {
        return if turn_of(world, player) == Some(turn) { end_conversation(world, player) } else { Ok(()) };
    }
    let until = amounts::deadline(world, "a node's seconds", node.seconds.unwrap_or(f64::INFINITY))?;
    let (speaker, line, choices) = (node.speaker.clone().into(), line.into(), choices.into());
    world.set(player, Conversation { speaker, line, choices, until, ..entered })
}

fn take_picks(world: &mut World) -> Result {
    let mut outcome = Ok(());
    for (name, command) in command::read_named(world, &[Choose::NAME, Leave::NAME])? {
        let verdict = match name {
            Leave::NAME => end_conversation(world, command.sender).map(Ok),
            _ => from_json(name, command.payload).and_then(|pick| choose(world, command.sender, &pick)),
        };
        match verdict {
            Ok(Err(refusal)) => command::refuse(world, command.ticket, refusal.to_string()),
            verdict => outcome = outcome.and(verdict.map(drop)),
        }
    }
    outcome
}

fn choose(world: &mut World, player: Entity, pick: &Choose) -> Result<Result<(), PickRefusal>> {
    let Some(conversation) = world.get::<Conversation>(player) else {
        return Ok(Err(PickRefusal::NoConversation));
    };
    let script = definition::<Script>(world, &conversation.dialog)?;
    let Some(npc) = partner(world, player, &conversation, &script) else {
        return Ok(Err(PickRefusal::NoConversation));
    };
    if conversation.turn != pick.turn {
        return Ok(Err(PickRefusal::Stale));
    }
    let node = script.node(&conversation.node)?;
    if conversation.choices.is_empty() && pick.choice == 0 {
        return go_to(world, player, &script, node.next.as_deref()).map(Ok);
    }
    let offered = conversation.choices.get(pick.choice as usize);
    let Some(choice) = offered.and_then(|offered| node.choices.get(offered.origin as usize)) else {
        return Ok(Err(PickRefusal::NoSuchChoice(pick.choice)));
    };
    // She may have spent the coins since it was offered.
    if !library::holds(world, choice.condition, player, Some(npc))? {
        return Ok(Err(PickRefusal::Closed));
    }
    library::run(world, choice.action, player, Some(npc))
        .inspect_err(|_| drop(end_conversation(world, player)))?;
    if turn_of(world, player) != Some(pick.turn) {
        return Ok(Ok(()));
    }
    go_to(world, player, &script, choice.to.as_deref().filter(|_| world.is_alive(npc))).map(Ok)
}

/// Her NPC, while both stand and she has not walked away.
fn partner(world: &World, player: Entity, conversation: &Conversation, script: &Script) -> Option<Entity> {
    let npc =
        world.find(conversation.npc).filter(|npc| is_standing(world, *npc) && is_standing(world, player))?;
    let reach = world.get::<Interact>(npc).map_or(0.0, |it| it.reach + LEEWAY);
    let distance = world.get::<Transform>(npc).and_then(|at| distance_to(world, player, at.position));
    distance.zip(script.range).is_none_or(|(distance, range)| distance <= range.max(reach)).then_some(npc)
}

fn converse(world: &mut World) -> Result {
    if !world.authoritative() {
        return Ok(());
    }
    let mut outcome = Ok(());
    for player in world.holders::<Conversation>() {
        outcome = outcome.and(move_on(world, player).inspect_err(|_| drop(end_conversation(world, player))));
    }
    for (npc, Interacted { character }) in world.read_events()? {
        let Some(player) = world.find(character).filter(|_| world.has::<Dialog>(npc)) else { continue };
        let talks_already = world.get::<Conversation>(player).is_some_and(|it| it.npc == world.id(npc));
        if !talks_already && is_standing(world, npc) {
            outcome = outcome.and(start_conversation(world, player, npc, None));
        }
    }
    outcome
}

fn move_on(world: &mut World, player: Entity) -> Result {
    let Some(conversation) = world.get::<Conversation>(player) else { return Ok(()) };
    let script = definition::<Script>(world, &conversation.dialog)?;
    if partner(world, player, &conversation, &script).is_none() {
        return end_conversation(world, player);
    }
    if conversation.until > world.tick() {
        return Ok(());
    }
    go_to(world, player, &script, script.node(&conversation.node)?.next.as_deref())
}
