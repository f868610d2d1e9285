import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeEntity, simulate } from "../../dist/cli/simulation.js";
import { orchard, SCENE, smallGame } from "./program.ts";

test("it prints the dump, the profile and the hash, and the same seed gives the same hash", async () => {
  const game = smallGame();
  const result = await game.json("simulate", "--ticks", "90", "--seed", "7", "--bots", "3");
  expect(result).toMatchObject({
    scene: "src/scenes/grove.ts",
    ticks: 90,
    seed: 7,
    dump: { tick: 90 },
    profile: { ticks: 90 },
  });
  expect(result.dump.plugins[2]).toMatchObject({
    description: "Fills baskets.",
    source: "src/orchard.plugin.ts",
  });
  const pickers = result.dump.entities.slice(1);
  expect(pickers).toMatchObject(
    result.bots.map(({ id }: { id: number }) => ({ id, traits: { basket: { apples: 90 } } })),
  );
  expect(new Set(pickers.map((each: never) => JSON.stringify(each["traits"]["core.transform"]))).size).toBe(
    3,
  );

  const { stdout, status } = await game.stepwell("simulate", "Grove", "--ticks=90", "--seed=7", "--bots=3");
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /orchard \(src\/orchard.plugin.ts\): Fills baskets[^]*basket {"apples":90}[^]*\d  orchard\.pick/,
  );
  expect(stdout).toContain(`Hash ${result.hash}`);
  const other = await game.json("simulate", "--ticks", "90", "--bots", "3", "--no-dump");
  expect([other.hash === result.hash, other.dump]).toEqual([false, undefined]);
});

test("with latency each bot plays from a page of her own, through the game's bot", async () => {
  const game = smallGame({
    "src/bot.ts": `import { sendInput } from "stepwell";
      import type { Bot } from "stepwell/testing";
      export default ({ character, index }: Bot) => sendInput(character, { move: [index ? 1 : -1, 0] });`,
  });
  const options = { ticks: 180, bots: 2, latencyMs: 100, jitterMs: 10 };
  const { bots, dump, hash } = await simulate(options, { cwd: game.folder });
  expect(bots.map(({ corrections, bytesReceived }) => [corrections, bytesReceived! > 0])).toEqual([
    [0, true],
    [0, true],
  ]);
  const xs = bots.map(
    ({ id }) =>
      (dump.entities.find((each) => each.id === id)!.traits["core.transform"].position as number[])[0],
  );
  expect([xs[0] < -8, xs[1] > 8]).toEqual([true, true]);
  expect((await simulate(options, { cwd: game.folder })).hash).toBe(hash);
});

test("a game loads as written: TSX, enums, aliases, styles, assets, env, BOM and CRLF", async () => {
  const game = smallGame({
    "vite.config.ts": `export default { resolve: { alias: { "@": import.meta.dirname + "/src" } } };`,
    ".env": "VITE_APPLES=12",
    "src/style.css": "body { color: red }",
    "src/hud.module.css": ".bar { color: red }",
    "src/bark.png": "PNG",
    "src/apple.glb": "glTF",
    "src/level.json": `{ "height": 4 }`,
    "src/kinds/index.ts": "export enum Kind { Oak, Apple }",
    "src/scenes/meadow.tsx": `\uFEFFimport { Entity } from "stepwell/react";
      import { BasketTrait } from "@/orchard.plugin";
      import { Kind } from "../kinds";
      import level from "../level.json";
      import model from "../apple.glb?url";
      import styles from "../hud.module.css";
      import "../style.css";
      import "../bark.png";
      const apples = import.meta.env.DEV && styles.bar && model.endsWith(".glb") ? Number(import.meta.env.VITE_APPLES) : 0;
      export const Meadow = () => <Entity name="tree" position={[Kind.Apple, level.height, 0]} traits={[BasketTrait({ apples })]} />;
    `.replaceAll("\n", "\r\n"),
  });
  const tree = await describeEntity(
    { scene: "scenes/meadow.tsx", entity: "tree", ticks: 1 },
    { cwd: join(game.folder, "src") },
  );
  expect(tree.traits).toMatchObject({ basket: { apples: 13 }, "core.transform": { position: [1, 4, 0] } });
  expect(tree.plugins[2]).toMatchObject({ source: "src/orchard.plugin.ts", traits: ["basket"] });
  const { error } = await game.json("simulate", "meadow", "--ticks", "0", "--entity", "oak");
  expect(error.message).toBe(
    "there is no entity oak at tick 0: give an id from the dump, or one of the names tree",
  );
});

test("what a game prints goes to stderr, and a timer that it leaves holds nothing up", async () => {
  const noise = `console.log("{ not json"); process.stdout.write("x".repeat(9000)); setInterval(() => {}, 50);`;
  const { stdout, stderr } = await smallGame({ "src/orchard.plugin.ts": orchard(noise) }).stepwell(
    "simulate",
    "--ticks",
    "50",
    "--json",
  );
  expect(JSON.parse(stdout).logs).toBe("x".repeat(8000));
  expect(stderr.match(/{ not json/g)).toHaveLength(50);
});

test.for([
  [
    "throws",
    `if (world.tick === 3) throw new RangeError("worm");`,
    "game-failed",
    /^orchard\.pick threw RangeError: worm\n +at .*pick \(src\/orchard\.plugin\.ts:5:\d+\)$/,
  ],
  ["throws no error", `throw "worm";`, "game-failed", /^the game threw "worm"/],
  ["rejects", `void Promise.reject(new Error("late worm"));`, "game-failed", /late worm/],
  ["exits", "process.exit(0);", "game-failed", /exited with code 0: look in its log/],
  ["misuses the engine", "world.step();", "nested-step", /orchard\.pick/],
  ["does not parse", "const = ;", "game-failed", /src\/orchard\.plugin\.ts:5:/],
  ["imports what is not there", `} import "./gone"; {`, "game-failed", /\.\/gone.*src\/orchard\.plugin\.ts/],
] as const)("a game that %s fails with the cause", async ([, body, code, message]) => {
  const { status, stdout } = await smallGame({ "src/orchard.plugin.ts": orchard(body) }).stepwell(
    "simulate",
    "--json",
  );
  expect(JSON.parse(stdout).error).toEqual({ code, message: expect.stringMatching(message) });
  expect(status).toBe(1);
});

test("a game that loops forever is stopped, and the loop is named", async () => {
  const game = smallGame({ "src/orchard.plugin.ts": orchard("while (world.tick > 2);") });
  const { stdout, stderr } = await game.stepwell("simulate", "--timeout", "2", "--json");
  expect(JSON.parse(stdout).error).toEqual({
    code: "game-hung",
    message: expect.stringContaining(
      "no progress for 2 s, and was stopped; it was in pick (src/orchard.plugin.ts)",
    ),
  });
  expect(stderr).toMatch(/^(Loading the game|Tick \d of 600)$/m);
});

test("a game that waits forever is stopped too, and a caller can stop any", async () => {
  const game = smallGame({
    "src/scenes/grove.ts": `${SCENE}await new Promise(() => setInterval(() => {}, 50));`,
  });
  expect((await game.json("simulate", "--timeout", "1")).error.code).toBe("game-hung");
  const stopping = new AbortController();
  const context = { cwd: game.folder, signal: stopping.signal, progress: () => stopping.abort() };
  await expect(simulate({ timeoutSeconds: 3600 }, context)).rejects.toThrow("aborted");
});

test("what cannot be run is refused with the fix", async () => {
  const game = smallGame({
    "src/scenes/cave.ts": SCENE,
    "src/scenes/cave.test.ts": "",
    "src/idle.ts": "export {};",
  });
  const refusal = (options: object) => simulate(options, { cwd: game.folder }).then(String, String);
  const choice = "name one of src/scenes/cave.ts, src/scenes/grove.ts";
  expect(await refusal({})).toContain(`src/scenes holds 2 scenes: ${choice}`);
  expect(await refusal({ scene: "caves" })).toContain(`there is no scene caves: ${choice}`);
  expect(await refusal({ scene: "cave", bots: 5000 })).toContain(
    "bots needs a whole number from 0 to 1000, not 5000",
  );
  expect(await refusal({ scene: "cave", bot: "ai.ts" })).toContain("there is no file ai.ts");
  expect(await refusal({ scene: "cave", bot: "src/idle.ts" })).toContain(
    "src/idle.ts has no default function: write export default",
  );
  game.write({ "src/game.ts": "export const list = [];", "src/scenes/cave.ts": "export {};" });
  expect(await refusal({ scene: "cave" })).toContain("exports plugins: write export const plugins");
  rmSync(join(game.folder, "node_modules"), { recursive: true });
  expect(await refusal({ scene: "cave" })).toContain(
    "this game has no stepwell installed: run `npm install`",
  );
});
