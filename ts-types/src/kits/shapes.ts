// What the tools' JSON files have in common, and their one reader.
import { z } from "../bundled/zod.ts";
import { isPlainObject, StepwellError } from "../errors.ts";

/** Of the registry, the lock and the journal. */
export const FORMAT = 1;

export const Name = z
  .string()
  .regex(/^[a-z][a-z\d-]{0,63}$/, "a name is up to 64 lower-case letters, digits and hyphens");
export const Version = z.int().positive();

const PART = /^(?!(?:con|prn|aux|nul|com\d|lpt\d|node_modules)(?:\.|$))\w(?:[\w.-]*\w)?$/i;

/** Means the same file on every system, and can neither climb nor name a hidden file. */
export const Path = z
  .string()
  .max(200)
  .refine((path) => path.split("/").every((part) => PART.test(part)), {
    abort: true,
    error: ({ input }) =>
      `${JSON.stringify(input)} is not a plain path inside the folder: write one like "src/spells/bolt.ts"`,
  });

export const KitPath = Path.refine(
  (path) => /^(?:src|public)\//.test(path) && !/^src\/game\.ts$/i.test(path),
  {
    error: ({ input }) =>
      `${JSON.stringify(input)} is not for a kit: use src/ or public/, and not src/game.ts`,
  },
);

export function parseJson(source: string, bytes: Uint8Array, code: string, fix: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    const problem = (cause as Error).message.replaceAll(/\s+/g, " ");
    throw new StepwellError(code, `${source} is not JSON in UTF-8 (${problem}): ${fix}`);
  }
}

/** Reads a file that carries a format version. */
export function parseStored<Value>(
  shape: z.ZodType<Value>,
  { source, bytes, code, fix }: { source: string; bytes: Uint8Array; code: string; fix: string },
): Value {
  const json = parseJson(source, bytes, code, fix);
  if (isPlainObject(json) && typeof json.format === "number" && json.format > FORMAT) {
    const message = `${source} has format ${json.format}, and this Stepwell reads up to ${FORMAT}: run \`npm install stepwell@latest\``;
    throw new StepwellError("newer-format", message);
  }
  const { data, error } = shape.safeParse(json);
  if (!error) return data;
  const [issue] = error.issues;
  const { message } = issue.code === "invalid_key" ? issue.issues[0] : issue;
  throw new StepwellError(code, `${source}, at ${issue.path.join(".") || "the top"}: ${message}; ${fix}`);
}

/** An object by name, read as a map so that no name can mean a property of every object. */
export const mapOf = <Value>(key: z.ZodType<string, string>, value: z.ZodType<Value>) =>
  z.record(key, value).transform((record) => new Map(Object.entries(record)));

/** JSON in a steady order, so that a change is a small diff. */
export function formatStored(value: object): string {
  const sorted = (_: string, each: unknown) =>
    each instanceof Map ? Object.fromEntries([...each].sort(([a], [b]) => (a < b ? -1 : 1))) : each;
  return `${JSON.stringify({ format: FORMAT, ...value }, sorted, 2)}\n`;
}
