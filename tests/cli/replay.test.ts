import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { orchard, smallGame } from "./program.ts";

test("a recording verifies until the game's code changes, and then names the tick", async () => {
  const game = smallGame();
  const { hash } = await game.json(
    "simulate",
    "--ticks",
    "200",
    "--bots",
    "2",
    "--latency",
    "40",
    "--record",
    "runs/a.rec",
  );
  expect(await game.json("replay", "runs/a.rec")).toEqual({ ticks: 200, hash, complete: true });

  const whole = readFileSync(join(game.folder, "runs/a.rec"));
  writeFileSync(join(game.folder, "cut.rec"), whole.subarray(0, -40));
  expect(await game.stepwell("replay", "cut.rec")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("cut short"),
  });

  game.write({ "src/orchard.plugin.ts": orchard("if (world.tick === 150) world.spawn(BasketTrait);") });
  expect(await game.stepwell("replay", "runs/a.rec")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^149 ticks agree, and then .* on tick 150/),
  });
});

test("a served room is recorded, under its build id", async () => {
  const game = smallGame({ "src/room.ts": `export default { buildId: "v7" };` });
  const { child, ended } = await game.room("--production", "--record", "runs");
  child.kill("SIGTERM");
  await ended;
  const [file, ...others] = readdirSync(join(game.folder, "runs"));
  expect(others).toEqual([]);
  expect((await game.json("replay", `runs/${file}`)).error.code).toBe("build-differs");
  expect(await game.json("replay", `runs/${file}`, "--build-id", "v7")).toMatchObject({ complete: true });
});

test("what is no recording is refused, and --record overwrites nothing", async () => {
  const game = smallGame();
  expect((await game.json("replay", "src")).error.code).toBe("no-recording");
  expect((await game.json("replay", "src/game.ts")).error.code).toBe("not-a-recording");
  expect((await game.json("simulate", "--record", "src/orchard.plugin.ts")).error.code).toBe("path-taken");
  expect(readFileSync(join(game.folder, "src/orchard.plugin.ts"), "utf8")).toBe(orchard());
});
