import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/commands.ts";
import { run, Workshop } from "./workshop.ts";

test("a checkout packs itself into the game, and fills the template's placeholders", async () => {
  const shop = new Workshop();
  shop.write("My Café/.git/HEAD", "");
  expect(await shop.stepwell("create", "My Café", "--no-install")).toMatchObject({ status: 0 });
  const { name, dependencies } = JSON.parse(shop.read("My Café/package.json"));
  expect([name, dependencies.stepwell]).toEqual(["my-cafe", expect.stringMatching(/^file:vendor\//)]);
  expect(shop.has(`My Café/${dependencies.stepwell.slice("file:".length)}`)).toBe(true);
  expect(shop.read("My Café/index.html")).toContain("my-cafe");
  expect(shop.read("My Café/.gitignore")).toContain("node_modules");
});

test("a copy that npm took from a registry gives the game its version", async () => {
  const shop = new Workshop();
  const installed = join(shop.game, "node_modules/stepwell");
  symlinkSync(join(ROOT, "node_modules"), join(shop.root, "node_modules"));
  for (const part of ["dist", "registry", "package.json"])
    cpSync(join(ROOT, part), join(installed, part), { recursive: true });
  const entry = { version: "1.2.3", resolved: "https://registry.example/stepwell/-/stepwell-1.2.3.tgz" };
  shop.write(
    "node_modules/.package-lock.json",
    JSON.stringify({ packages: { "node_modules/stepwell": entry } }),
  );
  await run(process.execPath, [join(installed, "dist/cli/main.js"), "create", "new", "--no-install"], {
    cwd: shop.game,
  });
  expect([JSON.parse(shop.read("new/package.json")).dependencies.stepwell, shop.has("new/vendor")]).toEqual([
    "^1.2.3",
    false,
  ]);
});

test.each([
  [["."], "new or empty folder"],
  [["package.json"], "already holds a file"],
  [["hers"], "already holds .gitignore"],
  [["new", "--template", "chess"], "arena, role-playing, track-racer"],
])("create %j is refused, and writes nothing", async (args, message) => {
  const shop = new Workshop();
  shop.write("hers/.gitignore", "hers");
  const before = shop.snapshot();
  expect(await shop.stepwell("create", ...args)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
  expect(shop.snapshot()).toEqual(before);
});
