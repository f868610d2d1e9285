// Reads plain arguments. Only their types are checked here; Rust judges their values.
import { wrongArgument } from "../errors.ts";
import type { Vec3, VectorLike } from "./values.ts";

export function vectorOf(call: string, field: string, given: VectorLike): Vec3 {
  const vector =
    Array.isArray(given) && given.length === 3 ? { x: given[0], y: given[1], z: given[2] } : (given as Vec3);
  if (typeof vector?.x === "number" && typeof vector.y === "number" && typeof vector.z === "number")
    return vector;
  throw wrongArgument(`${call}'s ${field}`, "three numbers, [x, y, z] or { x, y, z }", given);
}

export function numberOf(call: string, field: string, given: number): number {
  if (typeof given === "number") return given;
  throw wrongArgument(`${call}'s ${field}`, "a number", given);
}

export function textOf(call: string, field: string, given: string): string {
  if (typeof given === "string") return given;
  throw wrongArgument(`${call}'s ${field}`, "a string", given);
}

export const rangeOf = (call: string, { range = Infinity }: { readonly range?: number }): number =>
  numberOf(call, "range", range);
