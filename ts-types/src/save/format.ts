// A save's text: `{ format, plugins: { [key]: { version, data, entities? } } }`.
import type { PluginSave, SavedEntity, SaveScope } from "../define/save.ts";
import { isPlainObject, StepwellError } from "../errors.ts";

const FORMAT = 1;

/** A section that this game has a plugin for. One of the engine's has no `save`: Rust checks its data. */
export interface Declared {
  readonly version: number;
  readonly scope: SaveScope;
  readonly save: PluginSave | undefined;
}

export interface Opened {
  /** The game's sections at their present versions, as the engine takes them. */
  readonly sections: string;
  /** The sections of plugins that are off, which go back into each write as they came. */
  readonly carried: readonly string[];
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function spellSection(
  key: string,
  version: number,
  data: string,
  entities?: readonly string[],
): string {
  const list = entities ? `,"entities":[${entities.join(",")}]` : "";
  return `${JSON.stringify(key)}:{"version":${version},"data":${data}${list}}`;
}

export const spellSave = (sections: readonly string[]): string =>
  `{"format":${FORMAT},"plugins":{${sections.join(",")}}}`;

export const EMPTY_SAVE = spellSave([]);

/** What a plugin's schema says of its data: the output, and whether it had to be waited for. */
export async function validate(save: PluginSave, data: unknown): Promise<[unknown, boolean]> {
  const pending = save.schema?.["~standard"].validate(data) ?? { value: data };
  const result = await pending;
  if (!result.issues) return [result.value, result !== pending];
  const faults = result.issues.slice(0, 3).map(({ path = [], message }) => {
    const place = Array.from(path, (part) => String(typeof part === "object" ? part.key : part)).join(".");
    return place ? `${place}: ${message}` : message;
  });
  throw new Error(faults.join("; "));
}

/** Migrates and checks every section, or throws with the cause. It touches no world. */
export async function openSave(
  text: string,
  whose: string,
  scope: SaveScope,
  declared: ReadonlyMap<string, Declared>,
): Promise<Opened> {
  const refuse = (code: string, fault: string, cause?: unknown) =>
    new StepwellError(code, `${whose} is refused, and left as it is: ${fault}`, { cause });
  const isVersion = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 1;

  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw refuse("save-damaged", `it is not JSON (${messageOf(error)})`, error);
  }
  if (!isPlainObject(parsed) || !isVersion(parsed.format)) throw refuse("save-damaged", "it names no format");
  if (parsed.format > FORMAT)
    throw refuse(
      "save-too-new",
      `it has format ${parsed.format}, and this stepwell ${FORMAT}. Update stepwell`,
    );
  if (!isPlainObject(parsed.plugins)) throw refuse("save-damaged", "it lists no plugins");

  const sections: [string, unknown][] = [];
  const carried: string[] = [];
  for (const [key, section] of Object.entries(parsed.plugins)) {
    const own = declared.get(key);
    if (own?.scope !== scope) {
      carried.push(`${JSON.stringify(key)}:${JSON.stringify(section)}`);
      continue;
    }
    const { version, entities = [], ...rest } = isPlainObject(section) ? section : {};
    if (!isVersion(version) || !("data" in rest) || !Array.isArray(entities))
      throw refuse("save-damaged", `its ${key} is not { version, data }`);
    if (version > own.version) {
      const fault = `its ${key} has version ${version}, and this game ${own.version}`;
      throw refuse("save-too-new", `${fault}. Run the release that wrote it, or a later one`);
    }
    let { data } = rest;
    if (own.save) {
      for (let next = version + 1; next <= own.version; next++) {
        try {
          data = await own.save.migrations![next](data, entities as SavedEntity[]);
        } catch (error) {
          throw refuse(
            "save-migration-failed",
            `migration ${next} of ${key} threw: ${messageOf(error)}`,
            error,
          );
        }
      }
      try {
        const [output, isAsync] = await validate(own.save, data);
        if (isAsync) data = output;
      } catch (error) {
        const isMigrated = version < own.version;
        const fault = `its ${key} fails its schema${isMigrated ? `, once migrated from version ${version}` : ""}`;
        throw refuse(
          isMigrated ? "save-migration-failed" : "save-damaged",
          `${fault}: ${messageOf(error)}`,
          error,
        );
      }
    }
    sections.push([key, { version: own.version, data: JSON.stringify(data) ?? "null", entities }]);
  }
  return { sections: JSON.stringify(Object.fromEntries(sections)), carried };
}
