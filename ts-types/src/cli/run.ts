// Runs one command. Only its result goes to stdout; progress, a game's logs and errors go to stderr.
import { StepwellError } from "../errors.ts";
import { helpOf, readArguments, usageError } from "./arguments.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { ProgressLine } from "./progress.ts";

/** These speak of kits that are behind themselves, or are about no game yet. */
const WITHOUT_NOTICE = ["create", "update", "check", "mcp"];

async function printKitsNotice(): Promise<void> {
  const { kitsNotice } = await import("../kits/behind.ts");
  const notice = await kitsNotice(process.cwd());
  if (notice) console.error(notice);
}

async function perform(command: Command, given: Parameters<Command["run"]>[0]): Promise<unknown> {
  using line = new ProgressLine();
  return await command.run(given, {
    cwd: process.cwd(),
    progress: (text) => line.set(text),
    log(text) {
      line.erase();
      process.stderr.write(text);
    },
    signal: new AbortController().signal,
  });
}

function report(name: string, thrown: unknown, json: boolean): number {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { code = "internal", message } = error as { code?: string; message: string };
  if (json) console.log(JSON.stringify({ error: { code, message } }));
  else
    console.error(
      `stepwell ${name}: ${error instanceof StepwellError || "syscall" in error ? message : error.stack}`,
    );
  return code === "usage" ? 2 : 1;
}

/** Gives the exit code: 0, 1 for a failure, or 2 for a command that was not understood. */
export async function runCommand(name: string, words: string[]): Promise<number> {
  const flags = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  const json = flags.includes("--json");
  try {
    if (!Object.hasOwn(COMMANDS, name)) {
      throw usageError(`there is no such command: write one of ${Object.keys(COMMANDS).join(", ")}`);
    }
    const { default: command } = await COMMANDS[name].load();
    if (flags.includes("--help") || flags.includes("-h")) {
      console.log(helpOf(name, COMMANDS[name].summary, command));
      return 0;
    }
    const given = readArguments(name, command, words);
    if (!WITHOUT_NOTICE.includes(name)) await printKitsNotice();
    const result = await perform(command, given);
    const text = json ? JSON.stringify(result) : command.print(result);
    if (text) console.log(text);
    return command.failed?.(result) ? 1 : 0;
  } catch (error) {
    return report(name, error, json);
  }
}
