import { createGameWorld, loadEngine } from "stepwell";
import { expect, test } from "vitest";
import { withRequiredPlugins } from "../../dist/kits/plugin-list.js";
import { Workshop } from "./workshop.ts";

const HEAD = `import { a } from "./a.ts";\n`;
const NPCS = `import { npcs } from "stepwell/npcs";\n`;

/** src/game.ts after a kit that needs npcs() is added. */
async function edit(source, others = {}) {
  const shop = new Workshop();
  shop.publish("talk", {}, { plugins: ["npcs"] });
  for (const [path, text] of Object.entries({ "src/game.ts": source, ...others })) shop.write(path, text);
  const { byHand } = await shop.add("talk");
  return {
    text: shop.read("src/game.ts"),
    bytes: shop.bytes("src/game.ts"),
    byHand: byHand.filter((line) => line.includes("game.ts")),
  };
}

test.each([
  ["[]", "[npcs()]"],
  ["[a]", "[a, npcs()]"],
  ["[ a, ] as const", "[ a, npcs(), ] as const"],
  ["[...a, a && [a]] satisfies unknown", "[...a, a && [a], npcs()] satisfies unknown"],
  ["[\n\ta,\n]", "[\n\ta,\n\tnpcs(),\n]"],
  ["[\n    a // 最後 🧙, ]\n]", "[\n    a, // 最後 🧙, ]\n    npcs()\n]"],
  ["[\n  a /* , */, // why\n  // npcs(),\n]", "[\n  a /* , */, // why\n  npcs(),\n  // npcs(),\n]"],
  ["[\n  // none yet\n]", "[\n  // none yet\n  npcs(),\n]"],
  ["[(a && a)]", "[(a && a), npcs()]"],
  ["[\n  a({\n    speed: 1,\n  }),\n]", "[\n  a({\n    speed: 1,\n  }),\n  npcs(),\n]"],
])("the list %j keeps its layout and comments", async (before, after) => {
  const comment = "// export const plugins = [];\n";
  const { text } = await edit(`${HEAD}${comment}export const plugins: List = ${before};\n`);
  expect(text).toBe(`${HEAD}${NPCS}${comment}export const plugins: List = ${after};\n`);
});

test.each([
  [
    "single quotes, no semicolons, CRLF and a BOM",
    "\uFEFFimport { b } from 'b' // bee\r\nimport { a } from './a'\r\nconst list = [\r\n  a\r\n]\r\nexport { list as plugins }",
    "\uFEFFimport { b } from 'b' // bee\r\nimport { npcs } from 'stepwell/npcs'\r\nimport { a } from './a'\r\nconst list = [\r\n  a,\r\n  npcs()\r\n]\r\nexport { list as plugins }",
  ],
  [
    "no imports",
    "/** Mine. */\nexport const plugins = [];",
    `${NPCS}/** Mine. */\nexport const plugins = [npcs()];`,
  ],
  [
    "another import of the module",
    `import { dialog } from "stepwell/npcs";\nexport const plugins = [];`,
    `import { dialog, npcs } from "stepwell/npcs";\nexport const plugins = [npcs()];`,
  ],
  [
    "a namespace",
    `import * as talk from "stepwell/npcs";\nexport const plugins = [];`,
    `import * as talk from "stepwell/npcs";\nexport const plugins = [talk.npcs()];`,
  ],
  [
    "the name taken",
    `import { npcs } from "./npcs.ts";\nexport const plugins = [npcs()];`,
    `import { npcs } from "./npcs.ts";\nimport { npcs as npcs2 } from "stepwell/npcs";\nexport const plugins = [npcs(), npcs2()];`,
  ],
  [
    "only a handle of it",
    `${NPCS}export const plugins = [f(npcs.systems)];`,
    `${NPCS}export const plugins = [f(npcs.systems), npcs()];`,
  ],
])("a file with %s", async (_, before, after) => {
  expect(await edit(before)).toMatchObject({ text: after, byHand: [] });
});

test.each([
  `${NPCS}export const plugins = [[npcs({ views: false })]];`,
  `import { npcs as talk } from "stepwell/npcs";\nexport const plugins = [talk()];`,
  `${NPCS}const story = [npcs()];\nexport const plugins = [...story];`,
  `${NPCS}export const plugins = make(npcs());`,
])("a plugin that is listed is not listed again: %j", async (source) => {
  expect(await edit(source)).toMatchObject({ text: source, byHand: [] });
});

test.each([
  ["is made by a call", "export const plugins = make();", {}],
  ["is re-exported", `export { plugins } from "./list.ts";`, {}],
  ["does not parse", "export const plugins = [a, (];", {}],
  ["is not in UTF-8", Buffer.from("// café\nexport const plugins = [];", "latin1"), {}],
  ["is added to later", `${NPCS}export const plugins = [];\nplugins.push(npcs());`, {}],
  [
    "may get it from another file",
    `${HEAD}export const plugins = [...a];`,
    { "src/a.ts": `${NPCS}export const a = [npcs()];` },
  ],
])("a list that %s gets the line to add, and no change", async (_, source, others) => {
  const { bytes, byHand } = await edit(source, others);
  expect(bytes).toEqual(Buffer.from(source));
  expect(byHand).toEqual([expect.stringContaining(`add \`${NPCS.trim()}\`, and \`npcs()\` to plugins`)]);
});

test.each(
  "abilities behaviours characters cooldowns inventory machines npcs resources rounds stats tracks weapons".split(
    " ",
  ),
)("%s is listed with all that it requires", async (name) => {
  await loadEngine();
  const plugins = await Promise.all(
    withRequiredPlugins([name]).map(async (each) => (await import(`../../dist/plugins/${each}.js`))[each]()),
  );
  expect(() => createGameWorld(plugins).destroy()).not.toThrow();
});
