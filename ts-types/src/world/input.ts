// A player's input: handing it to her character, and reading it in a system.
import type { ActionHandle } from "../define/command.ts";
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import type { ActionBinding } from "../generated/bindings.ts";
import type { Entity } from "./entity.ts";
import type { Store } from "./store.ts";
import { slotOf, storeOf, type World } from "./world.ts";

/** An action, by its handle or its full name. */
export type Action = ActionHandle | string;

/** What changes in a player's controls. Whatever is left out stays as it is. */
export interface PlayerInput {
  /** World-space x and z, cut to length 1. It holds until the next. */
  readonly move?: readonly number[];
  /** One press. */
  readonly jump?: boolean;
  /** Where she looks, in radians about y. */
  readonly yaw?: number;
  /** Where she looks, in radians above level. */
  readonly pitch?: number;
  /** Actions to press for one tick. */
  readonly press?: readonly Action[];
  /** Actions to press and keep down. */
  readonly hold?: readonly Action[];
  readonly release?: readonly Action[];
}

const INPUT_KEYS = ["move", "jump", "yaw", "pitch", "press", "hold", "release"];
const bindings = new WeakMap<Store, readonly ActionBinding[]>();
const fetchBindings = (store: Store) => store.call.actionBindings();

/** Each action that a world's plugins declare, with the keys that press it. */
export const actionsOf = (world: World): readonly ActionBinding[] =>
  bindings.getOrInsertComputed(storeOf("actionsOf", world), fetchBindings);

function bitOf(store: Store, action: Action): number {
  const name = typeof action === "string" ? action : action?.name;
  const bit = actionsOf(store.world).findIndex((binding) => binding.name === name);
  if (bit >= 0) return bit;
  if (typeof action !== "string") {
    if (action?.kind !== "action")
      throw wrongArgument("This call", "an action, such as dash.actions.dash", action);
    store.call.requirePlugin(action.plugin);
  }
  throw new StepwellError(
    "unknown-action",
    `this world has no action ${name}: declare it in its plugin's actions`,
  );
}

function bitsOf(store: Store, actions: readonly Action[] | undefined): number {
  if (actions === undefined) return 0;
  if (!Array.isArray(actions)) throw wrongArgument("sendInput", "a list of actions", actions);
  return new Set(actions.map((action: Action) => 2 ** bitOf(store, action)))
    .values()
    .reduce((sum, bit) => sum + bit, 0);
}

const isAngle = (angle: unknown) => angle === undefined || typeof angle === "number";

/** Changes a player's controls, from the next tick. On a page the room gets the change too. */
export function sendInput(character: Entity, input: PlayerInput): void {
  const slot = slotOf("sendInput", character);
  const store = storeOf("sendInput", character);
  checkKeys("sendInput", input, INPUT_KEYS);
  const { move, jump = false, yaw, pitch } = input;
  if (
    move !== undefined &&
    (move?.length !== 2 || typeof move[0] !== "number" || typeof move[1] !== "number")
  ) {
    throw wrongArgument("sendInput's move", "two numbers, [x, z]", move);
  }
  if (!isAngle(yaw) || !isAngle(pitch))
    throw wrongArgument("sendInput's yaw or pitch", "a number", isAngle(yaw) ? pitch : yaw);
  const tap = bitsOf(store, input.press);
  const hold = bitsOf(store, input.hold);
  const release = bitsOf(store, input.release);
  store.call.control(slot, move?.[0], move?.[1], yaw, pitch, jump, tap, hold, release);
}

/** Whether a player has an action down on this tick. */
export function isHeld(character: Entity, action: Action): boolean {
  const store = storeOf("isHeld", character);
  return store.call.isHeld(slotOf("isHeld", character), bitOf(store, action));
}

/** Whether a player pressed an action on this tick. It is true once for each press. */
export function wasPressed(character: Entity, action: Action): boolean {
  const store = storeOf("wasPressed", character);
  return store.call.wasPressed(slotOf("wasPressed", character), bitOf(store, action));
}

/** The character that this host plays: on a page hers, and with no room the oldest. */
export function firstCharacter(world: World): Entity | undefined {
  const store = storeOf("firstCharacter", world);
  return store.entityOrNone(store.call.firstCharacter());
}
