import { hash } from "node:crypto";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GAME, lines, outcomes, Workshop } from "./workshop.ts";

function classes() {
  const shop = new Workshop();
  shop.publish(
    "bar",
    { "src/hud/bar.ts": "export const bar = [];\n" },
    { list: { export: "bar", from: "src/hud/bar.ts" } },
  );
  for (const name of ["mage", "knight"]) {
    const from = `src/classes/${name}.ts`;
    const files = { [from]: `import { bar } from "../hud/bar.ts";\nexport const ${name} = [bar];\n` };
    shop.publish(name, files, { kits: ["bar"], plugins: ["stats"], list: { export: name, from } });
  }
  return shop;
}

test("a kit brings those that it requires once, and the lock has each one's version and hashes", async () => {
  const shop = classes();
  expect((await shop.add("mage")).kits.map(({ name }) => name)).toEqual(["bar", "mage"]);
  expect(shop.lock().bar).toEqual({
    version: 1,
    files: { "src/hud/bar.ts": hash("sha256", "export const bar = [];\n") },
  });
  shop.write("src/hud/bar.ts", "// hers\n");
  expect(outcomes(await shop.add("knight"))).toEqual({ "src/classes/knight.ts": "added" });
  expect(shop.read("src/hud/bar.ts")).toBe("// hers\n");
  expect(shop.read("src/game.ts")).toContain("plugins = [characters(), stats(), mage, knight];");
  expect(shop.has(".stepwell-update")).toBe(false);
});

test("adding the same version again changes nothing, whatever she has done since", async () => {
  const shop = classes();
  await shop.add("mage");
  shop.write("src/game.ts", GAME);
  shop.write("src/classes/mage.ts", "// hers\n");
  shop.remove("src/hud/bar.ts");
  const before = shop.snapshot();
  expect(await shop.add("mage")).toMatchObject({ ok: true, kits: [], files: [] });
  expect(shop.snapshot()).toEqual(before);
});

test("kits that require each other, and additions at the same moment, all arrive", async () => {
  const shop = classes();
  shop.publish("hen", { "src/hen.ts": `import "./egg";` }, { kits: ["egg"] });
  shop.publish("egg", { "src/egg.ts": `import "./hen.js";` }, { kits: ["hen"] });
  await Promise.all(["hen", "mage", "knight"].map(shop.add));
  expect(Object.keys(shop.lock())).toEqual(["bar", "egg", "hen", "knight", "mage"]);
});

test("the game is typechecked, and an import that the kit broke is reported with a failing exit", async () => {
  const shop = classes().withPackages();
  expect(await shop.stepwell("add", "kit", "mage")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("The game typechecks."),
  });
  shop.write("src/hud/bar.ts", "export const renamed = [];\n");
  shop.write("src/classes/mage.ts", "export const mage = [];\n");
  const { status, stdout } = await shop.stepwell("add", "kit", "knight", "--json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).problems).toMatchObject([
    { file: "src/classes/knight.ts", line: 1, message: expect.stringContaining("'bar'") },
  ]);
});

test("with no TypeScript installed, it says that the types were not checked", async () => {
  const report = await classes().add("mage");
  expect(report.problems).toBeUndefined();
  expect(report.byHand).toEqual([expect.stringMatching(/cannot be checked.*npm install/)]);
});

test("a file that she already has is adopted if it is the same, and else stops the whole addition", async () => {
  const shop = classes();
  shop.write("src/classes/mage.ts", "// her own mage\n");
  expect(await shop.refusal(() => shop.add("mage"))).toMatch(
    /^path-taken: .*src\/classes\/mage.ts.*rename yours/,
  );
  shop.write("src/hud/bar.ts", "\uFEFFexport const bar = [];\r\n");
  expect(await shop.add("bar")).toMatchObject({ kits: [{ name: "bar" }], files: [] });
});

test.each(["nothing", "constructor", "../mage"])(
  "%s is no kit, and the error lists those that are",
  async (name) => {
    const shop = classes();
    expect(await shop.refusal(() => shop.add(name))).toMatch(/^unknown-entry: .*bar, mage, knight/);
  },
);

test.each([
  `import { bar } from "./hud/bar.ts";`,
  `export * from "./gone.ts";`,
  `import type { Bar } from "./hud/bar";`,
  `import "./look.css";`,
  `await import("./game.ts");`,
  `new URL("./wolf.glb", import.meta.url);`,
])("a manifest must cover %s", async (source) => {
  const shop = classes();
  shop.publish("loose", { "src/loose.ts": source });
  expect(await shop.refusal(() => shop.add("loose"))).toMatch(
    /^incomplete-kit: src\/loose.ts of the kit loose imports/,
  );
});

test.each(["src/hud/bar.ts", "src/HUD/Bar.ts", "src/hud"])(
  "the registry refuses a second owner of %s",
  async (path) => {
    const shop = classes();
    shop.publish("rival", { [path]: "// another" });
    expect(await shop.refusal(() => shop.add("rival"))).toMatch(/^bad-registry: (?=.*\bbar\b)(?=.*rival)/);
  },
);

test("a path that the lock gives to one kit is not taken by another", async () => {
  const shop = classes();
  await shop.add("bar");
  shop.publish("bar", {});
  shop.publish("rival", { "src/hud/bar.ts": "// another" });
  expect(await shop.refusal(() => shop.add("rival"))).toMatch(/^path-owned: .*belongs to bar/);
  await shop.update();
  expect(outcomes(await shop.add("rival"))).toEqual({ "src/hud/bar.ts": "added" });
});

test("a manifest names only plain paths under src/ and public/", async () => {
  const shop = new Workshop();
  const outside = [
    "../out.ts",
    "src/../../out.ts",
    join(shop.root, "out.ts"),
    "C:/out.ts",
    "src\\..\\..\\out.ts",
  ];
  const hers = [
    "package.json",
    "src/game.ts",
    "src/Game.ts",
    ".git/config",
    "src/.env",
    "src/node_modules/a.js",
  ];
  for (const path of [...outside, ...hers, "src//a.ts", "src/a.ts.", "src/a.ts:b", "src/nul.ts", ""]) {
    shop.index.kits = {};
    shop.publish("stray", {}, { files: [path] });
    expect(await shop.refusal(() => shop.add("stray"))).toContain(
      `at kits.stray.0.files.0: ${JSON.stringify(path)}`,
    );
  }
});

test.each([
  ["src/hud", "elsewhere"],
  ["src/classes/mage.ts", "elsewhere/new.ts"],
  ["stepwell-lock.json", "elsewhere/lock.json"],
  [".stepwell-update", "elsewhere"],
])("nothing is written through a link at %s", async (path, target) => {
  const shop = classes();
  mkdirSync(join(shop.root, "elsewhere"));
  mkdirSync(join(shop.game, "src/classes"));
  symlinkSync(join(shop.root, target), join(shop.game, path));
  expect(await shop.refusal(() => shop.add("mage"))).toContain(`outside-game: ${path} is a symbolic link`);
});

test("a lock cannot have a file outside the game removed", async () => {
  const shop = classes();
  shop.write("../notes.txt", "");
  const bar = { version: 1, files: { "../notes.txt": hash("sha256", "") } };
  shop.write("stepwell-lock.json", JSON.stringify({ format: 1, kits: { bar } }));
  shop.publish("bar", {});
  expect(await shop.refusal(shop.update)).toMatch(/^bad-lock: .*not a plain path/);
});

test.each(["folder", "URL"])("a %s's files arrive byte for byte, up to the limit", async (kind) => {
  const shop = new Workshop();
  if (kind === "URL") await shop.serve();
  const model = Buffer.from([0, 13, 10, 255, 254]);
  shop.publish("wolf", { "public/wolf.glb": model, "src/wolf.ts": lines({ 1: "// 狼" }) });
  await shop.add("wolf");
  expect([shop.bytes("public/wolf.glb"), shop.read("src/wolf.ts")]).toEqual([model, lines({ 1: "// 狼" })]);
  shop.publish("whale", { "public/whale.glb": Buffer.alloc(8 * 2 ** 20 + 1) });
  await expect(shop.add("whale")).rejects.toThrow(/whale.glb.* over the limit of 8 MB/);
  shop.publish("ghost", {}, { files: ["src/ghost.ts"] });
  await expect(shop.add("ghost")).rejects.toThrow("has no kits/ghost/1/src/ghost.ts");
  expect(Object.keys(shop.lock())).toEqual(["wolf"]);
});

test.each([
  [{ version: 2 }, "keeps every version"],
  [{ changelog: "One.\nTwo." }, "changelog: it is one line"],
  [{ requires: ["bar"] }, `"requires"`],
  [{ kits: ["gone"] }, "requires the kit gone"],
  [{ files: Array.from({ length: 1001 }, (_, index) => `src/${index}.ts`) }, "1000"],
])("a faulty manifest is named (%#)", async (manifest, message) => {
  const shop = new Workshop();
  shop.publish("odd", {}, manifest);
  expect(await shop.refusal(() => shop.add("odd"))).toContain(message);
});

test("a game that another running command is changing is left to it", async () => {
  const shop = classes();
  shop.write(".stepwell-update/process", String(process.ppid));
  expect(await shop.refusal(() => shop.add("mage"))).toMatch(/^game-busy/);
});
