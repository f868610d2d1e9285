// Which of a host's calls a recording holds, and their arguments as text.
import type { Exports } from "../generated/glue.ts";

export type Name = keyof Exports;

/** They change nothing that a later tick can see. A call that is not listed here is recorded. */
const READS = new Set<string>([
  "actionBindings",
  "canSpend",
  "checkHeld",
  "colliderTriangles",
  "countItem",
  "countPartings",
  "describeEntity",
  "drawMatrices",
  "drawPose",
  "dumpWorld",
  "eventSerial",
  "eventsSince",
  "findCommand",
  "findNearest",
  "findSlot",
  "findWithin",
  "firstCharacter",
  "granted",
  "hashWorld",
  "hasStat",
  "isHeld",
  "listHolders",
  "nextSavePiece",
  "querySlots",
  "readAvailable",
  "readCooldown",
  "readEvents",
  "readHeld",
  "readMachine",
  "readProfile",
  "readRoundClock",
  "readSpeed",
  "readStat",
  "readStatBase",
  "readWallet",
  "rememberPoses",
  "requirePlugin",
  "sampleTrack",
  "setProfiling",
  "takeInEngineEvent",
  "takeInEngineTrait",
  "takeInEvent",
  "takeInQuery",
  "takeInTrait",
  "takeOutcomes",
  "takeTrail",
  "wasPressed",
] satisfies Name[]);

/** They change nothing but when the physics scene catches up with its traits. */
export const LOOKS = new Set<string>(["castRay", "castShape", "findOverlaps"] satisfies Name[]);

/** Which argument is a trait's id, in the calls that take one. */
export const TRAIT_ARGUMENT: Partial<Record<Name, number>> = {
  announceAdded: 1,
  attach: 1,
  detach: 1,
  listen: 1,
  patch: 1,
  registerStatField: 1,
  remove: 1,
  unlisten: 0,
};

/** The room notes its own deeds, so no frame, credential or token is ever recorded. */
const NOT_THE_HOSTS = /^(room|page|record|playback)[A-Z]|^(open|close|create|destroy)(Room|Page|World)$/;

export const isRecorded = (name: string): boolean =>
  !READS.has(name) && !LOOKS.has(name) && !NOT_THE_HOSTS.test(name) && name !== "step";

/** The host's functions are numbered from here, apart from those that the plugins register in every run. */
export const HOST_CALLBACKS = 2 ** 30;

const ARRAYS = new Map(
  [Float64Array, Float32Array, Uint32Array, Int32Array, Uint8Array].map((kind) => [kind.name, kind]),
);

function pack(_: string, value: unknown): unknown {
  if (Object.is(value, -0)) return { $: "-0" };
  if (typeof value === "number" && !Number.isFinite(value)) return { $: String(value) };
  if (ArrayBuffer.isView(value)) return { $: value.constructor.name, of: Array.from(value as Uint8Array) };
  return value;
}

function unpack(_: string, value: { $?: string; of?: number[] } | null): unknown {
  if (typeof value?.$ !== "string") return value ?? undefined;
  return value.of ? new (ARRAYS.get(value.$) ?? Float64Array)(value.of) : Number(value.$);
}

export const argumentsToText = (parameters: readonly unknown[]): string => JSON.stringify(parameters, pack);
export const argumentsFromText = (text: string) => JSON.parse(text, unpack) as unknown[];
