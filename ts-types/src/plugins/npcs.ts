// `stepwell/npcs`: dialogs that players talk through, and routines that NPCs follow.
import { pluginFactory, type ViewsOption } from "../define/engine-plugin.ts";
import { NO_SLOT } from "../generated/constants.ts";
import { npcsHandles } from "../generated/handles.ts";
import { numberOf, textOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import { slotOf, storeOf } from "../world/world.ts";
import { defaultViews } from "../views/defaults.tsx";
import { Dialog, SpeechBubbles } from "../views/npcs.tsx";

export { dialog } from "../define/dialog.ts";
export type {
  DialogBuilder,
  DialogChoice,
  DialogNode,
  DialogOptions,
  DialogScope,
} from "../define/dialog.ts";
export { Npc, type NpcProps } from "./scene/npc.tsx";
export { routines } from "../define/routines.ts";
export type { RoutinesBuilder, RoutineScope, RoutineStep } from "../define/routines.ts";
export {
  ConversationEndedEvent,
  ConversationTrait,
  DialogTrait,
  TalkingTrait,
} from "../generated/handles.ts";
export { RoutineProgressTrait, RoutinesTrait, SpeechTrait } from "../generated/handles.ts";
export * from "../views/npcs.tsx";

const views = defaultViews("npcs", { dialog: Dialog, speech: SpeechBubbles });

export const npcs = pluginFactory<ViewsOption<typeof views>, typeof npcsHandles>("npcs", npcsHandles, views);

/** Starts a conversation with no press, in place of any that she is in: through `dialog`, or the NPC's own. */
export function startConversation(player: Entity, npc: Entity, dialog?: string): void {
  const call = "startConversation";
  const [store, name] = [
    storeOf(call, player),
    dialog === undefined ? dialog : textOf(call, "dialog", dialog),
  ];
  store.call.startConversation(slotOf(call, player), slotOf(call, npc, store), name);
}

/** Ends her conversation, if she is in one. */
export function endConversation(player: Entity): void {
  storeOf("endConversation", player).call.endConversation(slotOf("endConversation", player));
}

/** Makes a routine the one that an NPC goes round. An interruption finishes first. */
export function setRoutine(npc: Entity, routine: string): void {
  storeOf("setRoutine", npc).call.setRoutine(
    slotOf("setRoutine", npc),
    textOf("setRoutine", "routine", routine),
  );
}

/** Sets off the routine that `.on(event, …)` names. The NPC then goes back to what it was doing. */
export function interruptRoutine(npc: Entity, event: string, player?: Entity): void {
  const call = "interruptRoutine";
  const store = storeOf(call, npc);
  const cause = player === undefined ? NO_SLOT : slotOf(call, player, store);
  store.call.interruptRoutine(slotOf(call, npc), textOf(call, "event", event), cause);
}

/** Gives an entity a `SpeechTrait` for a time, which every page can show. */
export function say(entity: Entity, text: string, seconds = 3): void {
  storeOf("say", entity).call.say(
    slotOf("say", entity),
    textOf("say", "text", text),
    numberOf("say", "seconds", seconds),
  );
}
