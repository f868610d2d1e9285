/** Anything that the engine refuses. The message says what is wrong, then what to write. */
export class StepwellError extends Error {
  override name = "StepwellError";
  /** Stable between releases, for programs to match: `"dead-entity"`, `"missing-plugin"`. */
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** A value in a few words, for the end of a message. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "function") return value.name ? `the function ${value.name}` : "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return "a list";
  if (typeof value !== "object" || value === null) return String(value);
  return isPlainObject(value) ? "an object" : `an instance of ${value.constructor.name}`;
}

export function wrongArgument(call: string, wanted: string, given: unknown): StepwellError {
  return new StepwellError("wrong-argument", `${call} needs ${wanted}, not ${describeValue(given)}`);
}

/** Whether a value was written as `{ … }`, in this realm or another. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Refuses anything but an object with the given keys, so that a misspelt option is never ignored. */
export function checkKeys(place: string, value: unknown, known: readonly string[]): void {
  if (!isPlainObject(value)) throw wrongArgument(place, "an object", value);
  for (const key in value) {
    if (!known.includes(key)) {
      throw new StepwellError("unknown-field", `${place} has no "${key}": it takes ${known.join(", ")}`);
    }
  }
}
