import { statSync } from "node:fs";
import { resolve } from "node:path";
import { StepwellError } from "../../errors.ts";
import { defineCliCommand } from "../command.ts";
import { runGame, TIMEOUT_OPTION } from "../game-process.ts";
import { findScene } from "../scenes.ts";

export default defineCliCommand({
  usage: "<recording> [scene]",
  details:
    "It runs the recording with the game's code as it is now. simulate and room make one with --record.",
  options: {
    "build-id": { type: "string", value: "id", description: "The buildId of the room that made it" },
    timeout: TIMEOUT_OPTION,
  },
  run({ args: [typed, named], options }, context) {
    const recording = resolve(context.cwd, typed);
    if (!statSync(recording, { throwIfNoEntry: false })?.isFile())
      throw new StepwellError("no-recording", `${typed} is not a file: give one that --record wrote`);
    const { folder, scene } = findScene(context.cwd, named);
    const request = { scene, recording, buildId: options["build-id"] };
    return runGame("replay", request, { ...context, folder, timeoutSeconds: options.timeout });
  },
  print: ({ ticks, hash, complete, difference }) =>
    difference
      ? `${ticks} ticks agree, and then ${difference.message}`
      : `${complete ? "All" : "The recording is cut short. Its"} ${ticks} ticks agree.\nHash ${hash}`,
  failed: ({ difference }) => difference !== undefined,
});
