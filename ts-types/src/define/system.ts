// Systems, and what places them in the step.
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import type * as Rust from "../generated/bindings.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import type { Handle } from "./command.ts";

/** One part of the fixed step, in the order that the step runs them. */
export const Phase = {
  /** Reads the players. */
  Input: "input",
  /** Turns intent into motion. */
  Motion: "motion",
  /** Judges what came of it. */
  Rules: "rules",
  /** Settles characters and bodies. */
  Physics: "physics",
} as const satisfies Record<string, Rust.Phase>;
export type Phase = Rust.Phase;

/** Where a system runs in a game with a room. A world with no room runs them all. */
export const RunContext = {
  Server: "server",
  Client: "client",
  Both: "both",
} as const satisfies Record<string, Rust.RunContext>;
export type RunContext = Rust.RunContext;

export interface Step {
  readonly world: World;
  /** The tick being stepped. The first is 1. */
  readonly tick: number;
  readonly deltaSeconds: number;
  /** False on a page that has a room, which only predicts. */
  readonly authoritative: boolean;
  /** The entities whose steps a page is running again; `undefined` outside a replay. */
  readonly rerunEntities: ReadonlySet<Entity> | undefined;
}

export type System = (step: Step) => void;

/** Names a system in an anchor: `characters.systems.movement`. */
export interface SystemHandle<InPhase extends Phase = Phase> extends Handle {
  readonly phase: InPhase;
  readonly optional?: true;
}

export interface PluginSystem<InPhase extends Phase = Phase, Key = string, Command = string> {
  readonly system: System;
  readonly description?: string;
  /** Systems of this phase that it precedes: another plugin's by handle, its own plugin's by key. */
  readonly before?: readonly (SystemHandle<InPhase> | Key)[];
  /** Systems of this phase that it follows. */
  readonly after?: readonly (SystemHandle<InPhase> | Key)[];
  /** `RunContext.Server` unless given. */
  readonly runsOn?: RunContext;
  /** It is predicted: it steps a character on the room and on her page, and again when her page replays. */
  readonly character?: boolean;
  /** For a `Both` system that writes the player's character too: it runs again, for her alone, in a replay. */
  readonly replays?: boolean;
  /** The keys of the plugin's commands that it reads. */
  readonly answers?: readonly Command[];
}

export const systemHandle = <InPhase extends Phase>(
  plugin: string,
  key: string,
  phase: InPhase,
): SystemHandle<InPhase> => Object.freeze({ plugin, key, name: `${plugin}.${key}`, phase });

/** An anchor that counts only when the game lists that system's plugin. */
export function anchorIfPresent<InPhase extends Phase>(system: SystemHandle<InPhase>): SystemHandle<InPhase> {
  if (!system?.phase) throw wrongArgument("anchorIfPresent", "a system's handle", system);
  return Object.freeze({ ...system, optional: true });
}

const ENTRY_KEYS = ["system", "description", "before", "after", "runsOn", "character", "replays", "answers"];

/** Checks one entry of a plugin's `systems`, and splits it into its function and what the composer needs. */
export function outlineSystem(
  handle: SystemHandle,
  given: System | PluginSystem,
): [System, Rust.SystemOutline] {
  const { plugin, key, name, phase } = handle;
  const entry = typeof given === "function" ? { system: given } : given;
  checkKeys(name, entry, ENTRY_KEYS);
  const { system, description = "", character = false, replays = false } = entry;
  const { runsOn = character ? "both" : "server" } = entry;
  const refuse = (problem: string) => new StepwellError("bad-system", `${name} ${problem}`);

  if (typeof system !== "function") throw wrongArgument(name, "a function as its system", system);
  if (character && entry.runsOn)
    throw refuse("has character: true, so it runs on room and page: remove its runsOn");
  if (!Object.values(RunContext).includes(runsOn))
    throw wrongArgument(`${name}.runsOn`, "a RunContext", runsOn);
  if (replays && runsOn !== "both") throw refuse("has replays: true: give it runsOn: RunContext.Both");

  const listed = <Item>(field: string, items: readonly Item[] = []): readonly Item[] => {
    if (!Array.isArray(items)) throw wrongArgument(`${name}.${field}`, "a list", items);
    return items;
  };
  const anchor = (other: SystemHandle | string): Rust.Anchor => {
    if (typeof other === "string") return { plugin, key: other, optional: false };
    if (!other?.phase)
      throw wrongArgument(`An anchor of ${name}`, "a system's handle, or a key of its own plugin", other);
    return { plugin: other.plugin, key: other.key, optional: other.optional ?? false };
  };
  const answers = [...listed("answers", entry.answers)];
  if (answers.length > 0 && runsOn === "client") {
    throw refuse("answers a command, which the room must judge: remove runsOn: RunContext.Client");
  }
  const [before, after] = [
    listed("before", entry.before).map(anchor),
    listed("after", entry.after).map(anchor),
  ];
  return [system, { key, phase, description, runsOn, character, replays, before, after, answers }];
}
