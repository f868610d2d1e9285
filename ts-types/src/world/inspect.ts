import type { WorldDump } from "../generated/bindings.ts";
import { storeOf, type World } from "./world.ts";

/** A world's plugins, traits and entities as JSON. Scratch traits are left out. */
export const dumpWorld = (world: World): WorldDump =>
  JSON.parse(storeOf("dumpWorld", world).call.dumpWorld()) as WorldDump;

/** A hash of the tick, the random state and every named trait. It is the same on every platform. */
export const hashWorld = (world: World): string => storeOf("hashWorld", world).call.hashWorld();
