import { chmodSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GAME, lines, outcomes, run, STEPWELL, Workshop } from "./workshop.ts";

const BOLT = "src/bolt.ts";
const crlf = (text) => text.replaceAll("\n", "\r\n");

async function withBolt(files = { [BOLT]: lines() }, manifest = {}) {
  const shop = new Workshop();
  shop.publish("bolt", files, manifest);
  await shop.add("bolt");
  return shop;
}

test.each(["update", "add"])(
  "%s takes the fixes of every version since, and keeps her edit",
  async (verb) => {
    const shop = await withBolt({ [BOLT]: lines(), "src/look.ts": lines() });
    shop.write(BOLT, lines({ 2: "// hers" }));
    chmodSync(join(shop.game, BOLT), 0o600);
    shop.publish("bolt", { [BOLT]: lines({ 8: "// fix" }) });
    shop.publish("bolt", {
      [BOLT]: lines({ 5: "// more", 8: "// fix" }),
      "src/look.ts": "// new\n",
      "src/sound.ts": "",
    });
    const report = await shop[verb]("bolt");
    expect(report.kits).toEqual([
      { name: "bolt", from: 1, version: 3, changes: ["Change 2 of bolt.", "Change 3 of bolt."] },
    ]);
    expect(outcomes(report)).toEqual({ [BOLT]: "merged", "src/look.ts": "updated", "src/sound.ts": "added" });
    expect(shop.read(BOLT)).toBe(lines({ 2: "// hers", 5: "// more", 8: "// fix" }));
    expect(statSync(join(shop.game, BOLT)).mode & 0o777).toBe(0o600);
    expect(shop.lock().bolt.version).toBe(3);
  },
);

test("the base advances only once every conflict is resolved, and her resolution stands", async () => {
  const shop = await withBolt({ [BOLT]: lines(), "src/look.ts": lines() });
  const copied = shop.lock().bolt;
  for (const path of [BOLT, "src/look.ts"]) shop.write(path, lines({ 2: "// hers" }));
  shop.publish("bolt", {
    [BOLT]: lines({ 2: "// theirs", 8: "// fix" }),
    "src/look.ts": lines({ 2: "// theirs" }),
  });
  expect(await shop.stepwell("update", "kits")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`${BOLT}: CONFLICT`),
  });
  const marked = "<<<<<<< yours\n// hers\n||||||| bolt 1\n// line 2\n=======\n// theirs\n>>>>>>> bolt 2";
  expect(shop.read(BOLT)).toBe(lines({ 2: marked, 8: "// fix" }));
  expect(shop.lock().bolt).toMatchObject(copied);

  shop.write(BOLT, lines({ 2: "// hers", 8: "// fix" }));
  shop.publish("bolt", {
    [BOLT]: lines({ 2: "// theirs", 5: "// more", 8: "// fix" }),
    "src/look.ts": lines({ 2: "// theirs" }),
  });
  expect(await shop.refusal(shop.update)).toMatch(/^unresolved-conflict: .* in src\/look.ts: /);
  expect(await shop.refusal(() => shop.add("bolt"))).toMatch(/^unresolved-conflict/);

  shop.write("src/look.ts", lines({ 2: "// both" }));
  expect(await shop.update()).toMatchObject({ ok: true });
  expect(shop.read(BOLT)).toBe(lines({ 2: "// hers", 5: "// more", 8: "// fix" }));
  expect(shop.read("src/look.ts")).toBe(lines({ 2: "// both" }));
  expect(shop.lock().bolt).toEqual({ version: 3, files: expect.anything() });
});

test("the same change on both sides is no conflict", async () => {
  const shop = await withBolt();
  shop.write(BOLT, lines({ 2: "// fix", 8: "// hers" }));
  shop.publish("bolt", { [BOLT]: lines({ 2: "// fix" }) });
  expect(await shop.update()).toMatchObject({ ok: true });
  expect(shop.read(BOLT)).toBe(lines({ 2: "// fix", 8: "// hers" }));
});

test("a file that she deleted stays deleted, and one that the kit dropped goes only if she never edited it", async () => {
  const shop = await withBolt({ [BOLT]: lines(), "src/edited.ts": lines(), "src/plain.ts": lines() });
  shop.remove(BOLT);
  shop.write("src/edited.ts", "// hers\n");
  shop.write("src/plain.ts", crlf(lines()));
  shop.publish("bolt", { [BOLT]: lines({ 1: "// fix" }) });
  expect(outcomes(await shop.update())).toEqual({
    [BOLT]: "still-deleted",
    "src/edited.ts": "kept",
    "src/plain.ts": "removed",
  });
  expect([shop.has(BOLT), shop.has("src/plain.ts"), shop.read("src/edited.ts")]).toEqual([
    false,
    false,
    "// hers\n",
  ]);
  expect(Object.keys(shop.lock().bolt.files)).toEqual([BOLT]);
});

test("a new version does not take the place of a file of hers", async () => {
  const shop = await withBolt();
  shop.write("src/sound.ts", "// hers\n");
  shop.publish("bolt", { [BOLT]: lines({ 1: "// fix" }), "src/sound.ts": "// theirs\n" });
  expect(await shop.refusal(shop.update)).toMatch(/^path-taken/);
});

test("her edit follows a file that passes to a newly required kit", async () => {
  const shop = await withBolt();
  shop.write(BOLT, lines({ 2: "// hers" }));
  shop.publish("shared", { [BOLT]: lines({ 8: "// fix" }) });
  shop.publish("bolt", {}, { kits: ["shared"] });
  await shop.update();
  expect(shop.read(BOLT)).toBe(lines({ 2: "// hers", 8: "// fix" }));
  expect(shop.lock()).toEqual({
    bolt: { version: 2, files: {} },
    shared: { version: 1, files: { [BOLT]: expect.any(String) } },
  });
});

test("an update lists a plugin that the kit now needs, but none that she took out", async () => {
  const list = { export: "bolt", from: BOLT };
  const shop = await withBolt(undefined, { plugins: ["stats"], list });
  shop.write("src/game.ts", GAME);
  shop.publish("bolt", { [BOLT]: lines() }, { plugins: ["stats", "cooldowns"], list });
  expect((await shop.update()).listed).toEqual(["cooldowns()"]);
});

test.each([
  ["CRLF", (text) => Buffer.from(crlf(text))],
  ["a BOM", (text) => Buffer.from(`\uFEFF${text}`)],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
  ["no last newline", (text) => Buffer.from(text.trimEnd())],
])("a checkout with %s merges, and stays that way", async (_, save) => {
  const shop = await withBolt({ [BOLT]: lines(), "src/look.ts": lines() });
  shop.write(BOLT, save(lines({ 2: "// café" })));
  for (const path of ["src/look.ts", "stepwell-lock.json"]) shop.write(path, save(shop.read(path)));
  shop.publish("bolt", { [BOLT]: crlf(lines({ 6: "// fix" })), "src/look.ts": lines({ 6: "// fix" }) });
  expect(await shop.update()).toMatchObject({ ok: true });
  expect(shop.bytes(BOLT)).toEqual(save(lines({ 2: "// café", 6: "// fix" })));
  expect(shop.bytes("src/look.ts")).toEqual(save(lines({ 6: "// fix" })));
});

test("a file that cannot be merged stops the update", async () => {
  const shop = await withBolt();
  shop.write(BOLT, Buffer.from(lines({ 2: "// hers" }), "utf16le"));
  shop.publish("bolt", { [BOLT]: lines({ 8: "// fix" }) });
  expect(await shop.refusal(shop.update)).toMatch(/^binary-conflict/);
  shop.write(BOLT, lines({ 2: "// hers" }));
  // Against this base, her edit would look like a line that the kit had taken back.
  shop.write(`../registry/kits/bolt/1/${BOLT}`, lines({ 2: "// hers" }));
  expect(await shop.refusal(shop.update)).toMatch(/^base-missing/);
});

test("a kit from another registry, or ahead of this one, is left alone", async () => {
  const shop = await withBolt();
  shop.publish("nova", { "src/nova.ts": "// one" });
  shop.publish("nova", { "src/nova.ts": "// two" });
  await shop.add("nova");
  shop.index.kits = { nova: shop.index.kits.nova.slice(0, 1) };
  shop.saveIndex();
  expect(await shop.update()).toMatchObject({
    kits: [],
    files: [],
    byHand: [expect.stringContaining("bolt is not in")],
  });
});

/** Kills the process just before its nth rename. */
const killer = (nth) => `data:text/javascript,
  import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
  const { renameSync } = fs; let count = 0;
  fs.renameSync = (...paths) => ++count === ${nth} ? process.kill(process.pid, "SIGKILL") : renameSync(...paths);
  syncBuiltinESMExports();`;

// The renames are the journal, three files and the lock.
test.each([1, 2, 3, 4, 5])(
  "an update that is killed at rename %i loses no edit, made before or after",
  async (nth) => {
    const paths = [BOLT, "src/look.ts"];
    const shop = await withBolt({
      "src/old.ts": lines(),
      ...Object.fromEntries(paths.map((path) => [path, lines()])),
    });
    for (const path of paths) shop.write(path, lines({ 2: "// before" }));
    shop.publish("bolt", {
      ...Object.fromEntries(paths.map((path) => [path, lines({ 5: "// fix" })])),
      "src/new.ts": lines(),
    });
    const killed = await run(process.execPath, ["--import", killer(nth), STEPWELL, "update", "kits"], {
      cwd: shop.game,
    });
    expect(killed.status).toBe("SIGKILL");
    expect(shop.lock().bolt.version).toBe(1);

    // She goes on working, on the fix itself where it has arrived.
    const wanted = paths.map((path) => {
      const fix = shop.read(path).includes("// fix") ? "// fix, improved" : "// fix";
      shop.write(path, shop.read(path).replace("// fix", fix).replace("// line 8", "// after"));
      return lines({ 2: "// before", 5: fix, 8: "// after" });
    });
    expect(await shop.update()).toMatchObject({ ok: true });
    expect(paths.map(shop.read)).toEqual(wanted);
    expect(["src/new.ts", "src/old.ts", ".stepwell-update"].map(shop.has)).toEqual([true, false, false]);
    expect(shop.lock().bolt.version).toBe(2);
  },
);

test("a lock of format 1 opens, and one of a later format or with a fault says what to do", async () => {
  const shop = new Workshop();
  for (const name of ["bolt", "nova"]) {
    for (const text of ["// one\n", "// two\n"]) shop.publish(name, { [`src/${name}.ts`]: text });
  }
  const fixture = readFileSync(join(import.meta.dirname, "fixtures/lock-1.json"), "utf8");
  shop.write("stepwell-lock.json", fixture.replace(`"format": 1`, `"format": 2`));
  expect(await shop.refusal(shop.update)).toMatch(/^newer-format: .*npm install stepwell@latest/);
  shop.write("stepwell-lock.json", `<<<<<<< HEAD\n${fixture}`);
  expect(await shop.refusal(shop.update)).toMatch(/^bad-lock: stepwell-lock.json is not JSON/);

  shop.write("stepwell-lock.json", fixture);
  shop.write(BOLT, "// one\n");
  shop.write("src/nova.ts", "// resolved\n");
  expect(outcomes(await shop.update())).toEqual({ [BOLT]: "updated" });
  expect(shop.lock().nova).toEqual(JSON.parse(fixture).kits.nova.merging);
});
