// Placing, moving and hastening characters.
import type { CharacterOptions, CharacterSpawnProps } from "../define/plugin.ts";
import type { VectorLike } from "../define/values.ts";
import { checkKeys, wrongArgument } from "../errors.ts";
import type { Moved } from "../generated/bindings.ts";
import type * as handles from "../generated/handles.ts";
import { numberOf, vectorOf } from "../define/arguments.ts";
import type { Entity, EntityWith } from "../world/entity.ts";
import { toJson } from "../world/json.ts";
import type { Store } from "../world/store.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";

/** An entity that is known to hold a character's traits. */
export type Character = EntityWith<
  (typeof handles)[
    | "CharacterTrait"
    | "CharacterPoseTrait"
    | "RidingTrait"
    | "SpeedModifiersTrait"
    | "TransformTrait"
    | "VelocityTrait"]
>;

function spawn(call: "placeCharacter" | "spawnCharacter" | "addSpawnPoint", world: World, props: unknown) {
  const store = storeOf(call, world);
  return store.entityAt(store.call[call](toJson(store, props))) as Entity;
}

/**
 * Places a player's character, and runs each plugin's `onCharacterSpawn` with `props`. With no `position`
 * she is at the next spawn point, or else at the origin.
 */
export const placeCharacter = (world: World, props: CharacterSpawnProps = {}) =>
  spawn("placeCharacter", world, props) as Character;

/** Spawns a character that no player drives. No `onCharacterSpawn` runs for her. */
export const spawnCharacter = (
  world: World,
  props: Pick<CharacterSpawnProps, keyof CharacterOptions | "position" | "rotation"> = {},
) => spawn("spawnCharacter", world, props) as Character;

/** Marks where players' characters appear, and with which props. Several points take turns. */
export const addSpawnPoint = (world: World, props: CharacterSpawnProps = {}) =>
  spawn("addSpawnPoint", world, props) as EntityWith<typeof handles.TransformTrait>;

/** Places a player's character as a room does: at the next spawn point, with that point's props. */
export function admitCharacter(world: World): Character {
  const store = storeOf("admitCharacter", world);
  return store.entityAt(store.call.admitCharacter()) as Entity as Character;
}

/** Stands her at a spawn point, or with none where she was first placed, at rest. */
export function returnToSpawn(character: Entity): void {
  storeOf("returnToSpawn", character).call.returnToSpawn(slotOf("returnToSpawn", character));
}

function moved(store: Store, obstacle: number): Moved {
  const { answer } = store.memory;
  return {
    displacement: { x: answer[0], y: answer[1], z: answer[2] },
    normal: { x: answer[3], y: answer[4], z: answer[5] },
    grounded: answer[6] === 1,
    obstacle: store.entityOrNone(obstacle),
  };
}

export interface CharacterMove {
  /** Metres a second along world x and z. */
  readonly velocity?: readonly number[];
  readonly jump?: boolean;
}

/** Moves her through one tick at once, with gravity, in place of the move that her input would make next. */
export function moveCharacter(character: Entity, move: CharacterMove = {}): Moved {
  const store = storeOf("moveCharacter", character);
  checkKeys("moveCharacter", move, ["velocity", "jump"]);
  const { velocity = [0, 0], jump = false } = move;
  if (velocity?.length !== 2 || typeof velocity[0] !== "number" || typeof velocity[1] !== "number") {
    throw wrongArgument("moveCharacter's velocity", "two numbers, [x, z]", velocity);
  }
  return moved(
    store,
    store.call.moveCharacter(slotOf("moveCharacter", character), velocity[0], velocity[1], jump),
  );
}

/** Moves her by `displacement` at once, on top of her own movement: along walls, up steps and slopes. */
export function moveAndSlide(character: Entity, displacement: VectorLike): Moved {
  const store = storeOf("moveAndSlide", character);
  const { x, y, z } = vectorOf("moveAndSlide", "displacement", displacement);
  return moved(store, store.call.moveAndSlide(slotOf("moveAndSlide", character), x, y, z));
}

export interface SpeedModifierOptions {
  /** Names it. It replaces any modifier of hers that has the same source. */
  readonly source: string;
  /** 0.5 halves her speed, and 0 roots her. */
  readonly factor: number;
  /** Without it, the modifier lasts until it is removed. */
  readonly seconds?: number;
}

/** Multiplies her speed, from her next move. */
export function addSpeedModifier(character: Entity, modifier: SpeedModifierOptions): void {
  const store = storeOf("addSpeedModifier", character);
  checkKeys("addSpeedModifier", modifier, ["source", "factor", "seconds"]);
  const { source, factor, seconds = Infinity } = modifier;
  if (typeof source !== "string") throw wrongArgument("addSpeedModifier's source", "a name", source);
  store.call.addSpeedModifier(
    slotOf("addSpeedModifier", character),
    source,
    numberOf("addSpeedModifier", "factor", factor),
    numberOf("addSpeedModifier", "seconds", seconds),
  );
}

export function removeSpeedModifier(character: Entity, source: string): void {
  if (typeof source !== "string") throw wrongArgument("removeSpeedModifier", "the name of a source", source);
  storeOf("removeSpeedModifier", character).call.removeSpeedModifier(
    slotOf("removeSpeedModifier", character),
    source,
  );
}

/** Her speed with every modifier applied. */
export const readSpeed = (character: Entity): number =>
  storeOf("readSpeed", character).call.readSpeed(slotOf("readSpeed", character));
