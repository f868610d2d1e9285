// From the words after a command to its arguments and options, and from those to its help.
import { parseArgs } from "node:util";
import { StepwellError } from "../errors.ts";
import type { Command, Option, Options } from "./command.ts";

const SHARED: Options = {
  json: { type: "boolean", description: "Print the result, or the error, as JSON" },
  help: { type: "boolean", description: "Print this" },
};

const optionsOf = (command: Command) => Object.entries({ ...command.options, ...SHARED });

export const usageError = (message: string) => new StepwellError("usage", message);

export function helpOf(name: string, summary: string, command: Command): string {
  const rows = optionsOf(command).map(([key, { type, value = type, description, default: usual }]) => [
    `--${key}${type === "boolean" ? "" : ` <${value}>`}`,
    usual === undefined ? description : `${description} (default: ${usual})`,
  ]);
  const width = Math.max(...rows.map(([flag]) => flag.length)) + 2;
  return [
    ["Usage: stepwell", name, command.usage, "[options]"].filter(Boolean).join(" "),
    `${summary}.`,
    command.details,
    rows.map(([flag, description]) => `  ${flag.padEnd(width)}${description}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function readValue(key: string, option: Option, given: string | boolean | undefined) {
  if (option.type === "boolean") return given ?? option.default ?? false;
  if (option.type === "string" || given === undefined) return given ?? option.default;
  if (/^\d{1,15}$/.test(given as string)) return Number(given);
  throw usageError(`--${key} needs a whole number, such as --${key} ${option.default ?? 1}, not "${given}"`);
}

function split(name: string, options: [string, Option][], args: string[]) {
  const shapes = options.map(
    ([key, { type, multiple = false }]) =>
      [key, { type: type === "boolean" ? type : "string", multiple }] as const,
  );
  try {
    return parseArgs({
      args,
      options: Object.fromEntries(shapes),
      allowPositionals: true,
      allowNegative: true,
    });
  } catch (error) {
    const [cause] = (error as Error).message.split(/\.\s/);
    throw usageError(`${cause}: stepwell ${name} takes ${options.map(([key]) => `--${key}`).join(", ")}`);
  }
}

export function readArguments(name: string, command: Command, words: string[]) {
  const options = optionsOf(command);
  const { values, positionals: args } = split(name, options, words);
  const places = command.usage?.split(" ") ?? [];
  const line = ["stepwell", name, ...places].join(" ");
  const missing = places.slice(args.length).find((place) => !place.startsWith("["));
  if (missing) throw usageError(`${missing} is missing: write ${line}`);
  if (args.length > places.length && !places.at(-1)?.includes("...")) {
    throw usageError(`"${args[places.length]}" is one argument too many: write ${line}`);
  }
  const read = options.map(([key, option]) => [
    key,
    option.multiple
      ? [values[key] ?? []].flat().map((each) => readValue(key, option, each))
      : readValue(key, option, values[key] as string | boolean | undefined),
  ]);
  return { args, options: Object.fromEntries(read) as Parameters<Command["run"]>[0]["options"] };
}
