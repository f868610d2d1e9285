// What surrounds each call of an author's function.
import { StepwellError } from "../errors.ts";

export function synchronous<Result>(name: string, result: Result): Result {
  if (!(result instanceof Promise)) return result;
  throw new StepwellError(
    "async-function",
    `${name} returned a promise, and the engine cannot wait: remove \`async\``,
  );
}

/** Names the function at fault on the author's own error, as `error.system` and at the end of its stack. */
export function blame(error: unknown, system: string): unknown {
  if (error instanceof Object && !("system" in error)) {
    Reflect.set(error, "system", system);
    if (error instanceof Error) Reflect.set(error, "stack", `${error.stack}\n    in ${system}`);
  }
  return error;
}
