// The part of saving that every world has: its plugins' callbacks, and the request.
import type { PluginSave } from "../define/save.ts";
import type { SaveOutline, ScriptedSave } from "../generated/bindings.ts";
import { PlayerTrait } from "../generated/handles.ts";
import type { Entity } from "./entity.ts";
import { synchronous } from "./blame.ts";
import type { Store } from "./store.ts";
import { slotOf, storeOf, type World } from "./world.ts";

export type SaveResult = { readonly ok: true } | { readonly ok: false; readonly reason: string };

export const LONE_PLAYER = "local";
export const SAVES_OFF = { ok: false, reason: "this world keeps no saves: give it save: { store }" } as const;

export const keepers = new WeakMap<World, { readonly lonePlayer?: string; save(): Promise<SaveResult> }>();

/** Saves the world and every player after this tick. It resolves once the store has them, and never rejects. */
export function requestSave(world: World): Promise<SaveResult> {
  return keepers.get(storeOf("requestSave", world).world)?.save() ?? Promise.resolve(SAVES_OFF);
}

export function saveCallbacks(
  store: Store,
  outline: SaveOutline,
  latest: () => PluginSave,
  register: (key: string, run: (slot: number, json: string | undefined) => void) => number,
): ScriptedSave {
  const { world, call } = store;
  const refer = (entity: Entity | undefined) =>
    (entity?.isAlive() && call.referToEntity(slotOf("refer", entity, store))) || null;
  const find = (reference: string | null) =>
    typeof reference === "string" ? store.entityOrNone(call.findReferred(reference)) : undefined;
  const subject = (slot: number) => {
    if (slot === 0) return { world };
    const character = store.entityAt(slot);
    const player = character.get(PlayerTrait)?.id ?? keepers.get(world)?.lonePlayer ?? LONE_PLAYER;
    return { world, character, player };
  };
  return {
    outline,
    read: register("save.read", (slot) => {
      const data = synchronous(`${outline.key}'s read`, latest().read?.({ ...subject(slot), refer }));
      call.reply(JSON.stringify(data) ?? "null");
    }),
    restore: register("save.restore", (slot, json) => {
      const [save, data] = [latest(), JSON.parse(json!) as unknown];
      // Only now can a schema's output, such as a Date, be made. An async schema's was made as it loaded.
      const checked = save.schema?.["~standard"].validate(data);
      const output = checked && "value" in checked && !checked.issues ? checked.value : data;
      return save.restore?.({ ...subject(slot), find }, output);
    }),
  };
}
