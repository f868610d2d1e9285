// What a game threw, in its author's own files and names.
import { stripVTControlCharacters } from "node:util";
import { describeValue, StepwellError } from "../../errors.ts";
import { fromGame, isInGame } from "./paths.ts";

const MOST_FRAMES = 5;

export function describeFailure(thrown: unknown): { code: string; message: string } {
  if (!(thrown instanceof Error))
    return { code: "game-failed", message: `the game threw ${describeValue(thrown)}` };
  const { system, stack = "" } = thrown as Error & { system?: string };
  const isOurs = thrown instanceof StepwellError;
  const all = stack.split("\n").filter((line) => /^\s+at /.test(line));
  // With no frame of the game's, only a library's can say where a bare error came from.
  const speaksForItself = isOurs || "plugin" in thrown;
  const frames = (all.some(isInGame) || speaksForItself ? all.filter(isInGame) : all).slice(0, MOST_FRAMES);
  const who = system && !thrown.message.includes(system) ? `${system} threw ` : "";
  const lines = [who + (isOurs ? thrown.message : String(thrown)), ...frames];
  return {
    code: isOurs ? thrown.code : "game-failed",
    message: fromGame(stripVTControlCharacters(lines.join("\n"))),
  };
}
