// The process's named definitions. Worlds share them, so none is ever removed.
import { StepwellError, wrongArgument } from "../errors.ts";
import type { Schema } from "../generated/bindings.ts";

interface Site {
  file: string;
  /** What a development server adds to the file's URL each time that it evaluates it again. */
  query: string;
  position: string;
}

interface Registered {
  definition: unknown;
  schema: Schema;
  site: Site;
  turn: object;
}

/** One for each stretch of synchronous code, such as the evaluation of a file. */
let turn: object | undefined;

function currentTurn(): object {
  if (!turn) void Promise.resolve().then(() => (turn = undefined));
  return (turn ??= {});
}

/** V8's `at name (file:1:2)` or `at file:1:2`, or Firefox's and Safari's `name@file:1:2`. A path may hold brackets. */
const FRAME = /^(?: +at (?:[^/\\\n]*? \(|async )?|[^@/\n]*@)(.+?)(\?.*?)?:(\d+:\d+)\)?$/m;

export function callSite(callee: (...parameters: never) => unknown): Site {
  const trace = { stack: "" };
  Error.captureStackTrace(trace, callee);
  const frame = FRAME.exec(trace.stack);
  const [, file = "an unknown file", query = "", position = ""] = frame ?? [];
  return { file, query, position };
}

export function checkName(call: string, name: unknown): asserts name is string {
  if (typeof name !== "string" || name.trim() !== name || name === "" || name.length > 200) {
    throw wrongArgument(call, "a name of 1 to 200 characters, with no space at either end", name);
  }
}

export class Registry<Definition> {
  /** Counts the definitions that a later evaluation has replaced with other fields. */
  changes = 0;
  readonly #noun: string;
  readonly #entries = new Map<string, Registered & { definition: Definition }>();

  constructor(noun: string) {
    this.#noun = noun;
  }

  /** Files a definition under its name. Only a later evaluation of the same file may do so again. */
  define(callee: (...parameters: never) => unknown, schema: Schema, make: () => Definition): Definition {
    const [site, now, first] = [callSite(callee), currentTurn(), this.#entries.get(schema.name)];
    const rerun = first?.site.position === site.position && first.turn !== now;
    if (first && !(first.site.file === site.file && (first.site.query !== site.query || rerun))) {
      const [one, other] = [first.site, site].map(({ file, position }) => `${file}:${position}`);
      const message = `two ${this.#noun}s are named "${schema.name}", in ${one} and ${other}: rename one`;
      throw new StepwellError("defined-twice", message);
    }
    const unchanged = first && JSON.stringify(first.schema) === JSON.stringify(schema);
    if (first && !unchanged) this.changes++;
    const definition = unchanged ? first.definition : make();
    this.#entries.set(schema.name, { definition, schema, site, turn: now });
    return definition;
  }

  get(name: string): Definition | undefined {
    return this.#entries.get(name)?.definition;
  }

  schemas(): Schema[] {
    return Array.from(this.#entries.values(), ({ schema }) => schema);
  }
}
