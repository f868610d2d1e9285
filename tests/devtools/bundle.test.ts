import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildGlade } from "../views/site.ts";

/** One from each of the devtools' parts. */
const MARKS = [
  "stepwell-devtools",
  "Search entities",
  "stepwell-colliders",
  "Mean ms",
  "Not casting",
  "Latency each way",
  "stepwell-navmesh",
];

test.each([
  ["development", MARKS],
  ["production", []],
] as const)("a %s build of a game with <Devtools> has %j", async (mode, expected) => {
  using folder = await buildGlade(mode);
  const code = globSync(join(folder.path, "**/*.js"))
    .map((file) => readFileSync(file, "utf8"))
    .join();
  expect(code).toContain("stepwell-cast-bar");
  expect(MARKS.filter((mark) => code.includes(mark))).toEqual(expected);
});
