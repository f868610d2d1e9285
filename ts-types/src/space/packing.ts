// Hands a shape to Rust without spelling its long lists of numbers as JSON.
import { isPlainObject, wrongArgument } from "../errors.ts";
import { toJson } from "../world/json.ts";

const NO_NUMBERS = new Float64Array(0);
const LISTS = ["positions", "indices", "heights"];
/** Rust refuses a shape that is nested deeper, so packing need not follow it. */
const MOST_NESTING = 64;

const isNumbers = (list: unknown): list is ArrayLike<number> =>
  Array.isArray(list)
    ? list.every((item) => typeof item === "number")
    : ArrayBuffer.isView(list) && "length" in list;

/** An object that holds a `shape`, as JSON, and beside it the shape's lists of numbers in one array. */
export function packShape(call: string, owner: object): [json: string, packed: Float64Array] {
  if (!isPlainObject(owner)) throw wrongArgument(call, "an object with a shape", owner);
  const lists: ArrayLike<number>[] = [];
  let total = 0;

  function outline(holder: unknown, depth: number): unknown {
    if (!isPlainObject(holder) || !isPlainObject(holder.shape) || depth > MOST_NESTING) return holder;
    const shape = { ...holder.shape };
    for (const name of LISTS) {
      const list = shape[name];
      if (!isNumbers(list)) continue;
      shape[name] = { start: total, length: list.length };
      total += list.length;
      lists.push(list);
    }
    if (Array.isArray(shape.parts)) shape.parts = shape.parts.map((part) => outline(part, depth + 1));
    return { ...holder, shape };
  }

  const json = toJson(undefined, outline(owner, 0));
  const packed = total === 0 ? NO_NUMBERS : new Float64Array(total);
  let start = 0;
  for (const list of lists) {
    packed.set(list, start);
    start += list.length;
  }
  return [json, packed];
}
