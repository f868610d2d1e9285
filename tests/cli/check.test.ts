import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_MS, packedGame } from "../templates/packed.ts";
import { orchard, Project, SCENE, smallGame } from "./program.ts";

const failed = (name: string, problem: RegExp) => ({
  name,
  status: "failed",
  problems: [expect.stringMatching(problem)],
});

test("a template's types and lint fail together, each with its place", { timeout: INSTALL_MS }, async () => {
  const game = new Project(await packedGame("arena")).write({
    "src/shield.ts": `import { defineTrait } from "stepwell";\nexport const Shield = defineTrait("shield");\n`,
  });
  appendFileSync(join(game.folder, "src/shield.ts"), `export const strength: number = "ten";\n`);
  const { status, stdout } = await game.stepwell("check", "--skip", "composition,determinism");
  expect(stdout).toMatch(
    /^types +failed\n  src\/shield\.ts:3:\d+ TS2322[^]*lint +failed\n  src\/shield\.ts:2:\d+.*ShieldTrait[^]*composition +skipped/,
  );
  expect(status).toBe(1);
});

const SKIP = ["--skip", "types", "--skip", "lint"];

test("each scene is composed, and one that lacks a plugin gets the line to add", async () => {
  const game = smallGame({
    "src/scenes/range.ts": `import { weapons } from "stepwell/weapons"; export const plugins = [weapons()];`,
  });
  const { ok, checks } = await game.json("check", ...SKIP);
  expect([ok, ...checks.slice(2, 4)]).toEqual([
    false,
    failed("composition", /^src\/scenes\/range\.ts: .*add behaviours\(\) to plugins/),
    { name: "determinism", status: "skipped", problems: [] },
  ]);
  expect(await game.stepwell("check", "grove", "--ticks", "30", ...SKIP)).toMatchObject({ status: 0 });
});

test("a level that a page builds otherwise than its room does not compose", async () => {
  const game = smallGame({ "src/scenes/grove.ts": SCENE.replace("[200,", "[200 + Math.random() * 50,") });
  expect((await game.json("check", ...SKIP)).checks[2]).toEqual(
    failed("composition", /^src\/scenes\/grove\.ts: /),
  );
});

test("a system that is not deterministic is named", async () => {
  const luck = "world.query(BasketTrait).updateEach(([basket]) => void (basket.apples += Math.random()));";
  const { checks } = await smallGame({ "src/orchard.plugin.ts": orchard(luck) }).json("check", ...SKIP);
  expect(checks[3]).toEqual(failed("determinism", /orchard\.pick is not deterministic.*random\(world\)/));
});

test("a kit that is behind fails, with the command that updates it", async () => {
  const versions = [{ version: 1, changelog: "First.", description: "Pears.", files: ["src/pear.ts"] }];
  const shelf = () => ({ "../shelf/registry.json": JSON.stringify({ format: 1, kits: { pear: versions } }) });
  const game = smallGame({
    "package.json": JSON.stringify({ type: "module", stepwell: { registry: "../shelf" } }),
    "tsconfig.json": JSON.stringify({ include: ["src/pear.ts"] }),
    "../shelf/kits/pear/1/src/pear.ts": "export const pears = 1;\n",
    "../shelf/kits/pear/2/src/pear.ts": "export const pears = 2;\n",
    ...shelf(),
  });
  await game.stepwell("add", "kit", "pear");
  const check = () => game.json("check", ...SKIP, "--skip", "composition,determinism");
  expect((await check()).ok).toBe(true);
  versions.push({ ...versions[0], version: 2 });
  game.write(shelf());
  expect((await check()).checks[4]).toEqual(
    failed("kits", /pear 1 → 2 \(src\/pear\.ts\).*stepwell update kits/),
  );
  expect((await game.json("check", "--skip", "typos")).error.message).toContain("skip one of types, lint");
});
