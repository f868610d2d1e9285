import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { expect, test } from "vitest";
import { COMMANDS } from "../../dist/cli/commands.js";
import { ROOT } from "../../scripts/commands.ts";
import { smallGame, STEPWELL } from "./program.ts";

const { version, exports, bin } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

test("--help lists every command, and loads none of them", async () => {
  const game = smallGame({
    "spy.mjs": `import { registerHooks } from "node:module";
      registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`,
  });
  const { status, stdout, stderr } = await game.start("--import", "./spy.mjs", STEPWELL, "--help").ended;
  expect(status).toBe(0);
  expect(stdout.match(/(?<=^  )\w+/gm)).toEqual(Object.keys(COMMANDS));
  expect(stderr.match(/dist\/.*/g)).toEqual([bin.stepwell, "dist/cli/commands.js"]);
  expect((await game.stepwell("--version")).stdout).toBe(`${version}\n`);
});

test.for(Object.keys(COMMANDS))("%s has its own help", async (name) => {
  const { status, stdout } = await smallGame().stepwell(name, "--help");
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`^Usage: stepwell ${name} [^]*--json`));
});

test.for([
  ["simulat", "there is no such command: write one of create,"],
  ["simulate --tick 5", "Unknown option '--tick': stepwell simulate takes --ticks, --seed"],
  ["simulate --ticks many", `--ticks needs a whole number, such as --ticks 600, not "many"`],
  ["simulate --ticks=-1", "--ticks needs a whole number"],
  ["simulate one two", `"two" is one argument too many: write stepwell simulate [scene]`],
  ["create", "is missing: write stepwell create"],
])("stepwell %s says what to write", async ([words, message]) => {
  const game = smallGame();
  expect(await game.stepwell(...words.split(" "))).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
  expect(await game.json(...words.split(" "))).toEqual({
    error: { code: "usage", message: expect.stringContaining(message) },
  });
});

test("a page that imports every entry point of its own reaches none of the tools", async () => {
  const forNode = /^\.\/(room|colyseus|postgres|lint)$/;
  const entries = Object.keys(exports).filter((entry) => exports[entry].types && !forNode.test(entry));
  const imports = entries.map(
    (entry, index) => `export * as entry${index} from "${join("stepwell", entry)}";`,
  );
  const { folder } = smallGame({ "page.js": imports.join("\n") });
  let reached: string[] = [];
  await build({
    root: folder,
    logLevel: "silent",
    plugins: [
      {
        name: "spy",
        buildEnd() {
          reached = [...this.getModuleIds()];
        },
      },
    ],
    build: {
      write: false,
      minify: false,
      rolldownOptions: { input: join(folder, "page.js"), external: /^(react|three|@react-three)/ },
    },
  });
  expect(reached).toContain(join(ROOT, "dist/world/world.js"));
  expect(reached.filter((id) => /dist\/(cli|kits|mcp|lint)\/|node_modules\//.test(id))).toEqual([]);
});
