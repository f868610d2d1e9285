import { CHECK_TICKS, checkGame, CHECKS } from "../check.ts";
import { defineCliCommand } from "../command.ts";
import { TIMEOUT_OPTION } from "../game-process.ts";

export default defineCliCommand({
  usage: "[scene]",
  details: "With no scene it checks each one in src/scenes.",
  options: {
    skip: {
      type: "string",
      multiple: true,
      value: "check",
      description: `Leave out any of ${CHECKS.join(", ")}`,
    },
    ticks: { type: "number", default: CHECK_TICKS, description: "How long a bot plays, for determinism" },
    timeout: TIMEOUT_OPTION,
  },
  run: ({ args: [scene], options: { skip, ticks, timeout } }, context) =>
    checkGame(
      { scene, skip: skip.flatMap((list) => list.split(",")), ticks, timeoutSeconds: timeout },
      context,
    ),
  print: ({ checks }) =>
    checks
      .flatMap(({ name, status, problems }) => [
        `${name.padEnd(13)}${status}`,
        ...problems.map((text) => text.replaceAll(/^/gm, "  ")),
      ])
      .join("\n"),
  failed: ({ ok }) => !ok,
});
